//! Rewrites formulas for a sheet that loses rows.

use std::io;

use super::area::{Area, Removal};
use super::formula::{Token, tokens};

/// Functions whose value depends on where cells are, in ways that their arguments do not show.
const ROAMING: [&str; 2] = ["INDIRECT", "OFFSET"];

/// Everything by which a formula can refer to the rows of data.
pub(super) struct References {
    pub sheet: String,
    pub removal: Removal,
    /// The tables and defined names that cover rows of data, in lower case.
    pub names: Vec<String>,
}

impl References {
    /// Whether a reference is to the sheet of data. `is_here` says whether its formula is on that sheet.
    fn is_data_sheet(&self, sheet: Option<&str>, is_here: bool) -> bool {
        sheet.map_or(is_here, |sheet| sheet.to_lowercase() == self.sheet.to_lowercase())
    }

    /// Whether a formula's value can change when rows go. `own_row` is its row, if it is on the sheet of data.
    pub fn depends_on_other_rows(&self, formula: &str, own_row: Option<usize>) -> bool {
        let is_here = own_row.is_some();
        let moves = own_row.is_some_and(|row| row >= *self.removal.data.start());
        tokens(formula).into_iter().any(|(text, token)| match token {
            Token::Cells { sheet, area } => {
                self.is_data_sheet(sheet.as_deref(), is_here)
                    && self.removal.touches_data(&area.rows())
                    && own_row.is_none_or(|row| area.rows() != (row..=row))
            }
            Token::Name { name, selector } => {
                let is_own_row = is_here && selector.to_lowercase().contains("#this row");
                !is_own_row && name.split(':').any(|name| self.covers_data(name))
            }
            Token::Function => {
                let is_roaming = ROAMING.iter().any(|name| text.eq_ignore_ascii_case(name));
                is_roaming || text.contains(':') || (moves && text.eq_ignore_ascii_case("ROW"))
            }
            Token::SheetRun => true,
            Token::Other => false,
        })
    }

    fn covers_data(&self, name: &str) -> bool {
        self.names.contains(&name.to_lowercase())
    }

    /// The formula, pointing at the cells that it did before the rows went.
    pub fn moved(&self, formula: &str, is_here: bool) -> io::Result<String> {
        self.rewritten(formula, is_here, |area| self.removal.area(area))
    }

    /// Like [`References::moved`], but for a rule on the sheet of data whose first cell has moved up by `rise` rows.
    pub fn moved_rule(&self, formula: &str, rise: isize) -> io::Result<String> {
        self.rewritten(formula, true, |area| self.removal.area_in_rule(area, rise))
    }

    fn rewritten<'a>(
        &self,
        formula: &'a str,
        is_here: bool,
        moved: impl Fn(Area<'a>) -> Option<Area<'a>>,
    ) -> io::Result<String> {
        let mut rewritten = String::new();
        for (text, token) in tokens(formula) {
            match token {
                Token::Cells { sheet, area } if self.is_data_sheet(sheet.as_deref(), is_here) => {
                    let lost = || io::Error::other(format!("the reference `{formula}` is to a row that would go"));
                    rewritten += &moved(area).ok_or_else(lost)?.to_string();
                }
                _ => rewritten += text,
            }
        }
        Ok(rewritten)
    }
}
