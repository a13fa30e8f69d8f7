//! End-to-end tests, which run the real binary in a scratch folder.

mod built_in;
mod dedup;
mod features;
mod fitted;
mod grades;
mod installed;
#[cfg(unix)]
mod interrupts;
mod mine;
mod models;
mod ordered;
mod outputs;
mod outside;
mod run;
mod run_folder;
mod scratch;
mod second_paper;
mod tools;
mod transfer;
#[cfg(feature = "encoder")]
mod transformers;
mod unfit_data;
mod workbench;
