//! Reads a labelled file against the classes of a trained model.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{excerpt, listed};
use crate::labelling::{Labelling, affirms, distinct_names, means_paraphrase, refuse_scores};
use crate::lines::Input;
use crate::source::PairFile;
use crate::spelling::{bare_name, canonical, is_missing, value};
use crate::{Error, LabelOptions, LabelledPairs, Labels, ReadOptions, Task, TextPair};

/// Reads a labelled file against a model's `known` classes. Returns the pairs and the notes to print.
///
/// The `given` options win. Those that the model was `trained_with` fill in for the rest, unless they
/// do not fit the file's labels or would merge two classes that are clear as they stand.
pub fn load_against(
    path: &Path,
    read: &ReadOptions,
    given: &LabelOptions,
    known: &Labels,
    trained_with: &LabelOptions,
) -> Result<(LabelledPairs, Vec<String>), Error> {
    against(PairFile::read(Input::open(path)?, read)?, given, known, trained_with)
}

/// Like [`load_against`], but for pairs and labels in memory.
pub fn pairs_against(
    rows: impl IntoIterator<Item = (TextPair, String)>,
    given: &LabelOptions,
    known: &Labels,
    trained_with: &LabelOptions,
) -> Result<(LabelledPairs, Vec<String>), Error> {
    against(PairFile::from_pairs(rows), given, known, trained_with)
}

/// The `known` class that each of another program's answers names, or else the position of one that names none.
///
/// Labels that all spell classes are those classes. Others are read as [`load_against`] reads a file's.
pub fn classes_against(labels: &[&str], known: &Labels, trained_with: &LabelOptions) -> Result<Vec<usize>, usize> {
    if let Some(classes) = labels.iter().map(|label| known.class_of(label)).collect() {
        return Ok(classes);
    }
    if let Some(position) = labels.iter().position(|label| is_missing(label)) {
        return Err(position);
    }
    let (matcher, plain) = (Matcher { file: "", labels: distinct_names(labels), known }, LabelOptions::default());
    let inherited = inherit(&plain, trained_with, known, &matcher.labels);
    if let Ok((rule, options, _)) = matcher.choose(&plain, &inherited)
        && let Some(classes) = labels.iter().map(|label| rule.class_of(options.mapped(label)?).ok()).collect()
    {
        return Ok(classes);
    }
    let is_unknown = |label: &&str| known.class_of(label).is_none();
    let meaningless = labels.iter().position(|label| is_unknown(label) && !affirms(label) && !is_denial(label));
    Err(meaningless.or_else(|| labels.iter().position(is_unknown)).unwrap_or(0))
}

fn against(
    file: PairFile,
    given: &LabelOptions,
    known: &Labels,
    trained_with: &LabelOptions,
) -> Result<(LabelledPairs, Vec<String>), Error> {
    if given.is_graded() || trained_with.is_graded() {
        let label_map = given.label_map.clone().or_else(|| trained_with.label_map.clone());
        let options = LabelOptions { task: Some(Task::Regression), label_map, ..given.clone() };
        let mapped: Vec<_> = file.labels().filter_map(|label| options.mapped(label)).collect();
        let ((labelling, halves), mut notes) = (Labelling::learn(&file.name, &mapped, &options)?, Vec::new());
        return Ok((file.classify(&labelling, &halves, &options, &mut notes)?, notes));
    }
    let labels = distinct_names(&file.labels().collect::<Vec<_>>());
    let matcher = Matcher { file: &file.name, labels, known };
    let inherited = inherit(given, trained_with, known, &matcher.labels);
    let (labelling, options, note) = matcher.choose(given, &inherited).map_err(|error| file.locate(error, given))?;
    let mut notes = Vec::from_iter(note.map(|note| format!("{}: {note}", file.name)));
    let pairs = file.classify(&labelling, known, options, &mut notes)?;
    Ok((pairs, notes))
}

/// The given options, completed from those of training.
fn inherit(given: &LabelOptions, trained: &LabelOptions, known: &Labels, labels: &[&str]) -> LabelOptions {
    let mut options = given.clone();
    options.label_map = options.label_map.or_else(|| trained.label_map.clone());
    if given.cutoff.is_none() && given.positive.is_none() {
        // Labels that never pass 1 are on another scale than a cut-off that does.
        let passes_one = labels.iter().filter_map(|label| value(options.mapped(label)?)).any(|score| score > 1.0);
        options.cutoff = trained.cutoff.filter(|&cutoff| cutoff <= 1.0 || passes_one);
        // Unless it merged the other classes, the positive one is already plain from their order.
        let merged = known.names()[0] == format!("not {}", known.names()[1]);
        options.positive = trained.positive.clone().filter(|_| merged);
    }
    options
}

/// The different labels of a file, and the classes that they must fall into.
struct Matcher<'a> {
    file: &'a str,
    labels: Vec<&'a str>,
    known: &'a Labels,
}

