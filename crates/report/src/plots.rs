//! The plots of a report, which are also files of their own.

use crate::chart::{self, Axes, Canvas, Line};
use crate::{Report, SystemReport};

const MOST_IMPORTANCE_PANELS: usize = 12;
/// The share observed in a smaller bin is mostly chance.
const LEAST_PAIRS: f64 = 10.0;

impl Report {
    /// Every possible SVG file by name, with `None` where this run has nothing to plot.
    pub fn plots(&self) -> Vec<(&'static str, Option<String>)> {
        let curves = self.curves(Canvas::WIDE).map(|(file, svg, _)| (file, svg));
        curves.into_iter().chain([("importance.svg", self.importance_plot())]).collect()
    }

    /// The file name, picture and caption of each line chart.
    pub(crate) fn curves(&self, canvas: Canvas) -> [(&'static str, Option<String>, &'static str); 4] {
        let plot = |title, names, axes, points: &dyn Fn(&SystemReport) -> Vec<(f64, f64)>| {
            let systems = self.systems.iter().enumerate();
            let lines = systems.map(|(style, system)| Line {
                name: &system.name,
                style,
                points: points(system),
                ..Line::default()
            });
            chart::lines(canvas, title, names, axes, lines.collect())
        };
        let metric = format!("{} (%)", self.metric);
        [
            (
                "precision-recall.svg",
                plot("Precision and recall", ["recall", "precision"], Axes::Shares, &|s| s.precision_recall.clone()),
                if self.labels.len() > 2 {
                    "Over every pair and class, as the threshold moves."
                } else {
                    "Of the paraphrase class, as the threshold moves."
                },
            ),
            (
                "calibration.svg",
                plot("Calibration", ["predicted probability", "share observed"], Axes::EqualShares, &|s| {
                    pooled(&s.calibration)
                }),
                "On the diagonal, a probability means what it says. Bins of under ten pairs are pooled with a neighbour.",
            ),
            (
                "selection-path.svg",
                self.selection_plot(canvas),
                "The search's own best score at each size. A ring marks the subset chosen: a larger one replaces it only \
                 by gaining more than min_gain. The search chose by this score, so it is optimistic: not a test score.",
            ),
            (
                "learning-curves.svg",
                plot("Learning curves", ["training pairs", &metric], Axes::ScoreByCount, &|s| {
                    s.learning_curve.iter().map(by_count).collect()
                }),
                "The score after training on part of the pairs.",
            ),
        ]
    }

    fn selection_plot(&self, canvas: Canvas) -> Option<String> {
        let lines = self.systems.iter().enumerate().filter_map(|(style, system)| {
            let path = system.selection.as_ref()?;
            Some(Line {
                name: &system.name,
                detail: Some(&path.method),
                style,
                points: path.steps.iter().map(by_count).collect(),
                ringed: Some(by_count(&path.chosen)),
            })
        });
        let axes = ["features (ring: the subset chosen)", "the search's own score (%)"];
        chart::lines(canvas, "Selection path", axes, Axes::ScoreByCount, lines.collect())
    }

    fn importance_plot(&self) -> Option<String> {
        let systems: Vec<_> = self.systems.iter().filter(|system| !system.importance.is_empty()).collect();
        let shown = systems.iter().take(MOST_IMPORTANCE_PANELS);
        let groups: Vec<_> =
            shown.map(|s| (&*s.name, s.importance.iter().take(10).map(|bar| (&*bar.0, bar.2)).collect())).collect();
        let mut title = "Mean absolute contribution".to_owned();
        if systems.len() > groups.len() {
            title += &format!(" (first {} of {} systems)", groups.len(), systems.len());
        }
        (!groups.is_empty()).then(|| chart::bars(&title, &groups))
    }
}

fn by_count(&(count, score): &(usize, f64)) -> (f64, f64) {
    (count as f64, score)
}

/// The points of a calibration curve, each from enough neighbouring bins to mean something.
fn pooled(bins: &[(f64, f64, usize)]) -> Vec<(f64, f64)> {
    let mut left = bins.iter().map(|bin| bin.2).sum::<usize>() as f64;
    let (mut points, mut predicted, mut observed, mut pairs) = (Vec::new(), 0.0, 0.0, 0.0);
    for &(mean, share, count) in bins.iter().filter(|bin| bin.2 > 0) {
        let count = count as f64;
        (predicted, observed) = (predicted + mean * count, observed + share * count);
        (pairs, left) = (pairs + count, left - count);
        if left == 0.0 || pairs.min(left) >= LEAST_PAIRS {
            points.push((predicted / pairs, observed / pairs));
            (predicted, observed, pairs) = (0.0, 0.0, 0.0);
        }
    }
    points
}

#[cfg(test)]
mod tests {
    #[test]
    fn small_bins_are_pooled_by_weight() {
        let bins = [(0.0, 0.0, 4), (0.25, 0.5, 12), (f64::NAN, f64::NAN, 0), (0.5, 0.5, 12), (1.0, 0.0, 4)];
        assert_eq!(super::pooled(&bins), [(0.1875, 0.375), (0.625, 0.375)]);
    }
}
