use std::collections::{HashMap, HashSet};

use crate::format::{EntryLink, SynsetLink, Writer, link};
use crate::word_table::{Key, WordTable, encode};
use crate::{Entry, Error, Synset, Thesaurus, Word, WordClass};

/// A synset of a thesaurus that is being built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DraftSynset(usize);

/// What is known of an entry. Other entries are positions in the builder's `entries`.
#[derive(Debug, Default)]
struct DraftEntry {
    synsets: Vec<usize>,
    antonyms: Vec<usize>,
    derivations: Vec<usize>,
    roots: Vec<usize>,
}

#[derive(Debug, Default)]
struct SynsetRelations {
    members: Vec<usize>,
    hypernyms: Vec<usize>,
    similar: Vec<usize>,
}

/// Compiles a [`Thesaurus`] from any source. The same calls always give the same bytes.
///
/// Repeated links are stored once. Methods that take a [`DraftSynset`] need one from this builder.
///
/// ```
/// use samesay_lexicon::{ThesaurusBuilder, WordClass::{Any, Noun}};
///
/// let mut builder = ThesaurusBuilder::new();
/// builder.add_synset([("врач", Any), ("доктор", Any)]);
/// let thesaurus = builder.build()?;
/// let [a, b] = ["врач", "доктор"].map(|word| thesaurus.lookup(word, Noun).unwrap());
/// assert!(thesaurus.are_synonyms(a, b));
/// # Ok::<(), samesay_lexicon::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ThesaurusBuilder {
    positions: HashMap<Key, usize>,
    entries: Vec<DraftEntry>,
    synsets: Vec<SynsetRelations>,
    roots: HashMap<String, usize>,
    exceptions: HashMap<Key, Vec<Key>>,
    suffixes: Vec<Vec<u8>>,
    endings: Vec<Vec<u8>>,
}

fn key((text, class): Word) -> Key {
    (text.to_lowercase(), class)
}

/// Packs groups of targets into one list of links, keeping the first of any repeats.
fn pack<const KINDS: usize>(groups: [(u32, Vec<usize>); KINDS]) -> Vec<usize> {
    let mut seen = HashSet::new();
    groups
        .into_iter()
        .flat_map(|(kind, targets)| targets.into_iter().map(move |target| link(kind, target)))
        .filter(|&link| seen.insert(link))
        .collect()
}

