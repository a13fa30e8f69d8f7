//! Lists of single texts, and copies of them with fewer rows.

use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use bytes::Bytes;
use parquet::file::reader::{FileReader, SerializedFileReader};
use samesay_corpus::{Column, CopyTarget, Error, TextListOptions, Texts};

fn read_with(name: &str, bytes: impl AsRef<[u8]>, options: &TextListOptions) -> Result<Texts, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Texts::read(&folder.path().join(name), options)
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Texts {
    read_with(name, bytes, &TextListOptions::default()).unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn named(name: Option<&str>) -> CopyTarget<'_> {
    CopyTarget { name: name.map(Path::new), kind: None }
}

fn copy(texts: &Texts, removed: &[usize], name: Option<&str>) -> Vec<u8> {
    let mut bytes = Vec::new();
    texts.check_copy(named(name)).unwrap();
    texts.write_without(removed, named(name), &mut bytes).unwrap();
    bytes
}

fn copied_text(texts: &Texts, removed: &[usize], name: Option<&str>) -> String {
    String::from_utf8(copy(texts, removed, name)).unwrap()
}

fn refusal(texts: &Texts, name: &str) -> String {
    texts.check_copy(named(Some(name))).unwrap_err().to_string()
}

fn columns(list: &str) -> Vec<Column> {
    list.split(',').map(|name| name.parse().unwrap()).collect()
}

#[test]
fn several_columns_make_a_text_and_others_its_scope() {
    let table = "shop,question,\"Answer, in full\"\n North ,How do I pay?,By card.\nSouth,Where is it?,\n";
    let options =
        TextListOptions { columns: columns("question,answer, in full"), within: columns("shop"), ..Default::default() };
    let texts = read_with("in.csv", table, &options).unwrap();
    assert_eq!(texts.texts(), ["How do I pay? By card.", "Where is it?"]);
    assert_eq!(texts.parts(1), ["Where is it?", ""]);
    assert_eq!([texts.scope(0), texts.scope(1)], [["North"], ["South"]]);
}

#[test]
fn rows_are_not_compared_by_what_cannot_be_read() {
    let fault = |name, bytes: &[u8], options| read_with(name, bytes, options).err().unwrap().to_string();
    let default = TextListOptions::default();
    for table in ["id,text\n1,It is $1,200\n2,It came\n", "text\nIt came\nred,green\n"] {
        assert!(fault("in.csv", table.as_bytes(), &default).contains("in double quotes"), "{table}");
    }
    assert!(fault("in.csv", b"It is $1,200\nIt is $1,950\n", &default).contains("`$1,200`"));
    let by_bytes = TextListOptions { within: columns("blob"), ..Default::default() };
    assert!(fault("in.parquet", &fixture("nested.parquet"), &by_bytes).contains("column 2 holds bytes"));
}

#[test]
fn what_may_be_the_rest_of_a_cut_cell_is_the_rows_surplus() {
    for (table, expected) in [
        ("id,text\n3,My order is late.,Cancel it\n4,My order is late.\n", ["Cancel it", ""]),
        ("text,note\nMy order is late.,Cancel it,soon\nMy order is late.,Keep it,\n", ["Cancel it\0soon", "Keep it"]),
        ("text,note,\nMy order is late.,Cancel it,\nMy order is late.,Keep it,\n", ["", ""]),
    ] {
        let texts = read("in.csv", table);
        assert_eq!([0, 1].map(|position| texts.surplus(position)), expected, "{table}");
    }
}

/// The cells of some columns in the first two rows.
fn first_cells(name: &str, bytes: impl AsRef<[u8]>, within: &str) -> [Vec<String>; 2] {
    let texts = read_with(name, bytes, &TextListOptions { within: columns(within), ..Default::default() }).unwrap();
    [0, 1].map(|position| texts.scope(position).into_iter().map(str::to_owned).collect())
}

