//! Line and bar charts as SVG. Only arithmetic that every processor rounds alike is used.

use crate::markup::{Text, each};

/// Okabe and Ito's colours, which stay distinct under colour blindness, less the yellow.
const COLOURS: [&str; 7] = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#222"];
const DASHES: [&str; 5] = ["none", "7 3", "2 3", "9 3 2 3", "14 6"];
const MOST_LINES: usize = COLOURS.len() * DASHES.len();
/// A line of no more points than this has each one marked.
const MOST_DOTS: usize = 15;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 500.0;
const TOP: f64 = 36.0;
const BOTTOM: f64 = 316.0;

/// One system's curve.
pub(crate) struct Line<'a> {
    pub name: &'a str,
    /// Its system's position, so that a system looks the same in every chart.
    pub style: usize,
    pub points: Vec<(f64, f64)>,
}

/// What a chart's axes measure.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axes {
    /// A share on each.
    Shares,
    /// Shares that ought to be equal, with the diagonal drawn.
    EqualShares,
    /// A count across and a score up.
    ScoreByCount,
}

/// A range that starts and ends at a round number.
struct Scale {
    first: f64,
    step: f64,
    steps: usize,
}

impl Scale {
    fn around(values: impl Iterator<Item = f64>, least_step: f64) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let decades = std::iter::successors(Some(least_step), |decade| Some(decade * 10.0)).take(20);
        let mut round = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
        let step = round.find(|step| step * 6.0 >= high - low).unwrap_or(high - low);
        let first = (low / step).floor() * step;
        Self { first, step, steps: (((high - first) / step).ceil() as usize).clamp(1, 8) }
    }

    fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * (value - self.first) / (self.step * self.steps as f64)
    }

    fn ticks(&self, from: f64, to: f64) -> impl Iterator<Item = (f64, String)> {
        let places = usize::from(self.step < 1.0);
        let values = (0..=self.steps).map(|tick| self.first + tick as f64 * self.step);
        values.map(move |value| (self.place(value, from, to), format!("{value:.places$}")))
    }
}

/// A chart of the lines that have any point, if there are such.
pub(crate) fn lines(title: &str, [across, up]: [&str; 2], axes: Axes, mut lines: Vec<Line>) -> Option<String> {
    lines.iter_mut().for_each(|line| line.points.retain(|(x, y)| x.is_finite() && y.is_finite()));
    lines.retain(|line| !line.points.is_empty());
    let in_all = lines.len();
    lines.truncate(MOST_LINES);
    lines.first()?;
    let points = || lines.iter().flat_map(|line| &line.points);
    let unit = || Scale::around([0.0, 1.0].into_iter(), 0.1);
    let (x, y) = match axes {
        Axes::Shares => (unit(), Scale::around(points().map(|p| p.1).chain([0.9, 1.0]), 0.1)),
        Axes::EqualShares => (unit(), unit()),
        Axes::ScoreByCount => (Scale::around(points().map(|p| p.0), 1.0), Scale::around(points().map(|p| p.1), 0.1)),
    };
    let mut body = frame(&x, &y, across, up);
    if axes == Axes::EqualShares {
        body += &format!("<path d='M{LEFT} {BOTTOM}L{RIGHT} {TOP}' stroke='#888' stroke-dasharray='3 4'/>\n");
    }
    let columns = if lines.iter().all(|line| line.name.chars().count() <= 24) { 2 } else { 1 };
    let key_row = |row: usize| BOTTOM + 62.0 + 18.0 * row as f64;
    for (at, line) in lines.iter().enumerate() {
        let placed = line.points.iter().map(|p| (x.place(p.0, LEFT, RIGHT), y.place(p.1, BOTTOM, TOP))).collect();
        body += &curve(line, placed, (LEFT + 230.0 * (at % columns) as f64, key_row(at / columns)));
    }
    let mut end = key_row(lines.len().div_ceil(columns));
    if in_all > lines.len() {
        body += &format!("<text x='{LEFT}' y='{}'>The first {MOST_LINES} of {in_all} systems.</text>\n", end + 4.0);
        end += 18.0;
    }
    Some(document(title, end, &body))
}

