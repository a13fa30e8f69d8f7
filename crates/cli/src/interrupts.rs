//! What Ctrl-C and `kill` do.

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
        let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])?;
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
