//! Domineering: Left lays dominoes down the board, and Right lays them across.

mod bounds;
mod search;
#[cfg(test)]
mod tests;

use std::fmt;

use self::search::Dominoes;
use super::grid::dominoes::{self, FREE, label};
use super::grid::{Board, EMPTY, Legend, MOST_CELLS, Way};
use super::registry::{Entry, Slot};
use crate::engine::partizan::{Algebra, Form, PartizanTheory};
use crate::engine::winner::{OnBoard, Request};
use crate::error::Result;
use crate::position::{At, MoveSink, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Dyadic, Player};

pub(super) const DOMINEERING: Entry = Entry {
    name: "domineering",
    title: "Domineering",
    takes: &[(&[], &[Slot::Size]), (&[], &[Slot::Drawing("..#|...")])],
    rules: "Cover two free cells that are side by side: Left down the board, Right across it. In a \
            drawn board `.` is free, `#` is blocked and `|` ends a row.",
    example: "domineering(4x4)",
    partizan: true,
    sample: |rng| format!("domineering({})", Board::random(rng.u32(2..=3), rng.u32(3..=4), rng)),
    build: |call| LEGEND.build(call, Domineering),
};

const LEGEND: Legend = dominoes::legend("Domineering", MOST_CELLS);

/// Each block of four free cells in a patch multiplies the regions met by at least this.
const GROWTH: f64 = 1.6;

struct Domineering;

fn player(way: Way) -> Player {
    if way == Way::Down { Player::Left } else { Player::Right }
}

#[inline]
fn lay(board: &Board, way: Way, indexes: [u32; 2], visit: &mut impl Visitor<Board>) -> Visit {
    let after = board.with(indexes.map(|index| (index, EMPTY)));
    visit(Move::to(&after).by(player(way)).label(&|| label(indexes.map(|index| board.cell(index)))))
}

impl Ruleset for Domineering {
    type Position = Board;

    fn name(&self) -> &str {
        "domineering"
    }

    fn moves(&self, board: &Board, visit: &mut impl Visitor<Board>) -> Visit {
        [Way::Down, Way::Across].into_iter().try_for_each(|way| {
            board.pairs(way, [FREE; 2]).try_for_each(|indexes| lay(board, way, indexes, visit))
        })
    }

    fn write(&self, board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{board}")
    }

    #[inline]
    fn simplify(&self, board: &Board, part: &mut impl FnMut(&Board)) {
        board.regions(|region| part(&region));
    }

    fn effort(&self, board: &Board) -> Option<Effort> {
        let patch = f64::from(board.largest_patch(|block| block == [FREE; 4]));
        Some(Effort::new(GROWTH.powf(patch), patch))
    }

    fn is_partizan(&self, _: &Board) -> bool {
        true
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.transposed())
    }

    offers!(Presented, PartizanTheory, OnBoard);
}

impl Presented for At<Domineering> {
    fn noun(&self) -> &'static str {
        "board"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        self.position.scene(|way| Some(player(way))).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let board = &self.position;
        let visit = &mut self.game.erasing(sink);
        let meant = board.typed_dominoes(words)?;
        for &domino in &meant {
            lay(board, dominoes::way(domino), domino.map(|cell| board.index(cell)), visit)?;
        }
        Ok(!meant.is_empty())
    }
}

impl PartizanTheory for At<Domineering> {
    /// A line belongs to one player, who has a move for each two cells of it.
    fn value(&self, algebra: &mut Algebra, _: &mut Context) -> Result<Option<Form>> {
        let board = &self.position;
        let (height, width) = (i64::from(board.height()), i64::from(board.width()));
        let is_line = height.min(width) == 1 && board.cells().all(|cell| board.is_free(cell));
        is_line.then(|| algebra.number(Dyadic::from(height / 2 - width / 2))).transpose()
    }
}

impl OnBoard for At<Domineering> {
    fn lay_out(&self, request: &mut Request) {
        let Some(board) = self.position.within(u128::BITS) else { return };
        let shape @ [height, width, _] = [board.height(), board.width(), 0];
        if height * width <= u64::BITS {
            request.lay(shape, || Dominoes::<u64>::new(height, width), board.cells_with(FREE));
        } else {
            request.lay(shape, || Dominoes::<u128>::new(height, width), board.cells_with(FREE));
        }
    }
}
