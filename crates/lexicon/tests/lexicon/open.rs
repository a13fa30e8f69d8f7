//! Each format, merging and the cache, through `Thesaurus::open`.

use std::fs;
use std::sync::{Arc, Mutex};

use samesay_lexicon::WordClass::{Adjective, Any, Noun, Verb};
use samesay_lexicon::{Entry, Error, Thesaurus};
use samesay_resources::{Progress, Store};
use tempfile::TempDir;

const YARN: &str = "id,words,grammar,domain\n1,Ёлка;ель,n,\n2,\"шум;гам;шум, гам\",n,\"быт, город\"\n";
const UNL: &str = "# synset\tcomment\tUWs\n\t\t\nёлка,ель\t\"a tree, green\"\tfir(icl>tree>thing)\n";
const MYTHES: &str = "UTF-8\nёлка|4\n(синоним)|ель (прост.)|праздник\n(синоним)хвост|ёлочка\n\
    (сходный термин)|дерево\n(антоним)|палка\nель|1\n(синоним)|ёлочка\n";
const LIST: &str = "ёлка, ель\nшум;гам\t\"белый  шум\"\n";
const MORPHEMES: &str = "повысить\tпо:PREF/выс:ROOT/и:SUFF/ть:SUFF\nповышать\tпо:PREF/выш:ROOT/а:SUFF/ть:SUFF\n\
    выше\tвыш:ROOT/е:END\nлук\tлук:ROOT\nлуч\tлуч:ROOT\nлучик\tлуч:ROOT/ик:SUFF\nлёд\tлёд:ROOT\nход\tход:ROOT\n\
    ледоход\tлед:ROOT/о:LINK/ход:ROOT\nнайти\tна:PREF/й:ROOT/ти:SUFF\nуйти\tу:PREF/й:ROOT/ти:SUFF\n\
    найтись\tна:PREF/й:ROOT/ти:SUFF/сь:POSTFIX";

fn fold(word: &str) -> String {
    word.to_lowercase().replace('ё', "е")
}

fn open_in(folder: &TempDir, sources: &[&str], fold: fn(&str) -> String) -> Result<Thesaurus, Error> {
    let sources: Vec<_> = sources.iter().map(|source| source.to_string()).collect();
    Thesaurus::open(&sources, folder.path(), &fold, &Store::new(None, folder.path().join("cache")).offline())
}

fn folder_with(content: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("own"), content).unwrap();
    folder
}

fn open(content: impl AsRef<[u8]>) -> Result<Thesaurus, Error> {
    open_in(&folder_with(content), &["own"], fold)
}

fn entries(thesaurus: &Thesaurus, words: [&str; 2]) -> [Entry; 2] {
    words.map(|word| thesaurus.lookup(word, Noun).expect(word))
}

fn synonyms(thesaurus: &Thesaurus, words: [&str; 2]) -> bool {
    let [first, second] = entries(thesaurus, words);
    thesaurus.are_synonyms(first, second)
}

fn kin(thesaurus: &Thesaurus, [first, second]: [Entry; 2]) -> bool {
    thesaurus.families(first).any(|family| thesaurus.families(second).any(|other| other == family))
}

#[test]
fn each_format_gives_its_words_and_no_others() {
    for (text, words) in [
        (YARN, &["гам", "елка", "ель", "шум", "шум, гам"][..]),
        (UNL, &["елка", "ель"]),
        (MYTHES, &["елка", "елочка", "ель", "палка", "праздник"]),
        (LIST, &["белый шум", "гам", "елка", "ель", "шум"]),
    ] {
        let thesaurus = open(text).unwrap();
        let mut found: Vec<_> = thesaurus.entries().map(|entry| thesaurus.lemma(entry)).collect();
        found.sort();
        assert_eq!(found, words);
        assert!(synonyms(&thesaurus, ["елка", "ель"]));
    }
}

