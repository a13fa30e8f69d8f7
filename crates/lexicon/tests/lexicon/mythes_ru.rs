//! The bundled Russian thesaurus, against lines of its source file.

use samesay_lexicon::{Thesaurus, WordClass};
use samesay_resources::Store;

#[test]
fn it_needs_no_download_alone_or_merged() {
    Thesaurus::from_bytes(Thesaurus::mythes_ru().as_bytes()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.txt"), "врач, айболит\n").unwrap();
    let store = Store::new(None, folder.path()).offline();
    for sources in [&["mythes-ru".to_owned()][..], &["mythes-ru".into(), "own.txt".into()]] {
        let thesaurus = Thesaurus::open(sources, folder.path(), &str::to_lowercase, &store).unwrap();
        let find = |word| thesaurus.lookup(word, WordClass::Any);
        let are_synonyms = |a, b| find(a).zip(find(b)).is_some_and(|(a, b)| thesaurus.are_synonyms(a, b));
        assert!(are_synonyms("врач", "медик"));
        assert!(!are_synonyms("врач", "дом"));
        assert_eq!(are_synonyms("врач", "айболит"), sources.len() == 2);
        assert!(thesaurus.antonyms(find("быстро").unwrap()).any(|word| thesaurus.lemma(word) == "медленно"));
    }
}
