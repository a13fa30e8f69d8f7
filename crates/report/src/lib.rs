//! Tables, plots and the HTML report of an experiment.

mod chart;
mod errors;
mod heat_map;
mod html;
mod latex;
mod markup;
mod plots;
mod report;
mod significance;
mod table;

pub use heat_map::{HeatCell, HeatMap, HeatMaps, TransferReport};
pub use latex::latex;
pub use report::{Mistake, Outcome, Piece, Report, Score, SelectionPath, Significance, SystemReport};
pub use table::{Cell, Table, markdown};
