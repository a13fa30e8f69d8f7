//! The `select` table of a config.

use samesay_learn::Metric;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How many subsets of each size a search keeps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Search {
    /// Forward beam search (FBS): the best `width`.
    #[default]
    Beam,
    /// Forward hill-climbing (FHC): the best one.
    HillClimbing,
}

/// How to search for a feature subset, and when to stop.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SelectionTable")]
pub struct Selection {
    /// The kind of search. The default is beam search.
    pub search: Search,
    /// The paper's k: 10 by default, and 1 for hill-climbing.
    pub width: usize,
    /// The number of folds that the caller makes to score a subset. The default is 10.
    pub folds: usize,
    /// The score to maximise. The default is F1.
    pub metric: Metric,
    /// Stop after this many sizes in a row that do not replace the chosen subset. The default is 3.
    pub patience: usize,
    /// A larger subset replaces the chosen one only if it scores more than this above it, on a scale of 0 to 1.
    /// The default is 0.001, a tenth of a point.
    pub min_gain: f64,
    /// Stop at this size. The default is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_features: Option<usize>,
}

impl Default for Selection {
    fn default() -> Self {
        Self {
            search: Search::Beam,
            width: 10,
            folds: 10,
            metric: Metric::F1,
            patience: 3,
            min_gain: 0.001,
            max_features: None,
        }
    }
}

impl Selection {
    /// The defaults, with hill-climbing in place of beam search.
    pub fn hill_climbing() -> Self {
        Self { search: Search::HillClimbing, width: 1, ..Self::default() }
    }

    /// Checks that every setting is in range.
    pub fn validate(&self) -> Result<(), Error> {
        let require = |valid: bool, key, expected, found: &dyn ToString| {
            if valid { Ok(()) } else { Err(Error::Setting { key, expected, found: found.to_string() }) }
        };
        let Self { search, width, folds, patience, min_gain, .. } = *self;
        let max_features = self.max_features.unwrap_or(usize::MAX);
        require(width >= 1, "width", "at least 1", &width)?;
        require(search == Search::Beam || width == 1, "width", "1 or left out for hill-climbing", &width)?;
        require(folds >= 2, "folds", "at least 2", &folds)?;
        require(patience >= 1, "patience", "at least 1", &patience)?;
        require((0.0..1.0).contains(&min_gain), "min_gain", "from 0 to below 1 (0.01 is one point)", &min_gain)?;
        require(max_features >= 1, "max_features", "at least 1", &max_features)
    }
}

/// The table as written, where the default width depends on the search.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { search = \"beam\", width = 10 }")]
struct SelectionTable {
    search: Option<Search>,
    width: Option<usize>,
    folds: Option<usize>,
    metric: Option<Metric>,
    patience: Option<usize>,
    min_gain: Option<f64>,
    max_features: Option<usize>,
}

impl TryFrom<SelectionTable> for Selection {
    type Error = Error;

    fn try_from(table: SelectionTable) -> Result<Self, Error> {
        let default = match table.search.unwrap_or_default() {
            Search::Beam => Self::default(),
            Search::HillClimbing => Self::hill_climbing(),
        };
        let selection = Self {
            search: default.search,
            width: table.width.unwrap_or(default.width),
            folds: table.folds.unwrap_or(default.folds),
            metric: table.metric.unwrap_or(default.metric),
            patience: table.patience.unwrap_or(default.patience),
            min_gain: table.min_gain.unwrap_or(default.min_gain),
            max_features: table.max_features,
        };
        selection.validate()?;
        Ok(selection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_in_defaults_and_reads_its_own_output() {
        for (text, width) in [("", 10), ("search = 'hill-climbing'", 1), ("width = 4\nmax_features = 2", 4)] {
            let selection: Selection = toml::from_str(text).unwrap();
            assert_eq!((selection.width, selection.folds, selection.metric), (width, 10, Metric::F1));
            assert_eq!(toml::from_str(&toml::to_string(&selection).unwrap()), Ok(selection));
        }
    }

    #[test]
    fn a_bad_setting_says_what_is_valid() {
        for (text, expected) in [
            ("search = 'backward'", "`beam` or `hill-climbing`"),
            ("k = 3", "`width`"),
            ("metric = 'auc'", "`f1`"),
            ("width = 0", "at least 1"),
            ("search = 'hill-climbing'\nwidth = 5", "1 or left out"),
            ("folds = 1", "at least 2"),
            ("patience = 0", "at least 1"),
            ("min_gain = nan", "below 1"),
            ("max_features = 0", "at least 1"),
        ] {
            let error = toml::from_str::<Selection>(text).unwrap_err();
            assert!(error.message().contains(expected), "{text}: {error}");
        }
    }
}
