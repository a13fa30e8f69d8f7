//! Tables as LaTeX, to be pulled into a paper with `\input`.
//!
//! A large table is cut into blocks that each fit a page. Unlike `longtable`, these also work in two columns.

use crate::Table;

const BLOCK_LINES: usize = 32;
/// In characters, counting the gaps between columns.
const BLOCK_WIDTH: usize = 130;
const CELL_WIDTH: usize = 48;
/// Letters of the Latin blocks that the T1 encoding lacks.
const NOT_IN_T1: &str = "ĦħĸĿŀŉŦŧſ";

/// The tables as LaTeX for pdflatex, under a comment that names the packages needed.
pub fn latex(tables: &[Table]) -> String {
    let body: String = tables.iter().filter(|table| !table.header.is_empty()).map(table).collect();
    let encodings = if body.contains(is_cyrillic) { "T2A,T1" } else { "T1" };
    format!("% Needs \\usepackage[{encodings}]{{fontenc}} \\usepackage{{booktabs,graphicx}}\n{body}")
}

fn table(table: &Table) -> String {
    let lines: Vec<_> = table.lines().map(|line| wrapped(&line)).collect();
    let (header, body) = (&lines[0], lines[1..].concat());
    let mut blocks = Vec::new();
    for columns in column_groups(&lines.concat()) {
        let pages = body.chunks(BLOCK_LINES).chain(body.is_empty().then_some(&[][..]));
        blocks.extend(pages.map(|rows| block(table, &columns, header, rows)));
    }
    let caption = format!("\\caption[{0}]{{{0}. {1}}}\n", escape(&table.title), escape(&table.caption));
    if let [block] = &blocks[..] {
        return format!("\n\\begin{{table}}[htbp]\n\\centering\n{block}{caption}\\end{{table}}\n");
    }
    // Not floats, of which LaTeX can hold only so many.
    let first = format!("\\expandafter\\def\\csname @captype\\endcsname{{table}}\n{caption}");
    let later = format!("{} (continued)\\par\n", escape(&table.title));
    let part = |(at, block): (usize, &String)| {
        let heading = if at == 0 { &first } else { &later };
        format!(
            "\n\\noindent\\begin{{minipage}}{{\\linewidth}}\n\\centering\n{heading}\\smallskip\n{block}\
             \\end{{minipage}}\\par\\bigskip\n"
        )
    };
    // A float still waiting for its place could take the room of the first block.
    format!("\n\\clearpage{}", blocks.iter().enumerate().map(part).collect::<String>())
}

/// A row as one line or, if a cell is long, as several.
fn wrapped(row: &[&str]) -> Vec<Vec<String>> {
    let cells: Vec<_> = row.iter().map(|cell| wrap(cell)).collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(1);
    (0..height).map(|line| cells.iter().map(|cell| cell.get(line).cloned().unwrap_or_default()).collect()).collect()
}

fn wrap(cell: &str) -> Vec<String> {
    let chars: Vec<_> = cell.chars().collect();
    let (mut rest, mut lines) = (&chars[..], Vec::new());
    while rest.len() > CELL_WIDTH {
        let end = rest[..CELL_WIDTH].iter().rposition(|&c| c == ' ').map_or(CELL_WIDTH, |space| space + 1);
        lines.push(rest[..end].iter().collect());
        rest = &rest[end..];
    }
    lines.push(rest.iter().collect());
    lines
}

/// The columns of each block. The first column names the rows, so it is in all of them.
fn column_groups(lines: &[Vec<String>]) -> Vec<Vec<usize>> {
    let width = |column: usize| 2 + lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let (mut groups, mut group, mut used) = (Vec::new(), vec![0], width(0));
    for column in 1..lines[0].len() {
        if used + width(column) > BLOCK_WIDTH {
            groups.push(std::mem::replace(&mut group, vec![0]));
            used = width(0);
        }
        group.push(column);
        used += width(column);
    }
    groups.push(group);
    groups
}

fn block(table: &Table, columns: &[usize], header: &[Vec<String>], rows: &[Vec<String>]) -> String {
    let alignment: String = columns.iter().map(|&column| if table.is_text(column) { 'l' } else { 'r' }).collect();
    let line =
        |line: &Vec<String>| columns.iter().map(|&at| escape(&line[at])).collect::<Vec<_>>().join(" & ") + " \\\\\n";
    let [header, rows] = [header, rows].map(|lines| lines.iter().map(line).collect::<String>());
    format!(
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\small\n\
         \\begin{{tabular}}{{{alignment}}}\n\\toprule\n{header}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}}}\n"
    )
}

fn is_cyrillic(c: char) -> bool {
    matches!(c, 'Ѐ'..='џ' | 'Ґ' | 'ґ')
}

fn escape(text: &str) -> String {
    let chars: Vec<_> = text.chars().collect();
    let run = |run: &[char]| {
        if is_cyrillic(run[0]) {
            format!("{{\\fontencoding{{T2A}}\\selectfont {}}}", String::from_iter(run))
        } else {
            run.iter().copied().map(escape_char).collect()
        }
    };
    chars.chunk_by(|&a, &b| is_cyrillic(a) == is_cyrillic(b)).map(run).collect()
}

fn escape_char(c: char) -> String {
    match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // These would be read as part of the line break or the optional argument around them.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => r"\textquotedbl{}".into(),
        '−' => "$-$".into(),
        '≤' => r"$\leq$".into(),
        '≥' => r"$\geq$".into(),
        c if c.is_control() || c.is_whitespace() => " ".into(),
        ' '..='ſ' | '–' | '—' | '‘' | '’' | '“' | '”' | '„' | '…' | '†' | '№' | '→' if !NOT_IN_T1.contains(c) => {
            c.into()
        }
        // pdflatex stops at a character that it has no glyph for.
        c => format!("(U+{:04X})", u32::from(c)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    #[test]
    fn commands_and_comments_stay_text() {
        assert_eq!(escape(r"[5% \input{a_b}"), r"{[}5\% \textbackslash{}input\{a\_b\}");
        assert_eq!(escape("±да中"), r"±{\fontencoding{T2A}\selectfont да}(U+4E2D)");
    }

    #[test]
    fn a_long_table_is_cut_into_pages_that_do_not_float() {
        let tex = latex(&[Table::new(["n"], (0..200).map(|n| [Cell::count(n)]))]);
        assert_eq!((tex.matches(r"\toprule").count(), tex.matches(r"\caption").count()), (7, 1));
        assert!(!tex.contains(r"\begin{table}") && (0..200).all(|n| tex.contains(&format!("\n{n} \\\\"))));
    }

    #[test]
    fn wide_tables_repeat_their_first_column_and_long_cells_wrap() {
        assert_eq!(column_groups(&[vec!["x".repeat(40); 5]]), [[0, 1, 2], [0, 3, 4]]);
        assert_eq!(wrap(&"abcdefghi ".repeat(5)), ["abcdefghi ".repeat(4), "abcdefghi ".into()]);
    }
}
