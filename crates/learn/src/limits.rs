//! The ranges of the tree learners' parameters.

use std::fmt::Display;

use crate::Error;

pub(crate) fn trees(key: &'static str, count: usize) -> Result<(), Error> {
    require((1..=10_000).contains(&count), key, "from 1 to 10000", count)
}

pub(crate) fn depth(depth: usize) -> Result<(), Error> {
    require((1..=64).contains(&depth), "depth", "from 1 to 64", depth)
}

pub(crate) fn bins(bins: usize) -> Result<(), Error> {
    require((2..=1024).contains(&bins), "bins", "from 2 to 1024", bins)
}

pub(crate) fn share(key: &'static str, share: f64) -> Result<(), Error> {
    require((1e-6..=1.0).contains(&share), key, "from 0.000001 to 1", share)
}

fn require(holds: bool, key: &'static str, expected: &'static str, found: impl Display) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Parameter { key, expected, found: found.to_string() }) }
}
