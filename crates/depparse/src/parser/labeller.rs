//! A relation for each arc of a finished tree.

use std::cmp::Reverse;

use super::{
    cue::Example,
    node::{Node, PADDING, distance, link, nodes},
};
use crate::{
    Relation,
    perceptron::{Classes, Perceptron, Schedule, Weights, features, joined},
};

const SCHEDULE: Schedule = Schedule { rounds: 2, epochs: 6, margin: 15, dropout: 32, patience: 1, rows: 1 << 15 };

/// How many relations are told apart. The rarest of a treebank are left out, so that a row of
/// weights fits one vector register.
const LABELS: usize = 32;

pub(crate) struct Labeller {
    pub(crate) weights: Weights<LABELS>,
    /// The relation of each class.
    pub(crate) relations: [Relation; LABELS],
}

impl Labeller {
    pub(super) fn train(examples: &[Example], seed: u64) -> Self {
        let mut counts = [0usize; Relation::ALL.len()];
        for token in examples.iter().flat_map(|(_, gold)| *gold) {
            counts[token.relation as usize] += 1;
        }
        let mut ranked = Relation::ALL;
        ranked.sort_by_key(|&r| (r == Relation::Root, Reverse(counts[r as usize])));
        let relations: [Relation; LABELS] = std::array::from_fn(|class| ranked[class]);
        let perceptron = Perceptron::new(SCHEDULE, counts.iter().sum(), seed);
        let trees: Vec<Vec<Node>> = examples.iter().map(true_tree).collect();
        let weights = perceptron.train(examples.len(), |perceptron, lesson| {
            walk(&trees[lesson], |at, features| {
                let truth = examples[lesson].1[at].relation;
                relations
                    .iter()
                    .position(|&relation| relation == truth)
                    .map_or(truth, |class| relations[perceptron.learn(features, Classes::MAX, 1 << class)])
            });
        });
        Labeller { weights, relations }
    }

    /// Calls `set` with the relation of each word.
    pub(super) fn label(&self, tree: &[Node], mut set: impl FnMut(usize, Relation)) {
        let words = 0..tree.len() - PADDING;
        words.filter(|&at| tree[at].head.is_none()).for_each(|at| set(at, Relation::Root));
        walk(tree, |at, features| {
            let relation = self.relations[self.weights.predict(features, Classes::MAX)];
            set(at, relation);
            relation
        });
    }
}

fn true_tree((cues, gold): &Example) -> Vec<Node> {
    let mut arcs: Vec<(usize, usize)> =
        gold.iter().enumerate().filter_map(|(at, token)| Some((token.head? as usize, at))).collect();
    // The attacher's order: leftward arcs before rightward ones, and short before long.
    arcs.sort_by_key(|&(head, at)| (at > head, head.abs_diff(at)));
    let mut tree = nodes(cues);
    arcs.into_iter().for_each(|(head, at)| link(&mut tree, head, at));
    tree
}

/// Asks `choose` for the relation of each word that has a head, from left to right.
fn walk(tree: &[Node], mut choose: impl FnMut(usize, &[u32]) -> Relation) {
    let length = tree.len() - PADDING;
    // For each word, its next sibling's tag and its latest dependent's relation.
    let mut following = vec![(0u8, 0u8); length];
    let mut latest = vec![0u8; length];
    for at in (0..length).rev() {
        if let Some(head) = tree[at].head {
            following[at].0 = std::mem::replace(&mut following[head as usize].1, tree[at].tag);
        }
    }
    for (at, d) in tree[..length].iter().enumerate() {
        let Some(head) = d.head.map(|head| head as usize) else { continue };
        let (h, side) = (&tree[head], at < head);
        let above = h.head.map_or(0, |above| tree[above as usize].tag);
        let before = tree.get(at.wrapping_sub(1)).map_or(0, |node| node.tag);
        let arc = u32::from_le_bytes([d.tag, h.tag, side.into(), 0]);
        let features = features![
            [d.tag],
            [arc],
            [d.word, side],
            [arc, d.word],
            [arc, d.form],
            [h.word, d.tag, side],
            [arc, d.class],
            [arc, distance(at, head), latest[head]],
            [arc, d.marker],
            [arc, d.left.tags],
            [arc, d.left.word],
            [arc, d.right.tags],
            [arc, h.left.tags],
            [arc, following[at].0, latest[head]],
            [arc, before, tree[at + 1].tag],
            [arc, above, h.right.tag],
            [arc, h.auxiliary, h.form],
            [arc, h.auxiliary, d.marker],
            [arc, h.auxiliary, h.complement],
            [h.word, d.marker, d.tag],
            [d.form, d.auxiliary, d.marker],
            [h.word, arc, following[at].0],
        ];
        latest[head] = if d.grammar.is_known() {
            choose(at, &joined::<_, _, 32>(features, grammar_features(d, h, arc, latest[head])))
        } else {
            choose(at, &features)
        } as u8;
    }
}

/// Cases and agreement, for a model with a dictionary.
fn grammar_features(d: &Node, h: &Node, arc: u32, latest: u8) -> [u32; 10] {
    let (ours, theirs, is_marked) = (&d.grammar, &h.grammar, d.marker != 0);
    let agreement = ours.agreement(theirs);
    features![
        [ours.case, is_marked, h.tag],
        [ours.case, is_marked, theirs.kind],
        [ours.cases, is_marked, theirs.kind, agreement],
        [ours.case, is_marked, h.governed, h.tag],
        [ours.case, is_marked, h.word],
        [ours.case, d.marker, h.tag],
        [arc, agreement, is_marked],
        [arc, ours.case, theirs.case, d.left.tag],
        [arc, ours.cases, latest],
        [d.form, h.form],
    ]
}
