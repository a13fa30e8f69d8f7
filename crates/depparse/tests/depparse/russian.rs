//! The Russian tokeniser and model.

use proptest::{prelude::*, test_runner::RngSeed};
use samesay_depparse::{Builtin, Case, Depth, Model, Morphology, Relation, Token, conllu};

fn parse(text: &str) -> Vec<Token> {
    Builtin::russian().annotate_one(text, Depth::Parse).tokens
}

#[test]
fn endings_give_the_roles_in_either_order() {
    for text in ["Кошка съела рыбу.", "Рыбу съела кошка"] {
        let tokens = parse(text);
        let roles = [("кошка", Case::Nom, Relation::Nsubj), ("рыба", Case::Acc, Relation::Obj)];
        for (lemma, case, relation) in roles {
            let token = tokens.iter().find(|token| token.lemma == lemma).unwrap();
            assert_eq!((token.morphology.case, token.relation), (Some(case), relation), "{text}");
        }
    }
}

#[test]
fn a_passive_is_marked() {
    let tokens = parse("Дом был построен рабочими.");
    assert_eq!(tokens[2].morphology, Morphology { case: None, passive: true });
    assert_eq!(tokens[3].relation, Relation::OblAgent);
}

#[test]
fn optional_marks_change_nothing() {
    let plain = parse("Петр нашел мой \"замок\"");
    assert_eq!([&plain[0].lemma, &plain[1].lemma], ["петр", "найти"]);
    let variants =
        ["Пётр нашёл мой «за\u{301}мок»", "Пе\u{308}тр наше\u{300}л мои\u{306} „замок“", "Петр нашел мой ‘замок’"];
    for text in variants {
        assert_eq!(parse(text), plain, "{text}");
    }
}

#[test]
fn names_and_numbers_stay_whole() {
    for word in "iPhone C++ C# -5 -3,5 3,5 v2.1 10:30 % Ту-154 из-за д'Артаньян".split(' ') {
        let forms: Vec<_> = parse(&format!("Вот {word}, да")).into_iter().map(|t| t.form).collect();
        assert_eq!(forms, ["Вот", word, ",", "да"]);
    }
}

#[test]
fn features_are_read_and_written() {
    let line = |features| format!("# text = сданной\n1\tсданной\tсдать\tVERB\t_\t{features}\t0\troot\t_\t_\n\n");
    let read = conllu::read(&line("Aspect=Perf|Case=Ins|Voice=Pass"), "sample").unwrap();
    assert_eq!(read[0].tokens[0].morphology, Morphology { case: Some(Case::Ins), passive: true });
    let mut written = Vec::new();
    conllu::write(&mut written, &read[0]).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), line("Case=Ins|Voice=Pass"));
}

#[test]
fn a_saved_model_still_uses_the_dictionary() {
    let tree = "1\tКот\tкот\tNOUN\t_\tCase=Nom\t2\tnsubj\t_\t_\n\
        2\tспит\tспать\tVERB\t_\t_\t0\troot\t_\t_\n\n";
    let treebank = conllu::read(&tree.repeat(8), "treebank").unwrap();
    let bytes = Model::train_russian(&treebank, 0).unwrap().to_bytes();
    let mut tokens = [Token::new("Людьми", true)];
    Model::from_bytes(&bytes).unwrap().annotate(&mut tokens, Depth::Tags);
    assert_eq!((tokens[0].lemma.as_str(), tokens[0].morphology.case), ("человек", Some(Case::Ins)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_forest(text in "([ .,:'«+#-]|[а-яёЁC05\u{301}]|кот|по-|\\PC){0,24}") {
        let sentence = Builtin::russian().annotate_one(&text, Depth::Parse);
        // Reading refuses heads that are out of range or in a cycle.
        let mut written = Vec::new();
        conllu::write(&mut written, &sentence).unwrap();
        let read = conllu::read(str::from_utf8(&written).unwrap(), "written").unwrap();
        prop_assert_eq!(read[0].tokens.len(), sentence.tokens.len());
    }
}
