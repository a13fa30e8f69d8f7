//! Labels that say whether one text follows from the other.

use crate::Corpus;
use crate::spelling::bare_name;

/// Whether a label plainly says that the first text entails the second.
pub(crate) fn affirms_entailment(label: &str) -> bool {
    ["entailment", "entails", "entail", "entailed"].contains(&bare_name(label).as_str())
}

impl Corpus {
    /// Whether a class, or a label that was mapped to one, is about entailment, as `ENTAILMENT` and `not_entailment` are.
    pub fn names_entailment(&self) -> bool {
        let options = &self.label_options;
        let mapped = options.label_map.iter().flat_map(|map| map.sources());
        let kept = mapped.filter(|label| options.mapped(label).is_some());
        self.labels.names().iter().chain(kept).any(|label| bare_name(label).contains("entail"))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Corpus, LabelOptions, TextPair};

    fn corpus(labels: [&str; 2], map: &str) -> Corpus {
        let pair = |a: &str| TextPair { id: a.into(), a: a.into(), b: "Another text.".into(), group: None };
        let rows = labels.map(|label| (pair(label), label.to_owned()));
        let options = LabelOptions { label_map: Some(map.parse().unwrap()), ..LabelOptions::default() };
        Corpus::from_pairs(rows, &options).unwrap()
    }

    #[test]
    fn entailment_is_the_positive_class_in_any_spelling() {
        for labels in [["not_entailment", "entailment"], ["NEUTRAL", "ENTAILMENT"], ["neutral", "entails"]] {
            let corpus = corpus(labels, "");
            assert!(corpus.names_entailment());
            assert_eq!(corpus.labels.names(), labels);
        }
    }

    #[test]
    fn a_map_does_not_hide_it() {
        assert!(corpus(["neutral", "entailment"], "neutral=0,entailment=1").names_entailment());
        assert!(!corpus(["0", "1"], "").names_entailment());
    }
}
