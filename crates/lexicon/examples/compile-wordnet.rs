//! Compiles WordNet's database files, as wndb(5WN) describes them, into a thesaurus.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use samesay_lexicon::WordClass::{self, Adjective, Adverb, Noun, Verb};
use samesay_lexicon::{DraftSynset, ThesaurusBuilder, Word};

const FILES: [(WordClass, &str); 4] = [(Noun, "noun"), (Verb, "verb"), (Adjective, "adj"), (Adverb, "adv")];

/// The rules of detachment of morphy(7WN), in its order.
#[rustfmt::skip]
const SUFFIX_RULES: [(WordClass, &[(&str, &str)]); 3] = [
    (Noun, &[("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
             ("men", "man"), ("ies", "y")]),
    (Verb, &[("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""),
             ("ing", "e"), ("ing", "")]),
    (Adjective, &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")]),
];

/// The syntactic markers that may follow an adjective, from wninput(5WN).
const MARKERS: [&str; 3] = ["(p)", "(a)", "(ip)"];

/// A data file and a byte offset in it.
type Address = (WordClass, u32);

struct Pointer {
    symbol: String,
    target: Address,
    /// Word numbers count from 1. Both are 0 in a pointer between whole synsets.
    source_word: u8,
    target_word: u8,
}

/// One line of a data file.
struct Record {
    address: Address,
    synset: DraftSynset,
    words: Vec<String>,
    pointers: Vec<Pointer>,
}

impl Record {
    fn word(&self, number: u8) -> Result<Word<'_>> {
        let word = usize::from(number).checked_sub(1).and_then(|at| self.words.get(at));
        let word = word.with_context(|| format!("{:?} has no word {number}", self.address))?;
        Ok((word, self.address.0))
    }
}

fn lemma(field: &str) -> String {
    let bare = MARKERS.iter().find_map(|marker| field.strip_suffix(marker));
    bare.unwrap_or(field).replace('_', " ")
}

/// Calls `read` with the fields of each line but those of the licence, which are indented.
fn read_lines(path: &Path, mut read: impl FnMut(&[&str]) -> Option<()>) -> Result<()> {
    let name = path.display();
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
    for (number, line) in (1..).zip(text.lines()) {
        if !line.starts_with("  ") {
            read(&line.split_whitespace().collect::<Vec<_>>())
                .with_context(|| format!("line {number} of {name} is not in WordNet's format"))?;
        }
    }
    Ok(())
}

fn read_pointer(&[symbol, offset, class, words]: &[&str; 4]) -> Option<Pointer> {
    let class = match class {
        "n" => Noun,
        "v" => Verb,
        "a" | "s" => Adjective,
        "r" => Adverb,
        _ => return None,
    };
    let [source_word, target_word] = u16::from_str_radix(words, 16).ok()?.to_be_bytes();
    Some(Pointer { symbol: symbol.into(), target: (class, offset.parse().ok()?), source_word, target_word })
}

fn read_record(fields: &[&str], class: WordClass, builder: &mut ThesaurusBuilder) -> Option<Record> {
    let ([offset, _, _, word_count], rest) = fields.split_first_chunk()?;
    let word_count = usize::from(u8::from_str_radix(word_count, 16).ok()?);
    let (words, rest) = rest.split_at_checked(2 * word_count)?;
    let words: Vec<_> = words.iter().step_by(2).map(|word| lemma(word)).collect();
    let (pointer_count, rest) = rest.split_first()?;
    let pointers = rest.as_chunks().0.get(..pointer_count.parse().ok()?)?;
    Some(Record {
        address: (class, offset.parse().ok()?),
        synset: builder.add_synset(words.iter().map(|word| (word.as_str(), class))),
        pointers: pointers.iter().map(read_pointer).collect::<Option<_>>()?,
        words,
    })
}

fn add_pointer(builder: &mut ThesaurusBuilder, source: &Record, pointer: &Pointer, target: &Record) -> Result<()> {
    let (from, to) = (pointer.source_word, pointer.target_word);
    match pointer.symbol.as_str() {
        "@" | "@i" => builder.add_hypernym(source.synset, target.synset),
        "&" => builder.add_similar(source.synset, target.synset),
        "!" => builder.add_antonyms(source.word(from)?, target.word(to)?),
        "+" | "\\" => builder.add_derivation(source.word(from)?, target.word(to)?),
        _ => {}
    }
    Ok(())
}

fn read_wordnet(folder: &Path) -> Result<ThesaurusBuilder> {
    let mut builder = ThesaurusBuilder::new();
    let mut records = Vec::new();
    for (class, name) in FILES {
        read_lines(&folder.join(format!("data.{name}")), |fields| {
            records.push(read_record(fields, class, &mut builder)?);
            Some(())
        })?;
    }

    let by_address: HashMap<_, _> = records.iter().map(|record| (record.address, record)).collect();
    for source in &records {
        for pointer in &source.pointers {
            let target = by_address.get(&pointer.target);
            let target = target.with_context(|| format!("no synset at {:?}", pointer.target))?;
            add_pointer(&mut builder, source, pointer, target)?;
        }
    }

    for (class, name) in FILES {
        // An index line ends with the lemma's synsets, the most frequent first.
        read_lines(&folder.join(format!("index.{name}")), |fields| {
            let ([word, _, synset_count], rest) = fields.split_first_chunk()?;
            let offsets = &rest[rest.len().checked_sub(synset_count.parse().ok()?)?..];
            let ranking = offsets.iter().map(|offset| Some(by_address.get(&(class, offset.parse().ok()?))?.synset));
            builder.rank_senses((&lemma(word), class), &ranking.collect::<Option<Vec<_>>>()?);
            Some(())
        })?;
        read_lines(&folder.join(format!("{name}.exc")), |fields| {
            let (form, bases) = fields.split_first()?;
            for base in bases {
                builder.add_exception((&lemma(form), class), &lemma(base));
            }
            Some(())
        })?;
    }

    for (class, rules) in SUFFIX_RULES {
        for (suffix, ending) in rules {
            builder.add_suffix_rule(class, suffix, ending);
        }
    }
    Ok(builder)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder, output] = arguments.as_slice() else {
        bail!("usage: compile-wordnet WORDNET_FOLDER OUTPUT_FILE");
    };
    let thesaurus = read_wordnet(folder)?.build()?;
    let (name, bytes) = (output.display(), thesaurus.as_bytes());
    fs::write(output, bytes).with_context(|| format!("cannot write {name}"))?;
    println!("{name}: {} entries, {} bytes", thesaurus.entries().len(), bytes.len());
    Ok(())
}
