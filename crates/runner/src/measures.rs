//! The metrics of a task, and how a system does on them.

use samesay_corpus::{Corpus, LabelledPairs, Task};
use samesay_learn::{Answers, Metric, Truth, interval};

use crate::config::SystemConfig;
use crate::{ConfigFile, Error};

/// One metric of one system, from 0 to 1 or, for a correlation, from −1 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Measure {
    pub value: f64,
    pub interval: (f64, f64),
}

/// The metrics that the tables of `corpus` show.
pub(crate) fn metrics(corpus: &Corpus) -> &'static [Metric] {
    if corpus.is_graded() { &Metric::OF_GRADES } else { &Metric::OF_CLASSES }
}

/// What is known of `pairs`, which have the classes of `corpus`.
pub(crate) fn truth<'a>(corpus: &Corpus, pairs: &'a LabelledPairs) -> Truth<'a> {
    Truth { classes: corpus.labels.names().len(), labels: &pairs.classes, grades: &pairs.targets }
}

/// `None` if `metric` reads scores and the answers have none.
pub(crate) fn measure(metric: Metric, truth: Truth<'_>, answers: &Answers, seed: u64) -> Option<Measure> {
    let is_measurable = metric.counts_classes() || !answers.scores.is_empty();
    is_measurable
        .then(|| Measure { value: metric.score(truth, answers), interval: interval(metric, truth, answers, seed) })
}

/// The config with Spearman's correlation in place of each default metric, if its task is regression. A metric or a
/// learner of the other task is an error.
pub(crate) fn with_suited_metrics(file: &ConfigFile) -> Result<ConfigFile, Error> {
    let mut suited = file.clone();
    let config = &mut suited.config;
    let is_graded = config.first_data().task == Some(Task::Regression);
    let mut chosen = vec![("compare.metric".to_owned(), &mut config.compare.metric, Metric::Accuracy)];
    for (index, system) in config.systems.iter_mut().enumerate() {
        let SystemConfig::Fitted(system) = system else { continue };
        for learner in system.learners.iter().filter(|_| is_graded) {
            learner.validate_for_grades().map_err(|error| file.error(&format!("system.{index}.learner"), error))?;
        }
        let key = |table| format!("system.{index}.{table}.metric");
        chosen.extend(system.select.as_mut().map(|select| (key("select"), &mut select.metric, Metric::F1)));
        chosen.extend(system.tune.as_mut().map(|tune| (key("tune"), &mut tune.metric, Metric::Accuracy)));
    }
    for (key, metric, default) in chosen {
        if is_graded && *metric == default {
            *metric = Metric::Spearman;
        } else if is_graded && !metric.is_correlation() {
            return Err(file.error(&key, "regression is scored by `pearson` or `spearman`"));
        } else if !is_graded && metric.is_correlation() {
            return Err(file.error(&key, format!("`{metric}` needs `task = \"regression\"` under [data]")));
        }
    }
    Ok(suited)
}

/// The mean and sample standard deviation of two values or more.
pub(crate) fn mean_and_deviation(values: &[f64]) -> [f64; 2] {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    [mean, (squares / (values.len() as f64 - 1.0)).sqrt()]
}
