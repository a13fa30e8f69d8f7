//! Gives libFuzzer's bytes to the reader that `READER` names. An error is a right answer; a panic or a hang is not.
#![no_main]

use std::error::Error;
use std::fs;
use std::path::Path;

use samesay::{Corpus, Environment, Extractor, Model, Setup};
use samesay_corpus::{TextListOptions, TextPair, Texts};
use samesay_depparse::conllu;
use samesay_lexicon::Thesaurus;
use samesay_resources::{Store, sha256};
use samesay_runner::ConfigFile;
use samesay_vectors::Vectors;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = std::env::temp_dir().join(format!("samesay-fuzz-{}", std::process::id()));
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("input.csv"), bytes)).expect("a scratch file");
    drop(read(&std::env::var("READER").expect("READER names a reader"), bytes, &folder));
    fs::remove_dir_all(folder).expect("a scratch folder");
});

fn read(reader: &str, bytes: &[u8], folder: &Path) -> Result<(), Box<dyn Error>> {
    let (path, store) = (folder.join("input.csv"), Store::new(None, folder).offline());
    let environment = Environment { store: store.clone(), ..Environment::default() };
    match reader {
        "pairs" => drop(Corpus::read(&path)?),
        "texts" => {
            Texts::read(&path, &TextListOptions::default())?.write_without(&[0], Default::default(), &mut Vec::new())?
        }
        "conllu" => conllu::read_file(&path)?.iter().try_for_each(|one| conllu::write(&mut Vec::new(), one))?,
        "thesaurus" => drop(Thesaurus::open(&["input.csv".into()], folder, &str::to_lowercase, &store)?),
        "vectors" => {
            let vectors = Vectors::open("input.csv", folder, &store)?;
            vectors.write("cat", &mut vec![0.0; vectors.dimensions()]);
        }
        "config" => drop(ConfigFile::read(&path, &["system.1.learner=gbt".into()])?),
        "model" | "model-1" => {
            let format = if reader == "model" { 2 } else { 1 };
            // With a right checksum, so that the checks behind it are reached.
            let file = [format!("samesay model, format {format}\n{}\n", sha256(bytes)).as_bytes(), bytes].concat();
            Model::from_bytes(&file, "fuzzed", &environment, |_| {})?.compare("It is open.", "It is not open.")?;
        }
        "sentences" => {
            let (a, b) = str::from_utf8(bytes)?.split_once('\t').ok_or("no pair")?;
            let sets = ["init", "dep", "shallow", "pos", "mt", "contrast"].map(String::from);
            let mut setup = Setup::new(["en", "ru"][bytes.len() % 2]);
            setup.lexicon.thesaurus = Some(vec!["wordnet".into()]);
            let pair = TextPair { a: a.into(), b: b.into(), ..TextPair::default() };
            if let Err(error @ samesay_engine::Error::BadFeatures { .. }) =
                Extractor::new(sets.into(), true, setup, &environment)
                    .expect("bundled sets")
                    .extract(&[pair], &*environment.progress)
            {
                panic!("{error}");
            }
        }
        _ => panic!("there is no reader `{reader}`"),
    }
    Ok(())
}
