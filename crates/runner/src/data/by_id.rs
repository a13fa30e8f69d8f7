//! Files that are joined to the pairs by id: columns computed elsewhere, and a person's tags.

use std::collections::HashMap;
use std::path::Path;

use samesay::features::{Column, FeatureSet};
use samesay_corpus::{Corpus, RowReader};
use samesay_resources::{Advice, FrontEnd};

/// The columns that pairs are exported under. An imported file may keep them, and they are not taken for features.
pub const PAIR_COLUMNS: [&str; 6] = ["id", "part", "source_id", "text_a", "text_b", "label"];

/// A file's header in lower case, and its rows by id.
struct ById {
    header: Vec<String>,
    rows: HashMap<String, (usize, Vec<String>)>,
}

impl ById {
    fn read(path: &Path) -> Result<Self, String> {
        let is_id = |cell: &str| cell.eq_ignore_ascii_case("id");
        let table = RowReader::open(path, None, &is_id).map_err(|error| error.worded(FrontEnd::Config))?;
        let header: Vec<_> = table.header().unwrap_or_default().iter().map(|name| name.to_lowercase()).collect();
        let name = path.display();
        let id = header.iter().position(|name| name == "id").ok_or_else(|| format!("{name} has no `id` column"))?;
        let mut rows = HashMap::new();
        for row in table {
            let row = row.map_err(|error| error.worded(FrontEnd::Config))?;
            let id = row.cells.get(id).cloned().unwrap_or_default();
            if let Some((earlier, _)) = rows.insert(id.clone(), (row.line, row.cells)) {
                return Err(format!("{name} has the id `{id}` twice, on lines {earlier} and {}", row.line));
            }
        }
        Ok(Self { header, rows })
    }

    /// The line and cells of a pair, whose id an export may have guarded against spreadsheets.
    fn get(&self, id: &str) -> Option<&(usize, Vec<String>)> {
        self.rows.get(id).or_else(|| self.rows.get(&*samesay_corpus::inert(id)))
    }
}

/// The feature set `name` from the file at `path`, which must have a finite value for every pair.
pub(crate) fn imported_set<'a>(
    name: &str,
    path: &Path,
    corpora: impl Iterator<Item = &'a Corpus>,
) -> Result<FeatureSet, String> {
    let (file, shown) = (ById::read(path)?, path.display());
    let is_feature = |(_, name): &(usize, &String)| !name.is_empty() && !PAIR_COLUMNS.contains(&name.as_str());
    let features: Vec<_> = file.header.iter().enumerate().filter(is_feature).collect();
    if features.is_empty() {
        return Err(format!("{shown} has no column of features"));
    }
    let mut values = HashMap::new();
    for id in corpora.flat_map(Corpus::parts).flat_map(|(_, part)| &part.pairs).map(|pair| &pair.id) {
        let missing =
            || format!("{shown} has no row for the pair `{id}`; `samesay pairs` exports every pair with its id");
        let (line, cells) = file.get(id).ok_or_else(missing)?;
        let value = |&(position, column): &(usize, &String)| {
            let cell = cells.get(position).map_or("", String::as_str);
            let number = cell.parse::<f32>().ok().filter(|number| number.is_finite());
            number.ok_or_else(|| {
                format!("{shown}, line {line}: `{cell}` under `{column}` is not a finite number such as 0.25")
            })
        };
        values.insert(id.clone(), features.iter().map(value).collect::<Result<_, _>>()?);
    }
    let columns = features.iter().map(|(_, column)| Column::new(format!("{name}.{column}"), *column)).collect();
    Ok(FeatureSet::imported(name, columns, values))
}

/// The `tags` cell of each scored pair that the file at `path` lists.
pub(crate) fn tags_by_row(path: &Path, corpus: &Corpus) -> Result<Vec<Option<String>>, String> {
    let (file, shown) = (ById::read(path)?, path.display());
    let column =
        file.header.iter().position(|name| name == "tags").ok_or_else(|| format!("{shown} has no `tags` column"))?;
    let cell = |(_, cells): &(usize, Vec<String>)| cells.get(column).cloned().unwrap_or_default();
    let tags: Vec<_> = corpus.scored().pairs.iter().map(|pair| file.get(&pair.id).map(cell)).collect();
    match file.rows.len().saturating_sub(tags.iter().flatten().count()) {
        0 => Ok(tags),
        strays => Err(format!("{strays} of the ids in {shown} are not those of pairs that this experiment scores")),
    }
}
