//! What the classifiers learn from.

use super::readings::Entry;
use crate::Token;

/// A sentence as the dictionary sees it, and its true annotation.
pub(super) type Lesson<'a> = (Vec<Entry>, &'a [Token]);
