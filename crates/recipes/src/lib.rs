//! The training data and the systems of the built-in models.

pub mod cases;
pub mod editing;
pub mod english;
pub mod mining;
pub mod negatives;
mod recipe;
pub mod russian;
pub mod sampling;

pub use recipe::{Recipe, Row};
