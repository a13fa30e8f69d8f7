//! Newton's method for a parent subset on one fold, and from there for each of its children.
//!
//! Lengths are in the metric of the Hessian, whose unit is one standard error of the weights.

use samesay_learn::{Classifier, Confusion, InverseHessian};

use super::design::Design;
use super::kernels::{self, Block, RowFits};

const MAX_STEPS: usize = 30;
/// A fit has converged when its step is this short, for each root of a training row: about 5e-6 in log odds.
const TOLERANCE: f64 = 2e-6;
/// A Hessian is kept while each step is at most this share of the one before.
const GOOD_CONTRACTION: f64 = 0.25;
/// If a step is `c` times the one before, the steps still to come add up to about `c` times it. This is the
/// allowance for their shrinking more slowly than that, and for a small `c` being luck.
const CAUTION: f64 = 4.0;
const LEAST_CONTRACTION: f64 = 0.05;
/// An outlier can dominate the Hessian and then saturate, so that a step looks short while there is far to go. So a
/// fit ends only on a step that moves no row's log odds by more than this through any one column.
const SMALL_SHIFT: f64 = 0.1;
/// For the same reason a Hessian is dropped once such shifts add up to this.
const MAX_DRIFT: f64 = 3.0;
/// The share of a Hessian's diagonal entry below which single precision cannot be trusted.
const PRECISION: f64 = 1e-4;

/// A subset's columns on one fold, the intercept's first.
struct Subset<'a> {
    design: &'a Design,
    train: Vec<&'a [Block]>,
    test: Vec<&'a [Block]>,
    /// For each weight, the largest magnitude in its training column.
    extents: Vec<f64>,
}

/// The loss's Hessian at some weights, as far as the columns added to it.
#[derive(Clone)]
struct Hessian {
    inverse: InverseHessian,
    /// xᵀH⁻¹x of each held-out row, for each block and then each output.
    leverage: Vec<Block>,
}

/// The loss around some weights.
struct Expansion {
    rows: RowFits,
    hessian: Hessian,
    gradient: Vec<f64>,
}

impl<'a> Subset<'a> {
    fn new(design: &'a Design, columns: &[usize]) -> Self {
        let mut extents = Vec::with_capacity((columns.len() + 1) * design.outputs());
        for extent in [1.0].into_iter().chain(columns.iter().map(|&column| design.extents[column])) {
            extents.extend(std::iter::repeat_n(extent, design.outputs()));
        }
        Self { design, train: design.train.with_intercept(columns), test: design.test.with_intercept(columns), extents }
    }

    fn tolerance(&self) -> f64 {
        TOLERANCE * (self.design.train.labels.len() as f64).sqrt()
    }

    /// The most that `step` moves a training row's log odds through any one column.
    fn shift(&self, step: &[f64]) -> f64 {
        step.iter().zip(&self.extents).map(|(step, extent)| step.abs() * extent).fold(0.0, f64::max)
    }

    /// Adds the penalty's gradient to that of the log loss. The intercepts have none.
    fn penalise(&self, gradient: &mut [f64], weights: &[f64]) {
        let outputs = self.design.outputs();
        for (slopes, weights) in gradient.chunks_mut(outputs).zip(weights.chunks(outputs)).skip(1) {
            for (output, slope) in slopes.iter_mut().enumerate() {
                for (other, weight) in weights.iter().enumerate() {
                    *slope += self.design.penalty(output, other) * weight;
                }
            }
        }
    }

    fn gradient(&self, weights: &[f64]) -> Vec<f64> {
        let mut gradient = kernels::gradient(&self.train, weights, &self.design.train.targets);
        self.penalise(&mut gradient, weights);
        gradient
    }

    /// Adds a column's weights to `hessian`, and their entries of the log loss's gradient to `gradient`.
    fn extend(&self, hessian: &mut Hessian, gradient: &mut Vec<f64>, column: usize, rows: &RowFits) -> Option<()> {
        let (first, size) = (column * self.design.outputs(), (column + 1) * self.design.outputs());
        let mut derivatives = kernels::last_derivatives(&self.train[..=column], rows);
        for (output, derivatives) in derivatives.chunks_mut(size + 1).enumerate() {
            gradient.push(derivatives[size]);
            let row = &mut derivatives[..size];
            if column > 0 {
                for (other, entry) in row[first..].iter_mut().enumerate() {
                    *entry += self.design.penalty(output, other);
                }
            }
            hessian.inverse.extend(row, PRECISION).then_some(())?;
            let direction = hessian.inverse.direction(first + output);
            kernels::add_squares(&self.test[..=column], direction, &mut hessian.leverage);
        }
        Some(())
    }

