//! The one function that fits a system to pairs.

use std::sync::Arc;

use rayon::prelude::*;
use samesay_learn::{Classifier, Confusion, Dataset, Fold, Folds, Learner, Matrix, Split, first_largest};
use samesay_resources::Progress;
use samesay_selection::{Outcome, Selection, select};

use crate::folds::{name_class, pooled};
use crate::predictor::member_scores;
use crate::tuned::TunedEncoder;
use crate::{Error, FeatureTable, Layout, Prediction, Predictor, States, System, Training};

/// Held-out scores of a smaller class are so noisy that calibration could turn a model upside down.
const LEAST_CALIBRATION_CLASS: usize = 20;

/// A system after training.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The positions in the layout of the columns that the predictor reads.
    pub columns: Vec<usize>,
    /// What the fitted feature sets learned.
    pub states: States,
    /// What the learners learned.
    pub predictor: Predictor,
    /// How feature selection went, if the system has it.
    pub selection: Option<Outcome>,
    /// The winner, if the system has a grid of learners.
    pub tuned: Option<Learner>,
    /// If there is one, the predictor reads its logits in place of any columns.
    pub(crate) encoder: Option<Arc<TunedEncoder>>,
    /// What fitting found out about training rows that it had held out, if anything.
    pub(crate) held_out: Option<HeldOut>,
}

/// Predictions for some training rows, each by a model that had not seen it.
#[derive(Clone, Debug)]
pub(crate) struct HeldOut {
    pub positions: Vec<usize>,
    pub predictions: Vec<Prediction>,
    /// The folds that held them out.
    pub folds: Folds,
}

impl HeldOut {
    fn of_all(folds: Folds, by_fold: Vec<Vec<Prediction>>) -> Self {
        let predictions = pooled(&folds.folds, by_fold);
        Self { positions: (0..predictions.len()).collect(), predictions, folds }
    }
}

impl Fitted {
    /// The predictor's input for `rows` of `table`.
    pub fn features(&self, table: &FeatureTable, layout: &Layout, rows: &[usize]) -> Result<Matrix, Error> {
        match &self.encoder {
            Some(encoder) => encoder.logits(table.pairs(rows)),
            None => Ok(table.matrix(layout, &self.states, rows)?.select_columns(&self.columns)),
        }
    }

    /// The predictions for `rows` of `table`.
    pub fn predict(&self, table: &FeatureTable, layout: &Layout, rows: &[usize]) -> Result<Vec<Prediction>, Error> {
        Ok(self.features(table, layout, rows)?.iter_rows().map(|row| self.predictor.predict(row)).collect())
    }

    /// The position in the layout and the mean absolute contribution over `rows` of each column, largest first.
    pub fn importance(
        &self,
        table: &FeatureTable,
        layout: &Layout,
        rows: &[usize],
    ) -> Result<Vec<(usize, f64)>, Error> {
        let mut means: Vec<_> = self.columns.iter().map(|&position| (position, 0.0)).collect();
        if means.is_empty() {
            return Ok(means);
        }
        for row in self.features(table, layout, rows)?.iter_rows() {
            let parts = self.predictor.contributions(row, self.predictor.predict(row).focus()).features;
            means.iter_mut().zip(parts).for_each(|((_, mean), part)| *mean += part.abs() / rows.len() as f64);
        }
        means.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(means)
    }
}

