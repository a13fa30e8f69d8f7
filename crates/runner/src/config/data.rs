//! The `[data]` table.

use std::path::PathBuf;

use samesay_corpus::{Column, Columns, LabelMap, LabelOptions, ReadOptions, Task};
use samesay_learn::Grouping;
use serde::{Deserialize, Serialize};

/// Declares a table that has the keys for reading a pair file. serde's `flatten` would lose the
/// errors for unknown keys.
macro_rules! table_with_file_options {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct $name {
            $(pub $field: $type,)*
            pub encoding: Option<String>,
            #[serde(alias = "text-a")]
            pub text_a: Option<Column>,
            #[serde(alias = "text-b")]
            pub text_b: Option<Column>,
            pub label: Option<Column>,
            pub id: Option<Column>,
            pub group: Option<Column>,
            pub positive: Option<String>,
            pub cutoff: Option<f64>,
            #[serde(alias = "label-map")]
            pub label_map: Option<LabelMap>,
            pub task: Option<Task>,
        }

        impl $name {
            pub fn options(&self) -> (ReadOptions, LabelOptions) {
                let Self { encoding, text_a, text_b, label, id, group, positive, cutoff, label_map, task, .. } = self.clone();
                let columns = Columns { text_a, text_b, label, id, group };
                (ReadOptions { columns, encoding, ..ReadOptions::default() }, LabelOptions { positive, cutoff, label_map, task })
            }
        }
    };
}

table_with_file_options! {
    /// Where the pairs come from, and how they are read.
    Data {
        corpus: Option<String>,
        train: Option<PathBuf>,
        translations: Option<Vec<Vec<PathBuf>>>,
        dev: Option<PathBuf>,
        test: Option<PathBuf>,
        test_corpus: Option<String>,
        test_share: Option<f64>,
        test_options: Option<TestOptions>,
        score_on: ScoreOn,
        language: Option<String>,
        grouping: Grouping,
        fold: Option<Column>,
        tags: Option<Column>,
    }
}

impl Data {
    pub fn has_training_pairs(&self) -> bool {
        self.corpus.is_some() || self.train.is_some() || self.translations.is_some()
    }

    /// Whether it only stands in for the `[data]` that a transfer lacks.
    pub fn is_absent(&self) -> bool {
        !self.has_training_pairs() && self.test.is_none()
    }

    /// The user's own files that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let translations = self.translations.iter().flatten().flatten();
        [&self.train, &self.dev, &self.test].into_iter().flatten().chain(translations)
    }
}

table_with_file_options! {
    /// How a test set from another corpus is read.
    TestOptions {}
}

/// Which pairs the results are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreOn {
    /// The test set, if there is one.
    #[default]
    Test,
    /// The training pairs, out of fold, so that choices can be made without a look at the test set.
    Folds,
}
