//! Turns the failures of other people's parsers, panics included, into errors.

use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn damaged(format: &str, cause: impl Display) -> io::Error {
    let message = format!("the {format} data is damaged or cut short ({cause}); get a whole copy, or save it again");
    io::Error::new(io::ErrorKind::InvalidData, message)
}

/// Runs a parser that may panic on a damaged file. It must not be used again after an error.
pub(crate) fn guarded<T, E: Display>(format: &str, parse: impl FnOnce() -> Result<T, E>) -> io::Result<T> {
    // The panic hook would print before the panic is caught. All other panics still reach it.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !GUARDED.get() {
                earlier(panic);
            }
        }));
    });
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(parse));
    GUARDED.set(outer);
    result.map_err(|_| damaged(format, "its parts do not agree"))?.map_err(|cause| damaged(format, cause))
}
