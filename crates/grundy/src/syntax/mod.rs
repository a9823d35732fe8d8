//! Text to syntax trees.

pub(crate) mod graph;
