//! Whether aligned words keep their order and their grammatical roles.

use samesay_abstractions::{Pair, PlainWord};
use samesay_depparse::Relation;

use crate::measures::ratio;
use crate::sets::definition::{Definition, damped, table};
use crate::{Column, Need};

/// The places of two aligned words, each among its sentence's words.
type Places = (usize, usize);

/// The links of an alignment, in the order of the first sentence.
struct Structure<'p, 'a> {
    words: &'p [Vec<PlainWord<'a>>; 2],
    /// The links between two content words.
    content: Vec<Places>,
    /// The runs of links that are neighbours among the links on both sides.
    chunks: Vec<&'p [Places]>,
    /// For each token of the first sentence, its partner in the second.
    partner: Vec<Option<u32>>,
    /// For each token of the second sentence, whether it has a partner.
    is_linked: Vec<bool>,
}

type Measure = fn(&Structure<'_, '_>) -> f64;

const ORDER: &[Definition<Measure>] = &[
    ("crossings", "share of matched content words that changed places", |x| x.crossings()),
    ("chunks", "pieces that the matched words fall into", |x| damped(x.chunks.len())),
    ("moved_words", "single words that moved", |x| x.moved(|chunk| x.is_one_content_word(chunk))),
    ("moved_names", "names that moved", |x| x.moved(|chunk| x.is_name(chunk))),
];
#[rustfmt::skip]
const ROLES: &[Definition<Measure>] = &[
    ("same_role", "share of matched words with the same grammatical role", |x| x.share(have_same_role)),
    ("same_head", "share of matched words that depend on the same word", |x| x.share(|a, b| x.have_same_head(a, b))),
    ("other_head", "matched words that depend on another matched word", |x| damped(x.count(|a, b| x.have_other_heads(a, b)))),
    ("roots", "the main words are matched", |x| x.count(are_roots).min(1) as f64),
];

pub(super) fn columns() -> Vec<Column> {
    [table("align", ORDER, &[]), table("align", ROLES, &[Need::Parse])].concat()
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let words @ [a, b] = &pair.words().sides;
    let links: Vec<_> = pair.alignment().links().map(|(at, link)| (at, link.to)).collect();
    let content = links.iter().copied().filter(|&(i, j)| a[i].is_content() && b[j].is_content()).collect();
    let mut partner = vec![None; pair.sides[0].words.len()];
    let mut is_linked = vec![false; pair.sides[1].words.len()];
    for &(i, j) in &links {
        partner[a[i].index] = Some(b[j].index as u32);
        is_linked[b[j].index] = true;
    }
    let structure = Structure { words, content, chunks: chunks(&links), partner, is_linked };
    row.extend(ORDER.iter().chain(ROLES).map(|(.., measure)| measure(&structure) as f32));
}

fn chunks(links: &[Places]) -> Vec<&[Places]> {
    let mut targets: Vec<_> = links.iter().map(|&(_, j)| j).collect();
    targets.sort_unstable();
    let rank = |j: usize| targets.partition_point(|&other| other < j);
    links.chunk_by(|&(_, one), &(_, next)| rank(one) + 1 == rank(next)).collect()
}

fn have_same_role(a: &PlainWord<'_>, b: &PlainWord<'_>) -> bool {
    a.token.relation == b.token.relation
}

fn are_roots(a: &PlainWord<'_>, b: &PlainWord<'_>) -> bool {
    a.token.relation == Relation::Root && b.token.relation == Relation::Root
}

impl Structure<'_, '_> {
    fn crossings(&self) -> f64 {
        let links = &self.content;
        let crossed = (0..links.len()).map(|at| links[..at].iter().filter(|earlier| earlier.1 > links[at].1).count());
        ratio(crossed.sum(), links.len() * links.len().saturating_sub(1) / 2)
    }

    /// The chunks of one kind. A chunk that is the only one has not moved.
    fn moved(&self, keep: impl Fn(&[Places]) -> bool) -> f64 {
        damped(self.chunks.iter().filter(|chunk| self.chunks.len() > 1 && keep(chunk)).count())
    }

    fn is_one_content_word(&self, chunk: &[Places]) -> bool {
        matches!(chunk, [(i, _)] if self.words[0][*i].is_content())
    }

    fn is_name(&self, chunk: &[Places]) -> bool {
        chunk.iter().all(|&(i, j)| self.words[0][i].is_name() && self.words[1][j].is_name())
    }

    /// How many links between content words pass a test.
    fn count(&self, holds: impl Fn(&PlainWord<'_>, &PlainWord<'_>) -> bool) -> usize {
        self.content.iter().filter(|&&(i, j)| holds(&self.words[0][i], &self.words[1][j])).count()
    }

    fn share(&self, holds: impl Fn(&PlainWord<'_>, &PlainWord<'_>) -> bool) -> f64 {
        ratio(self.count(holds), self.content.len())
    }

    fn have_same_head(&self, a: &PlainWord<'_>, b: &PlainWord<'_>) -> bool {
        match (a.token.head, b.token.head) {
            (Some(head_a), Some(head_b)) => self.partner[head_a as usize] == Some(head_b),
            (head_a, head_b) => head_a == head_b,
        }
    }

    /// Whether both heads are aligned, but not with each other.
    fn have_other_heads(&self, a: &PlainWord<'_>, b: &PlainWord<'_>) -> bool {
        let (Some(head_a), Some(head_b)) = (a.token.head, b.token.head) else { return false };
        self.is_linked[head_b as usize] && self.partner[head_a as usize].is_some_and(|partner| partner != head_b)
    }
}
