//! The English model: real paraphrases, and real sentences edited by rule.

mod corpora;
mod flips;
mod rewordings;
mod sources;
mod vocabulary;
mod wording;

use anyhow::Result;
use samesay::Setup;
use samesay_depparse::{Builtin, Depth, Sentence, conllu};
use samesay_resources::{Store, resource};

use self::vocabulary::Vocabulary;
use crate::sampling::Random;
use crate::{Recipe, Row, mining, negatives};

/// A rule that gives an edited sentence, if it applies.
type Edit = fn(&Sentence, &mut Editor<'_>) -> Option<String>;

/// What edits draw on.
struct Editor<'a> {
    vocabulary: Vocabulary<'a>,
    parser: Builtin,
    random: Random,
}

/// Its system and training pairs.
pub fn recipe(store: &Store) -> Result<Recipe> {
    let (mut recipe, mut random) = (base(store)?, Random::new(1));
    // Pairs that a search finds teach it that a shared topic is not enough.
    let mined = mining::among_translations(store, &mut random)?;
    for (class, count) in [(false, 14_000), (true, 4000)] {
        recipe.rows.extend(random.sample(mined.iter().filter(|row| row.2 == class), count).into_iter().cloned());
    }
    Ok(recipe)
}

/// What the model for mining shares with it.
pub(crate) fn base(store: &Store) -> Result<Recipe> {
    let treebank = conllu::read_file(&store.fetch(resource("ud/UD_English-EWT/en_ewt-ud-train.conllu")?)?)?;
    let mut editor =
        Editor { vocabulary: Vocabulary::new(&treebank), parser: Builtin::english(), random: Random::new(1) };
    let sources = sources::all(&treebank, &mut editor);

    let mut rows = corpora::multiref(store, &mut editor.random)?;
    rows.extend(corpora::paws(store)?);
    for (edits, same) in [(rewordings::EDITS, true), (flips::EDITS, false)] {
        for &(edit, count) in edits {
            rows.extend(editor.rows(&sources, edit, count, same));
        }
    }
    let mut texts: Vec<_> = treebank.iter().map(|sentence| sentence.text.as_str()).collect();
    texts.retain(|text| text.contains(char::is_alphanumeric));
    texts.sort_unstable();
    texts.dedup();
    let random = &mut editor.random;
    rows.extend(negatives::hard(&texts, 1500, random));
    rows.extend(negatives::unrelated(&texts, 700, random));
    rows.extend(shapes(&texts, random));
    Ok(Recipe { setup: Setup::new("en"), system: toml::from_str(include_str!("system.toml"))?, rows })
}

/// Single words, fragments, sentences and paragraphs, each with itself, and the fragments with each other.
fn shapes(texts: &[&str], random: &mut Random) -> Vec<Row> {
    let mut fragments = Vec::new();
    for text in random.sample(texts, 600) {
        let words = text.split(' ').skip(random.below(3)).take(1 + random.below(3));
        fragments.extend(Some(words.collect::<Vec<_>>().join(" ")).filter(|fragment| !fragment.is_empty()));
    }
    let paragraphs: Vec<_> = (0..300).map(|at| random.sample(texts.iter().copied(), 1 + at % 6).join(" ")).collect();
    let mut rows = negatives::unrelated(&fragments.iter().map(String::as_str).collect::<Vec<_>>(), 300, random);
    rows.extend(fragments.into_iter().chain(paragraphs).map(|text| (text.clone(), text, true)));
    rows
}

impl Editor<'_> {
    /// At most `count` sources, each with its edit. Half are reworded as well, so that overlap alone decides nothing.
    fn rows(&mut self, sources: &[Sentence], edit: Edit, count: usize, same: bool) -> Vec<Row> {
        let order = self.random.sample(sources, sources.len());
        let rows = order.into_iter().filter_map(|source| {
            let mut text = edit(source, self).filter(|text| *text != source.text)?;
            for _ in 0..[0, 0, 0, 1, 1, 2][self.random.below(6)] {
                text = self.reword(&text).unwrap_or(text);
            }
            Some((source.text.clone(), text, same))
        });
        rows.take(count).collect()
    }

    fn reword(&mut self, text: &str) -> Option<String> {
        let sentence = self.parse(text);
        let edits = self.random.sample(rewordings::EDITS, rewordings::EDITS.len());
        edits.into_iter().find_map(|(edit, _)| edit(&sentence, self))
    }

    fn parse(&self, text: &str) -> Sentence {
        self.parser.annotate_one(text, Depth::Parse)
    }
}
