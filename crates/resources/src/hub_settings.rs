//! The settings that samesay shares with `huggingface_hub`: its variables, its saved token and its cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";

/// Where Hugging Face models come from.
#[derive(Clone)]
pub(crate) struct HubSettings {
    pub endpoint: String,
    pub token: Option<String>,
    /// The cache of `huggingface_hub`, which is only ever read.
    pub cache: Option<PathBuf>,
    pub offline: bool,
}

impl Default for HubSettings {
    fn default() -> Self {
        Self { endpoint: DEFAULT_ENDPOINT.into(), token: None, cache: None, offline: false }
    }
}

impl HubSettings {
    /// What `huggingface_hub` makes of these environment variables, for a user whose home folder is `home`.
    pub fn from_variables(variable: impl Fn(&str) -> Option<OsString>, home: &Path) -> Self {
        let text = |name| variable(name).map(|value| value.to_string_lossy().into_owned());
        let path = |name| variable(name).map(|value| expand_tilde(value.into(), home));
        let caches = path("XDG_CACHE_HOME").unwrap_or_else(|| home.join(".cache"));
        let hf_home = path("HF_HOME").unwrap_or_else(|| caches.join("huggingface"));
        let token_file = path("HF_TOKEN_PATH").unwrap_or_else(|| hf_home.join("token"));
        let token = if is_true(text("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
            None
        } else {
            text("HF_TOKEN").or(text("HUGGING_FACE_HUB_TOKEN")).or_else(|| fs::read_to_string(token_file).ok())
        };
        let settings = Self {
            cache: Some(path("HF_HUB_CACHE").or(path("HUGGINGFACE_HUB_CACHE")).unwrap_or_else(|| hf_home.join("hub"))),
            offline: is_true(text("HF_HUB_OFFLINE").or(text("TRANSFORMERS_OFFLINE"))),
            ..Self::default()
        };
        settings.at(text("HF_ENDPOINT").as_deref().unwrap_or(DEFAULT_ENDPOINT), token.as_deref())
    }

    /// These settings with another hub and token.
    pub fn at(self, endpoint: &str, token: Option<&str>) -> Self {
        let endpoint = endpoint.trim().trim_end_matches('/').to_owned();
        let token = token.map(str::trim).filter(|token| !token.is_empty()).map(str::to_owned);
        Self { endpoint, token, ..self }
    }

    /// Where `huggingface_hub` keeps the `refs` and `snapshots` of the model `name`.
    pub fn cached_model(&self, name: &str) -> Option<PathBuf> {
        Some(self.cache.as_ref()?.join(format!("models--{}", name.replace('/', "--"))))
    }
}

fn is_true(value: Option<String>) -> bool {
    value.is_some_and(|value| ["1", "ON", "YES", "TRUE"].contains(&value.to_uppercase().as_str()))
}

fn expand_tilde(path: PathBuf, home: &Path) -> PathBuf {
    match path.strip_prefix("~") {
        Ok(rest) => home.join(rest),
        Err(_) => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The settings of `variables`, which are written `NAME=value NAME=value`.
    fn settings(variables: &str, home: &Path) -> HubSettings {
        let value = |name: &str| variables.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='));
        HubSettings::from_variables(|name| value(name).map(OsString::from), home)
    }

    #[test]
    fn the_cache_is_where_the_most_specific_variable_says() {
        for (variables, cache) in [
            ("", "home/.cache/huggingface/hub"),
            ("XDG_CACHE_HOME=x", "x/huggingface/hub"),
            ("XDG_CACHE_HOME=x HF_HOME=~/h", "home/h/hub"),
            ("HF_HOME=h HUGGINGFACE_HUB_CACHE=old", "old"),
            ("HUGGINGFACE_HUB_CACHE=old HF_HUB_CACHE=new", "new"),
        ] {
            assert_eq!(settings(variables, Path::new("home")).cache.unwrap(), Path::new(cache), "{variables}");
        }
    }

    #[test]
    fn a_token_in_a_variable_wins_over_the_saved_one() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("token"), "saved\r\n").unwrap();
        for (variables, token) in [
            ("", None),
            ("HF_HOME=~", Some("saved")),
            ("HF_TOKEN_PATH=~/token", Some("saved")),
            ("HF_HOME=~ HUGGING_FACE_HUB_TOKEN=old", Some("old")),
            ("HF_HOME=~ HUGGING_FACE_HUB_TOKEN=old HF_TOKEN=new", Some("new")),
            ("HF_HOME=~ HF_HUB_DISABLE_IMPLICIT_TOKEN=1", None),
        ] {
            assert_eq!(settings(variables, home.path()).token.as_deref(), token, "{variables}");
        }
    }

    #[test]
    fn only_a_true_value_means_offline() {
        for (variables, offline) in [
            ("", false),
            ("HF_HUB_OFFLINE=1", true),
            ("HF_HUB_OFFLINE=yes", true),
            ("HF_HUB_OFFLINE=false", false),
            ("TRANSFORMERS_OFFLINE=1", true),
            ("TRANSFORMERS_OFFLINE=1 HF_HUB_OFFLINE=0", false),
        ] {
            assert_eq!(settings(variables, Path::new("home")).offline, offline, "{variables}");
        }
    }
}
