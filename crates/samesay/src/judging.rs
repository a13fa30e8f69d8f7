//! From rows to the columns of their answers. The command, Python and Spark all go this way.

use std::collections::BTreeMap;

use samesay_abstractions::check_texts;
use samesay_corpus::Record;
use samesay_engine::{Scorer, probability_columns, texts_of};
use serde::Deserialize;

use crate::{Advice, Error, FrontEnd, Model, Prediction, Progress, TextPair};

/// A smaller part of a longer job says too little about its language to stop the job for.
const LEAST_JUDGED_PART: usize = 50;

/// What to do about a row that cannot be judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum OnError {
    /// Stop, and name the row
    #[default]
    Stop,
    /// Keep its place, with no prediction and a reason
    Skip,
}

/// Pairs to be judged, in their places.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// One for each row. It is blank where the row could not be read.
    pub pairs: Vec<TextPair>,
    /// Why each such row could not be read, by its position.
    pub unreadable: BTreeMap<usize, String>,
}

impl Rows {
    /// Adds what a reader gave, and gives back the record's label and kept cells.
    /// The reason for skipping a row is kept in the words of `front_end`.
    pub fn push(
        &mut self,
        record: Result<Record, samesay_corpus::Error>,
        on_error: OnError,
        front_end: FrontEnd,
    ) -> Result<(Option<String>, Vec<String>), samesay_corpus::Error> {
        let (pair, rest) = match record {
            Ok(Record { pair, label, kept, .. }) => (pair, (label, kept)),
            Err(samesay_corpus::Error::Row { fault, .. }) if on_error == OnError::Skip => {
                self.unreadable.insert(self.pairs.len(), fault.worded(front_end));
                Default::default()
            }
            Err(error) => return Err(error),
        };
        self.pairs.push(pair);
        Ok(rest)
    }

    /// Why the row at `position` cannot be judged, if it cannot.
    pub fn fault(&self, position: usize) -> Option<String> {
        let TextPair { a, b, .. } = &self.pairs[position];
        self.unreadable.get(&position).cloned().or_else(|| check_texts(a, b).err().map(|fault| fault.to_string()))
    }
}

/// How rows are judged.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Judging {
    /// Marks the pairs in the band that held this least certain share of the training pairs.
    pub review: Option<f64>,
    /// What to do about a row that cannot be judged.
    pub on_error: OnError,
    /// Whether the rows are a later part of a longer job.
    pub is_part: bool,
}

/// One column of answers, with a cell for each row. A row that was skipped has only its `error`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    /// Indexes into the model's labels.
    Classes(Vec<Option<usize>>),
    /// Probabilities or grades.
    Numbers(Vec<Option<f64>>),
    /// Stages, or the reasons for skipping.
    Texts(Vec<Option<String>>),
    /// Review marks.
    Flags(Vec<Option<bool>>),
}

impl Model {
    /// The named columns of the answers for `rows`.
    pub fn judge(&self, rows: &Rows, judging: Judging, progress: &dyn Progress) -> Result<Vec<(String, Cells)>, Error> {
        if self.is_graded() && judging.review.is_some() {
            return Err(samesay_engine::Error::NotForRegression("marking pairs for review").into());
        }
        let faults: Vec<_> = (0..rows.pairs.len()).map(|position| rows.fault(position)).collect();
        let first_fault = faults.iter().enumerate().find_map(|(position, fault)| Some((position, fault.clone()?)));
        let sound: Vec<_>;
        let pairs = match (first_fault, judging.on_error) {
            (None, _) => &rows.pairs,
            (Some((position, fault)), OnError::Stop) => return Err(Error::Row { position, fault }),
            (Some(_), OnError::Skip) => {
                let rows = rows.pairs.iter().zip(&faults);
                sound = rows.filter(|(_, fault)| fault.is_none()).map(|(pair, _)| pair.clone()).collect();
                &sound
            }
        };
        if !judging.is_part || pairs.len() >= LEAST_JUDGED_PART {
            self.check_language(&texts_of(pairs))?;
        }
        let mut predictions = self.predict_pairs(pairs, progress)?.into_iter();
        let answers: Vec<_> =
            faults.iter().map(|fault| if fault.is_none() { predictions.next() } else { None }).collect();

        let mut columns = Vec::new();
        if self.is_graded() {
            columns.push((
                "predicted".into(),
                Cells::Numbers(answers.iter().map(|answer| answer.as_ref()?.grade).collect()),
            ));
        } else {
            columns.push(("predicted".into(), Cells::Classes(cells(&answers, |answer| answer.class))));
            for (name, class) in probability_columns(&self.labels) {
                columns.push((name, Cells::Numbers(cells(&answers, |answer| answer.probabilities[class]))));
            }
        }
        if matches!(self.scorer, Scorer::Cascade(_)) {
            let stages = answers.iter().map(|answer| Some(answer.as_ref()?.stage?.name().into()));
            columns.push(("stage".into(), Cells::Texts(stages.collect())));
        }
        if let Some(share) = judging.review {
            columns.push(("review".into(), Cells::Flags(cells(&answers, |answer| self.is_doubtful(answer, share)))));
        }
        if judging.on_error == OnError::Skip {
            columns.push(("error".into(), Cells::Texts(faults)));
        }
        Ok(columns)
    }
}

fn cells<T>(answers: &[Option<Prediction>], value: impl Fn(&Prediction) -> T) -> Vec<Option<T>> {
    answers.iter().map(|answer| answer.as_ref().map(&value)).collect()
}
