//! The shallow measures of Pronoza and Yagunova 2015, section IV-A: 13 traditional ones, and 11 on
//! what remains once shared words are removed. The paper does not list them; this is a reconstruction.

use samesay_abstractions::{Level, Pair, PlainWord, Shape, Symbols};

use super::definition::Formula::{self, EachSide, Whole};
use super::definition::{Definition, formula_columns, push_values};
use crate::measures::{
    Overlap, bleu, edit_similarity, longest_common_subsequence, longest_common_substring, ngram_overlaps, ratio,
    skip_gram_overlap,
};
use crate::{FeatureSet, Need};

/// Words that share this many letters in a row count as sharing a substring.
const SUBSTRING: usize = 4;
/// The most words that a skip-gram jumps over.
const SKIP: usize = 3;

/// The values that more than one column is read from.
struct Shared<'p, 'a> {
    pair: &'p Pair<'a>,
    words: &'p Symbols,
    lemmas: &'p Symbols,
    characters: &'p Symbols,
    remainders: [[Vec<&'p PlainWord<'a>>; 2]; 2],
}

type Measure = Formula<fn(&Shared<'_, '_>) -> f64, fn(&Shared<'_, '_>, usize) -> f64>;

#[rustfmt::skip]
const COLUMNS: &[Definition<Measure>] = &[
    ("word_overlap", "overlap of words", Whole(|x| Overlap::of(x.words).agreement())),
    ("lemma_overlap", "overlap of lemmas", Whole(|x| Overlap::of(x.lemmas).agreement())),
    ("character_overlap", "overlap of runs of three letters", Whole(|x| Overlap::of(&x.characters.ngrams(3)).agreement())),
    ("word_length_difference", "difference in the number of words", Whole(|x| length_difference(x.words))),
    ("character_length_difference", "difference in the number of letters", Whole(|x| length_difference(x.characters))),
    ("word_edit", "edit similarity of the words", Whole(|x| edit_similarity(x.words.a(), x.words.b()))),
    ("character_edit", "edit similarity of the letters", Whole(|x| edit_similarity(x.characters.a(), x.characters.b()))),
    ("common_subsequence", "letters shared in order", Whole(|x| share(x.characters, longest_common_subsequence))),
    ("common_substring", "longest shared stretch of text", Whole(|x| share(x.characters, longest_common_substring))),
    ("bleu", "BLEU of the lemmas", Whole(|x| mean_bleu(x.lemmas))),
    ("skip_grams", "overlap of nearby pairs of lemmas", Whole(|x| skip_gram_overlap(x.lemmas, SKIP))),
    ("names", "agreement of names", Whole(|x| x.agreement(|word| word.is_name()))),
    ("numbers", "agreement of numbers", Whole(|x| x.agreement(|word| word.word.shape == Shape::Number))),
    ("rest.words", "share of words that only one sentence has", Whole(|x| x.pooled(Level::Word, |_| true))),
    ("rest.lemmas", "share of unshared lemmas", EachSide(|x, side| x.lemma_share(side))),
    ("rest.content_words", "share of unshared content words", Whole(|x| x.pooled(Level::Word, |word| word.is_content()))),
    ("rest.content_lemmas", "count of unshared content lemmas", EachSide(|x, side| x.content_count(side))),
    ("rest.capitalised_words", "share of unshared capitalised words", Whole(|x| x.pooled(Level::Word, is_capitalised))),
    ("rest.capitalised_lemmas", "share of unshared capitalised lemmas", Whole(|x| x.pooled(Level::Lemma, is_capitalised))),
    ("rest.string_substrings", "letters that the unshared words have in common", Whole(|x| x.string_substrings())),
    ("rest.word_substrings", "unshared words that resemble each other", Whole(|x| x.word_substrings(Level::Word))),
    ("rest.lemma_substrings", "unshared lemmas that resemble each other", Whole(|x| x.word_substrings(Level::Lemma))),
];

