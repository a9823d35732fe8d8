//! A rook moves any distance toward the corner (0,0): Nim with two heaps.

use std::fmt;

use super::registry::{Call, Entry};
use crate::engine::verdict::misere_nim_value;
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Outcome, Play};

pub(super) const ROOK: Entry = Entry {
    name: "rook",
    title: "The rook's game",
    usage: "rook(X,Y)",
    rules: "Move the rook any distance left or down, toward the corner (0,0).",
    example: "rook(2,3)",
    sample: |rng| format!("rook({},{})", rng.u64(0..=7), rng.u64(0..=7)),
    build: |call| piece(call, Rook),
};

pub(super) type Square = [u64; 2];

/// Builds the position of a piece on a square.
pub(super) fn piece(call: &mut Call, ruleset: impl Ruleset<Position = Square>) -> Result<Position> {
    call.no_parameters()?;
    let square = call.exactly(&call.arguments, "two coordinates", "a coordinate")?;
    Ok(call.game(ruleset).at(square))
}

pub(super) fn slide(to: Square, visit: &mut impl Visitor<Square>) -> Visit {
    visit(Move::to(&to).label(&|| format!("to ({},{})", to[0], to[1])))
}

struct Rook;

/// Visits the moves that set one coordinate to what `wanted` gives for the other.
fn lower_to(
    [x, y]: Square,
    wanted: impl Fn(u64) -> u64,
    visit: &mut impl Visitor<Square>,
) -> Shortcut {
    if wanted(y) < x {
        slide([wanted(y), y], visit)?;
    }
    if wanted(x) < y {
        slide([x, wanted(x)], visit)?;
    }
    Ok(true)
}

pub(super) fn straight_moves([x, y]: Square, visit: &mut impl Visitor<Square>) -> Visit {
    (0..x).rev().try_for_each(|x| slide([x, y], visit))?;
    (0..y).rev().try_for_each(|y| slide([x, y], visit))
}

impl Ruleset for Rook {
    type Position = Square;

    fn name(&self) -> &str {
        "rook"
    }

    fn moves(&self, &square: &Square, visit: &mut impl Visitor<Square>) -> Visit {
        straight_moves(square, visit)
    }

    fn write(&self, [x, y]: &Square, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{x},{y}")
    }

    fn simplify(&self, square: &Square, part: &mut impl FnMut(&Square)) {
        square.iter().for_each(|&distance| part(&[distance, 0]));
    }

    fn effort(&self, &[x, y]: &Square) -> Option<Effort> {
        let longest = x.max(y) as f64;
        Some(Effort::new(longest + 1.0, longest / 2.0))
    }

    fn normal_nimber(&self, [x, y]: &Square, _: &mut Context) -> Result<Option<u64>> {
        Ok(Some(x ^ y))
    }

    fn normal_moves_to(
        &self,
        &square: &Square,
        nimber: u64,
        _: &mut Context,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        lower_to(square, |other| other ^ nimber, visit)
    }

    fn outcome_alone(
        &self,
        square: &Square,
        play: Play,
        _: &mut Context,
    ) -> Result<Option<Outcome>> {
        Ok((play == Play::Misere).then(|| Outcome::from_mover_wins(misere_nim_value(square) != 0)))
    }

    fn winning_moves_alone(
        &self,
        &square: &Square,
        play: Play,
        _: &mut Context,
        visit: &mut impl Visitor<Square>,
    ) -> Shortcut {
        lower_to(square, |other| other ^ u64::from(play == Play::Misere && other <= 1), visit)
    }
}
