//! Computes the features of many pairs for many systems, doing each piece of work once.

use foldhash::HashMap;
use rayon::prelude::*;
use samesay_abstractions::{self as abstractions, Analysis};
use samesay_corpus::Pair;
use samesay_features::Needs;
use samesay_learn::Matrix;

use crate::cut::Block;
use crate::layout::Variant;
use crate::sentences::Numbering;
use crate::{Error, Layout, Pipeline, check_text};

/// Pairs are annotated this many at a time, which bounds the memory that annotations take.
const BATCH: usize = 2048;

/// The columns that are wanted under one variant, side by side in each row.
struct Sheet {
    variant: Variant,
    blocks: Vec<Block>,
    width: usize,
    values: Vec<f32>,
}

/// The feature values of a list of pairs. It holds no labels.
pub struct FeatureTable {
    sheets: Vec<Sheet>,
}

impl FeatureTable {
    /// Computes every column of `layouts` for every pair.
    pub fn compute(pipeline: &Pipeline, pairs: &[Pair], layouts: &[&Layout]) -> Result<Self, Error> {
        let needs: Needs = layouts.iter().map(|layout| layout.needs).collect();
        for pair in pairs {
            check_text(pair).map_err(|fault| Error::Text { id: pair.id.clone(), fault })?;
        }
        let progress = &pipeline.environment.progress;
        let mut sheets = sheets(layouts, pairs.len());
        let mut sentences = LiveSentences::new(pairs);

        for start in (0..pairs.len()).step_by(BATCH) {
            if progress.interrupted() {
                return Err(Error::Interrupted);
            }
            let end = pairs.len().min(start + BATCH);
            sentences.analyse_up_to(end, |texts| pipeline.analyse(texts, needs))?;
            for Sheet { variant, blocks, width, values } in &mut sheets {
                let context = pipeline.context(variant, needs)?;
                let rows = values[start * *width..end * *width].par_chunks_mut(*width).zip(start..end);
                let outcomes = rows.map_init(Vec::new, |scratch, (row, index)| {
                    let [a, b] = sentences.sides(index);
                    let pair = abstractions::Pair::new(
                        if variant.symmetric && !a.precedes(b) { [b, a] } else { [a, b] },
                        context,
                    );
                    measure(&pair, blocks, &pairs[index].id, scratch, row)
                });
                outcomes.find_first(Result::is_err).transpose()?;
            }
            sentences.release(start..end);
            progress.advance((end - start) as u64);
        }
        Ok(Self { sheets })
    }

    /// The same as a stage of its own, with a progress bar.
    pub fn compute_with_progress(pipeline: &Pipeline, pairs: &[Pair], layouts: &[&Layout]) -> Result<Self, Error> {
        // Downloads show progress of their own, so they come first.
        layouts.iter().try_for_each(|layout| pipeline.context(&layout.variant, layout.needs).map(drop))?;
        pipeline.environment.progress.start("features", Some(pairs.len() as u64));
        let table = Self::compute(pipeline, pairs, layouts);
        pipeline.environment.progress.finish();
        table
    }

    /// Whether the table was computed for all the columns of `layouts`.
    pub fn has(&self, layouts: &[&Layout]) -> bool {
        layouts.iter().all(|layout| self.locate(layout).is_some())
    }

    fn locate(&self, layout: &Layout) -> Option<(&Sheet, Vec<usize>)> {
        let sheet = self.sheets.iter().find(|sheet| sheet.variant == layout.variant)?;
        let stored: HashMap<_, _> = sheet.blocks.iter().flat_map(Block::columns).map(|c| &c.name).zip(0..).collect();
        Some((sheet, layout.columns().map(|column| stored.get(&column.name).copied()).collect::<Option<_>>()?))
    }

    /// The columns of `layout`, which must be one that the table was computed for, at `rows`.
    pub fn matrix(&self, layout: &Layout, rows: impl IntoIterator<Item = usize>) -> Matrix {
        let (sheet, positions) = self.locate(layout).expect("a computed layout");
        let rows = rows.into_iter();
        let mut values = Vec::with_capacity(rows.size_hint().0 * positions.len());
        for row in rows {
            let row = &sheet.values[row * sheet.width..][..sheet.width];
            values.extend(positions.iter().map(|&position| row[position]));
        }
        Matrix::new(positions.len(), values)
    }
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
        let width = blocks.iter().map(|block| block.positions.len()).sum();
        Sheet { variant: variant.clone(), blocks, width, values: vec![0.0; rows * width] }
    };
    wanted.into_iter().map(sheet).collect()
}

fn measure(
    pair: &abstractions::Pair<'_>,
    blocks: &[Block],
    id: &str,
    scratch: &mut Vec<f32>,
    row: &mut [f32],
) -> Result<(), Error> {
    let mut cells = row.iter_mut();
    for Block { set, positions } in blocks {
        scratch.clear();
        set.compute(pair, id, scratch);
        if scratch.len() != set.columns.len() || !scratch.iter().all(|value| value.is_finite()) {
            return Err(Error::BadFeatures { set: set.name.clone(), columns: set.columns.len(), id: id.into() });
        }
        positions.iter().zip(&mut cells).for_each(|(&position, cell)| *cell = scratch[position]);
    }
    Ok(())
}

/// Holds each distinct sentence's analysis from its first pair to its last, and no longer.
struct LiveSentences<'a> {
    texts: Vec<&'a str>,
    last_pair: Vec<usize>,
    of_pair: Vec<[usize; 2]>,
    analyses: Vec<Option<Analysis>>,
}

impl<'a> LiveSentences<'a> {
    fn new(pairs: &'a [Pair]) -> Self {
        let mut numbering = Numbering::with_capacity(2 * pairs.len());
        let (mut texts, mut last_pair) = (Vec::new(), Vec::new());
        let mut number = |text: &'a str, pair: usize| {
            let sentence = numbering.number(text) as usize;
            if sentence == texts.len() {
                texts.push(text);
                last_pair.push(pair);
            }
            last_pair[sentence] = pair;
            sentence
        };
        let of_pair =
            pairs.iter().enumerate().map(|(row, pair)| [number(&pair.a, row), number(&pair.b, row)]).collect();
        Self { texts, last_pair, of_pair, analyses: Vec::new() }
    }

    /// Analyses the new sentences of the batch that ends before pair `end`.
    fn analyse_up_to(
        &mut self,
        end: usize,
        analyse: impl FnOnce(&[&str]) -> Result<Vec<Analysis>, Error>,
    ) -> Result<(), Error> {
        let newest = self.of_pair[end.saturating_sub(BATCH)..end].iter().flatten().max();
        if let Some(&newest) = newest.filter(|&&newest| newest >= self.analyses.len()) {
            let analyses = analyse(&self.texts[self.analyses.len()..=newest])?;
            self.analyses.extend(analyses.into_iter().map(Some));
        }
        Ok(())
    }

    fn sides(&self, pair: usize) -> [&Analysis; 2] {
        self.of_pair[pair].map(|sentence| self.analyses[sentence].as_ref().expect("live until its last pair"))
    }

    fn release(&mut self, pairs: std::ops::Range<usize>) {
        for &sentence in self.of_pair[pairs.clone()].iter().flatten() {
            if self.last_pair[sentence] < pairs.end {
                self.analyses[sentence] = None;
            }
        }
    }
}
