//! Computes the features of many pairs for many systems, doing each piece of work once.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use samesay_abstractions::{Pair, check_texts};
use samesay_corpus::TextPair;
use samesay_features::{Evidence, FeatureSet, Needs};
use samesay_learn::Matrix;
use samesay_resources::{Progress, Silent};

use crate::coverage::Coverage;
use crate::cut::Block;
use crate::layout::Variant;
use crate::live::LiveSentences;
use crate::order::TextOrder;
use crate::pretrained::{in_chunks, measure};
use crate::states::States;
use crate::{Environment, Error, Layout, Pipeline};

/// Pairs are annotated this many at a time, which bounds the memory that annotations take.
const BATCH: usize = 2048;

/// What is wanted under one variant: the fixed columns side by side in each row, and the evidence
/// of the fitted sets likewise.
struct Sheet {
    variant: Variant,
    fixed: Vec<Block>,
    fitted: Vec<Block>,
    /// At least 1, so that rows can be told apart.
    width: usize,
    values: Vec<f32>,
    evidence: Vec<Vec<Evidence>>,
}

/// Where a sheet has one block of a layout.
enum Place {
    Values(Vec<usize>),
    Evidence(usize),
}

/// The feature values of a list of pairs. It holds no labels.
pub struct FeatureTable<'a> {
    pub(crate) pipeline: Arc<Pipeline>,
    pairs: &'a [TextPair],
    sheets: Vec<Sheet>,
    pub(crate) coverage: Coverage,
}

impl<'a> FeatureTable<'a> {
    /// Computes every column of `layouts` for data to learn from. It loads what they read, shows its progress, and
    /// refuses word vectors that have almost none of the words.
    pub fn compute(
        pipeline: &Arc<Pipeline>,
        pairs: &'a [TextPair],
        layouts: &[&Layout],
        environment: &Environment,
    ) -> Result<Self, Error> {
        layouts.iter().try_for_each(|layout| pipeline.load(layout, &environment.store))?;
        let table = Self::compute_loaded(pipeline, pairs, layouts, Some(environment), &*environment.progress);
        environment.progress.finish();
        let table = table?;
        table.coverage.check(pipeline)?;
        Ok(table)
    }

