//! Line and bar charts as SVG. Only arithmetic that every processor rounds alike is used.

use crate::markup::{Text, each};

/// Okabe and Ito's colours, which stay distinct under colour blindness, less the yellow.
const COLOURS: [&str; 7] = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#222"];
const DASHES: [&str; 5] = ["none", "7 3", "2 3", "9 3 2 3", "14 6"];
const MOST_LINES: usize = COLOURS.len() * DASHES.len();
/// A line of no more points than this has each one marked.
const MOST_DOTS: usize = 15;
const LEFT: f64 = 56.0;
const TOP: f64 = 36.0;
const KEY_LINE_HEIGHT: f64 = 18.0;

/// The room that a chart has. Its text is the same size in each.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    width: f64,
    /// Where the plotted area ends.
    bottom: f64,
    /// The characters that fit on a line of the key.
    key_length: usize,
}

impl Canvas {
    /// For a file or a desktop.
    pub const WIDE: Self = Self { width: 520.0, bottom: 316.0, key_length: 56 };
    /// For a phone.
    pub const NARROW: Self = Self { width: 320.0, bottom: 256.0, key_length: 40 };

    fn right(self) -> f64 {
        self.width - 20.0
    }
}

/// One system's curve.
#[derive(Default)]
pub(crate) struct Line<'a> {
    pub name: &'a str,
    /// Stands under the name in the key.
    pub detail: Option<&'a str>,
    /// Its system's position, so that a system looks the same in every chart.
    pub style: usize,
    pub points: Vec<(f64, f64)>,
    /// A point to draw a ring around.
    pub ringed: Option<(f64, f64)>,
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
pub(crate) fn lines(
    canvas: Canvas,
    title: &str,
    [across, up]: [&str; 2],
    axes: Axes,
    mut lines: Vec<Line>,
) -> Option<String> {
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
    let (right, bottom) = (canvas.right(), canvas.bottom);
    let mut body = frame(canvas, &x, &y, across, up);
    if axes == Axes::EqualShares {
        body += &format!("<path d='M{LEFT} {bottom}L{right} {TOP}' stroke='#888' stroke-dasharray='3 4'/>\n");
    }
    let place = |point: (f64, f64)| (x.place(point.0, LEFT, right), y.place(point.1, bottom, TOP));
    let has_details = lines.iter().any(|line| line.detail.is_some());
    let fits_twice = lines.iter().all(|line| line.name.chars().count() + 4 <= canvas.key_length / 2);
    let columns = if fits_twice && !has_details { 2 } else { 1 };
    let row_height = if has_details { 2.0 * KEY_LINE_HEIGHT } else { KEY_LINE_HEIGHT };
    let key_row = |row: usize| bottom + 62.0 + row_height * row as f64;
    for (at, line) in lines.iter().enumerate() {
        let corner = (4.0 + canvas.width / 2.0 * (at % columns) as f64, key_row(at / columns));
        let (curve, entry) = (curve(line, place), key_entry(line, corner, canvas.key_length));
        body += &format!("<g class='line'><title>{}</title>{curve}{entry}</g>\n", Text(line.name));
    }
    let mut end = key_row(lines.len().div_ceil(columns));
    if in_all > lines.len() {
        body += &format!("<text x='4' y='{}'>The first {MOST_LINES} of {in_all} systems.</text>\n", end + 4.0);
        end += KEY_LINE_HEIGHT;
    }
    Some(document(title, canvas.width, end, &body))
}

