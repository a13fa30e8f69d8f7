//! What stands in for `tuned.rs` without the cargo feature `encoder`: no encoder can be made.

use samesay_corpus::Pair;
use samesay_features::ModelSource;
use samesay_learn::Matrix;

use crate::{Error, FineTuning};

#[derive(Debug)]
pub(crate) enum TunedEncoder {}

impl TunedEncoder {
    pub fn train(_: &ModelSource, _: &FineTuning, _: Vec<&Pair>, _: &[usize], _: usize, _: u64) -> Result<Self, Error> {
        Err(Error::NoEncoder)
    }

    pub fn restore(_: &ModelSource, _: &FineTuning, _: usize, _: Vec<u8>) -> Result<Self, Error> {
        Err(Error::NoEncoder)
    }

    pub fn version(_: &ModelSource) -> Result<String, Error> {
        Err(Error::NoEncoder)
    }

    pub fn weights(&self) -> &[u8] {
        match *self {}
    }

    pub fn logits(&self, _: Vec<&Pair>) -> Result<Matrix, Error> {
        match *self {}
    }
}

pub(crate) fn sentence_vectors(_: &ModelSource, _: &[&str]) -> Result<Vec<Vec<f32>>, Error> {
    Err(Error::NoEncoder)
}
