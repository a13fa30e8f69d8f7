//! The formats with one synset a line: YARN, the UNL synsets and plain lists.

use super::Relations;

/// The delimiter of a line that is YARN's header, `id,words,grammar,domain`.
pub(super) fn yarn_delimiter(line: &str) -> Option<u8> {
    b",;\t".iter().copied().find(|&delimiter| {
        line.split(char::from(delimiter)).map(|name| name.trim_matches(['"', ' '])).take(2).eq(["id", "words"])
    })
}

/// Reads the rows under YARN's header. Their second field holds words joined by semicolons.
pub(super) fn read_yarn(rows: &[&str], delimiter: u8, relations: &mut Relations) {
    let text = rows.join("\n");
    let mut format = csv::ReaderBuilder::new();
    let reader = format.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    // Valid text in memory, with rows of any length, gives the reader nothing to fail on.
    for row in reader.into_records().flatten() {
        relations.add_synset(row.get(1).unwrap_or_default().split(';'));
    }
}

/// Whether the third field holds a universal word, such as `cot(icl>bed>thing)`.
pub(super) fn is_unl(line: &str) -> bool {
    line.split('\t').nth(2).is_some_and(|field| field.contains('(') && field.contains('>'))
}

/// Reads lines whose first field holds words joined by commas.
pub(super) fn read_unl(lines: &[&str], relations: &mut Relations) {
    for (words, _) in lines.iter().filter_map(|line| line.split_once('\t')) {
        relations.add_synset(words.split(','));
    }
}

pub(super) fn read_list(lines: &[&str], relations: &mut Relations) {
    for line in lines {
        relations.add_synset(line.split([',', ';', '\t']));
    }
}
