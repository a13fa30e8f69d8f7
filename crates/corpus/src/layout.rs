//! Finds the columns of a pair: by the user's choice, by usual names, or by content.

use std::collections::BTreeSet;

use samesay_resources::Setting;

use crate::error::{excerpt, listed};
use crate::spelling::{bare_name, value};
use crate::{Column, Columns, Error, RowReader, TextListOptions};

/// What a column can be for. Its usual names are written without case, spaces or punctuation.
struct Role {
    description: &'static str,
    setting: Setting,
    names: &'static str,
}

const TEXT_A: Role = Role {
    description: "the first text",
    setting: Setting::TextA,
    names: "sentence1 sentencea sent1 senta s1 text1 texta question1 questiona q1 1string string1 \
            phrase1 firstsentence premise a",
};
const TEXT_B: Role = Role {
    description: "the second text",
    setting: Setting::TextB,
    names: "sentence2 sentenceb sent2 sentb s2 text2 textb question2 questionb q2 2string string2 \
            phrase2 secondsentence hypothesis b",
};
const LABEL: Role = Role {
    description: "the label",
    setting: Setting::Label,
    names: "label labels goldlabel gold class quality target isduplicate duplicate isparaphrase \
            paraphrase same score similarity similarityscore relatednessscore entailmentjudgment \
            entailmentlabel",
};
const TEXT: Role = Role {
    description: "the text",
    setting: Setting::Column,
    names: "text texts sentence sentences question questions headline title query message content body",
};
const ID: Role = Role { description: "the id", setting: Setting::Id, names: "id pairid idx index" };
const GROUP: Role = Role { description: "the group", setting: Setting::Group, names: "" };
const SCOPE: Role = Role { description: "what rows must agree on", setting: Setting::Within, names: "" };
const KEPT: Role = Role { description: "what is kept", setting: Setting::Keep, names: "" };

impl Role {
    fn is_usual(&self, heading: &str) -> bool {
        let heading = bare_name(heading);
        self.names.split_whitespace().any(|name| name == heading)
    }
}

/// Whether a cell is the usual or the given name of a column.
pub(crate) fn is_column_name(cell: &str, columns: &Columns) -> bool {
    // Sentences are ruled out first, since every cell of the first rows is asked about.
    (cell.len() <= 40 && !cell.ends_with(['.', '?', '!']))
        && [TEXT_A, TEXT_B, LABEL, ID].iter().any(|role| role.is_usual(cell))
        || columns.given().any(|column| column.names(cell))
}

/// The position of each part of a pair in a row, from 0.
pub(crate) struct PairLayout {
    pub text_a: usize,
    pub text_b: usize,
    pub id: Option<usize>,
    pub group: Option<usize>,
    /// Every column that could be the label. Only a reader that needs labels minds if it is not one.
    labels: Vec<usize>,
}

impl PairLayout {
    pub fn find(table: &RowReader, columns: &Columns) -> Result<Self, Error> {
        let locate =
            |column: &Option<Column>, role| column.as_ref().map(|column| locate(table, column, role)).transpose();
        let (a, b) = (locate(&columns.text_a, &TEXT_A)?, locate(&columns.text_b, &TEXT_B)?);
        let label = locate(&columns.label, &LABEL)?;
        let (id, group) = (locate(&columns.id, &ID)?, locate(&columns.group, &GROUP)?);
        let taken = [a, b, label, id, group];
        let mut free: Vec<_> = (0..table.width()).filter(|&c| !taken.contains(&Some(c))).collect();
        let usual = |role: &Role, free: &[usize]| -> Vec<usize> {
            let header = table.header().unwrap_or_default();
            let is_usual = |&column: &usize| header.get(column).is_some_and(|name| role.is_usual(name));
            free.iter().copied().filter(is_usual).collect()
        };

        let missing = usize::from(a.is_none()) + usize::from(b.is_none());
        let mut texts = text_columns(table, &free, missing).into_iter();
        let mut text = |given: Option<usize>, role| match given.or_else(|| texts.next()) {
            Some(column) => Ok(column),
            None => only(table, &usual(role, &free), role),
        };
        let (text_a, text_b) = (text(a, &TEXT_A)?, text(b, &TEXT_B)?);
        if text_a == text_b || label == Some(text_a) || label == Some(text_b) {
            return Err(Error::SharedColumn { file: table.name().to_owned(), found: found(table) });
        }
        free.retain(|column| ![text_a, text_b].contains(column));

        let labels = match (label, table.header()) {
            (Some(column), _) => vec![column],
            (None, Some(_)) => usual(&LABEL, &free),
            (None, None) => label_columns(table, &free, text_a.min(text_b)),
        };
        // `index` is often a leftover of pandas, so a column called an id comes first.
        let is_index = |&column: &usize| describe(table, column).to_lowercase().contains('x');
        let id = id.or_else(|| usual(&ID, &free).into_iter().min_by_key(is_index));
        Ok(Self { text_a, text_b, id, group, labels })
    }

