//! Prints the value that the `cgt` crate gives to a drawn Domineering board.
//!
//! The benchmark builds this in a folder of its own, so that `cgt` is no dependency of grundy.

use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn main() {
    let drawing = std::env::args().nth(1).expect("a drawn board");
    let board: Domineering = drawing.parse().ok().expect("a board that fits");
    println!("{}", board.canonical_form(&ParallelTranspositionTable::new()));
}
