//! A word or a set phrase that gave way to another of the same meaning.

use foldhash::HashSet;
use samesay_abstractions::{Level, Match, Pair, PlainWord, Sense};
use samesay_lexicon::{Entry, Synset, Thesaurus, WordClass};

/// A word's rarer senses relate it to nearly anything.
const SENSES: usize = 2;
const LONGEST_PHRASE: usize = 3;

/// Two content words are aligned as synonyms and stand in the same place: beside the same word.
pub(super) fn synonymy(pair: &Pair<'_>) -> bool {
    let ([a, b], alignment) = (&pair.words().sides, pair.alignment());
    let are_linked = |i: usize, j: usize| alignment.0[0].get(i).copied().flatten().is_some_and(|link| link.to == j);
    alignment.links().any(|(i, link)| {
        let j = link.to;
        let is_number = matches!(pair.senses()[0][i], Some(Sense::Number(_) | Sense::Measure(..)));
        let are_words =
            link.by == Match::Synonym && !is_number && a[i].is_content() && a[i].token.pos == b[j].token.pos;
        are_words && (are_linked(i + 1, j + 1) || are_linked(i.wrapping_sub(1), j.wrapping_sub(1)))
    })
}

/// A phrase of the thesaurus in one sentence has a synonym in the other, and they share no word.
pub(super) fn phrasal_synonymy(pair: &Pair<'_>) -> bool {
    let Some(thesaurus) = pair.context.thesaurus else { return false };
    let phrases = pair.words().sides.each_ref().map(|words| senses(phrases(words, pair, thesaurus), thesaurus));
    (0..2).any(|side| {
        let words = pair.words().sides[1 - side].iter().filter(|word| !word.is_shared(Level::Lemma));
        let of_words = senses(words.filter_map(|word| pair.entry(word)), thesaurus);
        !phrases[side].is_disjoint(&of_words) || !phrases[side].is_disjoint(&phrases[1 - side])
    })
}

/// The entries for runs of words whose content words the other sentence lacks.
fn phrases(words: &[PlainWord<'_>], pair: &Pair<'_>, thesaurus: &Thesaurus) -> Vec<Entry> {
    let is_new = |run: &&[PlainWord<'_>]| {
        run.iter().any(PlainWord::is_content)
            && !run.iter().any(|word| word.is_content() && word.is_shared(Level::Lemma))
    };
    let mut entries = Vec::new();
    for run in (2..=LONGEST_PHRASE).flat_map(|length| words.windows(length)).filter(is_new) {
        // Only the first word is inflected: `took place`.
        let rest = run[1..].iter().map(|word| word.token.form.as_str());
        let phrase = [run[0].token.lemma.as_str()].into_iter().chain(rest).collect::<Vec<_>>().join(" ");
        let phrase = pair.context.language.fold(&phrase);
        let classes = [WordClass::Verb, WordClass::Noun, WordClass::Adverb, WordClass::Adjective];
        entries.extend(classes.into_iter().filter_map(|class| thesaurus.lookup(&phrase, class)));
    }
    entries
}

fn senses(entries: impl IntoIterator<Item = Entry>, thesaurus: &Thesaurus) -> HashSet<Synset> {
    entries.into_iter().flat_map(|entry| thesaurus.synsets(entry).take(SENSES)).collect()
}
