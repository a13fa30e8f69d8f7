//! A one-to-one alignment of the words of a pair.

use samesay_depparse::Pos;
use samesay_lexicon::{Entry, Sketch, Thesaurus, WordClass};

use crate::{Level, Pair, PlainWord, Sense, Shape, Symbol, Symbols, TokenId};

/// A related word is looked for among this many candidates to each side, which keeps long texts linear.
const REACH: usize = 256;

/// Why two words are aligned, from the surest reason to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    /// They are spelt alike, but for case.
    Same,
    /// They have one lemma or stem.
    SameStem,
    /// They are synonyms, or the same number.
    Synonym,
    /// They are of one word family.
    Family,
}

impl Match {
    /// The name of a word's match, or of its having none.
    pub fn name(matched: Option<Self>) -> &'static str {
        matched.map_or("unmatched", |matched| ["same", "same_stem", "synonym", "family"][matched as usize])
    }
}

/// A word's partner in the other sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The partner's position among the other sentence's words.
    pub to: usize,
    /// Why they are aligned.
    pub by: Match,
}

/// For each of the [`crate::Words`] of each sentence, its partner if it has one.
#[derive(Clone, Debug)]
pub struct Alignment(pub [Vec<Option<Link>>; 2]);

impl Alignment {
    pub(crate) fn new(pair: &Pair<'_>) -> Self {
        let words = pair.words();
        let mut alignment = Self(words.sides.each_ref().map(|side| vec![None; side.len()]));
        alignment.link_equal(words.symbols(Level::Word), Match::Same);
        alignment.link_equal(words.symbols(Level::Lemma), Match::SameStem);
        let [a, b] = words.sides.each_ref().map(|side| side.iter().map(|word| word.word.stem.0));
        alignment.link_equal(&Symbols::new(a, b), Match::SameStem);
        // `Dr.` and `Dr`, `U.S.` and `US`.
        let has_stops = |word: &PlainWord<'_>| word.word.shape != Shape::Number && word.token.form.contains('.');
        if (0..2).any(|side| alignment.unaligned(side).any(|at| has_stops(&words.sides[side][at]))) {
            let bare = |word: &PlainWord<'_>| match has_stops(word) {
                true => TokenId::of(&pair.context.language.fold(&word.token.form).replace('.', "")).0,
                false => word.word.folded.0,
            };
            let [a, b] = words.sides.each_ref().map(|side| side.iter().map(bare));
            alignment.link_equal(&Symbols::new(a, b), Match::SameStem);
        }
        let senses = [0, 1].map(|side| {
            alignment.unaligned(side).filter_map(|at| Some((at, pair.senses()[side][at]?.id()))).collect::<Vec<_>>()
        });
        alignment.link_related(&senses, Match::Synonym, |a, b| a == b);

