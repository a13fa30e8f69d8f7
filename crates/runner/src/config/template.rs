//! A commented starting config for a file of pairs.

use std::path::Path;

use samesay_corpus::{self as corpus, LabelOptions, ReadOptions, Source};
use samesay_engine::{Environment, Error, Setup, texts_of};
use serde::Serialize;

const TEMPLATE: &str = include_str!("template.toml");
/// Fewer if a class is smaller.
const FOLDS: usize = 10;

/// Reads the pairs at `path`, and gives a config for them that is to be saved in `folder`.
pub fn template(
    path: &Path,
    folder: &Path,
    (read, labels): (ReadOptions, LabelOptions),
    setup: Setup,
    environment: &Environment,
) -> Result<String, Error> {
    let source = Source::Files { train: path.into(), test: None };
    let corpus = corpus::load(&source, &read, &labels, &environment.store, 0)?;
    corpus.notes.iter().for_each(|note| environment.progress.note(note));
    let setup = setup.anchored().or_language_of(&texts_of(&corpus.train.pairs), &*environment.progress);

    let [path, folder] =
        [path, &folder.join(".")].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
    let columns = read.columns;
    let mut data =
        line("train", Some(path.strip_prefix(folder).unwrap_or(&path))) + &line("language", Some(&setup.language));
    let named = [("text_a", columns.text_a), ("text_b", columns.text_b), ("label", columns.label)];
    for (key, column) in named.into_iter().chain([("id", columns.id), ("group", columns.group)]) {
        data += &line(key, column);
    }
    data += &(line("encoding", read.encoding) + &line("positive", labels.positive));
    data += &(line("cutoff", labels.cutoff) + &line("label_map", labels.label_map) + &line("task", labels.task));
    let resources = line("annotator", Some(setup.annotator).filter(|choice| *choice != Default::default()))
        + &line("encoders", Some(setup.encoders).filter(|choice| *choice != Default::default()))
        + &line("lexicon", Some(setup.lexicon).filter(|choice| *choice != Default::default()));

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = line("name", Some(stem.replace(|c: char| !c.is_alphanumeric() && c != '_', "-")));
    let sizes = (0..corpus.labels.names().len()).map(|class| corpus.train.count_of(class));
    let folds = sizes.min().unwrap_or(FOLDS).clamp(2, FOLDS).to_string();
    let metric = if corpus.is_graded() { "spearman" } else { "accuracy" };
    Ok(name
        + &resources
        + &TEMPLATE.replace("FOLDS", &folds).replace("METRIC", metric).replace("DATA", data.trim_end()))
}

fn line(key: &str, value: Option<impl Serialize>) -> String {
    let value = value.and_then(|value| toml::Value::try_from(value).ok());
    value.map(|value| format!("{key} = {value}\n")).unwrap_or_default()
}
