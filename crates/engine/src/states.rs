//! What the fitted feature sets of a system have learned.

use std::collections::BTreeMap;
use std::sync::Arc;

use samesay_features::{Registry, State};
use serde_bytes::ByteBuf;

use crate::Error;

/// The state of each fitted set, by the set's name. It is empty for a system of fixed sets.
#[derive(Clone, Default)]
pub(crate) struct States(pub BTreeMap<String, Arc<dyn State>>);

impl States {
    pub fn to_bytes(&self) -> BTreeMap<String, ByteBuf> {
        self.0.iter().map(|(set, state)| (set.clone(), state.to_bytes().into())).collect()
    }

    pub fn from_bytes(stored: &BTreeMap<String, ByteBuf>, registry: &Registry) -> Result<Self, Error> {
        let mut states = Self::default();
        for (set, bytes) in stored {
            let state = registry.get(set)?.fitter().and_then(|fitter| fitter.restore(bytes));
            states.0.insert(set.clone(), state.ok_or(Error::Damaged("its fitted state cannot be read"))?);
        }
        Ok(states)
    }
}
