//! Combines TOML tables while every value keeps the span of the line that it came from.

use std::path::Path;

use samesay::ModelName;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The keys that hold paths, with `*` for any key.
const PATHS: [&str; 9] = [
    "data.train",
    "data.dev",
    "data.test",
    "data.translations",
    "annotator.model",
    "annotator.files",
    "report.published",
    "report.tags",
    "import.*",
];
/// The keys that hold paths only if such a file exists, and otherwise names.
const PATHS_OR_NAMES: [&str; 3] = ["lexicon.thesaurus", "lexicon.vectors", "encoders.*"];

/// Giving a key of the first list drops the inherited keys of the second, or all of them if it is empty.
const RIVALS: [(&str, &[&str], &[&str]); 4] = [
    ("data", &["corpus", "train", "translations"], &["corpus", "train", "translations", "dev", "test"]),
    ("data", &["test", "test_corpus", "test_share"], &["test", "test_corpus", "test_share", "test_options"]),
    ("annotator", &["kind"], &["model", "files", "command"]),
    ("learner", &["kind"], &[]),
];

/// Adds to `table` whatever it lacks of `defaults`, table within table. A list is taken whole.
pub(super) fn inherit<'a>(table: &mut DeTable<'a>, mut defaults: DeTable<'a>) {
    if table.contains_key("seed") || table.contains_key("seeds") {
        defaults = keeping(defaults, |key| !matches!(key, "seed" | "seeds"));
    }
    for (key, default) in defaults {
        match (table.get_mut(&key).map(Spanned::get_mut), default.get_ref().clone()) {
            (None, _) => drop(table.insert(key, default)),
            (Some(DeValue::Table(own)), DeValue::Table(inherited)) if key.get_ref() == "corpora" => {
                inherit_corpora(own, inherited);
            }
            (Some(DeValue::Table(own)), DeValue::Table(inherited)) => inherit_as(key.get_ref(), own, inherited),
            // `learner.l2 = 3` over `learner = "maxent"`.
            (Some(DeValue::Table(own)), DeValue::String(_)) if key.get_ref() == "learner" => {
                own.entry(Spanned::new(key.span(), "kind".into())).or_insert(default);
            }
            _ => {}
        }
    }
}

/// Like [`inherit`], but for the table called `name`, whose own keys drop their rivals.
fn inherit_as<'a>(name: &str, own: &mut DeTable<'a>, mut inherited: DeTable<'a>) {
    for (_, given, dropped) in RIVALS.iter().filter(|(table, ..)| *table == name) {
        if given.iter().any(|&key| own.contains_key(key)) {
            inherited = keeping(inherited, |key| !dropped.is_empty() && !dropped.contains(&key));
        }
    }
    inherit(own, inherited);
}

/// Each corpus inherits from its namesake, as `[data]` does.
fn inherit_corpora<'a>(own: &mut DeTable<'a>, inherited: DeTable<'a>) {
    for (name, default) in inherited {
        match (own.get_mut(&name).map(Spanned::get_mut), default.get_ref().clone()) {
            (None, _) => drop(own.insert(name, default)),
            (Some(DeValue::Table(corpus)), DeValue::Table(inherited)) => inherit_as("data", corpus, inherited),
            _ => {}
        }
    }
}

/// A child's `[data]` replaces its parent's transfer, and its `[transfer]` the parent's `[data]`.
pub(super) fn without_rival_pairs<'a>(parent: DeTable<'a>, child: &DeTable<'a>) -> DeTable<'a> {
    keeping(parent, |key| match key {
        "data" => !child.contains_key("transfer"),
        "corpora" | "transfer" => !child.contains_key("data"),
        _ => true,
    })
}

pub(super) fn keeping(table: DeTable<'_>, keep: impl Fn(&str) -> bool) -> DeTable<'_> {
    table.into_iter().filter(|(key, _)| keep(key.get_ref())).collect()
}

/// Each `[[system]]` of a config.
pub(super) fn systems<'t, 'a>(root: &'t mut DeTable<'a>) -> impl Iterator<Item = &'t mut DeTable<'a>> {
    let list = match root.get_mut("system").map(Spanned::get_mut) {
        Some(DeValue::Array(systems)) => systems.as_mut(),
        _ => &mut [],
    };
    list.iter_mut().filter_map(|system| match system.get_mut() {
        DeValue::Table(system) => Some(system),
        _ => None,
    })
}

/// Makes the paths of a parent config, which lies in `offset` as seen from `folder`, relative to `folder`.
pub(super) fn rebase(root: &mut DeTable<'_>, folder: &Path, offset: &Path) {
    rebase_corpora(root, offset);
    for key in PATHS.iter().chain(&PATHS_OR_NAMES) {
        let (table, name) = key.split_once('.').expect("each has a table");
        let Some(DeValue::Table(table)) = root.get_mut(table).map(Spanned::get_mut) else { continue };
        let is_path = |text: &str| PATHS.contains(key) || folder.join(offset).join(text).exists();
        for (_, value) in table.iter_mut().filter(|(own, _)| name == "*" || own.get_ref() == name) {
            rebase_value(value.get_mut(), offset, &is_path);
        }
    }
    let is_model_file =
        |name: &str| !matches!(ModelName::resolve(name.as_ref(), &folder.join(offset)), Ok(ModelName::Fast));
    for system in systems(root) {
        if let Some(value) = system.get_mut("predictions") {
            rebase_value(value.get_mut(), offset, &|_| true);
        }
        if let Some(value) = system.get_mut("model") {
            rebase_value(value.get_mut(), offset, &is_model_file);
        }
    }
}

fn rebase_corpora(root: &mut DeTable<'_>, offset: &Path) {
    let Some(DeValue::Table(corpora)) = root.get_mut("corpora").map(Spanned::get_mut) else { return };
    for (_, corpus) in corpora.iter_mut() {
        let DeValue::Table(corpus) = corpus.get_mut() else { continue };
        for key in PATHS.iter().filter_map(|key| key.strip_prefix("data.")) {
            if let Some(value) = corpus.get_mut(key) {
                rebase_value(value.get_mut(), offset, &|_| true);
            }
        }
    }
}

fn rebase_value(value: &mut DeValue<'_>, offset: &Path, is_path: &dyn Fn(&str) -> bool) {
    match value {
        DeValue::String(path) if is_path(path) => *path = offset.join(&**path).to_string_lossy().into_owned().into(),
        DeValue::Array(values) => values.iter_mut().for_each(|value| rebase_value(value.get_mut(), offset, is_path)),
        _ => {}
    }
}
