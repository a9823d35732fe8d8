//! One move, and the lazy visit by which a ruleset hands its moves to an engine.

use crate::error::{Error, ErrorKind, Result};
use crate::position::Position;
use crate::value::Player;

/// A move: what it leaves, who may make it, and what to call it. It only borrows, so it is free.
pub struct Move<'a, P> {
    pub(crate) parts: &'a [P],
    pub(crate) others: Option<&'a Position>,
    pub(crate) player: Option<Player>,
    pub(crate) label: Option<&'a dyn Fn() -> String>,
}

impl<'a, P> Move<'a, P> {
    /// A move that leaves one position.
    pub fn to(position: &'a P) -> Self {
        Move::to_sum(std::slice::from_ref(position))
    }

    /// A move that leaves the sum of some positions, or nothing.
    pub fn to_sum(parts: &'a [P]) -> Self {
        Move { parts, others: None, player: None, label: None }
    }

    /// The move also leaves `others`, which may belong to any games.
    #[must_use]
    pub fn and(self, others: &'a Position) -> Self {
        Move { others: Some(others), ..self }
    }

    /// Only `player` may make the move.
    #[must_use]
    pub fn by(self, player: Player) -> Self {
        Move { player: Some(player), ..self }
    }

    /// Short text for the move, such as `take 3`. It is computed only if the move is shown.
    #[must_use]
    pub fn label(self, label: &'a dyn Fn() -> String) -> Self {
        Move { label: Some(label), ..self }
    }
}

/// Why a visit of moves ended early. Pass it on with `?`.
#[derive(Debug)]
pub struct Halt(Option<Error>);

impl Halt {
    /// The visitor has seen enough.
    pub(crate) const ENOUGH: Halt = Halt(None);

    /// Records the bytes at fault in bad input, unless a narrower cause already has.
    pub(crate) fn at(self, span: &std::ops::Range<usize>) -> Halt {
        let place = |e: Error| if e.kind() == ErrorKind::Input { e.at(span.clone()) } else { e };
        Halt(self.0.map(place))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt(Some(error))
    }
}

/// The result of visiting a move, or all of them.
pub type Visit = Result<(), Halt>;

/// The result of an optional visit: `Ok(false)` if there is no shortcut and nothing was visited.
pub type Shortcut = Result<bool, Halt>;

/// What a ruleset calls with each move.
pub trait Visitor<P>: FnMut(Move<'_, P>) -> Visit {}

impl<P, F: FnMut(Move<'_, P>) -> Visit> Visitor<P> for F {}

/// Whether a visit ran to its end, or the error that ended it.
pub(crate) fn finished(visit: Visit) -> Result<bool> {
    match visit {
        Ok(()) => Ok(true),
        Err(Halt(None)) => Ok(false),
        Err(Halt(Some(error))) => Err(error),
    }
}

/// Refuses a move that belongs to one player, for engines that assume both have the same moves.
#[inline]
pub(crate) fn require_impartial(player: Option<Player>) -> Result<()> {
    match player {
        None => Ok(()),
        Some(_) => Err(undeclared_partizan()),
    }
}

/// The error for a partizan move or part that an engine meets in a game that is said to have none.
#[cold]
pub(crate) fn undeclared_partizan() -> Error {
    Error::unsupported("this needs a game that gives both players the same moves").with_hint(
        "a game written in code must declare that it is partizan, or leads to one that is",
    )
}
