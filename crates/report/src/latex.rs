//! Tables as LaTeX, to be pulled into a paper with `\input`.
//!
//! A large table is cut into blocks that each fit a page. Unlike `longtable`, these also work in two columns.

use crate::Table;

const BLOCK_LINES: usize = 32;
/// In characters, counting the gaps between columns.
const BLOCK_WIDTH: usize = 130;
/// A wider table spans both columns of a two-column page.
const COLUMN_WIDTH: usize = 60;
const CELL_WIDTH: usize = 48;
/// Letters of the Latin blocks that the T1 encoding lacks.
const NOT_IN_T1: &str = "ĦħĸĿŀŉŦŧſ";

/// The tables as LaTeX for pdflatex, under a comment that names the packages needed. The first is the main one,
/// and keeps its columns together however many they are.
pub fn latex(tables: &[Table]) -> String {
    let widths = [usize::MAX].into_iter().chain(std::iter::repeat(BLOCK_WIDTH));
    let tables = tables.iter().zip(widths).filter(|(table, _)| !table.header.is_empty());
    let body: String = tables.map(|(one, block_width)| table(one, block_width)).collect();
    let encodings = if body.contains(is_cyrillic) { "T2A,T1" } else { "T1" };
    format!("% Needs \\usepackage[{encodings}]{{fontenc}} \\usepackage{{booktabs,graphicx}}\n{body}")
}

fn table(table: &Table, block_width: usize) -> String {
    let body: Vec<_> = table.lines().skip(1).flat_map(|row| wrapped(&row)).collect();
    let header = stacked_header(&table.header, &body);
    let widths: Vec<_> = (0..table.header.len()).map(|at| 2 + width(&header, at).max(width(&body, at))).collect();
    let mut blocks = Vec::new();
    for columns in column_groups(&widths, block_width) {
        let pages = body.chunks(BLOCK_LINES).chain(body.is_empty().then_some(&[][..]));
        blocks.extend(pages.map(|rows| block(table, &columns, &header, rows)));
    }
    let caption = format!("\\caption[{0}]{{{0}. {1}}}\n", escape(&table.title), escape(&table.caption));
    if let [block] = &blocks[..] {
        let (float, places) =
            if widths.iter().sum::<usize>() > COLUMN_WIDTH { ("table*", "tp") } else { ("table", "htbp") };
        return format!("\n\\begin{{{float}}}[{places}]\n\\centering\n{block}{caption}\\end{{{float}}}\n");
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

/// The characters in the longest cell of a column.
fn width(lines: &[Vec<String>], column: usize) -> usize {
    lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
}

/// The header on as many lines as keep each heading no wider than its longest word or the cells under it.
fn stacked_header(header: &[String], body: &[Vec<String>]) -> Vec<Vec<String>> {
    let heading = |(column, name): (usize, &String)| {
        let longest_word = name.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
        // A heading of many short words gets more room, not ever more lines.
        let room = longest_word.max(width(body, column)).max(name.chars().count() / 3).min(CELL_WIDTH);
        wrap(name, room + 1).iter().map(|line| line.trim_end().to_owned()).collect()
    };
    side_by_side(&header.iter().enumerate().map(heading).collect::<Vec<_>>())
}

/// A row as one line or, if a cell is long, as several.
fn wrapped(row: &[&str]) -> Vec<Vec<String>> {
    side_by_side(&row.iter().map(|cell| wrap(cell, CELL_WIDTH)).collect::<Vec<_>>())
}

/// Turns the lines of each cell into the cells of each line.
fn side_by_side(cells: &[Vec<String>]) -> Vec<Vec<String>> {
    let height = cells.iter().map(Vec::len).max().unwrap_or(1);
    (0..height).map(|line| cells.iter().map(|cell| cell.get(line).cloned().unwrap_or_default()).collect()).collect()
}

fn wrap(cell: &str, width: usize) -> Vec<String> {
    let chars: Vec<_> = cell.chars().collect();
    let (mut rest, mut lines) = (&chars[..], Vec::new());
    while rest.len() > width {
        let end = rest[..width].iter().rposition(|&c| c == ' ').map_or(width, |space| space + 1);
        lines.push(rest[..end].iter().collect());
        rest = &rest[end..];
    }
    lines.push(rest.iter().collect());
    lines
}

/// The columns of each block. The first column names the rows, so it is in all of them.
fn column_groups(widths: &[usize], block_width: usize) -> Vec<Vec<usize>> {
    let (mut groups, mut group, mut used) = (Vec::new(), vec![0], widths[0]);
    for (column, width) in widths.iter().enumerate().skip(1) {
        if used + width > block_width {
            groups.push(std::mem::replace(&mut group, vec![0]));
            used = widths[0];
        }
        group.push(column);
        used += width;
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
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\small\\setlength{{\\tabcolsep}}{{4pt}}%\n\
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
    fn the_main_table_keeps_its_columns_together_under_stacked_headings() {
        let wide = Table::new(["Quoted F1"; 20], [vec![Cell::percent(0.5); 20]]);
        let blocks = |tables: &[Table]| latex(tables).matches(r"\toprule").count();
        assert_eq!((blocks(std::slice::from_ref(&wide)), blocks(&[wide.clone(), wide.clone()])), (1, 3));
        assert!(latex(&[wide]).contains("& Quoted \\\\\nF1 & F1"));
    }

    #[test]
    fn wide_tables_repeat_their_first_column_and_long_cells_wrap() {
        assert_eq!(column_groups(&[42; 5], 130), [[0, 1, 2], [0, 3, 4]]);
        assert_eq!(wrap(&"abcdefghi ".repeat(5), 48), ["abcdefghi ".repeat(4), "abcdefghi ".into()]);
    }
}
