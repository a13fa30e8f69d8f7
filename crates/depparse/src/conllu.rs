//! Reading and writing [CoNLL-U](https://universaldependencies.org/format.html).

use std::{fs, io, path::Path, str::FromStr};

use crate::{Error, Morphology, Pos, Relation, Sentence, Token, normalize};

/// Reads a UTF-8 file.
pub fn read_file(path: &Path) -> Result<Vec<Sentence>, Error> {
    let text = fs::read_to_string(path).map_err(|cause| Error::Read { path: path.into(), cause })?;
    read(&text, &path.display().to_string())
}

/// Reads sentences; `origin` names the text in errors.
///
/// Multiword tokens give their words, and empty nodes are skipped. Forms, lemmas and texts are
/// normalised, and a sentence without `# text` gets its text from its forms.
pub fn read(text: &str, origin: &str) -> Result<Vec<Sentence>, Error> {
    let error = |(line, problem)| Error::Conllu { origin: origin.to_owned(), line, problem };
    let mut sentences = Vec::new();
    let mut block = Block::default();
    for (line, number) in text.trim_start_matches('\u{feff}').lines().chain([""]).zip(1..) {
        if line.trim().is_empty() {
            sentences.extend(std::mem::take(&mut block).finish().map_err(error)?);
        } else if let Some(comment) = line.strip_prefix('#') {
            if let Some((key, text)) = comment.split_once('=')
                && key.trim() == "text"
            {
                block.text = Some(normalize(text).into_owned());
            }
        } else {
            block.add(line, number).map_err(|problem| error((number, problem)))?;
        }
    }
    Ok(sentences)
}

/// Writes one sentence and the blank line that ends it.
pub fn write(out: &mut impl io::Write, sentence: &Sentence) -> io::Result<()> {
    writeln!(out, "# text = {}", sentence.text)?;
    for (token, id) in sentence.tokens.iter().zip(1..) {
        write!(out, "{id}\t{}\t{}\t{}\t_\t", token.form, token.lemma, token.pos)?;
        write!(out, "{}\t", token.morphology)?;
        match (token.head, token.relation) {
            (Some(head), relation) => write!(out, "{}\t{relation}", u64::from(head) + 1)?,
            (None, Relation::Root) => write!(out, "0\troot")?,
            (None, _) => write!(out, "_\t_")?,
        }
        writeln!(out, "\t_\t{}", if token.space_after { "_" } else { "SpaceAfter=No" })?;
    }
    writeln!(out)
}

/// The lines of one sentence, read so far.
#[derive(Default)]
struct Block {
    text: Option<String>,
    tokens: Vec<Token>,
    /// The line of each token.
    lines: Vec<usize>,
    /// The text as the lines spell it, multiword tokens unsplit.
    surface: String,
    /// The last word of the latest multiword token, and whether a space follows it.
    multiword: (usize, bool),
}

impl Block {
    fn add(&mut self, line: &str, number: usize) -> Result<(), String> {
        let columns: Vec<&str> = line.split('\t').collect();
        let [id, form, lemma, pos, _, features, head, label, _, misc] = columns[..] else {
            return Err(format!("expected 10 columns with tabs between, found {}", columns.len()));
        };
        if id.contains('.') {
            return Ok(());
        }
        let mut space_after = !misc.trim().split('|').any(|item| item == "SpaceAfter=No");
        let next = self.tokens.len() + 1;
        if next > self.multiword.0 {
            self.surface.extend([form, if space_after { " " } else { "" }]);
        } else {
            space_after = next == self.multiword.0 && self.multiword.1;
        }
        if let Some(Ok(last)) = id.split_once('-').map(|(_, last)| last.parse()) {
            self.multiword = (last, space_after);
            return Ok(());
        }
        if id.parse() != Ok(next) {
            return Err(format!("expected the ID {next}, found `{id}`; a blank line ends a sentence"));
        }
        let clean = normalize(form);
        let mut token = Token::new(if clean.is_empty() { "_" } else { &clean }, space_after);
        let lemma = normalize(lemma);
        if lemma != "_" && !lemma.is_empty() {
            token.lemma = lemma.into();
        }
        token.pos = pos.parse().map_err(|error: Error| error.to_string())?;
        token.morphology = Morphology::from_features(features.split('|').filter_map(|item| item.split_once('=')));
        if head != "_" {
            let head: u32 = head.parse().map_err(|_| format!("the head `{head}` is not a word's ID, 0 or _"))?;
            token.head = head.checked_sub(1);
            token.relation = if head == 0 { Relation::Root } else { Relation::from_label(label) };
        }
        self.tokens.push(token);
        self.lines.push(number);
        Ok(())
    }

