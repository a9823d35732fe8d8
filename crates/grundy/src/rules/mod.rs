//! Gives syntax trees their meaning: expressions become numbers, and notation becomes positions.

mod arithmetic;
mod build;
mod evaluate;
mod number;

pub(crate) use build::{build_position, build_ruleset};
pub(crate) use number::heap_size;
