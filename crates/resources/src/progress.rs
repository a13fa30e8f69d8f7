//! How long work reports on itself without printing.

use crate::{FrontEnd, Hint};

/// Receives the progress of long work, and can ask it to stop. By default it shows nothing.
pub trait Progress: Send + Sync {
    /// A stage begins, of `total` steps if that is known.
    fn start(&self, _stage: &str, _total: Option<u64>) {}

    /// The current stage has done `steps` more steps.
    fn advance(&self, _steps: u64) {}

    /// Replaces the short status shown beside the current stage.
    fn detail(&self, _text: &str) {}

    /// The current stage is over.
    fn finish(&self) {}

    /// A message that should stay visible.
    fn note(&self, _text: &str) {}

    /// A note that ends with advice, by default in the command's words.
    fn advise(&self, text: &str, hint: &Hint) {
        self.note(&hint.after(text, FrontEnd::Command));
    }

    /// Whether the user has asked the work to stop.
    fn interrupted(&self) -> bool {
        false
    }
}

/// Shows nothing and never interrupts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Progress for Silent {}