    /// The label column, if exactly one could be it.
    pub fn label(&self) -> Option<usize> {
        self.labels.first().copied().filter(|_| self.labels.len() == 1)
    }

    /// The label column, or an error that names the choices.
    pub fn require_label(&self, table: &RowReader) -> Result<usize, Error> {
        only(table, &self.labels, &LABEL)
    }
}

/// Among the column names of a table in memory, the positions of the two texts and, if it is `labelled`, the label.
pub fn find_columns(header: Vec<String>, columns: &Columns, labelled: bool) -> Result<Vec<usize>, Error> {
    let table = RowReader::of_header(header);
    let is_bare_pair = table.width() == 2 && !labelled && *columns == Columns::default();
    let layout = match PairLayout::find(&table, columns) {
        Err(Error::ColumnNotFound { .. }) if is_bare_pair => return Ok(vec![0, 1]),
        found => found?,
    };
    let label = labelled.then(|| layout.require_label(&table)).transpose()?;
    Ok([layout.text_a, layout.text_b].into_iter().chain(label).collect())
}

/// The positions of the columns that are carried through.
pub(crate) fn kept_columns(table: &RowReader, keep: &[Column]) -> Result<Vec<usize>, Error> {
    keep.iter().map(|column| locate(table, column, &KEPT)).collect()
}

/// Whether a cell is the usual or the given name of a column in a list of single texts.
pub(crate) fn is_text_name(cell: &str, options: &TextListOptions) -> bool {
    let is_among = |given: &[Column]| (0..given.len()).any(|start| spelled_length(&given[start..], cell).is_some());
    (cell.len() <= 40 && !cell.ends_with(['.', '?', '!']))
        && [TEXT, ID, TEXT_A, TEXT_B].iter().any(|role| role.is_usual(cell))
        || options.columns.iter().chain(&options.within).chain(&options.id).any(|column| column.names(cell))
        || cell.contains(',') && (is_among(&options.columns) || is_among(&options.within))
}

/// The positions of the columns of a list of single texts, from 0.
pub(crate) struct TextLayout {
    /// At least one.
    pub texts: Vec<usize>,
    pub within: Vec<usize>,
    pub id: Option<usize>,
}

impl TextLayout {
    pub fn find(table: &RowReader, options: &TextListOptions) -> Result<Self, Error> {
        let id = options.id.as_ref().map(|column| locate(table, column, &ID)).transpose()?;
        let within = locate_all(table, &options.within, &SCOPE)?;
        let mut texts = locate_all(table, &options.columns, &TEXT)?;
        if texts.is_empty() {
            texts.push(text_column(table, &[&within, id.as_slice()].concat())?);
        }
        Ok(Self { texts, within, id })
    }
}

/// The positions of a list of columns, which may have been cut at a comma inside a name.
fn locate_all(table: &RowReader, mut given: &[Column], role: &Role) -> Result<Vec<usize>, Error> {
    let mut positions = Vec::new();
    while let Some(first) = given.first() {
        let header = table.header().unwrap_or_default().iter();
        let spelled = header.filter_map(|heading| Some((spelled_length(given, heading)?, heading))).max();
        let (length, column) = match spelled {
            Some((length, heading)) => (length, Column::Name(heading.clone())),
            None => (1, first.clone()),
        };
        positions.push(locate(table, &column, role)?);
        given = &given[length..];
    }
    Ok(positions)
}

/// How many of the first columns spell a heading that has commas, if they do.
fn spelled_length(given: &[Column], heading: &str) -> Option<usize> {
    let pieces: Vec<_> = heading.split(',').map(|piece| piece.trim().to_lowercase()).collect();
    let spelled = given.get(..pieces.len())?.iter().map(|column| column.to_string().to_lowercase());
    (pieces.len() > 1 && spelled.eq(pieces.iter().cloned())).then_some(pieces.len())
}

