//! Nim-sequences of heap games, and proofs that they repeat.
//!
//! A [`Sequence`] grows with one of three kernels: `take` if no move splits a heap, `split` if moves
//! leave up to two, and `dense` otherwise or while `split` finds no sparse space. A [`survey()`] drives
//! one to a proof, with checkpoints and, for the longest runs, a `window`.

mod checkpoint;
mod crew;
mod dense;
mod pace;
mod pattern;
mod proof;
mod reduction;
mod replay;
mod rules;
mod saltus;
mod sequence;
mod sieve;
mod simd;
mod split;
mod survey;
mod surveys;
mod take;
mod tally;
#[cfg(test)]
mod tests;
mod triple;
mod tuning;
mod values;
mod window;

pub(crate) use pattern::{FEWEST_OBSERVED, Period, observe};
pub(crate) use proof::{Proof, Theorem};
pub(crate) use reduction::{Way, outweighs_sequence};
pub(crate) use rules::{HeapRules, MoveBounds, range_nimber};
pub(crate) use sequence::Sequence;
pub(crate) use survey::{Findings, Plan, survey};
pub(crate) use surveys::Surveys;
pub(crate) use tally::Summary;
