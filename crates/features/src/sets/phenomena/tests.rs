use samesay_abstractions::{Analysis, Language, TextOptions};
use samesay_depparse::{Builtin, Depth};
use samesay_lexicon::Thesaurus;

use super::*;

/// Two sentences, and the phenomena that they show.
#[rustfmt::skip]
const CASES: &[(&str, &str, &[&str])] = &[
    ("The council approved the plan.", "The council approved the plan despite angry protests.", &["different_content"]),
    ("The council approved the plan.", "The council approved the new plan.", &[]),
    ("The council approved the hasty scheme.", "The council approved the reckless gamble.", &[]),
    ("We sold 200 books.", "We sold 300 books.", &["numeral"]),
    ("We sold 200 books.", "We sold two hundred books.", &[]),
    ("It opens on June 3.", "It opens on June 4.", &["different_time"]),
    ("It opened last year.", "It opened recently.", &["different_time"]),
    ("He served ten years.", "He served ten.", &[]),
    ("The shop closed on Monday.", "On Monday the shop closed.", &["reordering"]),
    ("They bought a big house.", "They bought a large house.", &["synonymy"]),
    ("The shop is open.", "The shop isn't open.", &["negation"]),
    ("She is ranked No. 2.", "She is ranked 2.", &[]),
    ("The dog chased the boy.", "The boy was chased by the dog.", &["reordering", "voice", "syntactic_synonymy"]),
    ("The police will investigate it.", "The police will look into it.", &["synonymy", "phrasal_synonymy"]),
    ("They raised the oil price.", "They raised the price of oil.", &["reordering", "syntactic_synonymy"]),
    ("They announced the arrest of the mayor.", "They announced that they arrested the mayor.", &["syntactic_synonymy"]),
];

#[test]
fn each_pair_shows_its_own_phenomena_in_either_order() {
    let (language, parser, text) = (Language::new("en").unwrap(), Builtin::english(), TextOptions::default());
    let thesaurus = Some(Thesaurus::wordnet());
    let context = Context { language: &language, text: &text, synonyms: false, thesaurus, vectors: None };
    let mut faults = Vec::new();
    for &(a, b, expected) in CASES {
        let [first, second] = [a, b].map(|text| Analysis::new(parser.annotate_one(text, Depth::Parse), &language));
        for sides in [[&first, &second], [&second, &first]] {
            let mut row = Vec::new();
            compute(&Pair::new(sides, context), &mut row);
            let shown = COLUMNS.iter().zip(row).filter(|&(_, value)| value == 1.0);
            let found: Vec<_> = shown.map(|((name, ..), _)| *name).collect();
            if found != expected {
                faults.push(format!("{a} | {b}: {found:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    for (name, ..) in COLUMNS {
        assert!(CASES.iter().any(|(.., expected)| expected.contains(name)), "no case for `{name}`");
    }
}
