//! Positions far beyond search, and searches that run into their budget.

use std::time::Duration;

use grundy::{
    Budget, ErrorKind, Game, Method, Move, Outcome, Play, Ruleset, SolveOptions, Solver, Visit,
    Visitor,
};

use crate::{destinations, solve};

const MAX: u64 = u64::MAX;

#[test]
fn theorems_and_periods_answer_at_any_size() {
    let positions = [
        format!("nim({MAX},10**18,5)"),
        format!("rook({MAX},10**18)"),
        format!("wythoff({MAX},{MAX})"),
        format!("wythoff({MAX},10**18)"),
        format!("fibonacci({MAX})"),
        format!("moore[2]({MAX},10**18,10**17,12345)"),
        format!("moore[{MAX}](10**18,3)"),
        "staircase(10**18,10**18,10**17)".into(),
        format!("subtraction[1..{MAX}]({MAX})"),
        "subtraction[10**9..10**15](10**18)".into(),
        "subtraction[2,5,7](10**18)".into(),
        format!("reach[{MAX},{MAX}](1)"),
        format!("kayles({MAX})"),
        "dawson(10**18) + octal[0.07](10**17) + *3".into(),
        "octal[0.f8](10**18)".into(),
    ];
    for text in positions {
        let solution = solve(&text, Play::Normal);
        assert!(solution.outcome == Outcome::N && !solution.winning_moves.is_empty(), "{text}");
        for to in destinations(&solution).iter().step_by(97) {
            assert_eq!(solve(to, Play::Normal).outcome, Outcome::P, "{text} to {to}");
        }
    }
    let kayles = solve("kayles(10**18)", Play::Normal);
    assert_eq!(
        (kayles.nimber, kayles.method),
        (solve("kayles(76)", Play::Normal).nimber, Method::Period)
    );
}

#[test]
fn wythoff_is_exact_where_floating_point_is_not() {
    // Consecutive Fibonacci numbers are the nearest misses of the golden ratio: (3,5), (8,13), ...
    // are P, and (2,3), (5,8), ... are not.
    let (mut low, mut high, mut lost) = (1u64, 2u64, true);
    while let Some(next) = low.checked_add(high) {
        assert_eq!(
            solve(&format!("wythoff({low},{high})"), Play::Normal).outcome == Outcome::P,
            lost
        );
        (low, high, lost) = (high, next, !lost);
    }
}

#[test]
fn periodic_heaps_list_exactly_the_moves_that_a_scan_finds() {
    let mut solver = Solver::new();
    for (code, heap) in [
        ("0.77", 700),
        ("0.137", 900),
        ("4.0", 50),
        ("0.f8", 150),
        ("0.b8", 150),
        ("0.89", 120),
        ("0.f", 100),
        ("0.d", 100),
    ] {
        let far = solver.parse(&format!("octal[{code}](5000)")).unwrap();
        solver.value(&far, Play::Normal).unwrap();
        let alone = solver.parse(&format!("octal[{code}]({heap})")).unwrap();
        let options = solver.moves(&alone, usize::MAX).unwrap();
        let values: Vec<_> =
            options.iter().map(|(_, to)| solver.value(to, Play::Normal).unwrap().nimber).collect();
        for target in [0, 1, 2, 3, 5, 12, 21, 38] {
            let sum = alone.clone() + solver.parse(&format!("*{target}")).unwrap();
            let solution =
                solver.solve(&sum, SolveOptions::new(Play::Normal).max_moves(usize::MAX)).unwrap();
            let mut listed: Vec<_> = solution
                .winning_moves
                .iter()
                .filter_map(|m| m.label.strip_prefix("heap 1: "))
                .collect();
            let scanned = options.iter().zip(&values).filter(|(_, value)| **value == Some(target));
            let mut expected: Vec<_> =
                scanned.map(|((listed, _), _)| listed.label.as_str()).collect();
            listed.sort_unstable();
            expected.sort_unstable();
            assert_eq!(
                (listed, solution.winning_moves_complete),
                (expected, true),
                "{code} to {target}"
            );
        }
    }
}

#[test]
fn a_sum_is_decided_without_the_nimber_of_an_outsized_part_where_that_is_sound() {
    let solution = solve("wythoff(10**18,10**17) + nim(3,3)", Play::Normal);
    assert_eq!(
        (solution.outcome, solution.nimber, solution.winning_moves_complete),
        (Outcome::N, None, false)
    );
    assert_eq!(solve(&destinations(&solution)[0], Play::Normal).outcome, Outcome::P);
    let mut solver = Solver::new();
    let undecided = solver.parse("wythoff(10**18,10**17) + nim(3)").unwrap();
    assert_eq!(solver.solve(&undecided, Play::Normal).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_long_destination_is_left_out() {
    let solution = solve("nim(...[1 for i in 1..6001])", Play::Normal);
    assert_eq!((solution.winning_moves.len(), solution.winning_moves_complete), (1000, false));
    assert_eq!(solution.winning_moves[0].to, None);
}

/// One move, to the number that `next` gives.
struct Path(fn(u64) -> Option<u64>);

impl Ruleset for Path {
    type Position = u64;

    fn name(&self) -> &str {
        "path"
    }

    fn moves(&self, &n: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        self.0(n).map_or(Ok(()), |next| visit(Move::to(&next)))
    }
}

#[test]
fn a_deep_game_needs_no_native_stack() {
    let position = Game::new(Path(|n| n.checked_sub(1))).at(200_001);
    assert_eq!(Solver::new().solve(&position, Play::Normal).unwrap().outcome, Outcome::N);
    assert_eq!(Solver::new().solve(&position, Play::Misere).unwrap().outcome, Outcome::P);
}

#[test]
fn an_endless_game_stops_at_the_budget_and_leaves_the_solver_sound() {
    let endless = Game::new(Path(|n| Some(n + 1)));
    for budget in [Budget::new().memory(1 << 20), Budget::new().timeout(Duration::from_millis(30))]
    {
        let mut solver = Solver::with_budget(budget);
        for play in [Play::Normal, Play::Normal, Play::Misere] {
            let error = solver.solve(&endless.at(0), play).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
        }
        let error = solver.value(&endless.at(0), Play::Normal).unwrap_err();
        assert!(error.message().contains("path(0) -> path(1)"), "{error}");
    }
}

#[test]
fn games_of_one_name_keep_their_own_tables_and_can_be_registered() {
    let mut solver = Solver::new();
    let (ones, twos) =
        (Game::new(Path(|n| n.checked_sub(1))), Game::new(Path(|n| n.checked_sub(2))));
    assert_eq!(solver.solve(&(ones.at(6) + twos.at(6)), Play::Normal).unwrap().nimber, Some(1));
    solver.register(&twos, "path(6)", |numbers| numbers.first().copied()).unwrap();
    assert_eq!(solver.parse("Path 6").unwrap(), twos.at(6));
    assert!(solver.register(&ones, "path(6)", |_| None).is_err());
}
