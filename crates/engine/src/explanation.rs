//! Why a model gave its answer for one pair.

use std::fmt;

use samesay_abstractions::{Match, Pair};
use samesay_corpus::Labels;
use serde::Serialize;

use crate::{Prediction, Predictor, Stage};

/// The features that the text form shows.
const SHOWN_FEATURES: usize = 6;

/// A word, and what became of it in the other sentence.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AlignedWord {
    /// As written.
    pub word: String,
    /// Why it is aligned; `unmatched` in JSON if it is not.
    #[serde(rename = "match", serialize_with = "match_or_unmatched")]
    pub matched: Option<Match>,
    /// Its partner's position among the other sentence's words, from 0.
    pub partner: Option<usize>,
}

fn match_or_unmatched<S: serde::Serializer>(matched: &Option<Match>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(Match::name(*matched))
}

impl AlignedWord {
    /// The words of both sentences.
    pub fn all(pair: &Pair<'_>) -> [Vec<Self>; 2] {
        [0, 1].map(|side| {
            let words = pair.words().sides[side].iter().zip(&pair.alignment().0[side]);
            let aligned = words.map(|(word, link)| Self {
                word: word.token.form.to_string(),
                matched: link.map(|link| link.by),
                partner: link.map(|link| link.to),
            });
            aligned.collect()
        })
    }
}

/// One feature's part in a score.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contribution {
    /// The column's name.
    pub feature: String,
    /// The same in plain words.
    pub meaning: String,
    /// Its value for this pair.
    pub value: f32,
    /// What it adds to the score.
    pub contribution: f64,
}

/// A prediction with its reasons.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The predicted label or, in regression, the grade to three decimals.
    pub predicted: String,
    /// In regression, the predicted grade. The next three fields are then empty, with NaN for `probability`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<f64>,
    /// With two classes, the probability of a paraphrase; with more, that of the predicted class.
    pub probability: f64,
    /// The label that `probability` and `score` are about.
    pub class: String,
    /// The probability of each label.
    #[serde(serialize_with = "as_map")]
    pub probabilities: Vec<(String, f64)>,
    /// Which model answered, in a cascade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// The model's raw score, which is `base` plus every contribution. With two classes and any
    /// preset, it is the log-odds of `probability`.
    pub score: f64,
    /// The score of an average training pair.
    pub base: f64,
    /// Every feature, those that moved the score most first.
    pub contributions: Vec<Contribution>,
    /// The words of the first sentence.
    pub words_a: Vec<AlignedWord>,
    /// The words of the second sentence.
    pub words_b: Vec<AlignedWord>,
}

impl Explanation {
    /// Takes `prediction` apart. `inputs` are the name and meaning of each of the `values` that `predictor` read.
    pub(crate) fn new(
        prediction: Prediction,
        labels: &Labels,
        predictor: &Predictor,
        inputs: impl Iterator<Item = (String, String)>,
        values: &[f32],
        [words_a, words_b]: [Vec<AlignedWord>; 2],
    ) -> Self {
        let (parts, labels) = (predictor.contributions(values, prediction.focus()), labels.names());
        let mut contributions = Vec::new();
        for ((feature, meaning), (&value, &contribution)) in inputs.zip(values.iter().zip(&parts.features)) {
            contributions.push(Contribution { feature, meaning, value, contribution });
        }
        contributions.sort_by(|one, other| other.contribution.abs().total_cmp(&one.contribution.abs()));
        let of_classes = Self {
            predicted: labels[prediction.class].clone(),
            grade: prediction.grade,
            probability: prediction.probability(),
            class: labels[prediction.focus()].clone(),
            stage: prediction.stage,
            probabilities: labels.iter().cloned().zip(prediction.probabilities).collect(),
            score: parts.base + parts.features.iter().sum::<f64>(),
            base: parts.base,
            contributions,
            words_a,
            words_b,
        };
        let Some(grade) = of_classes.grade else { return of_classes };
        let (class, probabilities) = Default::default();
        Self { predicted: format!("{grade:.3}"), probability: f64::NAN, class, probabilities, ..of_classes }
    }
}

fn as_map<S: serde::Serializer>(entries: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(label, probability)| (label, probability)))
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match &self.probabilities[..] {
            [_, _] if self.predicted == self.class => " (the same)",
            [_, _] => " (different)",
            _ => "",
        };
        writeln!(f, "predicted    {}{verdict}", self.predicted)?;
        if self.grade.is_none() {
            writeln!(f, "probability  {:.3}", self.probability)?;
        }
        writeln!(f)?;

        if let Some(stage) = self.stage {
            writeln!(f, "answered by the {} model\n", stage.name())?;
        }
        let mut line = |title: &str, words: Vec<String>| match words.is_empty() {
            true => Ok(()),
            false => writeln!(f, "{title:<15} {}", words.join(", ")),
        };
        let kinds = [
            (Match::Same, "same"),
            (Match::SameStem, "same stem"),
            (Match::Synonym, "synonym"),
            (Match::Family, "word family"),
        ];
        for (kind, title) in kinds {
            let describe = |word: &AlignedWord| match word.partner.filter(|_| kind != Match::Same) {
                Some(partner) => format!("{} = {}", word.word, self.words_b[partner].word),
                None => word.word.clone(),
            };
            line(title, self.words_a.iter().filter(|word| word.matched == Some(kind)).map(describe).collect())?;
        }
        for (title, words) in [("unmatched in A", &self.words_a), ("unmatched in B", &self.words_b)] {
            line(title, words.iter().filter(|word| word.matched.is_none()).map(|word| word.word.clone()).collect())?;
        }

        let (shown, rest) = self.contributions.split_at(SHOWN_FEATURES.min(self.contributions.len()));
        let subject = if self.grade.is_some() { "the grade".into() } else { format!("`{}`", self.class) };
        writeln!(f, "\nscore for {subject}\n{:+8.2}  an average pair", self.base)?;
        for part in shown {
            writeln!(f, "{:+8.2}  {}: {:.2}", part.contribution, part.meaning, part.value)?;
        }
        if !rest.is_empty() {
            writeln!(
                f,
                "{:+8.2}  {} other features",
                rest.iter().map(|part| part.contribution).sum::<f64>(),
                rest.len()
            )?;
        }
        write!(f, "{:+8.2}  in all", self.score)
    }
}
