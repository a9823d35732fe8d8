//! Toads and Frogs: toads move right and frogs left, by a step or by a jump over one of the others.

mod search;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

use self::search::{Row, Squares};
use super::grid::{
    EMPTY, LEFT_PIECE as TOAD, Legend, MOST_CELLS, Mark, Pieces, RIGHT_PIECE as FROG, exchanged,
};
use super::registry::{Entry, Slot};
use crate::dice::Dice;
use crate::engine::partizan::{Algebra, Form, PartizanTheory};
use crate::engine::winner::{OnBoard, Request};
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Dyadic, Player};

pub(super) const TOADS: Entry = Entry {
    name: "toads",
    title: "Toads and Frogs",
    takes: &[(&[], &[Slot::Drawing("TT.FF")])],
    rules: "Left moves a toad `T` to the right, and Right a frog `F` to the left. It steps onto the \
            next square if that is empty (`.`), or jumps over one of the other kind onto an empty \
            square.",
    example: r#"toads("TTT..FFF")"#,
    partizan: true,
    sample,
    build: |call| LEGEND.build(call, Toads),
};

const LEGEND: Legend = Legend {
    title: "Toads and Frogs",
    most_cells: MOST_CELLS,
    letters: &[('.', EMPTY), ('T', TOAD), ('F', FROG)],
    hint: "`T` is a toad, `F` a frog and `.` an empty square; add rows with `+`",
    start: None,
};

fn sample(rng: &mut Dice) -> String {
    let counts = [(TOAD, rng.usize(1..=3)), (EMPTY, rng.usize(1..=2)), (FROG, rng.usize(1..=3))];
    let mut squares: Vec<Mark> = counts.iter().flat_map(|&(mark, n)| vec![mark; n]).collect();
    for _ in 0..rng.usize(..4) {
        let square = rng.usize(1..squares.len());
        squares.swap(square - 1, square);
    }
    format!("toads({})", LEGEND.drawing(&row_of(&squares)))
}

struct Toads;

/// Who moves, from which square and to which.
type Hop = (Player, [u32; 2]);

fn squares(row: &Pieces) -> SmallVec<[Mark; 64]> {
    (0..row.width()).map(|square| row.mark_at(square)).collect()
}

fn row_of(squares: &[Mark]) -> Pieces {
    Pieces::new(1, squares.len() as u32, |(_, square)| squares[square as usize])
}

/// The one move of the piece on a square, if it has one.
#[inline]
fn hop(row: &Pieces, from: u32) -> Option<Hop> {
    let own = row.mark_at(from);
    let (player, step) = match own {
        TOAD => (Player::Left, 1),
        FROG => (Player::Right, -1),
        _ => return None,
    };
    let after = |square: u32| square.checked_add_signed(step).filter(|&next| next < row.width());
    let next = after(from)?;
    let to = if row.mark_at(next) == exchanged(own) { after(next)? } else { next };
    (row.mark_at(to) == EMPTY).then_some((player, [from, to]))
}

fn hops(row: &Pieces) -> impl Iterator<Item = Hop> {
    (0..row.width()).filter_map(|from| hop(row, from))
}

fn label([from, to]: [u32; 2]) -> String {
    format!("square {} to {}", from + 1, to + 1)
}

#[inline]
fn make(row: &Pieces, (player, [from, to]): Hop, visit: &mut impl Visitor<Pieces>) -> Visit {
    let after = row.with([(from, EMPTY), (to, row.mark_at(from))]);
    visit(Move::to(&after).by(player).label(&|| label([from, to])))
}

/// The squares of a run of pieces that can never move or be jumped: those from its first two toads
/// to its last two frogs. An end of the row stops a piece as either pair does.
fn jam(squares: &[Mark], run: Range<usize>) -> Option<Range<usize>> {
    let pairs =
        |mark| (run.start + 1..run.end).filter(move |&at| squares[at - 1..=at] == [mark; 2]);
    let (at_start, at_end) = (run.start == 0, run.end == squares.len());
    let start = if at_start { Some(0) } else { pairs(TOAD).next().map(|at| at - 1) };
    let end = if at_end { Some(run.end) } else { pairs(FROG).next_back().map(|at| at + 1) };
    let lone = |square: usize, mark| usize::from(squares[square] == mark);
    let start = start.or_else(|| at_end.then(|| run.end - lone(run.end - 1, TOAD)))?;
    let end = end.or_else(|| at_start.then(|| lone(0, FROG)))?;
    (start < end).then_some(start..end)
}

/// Passes on the stretches of a row that play by themselves, without the squares that no piece
/// can reach.
fn stretches(squares: &[Mark], mut stretch: impl FnMut(&[Mark])) {
    let mut between_jams = |open: &[Mark]| {
        let first_toad = open.iter().position(|&mark| mark == TOAD).unwrap_or(open.len());
        let frogs_end = open.iter().rposition(|&mark| mark == FROG).map_or(0, |frog| frog + 1);
        // Toads and frogs that have all passed each other do not meet again.
        let sides = match first_toad < frogs_end {
            true => [open, &[]],
            false => [&open[..frogs_end], &open[first_toad..]],
        };
        sides.into_iter().filter(|side| !side.is_empty()).for_each(&mut stretch);
    };
    let (mut open, mut start) = (0, 0);
    for run in squares.split(|&mark| mark == EMPTY) {
        if !run.is_empty()
            && let Some(jam) = jam(squares, start..start + run.len())
        {
            between_jams(&squares[open..jam.start]);
            open = jam.end;
        }
        start += run.len() + 1;
    }
    between_jams(&squares[open..]);
}

