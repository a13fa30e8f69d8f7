//! Tables as LaTeX, to be pulled into a paper with `\input`.

use super::Table;

pub(super) fn tables(tables: &[Table]) -> String {
    let preamble = "% Needs \\usepackage{booktabs,adjustbox}.\n".to_owned();
    [preamble].into_iter().chain(tables.iter().map(table)).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let alignment: String =
        (0..table.header.len()).map(|column| if table.is_text(column) { 'l' } else { 'r' }).collect();
    let line = |cells: Vec<&str>| format!("{} \\\\\n", cells.into_iter().map(escape).collect::<Vec<_>>().join(" & "));
    let mut lines = table.lines().map(line);
    let (header, body) = (lines.next().unwrap_or_default(), lines.collect::<String>());
    format!(
        "\\begin{{table}}[htbp]\n\\centering\n\\begin{{adjustbox}}{{max width=\\linewidth, max totalheight=0.8\\textheight}}\n\
         \\begin{{tabular}}{{{alignment}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n\
         \\end{{adjustbox}}\n\\caption{{{}. {}}}\n\\end{{table}}\n",
        escape(&table.title),
        escape(&table.caption)
    )
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // At the start of a row these would be read as part of the line break before it.
            '[' | '*' => escaped.extend(['{', c, '}']),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            c if c.is_control() => escaped.push(' '),
            c => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    #[test]
    fn commands_and_comments_stay_text() {
        assert_eq!(super::escape(r"[5% \input{a_b}"), r"{[}5\% \textbackslash{}input\{a\_b\}");
    }
}
