//! Russian token boundaries: anyseg's, with signs kept on their numbers and names.

use std::sync::LazyLock;

use anyseg::{Segmenter, Span};

static SEGMENTER: LazyLock<Segmenter> = LazyLock::new(|| Segmenter::new("ru").expect("anyseg is built with Russian"));

/// Calls `emit` with the byte range of each token of normalised text.
pub(super) fn scan(text: &str, mut emit: impl FnMut(usize, usize)) {
    let mut spans = SEGMENTER.tokenize(text).into_iter().peekable();
    while let Some(mut span) = spans.next() {
        while let Some(next) = spans.next_if(|&next| belong_together(text, span, next)) {
            span.end = next.end;
        }
        emit(span.start, span.end);
    }
}

fn belong_together(text: &str, left: Span, right: Span) -> bool {
    if left.end != right.start {
        return false;
    }
    let rest = &text[right.start..];
    match left.slice(text) {
        "-" | "+" => {
            let opens = matches!(text[..left.start].bytes().last(), None | Some(b' ' | b'(' | b'"'));
            opens && rest.starts_with(|c: char| c.is_ascii_digit())
        }
        "C" | "c" | "F" | "С" => rest.starts_with("++") || right.slice(text) == "#",
        "C+" | "c+" | "F+" | "С+" => right.slice(text) == "+",
        _ => false,
    }
}
