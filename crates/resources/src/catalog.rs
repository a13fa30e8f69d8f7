//! The list of files that can be fetched, read from `catalog.txt`.

use std::sync::LazyLock;

use crate::Error;

const CATALOG: &str = include_str!("../catalog.txt");

/// A published file, pinned by its checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resource {
    /// Its path in a mirror and in the cache, such as `msrp/msr_paraphrase_train.txt`.
    pub path: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
    /// Where it is published.
    pub url: &'static str,
    /// Its terms of use.
    pub licence: &'static str,
}

/// Every resource that samesay knows.
pub fn catalog() -> &'static [Resource] {
    static RESOURCES: LazyLock<Vec<Resource>> =
        LazyLock::new(|| parse(CATALOG).expect("the bundled catalog is well formed"));
    &RESOURCES
}

/// The resource with this path in a mirror.
pub fn resource(path: &str) -> Result<&'static Resource, Error> {
    catalog().iter().find(|resource| resource.path == path).ok_or_else(|| Error::Unknown {
        path: path.to_owned(),
        known: catalog().iter().map(|resource| resource.path).collect(),
    })
}

fn parse(text: &'static str) -> Option<Vec<Resource>> {
    let mut section = None;
    let mut resources = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[') {
            section = heading.split_once("] ");
            continue;
        }
        let (folder, licence) = section?;
        let [name, bytes, sha256, url] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        let path = format!("{folder}/{name}").leak();
        resources.push(Resource { path, bytes: bytes.parse().ok()?, sha256, url, licence });
    }
    Some(resources)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_complete_and_found_by_its_path() {
        assert!(!catalog().is_empty());
        for entry in catalog() {
            assert_eq!(resource(entry.path).unwrap(), entry);
            assert_eq!(entry.sha256.len(), 64);
            assert!(entry.sha256.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f')));
            assert!(entry.url.starts_with("https://") && entry.bytes > 0);
        }
    }

    #[test]
    fn an_unknown_path_lists_the_known_ones() {
        let message = resource("msrp/train").unwrap_err().to_string();
        assert!(message.contains("msrp/msr_paraphrase_train.txt"), "{message}");
    }
}