/// Fits `system`, whose columns are `layout`, to the training rows.
pub fn fit(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Fitted, Error> {
    match &layout.finetune {
        Some(finetune) => crate::finetune::fit(system, finetune, layout, training, seed, progress),
        None => fit_features(system, layout, training, seed, progress),
    }
}

/// Selects features, if the system asks for that, and trains its learners on them.
pub(crate) fn fit_features(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<Fitted, Error> {
    let mut job = Job { system, layout, training, seed, progress, columns: (0..layout.columns().count()).collect() };
    let selection = system.select.as_ref().map(|selection| job.search(selection)).transpose()?;
    if let Some(outcome) = &selection {
        job.columns = outcome.columns.clone();
    }
    let calibrates = system.calibrate && training.smallest_class().1 >= LEAST_CALIBRATION_CLASS;
    let best = (system.learners.len() > 1 && !system.calibrate).then(|| job.tune()).transpose()?;
    let learners = if calibrates { &system.learners } else { &system.learners[best.unwrap_or(0)..][..1] };
    let members = || {
        let (data, states) = training.dataset(layout, seed)?;
        Ok::<_, Error>((job.train_all(learners, &data.select_columns(&job.columns))?, states))
    };
    let (members, calibration) = rayon::join(members, || calibrates.then(|| job.calibrate()).transpose());
    let ((members, states), (calibrator, out_of_fold)) = (members?, calibration?.unzip());
    // Selection has seen every row, so with it these predictions are not held out.
    let held_out = out_of_fold.filter(|_| selection.is_none());
    Ok(Fitted {
        columns: job.columns,
        states,
        predictor: Predictor { members, calibrator },
        selection,
        tuned: best.map(|_| learners[0].clone()),
        encoder: None,
        held_out,
    })
}

/// A prediction for each training row by the system fitted without that row's fold.
pub(crate) fn out_of_fold(
    system: &System,
    layout: &Layout,
    training: &Training<'_>,
    seed: u64,
    progress: &dyn Progress,
) -> Result<HeldOut, Error> {
    let folds = training.inner_folds(seed)?;
    let predict = |fold: &Fold| {
        let fitted = fit_features(system, layout, &training.part(&fold.train), seed, progress)?;
        fitted.predict(training.table, layout, &training.part(&fold.test).rows)
    };
    let by_fold = folds.folds.par_iter().map(predict).collect::<Result<_, Error>>()?;
    Ok(HeldOut::of_all(folds, by_fold))
}

struct Job<'a> {
    system: &'a System,
    layout: &'a Layout,
    training: &'a Training<'a>,
    seed: u64,
    progress: &'a dyn Progress,
    columns: Vec<usize>,
}

impl Job<'_> {
    fn search(&self, selection: &Selection) -> Result<Outcome, Error> {
        let parts = self.training.validation(selection.folds, self.seed)?;
        let splits: Vec<_> = parts
            .par_iter()
            .map(|[train, test]| train.split(test, self.layout, self.seed))
            .collect::<Result<_, _>>()?;
        let outcome = select(
            selection,
            &self.system.learners[0],
            &splits,
            self.seed,
            &|| self.progress.interrupted(),
            &mut |step| {
                let names = self.layout.names(&step.columns).join(", ");
                self.progress.detail(&format!(
                    "search's own {} {:.2} with {names}",
                    selection.metric,
                    100.0 * step.score
                ));
            },
        )?;
        if outcome.interrupted { Err(Error::SearchInterrupted(Box::new(outcome))) } else { Ok(outcome) }
    }

    /// The position of the learner with the best mean score; the first of equals.
    fn tune(&self) -> Result<usize, Error> {
        let tuning = self.system.tune.unwrap_or_default();
        let scores = |[train, test]: &[Training<'_>; 2]| {
            let Split { train, test } = self.split(train, test)?;
            let score = |learner| {
                let predicted = self.train(learner, &train)?.predict_all(&test.features);
                Ok(Confusion::new(test.classes, &test.labels, &predicted).score(tuning.metric))
            };
            self.system.learners.par_iter().map(score).collect::<Result<Vec<_>, Error>>()
        };
        let by_fold: Vec<_> =
            self.training.validation(tuning.folds, self.seed)?.par_iter().map(scores).collect::<Result<_, _>>()?;
        let total = |learner: usize| by_fold.iter().map(|scores| scores[learner]).sum::<f64>();
        Ok(first_largest(&(0..self.system.learners.len()).map(total).collect::<Vec<_>>()))
    }

    fn train(&self, learner: &Learner, data: &Dataset) -> Result<Classifier, Error> {
        if self.progress.interrupted() {
            return Err(Error::Interrupted);
        }
        learner.fit(data, self.seed).map_err(|error| name_class(error, self.training.classes))
    }

    fn split(&self, train: &Training<'_>, test: &Training<'_>) -> Result<Split, Error> {
        let Split { train, test } = train.split(test, self.layout, self.seed)?;
        Ok(Split { train: train.select_columns(&self.columns), test: test.select_columns(&self.columns) })
    }

    fn train_all(&self, learners: &[Learner], data: &Dataset) -> Result<Vec<Classifier>, Error> {
        learners.par_iter().map(|learner| self.train(learner, data)).collect()
    }

    /// Fits a linear model to the learners' held-out scores, and predicts each fold from the others.
    fn calibrate(&self) -> Result<(Classifier, HeldOut), Error> {
        let folds = self.training.inner_folds(self.seed)?;
        let held_out_scores = |fold: &Fold| {
            let Split { train, test } =
                self.split(&self.training.part(&fold.train), &self.training.part(&fold.test))?;
            let members = self.train_all(&self.system.learners, &train)?;
            Ok(test.features.iter_rows().map(|row| member_scores(&members, row)).collect())
        };
        let by_fold = folds.folds.par_iter().map(held_out_scores).collect::<Result<_, Error>>()?;
        let scores = pooled::<Vec<f32>>(&folds.folds, by_fold);
        let features = Matrix::new(scores[0].len(), scores.concat());
        let data = Dataset { features, labels: self.training.labels.clone(), classes: self.training.classes.len() };

        let learner = Learner::default();
        let predict = |fold: &Fold| {
            let calibrator = self.train(&learner, &data.select_rows(&fold.train))?;
            Ok(fold.test.iter().map(|&row| Prediction::most_probable(calibrator.probabilities(&scores[row]))).collect())
        };
        let predictions = folds.folds.iter().map(predict).collect::<Result<_, Error>>()?;
        Ok((self.train(&learner, &data)?, HeldOut::of_all(folds, predictions)))
    }
}
