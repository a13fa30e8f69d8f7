//! What a job borrows from the program that runs it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use samesay_features::Registry;
use samesay_resources::{Cache, Progress, Silent, Store};

static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

/// The feature sets on offer, where files come from, and who is told of progress. It serves one call: nothing that
/// is loaded or trained with it keeps it.
#[derive(Clone)]
pub struct Environment {
    /// The feature sets that systems can name.
    pub registry: Registry,
    /// Finds and downloads resources.
    pub store: Store,
    /// Keeps finished systems and the output of slow annotators between runs.
    pub cache: Option<Cache>,
    /// Hears of long steps, and can interrupt them.
    pub progress: Arc<dyn Progress>,
}

impl Environment {
    /// Names the shared library that holds this code, so that the cache belongs to its build and not to the program's.
    pub fn set_library(path: PathBuf) {
        LIBRARY.get_or_init(|| path);
    }

    /// The built-in feature sets and the store that the environment variables describe.
    pub fn new(progress: Arc<dyn Progress>) -> Self {
        let store = Store::from_env().with_progress(progress.clone());
        let code = LIBRARY.get().cloned().or_else(|| std::env::current_exe().ok());
        let cache = code.and_then(|code| Cache::new(&store, &code));
        #[cfg_attr(not(feature = "encoder"), expect(unused_mut))]
        let mut registry = Registry::default();
        #[cfg(feature = "encoder")]
        samesay_encoder::feature_sets()
            .into_iter()
            .for_each(|set| registry.add(set).expect("their names are their own"));
        Self { registry, store, cache, progress }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::new(Arc::new(Silent))
    }
}
