//! Trains each system on each training set of a `[transfer]`, and scores it on each test set.
//!
//! The plan holds all the corpora as one, in which a pair's id starts with the name of its corpus. Each training set is
//! cut from that, with all the test sets as its test set, and is scored as any other experiment is.

mod check;
mod describe;
mod findings;
mod heat_maps;
mod load;
mod overlap;
mod parts;
mod report;
mod schedule;

pub(crate) use check::{check, note_unused_keys};
pub(crate) use describe::describe;
pub(crate) use findings::Findings;
pub(crate) use load::load_corpora;
pub(crate) use parts::grouping;
pub(crate) use report::{FILES, MAIN_FILE};
pub(crate) use schedule::score_all;
