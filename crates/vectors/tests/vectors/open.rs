//! Every format, written by hand from its description.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::write::GzEncoder;
use samesay_resources::{Store, sha256};
use samesay_vectors::{Error, Vectors};
use serde_json::json;
use tempfile::tempdir;

const TEXT: &str = "2 2\ncat 1 -2\nПёс 0.5 4e0\n";

fn open(folder: &Path, bytes: impl AsRef<[u8]>) -> Result<Vectors, Error> {
    fs::write(folder.join("source"), bytes).unwrap();
    reopen(folder)
}

fn reopen(folder: &Path) -> Result<Vectors, Error> {
    Vectors::open("source", folder, &Store::new(None, folder.join("cache")).offline())
}

fn get(vectors: &Vectors, word: &str) -> Option<[f32; 2]> {
    let mut out = [9.0; 2];
    let found = vectors.write(word, &mut out);
    assert!(found || out == [9.0; 2]);
    found.then_some(out)
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn binary(end: &[u8]) -> Vec<u8> {
    [b"2 2\ncat ", &floats(&[1.0, -2.0])[..], end, "Пёс ".as_bytes(), &floats(&[0.5, 4.0]), end].concat()
}

fn navec() -> Vec<u8> {
    let vocabulary = gzip(&[&[2u32, 7, 7].map(u32::to_le_bytes).concat(), "cat\nПёс".as_bytes()].concat());
    let quantised =
        [[2u32; 4].map(u32::to_le_bytes).concat(), vec![1, 0, 0, 1], floats(&[0.5, 1.0, -2.0, 4.0])].concat();
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in [("vocab.bin", vocabulary), ("pq.bin", quantised)] {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn every_format_gives_the_same_vectors() {
    let folder = tempdir().unwrap();
    let texts = [TEXT, "\u{feff}2 2\r\ncat 1 -2 \r\n\r\nПёс\t0.5\t4", "cat 1 -2\n. . . 3 3\nПёс .5 4\ncat 7 7\n"];
    for bytes in texts.map(Vec::from).into_iter().chain([binary(b""), binary(b"\n"), gzip(TEXT.as_bytes()), navec()]) {
        let vectors = open(folder.path(), &bytes).unwrap();
        assert_eq!((vectors.dimensions(), vectors.checksum()), (2, sha256(&bytes).as_str()));
        let found = ["cat", "Пёс", "пёс", "dog", ""].map(|word| get(&vectors, word));
        assert_eq!(found, [Some([1.0, -2.0]), Some([0.5, 4.0]), Some([0.5, 4.0]), None, None]);
    }
}

#[test]
fn damage_is_named() {
    let folder = tempdir().unwrap();
    for (text, cause) in [
        ("", "empty"),
        ("just some prose\n", "first line"),
        ("3 2\ncat 1 2\n", "cut short"),
        ("2 2\ncat 1 x\ndog 1 2\n", "line 2"),
        ("cat 1 2\ndog 1\n", "line 2"),
        ("cat 1 2\ndog 1 2 3\n", "line 2"),
        ("cat 1 2\ndog nan 2\n", "vector 2"),
        ("cat 1 1e30\n", "vector 1"),
        ("1 0\ncat\n", "0 dimensions"),
        ("0 2\n", "no vectors"),
    ] {
        let message = open(folder.path(), text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for (bytes, end) in [(binary(b""), 30), (gzip(TEXT.as_bytes()), 35), (navec(), 1570)] {
        for length in (0..end).rev().step_by(1 + end / 30) {
            assert!(open(folder.path(), &bytes[..length]).is_err(), "{length} of {end}");
        }
    }
}

#[test]
fn the_cache_is_reused_but_never_stale_or_required() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let cat = |vectors: Result<Vectors, Error>| get(&vectors.unwrap(), "cat").unwrap();
    assert_eq!(cat(open(folder, "cat 1 2")), [1.0, 2.0]);
    assert_eq!(cat(open(folder, "cat 3 4")), [3.0, 4.0]);

    let entry = fs::read_dir(folder.join("cache/vectors")).unwrap().next().unwrap().unwrap().path();
    let table = fs::read(&entry).unwrap();
    fs::write(&entry, [&floats(&[5.0, f32::NAN]), &table[8..]].concat()).unwrap();
    assert_eq!(cat(reopen(folder)), [5.0, 0.0]);
    fs::write(&entry, &table[..table.len() - 1]).unwrap();
    assert_eq!(cat(reopen(folder)), [3.0, 4.0]);

    fs::remove_dir_all(folder.join("cache")).unwrap();
    fs::write(folder.join("cache"), "not a folder").unwrap();
    assert_eq!(cat(reopen(folder)), [3.0, 4.0]);
}

#[test]
fn a_models_word_is_the_mean_of_its_pieces() {
    let folder = tempdir().unwrap();
    let tokenizer = json!({
        "version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": {"[UNK]": 0, "cat": 1, "##s": 2}},
    });
    fs::write(folder.path().join("tokenizer.json"), tokenizer.to_string()).unwrap();
    for (dtype, table) in [
        ("F32", floats(&[0.0, 0.0, 1.0, -2.0, 2.0, 4.0])),
        ("F16", [0, 0, 0x3c00, 0xc000, 0x4000, 0x4400].map(u16::to_le_bytes).concat()),
        ("BF16", [0, 0, 0x3f80, 0xc000, 0x4000, 0x4080].map(u16::to_le_bytes).concat()),
    ] {
        let tensor = json!({"dtype": dtype, "shape": [3, 2], "data_offsets": [4, 4 + table.len()]});
        let other = json!({"dtype": "F32", "shape": [1], "data_offsets": [0, 4]});
        let header = json!({"other": other, "bert.embeddings.word_embeddings.weight": tensor}).to_string();
        let bytes = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &[0; 4], &table].concat();
        let vectors = open(folder.path(), &bytes).unwrap();
        let found = ["cat", "cats", "dog", " "].map(|word| get(&vectors, word));
        assert_eq!(found, [Some([1.0, -2.0]), Some([1.5, 1.0]), None, None]);
        assert!(open(folder.path(), &bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("cut short"));
    }
}

#[test]
fn a_mistyped_file_is_not_taken_for_a_model() {
    let folder = tempdir().unwrap();
    for source in ["navek", "data/words.vec", "../model"] {
        let outcome = Vectors::open(source, folder.path(), &Store::new(None, folder.path()).offline());
        assert!(matches!(outcome, Err(Error::NotFound(_))), "{source}");
    }
}

#[test]
fn tagged_keys_are_found_in_lower_case_and_by_their_lemma() {
    let folder = tempdir().unwrap();
    let vectors = open(folder.path(), "book_NOUN 1 0\nbook_VERB 0 1\nOslo_PROPN 2 2\n").unwrap();
    assert!(vectors.is_tagged());
    assert_eq!(get(&vectors, "book_verb"), Some([0.0, 1.0]));
    assert_eq!(get(&vectors, "book"), Some([1.0, 0.0]));
    assert_eq!(get(&vectors, "oslo"), Some([2.0, 2.0]));

    let phrases = open(folder.path(), "cat 1 0\ndog 0 1\nVitamin_C 2 2\n").unwrap();
    assert!(!phrases.is_tagged());
    assert_eq!(get(&phrases, "vitamin"), None);
}
