//! The texts that a config was read from, so that an error can point at its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeTable;

use crate::Error;

/// Named TOML texts, laid end to end so that a span tells which one it is in.
#[derive(Clone, Default)]
pub(super) struct Sources(Vec<Source>);

#[derive(Clone)]
struct Source {
    name: String,
    start: usize,
    /// The text after `start` blank lines, so that the parser's spans need no shifting.
    padded: String,
}

impl Sources {
    pub fn add(&mut self, name: String, text: &str) {
        let start = self.0.last().map_or(0, |last| last.padded.len() + 1);
        self.0.push(Source { name, start, padded: "\n".repeat(start) + text.trim_start_matches('\u{feff}') });
    }

    /// Parses the text that was added `index`th.
    pub fn parse(&self, index: usize) -> Result<DeTable<'_>, Error> {
        DeTable::parse(&self.0[index].padded).map(Spanned::into_inner).map_err(|error| self.toml_error(&error))
    }

    pub fn toml_error(&self, error: &toml::de::Error) -> Error {
        // These keys of a system are seen to before the rest are read, so the reader does not know of them.
        let message =
            error.message().replace("`name`, `features`,", "`name`, `preset`, `predictions`, `model`, `features`,");
        self.error(error.span().unwrap_or_default(), message)
    }

    /// An error that shows the line on which `span` starts.
    pub fn error(&self, span: Range<usize>, message: impl ToString) -> Error {
        let source = self.0.iter().rfind(|source| source.start <= span.start).expect("the first starts at 0");
        let text = &source.padded[source.start..];
        let (before, rest) = text.split_at(text.floor_char_boundary(span.start - source.start));
        let (number, lead) = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap_or_default());
        let rest = rest.lines().next().unwrap_or_default();
        let column = lead.chars().count();
        let carets = "^".repeat(rest.char_indices().take_while(|(at, _)| *at < span.len()).count().max(1));
        let place =
            format!("  --> {}:{number}:{}\n   | {lead}{rest}\n   | {:column$}{carets}", source.name, column + 1, "");
        Error::Config { message: message.to_string(), place }
    }
}
