//! The plots of a report, which are also files of their own.

use crate::chart::{self, Axes, Line};
use crate::{Report, SystemReport};

const MOST_IMPORTANCE_PANELS: usize = 12;
/// The share observed in a smaller bin is mostly chance.
const LEAST_PAIRS: f64 = 10.0;

impl Report {
    /// Every possible SVG file by name, with `None` where this run has nothing to plot.
    pub fn plots(&self) -> Vec<(&'static str, Option<String>)> {
        let curves = self.curves().map(|(file, svg, _)| (file, svg));
        curves.into_iter().chain([("importance.svg", self.importance_plot())]).collect()
    }

    /// The file name, picture and caption of each line chart.
    pub(crate) fn curves(&self) -> [(&'static str, Option<String>, &'static str); 4] {
        let plot = |title, names, axes, points: &dyn Fn(&SystemReport) -> Vec<(f64, f64)>| {
            let systems = self.systems.iter().enumerate();
            let lines = systems.map(|(style, system)| Line { name: &system.name, style, points: points(system) });
            chart::lines(title, names, axes, lines.collect())
        };
        let by_count = |points: &[(usize, f64)]| points.iter().map(|&(count, score)| (count as f64, score)).collect();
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
                plot("Selection path", ["features", "the search's own score (%)"], Axes::ScoreByCount, &|s| {
                    by_count(&s.selection_path)
                }),
                "The search's own best score at each size. The search chose by it, so it is optimistic: not a test score.",
            ),
            (
                "learning-curves.svg",
                plot("Learning curves", ["training pairs", &metric], Axes::ScoreByCount, &|s| {
                    by_count(&s.learning_curve)
                }),
                "The score after training on part of the pairs.",
            ),
        ]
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