fn frame(x: &Scale, y: &Scale, across: &str, up: &str) -> String {
    let columns = each(x.ticks(LEFT, RIGHT), |(at, tick)| {
        format!("<path d='M{at:.1} {TOP}V{BOTTOM}' stroke='#e6e8eb'/><text x='{at:.1}' y='333'>{tick}</text>\n")
    });
    let rows = each(y.ticks(BOTTOM, TOP), |(at, tick)| {
        format!("<path d='M{LEFT} {at:.1}H{RIGHT}' stroke='#e6e8eb'/><text x='48' y='{at:.1}' dy='4'>{tick}</text>\n")
    });
    format!(
        "<g text-anchor='end'>{rows}</g><g text-anchor='middle'>{columns}<text x='278' y='352'>{}</text>\
         <text transform='translate(13 176) rotate(-90)'>{}</text></g>\n",
        Text(across),
        Text(up)
    )
}

/// A line with its entry in the key.
fn curve(line: &Line, mut points: Vec<(f64, f64)>, (x, y): (f64, f64)) -> String {
    let (colour, dashes) = (COLOURS[line.style % COLOURS.len()], DASHES[line.style / COLOURS.len() % DASHES.len()]);
    let mut dots = String::new();
    if points.len() <= MOST_DOTS {
        dots = each(&points, |(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='2.5'/>"));
    } else if let Some(&last) = points.last() {
        // Points closer than the eye can tell only make the file larger.
        points.dedup_by(|next, kept| *next != last && (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < 5.0);
    }
    format!(
        "<g class='line'><title>{}</title><path d='M{}M{x} {y}h26' fill='none' stroke='{colour}' stroke-width='1.8' \
         stroke-linejoin='round' stroke-dasharray='{dashes}'/><g fill='{colour}'>{dots}</g>\
         <text x='{}' y='{y}' dy='4'>{}</text></g>\n",
        Text(line.name),
        each(&points, |(x, y)| format!("{x:.1} {y:.1} ")),
        x + 32.0,
        Text(&shortened(line.name, 56))
    )
}

/// Named groups of named bars. Each group has its own scale.
pub(crate) fn bars(title: &str, groups: &[(&str, Vec<(&str, f64)>)]) -> String {
    let (mut body, mut y) = (String::new(), TOP - 10.0);
    for (group, bars) in groups {
        y += 24.0;
        body += &format!("<text x='4' y='{y}' font-weight='600'>{}</text>\n", Text(&shortened(group, 64)));
        let longest = bars.iter().map(|bar| bar.1).fold(f64::MIN_POSITIVE, f64::max);
        for (name, value) in bars {
            y += 18.0;
            let width = (value / longest).max(0.0) * 170.0;
            body += &format!(
                "<text x='292' y='{y}' text-anchor='end'>{}</text><path d='M300 {}h{width:.1}' stroke='{}' \
                 stroke-width='11'/><text x='{:.1}' y='{y}'>{value:.3}</text>\n",
                Text(&shortened(name, 44)),
                y - 4.0,
                COLOURS[0],
                width + 305.0
            );
        }
    }
    document(title, y + 12.0, &body)
}

fn shortened(name: &str, most: usize) -> String {
    let mut chars = name.chars();
    let start: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

fn document(title: &str, height: f64, body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 520 {height}' width='520' height='{height}' role='img' \
         aria-label='{0}' font-family='system-ui,sans-serif' font-size='12' fill='#333'>\n\
         <rect width='520' height='{height}' fill='#fff'/><text x='4' y='18' font-size='14' font-weight='600'>{0}</text>\n\
         {body}</svg>\n",
        Text(title)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(systems: usize, points: &[(f64, f64)]) -> Option<String> {
        let all = (0..systems).map(|style| Line { name: "a", style, points: points.to_vec() }).collect();
        lines("", ["", ""], Axes::Shares, all)
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        let ticks = |values: [f64; 2]| each(Scale::around(values.into_iter(), 1.0).ticks(0.0, 1.0), |t| t.1 + " ");
        assert_eq!(ticks([71.3, 80.1]), "70 72 74 76 78 80 82 ");
        assert_eq!(ticks([3.0, 3.0]), "3 4 ");
    }

    #[test]
    fn nothing_to_plot_gives_no_chart() {
        assert_eq!(chart(2, &[(f64::NAN, 1.0)]), None);
    }

    #[test]
    fn a_crowded_chart_stays_small_and_says_what_it_leaves_out() {
        let points: Vec<_> = (0..=500).map(|at| (f64::from(at) / 500.0, 1.0 - f64::from(at) / 1000.0)).collect();
        let svg = chart(1000, &points).unwrap();
        assert!(svg.contains("The first 35 of 1000 systems") && svg.len() < 70_000, "{}", svg.len());
        assert!(svg.contains("M56.0 36.0 ") && svg.contains("500.0 316.0 M"), "both ends are kept");
    }
}
