//! Users' rules, and the built-in games that rules can state, as the prover sees them.

mod answers;
mod argument;
mod chosen;
mod formulas;
mod model;
mod moves;
mod proved;
mod question;
mod tables;

pub(crate) use answers::STEPS_UNASKED;
pub(crate) use argument::{drawn, reading};
pub use formulas::WinningReply;
pub(crate) use formulas::{SHORT, letters};
pub(crate) use model::Model;
pub(crate) use question::Question;
