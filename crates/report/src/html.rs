//! The report as one page that needs nothing else.

use crate::chart::Canvas;
use crate::markup::{Text, each};
use crate::{Cell, Report, Score, SystemReport, Table};

/// Past so many systems, the cards of the rest are folded away.
const OPEN_CARDS: usize = 6;

impl Report {
    /// The whole of `report.html`.
    pub fn to_html(&self) -> String {
        let sections = vec![
            ("results", "Results", self.results()),
            (
                "significance",
                "Significance",
                grid("fitted", each(&self.significance, |test| self.significance_card(test))),
            ),
            ("curves", "Curves", grid("wide", self.figures())),
            ("confusion", "Confusion matrices", self.cards("narrow", |system| self.confusion(system))),
            ("importance", "Feature importance", self.cards("wide", importance)),
            ("tables", "All tables", each(self.tables.iter().filter(|table| !table.is_empty()), folded)),
            ("errors", "Errors", self.error_list()),
        ];
        page(&self.title, sections)
    }

    fn results(&self) -> String {
        let Some(first) = self.systems.first() else { return String::new() };
        let all = |column: usize| self.rows().filter_map(move |system| system.scores.get(column));
        let summary = |column| {
            let ends = all(column).flat_map(|s| [s.interval.0, s.interval.1, s.value, s.quoted.unwrap_or(s.value)]);
            let range = ends.fold((f64::MAX, f64::MIN), |(low, high), end| (low.min(end), high.max(end)));
            (range, all(column).map(|score| score.value).fold(f64::MIN, f64::max))
        };
        let columns: Vec<_> = (0..first.scores.len()).map(summary).collect();
        let rows = each(self.rows(), |system| {
            let cells = each(system.scores.iter().zip(&columns), |(s, &(range, best))| score(s, range, best));
            let (name, note) = (Text(&system.name), Text(&system.note));
            format!("<tr><th scope='row'><bdi>{name}</bdi><small>{note}</small></th>{cells}</tr>\n")
        });
        let quotes = self.rows().flat_map(|system| &system.scores).any(|score| score.quoted.is_some());
        format!(
            "<div class='scroll'><table class='scores stacks'><thead><tr><th>System</th>{}</tr></thead>{rows}</table></div>\
             <p class='note'>{}</p><p class='note'>Under each score is its 95% interval, drawn on one scale for each \
             column. The highest score is in bold.{}</p>",
            each(&first.scores, |score| format!("<th>{}</th>", Text(&score.metric))),
            Text(self.tables.first().map_or("", |table| &table.caption)),
            if quotes { " Figures marked ◆ are quoted from a paper, not measured here." } else { "" }
        )
    }

    /// Each chart twice, of which the style sheet shows the one that fits.
    fn figures(&self) -> String {
        let both = self.curves(Canvas::WIDE).into_iter().zip(self.curves(Canvas::NARROW));
        each(both, |((_, wide, caption), (_, narrow, _))| {
            each(wide.zip(narrow), |(wide, narrow)| {
                format!("<figure><div class='sizes'>{wide}{narrow}</div><figcaption>{caption}</figcaption></figure>")
            })
        })
    }

    /// A card for each system that has something to show.
    fn cards(&self, width: &str, content: impl Fn(&SystemReport) -> Option<String>) -> String {
        let card = |system: &SystemReport| {
            Some(format!("<div class='card'><h3 dir='auto'>{}</h3>{}</div>\n", Text(&system.name), content(system)?))
        };
        let cards: Vec<_> = self.systems.iter().filter_map(card).collect();
        let (open, rest) = cards.split_at(cards.len().min(OPEN_CARDS));
        let mut html = grid(width, open.concat());
        if !rest.is_empty() {
            html += &format!("<details><summary>{} more</summary>{}</details>", rest.len(), grid(width, rest.concat()));
        }
        html
    }

    fn confusion(&self, system: &SystemReport) -> Option<String> {
        system.confusion.first()?;
        let rows = each(self.labels.iter().zip(&system.confusion), |(label, counts)| {
            let total = counts.iter().sum::<usize>().max(1);
            let cells = each(counts, |count| format!("<td style='--share:{}%'>{count}</td>", 50 * count / total));
            format!("<tr><th scope='row' dir='auto'>{}</th>{cells}</tr>", Text(label))
        });
        let header = each(&self.labels, |label| format!("<th dir='auto'>{}</th>", Text(label)));
        Some(format!("<table class='matrix confusion'><tr><th>predicted →<br>true ↓</th>{header}</tr>{rows}</table>"))
    }
}

