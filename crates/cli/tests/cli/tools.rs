//! End-to-end tests of `parser`, `annotate` and `vectors`.

use std::fs::File;

use crate::scratch::Scratch;

const TREEBANK: &str =
    "# text = Dogs bark\n1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n";

/// Standard output of a command that must succeed on this standard input.
fn piped(scratch: &Scratch, args: &[&str], input: &str) -> String {
    scratch.write("input", input);
    let output = scratch.command(args).stdin(File::open(scratch.path("input")).unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn training_a_parser_spares_the_treebank_and_says_what_it_wrote() {
    let scratch = Scratch::new();
    scratch.write("t.conllu", TREEBANK.repeat(20));
    scratch.fails(&["parser", "train", "t.conllu", "-o", "./t.conllu"], &["also an input"]);
    assert_eq!(scratch.read("t.conllu"), TREEBANK.repeat(20));
    let message = scratch.exits(0, &["parser", "train", "t.conllu", "-o", "t.parser"]).1;
    assert!(message.contains("20 sentences to t.parser"), "{message}");
    scratch.ok(&["parser", "evaluate", "t.conllu", "--parser", "t.parser"]);
}

#[test]
fn annotate_knows_conllu_and_emptiness_by_content() {
    let scratch = Scratch::new();
    let annotated = piped(&scratch, &["annotate", "-", "--language", "en"], TREEBANK);
    let forms: Vec<_> = annotated.lines().filter_map(|line| line.split('\t').nth(1)).collect();
    assert_eq!(forms, ["Dogs", "bark"]);
    scratch.write("blank.txt", "\n");
    scratch.fails(&["annotate", "blank.txt"], &["blank.txt is empty"]);
}

#[test]
fn vectors_are_trained_on_standard_input() {
    let scratch = Scratch::new();
    piped(&scratch, &["vectors", "train", "-", "-o", "v.vec", "--dimensions", "4"], &"dogs chase cats\n".repeat(10));
    assert_eq!(scratch.read("v.vec").lines().next(), Some("3 4"));
}
