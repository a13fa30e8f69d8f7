//! Greedy left-to-right part-of-speech tagging.

use crate::{
    Pos,
    lexicon::{TAGS, Word},
    perceptron::{Classes, Perceptron, Schedule, Weights, features},
};

const SCHEDULE: Schedule = Schedule { rounds: 1, epochs: 8, margin: 30, dropout: 32, patience: 0, rows: 1 << 16 };
const ANY_TAG: Classes = (1 << TAGS) - 1;

pub(crate) struct Tagger(pub(crate) Weights<TAGS>);

impl Tagger {
    /// Learns from sentences, each as its words and their tags.
    pub(crate) fn train(sentences: &[(&[Word], &[Pos])], seed: u64) -> Self {
        let tokens = sentences.iter().map(|(words, _)| words.len()).sum();
        let perceptron = Perceptron::new(SCHEDULE, tokens, seed);
        Tagger(perceptron.train(sentences.len(), |perceptron, lesson| {
            let (mut words, tags) = sentences[lesson];
            if tags.last() == Some(&Pos::Punct) && perceptron.one_in(4) {
                words = &words[..words.len() - 1];
            }
            walk(words, |at, features| match tags[at] {
                Pos::X => Pos::Noun as usize,
                tag => perceptron.learn(features, ANY_TAG, 1 << tag as u32),
            });
        }))
    }

    pub(crate) fn tag(&self, words: &[Word]) -> Vec<Pos> {
        walk(words, |_, features| self.0.predict(features, ANY_TAG))
    }
}

/// Tags the words in order, asking `choose` wherever the lexicon leaves a doubt.
fn walk(words: &[Word], mut choose: impl FnMut(usize, &[u32; 28]) -> usize) -> Vec<Pos> {
    // Capitals mean little in a headline, and their absence nothing in lower-case text.
    let capitals = words.iter().filter(|word| word.spelling.is_capitalised).count();
    let style = u8::from(capitals > 0) + u8::from(capitals * 3 > words.len() * 2);
    let outside = Word::default();
    let (mut t1, mut t2, mut verbs) = (Pos::X as u8, Pos::X as u8, 0u8);
    let tag = |(at, w): (usize, &Word)| {
        let tag = w.sure_tag().unwrap_or_else(|| {
            let near = |offset| words.get(at.wrapping_add_signed(offset)).unwrap_or(&outside);
            let (p2, p1, n1, n2) = (near(-2), near(-1), near(1), near(2));
            let (s, case) = (&w.spelling, style * 2 + u8::from(at == 0));
            let features = features![
                [w.id],
                [w.class],
                [w.id, s.is_capitalised, case],
                [w.class, s.is_capitalised, case],
                [s.shape, case],
                [s.endings[0], s.is_capitalised, s.length.min(6)],
                [s.endings[1]],
                [s.endings[2]],
                [s.endings[3]],
                [s.prefix],
                [t1, t2],
                [t1, w.id],
                [t1, w.class],
                [t1, s.endings[1]],
                [t1, n1.guess(), w.guess()],
                [p1.id],
                [p1.id, w.guess()],
                [p2.id, t1],
                [n1.id],
                [n1.class],
                [n1.spelling.endings[1]],
                [n1.id, w.id],
                [n1.guess(), w.id],
                [n1.guess(), n2.guess()],
                [n1.guess(), n2.guess(), w.class],
                [n2.class],
                [p1.spelling.shape, s.shape, n1.spelling.shape],
                [verbs, t1, w.guess()],
            ];
            choose(at, &features)
        });
        // Whether the clause so far has a verb, or an auxiliary that waits for one.
        verbs = match Pos::ALL[tag] {
            Pos::Verb => 1,
            Pos::Aux => 2,
            Pos::Sconj => 0,
            _ => verbs,
        };
        (t1, t2) = (tag as u8, t1);
        Pos::ALL[tag]
    };
    words.iter().enumerate().map(tag).collect()
}
