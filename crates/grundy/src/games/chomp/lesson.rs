//! Chomp for a person: its picture, how a bite is typed, and the three classroom arguments.

use super::bar::{Bar, Block};
use crate::error::{Error, Result};
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::scene::{Figure, Scene};
use crate::ruleset::words::MoveWords;

/// Each square lists those that go with it, so the picture grows as the square of this.
const MOST_SQUARES: u64 = 2500;

pub(super) fn scene(bar: &Bar) -> Result<Scene> {
    let width = bar.width();
    let mut scene = Scene::new(width.saturating_add(1), bar.height().saturating_add(1))?;
    if bar.rows().sum::<u64>() > MOST_SQUARES {
        return Err(Error::limit(format!(
            "a picture shows at most {MOST_SQUARES} squares of chocolate"
        )));
    }
    let squares: Vec<(u64, u64)> = bar
        .rows()
        .zip(1..)
        .flat_map(|(length, row)| (1..=length).map(move |column| (row, column)))
        .collect();
    for (index, &(row, column)) in squares.iter().enumerate() {
        scene.put(if index == 0 { Figure::Poison } else { Figure::Chocolate }, column, row, "");
        if index > 0 {
            let eaten = (index..squares.len()).filter(|&other| squares[other].1 >= column);
            scene.place(format!("row {row}, column {column}"), index, eaten);
        }
    }
    (1..=width).for_each(|column| _ = scene.put(Figure::Label, column, 0, column.to_string()));
    (1..=bar.height()).for_each(|row| _ = scene.put(Figure::Label, 0, row, row.to_string()));
    Ok(scene)
}

/// The row and column of `row 2, column 3`, `column 3 row 2`, `r2c3` or `2 3`.
pub(super) fn typed_square(bar: &Bar, words: &MoveWords) -> Result<Option<(u64, u64)>> {
    let mut words = words.clone();
    let named = (words.take_after(&["row", "r"]), words.take_after(&["column", "col", "c"]));
    let (row, column) = match (named, &words.numbers()[..]) {
        _ if !words.only(&["eat", "bite", "chomp", "take", "square", "x"]) => return Ok(None),
        ((Some(row), Some(column)), []) => (row, column),
        ((None, None), &[row, column]) => (row, column),
        _ => return Ok(None),
    };
    let mut above = 0;
    let block = bar.blocks().iter().find(|block| {
        above += block.rows;
        row <= above
    });
    match block {
        _ if row == 0 || column == 0 => Err(Error::input("rows and columns are counted from 1")),
        _ if (row, column) == (1, 1) => Err(Error::input("that square is the poison")),
        Some(block) if column <= block.length => Ok(Some((row, column))),
        _ => Err(Error::input(format!("there is no chocolate at row {row}, column {column}"))),
    }
}

fn mirror(opening: String) -> Lesson {
    let strategy = "Whatever the opponent eats from one arm, eat the same from the other. The arms stay equal, so the \
                    opponent is the one left with the poison.";
    Lesson::whole(vec![Step::new("mirror", opening), Step::new("mirror", strategy)])
}

fn two_lines(opening: String, long: &str, short: &str) -> Lesson {
    let strategy = format!(
        "From (n, n-1), a bite from the {long} leaves them equal, and one square from the {short} restores the shape. A bite from \
         the {short} is answered by cutting the {long} to one square more. The shape (1, 0) is the poison alone."
    );
    Lesson::whole(vec![Step::new("two-rows", opening), Step::new("two-rows", strategy)])
}

fn two_rows(verdict: String) -> Lesson {
    let opening = format!("With two rows, the P-positions are the shapes (n, n-1). {verdict}");
    two_lines(opening, "top row", "bottom row")
}

/// The argument for normal play, if the shape has one.
pub(super) fn lesson(bar: &Bar) -> Option<Lesson> {
    let corner = |side: u64| format!("Eating the far corner leaves ({side}, {}).", side - 1);
    Some(match *bar.blocks() {
        [Block { rows: 1, .. } | Block { length: 1, .. }] => {
            let text = "The bar is a single line, so one bite takes all but the poison.";
            Lesson::whole(vec![Step::new("line", text)])
        }
        [Block { rows, length }] if rows == length => mirror(format!(
            "The bar is square. Eating row 2, column 2 leaves the poison with two arms of {} each. Then mirror.",
            rows - 1
        )),
        [Block { rows: 1, length }, Block { rows, length: 1 }] if rows == length - 1 => mirror(
            format!("The poison has two arms of {rows} each, so the second player can mirror."),
        ),
        [Block { rows: 2, length }] => two_rows(corner(length)),
        [Block { rows: 1, length: top }, Block { rows: 1, length: bottom }] => {
            two_rows(match top - bottom {
                1 => format!("This is ({top}, {bottom}), so the player to move loses."),
                _ => format!("Cutting the top row to {} leaves that shape, and wins.", bottom + 1),
            })
        }
        [Block { rows, length: 2 }] => {
            let rule = "With two columns, the P-positions have the heights (n, n-1).";
            two_lines(format!("{rule} {}", corner(rows)), "left column", "right column")
        }
        [Block { rows, length }] => {
            let text = format!(
                "The first player wins every whole bar, by strategy stealing. Suppose the first player eats only the \
                 far corner, row {rows}, column {length}. If that wins, we are done. If not, the second player has a \
                 winning reply. But that reply eats the corner too, so the first player could have opened with it. The \
                 argument names no move: only a search finds one."
            );
            Lesson::preface(vec![Step::new("stealing", text)])
        }
        _ => return None,
    })
}
