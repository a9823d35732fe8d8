//! A board as a size or as a drawing in quotes.

use std::fmt;
use std::ops::Range;

use super::board::{Board, Cell, Mark};
use crate::error::{Error, Result};
use crate::games::arguments::{Argument, Given};
use crate::games::registry::Call;
use crate::position::Position;
use crate::ruleset::Ruleset;

/// A move copies the board and splits it, so a much larger one would keep a search from stopping
/// promptly.
pub(crate) const MOST_CELLS: u32 = 4096;

/// How one game's boards are written.
pub(crate) struct Legend {
    pub(crate) title: &'static str,
    /// At most [`MOST_CELLS`].
    pub(crate) most_cells: u32,
    /// The letter of each mark, [`EMPTY`](super::EMPTY) first. Either case is read.
    pub(crate) letters: &'static [(char, Mark)],
    /// What the letters mean.
    pub(crate) hint: &'static str,
    /// What a board that is given by its size holds. A game without this has only one row.
    pub(crate) start: Option<fn(Cell) -> Mark>,
}

impl Legend {
    /// The position of a game whose only argument is its board.
    pub(crate) fn build<const LAYERS: usize>(
        &self,
        call: &mut Call,
        ruleset: impl Ruleset<Position = Board<LAYERS>>,
    ) -> Result<Position> {
        call.no_parameters()?;
        let board = match (&call.arguments.items[..], self.start) {
            ([size @ Argument { given: Given::Size(height, width), .. }], Some(start)) => {
                let side = |side: i128| size.within_range(side, "a side of the board");
                self.sized(side(*height)?, side(*width)?, size, start)
            }
            ([drawing @ Argument { given: Given::Text(text), .. }], _) => self.drawn(text, drawing),
            (_, None) => Err(call.misuse(&call.arguments, "one row drawn in quotes")),
            _ => Err(call.misuse(&call.arguments, "a size, or one board drawn in quotes")),
        }?;
        Ok(call.game(ruleset).at(board))
    }

    fn sized<const LAYERS: usize>(
        &self,
        height: u64,
        width: u64,
        argument: &Argument,
        mark: impl Fn(Cell) -> Mark,
    ) -> Result<Board<LAYERS>> {
        let Legend { title, most_cells, .. } = *self;
        match height.saturating_mul(width) {
            0 => Err(argument.refuse("a board has at least one row and one column")),
            cells if cells > most_cells.into() => Err(argument.refuse(format!(
                "a {title} board has at most {most_cells} cells, and this one is {height}x{width}"
            ))),
            _ => Ok(Board::new(height as u32, width as u32, mark)),
        }
    }

    fn drawn<const LAYERS: usize>(&self, text: &str, argument: &Argument) -> Result<Board<LAYERS>> {
        let rows: Vec<&str> = match self.start {
            // `|` ends a row, so the last row may have one too.
            Some(_) => text.strip_suffix('|').unwrap_or(text).split('|').collect(),
            None => vec![text],
        };
        let refuse = |part: Range<usize>, message: String| {
            // Only text that stands there as it was typed has places of its own.
            let (span, typed) = (&argument.span, argument.span.len() == text.len() + 2);
            let inside = span.start + 1 + part.start..span.start + 1 + part.end;
            Error::input(message).at(if typed { inside } else { span.clone() })
        };
        let (mut start, mut marks) = (0, Vec::new());
        for (number, row) in (1..).zip(&rows) {
            for (at, letter) in row.char_indices() {
                let known = self.letters.iter().find(|known| known.0.eq_ignore_ascii_case(&letter));
                let Some(&(_, mark)) = known else {
                    let place = match self.start {
                        Some(_) => format!("row {number}, column {}", at + 1),
                        None => format!("square {}", at + 1),
                    };
                    let message = format!("{place} of the board holds {letter:?}");
                    let part = start + at..start + at + letter.len_utf8();
                    return Err(refuse(part, message).with_hint(self.hint));
                };
                marks.push(mark);
            }
            let (length, first) = (row.len(), rows[0].len());
            if length != first {
                let message = format!("row {number} has length {length}, and row 1 has {first}");
                let hint = format!("fill short rows with `{}`", self.letters[0].0);
                return Err(refuse(start..start + length, message).with_hint(hint));
            }
            start += length + 1;
        }
        let width = rows[0].len();
        let mark = |(row, column): Cell| marks[row as usize * width + column as usize];
        self.sized(rows.len() as u64, width as u64, argument, mark)
    }

    pub(crate) fn letter(&self, mark: Mark) -> char {
        self.letters.iter().find(|known| known.1 == mark).unwrap_or(&self.letters[0]).0
    }

    /// The board as a drawing in quotes.
    pub(crate) fn drawing<const LAYERS: usize>(&self, board: &Board<LAYERS>) -> impl fmt::Display {
        let letter = |cell| self.letter(board.mark(cell));
        let row = |row| (0..board.width()).map(|column| letter((row, column))).collect();
        format!("\"{}\"", (0..board.height()).map(row).collect::<Vec<String>>().join("|"))
    }
}
