//! Settles which of a config's systems are ordered.

use samesay_corpus::Corpus;
use samesay_engine::note_ordered_by_labels;
use samesay_resources::{FrontEnd, Progress};

use super::{ConfigFile, SystemConfig};

impl ConfigFile {
    /// Its systems for `corpus`. Being ordered, by choice or by the labels, overrides the `symmetric` of a preset, but
    /// never that of the system itself.
    pub(crate) fn systems_for(&self, corpus: &Corpus, progress: &dyn Progress) -> Vec<SystemConfig> {
        let mut systems = Vec::new();
        let mut labels_decided = false;
        for (index, written) in self.config.systems.iter().enumerate() {
            let SystemConfig::Fitted(system) = written else {
                systems.push(written.clone());
                continue;
            };
            let by_labels = system.is_ordered_by_labels(corpus);
            let ordered = if system.symmetric && self.system_says(index, "symmetric") {
                by_labels.then_some(false)
            } else if by_labels {
                labels_decided = true;
                Some(true)
            } else {
                system.ordered
            };
            systems.push(SystemConfig::Fitted(Box::new(system.clone().with_order(ordered))));
        }
        if labels_decided {
            note_ordered_by_labels(progress, Some(FrontEnd::Config));
        }
        systems
    }
}
