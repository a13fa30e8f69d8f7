//! ParaPhraser's XML and its three labels.

use samesay_corpus::{Corpus, LabelOptions, ReadOptions, Source, load};
use samesay_resources::{Advice, FrontEnd, Store};

const XML: &str = r#"<?xml version='1.0' encoding='UTF8'?>
<data><head><title>Пример</title></head><corpus>
<paraphrase><value name="id">7</value><value name="text_1"> Кот &amp; пёс &#171;спят&#xBB; </value>
  <value name="text_2"><![CDATA[1 < 2]]></value><value name="class">1</value></paraphrase>
<paraphrase><value name="class">-1</value><value name="jaccard"/>
  <value name="text_2">Снег</value><value name="text_1">Дождь</value></paraphrase>
<paraphrase><value name="text_1">Да</value><value name="text_2">Ага</value><value name="class">0</value></paraphrase>
<paraphrase><value name="text_1">Без</value><value name="text_2">метки</value></paraphrase>
</corpus></data>"#;

fn read(bytes: impl AsRef<[u8]>, map: &str, positive: Option<&str>) -> Result<Corpus, String> {
    let folder = tempfile::tempdir().unwrap();
    let train = folder.path().join("pairs.xml");
    std::fs::write(&train, bytes).unwrap();
    let labels =
        LabelOptions { task: None, positive: positive.map(Into::into), cutoff: None, label_map: map.parse().ok() };
    let store = Store::new(None, folder.path()).offline();
    load(&Source::Files { train, test: None }, &ReadOptions::default(), &labels, &store, 0)
        .map_err(|e| e.worded(FrontEnd::Command))
}

#[test]
fn every_way_of_saving_gives_the_same_pairs() {
    let utf16 = format!("\u{feff}{XML}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", XML.replace('\n', "\r\n"));
    for bytes in [XML.into(), utf16, windows.into_bytes(), XML.split_once('\n').unwrap().1.into()] {
        let pairs = read(bytes, "", None).unwrap().train.pairs;
        let pairs: Vec<_> = pairs.iter().map(|pair| format!("{}|{}|{}", pair.id, pair.a, pair.b)).collect();
        assert_eq!(pairs, ["7|Кот & пёс «спят»|1 < 2", "2|Дождь|Снег", "3|Да|Ага"]);
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    for end in 0..XML.len() {
        assert!(read(&XML.as_bytes()[..end], "", None).is_err(), "cut at {end}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (bytes, expected) in [
        (XML.replace("</data>", "").into_bytes(), "line 9: the XML is cut short"),
        (XML.replace("&amp;", "&nope;").into(), "line 3: the XML is malformed"),
        (XML.replace("jaccard", "class").into(), "line 5: a <paraphrase> has two values named `class`"),
        (XML.replace("Снег", "").into(), "row 2 (line 5): the second text is empty"),
        (XML.replace("paraphrase>", "pair>").into(), "XML without ParaPhraser's"),
        (encoding_rs::WINDOWS_1251.encode(XML).0.into_owned(), "--encoding"),
    ] {
        let message = read(bytes, "", None).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_three_classes_merge_and_drop() {
    for (map, positive, names, classes) in [
        ("", None, "-1/0/1", &[2, 0, 1][..]),
        ("0=1", None, "-1/1", &[1, 0, 1]),
        ("0=-1", None, "-1/1", &[1, 0, 0]),
        ("-1=0,0=1", None, "0/1", &[1, 0, 1]),
        ("-1=", None, "0/1", &[1, 0]),
        ("1=", Some("0"), "-1/0", &[0, 1]),
    ] {
        let corpus = read(XML, map, positive).unwrap();
        assert_eq!((corpus.labels.names().join("/").as_str(), &corpus.train.classes[..]), (names, classes), "{map}");
    }
    for unclear in ["1=", "1=0"] {
        assert!(read(XML, unclear, None).unwrap_err().contains("--positive"));
    }
}
