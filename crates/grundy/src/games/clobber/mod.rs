//! Clobber: move one of your stones onto a neighbouring stone of the opponent's, which is removed.

mod search;

use std::fmt;

use self::search::Stones;
use super::grid::typed::{self, Direction};
use super::grid::{
    EMPTY, LEFT_PIECE, Legend, MOST_CELLS, Pieces, RIGHT_PIECE, Way, exchanged, owner,
};
use super::registry::{Entry, Slot};
use crate::dice::Dice;
use crate::engine::search::bits::Bits;
use crate::engine::winner::{OnBoard, Request};
use crate::error::{Error, Result};
use crate::position::{At, MoveSink, Presented, offers};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::Player;

pub(super) const CLOBBER: Entry = Entry {
    name: "clobber",
    title: "Clobber",
    takes: &[(&[], &[Slot::Drawing("xo|ox")]), (&[], &[Slot::Size])],
    rules: "Move one of your stones up, down, left or right onto a stone of the opponent's, which \
            is removed. Left has the `x` stones and Right the `o`; `.` is empty and `|` ends a row. \
            A size gives a full chequered board with `x` in the first cell.",
    example: r#"clobber("xox|oxo|xo.")"#,
    partizan: true,
    sample,
    build: |call| LEGEND.build(call, Clobber),
};

const LEGEND: Legend = Legend {
    title: "Clobber",
    most_cells: MOST_CELLS,
    letters: &[('.', EMPTY), ('x', LEFT_PIECE), ('o', RIGHT_PIECE)],
    hint: "`x` is Left's stone, `o` Right's, `.` an empty cell, and `|` ends a row",
    start: Some(|(row, column)| if (row ^ column) & 1 == 0 { LEFT_PIECE } else { RIGHT_PIECE }),
};

/// The first word of each is the one in labels.
const DIRECTIONS: [Direction; 4] = [
    (&["up", "u", "north", "n"], [-1, 0]),
    (&["left", "l", "west", "w"], [0, -1]),
    (&["right", "r", "east", "e"], [0, 1]),
    (&["down", "d", "south", "s"], [1, 0]),
];

/// Each chequered block of four stones in a patch multiplies the groups met by at least this.
const GROWTH: f64 = 3.0;

/// A line has few groups, but each stone of an alternating run multiplies the work on their values.
const LINE_GROWTH: f64 = 1.6;

/// A longer run is not refused for that, since the search for a winner needs no such work.
const LONGEST_WEIGHED: usize = 36;

fn sample(rng: &mut Dice) -> String {
    const MARKS: [u8; 7] = {
        let (x, o) = (LEFT_PIECE, RIGHT_PIECE);
        [x, x, x, o, o, o, EMPTY]
    };
    let (height, width) = [(1, 6), (1, 7), (2, 3), (2, 3)][rng.usize(..4)];
    let board = Pieces::new(height, width, |_| MARKS[rng.usize(..MARKS.len())]);
    format!("clobber({})", LEGEND.drawing(&board))
}

struct Clobber;

/// Who moves, and the indexes of the stone that moves and of the one that it takes.
type Capture = (Player, [u32; 2]);

/// Left's captures and then Right's.
fn captures(board: &Pieces) -> impl Iterator<Item = Capture> {
    [(Player::Left, LEFT_PIECE), (Player::Right, RIGHT_PIECE)].into_iter().flat_map(
        move |(player, own)| {
            let ways = [Way::Across, Way::Down].into_iter().flat_map(move |way| {
                let back = board.pairs(way, [exchanged(own), own]).map(|[to, from]| [from, to]);
                board.pairs(way, [own, exchanged(own)]).chain(back)
            });
            ways.map(move |indexes| (player, indexes))
        },
    )
}

fn label(board: &Pieces, indexes: [u32; 2]) -> String {
    let [from, to] = indexes.map(|index| board.cell(index));
    let step = [i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1)];
    let direction = DIRECTIONS.iter().find(|direction| direction.1 == step);
    format!("{}, {}", typed::cell_label(from), direction.map_or("", |direction| direction.0[0]))
}

#[inline]
fn make(board: &Pieces, (player, [from, to]): Capture, visit: &mut impl Visitor<Pieces>) -> Visit {
    let after = board.with([(from, EMPTY), (to, board.mark_at(from))]);
    visit(Move::to(&after).by(player).label(&|| label(board, [from, to])))
}

