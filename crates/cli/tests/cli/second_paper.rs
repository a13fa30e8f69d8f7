//! The second paper's feature sets in both languages, on a lexicon small enough to work by hand.

use crate::scratch::{Rows, Scratch, column, numbers, rows};

const VECTORS: &str = "врач 1 0 0\nмедик 0.6 0.8 0\nлес 0 0 1\ndoctor 1 0 0\nmedic 0.6 0.8 0\nforest 0 0 1\n";
const EVERY_SET: &str = "init,dep,shallow,pos,semantic,distrib,cosine,cosine_ext";

fn features(language: &str, sets: &str, pairs: &[(&str, &str)]) -> Rows {
    let scratch = Scratch::new();
    scratch.write("vectors.txt", VECTORS);
    scratch.write("synonyms.txt", "врач, медик\nмедик, лекарь\n");
    scratch.write_pairs("pairs.tsv", pairs);
    let thesaurus = if language == "ru" { "synonyms.txt" } else { "wordnet" };
    let lexicon = ["--language", language, "--vectors", "vectors.txt", "--thesaurus", thesaurus];
    rows(&scratch.ok(&[&["features", "pairs.tsv", "--set", sets], &lexicon[..]].concat()))
}

#[track_caller]
fn assert_values(table: &Rows, expected: &[(&str, f64)]) {
    for &(name, value) in expected {
        let actual = numbers(table, name)[0];
        assert!((actual - value).abs() < 1e-6, "{name} is {actual}, not {value}");
    }
}

#[test]
fn every_set_has_its_size_and_is_finite_in_both_languages() {
    let pairs = [("Врач пришёл в лес.", "The doctor came."), ("?", "!"), ("лес", "…"), ("1", "2")];
    for language in ["en", "ru"] {
        let table = features(language, EVERY_SET, &pairs);
        for (set, size) in [("shallow.", 24), ("pos.", 5), ("semantic.", 11), ("distrib.", 44), ("cosine", 3)] {
            assert_eq!(table[0].keys().filter(|name| name.starts_with(set)).count(), size, "{set}");
        }
        assert!(table.iter().flat_map(|row| row.values()).all(|cell| cell.parse::<f64>().unwrap().is_finite()));
    }
}

#[test]
fn shallow_measures_tell_words_from_lemmas() {
    let table = features("ru", "shallow,pos", &[("Врачи нашли 3 ежа.", "Врач нашёл 5 ёжиков в Твери")]);
    let expected = [
        ("shallow.word_overlap", 0.0),
        ("shallow.lemma_overlap", 4.0 / 10.0),
        ("shallow.word_length_difference", 2.0),
        ("shallow.numbers", 0.0),
        ("shallow.rest.lemmas.min", 2.0 / 4.0),
        ("shallow.rest.lemmas.max", 4.0 / 6.0),
        // Only "врачи" and "врач" have four letters in a row in common.
        ("shallow.rest.word_substrings", 2.0 / 10.0),
        ("pos.verbs", 1.0),
    ];
    assert_values(&table, &expected);
}

#[test]
fn semantic_measures_follow_synonyms_and_word_families() {
    let synonyms = features("ru", "semantic", &[("Врач в лесу", "Медики в лесу")]);
    assert_values(&synonyms, &[("semantic.synonyms.min", 1.0), ("semantic.matrix", 1.8 / 2.0)]);
    let two_steps = features("ru", "semantic", &[("Врач в лесу", "Лекарь в лесу")]);
    assert_values(&two_steps, &[("semantic.synonyms.max", 0.0), ("semantic.synonyms_of_synonyms.min", 1.0)]);
    let family = features("en", "semantic", &[("They destroyed it", "Its destruction")]);
    assert_values(&family, &[("semantic.same_root.min", 1.0), ("semantic.unrelated.max", 0.0)]);
}

#[test]
fn cosines_come_from_the_word_vectors() {
    for (language, pair) in
        [("ru", ("Врач в лесу", "Медик в лесу")), ("en", ("A doctor in forests", "A medic in forests"))]
    {
        let table = features(language, "cosine,cosine_ext", &[pair]);
        assert_values(&table, &[("cosine", 1.6 / 2.0), ("cosine_ext.rest", 0.6), ("cosine_ext.matrix", 1.6 / 2.0)]);
    }
}

#[test]
fn three_classes_are_split_scored_and_tabled() {
    let scratch = Scratch::new();
    let line = |n: usize| {
        let second = [format!("Кот спит {n}"), format!("Поезд {n} стоит"), format!("Поезд {n} уже пришёл")];
        format!("Поезд {n} пришёл,{},{}\n", second[n % 3], ["none", "loose", "precise"][n % 3])
    };
    scratch.write("pairs.csv", format!("text_a,text_b,label\n{}", (0..60).map(line).collect::<String>()));
    let system = |learner| format!("[[system]]\nname = '{learner}'\nfeatures = ['shallow']\nlearner = '{learner}'\n");
    let systems = ["maxent", "gbt", "forest", "adaboost"].map(system).concat();
    let data = "data = { train = 'pairs.csv', language = 'ru', test_share = 0.2 }";
    scratch.write("c.toml", format!("name = 'ru'\n{data}\ncompare = {{ folds = 3, metric = 'f1' }}\n{systems}"));
    assert!(scratch.ok(&["run", "c.toml"]).contains("12 test pairs after training on 48"));
    let results = rows(&scratch.read("results/ru/results.csv"));
    assert_eq!(column(&results, "accuracy"), ["100.00", "100.00", "100.00", "100.00", "33.33"]);
    assert!(scratch.read("results/ru/results.md").contains("Confusion matrices"));
}
