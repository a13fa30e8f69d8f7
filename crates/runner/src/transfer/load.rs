//! Reads the corpora of a transfer as one, if their classes and languages agree.

use std::collections::BTreeMap;

use samesay::abstractions::Language;
use samesay_corpus::{Corpus, LabelledPairs, Labels};
use samesay_engine::{language_sample, texts_of};
use samesay_resources::Store;

use super::parts::marked;
use crate::config::{SystemConfig, Transfer};
use crate::data::{load_table, load_test_file};
use crate::{ConfigFile, Error};

/// The training and dev pairs of every corpus that is trained on, and the test pairs of every one that is scored.
/// The classes are spelled as in the first.
pub(crate) fn load_corpora(file: &ConfigFile, transfer: &Transfer, store: &Store, seed: u64) -> Result<Corpus, Error> {
    let trained_on = transfer.trained_on();
    let mut corpora: Vec<(&str, Corpus)> = Vec::new();
    for &name in &trained_on {
        let (key, data) = (key(name), &file.config.corpora[name]);
        if !data.has_training_pairs() {
            let message = format!("`{name}` is trained on, so give it one of `corpus`, `train` and `translations`");
            return Err(file.error(&key, message));
        }
        corpora.push((name, load_table(file, &key, data, store, seed)?));
    }
    for name in transfer.test.iter().filter(|name| !trained_on.contains(&name.as_str())) {
        let data = &file.config.corpora[name];
        let corpus = match &data.test {
            Some(path) if !data.has_training_pairs() => load_test_file(file, data, path, &corpora[0].1)?,
            _ => load_table(file, &key(name), data, store, seed)?,
        };
        corpora.push((name, corpus));
    }

    for (name, corpus) in &corpora {
        check_task(file, (name, corpus), (corpora[0].0, &corpora[0].1))?;
        check_classes(file, (name, &corpus.labels), (corpora[0].0, &corpora[0].1.labels))?;
        if !corpus.has_test_set() && transfer.test.iter().any(|tested| tested == name) {
            return Err(file.error(&key(name), no_test_pairs(name)));
        }
    }
    check_order(file, &corpora[..trained_on.len()])?;
    let language = shared_language(file, &corpora)?;
    Ok(Corpus { language, ..join(corpora, transfer) })
}

fn key(name: &str) -> String {
    format!("corpora.{name}")
}

fn no_test_pairs(name: &str) -> String {
    format!(
        "`{name}` has no test pairs to score on; give it `test` or `test_share`, or, to score on the whole of a file, \
         name that file as `test` in place of `train`"
    )
}

fn check_task(file: &ConfigFile, (name, corpus): (&str, &Corpus), first: (&str, &Corpus)) -> Result<(), Error> {
    let [graded, other] = match (corpus.is_graded(), first.1.is_graded()) {
        (true, false) => [name, first.0],
        (false, true) => [first.0, name],
        _ => return Ok(()),
    };
    let message = format!(
        "`{graded}` has `task = \"regression\"` and `{other}` does not; give it to both, or make classes with `cutoff`"
    );
    Err(file.error(&key(name), message))
}

/// A system is the same for every training set, so their labels must agree on whether it is ordered, or it must say.
fn check_order(file: &ConfigFile, trained_on: &[(&str, Corpus)]) -> Result<(), Error> {
    let named = |entailment| trained_on.iter().find(|(_, corpus)| corpus.names_entailment() == entailment);
    let is_open = |system: &SystemConfig| matches!(system, SystemConfig::Fitted(system) if system.ordered.is_none());
    let (Some((one, _)), Some((other, _)), Some(index)) =
        (named(true), named(false), file.config.systems.iter().position(is_open))
    else {
        return Ok(());
    };
    let message = format!(
        "the labels of `{one}` name entailment, which makes a system ordered, and those of `{other}` do not; \
         give this system `ordered = true` or `ordered = false`"
    );
    Err(file.error(&format!("system.{index}"), message))
}

/// Two classes match any two, since the second is always the positive one. More must have the same names.
fn check_classes(file: &ConfigFile, own: (&str, &Labels), first: (&str, &Labels)) -> Result<(), Error> {
    let ((name, labels), (first_name, first_labels)) = (own, first);
    let [names, first_names] = [labels, first_labels].map(Labels::names);
    let is_in_place = |(class, label): (usize, &String)| first_labels.class_of(label) == Some(class);
    if names.len() == first_names.len() && (names.len() == 2 || names.iter().enumerate().all(is_in_place)) {
        return Ok(());
    }
    let message = format!(
        "the classes of `{name}`, {names:?}, cannot be matched with those of `{first_name}`, {first_names:?}; \
         give them the same names with `label_map`, or make two classes of each with `positive` or `cutoff`"
    );
    Err(file.error(&key(name), message))
}

/// The one language of the corpora, unless none of them shows its own.
fn shared_language(file: &ConfigFile, corpora: &[(&str, Corpus)]) -> Result<Option<String>, Error> {
    let mut first: Option<(&str, Language)> = None;
    for (name, corpus) in corpora {
        let key = format!("{}.language", key(name));
        let stated = file.config.corpora[*name].language.as_deref().or(corpus.language.as_deref());
        let Some(code) = stated.or_else(|| recognised(corpus)) else { continue };
        let own = Language::new(code).map_err(|error| file.error(&key, error))?;
        match &first {
            None => first = Some((name, own)),
            Some((_, language)) if language.code == own.code => {}
            Some((first_name, language)) => {
                let message = format!(
                    "`{name}` is in {} and `{first_name}` in {}, but a system reads one language; to read them all \
                     alike, give each corpus the same `language`, such as \"und\", which has no word lists or parser",
                    own.name, language.name
                );
                return Err(file.error(&key, message));
            }
        }
    }
    Ok(first.map(|(_, language)| language.code))
}

fn recognised(corpus: &Corpus) -> Option<&'static str> {
    let (_, part) = corpus.parts().next()?;
    Language::recognise(language_sample(&texts_of(&part.pairs))).map(|found| found.code)
}

fn join(corpora: Vec<(&str, Corpus)>, transfer: &Transfer) -> Corpus {
    let mut all = corpora[0].1.without_pairs();
    let (trained_on, mut tests) = (transfer.trained_on(), BTreeMap::<_, LabelledPairs>::new());
    for (name, corpus) in corpora {
        if trained_on.contains(&name) {
            all.train.append(marked(corpus.train, name));
            all.dev.append(marked(corpus.dev, name));
        }
        tests.insert(name, corpus.test);
        all.files.extend(corpus.files.into_iter().map(|(file, checksum)| (format!("{name}: {file}"), checksum)));
        all.notes.extend(corpus.notes.iter().map(|note| format!("{name}: {note}")));
    }
    for name in &transfer.test {
        all.test.append(marked(tests.remove(name.as_str()).unwrap_or_default(), name));
    }
    all
}
