//! What the fitted feature sets of a system have learned.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use samesay_features::State;

use crate::Layout;

/// The state of each fitted set, by the set's name. It is empty for a system of fixed sets.
#[derive(Clone, Default)]
pub struct States(pub(crate) BTreeMap<String, Arc<dyn State>>);

impl States {
    pub(crate) fn to_text(&self) -> BTreeMap<String, String> {
        self.0.iter().map(|(set, state)| (set.clone(), BASE64_STANDARD.encode(state.to_bytes()))).collect()
    }

    /// `None` if a fitted set of `layout` has no state in `text`, or a damaged one.
    pub(crate) fn from_text(text: &BTreeMap<String, String>, layout: &Layout) -> Option<Self> {
        let fitters = layout.sets().filter_map(|set| Some((&set.name, set.fitter()?)));
        let states = fitters
            .map(|(set, fitter)| Some((set.clone(), fitter.restore(&BASE64_STANDARD.decode(text.get(set)?).ok()?)?)));
        states.collect::<Option<_>>().map(Self)
    }
}

impl fmt::Debug for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
