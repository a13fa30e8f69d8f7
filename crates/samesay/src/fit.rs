//! The one function that fits a system to pairs.

use std::ops::ControlFlow;

use samesay_learn::{self as learn, Classifier, Dataset, Folds, Grouping, Links, Matrix, Split};
use samesay_resources::Progress;
use samesay_selection::{Outcome, Selection, select};
use serde::{Deserialize, Serialize};

use crate::{Error, FeatureTable, Layout, System};

/// Some rows of a table with their labels: all that fitting is allowed to see.
#[derive(Clone)]
pub struct Training<'a> {
    /// The features.
    pub table: &'a FeatureTable,
    /// The rows of the table to learn from.
    pub rows: Vec<usize>,
    /// The class of each of those rows.
    pub labels: Vec<usize>,
    /// Which of those rows are related.
    pub links: Links,
    /// The name of each class.
    pub classes: &'a [String],
    /// Whether folds keep related rows together.
    pub grouping: Grouping,
}

impl Training<'_> {
    /// The rows at these positions.
    pub fn part(&self, positions: &[usize]) -> Self {
        let pick = |values: &[usize]| positions.iter().map(|&position| values[position]).collect();
        Self { rows: pick(&self.rows), labels: pick(&self.labels), links: self.links.select_rows(positions), ..*self }
    }

    /// Stratified folds, as positions for [`Training::part`].
    pub fn folds(&self, count: usize, seed: u64) -> Result<Folds, Error> {
        folds(&self.labels, self.classes, &self.links, self.grouping, count, seed)
    }

    fn dataset(&self, layout: &Layout) -> Dataset {
        let features = self.table.matrix(layout, self.rows.iter().copied());
        Dataset { features, labels: self.labels.clone(), classes: self.classes.len() }
    }
}

/// Stratified folds of labelled rows, with errors that name the class.
pub fn folds(
    labels: &[usize],
    classes: &[String],
    links: &Links,
    grouping: Grouping,
    count: usize,
    seed: u64,
) -> Result<Folds, Error> {
    learn::folds(labels, classes.len(), links, grouping, count, seed).map_err(|error| name_class(error, classes))
}

fn name_class(error: learn::Error, classes: &[String]) -> Error {
    let name = |class: usize| classes[class].clone();
    match error {
        learn::Error::SmallClass { class, count, folds } => Error::SmallClass { class: name(class), count, folds },
        learn::Error::OneClass { class, count } => Error::OneClass { class: name(class), count },
        other => other.into(),
    }
}

/// A system after training.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    /// The positions in the layout of the columns that the classifier reads.
    pub columns: Vec<usize>,
    /// What the learner learned.
    pub classifier: Classifier,
    /// How feature selection went, if the system has it.
    pub selection: Option<Outcome>,
}

impl Fitted {
    /// The classifier's input for `rows` of `table`.
    pub fn features(&self, table: &FeatureTable, layout: &Layout, rows: impl IntoIterator<Item = usize>) -> Matrix {
        table.matrix(layout, rows).select_columns(&self.columns)
    }
}

/// Selects features, if the system asks for that, and trains its learner on them.
pub fn fit(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Fitted, Error> {
    if progress.interrupted() {
        return Err(Error::Interrupted);
    }
    let search = |selection| search(selection, system, layout, training, seed, progress);
    let selection = system.select.as_ref().map(search).transpose()?;
    let mut data = training.dataset(layout);
    let mut columns = (0..data.features.columns()).collect();
    if let Some(outcome) = &selection {
        data = data.select_columns(&outcome.columns);
        columns = outcome.columns.clone();
    }
    let classifier = system.learner.fit(&data, seed).map_err(|error| name_class(error, training.classes))?;
    Ok(Fitted { columns, classifier, selection })
}

fn search(
    selection: &Selection,
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Outcome, Error> {
    let split = |fold: &learn::Fold| Split {
        train: training.part(&fold.train).dataset(layout),
        test: training.part(&fold.test).dataset(layout),
    };
    let splits: Vec<_> = training.folds(selection.folds, seed)?.folds.iter().map(split).collect();
    let outcome = select(selection, &system.learner, &splits, seed, &mut |step| {
        let names = layout.names(&step.columns).join(", ");
        progress.detail(&format!("search's own {} {:.2} with {names}", selection.metric, 100.0 * step.score));
        if progress.interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if outcome.interrupted { Err(Error::SearchInterrupted(Box::new(outcome))) } else { Ok(outcome) }
}
