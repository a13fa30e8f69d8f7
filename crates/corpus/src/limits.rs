//! How much of a file is held at once.

/// The most bytes in one line.
pub(crate) const MAX_LINE: usize = 16 << 20;
