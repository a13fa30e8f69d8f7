//! A model's files: `config.json`, `tokenizer.json` and `model.safetensors`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use half::{bf16, f16};
use memmap2::Mmap;
use safetensors::tensor::Metadata;
use safetensors::{Dtype, SafeTensors};
use samesay_features::{ModelSource, Precision};
use samesay_resources::{Progress, sha256, sha256_file};
use serde::Deserialize;

use crate::Error;
use crate::tokens::Tokens;

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
const WORDS: &str = "embeddings.word_embeddings.weight";
/// safetensors start with the header's length.
const LENGTH_BYTES: usize = 8;

#[derive(Deserialize)]
pub(crate) struct Config {
    model_type: String,
    hidden_act: String,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: Option<f32>,
    pad_token_id: Option<usize>,
    position_embedding_type: Option<String>,
    #[serde(default)]
    pub id2label: BTreeMap<usize, String>,
}

impl Config {
    /// RoBERTa and XLM-R number positions from just past the padding token.
    pub fn first_position(&self) -> usize {
        if self.model_type == "bert" { 0 } else { self.pad_token_id.unwrap_or(1).saturating_add(1) }
    }

    fn check(&self) -> Result<(), String> {
        let positions = self.position_embedding_type.as_deref().unwrap_or("absolute");
        if !["bert", "roberta", "xlm-roberta"].contains(&&*self.model_type) {
            Err(format!("it is a `{}` model; choose a BERT, RoBERTa or XLM-R one", self.model_type))
        } else if (&*self.hidden_act, positions) != ("gelu", "absolute") {
            Err(format!("it has `{}` and `{positions}` positions, not `gelu` and `absolute` ones", self.hidden_act))
        } else if [self.hidden_size, self.intermediate_size, self.num_hidden_layers].contains(&0)
            || !self.hidden_size.is_multiple_of(self.num_attention_heads)
            || self.max_position_embeddings.saturating_sub(self.first_position()) < 8
        {
            Err("the sizes in its config.json do not fit together".into())
        } else {
            Ok(())
        }
    }
}

/// An opened model, whose weights are read as they are needed.
pub struct Checkpoint {
    name: String,
    version: String,
    pub(crate) precision: Precision,
    pub(crate) config: Config,
    pub(crate) tokens: Tokens,
    weights: Mmap,
    tensors: Metadata,
    data_start: usize,
    /// What stands before the encoder's own names, such as `roberta.`.
    prefix: String,
}

impl Checkpoint {
    /// Opens a folder, or else fetches a model from Hugging Face.
    pub fn open(source: &ModelSource) -> Result<Arc<Self>, Error> {
        let ModelSource { name, folder, precision, store } = source;
        let unusable = |reason: String| Error::Model { name: name.into(), reason };
        let unreadable =
            |path: &Path, error: std::io::Error| unusable(format!("cannot read {}: {error}", path.display()));
        let (paths, version): (Vec<PathBuf>, _) = if folder.join(name).is_dir() {
            let paths = FILES.map(|file| folder.join(name).join(file));
            let checksums = paths.iter().map(|path| sha256_file(path).map_err(|error| unreadable(path, error)));
            (paths.to_vec(), sha256(checksums.collect::<Result<String, _>>()?))
        } else {
            let model = store.hub_model(name)?;
            (FILES.iter().map(|file| model.file(file)).collect::<Result<_, _>>()?, model.revision().into())
        };
        let read = |path: &Path| std::fs::read(path).map_err(|error| unreadable(path, error));
        let damaged = |path: &Path, cause: &dyn std::fmt::Display| {
            unusable(format!("{}: {cause}; if it is damaged, delete it and fetch it again", path.display()))
        };
        let config: Config = serde_json::from_slice(&read(&paths[0])?).map_err(|e| damaged(&paths[0], &e))?;
        config.check().map_err(unusable)?;

        // SAFETY: cached files are replaced by renaming and never rewritten. Mapping spares reading a
        // vocabulary of hundreds of megabytes for a few of its rows.
        #[allow(unsafe_code)]
        let weights =
            File::open(&paths[2]).and_then(|file| unsafe { Mmap::map(&file) }).map_err(|e| unreadable(&paths[2], e))?;
        let (header, tensors) = SafeTensors::read_metadata(&weights).map_err(|e| damaged(&paths[2], &e))?;
        let prefix = tensors.offset_keys().iter().find_map(|key| key.strip_suffix(WORDS).map(String::from));
        let prefix = prefix.ok_or_else(|| unusable(format!("it has no tensor `{WORDS}`")))?;
        let limit = config.max_position_embeddings - config.first_position();
        let tokens = Tokens::new(&read(&paths[1])?, limit).map_err(|e| damaged(&paths[1], &e))?;
        let (name, precision, data_start) = (name.clone(), *precision, LENGTH_BYTES + header);
        Ok(Arc::new(Self { name, version, precision, config, tokens, weights, tensors, data_start, prefix }))
    }

