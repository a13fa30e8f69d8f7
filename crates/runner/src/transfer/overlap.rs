//! What each test set has in common with each training set.

use samesay_corpus::{Corpus, LabelledPairs};
use samesay_report::{Cell, Table};

use super::parts::{part_of, trained_on};
use crate::Plan;
use crate::config::{TrainingSet, Transfer};
use crate::data::Audit;

const COMPARED: &str = "Pairs are compared in either order, ignoring case, spacing and punctuation.";

/// One training set beside one test set, under the first seed.
pub(super) struct Overlap<'a> {
    pub set: &'a TrainingSet,
    pub test: &'a str,
    pub training_pairs: usize,
    pub test_pairs: usize,
    /// Test pairs that are training pairs too.
    pub same_pairs: usize,
    /// Test pairs with a sentence that some training pair has.
    pub shared_sentences: usize,
}

impl<'a> Overlap<'a> {
    /// For each training set, each test set.
    pub fn all(plan: &Plan, transfer: &'a Transfer) -> Vec<Self> {
        let mut all = Vec::new();
        for set in &transfer.train {
            let mut data = Corpus { dev: LabelledPairs::default(), ..trained_on(plan.data(), set) };
            for test in &transfer.test {
                data.test = part_of(&plan.data().test, test);
                let audit = Audit::of(&data).pop().expect("the test set is the last part");
                all.push(Self {
                    set,
                    test,
                    training_pairs: data.train.len(),
                    test_pairs: data.test.len(),
                    same_pairs: audit.pairs_in_training,
                    shared_sentences: audit.sentences_in_training,
                });
            }
        }
        all
    }

    /// The share of the test pairs that have a sentence in training.
    pub fn share(&self) -> f64 {
        self.shared_sentences as f64 / self.test_pairs as f64
    }

    pub fn counts(&self) -> [usize; 4] {
        [self.training_pairs, self.test_pairs, self.same_pairs, self.shared_sentences]
    }

    fn cells(&self) -> Vec<Cell> {
        [Cell::text(self.set.name()), Cell::text(self.test)].into_iter().chain(self.counts().map(Cell::count)).collect()
    }
}

/// The names of [`Overlap::counts`] in a CSV file.
pub(super) const COUNT_COLUMNS: [&str; 4] = ["training_pairs", "test_pairs", "same_pairs", "shared_sentences"];

pub(super) fn table(overlaps: &[Overlap<'_>]) -> Table {
    let header =
        ["Trained on", "Tested on", "Training pairs", "Test pairs", "Also in train", "Share a sentence with train"];
    Table::new(header, overlaps.iter().map(Overlap::cells)).titled("Overlap", COMPARED)
}

/// A sentence on the overlap that most flatters a score, if there is any.
pub(super) fn remark(overlaps: &[Overlap<'_>]) -> Option<String> {
    let rank = |overlap: &&Overlap<'_>| (overlap.same_pairs as f64 / overlap.test_pairs as f64, overlap.share());
    let sharing = overlaps.iter().filter(|overlap| overlap.shared_sentences > 0);
    let most = sharing.reduce(|most, other| if rank(&other) > rank(&most) { other } else { most })?;
    let Overlap { set, test, test_pairs, same_pairs, shared_sentences, .. } = most;
    Some(format!(
        "The largest overlap: of the {test_pairs} test pairs of {test}, {same_pairs} are training pairs of {} too, \
         and {shared_sentences} share a sentence with one.",
        set.name()
    ))
}