/// The column of a list of single texts: the one with a usual name, or the only one with phrases.
fn text_column(table: &RowReader, taken: &[usize]) -> Result<usize, Error> {
    let free: Vec<_> = (0..table.width()).filter(|column| !taken.contains(column)).collect();
    let header = table.header().unwrap_or_default();
    let named = free.iter().copied().filter(|&column| header.get(column).is_some_and(|name| TEXT.is_usual(name)));
    let phrases = mostly(table, &free, |cell| cell.contains(' '));
    let likely = [named.collect(), phrases].into_iter().find(|columns: &Vec<_>| !columns.is_empty());
    only(table, &likely.unwrap_or(free), &TEXT)
}

fn locate(table: &RowReader, column: &Column, role: &Role) -> Result<usize, Error> {
    let header = table.header().unwrap_or_default();
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..header.len()).filter(|&index| matches(&header[index])).collect()
    };
    let candidates = match column {
        Column::Number(number) => number.checked_sub(1).filter(|&c| c < table.width()).into_iter().collect(),
        Column::Name(name) if header.contains(name) => matching(&|heading| heading == name),
        Column::Name(_) => matching(&|heading| column.names(heading)),
    };
    if candidates.is_empty() {
        let (file, column) = (table.name().to_owned(), format!("`{column}`"));
        return Err(Error::NoSuchColumn { file, column, setting: role.setting, found: found(table) });
    }
    only(table, &candidates, role)
}

fn only(table: &RowReader, candidates: &[usize], role: &Role) -> Result<usize, Error> {
    let (file, setting, role) = (table.name().to_owned(), role.setting, role.description);
    match candidates {
        [column] => Ok(*column),
        [] => Err(Error::ColumnNotFound { file, role, setting, found: found(table) }),
        _ => {
            let choices = listed(candidates.iter().map(|&column| describe(table, column)));
            Err(Error::AmbiguousColumn { file, role, setting, choices })
        }
    }
}

/// The `count` columns that hold text, in a file without a header or of two unknown names; none if that is unclear.
fn text_columns(table: &RowReader, free: &[usize], count: usize) -> Vec<usize> {
    let is_known = |name: &String| [TEXT_A, TEXT_B, LABEL, ID].iter().any(|role| role.is_usual(name));
    let phrases = mostly(table, free, |cell| cell.contains(' '));
    let guesses = match table.header() {
        None => vec![phrases, mostly(table, free, |cell| value(cell).is_none())],
        Some([a, b]) if !is_known(a) && !is_known(b) => vec![phrases],
        Some(_) => Vec::new(),
    };
    guesses.into_iter().find(|columns| columns.len() == count).unwrap_or_default()
}

/// The `free` columns in which most cells pass `test`.
fn mostly(table: &RowReader, free: &[usize], test: fn(&str) -> bool) -> Vec<usize> {
    let passes = |&column: &usize| {
        let cells = table.preview(column);
        2 * cells.iter().filter(|cell| test(cell)).count() > cells.len()
    };
    free.iter().copied().filter(passes).collect()
}

/// In a file without a header, the columns that are neither empty nor ids before the texts.
fn label_columns(table: &RowReader, free: &[usize], first_text: usize) -> Vec<usize> {
    let could_be_label = |&column: &usize| {
        let cells = table.preview(column);
        let distinct = cells.iter().collect::<BTreeSet<_>>().len() == cells.len();
        let graded = cells.iter().any(|cell| value(cell).is_some_and(|score| score.fract() != 0.0));
        let is_id = column < first_text && cells.len() > 2 && distinct && !graded;
        !cells.is_empty() && !is_id
    };
    free.iter().copied().filter(could_be_label).collect()
}

/// A column's number, with its name or else its first cell.
fn describe(table: &RowReader, column: usize) -> String {
    let sign = match table.header() {
        Some(header) => header.get(column).map(String::as_str),
        None => table.preview(column).first().copied(),
    };
    format!("{} {}", column + 1, excerpt(sign.unwrap_or_default()))
}

fn found(table: &RowReader) -> String {
    let columns = listed((0..table.width()).map(|column| describe(table, column)));
    match (table.width(), table.header()) {
        (1, _) => format!("it has one column, {columns}, with no comma, semicolon or tab after it"),
        (_, Some(_)) => format!("its columns are {columns}"),
        (_, None) => format!("it has no header, and its columns begin {columns}"),
    }
}
