//! The report of a transfer: heat maps of training sets against test sets.

use crate::Table;
use crate::html::{folded, grid, page};
use crate::markup::{Text, each};

/// The share of blue in the darkest cell, in percent. Dark text still reads well on it.
const DARKEST: f64 = 55.0;

/// Everything in the `report.html` of a transfer.
#[derive(Clone, Debug, Default)]
pub struct TransferReport {
    /// The experiment's name.
    pub title: String,
    /// The names of the test sets, which are the columns of every heat map.
    pub test_sets: Vec<String>,
    /// One for each measure.
    pub measures: Vec<HeatMaps>,
    /// Every table.
    pub tables: Vec<Table>,
}

/// The heat maps of one measure, which share a scale.
#[derive(Clone, Debug, Default)]
pub struct HeatMaps {
    /// The measure's name.
    pub title: &'static str,
    /// What the figures mean.
    pub caption: String,
    /// One for each system.
    pub maps: Vec<HeatMap>,
}

/// A figure for each training set and test set.
#[derive(Clone, Debug, Default)]
pub struct HeatMap {
    /// The system's name.
    pub title: String,
    /// The name of each training set, with a cell for each test set.
    pub rows: Vec<(String, Vec<HeatCell>)>,
}

/// One figure of a heat map.
#[derive(Clone, Debug, Default)]
pub struct HeatCell {
    /// In percent, unless the system cannot be measured so.
    pub value: Option<f64>,
    /// What stands under it in small print, such as its interval.
    pub detail: String,
    /// Whether the training set has the test set's own corpus in it.
    pub within_corpus: bool,
}

impl TransferReport {
    /// The whole of `report.html`.
    pub fn to_html(&self) -> String {
        let ids: Vec<_> = (1..=self.measures.len()).map(|number| format!("measure-{number}")).collect();
        let mut sections: Vec<_> =
            ids.iter().zip(&self.measures).map(|(id, maps)| (&**id, maps.title, self.section(maps))).collect();
        sections.push(("tables", "All tables", each(&self.tables, folded)));
        page(&self.title, sections)
    }

    fn section(&self, measure: &HeatMaps) -> String {
        let cells = measure.maps.iter().flat_map(|map| &map.rows).flat_map(|(_, cells)| cells);
        let values = cells.filter_map(|cell| cell.value);
        let (least, most) =
            values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
        let scale = if least < most { format!(" The shade runs from {least:.1} to {most:.1}.") } else { String::new() };
        format!(
            "{}<p class='note'>{} A framed cell was trained on the test set's own corpus.{scale}</p>",
            grid("wide", each(&measure.maps, |map| self.card(map, (least, most)))),
            Text(&measure.caption)
        )
    }

    fn card(&self, map: &HeatMap, range: (f64, f64)) -> String {
        let header = each(&self.test_sets, |name| format!("<th scope='col' dir='auto'>{}</th>", Text(name)));
        let rows = each(&map.rows, |(name, cells)| {
            let cells = each(cells, |own| cell(own, range));
            format!("<tr><th scope='row' dir='auto'>{}</th>{cells}</tr>\n", Text(name))
        });
        format!(
            "<div class='card'><h3 dir='auto'>{}</h3><div class='scroll'><table class='heat' style='--columns:{}'>\
             <tr><th>test →<br>train ↓</th>{header}</tr>\n{rows}</table></div></div>\n",
            Text(&map.title),
            self.test_sets.len()
        )
    }
}

fn cell(cell: &HeatCell, (least, most): (f64, f64)) -> String {
    let class = if cell.within_corpus { " class='within'" } else { "" };
    let Some(value) = cell.value else { return format!("<td{class}>–</td>") };
    let share = if least < most { DARKEST * (value - least) / (most - least) } else { 0.0 };
    format!("<td{class} style='--share:{share:.0}%'>{value:.1}<small>{}</small></td>", Text(&cell.detail))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(name: &str, values: &[Option<f64>]) -> String {
        let cells = values.iter().map(|&value| HeatCell { value, ..HeatCell::default() }).collect();
        let map = HeatMap { title: name.into(), rows: vec![(name.into(), cells)] };
        let measures = vec![HeatMaps { title: "F1", caption: name.into(), maps: vec![map] }];
        TransferReport { title: name.into(), test_sets: vec![name.into(); values.len()], measures, tables: Vec::new() }
            .to_html()
    }

    #[test]
    fn shades_run_from_the_lowest_figure_to_the_highest() {
        let html = html("a", &[Some(50.0), None, Some(60.0), Some(100.0)]);
        for cell in ["--share:0%'>50.0", "<td>–</td>", "--share:11%'>60.0", "--share:55%'>100.0"] {
            assert!(html.contains(cell), "{cell}");
        }
    }

    #[test]
    fn names_stay_text() {
        let html = html("<q>&", &[Some(1.0)]);
        assert!(!html.contains("<q>") && html.contains("<th scope='col' dir='auto'>&#60;q&#62;&#38;</th>"));
    }
}
