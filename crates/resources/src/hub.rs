//! Hugging Face models, each pinned to one commit.
//!
//! In a mirror and in the cache, `huggingface/OWNER--MODEL/refs/REVISION` holds the commit that a
//! revision meant when it was first asked for, and `huggingface/OWNER--MODEL/COMMIT/` its files.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::checksum::is_hash;
#[cfg(feature = "download")]
use crate::network::{Failure, HubClient, create};
use crate::{Error, Store};

/// A small file that every model has, asked for to learn the commit.
const PROBE: &str = "config.json";

/// What the name of each default model stands for, so that no upload to the hub can change a result.
const PINNED: [(&str, &str); 3] = [
    ("cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d"),
    ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"),
];

/// The files of one commit of a Hugging Face model.
#[derive(Clone, Debug)]
pub struct HubModel {
    store: Store,
    name: String,
    revision: String,
}

impl Store {
    /// The model `owner/model`, or `owner/model@revision` for a branch, tag or commit.
    ///
    /// With no revision, a default model of samesay is at a fixed commit, and any other is at `main`.
    /// The hub is asked only the first time, so a name goes on meaning the same commit.
    pub fn hub_model(&self, name: &str) -> Result<HubModel, Error> {
        let pinned = PINNED.into_iter().find(|&(model, _)| model == name);
        let (model, revision) = name.split_once('@').or(pinned).unwrap_or((name, "main"));
        if !is_plain_path(model) || model.split('/').count() > 2 || model.contains("--") || !is_plain_path(revision) {
            return Err(Error::HubName(name.to_owned()));
        }
        let mut model =
            HubModel { store: self.clone(), name: model.to_owned(), revision: revision.replace('/', "%2F") };
        if !is_hash(&model.revision, 40) {
            model.revision = model.commit(revision)?;
        }
        Ok(model)
    }
}

impl HubModel {
    /// The commit, as 40 hexadecimal digits.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// The path of a file such as `model.safetensors`: in the mirror, the cache or that of `huggingface_hub`,
    /// or else downloaded into the cache.
    pub fn file(&self, file: &str) -> Result<PathBuf, Error> {
        if !is_plain_path(file) {
            return Err(Error::HubName(file.to_owned()));
        }
        let path = self.path(&self.revision, file);
        let copies = self.store.folders().map(|folder| folder.join(&path));
        let snapshot = self.in_hub_cache(&format!("snapshots/{}/{file}", self.revision));
        if let Some(copy) = copies.chain(snapshot).find(|copy| copy.is_file()) {
            return Ok(copy);
        }
        self.download(file, &path)
    }

    /// The commit that a branch or tag stands for. If the hub cannot say, `huggingface_hub` may have noted it.
    fn commit(&self, branch_or_tag: &str) -> Result<String, Error> {
        let path = self.path("refs", &self.revision);
        if let Some(commit) = self.store.folders().find_map(|folder| read_commit(folder.join(&path))) {
            return Ok(commit);
        }
        match self.ask_commit(&path) {
            Err(error @ Error::Hub { .. }) => {
                self.in_hub_cache(&format!("refs/{branch_or_tag}")).and_then(read_commit).ok_or(error)
            }
            answer => answer,
        }
    }

    fn in_hub_cache(&self, path: &str) -> Option<PathBuf> {
        Some(self.store.hub.cached_model(&self.name)?.join(path))
    }

    fn url(&self, file: &str) -> String {
        format!("{}/{}/resolve/{}/{file}", self.store.hub.endpoint, self.name, self.revision)
    }

    fn path(&self, folder: &str, file: &str) -> String {
        format!("huggingface/{}/{folder}/{file}", self.name.replace('/', "--"))
    }
}

#[cfg(feature = "download")]
impl HubModel {
    fn download(&self, file: &str, path: &str) -> Result<PathBuf, Error> {
        let (destination, progress) = (self.store.cache_dir().join(path), self.store.progress());
        self.ask_hub(file, path, |client| {
            let expected = client.describe()?.content;
            let size = match expected.bytes {
                Some(bytes) => format!("{:.1} MB", (bytes as f64 / 1e6).max(0.1)),
                None => "size unknown".to_owned(),
            };
            progress.note(&format!("downloading {file} of {} ({size})", self.name));
            progress.start(&format!("download {file}"), expected.bytes);
            let outcome = client.download(&expected, &destination);
            progress.finish();
            outcome
        })?;
        Ok(destination)
    }

    /// Learns the commit from the hub, and notes it at `path` in the cache.
    fn ask_commit(&self, path: &str) -> Result<String, Error> {
        self.ask_hub(PROBE, path, |client| {
            let commit = client.describe()?.commit;
            let commit = commit.ok_or_else(|| Failure::Refused("the server named no commit".into()))?;
            let mut record = create(&self.store.cache_dir().join(path))?;
            record.write_all(commit.as_bytes())?;
            record.commit()?;
            Ok(commit)
        })
    }

    fn ask_hub<T>(
        &self,
        file: &str,
        path: &str,
        ask: impl FnOnce(HubClient) -> Result<T, Failure>,
    ) -> Result<T, Error> {
        let url = self.url(file);
        let outcome = if self.store.offline || self.store.hub.offline {
            let variable = if self.store.offline { "SAMESAY_OFFLINE" } else { "HF_HUB_OFFLINE" };
            Err(Failure::Refused(format!("it is not in the cache, and downloads are turned off ({variable})")))
        } else {
            ask(HubClient { store: &self.store, url: &url })
        };
        outcome.map_err(|failure| match failure {
            Failure::Interrupted => Error::Interrupted { path: path.to_owned() },
            failure => Error::Hub { url, path: path.to_owned(), cause: failure.to_string() },
        })
    }
}

#[cfg(not(feature = "download"))]
impl HubModel {
    fn download<T>(&self, file: &str, path: &str) -> Result<T, Error> {
        Err(Error::Hub { url: self.url(file), path: path.to_owned(), cause: crate::error::NO_DOWNLOADS.to_owned() })
    }

    fn ask_commit(&self, path: &str) -> Result<String, Error> {
        self.download(PROBE, path)
    }
}

fn read_commit(record: PathBuf) -> Option<String> {
    Some(fs::read_to_string(record).ok()?.trim().to_owned()).filter(|commit| is_hash(commit, 40))
}

/// Whether `path` stays inside the folder or URL that it is joined to.
fn is_plain_path(path: &str) -> bool {
    path.split('/').all(|part| {
        !part.is_empty()
            && !part.starts_with('.')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    })
}
