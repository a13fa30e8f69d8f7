//! Why a resource could not be had.

use std::path::PathBuf;

#[cfg(not(feature = "download"))]
pub(crate) const NO_DOWNLOADS: &str = "downloading needs samesay's cargo feature `download`";

/// A resource is unknown or out of reach.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The catalog has no such path.
    #[error("there is no resource `{path}`; the resources are: {}", known.join(", "))]
    Unknown {
        /// The path that was asked for.
        path: String,
        /// Every path of the catalog.
        known: Vec<&'static str>,
    },
    /// Neither the mirror, the cache nor the URL gave the right file.
    #[error(
        "cannot get {path}:\n  {}\nDownload {url}\nand save it as {}\n\
         or set SAMESAY_MIRROR to a folder that holds {path}. Its licence: {licence}",
        attempts.join("\n  "),
        destination.display()
    )]
    Unavailable {
        /// The resource's path in a mirror.
        path: &'static str,
        /// Where it is published.
        url: &'static str,
        /// Its terms of use.
        licence: &'static str,
        /// Its place in the cache.
        destination: PathBuf,
        /// What went wrong at each place that was tried.
        attempts: Vec<String>,
    },
    /// The user stopped the download.
    #[error("the download of {path} was interrupted")]
    Interrupted {
        /// The resource's path in a mirror.
        path: String,
    },
    /// The text cannot name a model, a revision or a model's file.
    #[error("`{0}` is not a Hugging Face name; a model is written `owner/model` or `owner/model@revision`")]
    HubName(String),
    /// Neither the mirror, the cache nor the hub gave a model's file.
    #[error(
        "cannot get {url}: {cause}\nGive a folder that holds the model's files in place of its name, \
         or set SAMESAY_MIRROR to a copy of a cache that holds {path}"
    )]
    Hub {
        /// The file's address on the hub.
        url: String,
        /// Its path in a mirror.
        path: String,
        /// What went wrong.
        cause: String,
    },
}
