//! The outcomes of a test as a matrix of systems.

use std::collections::{BTreeMap, BTreeSet};

use crate::markup::{Text, each};
use crate::{Outcome, Report, Significance};

/// A larger matrix cannot be read, and grows with the square of its side.
const MOST_SYSTEMS: usize = 40;

impl Report {
    pub(crate) fn significance_card(&self, test: &Significance) -> String {
        format!(
            "<div class='card'><h3>{}</h3><p class='subject'>{}</p>{}{}</div>",
            Text(&test.title),
            Text(&test.subject),
            self.matrix(test),
            each(&test.absences, |absence| format!("<p class='note absence'>{}</p>", Text(absence)))
        )
    }

    fn matrix(&self, test: &Significance) -> String {
        if test.outcomes.is_empty() {
            return String::new();
        }
        let mut outcomes = BTreeMap::new();
        for outcome in &test.outcomes {
            outcomes.insert((outcome.a, outcome.b), (outcome.difference, outcome));
            outcomes.insert((outcome.b, outcome.a), (0.0 - outcome.difference, outcome));
        }
        let [mut rows, mut columns] = sides(&test.outcomes);
        let left_out = match rows.len().max(columns.len()) {
            ..=MOST_SYSTEMS => String::new(),
            all => format!(" These are the first {MOST_SYSTEMS} of {all} systems: the tables below have them all."),
        };
        rows.truncate(MOST_SYSTEMS);
        columns.truncate(MOST_SYSTEMS);

        let names: Vec<_> = self.rows().map(|system| Text(&system.name)).collect();
        // A row's number stands for its name.
        let heading = |at: usize| if rows.contains(&at) { (at + 1).to_string() } else { names[at].to_string() };
        let header = each(&columns, |&at| format!("<th title='{}' dir='auto'>{}</th>", names[at], heading(at)));
        let body = each(&rows, |&a| {
            let cells = each(&columns, |&b| match outcomes.get(&(a, b)) {
                Some(&(difference, outcome)) => cell(difference, outcome, &heading(b)),
                None => "<td></td>".into(),
            });
            format!("<tr><th scope='row'><small>{}</small> <bdi>{}</bdi></th>{cells}</tr>\n", a + 1, names[a])
        });
        format!(
            "<div class='scroll'><table class='matrix stacks'><thead><tr><th></th>{header}</tr></thead>{body}</table>\
             </div><p class='note'>The row's system minus the other, in points, with Holm's corrected p below. \
             {}{left_out}</p>",
            Text(&test.caption)
        )
    }
}

/// The systems of the rows and of the columns. Unless every two were compared, only baselines get a column.
fn sides(outcomes: &[Outcome]) -> [Vec<usize>; 2] {
    let firsts: BTreeSet<_> = outcomes.iter().map(|outcome| outcome.a).collect();
    let seconds: BTreeSet<_> = outcomes.iter().map(|outcome| outcome.b).collect();
    let all: Vec<_> = firsts.union(&seconds).copied().collect();
    if 2 * outcomes.len() == all.len() * (all.len() - 1) {
        return [all.clone(), all];
    }
    [firsts, seconds].map(Vec::from_iter)
}

/// `heading` is markup.
fn cell(difference: f64, outcome: &Outcome, heading: &str) -> String {
    let (class, star) = match (outcome.significant, difference > 0.0) {
        (false, _) => ("level", ""),
        (true, true) => ("ahead", "*"),
        (true, false) => ("behind", "*"),
    };
    let p = if outcome.p < 0.001 { "&lt;0.001".to_owned() } else { format!("{:.3}", outcome.p) };
    let difference = format!("{difference:+.2}").replace('-', "−");
    format!("<td class='{class}' data-column='vs {heading}'>{difference}{star}<small>{p}</small></td>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_turns_across_the_diagonal() {
        let report = Report { systems: vec![Default::default(); 2], ..Default::default() };
        let outcomes = vec![Outcome { a: 1, b: 0, difference: 2.5, p: 0.01, significant: true }];
        let html = report.matrix(&Significance { outcomes, ..Default::default() });
        assert!(html.contains("</th><td></td><td class='behind' data-column='vs 2'>−2.50*"));
        assert!(html.contains("</th><td class='ahead' data-column='vs 1'>+2.50*"));
    }

    #[test]
    fn a_baseline_is_the_only_column() {
        let outcomes = [0, 2, 3].map(|a| Outcome { a, b: 1, ..Default::default() });
        assert_eq!(sides(&outcomes), [vec![0, 2, 3], vec![1]]);
    }
}
