//! The paired bootstrap over groups of related test rows.

use std::collections::{BTreeMap, BTreeSet};

use crate::metrics::{ClassCounts, score};
use crate::ranked::Ranked;
use crate::resampling::{Resampler, middle_95};
use crate::{Answers, Metric, Truth};

/// The most kinds of group that are drawn one by one. It bounds the cost of a resample.
const EXACT_KINDS: usize = 48;

/// The difference between two systems' scores on the same test rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bootstrap {
    /// The score of a minus that of b, from −1 to 1.
    pub difference: f64,
    /// The lower bound of its 95% percentile interval.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// The two-sided p-value: never 0, and 1 where the systems do not differ.
    pub p: f64,
}

/// Compares two systems' predictions by resampling whole groups. `groups` holds each row's group, as from
/// [`Links::components`](crate::Links::components); if it is empty, each row stands alone.
///
/// A group is one piece of evidence, whatever its size. If the systems differ in g groups, p is at least 2¹⁻ᵍ, the
/// chance that g coins agree, and while that is above 0.05 the interval includes 0. Systems that differ get the
/// interval (−1, 1) and p = 1 if there is only one group, or no resample.
///
/// # Panics
/// If the slices differ in length, or hold a class that is not below `classes`.
pub fn paired_bootstrap(
    metric: Metric,
    truth: Truth<'_>,
    systems: [&Answers; 2],
    groups: &[u32],
    resamples: usize,
    seed: u64,
) -> Bootstrap {
    assert!(groups.is_empty() || groups.len() == truth.labels.len(), "every row needs a group");
    // A system that gives only classes is certain of each.
    let certain = systems.map(|system| if metric.counts_classes() { None } else { system.made_certain(truth.classes) });
    let [a, b] = [0, 1].map(|side| Ranked::new(metric, truth, certain[side].as_ref().unwrap_or(systems[side])));
    match a.zip(b) {
        Some((a, b)) => by_scores([a, b], systems, truth.labels.len(), groups, resamples, seed),
        None => by_classes(metric, truth, systems.map(|system| &*system.classes), groups, resamples, seed),
    }
}

impl Bootstrap {
    /// The outcome where no resample is needed or possible, given how many `groups` there are and how many differ.
    fn settled(difference: f64, groups: usize, differing: usize, resamples: usize) -> Option<Self> {
        if differing == 0 {
            return Some(Self { difference, low: 0.0, high: 0.0, p: 1.0 });
        }
        (resamples == 0 || groups == 1).then_some(Self { difference, low: -1.0, high: 1.0, p: 1.0 })
    }

