//! The sequence that the first paper's views are made from: tokens, less what the options drop or mask.

use std::ops::Range;

use samesay_depparse::Pos;
use serde::{Deserialize, Serialize};

use crate::{Analysis, Mask, Shape, TokenId};

/// Whether `The` and `the` are one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Case {
    /// They are the same.
    Fold,
    /// They differ.
    Keep,
}

/// Whether punctuation marks count as tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Punctuation {
    /// They are left out.
    Drop,
    /// They count.
    Keep,
}

/// How tokens become terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextOptions {
    /// Default: fold.
    pub case: Case,
    /// Default: drop.
    pub punctuation: Punctuation,
    /// What generic tags replace. Default: dates, times and percentages.
    pub masks: Vec<Mask>,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self { case: Case::Fold, punctuation: Punctuation::Drop, masks: vec![Mask::Date, Mask::Time, Mask::Percent] }
    }
}

/// A token, or a masked run of tokens, in each of its abstractions.
#[derive(Clone, Debug)]
pub struct Term {
    /// The tokens that it stands for.
    pub tokens: Range<usize>,
    /// The word, or the generic tag.
    pub word: TokenId,
    /// Its stem.
    pub stem: TokenId,
    /// Its Soundex code.
    pub sound: TokenId,
    /// Its high-level part of speech.
    pub tag: Pos,
}

impl Term {
    pub(crate) fn all(analysis: &Analysis, options: &TextOptions) -> Vec<Self> {
        let mut terms = Vec::with_capacity(analysis.words.len());
        let mut at = 0;
        while let Some(word) = analysis.words.get(at) {
            let mut tokens = at..at + 1;
            if let Some((mask, end)) = Mask::find(analysis, at).filter(|(mask, _)| options.masks.contains(mask)) {
                tokens.end = end;
                let id = mask.id();
                terms.push(Self { tokens: tokens.clone(), word: id, stem: id, sound: id, tag: Pos::Num });
            } else if word.shape != Shape::Punctuation || options.punctuation == Punctuation::Keep {
                terms.push(Self {
                    tokens: tokens.clone(),
                    word: if options.case == Case::Fold { word.folded } else { word.exact },
                    stem: word.stem,
                    sound: word.sound,
                    tag: high_level(analysis.sentence.tokens[at].pos),
                });
            }
            at = tokens.end;
        }
        terms
    }
}

/// The paper's tags are the Penn Treebank's without their last letters, where names are nouns,
/// auxiliaries are verbs and subordinating conjunctions are prepositions.
fn high_level(pos: Pos) -> Pos {
    match pos {
        Pos::Propn => Pos::Noun,
        Pos::Aux => Pos::Verb,
        Pos::Sconj => Pos::Adp,
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    fn words(text: &str, options: &TextOptions) -> Vec<TokenId> {
        let english = Language::new("en").unwrap();
        let analysis = Analysis::new(english.tokenizer.tokenize(text), &english);
        Term::all(&analysis, options).iter().map(|term| term.word).collect()
    }

    #[test]
    fn by_default_case_punctuation_and_dates_make_no_difference() {
        let options = TextOptions::default();
        assert_eq!(words("Sales rose 4% on June 10.", &options), words("sales rose 11 percent on Friday", &options));
        assert_ne!(words("It carried 38 cars", &options), words("It carried 83 cars", &options));
    }

    #[test]
    fn everything_can_be_kept() {
        let options = TextOptions { case: Case::Keep, punctuation: Punctuation::Keep, masks: vec![] };
        assert_eq!(words("Up 4%.", &options), ["Up", "4", "%", "."].map(TokenId::of));
    }
}
