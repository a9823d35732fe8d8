use super::*;
use crate::Budget;
use crate::dice::Dice;
use crate::games::grid::dominoes::FREE;

/// A change to this count means that the search itself has changed, for better or worse.
#[test]
fn one_thread_searches_a_fixed_number_of_nodes() {
    for vectors in [true, false] {
        let meter = Meter::new(Budget::new().threads(1).vectors(vectors));
        let mut frames = Frames::default();
        assert_eq!(frames.answer(&Board::new(5, 6, |_| FREE), Question::Nimber, &meter), Ok(2));
        assert_eq!(frames.narrow[0].search.nodes, 19_681);
    }
}

#[test]
fn every_frame_that_holds_a_board_gives_the_same_nimber() {
    let (mut rng, meter) = (Dice::with_seed(4), Meter::new(Budget::new().threads(1)));
    for _ in 0..60 {
        let board = Board::random(rng.u32(1..=5), rng.u32(5..=7), &mut rng);
        let narrow = answer_in::<u64>(&mut Vec::new(), &board, Question::Nimber, &meter);
        let mut wide = vec![Solved::new(Frame::<u128>::new(rng.u32(5..=11)))];
        assert_eq!(answer_in(&mut wide, &board, Question::Nimber, &meter), narrow, "{board}");
    }
}

#[test]
fn the_mirror_argument_is_given_only_where_it_is_right() {
    let (mut frames, meter) = (Frames::default(), Meter::new(Budget::new()));
    let mut given = 0;
    for (height, width) in [(3, 3), (3, 4), (4, 3), (2, 4)] {
        for free in 0..1u32 << (height * width) {
            let board = Board::new(height, width, |(row, column)| {
                (free >> (row * width + column)) as u8 & 1
            });
            let Some(lesson) = lesson::lesson(&board) else { continue };
            let opening = &lesson.steps[0].text;
            let named = board.dominoes().find(|&domino| opening.contains(&label(domino)));
            assert_eq!(named.is_none(), opening.contains("second player wins"), "{board}");
            let lost = named.map_or(board.clone(), |domino| board.covered(domino));
            assert_eq!(frames.answer(&lost, Question::Nimber, &meter), Ok(0), "{board}");
            given += 1;
        }
    }
    assert_eq!(given, 16 + 64 + 64 + 16);
}
