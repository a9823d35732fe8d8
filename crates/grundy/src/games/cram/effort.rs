//! Which options of a region to search first.
//!
//! The weights are hundredths of the logarithm of the nodes that it takes to reach a wanted nimber
//! that way, fitted to logs of searches on boards of many shapes. A node that several lines share
//! was charged to each in part, which favours transpositions. No answer depends on them.

use super::frame::Frame;
use crate::engine::search::bits::Bits;

const CELL: i32 = 22;
/// Four cells that touch at a corner, and two such squares that overlap.
const SQUARE: i32 = 6;
const SQUARE_PAIR: i32 = 14;
/// A ring of cells round a gap, which takes two moves to cut.
const RING: i32 = 173;
const DEAD_END: i32 = 27;
/// Two neighbours that are in no square together.
const NARROW_LINK: i32 = -6;
/// A cell with just two neighbours, if one is a dead end, and if one is like itself.
const TAIL: i32 = 20;
const CORRIDOR: i32 = 9;
const ROW: i32 = 5;
const COLUMN: i32 = 4;
/// Every move. Efforts are good guesses here, so bets on options need less slack than elsewhere.
const MOVE: u32 = 90;
/// For a move, each half cell between it and the middle. Keeping to the middle cuts a region up
/// soonest, and leads different lines to the same positions.
const OFF_MIDDLE_ROW: u32 = 8;
const OFF_MIDDLE_COLUMN: u32 = 7;

/// How hard a region in the corner is.
#[inline(always)]
pub(super) fn of_region<B: Bits>(frame: &Frame<B>, region: B) -> u32 {
    let count = |cells: B| cells.count() as i32;
    let [right, left, below, above] = frame.beside(region).map(|cells| cells & region);
    let squares = right & frame.beside(right)[2];
    let [square_right, square_left, square_below, square_above] = frame.beside(squares);
    let ends = frame.dead_ends(region);
    let junctions = right & left & (below | above) | below & above & (right | left);
    let bends = region & !ends & !junctions;
    let [last_row, last_column] = frame.far_corner(region);
    // By Euler's formula.
    let rings = count(right) + count(below) + 1 - count(region) - count(squares);
    let effort = CELL * count(region)
        + SQUARE * count(squares)
        + SQUARE_PAIR * (count(squares & square_right) + count(squares & square_below))
        + RING * rings
        + DEAD_END * count(ends)
        + NARROW_LINK * count(right & !squares & !square_above)
        + NARROW_LINK * count(below & !squares & !square_left)
        + TAIL * count(bends & frame.near(ends))
        + CORRIDOR * count(bends & frame.near(bends))
        + ROW * last_row as i32
        + COLUMN * last_column as i32;
    effort.max(0) as u32
}

/// What a domino adds to that, from the sums of its two rows and of its two columns.
#[inline(always)]
pub(super) fn of_move([rows, columns]: [u32; 2], [last_row, last_column]: [u32; 2]) -> u32 {
    MOVE + OFF_MIDDLE_ROW * rows.abs_diff(last_row)
        + OFF_MIDDLE_COLUMN * columns.abs_diff(last_column)
}
