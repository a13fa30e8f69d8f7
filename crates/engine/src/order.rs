//! Whether a system can tell the first text of a pair from the second.

use std::borrow::Cow;

use samesay_corpus::Corpus;
use samesay_features::Registry;
use samesay_resources::{FrontEnd, Hint, Progress, Setting};

use crate::{Error, System};

/// What the columns of a system know of the order of a pair's texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TextOrder {
    /// The texts stay as given, but a two-sided measure gives only its lower and its higher value.
    #[default]
    Unordered,
    /// Likewise, and the shorter text is put first, so that no column knows the order.
    Symmetric,
    /// The texts stay as given, and a two-sided measure gives the value of each.
    Ordered,
}

impl TextOrder {
    /// The order that a system's two keys ask for.
    pub fn of_keys(symmetric: bool, ordered: bool) -> Result<Self, Error> {
        match (symmetric, ordered) {
            (false, false) => Ok(Self::Unordered),
            (true, false) => Ok(Self::Symmetric),
            (false, true) => Ok(Self::Ordered),
            (true, true) => Err(Error::OrderedAndSymmetric),
        }
    }

    /// The sets of `registry`, with the columns that they have under this order.
    pub fn sets(self, registry: &Registry) -> Cow<'_, Registry> {
        match self {
            Self::Ordered => Cow::Owned(registry.ordered()),
            Self::Unordered | Self::Symmetric => Cow::Borrowed(registry),
        }
    }
}

impl System {
    /// Whether it can tell the first text from the second.
    pub fn is_ordered(&self) -> bool {
        self.ordered == Some(true)
    }

    /// The system with `ordered` set, if a value is given. Being ordered takes the place of `symmetric`.
    pub fn with_order(mut self, ordered: Option<bool>) -> Self {
        self.ordered = ordered.or(self.ordered);
        if ordered == Some(true) {
            self.symmetric = false;
        }
        self
    }

    /// Whether it leaves `ordered` to the labels, and those of `corpus` name entailment.
    pub fn is_ordered_by_labels(&self, corpus: &Corpus) -> bool {
        self.ordered.is_none() && corpus.names_entailment()
    }
}

/// Tells the user that the labels have made a system ordered.
pub fn note_ordered_by_labels(progress: &dyn Progress, front_end: Option<FrontEnd>) {
    let cause = "the labels name entailment, so the order of the two texts counts";
    let hint = Hint::new("{} turns that off", &[Setting::Unordered]);
    match front_end {
        Some(front_end) => progress.note(&hint.after(cause, front_end)),
        None => progress.advise(cause, &hint),
    }
}
