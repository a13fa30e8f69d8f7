//! Forward beam search (Malakasiotis 2009, section 2.4). Hill-climbing is a beam of one.

use std::collections::BTreeSet;

use samesay_learn::{Learner, Split};
use serde::{Deserialize, Serialize};

use crate::ridge::RidgeScorer;
use crate::{Error, Family, MaxEntScorer, RefitScorer, Selection, Stop, SubsetScorer};

/// The best subset of one size.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Its columns, in the order that they were added.
    pub columns: Vec<usize>,
    /// The search's own score of it, from 0 to 1.
    pub score: f64,
}

/// What a search found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The chosen subset, in the order that its columns were added.
    pub columns: Vec<usize>,
    /// The search's own score of it. As the best of many tries on the same folds it is too high: not a test score.
    pub score: f64,
    /// The best subset of each size tried, which may go past the chosen one.
    pub path: Vec<Step>,
    /// How many distinct subsets were scored.
    pub subsets_scored: usize,
    /// Whether the caller stopped the search.
    pub interrupted: bool,
}

/// Chooses columns for `learner` by cross-validation on `splits`, with the fastest scorer that suits it.
///
/// `on_step` sees the best subset of each size. After `stop`, the outcome holds the path so far.
pub fn select(
    selection: &Selection,
    learner: &Learner,
    splits: &[Split],
    seed: u64,
    stop: Stop<'_>,
    on_step: &mut dyn FnMut(&Step),
) -> Result<Outcome, Error> {
    let max_features = selection.max_features.into_iter().chain(learner.max_columns()).min();
    let selection = &Selection { max_features, ..selection.clone() };
    match learner {
        Learner::MaxEnt(maxent) if splits.iter().any(|split| split.train.is_graded()) => {
            beam_search(selection, &RidgeScorer::new(*maxent, splits, selection.metric, stop)?, on_step)
        }
        Learner::MaxEnt(maxent) if MaxEntScorer::suits(maxent, splits) => {
            beam_search(selection, &MaxEntScorer::new(*maxent, splits, selection.metric)?.stopping_when(stop), on_step)
        }
        _ => beam_search(
            selection,
            &RefitScorer::new(learner, splits, selection.metric, seed)?.stopping_when(stop),
            on_step,
        ),
    }
}

/// Grows subsets one column at a time from the empty set, keeping the best `width` of each size.
///
/// No subset is scored twice. Of subsets with equal scores, the one whose sorted columns come first wins.
pub fn beam_search(
    selection: &Selection,
    scorer: &dyn SubsetScorer,
    on_step: &mut dyn FnMut(&Step),
) -> Result<Outcome, Error> {
    selection.validate()?;
    if scorer.columns() == 0 {
        return Err(Error::NoColumns);
    }
    let mut outcome = Outcome { columns: vec![], score: 0.0, path: vec![], subsets_scored: 0, interrupted: false };
    let mut frontier = vec![Vec::new()];
    for size in 1..=scorer.columns().min(selection.max_features.unwrap_or(usize::MAX)) {
        let families = expand(frontier, scorer.columns());
        let scores = match scorer.score(&families) {
            Err(Error::Interrupted) => return Ok(Outcome { interrupted: true, ..outcome }),
            scores => scores?,
        };
        let scored = families.iter().flat_map(Family::children).zip(scores);
        let mut children: Vec<Step> = scored.map(|(columns, score)| Step { columns, score }).collect();
        outcome.subsets_scored += children.len();
        // The second sort is stable, so the first breaks its ties.
        children.sort_by_cached_key(|child| sorted(&child.columns, None));
        children.sort_by(|a, b| b.score.total_cmp(&a.score));
        let best = children[0].clone();
        frontier = children.into_iter().take(selection.width).map(|child| child.columns).collect();

        if size == 1 || best.score > outcome.score + selection.min_gain {
            (outcome.columns, outcome.score) = (best.columns.clone(), best.score);
        }
        on_step(&best);
        outcome.path.push(best);
        if size - outcome.columns.len() >= selection.patience {
            break;
        }
    }
    Ok(outcome)
}

/// Each distinct subset that is one column larger than a subset of the frontier, under its best parent.
fn expand(frontier: Vec<Vec<usize>>, columns: usize) -> Vec<Family> {
    let mut seen = BTreeSet::new();
    let family = |parent: Vec<usize>| {
        let is_new = |column: &usize| !parent.contains(column) && seen.insert(sorted(&parent, Some(*column)));
        Family { additions: (0..columns).filter(is_new).collect(), parent }
    };
    frontier.into_iter().map(family).collect()
}

fn sorted(columns: &[usize], addition: Option<usize>) -> Vec<usize> {
    let mut columns: Vec<usize> = columns.iter().copied().chain(addition).collect();
    columns.sort_unstable();
    columns
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Scores a subset by a formula of its sorted columns, and fails if it is asked twice.
    struct Formula(usize, fn(&[usize]) -> f64, Mutex<BTreeSet<Vec<usize>>>);

    impl SubsetScorer for Formula {
        fn columns(&self) -> usize {
            self.0
        }

        fn score(&self, families: &[Family]) -> Result<Vec<f64>, Error> {
            let score = |mut subset: Vec<usize>| {
                subset.sort_unstable();
                assert!(self.2.lock().unwrap().insert(subset.clone()), "{subset:?} was scored twice");
                self.1(&subset)
            };
            Ok(families.iter().flat_map(Family::children).map(score).collect())
        }
    }

    fn search(selection: Selection, columns: usize, formula: fn(&[usize]) -> f64) -> Outcome {
        beam_search(&selection, &Formula(columns, formula, Mutex::default()), &mut |_| ()).unwrap()
    }

    #[test]
    fn a_beam_finds_the_pair_that_hill_climbing_misses() {
        let formula = |subset: &[usize]| match subset {
            [0] => 0.6,
            [2] => 0.5,
            [1, 2] => 0.9,
            _ => 0.1,
        };
        assert_eq!(search(Selection::hill_climbing(), 4, formula).columns, [0]);
        let beam = search(Selection { width: 2, ..Selection::default() }, 4, formula);
        assert_eq!((beam.columns, beam.score), (vec![2, 1], 0.9));
    }

    #[test]
    fn a_wide_beam_scores_every_subset_once_and_ties_go_to_low_columns() {
        let outcome = search(Selection { width: 99, patience: 9, ..Selection::default() }, 5, |_| 0.5);
        assert_eq!((outcome.subsets_scored, outcome.columns), (31, vec![0]));
        assert_eq!(outcome.path[2].columns, [0, 1, 2]);
    }

    #[test]
    fn the_stop_rule_crosses_a_plateau_only_with_patience() {
        let by_size = |subset: &[usize]| [0.5, 0.6, 0.604, 0.608, 0.612, 0.612, 0.6, 0.6, 0.9][subset.len() - 1];
        for (patience, max_features, chosen, tried) in [(2, None, 2, 4), (3, None, 5, 8), (3, Some(3), 2, 3)] {
            let selection = Selection { patience, max_features, min_gain: 0.01, ..Selection::default() };
            let outcome = search(selection, 9, by_size);
            assert_eq!((outcome.columns.len(), outcome.path.len()), (chosen, tried));
        }
    }
}
