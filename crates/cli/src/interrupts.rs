//! What Ctrl-C, `kill` and a closed terminal do.

use std::sync::atomic::{AtomicBool, Ordering};

use samesay_resources::AtomicFile;

use crate::terminal::say;

/// The shell's status for a process that Ctrl-C ended.
pub const STATUS: u8 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static PENDING: AtomicBool = AtomicBool::new(false);

/// Makes them end the process with no half-written file left behind.
pub fn watch() -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        let fatal = [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT];
        let mut signals = signal_hook::iterator::Signals::new(fatal.into_iter().filter(|&signal| !is_ignored(signal)))?;
        std::thread::spawn(move || signals.forever().for_each(|signal| stop(128 + signal)));
    }
    Ok(ctrlc::set_handler(|| {
        if DEFERRED.swap(false, Ordering::Relaxed) {
            PENDING.store(true, Ordering::Relaxed);
            return say("stopping; press Ctrl-C again to stop at once");
        }
        stop(STATUS.into());
    })?)
}

/// Whether the process was started with `signal` ignored, as `nohup` starts it. A handler would undo that.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface reads a signal's action without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

fn stop(status: i32) {
    AtomicFile::abandon_all(|| {
        say("error: interrupted");
        std::process::exit(status);
    });
}

/// Makes the first Ctrl-C a request that long steps honour, so that they can save their work.
pub fn defer() {
    DEFERRED.store(true, Ordering::Relaxed);
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}
