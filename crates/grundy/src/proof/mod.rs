//! Finds and proves who wins a game at every size, given its moves as statements about whole numbers.
//!
//! A set is that of the losing positions if play ends, no move joins two of its members, and every
//! other position has a move into it. Only that is trusted: tables and formulas merely suggest sets.

mod arena;
mod conditions;
mod descent;
pub(crate) mod describe;
mod discover;
mod smtlib;
#[cfg(test)]
mod tests;
mod zone;

pub(crate) use arena::{Arena, FIRST_CHOICE, MOST_NUMBERS, Move, Place, Start};
pub(crate) use conditions::{Ground, Theorem};
pub(crate) use descent::Stage;
pub(crate) use discover::Search;
pub(crate) use smtlib::obligations;
pub(crate) use zone::Zone;
