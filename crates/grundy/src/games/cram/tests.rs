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