#[test]
fn the_way_of_saving_changes_nothing() {
    for text in [YARN, UNL, MYTHES, LIST, MORPHEMES] {
        let messy = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
        let wide = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [messy.into_bytes(), wide] {
            assert_eq!(open(bytes).unwrap().as_bytes(), open(text).unwrap().as_bytes());
        }
    }
}

#[test]
fn mythes_relates_words_to_their_headword() {
    let thesaurus = open(MYTHES).unwrap();
    assert!(synonyms(&thesaurus, ["праздник", "елка"]) && synonyms(&thesaurus, ["ель", "елочка"]));
    assert!(!synonyms(&thesaurus, ["праздник", "ель"]) && !synonyms(&thesaurus, ["елка", "палка"]));
    let [fir, stick] = entries(&thesaurus, ["елка", "палка"]);
    assert!(thesaurus.antonyms(stick).eq([fir]));

    let latin = open(b"ISO8859-1\ncaf\xe9|1\n(noun)|bistro|place (generic term)|home (antonym)\n").unwrap();
    assert!(synonyms(&latin, ["café", "bistro"]) && !synonyms(&latin, ["café", "home"]));
    assert_eq!(latin.lookup("place", Any), None);
}

#[test]
fn mythes_remarks_and_headings_in_other_languages_give_no_false_synonyms() {
    let thesaurus =
        open("UTF-8\nzimny|1\n-|chłodny|gorący (antonim)|stan (pojęcie nadrzędne)\n#|1\n-|krzyżyk\n").unwrap();
    let is_synonym = |word| thesaurus.lookup(word, Noun).is_some() && synonyms(&thesaurus, ["zimny", word]);
    assert_eq!(["chłodny", "gorący", "stan", "krzyżyk"].map(is_synonym), [true, false, false, false]);
}

#[test]
fn a_mythes_term_is_a_synonym_only_if_all_its_labels_are_known_to_allow_it() {
    // Each sense, and whether its word is a synonym and an antonym of the headword.
    for (sense, expected) in [
        ("(prid.)|word (pogovorno)", (true, false)),
        ("-|(sich) word (ugs., fig.)", (true, false)),
        ("(Sinônimo)gloss|word", (true, false)),
        ("[n]|word", (true, false)),
        ("interj|word", (true, false)),
        ("(prid.)|word (protipomenka)", (false, true)),
        ("|word (andheiti)", (false, true)),
        ("[ant]|word", (false, true)),
        ("(sam.)|word (nadpomenka)", (false, false)),
        ("|word (yfirheiti)", (false, false)),
        ("-|word (vastakohta)", (false, false)),
        ("-|word (ugs.) (vastakohta)", (false, false)),
        ("-|word (ugs., vastakohta)", (false, false)),
        ("-|word (≠)", (false, false)),
        ("(vastakohta)|word", (false, false)),
        ("vastakohta|word", (false, false)),
    ] {
        let thesaurus = open(format!("UTF-8\nhead|2\n-|plain\n{sense}\n")).unwrap();
        let head = thesaurus.lookup("head", Noun).unwrap();
        let is_synonym = thesaurus.lookup("word", Noun).is_some_and(|word| thesaurus.are_synonyms(head, word));
        assert_eq!((is_synonym, thesaurus.antonyms(head).next().is_some()), expected, "{sense}");
    }
}

#[test]
fn unknown_labels_are_reported_also_from_the_cache() {
    #[derive(Default)]
    struct Notes(Mutex<Vec<String>>);
    impl Progress for Notes {
        fn note(&self, text: &str) {
            self.0.lock().unwrap().push(text.to_owned());
        }
    }
    let entry = "hot|1\n-|warm|cold (vastakohta)|icy (vastakohta)|state (yläkäsite)|cool (antonym)\n";
    let (folder, notes) = (folder_with(format!("UTF-8\n{}", entry.repeat(1000))), Arc::new(Notes::default()));
    let store = Store::new(None, folder.path()).with_progress(notes.clone());
    for _ in 0..2 {
        Thesaurus::open(&["own".into()], folder.path(), &fold, &store).unwrap();
    }
    let notes = notes.0.lock().unwrap();
    assert!(notes[0].contains(" 3000 ") && notes[0].ends_with("`vastakohta` (2000), `yläkäsite` (1000)"), "{notes:?}");
    assert_eq!(notes[0], notes[1]);
}

