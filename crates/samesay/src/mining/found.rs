//! The outcome of mining, as pairs, as groups, or as texts that can go.

use foldhash::HashMap;

use super::groups::{self, Member};

/// Two texts that say the same, by their positions from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// The earlier text or, against another list, the one in the first list.
    pub a: usize,
    /// The other.
    pub b: usize,
    /// The model's probability, which does not depend on the other texts.
    pub probability: f64,
    /// Whether they are equal but for Unicode form and white space. The probability is then 1.
    pub is_repeat: bool,
}

/// The outcome of mining.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Best first. Within one list, a repeat is matched only with its first occurrence.
    pub matches: Vec<Match>,
    /// The pairs that the model judged.
    pub verified: usize,
    /// The texts whose every candidate matched, so that more neighbours might find more.
    pub saturated: usize,
    /// The length of the list, if it was matched with itself.
    pub(super) within: Option<usize>,
}

impl Found {
    /// The texts that can go, each with the earlier text that stays for it, or with its best match in the other list.
    pub fn removals(mut self) -> Vec<Member> {
        if let Some(count) = self.within {
            return groups::removals(&self.matches, count);
        }
        self.keep_top(1);
        self.matches.sort_unstable_by_key(|found| found.a);
        let member =
            |Match { a, b, probability, is_repeat }| Member { position: a, representative: b, probability, is_repeat };
        self.matches.into_iter().map(member).collect()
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

    /// Keeps only the best `count` matches of each text of the first list.
    pub(super) fn keep_top(&mut self, count: usize) {
        let mut seen = HashMap::<usize, usize>::default();
        self.matches.retain(|found| *seen.entry(found.a).and_modify(|seen| *seen += 1).or_insert(1) <= count);
    }
}
