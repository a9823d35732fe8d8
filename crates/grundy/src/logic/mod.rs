//! Decides statements about whole numbers, with automata on their digits. It knows no game.

mod automaton;
mod decide;
mod evaluate;
mod expr;
mod flatten;
mod learn;
mod members;
mod numeration;
mod projection;
mod relations;
mod smtlib;
mod statements;
#[cfg(test)]
mod tests;

pub(crate) use automaton::Automaton;
pub(crate) use decide::{Decider, Greatest};
pub(crate) use expr::{Bitwise, Expr, Needs};
pub(crate) use learn::Sample;
pub(crate) use numeration::Numeration;
pub(crate) use projection::members;
pub(crate) use relations::Tally;

/// The name of a variable, and of the track on which an automaton reads it.
pub(crate) type Var = u32;
