//! Dependency labels, and the top level of the Stanford hierarchy.

use std::fmt;

/// The highest level of the Stanford hierarchy of grammatical relations, as in Figures 1 and 2
/// of Malakasiotis (2009).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum TopLevel {
    /// Subjects, objects and other complements.
    Arg,
    /// Modifiers.
    Mod,
    /// Auxiliaries and copulas.
    Aux,
    /// Coordinating words.
    Cc,
    /// Conjuncts.
    Conj,
    /// Any other dependent.
    Dep,
    /// Punctuation.
    Punct,
    /// The root of a sentence.
    Root,
}

impl TopLevel {
    /// The name that the paper uses.
    pub fn as_str(self) -> &'static str {
        ["arg", "mod", "aux", "cc", "conj", "dep", "punct", "root"][self as usize]
    }
}

macro_rules! relations {
    ($($top:ident: $($variant:ident $name:literal $(| $alias:literal)*),*;)*) => {
        /// A base label of Universal Dependencies, or one of four subtypes that change who does
        /// what. An unparsed token is `Dep`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Relation { $($(#[doc = concat!("`", $name, "`")] $variant,)*)* }

        impl Relation {
            /// Every relation, so that `ALL[relation as usize] == relation`.
            pub const ALL: [Relation; 41] = [$($(Relation::$variant,)*)*];

            /// The label as CoNLL-U spells it.
            pub fn as_str(self) -> &'static str {
                match self { $($(Relation::$variant => $name,)*)* }
            }

            /// The relation's place in the Stanford hierarchy.
            pub fn top_level(self) -> TopLevel {
                match self { $($(Relation::$variant)|* => TopLevel::$top,)* }
            }

            fn named(label: &str) -> Option<Relation> {
                match label {
                    $($($name $(| $alias)* => Some(Relation::$variant),)*)*
                    _ => None,
                }
            }
        }
    };
}

// Model files store positions in this list.
relations! {
    Root: Root "root";
    Arg: Nsubj "nsubj" | "subj" | "xsubj", NsubjPass "nsubj:pass" | "nsubjpass",
        Csubj "csubj" | "csubjpass", Obj "obj" | "dobj", Iobj "iobj" | "dative",
        Ccomp "ccomp" | "comp", Xcomp "xcomp" | "acomp" | "attr" | "oprd",
        Obl "obl" | "pobj" | "pcomp" | "arg", OblAgent "obl:agent" | "agent",
        Mark "mark" | "complm" | "compl" | "rel";
    Mod: Acl "acl" | "relcl" | "rcmod" | "partmod" | "infmod" | "vmod",
        Advcl "advcl" | "purpcl", Advmod "advmod" | "neg" | "npadvmod" | "quantmod" | "tmod",
        Amod "amod", Appos "appos" | "abbrev", Case "case" | "prep" | "prepc" | "possessive",
        Clf "clf", Compound "compound" | "nn" | "prt" | "number", Det "det" | "predet",
        Fixed "fixed" | "mwe", Flat "flat" | "name", Nmod "nmod" | "mod" | "measure",
        NmodPoss "nmod:poss" | "poss", Nummod "nummod" | "num";
    Aux: Aux "aux", AuxPass "aux:pass" | "auxpass", Cop "cop";
    Cc: Cc "cc" | "preconj";
    Conj: Conj "conj";
    Punct: Punct "punct";
    Dep: Dep "dep", Discourse "discourse" | "intj", Dislocated "dislocated", Expl "expl",
        Goeswith "goeswith", List "list", Orphan "orphan" | "remnant", Parataxis "parataxis",
        Reparandum "reparandum", Vocative "vocative";
}

impl Relation {
    /// Reads a UD, Stanford or spaCy label, in any letter case. A subtype without a variant of
    /// its own gives its base label, and an unknown label gives `Dep`.
    pub fn from_label(label: &str) -> Relation {
        let label = label.to_ascii_lowercase();
        Self::named(&label).or_else(|| label.split([':', '_']).next().and_then(Self::named)).unwrap_or(Relation::Dep)
    }

    /// The relation without its subtype.
    pub fn base(self) -> Relation {
        match self {
            Relation::NsubjPass => Relation::Nsubj,
            Relation::AuxPass => Relation::Aux,
            Relation::OblAgent => Relation::Obl,
            Relation::NmodPoss => Relation::Nmod,
            other => other,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_every_scheme_reach_the_top_level() {
        let cases = [
            ("arg", "nsubj nsubj:outer nsubjpass dobj obj pobj pcomp obl:tmod agent attr"),
            ("mod", "poss nmod:poss det prep prep_of case advmod rcmod relcl acl:relcl nn neg"),
            ("aux", "aux auxpass aux:pass cop"),
            ("cc", "cc cc:preconj preconj"),
            ("conj", "conj conj_and"),
            ("dep", "dep parataxis expl meta _"),
            ("root", "root ROOT"),
        ];
        for (top, labels) in cases {
            for label in labels.split(' ') {
                assert_eq!(Relation::from_label(label).top_level().as_str(), top, "{label}");
            }
        }
    }

    #[test]
    fn a_written_label_reads_back() {
        for relation in Relation::ALL {
            assert_eq!(Relation::from_label(relation.as_str()), relation);
        }
    }
}
