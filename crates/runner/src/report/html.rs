//! Gathers what `report.html` and the plots show.

use samesay::abstractions::{Match, Pair};
use samesay_learn::{Metric, calibration_bins, operating_points};
use samesay_report::{Mistake, Piece, Report, Score, SystemReport, Table};

use super::{Findings, Row};
use crate::Error;
use crate::measures::Measure;
use crate::phenomena::{Phenomenon, detectors};
use crate::plan::Entry;
use crate::score::{Scored, shuffled_mistakes};

/// These keep the page light however large the test set is.
const MOST_MISTAKES: usize = 1500;
const MOST_MISTAKE_BYTES: usize = 500_000;
const CURVE_POINTS: usize = 150;
const IMPORTANT_FEATURES: usize = 12;

impl Findings<'_> {
    pub(super) fn report(&self, tables: Vec<Table>) -> Result<Report, Error> {
        let (plan, data) = (self.plan, self.plan.data());
        let wrong =
            if data.is_graded() { Vec::new() } else { shuffled_mistakes(&self.scores[0], data.truth(), plan.seed()) };
        Ok(Report {
            title: plan.config.name.clone(),
            language: plan.pipeline.language.code.clone(),
            labels: data.labels.names().to_vec(),
            metric: plan.config.compare.metric.to_string(),
            tables,
            systems: self
                .systems()
                .zip(&self.rows)
                .map(|((entry, scored), row)| self.system(entry, scored, row))
                .collect(),
            significance: self.significance_matrices(),
            phenomena: self.phenomena.iter().map(Phenomenon::title).collect(),
            mistakes_in_all: wrong.len(),
            mistakes: self.mistakes(wrong)?,
        })
    }

    fn system(&self, entry: &Entry, scored: &Scored, row: &Row<'_>) -> SystemReport {
        let (truth, classes) = (self.plan.data().truth(), self.plan.data().labels.names().len());
        let with_probabilities = if scored.labels_only { &[] } else { &scored.answers[..] };
        let answers = || with_probabilities.iter().zip(truth);
        let of_classes = answers().flat_map(|(answer, &truth)| {
            (usize::from(classes == 2)..classes).map(move |class| (answer.probabilities[class], class == truth))
        });
        let points = operating_points(of_classes);
        let thinned = points.iter().step_by(points.len().div_ceil(CURVE_POINTS).max(1)).chain(points.last());
        let bins = calibration_bins(answers().map(|(answer, &truth)| (answer.probability(), answer.focus() == truth)));
        let score = |(&metric, measure): (&Metric, &Option<Measure>)| {
            let Measure { value, interval: (low, high) } =
                measure.unwrap_or(Measure { value: f64::NAN, interval: (f64::NAN, f64::NAN) });
            let quoted = row.published.and_then(|published| published.score(metric));
            Score { metric: metric.to_string(), value: 100.0 * value, interval: (100.0 * low, 100.0 * high), quoted }
        };
        let columns: Vec<_> = entry.layout.columns().collect();
        let feature =
            |&(at, weight): &(usize, f64)| (columns[at].name.clone(), entry.layout.meaning(columns[at]), weight);
        let report = SystemReport {
            name: entry.system.name.clone(),
            scores: self.metrics().iter().zip(&row.measures).map(score).collect(),
            confusion: row.confusion.rows(),
            precision_recall: thinned.map(|point| (point.recall, point.precision)).collect(),
            calibration: bins.iter().map(|bin| (bin.claimed, bin.observed, bin.rows)).collect(),
            selection_path: scored
                .selection
                .iter()
                .flat_map(|s| &s.path)
                .map(|step| (step.columns.len(), 100.0 * step.score))
                .collect(),
            importance: scored.importance.iter().take(IMPORTANT_FEATURES).map(feature).collect(),
            learning_curve: scored.curve.iter().map(|&(pairs, score)| (pairs, 100.0 * score)).collect(),
        };
        if !self.plan.data().is_graded() {
            return report;
        }
        SystemReport { confusion: Vec::new(), precision_recall: Vec::new(), calibration: Vec::new(), ..report }
    }

    fn mistakes(&self, mut wrong: Vec<usize>) -> Result<Vec<Mistake>, Error> {
        let pairs = &self.plan.data().scored().pairs;
        let mut bytes = 0;
        wrong.truncate(MOST_MISTAKES);
        wrong.retain(|&at| {
            bytes += pairs[at].a.len() + pairs[at].b.len();
            bytes <= MOST_MISTAKE_BYTES
        });
        wrong.sort_unstable();
        let texts: Vec<_> = wrong.iter().flat_map(|&at| [&*pairs[at].a, &*pairs[at].b]).collect();
        let pieces = detectors(self.plan)?.map_pairs(&texts, |pair| [0, 1].map(|side| pieces(pair, side)))?;
        let mistake = |(&at, texts): (&usize, _)| Mistake {
            id: pairs[at].id.clone(),
            class: self.plan.data().truth()[at],
            answers: self.scores[0]
                .iter()
                .map(|system| (&system.answers[at], system.labels_only))
                .map(|(a, labels_only)| (a.class, (!labels_only).then_some(a.probabilities[a.class])))
                .collect(),
            phenomena: (0..self.phenomena.len())
                .filter(|&one| self.phenomena[one].shown_by[at] == Some(true))
                .collect(),
            texts,
        };
        Ok(wrong.iter().zip(pieces).map(mistake).collect())
    }
}

fn pieces(pair: &Pair<'_>, side: usize) -> Vec<Piece> {
    let mut words = pair.words().sides[side].iter().zip(&pair.alignment().0[side]).enumerate().peekable();
    let mut pieces = Vec::new();
    for (index, token) in pair.sides[side].sentence.tokens.iter().enumerate() {
        let word = words.next_if(|(_, (word, _))| word.index == index).map(|(at, (_, link))| (at, *link));
        pieces.push(Piece {
            text: token.form.to_string(),
            matched: word.map(|(_, link)| Match::name(link.map(|link| link.by))),
            link: word.and_then(|(at, link)| link.map(|link| if side == 0 { at } else { link.to })),
        });
        pieces.extend(token.space_after.then(|| Piece { text: " ".into(), ..Piece::default() }));
    }
    pieces
}
