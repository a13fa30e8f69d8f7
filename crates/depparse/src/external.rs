//! The adapter for another program's parser.

use std::{
    collections::HashMap,
    io::Write,
    process::{Command, Stdio},
    thread,
};

use crate::{Annotator, Depth, Error, Relation, Sentence, conllu, normalize};

/// How much of a failed command's standard error is quoted.
const QUOTED_LINES: usize = 10;
/// The letters by which even a short parse may differ from its text, as `-LRB-` does from a bracket.
const SLACK: usize = 12;

/// A command that reads one text a line and writes one CoNLL-U sentence for each.
///
/// It runs once for each call of [`Annotator::annotate`], without a shell. Its lines are
/// normalised, and empty texts are not sent.
#[derive(Clone, Debug)]
pub struct External {
    argv: Vec<String>,
}

impl External {
    /// Takes the program, then its arguments.
    pub fn new(argv: Vec<String>) -> Self {
        External { argv }
    }

    fn error(&self, problem: String) -> Error {
        Error::Command { command: self.argv.join(" "), problem }
    }

    fn run(&self, input: &str) -> Result<String, String> {
        let (program, arguments) = self.argv.split_first().ok_or("is empty; give a program and its arguments")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| format!("cannot start: {cause}; check that `{program}` is installed"))?;
        let stdin = child.stdin.take();
        let output = thread::scope(|scope| {
            // Writing while reading keeps either pipe from filling. A command that stops reading
            // is judged by its status and its output, which say more than a broken pipe.
            scope.spawn(|| stdin.map(|mut pipe| pipe.write_all(input.as_bytes())));
            child.wait_with_output()
        })
        .map_err(|cause| format!("cannot be read: {cause}"))?;
        if !output.status.success() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            let lines: Vec<&str> = stderr.lines().collect();
            let tail = lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n");
            return Err(format!("failed ({})\n{tail}", output.status).trim_end().to_owned());
        }
        String::from_utf8(output.stdout).map_err(|_| "wrote text that is not UTF-8".to_owned())
    }
}

impl Annotator for External {
    fn annotate(&self, texts: &[&str], _: Depth) -> Result<Vec<Sentence>, Error> {
        let untouched = |text: &&str| Sentence { text: normalize(text).into(), tokens: Vec::new() };
        let mut sentences: Vec<Sentence> = texts.iter().map(untouched).collect();
        let sent: Vec<&mut Sentence> = sentences.iter_mut().filter(|s| !s.text.is_empty()).collect();
        if sent.is_empty() {
            return Ok(sentences);
        }
        let input: String = sent.iter().flat_map(|sentence| [&sentence.text, "\n"]).collect();
        let output = self.run(&input).map_err(|problem| self.error(problem))?;
        let parses = conllu::read(&output, &format!("the output of `{}`", self.argv.join(" ")))?;
        if parses.len() != sent.len() {
            let advice = if parses.len() > sent.len() { ", so turn off its sentence splitting" } else { "" };
            let (parses, lines) = (parses.len(), sent.len());
            return Err(self.error(format!(
                "returned {parses} sentences for {lines} lines; it must write exactly one for each line{advice}"
            )));
        }
        if let Some((sentence, _)) = sent.iter().zip(&parses).find(|(sentence, parse)| !is_of(parse, &sentence.text)) {
            let text = &sentence.text;
            return Err(
                self.error(format!("returned other words for {text:?}; it must keep the lines whole and in order"))
            );
        }
        let tokens = || parses.iter().flat_map(|parse| &parse.tokens);
        if !tokens().any(|token| token.head.is_some() || token.relation == Relation::Root) {
            return Err(self.error("left HEAD and DEPREL empty; turn on its parser".into()));
        }
        for (sentence, parse) in sent.into_iter().zip(parses) {
            sentence.tokens = parse.tokens;
        }
        Ok(sentences)
    }
}

/// Whether `parse` has most of the letters of `text`, and few others. Not all: a parser may split `au` into `à le`.
fn is_of(parse: &Sentence, text: &str) -> bool {
    let forms: String = parse.tokens.iter().map(|token| token.form.as_str()).collect();
    let (mut surplus, mut letters) = (HashMap::<char, isize>::new(), 0);
    for (text, sign) in [(text, 1), (&forms, -1)] {
        for letter in text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase) {
            *surplus.entry(letter).or_default() += sign;
            letters += 1;
        }
    }
    surplus.values().map(|count| count.unsigned_abs()).sum::<usize>() <= SLACK + letters / 4
}
