use samesay_abstractions::{Analysis, Context, Language, TextOptions};
use samesay_depparse::{Builtin, Depth};
use samesay_lexicon::Thesaurus;

use super::*;

/// Two sentences, and a column's name for each change that it counts.
#[rustfmt::skip]
const CASES: &[(&str, &str, &[&str])] = &[
    ("The shop is open.", "The shop isn't open.", &["negation", "polarity"]),
    ("She likes tea but not coffee.", "She likes coffee but not tea.", &["negation_moved", "exchanged"]),
    ("The soup was hot.", "The soup was cold.", &["antonyms", "polarity"]),
    ("The lake is not safe.", "The lake is unsafe.", &["negation", "antonyms"]),
    ("We sold two hundred books.", "We sold 300 books.", &["number"]),
    ("We sold books.", "We sold 300 books.", &["number_extra"]),
    ("We walked 12km.", "We walked twelve miles.", &["unit"]),
    ("It opens at 7 am.", "It opens at 7 pm.", &["unit"]),
    ("It ends in June.", "It ends in May.", &["date"]),
    ("It rained.", "It rained yesterday.", &["date_extra"]),
    ("I write in C++.", "I write in C#.", &["name"]),
    ("We met.", "We met in Paris.", &["name_extra"]),
    ("You must leave.", "You may leave.", &["modality"]),
    ("They might know.", "They know.", &["modality_extra"]),
    ("All birds fly.", "Some birds fly.", &["quantifier"]),
    ("We eat fish.", "We only eat fish.", &["quantifier_extra"]),
    ("When did it end?", "Why did it end?", &["question"]),
    ("He left.", "She left.", &["person"]),
    ("Tea with milk.", "Tea without milk.", &["relation"]),
    ("We left because they arrived.", "Because we left, they arrived.", &["relation_moved"]),
    ("She ordered a coffee.", "She ordered a tea.", &["sibling"]),
    ("He has a red car.", "He has a blue car.", &["sibling"]),
    ("She sat on a sofa.", "She sat on a seat.", &["near"]),
    ("She ordered a coffee.", "She ordered a ladder.", &["unrelated"]),
    ("She ordered a coffee.", "She ordered a strong coffee.", &["content_extra"]),
    ("The dog chased the boy.", "The boy chased the dog.", &["exchanged", "subject_object"]),
    ("We sell apples and pears.", "We sell pears and apples.", &["exchanged_in_list"]),
    ("We flew from Rome to Cairo.", "We flew to Rome from Cairo.", &["relation_moved", "relation_moved", "direction"]),
    ("The dog chased the boy.", "The boy was chased by the dog.", &["voice"]),
    ("The firm called off the race.", "The company cancelled the race.", &[]),
    ("They failed to win.", "They did not win.", &[]),
    ("Dr. Evans left the U.S. today.", "Dr Evans left the US today.", &[]),
    ("It costs $25.", "It costs twenty-five dollars.", &[]),
    ("No, not before 5, and not after 5.", "No, not before 5, and not after 5.", &[]),
];

#[test]
fn each_change_shows_in_its_own_columns_only() {
    let (language, parser, text) = (Language::new("en").unwrap(), Builtin::english(), TextOptions::default());
    let thesaurus = Some(Thesaurus::wordnet());
    let context = Context { language: &language, text: &text, synonyms: false, thesaurus, vectors: None };
    let names: Vec<_> = COLUMNS.iter().chain(PARSED_COLUMNS).map(|(name, ..)| *name).collect();
    let mut faults = Vec::new();
    for &(a, b, expected) in CASES {
        let sides = [a, b].map(|text| Analysis::new(parser.annotate_one(text, Depth::Parse), &language));
        let mut row = Vec::new();
        compute(&Pair::new(sides.each_ref(), context), &mut row);
        let found: Vec<_> =
            names.iter().copied().zip(row).flat_map(|(name, count)| vec![name; count as usize]).collect();
        if found != expected {
            faults.push(format!("{a} | {b}: {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    for name in names {
        assert!(CASES.iter().any(|(.., expected)| expected.contains(&name)), "no case for `{name}`");
    }
}
