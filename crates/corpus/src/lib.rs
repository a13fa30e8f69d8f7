//! Sentence pairs and their labels: readers and label mapping.
//!
//! Bytes become lines (`lines`), a [`RowReader`] splits them into cells, and a [`PairReader`] picks the
//! pair out of each row. [`load`] reads a whole labelled corpus and turns its labels into classes.

#![cfg_attr(not(all(feature = "parquet", feature = "xlsx")), allow(unused, irrefutable_let_patterns))]

mod against;
mod columns;
mod copy;
mod corpus;
mod entailment;
mod error;
mod label_map;
mod labelled;
mod labelling;
mod labels;
mod layout;
mod limits;
mod lines;
mod named;
mod reader;
mod sentence_key;
mod source;
mod spelling;
mod spreadsheet;
mod table;
mod texts;
mod translations;
mod writer;

pub use against::{classes_against, load_against, pairs_against};
pub use columns::{Column, Columns, TextListOptions};
pub use copy::CopyTarget;
pub use corpus::load;
pub use error::{Error, RowFault};
pub use label_map::LabelMap;
pub use labelled::{Corpus, LabelledPairs};
pub use labelling::{LabelOptions, Task};
pub use labels::Labels;
pub use layout::find_columns;
pub use lines::read_lines;
pub use named::named_corpora;
pub use reader::{PairReader, ReadOptions, Record, TextPair};
pub use sentence_key::sentence_key;
pub use source::Source;
pub use spelling::{is_missing, value as parse_number};
pub use spreadsheet::inert;
pub use table::{Row, RowReader};
pub use texts::Texts;
pub use writer::{
    Compression, Compressor, Field, FieldKind, FormatError, FormulaGuard, OutputColumn, TableFormat, TableKind,
    TableWriter, check_plain_name, text_compression,
};
