//! The English model.

use anyhow::{Result, bail};
use samesay_resources::Store;

use crate::Recipe;

/// Its system and training pairs.
pub fn recipe(_store: &Store) -> Result<Recipe> {
    bail!("the English recipe is not written yet")
}
