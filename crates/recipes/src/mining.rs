//! The models that verify what `samesay mine` proposes. They learn from candidates that its own index found.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use samesay::mining::Miner;
use samesay::{Corpus, Model};
use samesay_corpus::read_lines;
use samesay_resources::{Store, resource};

use crate::sampling::Random;
use crate::{Recipe, Row, negatives};

/// It needs no parse, which would take most of the time. It has no IDF weights either: they would make the
/// common words of a new list look rare, and any two texts on its topic look alike.
const SYSTEM: &str = r#"
name = "mining"
features = ["align", "contrast"]
without = [
  "align.idf.*", "align.vectors.*", "align.same_role", "align.same_head", "align.other_head", "align.roots",
  "contrast.subject_object", "contrast.voice",
]
symmetric = true
calibrate = true
learner = { kind = "gbt", rounds = 150, depth = 5, rate = 0.15, bins = 32 }
"#;
const INDIAN: [&str; 6] = ["bn", "hi", "ml", "ta", "te", "ur"];
const LEAST_WORDS: usize = 5;

/// Each text of a pool, with the meanings that it expresses.
type Pool = BTreeMap<String, BTreeSet<usize>>;

/// Candidates among independent translations, and the English model's edited sentences.
pub fn english(store: &Store) -> Result<Recipe> {
    let mut random = Random::new(1);
    with_rows(crate::english::base(store)?, among_translations(store, &mut random)?, &mut random)
}

/// A sample of what the index proposes in the `dev` files.
pub(crate) fn among_translations(store: &Store, random: &mut Random) -> Result<Vec<Row>> {
    let indian = INDIAN.map(|code| format!("multiref-indian/{code}-en/dev.{code}-en.en"));
    let mut rows = Vec::new();
    for (stem, count) in
        indian.iter().map(|stem| (stem.as_str(), 9000)).chain([("multiref-fisher/fisher_dev.en", 6000)])
    {
        let mut pool = Pool::new();
        for translator in 0..4 {
            let lines = read_lines(store.fetch(resource(&format!("{stem}.{translator}"))?)?, None)?;
            for (source, line) in
                lines.iter().enumerate().filter(|(_, line)| line.split_whitespace().count() >= LEAST_WORDS)
            {
                pool.entry(line.trim().into()).or_default().insert(source);
            }
        }
        rows.extend(random.sample(candidates("en", &pool)?, count));
        // Most lists have few duplicates, so that a text's nearest neighbours only share its topic.
        let mut seen = BTreeSet::new();
        pool.retain(|_, meanings| seen.insert(meanings.first().copied()));
        rows.extend(random.sample(candidates("en", &pool)?, count / 3));
    }
    rows.retain(|(a, b, same)| !(*same && is_doubtful(a, b)));
    Ok(rows)
}

/// Candidates among ParaPhraser's training headlines, and the Russian model's pairs.
pub fn russian(store: &Store) -> Result<Recipe> {
    let headlines = Corpus::read(store.fetch(resource("paraphraser/paraphrases.xml")?)?)?.train;
    let mut pool = Pool::new();
    for (at, (pair, &grade)) in headlines.pairs.iter().zip(&headlines.grades).enumerate() {
        for text in [&pair.a, &pair.b] {
            pool.entry(text.clone()).or_default().extend((grade >= Some(0.0)).then_some(at));
        }
    }
    // The Russian model's pairs already hold the precise paraphrases, and loose ones count as neither.
    let mut random = Random::new(1);
    let different = candidates("ru", &pool)?.into_iter().filter(|row| !row.2);
    let rows = random.sample(different, 8000);
    with_rows(crate::russian::recipe(store)?, rows, &mut random)
}

/// What the index proposes in `pool`. Two texts say the same if they share a meaning.
fn candidates(language: &str, pool: &Pool) -> Result<Vec<Row>> {
    let texts: Vec<_> = pool.keys().map(String::as_str).collect();
    let lists = Miner::new(&Model::built_in(language)?).propose(&texts)?;
    let pairs =
        (0..).zip(&lists).flat_map(|(one, list)| list.iter().map(move |&other| [other.min(one), other.max(one)]));
    let row = |pair: [u32; 2]| {
        let [a, b] = pair.map(|at| texts[at as usize]);
        (a.into(), b.into(), !pool[a].is_disjoint(&pool[b]))
    };
    Ok(pairs.collect::<BTreeSet<_>>().into_iter().map(row).collect())
}

/// The `mined` rows with those of `base`, which teach it the small changes that flip a meaning.
fn with_rows(base: Recipe, mut mined: Vec<Row>, random: &mut Random) -> Result<Recipe> {
    mined.extend(base.rows);
    let texts = random.sample(mined.iter().map(|row| row.0.clone()), 3000);
    mined.extend(texts.iter().map(|text| negatives::templated(text, random)));
    Ok(Recipe { setup: base.setup, system: toml::from_str(SYSTEM)?, rows: mined })
}

/// Translations that disagree on a number, or of which one is a fragment.
fn is_doubtful(a: &str, b: &str) -> bool {
    negatives::numbers_conflict(a, b) || a.len().max(b.len()) > 2 * a.len().min(b.len())
}
