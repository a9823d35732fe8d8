//! Nim-sequences of heap games, and proofs that they repeat.

mod pattern;
mod proof;
mod rules;
mod sequence;
mod take;
#[cfg(test)]
mod tests;
mod triple;
mod values;

pub(crate) use pattern::{Period, observe};
pub(crate) use proof::{Proof, Theorem};
pub(crate) use rules::HeapRules;
pub(crate) use sequence::Sequence;