    fn finish(self) -> Result<Option<Sentence>, (usize, String)> {
        self.check_heads()?;
        if self.tokens.is_empty() && self.text.is_none() {
            return Ok(None);
        }
        let text = self.text.unwrap_or_else(|| normalize(&self.surface).into_owned());
        Ok(Some(Sentence { text, tokens: self.tokens }))
    }

    /// Following heads from any token must end at a root.
    fn check_heads(&self) -> Result<(), (usize, String)> {
        let count = self.tokens.len();
        let mut reached_from = vec![None; count];
        for start in 0..count {
            let mut at = start;
            while reached_from[at].is_none() {
                reached_from[at] = Some(start);
                let Some(head) = self.tokens[at].head.map(|head| head as usize) else { break };
                let problem = match reached_from.get(head) {
                    None => format!("is beyond the sentence's {count} words"),
                    Some(&from) if from == Some(start) => "makes a cycle".to_owned(),
                    Some(_) => {
                        at = head;
                        continue;
                    }
                };
                return Err((self.lines[at], format!("the head {} {problem}", head + 1)));
            }
        }
        Ok(())
    }
}

impl FromStr for Pos {
    type Err = Error;

    /// Also takes `CONJ` (UD version 1), `SPACE` (spaCy) and `_` (no tag).
    fn from_str(tag: &str) -> Result<Self, Error> {
        match tag {
            "CONJ" => Ok(Pos::Cconj),
            "_" | "SPACE" => Ok(Pos::X),
            _ => (Pos::ALL.into_iter().find(|pos| pos.as_str().eq_ignore_ascii_case(tag)))
                .ok_or_else(|| Error::UnknownTag(tag.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = "\u{feff}# sent_id = 1\r\n\
        1-2\tDon’t\t_\t_\t_\t_\t_\t_\t_\t_\r\n\
        1\tDo\tdo\tAUX\t_\t_\t3\taux\t_\t_\r\n\
        2\tn’t\tnot\tPART\t_\t_\t3\tadvmod\t_\t_\r\n\
        3\tgo\t_\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\r\n\
        3.1\tgo\tgo\tVERB\t_\t_\t_\t_\t_\t_\r\n\
        4\t!\t!\tPUNCT\t_\t_\t3\tpunct\t_\t_";

    #[test]
    fn multiword_tokens_give_words_and_empty_nodes_are_skipped() {
        let sentences = read(SAMPLE, "sample").unwrap();
        let mut written = Vec::new();
        write(&mut written, &sentences[0]).unwrap();
        let expected = "# text = Don't go!\n\
            1\tDo\tdo\tAUX\t_\t_\t3\taux\t_\tSpaceAfter=No\n\
            2\tn't\tnot\tPART\t_\t_\t3\tadvmod\t_\t_\n\
            3\tgo\tgo\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No\n\
            4\t!\t!\tPUNCT\t_\t_\t3\tpunct\t_\t_\n\n";
        assert_eq!(String::from_utf8(written).unwrap(), expected);
        assert_eq!(read(expected, "written").unwrap(), sentences);
    }

    #[test]
    fn malformed_lines_are_named() {
        let cases = [
            ("3\tadvmod", "9\tadvmod", "line 4: the head 9 is beyond"),
            ("3\tadvmod", "-1\tadvmod", "line 4: the head `-1`"),
            ("3\tadvmod", "2\tadvmod", "line 4: the head 2 makes a cycle"),
            ("0\troot", "1\troot", "line 5: the head 1 makes a cycle"),
            ("PART", "RB", "line 4: unknown part of speech `RB`"),
            ("4\t!\t", "4 ! ", "line 7: expected 10 columns"),
            ("4\t!", "1\t!", "line 7: expected the ID 4"),
        ];
        for (good, bad, expected) in cases {
            let message = read(&SAMPLE.replace(good, bad), "sample").unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}
