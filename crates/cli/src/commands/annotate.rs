//! `samesay annotate`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use samesay_corpus::{read_lines, text_compression};
use samesay_depparse::{Annotator, Depth, Sentence, conllu};
use samesay_resources::{Destination, Output};

use crate::output::complete;

/// Lines are annotated this many at a time, which bounds the memory that annotations take.
const BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// Lines of text, or CoNLL-U whose tokens are kept; - is standard input
    file: PathBuf,
    /// Write here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The file's encoding, such as windows-1251 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    #[command(flatten)]
    choices: samesay::Choices,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let inputs = [vec![args.file.clone()], args.choices.setup().files()].concat();
    let output = Output::open(&inputs, Destination::of_argument(args.output.as_deref()))?;
    let compression = args.output.as_deref().map(|path| text_compression(path, "CoNLL-U")).transpose()?;
    let lines = read_lines(&args.file, args.encoding.as_deref())?;
    let name = if args.file.as_os_str() == "-" { "standard input".into() } else { args.file.display().to_string() };
    ensure!(lines.iter().any(|line| !line.trim().is_empty()), "{name} is empty; give lines of text or CoNLL-U");
    let is_conllu = starts_as_conllu(&lines)
        || args.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("conllu"));
    let given = is_conllu.then(|| conllu::read(&lines.join("\n"), &name)).transpose()?;
    let texts: Vec<&str> = match &given {
        Some(sentences) => sentences.iter().map(|sentence| &*sentence.text).collect(),
        None => lines.iter().map(String::as_str).collect(),
    };
    let environment = crate::terminal::environment();
    let setup = args.choices.setup().or_language_of(&texts, &*environment.progress);
    let pipeline = samesay_engine::Pipeline::new(setup, &environment)?;
    let annotator = pipeline
        .builtin()
        .with_context(|| format!("samesay has no parser for {}; give one with --parser", pipeline.language.name))?;
    complete(output, |out| {
        let mut out = compression.unwrap_or_default().writer(out);
        if let Some(mut sentences) = given {
            sentences.par_iter_mut().for_each(|sentence| annotator.reannotate(sentence, Depth::Parse));
            write(&mut out, &sentences)?;
        } else {
            for batch in lines.chunks(BATCH) {
                let texts: Vec<_> = batch.iter().map(String::as_str).collect();
                write(&mut out, &annotator.annotate(&texts, Depth::Parse)?)?;
            }
        }
        Ok(out.finish()?)
    })
}

fn write(out: &mut impl Write, sentences: &[Sentence]) -> std::io::Result<()> {
    sentences.iter().filter(|sentence| !sentence.tokens.is_empty()).try_for_each(|one| conllu::write(out, one))
}

/// Whether the first line that is not a comment is a token: an id such as `1`, `1-2` or `0.1`, and nine more fields.
fn starts_as_conllu(lines: &[String]) -> bool {
    let first = lines.iter().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| {
        let id = line.split('\t').next().unwrap_or_default();
        line.split('\t').count() == 10 && id.split(['-', '.']).all(|part| part.parse::<u32>().is_ok())
    })
}
