//! Notices the language of a list of pairs.

use samesay_abstractions::Language;
use samesay_corpus::TextPair;
use samesay_resources::{Hint, Progress, Setting};

use crate::Setup;

/// The texts, spread over the list, that the language is judged from.
const SAMPLE: usize = 600;
/// The code of a language that is not known.
const UNDETERMINED: &str = "und";

/// Both texts of every pair.
pub fn texts_of(pairs: &[TextPair]) -> Vec<&str> {
    pairs.iter().flat_map(|pair| [&*pair.a, &*pair.b]).collect()
}

/// Enough of `texts`, from all over the list, to judge their language by.
pub fn language_sample<'a>(texts: &[&'a str]) -> impl Iterator<Item = &'a str> {
    texts.iter().copied().step_by(texts.len().div_ceil(SAMPLE).max(1))
}

impl Setup {
    /// Fills in an empty language with the one that `texts` seem to be in, and tells `progress`.
    pub fn or_language_of(mut self, texts: &[&str], progress: &dyn Progress) -> Self {
        if self.language.is_empty() {
            let found = Language::recognise(language_sample(texts));
            let (code, name) = found.map_or((UNDETERMINED, "not recognised"), |found| (found.code, found.name));
            progress.advise(&format!("language: {name}"), &Hint::new("{} chooses another", &[Setting::Language]));
            self.language = code.into();
        }
        self
    }
}
