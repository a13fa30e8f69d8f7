//! Significance tests between every two systems.

use samesay_learn::{McNemar, PairedTest, holm, mcnemar, paired_t_test};

use crate::Plan;
use crate::score::Scored;

/// The level at which a difference is called significant.
pub(crate) const ALPHA: f64 = 0.05;

/// A test of two systems, with Holm's correction over its table.
pub(crate) struct Comparison<'a, Test> {
    pub a: &'a str,
    pub b: &'a str,
    pub test: Test,
    pub p_holm: f64,
}

impl<Test> Comparison<'_, Test> {
    pub fn is_significant(&self) -> bool {
        self.p_holm < ALPHA
    }
}

/// Paired t-tests over the folds, in percentage points. The corrected test decides.
pub(crate) fn t_tests<'a>(plan: &Plan, systems: &'a [Scored]) -> Vec<Comparison<'a, PairedTest>> {
    let in_folds: Vec<_> = systems.iter().filter(|system| !system.fold_scores.is_empty()).collect();
    let test_to_train = 1.0 / (plan.config.compare.folds as f64 - 1.0);
    let percent = |system: &Scored| system.fold_scores.iter().map(|score| 100.0 * score).collect::<Vec<_>>();
    pairwise(&in_folds, |a, b| paired_t_test(&percent(a), &percent(b), test_to_train), |test| test.p_corrected)
}

/// McNemar's tests on the test set, if there is one.
pub(crate) fn mcnemar_tests<'a>(plan: &Plan, systems: &'a [Scored]) -> Vec<Comparison<'a, McNemar>> {
    let systems: Vec<_> = systems.iter().filter(|_| plan.has_test_set()).collect();
    pairwise(&systems, |a, b| mcnemar(plan.truth(), &a.predicted(), &b.predicted()), |test| test.p)
}

fn pairwise<'a, Test>(
    systems: &[&'a Scored],
    test: impl Fn(&Scored, &Scored) -> Test,
    p: impl Fn(&Test) -> f64,
) -> Vec<Comparison<'a, Test>> {
    let pairs = systems.iter().enumerate().flat_map(|(index, &a)| systems[index + 1..].iter().map(move |&b| (a, b)));
    let tests: Vec<_> = pairs.map(|(a, b)| (a, b, test(a, b))).collect();
    let corrected = holm(&tests.iter().map(|(.., test)| p(test)).collect::<Vec<_>>());
    tests
        .into_iter()
        .zip(corrected)
        .map(|((a, b, test), p_holm)| Comparison { a: &a.name, b: &b.name, test, p_holm })
        .collect()
}
