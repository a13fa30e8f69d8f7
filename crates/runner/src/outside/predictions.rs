//! A table of another program's answers, joined to the pairs by id.

use std::collections::{BTreeSet, HashMap, HashSet};

use samesay_corpus::{Column, Corpus, LabelledPairs, inert};
use samesay_engine::Prediction;
use samesay_resources::{Progress, sha256_file};

use super::answers::Answers;
use crate::ConfigFile;
use crate::config::{OutsideSystem, ScoreOn};
use crate::data::{ById, Sheet};

/// An answer for every pair that an experiment scores, and perhaps for others of its pairs.
pub(crate) struct Predictions {
    /// By the pairs' stable ids.
    answers: HashMap<String, Prediction>,
    pub labels_only: bool,
    pub checksum: String,
}

impl Predictions {
    pub fn read(
        file: &ConfigFile,
        system: &OutsideSystem,
        corpora: &[&Corpus],
        progress: &dyn Progress,
    ) -> Result<Self, String> {
        let data = &file.config.data;
        let path = file.resolve(system.predictions.as_deref().expect("an outside system without a model has them"));
        // `samesay predict --id` keeps the column's name.
        let own_id = match &data.id {
            Some(Column::Name(name)) => Some(name.as_str()),
            _ => None,
        };
        let mut sheet = Sheet::read(&path, own_id)?;
        keep_one_system(&mut sheet, system)?;
        let Answers { predictions, labels_only } = Answers::read(&sheet, corpora[0])?;
        let metric = file.config.compare.metric;
        if labels_only && !metric.counts_classes() {
            return Err(format!("{} has no probabilities, which `compare.metric = \"{metric}\"` needs", sheet.name));
        }
        let table = ById::new(sheet)?;

        let mut rows = HashMap::new();
        for corpus in corpora {
            rows.extend(join(&table, corpus, data.id.is_some())?);
        }
        // There the test pairs are left out, though the file may have them.
        if data.score_on != ScoreOn::Folds {
            refuse_strays(&table, &rows.values().copied().collect())?;
        }
        let train = &corpora[0].train;
        let covered = train.pairs.iter().filter(|pair| rows.contains_key(&*pair.id)).count();
        if (1..train.len()).contains(&covered) {
            let (name, all) = (&system.name, train.len());
            progress.note(&format!(
                "`{name}` has {covered} of the {all} training pairs, so it stays out of the fold tests"
            ));
        }
        Ok(Self {
            answers: rows.into_iter().map(|(id, row)| (id.to_owned(), predictions[row].clone())).collect(),
            labels_only,
            checksum: sha256_file(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?,
        })
    }

    /// An answer for each pair of `part`, if there is one for all of them.
    pub fn answers(&self, part: &LabelledPairs) -> Option<Vec<Prediction>> {
        part.pairs.iter().map(|pair| self.answers.get(&pair.id).cloned()).collect()
    }
}

/// Drops the rows of the other systems from a table such as a run's `predictions.csv`.
fn keep_one_system(sheet: &mut Sheet, system: &OutsideSystem) -> Result<(), String> {
    let file = &sheet.name;
    let Some(column) = sheet.column("system") else {
        return match system.from_system {
            Some(_) => Err(format!("{file} has no `system` column for `from_system` to choose by")),
            None => Ok(()),
        };
    };
    let names: BTreeSet<_> = sheet.rows.iter().map(|row| row.cell(column)).collect();
    if names.len() == 1 && system.from_system.is_none() {
        return Ok(());
    }
    let wanted = system.from_system.as_ref().unwrap_or(&system.name);
    let is_wanted = |name: &str| name == wanted || name == inert(wanted);
    if !names.iter().any(|name| is_wanted(name)) {
        let names = Vec::from_iter(names).join(", ");
        return Err(format!("{file} has no system called `{wanted}`; set `from_system` to one of {names}"));
    }
    sheet.rows.retain(|row| is_wanted(row.cell(column)));
    Ok(())
}

/// The table's row for each pair that it has, by the pair's stable id. Every scored pair must have one.
fn join<'a>(table: &ById, corpus: &'a Corpus, has_own_ids: bool) -> Result<Vec<(&'a str, usize)>, String> {
    let scored = corpus.scored();
    let missing: Vec<_> = scored.pairs.iter().filter(|pair| table.position(&pair.id).is_none()).collect();
    let Some(first) = missing.first() else {
        let ids = corpus.parts().flat_map(|(_, part)| &part.pairs).map(|pair| &*pair.id);
        return Ok(ids.filter_map(|id| Some((id, table.position(id)?))).collect());
    };
    // A test file whose own ids are also used in training knows nothing of the numbers that tell them apart.
    let as_read: Vec<_> = scored.source_ids.iter().filter_map(|id| table.position(id)).collect();
    if has_own_ids && HashSet::<_>::from_iter(&as_read).len() == scored.len() {
        return Ok(scored.pairs.iter().map(|pair| &*pair.id).zip(as_read).collect());
    }
    let advice = match has_own_ids {
        true => "`samesay pairs` exports every pair with its id",
        false => "use the ids of `samesay pairs`, or name the column of your own with `data.id`",
    };
    let example = table.sheet.rows.first().map_or("", |row| row.cell(table.sheet.id));
    let advice = format!("its first id is `{example}`; {advice}");
    let (file, count, all) = (&table.sheet.name, missing.len(), scored.len());
    Err(format!("{file} has no row for {count} of the {all} scored pairs, such as `{}`; {advice}", first.id))
}

fn refuse_strays(table: &ById, joined: &HashSet<usize>) -> Result<(), String> {
    let Sheet { name, rows, id, .. } = &table.sheet;
    let Some(stray) = (0..rows.len()).find(|row| !joined.contains(row)).map(|row| &rows[row]) else { return Ok(()) };
    let (count, line) = (rows.len() - joined.len(), stray.line);
    Err(format!(
        "{name} has ids that no pair of this experiment has: {count}, such as `{}` on line {line}",
        stray.cell(*id)
    ))
}
