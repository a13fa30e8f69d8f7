//! Skip-gram with negative sampling (Mikolov et al., 2013), by the `fasttext` crate without subwords.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use fasttext::FastText;
use fasttext::args::{Args, LossName, ModelName};
use samesay_resources::{AtomicFile, Progress};

use crate::Error;
use crate::error::Fault;
use crate::table::MAX_DIMENSIONS;

/// The library's word for the end of a line.
const LINE_END: &str = "</s>";

/// The settings of training. The window, count and dimensions default to those of Pronoza and Yagunova (2015).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkipGram {
    /// The most words on each side that are a word's context.
    pub window: u16,
    /// Rarer words get no vector.
    pub min_count: u16,
    /// The length of a vector.
    pub dimensions: u16,
    /// Passes over the text.
    pub epochs: u16,
    /// The seed of the first vectors and of all sampling.
    pub seed: u32,
}

impl Default for SkipGram {
    fn default() -> Self {
        Self { window: 7, min_count: 4, dimensions: 300, epochs: 5, seed: 0 }
    }
}

impl SkipGram {
    fn check(&self) -> Result<(), Error> {
        for (name, value, least, most) in [
            ("window", u32::from(self.window), 1, 1000),
            ("minimum count", self.min_count.into(), 1, u16::MAX.into()),
            ("number of dimensions", self.dimensions.into(), 1, MAX_DIMENSIONS as u32),
            ("number of epochs", self.epochs.into(), 1, u16::MAX.into()),
            ("seed", self.seed, 0, i32::MAX as u32 - 2),
        ] {
            if !(least..=most).contains(&value) {
                return Err(Error::Training(format!("the {name} is {value}, and must be from {least} to {most}")));
            }
        }
        Ok(())
    }

    fn arguments(&self, input: &Path) -> Args {
        Args {
            input: input.to_owned(),
            model: ModelName::SkipGram,
            loss: LossName::NegativeSampling,
            ws: self.window.into(),
            min_count: self.min_count.into(),
            dim: self.dimensions.into(),
            epoch: self.epochs.into(),
            // The library treats 0 as 1.
            seed: self.seed as i32 + 1,
            // word2vec's own defaults.
            lr: 0.025,
            neg: 5,
            t: 1e-3,
            bucket: 0,
            minn: 0,
            maxn: 0,
            // Its threads race on purpose, so with more of them a seed would not fix the result.
            thread: 1,
            // No word starts with a space, so none is taken for a label.
            label: " ".to_owned(),
            verbose: 0,
            ..Args::default()
        }
    }
}

/// Trains on the UTF-8 file `text` (`-` is standard input), whose lines `tokenize` splits into words.
///
/// A working copy of the text is kept in the folder `scratch` until training ends.
pub fn train(
    text: &Path,
    scratch: &Path,
    settings: &SkipGram,
    tokenize: impl FnMut(&str) -> Vec<String>,
    progress: &dyn Progress,
) -> Result<TrainedVectors, Error> {
    settings.check()?;
    let unwritable = |cause| Fault::Write(cause).of(scratch);
    let mut tokens = AtomicFile::scratch(scratch).map_err(unwritable)?;

    progress.start("tokenise", fs::metadata(text).ok().filter(fs::Metadata::is_file).map(|text| text.len()));
    let outcome = write_tokens(text, &mut tokens, settings.min_count, tokenize, progress, unwritable);
    progress.finish();
    outcome?;

    progress.start("train vectors", None);
    let model = fit(settings.arguments(tokens.temporary_path()), progress);
    progress.finish();
    model.map(TrainedVectors)
}

fn write_tokens(
    text: &Path,
    tokens: &mut AtomicFile,
    min_count: u16,
    mut tokenize: impl FnMut(&str) -> Vec<String>,
    progress: &dyn Progress,
    unwritable: impl Fn(io::Error) -> Error + Copy,
) -> Result<(), Error> {
    let piped = text == Path::new("-");
    let text = if piped { Path::new("standard input") } else { text };
    let unreadable = |cause| Fault::Read(cause).of(text);
    let source: Box<dyn Read> =
        if piped { Box::new(io::stdin()) } else { Box::new(File::open(text).map_err(unreadable)?) };
    // The library never ends if it has no second word to draw as a negative sample.
    let (mut counts, mut frequent) = (HashMap::<String, usize>::new(), 0);
    for (line, number) in BufReader::new(source).split(b'\n').zip(1u64..) {
        if progress.interrupted() {
            return Err(Error::Interrupted);
        }
        let line = String::from_utf8(line.map_err(unreadable)?).map_err(|_| {
            Error::Training(format!("line {number} of {} is not UTF-8; save it as plain UTF-8 text", text.display()))
        })?;
        progress.advance(line.len() as u64 + 1);
        let words = tokenize(line.trim_start_matches('\u{feff}').trim());
        let words = words.iter().flat_map(|word| word.split(|c: char| c.is_ascii_control() || c == ' '));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && *word != LINE_END).collect();
        for &word in &words {
            if frequent < 2 {
                let count = counts.entry(word.to_owned()).or_default();
                *count += 1;
                frequent += usize::from(*count == usize::from(min_count));
            }
        }
        if !words.is_empty() {
            writeln!(tokens, "{}", words.join(" ")).map_err(unwritable)?;
        }
    }
    if frequent < 2 {
        let fault = format!("fewer than two words occur {min_count} times in {}", text.display());
        return Err(Error::Training(format!("{fault}; give more text or a lower minimum count")));
    }
    tokens.flush().map_err(unwritable)
}

/// Trains on another thread, so that this one can pass on an interrupt.
fn fit(arguments: Args, progress: &dyn Progress) -> Result<FastText, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    let (sender, receiver) = mpsc::channel();
    let flag = Arc::clone(&stop);
    thread::spawn(move || sender.send(FastText::train_with_abort(arguments, flag)).is_ok());
    loop {
        match receiver.recv_timeout(Duration::from_millis(100)) {
            _ if progress.interrupted() => {
                stop.store(true, Ordering::Relaxed);
                return Err(Error::Interrupted);
            }
            Ok(model) => return model.map_err(|cause| Error::Training(cause.to_string())),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Error::Training("the trainer stopped".into())),
        }
    }
}

/// The vectors that [`train`] learned.
pub struct TrainedVectors(FastText);

impl TrainedVectors {
    /// Writes them as word2vec text, and gives the number of words that have a vector.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<usize> {
        let model = &self.0;
        let mut words = model.get_vocab().0;
        words.retain(|word| word != LINE_END);
        writeln!(out, "{} {}", words.len(), model.get_dimension())?;
        for word in &words {
            write!(out, "{word}")?;
            model.get_word_vector(word).iter().try_for_each(|value| write!(out, " {value:.6}"))?;
            writeln!(out)?;
        }
        Ok(words.len())
    }
}
