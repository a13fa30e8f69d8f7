//! Annotates each distinct sentence once, and frees it after its last pair.

use samesay_abstractions::Analysis;
use samesay_corpus::TextPair;

use crate::Error;
use crate::sentences::Numbering;

/// Holds each distinct sentence's analysis from its first pair to its last, and no longer.
pub(crate) struct LiveSentences<'a> {
    texts: Vec<&'a str>,
    last_pair: Vec<usize>,
    of_pair: Vec<[usize; 2]>,
    analyses: Vec<Option<Analysis>>,
}

impl<'a> LiveSentences<'a> {
    pub fn new(pairs: &'a [TextPair]) -> Self {
        let mut numbering = Numbering::with_capacity(2 * pairs.len());
        let (mut texts, mut last_pair) = (Vec::new(), Vec::new());
        let mut number = |text: &'a str, pair: usize| {
            let sentence = numbering.number(text) as usize;
            if sentence == texts.len() {
                texts.push(text);
                last_pair.push(pair);
            }
            last_pair[sentence] = pair;
            sentence
        };
        let of_pair =
            pairs.iter().enumerate().map(|(row, pair)| [number(&pair.a, row), number(&pair.b, row)]).collect();
        Self { texts, last_pair, of_pair, analyses: Vec::new() }
    }

    /// Analyses the sentences that are new in `batch`.
    pub fn analyse(
        &mut self,
        batch: std::ops::Range<usize>,
        analyse: impl FnOnce(&[&str]) -> Result<Vec<Analysis>, Error>,
    ) -> Result<(), Error> {
        let newest = self.of_pair[batch].iter().flatten().max();
        if let Some(&newest) = newest.filter(|&&newest| newest >= self.analyses.len()) {
            let analyses = analyse(&self.texts[self.analyses.len()..=newest])?;
            self.analyses.extend(analyses.into_iter().map(Some));
        }
        Ok(())
    }

    pub fn sides(&self, pair: usize) -> [&Analysis; 2] {
        self.of_pair[pair].map(|sentence| self.analyses[sentence].as_ref().expect("live until its last pair"))
    }

    pub fn release(&mut self, pairs: std::ops::Range<usize>) {
        for &sentence in self.of_pair[pairs.clone()].iter().flatten() {
            if self.last_pair[sentence] < pairs.end {
                self.analyses[sentence] = None;
            }
        }
    }
}
