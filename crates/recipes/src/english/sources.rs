//! The sentences that get edited.

use samesay_depparse::{Pos, Relation, Sentence};

use super::Editor;
use super::vocabulary::Inflection;
use super::wording::{DATES, UNITS, choices, root};
use crate::editing::{capitalised, children};

/// The treebank's short sentences mostly have a pronoun for a subject, and few have numbers, dates or places. These
/// frames supply the rest: `N` is a noun phrase, `P` a name, `V` a past tense, `B` a bare verb, `#` a number, `U` a unit
/// and `D` a date.
const FRAMES: &[&str] = &[
    "N V N.",
    "N V N.",
    "P V N.",
    "P V P.",
    "N V N in P.",
    "N V N on D.",
    "N will B N by D.",
    "N V # things.",
    "N V N for # U.",
    "N V # U of N.",
    "N from P to P V N.",
    "N moved from N to N.",
    "P and P V N.",
    "N V N and N.",
    "N gave N N.",
    "P sent N to N.",
    "N V N after N V N.",
    "N V N because N V N.",
    "N must B N.",
    "All of N V N.",
    "N is bigger than N.",
    "N of N V N.",
    "How do I B N in P?",
    "Why did N B N?",
    "Can you B N before D?",
];

/// Short clauses of the treebank with their gold annotation, and as many that are put together from its phrases.
pub(super) fn all(treebank: &[Sentence], editor: &mut Editor<'_>) -> Vec<Sentence> {
    let mut sources: Vec<_> = treebank.iter().filter(|sentence| is_plain(sentence)).cloned().collect();
    sources.retain(|sentence| sentence.tokens.len() <= 16 || editor.random.chance(0.25));
    let count = sources.len();
    let framed = FRAMES.iter().cycle().filter_map(|frame| fill(frame, editor).map(|text| editor.parse(&text)));
    sources.extend(framed.take(count));
    sources
}

fn is_plain(sentence: &Sentence) -> bool {
    let has_subject = |root| {
        [Relation::Nsubj, Relation::NsubjPass].iter().any(|&subject| children(sentence, root, subject).count() == 1)
    };
    (4..=30).contains(&sentence.tokens.len())
        && root(sentence).is_some_and(has_subject)
        && sentence.tokens.iter().all(|token| token.pos != Pos::X)
        && !sentence.text.contains(['"', '(', '*', '@', '/'])
}

fn fill(frame: &str, Editor { vocabulary, random, .. }: &mut Editor<'_>) -> Option<String> {
    let (body, stop) = frame.split_at(frame.len() - 1);
    let mut words = Vec::new();
    for slot in body.split(' ') {
        words.push(match slot {
            "N" => random.pick(&vocabulary.noun_phrases)?.clone(),
            "P" => random.pick(&vocabulary.names)?.to_string(),
            "V" => vocabulary.inflect(random.pick(&vocabulary.transitives)?, Some(Inflection::Past))?.into(),
            "B" => random.pick(&vocabulary.transitives)?.to_string(),
            "#" => {
                [2 + random.below(11), 2 + random.below(98), 100 * (1 + random.below(9))][random.below(3)].to_string()
            }
            "U" => random.pick(UNITS.iter().flat_map(|group| choices(group)))?.into(),
            "D" => random.pick(DATES[..2].iter().flat_map(|group| choices(group)))?.into(),
            word => word.into(),
        });
    }
    Some(capitalised(&words.join(" ")) + stop)
}
