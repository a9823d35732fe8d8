use std::collections::HashMap;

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
        assert_eq!(frames.narrow[0].search.nodes(), 18_278);
    }
}

#[test]
fn every_frame_that_holds_a_board_gives_the_same_nimber() {
    let (mut rng, meter) = (Dice::with_seed(4), Meter::new(Budget::new().threads(1)));
    for _ in 0..60 {
        let board = Board::random(rng.u32(1..=5), rng.u32(5..=7), &mut rng);
        let narrow = answer_in::<u64>(&mut Vec::new(), &board, Question::Nimber, &meter);
        let mut wide = vec![Solved::new(Regions::<u128>::new(rng.u32(5..=11)))];
        assert_eq!(answer_in(&mut wide, &board, Question::Nimber, &meter), narrow, "{board}");
    }
}

/// The nimber of a set of cells from the definition, given every domino.
fn by_definition(free: u128, dominoes: &[u128], known: &mut HashMap<u128, u64>) -> u64 {
    if let Some(&nimber) = known.get(&free) {
        return nimber;
    }
    let laid = dominoes.iter().filter(|&&domino| free & domino == domino);
    let met =
        laid.fold(0u64, |met, domino| met | 1 << by_definition(free ^ domino, dominoes, known));
    known.insert(free, met.trailing_ones().into());
    met.trailing_ones().into()
}

/// Up to 17 cells of a frame, from walks that jump now and then, and so leave gaps and dead ends.
fn ragged_cells(height: u32, width: u32, rng: &mut Dice) -> Vec<(u32, u32)> {
    let mut cells = vec![(rng.u32(0..=height - 1), rng.u32(0..=width - 1))];
    for _ in 0..rng.u32(10..=70) {
        let (row, column) = cells[rng.u32(0..=cells.len() as u32 - 1) as usize];
        let step = if rng.u32(0..=15) == 0 { 2 } else { 1 };
        let step = if rng.u32(0..=1) == 0 { step } else { -step };
        let next = match rng.u32(0..=1) {
            0 => (row.wrapping_add_signed(step), column),
            _ => (row, column.wrapping_add_signed(step)),
        };
        if next.0 < height && next.1 < width && cells.len() < 17 && !cells.contains(&next) {
            cells.push(next);
        }
    }
    cells
}

fn ragged_boards_have_their_nimbers<B: Bits>(height: u32, rng: &mut Dice) {
    let meter = Meter::new(Budget::new().threads(1).vectors(rng.u32(0..=1) == 0));
    let (mut solved, width) = (Solved::new(Regions::<B>::new(height)), B::BITS / height);
    for _ in 0..50 {
        let cells = ragged_cells(height, width, rng);
        let place = |cells: &[(u32, u32)]| solved.rules.frame.place(cells.iter().copied());
        let pairs = cells.iter().flat_map(|&(r, c)| [[(r, c), (r + 1, c)], [(r, c), (r, c + 1)]]);
        let pairs = pairs.filter(|pair| cells.contains(&pair[1]));
        let dominoes: Vec<_> = pairs.map(|pair| place(&pair).wide()).collect();
        let expected = by_definition(place(&cells).wide(), &dominoes, &mut HashMap::new());
        let mut parts = Vec::new();
        let heap = solved.rules.split(place(&cells), |part| parts.push(part));
        let guess = rng.u32(0..=5).into();
        let is_guess = solved.answer(&parts, heap, Question::Is(guess), &meter);
        assert_eq!(is_guess, Ok((guess == expected).into()), "{cells:?}");
        assert_eq!(
            solved.answer(&parts, heap, Question::Nimber, &meter),
            Ok(expected),
            "{cells:?}"
        );
    }
}

#[test]
fn reductions_and_keys_keep_the_nimber_in_every_frame() {
    let mut rng = Dice::with_seed(5);
    (1..=8).for_each(|height| ragged_boards_have_their_nimbers::<u64>(height, &mut rng));
    (1..=11).for_each(|height| ragged_boards_have_their_nimbers::<u128>(height, &mut rng));
}

#[test]
fn all_eight_images_of_a_board_have_the_same_keys() {
    let mut rng = Dice::with_seed(6);
    for _ in 0..400 {
        let side = rng.u32(2..=11);
        let (regions, mut cells) = (Regions::<u128>::new(side), ragged_cells(side, side, &mut rng));
        let keys = |cells: &[(u32, u32)]| {
            let mut keys = Vec::new();
            regions.split(regions.frame.place(cells.iter().copied()), |part| keys.push(part.key));
            keys.sort_unstable();
            keys
        };
        // Which of two dead ends is dropped depends on the image.
        let free = regions.frame.place(cells.iter().copied());
        let ends = regions.frame.dead_ends(free);
        if (regions.frame.near(ends) & free).count() < ends.count() {
            continue;
        }
        let expected = keys(&cells);
        for turn in 0..7 {
            for (row, column) in &mut cells {
                (*row, *column) =
                    if turn % 2 == 0 { (*column, *row) } else { (side - 1 - *row, *column) };
            }
            assert_eq!(keys(&cells), expected, "{cells:?}");
        }
    }
}

/// The roomy search is long enough to keep its recent nimbers apart. The tight one has no room for
/// that, and its table evicts.
#[test]
fn little_memory_gives_the_same_nimber() {
    let mut rng = Dice::with_seed(7);
    for _ in 0..2 {
        let hole = (rng.u32(0..=4), rng.u32(0..=5));
        let board = Board::new(5, 6, |cell| if cell == hole { EMPTY } else { FREE });
        let [roomy, tight] = [1 << 30, 1 << 18].map(|memory| {
            let meter = Meter::new(Budget::new().threads(1).memory(memory));
            Frames::default().answer(&board, Question::Nimber, &meter).unwrap()
        });
        assert_eq!(roomy, tight, "{board}");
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
