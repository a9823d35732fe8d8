//! Nim-sequences of heap games, and proofs that they repeat.

mod checkpoint;
mod crew;
mod dense;
mod pace;
mod pattern;
mod proof;
mod replay;
mod rules;
mod saltus;
mod sequence;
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

pub(crate) use pattern::{Period, observe};
pub(crate) use proof::Theorem;
pub(crate) use rules::HeapRules;
pub(crate) use sequence::Sequence;
pub(crate) use survey::{Findings, Plan, survey};
pub(crate) use surveys::Surveys;
pub(crate) use tally::Summary;
