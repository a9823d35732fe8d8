//! The algorithms. None of them knows any notation.

pub(crate) mod arena;
mod cell;
pub(crate) mod chomp;
pub(crate) mod heap;
pub(crate) mod loopy;
pub(crate) mod misere;
pub(crate) mod normal;
pub(crate) mod options;
pub(crate) mod partizan;
pub(crate) mod refusal;
pub(crate) mod retrograde;
pub(crate) mod search;
pub(crate) mod sums;
pub(crate) mod verdict;
pub(crate) mod winning;
