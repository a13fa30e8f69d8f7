//! Gathers what `report.html` and the plots show.

use samesay::abstractions::{Match, Pair};
use samesay_depparse::Sentence;
use samesay_learn::{Metric, calibration_bins, operating_points};
use samesay_report::{Mistake, Piece, Report, Score, SelectionPath, SystemReport, Table};

use super::searches::search_method;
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
            labels: self.class_titles(),
            metric: plan.config.compare.metric.to_string(),
            tables,
            systems: self
                .systems()
                .zip(&self.rows)
                .map(|((entry, scored), row)| self.system(entry, scored, row))
                .collect(),
            constants: (self.constants.iter().zip(&self.rows[plan.entries.len()..]))
                .map(|((constant, _), row)| self.headline(row, constant.meaning().into()))
                .collect(),
            significance: self.significance_cards(),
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
        let columns: Vec<_> = entry.layout.columns().collect();
        let feature =
            |&(at, weight): &(usize, f64)| (columns[at].name.clone(), entry.layout.meaning(columns[at]), weight);
        let report = SystemReport {
            confusion: row.confusion.rows(),
            precision_recall: thinned.map(|point| (point.recall, point.precision)).collect(),
            calibration: bins.iter().map(|bin| (bin.claimed, bin.observed, bin.rows)).collect(),
            selection: scored.selection.as_ref().map(|outcome| SelectionPath {
                method: search_method(entry),
                steps: outcome.path.iter().map(|step| (step.columns.len(), 100.0 * step.score)).collect(),
                chosen: (outcome.columns.len(), 100.0 * outcome.score),
            }),
            importance: scored.importance.iter().take(IMPORTANT_FEATURES).map(feature).collect(),
            learning_curve: scored.curve.iter().map(|&(pairs, score)| (pairs, 100.0 * score)).collect(),
            ..self.headline(row, search_method(entry))
        };
        if !self.plan.data().is_graded() {
            return report;
        }
        SystemReport { confusion: Vec::new(), precision_recall: Vec::new(), calibration: Vec::new(), ..report }
    }

    /// What the main table shows of a row.
    fn headline(&self, row: &Row<'_>, note: String) -> SystemReport {
        let score = |(&metric, measure): (&Metric, &Option<Measure>)| {
            let Measure { value, interval: (low, high) } =
                measure.unwrap_or(Measure { value: f64::NAN, interval: (f64::NAN, f64::NAN) });
            let quoted = row.published.and_then(|published| published.score(metric));
            Score { metric: metric.title().into(), value: 100.0 * value, interval: (100.0 * low, 100.0 * high), quoted }
        };
        let scores = self.metrics().iter().zip(&row.measures).map(score).collect();
        SystemReport { name: row.name.into(), note, scores, ..Default::default() }
    }

    /// The names of the classes, with the positive one of two marked.
    fn class_titles(&self) -> Vec<String> {
        let (labels, role) = (&self.plan.data().labels, self.positive_role());
        let mut titles = labels.names().to_vec();
        if let Some(positive) = labels.positive().filter(|&class| !titles[class].eq_ignore_ascii_case(role)) {
            titles[positive] += &format!(" ({role})");
        }
        titles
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
        let written = |&at: &usize| [&*pairs[at].a, &*pairs[at].b];
        let texts: Vec<_> = wrong.iter().flat_map(written).collect();
        let read = detectors(self.plan)?.map_pairs(&texts, |pair| [0, 1].map(|side| Reading::of(pair, side)))?;
        let mistake = |(&at, readings): (&usize, [Reading; 2])| Mistake {
            ids: self.ids(at),
            class: self.plan.data().truth()[at],
            answers: self.scores[0]
                .iter()
                .map(|system| (&system.answers[at], system.labels_only))
                .map(|(a, labels_only)| (a.class, (!labels_only).then_some(a.probabilities[a.class])))
                .collect(),
            phenomena: (0..self.phenomena.len())
                .filter(|&one| self.phenomena[one].shown_by[at] == Some(true))
                .collect(),
            texts: [0, 1].map(|side| readings[side].pieces(written(&at)[side])),
        };
        Ok(wrong.iter().zip(read).map(mistake).collect())
    }

    fn ids(&self, at: usize) -> Vec<String> {
        let scored = self.plan.data().scored();
        let mut ids = vec![scored.source_ids[at].clone(), scored.pairs[at].id.clone()];
        ids.dedup();
        ids
    }
}

/// One text of a pair as samesay read it.
struct Reading {
    sentence: Sentence,
    /// Each word's position among the tokens, and its piece, which has no text yet.
    words: Vec<(usize, Piece)>,
}

impl Reading {
    fn of(pair: &Pair<'_>, side: usize) -> Self {
        let aligned = pair.words().sides[side].iter().zip(&pair.alignment().0[side]);
        let words = aligned.enumerate().map(|(at, (word, link))| {
            let matched = Some(Match::name(link.map(|link| link.by)));
            let link = link.map(|link| if side == 0 { at } else { link.to });
            (word.index, Piece { text: String::new(), matched, link })
        });
        Self { sentence: pair.sides[side].sentence.clone(), words: words.collect() }
    }

    /// The text as it was `written`, cut into its words and what stands between them.
    fn pieces(&self, written: &str) -> Vec<Piece> {
        let spans = self.sentence.spans_in(written);
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (index, word) in &self.words {
            let Some(span) = spans[*index].clone() else { continue };
            pieces.push(Piece { text: written[done..span.start].into(), ..Piece::default() });
            done = span.end;
            pieces.push(Piece { text: written[span].into(), ..*word });
        }
        pieces.push(Piece { text: written[done..].into(), ..Piece::default() });
        pieces.retain(|piece| !piece.text.is_empty());
        pieces
    }
}
