//! A move between two cells, as a person types it.

use super::board::{Board, Cell, EMPTY};
use crate::error::{Error, Result};
use crate::ruleset::words::MoveWords;

/// A row and a column, counted from 1, which need not be on the board.
pub(crate) type Place = (u64, u64);

/// The words for a direction, and the rows and columns that it goes.
pub(crate) type Direction = (&'static [&'static str], [i64; 2]);

/// The cell of `row 2, column 3`, `r2 c3` or `2 3`, and a second cell if one of `directions` or
/// two more numbers give it. `None` if anything else was typed but `verbs`.
pub(crate) fn places(
    words: &MoveWords,
    directions: &[Direction],
    verbs: &[&str],
) -> Option<(Place, Option<Place>)> {
    let mut rest = words.clone();
    let mut named = || {
        rest.take_after(&["row", "r"]).map(|row| (row, rest.take_after(&["column", "col", "c"])))
    };
    let named = [named(), named()];
    let known = directions.iter().flat_map(|direction| direction.0).chain(verbs);
    if !rest.only(&known.copied().collect::<Vec<_>>()) {
        return None;
    }
    let (first, second) = match (named, &rest.numbers()[..]) {
        ([Some((row, Some(column))), None], &[]) | ([None, None], &[row, column]) => {
            ((row, column), None)
        }
        ([Some((row, Some(column))), Some((to_row, Some(to_column)))], &[])
        | ([None, None], &[row, column, to_row, to_column]) => {
            ((row, column), Some((to_row, to_column)))
        }
        _ => return None,
    };
    let mut given = directions.iter().filter(|direction| rest.has(direction.0));
    match (given.next(), given.next(), second) {
        (None, _, _) => Some((first, second)),
        (Some(&(_, [down, across])), None, None) => {
            let second =
                (first.0.saturating_add_signed(down), first.1.saturating_add_signed(across));
            Some((first, Some(second)))
        }
        _ => None,
    }
}

/// The marked cell at a place. `what` is the game's word for one.
pub(crate) fn marked_cell<const LAYERS: usize>(
    board: &Board<LAYERS>,
    (row, column): Place,
    what: &str,
) -> Result<Cell> {
    let index = |number: u64| u32::try_from(number.checked_sub(1)?).ok();
    let cell = index(row).zip(index(column)).filter(|&cell| board.mark(cell) != EMPTY);
    cell.ok_or_else(|| Error::input(format!("there is no {what} at row {row}, column {column}")))
}

pub(crate) fn side_by_side([one, other]: [Cell; 2]) -> Result<()> {
    match one.0.abs_diff(other.0) + one.1.abs_diff(other.1) {
        1 => Ok(()),
        _ => Err(Error::input("those two cells are not side by side")),
    }
}

/// A cell as moves name it.
pub(crate) fn cell_label((row, column): Cell) -> String {
    format!("row {}, column {}", row + 1, column + 1)
}
