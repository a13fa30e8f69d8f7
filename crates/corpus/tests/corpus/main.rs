//! The crate from outside, as one program, which is linked once.

mod formats;
mod labels;
mod paraphraser;
mod reading;
mod texts;
mod translations;
mod writing;
