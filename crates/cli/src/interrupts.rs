//! What Ctrl-C does.

use std::sync::atomic::{AtomicBool, Ordering};

use samesay_resources::AtomicFile;

use crate::terminal::say;

/// The shell's status for a process that Ctrl-C ended.
const STATUS: i32 = 130;

static DEFERRED: AtomicBool = AtomicBool::new(false);
static PENDING: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end the process with no half-written file left behind.
pub fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if DEFERRED.swap(false, Ordering::Relaxed) {
            PENDING.store(true, Ordering::Relaxed);
            return say("stopping; press Ctrl-C again to stop at once");
        }
        AtomicFile::abandon_all(|| {
            say("error: interrupted");
            std::process::exit(STATUS);
        });
    })
}

/// Makes the first Ctrl-C a request that long steps honour, so that they can save their work.
pub fn defer() {
    DEFERRED.store(true, Ordering::Relaxed);
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}
