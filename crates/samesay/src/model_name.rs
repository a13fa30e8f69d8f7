//! What the name that a user gives for a model stands for.

use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

const FAST: &str = "fast";

/// A ready-made model or a saved one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelName {
    /// The built-in model of the text's language.
    Fast,
    /// A file that `samesay train` wrote.
    File(PathBuf),
}

impl ModelName {
    /// What `name` means in `folder`, where a file wins over the ready-made model that is called the same.
    pub fn resolve(name: &Path, folder: &Path) -> Result<Self, Error> {
        let path = folder.join(name);
        let found = path.metadata();
        if name.as_os_str() == FAST && !found.as_ref().is_ok_and(|found| !found.is_dir()) {
            return Ok(Self::Fast);
        }
        let is_word = name.extension().is_none() && name.file_name() == Some(name.as_os_str());
        match found {
            Err(source) if is_word && source.kind() == io::ErrorKind::NotFound => {
                Err(Error::UnknownModel { name: name.display().to_string(), source })
            }
            _ => Ok(Self::File(path)),
        }
    }

    /// Its file, unless it is ready-made.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Fast => None,
            Self::File(path) => Some(path),
        }
    }
}
