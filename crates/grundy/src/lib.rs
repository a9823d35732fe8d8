//! Solves, explains and plays combinatorial games.

mod engine;
mod error;
mod render;
mod ruleset;
mod syntax;

pub use error::{Error, ErrorKind, Place, Result};
pub use ruleset::budget::{Budget, Progress};
