//! Pairs from line-aligned translations.

use std::collections::{BTreeMap, BTreeSet};

use samesay_corpus::{Corpus, LabelOptions, ReadOptions, Source, load};
use samesay_resources::Store;

fn build(files: &[String], seed: u64) -> Result<Corpus, String> {
    let folder = tempfile::tempdir().unwrap();
    let save = |(index, text)| {
        let path = folder.path().join(format!("t.{index}"));
        std::fs::write(&path, text).unwrap();
        path
    };
    let source = Source::Translations { sets: vec![files.iter().enumerate().map(save).collect()] };
    let store = Store::new(None, folder.path()).offline();
    load(&source, &ReadOptions::default(), &LabelOptions::default(), &store, seed).map_err(|e| e.to_string())
}

/// Texts whose first word is their source and whose last is their translator.
fn files(sources: usize, translators: usize) -> Vec<String> {
    let file = |translator| (0..sources).map(|source| format!("{source} is\rput so by {translator}\n")).collect();
    (0..translators).map(file).collect()
}

fn positives(corpus: &Corpus) -> usize {
    corpus.train.classes.iter().chain(&corpus.test.classes).sum()
}

#[test]
fn the_parts_are_balanced_and_no_text_leaves_its_block() {
    let corpus = build(&files(500, 4), 1).unwrap();
    let (mut blocks, mut seen, mut ids) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
    // Four translations make six positives, of 350 and of 150 sources.
    for (part, half) in [(&corpus.train, 2100), (&corpus.test, 900)] {
        assert_eq!((part.pairs.len(), part.classes.iter().sum()), (2 * half, half));
        let mut rising = [0, 0];
        for (pair, &class) in part.pairs.iter().zip(&part.classes) {
            assert_eq!(class == 1, pair.a.split(' ').next() == pair.b.split(' ').next());
            assert!(seen.insert(BTreeSet::from([&pair.a, &pair.b])) && ids.insert(&pair.id));
            for text in [&pair.a, &pair.b] {
                assert_eq!(*blocks.entry(text).or_insert(&pair.group), &pair.group);
            }
            rising[class] += usize::from(pair.a < pair.b);
        }
        assert!(rising.iter().all(|count| count.abs_diff(half / 2) < half / 10), "{rising:?}");
        assert!(part.pairs.iter().map(|pair| &pair.group).collect::<BTreeSet<_>>().len() >= 60);
    }
    assert_eq!(corpus, build(&files(500, 4), 1).unwrap());
    assert_ne!(corpus.train, build(&files(500, 4), 2).unwrap().train);
}

#[test]
fn short_and_identical_texts_make_no_pairs_and_shared_ones_merge_sources() {
    let mut files = files(20, 2);
    files[0] += "\nonly four words here .\nThe Café is shut today\nx is the first way\nx is the THIRD way\n";
    files[1] += "a line with no partner\nthis one is long enough\nthe  cafe\u{301} is shut today\n";
    files[1] += "x is the third way\nx is the second way\n";
    for seed in 0..20 {
        let corpus = build(&files, seed).unwrap();
        assert_eq!(positives(&corpus), 22);
        let parts = [&corpus.train, &corpus.test];
        let rows = parts.iter().flat_map(|part| part.pairs.iter().zip(&part.classes));
        let merged: Vec<_> = rows.filter(|(pair, _)| pair.a.starts_with('x') && pair.b.starts_with('x')).collect();
        assert!(matches!(merged[..], [(one, 1), (other, 1)] if one.group == other.group), "{merged:?}");
    }
}

#[test]
fn a_text_on_many_lines_adds_one_pair_for_each() {
    let mut files = files(3000, 2);
    files[0] += &"no translation of this line\n".repeat(1000);
    files[1].extend((0..1000).map(|line| format!("yet another long line {line}\n")));
    assert_eq!(positives(&build(&files, 0).unwrap()), 4000);
}

#[test]
fn unusable_files_are_named() {
    let message = build(&[files(9, 1), files(8, 1)].concat(), 0).unwrap_err();
    assert!(message.contains("t.0 has 9 lines") && message.contains("t.1 has 8"), "{message}");
    assert!(build(&files(9, 1), 0).unwrap_err().contains("two files or more"));
    for sources in 0..4 {
        assert!(build(&files(sources, 3), 0).unwrap_err().contains("too few"));
    }
    assert_eq!(positives(&build(&files(4, 11), 0).unwrap()), 4 * 55);
}
