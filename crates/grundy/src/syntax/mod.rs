//! Text to syntax trees.

mod cursor;
mod expression;
pub(crate) mod graph;
mod literal;
mod position;
pub(crate) mod tree;

pub(crate) use cursor::Cursor;
pub(crate) use position::parse_position;
