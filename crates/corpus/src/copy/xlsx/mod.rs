//! Removes rows from one sheet of a workbook, as Excel does, by editing the XML inside it.
//!
//! Nothing is recalculated here, so a formula whose value could change is refused.

mod area;
mod cells;
mod formula;
mod package;
mod ranges;
mod references;
mod xml;

use std::io;

use self::area::{Area, Removal};
use self::cells::Cells;
use self::package::{Link, Package};
use self::references::References;
use self::xml::Element;
use crate::Row;

pub(super) fn copy(bytes: &[u8], sheet: &str, rows: &[Row], kept: &[bool]) -> io::Result<Vec<u8>> {
    let mut package = Package::open(bytes)?;
    let root = package.links("")?.into_iter().find(|link| link.kind == "officeDocument");
    let workbook = root.map_or_else(|| "xl/workbook.xml".to_owned(), |link| link.part);
    let links = package.links(&workbook)?;
    let sheets = sheets(&package.read(&workbook)?, &links)?;
    let Some((_, data_part)) = sheets.iter().find(|(name, _)| name == sheet) else {
        return Err(io::Error::other(format!("the sheet `{sheet}` cannot be found in it")));
    };

    let mut references = References { sheet: sheet.to_owned(), removal: removal(rows, kept), names: Vec::new() };
    references.names = table_names(&mut package, data_part)?;
    add_defined_names(&package.read(&workbook)?, &mut references)?;

    for (name, part) in &sheets {
        package.edit(part, |document| edit_sheet(document, name, &references))?;
        edit_charts(&mut package, part, &references)?;
    }
    for link in package.links(data_part)? {
        edit_attachment(&mut package, &link, &references)?;
    }
    package.edit(&workbook, |document| edit_formulas(document, "definedName", &references))?;
    for link in &links {
        match link.kind.as_str() {
            // The order of calculation lists cells by position. Excel builds it again.
            "calcChain" => package.remove(&workbook, link)?,
            "pivotCacheDefinition" => package.edit(&link.part, |document| edit_pivot(document, &references))?,
            _ => {}
        }
    }
    package.into_bytes()
}

fn removal(rows: &[Row], kept: &[bool]) -> Removal {
    let lines = rows.iter().map(|row| row.line);
    let mut removed: Vec<_> = lines.clone().zip(kept).filter(|(_, is_kept)| !**is_kept).map(|(line, _)| line).collect();
    removed.sort_unstable();
    removed.dedup();
    Removal { removed, data: lines.clone().min().unwrap_or(1)..=lines.max().unwrap_or(0) }
}

/// The name and the part of each sheet.
fn sheets(workbook: &str, links: &[Link]) -> io::Result<Vec<(String, String)>> {
    let mut sheets = Vec::new();
    xml::find(workbook, "sheet", &mut |sheet| {
        let link = links.iter().find(|link| sheet.attribute("id").as_ref() == Some(&link.id));
        sheets.extend(sheet.attribute("name").zip(link.map(|link| link.part.clone())));
        Ok(())
    })?;
    Ok(sheets)
}

fn table_names(package: &mut Package, sheet: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for link in package.links(sheet)?.iter().filter(|link| link.kind == "table") {
        xml::find(&package.read(&link.part)?, "table", &mut |table| {
            names.extend(table.attribute("displayName").map(|name| name.to_lowercase()));
            Ok(())
        })?;
    }
    Ok(names)
}

/// Adds the names that stand for rows of data, directly or through other names.
fn add_defined_names(workbook: &str, references: &mut References) -> io::Result<()> {
    let mut others = Vec::new();
    xml::find(workbook, "definedName", &mut |name| {
        others.push((name.attribute("name").unwrap_or_default().to_lowercase(), name.text()?));
        Ok(())
    })?;
    loop {
        let found: Vec<_> = others.extract_if(.., |(_, text)| references.depends_on_other_rows(text, None)).collect();
        if found.is_empty() {
            return Ok(());
        }
        references.names.extend(found.into_iter().map(|(name, _)| name));
    }
}

fn edit_sheet(document: &str, name: &str, references: &References) -> io::Result<String> {
    let mut cells = Cells::new(references, name);
    let mut edit_section = |section: &mut Element| match section.name() {
        "sheetData" => section.edit_children(&mut |row| cells.edit_row(row)),
        _ if name == references.sheet => ranges::edit(section, references, 0),
        "hyperlinks" => section.edit_children(&mut |link| ranges::edit_link(link, references, false)),
        _ => edit_rules_elsewhere(section, references),
    };
    xml::edit(document, &mut |sheet| sheet.edit_children(&mut edit_section))
}

/// On another sheet, a list of choices may be drawn from the data.
fn edit_rules_elsewhere(element: &mut Element, references: &References) -> io::Result<()> {
    if element.has_children() {
        return element.edit_children(&mut |child| edit_rules_elsewhere(child, references));
    }
    if element.name() == "f" || element.name().starts_with("formula") {
        element.set_text(&references.moved(&element.text()?, false)?);
    }
    Ok(())
}

/// Moves the formulas in the elements of this name, which lie outside any sheet.
fn edit_formulas(document: &str, name: &str, references: &References) -> io::Result<String> {
    xml::find(document, name, &mut |formula| {
        formula.set_text(&references.moved(&formula.text()?, false)?);
        Ok(())
    })
}

fn edit_charts(package: &mut Package, sheet: &str, references: &References) -> io::Result<()> {
    for drawing in package.links(sheet)?.iter().filter(|link| link.kind == "drawing") {
        for chart in package.links(&drawing.part)?.iter().filter(|link| link.kind == "chart") {
            package.edit(&chart.part, |document| edit_formulas(document, "f", references))?;
        }
    }
    Ok(())
}

fn edit_pivot(document: &str, references: &References) -> io::Result<String> {
    xml::find(document, "worksheetSource", &mut |source| {
        let is_data = source.attribute("sheet").as_ref() == Some(&references.sheet);
        if is_data { ranges::edit(source, references, 0) } else { Ok(()) }
    })
}

/// Edits a part that belongs to the sheet of data.
fn edit_attachment(package: &mut Package, link: &Link, references: &References) -> io::Result<()> {
    let removal = &references.removal;
    let mut edit_root = |root: &mut Element| match link.kind.as_str() {
        "table" => edit_table(root, references),
        "vmlDrawing" => root.edit_each("shape", &mut |shape| ranges::edit_note_box(shape, removal)),
        "drawing" => root.edit_children(&mut |anchor| ranges::check_drawing(anchor, removal)),
        "pivotTable" => Err(io::Error::other("a pivot table shares the sheet; move it to a sheet of its own")),
        _ => ranges::edit(root, references, 0),
    };
    match link.kind.as_str() {
        "table" | "vmlDrawing" | "drawing" | "pivotTable" | "comments" | "threadedComment" => {
            package.edit(&link.part, |document| xml::edit(document, &mut edit_root))
        }
        _ => Ok(()),
    }
}

fn edit_table(table: &mut Element, references: &References) -> io::Result<()> {
    let cells = table.attribute("ref").unwrap_or_default();
    let height = |area: Area| area.rows().count();
    let before = Area::parse(&cells).map_or(0, height);
    let after = Area::parse(&cells).and_then(|area| references.removal.area(area)).map_or(0, height);
    if after < before.min(2) {
        return Err(io::Error::other(format!("the table in {cells} would be left without rows")));
    }
    ranges::edit(table, references, 0)
}
