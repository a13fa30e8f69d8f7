//! The outcome of mining, as pairs, as groups, or as texts that can go.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::groups::{self, Match, Member};

/// The outcome of mining.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Best first. Within one list, a repeat is matched only with its first occurrence.
    pub matches: Vec<Match>,
    /// What the model matched, but a cautious miner does not act on.
    pub(crate) reworded: Vec<Match>,
    /// The least probability of a match, if a model was asked.
    pub threshold: Option<f64>,
    /// The pairs that the model judged.
    pub verified: usize,
    /// The texts whose every candidate matched, so that more neighbours might find more.
    pub saturated: usize,
    /// The length of the list, if it was matched with itself.
    pub(crate) within: Option<usize>,
}

impl Found {
    /// The texts that can go, each with the earlier text that stays for it, or with its best match in the other list.
    pub fn removals(&self) -> Vec<Member> {
        self.members(self.matches.clone())
    }

    /// The texts that a [cautious](crate::Miner::cautious) miner keeps although the model takes them for rewordings,
    /// each with the text that it seems to reword.
    pub fn rewordings(&self) -> Vec<Member> {
        let removed: HashSet<_> = self.removals().iter().map(|member| member.position).collect();
        let stays =
            |found: &&Match| !removed.contains(&found.a) && (self.within.is_none() || !removed.contains(&found.b));
        self.members(self.reworded.iter().filter(stays).copied().collect())
    }

    fn members(&self, mut matches: Vec<Match>) -> Vec<Member> {
        if let Some(count) = self.within {
            return groups::removals(&matches, count);
        }
        sort(&mut matches);
        keep_top(&mut matches, 1);
        matches.sort_unstable_by_key(|found| found.a);
        let member =
            |Match { a, b, probability, is_repeat }| Member { position: a, representative: b, probability, is_repeat };
        matches.into_iter().map(member).collect()
    }

    /// Groups within one list. Each starts with its representative, which is the text with the most matches.
    pub fn clusters(&self) -> Vec<Vec<Member>> {
        let mut members = self.within.map(|count| groups::clusters(&self.matches, count)).unwrap_or_default();
        members.sort_by_key(|member| member.representative);
        let with_representative = |group: &[Member]| {
            [&[Member { position: group[0].representative, probability: 1.0, ..group[0] }], group].concat()
        };
        members.chunk_by(|x, y| x.representative == y.representative).map(with_representative).collect()
    }
}

/// Best first.
pub(crate) fn sort(matches: &mut [Match]) {
    matches.par_sort_unstable_by(|x, y| y.probability.total_cmp(&x.probability).then((x.a, x.b).cmp(&(y.a, y.b))));
}

/// Keeps only the first `count` matches of each text of the first list.
pub(crate) fn keep_top(matches: &mut Vec<Match>, count: usize) {
    let mut seen = HashMap::<usize, usize>::default();
    matches.retain(|found| *seen.entry(found.a).and_modify(|seen| *seen += 1).or_insert(1) <= count);
}
