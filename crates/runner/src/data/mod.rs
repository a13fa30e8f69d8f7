//! The corpus of an experiment, from all its files.

mod audit;
mod by_id;
mod load;

pub(crate) use audit::Audit;
pub use by_id::PAIR_COLUMNS;
pub(crate) use by_id::{ById, Sheet, imported_set, tags_by_row};
pub(crate) use load::{fold_cells, load_corpus, load_table, load_test_file, tag_cells};
