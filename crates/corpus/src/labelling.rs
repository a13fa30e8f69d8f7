//! Decides which classes the labels of a training file stand for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::entailment::affirms_entailment;
use crate::error::{excerpt, listed};
use crate::spelling::{bare_name, canonical, value};
use crate::{Error, LabelMap, Labels, RowFault};

/// Whole numbers with more different values than this are scores.
const MAX_NUMBERED_CLASSES: usize = 5;
const MAX_CLASSES: usize = 50;
pub(crate) const MANY_ROWS: usize = 20;
/// Letters that are typed for 0 and 1. The last is Cyrillic.
const LOOK_ALIKES: [&str; 4] = ["l", "i", "o", "о"];
const PARAPHRASE_WORDS: &str = "paraphrase paraphrases isparaphrase duplicate duplicates isduplicate \
                                dup same equivalent equal similar match positive pos";

/// What is learned from the labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// Classes.
    Classification,
    /// Graded scores, as they are.
    Regression,
}

/// How labels become classes. The map applies first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabelOptions {
    /// The class that means "paraphrase". Where there are several others, they become one.
    pub positive: Option<String>,
    /// Scores at or above this become class `1`, the rest class `0`.
    pub cutoff: Option<f64>,
    /// Merges, renames or drops labels.
    pub label_map: Option<LabelMap>,
    /// By default, classification.
    pub task: Option<Task>,
}

impl LabelOptions {
    /// Whether the labels are grades to be learned as they are.
    pub fn is_graded(&self) -> bool {
        self.task == Some(Task::Regression)
    }

    /// A label after the map, or `None` if its rows are dropped.
    pub(crate) fn mapped<'a>(&'a self, label: &'a str) -> Option<&'a str> {
        self.label_map.as_ref().map_or(Some(label), |map| map.apply(label))
    }
}

/// The rule from a mapped label to its class.
pub(crate) enum Labelling {
    Cutoff(f64),
    /// Each training label in its first spelling, with its class, by its canonical spelling.
    Names(BTreeMap<String, (String, usize)>),
}

impl Labelling {
    /// The rule and the classes for the mapped labels of a training file.
    pub fn learn(file: &str, labels: &[&str], options: &LabelOptions) -> Result<(Self, Labels), Error> {
        if options.is_graded() || options.cutoff.is_some() {
            refuse_thousands(file, labels)?;
        }
        if options.is_graded() {
            if options.cutoff.is_some() || options.positive.is_some() {
                return Err(Error::GradesAndClasses);
            }
            return Ok((Self::Cutoff(upper_half(labels)), Labels::binary()));
        }
        if let Some(cutoff) = options.cutoff {
            if !cutoff.is_finite() || options.positive.is_some() {
                return Err(Error::InvalidCutoff);
            }
            return Ok((Self::Cutoff(cutoff), Labels::binary()));
        }
        let file = file.to_owned();
        let names = distinct_names(labels);
        let choices = listed(names.iter().map(excerpt));
        if options.positive.is_none() {
            refuse_scores(&file, &names)?;
        }
        if let Some(label) = slip(&names, labels) {
            return Err(Error::StrayLabel { file, label: label.to_owned() });
        }
        let positive = match (&options.positive, names.as_slice()) {
            (_, []) => return Err(Error::NoLabels { file }),
            (_, [class]) => {
                return Err(Error::OneClass { file, class: (*class).to_owned(), count: labels.len() });
            }
            _ if names.len() > MAX_CLASSES => {
                return Err(Error::TooManyClasses { file, count: names.len(), examples: choices });
            }
            (Some(positive), _) => {
                let named = names.iter().find(|name| canonical(name) == canonical(positive));
                Some(*named.ok_or(Error::NoSuchPositive { file, positive: positive.clone(), choices })?)
            }
            (None, &[a, b]) => match (is_positive(a, b), is_positive(b, a)) {
                (true, false) => Some(a),
                (false, true) => Some(b),
                _ => return Err(Error::PositiveUnclear { file, choices }),
            },
            (None, _) => None,
        };

        let classes = match positive {
            None => names.iter().map(|&name| name.to_owned()).collect(),
            Some(positive) => match names.iter().filter(|&&name| name != positive).collect::<Vec<_>>()[..] {
                [&negative] => vec![negative.to_owned(), positive.to_owned()],
                _ => vec![format!("not {positive}"), positive.to_owned()],
            },
        };
        let rule = names.iter().enumerate().map(|(index, &name)| {
            let class = positive.map_or(index, |positive| usize::from(name == positive));
            (canonical(name), (name.to_owned(), class))
        });
        Ok((Self::Names(rule.collect()), Labels::new(classes)?))
    }

