//! Tikhonov's dictionary as words split into morphemes: `заход<TAB>за:PREF/ход:ROOT`.
//!
//! It spells each root as the word does, so the variants of one root have to be brought together.

use std::collections::HashSet;

use super::Relations;

/// How a root can end, each with the plain endings that it may stand for.
const ALTERNATIONS: &[(&str, &[&str])] = &[
    ("ж", &["г", "д", "з"]),
    ("жд", &["д"]),
    ("ч", &["к", "т", "ц"]),
    ("ш", &["х", "с"]),
    ("щ", &["ст", "ск", "т"]),
    ("бл", &["б"]),
    ("вл", &["в"]),
    ("мл", &["м"]),
    ("пл", &["п"]),
    ("фл", &["ф"]),
    ("ир", &["р"]),
    ("ыв", &["в"]),
    ("ыл", &["л"]),
    ("ь", &[""]),
];

/// One root of a word.
pub(super) struct Segmented {
    word: String,
    /// The prefixes just before the root, joined.
    prefix: String,
    root: String,
    /// Whether the word is this root alone, with an inflection at most.
    bare: bool,
}

pub(super) fn is_segmented(line: &str) -> bool {
    line.contains(":ROOT")
}

pub(super) fn read(lines: &[&str], relations: &mut Relations) {
    for (word, morphemes) in lines.iter().filter_map(|line| line.rsplit_once(['\t', ' '])) {
        let Some(word) = relations.word(word) else { continue };
        let morphemes: Vec<_> = morphemes.split('/').filter_map(|morpheme| morpheme.split_once(':')).collect();
        let bare = matches!(morphemes[..], [_] | [_, (_, "END")]);
        let mut prefix = String::new();
        for (text, kind) in morphemes {
            match (kind, relations.word(text)) {
                ("PREF", Some(text)) => prefix += &text,
                ("ROOT", Some(root)) => {
                    let prefix = std::mem::take(&mut prefix);
                    relations.segmented.push(Segmented { word: word.clone(), prefix, root, bare });
                }
                _ => prefix.clear(),
            }
        }
    }
}

/// Each word with each root whose family it is in.
///
/// A word also joins the plain form of its root where the dictionary has that form after the same
/// prefixes (по-выш-ение, по-выс-ить), unless it has none and is a word in its own right (луч is not лук).
/// A root of one letter says too little, so it counts together with its prefixes.
pub(super) fn roots(words: &[Segmented]) -> Vec<(&str, String)> {
    let stems: HashSet<_> = words.iter().map(|word| (word.prefix.as_str(), word.root.as_str())).collect();
    let bare: HashSet<_> = words.iter().filter(|word| word.bare).map(|word| word.root.as_str()).collect();
    let is_letter = |root: &str| root.chars().nth(1).is_none();
    let mut roots = Vec::new();
    for Segmented { word, prefix, root, .. } in words {
        let own = if is_letter(root) { format!("{prefix}-{root}") } else { root.clone() };
        roots.push((word.as_str(), own));
        for &(ending, plain_endings) in ALTERNATIONS {
            let Some(start) = root.strip_suffix(ending) else { continue };
            // The soft sign is only spelling: царь and царство.
            if ending != "ь" && prefix.is_empty() && bare.contains(root.as_str()) {
                continue;
            }
            let plain = plain_endings.iter().map(|ending| format!("{start}{ending}"));
            let attested = plain.filter(|plain| !is_letter(plain) && stems.contains(&(prefix, plain)));
            roots.extend(attested.map(|plain| (word.as_str(), plain)));
        }
    }
    roots
}