        if let Some(thesaurus) = pair.context.thesaurus {
            let entries = [0, 1].map(|side| {
                let entries = |at: usize| {
                    let (word, sense) = (&words.sides[side][at], pair.senses()[side][at]);
                    let phrase = phrasal_verb(&words.sides[side][at..], thesaurus);
                    [pair.entry(word), phrase]
                        .into_iter()
                        .flatten()
                        .map(move |entry| (at, (Sketch::new(thesaurus, entry), sense)))
                };
                alignment.unaligned(side).flat_map(entries).collect::<Vec<_>>()
            });
            let agree = |a: &Option<Sense>, b: &Option<Sense>| !a.zip(*b).is_some_and(|(a, b)| a.excludes(b));
            alignment
                .link_related(&entries, Match::Synonym, |(a, x), (b, y)| a.is_synonym(b, thesaurus) && agree(x, y));
            alignment.link_related(&entries, Match::Family, |(a, x), (b, y)| a.is_kin(b, thesaurus) && agree(x, y));
        }
        alignment
    }

    /// The positions of the words on `side` that have no partner.
    pub fn unaligned(&self, side: usize) -> impl Iterator<Item = usize> {
        self.0[side].iter().enumerate().filter(|(_, link)| link.is_none()).map(|(at, _)| at)
    }

    /// Each aligned word of the first sentence with its link, in order.
    pub fn links(&self) -> impl Iterator<Item = (usize, Link)> {
        self.0[0].iter().enumerate().filter_map(|(at, link)| Some((at, (*link)?)))
    }

    fn link(&mut self, a: usize, b: usize, by: Match) {
        self.0[0][a] = Some(Link { to: b, by });
        self.0[1][b] = Some(Link { to: a, by });
    }

    /// Links words with equal symbols: first those that occur once on each side, then repeated ones
    /// beside words that are already linked, then the rest in order.
    fn link_equal(&mut self, symbols: &Symbols, by: Match) {
        let (a, b) = (symbols.a(), symbols.b());
        let mut free = vec![([0_u32; 2], usize::MAX); symbols.alphabet()];
        // Chains each free word of `b` to the next one with its symbol.
        let mut next = vec![usize::MAX; b.len()];
        self.unaligned(0).for_each(|i| free[a[i] as usize].0[0] += 1);
        for j in (0..b.len()).rev().filter(|&j| self.0[1][j].is_none()) {
            let (counts, first) = &mut free[b[j] as usize];
            counts[1] += 1;
            next[j] = std::mem::replace(first, j);
        }
        for (i, &symbol) in a.iter().enumerate() {
            if let (None, ([1, 1], j)) = (self.0[0][i], free[symbol as usize]) {
                self.link(i, j, by);
            }
        }
        // Articles and prepositions belong to the word after them, so that side comes first.
        (0..a.len()).rev().for_each(|i| self.link_beside(i, 1, [a, b], by));
        (0..a.len()).for_each(|i| self.link_beside(i, -1, [a, b], by));
        for (i, &symbol) in a.iter().enumerate() {
            let j = &mut free[symbol as usize].1;
            while self.0[0][i].is_none() && *j != usize::MAX {
                if self.0[1][*j].is_none() {
                    self.link(i, *j, by);
                }
                *j = next[*j];
            }
        }
    }

    /// Links word `i` to its like beside the partner of its neighbour at `offset`.
    fn link_beside(&mut self, i: usize, offset: isize, [a, b]: [&[Symbol]; 2], by: Match) {
        if let (None, Some(Some(neighbour))) = (self.0[0][i], self.0[0].get(i.wrapping_add_signed(offset))) {
            let j = neighbour.to.wrapping_add_signed(-offset);
            if b.get(j) == Some(&a[i]) && self.0[1][j].is_none() {
                self.link(i, j, by);
            }
        }
    }

    /// Links each free candidate to the related one at the nearest relative position.
    fn link_related<T>(&mut self, [a, b]: &[Vec<(usize, T)>; 2], by: Match, related: impl Fn(&T, &T) -> bool) {
        let [length_a, length_b] = self.0.each_ref().map(Vec::len);
        for &(i, ref one) in a {
            if self.0[0][i].is_none() {
                let centre = b.partition_point(|&(j, _)| j * length_a < i * length_b);
                let near = &b[centre.saturating_sub(REACH)..b.len().min(centre + REACH)];
                let partners = near.iter().filter(|(j, other)| self.0[1][*j].is_none() && related(one, other));
                if let Some(&(j, _)) = partners.min_by_key(|&&(j, _)| (i * length_b).abs_diff(j * length_a)) {
                    self.link(i, j, by);
                }
            }
        }
    }
}

/// The entry for the verb and particle that the words start with: `call off`, `go up`.
fn phrasal_verb(words: &[PlainWord<'_>], thesaurus: &Thesaurus) -> Option<Entry> {
    let [verb, particle, ..] = words else { return None };
    let is_phrase = verb.token.pos == Pos::Verb && matches!(particle.token.pos, Pos::Adp | Pos::Adv);
    is_phrase.then(|| thesaurus.lookup(&[&*verb.token.lemma, &*particle.token.lemma].join(" "), WordClass::Verb))?
}
