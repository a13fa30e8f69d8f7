//! Hugging Face models, each pinned to one commit.
//!
//! In a mirror and in the cache, `huggingface/OWNER--MODEL/refs/REVISION` holds the commit that a
//! revision meant when it was first asked for, and `huggingface/OWNER--MODEL/COMMIT/` its files.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use crate::download::{Expected, Failure, create, receive};
use crate::hub_client::{Reply, is_hash};
use crate::{Error, Store};

/// A small file that every model has, asked for to learn the commit.
const PROBE: &str = "config.json";

/// The files of one commit of a Hugging Face model.
#[derive(Clone, Debug)]
pub struct HubModel {
    store: Store,
    name: String,
    revision: String,
}

impl Store {
    /// The model `owner/model`, or `owner/model@revision` for a branch, tag or commit other than `main`.
    ///
    /// The hub is asked only the first time, so a name goes on meaning the same commit.
    pub fn hub_model(&self, name: &str) -> Result<HubModel, Error> {
        let (model, revision) = name.split_once('@').unwrap_or((name, "main"));
        if !is_plain_path(model) || model.split('/').count() > 2 || model.contains("--") || !is_plain_path(revision) {
            return Err(Error::HubName(name.to_owned()));
        }
        let mut model =
            HubModel { store: self.clone(), name: model.to_owned(), revision: revision.replace('/', "%2F") };
        if !is_hash(&model.revision, 40) {
            model.revision = model.commit()?;
        }
        Ok(model)
    }
}

impl HubModel {
    /// The commit, as 40 hexadecimal digits.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// The path of a file such as `model.safetensors`: in the mirror, in the cache, or downloaded into it.
    pub fn file(&self, file: &str) -> Result<PathBuf, Error> {
        if !is_plain_path(file) {
            return Err(Error::HubName(file.to_owned()));
        }
        let path = self.path(&self.revision, file);
        if let Some(copy) = self.store.folders().map(|folder| folder.join(&path)).find(|copy| copy.is_file()) {
            return Ok(copy);
        }
        let (destination, progress) = (self.store.cache_dir().join(&path), self.store.progress());
        self.download(file, &path, |Reply { sha256, bytes, body, .. }| {
            let target = create(&destination)?;
            let size =
                bytes.map_or("size unknown".to_owned(), |bytes| format!("{:.1} MB", (bytes as f64 / 1e6).max(0.1)));
            progress.note(&format!("downloading {file} of {} ({size})", self.name));
            progress.start(&format!("download {file}"), bytes);
            let outcome = receive(body, &Expected { bytes, sha256: sha256.as_deref() }, target, progress);
            progress.finish();
            outcome
        })?;
        Ok(destination)
    }

    /// The commit that a branch or tag stands for.
    fn commit(&self) -> Result<String, Error> {
        let path = self.path("refs", &self.revision);
        let recorded = self.store.folders().filter_map(|folder| fs::read_to_string(folder.join(&path)).ok());
        if let Some(commit) = recorded.map(|text| text.trim().to_owned()).find(|commit| is_hash(commit, 40)) {
            return Ok(commit);
        }
        self.download(PROBE, &path, |reply| {
            let commit = reply.commit.ok_or_else(|| Failure::Refused("the server named no commit".into()))?;
            let mut record = create(&self.store.cache_dir().join(&path))?;
            record.write_all(commit.as_bytes())?;
            record.commit()?;
            Ok(commit)
        })
    }

    fn download<T>(&self, file: &str, path: &str, keep: impl FnOnce(Reply) -> Result<T, Failure>) -> Result<T, Error> {
        let url = self.store.hub.url(&self.name, &self.revision, file);
        let outcome = if self.store.offline {
            Err(Failure::Refused("it is not in the cache, and downloads are turned off (SAMESAY_OFFLINE)".into()))
        } else {
            self.store.hub.get(&url).and_then(keep)
        };
        outcome.map_err(|failure| match failure {
            Failure::Interrupted => Error::Interrupted { path: path.to_owned() },
            failure => Error::Hub { url, path: path.to_owned(), cause: failure.to_string() },
        })
    }

    fn path(&self, folder: &str, file: &str) -> String {
        format!("huggingface/{}/{folder}/{file}", self.name.replace('/', "--"))
    }
}

/// Whether `path` stays inside the folder or URL that it is joined to.
fn is_plain_path(path: &str) -> bool {
    path.split('/').all(|part| {
        !part.is_empty()
            && !part.starts_with('.')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    })
}
