//! Russian tags, lemmas and cases: a dictionary lists each word's readings, and two small
//! classifiers choose among them.

mod cases;
mod lesson;
mod readings;
mod tags;

use std::collections::BTreeMap;

use rayon::prelude::*;

use readings::{Entry, Reading, look_up};

use self::lesson::Lesson;
use crate::{
    Token,
    dictionary::Dictionary,
    parser::{Cue, Example},
    perceptron::Weights,
};

/// Taggers that tag the parser's examples, each trained without the sentences that it tags.
const TAGGERS: usize = 4;
/// One sentence in this many is also learned in lower case.
const LOWER_CASE_EVERY: usize = 6;
/// A lemma seen this often is a feature for the parser.
const COMMON_COUNT: u32 = 6;

pub(crate) struct Disambiguator {
    pub(crate) tags: Weights<{ tags::CLASSES }>,
    pub(crate) cases: Weights<{ cases::CLASSES }>,
    /// The lemmas that are frequent in the treebank.
    pub(crate) common: Dictionary,
}

impl Disambiguator {
    /// Also gives the parser's examples, with cues as unreliable as those of unseen text.
    pub(crate) fn train<'a>(trees: &[&'a [Token]], seed: u64) -> (Self, Vec<Example<'a>>) {
        let mut parts: [Vec<Lesson>; TAGGERS] = Default::default();
        for (index, &gold) in trees.iter().enumerate() {
            let part = &mut parts[index % TAGGERS];
            part.push((gold.iter().map(|token| look_up(&token.form)).collect(), gold));
            if index % LOWER_CASE_EVERY == 0 {
                part.push((gold.iter().map(|t| look_up(&t.form.to_lowercase())).collect(), gold));
            }
        }
        let mut counts = BTreeMap::<u64, u32>::new();
        for token in trees.iter().copied().flatten() {
            *counts.entry(look_up(&token.form).readings[0].lemma_hash).or_default() += 1;
        }
        counts.retain(|_, count| *count >= COMMON_COUNT);
        let train = |left_out: usize| {
            let kept = (0..TAGGERS).filter(|&part| part != left_out);
            let lessons: Vec<&Lesson> = kept.flat_map(|part| &parts[part]).collect();
            Disambiguator {
                tags: tags::train(&lessons, seed),
                cases: cases::train(&lessons, seed),
                common: Dictionary::new(&counts),
            }
        };
        // The last one leaves nothing out.
        let mut trained: Vec<Self> = (0..=TAGGERS).into_par_iter().map(train).collect();
        let mut examples = Vec::new();
        for (part, tagger) in parts.iter().zip(&trained) {
            for (entries, gold) in part {
                examples.push((tagger.cues(entries, &tagger.choose(entries)), *gold));
            }
        }
        (trained.swap_remove(TAGGERS), examples)
    }

    /// Sets the tags, lemmas and morphology of one sentence, and gives the parser's cues.
    pub(crate) fn tag(&self, tokens: &mut [Token]) -> Vec<Cue> {
        let entries: Vec<Entry> = tokens.iter().map(|token| look_up(&token.form)).collect();
        let readings = self.choose(&entries);
        for (token, reading) in tokens.iter_mut().zip(&readings) {
            token.lemma = reading.lemma.clone();
            (token.pos, token.morphology) = (reading.pos, reading.morphology);
        }
        self.cues(&entries, &readings)
    }

    fn choose<'a>(&self, entries: &'a [Entry]) -> Vec<&'a Reading> {
        cases::predict(&self.cases, entries, tags::predict(&self.tags, entries))
    }

    fn cues(&self, entries: &[Entry], readings: &[&Reading]) -> Vec<Cue> {
        let cue = |(entry, reading): (&Entry, &&Reading)| Cue {
            word: match self.common.get(reading.lemma_hash) {
                Some(_) => reading.lemma_id(),
                None => entry.spelling.is_capitalised.into(),
            },
            inflection: u32::from_le_bytes([reading.grammar.case, reading.grammar.kind, 0, 0]),
            ambiguity: entry.tags,
            pos: reading.pos,
            grammar: reading.grammar,
        };
        entries.iter().zip(readings).map(cue).collect()
    }
}
