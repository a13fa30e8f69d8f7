use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use crate::format::{EntryLink, Lists, Reader, SynsetLink};
use crate::word_table::{WordTable, decode};
use crate::{Error, MAX_WORD_BYTES, Word, WordClass};

/// A lemma in one word class. It has meaning only in the thesaurus that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry(pub(crate) u32);

/// One sense, shared by a set of synonyms. It has meaning only in the thesaurus that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Synset(pub(crate) u32);

/// Words of one root. It has meaning only in the thesaurus that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family(pub(crate) u32);

/// Words and their relations, read in place from the bytes of a
/// [`ThesaurusBuilder`](crate::ThesaurusBuilder). No query allocates or panics.
#[derive(Clone)]
pub struct Thesaurus {
    file: Cow<'static, [u8]>,
    lemmas: WordTable,
    entry_links: Lists,
    synset_links: Lists,
    exceptions: WordTable,
    exception_bases: Lists,
    suffixes: Lists,
    endings: Lists,
}

impl Thesaurus {
    /// The bundled WordNet 3.0. Its phrases have spaces between their words.
    pub fn wordnet() -> &'static Thesaurus {
        // No checksum: it would page in the whole file, which is part of the program.
        static WORDNET: LazyLock<Thesaurus> = LazyLock::new(|| {
            Thesaurus::locate_arrays(samesay_data_wordnet::WORDNET.into())
                .expect("the bundled WordNet is in the current format")
        });
        &WORDNET
    }

    /// The bundled Russian thesaurus of LibreOffice. Its words have е for ё, and no word class.
    #[cfg(feature = "russian")]
    pub fn mythes_ru() -> &'static Thesaurus {
        static MYTHES_RU: LazyLock<Thesaurus> = LazyLock::new(|| {
            Thesaurus::locate_arrays(samesay_data_mythes_ru::MYTHES_RU.into())
                .expect("the bundled Russian thesaurus is in the current format")
        });
        &MYTHES_RU
    }

    /// Reads a compiled thesaurus from a `Vec<u8>` or a static slice, and verifies its checksum.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Thesaurus, Error> {
        let file = bytes.into();
        Reader::new(&file)?.verify()?;
        Self::locate_arrays(file)
    }

    fn locate_arrays(file: Cow<'static, [u8]>) -> Result<Thesaurus, Error> {
        let mut reader = Reader::new(&file)?;
        Ok(Self {
            lemmas: WordTable::read(&mut reader)?,
            entry_links: reader.lists()?,
            synset_links: reader.lists()?,
            exceptions: WordTable::read(&mut reader)?,
            exception_bases: reader.lists()?,
            suffixes: reader.lists()?,
            endings: reader.lists()?,
            file,
        })
    }

    /// The compiled form, which [`from_bytes`](Self::from_bytes) reads.
    pub fn as_bytes(&self) -> &[u8] {
        &self.file
    }

    /// Every entry, in a fixed but meaningless order.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> + Clone {
        (0..self.lemmas.len() as u32).map(Entry)
    }

    /// Finds a lower-case lemma in exactly this class, or else in [`WordClass::Any`].
    ///
    /// A query for `Any` falls back on the first of noun, verb, adjective and adverb.
    #[inline]
    pub fn lookup(&self, lemma: &str, class: WordClass) -> Option<Entry> {
        self.lemmas.find(&self.file, lemma.as_bytes(), class).map(Entry)
    }

    /// Finds the lemma of a lower-case word that may be inflected.
    ///
    /// The exception lists come first (the verb "found" gives "find"), then the word itself, then
    /// the suffix rules in their order. The rules do not apply to a word that is an exception.
    pub fn lookup_form(&self, word: &str, class: WordClass) -> Option<Entry> {
        match self.exceptions.find(&self.file, word.as_bytes(), class) {
            Some(exception) => {
                let mut bases = self.exception_bases.values(&self.file, exception as usize);
                bases.next().map(Entry).or_else(|| self.lookup(word, class))
            }
            None => self.lookup(word, class).or_else(|| self.lookup_by_rules(word, class)),
        }
    }

    fn lookup_by_rules(&self, word: &str, class: WordClass) -> Option<Entry> {
        let mut buffer = [0; MAX_WORD_BYTES];
        (0..self.suffixes.len()).find_map(|rule| {
            let (suffix, rule_class) = decode(self.suffixes.bytes(&self.file, rule));
            if !rule_class.matches(class) {
                return None;
            }
            let stem = word.as_bytes().strip_suffix(suffix).filter(|stem| !stem.is_empty())?;
            let ending = self.endings.bytes(&self.file, rule);
            let lemma = buffer.get_mut(..stem.len() + ending.len())?;
            lemma[..stem.len()].copy_from_slice(stem);
            lemma[stem.len()..].copy_from_slice(ending);
            let class = if class == WordClass::Any { rule_class } else { class };
            self.lemmas.find(&self.file, lemma, class).map(Entry)
        })
    }

    /// The entry's lemma, in lower case.
    pub fn lemma(&self, entry: Entry) -> &str {
        str::from_utf8(self.lemmas.word(&self.file, entry.0).0).unwrap_or_default()
    }

    /// The entry's word class.
    pub fn class(&self, entry: Entry) -> WordClass {
        self.lemmas.word(&self.file, entry.0).1
    }

    /// The entry's senses, the most frequent first.
    #[inline]
    pub fn synsets(&self, entry: Entry) -> impl Iterator<Item = Synset> + Clone {
        self.entry_targets(entry, EntryLink::Synset).map(Synset)
    }

    /// The opposites of the entry in any of its senses.
    pub fn antonyms(&self, entry: Entry) -> impl Iterator<Item = Entry> + Clone {
        self.entry_targets(entry, EntryLink::Antonym).map(Entry)
    }

    /// The entry's derivationally related forms and pertainyms, in both directions.
    pub fn derivations(&self, entry: Entry) -> impl Iterator<Item = Entry> + Clone {
        self.entry_targets(entry, EntryLink::Derivation).map(Entry)
    }

    /// Two words have the same root if they share a family.
    ///
    /// Each of Tikhonov's roots is a family. So is every entry with its derivations: in WordNet, a
    /// word shares one with a word derived from it, and so do two words derived from the same one.
    #[inline]
    pub fn families(&self, entry: Entry) -> impl Iterator<Item = Family> + Clone {
        let heads = std::iter::once(entry).chain(self.derivations(entry)).map(|head| Family(head.0 << 1));
        heads.chain(self.entry_targets(entry, EntryLink::Root).map(|root| Family(root << 1 | 1)))
    }

    /// The entries that have this sense, in the source's order.
    pub fn members(&self, synset: Synset) -> impl Iterator<Item = Entry> + Clone {
        self.synset_targets(synset, SynsetLink::Member).map(Entry)
    }

    /// The senses one step more general, of which this one is a kind or an instance.
    pub fn hypernyms(&self, synset: Synset) -> impl Iterator<Item = Synset> + Clone {
        self.synset_targets(synset, SynsetLink::Hypernym).map(Synset)
    }

    /// The senses close to this one: in WordNet, the similar-to links of adjectives.
    pub fn similar(&self, synset: Synset) -> impl Iterator<Item = Synset> + Clone {
        self.synset_targets(synset, SynsetLink::Similar).map(Synset)
    }

    /// Whether the two entries share a synset.
    pub fn are_synonyms(&self, first: Entry, second: Entry) -> bool {
        let others = self.synsets(second);
        self.synsets(first).any(|synset| others.clone().any(|other| other == synset))
    }

    pub(crate) fn all_synsets(&self) -> impl Iterator<Item = Synset> {
        (0..self.synset_links.len() as u32).map(Synset)
    }

    /// Each irregular form with its lemmas.
    pub(crate) fn exceptions(&self) -> impl Iterator<Item = (Word<'_>, impl Iterator<Item = Entry>)> {
        (0..self.exceptions.len()).map(|number| {
            let (form, class) = self.exceptions.word(&self.file, number as u32);
            let lemmas = self.exception_bases.values(&self.file, number).map(Entry);
            ((str::from_utf8(form).unwrap_or_default(), class), lemmas)
        })
    }

    /// Each rule's encoded suffix and its ending.
    pub(crate) fn suffix_rules(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        (0..self.suffixes.len())
            .map(|rule| (self.suffixes.bytes(&self.file, rule), self.endings.bytes(&self.file, rule)))
    }

    #[inline]
    fn entry_targets(&self, entry: Entry, kind: EntryLink) -> impl Iterator<Item = u32> + Clone {
        self.entry_links.links(&self.file, entry.0, kind as u32)
    }

    #[inline]
    fn synset_targets(&self, synset: Synset, kind: SynsetLink) -> impl Iterator<Item = u32> + Clone {
        self.synset_links.links(&self.file, synset.0, kind as u32)
    }
}

impl fmt::Debug for Thesaurus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Thesaurus")
            .field("entries", &self.lemmas.len())
            .field("synsets", &self.synset_links.len())
            .finish_non_exhaustive()
    }
}