    /// Computes with assets that are loaded already. As a `stage` of its own, it starts progress bars and uses the cache.
    pub(crate) fn compute_loaded(
        pipeline: &Arc<Pipeline>,
        pairs: &'a [TextPair],
        layouts: &[&Layout],
        stage: Option<&Environment>,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        check_pairs(pairs)?;
        let needs: Needs = layouts.iter().map(|layout| layout.needs).collect();
        let mut sheets = sheets(layouts, pairs.len());
        let mut sentences = LiveSentences::new(pairs);
        let coverage = Coverage::default();

        let stages = stage.map_or(&Silent as &dyn Progress, |environment| &*environment.progress);
        let cache = stage.and_then(|environment| environment.cache.as_ref());
        let mut from_models = BTreeMap::new();
        for set in layouts.iter().flat_map(|layout| layout.sets()) {
            let model = set.encoder().and_then(|(role, _)| pipeline.encoder(role));
            let Some(model) = model.filter(|_| !from_models.contains_key(&set.name)) else { continue };
            stages.start(&set.name, Some(pairs.len() as u64));
            let values = in_chunks(pairs, progress, |chunk| {
                let values = measure((&set.name, pipeline.setup.encoders.precision), model, chunk, cache);
                stages.advance(chunk.len() as u64);
                values
            })?;
            model.report_cuts(progress);
            from_models.insert(&set.name, values);
        }

        stages.start("features", Some(pairs.len() as u64));
        for batch in (0..pairs.len()).step_by(BATCH).map(|start| start..pairs.len().min(start + BATCH)) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            sentences.analyse(batch.clone(), |texts| pipeline.analyse(texts, needs))?;
            for (sheet, Sheet { variant, fixed, fitted, width, values, evidence }) in sheets.iter_mut().enumerate() {
                let context = pipeline.context(variant, needs);
                let rows = values[batch.start * *width..batch.end * *width].par_chunks_mut(*width);
                let rows = rows.zip(&mut evidence[batch.clone()]).zip(batch.clone());
                let outcomes = rows.map_init(Vec::new, |scratch, ((row, evidence), index)| {
                    let [a, b] = sentences.sides(index);
                    let is_swapped = variant.order == TextOrder::Symmetric && !a.precedes(b);
                    let pair = Pair::new(if is_swapped { [b, a] } else { [a, b] }, context);
                    // Every sheet has the same words.
                    if sheet == 0 && context.vectors.is_some() {
                        coverage.add(pair.embedding());
                    }
                    *evidence = fitted
                        .iter()
                        .filter_map(|block| block.set.fitter())
                        .map(|fitter| fitter.gather(&pair))
                        .collect();
                    let (id, mut row) = (&pairs[index].id, row);
                    for Block { set, positions } in &*fixed {
                        scratch.clear();
                        match from_models.get(&set.name) {
                            Some(values) => {
                                scratch.extend(values.chunks(set.columns.len()).nth(index).into_iter().flatten())
                            }
                            None => set.compute(&pair, id, scratch),
                        }
                        set.sort_sides(scratch);
                        check_values(set, scratch, || id.clone())?;
                        pick(scratch, positions, row);
                        row = &mut row[positions.len()..];
                    }
                    Ok::<_, Error>(())
                });
                outcomes.find_first(Result::is_err).transpose()?;
            }
            progress.advance(batch.len() as u64);
            sentences.release(batch);
        }
        Ok(Self { pipeline: pipeline.clone(), pairs, sheets, coverage })
    }

    /// Whether the table was computed for all the columns of `layouts`.
    pub fn has(&self, layouts: &[&Layout]) -> bool {
        layouts.iter().all(|layout| self.locate(layout).is_some())
    }

    /// A table of only these `rows`, which are those of `pairs`. Nothing is computed again.
    pub fn select<'b>(&self, rows: &[usize], pairs: &'b [TextPair]) -> FeatureTable<'b> {
        let select = |sheet: &Sheet| Sheet {
            variant: sheet.variant.clone(),
            fixed: sheet.fixed.clone(),
            fitted: sheet.fitted.clone(),
            width: sheet.width,
            values: rows.iter().flat_map(|row| &sheet.values[row * sheet.width..][..sheet.width]).copied().collect(),
            evidence: rows.iter().map(|&row| sheet.evidence[row].clone()).collect(),
        };
        let sheets = self.sheets.iter().map(select).collect();
        FeatureTable { pipeline: self.pipeline.clone(), pairs, sheets, coverage: Coverage::default() }
    }

    fn locate(&self, layout: &Layout) -> Option<(&Sheet, Vec<Place>)> {
        let sheet = self.sheets.iter().find(|sheet| sheet.variant == layout.variant)?;
        let place = |block: &Block| {
            let is_own = |stored: &Block| stored.set.name == block.set.name;
            if let Some(index) = sheet.fitted.iter().position(is_own) {
                let stored = &sheet.fitted[index].positions;
                return block
                    .positions
                    .iter()
                    .all(|position| stored.contains(position))
                    .then_some(Place::Evidence(index));
            }
            let (before, rest) = sheet.fixed.split_at(sheet.fixed.iter().position(is_own)?);
            let offset: usize = before.iter().map(|block| block.positions.len()).sum();
            let cell = |position| Some(offset + rest[0].positions.binary_search(position).ok()?);
            block.positions.iter().map(cell).collect::<Option<_>>().map(Place::Values)
        };
        Some((sheet, layout.blocks.iter().map(place).collect::<Option<_>>()?))
    }

    pub(crate) fn pairs(&self, rows: &[usize]) -> Vec<TextPair> {
        rows.iter().map(|&row| self.pairs[row].clone()).collect()
    }

    /// What the fitted `set` of `layout` knows of `rows`.
    pub(crate) fn evidence(&self, layout: &Layout, set: &FeatureSet, rows: &[usize]) -> Vec<&Evidence> {
        let (sheet, _) = self.locate(layout).expect("a computed layout");
        let index = sheet.fitted.iter().position(|block| block.set.name == set.name).expect("a fitted set");
        rows.iter().map(|&row| &sheet.evidence[row][index]).collect()
    }

    /// The columns of `layout`, which must be one that the table was computed for, at `rows`.
    pub(crate) fn matrix(&self, layout: &Layout, states: &States, rows: &[usize]) -> Result<Matrix, Error> {
        let (sheet, places) = self.locate(layout).expect("a computed layout");
        let (width, mut offset) = (layout.columns().count(), 0);
        let mut values = vec![0.0; rows.len() * width];
        for (Block { set, positions }, place) in layout.blocks.iter().zip(places) {
            let cells = values.par_chunks_mut(width).map(|cells| &mut cells[offset..][..positions.len()]).zip(rows);
            let cells = cells.with_min_len(256);
            match place {
                Place::Values(stored) => {
                    cells.for_each(|(cells, &row)| pick(&sheet.values[row * sheet.width..], &stored, cells))
                }
                Place::Evidence(index) => {
                    let state = states.0.get(&set.name).ok_or_else(|| Error::NeedsModel(set.name.clone()))?;
                    cells.try_for_each_init(Vec::new, |scratch, (cells, &row)| {
                        scratch.clear();
                        state.compute(&sheet.evidence[row][index], scratch);
                        set.sort_sides(scratch);
                        check_values(set, scratch, || (row + 1).to_string()).map(|()| pick(scratch, positions, cells))
                    })?;
                }
            }
            offset += positions.len();
        }
        Ok(Matrix::new(width, values))
    }
}

