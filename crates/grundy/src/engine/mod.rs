//! The algorithms. None of them knows any notation.

pub(crate) mod chomp;
pub(crate) mod heap;
pub(crate) mod retrograde;
