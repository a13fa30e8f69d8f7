//! How long work reports on itself without printing.

/// Receives the progress of long work, and can ask it to stop. Every method does nothing by default.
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

    /// Whether the user has asked the work to stop.
    fn interrupted(&self) -> bool {
        false
    }
}

/// Shows nothing and never interrupts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Progress for Silent {}
