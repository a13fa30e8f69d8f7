//! The outcomes of a test as a matrix of systems.

use std::collections::{BTreeMap, BTreeSet};

use crate::markup::{Text, each};
use crate::{Report, Significance};

/// A larger matrix cannot be read, and grows with the square of its side.
const MOST_SYSTEMS: usize = 40;

impl Report {
    pub(crate) fn matrix(&self, test: &Significance) -> String {
        let mut outcomes = BTreeMap::new();
        for outcome in &test.outcomes {
            outcomes.insert((outcome.a, outcome.b), (outcome.difference, outcome));
            outcomes.insert((outcome.b, outcome.a), (0.0 - outcome.difference, outcome));
        }
        let compared: BTreeSet<_> = outcomes.keys().map(|pair| pair.0).filter(|&at| at < self.systems.len()).collect();
        if compared.is_empty() {
            return String::new();
        }
        let shown = || compared.iter().copied().take(MOST_SYSTEMS);
        let cell = |pair| match outcomes.get(&pair) {
            None => "<td></td>".to_owned(),
            Some(&(difference, outcome)) => {
                let (class, star) = match (outcome.significant, difference > 0.0) {
                    (false, _) => ("level", ""),
                    (true, true) => ("ahead", "*"),
                    (true, false) => ("behind", "*"),
                };
                let p = if outcome.p < 0.001 { "&lt;0.001".to_owned() } else { format!("{:.3}", outcome.p) };
                format!("<td class='{class}'>{difference:+.2}{star}<small>{p}</small></td>")
            }
        };
        let name = |at: usize| Text(&self.systems[at].name);
        let header = each(shown(), |at| format!("<th title='{}'>{}</th>", name(at), at + 1));
        let rows = each(shown(), |a| {
            let cells = each(shown(), |b| cell((a, b)));
            format!("<tr><th scope='row'><small>{}</small> <bdi>{}</bdi></th>{cells}</tr>\n", a + 1, name(a))
        });
        let left_out = match compared.len() {
            ..=MOST_SYSTEMS => String::new(),
            all => format!(" These are the first {MOST_SYSTEMS} of {all} systems: the tables below have them all."),
        };
        format!(
            "<div class='card'><h3>{}</h3><div class='scroll'><table class='matrix'><thead><tr><th></th>{header}</tr>\
             </thead>{rows}</table></div><p class='note'>Row minus column, in points, with Holm's corrected p below. \
             {}{left_out}</p></div>",
            Text(&test.title),
            Text(&test.caption)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Outcome;

    #[test]
    fn the_sign_turns_across_the_diagonal() {
        let report = Report { systems: vec![Default::default(); 2], ..Default::default() };
        let outcomes = vec![Outcome { a: 1, b: 0, difference: 2.5, p: 0.01, significant: true }];
        let html = report.matrix(&Significance { outcomes, ..Default::default() });
        assert!(
            html.contains("</th><td></td><td class='behind'>-2.50*") && html.contains("</th><td class='ahead'>+2.50*")
        );
    }
}
