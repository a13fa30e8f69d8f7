//! The crate from outside, as one program, which is linked once.

mod adapters;
mod model;
mod russian;
