//! What a report shows, as plain data. Scores are in percent unless they say otherwise.

use crate::Table;

/// Everything in `report.html` and the plots.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The experiment's name.
    pub title: String,
    /// The code of the corpus's language.
    pub language: String,
    /// The classes. Of two, the second is the paraphrase.
    pub labels: Vec<String>,
    /// What the comparisons and learning curves measure, such as `accuracy`.
    pub metric: String,
    /// The main table, then every other one.
    pub tables: Vec<Table>,
    /// The systems, in order.
    pub systems: Vec<SystemReport>,
    /// The answers that ignore the text, such as `always-positive`. Only their names, notes and scores are shown.
    pub constants: Vec<SystemReport>,
    /// One matrix for each kind of test that was run.
    pub significance: Vec<Significance>,
    /// The names of the phenomena that [`Mistake::phenomena`] refers to.
    pub phenomena: Vec<String>,
    /// Pairs that some system gets wrong: all of them, or a seeded sample.
    pub mistakes: Vec<Mistake>,
    /// How many such pairs there are in all.
    pub mistakes_in_all: usize,
}

impl Report {
    /// The rows of the main table: the systems, then the constant answers.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &SystemReport> {
        self.systems.iter().chain(&self.constants)
    }
}

/// One measure of one system.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// Such as `accuracy`.
    pub metric: String,
    /// Ours; NaN for a system that gives no scores to rank.
    pub value: f64,
    /// Its 95% interval.
    pub interval: (f64, f64),
    /// The figure that a paper gives.
    pub quoted: Option<f64>,
}

/// What is shown of one system.
#[derive(Clone, Debug, Default)]
pub struct SystemReport {
    /// Its name.
    pub name: String,
    /// A few words on what it is, where its name may not say.
    pub note: String,
    /// One for each of the task's metrics.
    pub scores: Vec<Score>,
    /// The pairs of each true class, by predicted class.
    pub confusion: Vec<Vec<usize>>,
    /// Recall and precision, from 0 to 1, at a few hundred thresholds at most. With more than two
    /// classes, over every pair and class.
    pub precision_recall: Vec<(f64, f64)>,
    /// For each bin of probability: its mean, the share observed, both from 0 to 1, and its pairs.
    pub calibration: Vec<(f64, f64, usize)>,
    /// Its search for features, if it made one.
    pub selection: Option<SelectionPath>,
    /// The features that move the score most: name, plain words and mean absolute contribution.
    pub importance: Vec<(String, String, f64)>,
    /// The score after training on so many pairs.
    pub learning_curve: Vec<(usize, f64)>,
}

/// The course of a search for features.
#[derive(Clone, Debug, Default)]
pub struct SelectionPath {
    /// Such as `beam search of width 10, by F1`.
    pub method: String,
    /// For each subset size that it went through, its own best score.
    pub steps: Vec<(usize, f64)>,
    /// The size and score of the subset that it chose.
    pub chosen: (usize, f64),
}

/// The outcomes of one kind of test.
#[derive(Clone, Debug, Default)]
pub struct Significance {
    /// The test's name.
    pub title: String,
    /// The metric and the pairs that it compares on.
    pub subject: String,
    /// What counts as significant.
    pub caption: String,
    /// Sentences that name the systems that it leaves out, and say why.
    pub absences: Vec<String>,
    /// Each comparison, once.
    pub outcomes: Vec<Outcome>,
}

/// One comparison of two systems, given by their positions in [`Report::systems`], continued by
/// [`Report::constants`].
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One system.
    pub a: usize,
    /// The other.
    pub b: usize,
    /// a − b, in percentage points.
    pub difference: f64,
    /// After Holm's correction.
    pub p: f64,
    /// The verdict.
    pub significant: bool,
}

/// A pair that some system gets wrong.
#[derive(Clone, Debug, Default)]
pub struct Mistake {
    /// The id that the pair was read with, and the one that the run gave it if that differs.
    pub ids: Vec<String>,
    /// Its true class.
    pub class: usize,
    /// Each system's class, and the probability that it gave that class, if it gave one.
    pub answers: Vec<(usize, Option<f64>)>,
    /// The positions in [`Report::phenomena`] of those that it shows.
    pub phenomena: Vec<usize>,
    /// Its two texts, each as pieces that spell it when joined.
    pub texts: [Vec<Piece>; 2],
}

/// A word, or what stands between two words.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// As it was written.
    pub text: String,
    /// `same`, `same_stem`, `synonym`, `family` or `unmatched`; `None` for spaces and punctuation.
    pub matched: Option<&'static str>,
    /// A number that it shares with its partner in the other text, and with no other piece.
    pub link: Option<usize>,
}