    fn of_resamples(difference: f64, differences: Vec<f64>, differing: usize) -> Self {
        let beyond_zero = |sign: f64| differences.iter().filter(|&&difference| sign * difference <= 0.0).count();
        let p = 2.0 * (beyond_zero(1.0).min(beyond_zero(-1.0)) + 1) as f64 / (differences.len() + 1) as f64;
        let least_p = if difference == 0.0 { 1.0 } else { libm::exp2(1.0 - differing as f64) };
        let (low, high) = middle_95(differences);
        let (low, high) = if least_p > 0.05 { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        Self { difference, low, high, p: p.clamp(least_p, 1.0) }
    }
}

/// Ranks depend on every row, so each resample weighs them all afresh.
fn by_scores(
    [a, b]: [Ranked<'_>; 2],
    systems: [&Answers; 2],
    rows: usize,
    groups: &[u32],
    resamples: usize,
    seed: u64,
) -> Bootstrap {
    let mut numbers = BTreeMap::new();
    let mut number = |row: usize| {
        let next = numbers.len();
        *numbers.entry(groups.get(row).map_or(row, |&group| group as usize)).or_insert(next)
    };
    let groups: Vec<usize> = (0..rows).map(&mut number).collect();
    let answer = |side: usize, row: usize| systems[side].scores.iter().map(move |scores| scores[row]);
    let differing = (0..rows).filter(|&row| answer(0, row).ne(answer(1, row))).map(|row| groups[row]);
    let differing = differing.collect::<BTreeSet<_>>().len();

    let mut weights = vec![1.0; rows];
    let difference = a.score(&weights) - b.score(&weights);
    if let Some(settled) = Bootstrap::settled(difference, numbers.len(), differing, resamples) {
        return settled;
    }
    let mut resampler = Resampler::new(std::iter::repeat_n(1, numbers.len()), seed);
    let resample = |_| {
        let drawn = resampler.draw();
        weights.iter_mut().zip(&groups).for_each(|(weight, &group)| *weight = drawn[group]);
        a.score(&weights) - b.score(&weights)
    };
    Bootstrap::of_resamples(difference, (0..resamples).map(resample).collect(), differing)
}

/// Groups with the same counts are drawn together, so a resample costs the same however many rows there are.
fn by_classes(
    metric: Metric,
    Truth { classes, labels: truth, .. }: Truth<'_>,
    systems: [&[usize]; 2],
    groups: &[u32],
    resamples: usize,
    seed: u64,
) -> Bootstrap {
    assert!(systems.iter().all(|system| system.len() == truth.len()), "both systems need a prediction for every row");
    let mut pools = pools(classes, truth, systems, groups);
    let total = Tally::sum(classes, &pools);
    let difference = total.difference(metric);
    let differing: usize = pools.iter().filter(|pool| pool.each.differs()).map(|pool| pool.groups).sum();
    if let Some(settled) =
        Bootstrap::settled(difference, pools.iter().map(|pool| pool.groups).sum(), differing, resamples)
    {
        return settled;
    }

    let spread = merge_minor_pools(&mut pools, &total, metric);
    let mut resampler = Resampler::new(pools.iter().map(|pool| pool.groups), seed);
    let mut tally = Tally::new(classes);
    let resample = |_| {
        let drawn = resampler.draw();
        tally.0.fill(ClassCounts::default());
        pools.iter().zip(drawn).for_each(|(pool, &times)| tally.add(&pool.each, times));
        let difference = tally.difference(metric);
        if spread == 0.0 || !tally.differs() {
            return difference;
        }
        let spread = spread * drawn[drawn.len() - 1].sqrt() * total.rows() / tally.rows();
        (difference + spread * resampler.normal()).clamp(-1.0, 1.0)
    };
    Bootstrap::of_resamples(difference, (0..resamples).map(resample).collect(), differing)
}

/// The counts of each class for system a, then for system b.
#[derive(Clone)]
struct Tally(Vec<ClassCounts>);

impl Tally {
    fn new(classes: usize) -> Self {
        Self(vec![ClassCounts::default(); 2 * classes])
    }

    fn sum(classes: usize, pools: &[Pool]) -> Self {
        let mut sum = Self::new(classes);
        pools.iter().for_each(|pool| sum.add(&pool.each, pool.groups as f64));
        sum
    }

    fn add(&mut self, other: &Self, times: f64) {
        for (sum, counts) in self.0.iter_mut().zip(&other.0) {
            sum.hits += times * counts.hits;
            sum.called += times * counts.called;
            sum.size += times * counts.size;
        }
    }

    fn systems(&self) -> (&[ClassCounts], &[ClassCounts]) {
        self.0.split_at(self.0.len() / 2)
    }

    fn rows(&self) -> f64 {
        self.systems().0.iter().map(|class| class.size).sum()
    }

    fn differs(&self) -> bool {
        let (a, b) = self.systems();
        a != b
    }

    fn difference(&self, metric: Metric) -> f64 {
        let (a, b) = self.systems();
        score(a, metric) - score(b, metric)
    }
}

/// Groups of one kind: they have the same tally.
struct Pool {
    each: Tally,
    groups: usize,
}

fn pools(classes: usize, truth: &[usize], [a, b]: [&[usize]; 2], groups: &[u32]) -> Vec<Pool> {
    let group = |row: usize| groups.get(row).map_or(row, |&group| group as usize);
    let mut rows: Vec<usize> = (0..truth.len()).collect();
    rows.sort_unstable_by_key(|&row| group(row));
    let mut kinds = BTreeMap::<Vec<[usize; 3]>, usize>::new();
    let mut outcomes = Vec::new();
    for rows in rows.chunk_by(|&one, &other| group(one) == group(other)) {
        outcomes.clear();
        outcomes.extend(rows.iter().map(|&row| [truth[row], a[row], b[row]]));
        outcomes.sort_unstable();
        match kinds.get_mut(&outcomes) {
            Some(groups) => *groups += 1,
            None => _ = kinds.insert(outcomes.clone(), 1),
        }
    }
    let pool = |(outcomes, groups): (Vec<[usize; 3]>, usize)| {
        let mut each = Tally::new(classes);
        let (of_a, of_b) = each.0.split_at_mut(classes);
        for [truth, a, b] in outcomes {
            ClassCounts::record(of_a, truth, a, 1.0);
            ClassCounts::record(of_b, truth, b, 1.0);
        }
        Pool { each, groups }
    };
    kinds.into_iter().map(pool).collect()
}

/// Keeps the [`EXACT_KINDS`] pools whose groups move the difference most, and replaces the rest by one last pool of
/// average groups. Returns the standard deviation of what the averaging takes from one group's effect on the
/// difference, or 0 if nothing was merged. A sum of many such small effects is close to normal.
fn merge_minor_pools(pools: &mut Vec<Pool>, total: &Tally, metric: Metric) -> f64 {
    if pools.len() <= EXACT_KINDS {
        return 0.0;
    }
    let difference = total.difference(metric);
    let effect = |pool: &Pool| {
        let mut with_another = total.clone();
        with_another.add(&pool.each, 1.0);
        with_another.difference(metric) - difference
    };
    // Non-negative floats sort as their bits do.
    pools.sort_by_cached_key(|pool| std::cmp::Reverse(effect(pool).abs().to_bits()));
    let minor = pools.split_off(EXACT_KINDS);
    let (classes, groups) = (total.0.len() / 2, minor.iter().map(|pool| pool.groups).sum());
    let mut average = Pool { each: Tally::new(classes), groups };
    average.each.add(&Tally::sum(classes, &minor), 1.0 / groups as f64);
    let mean = effect(&average);
    let square = |pool: &Pool| {
        let deviation = effect(pool) - mean;
        pool.groups as f64 * deviation * deviation
    };
    let squares: f64 = minor.iter().map(square).sum();
    pools.push(average);
    (squares / groups as f64).sqrt()
}