impl Matcher<'_> {
    /// The rule to read by, its options, and what to tell the user about the choice.
    fn choose<'o>(
        &self,
        given: &'o LabelOptions,
        inherited: &'o LabelOptions,
    ) -> Result<(Labelling, &'o LabelOptions, Option<&'static str>), Error> {
        const APPLIED: Option<&str> = Some("its labels are read with the label options of training");
        const SET_ASIDE: Option<&str> =
            Some("its labels are read without the label options of training, which do not fit them");
        if given == inherited {
            return Ok((self.rule(given)?, given, None));
        }
        let (plain, trained) = match (self.rule(given), self.rule(inherited)) {
            (Ok(plain), Ok(trained)) => (plain, trained),
            (Err(_), Ok(trained)) => return Ok((trained, inherited, APPLIED)),
            (plain, Err(_)) => return Ok((plain?, given, SET_ASIDE)),
        };
        match (self.classes(&plain, given), self.classes(&trained, inherited)) {
            (Some(_), None) => Ok((plain, given, SET_ASIDE)),
            (Some(a), Some(b)) if a.len() > 1 && b.len() < 2 => Ok((plain, given, SET_ASIDE)),
            (Some(a), Some(b)) if self.labels.len() == 1 && a != b => {
                let (file, label) = (self.file.to_owned(), self.labels[0].to_owned());
                Err(Error::LabelUnclear { file, label, choices: self.choices() })
            }
            _ => Ok((trained, inherited, APPLIED)),
        }
    }

    /// The classes that the labels fall into, unless one falls into none.
    fn classes(&self, rule: &Labelling, options: &LabelOptions) -> Option<BTreeSet<usize>> {
        self.labels.iter().filter_map(|label| options.mapped(label)).map(|label| rule.class_of(label).ok()).collect()
    }

    fn choices(&self) -> String {
        listed(self.known.names().iter().map(excerpt))
    }

    /// The rule under these options. A label that it does not cover is left to fail in its own row.
    fn rule(&self, options: &LabelOptions) -> Result<Labelling, Error> {
        let names = distinct_names(&self.labels.iter().filter_map(|label| options.mapped(label)).collect::<Vec<_>>());
        let (file, found) = (self.file.to_owned(), listed(names.iter().map(excerpt)));
        let two_classes = self.known.positive().is_some();
        if !two_classes && (options.cutoff.is_some() || options.positive.is_some()) {
            return Err(Error::NotTwoClasses { choices: self.choices() });
        }
        if options.cutoff.is_some() {
            return Ok(Labelling::learn(&file, &names, options)?.0);
        }
        if let Some(positive) = &options.positive {
            let is_positive = |name: &str| canonical(name) == canonical(positive);
            let all_negative = names.len() == 1 && self.known.class_of(positive).is_some();
            if !all_negative && !names.iter().any(|name| is_positive(name)) {
                return Err(Error::NoSuchPositive { file, positive: positive.clone(), choices: found });
            }
            return Ok(by_name(names.iter().map(|&name| (name, usize::from(is_positive(name))))));
        }
        let seen = names.iter().filter(|name| self.known.class_of(name).is_some()).count();
        if two_classes && seen < names.len() {
            refuse_scores(&file, &names)?;
            let is_clear = |yes, no| means_paraphrase(yes, no) && (is_denial(no) || (seen == 0 && !affirms(no)));
            match names[..] {
                [yes, no] | [no, yes] if is_clear(yes, no) => return Ok(by_name([(no, 0), (yes, 1)])),
                [yes] if affirms(yes) => return Ok(by_name([(yes, 1)])),
                // Files without labels often have -1 throughout.
                [no] if is_denial(no) && value(no) != Some(-1.0) => return Ok(by_name([(no, 0)])),
                [_, _] if seen == 0 => return Err(Error::PositiveUnclear { file, choices: found }),
                [_, _, _, ..] if names.iter().all(|name| value(name).is_some()) => {
                    return Err(Error::OtherClasses { file, found, choices: self.choices() });
                }
                _ => {}
            }
        }
        Ok(by_name(self.known.names().iter().map(String::as_str).zip(0..)))
    }
}

fn by_name<'a>(classes: impl IntoIterator<Item = (&'a str, usize)>) -> Labelling {
    Labelling::Names(classes.into_iter().map(|(name, class)| (canonical(name), (name.to_owned(), class))).collect())
}

/// Whether a label plainly means "no paraphrase".
fn is_denial(label: &str) -> bool {
    let name = bare_name(label);
    let negated = ["not", "non", "no"].iter().any(|prefix| name.strip_prefix(prefix).is_some_and(affirms));
    negated || matches!(value(label), Some(0.0 | -1.0)) || ["different", "negative", "neg"].contains(&name.as_str())
}
