//! Files as people save them.

use std::io::Write;

use samesay_corpus::{Columns, Error, PairReader, ReadOptions, Record, read_lines};
use samesay_resources::{Advice, FrontEnd};
use tempfile::NamedTempFile;

fn file(bytes: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn read(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Vec<Result<Record, Error>>, Error> {
    Ok(PairReader::open(file(bytes).path(), options)?.collect())
}

/// Each row as `a|b|label`, or the end of its error.
fn rows(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show = |record: Result<Record, Error>| match record {
        Ok(Record { pair, label, .. }) => {
            format!("{}|{}|{}", pair.a, pair.b, label.unwrap_or_default())
        }
        Err(Error::Row { row, line, .. }) => format!("bad row {row}, line {line}"),
        Err(error) => panic!("{error}"),
    };
    read(bytes, &ReadOptions::default()).unwrap().into_iter().map(show).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read(bytes, &ReadOptions::default()).unwrap_err().worded(FrontEnd::Command)
}

const CLEAN: &str = "text_a,text_b,label\nA café.,A bar.,0\nIt rains.,Rain falls.,1\n";
const CLEAN_ROWS: [&str; 2] = ["A café.|A bar.|0", "It rains.|Rain falls.|1"];

#[test]
fn every_way_of_saving_gives_the_same_rows() {
    let headless = CLEAN.split_once('\n').unwrap().1;
    for text in [
        CLEAN.to_owned(),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace(",0\n", ",0,checked\n"),
        CLEAN.replace("text_a,text_b,label", "#1 String,SENTENCE_B,Quality"),
        format!("\u{feff}{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("My pairs,,\nExported in May, by hand\n\n{CLEAN}"),
        format!("My pairs\n{headless}"),
        format!("\"{}\"", CLEAN.trim_end().replace(',', "\"\t\"").replace('\n', "\"\n\"")),
        CLEAN.replace("0\n", "0\ntext_a,text_b,label\n"),
        headless.to_owned(),
    ] {
        assert_eq!(rows(&text), CLEAN_ROWS, "{text:?}");
    }
    let marked = format!("\u{feff}{CLEAN}");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(rows(marked.encode_utf16().flat_map(order).collect::<Vec<_>>()), CLEAN_ROWS);
    }
}

#[test]
fn bare_quotes_stay_and_proper_ones_go() {
    let bare =
        "label\ts1\ts2\n1\t\"We won, he said.\t\"Yes,\" I said.\n0\tHe left.\tNot yet.\"\n1\t\"Go.\"\t\"Go now\tx\n";
    let expected = ["\"We won, he said.|\"Yes,\" I said.|1", "He left.|Not yet.\"|0", "\"Go.\"|\"Go now|1"];
    assert_eq!(rows(bare), expected);
    let quoted = "label\ts1\ts2\n1\t\"\"\"Go\"\" now\"\t\"a\tb\"\n0\t\"one\n\ntwo\"\tplain\n";
    assert_eq!(rows(quoted), ["\"Go\" now|a\tb|1", "one\n\ntwo|plain|0"]);
    assert_eq!(rows("s1,s2,label\n\"a, b, c\nd\",e,1\nf,g,0\n"), ["a, b, c\nd|e|1", "f|g|0"]);
}

#[test]
fn a_late_stray_quote_swallows_no_rows() {
    for delimiter in ["\t", ",", ";"] {
        for closing in ["end", "end\""] {
            let filler = "a b,c d,1\n".repeat(1500);
            let text = format!("s1,s2,label\n{filler}\"open,x,0\nmid,y,1\n{closing},z,0\n{filler}");
            let rows = rows(text.replace(',', delimiter));
            assert_eq!(rows.len(), 3003);
            assert_eq!(rows[1500..1503], ["\"open|x|0", "mid|y|1", &format!("{closing}|z|0")]);
        }
    }
}

#[test]
fn a_bad_row_is_named_and_the_rest_are_read() {
    let text = b"s1,s2,label\na,b,1\n\nshort\nWell, yes,b,1\ncaf\xe9,b,0\n\"a \\\"b\\\"\",c,1\n,b,\nc,d,0\n";
    let bad = [(2, 4), (3, 5), (4, 6), (5, 7)].map(|(row, line)| format!("bad row {row}, line {line}"));
    assert_eq!(rows(text), ["a|b|1", &bad[0], &bad[1], &bad[2], &bad[3], "|b|", "c|d|0"]);
}

#[test]
fn another_encoding_must_be_named() {
    let text = b"s1,s2\ncaf\xe9,bar\n";
    let error = read(text, &ReadOptions::default()).unwrap().remove(0).unwrap_err();
    assert!(error.worded(FrontEnd::Command).contains("--encoding"), "{error}");
    let options = ReadOptions { encoding: Some("windows-1252".into()), ..Default::default() };
    assert_eq!(read(text, &options).unwrap().remove(0).unwrap().pair.a, "café");
    let unmarked: Vec<_> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).contains("--encoding"));
    let lone_surrogate = file(b"\xff\xfea\0\n\0\0\xd8b\0");
    assert!(matches!(read_lines(lone_surrogate.path(), None), Err(Error::Line { line: 2, .. })));
}

#[test]
fn columns_are_chosen_by_name_or_number() {
    let text = "key,left,right,topic\nk7,It rains.,Rain falls.,weather\n";
    let message = refusal(text);
    assert!(message.contains("2 `left`, 3 `right`") && message.contains("--text-a"), "{message}");
    let columns: Columns = toml::from_str("text_a = 'Right'\ntext_b = 2\nid = '1'\ngroup = 'topic'").unwrap();
    let pair = read(text, &ReadOptions { columns, ..Default::default() }).unwrap().remove(0).unwrap().pair;
    assert_eq!([pair.id, pair.a, pair.b, pair.group.unwrap()], ["k7", "Rain falls.", "It rains.", "weather"]);
    assert!(toml::from_str::<Columns>("label = 0").is_err());
}

