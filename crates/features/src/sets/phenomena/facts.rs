//! What one sentence says and the other does not: a phrase, a number, a time or a negation.

use foldhash::HashSet;
use samesay_abstractions::{Category, Level, Pair, PlainWord, Role, Sense, Shape, TokenId};
use samesay_depparse::Pos;

/// One content word more or less is as often a rewording as new information.
const LEAST_NEW_WORDS: usize = 2;
/// Below one in this many of its sentence's content words, an addition is a detail.
const MOST_WORDS_TO_A_NEW_ONE: usize = 4;

/// A sentence has a stretch of new words that is clearly longer than whatever stands in its place in the other.
pub(super) fn different_content(pair: &Pair<'_>) -> bool {
    let gaps = [0, 1].map(|side| Gaps::new(pair, side));
    (0..2).any(|side| {
        let content_words = pair.words().sides[side].iter().filter(|word| word.is_content()).count();
        let least = LEAST_NEW_WORDS.max(content_words.div_ceil(MOST_WORDS_TO_A_NEW_ONE));
        gaps[side].largest_surplus(&gaps[1 - side]) >= least
    })
}

/// The stretches of a sentence before, between and after its aligned content words.
struct Gaps {
    /// The place of each aligned content word, and that of its partner.
    anchors: Vec<(usize, usize)>,
    /// For each stretch, its content words that the other sentence lacks.
    new_words: Vec<usize>,
}

impl Gaps {
    fn new(pair: &Pair<'_>, side: usize) -> Self {
        let (words, opposite) = (&pair.words().sides[side], &pair.words().sides[1 - side]);
        let mut gaps = Self { anchors: Vec::new(), new_words: vec![0] };
        for (at, word) in words.iter().enumerate().filter(|(_, word)| word.is_content()) {
            match pair.alignment().0[side][at] {
                Some(link) if opposite[link.to].is_content() => {
                    gaps.anchors.push((at, link.to));
                    gaps.new_words.push(0);
                }
                None if !word.is_shared(Level::Lemma) => gaps.new_words[gaps.anchors.len()] += 1,
                _ => {}
            }
        }
        gaps
    }

    /// The most by which a stretch exceeds those beside the partners of its two anchors.
    fn largest_surplus(&self, opposite: &Self) -> usize {
        let partner = |anchor: usize| opposite.anchors.partition_point(|&(at, _)| at < self.anchors[anchor].1);
        let surplus = |gap: usize| {
            let after_left = if gap == 0 { 0 } else { partner(gap - 1) + 1 };
            let before_right = if gap == self.anchors.len() { opposite.anchors.len() } else { partner(gap) };
            self.new_words[gap].saturating_sub(opposite.new_words[after_left].max(opposite.new_words[before_right]))
        };
        (0..self.new_words.len()).map(surplus).max().unwrap_or(0)
    }
}

pub(super) fn different_numeral(pair: &Pair<'_>) -> bool {
    mentions(pair, 0, number) != mentions(pair, 1, number)
}

pub(super) fn different_time(pair: &Pair<'_>) -> bool {
    mentions(pair, 0, time) != mentions(pair, 1, time)
}

pub(super) fn negation(pair: &Pair<'_>) -> bool {
    mentions(pair, 0, negator) != mentions(pair, 1, negator)
}

/// A word among its neighbours.
struct Mention<'p, 'a> {
    word: &'p PlainWord<'a>,
    sense: Option<Sense>,
    before: Option<&'p PlainWord<'a>>,
    after: Option<&'p PlainWord<'a>>,
}

/// The distinct things of one kind that a sentence mentions.
fn mentions(pair: &Pair<'_>, side: usize, kind: fn(&Mention<'_, '_>) -> Option<TokenId>) -> HashSet<TokenId> {
    let words = &pair.words().sides[side];
    let mention = |at: usize| Mention {
        word: &words[at],
        sense: pair.senses()[side][at],
        before: words[..at].last(),
        after: words.get(at + 1),
    };
    (0..words.len()).filter_map(|at| kind(&mention(at))).collect()
}

/// A quantity, by its value. Words for 1 and ordinal words are seldom quantities: `one of them`, `a second attempt`.
fn number(mention: &Mention<'_, '_>) -> Option<TokenId> {
    let sense @ (Sense::Number(value) | Sense::Measure(value, _)) = mention.sense? else { return None };
    let is_quantity = mention.word.word.shape == Shape::Number || (mention.word.token.pos != Pos::Adj && value > 1.0);
    (is_quantity && time(mention).is_none()).then(|| sense.id())
}

/// A part of a date or of a time of day. A unit says when in `last year`, but not in `ten years`.
fn time(Mention { word, sense, before, after }: &Mention<'_, '_>) -> Option<TokenId> {
    let is_month = |word: &PlainWord<'_>| word.word.is(Role::Month) || word.word.is(Role::MonthBesideNumber);
    let says_when = match *sense {
        Some(Sense::Group(Category::Unit, _)) => {
            word.is_time() && before.is_some_and(|word| word.token.pos == Pos::Adj)
        }
        Some(Sense::Number(value)) if value <= 31.0 && word.word.shape == Shape::Number => {
            before.is_some_and(is_month) || after.is_some_and(|next| is_month(next) || next.word.is(Role::Clock))
        }
        _ => word.is_time(),
    };
    says_when.then_some(word.lemma)
}

/// Any negation is as good as another. `No. 1` is none.
fn negator(mention: &Mention<'_, '_>) -> Option<TokenId> {
    let is_rank = mention.word.word.shape == Shape::Capitalised
        && mention.after.is_some_and(|next| next.word.shape == Shape::Number);
    mention.sense.filter(|&sense| sense == Sense::Negation && !is_rank).map(Sense::id)
}
