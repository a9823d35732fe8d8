//! Rules on whole numbers, compiled for the positions of one box.
//!
//! [`lower`] reads a rule as [paths](Path): loops and linear conditions over registers. Knowing the
//! box, it bounds every number, so nothing is checked for overflow later. A [`Plan`] runs one path.
//! Whatever could fail is left to the machine, which alone reports errors.

mod expressions;
mod form;
mod gcd;
mod lanes;
mod lower;
mod operation;
mod path;
mod plan;
mod run;

pub(super) use form::{Bounds, Form, Register, Registers};
pub(super) use lanes::{RULED_OUT, WIDTH};
pub(super) use lower::{Pin, lower};
pub(super) use path::{Clause, Leaf, Path};
pub(super) use plan::Plan;
pub(super) use run::{Options, Runner};
