//! The crate from outside, as one program, which is linked once.

mod fetch;
mod hub;
mod server;
