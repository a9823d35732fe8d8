//! What every registered game must do.

use fastrand::Rng;
use grundy::{Budget, Outcome, Play, Position, SolveOptions, Solver};

use crate::partizan_reference::Trees;
use crate::{BOTH_PLAYS, destinations, endings, reference};

/// Whether brute force would finish quickly.
pub fn is_small(solver: &mut Solver, position: &Position) -> bool {
    let mut seen = std::collections::HashSet::from([position.clone()]);
    let mut frontier = vec![position.clone()];
    while let Some(next) = frontier.pop().filter(|_| seen.len() < 600) {
        let options = solver.moves(&next, usize::MAX).unwrap().into_iter();
        frontier.extend(options.map(|(_, after)| after).filter(|after| seen.insert(after.clone())));
    }
    seen.len() < 600
}

/// Checks every claim about `text` against the reference solver.
pub fn check(solver: &mut Solver, text: &str) {
    let position = solver.parse(text).unwrap();
    if position.has_endings() {
        return endings::check_by_its_moves(solver, &position);
    } else if position.is_partizan() {
        return Trees::default().check(solver, &position);
    }
    assert_eq!(solver.parse(&position.to_string()).unwrap(), position, "{text} reads back");
    for play in BOTH_PLAYS {
        let context = format!("{text} under {play:?} play");
        let mut reference = reference::over_positions(play);
        let label = reference.label(&position);
        let options = SolveOptions::new(play).max_moves(usize::MAX).remoteness(true);
        let solution = solver.solve(&position, options).unwrap();
        assert_eq!(solution.outcome, Outcome::from_mover_wins(label.mover_wins()), "{context}");
        assert_eq!(solution.remoteness, Some(label.remoteness), "{context}");
        assert!(solution.winning_moves_complete, "{context}");

        let winning = reference.winning_options(&position);
        let mut expected: Vec<_> = winning.iter().map(Position::to_string).collect();
        expected.sort();
        assert_eq!(destinations(&solution), expected, "{context}");
        for option in &winning {
            let reread = solver.parse(&option.to_string()).unwrap();
            assert!(!reference.label(&reread).mover_wins(), "{context}: {option} reads back");
        }

        let value = solver.value(&position, play).unwrap();
        let (normal, misere) = match play {
            Play::Normal => (Some(label.mex), None),
            Play::Misere => (None, Some(label.mex)),
        };
        assert_eq!((value.nimber, value.misere_nimber), (normal, misere), "{context}");
        assert!(solution.nimber.is_none() || solution.nimber == normal, "{context}");
    }
}

#[test]
fn every_game_agrees_with_the_reference() {
    let mut solver = Solver::new();
    for game in solver.games() {
        let mut checked = 0;
        for seed in 0..25 {
            let text = game.random_position(seed);
            let position = solver.parse(&text).unwrap();
            assert!(game.partizan || !position.is_partizan(), "{text}");
            if is_small(&mut solver, &position) {
                check(&mut solver, &text);
                if game.partizan && seed < 5 {
                    check(&mut solver, &format!("-{text}"));
                    let difference = solver.parse(&format!("{text} - ({text})"));
                    let nimber =
                        difference.map(|it| solver.solve(&it, Play::Normal).unwrap().nimber);
                    assert_eq!(nimber.ok(), (!position.has_endings()).then_some(Some(0)), "{text}");
                }
                checked += 1;
            }
        }
        assert!(checked >= 10, "the samples of {} are too large to check", game.name);
    }
}

#[test]
fn sums_of_different_games_agree_with_the_reference() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(1));
    let mut games = solver.games();
    games.retain(|game| !solver.parse(&game.example).unwrap().has_endings());
    let mut checked = 0;
    while checked < 150 {
        let mut term = || games[rng.usize(..games.len())].random_position(rng.u64(..));
        let text = format!("{} + {}", term(), term());
        let position = solver.parse(&text).unwrap();
        if is_small(&mut solver, &position) {
            check(&mut solver, &text);
            checked += 1;
        }
    }
}

#[test]
fn every_example_is_a_position_that_is_solved() {
    let mut solver = Solver::new();
    for game in solver.games() {
        let position = solver.parse(&game.example).unwrap();
        assert!(game.example.starts_with(&game.name));
        assert!(solver.solve(&position, Play::Normal).unwrap().winning_moves_complete);
    }
}

#[test]
fn damaged_text_gives_an_answer_or_an_error_with_its_place() {
    const PIECES: [&str; 22] = [
        "(",
        ")",
        "[",
        "]",
        ",",
        "-",
        "0",
        "1",
        "x",
        "..",
        ".",
        "\"",
        "*",
        "**",
        "é",
        " ",
        "+",
        "{",
        "99999999999999999999",
        "18446744073709551615",
        "10**18",
        "#",
    ];
    let budget = Budget::new().memory(1 << 20).timeout(std::time::Duration::from_millis(20));
    let (mut solver, mut rng) = (Solver::with_budget(budget), Rng::with_seed(2));
    for game in solver.games() {
        for seed in 0..300 {
            let mut text: Vec<String> =
                game.random_position(seed).chars().map(String::from).collect();
            for _ in 0..rng.usize(1..=2) {
                let at = rng.usize(..text.len());
                text[at] = if rng.bool() { PIECES[rng.usize(..PIECES.len())] } else { "" }.into();
            }
            let text = text.concat();
            match solver.parse(&text) {
                Ok(position) => BOTH_PLAYS.into_iter().for_each(|play| {
                    if let Err(error) =
                        solver.solve(&position, SolveOptions::new(play).max_moves(3))
                    {
                        assert!(!error.message().is_empty(), "{text}");
                    }
                }),
                Err(error) => assert!(error.place().is_some(), "{text}: {error}"),
            }
        }
    }
}
