//! A table, and its forms as CSV, Markdown and terminal text.

use std::fmt;

use samesay_corpus::inert;

/// What a table holds in one place.
#[derive(Clone, Debug)]
pub enum Cell {
    /// Anything that a user may have written, which every format must escape.
    Text(String),
    /// Digits and signs, aligned to the right.
    Number(String),
}

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self::Number(String::new());

    /// Words, aligned to the left.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// A whole number.
    pub fn count(count: usize) -> Self {
        Self::Number(count.to_string())
    }

    /// A number with so many decimal places.
    pub fn decimal(value: f64, places: usize) -> Self {
        Self::Number(format!("{value:.places$}"))
    }

    /// A share from 0 to 1, shown in percent.
    pub fn percent(share: f64) -> Self {
        Self::decimal(100.0 * share, 2)
    }

    /// What is shown, unescaped.
    pub fn as_str(&self) -> &str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
    }
}

/// Rows under a header, with a title and a caption.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its heading.
    pub title: String,
    /// What the figures mean.
    pub caption: String,
    /// The names of the columns.
    pub header: Vec<String>,
    /// One cell for each column in every row.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with no title yet.
    pub fn new<Row: Into<Vec<Cell>>>(
        header: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self { header, rows: rows.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Gives it a title and a caption.
    pub fn titled(self, title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..self }
    }

    /// Leaves out the columns in which no row has anything.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].as_str().is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn is_text(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// The header, then each row, as plain strings.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Vec<&str>> {
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::as_str).collect());
        [self.header.iter().map(String::as_str).collect()].into_iter().chain(rows)
    }

    /// The header and rows as CSV, in which no cell is a spreadsheet formula.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in self.lines() {
            writer.write_record(line.into_iter().map(|cell| inert(cell).into_owned())).expect("rows fit the header");
        }
        String::from_utf8(writer.into_inner().expect("writing to memory")).expect("the cells are text")
    }

    /// The lines with every cell escaped and padded to its column's width.
    fn padded(&self, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines: Vec<Vec<String>> = self.lines().map(|line| line.into_iter().map(&escape).collect()).collect();
        for column in 0..self.header.len() {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            let is_text = self.is_text(column);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                *cell = if is_text { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
            }
        }
        lines
    }

    fn to_markdown(&self) -> String {
        let mut lines = self.padded(escape_markdown);
        let rule = |(column, name): (usize, &String)| {
            let dashes = "-".repeat(name.chars().count().max(2) - 1);
            if self.is_text(column) { format!(":{dashes}") } else { format!("{dashes}:") }
        };
        lines.insert(1, lines[0].iter().enumerate().map(rule).collect());
        let body: String = lines.iter().map(|line| format!("| {} |\n", line.join(" | "))).collect();
        format!("## {}\n\n{body}\n{}\n", escape_markdown(&self.title), escape_markdown(&self.caption))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.padded(|cell| cell.replace(char::is_control, " ")) {
            writeln!(f, "{}", line.join("  ").trim_end())?;
        }
        write!(f, "\n{}", self.caption)
    }
}

/// A page of tables.
pub fn markdown(title: &str, tables: &[Table]) -> String {
    let sections: Vec<_> = tables.iter().map(Table::to_markdown).collect();
    format!("# {}\n\n{}", escape_markdown(title), sections.join("\n"))
}

fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            c if c.is_control() => escaped.push(' '),
            c => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        let table = Table::new(["name", "n"], [[Cell::text("=a|<script>\\"), Cell::decimal(-1.0, 1)]]);
        assert_eq!(table.to_csv(), "name,n\n'=a|<script>\\,-1.0\n");
        assert!(table.to_markdown().contains(r"| =a\|&lt;script>\\ | -1.0 |"));
    }
}
