//! One seed's pairs and folds.

use samesay_engine::{FeatureTable, Training, links};
use samesay_learn::{Folds, Links};

use crate::data::Pairs;
use crate::plan::MOST_FOLDS;
use crate::{Error, Plan};

/// The folds that stand in for a test set when the config has neither.
const FALLBACK_FOLDS: usize = 10;

/// One seed's pairs and folds, which all systems share.
pub(crate) struct Trial<'a> {
    pub plan: &'a Plan,
    links: Links,
    pub data: &'a Pairs,
    pub seed: u64,
    /// Only the first seed gives fold tests and curves.
    pub is_first: bool,
    /// The folds of each repeat.
    pub repeats: Vec<Folds>,
}

impl<'a> Trial<'a> {
    pub fn new(plan: &'a Plan, index: usize) -> Result<Self, Error> {
        let (seed, data, compare) = (plan.trials[index].0, &*plan.trials[index].1, &plan.config.compare);
        let tests_folds = index == 0 && compare.folds > 0;
        let repeats = if tests_folds { compare.repeats } else { usize::from(!data.has_test_set()) };
        let count = if compare.folds == 0 { FALLBACK_FOLDS } else { compare.folds };
        let (labels, links) = (&data.classes[data.train.clone()], links(&data.pairs[data.train.clone()]));
        let draw = |repeat: u64| match plan.config.data.fold {
            Some(_) => given_folds(data, &links),
            // The repeat goes in the high bits, so that no repeat of one seed is another seed's.
            None => Ok(samesay_engine::folds(
                labels,
                data.labels.names(),
                &links,
                plan.config.data.grouping,
                count,
                seed ^ repeat << 48,
            )?),
        };
        let repeats = (0..repeats as u64).map(draw).collect::<Result<_, _>>()?;
        Ok(Self { plan, links, data, seed, is_first: index == 0, repeats })
    }

    /// The training pairs, whose features are in `table`.
    pub fn training<'t>(&'t self, table: &'t FeatureTable<'t>) -> Training<'t> {
        let (data, train) = (self.data, self.data.train.clone());
        Training {
            table,
            rows: train.clone().collect(),
            labels: data.classes[train].to_vec(),
            links: self.links.clone(),
            dev: (data.dev.start, &data.classes[data.dev.clone()]),
            classes: data.labels.names(),
            grouping: self.plan.config.data.grouping,
        }
    }
}

/// The folds of the user's own column.
fn given_folds(data: &Pairs, links: &Links) -> Result<Folds, Error> {
    let details = &data.details[data.train.clone()];
    let names = details.iter().map(|row| row.fold.as_deref().filter(|name| !name.is_empty()).ok_or(&row.source_id));
    let names: Vec<_> =
        names.collect::<Result<_, _>>().map_err(|row| Error::FoldColumn(format!("is empty for pair {row}")))?;
    let mut distinct: Vec<_> = names.iter().map(|&name| (name.parse::<i64>().ok(), name)).collect();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() < 2 {
        return Err(Error::FoldColumn("has only one value".into()));
    }
    if distinct.len() > MOST_FOLDS {
        return Err(Error::FoldColumn(format!("has over {MOST_FOLDS} values")));
    }
    let fold_of = |name: &&str| distinct.partition_point(|known| *known < (name.parse().ok(), *name));
    Ok(Folds::given(&names.iter().map(fold_of).collect::<Vec<_>>(), links))
}
