//! The declaration of a feature set.

use std::collections::HashMap;
use std::sync::Arc;

use samesay_abstractions::{EncoderRole, Pair};

use crate::{Fitter, Need, Needs, OpenModel};

/// One feature.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Says what it is, such as `stems.jaccard`. No two columns of a registry share a name.
    pub name: String,
    /// The same in plain words, for explanations.
    pub meaning: String,
    /// What it needs besides tokens.
    pub needs: Needs,
    /// What takes its place in an ordered system, if it is the `.min` or `.max` of a two-sided measure.
    side: Option<Side>,
}

/// A two-sided measure's value for one of the sentences.
#[derive(Clone, Debug, PartialEq)]
struct Side {
    is_first: bool,
    name: String,
    meaning: String,
}

impl Column {
    /// A column that needs only tokens.
    pub fn new(name: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { name: name.into(), meaning: meaning.into(), needs: Needs::default(), side: None }
    }

    /// The two columns of a measure that has a value for each sentence. Its set computes the first sentence's value,
    /// then the second's. An ordered system sees them so, as `NAME.first` and `NAME.second`. Any other sees the lower
    /// and the higher, as `NAME.min` and `NAME.max`.
    pub fn two_sided(name: &str, meaning: &str) -> [Self; 2] {
        Self::two_sided_as(name, meaning, ["first", "second"].map(|side| format!("{meaning}, for the {side} sentence")))
    }

    /// Like [`Column::two_sided`], but with the meanings of `NAME.first` and `NAME.second` in words of their own.
    pub fn two_sided_as(name: &str, meaning: &str, [first, second]: [String; 2]) -> [Self; 2] {
        let first = Side { is_first: true, name: format!("{name}.first"), meaning: first };
        let second = Side { is_first: false, name: format!("{name}.second"), meaning: second };
        let lower = Self::new(format!("{name}.min"), format!("{meaning}, on the lower side"));
        let higher = Self::new(format!("{name}.max"), format!("{meaning}, on the higher side"));
        [Self { side: Some(first), ..lower }, Self { side: Some(second), ..higher }]
    }

    fn ordered(&self) -> Self {
        match &self.side {
            Some(side) => Self { needs: self.needs, ..Self::new(&side.name, &side.meaning) },
            None => self.clone(),
        }
    }

    /// The same column with further needs.
    pub fn needing(mut self, needs: impl IntoIterator<Item = Need>) -> Self {
        self.needs = self.needs | needs.into_iter().collect();
        self
    }
}

type Measure = dyn Fn(&Pair<'_>, &mut Vec<f32>) + Send + Sync;

#[derive(Clone)]
enum Source {
    Fixed(Arc<Measure>),
    Fitted(Arc<dyn Fitter>),
    Pretrained(EncoderRole, OpenModel),
    Imported(Arc<HashMap<String, Vec<f32>>>),
}

/// Named columns that are computed together.
#[derive(Clone)]
pub struct FeatureSet {
    /// The name that configs use.
    pub name: String,
    /// One line for `samesay list`.
    pub description: String,
    /// Goes up whenever a value changes, so that a run's lock file notices.
    pub version: u32,
    /// The columns, in the order in which they are computed.
    pub columns: Vec<Column>,
    source: Source,
}

impl FeatureSet {
    fn new(name: String, description: String, columns: Vec<Column>, source: Source) -> Self {
        Self { name, description, version: 1, columns, source }
    }

    /// A set that is a function of the pair: `compute` pushes one finite value for each column.
    ///
    /// It is also called when only some columns are wanted, and the needs of the others may then
    /// be unmet. Their values are not used.
    pub fn fixed(
        name: impl Into<String>,
        description: impl Into<String>,
        columns: Vec<Column>,
        compute: impl Fn(&Pair<'_>, &mut Vec<f32>) + Send + Sync + 'static,
    ) -> Self {
        Self::new(name.into(), description.into(), columns, Source::Fixed(Arc::new(compute)))
    }

    /// A set with a state that is learned from the training part of each split, and saved in models.
    pub fn fitted(
        name: impl Into<String>,
        description: impl Into<String>,
        columns: Vec<Column>,
        fitter: impl Fitter + 'static,
    ) -> Self {
        Self::new(name.into(), description.into(), columns, Source::Fitted(Arc::new(fitter)))
    }

    /// How it learns, if it is a fitted set.
    pub fn fitter(&self) -> Option<&dyn Fitter> {
        match &self.source {
            Source::Fitted(fitter) => Some(&**fitter),
            _ => None,
        }
    }

    /// A set that the transformer in `role` computes.
    pub fn pretrained(
        name: impl Into<String>,
        description: impl Into<String>,
        columns: Vec<Column>,
        role: EncoderRole,
        open: OpenModel,
    ) -> Self {
        Self::new(name.into(), description.into(), columns, Source::Pretrained(role, open))
    }

    /// Its transformer's role and what loads it, if it is a pretrained set.
    pub fn encoder(&self) -> Option<(EncoderRole, OpenModel)> {
        match self.source {
            Source::Pretrained(role, open) => Some((role, open)),
            _ => None,
        }
    }

    /// A set whose values were computed elsewhere, by pair id.
    pub fn imported(name: impl Into<String>, columns: Vec<Column>, values: HashMap<String, Vec<f32>>) -> Self {
        Self::new(name.into(), "Imported columns".into(), columns, Source::Imported(Arc::new(values)))
    }

    /// Whether it can be computed for pairs that it has never seen.
    pub fn needs_only_text(&self) -> bool {
        !matches!(self.source, Source::Imported(_))
    }

    /// Appends the values for `pair`, whose id is `id`, to `row`. Those of a fitted set come from its state, and those of a pretrained one from its model.
    pub fn compute(&self, pair: &Pair<'_>, id: &str, row: &mut Vec<f32>) {
        match &self.source {
            Source::Fixed(measure) => measure(pair, row),
            Source::Fitted(_) | Source::Pretrained(..) => {}
            Source::Imported(values) => row.extend(values.get(id).into_iter().flatten()),
        }
    }

    /// The set as an ordered system sees it, with each sentence's own value of every two-sided measure.
    pub fn ordered(&self) -> Self {
        Self { columns: self.columns.iter().map(Column::ordered).collect(), ..self.clone() }
    }

    /// Turns a computed `row` into the values of the columns, by putting the lower side in each `.min`.
    pub fn sort_sides(&self, row: &mut [f32]) {
        for (at, column) in self.columns.iter().enumerate() {
            if column.side.as_ref().is_some_and(|side| side.is_first)
                && let Some([first, second]) = row.get_mut(at..at + 2)
            {
                (*first, *second) = (first.min(*second), first.max(*second));
            }
        }
    }

    /// What its columns need between them.
    pub fn needs(&self) -> Needs {
        self.columns.iter().map(|column| column.needs).collect()
    }
}
