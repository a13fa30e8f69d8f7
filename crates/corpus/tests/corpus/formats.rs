//! JSON, Parquet, xlsx and gzip. The files under `files/` were written by pyarrow, pandas and openpyxl.

use std::fs;
use std::io::{Cursor, Write};
use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use samesay_corpus::{Error, PairReader, ReadOptions, Record};

fn open(bytes: &[u8], options: &ReadOptions) -> Result<PairReader, Error> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    PairReader::open(file.path(), options)
}

/// Each row as `id|a|b|label`, or the line of a bad one.
fn rows(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let show = |record| match record {
        Ok(Record { pair, label, .. }) => {
            Ok(format!("{}|{}|{}|{}", pair.id, pair.a, pair.b, label.unwrap_or_default()))
        }
        Err(Error::Row { line, .. }) => Ok(format!("bad line {line}")),
        Err(error) => Err(error.to_string()),
    };
    open(bytes.as_ref(), &ReadOptions::default()).map_err(|error| error.to_string())?.map(show).collect()
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn files_of_other_programs_give_the_same_rows() {
    let expected = ["7|A café.|A bar.|0", "8|It rains.|Rain falls.|1", "9|Go on.|Stop it.|"];
    for name in ["glue.parquet", "zstd.parquet", "gzip.parquet", "lz4.parquet", "brotli.parquet", "titled.xlsx"] {
        let bytes = fixture(name);
        assert_eq!(rows(&bytes).unwrap(), expected, "{name}");
        let (start, end) = bytes.split_at(100);
        assert_eq!(rows([gzip(start), gzip(end)].concat()).unwrap(), expected, "{name}");
    }
    assert_eq!(rows(fixture("reversed.parquet")).unwrap()[0], "7|A café.|A bar.|paraphrase");
    assert!(rows(fixture("two-sheets.xlsx")).unwrap_err().contains("`train`, `test`"));
}

#[test]
fn json_keeps_its_values_and_its_bad_rows() {
    let lines = [
        r#"{"ID": 123456789012345678901234567890, "Text_A": "a", "TEXT_B": "b", "label": null}"#,
        r#"{"label": true, "TEXT_B": "d", "Text_A": "c\"]", "ID": 9007199254740993}"#,
        "17",
        r#"{"Text_A": "e", "label": 0}"#,
    ];
    let expected = ["123456789012345678901234567890|a|b|", "9007199254740993|c\"]|d|true", "bad line 3", "4|e||0"];
    assert_eq!(rows(lines.join("\r\n")).unwrap(), expected);
    assert_eq!(rows(format!("\u{feff}[{}]\n", lines.join(",\n"))).unwrap(), expected);
    assert!(rows(format!("[{},", lines[0])).unwrap_err().contains("cut short"));
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    for bytes in [fixture("glue.parquet"), fixture("titled.xlsx"), gzip(b"s1,s2\na b,c d\ne f,g h\n")] {
        assert!(rows(&bytes[..bytes.len() - 3]).unwrap_err().contains("cut short"));
        let refused = (4..bytes.len()).step_by(3).filter(|&at| {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x15;
            rows(damaged).is_err()
        });
        assert!(refused.count() > 0);
    }
}

#[test]
fn a_first_row_of_single_words_is_data() {
    assert_eq!(rows("gold,metal,1\ncat,dog,0\nsofa,couch,1\n").unwrap()[0], "1|gold|metal|1");
    assert_eq!(
        rows("Hi,Hello,same\nGo on,Stop it,other\nBe off,Go away,same\nA b,C d,other\n").unwrap()[0],
        "1|Hi|Hello|same"
    );
}

#[test]
fn kept_columns_come_through() {
    let keep = |names: &[&str]| {
        let keep = names.iter().map(|name| name.parse().unwrap()).collect();
        open(b"s1,s2,Topic\na b,c d,rain\n", &ReadOptions { keep, ..Default::default() })
    };
    let mut reader = keep(&["topic", "1"]).unwrap();
    assert_eq!(reader.kept_names(), ["Topic", "s1"]);
    assert_eq!(reader.next().unwrap().unwrap().kept, ["rain", "a b"]);
    assert!(keep(&["x"]).err().unwrap().to_string().contains("3 `Topic`"));
}

type Cells = [String; 3];

fn delimited(table: &[Cells], separator: &str) -> Vec<u8> {
    let line = |row: &Cells| row.each_ref().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join(separator);
    table.iter().map(line).collect::<Vec<_>>().join("\n").into_bytes()
}

fn objects(table: &[Cells]) -> Vec<String> {
    let [a, b, label] = &table[0];
    table[1..].iter().map(|row| serde_json::json!({ a: row[0], b: row[1], label: row[2] }).to_string()).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn xml(table: &[Cells]) -> Vec<u8> {
    let value = |(name, cell): (&str, &String)| format!("<value name=\"{name}\">{}</value>", escape(cell));
    let values = |row: &Cells| ["text_1", "text_2", "class"].into_iter().zip(row).map(value).collect::<String>();
    let records: Vec<_> = table[1..].iter().map(values).collect();
    format!("<data><paraphrase>{}</paraphrase></data>", records.join("</paraphrase><paraphrase>")).into_bytes()
}

fn parquet(table: &[Cells]) -> Vec<u8> {
    let fields = table[0].each_ref().map(|name| format!("required binary {name} (UTF8);")).concat();
    let schema = Arc::new(parse_message_type(&format!("message pairs {{ {fields} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    for rows in table[1..].chunks(2) {
        let mut group = writer.next_row_group().unwrap();
        for index in 0..3 {
            let values: Vec<ByteArray> = rows.iter().map(|row| row[index].as_str().into()).collect();
            let mut column = group.next_column().unwrap().unwrap();
            column.typed::<ByteArrayType>().write_batch(&values, None, None).unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

/// A real workbook with its sheet of pairs replaced.
fn xlsx(table: &[Cells]) -> Vec<u8> {
    const SHEET: &str = "xl/worksheets/sheet2.xml";
    let cell = |text: &String| format!("<c t=\"inlineStr\"><is><t>{}</t></is></c>", escape(text));
    let rows: Vec<_> = table.iter().map(|row| row.each_ref().map(cell).concat()).collect();
    let mut original = zip::ZipArchive::new(Cursor::new(fixture("titled.xlsx"))).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = original.index_for_name(SHEET).unwrap();
    for index in (0..original.len()).filter(|&index| index != replaced) {
        copy.raw_copy_file(original.by_index(index).unwrap()).unwrap();
    }
    copy.start_file(SHEET, zip::write::SimpleFileOptions::default()).unwrap();
    write!(copy, "<worksheet><sheetData><row>{}</row></sheetData></worksheet>", rows.join("</row><row>")).unwrap();
    copy.finish().unwrap().into_inner()
}

const TEXT: &str = "[a-zé猫\"=][a-zя ,;|\t\n\"\\\\<&{}\\]]{0,12}[a-z.\"]";

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_is_read(
        header in ["(?i-u:sentence1|text_a|question1|sentence_a)", "(?i-u:sentence2|text_b)", "(?i-u:label|is_duplicate|quality|class)"],
        data in prop::collection::vec([TEXT, TEXT, "[01]"], 1..6),
    ) {
        let expected: Vec<_> = data.iter().zip(1..).map(|(row, id)| format!("{id}|{}", row.join("|"))).collect();
        let table = [vec![header], data].concat();
        for (format, bytes) in [
            ("commas", delimited(&table, ",")),
            ("semicolons", delimited(&table, ";")),
            ("tabs", delimited(&table, "\t")),
            ("JSON Lines", objects(&table).join("\n").into_bytes()),
            ("JSON", format!("[{}]", objects(&table).join(",")).into_bytes()),
            ("XML", xml(&table)),
            ("Parquet", parquet(&table)),
            ("xlsx", xlsx(&table)),
        ] {
            prop_assert_eq!(rows(gzip(&bytes)), Ok(expected.clone()), "{} in gzip", format);
            prop_assert_eq!(rows(bytes), Ok(expected.clone()), "{}", format);
        }
    }
}

#[test]
fn typed_cells_read_as_people_write_them() {
    let kept = |name: &str, last: usize| {
        let options =
            ReadOptions { keep: (3..=last).map(samesay_corpus::Column::Number).collect(), ..Default::default() };
        open(&fixture(name), &options).unwrap().next().unwrap().unwrap().kept
    };
    assert_eq!(kept("typed.xlsx", 6), ["2024-03-01", "2024-03-01 09:30:00", "09:30:00", "26:15:00"]);
    let parquet = kept("typed.parquet", 6);
    assert_eq!(parquet[..3], ["12345678-9abc-def0-1234-56789abcdef0", "123", "-0.025"]);
    assert!(parquet[3].starts_with("2024-03-01 09:30:00"), "{parquet:?}");
}

#[test]
fn a_failed_formula_is_no_sentence() {
    assert_eq!(rows("s1,s2\n#N/A,#N/A\na b,c d\n").unwrap(), ["bad line 2", "2|a b|c d|"]);
}

#[test]
fn pythons_nan_is_an_empty_cell() {
    let objects = [
        r#"{"s1": "NaN \"NaN", "s2": "b", "label": NaN}"#,
        r#"{"s1": "c", "s2": NaN, "label": -Infinity, "x": [Infinity]}"#,
    ];
    for text in [objects.join("\n"), format!("[{}]", objects.join(","))] {
        assert_eq!(rows(text).unwrap(), ["1|NaN \"NaN|b|", "2|c||-Infinity"]);
    }
}

#[test]
fn a_formula_without_a_saved_value_is_an_error_where_it_is_read() {
    let errors = |reader: PairReader| reader.map(|row| row.err().map(|error| error.to_string())).collect::<Vec<_>>();
    let reader = || open(&fixture("unsaved.xlsx"), &ReadOptions::default()).unwrap();
    let [None, Some(text)] = &errors(reader())[..] else { panic!("{:?}", errors(reader())) };
    assert!(text.contains("row 2 (line 4): the formula in cell B4 has no saved value"), "{text}");
    let mut labelled = reader();
    labelled.require_label().unwrap();
    assert!(errors(labelled)[0].as_ref().unwrap().contains("cell C2"));
}

#[test]
fn a_folder_of_parts_is_one_table() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    let part = |text: &str| parquet(&[["s1", "s2", "note"], [text, "b", ""]].map(|row| row.map(String::from)));
    write("label=__HIVE_DEFAULT_PARTITION__/part-0.parquet", &part("first"));
    write("label=a%2Fb/part-10.parquet", &part("third"));
    write("label=a%2Fb/part-2.parquet", &part("second"));
    write("label=a%2Fb/.part-2.parquet.crc", b"crc");
    write("_SUCCESS", b"done");
    let read = || PairReader::open(folder.path(), &ReadOptions::default())?.collect::<Result<Vec<_>, _>>();
    let found: Vec<_> = read().unwrap().into_iter().map(|row| (row.line, row.pair.a, row.label)).collect();
    let label = Some("a/b".to_owned());
    assert_eq!(found, [(1, "first".into(), None), (2, "second".into(), label.clone()), (3, "third".into(), label)]);

    write("other/part-0.parquet", &part("fourth"));
    assert!(read().unwrap_err().to_string().contains("other columns"));
    write("README.md", b"Our pairs");
    assert!(read().unwrap_err().to_string().contains("README.md is not Parquet"));
}
