//! Tables that are written, read back by other libraries.

use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;

use calamine::{Data, Reader, Xlsx};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field as Stored;
use samesay_corpus::{Compression, Field, FieldKind, FormulaGuard, OutputColumn, TableFormat, TableKind, TableWriter};

const ROWS: [[Field<'static>; 5]; 3] = [
    [Field::Count(1), Field::Text("=1+1"), Field::Number(0.25), Field::Single(0.1), Field::Flag(true)],
    [Field::Count(2), Field::Text("say \"a, b\"\r\n<c>"), Field::Number(1.0), Field::Single(2.0), Field::Flag(false)],
    [Field::Missing, Field::Text("007;x"), Field::Number(f64::NAN), Field::Missing, Field::Missing],
];

fn columns() -> [OutputColumn; 5] {
    use FieldKind::{Count, Flag, Number, Single, Text};
    [Count.column("row"), Text.column("text"), Number.column("p"), Single.column("x"), Flag.column("ok")]
}

fn table(name: &str, columns: &[OutputColumn], fill: impl FnOnce(&mut TableWriter<'_>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = TableWriter::new(&mut bytes, TableFormat::of_name(Path::new(name)).unwrap(), columns).unwrap();
    fill(&mut writer);
    writer.finish().unwrap();
    bytes
}

fn written(name: &str) -> Vec<u8> {
    table(name, &columns(), |writer| ROWS.into_iter().for_each(|row| writer.write(row).unwrap()))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn parquet_reader(bytes: &[u8]) -> SerializedFileReader<std::fs::File> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
    SerializedFileReader::new(file).unwrap()
}

#[test]
fn the_name_gives_the_format() {
    for (name, kind, compression) in [
        ("out", TableKind::Csv, Compression::None),
        ("out.txt.gz", TableKind::Csv, Compression::Gzip),
        ("out.TSV.GZ", TableKind::Tsv, Compression::Gzip),
        ("out.ndjson", TableKind::JsonLines, Compression::None),
        ("a.zip/out.json", TableKind::Json, Compression::None),
        ("out.csv.parquet", TableKind::Parquet, Compression::None),
        ("out.Xlsx", TableKind::Xlsx, Compression::None),
    ] {
        let format = TableFormat::of_name(Path::new(name)).unwrap();
        assert_eq!((format.kind(), format.compression()), (kind, compression), "{name}");
    }
    for name in ["out.xls", "out.ODS", "out.csv.zst", "out.tar.gz", "out.xlsx.gz", "out.parquet.gz"] {
        assert!(TableFormat::of_name(Path::new(name)).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_kind_that_is_asked_for_must_fit_the_name() {
    let choose = |name: &str| TableFormat::choose(Some(Path::new(name)), Some(TableKind::JsonLines));
    for name in ["out.txt", "out.json", "out.jsonl.gz"] {
        assert_eq!(choose(name).unwrap().kind(), TableKind::JsonLines);
    }
    assert!(choose("out.csv").unwrap_err().to_string().contains("says CSV, but --format says JSON Lines"));
}

#[test]
fn delimited_text_is_quoted_and_guarded() {
    let csv = "row,text,p,x,ok\n1,'=1+1,0.25,0.1,true\n2,\"say \"\"a, b\"\"\r\n<c>\",1.0,2.0,false\n,\"007;x\",,,\n";
    assert_eq!(text(written("out.csv")), csv);
    assert!(text(written("out.tsv")).starts_with("row\ttext\tp\tx\tok\n1\t'=1+1\t0.25\t0.1\ttrue\n"));

    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&written("out.csv.gz")[..]).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, csv);
}

#[test]
fn copied_rows_have_no_guard() {
    let (mut bytes, columns) = (Vec::new(), [FieldKind::Text.column("@text")]);
    let mut writer = TableWriter::with_guard(&mut bytes, TableFormat::default(), &columns, FormulaGuard::Off).unwrap();
    for cell in ["+44 20", "", "a\tb", "\"\"\""] {
        writer.write([Field::Text(cell)]).unwrap();
    }
    assert!(writer.write([Field::Missing; 2]).is_err());
    writer.finish().unwrap();
    assert_eq!(text(bytes), "@text\n+44 20\n\"\"\n\"a\tb\"\n\"\"\"\"\"\"\"\"\n");
}

#[test]
fn json_keeps_types_and_text() {
    let lines = text(written("out.jsonl"));
    assert_eq!(lines.lines().next().unwrap(), r#"{"row":1,"text":"=1+1","p":0.25,"x":0.1,"ok":true}"#);
    assert_eq!(lines.lines().nth(2).unwrap(), r#"{"row":null,"text":"007;x","p":null,"x":null,"ok":null}"#);

    let array = |bytes: Vec<u8>| serde_json::from_slice::<Vec<serde_json::Value>>(&bytes).unwrap();
    let objects: Vec<serde_json::Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(array(written("out.json")), objects);
    assert!(array(table("out.json", &columns(), |_| ())).is_empty());
}

#[test]
fn a_matrix_is_written_as_its_rows_would_be() {
    let columns = ["a", "b"].map(|name| FieldKind::Single.column(name));
    let values: Vec<f32> = (0..600_u16).map(|number| f32::from(number) / 7.0).collect();
    for name in ["out.csv", "out.json", "out.parquet"] {
        let by_row = table(name, &columns, |writer| {
            values.chunks(2).for_each(|row| writer.write(row.iter().copied().map(Field::Single)).unwrap());
        });
        let by_half =
            table(name, &columns, |writer| values.chunks(300).for_each(|half| writer.write_matrix(half).unwrap()));
        assert_eq!(by_half, by_row, "{name}");
    }
}

#[test]
fn parquet_keeps_types_and_text() {
    let rows = parquet_reader(&written("out.parquet")).into_iter();
    let rows: Vec<Vec<_>> =
        rows.map(|row| row.unwrap().into_columns().into_iter().map(|cell| cell.1).collect()).collect();
    let first =
        [Stored::Long(1), Stored::Str("=1+1".into()), Stored::Double(0.25), Stored::Float(0.1), Stored::Bool(true)];
    assert_eq!(rows[0], first);
    assert_eq!(rows[2], [Stored::Null, Stored::Str("007;x".into()), Stored::Null, Stored::Null, Stored::Null]);
    assert_eq!(parquet_reader(&table("out.parquet", &columns(), |_| ())).into_iter().count(), 0);
}

#[test]
fn parquet_is_written_in_row_groups() {
    let long = "a".repeat(1 << 20);
    let bytes = table("out.parquet", &[FieldKind::Text.column("text")], |writer| {
        (0..20).for_each(|_| writer.write([Field::Text(&long)]).unwrap());
    });
    let reader = parquet_reader(&bytes);
    assert_eq!(reader.num_row_groups(), 2);
    assert_eq!(reader.into_iter().map(Result::unwrap).count(), 20);
}

#[test]
fn xlsx_keeps_types_and_text() {
    let mut workbook = Xlsx::new(Cursor::new(written("out.xlsx"))).unwrap();
    let sheet = workbook.worksheet_range("Sheet1").unwrap();
    let rows: Vec<_> = sheet.rows().collect();
    let string = |text: &str| Data::String(text.into());
    assert_eq!(rows[0], ["row", "text", "p", "x", "ok"].map(string));
    assert_eq!(rows[1], [Data::Float(1.0), string("=1+1"), Data::Float(0.25), Data::Float(0.1), Data::Bool(true)]);
    assert_eq!(rows[2][1], string("say \"a, b\"\r\n<c>"));
    assert_eq!(rows[3], [Data::Empty, string("007;x"), Data::Empty, Data::Empty, Data::Empty]);
    assert!(workbook.worksheet_formula("Sheet1").unwrap().is_empty());
}

#[test]
fn xlsx_refuses_a_cell_that_excel_would_cut() {
    table("out.xlsx", &[FieldKind::Text.column("text")], |writer| {
        writer.write([Field::Text(&"a".repeat(32_767))]).unwrap();
        let error = writer.write([Field::Text(&"😀".repeat(16_384))]).unwrap_err();
        assert!(error.to_string().contains("cell A3 has over 32767 characters"));
    });
}
