//! Cram for a person: its picture, how a domino is typed, and the mirror argument.

use super::board::{Board, Cell};
use super::label;
use crate::error::{Error, Result};
use crate::explain::steps::{Lesson, Step};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;

pub(super) fn scene(board: &Board) -> Result<Scene> {
    let (height, width) = (u64::from(board.height), u64::from(board.width));
    let mut scene = Scene::new(width + 1, height + 1)?;
    for cell in (0..board.height).flat_map(|row| (0..board.width).map(move |column| (row, column)))
    {
        let figure = if board.is_free(cell) { Figure::Square } else { Figure::Blocked };
        scene.put(figure, u64::from(cell.1) + 1, u64::from(cell.0) + 1, "");
    }
    for domino in board.dominoes() {
        let shapes = domino.map(|(row, column)| (row * board.width + column) as usize);
        scene.place(label(domino), shapes[0], shapes);
    }
    (1..=width).for_each(|column| _ = scene.put(Figure::Label, column, 0, column.to_string()));
    (1..=height).for_each(|row| _ = scene.put(Figure::Label, 0, row, row.to_string()));
    Ok(scene)
}

/// The domino of `row 2, column 3, down`, `2 3 v`, or both of its cells: `2 3 3 3`.
pub(super) fn typed_domino(board: &Board, words: &MoveWords) -> Result<Option<[Cell; 2]>> {
    const ACROSS: [&str; 5] = ["across", "a", "h", "horizontal", "right"];
    const DOWN: [&str; 4] = ["down", "d", "v", "vertical"];
    let (across, down) = (words.has(&ACROSS), words.has(&DOWN));
    let mut rest = words.clone();
    let named = (rest.take_after(&["row", "r"]), rest.take_after(&["column", "col", "c"]));
    if !rest.only(&[&ACROSS[..], &DOWN, &["to", "cover"]].concat()) {
        return Ok(None);
    }
    let mut cells = match (named, &rest.numbers()[..]) {
        ((Some(row), Some(column)), &[]) | ((None, None), &[row, column]) if across != down => {
            [(row, column), (row.saturating_add(down.into()), column.saturating_add(across.into()))]
        }
        ((None, None), &[row, column, to_row, to_column]) if !across && !down => {
            [(row, column), (to_row, to_column)]
        }
        _ => return Ok(None),
    };
    cells.sort_unstable();
    let free = |(row, column): (u64, u64)| {
        let index = |number: u64| u32::try_from(number.checked_sub(1)?).ok();
        let cell = index(row).zip(index(column)).filter(|&cell| board.is_free(cell));
        cell.ok_or_else(|| {
            Error::input(format!("there is no free cell at row {row}, column {column}"))
        })
    };
    let domino = [free(cells[0])?, free(cells[1])?];
    match board.dominoes().any(|legal| legal == domino) {
        true => Ok(Some(domino)),
        false => Err(Error::input("those two cells are not side by side")),
    }
}

/// The argument for normal play, if a half turn keeps the free cells and fixes none of them.
pub(super) fn lesson(board: &Board) -> Option<Lesson> {
    const MIRROR: &str = "Answer each domino with its image under that turn. The image is always \
                          free, so the opponent runs out of moves first.";
    let Board { height, width, .. } = *board;
    let turned = |(row, column): Cell| (height - 1 - row, width - 1 - column);
    let middle = ((height - 1) / 2, (width - 1) / 2);
    if !board.free_cells().all(|cell| board.is_free(turned(cell))) {
        return None;
    }
    let opening = match (board.is_free(middle), height % 2 + width % 2) {
        (false, _) | (_, 0) => "A half turn maps the free cells onto themselves, and no domino \
                                overlaps its own image. So the second player wins."
            .to_owned(),
        (true, 1) => format!(
            "A half turn maps the free cells onto themselves, and only the middle domino overlaps \
             its own image. The first player wins by laying it: {}.",
            label([middle, turned(middle)])
        ),
        _ => return None,
    };
    Some(Lesson::whole(vec![Step::new("mirror", opening), Step::new("mirror", MIRROR)]))
}
