//! The Russian model.

mod clauses;
mod editor;
mod inflection;
mod phrases;
mod words;

use std::collections::BTreeSet;

use anyhow::Result;
use samesay::{Corpus, Setup};
use samesay_depparse::{Builtin, Depth, Pos, Sentence, conllu};
use samesay_resources::{Store, resource};

use self::editor::Editor;
use crate::sampling::Random;
use crate::{Recipe, Row, negatives};

const SYSTEM: &str = r#"
name = "russian"
features = ["align", "contrast"]
without = ["align.vectors.*"]
symmetric = true
calibrate = true
learner = { kind = "gbt", rounds = 200, depth = 5, rate = 0.12, bins = 32 }
"#;

const TREEBANKS: [&str; 3] = [
    "ud/UD_Russian-Taiga-r2.7/ru_taiga-ud-train.conllu",
    "ud/UD_Russian-Taiga-r2.7/ru_taiga-ud-dev.conllu",
    "ud/UD_Russian-GSD/ru_gsd-ud-dev.conllu",
];
/// Texts with no ordinary word, which are the same as themselves too.
const SIGNS: [&str; 10] = [":)", "?", "...", "42", "3,5", "12:30", "№ 7", "%", "C++", "2 + 2 = 4"];

/// Its system and training pairs.
pub fn recipe(store: &Store) -> Result<Recipe> {
    let headlines = Corpus::read(store.fetch(resource("paraphraser/paraphrases.xml")?)?)?.train;
    let mut rows: Vec<Row> = Vec::new();
    for (pair, &grade) in headlines.pairs.iter().zip(&headlines.grades) {
        // Loose paraphrases, of grade 0, often differ in a number or a name, so they count as neither.
        if grade == Some(-1.0) || (grade == Some(1.0) && !conflict(&pair.a, &pair.b)) {
            rows.push((pair.a.clone(), pair.b.clone(), grade == Some(1.0)));
        }
    }

    let mut sentences = Vec::new();
    for path in TREEBANKS {
        sentences.extend(conllu::read_file(&store.fetch(resource(path)?)?)?);
    }
    let mut random = Random::new(1);
    let texts: BTreeSet<_> = sentences.iter().map(|sentence| sentence.text.as_str()).collect();
    let texts: Vec<_> = texts.into_iter().collect();
    rows.extend(negatives::hard(&texts, 600, &mut random));
    rows.extend(negatives::unrelated(&texts, 600, &mut random));
    rows.extend(odd_shapes(&texts, &mut random));

    let parser = Builtin::russian();
    let firsts: BTreeSet<_> = headlines.pairs.iter().map(|pair| &pair.a).collect();
    sentences.extend(firsts.into_iter().map(|text| parser.annotate_one(text, Depth::Parse)));
    sentences.retain(is_short_clause);
    let mut editor = Editor::new(&sentences, random);
    let flip = |(a, b, _): &Row| Some((a.clone(), editor.flipped(&editor.parse(b))?.text, false));
    let flipped: Vec<_> = rows.iter().filter(|row| row.2 && row.0 != row.1).filter_map(flip).collect();
    rows.extend(flipped);
    rows.extend(editor.rows(&sentences));

    let mut setup = Setup::new("ru");
    setup.lexicon.thesaurus = Some(vec!["mythes-ru".into()]);
    Ok(Recipe { setup, system: toml::from_str(SYSTEM)?, rows })
}

fn is_short_clause(sentence: &Sentence) -> bool {
    (3..=13).contains(&sentence.tokens.len()) && sentence.tokens.iter().any(|token| token.pos == Pos::Verb)
}

/// Whether only one text is negated, or each has a number that the other lacks.
fn conflict(a: &str, b: &str) -> bool {
    let is_negated = |text: &str| text.to_lowercase().split_whitespace().any(|word| word == "не");
    is_negated(a) != is_negated(b) || negatives::numbers_conflict(a, b)
}

/// Signs, single words, sentences and paragraphs, each with itself and with another.
fn odd_shapes(texts: &[&str], random: &mut Random) -> Vec<Row> {
    let words: BTreeSet<_> = texts.iter().flat_map(|text| text.split(' ')).filter(|word| word.len() > 3).collect();
    let mut shapes: Vec<_> = SIGNS.map(String::from).into();
    shapes.extend(random.sample(words, 150).into_iter().map(String::from));
    shapes.extend((0..300).map(|at| random.sample(texts.iter().copied(), if at < 240 { 1 } else { 6 }).join(" ")));
    let others = shapes.windows(2).map(|pair| (pair[0].clone(), pair[1].clone(), pair[0] == pair[1]));
    shapes.iter().map(|text| (text.clone(), text.clone(), true)).chain(others).collect()
}