/// The move of `square 3 to 4`, `3 4`, `3`, or of each player `to 4`.
fn typed_hops(row: &Pieces, words: &MoveWords) -> Result<Vec<Hop>> {
    const WORDS: [&str; 12] =
        ["square", "cell", "to", "move", "step", "slide", "jump", "hop", "toad", "frog", "t", "f"];
    let mut rest = words.clone();
    let (from, to) = match (rest.take_after(&["to"]), &rest.numbers()[..]) {
        _ if !words.only(&WORDS) => return Ok(Vec::new()),
        (Some(to), []) => (None, Some(to)),
        (to, &[from]) => (Some(from), to),
        (None, &[from, to]) => (Some(from), Some(to)),
        _ => return Ok(Vec::new()),
    };
    let barred = [(["frog", "f"], Player::Left), (["toad", "t"], Player::Right)];
    let fits = |&(player, squares): &Hop| {
        let is = |typed: Option<u64>, square: u32| typed.is_none_or(|n| n == u64::from(square) + 1);
        is(from, squares[0])
            && is(to, squares[1])
            && !barred.iter().any(|(kind, other)| player == *other && words.has(kind))
    };
    let meant: Vec<Hop> = hops(row).filter(fits).collect();
    if meant.is_empty() {
        let way = |word, square: Option<u64>| square.map(|n| format!(" {word} square {n}"));
        let ways: String = way("from", from).into_iter().chain(way("to", to)).collect();
        return Err(Error::input(format!("there is no such move{ways}"))
            .with_hint(format!("the squares are numbered 1 to {} from the left", row.width())));
    }
    Ok(meant)
}

impl Ruleset for Toads {
    type Position = Pieces;

    fn name(&self) -> &str {
        "toads"
    }

    fn moves(&self, row: &Pieces, visit: &mut impl Visitor<Pieces>) -> Visit {
        hops(row).try_for_each(|hop| make(row, hop, visit))
    }

    fn write(&self, row: &Pieces, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", LEGEND.drawing(row))
    }

    fn simplify(&self, row: &Pieces, part: &mut impl FnMut(&Pieces)) {
        let squares = squares(row);
        stretches(&squares, |stretch| match stretch.len() == squares.len() {
            true => part(row),
            false => part(&row_of(stretch)),
        });
    }

    /// The toads and frogs that face each other over a gap can spread over it in every way.
    fn effort(&self, row: &Pieces) -> Option<Effort> {
        let mut most: f64 = 1.0;
        stretches(&squares(row), |stretch| {
            let runs: Vec<&[Mark]> = stretch.chunk_by(|a, b| a == b).collect();
            for window in runs.windows(3) {
                if [window[0][0], window[1][0], window[2][0]] == [TOAD, EMPTY, FROG] {
                    let (pieces, gap) = (window[0].len() + window[2].len(), window[1].len());
                    most = most.max((1..=gap).map(|k| (pieces + k) as f64 / k as f64).product());
                }
            }
        });
        Some(Effort::new(most, 2.0))
    }

    fn is_partizan(&self, _: &Pieces) -> bool {
        true
    }

    fn negative(&self, row: &Pieces) -> Option<Pieces> {
        Some(row_of(&squares(row).into_iter().rev().map(exchanged).collect::<Vec<_>>()))
    }

    offers!(Presented, PartizanTheory, OnBoard);
}

impl Presented for At<Toads> {
    fn noun(&self) -> &'static str {
        "row"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        let row = &self.position;
        let (mut scene, shapes) = row.pieces_scene(&LEGEND)?;
        for (player, squares) in hops(row) {
            let piece = shapes[squares[0] as usize];
            scene.place_by(player, label(squares), piece, [piece]);
        }
        Ok(Some(scene))
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let row = &self.position;
        let visit = &mut self.game.erasing(sink);
        let meant = typed_hops(row, words)?;
        meant.iter().try_for_each(|&hop| make(row, hop, visit)).map(|()| !meant.is_empty())
    }
}

impl PartizanTheory for At<Toads> {
    /// With no jump left, each piece steps once into each empty square ahead of it.
    fn value(&self, algebra: &mut Algebra, _: &mut Context) -> Result<Option<Form>> {
        let row = &self.position;
        let (mut toads, mut gaps, mut lead) = (0, 0, 0i64);
        for square in 0..row.width() {
            match row.mark_at(square) {
                FROG if toads > 0 => return Ok(None),
                FROG => lead -= gaps,
                TOAD => toads += 1,
                _ => (gaps, lead) = (gaps + 1, lead + toads),
            }
        }
        algebra.number(Dyadic::from(lead)).map(Some)
    }
}

impl OnBoard for At<Toads> {
    fn lay_out(&self, request: &mut Request) {
        let (row, length) = (&self.position, self.position.width());
        if length > u64::BITS {
            return;
        }
        let [toads, frogs, empty] = [TOAD, FROG, EMPTY].map(|mark| row.cells_with(mark));
        let squares = Squares { toads, frogs, empty };
        if length <= u32::BITS {
            request.lay([0; 3], Row::<u64>::default, squares.key());
        } else {
            request.lay([0; 3], Row::<u128>::default, squares.key());
        }
    }
}
