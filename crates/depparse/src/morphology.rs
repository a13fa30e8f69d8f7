//! The morphological features that a token keeps.

use std::fmt;

/// A grammatical case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Case {
    /// Nominative.
    Nom,
    /// Genitive, and the partitive.
    Gen,
    /// Dative.
    Dat,
    /// Accusative.
    Acc,
    /// Instrumental.
    Ins,
    /// Locative, or prepositional.
    Loc,
}

impl Case {
    /// Every case, so that `ALL[case as usize] == case`.
    pub const ALL: [Case; 6] = [Case::Nom, Case::Gen, Case::Dat, Case::Acc, Case::Ins, Case::Loc];

    /// The case as CoNLL-U spells it.
    pub fn as_str(self) -> &'static str {
        ["Nom", "Gen", "Dat", "Acc", "Ins", "Loc"][self as usize]
    }
}

/// Features of a word's form; empty where they are unknown. It displays as CoNLL-U's FEATS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Morphology {
    /// The case. Where an ending fits several, the likeliest in its context.
    pub case: Option<Case>,
    /// Whether it is a verb or participle in the passive voice.
    pub passive: bool,
}

impl Morphology {
    /// Takes names and values of Universal Dependencies, and skips those that it does not keep.
    pub(crate) fn from_features<'a>(features: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut morphology = Morphology::default();
        for feature in features {
            match feature {
                ("Case", "Par") => morphology.case = Some(Case::Gen),
                ("Case", name) => {
                    morphology.case = Case::ALL.into_iter().find(|case| case.as_str() == name);
                }
                ("Voice", "Pass") => morphology.passive = true,
                _ => {}
            }
        }
        morphology
    }
}

impl fmt::Display for Morphology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.case, self.passive) {
            (None, false) => f.write_str("_"),
            (None, true) => f.write_str("Voice=Pass"),
            (Some(case), false) => write!(f, "Case={}", case.as_str()),
            (Some(case), true) => write!(f, "Case={}|Voice=Pass", case.as_str()),
        }
    }
}
