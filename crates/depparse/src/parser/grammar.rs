//! What a morphological dictionary tells the parser of a word.

/// Every value is zero in a model without a dictionary.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grammar {
    /// A code for the kind of form: finite, participle, passive, animate and so on. Never zero
    /// in a model with a dictionary.
    pub(crate) kind: u8,
    /// The chosen case, counted from 1.
    pub(crate) case: u8,
    /// A bit for each case that the form could be in.
    pub(crate) cases: u8,
    /// A bit for each pairing of a case with a gender or the plural that the chosen reading
    /// agrees with. A predicate has those of its subject.
    pub(crate) slots: u32,
    /// The same for every reading with the chosen tag.
    pub(crate) possible_slots: u32,
}

impl Grammar {
    pub(crate) fn is_known(&self) -> bool {
        self.kind != 0
    }

    /// 0 if either word does not inflect, 1 if they cannot agree, 2 if they could, 3 if they do.
    pub(crate) fn agreement(&self, other: &Grammar) -> u8 {
        u8::from(self.possible_slots != 0 && other.possible_slots != 0)
            + u8::from(self.possible_slots & other.possible_slots != 0)
            + u8::from(self.slots & other.slots != 0)
    }
}
