//! The rows and cells of a sheet.

use std::collections::HashMap;
use std::io;

use calamine::expand_shared_formula;

use super::area::{Area, LAST_ROW};
use super::references::References;
use super::xml::Element;
use crate::table::workbook::cell_name;

/// A row and a column, from 0.
type Position = (u32, u32);

/// Goes through the rows of one sheet in order.
pub(super) struct Cells<'a> {
    references: &'a References,
    sheet: &'a str,
    /// The present row, from 1.
    row: usize,
    /// Formulas that several cells share, by their index, with the cell that they are written for.
    shared: HashMap<String, (String, Position)>,
}

impl<'a> Cells<'a> {
    pub fn new(references: &'a References, sheet: &'a str) -> Self {
        Self { references, sheet, row: 0, shared: HashMap::new() }
    }

    fn is_data_sheet(&self) -> bool {
        self.sheet == self.references.sheet
    }

    pub fn edit_row(&mut self, row: &mut Element) -> io::Result<()> {
        let number = row.attribute("r").and_then(|number| number.parse().ok());
        self.row = number.unwrap_or(self.row + 1).clamp(1, LAST_ROW);
        let removal = &self.references.removal;
        let new_row = if self.is_data_sheet() { removal.row(self.row) } else { self.row };
        row.set_attribute("r", Some(&new_row.to_string()));
        let mut next_column = 0;
        row.edit_children(&mut |cell| {
            let column = cell.attribute("r").and_then(|name| Some(Area::parse(&name)?.column())).unwrap_or(next_column);
            next_column = column + 1;
            if new_row != self.row {
                cell.set_attribute("r", Some(&cell_name(new_row, column as usize)));
            }
            cell.edit_children(&mut |child| if child.name() == "f" { self.edit_formula(child, column) } else { Ok(()) })
        })?;
        if self.is_data_sheet() && removal.removes(self.row) {
            row.remove();
        }
        Ok(())
    }

    fn edit_formula(&mut self, element: &mut Element, column: u32) -> io::Result<()> {
        let formula = self.written_out(element, (self.row as u32 - 1, column))?;
        let removal = &self.references.removal;
        let own_row = self.is_data_sheet().then_some(self.row);
        let is_shared = element.attribute("t").as_deref() == Some("shared");
        let filled = element.attribute("ref").filter(|_| self.is_data_sheet() && !is_shared);
        let filled_rows = filled.as_deref().and_then(Area::parse).map(|area| area.rows());
        let fills_other_rows =
            filled_rows.is_some_and(|rows| rows.start() != rows.end() && removal.touches_data(&rows));
        if fills_other_rows || self.references.depends_on_other_rows(&formula, own_row) {
            return Err(io::Error::other(format!(
                "the formula in {} of the sheet `{}` may give another value once rows have gone; replace it with its value",
                cell_name(self.row, column as usize),
                self.sheet
            )));
        }
        if own_row.is_some_and(|row| removal.removes(row)) {
            return Ok(());
        }
        element.set_text(&self.references.moved(&formula, self.is_data_sheet())?);
        if is_shared {
            // The cell that holds the shared text may be one that goes.
            for attribute in ["t", "si", "ref"] {
                element.set_attribute(attribute, None);
            }
        }
        if let Some(filled) = filled {
            element.set_attribute("ref", Some(&removal.areas(&filled)));
        }
        Ok(())
    }

    /// The formula of one cell, even if it shares that of another.
    fn written_out(&mut self, element: &Element, position: Position) -> io::Result<String> {
        let formula = element.text()?;
        let Some(index) = element.attribute("si") else { return Ok(formula) };
        if !formula.is_empty() {
            self.shared.insert(index, (formula.clone(), position));
            return Ok(formula);
        }
        let (shared, origin) =
            self.shared.get(&index).ok_or_else(|| io::Error::other("a shared formula is missing"))?;
        expand_shared_formula(shared, *origin, position).map_err(io::Error::other)
    }
}
