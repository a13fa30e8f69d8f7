//! Tells which pairs a model was trained on, without holding their text.

use samesay_corpus::sentence_key;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

/// With 100,000 training pairs, one test of a million other pairs in 2,800 has a false match.
const BYTES: usize = 6;

type Fingerprint = [u8; BYTES];

/// A short hash of each of some pairs. The order of a pair's texts, case, spacing and punctuation do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprints(Vec<Fingerprint>);

impl Fingerprints {
    /// The fingerprints of these pairs of texts.
    pub fn of<'a>(pairs: impl IntoIterator<Item = [&'a str; 2]>) -> Self {
        Self::sorted(pairs.into_iter().map(fingerprint).collect())
    }

    /// Reads what [`Fingerprints::as_bytes`] gave.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self::sorted(bytes.as_chunks().0.to_vec())
    }

    /// The fingerprints, in rising order and end to end.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// Whether this is one of the pairs.
    pub fn contains(&self, pair: [&str; 2]) -> bool {
        self.0.binary_search(&fingerprint(pair)).is_ok()
    }

    fn sorted(mut all: Vec<Fingerprint>) -> Self {
        all.sort_unstable();
        all.dedup();
        Self(all)
    }
}

/// Model files hold these, so the hash and the key must not change.
fn fingerprint(pair: [&str; 2]) -> Fingerprint {
    let mut keys = pair.map(sentence_key);
    keys.sort_unstable();
    let hash = xxh3_64(keys.join("\0").as_bytes()).to_le_bytes();
    std::array::from_fn(|at| hash[at])
}

impl Serialize for Fingerprints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.as_bytes())
    }
}

impl<'de> Deserialize<'de> for Fingerprints {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_bytes(&ByteBuf::deserialize(deserializer)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_known_in_any_order_case_and_spacing() {
        let known = Fingerprints::of([["The gate is open.", "It's open"], ["one", "two three"]]);
        assert!(known.contains(["it 's  OPEN", "the gate is open"]));
        assert!(!known.contains(["The gate is open.", "one"]));
        assert!(!known.contains(["one two", "three"]));
    }
}
