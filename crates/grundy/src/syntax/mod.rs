//! Text to syntax trees.

mod cursor;
mod expression;
pub(crate) mod graph;
mod literal;
mod position;
mod rule;
pub(crate) mod tree;
mod value;

pub(crate) use literal::MOST_BITS;
pub(crate) use position::parse_position;
pub(crate) use rule::{parse_expression, parse_family, parse_rules, position_hint};
