//! Fits a system of feature sets: selection, the choice among learners, and calibration.

use rayon::prelude::*;
use samesay_learn::{Classifier, Dataset, Fold, Learner, Matrix, MaxEnt, Split, first_largest};
use samesay_resources::Progress;
use samesay_selection::{Outcome, Selection, select};

use crate::cut::Block;
use crate::folds::{name_class, pooled};
use crate::predictor::member_scores;
use crate::scorer::FeatureScorer;
use crate::{Error, Extractor, Fitted, HeldOut, Layout, Predictor, Scorer, System, Training};

/// Held-out scores of a smaller class are so noisy that calibration could turn a model upside down.
const LEAST_CALIBRATION_CLASS: usize = 20;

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

    // The scorer keeps only the columns that it reads, so that it loads and computes no others.
    let names = layout.names(&job.columns);
    let sets: Vec<_> = layout.blocks.iter().map(|block| block.set.clone()).collect();
    let read = Layout::new(Block::named(&sets, &names)?, layout.variant.clone());
    let extractor = Extractor::trained(training.table.pipeline.clone(), read, states);
    let scorer = Scorer::Features(
        FeatureScorer::new(extractor, &names, Predictor { members, calibrator, grade_range: training.grade_range })?
            .into(),
    );
    Ok(Fitted { scorer, columns: job.columns, selection, tuned: best.map(|_| learners[0].clone()), held_out })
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
        let selection = &Selection { metric: self.training.suited(selection.metric), ..selection.clone() };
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
                let metric = self.training.suited(tuning.metric);
                Ok(metric.score(test.truth(), &self.train(learner, &train)?.answers(&test.features, metric)))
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
        let data = self.training.labelled(features);

        // Grades come on any scale, and the penalty must mean the same on all of them.
        let learner = Learner::MaxEnt(MaxEnt { standardize: data.is_graded(), ..MaxEnt::default() });
        let predict = |fold: &Fold| {
            let members = vec![self.train(&learner, &data.select_rows(&fold.train))?];
            let calibrator = Predictor { members, calibrator: None, grade_range: self.training.grade_range };
            Ok(fold.test.iter().map(|&row| calibrator.predict(&scores[row])).collect())
        };
        let predictions = folds.folds.iter().map(predict).collect::<Result<_, Error>>()?;
        Ok((self.train(&learner, &data)?, HeldOut::of_all(folds, predictions)))
    }
}
