//! Pairs made from several translations of the same sentences (Malakasiotis 2009, section 3.1).

mod blocks;
mod sources;

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use self::sources::{MIN_WORDS, SourceSentence, Text, Texts};
use crate::lines::{Input, Lines};
use crate::{Error, Record, TextPair};

const TRAINING_PERCENT: usize = 70;

/// The two parts of a corpus, labelled `1` and `0`.
pub(crate) struct Split {
    pub train: Vec<Record>,
    pub test: Vec<Record>,
    /// What was dropped and merged.
    pub note: String,
}

/// Builds the pairs from sets of line-aligned files.
pub(crate) fn split(sets: Vec<Vec<Input>>, encoding: Option<&str>, seed: u64) -> Result<Split, Error> {
    let mut texts = Texts::default();
    for (set, files) in sets.into_iter().enumerate() {
        texts.add_set(set, &read_aligned(files, encoding)?);
    }
    let mut sources = texts.sources();
    let note = format!(
        "translations: {} lines give {} sources; {} texts under {MIN_WORDS} words and {} repeated texts left out",
        texts.lines,
        sources.len(),
        texts.short,
        texts.repeated
    );
    let too_few = Error::TooFewSources { found: sources.len(), min_words: MIN_WORDS };
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    sources.shuffle(&mut rng);
    let (train, test) = sources.split_at(training_sources(&sources));
    let (Some(train_blocks), Some(test_blocks)) = (blocks::divide(train), blocks::divide(test)) else {
        return Err(too_few);
    };
    let train = records("train", train, train_blocks, &texts.distinct, &mut rng);
    let test = records("test", test, test_blocks, &texts.distinct, &mut rng);
    Ok(Split { train, test, note })
}

fn read_aligned(files: Vec<Input>, encoding: Option<&str>) -> Result<Vec<Vec<String>>, Error> {
    let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
    let read = |(file, name): (Input, &String)| Lines::new(file, encoding)?.ending_at_line_feeds().texts(name);
    let lines: Vec<_> = files.into_iter().zip(&names).map(read).collect::<Result<_, _>>()?;
    match lines.iter().position(|other| other.len() != lines[0].len()) {
        None => Ok(lines),
        Some(odd) => Err(Error::Unaligned {
            first: names[0].clone(),
            first_lines: lines[0].len(),
            other: names[odd].clone(),
            other_lines: lines[odd].len(),
        }),
    }
}

/// How many of the first sources hold the training share of the pairs. Each part needs two.
fn training_sources(sources: &[SourceSentence]) -> usize {
    let total: usize = sources.iter().map(|source| source.positives.len()).sum();
    let mut so_far = 0;
    let within_share = |source: &&SourceSentence| {
        so_far += source.positives.len();
        100 * so_far <= TRAINING_PERCENT * total
    };
    sources.iter().take_while(within_share).count().max(2).min(sources.len().saturating_sub(2))
}

/// The pairs of one part. Neither their order nor that of their two texts tells the label.
fn records(
    part: &str,
    sources: &[SourceSentence],
    blocks: Vec<Range<usize>>,
    texts: &[Text],
    rng: &mut ChaCha8Rng,
) -> Vec<Record> {
    let mut pairs = Vec::new();
    for (block, range) in blocks.into_iter().enumerate() {
        let sources = &sources[range];
        pairs.extend(sources.iter().flat_map(|source| &source.positives).map(|&pair| (pair, "1", block)));
        pairs.extend(blocks::negatives(sources, rng).into_iter().map(|pair| (pair, "0", block)));
    }
    pairs.shuffle(rng);
    let record = |(row, (mut pair, label, block)): (usize, ([usize; 2], &str, usize))| {
        let id = format!("{}+{}", texts[pair[0]].place, texts[pair[1]].place);
        pair.shuffle(rng);
        let [a, b] = pair.map(|text| texts[text].words.clone());
        let pair = TextPair { id, a, b, group: Some(format!("{part}-{}", block + 1)) };
        Record { row, line: row, pair, label: Some(label.to_owned()), kept: Vec::new() }
    };
    (1..).zip(pairs).map(record).collect()
}