#[test]
fn roots_make_families() {
    let thesaurus = open(MORPHEMES).unwrap();
    for (words, expected) in [
        (["повысить", "повышать"], true),
        (["лед", "ледоход"], true),
        (["ход", "ледоход"], true),
        (["найти", "найтись"], true),
        (["лед", "ход"], false),
        (["лук", "лучик"], false),
        (["найти", "уйти"], false),
    ] {
        assert_eq!(kin(&thesaurus, entries(&thesaurus, words)), expected, "{words:?}");
    }
}

#[test]
fn wordnet_is_used_in_place_and_its_derivations_make_families() {
    let wordnet = open_in(&folder_with(""), &["wordnet"], fold).unwrap();
    assert!(std::ptr::eq(wordnet.as_bytes(), Thesaurus::wordnet().as_bytes()));
    let [employer, employee] = entries(&wordnet, ["employer", "employee"]);
    assert!(kin(&wordnet, [employer, wordnet.lookup("employ", Verb).unwrap()]) && kin(&wordnet, [employer, employee]));
    assert!(!kin(&wordnet, [employer, wordnet.lookup("green", Adjective).unwrap()]));
}

#[test]
fn a_file_extends_wordnet() {
    let merged = open_in(&folder_with("car, whip, vroomer"), &["own", "wordnet"], fold).unwrap();
    for words in [["car", "whip"], ["car", "vroomer"], ["car", "automobile"]] {
        assert!(synonyms(&merged, words), "{words:?}");
    }
    assert_eq!(merged.lookup_form("bought", Verb).map(|entry| merged.lemma(entry)), Some("buy"));
    assert_eq!(merged.lookup_form("vroomers", Noun).map(|entry| merged.lemma(entry)), Some("vroomer"));
}

#[test]
fn the_cache_follows_content_and_fold_and_is_never_needed() {
    let large = LIST.repeat(2000);
    let folder = folder_with(&large);
    let has = |word, fold| open_in(&folder, &["own"], fold).unwrap().lookup(word, Any).is_some();
    let cache = folder.path().join("cache/thesauri");
    assert!(has("елка", fold));
    let cached = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    fs::write(&cached, open("from, cache").unwrap().as_bytes()).unwrap();
    assert!(has("cache", fold));
    fs::write(&cached, "damaged").unwrap();
    assert!(has("елка", fold) && has("ёлка", str::to_lowercase));
    fs::write(folder.path().join("own"), large + "new, fresh").unwrap();
    assert!(has("fresh", fold));
    fs::remove_dir_all(&cache).unwrap();
    fs::write(&cache, "a file in the folder's place").unwrap();
    assert!(has("fresh", fold));
}

#[test]
fn unusable_sources_are_errors() {
    assert!(matches!(open("UTF-8\nfir|2\n-|spruce\n"), Err(Error::CutShort { .. })));
    for text in ["", "one\nword\n", "same, Same", "id,words,grammar,domain\n", "UTF-8\nlone|0\n"] {
        assert!(matches!(open(text), Err(Error::Empty { .. })), "{text}");
    }
    assert!(matches!(open(b"caf\xe9, bistro"), Err(Error::Encoding { .. })));
    let message = open_in(&folder_with(""), &["wordnett"], fold).unwrap_err().to_string();
    assert!(message.contains("wordnett") && message.contains("libreoffice-ru, unldc"), "{message}");
}
