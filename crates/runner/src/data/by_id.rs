//! Files that are joined to the pairs by id: columns computed elsewhere, and a person's tags.

use std::collections::HashMap;
use std::path::Path;

use samesay::features::{Column, FeatureSet};
use samesay_corpus::{Corpus, Row, RowReader};
use samesay_resources::{Advice, FrontEnd};

/// The columns that pairs are exported under. An imported file may keep them, and they are not taken for features.
pub const PAIR_COLUMNS: [&str; 6] = ["id", "part", "source_id", "text_a", "text_b", "label"];

/// A table that has a column of ids.
pub(crate) struct Sheet {
    /// What messages call it.
    pub name: String,
    /// In lower case.
    pub header: Vec<String>,
    pub rows: Vec<Row>,
    /// The position of the column of ids.
    pub id: usize,
}

impl Sheet {
    /// Reads a table whose ids are under `own_id` or else under `id`.
    pub fn read(path: &Path, own_id: Option<&str>) -> Result<Self, String> {
        let id_names: Vec<_> = own_id.into_iter().chain(["id"]).map(str::to_lowercase).collect();
        let is_id = |cell: &str| id_names.contains(&cell.to_lowercase());
        let table = RowReader::open(path, None, &is_id).map_err(|error| error.worded(FrontEnd::Config))?;
        let header: Vec<_> = table.header().unwrap_or_default().iter().map(|name| name.to_lowercase()).collect();
        let name = path.display().to_string();
        let id = id_names.iter().find_map(|id| header.iter().position(|name| name == id));
        let id = id.ok_or_else(|| format!("{name} has no `id` column"))?;
        let rows = table.collect::<Result<_, _>>().map_err(|error| error.worded(FrontEnd::Config))?;
        Ok(Self { name, header, rows, id })
    }

    /// The position of the column called `name`.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|own| own == name)
    }

    /// The message for a cell that is not what was `expected`.
    pub fn wrong_cell(&self, row: &Row, column: usize, expected: &str) -> String {
        let (cell, heading) = (row.cell(column), &self.header[column]);
        format!("{}, line {}: `{cell}` under `{heading}` is not {expected}", self.name, row.line)
    }
}

/// A table in which no id is repeated.
pub(crate) struct ById {
    pub sheet: Sheet,
    positions: HashMap<String, usize>,
}

impl ById {
    pub fn new(sheet: Sheet) -> Result<Self, String> {
        let mut positions = HashMap::new();
        for (position, row) in sheet.rows.iter().enumerate() {
            let id = row.cell(sheet.id);
            if let Some(earlier) = positions.insert(id.to_owned(), position) {
                let (name, earlier) = (&sheet.name, sheet.rows[earlier].line);
                return Err(format!("{name} has the id `{id}` twice, on lines {earlier} and {}", row.line));
            }
        }
        Ok(Self { sheet, positions })
    }

    /// The place among the rows of a pair, whose id an export may have guarded against spreadsheets.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).or_else(|| self.positions.get(&*samesay_corpus::inert(id))).copied()
    }

    fn get(&self, id: &str) -> Option<&Row> {
        Some(&self.sheet.rows[self.position(id)?])
    }
}

/// The feature set `name` from the file at `path`, which must have a finite value for every pair.
pub(crate) fn imported_set<'a>(
    name: &str,
    path: &Path,
    corpora: impl Iterator<Item = &'a Corpus>,
) -> Result<FeatureSet, String> {
    let (file, shown) = (ById::new(Sheet::read(path, None)?)?, path.display());
    let is_feature = |(_, name): &(usize, &String)| !name.is_empty() && !PAIR_COLUMNS.contains(&name.as_str());
    let features: Vec<_> = file.sheet.header.iter().enumerate().filter(is_feature).collect();
    if features.is_empty() {
        return Err(format!("{shown} has no column of features"));
    }
    let mut values = HashMap::new();
    for id in corpora.flat_map(Corpus::parts).flat_map(|(_, part)| &part.pairs).map(|pair| &pair.id) {
        let missing =
            || format!("{shown} has no row for the pair `{id}`; `samesay pairs` exports every pair with its id");
        let row = file.get(id).ok_or_else(missing)?;
        let value = |&(column, _): &(usize, &String)| {
            let number = row.cell(column).parse::<f32>().ok().filter(|number| number.is_finite());
            number.ok_or_else(|| file.sheet.wrong_cell(row, column, "a finite number such as 0.25"))
        };
        values.insert(id.clone(), features.iter().map(value).collect::<Result<_, _>>()?);
    }
    let columns = features.iter().map(|(_, column)| Column::new(format!("{name}.{column}"), *column)).collect();
    Ok(FeatureSet::imported(name, columns, values))
}

/// The `tags` cell of each scored pair that the file at `path` lists.
pub(crate) fn tags_by_row(path: &Path, corpus: &Corpus) -> Result<Vec<Option<String>>, String> {
    let (file, shown) = (ById::new(Sheet::read(path, None)?)?, path.display());
    let column = file.sheet.column("tags").ok_or_else(|| format!("{shown} has no `tags` column"))?;
    let cell = |row: &Row| row.cell(column).to_owned();
    let tags: Vec<_> = corpus.scored().pairs.iter().map(|pair| file.get(&pair.id).map(cell)).collect();
    match file.sheet.rows.len().saturating_sub(tags.iter().flatten().count()) {
        0 => Ok(tags),
        strays => Err(format!("{strays} of the ids in {shown} are not those of pairs that this experiment scores")),
    }
}
