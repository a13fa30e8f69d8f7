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
