//! The readings that rumorph's dictionary gives a word.

use std::{
    cell::RefCell,
    sync::{Arc, LazyLock},
};

use compact_str::CompactString;
use foldhash::HashMap;
use rumorph::Analysis;

use crate::fold::{fold_lemma, fold_text};
use crate::{Case, Morphology, Pos, parser::Grammar, perceptron::Classes, spelling::Spelling};

/// Words that one thread remembers before it starts afresh.
const CACHED_WORDS: usize = 1 << 15;
/// A token of more bytes is no word, and is neither analysed nor remembered.
const LONGEST_WORD: usize = 128;
/// The bit of the masculine in each case; the feminine, neuter and plural follow it.
const EVERY_CASE: u32 = 0x11_1111;

static DICTIONARY: LazyLock<rumorph::Dictionary> =
    LazyLock::new(|| rumorph::Dictionary::bundled().expect("rumorph reads the dictionary that it bundles"));

thread_local! {
    static CACHE: RefCell<HashMap<CompactString, Entry>> = RefCell::default();
}

/// One way to understand a word.
pub(super) struct Reading {
    pub(super) lemma: CompactString,
    pub(super) lemma_hash: u64,
    pub(super) pos: Pos,
    pub(super) morphology: Morphology,
    pub(super) grammar: Grammar,
    /// Its probability out of context, in thousandths.
    pub(super) share: u32,
}

/// A word with its readings.
pub(super) struct Word {
    pub(super) spelling: Spelling,
    /// At least one, the likeliest first.
    pub(super) readings: Vec<Reading>,
    /// A bit for each tag among them.
    pub(super) tags: Classes,
    /// The likeliest tag, and how likely it is.
    pub(super) favourite: u8,
}

pub(super) type Entry = Arc<Word>;

/// Analyses a form, or recalls this thread's last analysis of it.
pub(super) fn look_up(form: &str) -> Entry {
    if form.len() > LONGEST_WORD {
        return Arc::new(Word::new(&fold_text(form), &[]));
    }
    CACHE.with_borrow_mut(|cache| {
        if let Some(entry) = cache.get(form) {
            return Arc::clone(entry);
        }
        if cache.len() >= CACHED_WORDS {
            cache.clear();
        }
        let folded = fold_text(form);
        let entry = Arc::new(Word::new(&folded, &DICTIONARY.analyze(&folded)));
        cache.insert(form.into(), Arc::clone(&entry));
        entry
    })
}

/// The class with the largest total share (the first of equals), and a grade of that share.
pub(super) fn favourite(shares: impl Iterator<Item = (u8, u32)>) -> u8 {
    let mut totals = [0; Pos::ALL.len()];
    shares.for_each(|(class, share)| totals[usize::from(class)] += share + 1);
    let best = (0..totals.len()).rev().max_by_key(|&class| totals[class]).unwrap_or(0);
    let percent = totals[best] * 100 / totals.iter().sum::<u32>().max(1);
    (best * 4 + [60, 80, 95].iter().filter(|&&step| percent >= step).count()) as u8
}

impl Word {
    fn new(form: &str, analyses: &[Analysis]) -> Self {
        let spelling = Spelling::of(form);
        let mut readings = Vec::with_capacity(analyses.len().max(1));
        readings.extend(analyses.iter().filter_map(Reading::from_analysis));
        if readings.is_empty() {
            readings.push(Reading::uninflected(form, Pos::X));
        }
        let mut by_tag = [(0, 0); Pos::ALL.len()];
        for reading in &mut readings {
            // A foreign word with a capital is nearly always a name.
            if reading.pos == Pos::X && spelling.has_capital {
                reading.pos = Pos::Propn;
            }
            let (cases, slots) = &mut by_tag[reading.pos as usize];
            *cases |= 1 << reading.grammar.case;
            *slots |= reading.grammar.slots;
        }
        for Reading { grammar, pos, .. } in &mut readings {
            (grammar.cases, grammar.possible_slots) = by_tag[*pos as usize];
        }
        let tags = readings.iter().fold(0, |tags, reading| tags | 1 << reading.pos as u8);
        let favourite = favourite(readings.iter().map(|r| (r.pos as u8, r.share)));
        Word { spelling, readings, tags, favourite }
    }

    pub(super) fn id(&self) -> u32 {
        (self.spelling.word >> 32) as u32
    }

    /// The readings with a tag, the likeliest first.
    pub(super) fn tagged(&self, pos: Pos) -> impl Iterator<Item = &Reading> {
        self.readings.iter().filter(move |reading| reading.pos == pos)
    }

    /// The likeliest reading with a tag, or else of all.
    pub(super) fn likeliest(&self, pos: Pos) -> &Reading {
        self.tagged(pos).next().unwrap_or(&self.readings[0])
    }
}

impl Reading {
    fn uninflected(lemma: &str, pos: Pos) -> Self {
        let lemma = fold_lemma(lemma);
        let (lemma_hash, morphology) = (Spelling::of(&lemma).word, Morphology::default());
        let grammar = Grammar { kind: 1, ..Grammar::default() };
        Reading { lemma, lemma_hash, pos, morphology, grammar, share: 1000 }
    }

    fn from_analysis(analysis: &Analysis) -> Option<Self> {
        let tag = DICTIONARY.ud_tag(analysis.ud)?;
        let morphology = Morphology::from_features(tag.feats());
        let (mut form, mut genders, mut is_animate) = (1, 0, false);
        for feature in tag.feats() {
            match feature {
                ("Animacy", "Anim") => is_animate = true,
                ("Gender", "Masc") if genders == 0 => genders = 0b0001,
                ("Gender", "Fem") if genders == 0 => genders = 0b0010,
                ("Gender", "Neut") if genders == 0 => genders = 0b0100,
                ("Number", "Sing") if genders == 0 => genders = 0b0111,
                ("Number", "Plur") => genders = 0b1000,
                ("Variant", "Short") => form = 2,
                ("VerbForm", "Part") if form == 1 => form = 3,
                ("VerbForm", "Fin") => form = 4,
                ("VerbForm", "Inf") => form = 5,
                ("VerbForm", "Conv") => form = 6,
                ("Degree", "Cmp") => form = 7,
                _ => {}
            }
        }
        let slots = match morphology.case {
            Some(case) if genders == 0 => 0b1111 << (4 * case as u8),
            case => genders << (4 * case.unwrap_or(Case::Nom) as u8),
        };
        let grammemes = analysis.tag.and_then(|tag| DICTIONARY.tag(tag)).unwrap_or_default();
        let is_intransitive = grammemes.contains("intr");
        let flags = [morphology.passive, is_animate, is_intransitive];
        let kind = flags.into_iter().fold(form, |kind, flag| kind << 1 | u8::from(flag));
        let case = morphology.case.map_or(0, |case| case as u8 + 1);
        Some(Reading {
            morphology,
            grammar: Grammar { kind, case, slots, ..Grammar::default() },
            share: (analysis.prob * 1000.0) as u32,
            ..Reading::uninflected(&analysis.lemma, tag.pos().parse().ok()?)
        })
    }

    pub(super) fn lemma_id(&self) -> u32 {
        (self.lemma_hash >> 32) as u32
    }

    /// A bit for each case in which the two words could agree.
    pub(super) fn shared_cases(&self, other: &Reading) -> u32 {
        let both = self.grammar.possible_slots & other.grammar.possible_slots;
        (both | both >> 1 | both >> 2 | both >> 3) & EVERY_CASE
    }
}
