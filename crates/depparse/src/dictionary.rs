//! A hash table that is used in place, straight from a model's bytes.

use std::{borrow::Cow, collections::BTreeMap};

/// Slots tried before a key counts as absent, so that no file can make a look-up slow.
const PROBES: usize = 64;

/// Maps 64-bit hashes to 32-bit values by linear probing. A slot holds the hash's high half,
/// then the value; an empty slot is zero.
pub(crate) struct Dictionary(Cow<'static, [u8]>);

/// The first slot to try, and the mark that identifies the key there.
fn locate(key: u64) -> (usize, u32) {
    ((key >> 32 ^ key >> 12) as u32 as usize, (key >> 32) as u32 | 1)
}

impl Dictionary {
    pub(crate) fn new(entries: &BTreeMap<u64, u32>) -> Self {
        let mut slots = vec![0u64; (entries.len() * 2).next_power_of_two()];
        let mask = slots.len() - 1;
        for (&key, &value) in entries {
            let (first, mark) = locate(key);
            let mut probes = (0..PROBES).map(|probe| first.wrapping_add(probe) & mask);
            if let Some(free) = probes.find(|&slot| slots[slot] == 0) {
                slots[free] = u64::from(mark) << 32 | u64::from(value);
            }
        }
        Dictionary(slots.into_iter().flat_map(u64::to_le_bytes).collect())
    }

    pub(crate) fn from_bytes(bytes: Cow<'static, [u8]>) -> Option<Self> {
        (bytes.len() >= 8 && bytes.len().is_power_of_two()).then_some(Dictionary(bytes))
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<u32> {
        let slots = self.0.as_chunks::<8>().0;
        let (first, mark) = locate(key);
        (0..PROBES)
            .map(|probe| u64::from_le_bytes(slots[first.wrapping_add(probe) & (slots.len() - 1)]))
            .take_while(|&slot| slot != 0)
            .find(|&slot| (slot >> 32) as u32 == mark)
            .map(|slot| slot as u32)
    }
}
