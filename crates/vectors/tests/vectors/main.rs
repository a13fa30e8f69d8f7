//! The crate from outside, as one program, which is linked once.

mod open;
mod train;
