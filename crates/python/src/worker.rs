//! Runs work on Rust's threads, while the calling thread waits without the GIL and listens for Ctrl-C.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use samesay::Environment;
use samesay_cli::Terminal;
use samesay_resources::{FrontEnd, Hint, Progress};

use crate::failure::Outcome;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// How long interrupted work is given to tidy up. After that it winds down unwatched.
const GRACE: Duration = Duration::from_millis(500);

/// What a pool's threads share with whoever waits for them.
#[derive(Default)]
struct Link {
    interrupted: AtomicBool,
    notes: Mutex<Vec<String>>,
}

struct Pool {
    threads: rayon::ThreadPool,
    link: Arc<Link>,
}

/// Only Python's main thread hears Ctrl-C, so it has a pool apart, which an interrupt retires.
struct Pools {
    process: u32,
    size: usize,
    main: Option<Arc<Pool>>,
    others: Option<Arc<Pool>>,
}

static POOLS: Mutex<Pools> = Mutex::new(Pools { process: 0, size: 0, main: None, others: None });

thread_local! {
    static LINK: OnceCell<Arc<Link>> = const { OnceCell::new() };
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn pools() -> MutexGuard<'static, Pools> {
    let mut pools = lock(&POOLS);
    if pools.process != std::process::id() {
        // A forked child has its parent's pools but none of their threads.
        std::mem::forget([pools.main.take(), pools.others.take()]);
        pools.process = std::process::id();
    }
    pools
}

fn pool(py: Python<'_>) -> PyResult<Arc<Pool>> {
    let threading = py.import("threading")?;
    let is_main = threading.call_method0("main_thread")?.getattr("ident")?.eq(threading.call_method0("get_ident")?)?;
    let Pools { size, main, others, .. } = &mut *pools();
    let slot = if is_main { main } else { others };
    if let Some(pool) = slot.as_ref().filter(|pool| !pool.link.interrupted.load(Ordering::Relaxed)) {
        return Ok(pool.clone());
    }
    let link = Arc::<Link>::default();
    let shared = link.clone();
    let builder = rayon::ThreadPoolBuilder::new().num_threads(*size);
    let threads = builder.start_handler(move |_| LINK.with(|own| drop(own.set(shared.clone())))).build();
    let threads = threads.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(slot.insert(Arc::new(Pool { threads, link })).clone())
}

/// With 0, there is one thread for each core.
#[pyfunction]
pub fn set_threads(count: usize) {
    let mut pools = pools();
    if pools.size != count {
        (pools.size, pools.main, pools.others) = (count, None, None);
    }
}

pub fn run<T: Send + 'static>(py: Python<'_>, work: impl FnOnce() -> Outcome<T> + Send + 'static) -> PyResult<T> {
    let (pool, (sender, receiver)) = (pool(py)?, mpsc::channel());
    pool.threads.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
    let receiver = Mutex::new(receiver);
    let wait = |time| py.detach(|| lock(&receiver).recv_timeout(time).ok());
    loop {
        let answer = wait(SIGNAL_INTERVAL);
        let heard = log(py, &pool.link).and_then(|()| py.check_signals());
        match (answer, heard) {
            (Some(answer), heard) => {
                return heard.and(answer.unwrap_or_else(|panic| resume_unwind(panic)).map_err(PyErr::from));
            }
            (None, Ok(())) => {}
            (None, Err(signal)) => {
                pool.link.interrupted.store(true, Ordering::Relaxed);
                wait(GRACE);
                return Err(signal);
            }
        }
    }
}

fn log(py: Python<'_>, link: &Link) -> PyResult<()> {
    let notes = std::mem::take(&mut *lock(&link.notes));
    for note in notes {
        py.import("logging")?.call_method1("getLogger", ("samesay",))?.call_method1("warning", (note,))?;
    }
    Ok(())
}

/// Passes a message to the logger of the thread that waits.
pub fn note(text: &str) {
    LINK.with(|link| link.get().map(|link| lock(&link.notes).push(text.into())));
}

/// An environment that draws progress on a terminal, logs its notes and stops on Ctrl-C.
pub fn environment() -> Environment {
    Environment::new(Arc::new(Caller::default()))
}

/// The progress of one call.
#[derive(Default)]
pub struct Caller(Terminal);

impl Progress for Caller {
    fn start(&self, stage: &str, total: Option<u64>) {
        self.0.start(stage, total);
    }

    fn advance(&self, steps: u64) {
        self.0.advance(steps);
    }

    fn detail(&self, text: &str) {
        self.0.detail(text);
    }

    fn finish(&self) {
        self.0.finish();
    }

    fn note(&self, text: &str) {
        note(text);
    }

    fn advise(&self, text: &str, hint: &Hint) {
        note(&hint.after(text, FrontEnd::Python));
    }

    fn interrupted(&self) -> bool {
        is_interrupted()
    }
}

pub fn is_interrupted() -> bool {
    LINK.with(|link| link.get().is_some_and(|link| link.interrupted.load(Ordering::Relaxed)))
}
