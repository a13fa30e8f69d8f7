//! Does one job through the library, on the system's allocator, for `bench/workloads.py` to time.

use std::error::Error;
use std::hint::black_box;

use samesay::mining::Miner;
use samesay::{Corpus, Environment, Extractor, Model, Setup, Trainer};
use samesay_corpus::{PairReader, ReadOptions, read_lines};
use samesay_resources::Silent;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [job, path, language] = &arguments[..] else { return Err("give JOB FILE LANGUAGE".into()) };
    let pairs = || {
        let records = PairReader::open(path.as_ref(), &ReadOptions::default())?;
        records.map(|record| record.map(|record| record.pair)).collect::<Result<Vec<_>, _>>()
    };
    match job.as_str() {
        "features" => {
            let sets = vec!["init".into(), "dep".into()];
            black_box(
                Extractor::new(sets, false, Setup::new(language), &Environment::default())?
                    .extract(&pairs()?, &Silent)?,
            );
        }
        "predict" => drop(black_box(Model::built_in(language)?.predict_pairs(&pairs()?, &Silent)?)),
        "train" => {
            black_box(Trainer { setup: Setup::new(language), ..Trainer::default() }.train(&Corpus::read(path)?)?);
        }
        "mine" => {
            let (lines, mut model) = (read_lines(path, None)?, Model::miner(language, Environment::default())?);
            model.accept_any_language();
            black_box(Miner::new(&model).mine(&lines.iter().map(String::as_str).collect::<Vec<_>>(), None)?);
        }
        _ => return Err("the jobs are features, predict, train and mine".into()),
    }
    Ok(())
}
