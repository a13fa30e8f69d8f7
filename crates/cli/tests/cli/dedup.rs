//! What `--dedup` must not lose: rows with cut cells, other files, and earlier records.

use std::fs;

use crate::scratch::{Scratch, column, rows};

const REPEATED: &str = "The shop is open.\nThe shop is open.\n";
const REWORDED: &str = "The shop is open.\nThe store is open.\n";

fn run(scratch: &Scratch, line: &str) -> (String, String) {
    scratch.exits(0, &line.split(' ').collect::<Vec<_>>())
}

fn names(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".csv"));
    names.sort();
    names
}

#[test]
fn a_row_goes_only_if_its_surplus_cells_agree_too() {
    let amounts = "text,amount\nRefund for chair,1,200\nRefund for chair,1,950\n";
    for (table, flags) in [
        (
            "id,text\n3,My order is late.,Please cancel it\n4,My order is late.,Please do not cancel it\n",
            "--column text",
        ),
        ("text,note\nMy order is late.,Cancel it,today\nMy order is late.,Keep it,today\n", "--column text"),
        (amounts, "--column text,amount"),
        (amounts, "--column text --within amount"),
    ] {
        for (name, table) in [("in.csv", table.to_owned()), ("in.tsv", table.replace(',', "\t"))] {
            let scratch = Scratch::new();
            scratch.write(name, format!("{table}{}\n", table.lines().last().unwrap()));
            assert_eq!(run(&scratch, &format!("mine {name} --dedup {flags}")).0, table);
        }
    }
}

#[test]
fn a_file_that_is_no_record_is_left_alone() {
    for (flags, own, listed) in [
        ("-o out.txt", "out.txt.removed.csv", "out.txt.rewordings.2.csv"),
        ("-o out.txt", "out.txt.rewordings.csv", "out.txt.rewordings.2.csv"),
        ("-o -", "in.txt.rewordings.csv", "in.txt.rewordings.2.csv"),
        ("--removed gone.csv", "gone.rewordings.csv", "gone.rewordings.2.csv"),
    ] {
        let scratch = Scratch::new();
        scratch.write("in.txt", REWORDED);
        scratch.write(own, "my,work\n");
        for _ in 0..2 {
            let said = run(&scratch, &format!("mine in.txt --dedup {flags}")).1;
            assert!(said.contains(&format!("{own} exists already")) && said.contains(listed), "{said}");
            assert_eq!(scratch.read(own), "my,work\n");
            assert_eq!(column(&rows(&scratch.read(listed)), "text"), ["The store is open."]);
            assert_eq!(names(&scratch).len(), 3);
        }
    }
}

#[test]
fn the_record_of_another_stream_is_kept() {
    let scratch = Scratch::new();
    scratch.write("jan/q.txt", REPEATED);
    scratch.write("feb/q.txt", "It rains.\nIt rains.\n");
    for _ in 0..2 {
        assert!(run(&scratch, "mine jan/q.txt --dedup").1.contains("q.txt.removed.csv says"));
        assert!(run(&scratch, "mine feb/q.txt --dedup").1.contains("q.txt.removed.2.csv says"));
    }
    assert_eq!(names(&scratch), ["q.txt.removed.2.csv", "q.txt.removed.csv"]);
    assert_eq!(column(&rows(&scratch.read("q.txt.removed.csv")), "text"), ["The shop is open."]);
}

#[test]
fn a_rerun_replaces_its_records_and_leaves_no_stale_one() {
    for (texts, flags) in [(REPEATED, ""), (REWORDED, " --threshold 0.6"), (REPEATED, " --id 1")] {
        let scratch = Scratch::new();
        let table = |texts: &str| texts.lines().fold("id,text\n".to_owned(), |table, text| table + "7," + text + "\n");
        let line = format!("mine in --column text --dedup -o out{flags}");
        scratch.write("in", table(REWORDED));
        run(&scratch, &line.replace(" --threshold 0.6", ""));
        assert_eq!(names(&scratch), ["out.removed.csv", "out.rewordings.csv"]);
        scratch.write("in", table(texts));
        run(&scratch, &line);
        assert_eq!(names(&scratch), ["out.removed.csv"]);
        assert_eq!(rows(&scratch.read("out.removed.csv")).len(), 1);
    }
}

#[test]
fn a_binary_stream_is_announced_and_format_chooses_another() {
    let scratch = Scratch::new();
    scratch.write("in.txt", REPEATED);
    run(&scratch, "mine in.txt --dedup -o in.xlsx");
    let output = scratch.command(&["mine", "in.xlsx", "--dedup"]).output().unwrap();
    assert!(output.stdout.starts_with(b"PK"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("writing xlsx to standard output"));
    assert_eq!(run(&scratch, "mine in.xlsx --dedup --format csv").0, "text\nThe shop is open.\n");
    run(&scratch, "mine in.xlsx --dedup --format jsonl -o out.txt");
    assert_eq!(scratch.read("out.txt"), "{\"text\":\"The shop is open.\"}\n");
    scratch.fails(&["mine", "in.xlsx", "--dedup", "--format", "jsonl", "-o", "out.csv"], &["--format says JSON Lines"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_no_binary_format() {
    let scratch = Scratch::new();
    scratch.write("in.txt", REPEATED);
    scratch.write_pairs("pairs.tsv", &[("The shop is open.", "The store is open.")]);
    for line in ["mine in.txt --dedup --format xlsx", "mine in.txt --format xlsx", "predict pairs.tsv --format parquet"]
    {
        // Opening this makes a new terminal.
        let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
        let output = scratch.command(&line.split(' ').collect::<Vec<_>>()).stdout(terminal).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("cannot be shown in a terminal"), "{line}");
    }
}
