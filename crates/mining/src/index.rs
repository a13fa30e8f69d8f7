//! An inverted index that proposes neighbours at a fixed cost for each query.

/// How many entries of the index one query may visit. It visits its rarest terms first.
const BUDGET: usize = 3000;
/// No term may take more of the budget than this, so that a query hears from several.
const MOST_FOR_A_TERM: usize = 1000;

/// Lists of numbers, end to end.
#[derive(Default)]
pub(crate) struct Lists {
    ends: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    pub fn push(&mut self, list: &[u32]) {
        self.items.extend_from_slice(list);
        self.ends.push(self.items.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u32] {
        &self.items[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    /// For each number below `count`, which of the first `lists` lists hold it, in order.
    pub fn inverted(&self, lists: usize, count: usize) -> Self {
        let mut ends = vec![0; count];
        (0..lists).flat_map(|list| self.get(list)).for_each(|&item| ends[item as usize] += 1);
        // Each end starts as its list's start, and has moved to its end once the list is filled.
        let total = ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut items = vec![0; total];
        for list in 0..lists {
            for &item in self.get(list) {
                items[ends[item as usize]] = list as u32;
                ends[item as usize] += 1;
            }
        }
        Self { ends, items }
    }
}

/// Texts as an index sees them.
pub(crate) trait Space: Sync {
    const LEAST_SIMILARITY: f32;
    /// Each text's terms, and each term's indexed texts.
    fn index(&self) -> (&Lists, &Lists);
    fn weight(&self, term: u32) -> f32;
    fn norm(&self, text: usize) -> f32;
    /// Replaces each candidate's score by its full similarity to the query.
    fn rescore(&self, query: usize, candidates: &mut [(f32, u32)], scratch: &mut Vec<f32>);
}

/// One thread's scratch space for queries.
pub(crate) struct Searcher<'a> {
    postings: &'a Lists,
    scores: Vec<f32>,
}

impl<'a> Searcher<'a> {
    pub fn new(postings: &'a Lists, texts: usize) -> Self {
        Self { postings, scores: vec![0.0; texts] }
    }

    /// The texts that share some of the rarest `terms`, each with the sum of those terms' weights.
    ///
    /// Of a term that very many texts have, only those around the position `near` are visited.
    pub fn search(&mut self, terms: &[u32], near: usize, weight: impl Fn(u32) -> f32) -> Vec<(f32, u32)> {
        let mut lists: Vec<_> = terms.iter().map(|&term| (self.postings.get(term as usize), term)).collect();
        lists.sort_unstable_by_key(|&(list, term)| (list.len(), term));
        let (mut met, mut count, mut left) = (vec![0; BUDGET + 1], 0, BUDGET);
        for (list, term) in lists {
            let length = list.len().min(left).min(MOST_FOR_A_TERM);
            let centre = if length < list.len() { list.partition_point(|&text| (text as usize) < near) } else { 0 };
            let weight = weight(term);
            for &text in &list[centre.saturating_sub(length / 2).min(list.len() - length)..][..length] {
                let score = &mut self.scores[text as usize];
                met[count] = text;
                count += usize::from(*score == 0.0);
                *score += weight;
            }
            left -= length;
            if left == 0 {
                break;
            }
        }
        met[..count].iter().map(|&text| (std::mem::take(&mut self.scores[text as usize]), text)).collect()
    }
}

/// Keeps the `count` best, best first. Ties go to the earlier text.
pub(crate) fn keep_best(scored: &mut Vec<(f32, u32)>, count: usize) {
    let order = |a: &(f32, u32), b: &(f32, u32)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
    if scored.len() > count {
        scored.select_nth_unstable_by(count, order);
        scored.truncate(count);
    }
    scored.sort_unstable_by(order);
}
