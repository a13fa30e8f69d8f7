//! The table of known languages, read from `languages/catalogue.txt`.

use std::sync::LazyLock;

/// One line of the table, whose head describes the columns. Lists are separated by spaces.
pub(super) struct Entry {
    codes: &'static str,
    pub name: &'static str,
    pub stemmer: &'static str,
    pub spellings: &'static str,
    pub negation: &'static str,
    pub function: &'static str,
    pub lookalikes: &'static str,
}

pub(super) static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("../../languages/catalogue.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(Entry::parse).collect()
});

/// The place in the table of the language that has `code`, in lower case, among its codes.
pub(super) fn position(code: &str) -> Option<usize> {
    CATALOGUE.iter().position(|entry| entry.codes.split(' ').any(|known| known == code))
}

impl Entry {
    fn parse(line: &'static str) -> Self {
        let mut columns = line.split('|');
        let [codes, name, stemmer, spellings, negation, function, lookalikes] =
            std::array::from_fn(|_| columns.next().unwrap_or_default());
        Self { codes, name, stemmer, spellings, negation, function, lookalikes }
    }

    pub fn code(&self) -> &'static str {
        self.codes.split(' ').next().unwrap_or_default()
    }
}