/// Checks that every pair can be judged.
pub(crate) fn check_pairs(pairs: &[TextPair]) -> Result<(), Error> {
    pairs
        .iter()
        .try_for_each(|pair| check_texts(&pair.a, &pair.b).map_err(|fault| Error::Text { id: pair.id.clone(), fault }))
}

fn sheets(layouts: &[&Layout], rows: usize) -> Vec<Sheet> {
    let mut wanted: Vec<(&Variant, Vec<Block>)> = Vec::new();
    for layout in layouts {
        let Some((_, blocks)) = wanted.iter_mut().find(|(variant, _)| **variant == layout.variant) else {
            wanted.push((&layout.variant, layout.blocks.clone()));
            continue;
        };
        layout.blocks.iter().for_each(|block| block.merge_into(blocks));
    }
    let sheet = |(variant, blocks): (&Variant, Vec<Block>)| {
        let (fitted, fixed): (Vec<_>, Vec<_>) = blocks.into_iter().partition(|block| block.set.fitter().is_some());
        let width = fixed.iter().map(|block| block.positions.len()).sum::<usize>().max(1);
        Sheet {
            variant: variant.clone(),
            fixed,
            fitted,
            width,
            values: vec![0.0; rows * width],
            evidence: vec![Vec::new(); rows],
        }
    };
    wanted.into_iter().map(sheet).collect()
}

fn pick(values: &[f32], positions: &[usize], cells: &mut [f32]) {
    positions.iter().zip(cells).for_each(|(&position, cell)| *cell = values[position]);
}

fn check_values(set: &FeatureSet, values: &[f32], id: impl FnOnce() -> String) -> Result<(), Error> {
    match values.len() == set.columns.len() && values.iter().all(|value| value.is_finite()) {
        true => Ok(()),
        false => Err(Error::BadFeatures { set: set.name.clone(), columns: set.columns.len(), id: id() }),
    }
}
