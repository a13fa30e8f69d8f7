//! Finding the paraphrases in a list.

use crate::scratch::{Rows, Scratch, column, numbers, rows};

const LINES: &str = "The council approved the new budget on Monday.
Two cyclists were hurt near the old bridge.

On Monday the council approved the new budget.
The shop is open.
The shop is not open.
Two  cyclists were hurt near the old bridge.
";

fn mine(lines: &str, flags: &[&str]) -> Rows {
    let scratch = Scratch::new();
    scratch.write("lines.txt", lines);
    rows(&scratch.ok(&[&["mine", "lines.txt"], flags].concat()))
}

fn pairs(table: &Rows) -> Vec<(&str, &str)> {
    column(table, "line_a").into_iter().zip(column(table, "line_b")).collect()
}

#[test]
fn repeats_and_rewordings_are_found_by_their_physical_lines() {
    let found = mine(LINES, &[]);
    assert_eq!(pairs(&found), [("2", "7"), ("1", "4")]);
    let alone =
        mine("The council approved the new budget on Monday.\nOn Monday the council approved the new budget.", &[]);
    assert_eq!(numbers(&found, "probability"), [1.0, numbers(&alone, "probability")[0]]);
    assert_eq!(column(&mine(LINES, &["--clusters"]), "cluster"), ["1", "1", "2", "2"]);
}

#[test]
fn degenerate_lists_give_small_results() {
    let identical = mine(&"The shop is open.\n".repeat(5000), &[]);
    assert_eq!(column(&identical, "line_a"), ["1"; 4999]);
    assert!(mine("The shop is open.\n", &[]).is_empty());
    assert!(mine("The shop is open.\nOur dog hates the rain.\n", &[]).is_empty());
}

#[test]
fn lines_that_differ_in_a_number_or_a_name_are_different() {
    let orders: String =
        (1000..1300).map(|number| format!("Your order {number} has been sent to the depot.\n")).collect();
    let people =
        ["Anna", "Peter", "Maria", "Omar"].map(|name| format!("The report was sent to {name} this morning.\n"));
    let languages = ["C", "C#", "C++"].map(|name| format!("How do I read a file in {name}?\n"));
    assert_eq!(pairs(&mine(&(orders + &people.concat() + &languages.concat()), &[])), []);
}

#[test]
fn dedup_keeps_the_earliest_rows_byte_for_byte_and_records_the_rest() {
    let scratch = Scratch::new();
    let kept = "ID;Question\r\na;\"The shop; it is open.\"\r\nb;=Our dog hates the rain.\r\n";
    scratch.write("in.csv", format!("{kept}c;\"The shop;  it is open.\"\r\n"));
    scratch.ok(&["mine", "in.csv", "--id", "id", "--dedup", "-o", "out.csv"]);
    assert_eq!(scratch.read("out.csv"), kept);
    let record = rows(&scratch.read("out.csv.removed.csv"));
    assert_eq!(["id", "kept_id", "reason"].map(|name| column(&record, name)), [["c"], ["a"], ["repeat"]]);
    scratch.fails(&["mine", "in.csv", "--dedup", "-o", "in.csv"], &["also an input"]);
}

#[test]
fn dedup_keeps_and_lists_rewordings_unless_a_threshold_asks_the_model() {
    let scratch = Scratch::new();
    let kept = "The shop is open.\nThe store is open.\nThe old bridge was closed on Monday.\n";
    scratch.write("in.txt", format!("{kept}Hi, the SHOP is open\nOn Monday the old bridge was closed.\n"));
    let said = scratch.exits(0, &["mine", "in.txt", "--dedup", "-o", "out.txt"]).1;
    assert_eq!(scratch.read("out.txt"), kept);
    assert!(said.contains("removed 2 rows") && said.contains("kept 1 likely rewordings"), "{said}");
    assert_eq!(column(&rows(&scratch.read("out.txt.removed.csv")), "reason"), ["repeat", "paraphrase"]);
    let rewordings = rows(&scratch.read("out.txt.rewordings.csv"));
    assert_eq!(["line", "kept_line"].map(|name| column(&rewordings, name)), [["2"], ["1"]]);

    let judged = scratch.ok(&["mine", "in.txt", "--dedup", "--threshold", "0.6"]);
    assert_eq!(judged, kept.replace("The store is open.\n", ""));
}

