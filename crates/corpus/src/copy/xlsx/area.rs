//! References such as `B2`, `$A$1:$C$9`, `A:A` and `2:5`, and where they point once rows have gone.

use std::fmt;
use std::ops::RangeInclusive;

pub(super) const LAST_ROW: usize = 1 << 20;

/// One end of an area.
#[derive(Clone, Copy)]
struct Corner<'a> {
    /// As written. Empty for a whole row.
    column: &'a str,
    /// From 1. `None` for a whole column.
    row: Option<usize>,
    /// Whether the row has a `$`.
    is_fixed: bool,
}

impl<'a> Corner<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[before.len()..];
        let row = if digits.is_empty() { None } else { Some(digits.parse().ok()?) };
        let column = before.strip_suffix('$').unwrap_or(before);
        let letters = column.strip_prefix('$').unwrap_or(column);
        let is_column = letters.len() <= 3 && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_row = row.map_or(!letters.is_empty(), |row| (1..=LAST_ROW).contains(&row));
        (is_column && is_row).then_some(Self { column, row, is_fixed: column.len() < before.len() })
    }
}

impl fmt::Display for Corner<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Some(row) => write!(formatter, "{}{}{row}", self.column, if self.is_fixed { "$" } else { "" }),
            None => formatter.write_str(self.column),
        }
    }
}

/// A cell, or a rectangle of cells.
#[derive(Clone, Copy)]
pub(super) struct Area<'a> {
    first: Corner<'a>,
    last: Option<Corner<'a>>,
}

impl<'a> Area<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        match text.split_once(':') {
            Some((first, last)) => Some(Self { first: Corner::parse(first)?, last: Some(Corner::parse(last)?) }),
            None => {
                let first = Corner::parse(text).filter(|cell| cell.row.is_some() && !cell.column.is_empty())?;
                Some(Self { first, last: None })
            }
        }
    }

    pub fn rows(&self) -> RangeInclusive<usize> {
        let (first, last) = (self.first.row.unwrap_or(1), self.last.unwrap_or(self.first).row.unwrap_or(LAST_ROW));
        first.min(last)..=first.max(last)
    }

    /// The index of its first column, from 0.
    pub fn column(&self) -> u32 {
        let letters = self.first.column.bytes().filter(u8::is_ascii_alphabetic);
        letters.fold(0, |sum, letter| sum * 26 + u32::from(letter.to_ascii_uppercase() - b'A') + 1).saturating_sub(1)
    }
}

impl fmt::Display for Area<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            Some(last) => write!(formatter, "{}:{last}", self.first),
            None => self.first.fmt(formatter),
        }
    }
}

/// The rows that go from a sheet, numbered from 1.
pub(super) struct Removal {
    /// In ascending order.
    pub removed: Vec<usize>,
    /// The rows of data, any of which might have gone.
    pub data: RangeInclusive<usize>,
}

impl Removal {
    pub fn removes(&self, row: usize) -> bool {
        self.removed.binary_search(&row).is_ok()
    }

    /// The new number of a row or, if it goes, of the next one that stays.
    pub fn row(&self, row: usize) -> usize {
        row - self.removed.partition_point(|&removed| removed < row)
    }

    pub fn touches_data(&self, rows: &RangeInclusive<usize>) -> bool {
        rows.start() <= self.data.end() && self.data.start() <= rows.end()
    }

    /// What is left of an area, if anything.
    pub fn area<'a>(&self, mut area: Area<'a>) -> Option<Area<'a>> {
        let (top, bottom) = area.rows().into_inner();
        // An area that reaches the foot of the sheet is meant to have no end.
        let (top, bottom) = (self.row(top), if bottom == LAST_ROW { bottom } else { self.row(bottom + 1) - 1 });
        area.first.row = area.first.row.and(Some(top));
        if let Some(last) = &mut area.last {
            last.row = last.row.and(Some(bottom));
        }
        (top <= bottom).then_some(area)
    }

    /// What is left of a list of areas, such as `A1:A9 C3`.
    pub fn areas(&self, list: &str) -> String {
        let left = |text: &str| match Area::parse(text) {
            Some(area) => self.area(area).map(|area| area.to_string()),
            None => Some(text.to_owned()),
        };
        list.split_whitespace().filter_map(left).collect::<Vec<_>>().join(" ")
    }

    /// An area in a rule that is written for a cell which has moved up by `rise` rows.
    pub fn area_in_rule<'a>(&self, area: Area<'a>, rise: isize) -> Option<Area<'a>> {
        let follow = |corner: Corner<'a>, fixed: Option<Corner<'a>>| match corner.row {
            Some(row) if !corner.is_fixed => {
                Some(Corner { row: Some(row.checked_add_signed(-rise)?.max(1)), ..corner })
            }
            _ => fixed,
        };
        let left = self.area(area);
        let last = match area.last {
            Some(last) => Some(follow(last, left.and_then(|left| left.last))?),
            None => None,
        };
        Some(Area { first: follow(area.first, left.map(|left| left.first))?, last })
    }
}
