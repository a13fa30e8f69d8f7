//! Checks the names in `[corpora]` and `[transfer]`, before anything is read.

use std::collections::BTreeSet;

use samesay_resources::Progress;

use super::parts::ID_SIGN;
use crate::config::{Compare, Config, Data, POOL_SIGN, Transfer};
use crate::{ConfigFile, Error};

/// Fails unless the config has either `[data]`, or a `[transfer]` among its own corpora.
pub(crate) fn check(file: &ConfigFile) -> Result<(), Error> {
    let Config { corpora, transfer, .. } = &file.config;
    let Some(transfer) = transfer else {
        if corpora.is_empty() {
            return Ok(());
        }
        return Err(file.error("corpora", "add a [transfer] that says which corpora to `train` and to `test` on"));
    };
    if file.has("data") {
        return Err(file.error("data", "[transfer] stands in place of [data]; put these keys under [corpora.NAME]"));
    }
    if corpora.is_empty() {
        return Err(file.error("transfer", "describe each corpus in a table [corpora.NAME], with the keys of [data]"));
    }
    if let Some(name) = corpora.keys().find(|name| !is_corpus_name(name)) {
        let message = format!("the name of a corpus cannot be empty, or have `{POOL_SIGN}` or `{ID_SIGN}` in it");
        return Err(file.error(&format!("corpora.{name}"), message));
    }
    check_names(file, "transfer.test", &transfer.test)?;
    check_training_sets(file, transfer)
}

fn is_corpus_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(POOL_SIGN) && !name.contains(ID_SIGN)
}

fn check_training_sets(file: &ConfigFile, transfer: &Transfer) -> Result<(), Error> {
    if transfer.train.is_empty() {
        return Err(file.error("transfer.train", "name at least one corpus"));
    }
    for (index, set) in transfer.train.iter().enumerate() {
        let key = format!("transfer.train.{index}");
        check_names(file, &key, &set.0)?;
        if transfer.train[..index].contains(set) {
            return Err(file.error(&key, format!("`{}` is listed twice", set.name())));
        }
    }
    Ok(())
}

/// Fails unless the list at `key` names some corpora, each once.
fn check_names(file: &ConfigFile, key: &str, names: &[String]) -> Result<(), Error> {
    if names.is_empty() {
        return Err(file.error(key, "name at least one corpus"));
    }
    let (corpora, mut seen) = (&file.config.corpora, BTreeSet::new());
    for (index, name) in names.iter().enumerate() {
        let key = format!("{key}.{index}");
        if !corpora.contains_key(name) {
            let known = corpora.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            let pooling = if name.contains(POOL_SIGN) { ". To pool for training, give an inner list" } else { "" };
            return Err(file.error(&key, format!("[corpora] has no `{name}`; choose from {known}{pooling}")));
        }
        if !seen.insert(name) {
            return Err(file.error(&key, format!("`{name}` is listed twice")));
        }
    }
    Ok(())
}

/// Tells of the keys of a transfer that ask for what only an experiment on one `[data]` gives. They are no error,
/// since a parent config may need them.
pub(crate) fn note_unused_keys(config: &Config, progress: &dyn Progress) {
    let keys = keys_for_one_corpus(config);
    if config.transfer.is_some() && !keys.is_empty() {
        progress.note(&format!("a transfer does not use these keys: {}", keys.join(", ")));
    }
}

fn keys_for_one_corpus(config: &Config) -> Vec<&'static str> {
    let (Config { compare, report, corpora, .. }, usual) = (config, Compare::default());
    let in_a_corpus = |has: fn(&Data) -> bool| corpora.values().any(has);
    let keys = [
        ("compare.folds", ![0, usual.folds].contains(&compare.folds)),
        ("compare.repeats", compare.repeats != usual.repeats),
        ("compare.baseline", compare.baseline.is_some()),
        ("compare.bootstrap", ![0, usual.bootstrap].contains(&compare.bootstrap)),
        ("compare.nested", compare.nested),
        ("report.published", report.published.is_some()),
        ("report.learning_curve", !report.learning_curve.is_empty()),
        ("report.tags", report.tags.is_some()),
        ("fold", in_a_corpus(|data| data.fold.is_some())),
        ("tags", in_a_corpus(|data| data.tags.is_some())),
    ];
    keys.into_iter().filter(|&(_, is_given)| is_given).map(|(key, _)| key).collect()
}
