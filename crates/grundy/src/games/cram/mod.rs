//! Cram: cover two free cells that are side by side. Either player may lay a domino either way.

mod board;
mod frame;
mod lesson;
#[cfg(test)]
mod tests;

use std::fmt;

use fastrand::Rng;

use super::arguments::{Argument, Given};
use super::registry::{Call, Entry};
use crate::engine::search::bitboard::{self, Question, Searched, Solved};
use crate::engine::search::bits::Bits;
use crate::error::{Error, Result};
use crate::explain::steps::Lesson;
use crate::position::Position;
use crate::ruleset::Ruleset;
use crate::ruleset::context::Context;
use crate::ruleset::meter::Meter;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::value::{Outcome, Play};
use board::{Board, Cell, MOST_CELLS};
use frame::Frame;

pub(super) const CRAM: Entry = Entry {
    name: "cram",
    title: "Cram",
    usage: r#"cram(ROWS x COLUMNS) or cram("..#|...")"#,
    rules: "Cover two free cells that are side by side, across or down. In a drawn board `.` is \
            free, `#` is blocked and `|` ends a row. A board has at most 128 cells.",
    example: "cram(3x5)",
    partizan: false,
    sample,
    build,
};

/// With more free cells than this in a region, a search of every move can take hours.
const MOST_CELLS_TO_LIST: u32 = 48;

fn sample(rng: &mut Rng) -> String {
    let whole = Board::empty(rng.u32(2..=3), rng.u32(3..=4));
    format!("cram({})", Board { free: whole.free & (rng.u128(..) | rng.u128(..)), ..whole })
}

fn build(call: &mut Call) -> Result<Position> {
    call.no_parameters()?;
    let board = match &call.arguments.items[..] {
        [size @ Argument { given: Given::Size(height, width), .. }] => {
            let side = |side: i128| size.within_range(side, "a side of the board");
            sized(side(*height)?, side(*width)?, size)?
        }
        [drawing @ Argument { given: Given::Text(text), .. }] => drawn(text, drawing)?,
        _ => return Err(call.misuse(&call.arguments, "a size, or one board drawn in quotes")),
    };
    Ok(call.game(Cram).at(board))
}

fn sized(height: u64, width: u64, argument: &Argument) -> Result<Board> {
    match height.saturating_mul(width) {
        0 => Err(argument.refuse("a board has at least one row and one column")),
        cells if cells > MOST_CELLS.into() => Err(argument.refuse(format!(
            "a Cram board has at most {MOST_CELLS} cells, and this one is {height}x{width}"
        ))),
        _ => Ok(Board::empty(height as u32, width as u32)),
    }
}

fn drawn(text: &str, argument: &Argument) -> Result<Board> {
    // `|` ends a row, so the last row may have one too.
    let rows: Vec<&str> = text.strip_suffix('|').unwrap_or(text).split('|').collect();
    let mut start = 0;
    let refuse = |part: std::ops::Range<usize>, message: String| {
        // Only text that stands there as it was typed has places of its own.
        let (span, typed) = (&argument.span, argument.span.len() == text.len() + 2);
        let span = if typed {
            span.start + 1 + part.start..span.start + 1 + part.end
        } else {
            span.clone()
        };
        Error::input(message).at(span)
    };
    for (index, row) in rows.iter().enumerate() {
        if let Some((at, mark)) = row.char_indices().find(|(_, mark)| !matches!(mark, '.' | '#')) {
            let message =
                format!("row {}, column {} of the board holds {mark:?}", index + 1, at + 1);
            return Err(refuse(start + at..start + at + mark.len_utf8(), message)
                .with_hint("`.` is a free cell, `#` a blocked one, and `|` ends a row"));
        }
        if row.len() != rows[0].len() {
            let (length, first) = (row.len(), rows[0].len());
            let message = format!("row {} has length {length}, and row 1 has {first}", index + 1);
            return Err(
                refuse(start..start + length, message).with_hint("fill short rows with `#`")
            );
        }
        start += row.len() + 1;
    }
    let whole = sized(rows.len() as u64, rows[0].len() as u64, argument)?;
    let free =
        rows.concat().bytes().rev().fold(0, |free, mark| free << 1 | u128::from(mark == b'.'));
    Ok(Board { free, ..whole })
}

struct Cram;

