//! Excel's xlsx (ECMA-376): the fewest parts that make a workbook, and one sheet with its texts inline.

use std::io::{self, Cursor, Write};

use quick_xml::escape::partial_escape;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{Field, OutputColumn, unfit};
use crate::table::workbook::column_letters;

const MAX_ROWS: usize = 1 << 20;
const MAX_COLUMNS: usize = 1 << 14;
/// In UTF-16 code units, as Excel counts.
const MAX_CELL_LENGTH: usize = 32_767;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SHEET_END: &str = "</sheetData></worksheet>";

/// Each part's name and content. The sheet is last, and is left open for its rows.
const PARTS: [(&str, &str); 5] = [
    (
        "[Content_Types].xml",
        concat!(
            r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">"#,
            r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#,
            r#"<Default Extension="xml" ContentType="application/xml"/>"#,
            r#"<Override PartName="/xl/workbook.xml" "#,
            r#"ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>"#,
            r#"<Override PartName="/xl/worksheets/sheet1.xml" "#,
            r#"ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/></Types>"#,
        ),
    ),
    (
        "_rels/.rels",
        concat!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">"#,
            r#"<Relationship Id="rId1" Target="xl/workbook.xml" "#,
            r#"Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>"#,
            "</Relationships>",
        ),
    ),
    (
        "xl/workbook.xml",
        concat!(
            r#"<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" "#,
            r#"xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">"#,
            r#"<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>"#,
        ),
    ),
    (
        "xl/_rels/workbook.xml.rels",
        concat!(
            r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">"#,
            r#"<Relationship Id="rId1" Target="worksheets/sheet1.xml" "#,
            r#"Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>"#,
            "</Relationships>",
        ),
    ),
    (
        "xl/worksheets/sheet1.xml",
        r#"<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>"#,
    ),
];

pub(super) struct WorkbookWriter<'a> {
    out: &'a mut dyn Write,
    /// Held compressed in memory, since a part's size is written before the part and `out` cannot seek.
    archive: ZipWriter<Cursor<Vec<u8>>>,
    letters: Vec<String>,
    rows: usize,
}

impl<'a> WorkbookWriter<'a> {
    pub fn new(out: &'a mut dyn Write, columns: &[OutputColumn]) -> io::Result<Self> {
        if columns.len() > MAX_COLUMNS {
            return Err(too_large(format!("the table has over {MAX_COLUMNS} columns")));
        }
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        // The default has a fixed date, so the same table always gives the same bytes.
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
        for (name, content) in PARTS {
            archive.start_file(name, options)?;
            write!(archive, "{DECLARATION}{content}")?;
        }
        let mut writer = Self { out, archive, letters: (0..columns.len()).map(column_letters).collect(), rows: 0 };
        writer.write(&columns.iter().map(|column| Field::Text(&column.name)).collect::<Vec<_>>())?;
        Ok(writer)
    }

    pub fn write(&mut self, fields: &[Field<'_>]) -> io::Result<()> {
        if self.rows == MAX_ROWS {
            return Err(too_large(format!("the table has over {MAX_ROWS} rows")));
        }
        self.rows += 1;
        let row = self.rows;
        let mut xml = Vec::new();
        write!(xml, r#"<row r="{row}">"#)?;
        for (column, &field) in self.letters.iter().zip(fields) {
            match field {
                Field::Missing => Ok(()),
                Field::Text(text) if text.encode_utf16().count() > MAX_CELL_LENGTH => {
                    Err(too_large(format!("cell {column}{row} has over {MAX_CELL_LENGTH} characters")))
                }
                Field::Text(text) => write!(
                    xml,
                    r#"<c r="{column}{row}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>"#,
                    escaped(text)
                ),
                Field::Count(count) => write!(xml, r#"<c r="{column}{row}"><v>{count}</v></c>"#),
                Field::Integer(integer) => write!(xml, r#"<c r="{column}{row}"><v>{integer}</v></c>"#),
                Field::Number(number) => write!(xml, r#"<c r="{column}{row}"><v>{number:?}</v></c>"#),
                Field::Single(number) => write!(xml, r#"<c r="{column}{row}"><v>{number:?}</v></c>"#),
                Field::Flag(flag) => write!(xml, r#"<c r="{column}{row}" t="b"><v>{}</v></c>"#, u8::from(flag)),
            }?;
        }
        xml.extend(b"</row>");
        self.archive.write_all(&xml)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.archive.write_all(SHEET_END.as_bytes())?;
        self.out.write_all(self.archive.finish()?.get_ref())
    }
}

fn too_large(reason: String) -> io::Error {
    unfit(format!("{reason}, which is more than Excel allows; write .csv or .parquet"))
}

/// `text` as the content of an element. A workbook spells the characters that XML forbids as `_x0007_`,
/// so the underscore of a text that looks like that is spelled so too.
fn escaped(text: &str) -> String {
    let mut spelled = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let is_forbidden =
            matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        if is_forbidden || starts_like_an_escape(&text.as_bytes()[at..]) {
            spelled.push_str(&format!("_x{:04X}_", u32::from(character)));
        } else {
            spelled.push(character);
        }
    }
    // An XML parser would turn a bare carriage return into a line feed.
    partial_escape(spelled).replace('\r', "&#13;")
}

/// The closing underscore is not looked for, as the escape of the next character could supply it.
fn starts_like_an_escape(text: &[u8]) -> bool {
    text.starts_with(b"_x") && text.get(2..6).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_named_as_in_excel() {
        assert_eq!([0, 25, 26, 701, 702, 16_383].map(column_letters), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
    }

    #[test]
    fn what_xml_cannot_hold_is_spelled_out() {
        assert_eq!(escaped("a<b & \x07\r\n_x0041_ my_x"), "a&lt;b &amp; _x0007_&#13;\n_x005F_x0041_ my_x");
    }

    #[test]
    fn a_row_beyond_the_last_is_refused() {
        let mut bytes = Vec::new();
        let mut writer = WorkbookWriter::new(&mut bytes, &[]).unwrap();
        writer.rows = 1_048_575;
        writer.write(&[]).unwrap();
        assert!(writer.write(&[]).unwrap_err().to_string().contains("over 1048576 rows"));
    }
}