#[test]
fn dedup_needs_no_model_and_has_no_limit_on_variants_or_length() {
    let dedup = |lines: &str| {
        let scratch = Scratch::new();
        scratch.write("in.txt", lines);
        scratch.ok(&["mine", "in.txt", "--dedup"])
    };
    assert_eq!(dedup("我要退货。\n我不要退货。\n我要退货\n"), "我要退货。\n我不要退货。\n");
    let spaced: String = (1..500).map(|spaces| format!("Hello, where is{}my parcel\n", " ".repeat(spaces))).collect();
    assert_eq!(dedup(&format!("Where is my parcel?\n{spaced}")), "Where is my parcel?\n");
    let long = "The shop is open. ".repeat(2000);
    assert_eq!(dedup(&format!("{long}\n{long}Or not.\n{long}\n")), format!("{long}\n{long}Or not.\n"));
}

#[test]
fn rows_match_in_every_column_and_only_within_their_own_scope() {
    let scratch = Scratch::new();
    let table = "shop,q,a\nx,Is the shop open?,Yes.\nx,Is the shop open?,\ny,Is the shop open?,Yes.\nx,Is the store open?,No.\n";
    scratch.write("in.csv", table);
    let matched = |flags: &[&str]| {
        let found = rows(&scratch.ok(&[&["mine", "in.csv"], flags].concat()));
        pairs(&found).into_iter().map(|(a, b)| format!("{a}-{b}")).collect::<Vec<_>>()
    };
    assert_eq!(matched(&["--column", "q,a"]), ["1-3"]);
    assert_eq!(matched(&["--column", "q", "--within", "shop"]), ["1-2", "1-4"]);
    assert_eq!(scratch.ok(&["mine", "in.csv", "--column", "q,a", "--within", "shop", "--dedup"]), table);
}

#[test]
fn one_list_is_matched_against_another() {
    let scratch = Scratch::new();
    scratch.write("known.txt", LINES);
    scratch.write("new.txt", "Our dog hates the rain.\nOn Monday the council approved the new budget.\n");
    let against = ["mine", "new.txt", "--against", "known.txt"];
    assert_eq!(pairs(&rows(&scratch.ok(&against))), [("2", "4"), ("2", "1")]);
    assert_eq!(pairs(&rows(&scratch.ok(&[&against[..], &["--top", "1"]].concat()))), [("2", "4")]);
    assert_eq!(scratch.ok(&[&against[..], &["--dedup"]].concat()), "Our dog hates the rain.\n");
}

#[test]
fn a_labelled_sample_sets_the_threshold() {
    let scratch = Scratch::new();
    let texts = rows(&samesay_data_sample::TRAIN.replace([',', '"'], "").replace('\t', ","));
    let lines = texts.iter().flat_map(|row| row.values().filter(|cell| cell.contains(' ')).cloned());
    scratch.write(
        "lines.txt",
        lines.collect::<std::collections::BTreeSet<_>>().into_iter().map(|line| line + "\n").collect::<String>(),
    );
    let sample = scratch.ok(&["mine", "lines.txt", "--sample", "60"]);
    let probabilities = numbers(&rows(&sample), "probability");
    assert_eq!(probabilities.len(), 60);

    // Only the best ten are called paraphrases.
    let label = |(at, line): (usize, &str)| line.replacen(",,", if at <= 10 { ",yes," } else { ",no," }, 1) + "\n";
    scratch.write("labelled.csv", sample.lines().enumerate().map(label).collect::<String>());
    let (found, said) = scratch.exits(0, &["mine", "lines.txt", "--labels", "labelled.csv", "--target-precision", "1"]);
    assert!(said.contains("95% interval"), "{said}");
    assert_eq!(numbers(&rows(&found), "probability").last(), Some(&probabilities[9]));
}
