//! Ready CoNLL-U files and external commands.

use samesay_depparse::{Annotator, ConlluFile, Depth, Pos};
#[cfg(unix)]
use samesay_depparse::{Error, External, Sentence};

const PARSES: &str = "# text = Dogs don't\n\
    1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n\
    2\tdon't\tdo\tVERB\t_\t_\t0\tROOT\t_\t_\n\n\
    1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\
    2\t!\t!\tPUNCT\t_\t_\t1\tpunct\t_\t_\n";

#[test]
fn ready_parses_are_found_by_text_or_by_forms() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("parses.conllu");
    std::fs::write(&path, PARSES).unwrap();
    let file = ConlluFile::open(&[path]).unwrap();
    let found = file.annotate(&["Go!", "", " Dogs\u{a0}don ’t"], Depth::Parse).unwrap();
    assert_eq!(found.iter().map(|s| s.tokens.len()).collect::<Vec<_>>(), [2, 0, 2]);
    assert_eq!((found[0].tokens[0].pos, found[2].tokens[0].head), (Pos::Verb, Some(1)));
    let missing = file.annotate(&["Cats do"], Depth::Parse).unwrap_err().to_string();
    assert!(missing.contains("\"Cats do\""), "{missing}");
}

#[cfg(unix)]
fn shell(script: &str, texts: &[&str]) -> Result<Vec<Sentence>, Error> {
    External::new(["sh", "-c", script].map(String::from).into()).annotate(texts, Depth::Parse)
}

/// Makes each line a sentence of one token.
#[cfg(unix)]
const ECHO: &str = r#"awk '{ printf "1\t%s\t_\tX\t_\t_\t0\troot\t_\t_\n\n", $0 }'"#;

#[cfg(unix)]
#[test]
fn a_command_gets_one_line_for_each_text_that_is_not_empty() {
    let sentences = shell(ECHO, &["one\ntwo", " ", "three"]).unwrap();
    assert_eq!(sentences[0].tokens[0].form, "one two");
    assert_eq!(sentences[1], Sentence::default());
    assert_eq!(sentences[2].tokens[0].form, "three");
}

#[cfg(unix)]
#[test]
fn more_text_than_a_pipe_holds_does_not_deadlock() {
    let texts = vec!["a line that is sent a great many times"; 20_000];
    assert_eq!(shell(ECHO, &texts).unwrap().len(), texts.len());
}

#[cfg(unix)]
#[test]
fn a_failing_command_is_explained() {
    let cases = [
        ("echo out of $((1 + 1)) ideas >&2; exit 3".to_owned(), "out of 2 ideas"),
        (format!("head -n 1 | {ECHO}"), "1 sentences for 2 lines"),
        (format!("sed p | {ECHO}"), "4 sentences for 2 lines"),
        ("cat".to_owned(), "line 1: expected 10 columns"),
    ];
    for (script, expected) in cases {
        let message = shell(&script, &["a", "b"]).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    for (argv, expected) in [(vec![], "is empty"), (vec!["/no/parser".into()], "cannot start")] {
        let message = External::new(argv).annotate(&["a"], Depth::Parse).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn parses_of_other_texts_or_without_arcs_are_refused() {
    let texts = ["The ferry left the harbour at dawn", "Quick zebras jump, vexing 12 wolves"];
    let cases =
        [(format!("sort | {ECHO}"), "other words for \"The ferry"), (ECHO.replace(r"0\troot", r"_\t_"), "HEAD")];
    for (script, expected) in cases {
        let message = shell(&script, &texts).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
