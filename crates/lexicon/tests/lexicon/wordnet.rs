//! The bundled WordNet, against wnstats(7WN) and the database's own text files.

use std::collections::HashSet;

use samesay_lexicon::WordClass::{self, Adjective, Adverb, Any, Noun, Verb};
use samesay_lexicon::{Entry, Thesaurus};

fn entry(lemma: &str, class: WordClass) -> Entry {
    Thesaurus::wordnet().lookup(lemma, class).expect(lemma)
}

fn lemmas(entries: impl Iterator<Item = Entry>) -> Vec<&'static str> {
    entries.map(|entry| Thesaurus::wordnet().lemma(entry)).collect()
}

#[test]
fn is_intact_and_complete() {
    let wordnet = Thesaurus::from_bytes(Thesaurus::wordnet().as_bytes()).unwrap();
    let senses: Vec<_> = wordnet.entries().flat_map(|entry| wordnet.synsets(entry)).collect();
    assert_eq!(wordnet.entries().len(), 155_287);
    assert_eq!(senses.len(), 206_941);
    assert_eq!(senses.iter().collect::<HashSet<_>>().len(), 117_659);
    for found in wordnet.entries() {
        assert_eq!(entry(wordnet.lemma(found), wordnet.class(found)), found);
    }
}

#[test]
fn the_most_frequent_sense_is_first() {
    let wordnet = Thesaurus::wordnet();
    let car = wordnet.synsets(entry("car", Noun)).next().unwrap();
    assert_eq!(lemmas(wordnet.members(car)), ["car", "auto", "automobile", "machine", "motorcar"]);
    let above = wordnet.hypernyms(car).flat_map(|synset| wordnet.members(synset));
    assert_eq!(lemmas(above), ["motor vehicle", "automotive vehicle"]);
}

#[test]
fn lexical_relations_join_words_and_not_synsets() {
    let wordnet = Thesaurus::wordnet();
    assert_eq!(lemmas(wordnet.antonyms(entry("buy", Verb))), ["sell"]);
    assert_eq!(wordnet.antonyms(entry("purchase", Verb)).count(), 0);
    // Both carry the marker "(p)" in the data file.
    assert_eq!(lemmas(wordnet.antonyms(entry("asleep", Adjective))), ["awake"]);
    assert!(lemmas(wordnet.derivations(entry("decide", Verb))).contains(&"decision"));
    // The data file has this pointer only from the adverb.
    assert!(lemmas(wordnet.derivations(entry("quick", Adjective))).contains(&"quickly"));
}

#[test]
fn inflected_forms_find_their_lemmas() {
    let wordnet = Thesaurus::wordnet();
    for (word, class, lemma) in [
        ("geese", Noun, Some("goose")),
        ("churches", Noun, Some("church")),
        ("boss", Noun, Some("boss")),
        ("is", Noun, None),
        ("found", Verb, Some("find")),
        ("hoping", Verb, Some("hope")),
        ("hopping", Verb, Some("hop")),
        ("wisest", Adjective, Some("wise")),
        ("churches", Adverb, None),
        ("decides", Any, Some("decide")),
        ("", Noun, None),
        (&"s".repeat(1000), Noun, None),
    ] {
        let found = wordnet.lookup_form(word, class);
        assert_eq!(found.map(|entry| wordnet.lemma(entry)), lemma, "{word}");
    }
}
