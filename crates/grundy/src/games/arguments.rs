//! The evaluated parameters and arguments that a game is built from.

use super::network::Subgraph;
use crate::error::{Error, Result};
use crate::syntax::tree::Span;
use crate::text::shorten;

#[derive(Clone)]
pub(crate) enum Given {
    Number(i128),
    /// `low..high`.
    Range(i128, i128),
    /// `rows x columns`.
    Size(i128, i128),
    Text(String),
    Code(String),
    /// A graph that an expression gave.
    Graph(Subgraph),
    /// A call that is not one of the functions, such as `petersen(7,2)`.
    Named(String, Vec<Argument>),
}

#[derive(Clone)]
pub(crate) struct Argument {
    pub(crate) given: Given,
    pub(crate) span: Span,
}

/// One bracketed list.
#[derive(Clone)]
pub(crate) struct Arguments {
    pub(crate) items: Vec<Argument>,
    pub(crate) span: Span,
    /// False if the list was left out, brackets and all.
    pub(crate) typed: bool,
}

pub(crate) fn size_for_number() -> Error {
    Error::input("expected a number, found a board size").with_hint("to multiply, write `*`")
}

impl Argument {
    /// An input error that underlines this argument.
    pub(crate) fn refuse(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(self.span.clone())
    }

    /// A number from 0 to 2^64 - 1. `what` names it in errors: `a heap`.
    pub(crate) fn natural(&self, what: &str) -> Result<u64> {
        match &self.given {
            Given::Number(number) => self.within_range(*number, what),
            Given::Size(..) => Err(size_for_number().at(self.span.clone())),
            Given::Range(..) => Err(self
                .refuse(format!("{what} must be one number, not a range"))
                .with_hint("`...1..5` spreads a range into 1,2,3,4,5")),
            Given::Text(_) | Given::Code(_) | Given::Graph(_) => {
                Err(self.refuse(format!("{what} must be a whole number")))
            }
            Given::Named(name, _) => Err(self
                .refuse(format!("unknown function `{}`", shorten(name, 60)))
                .with_hint("games are added outside their brackets: `nim(3) + kayles(4)`")),
        }
    }

    /// Checks a number that is all or part of this argument.
    pub(crate) fn within_range(&self, number: i128, what: &str) -> Result<u64> {
        u64::try_from(number).map_err(|_| match number < 0 {
            true => self
                .refuse(format!("{what} cannot be negative, and this is {number}"))
                .with_hint("use a whole number from 0 up"),
            false => self
                .refuse(format!("overflow: {number} is too large for {what}"))
                .with_hint("the most is 2**64 - 1"),
        })
    }
}

impl Arguments {
    /// Every item as a number from 0 to 2^64 - 1.
    pub(crate) fn naturals(&self, what: &str) -> Result<Vec<u64>> {
        self.items.iter().map(|item| item.natural(what)).collect()
    }
}