#[test]
fn cells_are_read_with_every_digit() {
    assert_eq!(
        first_cells("in.parquet", fixture("times.parquet"), "local,utc,clock"),
        [
            ["2024-03-01 09:30:00.000000001", "2024-03-01 09:30:00.000000 +00:00", "00:00:01.000000001"],
            ["2024-03-01 09:30:00.000000002", "1969-12-31 23:59:59.999999999 +00:00", "00:00:01.000000002"],
        ]
    );
    let legacy = read("in.parquet", fixture("int96.parquet"));
    let expected = "text,at\na,2024-03-01 09:30:00.000000001 +00:00\nb,\nc,1969-12-31 23:59:59.999999999 +00:00\n";
    assert_eq!(copied_text(&legacy, &[], Some("u.csv")), expected);
    let objects = "{\"text\":\"a\",\"at\":1700000000.000000001}\n{\"text\":\"a\",\"at\":1700000000.50000000}\n";
    assert_eq!(first_cells("in.jsonl", objects, "at"), [["1700000000.000000001"], ["1700000000.5"]]);
    let expected = [["2024-03-01 00:00:00.100"], ["2024-03-01 00:00:00.200"]];
    assert_eq!(first_cells("in.xlsx", fixture("fractions.xlsx"), "at"), expected);
}

type Encode = fn(&str) -> Vec<u8>;

