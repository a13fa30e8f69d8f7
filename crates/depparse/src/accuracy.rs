//! Scoring a model against a treebank.

use std::fmt;

use crate::{Depth, Error, Model, Sentence, Token};

/// Shares of tokens, punctuation included, that a model gets right from the true tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    /// How many tokens were scored.
    pub tokens: usize,
    /// The right part of speech.
    pub upos: f64,
    /// The right lemma, letter case included unless the model folds it.
    pub lemma: f64,
    /// The right head.
    pub uas: f64,
    /// The right head and base label.
    pub las: f64,
}

impl Accuracy {
    /// Annotates the treebank's tokens afresh, and compares.
    pub fn of(model: &Model, treebank: &[Sentence]) -> Result<Self, Error> {
        let (mut tokens, mut right) = (0, [0usize; 4]);
        for sentence in treebank {
            let mut predicted: Vec<Token> =
                sentence.tokens.iter().map(|t| Token::new(t.form.clone(), t.space_after)).collect();
            model.annotate(&mut predicted, Depth::Parse);
            for (ours, gold) in predicted.iter().zip(&sentence.tokens) {
                let head = ours.head == gold.head;
                let label = ours.relation.base() == gold.relation.base();
                let checks = [ours.pos == gold.pos, model.is_same_lemma(&ours.lemma, &gold.lemma), head, head && label];
                right.iter_mut().zip(checks).for_each(|(count, ok)| *count += usize::from(ok));
                tokens += 1;
            }
        }
        if tokens == 0 {
            return Err(Error::EmptyTreebank);
        }
        let [upos, lemma, uas, las] = right.map(|count| count as f64 / tokens as f64);
        Ok(Accuracy { tokens, upos, lemma, uas, las })
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tokens {}", self.tokens)?;
        [("UPOS", self.upos), ("lemma", self.lemma), ("UAS", self.uas), ("LAS", self.las)]
            .iter()
            .try_for_each(|(name, share)| write!(f, "\n{name:<6} {:.2}", share * 100.0))
    }
}
