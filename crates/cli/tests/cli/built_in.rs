//! The models that need no training and no download.

use crate::scratch::{Scratch, column, numbers, rows};

#[test]
fn the_language_is_recognised_and_a_flip_is_told_from_a_rewording() {
    let english = [
        "The bridge was closed for three days.",
        "For 3 days the bridge was closed.",
        "The bridge was not closed for three days.",
    ];
    let russian = ["Мост закрыли на три дня.", "На три дня мост закрыли.", "Мост не закрыли на три дня."];
    for [text, reworded, flipped] in [english, russian] {
        let scratch = Scratch::new();
        scratch.write_pairs("new.tsv", &[(text, reworded), (text, flipped), (flipped, text)]);
        let table = rows(&scratch.ok(&["predict", "new.tsv"]));
        let probabilities = numbers(&table, "probability");
        assert!(probabilities[0] > 0.5 && probabilities[1] < 0.5, "{:?}", column(&table, "probability"));
        assert_eq!(probabilities[1], probabilities[2]);
    }
}

#[test]
fn the_explanation_names_the_word() {
    let why = Scratch::new().ok(&["compare", "The bus takes 38 minutes.", "The bus takes 83 minutes."]);
    assert!(why.contains("numbers changed") && why.contains("83"), "{why}");
}

#[test]
fn evaluation_takes_any_spelling_of_the_labels() {
    let scratch = Scratch::new();
    scratch.write(
        "t.csv",
        "text_a,text_b,label\nThe gate is open.,The gate is not open.,No\nShe bought a car.,She purchased a car.,Yes\n",
    );
    let scores: serde_json::Value =
        serde_json::from_str(&scratch.ok(&["evaluate", "t.csv", "--format", "json"])).unwrap();
    assert_eq!(scores["accuracy"].as_f64(), Some(100.0));
}

#[test]
fn russian_can_be_trained_with_no_download() {
    let scratch = Scratch::new();
    let row = |at| format!("Поезд {at} ушёл утром.\tУтром ушёл поезд {}.\t{}\n", at + at % 2, 1 - at % 2);
    scratch.write("ru.tsv", format!("a\tb\tlabel\n{}", (0..20).map(row).collect::<String>()));
    scratch.ok(&["train", "ru.tsv", "-o", "ru.model", "--thesaurus", "mythes-ru", "--vectors", "none"]);
    assert!(scratch.ok(&["compare", "Поезд 7 ушёл.", "Ушёл поезд 8.", "--model", "ru.model"]).contains("(different)"));
}
