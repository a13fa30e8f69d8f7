//! `samesay predict`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use samesay::judging::{Cells, Judging, OnError, Rows};
use samesay::{Advice, Error, FrontEnd, Model, Progress};
use samesay_corpus::{Column, Field, FieldKind, OutputColumn, PairReader, ReadOptions, TableWriter};
use samesay_engine::texts_of;

use crate::flags::{LabelFlags, ModelFlags, ReadFlags, share};
use crate::output::{TableFlags, complete};
use crate::terminal::{self, Terminal};

/// Rows are read until there are this many, or this many bytes of text, so that memory stays constant.
const BATCH_ROWS: usize = 4096;
const BATCH_BYTES: usize = 2 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file of sentence pairs, or - for standard input
    pairs: PathBuf,
    #[command(flatten)]
    table: TableFlags,
    /// Input columns to carry through, with commas between them
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    keep: Vec<Column>,
    /// Mark pairs in the band that held this least certain share of the training pairs, such as 0.1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    review: Option<f64>,
    /// What to do about a row that cannot be judged
    #[arg(long, value_enum, default_value_t)]
    on_error: OnError,
    #[command(flatten)]
    model: ModelFlags,
    #[command(flatten)]
    read: ReadFlags,
    // Accepted wherever pairs are read, so that one set of flags serves every command.
    #[command(flatten)]
    _labels: LabelFlags,
}

/// Rows that are judged together.
#[derive(Default)]
struct Batch {
    rows: Rows,
    /// The cells to carry through, for each row.
    kept: Vec<Vec<String>>,
}

pub fn run(args: Args) -> Result<()> {
    let own = args.model.own()?;
    let (output, format) = args.table.open(&[vec![args.pairs.clone()], args.model.files(own.as_ref())].concat())?;

    let mut read = ReadOptions::from(args.read);
    read.keep = read.columns.id.iter().filter(|id| !args.keep.contains(id)).chain(&args.keep).cloned().collect();
    let mut reader = PairReader::open(&args.pairs, &read)?;
    reader.notes().iter().for_each(|note| terminal::say(note));
    let (name, kept_names) = (reader.name().to_owned(), reader.kept_names());
    let mut batch = Batch::read(&mut reader, args.on_error)?;
    let model = args.model.or_built_in(own, &texts_of(&batch.rows.pairs))?;

    let progress = Terminal::default();
    let judge = |batch: &Batch, done: usize| {
        let judging = Judging { review: args.review, on_error: args.on_error, is_part: done > 0 };
        model.judge(&batch.rows, judging, &progress).map_err(|error| match error {
            Error::Row { position, fault } => {
                anyhow!("{name}, {}", Error::Row { position: done + position, fault }.worded(FrontEnd::Command))
            }
            Error::WrongLanguage { .. } if done > 0 => {
                anyhow!("from row {} on, {}", done + 1, error.worded(FrontEnd::Command))
            }
            other => other.into(),
        })
    };
    progress.start("predicting", None);
    // Before the header is written, so that a file that is refused leaves no output.
    let (answers, mut next) = rayon::join(|| judge(&batch, 0), || Batch::read(&mut reader, args.on_error));
    let (mut answers, mut done, mut skipped) = (answers?, 0, 0);
    complete(output, |out| {
        let mut table = TableWriter::new(out, format, &header(&answers, &kept_names))?;
        while !batch.kept.is_empty() {
            for (position, kept) in batch.kept.iter().enumerate() {
                let answer = answers.iter().map(|(_, cells)| field(cells, position, &model));
                let kept =
                    (0..kept_names.len()).map(|at| kept.get(at).map_or(Field::Missing, |cell| Field::Text(cell)));
                table.write([Field::Count(done + position + 1)].into_iter().chain(answer).chain(kept))?;
                skipped += usize::from(matches!(field(&answers[0].1, position, &model), Field::Missing));
            }
            done += batch.kept.len();
            batch = next?;
            let judged;
            (judged, next) = rayon::join(|| judge(&batch, done), || Batch::read(&mut reader, args.on_error));
            answers = judged?;
        }
        Ok(table.finish()?)
    })?;
    progress.finish();
    if skipped > 0 {
        terminal::say(&format!("{skipped} of the rows have no prediction; their `error` column says why"));
    }
    Ok(())
}

impl Batch {
    fn read(reader: &mut PairReader, on_error: OnError) -> Result<Self> {
        let (mut batch, mut bytes) = (Self::default(), 0);
        while batch.kept.len() < BATCH_ROWS && bytes < BATCH_BYTES {
            let Some(record) = reader.next() else { break };
            if let Ok(record) = &record {
                bytes += record.pair.a.len() + record.pair.b.len() + record.kept.iter().map(String::len).sum::<usize>();
            }
            batch.kept.push(batch.rows.push(record, on_error, FrontEnd::Command)?.1);
        }
        Ok(batch)
    }
}

/// A kept column whose name an answer has is renamed.
fn header(answers: &[(String, Cells)], kept: &[String]) -> Vec<OutputColumn> {
    let mut columns = vec![FieldKind::Count.column("row")];
    columns.extend(answers.iter().map(|(name, cells)| match cells {
        Cells::Classes(_) | Cells::Texts(_) => FieldKind::Text.column(name),
        Cells::Numbers(_) => FieldKind::Number.column(name),
        Cells::Flags(_) => FieldKind::Flag.column(name),
    }));
    for mut name in kept.iter().cloned() {
        while columns.iter().any(|column| column.name == name) {
            name.insert_str(0, "input_");
        }
        columns.push(FieldKind::Text.column(name));
    }
    columns
}

fn field<'a>(cells: &'a Cells, position: usize, model: &'a Model) -> Field<'a> {
    let field = match cells {
        Cells::Classes(classes) => classes[position].map(|class| Field::Text(&model.labels().names()[class])),
        Cells::Numbers(numbers) => numbers[position].map(Field::Number),
        Cells::Texts(texts) => texts[position].as_deref().map(Field::Text),
        Cells::Flags(flags) => flags[position].map(Field::Flag),
    };
    field.unwrap_or(Field::Missing)
}