fn frame(canvas: Canvas, x: &Scale, y: &Scale, across: &str, up: &str) -> String {
    let (right, bottom) = (canvas.right(), canvas.bottom);
    let columns = each(x.ticks(LEFT, right), |(at, tick)| {
        let y = bottom + 17.0;
        format!("<path d='M{at:.1} {TOP}V{bottom}' stroke='#e6e8eb'/><text x='{at:.1}' y='{y}'>{tick}</text>\n")
    });
    let rows = each(y.ticks(bottom, TOP), |(at, tick)| {
        format!("<path d='M{LEFT} {at:.1}H{right}' stroke='#e6e8eb'/><text x='48' y='{at:.1}' dy='4'>{tick}</text>\n")
    });
    format!(
        "<g text-anchor='end'>{rows}</g><g text-anchor='middle'>{columns}<text x='{}' y='{}'>{}</text>\
         <text transform='translate(13 {}) rotate(-90)'>{}</text></g>\n",
        (LEFT + right) / 2.0,
        bottom + 36.0,
        Text(across),
        (TOP + bottom) / 2.0,
        Text(up)
    )
}

impl Line<'_> {
    fn colour(&self) -> &'static str {
        COLOURS[self.style % COLOURS.len()]
    }

    /// An SVG path in this line's colour and dashes.
    fn stroke(&self, path: &str) -> String {
        format!(
            "<path d='{path}' fill='none' stroke='{}' stroke-width='1.8' stroke-linejoin='round' \
             stroke-dasharray='{}'/>",
            self.colour(),
            DASHES[self.style / COLOURS.len() % DASHES.len()]
        )
    }
}

fn curve(line: &Line, place: impl Fn((f64, f64)) -> (f64, f64)) -> String {
    let mut points: Vec<_> = line.points.iter().copied().map(&place).collect();
    let colour = line.colour();
    let mut dots = String::new();
    if points.len() <= MOST_DOTS {
        dots = each(&points, |(x, y)| format!("<circle cx='{x:.1}' cy='{y:.1}' r='2.5'/>"));
    } else if let Some(&last) = points.last() {
        // Points closer than the eye can tell only make the file larger.
        points.dedup_by(|next, kept| *next != last && (next.0 - kept.0).abs() + (next.1 - kept.1).abs() < 5.0);
    }
    let ring = each(line.ringed.map(place), |(x, y)| {
        format!("<circle class='ring' cx='{x:.1}' cy='{y:.1}' r='7' fill='none' stroke='{colour}' stroke-width='2'/>")
    });
    let path = line.stroke(&format!("M{}", each(&points, |(x, y)| format!("{x:.1} {y:.1} "))));
    format!("{path}<g fill='{colour}'>{dots}</g>{ring}")
}

fn key_entry(line: &Line, (x, y): (f64, f64), length: usize) -> String {
    let text = |text: &str, below: f64| {
        format!("<text x='{}' y='{}'>{}</text>", x + 32.0, y + below, Text(&shortened(text, length)))
    };
    let detail = each(line.detail, |detail| format!("<g fill='#596372'>{}</g>", text(detail, 19.0)));
    line.stroke(&format!("M{x} {y}h26")) + &text(line.name, 4.0) + &detail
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
    document(title, Canvas::WIDE.width, y + 12.0, &body)
}

/// Drops the middle of a long name, since related names differ at their ends.
fn shortened(name: &str, most: usize) -> String {
    let chars: Vec<_> = name.chars().collect();
    if chars.len() <= most {
        return name.into();
    }
    chars[..most / 2].iter().chain(&['…']).chain(&chars[chars.len() - most / 2..]).collect()
}

fn document(title: &str, width: f64, height: f64, body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' width='{width}' height='{height}' role='img' \
         aria-label='{0}' font-family='system-ui,sans-serif' font-size='12' fill='#333'>\n\
         <rect width='{width}' height='{height}' fill='#fff'/><text x='4' y='18' font-size='14' font-weight='600'>{0}</text>\n\
         {body}</svg>\n",
        Text(title)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(systems: usize, points: &[(f64, f64)]) -> Option<String> {
        let all =
            (0..systems).map(|style| Line { name: "a", style, points: points.to_vec(), ..Line::default() }).collect();
        lines(Canvas::WIDE, "", ["", ""], Axes::Shares, all)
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
        assert!(svg.contains("M56.0 36.0 ") && svg.contains("500.0 316.0 '"), "both ends are kept");
    }
}
