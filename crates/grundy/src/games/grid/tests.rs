use fastrand::Rng;

use super::dominoes::FREE;
use super::*;
use crate::ruleset::words::MoveWords;

fn regions(board: &Pieces) -> Vec<Pieces> {
    let mut regions = Vec::new();
    board.regions(|region| regions.push(region));
    regions.sort();
    regions
}

fn random_pieces(rng: &mut Rng) -> Pieces {
    let (height, width) =
        [(1, 64), (64, 1), (8, 8), (2, 32), (5, 7), (9, 9), (3, 40)][rng.usize(..7)];
    let gaps = rng.u8(..6);
    Pieces::new(height, width, |_| match rng.u8(..10) {
        roll if roll < gaps => EMPTY,
        _ => [LEFT_PIECE, RIGHT_PIECE][rng.usize(..2)],
    })
}

/// A board in a wide margin is held as bytes, so this compares the two kinds too.
#[test]
fn regions_and_pairs_do_not_depend_on_flips_or_margins() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let board = random_pieces(&mut rng);
        let (height, width) = (board.height(), board.width());
        let (flip, mirror) = (rng.bool(), rng.bool());
        let moved = Pieces::new(height + 9, width + 9, |(row, column)| {
            let row = if flip { height.wrapping_sub(row) } else { row.wrapping_sub(2) };
            board.mark((row, if mirror { width.wrapping_sub(column) } else { column }))
        });
        assert_eq!(regions(&board), regions(&moved), "{board:?}");

        let turned = |board: &Pieces| {
            let mut turned: Vec<_> = regions(board).into_iter().map(Pieces::least_turn).collect();
            turned.sort();
            turned
        };
        assert_eq!(turned(&board), turned(&board.transposed()), "{board:?}");

        for (way, (down, across)) in [(Way::Across, (0, 1)), (Way::Down, (1, 0))] {
            let marks = [LEFT_PIECE, RIGHT_PIECE];
            let pairs = board.cells().map(|cell| [cell, (cell.0 + down, cell.1 + across)]);
            let expected = pairs.filter(|pair| pair.map(|cell| board.mark(cell)) == marks);
            let found = board.pairs(way, marks).map(|pair| pair.map(|index| board.cell(index)));
            assert!(found.eq(expected), "{board:?}");
        }
    }
}

#[test]
fn a_domino_can_be_typed_in_several_ways() {
    let board = Board::new(3, 4, |_| FREE).covered([(0, 0), (0, 1)]);
    let read = |text| board.typed_dominoes(&MoveWords::new(text).unwrap());
    let (across, down) = ([(1, 2), (1, 3)], [(1, 2), (2, 2)]);
    for text in ["row 2, column 3, down", "2 3 v", "c3 r2 d", "3 3 to 2 3", "r2 c3 to r3 c3"] {
        assert_eq!(read(text), Ok(vec![down]), "{text}");
    }
    for (text, reason) in [
        ("1 2 h", "row 1, column 2"),
        ("3 1 d", "row 4"),
        ("2 2 3 3", "side by side"),
        ("3 4", "no domino starts"),
    ] {
        assert!(read(text).unwrap_err().message().contains(reason), "{text}");
    }
    assert_eq!(read("2 3"), Ok(vec![across, down]));
    assert_eq!(read("2 3 down across"), Ok(vec![]));
}