#[test]
fn files_without_pairs_say_why() {
    for text in ["", "\n\n", "sep=;\n", "sentence1,sentence2,label\r\n"] {
        assert!(refusal(text).contains("no rows"), "{text:?}");
    }
    assert!(refusal(b"\x1f\x8b\x08\0").contains("gzip"));
    assert!(refusal("One line.\nAnother line.\n").contains("one column"));
}

#[test]
fn lines_are_physical() {
    let lines = read_lines(file("\u{feff}one\r\n\r\n two\rhalves\nlast").path(), None).unwrap();
    assert_eq!(lines, ["one", "", " two\rhalves", "last"]);
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let text = "s1,s2,label\n\"é,\nb\",c,1\nd,e,0\n".as_bytes();
    for at in 0..text.len() {
        for junk in [&b"\""[..], b"\t", b",", b"\n", b"\xff", b""] {
            for tail in [&text[at + 1..], &[]] {
                let damaged = [&text[..at], junk, tail].concat();
                let count = read(&damaged, &ReadOptions::default()).map_or(0, |rows| rows.len());
                assert!(count <= damaged.split(|&byte| byte == b'\n').count());
            }
        }
    }
}

#[test]
fn a_header_of_unknown_names_is_no_pair_and_its_absence_is_noted() {
    let data = "It rains today.,Rain is falling.\nWe left early.,We stayed late.\n";
    for header in
        ["Original wording,Rewritten wording", "Old text,New text", "Before,After", "Старый текст,Новый текст"]
    {
        assert_eq!(rows(format!("{header}\n{data}")), rows(data), "{header}");
    }
    for first in ["Good morning,Hello there", "Read the text.,Read the question.", "New York,Big Apple"] {
        let text = format!("{first}\n{data}");
        assert_eq!(rows(&text).len(), 3, "{first}");
        let notes = PairReader::open(file(text).path(), &ReadOptions::default()).unwrap().notes().join("\n");
        assert!(notes.contains("line 1 ") && notes.contains("no header") && notes.contains(&first[..8]), "{notes}");
    }
    assert_eq!(rows("old car,new car\nbig dog,large dog\n").len(), 2);
}

#[test]
fn a_nested_value_is_no_text() {
    let by_columns = r#"{"s1":{"0":"a b","1":"c d"},"s2":{"0":"e f","1":"g h"}}"#;
    let error = read(by_columns, &ReadOptions::default()).unwrap().remove(0).unwrap_err().worded(FrontEnd::Command);
    assert!(error.contains(r#"orient="records""#), "{error}");
    let lines = [r#"{"s1":"a","s2":["b"]}"#, r#"{"s1":"[1]","s2":"{}","more":{"x":[]}}"#];
    assert_eq!(rows(lines.join("\n")), ["bad row 1, line 1", "[1]|{}|"]);
}

#[test]
fn a_nul_byte_is_called_one() {
    let error =
        read("s1,s2\na\0b,c\n", &ReadOptions::default()).unwrap().remove(0).unwrap_err().worded(FrontEnd::Command);
    assert!(error.contains("row 1 (line 2): there is a NUL byte") && error.contains("UTF-16"), "{error}");
}

#[test]
fn a_text_is_never_cut_at_a_separator() {
    for (header, cut, whole) in [
        ("s1,s2", "It is cheap.,It is $1,950", "a b,c d"),
        ("s1,s2", "It is cheap.,I like red,green", "a b,c d"),
        ("s1,s2", "I like red,green.,It is cheap.", "a b,c d"),
        ("s1,s2", "It is cheap.,Ask Acme Inc.,Boston", "a b,c d"),
        ("s1;s2", "It is cheap.;Stop;go", "a b;c d"),
        ("s1,s2,label", "It is cheap.,It is $1,950,1", "a b,c d,0"),
        ("s1,s2,label", "It is cheap.,It costs 3,50,1", "a b,c d,0"),
        ("s1,s2,label", "It is cheap.,I like red,green,same", "a b,c d,same"),
        ("s1,s2,note", "It is cheap.,It weighs 1,950 kg,", "a b,c d,"),
        ("s1,s2,note", "It is cheap.,If late, cancel it,", "a b,c d,"),
    ] {
        let found = rows(format!("{header}\n{cut}\n{whole}\n{whole}\n"));
        assert_eq!((found[0].as_str(), found.len()), ("bad row 1, line 2", 3), "{cut}");
    }
}

#[test]
fn cells_that_are_truly_extra_are_ignored() {
    for (text, first) in [
        ("s1,s2,label\na b,c d,1,seen\ne f,g h,0", "a b|c d|1"),
        ("s1,s2,label\na b,c d,same,seen\ne f,g h,same", "a b|c d|same"),
        ("s1,s2\n\"a b\",\"Room 1\",200\ne f,g h", "a b|Room 1|"),
        ("s1,s2\nIt rains.,Is it wet?,seen\ne f,g h", "It rains.|Is it wet?|"),
        ("s1\ts2\na b\tc d\tseen\ne f\tg h", "a b|c d|"),
        ("s1,s2,views\na b,Room 1,200,\ne f,g h,3,", "a b|Room 1|"),
    ] {
        assert_eq!(rows(text)[0], first, "{text}");
    }
}
