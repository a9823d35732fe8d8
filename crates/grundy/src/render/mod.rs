//! Answers as text and pictures.

mod check;
mod diagram;
mod dot;
mod escape;
mod explanation;
mod graph;
mod graph_layout;
mod graph_svg;
#[cfg(test)]
mod graph_tests;
mod latex;
mod period;
mod picture;
mod proof;
mod quotient;
mod solution;
mod svg;
pub(crate) mod table;
mod thermograph;
