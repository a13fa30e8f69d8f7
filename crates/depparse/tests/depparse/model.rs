//! The bundled model, training, and model files.

use proptest::{prelude::*, test_runner::RngSeed};
use samesay_depparse::{
    Accuracy, Annotator, Builtin, Depth, Error, Model, Relation, Sentence, Tokenizer, conllu, normalize,
};

fn parse(text: &str) -> Sentence {
    Builtin::english().annotate_one(text, Depth::Parse)
}

#[test]
fn roles_are_found_with_or_without_capitals_and_a_full_stop() {
    use Relation::*;
    let cases = [
        ("The farmer sold a horse.", [("farmer", Nsubj), ("horse", Obj)]),
        ("A horse was sold by the farmer.", [("horse", NsubjPass), ("farmer", OblAgent)]),
        ("She sent him a letter.", [("him", Iobj), ("letter", Obj)]),
    ];
    for (text, roles) in cases {
        for text in [text, text.to_lowercase().trim_end_matches('.')] {
            let tokens = parse(text).tokens;
            for (form, relation) in roles {
                let token = tokens.iter().find(|token| token.form == form).unwrap();
                let head = &tokens[token.head.unwrap() as usize];
                assert_eq!((token.relation, head.relation), (relation, Root), "{form} in {text}");
            }
        }
    }
}

#[test]
fn contractions_and_inflections_get_their_lemmas() {
    let cases = [
        ("We cannot stay", "we can not stay"),
        ("We can’t stay", "we can not stay"),
        ("We won 't stay", "we will not stay"),
        ("The children bought 1,000 trombones", "the child buy 1,000 trombone"),
    ];
    for (text, expected) in cases {
        let lemmas: Vec<_> = parse(text).tokens.into_iter().map(|token| token.lemma).collect();
        assert_eq!(lemmas.join(" "), expected);
    }
}

#[test]
fn each_sentence_of_a_long_text_has_its_own_tree() {
    let tokens = parse(&"The farmer sold a horse. ".repeat(400)).tokens;
    assert_eq!(tokens.iter().filter(|token| token.relation == Relation::Root).count(), 400);
    assert_eq!(tokens[6 * 399 + 1].head, Some(6 * 399 + 2));
}

#[test]
fn without_a_model_there_are_only_tokens() {
    let annotator = Builtin::new(Tokenizer::English, None);
    assert_eq!(annotator.annotate(&["a b"], Depth::Tokens).unwrap()[0].tokens.len(), 2);
    assert!(matches!(annotator.annotate(&["a b"], Depth::Tags), Err(Error::NoModel)));
}

fn russian_treebank() -> Vec<Sentence> {
    let tree = "1\tКошка\tкошка\tNOUN\t_\t_\t2\tnsubj\t_\t_\n\
        2\tест\tесть\tVERB\t_\t_\t0\troot\t_\t_\n\
        3\tрыбу\tрыба\tNOUN\t_\t_\t2\tobj\t_\t_\n\
        4\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n";
    conllu::read(&tree.repeat(24), "treebank").unwrap()
}

#[test]
fn a_saved_model_has_learned_its_treebank() {
    let mut treebank = russian_treebank();
    let model = Model::from_bytes(&Model::train(&treebank, 0).unwrap().to_bytes()).unwrap();
    treebank.truncate(1);
    treebank[0].tokens[0].relation = Relation::Obj;
    treebank[0].tokens[3].head = Some(2);
    let expected = Accuracy { tokens: 4, upos: 1.0, lemma: 1.0, uas: 0.75, las: 0.5 };
    assert_eq!(Accuracy::of(&model, &treebank).unwrap(), expected);
    let unparsed = [Tokenizer::English.tokenize("no tree")];
    assert!(matches!(Model::train(&unparsed, 0), Err(Error::EmptyTreebank)));
}

#[test]
fn training_depends_on_the_seed_and_not_on_threads() {
    let train = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Model::train(&russian_treebank(), seed).unwrap().to_bytes())
    };
    assert!(train(1, 0) == train(3, 0));
    assert!(train(1, 0) != train(1, 1));
}

#[test]
fn damaged_files_are_errors() {
    let bytes = Model::train(&russian_treebank(), 0).unwrap().to_bytes();
    for at in (0..70).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        let message = Model::from_bytes(&flipped).unwrap_err().to_string();
        let expected = match at {
            0..16 => "other kind of file",
            16..20 => "has format",
            _ => "damaged",
        };
        assert!(message.contains(expected), "{message}");
        assert!(Model::from_bytes(&bytes[..at]).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_forest_that_covers_it(
        text in "([ .,:/&'’\"+#@_?-]|[ntsOC05İßé漢\u{301}\u{0}]|www|://|Inc|cannot|\\PC){0,24}",
    ) {
        let sentence = parse(&text);
        let forms: String = sentence.tokens.iter().map(|token| token.form.as_str()).collect();
        prop_assert_eq!(forms, normalize(&text).replace(' ', ""));
        // Reading refuses heads that are out of range or in a cycle.
        let mut written = Vec::new();
        conllu::write(&mut written, &sentence).unwrap();
        let read = conllu::read(str::from_utf8(&written).unwrap(), "written").unwrap();
        prop_assert_eq!(read[0].tokens.len(), sentence.tokens.len());
    }
}
