//! The crate from outside, as one program, which is linked once.

mod builder;
mod mythes_ru;
mod open;
mod wordnet;
