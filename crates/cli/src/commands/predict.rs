//! `samesay predict`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use samesay::{Model, Prediction, check_text, texts_of};
use samesay_corpus::{Column, Field, FieldKind, OutputColumn, Pair, PairReader, ReadOptions, TableWriter};

use crate::flags::{LabelFlags, ModelFlags, ReadFlags, share};
use crate::output::{TableFlags, complete};
use crate::terminal;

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

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum OnError {
    /// Stop, and name the row
    #[default]
    Stop,
    /// Keep its place, with no prediction and a reason
    Skip,
}

/// An input row: its number, the cells to keep, and why it cannot be judged if it cannot.
struct Row {
    number: usize,
    kept: Vec<String>,
    fault: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    let own = args.model.own()?;
    let (output, format) = args.table.open(&[vec![args.pairs.clone()], args.model.files(own.as_ref())].concat())?;

    let mut read = ReadOptions::from(args.read);
    read.keep = read.columns.id.iter().filter(|id| !args.keep.contains(id)).chain(&args.keep).cloned().collect();
    let mut reader = PairReader::open(&args.pairs, &read)?;
    reader.notes().iter().for_each(|note| terminal::say(note));
    let (mut rows, mut pairs) = batch(&mut reader, args.on_error)?;
    let model = args.model.or_built_in(own, &texts_of(&pairs))?;
    model.check_language(&pairs)?;

    let shape = Shape { model: &model, review: args.review, errors: args.on_error == OnError::Skip };
    let mut skipped = 0;
    complete(output, |out| {
        let kept = reader.kept_names();
        let mut table = TableWriter::new(out, format, &shape.columns(&kept))?;
        model.progress().start("predicting", None);
        while !rows.is_empty() {
            let (predictions, next) = rayon::join(|| model.predict_pairs(&pairs), || batch(&mut reader, args.on_error));
            let predictions = predictions?;
            let mut predictions = predictions.iter();
            for row in &rows {
                let prediction = if row.fault.is_none() { predictions.next() } else { None };
                table.write(shape.fields(row, kept.len(), prediction))?;
            }
            skipped += rows.len() - pairs.len();
            (rows, pairs) = next?;
            model.check_language_of_part(&pairs).map_err(|error| anyhow!("from row {} on, {error}", rows[0].number))?;
        }
        model.progress().finish();
        Ok(table.finish()?)
    })?;
    if skipped > 0 {
        terminal::say(&format!("{skipped} of the rows have no prediction; their `error` column says why"));
    }
    Ok(())
}

/// The next rows, and the pairs of those that can be judged.
fn batch(reader: &mut PairReader, on_error: OnError) -> Result<(Vec<Row>, Vec<Pair>)> {
    let (mut rows, mut pairs, mut bytes) = (Vec::new(), Vec::new(), 0);
    while rows.len() < BATCH_ROWS && bytes < BATCH_BYTES {
        let row = match reader.next() {
            None => break,
            Some(Ok(record)) => {
                let fault = check_text(&record.pair).err().map(|fault| fault.to_string());
                bytes += record.pair.a.len() + record.pair.b.len() + record.kept.iter().map(String::len).sum::<usize>();
                pairs.extend(fault.is_none().then_some(record.pair));
                Row { number: record.row, kept: record.kept, fault }
            }
            Some(Err(samesay_corpus::Error::Row { row, fault, .. })) if on_error == OnError::Skip => {
                Row { number: row, kept: Vec::new(), fault: Some(fault.to_string()) }
            }
            Some(Err(error)) => return Err(error.into()),
        };
        if let (Some(fault), OnError::Stop) = (&row.fault, on_error) {
            bail!("{}, row {}: {fault}; --on-error skip would carry on past it", reader.name(), row.number);
        }
        rows.push(row);
    }
    Ok((rows, pairs))
}

/// Which columns the output has.
struct Shape<'a> {
    model: &'a Model,
    review: Option<f64>,
    errors: bool,
}

impl<'a> Shape<'a> {
    fn columns(&self, kept: &[String]) -> Vec<OutputColumn> {
        let mut columns = vec![FieldKind::Count.column("row"), FieldKind::Text.column("predicted")];
        let probabilities = samesay::probability_columns(self.model.labels());
        columns.extend(probabilities.into_iter().map(|(name, _)| FieldKind::Number.column(name)));
        columns.extend(self.model.is_cascade().then(|| FieldKind::Text.column("stage")));
        columns.extend(self.review.map(|_| FieldKind::Flag.column("review")));
        columns.extend(self.errors.then(|| FieldKind::Text.column("error")));
        for mut name in kept.iter().cloned() {
            while columns.iter().any(|column| column.name == name) {
                name.insert_str(0, "input_");
            }
            columns.push(FieldKind::Text.column(name));
        }
        columns
    }

    fn fields(&self, row: &'a Row, kept: usize, prediction: Option<&'a Prediction>) -> impl Iterator<Item = Field<'a>> {
        let field = move |value: &dyn Fn(&'a Prediction) -> Field<'a>| prediction.map_or(Field::Missing, value);
        let classes = self.model.labels().names().len();
        [Field::Count(row.number), field(&|prediction| Field::Text(self.model.label(prediction)))]
            .into_iter()
            .chain(
                (usize::from(classes == 2)..classes)
                    .map(move |class| field(&|p| Field::Number(p.probabilities[class]))),
            )
            .chain(
                self.model
                    .is_cascade()
                    .then(|| field(&|p| p.stage.map_or(Field::Missing, |stage| Field::Text(stage.name())))),
            )
            .chain(self.review.map(|share| field(&|prediction| Field::Flag(self.model.is_doubtful(prediction, share)))))
            .chain(self.errors.then(|| row.fault.as_deref().map_or(Field::Missing, Field::Text)))
            .chain((0..kept).map(|column| row.kept.get(column).map_or(Field::Missing, |cell| Field::Text(cell))))
    }
}
