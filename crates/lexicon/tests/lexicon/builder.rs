//! Small thesauri, from the builder to queries.

use samesay_lexicon::WordClass::{Adjective, Any, Noun, Verb};
use samesay_lexicon::{Error, MAX_WORD_BYTES, Thesaurus, ThesaurusBuilder};
use xxhash_rust::xxh3::xxh3_64;

fn small() -> Thesaurus {
    let mut builder = ThesaurusBuilder::new();
    let stove = builder.add_synset([("Печь", Noun), ("печка", Noun), ("печь", Noun)]);
    let thing = builder.add_synset([("вещь", Any), ("предмет", Any)]);
    builder.add_synset([("печь", Verb), ("выпекать", Verb)]);
    builder.add_hypernym(stove, thing);
    builder.add_similar(stove, thing);
    builder.add_antonyms(("жар", Noun), ("холод", Noun));
    builder.add_derivation(("печь", Verb), ("печка", Noun));
    builder.add_exception(("пёк", Verb), "печь");
    builder.add_suffix_rule(Any, "и", "ь");
    builder.build().unwrap()
}

#[test]
fn classes_are_kept_apart_and_any_matches_all() {
    let thesaurus = small();
    let class = |word, class| thesaurus.lookup_form(word, class).map(|entry| thesaurus.class(entry));
    assert_eq!(class("печь", Verb), Some(Verb));
    assert_eq!(class("печь", Adjective), None);
    assert_eq!(class("печь", Any), Some(Noun));
    assert_eq!(class("вещи", Noun), Some(Any));
    assert_eq!(class("пёк", Any), Some(Verb));
    assert_eq!(class("пёк", Noun), None);
}

#[test]
fn links_are_stored_once_and_in_their_directions() {
    let thesaurus = small();
    let noun = |lemma| thesaurus.lookup(lemma, Noun).unwrap();
    let [stove, thing] = ["печь", "вещь"].map(|lemma| thesaurus.synsets(noun(lemma)).next().unwrap());
    assert!(thesaurus.members(stove).eq([noun("печь"), noun("печка")]));
    assert!(thesaurus.hypernyms(stove).eq([thing]));
    assert_eq!(thesaurus.hypernyms(thing).count(), 0);
    assert!(thesaurus.similar(thing).eq([stove]));
    assert!(thesaurus.antonyms(noun("холод")).eq([noun("жар")]));
    assert!(thesaurus.are_synonyms(noun("печь"), noun("печка")));
    assert!(!thesaurus.are_synonyms(thesaurus.lookup("печь", Verb).unwrap(), noun("печка")));
}

#[test]
fn building_is_deterministic() {
    assert_eq!(small().as_bytes(), small().as_bytes());
}

#[test]
fn sizes_at_the_limits() {
    let mut builder = ThesaurusBuilder::new();
    assert_eq!(builder.build().unwrap().lookup_form("word", Any), None);
    let longest = "a".repeat(MAX_WORD_BYTES);
    builder.add_synset([(longest.as_str(), Any)]);
    assert!(builder.build().unwrap().lookup(&longest, Any).is_some());
    builder.add_synset([((longest + "a").as_str(), Any)]);
    assert!(matches!(builder.build(), Err(Error::WordTooLong { .. })));
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let intact = small().as_bytes().to_vec();
    for at in 0..intact.len() {
        assert!(Thesaurus::from_bytes(intact[..at].to_vec()).is_err());
        let mut changed = intact.clone();
        changed[at] ^= 1;
        assert!(Thesaurus::from_bytes(changed).is_err());
    }
}

#[test]
fn damage_under_a_valid_checksum_never_panics() {
    let intact = small().as_bytes().to_vec();
    let mut loaded = 0;
    for (at, value) in (20..intact.len()).flat_map(|at| [0, 1, 4, 127, 255].map(|value| (at, value))) {
        let mut bytes = intact.clone();
        bytes[at] = value;
        let checksum = xxh3_64(&bytes[20..]);
        bytes[12..20].copy_from_slice(&checksum.to_le_bytes());
        let Ok(thesaurus) = Thesaurus::from_bytes(bytes) else { continue };
        loaded += 1;
        let forms = ["пёк", "вещи", "нет"].map(|word| thesaurus.lookup_form(word, Any));
        for entry in thesaurus.entries().chain(forms.into_iter().flatten()) {
            let synsets = thesaurus
                .synsets(entry)
                .flat_map(|synset| thesaurus.hypernyms(synset).chain(thesaurus.similar(synset)).chain([synset]));
            let members = synsets.flat_map(|synset| thesaurus.members(synset));
            for other in members.chain(thesaurus.antonyms(entry)).chain(thesaurus.derivations(entry)) {
                let found = thesaurus.lookup(thesaurus.lemma(other), thesaurus.class(other));
                std::hint::black_box((found, thesaurus.are_synonyms(entry, other)));
            }
        }
    }
    assert!(loaded > intact.len(), "most changes must get as far as the queries");
}
