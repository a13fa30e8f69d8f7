//! Finds, downloads and verifies the files that samesay uses.
//!
//! The [`catalog`] lists them; a [`Store`] takes each from a mirror, the cache or its URL.
//! A [`HubModel`] gives the files of a Hugging Face model in the same way.

#![cfg_attr(not(feature = "download"), allow(unused))]

mod atomic;
mod cache;
mod catalog;
mod checksum;
mod destination;
mod error;
mod guard;
mod hint;
mod hub;
mod hub_settings;
#[cfg(feature = "download")]
mod network;
mod output;
mod progress;
mod store;

pub use atomic::{AtomicFile, write_atomically};
pub use cache::Cache;
pub use catalog::{Resource, catalog, resource};
pub use checksum::{Checksum, sha256, sha256_file};
pub use destination::Destination;
pub use error::Error;
pub use guard::{OutputError, guard_outputs};
pub use hint::{Advice, Filling, FrontEnd, Hint, Setting};
pub use hub::HubModel;
pub use output::Output;
pub use progress::{Progress, Silent};
pub use store::Store;