pub(super) fn set() -> FeatureSet {
    let description = "Overlap of words, lemmas and letters, and measures on the words left once shared ones go";
    FeatureSet::fixed("shallow", description, formula_columns("shallow", COLUMNS, &[Need::Lemmas]), |pair, row| {
        let words = pair.words();
        let shared = Shared {
            pair,
            words: words.symbols(Level::Word),
            lemmas: words.symbols(Level::Lemma),
            characters: pair.characters(),
            remainders: [Level::Word, Level::Lemma].map(|level| words.remainders(level)),
        };
        push_values(COLUMNS, &shared, row);
    })
}

fn length_difference(symbols: &Symbols) -> f64 {
    symbols.a().len().abs_diff(symbols.b().len()) as f64
}

/// A common part's length over the mean length.
fn share(symbols: &Symbols, common: fn(&[u32], &[u32]) -> usize) -> f64 {
    ratio(2 * common(symbols.a(), symbols.b()), symbols.a().len() + symbols.b().len())
}

fn mean_bleu(symbols: &Symbols) -> f64 {
    let overlaps = ngram_overlaps::<4>(symbols);
    (bleu(&overlaps, 0) + bleu(&overlaps, 1)) / 2.0
}

fn is_capitalised(word: &PlainWord<'_>) -> bool {
    word.word.shape == Shape::Capitalised && word.is_content()
}

impl Shared<'_, '_> {
    fn agreement(&self, keep: fn(&PlainWord<'_>) -> bool) -> f64 {
        Overlap::of(&self.pair.words().lemmas_where(keep)).agreement()
    }

    /// Remaining words of one kind, as a share of all words of both sentences.
    fn pooled(&self, level: Level, keep: fn(&PlainWord<'_>) -> bool) -> f64 {
        let remaining = self.remainders[level as usize].iter().flatten().filter(|word| keep(word)).count();
        ratio(remaining, self.words.a().len() + self.words.b().len())
    }

    fn lemma_share(&self, side: usize) -> f64 {
        ratio(self.remainders[Level::Lemma as usize][side].len(), self.pair.words().sides[side].len())
    }

    fn content_count(&self, side: usize) -> f64 {
        self.remainders[Level::Lemma as usize][side].iter().filter(|word| word.is_content()).count() as f64
    }

    /// The overlap of runs of three letters between the two remainders, each read as one string.
    fn string_substrings(&self) -> f64 {
        let language = self.pair.context.language;
        let [a, b] =
            self.remainders[Level::Word as usize].each_ref().map(|side| language.letters(side.iter().copied()));
        Overlap::of(&Symbols::new(a.into_iter(), b.into_iter()).ngrams(3)).agreement()
    }

    /// The share of remaining words that have a substring in common with one on the other side.
    fn word_substrings(&self, level: Level) -> f64 {
        let sides = &self.remainders[level as usize];
        let (mut substrings, mut owners) = ([Vec::new(), Vec::new()], Vec::new());
        let words = sides.iter().enumerate().flat_map(|(side, words)| words.iter().map(move |word| (side, word)));
        for (owner, (side, word)) in words.enumerate() {
            let text = if level == Level::Lemma { &word.token.lemma } else { &word.token.form };
            let mut key = 0_u64;
            for (position, letter) in self.pair.context.language.folded(text).enumerate() {
                key = key << 16 | u64::from(letter) & 0xFFFF;
                if position + 1 >= SUBSTRING {
                    substrings[side].push(key);
                    owners.push(owner);
                }
            }
        }
        let [a, b] = substrings.map(Vec::into_iter);
        let symbols = Symbols::new(a, b);
        let mut resembling: Vec<_> = owners.into_iter().zip(symbols.shared()).filter(|&(_, shared)| shared).collect();
        resembling.dedup();
        ratio(resembling.len(), sides[0].len() + sides[1].len())
    }
}
