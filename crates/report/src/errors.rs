//! The list of errors: compact JSON, which the page's script shows a page at a time.

use serde_json::{Value, json};

use crate::{Mistake, Piece, Report};

impl Report {
    pub(crate) fn error_list(&self) -> String {
        let (listed, in_all) = (self.mistakes.len(), self.mistakes_in_all);
        if listed == 0 {
            return String::new();
        }
        let scope = if listed < in_all {
            format!(
                "A random sample of {listed} of the {in_all} pairs that some system gets wrong. Filters see only the sample."
            )
        } else {
            format!("Every pair that some system gets wrong: {listed} in all.")
        };
        let data = json!({
            "language": self.language,
            "labels": self.labels,
            "systems": self.systems.iter().map(|system| &system.name).collect::<Vec<_>>(),
            "phenomena": self.phenomena,
            "mistakes": self.mistakes.iter().map(mistake).collect::<Vec<_>>(),
        });
        // With no `<`, nothing in the data can end its script element or open a comment.
        let data = data.to_string().replace('<', r"\u003c");
        format!(include_str!("page/errors.html"), scope = scope, data = data, script = include_str!("page/errors.js"))
    }
}

fn mistake(mistake: &Mistake) -> Value {
    let percent = |probability: f64| (100.0 * probability).round() as u8;
    let (classes, percents): (Vec<_>, Vec<_>) =
        mistake.answers.iter().map(|&(class, probability)| (class, probability.map(percent))).unzip();
    let texts = mistake.texts.each_ref().map(|text| text.iter().map(piece).collect::<Vec<_>>());
    json!([mistake.ids, mistake.class, classes, percents, mistake.phenomena, texts])
}

fn piece(piece: &Piece) -> Value {
    match (piece.matched, piece.link) {
        (None, _) => json!(piece.text),
        (Some(matched), None) => json!([piece.text, matched]),
        (Some(matched), Some(link)) => json!([piece.text, matched, link]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_says_so_and_its_text_stays_in_the_script() {
        let mistakes = vec![Mistake { ids: vec!["</script><!--".into()], ..Default::default() }];
        let html = Report { mistakes, mistakes_in_all: 7, ..Default::default() }.error_list();
        assert!(html.contains("sample of 1 of the 7 pairs") && html.contains(r"\u003c/script>\u003c!--"));
    }
}
