//! Whether aligned words keep their order and their grammatical roles.

use samesay_abstractions::{Pair, PlainWord};
use samesay_depparse::Relation;

use super::damped;
use crate::measures::ratio;
use crate::{Column, Need};

pub(super) fn columns() -> Vec<Column> {
    let order = [
        ("crossings", "share of matched content words that changed places"),
        ("chunks", "pieces that the matched words fall into"),
        ("moved_words", "single words that moved"),
        ("moved_names", "names that moved"),
    ];
    let roles = [
        ("same_role", "share of matched words with the same grammatical role"),
        ("same_head", "share of matched words that depend on the same word"),
        ("other_head", "matched words that depend on another matched word"),
        ("roots", "the main words are matched"),
    ];
    let column = |(name, meaning)| Column::new(format!("align.{name}"), meaning);
    order.map(column).into_iter().chain(roles.map(|role| column(role).needing([Need::Parse]))).collect()
}

pub(super) fn compute(pair: &Pair<'_>, row: &mut Vec<f32>) {
    let [a, b] = &pair.words().sides;
    let links: Vec<_> = pair.alignment().links().map(|(at, link)| (at, link.to)).collect();
    let content: Vec<_> = links.iter().copied().filter(|&(i, j)| a[i].is_content() && b[j].is_content()).collect();
    let crossing =
        |(at, &(_, j)): (usize, &(usize, usize))| content[..at].iter().filter(|&&(_, earlier)| earlier > j).count();
    let crossings = content.iter().enumerate().map(crossing).sum();

    // A chunk is a run of links that are neighbours among the links on both sides.
    let mut targets: Vec<_> = links.iter().map(|&(_, j)| j).collect();
    targets.sort_unstable();
    let rank = |j: usize| targets.partition_point(|&other| other < j);
    let chunks: Vec<_> = links.chunk_by(|&(_, one), &(_, next)| rank(one) + 1 == rank(next)).collect();
    let moved = |keep: fn(&PlainWord<'_>) -> bool| {
        let is_moved =
            |chunk: &&&[(usize, usize)]| chunks.len() > 1 && chunk.iter().all(|&(i, j)| keep(&a[i]) && keep(&b[j]));
        chunks.iter().filter(is_moved).count()
    };
    let singles =
        chunks.iter().filter(|chunk| chunks.len() > 1 && matches!(chunk, [(i, _)] if a[*i].is_content())).count();
    let order = [
        ratio(crossings, content.len() * content.len().saturating_sub(1) / 2),
        damped(chunks.len()),
        damped(singles),
        damped(moved(|word| word.is_name())),
    ];

    let mut partner = vec![None; pair.sides[0].words.len()];
    let mut is_linked = vec![false; pair.sides[1].words.len()];
    for &(i, j) in &links {
        (partner[a[i].index], is_linked[b[j].index]) = (Some(b[j].index as u32), true);
    }
    let count = |holds: &dyn Fn(&PlainWord<'_>, &PlainWord<'_>) -> bool| {
        content.iter().filter(|&&(i, j)| holds(&a[i], &b[j])).count()
    };
    let expected_head = |word: &PlainWord<'_>| word.token.head.and_then(|head| partner[head as usize]);
    let same_head = |one: &PlainWord<'_>, other: &PlainWord<'_>| match one.token.head {
        Some(_) => expected_head(one).is_some() && expected_head(one) == other.token.head,
        None => other.token.head.is_none(),
    };
    let both_heads_linked = |one: &PlainWord<'_>, other: &PlainWord<'_>| {
        expected_head(one).is_some() && other.token.head.is_some_and(|head| is_linked[head as usize])
    };
    let roles = [
        ratio(count(&|one, other| one.token.relation == other.token.relation), content.len()),
        ratio(count(&same_head), content.len()),
        damped(count(&|one, other| both_heads_linked(one, other) && !same_head(one, other))),
        count(&|one, other| [one, other].iter().all(|word| word.token.relation == Relation::Root)).min(1) as f64,
    ];
    row.extend(order.into_iter().chain(roles).map(|value| value as f32));
}
