//! Gives syntax trees their meaning: expressions become numbers, and notation becomes positions.

mod arithmetic;
mod build;
mod evaluate;

pub(crate) use build::{build_position, build_ruleset};
