//! Mirror, then cache, then download.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, io};

use crate::hub_settings::HubSettings;
#[cfg(feature = "download")]
use crate::network::{Failure, download_resource};
use crate::{Error, Progress, Resource, Silent, sha256_file};

/// The places where resources are looked for.
///
/// Several processes can share a cache: each downloads to a name of its own and renames the
/// verified file into place.
#[derive(Clone)]
pub struct Store {
    mirror: Option<PathBuf>,
    cache: PathBuf,
    pub(crate) offline: bool,
    pub(crate) hub: HubSettings,
    pub(crate) retry_pause: Duration,
    progress: Arc<dyn Progress>,
}

impl Store {
    /// A store that reads `mirror`, if there is one, and keeps downloads in `cache`.
    pub fn new(mirror: Option<PathBuf>, cache: impl Into<PathBuf>) -> Self {
        Self {
            mirror,
            cache: cache.into(),
            offline: false,
            hub: HubSettings::default(),
            retry_pause: Duration::from_secs(1),
            progress: Arc::new(Silent),
        }
    }

    /// The store that `SAMESAY_MIRROR`, `SAMESAY_CACHE` and `SAMESAY_OFFLINE` describe, with the hub, token, cache
    /// and offline mode that `huggingface_hub` would use.
    ///
    /// The cache defaults to `samesay` in the platform's cache folder. An empty variable is unset.
    pub fn from_env() -> Self {
        let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        let cache = variable("SAMESAY_CACHE")
            .map(PathBuf::from)
            .unwrap_or_else(|| dirs::cache_dir().unwrap_or_else(|| ".cache".into()).join("samesay"));
        let offline = variable("SAMESAY_OFFLINE").is_some_and(|value| value != "0");
        let hub = HubSettings::from_variables(variable, &dirs::home_dir().unwrap_or_default());
        Self { offline, hub, ..Self::new(variable("SAMESAY_MIRROR").map(PathBuf::from), cache) }
    }

    /// Takes Hugging Face models from `endpoint`, the only host that is shown `token`.
    #[must_use]
    pub fn with_hub(self, endpoint: &str, token: Option<&str>) -> Self {
        Self { hub: self.hub.at(endpoint, token), ..self }
    }

    /// Also uses the models in `folder`, a cache of `huggingface_hub`. It is only ever read.
    #[must_use]
    pub fn with_hub_cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { hub: HubSettings { cache: Some(folder.into()), ..self.hub }, ..self }
    }

    /// Waits `pause` before the first retry of a download, unless the server names a time. The default is a second.
    #[must_use]
    pub fn with_retry_pause(self, pause: Duration) -> Self {
        Self { retry_pause: pause, ..self }
    }

    /// Reports downloads, in bytes, and damaged files to `progress`.
    #[must_use]
    pub fn with_progress(self, progress: Arc<dyn Progress>) -> Self {
        Self { progress, ..self }
    }

    /// Never downloads.
    #[must_use]
    pub fn offline(self) -> Self {
        Self { offline: true, ..self }
    }

    /// The cache folder, which may not exist yet.
    pub fn cache_dir(&self) -> &Path {
        &self.cache
    }

    /// Where work on this store's files is reported.
    pub fn progress(&self) -> &dyn Progress {
        self.progress.as_ref()
    }

    /// The folders that may hold a file, in the order in which they are tried.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.mirror.iter().chain([&self.cache])
    }

    /// The path of a copy of `resource` whose SHA-256 has just been checked.
    pub fn fetch(&self, resource: &Resource) -> Result<PathBuf, Error> {
        let Resource { path, url, licence, .. } = *resource;
        let mut attempts = Vec::new();
        for folder in self.folders() {
            let copy = folder.join(path);
            let fault = match sha256_file(&copy) {
                Ok(checksum) if checksum == resource.sha256 => return Ok(copy),
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    attempts.push(format!("{} does not exist", copy.display()));
                    continue;
                }
                Ok(_) => format!("is damaged: its SHA-256 should be {}", resource.sha256),
                Err(cause) => format!("cannot be read: {cause}"),
            };
            let fault = format!("{} {fault}", copy.display());
            self.progress.note(&fault);
            attempts.push(fault);
        }

        let destination = self.cache.join(path);
        #[cfg(not(feature = "download"))]
        attempts.push(crate::error::NO_DOWNLOADS.to_owned());
        #[cfg(feature = "download")]
        if self.offline {
            attempts.push("downloads are turned off (SAMESAY_OFFLINE)".to_owned());
        } else {
            self.progress.note(&format!("downloading {url}; licence: {licence}"));
            self.progress.start(&format!("download {path}"), Some(resource.bytes));
            let outcome = download_resource(resource, &destination, self);
            self.progress.finish();
            match outcome {
                Ok(()) => return Ok(destination),
                Err(Failure::Interrupted) => return Err(Error::Interrupted { path: path.to_owned() }),
                Err(failure) => attempts.push(format!("the download failed: {failure}")),
            }
        }
        Err(Error::Unavailable { path, url, licence, destination, attempts })
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Store")
            .field("mirror", &self.mirror)
            .field("cache", &self.cache)
            .field("offline", &self.offline)
            .finish_non_exhaustive()
    }
}
