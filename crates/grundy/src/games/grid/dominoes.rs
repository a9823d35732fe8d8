//! Dominoes on a board of free and blocked cells, for Cram and Domineering.

use std::fmt;

use super::Legend;
use super::board::{Board, Cell, EMPTY, Mark, Way};
use super::typed::{self, Direction};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;
use crate::value::Player;

pub(crate) const FREE: Mark = 1;

/// Two neighbouring cells, in reading order.
pub(crate) type Domino = [Cell; 2];

pub(crate) const fn legend(title: &'static str, most_cells: u32) -> Legend {
    Legend {
        title,
        most_cells,
        letters: &[('#', EMPTY), ('.', FREE)],
        hint: "`.` is a free cell, `#` a blocked one, and `|` ends a row",
        start: Some(|_| FREE),
    }
}

pub(crate) fn way([first, second]: Domino) -> Way {
    if first.0 == second.0 { Way::Across } else { Way::Down }
}

pub(crate) fn label(domino: Domino) -> String {
    let way = if way(domino) == Way::Across { "across" } else { "down" };
    format!("{}, {way}", typed::cell_label(domino[0]))
}

impl Board {
    /// A board with about a quarter of its cells blocked.
    pub(crate) fn random(height: u32, width: u32, rng: &mut Dice) -> Board {
        let free = rng.u128(..) | rng.u128(..);
        Board::new(height, width, |(row, column)| {
            (free >> ((row * width + column) % 128)) as Mark & 1
        })
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.mark(cell) == FREE
    }

    /// The dominoes that fit, in reading order.
    pub(crate) fn dominoes(&self) -> impl Iterator<Item = Domino> {
        self.marked().flat_map(|cell| self.dominoes_from(cell))
    }

    fn dominoes_from(&self, (row, column): Cell) -> impl Iterator<Item = Domino> {
        let seconds = [(row, column + 1), (row + 1, column)].into_iter();
        seconds.filter(|&second| self.is_free(second)).map(move |second| [(row, column), second])
    }

    pub(crate) fn covered(&self, domino: Domino) -> Board {
        self.with(domino.map(|cell| (self.index(cell), EMPTY)))
    }

    /// The picture, in which a domino is clicked on its first cell.
    pub(crate) fn scene(&self, player: impl Fn(Way) -> Option<Player>) -> Result<Scene> {
        let figure = |mark| if mark == FREE { Figure::Square } else { Figure::Blocked };
        let mut scene = self.squares(true, figure)?;
        for domino in self.dominoes() {
            let shapes = domino.map(|cell| self.index(cell) as usize);
            scene.place_by(player(way(domino)), label(domino), shapes[0], shapes);
        }
        Ok(scene)
    }

    /// The domino of `row 2, column 3, down`, `2 3 v`, or both of its cells: `2 3 3 3`. For a cell
    /// alone, those that start there. None if the words are not understood.
    pub(crate) fn typed_dominoes(&self, words: &MoveWords) -> Result<Vec<Domino>> {
        const WAYS: [Direction; 2] = [
            (&["across", "a", "h", "horizontal", "right"], [0, 1]),
            (&["down", "d", "v", "vertical"], [1, 0]),
        ];
        let free = |place| typed::marked_cell(self, place, "free cell");
        match typed::places(words, &WAYS, &["to", "cover"]) {
            None => Ok(Vec::new()),
            Some((one, Some(other))) => {
                let domino = [free(one.min(other))?, free(one.max(other))?];
                typed::side_by_side(domino).map(|()| vec![domino])
            }
            Some((first, None)) => {
                let cell = free(first)?;
                let dominoes: Vec<Domino> = self.dominoes_from(cell).collect();
                if dominoes.is_empty() {
                    let message = format!("no domino starts at {}", typed::cell_label(cell));
                    return Err(Error::input(message).with_hint("name its top or left cell"));
                }
                Ok(dominoes)
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells().all(|cell| self.is_free(cell)) {
            true => write!(f, "{}x{}", self.height(), self.width()),
            false => legend("", 0).drawing(self).fmt(f),
        }
    }
}
