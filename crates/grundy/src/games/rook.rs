//! A rook moves any distance toward the corner (0,0): Nim with two heaps.

use super::stated::Stated;
use std::fmt;

use super::registry::{Call, Entry, Slot};
use crate::engine::heaps::HeapTheory;
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Position, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor, finished};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Outcome, Play, misere_nim_value};

pub(super) const ROOK: Entry = Entry {
    name: "rook",
    title: "The rook's game",
    takes: &[(&[], &[Slot::Number("X"), Slot::Number("Y")])],
    rules: "Move the rook any distance left or down, toward the corner (0,0).",
    example: "rook(2,3)",
    partizan: false,
    sample: |rng| format!("rook({},{})", rng.u64(0..=7), rng.u64(0..=7)),
    build: |call| piece(call, Rook),
};

pub(super) const STRAIGHT_RULES: &str =
    "game(x, y) -> game(x - k, y) for k in 1..x; game(x, y) -> game(x, y - k) for k in 1..y";

pub(super) type Square = [u64; 2];

/// Builds the position of a piece on a square.
pub(super) fn piece(call: &mut Call, ruleset: impl Ruleset<Position = Square>) -> Result<Position> {
    call.no_parameters()?;
    let square = call.exactly(&call.arguments, "two coordinates", "a coordinate")?;
    Ok(call.game(ruleset).at(square))
}

pub(super) fn slide(to: Square, visit: &mut impl Visitor<Square>) -> Visit {
    visit(Move::to(&to).label(&|| label(to)))
}

fn label([x, y]: Square) -> String {
    format!("to ({x},{y})")
}

/// The board from the corner to the piece, with the corner at the bottom left.
pub(super) fn board(
    ruleset: &impl Ruleset<Position = Square>,
    [x, y]: Square,
    piece: &str,
) -> Result<Option<Scene>> {
    let mut scene = Scene::new(x.saturating_add(2), y.saturating_add(2))?;
    for row in 0..=y {
        (0..=x).for_each(|column| _ = scene.put(Figure::Square, column + 1, y - row, ""));
    }
    scene.put(Figure::Token, x + 1, 0, piece);
    (0..=x).for_each(|column| _ = scene.put(Figure::Label, column + 1, y + 1, column.to_string()));
    (0..=y).for_each(|row| _ = scene.put(Figure::Label, 0, y - row, row.to_string()));
    finished(ruleset.moves(&[x, y], &mut |option: Move<'_, Square>| {
        let to = option.parts[0];
        scene.place(label(to), (to[1] * (x + 1) + to[0]) as usize, []);
        Ok(())
    }))?;
    Ok(Some(scene))
}

/// Reads `to (1,2)`, `1 2`, `left 3`, `down 3`, or for a queen `diagonal 3`.
pub(super) fn read_slide(
    [x, y]: Square,
    words: &MoveWords,
    queen: bool,
    visit: &mut impl Visitor<Square>,
) -> Shortcut {
    const DIAGONAL: [&str; 3] = ["diagonal", "diagonally", "both"];
    let steps = |left: u64, down: u64| x.checked_sub(left).zip(y.checked_sub(down));
    let to = match words.numbers()[..] {
        [x, y] if words.only(&["to", "move"]) => Some((x, y)),
        [n] if words.has(&["left"]) && words.only(&["left", "move"]) => steps(n, 0),
        [n] if words.has(&["down"]) && words.only(&["down", "move"]) => steps(0, n),
        [n] if words.has(&DIAGONAL) && words.only(&[&DIAGONAL[..], &["move", "take"]].concat()) => {
            steps(n, n)
        }
        _ => return Ok(false),
    };
    let reason = match to {
        None => "that is off the board",
        Some((a, b)) if a > x || b > y || (a, b) == (x, y) => {
            "the piece must move toward the corner (0,0)"
        }
        Some((a, b)) if a == x || b == y || (queen && x - a == y - b) => {
            return slide([a, b], visit).map(|()| true);
        }
        _ if queen => "the queen moves along a row, a column or a diagonal",
        _ => "the rook moves along a row or a column",
    };
    Err(Error::input(reason).into())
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

    offers!(HeapTheory, Presented, Stated);
}

impl HeapTheory for At<Rook> {
    fn acts_as_nim_heap(&self) -> bool {
        self.position.contains(&0)
    }
}

impl Presented for At<Rook> {
    fn scene(&self) -> Result<Option<Scene>> {
        board(&**self, self.position, "R")
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        read_slide(self.position, words, false, &mut self.game.erasing(sink))
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let [x, y] = self.position;
        let rule = match play {
            Play::Normal => {
                "The losing squares are the diagonal: every move leaves it, and from any other square one move returns to it."
            }
            Play::Misere => {
                "Under misère play the losing squares are (0,1), (1,0), and the diagonal from (2,2) on."
            }
        };
        let lost = if play == Play::Normal { x == y } else { misere_nim_value(&[x, y]) == 0 };
        let text = format!(
            "The rook's two coordinates are two Nim heaps. {rule} ({x},{y}) is {} of them.",
            if lost { "one" } else { "not one" }
        );
        Ok(Some(Lesson::preface(vec![Step::new("theorem", text)])))
    }
}

impl Stated for At<Rook> {
    fn rules(&self, _: usize) -> Result<String> {
        Ok(STRAIGHT_RULES.into())
    }
}
