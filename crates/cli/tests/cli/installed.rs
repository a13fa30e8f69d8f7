//! What an installed samesay needs when there is no checkout.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::{Scratch, committed};

/// The configs and tables under `folder` of `root`, by their path from `root`.
fn files(root: &Path, folder: &Path, extension: &str) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let path = folder.join(entry.unwrap().file_name());
        if root.join(&path).is_dir() {
            found.extend(files(root, &path, extension));
        } else if path.extension() == Some(extension.as_ref()) {
            found.insert(path.clone(), fs::read_to_string(root.join(path)).unwrap());
        }
    }
    found
}

#[test]
fn the_bundled_configs_are_those_of_the_repository() {
    let scratch = Scratch::new();
    scratch.ok(&["configs"]);
    for (folder, extension) in [("configs", "toml"), ("experiments", "csv")] {
        let written = files(&scratch.path(""), folder.as_ref(), extension);
        let own = files(committed("").as_ref(), folder.as_ref(), extension);
        assert!(!own.is_empty());
        assert_eq!(written, own, "run `just bundle-configs`, and list any new file in crates/data-configs/src/lib.rs");
    }
}

#[test]
fn an_edited_config_is_not_replaced() {
    let scratch = Scratch::new();
    scratch.ok(&["configs", "here"]);
    scratch.ok(&["configs", "here"]);
    scratch.write("here/configs/msr.toml", "mine");
    scratch.fails(&["configs", "here"], &["msr.toml exists already"]);
    assert_eq!(scratch.read("here/configs/msr.toml"), "mine");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Scratch::new().ok(&["completions", shell]).contains("target-precision"), "{shell}");
    }
}