#[test]
fn text_is_copied_byte_for_byte_in_any_encoding() {
    for (name, before, gone, after) in [
        ("in.txt", "Один\r\n\r\n", "Два\r\n", " =Три"),
        ("in.txt", "Один\r", "Два\r", "Три\r"),
        ("in.csv", "Список\nid;text\n1;+Один\n", "2;\"Два\nи два\"\n", "3; Три \n"),
        ("in.jsonl", "{\"text\": \"Один\", \"n\": 1.50}\n", "{\"text\": \"Два\"}\n", "{\"text\":\"Три\",\"n\":NaN}\n"),
        ("in.json", "[ {\"text\": \"Один\", \"n\": [1e3]},\n ", "{\"text\": \"Два,]\"} , ", "{\"text\": \"Три\"}\n]"),
    ] {
        let position = if before.contains("\r\n\r\n") { 2 } else { 1 };
        let encoders: [(&str, Encode); 4] = [
            ("utf-8", |text| text.into()),
            ("utf-8", |text| format!("\u{feff}{text}").into()),
            ("utf-8", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("windows-1251", |text| encoding_rs::WINDOWS_1251.encode(text).0.into()),
        ];
        for (encoding, encode) in encoders {
            let options = TextListOptions { encoding: Some(encoding.into()), ..Default::default() };
            let texts = read_with(name, encode(&[before, gone, after].concat()), &options).unwrap();
            assert_eq!(copy(&texts, &[position], Some(name)), encode(&[before, after].concat()), "{before}");
        }
    }
}

#[test]
fn an_array_stays_an_array_whichever_rows_go() {
    let records = [r#"{"text":"a"}"#, r#"{"text":"b"}"#, r#"{"text":"c"}"#];
    let texts = read("in.json", format!("[{}]", records.join(", ")));
    for choice in 0..8 {
        let (removed, kept): (Vec<usize>, _) = (0..3).partition(|position| choice >> position & 1 == 1);
        let kept: Vec<_> = kept.into_iter().map(|position| records[position]).collect();
        assert_eq!(copied_text(&texts, &removed, None), format!("[{}]", kept.join(", ")));
    }
}

#[test]
fn xml_loses_whole_records() {
    let record = |text| format!("<paraphrase><value name=\"text_1\">{text}</value></paraphrase>");
    let options = TextListOptions { columns: columns("text_1"), ..Default::default() };
    let texts = read_with("in.xml", format!("<data>{}{}</data>", record("a"), record("b")), &options).unwrap();
    assert_eq!(copied_text(&texts, &[1], Some("out.xml")), format!("<data>{}</data>", record("a")));
}

#[test]
fn the_name_decides_on_gzip() {
    let plain = read("in.txt", "a\nb\n");
    let packed = read("in.txt.gz", copy(&plain, &[], Some("out.txt.gz")));
    assert_eq!(packed.texts(), ["a", "b"]);
    for (name, from_plain, from_packed) in
        [(None, false, false), (Some("u.txt"), false, false), (Some("u.GZ"), true, true), (Some("u.kept"), false, true)]
    {
        let is_packed = |texts| copy(texts, &[1], name).starts_with(b"\x1f\x8b");
        assert_eq!([is_packed(&plain), is_packed(&packed)], [from_plain, from_packed], "{name:?}");
    }
}

fn parquet(bytes: Vec<u8>) -> SerializedFileReader<Bytes> {
    SerializedFileReader::new(bytes.into()).unwrap()
}

fn parquet_rows(file: &SerializedFileReader<Bytes>) -> Vec<String> {
    file.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect()
}

#[test]
fn parquet_keeps_its_schema_metadata_codec_and_values() {
    let (texts, original) = (read("in.parquet", fixture("nested.parquet")), parquet(fixture("nested.parquet")));
    let rows = parquet_rows(&original);
    for choice in 0..31 {
        let (removed, kept): (Vec<usize>, _) = (0..5).partition(|position| choice >> position & 1 == 1);
        let copy = parquet(copy(&texts, &removed, None));
        assert_eq!(parquet_rows(&copy), kept.into_iter().map(|position| rows[position].clone()).collect::<Vec<_>>());
        let [before, after] = [&original, &copy].map(|file| file.metadata());
        assert_eq!(before.file_metadata().schema().get_fields(), after.file_metadata().schema().get_fields());
        assert_eq!(before.file_metadata().key_value_metadata(), after.file_metadata().key_value_metadata());
        assert_eq!(before.row_group(0).column(1).compression(), after.row_group(0).column(1).compression());
    }
    assert_eq!(parquet(copy(&texts, &[0, 1, 2, 3, 4], None)).metadata().file_metadata().num_rows(), 0);
}

#[test]
fn a_named_range_index_keeps_its_labels() {
    let copy = parquet(copy(&read("in.parquet", fixture("range-index.parquet")), &[1], None));
    let expected = [r#"{text: "It rains.", __index_level_0__: 10}"#, r#"{text: "We left.", __index_level_0__: 30}"#];
    assert_eq!(parquet_rows(&copy), expected);
}

#[test]
fn an_unnamed_range_index_keeps_its_labels_unless_it_is_the_default() {
    let bytes = copy(&read("in.parquet", fixture("times.parquet")), &[1], None);
    let labels = [["100", "1500 ms"], ["102", "-2 ms"]];
    assert_eq!(first_cells("u.parquet", &bytes, "__index_level_0__,wait"), labels);
    let file = parquet(bytes);
    let metadata = file.metadata().file_metadata().key_value_metadata().unwrap();
    let pandas = metadata.iter().find(|entry| entry.key == "pandas").unwrap().value.as_ref().unwrap();
    assert!(pandas.contains(r#""index_columns":["__index_level_0__"]"#), "{pandas}");
    assert!(pandas.contains(r#""name":null,"field_name":"__index_level_0__""#), "{pandas}");

    let counted = parquet(copy(&read("in.parquet", fixture("zoned.parquet")), &[0], None));
    assert_eq!(counted.metadata().file_metadata().schema().get_fields().len(), 2);
}

#[test]
fn a_folder_becomes_one_file_with_its_partitions_as_columns() {
    let folder = tempfile::tempdir().unwrap();
    for partition in ["year=2023/shop=007", "year=2024/shop=__HIVE_DEFAULT_PARTITION__"] {
        fs::create_dir_all(folder.path().join(partition)).unwrap();
        fs::write(folder.path().join(partition).join("part-0.parquet"), fixture("range-index.parquet")).unwrap();
    }
    let texts = Texts::read(folder.path(), &TextListOptions::default()).unwrap();
    let expected = [r#"{text: "It rains.", year: 2023, shop: "007"}"#, r#"{text: "We left.", year: 2024, shop: null}"#];
    assert_eq!(parquet_rows(&parquet(copy(&texts, &[1, 2, 3, 4], Some("u.parquet")))), expected);
}

const SHEET: &str = "xl/worksheets/sheet1.xml";

fn part(workbook: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(workbook)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

/// The workbook `furnished.xlsx`, with some of the XML of one part replaced.
fn furnished_with(name: &str, replacements: &[(&str, &str)]) -> Texts {
    let bytes = fixture("furnished.xlsx");
    let mut text = part(&bytes, name);
    for (old, new) in replacements {
        assert!(text.contains(old), "{old} in {text}");
        text = text.replace(old, new);
    }
    let mut original = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let replaced = original.index_for_name(name).unwrap();
    for index in (0..original.len()).filter(|&index| index != replaced) {
        changed.raw_copy_file(original.by_index(index).unwrap()).unwrap();
    }
    changed.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    changed.write_all(text.as_bytes()).unwrap();
    read("in.xlsx", changed.finish().unwrap().into_inner())
}

#[test]
fn a_workbooks_rows_move_up_with_all_that_refers_to_them() {
    let original = fixture("furnished.xlsx");
    let copy = copy(&read("in.xlsx", &original), &[1], Some("out.xlsx"));
    assert_eq!(read("out.xlsx", &copy).texts(), ["It rains.", "=We left.", "+44 is the code."]);
    for (name, expected) in [
        (SHEET, r#"<dimension ref="A1:D6"/>"#),
        (SHEET, r#"<c r="D5"><f>LEN(B5)+Notes!$A$5</f><v>9</v></c>"#),
        (SHEET, r#"<mergeCell ref="A1:D1"/>"#),
        (SHEET, r#"<hyperlinks><hyperlink ref="B6" r:id="rId2"/></hyperlinks>"#),
        (SHEET, r#"<conditionalFormatting sqref="A5:A6">"#),
        (SHEET, "<formula>$D5&gt;$D$4</formula>"),
        ("xl/tables/table1.xml", r#"<autoFilter ref="A3:D6"/>"#),
        ("xl/comments1.xml", r#"<commentList><comment ref="A5" authorId="0"><text><r>"#),
        ("xl/workbook.xml", "'Our data'!$A$1:$D$6"),
        ("xl/charts/chart1.xml", "'Our data'!$D$4:$D$6"),
    ] {
        assert!(part(&copy, name).contains(expected), "{expected} in {}", part(&copy, name));
    }
    assert!(!part(&copy, SHEET).contains("dataValidation") && !part(&copy, "xl/comments1.xml").contains("gone"));
    assert_eq!(part(&copy, "xl/drawings/vmlDrawing1.vml").matches("<x:Row>").count(), 1);
    for name in ["xl/worksheets/sheet2.xml", "xl/styles.xml"] {
        assert_eq!(part(&copy, name), part(&original, name));
    }
}

#[test]
fn a_shared_formula_outlives_the_row_that_held_it() {
    let texts = furnished_with(
        SHEET,
        &[
            ("<f>LEN(B5)+Notes!$A$5</f>", r#"<f t="shared" ref="D5:D6" si="0">LEN(B5&amp;"B6")</f>"#),
            ("<f>LEN(B6)+Notes!$A$5</f>", r#"<f t="shared" si="0"/>"#),
            ("LEN(B7)+Notes!$A$5", "LOG10(Tickets[[#This Row],[id]])+SUM(A7:C7)"),
        ],
    );
    let sheet = part(&copy(&texts, &[1], None), SHEET);
    assert!(sheet.contains(r#"<c r="D5"><f>LEN(B5&amp;"B6")</f>"#), "{sheet}");
    assert!(sheet.contains("<f>LOG10(Tickets[[#This Row],[id]])+SUM(A6:C6)</f>"), "{sheet}");
}

#[test]
fn a_workbook_whose_values_could_change_is_refused() {
    for formula in ["A5+1", "SUM(A:A)", "ROW()", "SUM(Tickets[id])", "INDIRECT(\"A5\")", "'our data'!$A$4"] {
        let message = refusal(&furnished_with(SHEET, &[("LEN(B6)", formula)]), "out.xlsx");
        assert!(message.contains("the formula in D6 of the sheet `Our data`"), "{formula}: {message}");
    }
    let total = furnished_with("xl/worksheets/sheet2.xml", &[("'Our data'!A1", "SUM('Our data'!D4:D7)")]);
    assert!(refusal(&total, "out.xlsx").contains("A6 of the sheet `Notes`"));
    assert!(refusal(&furnished_with(SHEET, &[("A1:D1", "C4:C5")]), "out.xlsx").contains("C4:C5 are merged"));
}

#[test]
fn another_ending_converts_every_cell_without_a_guard() {
    let workbook = read("in.xlsx", fixture("furnished.xlsx"));
    let expected = "id,text,day,length\n3,=We left.,2024-05-03,9\n4,+44 is the code.,2024-05-04,16\n";
    assert_eq!(copied_text(&workbook, &[0, 1], Some("u.csv")), expected);

    let objects = concat!(
        r#"{"text":" =a b ","id":9007199254740993,"score":0.30000000000000004,"done":true,"code":"007"}"#,
        "\n",
        r#"{"text":"c d","id":null,"score":-2.5,"done":false,"code":""}"#,
        "\n"
    );
    let parquet = read("u.parquet", copy(&read("in.jsonl", objects), &[], Some("u.parquet")));
    assert_eq!(copied_text(&parquet, &[], Some("u.jsonl")), objects);
    let expected = "text\tid\tscore\tdone\tcode\n =a b \t9007199254740993\t0.30000000000000004\ttrue\t007\n";
    assert_eq!(copied_text(&parquet, &[1], Some("u.tsv")), expected);
    assert_eq!(copied_text(&read("in.txt", "a, b\nc\n"), &[1], Some("u.csv")), "text\n\"a, b\"\n");
}

#[test]
fn a_conversion_keeps_signs_floats_units_and_row_labels() {
    let objects = "{\"text\":\"a\",\"n\":-9007199254740993,\"x\":2.0}\n{\"text\":\"b\",\"n\":2,\"x\":-1e+300}\n";
    let stored = copy(&read("in.jsonl", objects), &[], Some("u.parquet"));
    assert_eq!(copied_text(&read("u.parquet", stored), &[], Some("u.jsonl")), objects);
    let object = "{\"text\":\"a b\",\"id\":-1}\n";
    let workbook = copy(&read("in.jsonl", object), &[], Some("u.xlsx"));
    assert_eq!(copied_text(&read("u.xlsx", workbook), &[], Some("u.jsonl")), object);

    let row = copied_text(&read("in.parquet", fixture("times.parquet")), &[0, 1, 3], Some("u.jsonl"));
    assert!(row.ends_with("\"wait\":\"-2 ms\",\"__index_level_0__\":102}\n"), "{row}");
}

#[test]
fn json_changes_its_shape_with_each_object_as_written() {
    let array = read("in.json", "[{\"text\": \"a\",\n\"n\": [1.50]}, {\"text\": \"b\"}]");
    let lines = copied_text(&array, &[1], Some("u.jsonl"));
    assert_eq!(lines, "{\"text\": \"a\",\"n\": [1.50]}\n");
    assert_eq!(copied_text(&read("in.jsonl", &lines), &[], Some("u.json")), format!("[\n{lines}]\n"));
}

#[test]
fn a_conversion_that_would_lose_a_cell_is_refused() {
    for (texts, name, cause) in [
        (
            read("in.parquet", fixture("nested.parquet")),
            "u.csv",
            "row 1 has bytes that are not text in the column `blob`",
        ),
        (read("in.jsonl", r#"{"text":"a","tags":[]}"#), "u.xlsx", "a list or an object in the column `tags`"),
        (read("in.csv", "id,text,n,n\n1,a b,2,3\n"), "u.jsonl", "two columns are named `n`"),
        (read("in.parquet", fixture("zoned.parquet")), "u.csv", "a time with a time zone in the column `at`"),
        (read("in.txt", "a\n"), "u.xls", "no .xls files"),
    ] {
        assert!(refusal(&texts, name).contains(cause), "{}", refusal(&texts, name));
    }
}
