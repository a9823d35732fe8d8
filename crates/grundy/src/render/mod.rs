//! Answers as text and pictures.

mod check;
pub(crate) mod diagram;
pub(crate) mod dot;
pub(crate) mod escape;
mod explanation;
mod graph;
mod graph_layout;
pub(crate) mod graph_svg;
#[cfg(test)]
mod graph_tests;
mod period;
mod picture;
mod quotient;
pub(crate) mod solution;
pub(crate) mod table;
mod thermograph;
