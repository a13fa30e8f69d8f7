//! How the words that replaced each other are related: as opposites, as siblings, loosely or not at all.

use samesay_abstractions::{Category, Pair, PlainWord, Sense};
use samesay_lexicon::{Entry, Synset, Thesaurus};

use super::Leftover;
use super::closed_classes::{dates, names, numbers};

/// A word's rarer senses relate it to nearly anything.
const SENSES: usize = 3;
/// Past this many unmatched words a side, the sentences differ by more than a small change.
const MOST_WORDS: usize = 24;
/// Up to this many pairs of unmatched words, any of them may be a replacement.
const FEW_PAIRS: usize = 9;

/// Counts of pairs of unmatched words, one from each sentence.
#[derive(Default)]
pub(super) struct Replacements {
    pub antonyms: usize,
    /// With a common hypernym: `tea`, `coffee`.
    pub siblings: usize,
    /// One is the other's hypernym or similar to it.
    pub near: usize,
    /// In one place, and nothing links them.
    pub unrelated: usize,
    /// Prepositions and conjunctions of different groups in one place.
    pub relations: usize,
    /// Content words that are in none of these pairs, and in no closed class.
    pub extra: usize,
}

/// An unmatched word that may have replaced another.
struct Candidate<'p, 'a> {
    word: &'p PlainWord<'a>,
    sense: Option<Sense>,
    entry: Option<Entry>,
    anchors: [Option<usize>; 2],
}

impl Candidate<'_, '_> {
    fn is(&self, category: Category) -> bool {
        matches!(self.sense, Some(Sense::Group(own, _)) if own == category)
    }

    /// Whether it is a content word that no other column counts.
    fn is_open(&self) -> bool {
        let open = [Category::Polar, Category::Colour, Category::Synonym];
        self.word.is_content() && (self.sense.is_none() || open.into_iter().any(|category| self.is(category)))
    }
}

impl Replacements {
    pub fn new(pair: &Pair<'_>, left: &[Vec<Leftover<'_, '_>>; 2]) -> Self {
        let is_plain = |left: &&Leftover<'_, '_>| {
            (left.word.is_content() || left.sense.is_some()) && numbers(left).or(dates(left)).or(names(left)).is_none()
        };
        let mut free =
            [0, 1].map(|side| {
                let candidates =
                    left[side].iter().filter(is_plain).take(MOST_WORDS).map(|&Leftover { at, word, sense }| {
                        Candidate { word, sense, entry: pair.entry(word), anchors: anchors(pair, side, at) }
                    });
                candidates.collect::<Vec<_>>()
            });
        // The thesaurus is slow, so among many unmatched words it is asked only about those in one place.
        let are_few = free[0].len() * free[1].len() <= FEW_PAIRS;
        let linked = |a: &Candidate<'_, '_>, b: &Candidate<'_, '_>, link: fn(&Thesaurus, Entry, Entry) -> bool| {
            let entries = pair.context.thesaurus.zip(a.entry.zip(b.entry));
            (are_few || a.anchors == b.anchors)
                && entries.is_some_and(|(thesaurus, (a, b))| link(thesaurus, a, b) || link(thesaurus, b, a))
        };
        let antonyms = pair_off(&mut free, |a, b| {
            a.sense.zip(b.sense).is_some_and(|(a, b)| a.opposes(b))
                || pair.context.language.differ_by_negative_prefix(&a.word.token.lemma, &b.word.token.lemma)
                || linked(a, b, are_antonyms)
        });
        let relations =
            pair_off(&mut free, |a, b| a.is(Category::Relation) && b.is(Category::Relation) && a.anchors == b.anchors);
        free.iter_mut().for_each(|side| side.retain(Candidate::is_open));
        let colours = pair_off(&mut free, |a, b| a.is(Category::Colour) && b.is(Category::Colour));
        let near = pair_off(&mut free, |a, b| linked(a, b, is_near));
        let siblings = colours + pair_off(&mut free, |a, b| linked(a, b, are_siblings));
        // The only two words left replace each other, wherever they stand.
        let are_last = free.iter().all(|side| side.len() == 1);
        let unrelated = pair_off(&mut free, |a, b| are_last || a.anchors == b.anchors);
        Self { antonyms, siblings, near, unrelated, relations, extra: free[0].len() + free[1].len() }
    }
}

/// Removes the pairs of words that `fit`, and counts them.
fn pair_off<T>([first, second]: &mut [Vec<T>; 2], fit: impl Fn(&T, &T) -> bool) -> usize {
    let before = first.len();
    first.retain(|one| second.iter().position(|other| fit(one, other)).map(|found| second.remove(found)).is_none());
    before - first.len()
}

/// The nearest matched words before and after a word, by their places in the first sentence.
fn anchors(pair: &Pair<'_>, side: usize, at: usize) -> [Option<usize>; 2] {
    let links = &pair.alignment().0[side];
    let place = |index: usize| links[index].map(|link| if side == 0 { index } else { link.to });
    [(0..at).rev().find_map(place), (at + 1..links.len()).find_map(place)]
}

/// `b` is an antonym of `a` or of an adjective similar to it, or a synonym of such an antonym.
fn are_antonyms(thesaurus: &Thesaurus, a: Entry, b: Entry) -> bool {
    let similar = thesaurus
        .synsets(a)
        .take(SENSES)
        .flat_map(|sense| thesaurus.similar(sense).take(1))
        .flat_map(|head| thesaurus.members(head));
    let mut antonyms = [a].into_iter().chain(similar).flat_map(|word| thesaurus.antonyms(word));
    antonyms.any(|antonym| {
        antonym == b
            || thesaurus
                .synsets(b)
                .take(SENSES)
                .any(|sense| thesaurus.synsets(antonym).take(SENSES).any(|own| own == sense))
    })
}

fn is_near(thesaurus: &Thesaurus, a: Entry, b: Entry) -> bool {
    let similar = thesaurus.synsets(a).take(SENSES).flat_map(|sense| thesaurus.similar(sense));
    parents(thesaurus, a).chain(similar).any(|sense| thesaurus.synsets(b).take(SENSES).any(|own| own == sense))
}

fn parents(thesaurus: &Thesaurus, word: Entry) -> impl Iterator<Item = Synset> {
    thesaurus.synsets(word).take(SENSES).flat_map(|sense| thesaurus.hypernyms(sense))
}

fn are_siblings(thesaurus: &Thesaurus, a: Entry, b: Entry) -> bool {
    parents(thesaurus, a).any(|parent| parents(thesaurus, b).any(|other| other == parent))
}