    pub fn class_of(&self, label: &str) -> Result<usize, RowFault> {
        match self {
            Self::Cutoff(cutoff) => value(label)
                .map(|score| usize::from(score >= *cutoff))
                .ok_or_else(|| RowFault::NotAScore(label.to_owned())),
            Self::Names(known) => known.get(&canonical(label)).map(|&(_, class)| class).ok_or_else(|| {
                let choices = listed(known.values().map(|(name, _)| excerpt(name)));
                RowFault::UnseenLabel { label: label.to_owned(), choices }
            }),
        }
    }
}

/// The least grade of the upper half. In regression the two halves stand in for classes, so that folds can be stratified.
fn upper_half(labels: &[&str]) -> f64 {
    let mut grades: Vec<f64> = labels.iter().filter_map(|label| value(label)).collect();
    grades.sort_unstable_by(f64::total_cmp);
    let above_the_lowest = grades[grades.len() / 2..].iter().find(|&&grade| grade > grades[0]);
    above_the_lowest.copied().unwrap_or(f64::INFINITY)
}

/// Fails if a score such as `1,750` stands beside one in the hundreds, so that its comma may not be a decimal one.
fn refuse_thousands(file: &str, labels: &[&str]) -> Result<(), Error> {
    let (with_comma, plain): (Vec<&str>, Vec<&str>) = labels.iter().partition(|label| label.contains(','));
    let may_group = |label: &&str| label.rsplit(',').next().is_some_and(|digits| digits.len() == 3);
    let has_hundreds = plain.iter().filter_map(|label| value(label)).any(|score| score.abs() >= 100.0);
    match with_comma.first() {
        Some(&label) if has_hundreds && with_comma.iter().all(may_group) => {
            Err(Error::AmbiguousComma { file: file.into(), label: label.into() })
        }
        _ => Ok(()),
    }
}

/// Fails if the labels, in the order of [`distinct_names`], are graded scores.
pub(crate) fn refuse_scores(file: &str, names: &[&str]) -> Result<(), Error> {
    let scores: Option<Vec<f64>> = names.iter().map(|name| value(name)).collect();
    if let Some(scores @ [lowest, .., highest]) = scores.as_deref()
        && (scores.len() > MAX_NUMBERED_CLASSES || scores.iter().any(|score| score.fract() != 0.0))
    {
        return Err(Error::Graded { file: file.to_owned(), lowest: *lowest, highest: *highest });
    }
    Ok(())
}

/// A label among zeros and ones that looks like one of them, or the only exception in many rows.
fn slip<'a>(names: &[&'a str], labels: &[&'a str]) -> Option<&'a str> {
    let (binary, others): (Vec<&str>, Vec<&str>) = names.iter().partition(|name| is_binary(name));
    let look_alike =
        others.into_iter().find(|name| binary.len() == 2 && LOOK_ALIKES.contains(&canonical(name).as_str()));
    look_alike.or_else(|| odd_one(labels).filter(|_| names.len() > 2))
}

fn is_binary(label: &str) -> bool {
    value(label).is_some_and(|number| number == 0.0 || number == 1.0)
}

/// Among many labels, the only one that is not 0 or 1, or else the only one that is not a number.
pub(crate) fn odd_one<'a>(labels: &[&'a str]) -> Option<&'a str> {
    let only = |is_usual: fn(&str) -> bool| match labels.iter().filter(|label| !is_usual(label)).collect::<Vec<_>>()[..]
    {
        [&label] if labels.len() >= MANY_ROWS => Some(label),
        _ => None,
    };
    only(is_binary).or_else(|| only(|label| value(label).is_some()))
}

/// The first spelling of each label: numbers in rising order, then words in alphabetical order.
pub(crate) fn distinct_names<'a>(labels: &[&'a str]) -> Vec<&'a str> {
    let mut first = BTreeMap::new();
    for &label in labels {
        first.entry(canonical(label)).or_insert(label);
    }
    let mut names: Vec<_> = first.into_values().collect();
    let rank = |name| value(name).unwrap_or(f64::INFINITY);
    names.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    names
}

/// Whether `label` is plainly the positive class of a file whose only other label is `other`.
fn is_positive(label: &str, other: &str) -> bool {
    means_paraphrase(label, other) || affirms_entailment(label)
}

/// Whether `label` plainly means "paraphrase" in a file whose only other label is `other`.
pub(crate) fn means_paraphrase(label: &str, other: &str) -> bool {
    match value(label) {
        // Of 1 and 2, either could be.
        Some(number) => number == 1.0 && value(other).is_none_or(|other| other <= 0.0),
        None => PARAPHRASE_WORDS.split_whitespace().any(|word| word == bare_name(label)),
    }
}

/// Whether a label plainly means "paraphrase".
pub(crate) fn affirms(label: &str) -> bool {
    means_paraphrase(label, "0")
}
