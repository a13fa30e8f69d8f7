//! What a model file records of the assets that it reads.
//!
//! The user's own files and Hugging Face models must stay as they were. What samesay bundles is known only by name, so
//! that a stored model follows its fixes.

use samesay_abstractions::EncoderRole;
use samesay_engine::{Asset, Pipeline, Scorer};
use samesay_resources::{sha256, sha256_file};

use super::format_2::{AssetKind, StoredAsset};
use crate::error::ModelFault;
use crate::{Model, Setup};

/// In place of a checksum, for the bundled parser.
pub(super) const BUNDLED: &str = "bundled";

const KINDS: [(Asset, AssetKind); Asset::ALL.len()] = [
    (Asset::Parser, AssetKind::Parser),
    (Asset::Thesaurus, AssetKind::Thesaurus),
    (Asset::Vectors, AssetKind::Vectors),
    (Asset::Encoder(EncoderRole::Embed), AssetKind::Embed),
    (Asset::Encoder(EncoderRole::Nli), AssetKind::Nli),
    (Asset::Encoder(EncoderRole::Finetune), AssetKind::Finetune),
];

pub(super) fn record(model: &Model) -> Vec<StoredAsset> {
    KINDS.into_iter().map(|(asset, kind)| stored(model, asset, kind)).collect()
}

/// An asset that is read is named outright, so that a change of the language's defaults does not reach the model.
fn stored(model: &Model, asset: Asset, kind: AssetKind) -> StoredAsset {
    let Pipeline { language, setup, .. } = &*model.pipeline;
    let (sources, is_own) = (setup.sources(asset), !setup.own_files(asset).is_empty());
    if !model.scorer.reads(asset) {
        return StoredAsset { kind, sources, checksum: None };
    }
    let loaded = || model.pipeline.checksum(asset).unwrap_or_default();
    match asset {
        Asset::Parser if sources.is_none() => StoredAsset { kind, sources, checksum: Some(BUNDLED.into()) },
        Asset::Thesaurus => StoredAsset {
            kind,
            sources: Some(language.thesaurus.clone()),
            checksum: Some(model.thesaurus_checksum.clone()),
        },
        Asset::Vectors => vectors(language.vectors.as_deref().unwrap_or_default(), loaded()),
        Asset::Encoder(role) if !is_own => StoredAsset {
            kind,
            sources: Some(vec![pinned(&language.encoders[&role], loaded())]),
            checksum: Some(loaded().into()),
        },
        Asset::Parser | Asset::Encoder(_) => StoredAsset { kind, sources, checksum: Some(loaded().into()) },
    }
}

/// The checksum of vectors from Hugging Face starts with their commit.
pub(super) fn vectors(source: &str, checksum: &str) -> StoredAsset {
    let (source, checksum) = match checksum.split_once('+') {
        Some((commit, content)) => (pinned(source, commit), content),
        None => (source.into(), checksum),
    };
    StoredAsset { kind: AssetKind::Vectors, sources: Some(vec![source]), checksum: Some(checksum.into()) }
}

fn pinned(name: &str, commit: &str) -> String {
    format!("{}@{commit}", name.split('@').next().unwrap_or_default())
}

/// One checksum over the content of the user's own thesauri and the names of the others.
pub(crate) fn thesaurus_checksum(pipeline: &Pipeline, scorer: &Scorer) -> Result<String, samesay_engine::Error> {
    let mut parts = String::new();
    for source in pipeline.language.thesaurus.iter().filter(|_| scorer.reads(Asset::Thesaurus)) {
        parts += &match pipeline.setup.own_file(source) {
            Some(path) => sha256_file(&path).map_err(|source| samesay_engine::Error::Read { path, source })?,
            None => sha256(source),
        };
    }
    Ok(sha256(parts))
}

/// Tells `setup` where the recorded assets were.
pub(super) fn locate(recorded: &[StoredAsset], setup: &mut Setup) {
    for (asset, kind) in KINDS {
        if let Some(sources) = recorded.iter().find(|one| one.kind == kind).and_then(|one| one.sources.clone()) {
            setup.set_sources(asset, sources);
        }
    }
}

/// Refuses a model that has loaded other assets than those recorded.
pub(super) fn check(recorded: &[StoredAsset], model: &Model) -> Result<(), ModelFault> {
    for (asset, kind) in KINDS {
        let saved = recorded.iter().find(|one| one.kind == kind).and_then(|one| one.checksum.as_ref());
        if let Some((saved, current)) = saved.zip(stored(model, asset, kind).checksum)
            && *saved != current
        {
            let [saved, current] = [saved, &current].map(|checksum| checksum.chars().take(12).collect());
            return Err(ModelFault::Changed { asset, saved, current });
        }
    }
    Ok(())
}