impl ThesaurusBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder that already holds the bundled WordNet.
    pub(crate) fn from_wordnet() -> Self {
        let wordnet = Thesaurus::wordnet();
        let word = |entry| (wordnet.lemma(entry), wordnet.class(entry));
        let (entry_at, synset_at) = (|entry: Entry| entry.0 as usize, |synset: Synset| synset.0 as usize);
        let entries = wordnet.entries().map(|entry| DraftEntry {
            synsets: wordnet.synsets(entry).map(synset_at).collect(),
            antonyms: wordnet.antonyms(entry).map(entry_at).collect(),
            derivations: wordnet.derivations(entry).map(entry_at).collect(),
            roots: Vec::new(),
        });
        let synsets = wordnet.all_synsets().map(|synset| SynsetRelations {
            members: wordnet.members(synset).map(entry_at).collect(),
            hypernyms: wordnet.hypernyms(synset).map(synset_at).collect(),
            similar: wordnet.similar(synset).map(synset_at).collect(),
        });
        let exceptions = wordnet.exceptions().map(|(form, lemmas)| (key(form), lemmas.map(word).map(key).collect()));
        let (suffixes, endings) = wordnet.suffix_rules().map(|(suffix, ending)| (suffix.into(), ending.into())).unzip();
        Self {
            positions: wordnet.entries().map(|entry| (key(word(entry)), entry_at(entry))).collect(),
            entries: entries.collect(),
            synsets: synsets.collect(),
            roots: HashMap::new(),
            exceptions: exceptions.collect(),
            suffixes,
            endings,
        }
    }

    /// The entries that a word with no class stands for: those of its spelling, or else a new one.
    ///
    /// A classless entry beside them would be hidden from every query that names their class.
    pub(crate) fn in_every_class<'a>(&self, text: &'a str) -> Vec<Word<'a>> {
        let classes = [WordClass::Noun, WordClass::Verb, WordClass::Adjective, WordClass::Adverb];
        let mut key = key((text, WordClass::Any));
        let held = classes.into_iter().filter(|&class| {
            key.1 = class;
            self.positions.contains_key(&key)
        });
        let words: Vec<_> = held.map(|class| (text, class)).collect();
        if words.is_empty() { vec![(text, WordClass::Any)] } else { words }
    }

    fn position(&mut self, word: Word) -> usize {
        *self.positions.entry(key(word)).or_insert_with(|| {
            self.entries.push(DraftEntry::default());
            self.entries.len() - 1
        })
    }

    /// Adds a set of synonyms. It becomes the last sense of each.
    pub fn add_synset<'a>(&mut self, members: impl IntoIterator<Item = Word<'a>>) -> DraftSynset {
        let synset = self.synsets.len();
        let members: Vec<_> = members.into_iter().map(|word| self.position(word)).collect();
        for &member in &members {
            self.entries[member].synsets.push(synset);
        }
        self.synsets.push(SynsetRelations { members, ..Default::default() });
        DraftSynset(synset)
    }

    /// Orders the senses that a word has so far as in `ranking`, with any others after them.
    pub fn rank_senses(&mut self, word: Word, ranking: &[DraftSynset]) {
        if let Some(&position) = self.positions.get(&key(word)) {
            self.entries[position]
                .synsets
                .sort_by_cached_key(|&synset| ranking.iter().take_while(|ranked| ranked.0 != synset).count());
        }
    }

    /// Makes `hypernym` a more general sense of `synset`.
    pub fn add_hypernym(&mut self, synset: DraftSynset, hypernym: DraftSynset) {
        self.synsets[synset.0].hypernyms.push(hypernym.0);
    }

    /// Makes each of two senses similar to the other.
    pub fn add_similar(&mut self, first: DraftSynset, second: DraftSynset) {
        self.synsets[first.0].similar.push(second.0);
        self.synsets[second.0].similar.push(first.0);
    }

    /// Makes each of two words an antonym of the other, unless they are the same entry.
    pub fn add_antonyms(&mut self, first: Word, second: Word) {
        self.relate(first, second, |entry| &mut entry.antonyms);
    }

    /// Makes each of two words a derivation of the other, unless they are the same entry.
    pub fn add_derivation(&mut self, first: Word, second: Word) {
        self.relate(first, second, |entry| &mut entry.derivations);
    }

    /// Puts a word in the family of `root`.
    pub fn add_root(&mut self, word: Word, root: &str) {
        let (position, next) = (self.position(word), self.roots.len());
        let root = *self.roots.entry(root.to_owned()).or_insert(next);
        self.entries[position].roots.push(root);
    }

    fn relate(&mut self, first: Word, second: Word, list: fn(&mut DraftEntry) -> &mut Vec<usize>) {
        let (first, second) = (self.position(first), self.position(second));
        if first != second {
            list(&mut self.entries[first]).push(second);
            list(&mut self.entries[second]).push(first);
        }
    }

    /// Adds an irregular form. Of its lemmas, the first that the thesaurus holds is the one found.
    /// A form whose lemmas are all absent still keeps the suffix rules away.
    pub fn add_exception(&mut self, form: Word, lemma: &str) {
        self.exceptions.entry(key(form)).or_default().push(key((lemma, form.1)));
    }

    /// Adds a rule that finds a lemma by replacing a word's `suffix` with `ending`.
    pub fn add_suffix_rule(&mut self, class: WordClass, suffix: &str, ending: &str) {
        self.suffixes.push(encode(&suffix.to_lowercase(), class));
        self.endings.push(ending.to_lowercase().into_bytes());
    }

    /// Compiles the thesaurus. [`Thesaurus::as_bytes`] gives the file to save.
    pub fn build(&self) -> Result<Thesaurus, Error> {
        let mut writer = Writer::new();
        let numbers = self.write_entries(&mut writer)?;
        self.write_exceptions(&mut writer, &numbers)?;
        writer.lists(&self.suffixes)?;
        writer.lists(&self.endings)?;
        Thesaurus::from_bytes(writer.finish())
    }

    /// Writes the lemmas and all links, and returns the number in the file of each entry.
    fn write_entries(&self, writer: &mut Writer) -> Result<Vec<usize>, Error> {
        let lemmas = WordTable::write(writer, self.positions.keys())?;
        let order: Vec<_> = lemmas.into_iter().map(|lemma| self.positions[lemma]).collect();
        let mut numbers = vec![0; order.len()];
        for (number, &position) in order.iter().enumerate() {
            numbers[position] = number;
        }
        let renumber = |positions: &[usize]| positions.iter().map(|&at| numbers[at]).collect();

        let entry_links = order.iter().map(|&position| {
            let entry = &self.entries[position];
            pack([
                (EntryLink::Synset as u32, entry.synsets.clone()),
                (EntryLink::Antonym as u32, renumber(&entry.antonyms)),
                (EntryLink::Derivation as u32, renumber(&entry.derivations)),
                (EntryLink::Root as u32, entry.roots.clone()),
            ])
        });
        writer.lists(&entry_links.collect::<Vec<_>>())?;

        let synset_links = self.synsets.iter().map(|synset| {
            pack([
                (SynsetLink::Member as u32, renumber(&synset.members)),
                (SynsetLink::Hypernym as u32, synset.hypernyms.clone()),
                (SynsetLink::Similar as u32, synset.similar.clone()),
            ])
        });
        writer.lists(&synset_links.collect::<Vec<_>>())?;
        Ok(numbers)
    }

    fn write_exceptions(&self, writer: &mut Writer, numbers: &[usize]) -> Result<(), Error> {
        let forms = WordTable::write(writer, self.exceptions.keys())?;
        let bases = forms.into_iter().map(|form| {
            let known = self.exceptions[form].iter().filter_map(|lemma| self.positions.get(lemma));
            known.map(|&position| numbers[position]).collect()
        });
        writer.lists(&bases.collect::<Vec<Vec<_>>>())
    }
}
