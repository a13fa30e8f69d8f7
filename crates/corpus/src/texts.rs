//! A list of single texts: the lines of a text file, or some columns of a table.

use std::io::{self, Write};
use std::path::Path;

use crate::copy::Original;
use crate::layout::{TextLayout, is_text_name};
use crate::lines::Lines;
use crate::spelling::is_formula_error;
use crate::table::{Mark, Marks};
use crate::{CopyTarget, Error, Row, RowFault, RowReader, TableKind, TextListOptions};

/// Every line or record of a file, blank ones included, so that positions are line numbers.
pub struct Texts {
    /// What the reading assumed, for the user to see.
    pub notes: Vec<String>,
    original: Original,
    layout: TextLayout,
    /// Each row's text, where that is made of several cells.
    joined: Vec<String>,
}

impl Texts {
    /// Reads a file, a folder of Parquet parts, or standard input for `-`.
    pub fn read(path: &Path, options: &TextListOptions) -> Result<Self, Error> {
        let original = Original::read(path, options.encoding.clone())?;
        let layout = TextLayout { texts: vec![0], within: Vec::new(), id: None };
        let mut texts = Self { notes: Vec::new(), original, layout, joined: Vec::new() };
        let is_named_as_table = matches!(TableKind::named_by(path), Ok(Some(_)));
        if options.name_a_column() || texts.original.is_folder() || is_named_as_table {
            texts.read_table(options)?;
        } else {
            texts.read_lines(options)?;
        }
        if texts.layout.texts.len() > 1 {
            texts.joined = (0..texts.original.rows.len()).map(|position| join(texts.parts(position))).collect();
        }
        if texts.texts().iter().all(|text| text.trim().is_empty()) {
            return Err(Error::Empty { file: texts.original.name });
        }
        Ok(texts)
    }

    fn read_table(&mut self, options: &TextListOptions) -> Result<(), Error> {
        let is_name = |cell: &str| is_text_name(cell, options);
        let mut table = RowReader::from_input(self.original.input(), options.encoding.as_deref(), &is_name)?;
        self.layout = TextLayout::find(&table, options)?;
        self.notes = table.notes().to_vec();
        self.original.format = table.format().clone();
        self.original.header = table.header().map(<[_]>::to_vec);
        self.original.width = table.width();
        while let Some(row) = table.next().transpose()? {
            if let Some(fault) = self.fault(table.marks()) {
                return Err(Error::Row { file: self.original.name.clone(), row: row.number, line: row.line, fault });
            }
            self.original.rows.push(row);
            self.original.marks.push(table.marks().clone());
        }
        Ok(())
    }

    /// Why a row with these marks cannot be compared with others, if it cannot.
    fn fault(&self, marks: &Marks) -> Option<RowFault> {
        let compared = [&self.layout.texts[..], &self.layout.within].concat();
        // Bytes read as an empty cell. That matches nothing by itself, but beside other cells it would seem to agree.
        let binary = compared.iter().find(|&&column| compared.len() > 1 && marks.has(column, &Mark::Binary));
        binary.map(|column| RowFault::Binary(column + 1)).or_else(|| marks.fault(&compared, self.layout.id.as_slice()))
    }

    fn read_lines(&mut self, options: &TextListOptions) -> Result<(), Error> {
        let lines = Lines::new(self.original.input(), options.encoding.as_deref())?.texts(&self.original.name)?;
        let row = |(text, line)| Row { number: line, line, cells: vec![text] };
        self.original.rows = lines.into_iter().zip(1..).map(row).collect();
        Ok(())
    }

    /// The text of each line or record.
    pub fn texts(&self) -> Vec<&str> {
        (0..self.original.rows.len()).map(|position| self.text(position)).collect()
    }

    /// The text at a position, from 0: its [parts](Self::parts), joined by a space.
    pub fn text(&self, position: usize) -> &str {
        match self.joined.get(position) {
            Some(text) => text,
            None => self.parts(position)[0],
        }
    }

    /// The cell of each column of text at a position.
    ///
    /// A row with nothing but formulas that failed is blank, so that it matches nothing.
    pub fn parts(&self, position: usize) -> Vec<&str> {
        let mut parts = self.cells(position, &self.layout.texts);
        if parts.iter().all(|part| part.is_empty() || is_formula_error(part)) {
            parts.fill("");
        }
        parts
    }

    /// The cells of [`TextListOptions::within`] at a position, without the spaces around them.
    pub fn scope(&self, position: usize) -> Vec<&str> {
        self.cells(position, &self.layout.within)
    }

    /// What else a row must share with another before it can be taken for a copy. It is empty for most rows.
    ///
    /// In a row with more cells than the header, a separator may have cut any cell. So every cell that follows a
    /// compared one could be a part of it.
    pub fn surplus(&self, position: usize) -> String {
        let is_long = self.original.marks.get(position).is_some_and(|row| row.has(self.original.width, &Mark::Surplus));
        if !is_long {
            return String::new();
        }
        let is_compared = |column: &usize| self.layout.texts.contains(column) || self.layout.within.contains(column);
        let columns = (0..self.original.rows[position].cells.len()).skip_while(|column| !is_compared(column));
        let others: Vec<_> = columns.filter(|column| !is_compared(column)).collect();
        // No cell of a text file holds a NUL.
        self.cells(position, &others).join("\0").trim_end_matches('\0').to_owned()
    }

    /// The user's id at a position, if the options name a column of ids.
    pub fn id(&self, position: usize) -> Option<&str> {
        Some(self.cell(position, self.layout.id?))
    }

    fn cells(&self, position: usize, columns: &[usize]) -> Vec<&str> {
        columns.iter().map(|&column| self.cell(position, column)).collect()
    }

    fn cell(&self, position: usize, column: usize) -> &str {
        self.original.rows[position].cells.get(column).map_or("", String::as_str)
    }

    /// The kind of table that [`Texts::write_without`] would write, which is `None` for lines of text and XML.
    ///
    /// Fails, with the cause, if that could not keep every cell as it is.
    pub fn check_copy(&self, target: CopyTarget<'_>) -> Result<Option<TableKind>, Error> {
        self.original.without(&[], target)?;
        self.original.kind_of_copy(target)
    }

    /// Writes the file without the rows at the positions `removed`.
    ///
    /// An error is that of `out`, or else wraps an [`Error`], and then nothing has been written.
    pub fn write_without(&self, removed: &[usize], target: CopyTarget<'_>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.original.without(removed, target).map_err(io::Error::other)?)
    }
}

fn join(mut parts: Vec<&str>) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}
