//! Significance tests between systems.

use rayon::prelude::*;
use samesay_engine::links;
use samesay_learn::{Bootstrap, McNemar, PairedTest, holm, mcnemar, paired_bootstrap, paired_t_test};

use crate::Plan;
use crate::constant::Constant;
use crate::score::Scored;

/// The level at which a difference is called significant.
pub(crate) const ALPHA: f64 = 0.05;
/// The value of `compare.baseline` that compares every two systems.
pub(crate) const EVERY_SYSTEM: &str = "*";

/// A test of two systems, given by position, with Holm's correction over its table.
pub(crate) struct Comparison<Test> {
    pub a: usize,
    pub b: usize,
    pub test: Test,
    pub p_holm: f64,
}

impl<Test> Comparison<Test> {
    pub fn is_significant(&self) -> bool {
        self.p_holm < ALPHA
    }
}

/// Every test of a run.
pub(crate) struct Tests {
    /// Over the folds, in percentage points. The corrected test decides.
    pub folds: Vec<Comparison<PairedTest>>,
    /// On the test set, if there is one.
    pub mcnemar: Vec<Comparison<McNemar>>,
    pub bootstrap: Vec<Comparison<Bootstrap>>,
    /// How many groups of related pairs the test set has.
    pub test_groups: usize,
}

impl Tests {
    /// `systems` are the plan's, then those of [`Constant::shown`].
    pub fn new(plan: &Plan, systems: &[&Scored]) -> Self {
        let (data, compare) = (plan.data(), &plan.config.compare);
        let pairs = compared_pairs(plan);
        let in_percent =
            |system: usize| systems[system].fold_scores.iter().flatten().map(|s| 100.0 * s).collect::<Vec<_>>();
        let t_test = |a: usize, b: usize| {
            let (folds, _) = systems[a].fold_scores.first().zip(systems[b].fold_scores.first())?;
            Some(paired_t_test(&in_percent(a), &in_percent(b), 1.0 / (folds.len() as f64 - 1.0)))
        };

        let on_test = if data.has_test_set() { &pairs[..] } else { &[] };
        let predicted: Vec<_> = systems.iter().map(|system| system.predicted()).collect();
        let (truth, answers): (_, Vec<_>) = (data.truth(), systems.iter().map(|system| system.for_metrics()).collect());
        let groups = links(&data.test.pairs).components();
        let bootstrap = |a: usize, b: usize| {
            let (truth, systems) = (crate::measures::truth(data, data.scored()), [&answers[a], &answers[b]]);
            (compare.bootstrap > 0)
                .then(|| paired_bootstrap(compare.metric, truth, systems, &groups, compare.bootstrap, plan.seed()))
        };
        Self {
            folds: corrected(&pairs, t_test, |test| test.p_corrected),
            mcnemar: corrected(
                if data.is_graded() { &[] } else { on_test },
                |a, b| Some(mcnemar(truth, &predicted[a], &predicted[b], &groups)),
                |test| test.p,
            ),
            bootstrap: corrected(on_test, bootstrap, |test| test.p),
            test_groups: groups.iter().max().map_or(0, |&last| last as usize + 1),
        }
    }
}

/// The positions of each system and of what it is compared with. The constant answers come after the systems.
pub(crate) fn compared_pairs(plan: &Plan) -> Vec<(usize, usize)> {
    let systems: Vec<_> = (0..plan.entries.len()).collect();
    let against =
        |baseline| systems.iter().filter(|&&other| other != baseline).map(|&other| (other, baseline)).collect();
    if let Some(constant) = Constant::baseline(plan) {
        return against(systems.len() + Constant::shown(plan).iter().take_while(|&&other| other != constant).count());
    }
    match plan.config.compare.baseline.as_deref() {
        Some(name) => plan.position(name).map_or_else(|_| every_two(&systems), against),
        None => {
            let written: Vec<_> =
                plan.config.systems.iter().filter_map(|system| plan.position(system.name()).ok()).collect();
            // An ablation's variants follow its whole system.
            let with_whole = |&system: &usize| {
                let whole = *written.iter().rfind(|&&whole| whole <= system)?;
                (whole != system).then_some((system, whole))
            };
            systems.iter().filter_map(with_whole).chain(every_two(&written)).collect()
        }
    }
}

fn every_two(systems: &[usize]) -> Vec<(usize, usize)> {
    systems.iter().enumerate().flat_map(|(at, &a)| systems[at + 1..].iter().map(move |&b| (a, b))).collect()
}

fn corrected<Test: Send>(
    pairs: &[(usize, usize)],
    test: impl Fn(usize, usize) -> Option<Test> + Sync,
    p: impl Fn(&Test) -> f64,
) -> Vec<Comparison<Test>> {
    let tests: Vec<_> = pairs.par_iter().filter_map(|&(a, b)| Some((a, b, test(a, b)?))).collect();
    let corrected = holm(&tests.iter().map(|(.., test)| p(test)).collect::<Vec<_>>());
    tests.into_iter().zip(corrected).map(|((a, b, test), p_holm)| Comparison { a, b, test, p_holm }).collect()
}
