//! Progress bars and messages on standard error.

use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use samesay::Environment;
use samesay_resources::Progress;

/// An environment that reports to the terminal.
pub fn environment() -> Environment {
    Environment::new(Arc::new(Terminal::default()))
}

/// Writes a message. Unlike `eprintln!`, it does not panic when nobody is listening.
pub fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Draws progress on standard error, if that is a terminal.
pub struct Terminal(Mutex<ProgressBar>);

impl Default for Terminal {
    fn default() -> Self {
        Self(Mutex::new(ProgressBar::hidden()))
    }
}

impl Terminal {
    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Terminal {
    fn start(&self, stage: &str, total: Option<u64>) {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{prefix} {bar:30} {percent}%, {eta} left {wide_msg}"),
            None => (ProgressBar::no_length(), "{prefix} {spinner} {elapsed} {wide_msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style).with_prefix(stage.to_owned()).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(200));
        *self.bar() = bar;
    }

    fn advance(&self, steps: u64) {
        self.bar().inc(steps);
    }

    fn detail(&self, text: &str) {
        self.bar().set_message(text.to_owned());
    }

    fn finish(&self) {
        *self.bar() = ProgressBar::hidden();
    }

    fn note(&self, text: &str) {
        self.bar().suspend(|| say(text));
    }

    fn interrupted(&self) -> bool {
        crate::interrupts::is_pending()
    }
}