fn label([(row, column), other]: [Cell; 2]) -> String {
    let way = if other.0 == row { "across" } else { "down" };
    format!("row {}, column {}, {way}", row + 1, column + 1)
}

fn lay(board: &Board, domino: [Cell; 2], visit: &mut impl Visitor<Board>) -> Visit {
    visit(Move::to(&board.covered(domino)).label(&|| label(domino)))
}

/// The searches so far. Boards that fit the same frame share one.
#[derive(Default)]
struct Frames {
    narrow: Vec<Solved<Frame<u64>>>,
    wide: Vec<Solved<Frame<u128>>>,
}

impl Frames {
    fn answer(&mut self, board: &Board, question: Question, meter: &Meter) -> Result<u64> {
        // Lone cells would only make the frame larger.
        let free = board.regions().fold(0, |free, region| free | region.free);
        let board = Board { free, ..*board }.trimmed();
        if board.height * board.width <= u64::BITS {
            answer_in(&mut self.narrow, &board, question, meter)
        } else {
            answer_in(&mut self.wide, &board, question, meter)
        }
    }
}

fn answer_in<B: Bits>(
    frames: &mut Vec<Solved<Frame<B>>>,
    board: &Board,
    question: Question,
    meter: &Meter,
) -> Result<u64> {
    let fitting =
        frames.iter().enumerate().filter(|(_, f)| f.rules.holds(board.height, board.width));
    let index = fitting.max_by_key(|(_, frame)| frame.search.nodes).map(|(index, _)| index);
    let index = index.unwrap_or_else(|| {
        frames.push(Solved::new(Frame::new(board.height)));
        frames.len() - 1
    });
    let (frame, mut parts) = (&mut frames[index], Vec::new());
    let heap = frame.rules.split(frame.rules.place(board.free_cells()), |part| parts.push(part));
    frame.answer(&parts, heap, question, meter)
}

impl Searched for Cram {
    fn ask(&self, board: &Board, question: Question, cx: &mut Context) -> Result<u64> {
        cx.tick(16)?;
        cx.table(|_| Frames::default(), |frames, cx| frames.answer(board, question, cx.meter))
    }

    fn is_vast(&self, board: &Board) -> bool {
        board.regions().any(|region| region.free.count() > MOST_CELLS_TO_LIST)
    }
}

impl Ruleset for Cram {
    type Position = Board;

    fn name(&self) -> &str {
        "cram"
    }

    fn moves(&self, board: &Board, visit: &mut impl Visitor<Board>) -> Visit {
        board.dominoes().try_for_each(|domino| lay(board, domino, visit))
    }

    fn write(&self, board: &Board, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{board}")
    }

    fn noun(&self, _: &Board) -> &'static str {
        "board"
    }

    fn scene(&self, board: &Board) -> Result<Option<Scene>> {
        lesson::scene(board).map(Some)
    }

    fn read_move(
        &self,
        board: &Board,
        words: &MoveWords,
        visit: &mut impl Visitor<Board>,
    ) -> Shortcut {
        let Some(domino) = lesson::typed_domino(board, words)? else { return Ok(false) };
        lay(board, domino, visit).map(|()| true)
    }

    fn lesson(&self, board: &Board, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        Ok(lesson::lesson(board).filter(|_| play == Play::Normal))
    }

    fn simplify(&self, board: &Board, part: &mut impl FnMut(&Board)) {
        board.regions().for_each(|region| part(&region.least_image()));
    }

    fn normal_nimber(&self, board: &Board, cx: &mut Context) -> Result<Option<u64>> {
        bitboard::nimber(self, board, cx).map(Some)
    }

    fn normal_moves_to(
        &self,
        board: &Board,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<Board>,
    ) -> Shortcut {
        bitboard::moves_to(self, board, nimber, cx, visit)
    }

    fn outcome_alone(
        &self,
        board: &Board,
        play: Play,
        cx: &mut Context,
    ) -> Result<Option<Outcome>> {
        (play == Play::Normal).then(|| bitboard::outcome(self, board, cx)).transpose()
    }

    fn winning_moves_alone(
        &self,
        board: &Board,
        play: Play,
        cx: &mut Context,
        visit: &mut impl Visitor<Board>,
    ) -> Shortcut {
        if play == Play::Normal { self.normal_moves_to(board, 0, cx, visit) } else { Ok(false) }
    }
}
