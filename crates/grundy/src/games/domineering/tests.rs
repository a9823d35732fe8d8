use fastrand::Rng;

use super::bounds::spare_moves;
use super::search::Dominoes;
use super::*;
use crate::engine::winner::Scores;
use crate::{Relation, Solver};

fn text(height: u32, width: u32, free: u64) -> String {
    format!(
        "domineering({})",
        Board::new(height, width, |(row, column)| (free >> (row * width + column)) as u8 & 1)
    )
}

/// Checks a bound, which is given a board and says how many moves a player has to spare: by
/// starting, and not. It has to be exact on a fair share of the boards.
fn holds(mut bound: impl FnMut([u32; 2], u64, Player, &mut Solver) -> [i32; 2]) {
    let (mut rng, mut solver, mut exact) = (Rng::with_seed(1), Solver::new(), 0);
    for _ in 0..600 {
        let size @ [height, width] =
            [[4, 5], [6, 4], [2, 9], [7, 3], [1, 64], [5, 5]][rng.usize(..6)];
        let holes =
            rng.u64(..) & rng.u64(..) & if height * width < 22 { rng.u64(..) } else { u64::MAX };
        let free = u64::MAX >> (64 - height * width) & !holes;
        let board = solver.parse(&text(height, width, free)).unwrap();
        for (player, sign, worse) in
            [(Player::Left, 1, Relation::Less), (Player::Right, -1, Relation::Greater)]
        {
            let [first, second] = bound(size, free, player, &mut solver);
            let mut beside = |spare: i32| {
                let number = solver.parse(&(sign * spare).to_string()).unwrap();
                solver.relation(&board, &number).unwrap()
            };
            let loses = |relation| relation == worse || relation == Relation::Confused;
            assert!(
                ![worse, Relation::Equal].contains(&beside(first)),
                "{player} first on {board}"
            );
            assert!(!loses(beside(second)), "{player} second on {board}");
            exact += usize::from(loses(beside(second + 1)));
        }
    }
    assert!(exact > 400, "only {exact} bounds were exact");
}

#[test]
fn counted_moves_are_never_more_than_the_value_allows() {
    holds(|[height, width], free, player, _| {
        let dominoes = Dominoes::new(height, width);
        let (view, seen) = dominoes.seen_by(player, free);
        spare_moves(view, seen)
    });
}

#[test]
fn strips_are_never_worth_more_than_the_whole() {
    holds(|[height, width], free, player, solver| {
        let exact = |strip| Scores::of_position(&text(height, width, strip), player, solver);
        let scores = Dominoes::new(height, width).by_strips(free, player, Scores::moves(0), exact);
        [true, false].map(|starts| scores.margin(starts).div_euclid(128))
    });
}
