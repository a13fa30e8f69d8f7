//! Word vectors, whatever they came from.

use std::path::Path;
use std::{fmt, fs};

use samesay_resources::{Store, resource, sha256};

use crate::error::Fault;
use crate::pieces::Pieces;
use crate::table::VectorTable;
use crate::{Error, cache, format, safetensors};

const NAVEC: &str = "navec/navec_news_v1_1B_250K_300d_100q.tar";
const WEIGHTS: &str = "model.safetensors";
const TOKENIZER: &str = "tokenizer.json";
/// A source that ends so is a mistyped file, and the hub is not asked for it.
const FILE_ENDINGS: [&str; 7] = [".txt", ".vec", ".bin", ".tar", ".gz", ".zip", ".safetensors"];

/// A vector for each of many words.
pub struct Vectors {
    table: VectorTable,
    /// Present if the table's rows are a model's pieces, not words.
    pieces: Option<Pieces>,
    checksum: String,
}

impl Vectors {
    /// Opens `navec`, else a file or model folder (relative to `folder`), else a Hugging Face model
    /// such as `sentence-transformers/all-MiniLM-L6-v2`, with an optional `@revision`.
    pub fn open(source: &str, folder: &Path, store: &Store) -> Result<Self, Error> {
        let path = folder.join(source);
        if source == "navec" {
            Self::of_words(&store.fetch(resource(NAVEC)?)?, store)
        } else if path.is_dir() {
            Self::of_model(&path.join(WEIGHTS), &path.join(TOKENIZER), store)
        } else if path.is_file() && safetensors::is_safetensors(&path) {
            Self::of_model(&path, &path.with_file_name(TOKENIZER), store)
        } else if path.is_file() {
            Self::of_words(&path, store)
        } else if source.contains('/') && !FILE_ENDINGS.iter().any(|ending| source.ends_with(ending)) {
            let model = store.hub_model(source).map_err(|error| match error {
                samesay_resources::Error::HubName(_) => Error::NotFound(path),
                error => error.into(),
            })?;
            let tokenizer = model.file(TOKENIZER)?;
            let vectors = Self::of_model(&model.file(WEIGHTS)?, &tokenizer, store)?;
            Ok(Self { checksum: format!("{}+{}", model.revision(), vectors.checksum), ..vectors })
        } else {
            Err(Error::NotFound(path))
        }
    }

    fn of_words(path: &Path, store: &Store) -> Result<Self, Error> {
        let table = cache::table(path, format::convert, store)?;
        Ok(Self { checksum: table.checksum().to_owned(), table, pieces: None })
    }

    fn of_model(weights: &Path, tokenizer: &Path, store: &Store) -> Result<Self, Error> {
        if let Some(missing) = [weights, tokenizer].into_iter().find(|path| !path.exists()) {
            return Err(Error::NotFound(missing.to_owned()));
        }
        let json = fs::read(tokenizer).map_err(|cause| Fault::Read(cause).of(tokenizer))?;
        let table = cache::table(weights, safetensors::convert, store)?;
        let pieces = Pieces::new(&json, table.len()).map_err(|fault| fault.of(tokenizer))?;
        let checksum = sha256(format!("{} {}", table.checksum(), sha256(&json)));
        Ok(Self { table, pieces: Some(pieces), checksum })
    }

    /// The length of every vector, which is never 0.
    pub fn dimensions(&self) -> usize {
        self.table.dimensions()
    }

    /// Writes the vector of `word` to `out`, which should be [`dimensions`](Self::dimensions) long.
    ///
    /// Returns false, leaving `out` untouched, if the word has none. Values lie within ±10⁶.
    pub fn write(&self, word: &str, out: &mut [f32]) -> bool {
        match &self.pieces {
            Some(pieces) => pieces.with_rows(word, |rows| self.table.write_mean(rows, out)),
            None => self.table.find(word).is_some_and(|row| self.table.write(row, out)),
        }
    }

    /// Whether the keys are lemmas with a part of speech, such as `shop_NOUN`.
    ///
    /// Each is then also found in lower case, and the first key of a lemma by that lemma alone.
    pub fn is_tagged(&self) -> bool {
        self.table.is_tagged()
    }

    /// Identifies the content: a file's SHA-256, or one over a model's table and tokeniser, which
    /// follows `COMMIT+` if the model was opened by name.
    pub fn checksum(&self) -> &str {
        &self.checksum
    }
}

impl fmt::Debug for Vectors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Vectors")
            .field("dimensions", &self.dimensions())
            .field("checksum", &self.checksum)
            .finish_non_exhaustive()
    }
}
