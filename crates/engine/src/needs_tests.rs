//! A column has the same value whether its own needs are met or everything is loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use samesay_abstractions::{Pair, TokenId};
use samesay_features::{Examples, FeatureSet, Needs};

use crate::{Environment, Extractor, Pipeline, Setup, System};

const ENGLISH: &[[&str; 2]] = &[
    ["The firm bought two cars in May.", "Two automobiles were purchased by the company in June."],
    ["Anna didn't tell Mark that it was late.", "Mark told Anna that it wasn't early."],
    ["Prices rose by 4% on Monday, Dr. Evans said.", "Evans says the rise in prices was five percent."],
    ["Flights from Paris to Rome may be cancelled.", "All flights from Rome to Paris must be cancelled."],
    ["The dog chased the cats because they ran.", "The cats ran because the dog was chasing them."],
    ["Who's leaving before the meeting at 5 pm?", "Why has nobody left after the meetings?"],
    ["They failed to win the big match.", "They did not lose the large game, and that's that."],
    ["Up went the shares, which traders had given up on.", "Traders gave up shares that went down 3 dollars."],
];
const RUSSIAN: &[[&str; 2]] = &[
    ["Фирма купила две машины в мае.", "Два автомобиля были приобретены компанией в июне."],
    ["Анна не сказала Марку, что уже поздно.", "Марк сообщил Анне, что ещё не рано."],
    ["Цены выросли на 4% в понедельник, заявил Иванов.", "По словам Иванова, рост цен составил пять процентов."],
    ["Рейсы из Москвы в Казань могут отменить.", "Все рейсы из Казани в Москву должны отменить."],
    ["Собака догнала кошку, потому что та устала.", "Кошка догнала собаку, которая устала."],
    ["Кто уедет до собрания в 5 вечера?", "Почему никто не уехал после собраний?"],
    ["Врачи быстро помогли больному ребёнку.", "Доктор скоро окажет помощь здоровым детям."],
    ["Мать любит дочь, а стали мало.", "Дочь любит мать, и они стали большими друзьями."],
];

/// A made-up vector for each word and lemma, in the text format of word2vec.
fn word_vectors(pipeline: &Pipeline, texts: &[&str], needs: Needs) -> String {
    let analyses = pipeline.analyse(texts, needs).unwrap();
    let tokens = analyses.iter().flat_map(|analysis| &analysis.sentence.tokens);
    let words: BTreeSet<_> = tokens.flat_map(|token| [token.form.to_lowercase(), token.lemma.to_lowercase()]).collect();
    let mut file = format!("{} 8\n", words.len());
    for word in &words {
        let numbers = TokenId::of(word).0.to_le_bytes().map(|byte| (i32::from(byte) - 128).to_string());
        file += &format!("{word} {}\n", numbers.join(" "));
    }
    file
}

/// The set's row for each pair when no more than `needs` is loaded. A fitted set learns from these same pairs.
fn rows(
    (pipeline, environment): (&Arc<Pipeline>, &Environment),
    set: &FeatureSet,
    texts: &[&str],
    needs: Needs,
) -> Vec<Vec<f32>> {
    let system = System { features: vec![set.name.clone()], ..System::default() };
    let mut layout = system.layout(pipeline, &environment.registry).unwrap();
    layout.needs = needs;
    pipeline.load(&layout, &environment.store).unwrap();
    let extractor = Extractor::trained(pipeline.clone(), layout, Default::default());
    let Some(fitter) = set.fitter() else {
        let compute = |pair: &Pair<'_>| filled(|row| set.compute(pair, "", row));
        return extractor.map_pairs(texts, compute).unwrap();
    };
    let evidence = extractor.map_pairs(texts, |pair| fitter.gather(pair)).unwrap();
    let evidence: Vec<_> = evidence.iter().collect();
    let labels: Vec<_> = (0..evidence.len()).map(|pair| pair % 2).collect();
    let state = fitter.fit(Examples { evidence: &evidence, labels: &labels, classes: 2, seed: 1 });
    evidence.iter().map(|evidence| filled(|row| state.compute(evidence, row))).collect()
}

fn filled(fill: impl FnOnce(&mut Vec<f32>)) -> Vec<f32> {
    let mut row = Vec::new();
    fill(&mut row);
    row
}

/// The built-in columns that read more than they declare.
fn columns_with_hidden_needs(language: &str, thesaurus: &str, texts: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut setup = Setup::new(language);
    setup.folder = folder.path().into();
    setup.lexicon.thesaurus = Some(vec![thesaurus.into()]);
    setup.lexicon.vectors = Some("words.vec".into());
    let store = samesay_resources::Store::new(None, folder.path().join("cache")).offline();
    let environment = Environment { store, ..Environment::default() };
    let pipeline = Pipeline::new(setup, &environment).unwrap();

    let sets: Vec<_> = environment.registry.sets().iter().filter(|set| set.encoder().is_none()).collect();
    let everything: Needs = sets.iter().map(|set| set.needs()).collect();
    std::fs::write(folder.path().join("words.vec"), word_vectors(&pipeline, texts, everything)).unwrap();

    let mut faulty = Vec::new();
    for set in sets {
        let expected = rows((&pipeline, &environment), set, texts, everything);
        let mut rows_by_needs = BTreeMap::new();
        for (at, column) in set.columns.iter().enumerate() {
            let needs = column.needs;
            let key: Vec<_> = needs.iter().map(|need| need as u8).collect();
            let found = rows_by_needs.entry(key).or_insert_with(|| rows((&pipeline, &environment), set, texts, needs));
            if found.iter().zip(&expected).any(|(found, expected)| found[at] != expected[at]) {
                faulty.push(column.name.clone());
            }
        }
    }
    faulty
}

#[test]
fn english_columns_declare_what_they_read() {
    let mut texts = ENGLISH.as_flattened().to_vec();
    texts
        .extend(samesay_data_sample::TRAIN.lines().skip(1).take(100).flat_map(|line| line.split('\t').skip(1).take(2)));
    assert_eq!(columns_with_hidden_needs("en", "wordnet", &texts), [""; 0]);
}

#[test]
fn russian_columns_declare_what_they_read() {
    assert_eq!(columns_with_hidden_needs("ru", "mythes-ru", RUSSIAN.as_flattened()), [""; 0]);
}