    /// The hub's revision, or a checksum of the folder's files.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Tells `progress` of any texts that were too long for the model since it was last asked.
    pub fn report_cuts(&self, progress: &dyn Progress) {
        if let Some((count, start)) = self.tokens.take_cuts() {
            let (name, limit) = (&self.name, self.tokens.limit);
            progress.note(&format!("{name} reads only {limit} tokens, so {count} inputs were cut, such as {start:?}…"));
        }
    }

    pub(crate) fn unusable(&self, reason: impl Into<String>) -> Error {
        Error::Model { name: self.name.clone(), reason: reason.into() }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.info(name).is_some()
    }

    /// Older checkpoints call a layer norm's weight and bias gamma and beta.
    fn info(&self, name: &str) -> Option<&safetensors::tensor::TensorInfo> {
        let old = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
        [format!("{}{name}", self.prefix), format!("{}{old}", self.prefix), name.into()]
            .iter()
            .find_map(|key| self.tensors.info(key))
    }

    /// The tensor `name`, which must have this shape.
    pub(crate) fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
        let table = self.table(name, shape[shape.len() - 1])?;
        let rows: usize = shape[..shape.len() - 1].iter().product();
        let values = self.row(&StoredTensor { row_bytes: table.rows * table.row_bytes, ..table }, 0);
        match table.rows == rows && values.iter().fold(true, |all, value| all & value.is_finite()) {
            true => Ok(values),
            false => Err(self.unusable(format!("its tensor `{name}` is not {shape:?} finite numbers"))),
        }
    }

    /// Where the rows of the tensor `name` lie.
    pub(crate) fn table(&self, name: &str, width: usize) -> Result<StoredTensor, Error> {
        let info = self.info(name).filter(|info| info.shape.last() == Some(&width));
        let info = info.ok_or_else(|| self.unusable(format!("it has no tensor `{name}` of width {width}")))?;
        if ![Dtype::F32, Dtype::F16, Dtype::BF16].contains(&info.dtype) {
            return Err(self.unusable(format!("its weights are {}, not F32, F16 or BF16", info.dtype)));
        }
        let (rows, row_bytes) = (info.shape.iter().rev().skip(1).product(), width * info.dtype.bitsize() / 8);
        Ok(StoredTensor { start: self.data_start + info.data_offsets.0, rows, row_bytes, dtype: info.dtype })
    }

    pub(crate) fn row(&self, table: &StoredTensor, row: usize) -> Vec<f32> {
        let bytes = &self.weights[table.start + row * table.row_bytes..][..table.row_bytes];
        match table.dtype {
            Dtype::F32 => bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
            Dtype::F16 => bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect(),
            _ => bytes.as_chunks().0.iter().map(|&bytes| bf16::from_le_bytes(bytes).to_f32()).collect(),
        }
    }
}

/// A tensor that stays in the file.
pub(crate) struct StoredTensor {
    start: usize,
    pub rows: usize,
    row_bytes: usize,
    dtype: Dtype,
}
