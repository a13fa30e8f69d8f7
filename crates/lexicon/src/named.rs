//! The sources that need no path.

pub(crate) const WORDNET: &str = "wordnet";
pub(crate) const MYTHES_RU: &str = "mythes-ru";

/// The name and description of each.
pub(crate) const SOURCES: &[(&str, &str)] = &[
    (WORDNET, "English synonyms, antonyms and derivations from WordNet 3.0 (built in)"),
    (MYTHES_RU, "Russian synonyms and antonyms from LibreOffice's thesaurus (built in)"),
    ("libreoffice-ru", "Russian synonyms and antonyms from LibreOffice's thesaurus"),
    ("unldc", "Russian synsets from the Universal Dictionary of Concepts"),
    ("tikhonov", "Russian word families from Tikhonov's morpheme dictionary"),
];

pub(crate) fn resource_paths(name: &str) -> Option<&'static [&'static str]> {
    Some(match name {
        WORDNET | MYTHES_RU => &[],
        "libreoffice-ru" => &["ru-thesaurus-libreoffice/th_ru_RU_M_aot_and_v2.dat"],
        "unldc" => &["ru-synsets-unldc/russian-synsets.csv"],
        "tikhonov" => {
            &["tikhonov/test_Tikhonov_reformat.txt", "tikhonov/word2morph/rus.train", "tikhonov/word2morph/rus.valid"]
        }
        _ => return None,
    })
}