    fn expand(&self, weights: &[f64]) -> Option<Expansion> {
        let rows = kernels::row_fits(&self.train, weights, &self.design.train.targets);
        let leverage = vec![Block::ZERO; self.design.test.targets.len()];
        let mut hessian = Hessian { inverse: InverseHessian::default(), leverage };
        let mut gradient = Vec::with_capacity(weights.len());
        for column in 0..self.train.len() {
            self.extend(&mut hessian, &mut gradient, column, &rows)?;
        }
        self.penalise(&mut gradient, weights);
        Some(Expansion { rows, hessian, gradient })
    }

    /// The held-out results, if they are the same for all weights within `radius` of these.
    fn test(&self, weights: &[f64], hessian: &Hessian, radius: f64) -> Option<Confusion> {
        let Design { test, classes, present, .. } = self.design;
        if *classes == 2 {
            let (called, right) =
                kernels::count_positive_calls(&self.test, weights, &test.targets, &hessian.leverage, radius)?;
            let (negatives, positives, wrong) = (test.class_sizes[0], test.class_sizes[1], called - right);
            return Some(Confusion::binary([[negatives - wrong, wrong], [positives - right, right]]));
        }
        let calls = kernels::calls(&self.test, weights, &hessian.leverage, radius)?;
        let predicted: Vec<usize> =
            calls[..test.labels.len()].iter().map(|&call| present.classes()[call as usize]).collect();
        Some(Confusion::new(*classes, &test.labels, &predicted))
    }
}

/// A subset fitted on one fold, with all that its children share.
pub struct Parent<'a> {
    design: &'a Design,
    columns: &'a [usize],
    weights: Vec<f64>,
    optimum: Expansion,
}

impl<'a> Parent<'a> {
    /// Fits the columns to convergence, if single precision and full Newton steps get there.
    pub fn fit(design: &'a Design, columns: &'a [usize]) -> Option<Self> {
        let subset = Subset::new(design, columns);
        let mut weights = vec![0.0; subset.extents.len()];
        for _ in 0..MAX_STEPS {
            let expansion = subset.expand(&weights)?;
            let (step, length) = expansion.hessian.inverse.solve(&expansion.gradient);
            descend(&mut weights, &step);
            if length <= subset.tolerance() && subset.shift(&step) <= SMALL_SHIFT {
                return Some(Self { design, columns, weights, optimum: expansion });
            }
        }
        None
    }

    /// The fitted model of the raw features.
    pub fn model(&self) -> Classifier {
        self.design.classifier(self.columns, &self.weights)
    }

    /// The held-out results of `columns`, which are this subset's and one more, if they can be settled here.
    pub fn test_child(&self, columns: &[usize]) -> Option<Confusion> {
        self.fit_child(columns, Subset::test)
    }

    /// The model of the raw `columns`, which are this subset's and one more, if it converges here.
    pub fn child_model(&self, columns: &[usize]) -> Option<Classifier> {
        self.fit_child(columns, |_, weights, _, radius| {
            (radius == 0.0).then(|| self.design.classifier(columns, weights))
        })
    }

    /// Steps towards the optimum of `columns`, which are this subset's and one more, until `settle` has an answer.
    ///
    /// It is given weights, their Hessian and the radius within which the optimum lies, which is 0 at convergence.
    fn fit_child<T>(
        &self,
        columns: &[usize],
        settle: impl Fn(&Subset<'a>, &[f64], &Hessian, f64) -> Option<T>,
    ) -> Option<T> {
        let child = Subset::new(self.design, columns);
        // At the parent's optimum only the new column has a slope, and the rows' probabilities are known.
        let mut hessian = self.optimum.hessian.clone();
        let mut gradient = Vec::with_capacity(child.extents.len());
        gradient.resize(self.weights.len(), 0.0);
        child.extend(&mut hessian, &mut gradient, columns.len(), &self.optimum.rows)?;
        let (step, mut previous) = hessian.inverse.solve(&gradient);
        let mut weights: Vec<f64> = (0..step.len()).map(|at| self.weights.get(at).copied().unwrap_or(0.0)).collect();
        descend(&mut weights, &step);
        let mut drift = child.shift(&step);

        for _ in 0..MAX_STEPS {
            let (mut step, mut length) = hessian.inverse.solve(&child.gradient(&weights));
            let (converged, contraction) = (length <= child.tolerance(), length / previous);
            let radius = if drift <= MAX_DRIFT && (converged || contraction <= GOOD_CONTRACTION) {
                Some(if converged { 0.0 } else { CAUTION * contraction.max(LEAST_CONTRACTION) * length })
            } else {
                let fresh = child.expand(&weights)?;
                (step, length) = fresh.hessian.inverse.solve(&fresh.gradient);
                (hessian, drift) = (fresh.hessian, 0.0);
                None
            };
            descend(&mut weights, &step);
            let shift = child.shift(&step);
            if let Some(radius) = radius
                && shift <= SMALL_SHIFT
                && let Some(answer) = settle(&child, &weights, &hessian, radius)
            {
                return Some(answer);
            }
            (previous, drift) = (length, drift + shift);
        }
        None
    }
}

fn descend(weights: &mut [f64], step: &[f64]) {
    weights.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step);
}
