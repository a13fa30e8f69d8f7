//! Times annotation and measuring apart, on one thread, and prints microseconds a pair as JSON.
//!
//! Usage: `cargo bench -p samesay-engine --bench stages -- PAIRS LANGUAGE SET,SET`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use samesay_corpus::{PairReader, ReadOptions};
use samesay_engine::{Environment, FeatureTable, Pipeline, Setup, System};

// As in the command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [path, language, sets] = &arguments[..] else { return Err("give PAIRS LANGUAGE SET,SET".into()) };
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let records = PairReader::open(path.as_ref(), &ReadOptions::default())?;
    let pairs = records.map(|record| record.map(|record| record.pair)).collect::<Result<Vec<_>, _>>()?;
    let environment = Environment::default();
    let pipeline = Pipeline::new(Setup::new(language), &environment)?;
    let system = System { features: sets.split(',').map(Into::into).collect(), ..System::default() };
    let layout = system.layout(&pipeline, &environment.registry)?;
    // Loads the lexicon, which is not timed.
    FeatureTable::compute(&pipeline, &pairs[..1], &[&layout], &environment)?;

    let per_pair = |start: Instant| start.elapsed().as_secs_f64() * 1e6 / pairs.len() as f64;
    let start = Instant::now();
    black_box(FeatureTable::compute(&pipeline, &pairs, &[&layout], &environment)?);
    let total = per_pair(start);

    // This pass finds every word type cached and skips repeated sentences as the first did, so the
    // difference errs against the measures.
    let mut texts: Vec<_> = pairs.iter().flat_map(|pair| [&*pair.a, &*pair.b]).collect();
    texts.sort_unstable();
    texts.dedup();
    let start = Instant::now();
    for batch in texts.chunks(1024) {
        black_box(pipeline.analyse(batch, layout.needs)?);
    }
    println!(r#"{{"total": {total}, "measures": {}}}"#, total - per_pair(start));
    Ok(())
}
