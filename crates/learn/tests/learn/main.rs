//! The crate from outside, as one program, which is linked once.

mod bootstrap;
mod classifiers;
mod folds;
mod many_classes;
mod reference;
