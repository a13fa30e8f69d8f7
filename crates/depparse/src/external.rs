//! The adapter for another program's parser.

use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
};

use crate::{Annotator, Depth, Error, Sentence, conllu, normalize};

/// How much of a failed command's standard error is quoted.
const QUOTED_LINES: usize = 10;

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
            return Err(self.error(format!(
                "returned {} sentences for {} lines; it must write exactly one for each line, \
                 so turn off its sentence splitting",
                parses.len(),
                sent.len()
            )));
        }
        for (sentence, parse) in sent.into_iter().zip(parses) {
            sentence.tokens = parse.tokens;
        }
        Ok(sentences)
    }
}
