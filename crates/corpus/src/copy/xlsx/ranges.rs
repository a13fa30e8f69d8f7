//! What is laid over the cells of the sheet of data: merges, links, filters, tables, rules, notes and pictures.

use std::io;

use super::area::{Area, Removal};
use super::references::References;
use super::xml::Element;

/// Lists that may not be empty, and whose `count` is optional.
const LISTS: [&str; 8] = [
    "mergeCells",
    "hyperlinks",
    "dataValidations",
    "conditionalFormattings",
    "ignoredErrors",
    "protectedRanges",
    "sparklines",
    "ext",
];

/// Moves an element, and those inside it, with the rows that it covers.
///
/// `rise` is how far the first cell of the enclosing rule has moved up.
pub(super) fn edit(element: &mut Element, references: &References, mut rise: isize) -> io::Result<()> {
    let removal = &references.removal;
    match element.name() {
        // Where the cursor is says nothing about the cells.
        "sheetViews" => return Ok(()),
        "rowBreaks" => return element.edit_each("brk", &mut |page_break| edit_break(page_break, removal)),
        "formula" | "formula1" | "formula2" | "f" if !element.has_children() => {
            element.set_text(&references.moved_rule(&element.text()?, rise)?);
        }
        "sqref" => element.set_text(&removal.areas(&element.text()?)),
        "mergeCell" => check_merge(element, removal)?,
        "hyperlink" => edit_link(element, references, true)?,
        _ => {}
    }
    if let Some(covered) = covered(element)? {
        let left = removal.areas(&covered);
        if left.is_empty() {
            element.remove();
            return Ok(());
        }
        rise = first_row(&covered) - first_row(&left);
        for attribute in ["ref", "sqref"] {
            element.set_attribute(attribute, Some(&left));
        }
    }

    let is_list = LISTS.contains(&element.name()) && element.has_children();
    element.edit_children(&mut |child| edit(child, references, rise))?;
    if is_list && !removal.removed.is_empty() {
        element.set_attribute("count", None);
        if !element.has_children() {
            element.remove();
        }
    }
    Ok(())
}

/// The areas that an element applies to. Newer kinds of rule give them in a child.
fn covered(element: &mut Element) -> io::Result<Option<String>> {
    let mut covered = element.attribute("ref").or_else(|| element.attribute("sqref"));
    element.edit_children(&mut |child| {
        if child.name() == "sqref" {
            covered = Some(child.text()?);
        }
        Ok(())
    })?;
    Ok(covered)
}

fn first_row(areas: &str) -> isize {
    areas.split_whitespace().find_map(Area::parse).map_or(0, |area| *area.rows().start() as isize)
}

fn edit_break(page_break: &mut Element, removal: &Removal) -> io::Result<()> {
    if let Some(row) = page_break.attribute("id").and_then(|row| row.parse::<u32>().ok()) {
        page_break.set_attribute("id", Some(&(removal.row(row as usize + 1) - 1).to_string()));
    }
    Ok(())
}

/// Merged rows keep their value in the first one, which may go.
fn check_merge(merge: &Element, removal: &Removal) -> io::Result<()> {
    let cells = merge.attribute("ref").unwrap_or_default();
    match Area::parse(&cells).map(|area| area.rows()) {
        Some(rows) if rows.start() != rows.end() && removal.touches_data(&rows) => {
            Err(io::Error::other(format!("the cells {cells} are merged across rows; unmerge them")))
        }
        _ => Ok(()),
    }
}

/// Moves the target of a link within the workbook. `is_here` says whether the link is on the sheet of data.
pub(super) fn edit_link(link: &mut Element, references: &References, is_here: bool) -> io::Result<()> {
    if let Some(target) = link.attribute("location") {
        link.set_attribute("location", Some(&references.moved(&target, is_here)?));
    }
    Ok(())
}

/// Moves the box in which a cell's note is shown, or removes it with its row.
pub(super) fn edit_note_box(shape: &mut Element, removal: &Removal) -> io::Result<()> {
    let mut is_removed = false;
    shape.edit_each("Row", &mut |index| {
        let row = row_number(index)?;
        is_removed = removal.removes(row);
        index.set_text(&(removal.row(row) - 1).to_string());
        Ok(())
    })?;
    if is_removed {
        shape.remove();
    }
    Ok(())
}

/// A chart may float beside the data, but a picture there belongs to a row.
pub(super) fn check_drawing(anchor: &mut Element, removal: &Removal) -> io::Result<()> {
    let (mut is_picture, mut top) = (false, None);
    anchor.edit_each("pic", &mut |_| {
        is_picture = true;
        Ok(())
    })?;
    anchor.edit_each("row", &mut |index| {
        top.get_or_insert(row_number(index)?);
        Ok(())
    })?;
    match top.filter(|row| is_picture && removal.data.contains(row)) {
        Some(row) => Err(io::Error::other(format!("the picture in row {row} would not move with its row; remove it"))),
        None => Ok(()),
    }
}

/// Drawings count rows from 0.
fn row_number(index: &Element) -> io::Result<usize> {
    Ok(index.text()?.trim().parse::<u32>().map_err(io::Error::other)? as usize + 1)
}
