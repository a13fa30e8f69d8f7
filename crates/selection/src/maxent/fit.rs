//! Newton's method for a parent subset on one fold, and from there for each of its children.
//!
//! Lengths are in the metric of the Hessian, whose unit is one standard error of the weights.

use samesay_learn::{Confusion, InverseHessian, Linear};

use super::design::Design;
use super::kernels::{self, Block};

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
    extents: Vec<f64>,
}

/// The loss's Hessian at some weights, as far as the columns added to it.
#[derive(Clone)]
struct Hessian {
    inverse: InverseHessian,
    /// xᵀH⁻¹x of each held-out row.
    leverage: Vec<Block>,
}

/// The loss around some weights.
struct Expansion {
    residuals: Vec<Block>,
    curvature: Vec<Block>,
    hessian: Hessian,
    gradient: Vec<f64>,
}

impl Subset<'_> {
    fn penalty(&self, column: usize) -> f64 {
        if column == 0 { 0.0 } else { self.design.l2 }
    }

    fn tolerance(&self) -> f64 {
        TOLERANCE * (self.design.train.rows as f64).sqrt()
    }

    /// The most that `step` moves a training row's log odds through any one column.
    fn shift(&self, step: &[f64]) -> f64 {
        step.iter().zip(&self.extents).map(|(step, extent)| step.abs() * extent).fold(0.0, f64::max)
    }

    fn gradient(&self, weights: &[f64]) -> Vec<f64> {
        let mut gradient = kernels::gradient(&self.train, weights, &self.design.train.labels);
        gradient.iter_mut().enumerate().for_each(|(column, slope)| *slope += self.penalty(column) * weights[column]);
        gradient
    }

    /// Adds a column to `hessian`, and gives its entry of the log loss's gradient.
    fn extend(&self, hessian: &mut Hessian, column: usize, residuals: &[Block], curvature: &[Block]) -> Option<f64> {
        let (mut row, slope) = kernels::last_derivatives(&self.train[..=column], residuals, curvature);
        row[column] += self.penalty(column);
        hessian.inverse.extend(&row, PRECISION).then_some(())?;
        kernels::add_squares(&self.test, hessian.inverse.direction(column), &mut hessian.leverage);
        Some(slope)
    }

    fn expand(&self, weights: &[f64]) -> Option<Expansion> {
        let (residuals, curvature) = kernels::residuals_and_curvature(&self.train, weights, &self.design.train.labels);
        let leverage = vec![Block::ZERO; self.design.test.labels.len()];
        let mut hessian = Hessian { inverse: InverseHessian::default(), leverage };
        let slope = |(column, weight)| {
            Some(self.extend(&mut hessian, column, &residuals, &curvature)? + self.penalty(column) * weight)
        };
        let gradient = weights.iter().enumerate().map(slope).collect::<Option<_>>()?;
        Some(Expansion { residuals, curvature, hessian, gradient })
    }

    /// The held-out results, if they are the same for all weights within `radius` of these.
    fn test(&self, weights: &[f64], hessian: &Hessian, radius: f64) -> Option<Confusion> {
        let test = &self.design.test;
        let (called, right) =
            kernels::count_positive_calls(&self.test, weights, &test.labels, &hessian.leverage, radius)?;
        let wrong = called - right;
        Some(Confusion::binary([[test.rows - test.positives - wrong, wrong], [test.positives - right, right]]))
    }
}

/// A subset fitted on one fold, with all that its children share.
pub struct Parent<'a> {
    subset: Subset<'a>,
    weights: Vec<f64>,
    optimum: Expansion,
}

impl<'a> Parent<'a> {
    /// Fits the columns to convergence, if single precision and full Newton steps get there.
    pub fn fit(design: &'a Design, columns: &[usize]) -> Option<Self> {
        let subset = Subset {
            design,
            train: design.train.with_intercept(columns),
            test: design.test.with_intercept(columns),
            extents: [1.0].into_iter().chain(columns.iter().map(|&column| design.extents[column])).collect(),
        };
        let mut weights = vec![0.0; subset.train.len()];
        for _ in 0..MAX_STEPS {
            let expansion = subset.expand(&weights)?;
            let (step, length) = expansion.hessian.inverse.solve(&expansion.gradient);
            descend(&mut weights, &step);
            if length <= subset.tolerance() && subset.shift(&step) <= SMALL_SHIFT {
                return Some(Self { subset, weights, optimum: expansion });
            }
        }
        None
    }

    /// The fitted model of the raw features. `columns` are those that it was fitted on.
    pub fn model(&self, columns: &[usize]) -> Linear {
        let scalings: Vec<_> = columns.iter().map(|&column| self.subset.design.scalings[column]).collect();
        Linear::from_scaled(&self.weights[1..], self.weights[0], &scalings)
    }

    /// The held-out results of this subset with one more column, if they can be settled here.
    pub fn test_child(&self, addition: usize) -> Option<Confusion> {
        let Subset { design, train, test, extents } = &self.subset;
        let child = Subset {
            design,
            train: [train, &[design.train.column(addition)][..]].concat(),
            test: [test, &[design.test.column(addition)][..]].concat(),
            extents: [extents, &[design.extents[addition]][..]].concat(),
        };
        // At the parent's optimum only the new column has a slope, and the rows' probabilities are known.
        let Expansion { residuals, curvature, hessian, gradient: _ } = &self.optimum;
        let (mut hessian, mut gradient) = (hessian.clone(), vec![0.0; child.train.len()]);
        gradient[train.len()] = child.extend(&mut hessian, train.len(), residuals, curvature)?;
        let (step, mut previous) = hessian.inverse.solve(&gradient);
        let mut weights = [&self.weights[..], &[0.0]].concat();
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
                && let Some(confusion) = child.test(&weights, &hessian, radius)
            {
                return Some(confusion);
            }
            (previous, drift) = (length, drift + shift);
        }
        None
    }
}

fn descend(weights: &mut [f64], step: &[f64]) {
    weights.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step);
}