/// The capture of `row 2, column 3, up`, `2 3 u`, `2 3 to 1 3`, or `2 3` if that stone has one.
fn typed_capture(board: &Pieces, words: &MoveWords) -> Result<Option<Capture>> {
    let verbs = ["to", "move", "take", "takes", "clobber", "clobbers", "x", "onto"];
    let Some((from, to)) = typed::places(words, &DIRECTIONS, &verbs) else { return Ok(None) };
    let from = typed::marked_cell(board, from, "stone")?;
    let to = to.map(|to| typed::marked_cell(board, to, "stone to take")).transpose()?;
    to.map_or(Ok(()), |to| typed::side_by_side([from, to]))?;
    let mut meant = captures(board).filter(|&(_, [start, end])| {
        start == board.index(from) && to.is_none_or(|to| end == board.index(to))
    });
    match (meant.next(), meant.next()) {
        (Some(only), None) => Ok(Some(only)),
        (Some((_, one)), Some((_, other))) => Err(Error::input(format!(
            "that could be `{}` or `{}`",
            label(board, one),
            label(board, other)
        ))),
        (None, _) if to.is_some() => Err(Error::input("a stone cannot take one of its own side")),
        (None, _) => Err(Error::input("that stone has nothing to take")),
    }
}

impl Ruleset for Clobber {
    type Position = Pieces;

    fn name(&self) -> &str {
        "clobber"
    }

    fn moves(&self, board: &Pieces, visit: &mut impl Visitor<Pieces>) -> Visit {
        captures(board).try_for_each(|capture| make(board, capture, visit))
    }

    fn write(&self, board: &Pieces, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", LEGEND.drawing(board))
    }

    /// An empty cell stays empty, so groups of stones never meet.
    fn simplify(&self, board: &Pieces, part: &mut impl FnMut(&Pieces)) {
        board.regions(|group| part(&group.least_turn()));
    }

    fn effort(&self, board: &Pieces) -> Option<Effort> {
        let chequered = |[a, b, c, d]: [u8; 4]| {
            owner(a).is_some() && [b, c, d] == [exchanged(a), exchanged(a), a]
        };
        let patch = f64::from(board.largest_patch(chequered));
        if board.height().min(board.width()) > 1 {
            return Some(Effort::new(GROWTH.powf(patch), patch));
        }
        let marks: Vec<_> = board.cells().map(|cell| board.mark(cell)).collect();
        let runs = marks.chunk_by(|&a, &b| a != EMPTY && b == exchanged(a));
        let longest = runs.map(<[_]>::len).max().unwrap_or(0).min(LONGEST_WEIGHED);
        Some(Effort::new(1.0, LINE_GROWTH.powi(longest as i32)))
    }

    fn is_partizan(&self, _: &Pieces) -> bool {
        true
    }

    fn negative(&self, board: &Pieces) -> Option<Pieces> {
        Some(Pieces::new(board.height(), board.width(), |cell| exchanged(board.mark(cell))))
    }

    offers!(Presented, OnBoard);
}

impl Presented for At<Clobber> {
    fn noun(&self) -> &'static str {
        "board"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        let board = &self.position;
        let (mut scene, shapes) = board.pieces_scene(&LEGEND)?;
        for (player, indexes) in captures(board) {
            let [mover, taken] = indexes.map(|index| shapes[index as usize]);
            scene.place_by(player, label(board, indexes), mover, [taken]);
        }
        Ok(Some(scene))
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let board = &self.position;
        let Some(capture) = typed_capture(board, words)? else { return Ok(false) };
        make(board, capture, &mut self.game.erasing(sink)).map(|()| true)
    }
}

impl OnBoard for At<Clobber> {
    fn lay_out(&self, request: &mut Request) {
        // A line has so few different parts that numbering them is quicker.
        let board = self.position.within(u64::BITS).filter(|it| it.height().min(it.width()) > 1);
        let Some(board) = board else { return };
        let shape @ [height, width, _] = [board.height(), board.width(), 0];
        let [lefts, rights] = [LEFT_PIECE, RIGHT_PIECE].map(|mark| board.cells_with::<u64>(mark));
        let layers = [lefts | rights, lefts];
        if height * width <= u32::BITS {
            request.lay(shape, || Stones::new(height, width), u64::of_halves(layers));
        } else {
            request.lay(shape, || Stones::new(height, width), u128::of_halves(layers));
        }
    }
}
