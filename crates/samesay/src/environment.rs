//! What a job borrows from the program that runs it.

use std::sync::Arc;

use samesay_features::Registry;
use samesay_resources::{Progress, Silent, Store};

/// The feature sets on offer, where files come from, and who is told of progress.
#[derive(Clone)]
pub struct Environment {
    /// The feature sets that systems can name.
    pub registry: Registry,
    /// Finds and downloads resources.
    pub store: Store,
    /// Hears of long steps, and can interrupt them.
    pub progress: Arc<dyn Progress>,
}

impl Environment {
    /// The built-in feature sets and the store that the environment variables describe.
    pub fn new(progress: Arc<dyn Progress>) -> Self {
        Self { registry: Registry::default(), store: Store::from_env().with_progress(progress.clone()), progress }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::new(Arc::new(Silent))
    }
}