/// A whole page of the sections that have something to show. Each is an id, a name and a body, all in markup.
pub(crate) fn page(title: &str, mut sections: Vec<(&str, &str, String)>) -> String {
    sections.retain(|section| !section.2.is_empty());
    format!(
        include_str!("page/page.html"),
        title = Text(title),
        style = concat!(include_str!("page/style.css"), include_str!("page/heat_map.css")),
        links = each(&sections, |(id, name, _)| format!("<a href='#{id}'>{name}</a>")),
        sections = each(&sections, |(id, name, body)| format!("<section id='{id}'><h2>{name}</h2>{body}</section>\n")),
    )
}

pub(crate) fn grid(width: &str, items: String) -> String {
    if items.is_empty() { items } else { format!("<div class='grid {width}'>{items}</div>") }
}

fn score(score: &Score, (least, most): (f64, f64), best: f64) -> String {
    if score.value.is_nan() {
        return format!("<td data-column='{}'>–</td>", Text(&score.metric));
    }
    let place = |value: f64| format!("{:.0}%", 100.0 * (value - least) / (most - least).max(0.01));
    let Score { value, interval: (low, high), .. } = *score;
    let quote = |quoted| {
        (
            format!("<small class='quoted'>◆ {quoted:.2} quoted</small>"),
            format!("<u style='left:{}'></u>", place(quoted)),
        )
    };
    let (quoted, mark) = score.quoted.map(quote).unwrap_or_default();
    format!(
        "<td data-column='{}'><{tag}>{value:.2}</{tag}> <small>{low:.1}–{high:.1}</small>\
         <div class='range' style='--low:{};--at:{};--high:{}'>{mark}</div>{quoted}</td>",
        Text(&score.metric),
        place(low),
        place(value),
        place(high),
        tag = if value == best { "b" } else { "span" },
    )
}

fn importance(system: &SystemReport) -> Option<String> {
    let longest = system.importance.iter().map(|feature| feature.2).reduce(f64::max)?.max(f64::MIN_POSITIVE);
    let rows = each(&system.importance, |(name, words, value)| {
        let (name, words, share) = (Text(name), Text(words), 100.0 * (value / longest));
        format!("<tr><td>{words} <code>{name}</code></td><td style='--share:{share:.0}%'>{value:.3}</td></tr>")
    });
    Some(format!("<table class='bars'><tr><th>Feature</th><th>Mean absolute contribution</th></tr>{rows}</table>"))
}

pub(crate) fn folded(table: &Table) -> String {
    let header = each(table.header.iter().enumerate(), |(column, name)| {
        format!("<th{}>{}</th>", if table.is_text(column) { " dir='auto'" } else { "" }, Text(name))
    });
    let cell = |(cell, column): (&Cell, &String)| {
        let direction = if matches!(cell, Cell::Text(_)) { " dir='auto'" } else { "" };
        format!("<td{direction} data-column='{}'>{}</td>", Text(column), Text(cell.as_str()))
    };
    format!(
        "<details><summary>{}</summary><div class='scroll'><table class='plain stacks'><thead><tr>{header}</tr></thead>{}\
         </table></div><p class='note'>{}</p></details>\n",
        Text(&table.title),
        each(&table.rows, |row| format!("<tr>{}\n", each(row.iter().zip(&table.header), cell))),
        Text(&table.caption)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_published_figure_is_marked_and_placed_on_the_scale() {
        let scores = vec![Score { metric: "f1".into(), value: 72.0, interval: (70.0, 74.0), quoted: Some(80.0) }];
        let html =
            Report { systems: vec![SystemReport { scores, ..Default::default() }], ..Default::default() }.to_html();
        assert!(html.contains("◆ 80.00 quoted") && html.contains("--low:0%;--at:20%;--high:40%'><u style='left:100%'"));
    }

    #[test]
    fn empty_sections_and_plots_are_left_out() {
        assert!(!Report::default().to_html().contains("<section"));
        assert!(Report::default().plots().iter().all(|plot| plot.1.is_none()));
    }
}
