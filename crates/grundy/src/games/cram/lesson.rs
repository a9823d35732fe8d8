//! The mirror argument for Cram.

use crate::games::grid::dominoes::label;
use crate::games::grid::{Board, Cell};
use crate::ruleset::lesson::{Lesson, Step};

/// The argument for normal play, if a half turn keeps the free cells and fixes none of them.
pub(super) fn lesson(board: &Board) -> Option<Lesson> {
    const MIRROR: &str = "Answer each domino with its image under that turn. The image is always \
                          free, so the opponent runs out of moves first.";
    let (height, width) = (board.height(), board.width());
    let turned = |(row, column): Cell| (height - 1 - row, width - 1 - column);
    let middle = ((height - 1) / 2, (width - 1) / 2);
    if !board.marked().all(|cell| board.is_free(turned(cell))) {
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
