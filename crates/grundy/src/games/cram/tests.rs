use super::*;
use crate::Budget;

/// A change to this count means that the search itself has changed, for better or worse.
#[test]
fn one_thread_searches_a_fixed_number_of_nodes() {
    for vectors in [true, false] {
        let meter = Meter::new(Budget::new().threads(1).vectors(vectors));
        let mut frames = Frames::default();
        assert_eq!(frames.answer(&Board::empty(5, 6), Question::Nimber, &meter), Ok(2));
        assert_eq!(frames.narrow[0].search.nodes, 19_681);
    }
}

#[test]
fn every_frame_that_holds_a_board_gives_the_same_nimber() {
    let (mut rng, meter) = (Rng::with_seed(4), Meter::new(Budget::new().threads(1)));
    for _ in 0..60 {
        let whole = Board::empty(rng.u32(1..=5), rng.u32(5..=7));
        let board = Board { free: whole.free & (rng.u128(..) | rng.u128(..)), ..whole };
        let narrow = answer_in::<u64>(&mut Vec::new(), &board, Question::Nimber, &meter);
        let mut wide = vec![Solved::new(Frame::<u128>::new(rng.u32(5..=11)))];
        assert_eq!(answer_in(&mut wide, &board, Question::Nimber, &meter), narrow, "{board}");
    }
}

#[test]
fn a_domino_can_be_typed_in_several_ways() {
    let board = Board::empty(3, 4).covered([(0, 0), (0, 1)]);
    let read = |text| lesson::typed_domino(&board, &MoveWords::new(text).unwrap());
    for text in ["row 2, column 3, down", "2 3 v", "c3 r2 d", "3 3 to 2 3"] {
        assert_eq!(read(text), Ok(Some([(1, 2), (2, 2)])), "{text}");
    }
    for (text, reason) in
        [("1 2 h", "row 1, column 2"), ("3 1 d", "row 4"), ("2 2 3 3", "side by side")]
    {
        assert!(read(text).unwrap_err().message().contains(reason), "{text}");
    }
    assert_eq!(read("2 3"), Ok(None));
}

#[test]
fn the_mirror_argument_is_given_only_where_it_is_right() {
    let (mut frames, meter) = (Frames::default(), Meter::new(Budget::new()));
    let mut given = 0;
    for whole in [Board::empty(3, 3), Board::empty(3, 4), Board::empty(4, 3), Board::empty(2, 4)] {
        for board in (0..=whole.free).map(|free| Board { free, ..whole }) {
            let Some(lesson) = lesson::lesson(&board) else { continue };
            let opening = &lesson.steps[0].text;
            let named = board.dominoes().find(|&domino| opening.contains(&label(domino)));
            assert_eq!(named.is_none(), opening.contains("second player wins"), "{board}");
            let lost = named.map_or(board, |domino| board.covered(domino));
            assert_eq!(frames.answer(&lost, Question::Nimber, &meter), Ok(0), "{board}");
            given += 1;
        }
    }
    assert_eq!(given, 16 + 64 + 64 + 16);
}
