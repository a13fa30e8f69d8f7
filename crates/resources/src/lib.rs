//! Finds, downloads and verifies the files that samesay uses.
//!
//! The [`catalog`] lists them; a [`Store`] takes each from a mirror, the cache or its URL.

mod atomic;
mod catalog;
mod checksum;
mod download;
mod error;
mod progress;
mod store;

pub use atomic::{AtomicFile, write_atomically};
pub use catalog::{Resource, catalog, resource};
pub use checksum::{sha256, sha256_file};
pub use error::Error;
pub use progress::{Progress, Silent};
pub use store::Store;
