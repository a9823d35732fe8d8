//! The partizan games on boards and graphs.

mod brute_force;
mod notation;

use std::collections::HashMap;

use fastrand::Rng;
use grundy::{ErrorKind, Outcome, Play, Player, Position, Relation, SolveOptions, Solver};

use crate::BOTH_PLAYS;
use brute_force::{PLAYERS, Referee, Rules, State, random_position};

const GAMES: [&str; 5] = ["domineering", "toads", "clobber", "col", "snort"];

fn parse(solver: &mut Solver, text: &str) -> Position {
    solver.parse(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value(solver: &mut Solver, text: &str) -> String {
    let position = parse(solver, text);
    solver.value(&position, Play::Normal).unwrap().value.unwrap().to_string()
}

fn are_equal(solver: &mut Solver, one: &str, other: &str) -> bool {
    let (one, other) = (parse(solver, one), parse(solver, other));
    solver.compare(&one, &other).unwrap().relation == Relation::Equal
}

/// Calls `check` on seeded random positions of each game.
fn for_random_positions(count: usize, mut check: impl FnMut(&mut Solver, &Rules, &State)) {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(count as u64));
    for game in GAMES {
        for _ in 0..count {
            let (rules, state) = random_position(game, &mut rng);
            check(&mut solver, &rules, &state);
        }
    }
}

#[test]
fn outcomes_and_winning_moves_agree_with_brute_force() {
    for_random_positions(120, |solver, rules, state| {
        let text = rules.notation(state);
        let position = parse(solver, &text);
        for play in BOTH_PLAYS {
            let mut referee = Referee { rules, play, known: HashMap::new() };
            let outcome = match PLAYERS.map(|player| referee.wins_by_starting(state, player)) {
                [true, true] => Outcome::N,
                [true, false] => Outcome::L,
                [false, true] => Outcome::R,
                [false, false] => Outcome::P,
            };
            let options = SolveOptions::new(play).max_moves(usize::MAX);
            let solution = solver.solve(&position, options).unwrap();
            assert_eq!(solution.outcome, outcome, "{text} under {play:?} play");
            for player in PLAYERS {
                let mut expected = rules.moves(state, player);
                expected.retain(|(_, after)| referee.is_won_by_mover(after, player));
                let expected: HashMap<String, Position> = expected
                    .into_iter()
                    .map(|(label, after)| (label, parse(solver, &rules.notation(&after))))
                    .collect();
                let own = solution.winning_moves.iter().filter(|m| m.player == Some(player));
                let found = own.map(|m| (m.label.clone(), parse(solver, m.to.as_ref().unwrap())));
                assert_eq!(found.collect::<HashMap<_, _>>(), expected, "{text}, {play:?} play");
            }
        }
    });
}

/// The value of the game tree, built from the leaves up by the calculator alone.
fn tree_value(
    solver: &mut Solver,
    rules: &Rules,
    state: &State,
    known: &mut HashMap<State, String>,
) -> String {
    if !known.contains_key(state) {
        let [left, right] = PLAYERS.map(|player| {
            let moves = rules.moves(state, player).into_iter();
            let mut values: Vec<_> =
                moves.map(|(_, after)| tree_value(solver, rules, &after, known)).collect();
            values.sort();
            values.dedup();
            values.join(",")
        });
        known.insert(state.clone(), value(solver, &format!("{{{left}|{right}}}")));
    }
    known[state].clone()
}

#[test]
fn values_and_negatives_are_those_of_the_game_tree() {
    for_random_positions(40, |solver, rules, state| {
        let (text, expected) =
            (rules.notation(state), tree_value(solver, rules, state, &mut HashMap::new()));
        assert_eq!(value(solver, &text), expected, "{text}");
        let negative = parse(solver, &format!("-{text}")).to_string();
        assert!(!negative.starts_with('-'), "{negative}");
        assert!(are_equal(solver, &negative, &format!("-({expected})")), "{text}");
    });
}

#[test]
fn every_move_has_its_place_in_the_picture() {
    for_random_positions(30, |solver, rules, state| {
        let position = parse(solver, &rules.notation(state));
        let scene = &solver.picture(&position, None).unwrap().panels[0].scene;
        for player in PLAYERS {
            let placed = scene.moves.iter().filter(|placed| placed.player == Some(player));
            let mut placed: Vec<&String> = placed.map(|placed| &placed.label).collect();
            let moves = rules.moves(state, player);
            let mut labels: Vec<&String> = moves.iter().map(|(label, _)| label).collect();
            placed.sort();
            labels.sort();
            assert_eq!(placed, labels, "{position}");
        }
        let theirs = |player: Option<Player>, shape: usize| {
            scene.shapes[shape].owner.is_none_or(|owner| Some(owner) == player)
        };
        assert!(scene.moves.iter().all(|placed| theirs(placed.player, placed.shape)), "{position}");
    });
}

#[test]
fn long_and_sparse_positions_are_solved() {
    let islands = ["..#..#..#", "..#..#..#", "#########"].repeat(3).join("|");
    let star: Vec<String> = (1..=60).map(|leaf| format!("0-{leaf}")).collect();
    let mut solver = Solver::new();
    for (text, expected) in [
        ("domineering(1x500)".to_owned(), "-250"),
        ("domineering(4095x1)".to_owned(), "2047"),
        (format!("domineering(\"{islands}\")"), "+-1"),
        (format!("toads(\"{}{}\")", "T".repeat(100), ".".repeat(200)), "20000"),
        (format!("toads(\"{}FFF{}T....\")", ".".repeat(40), ".".repeat(40)), "-116"),
        (format!("toads(\"T{}F\")", ".".repeat(71)), "*"),
        (format!("clobber(\"{}o\")", "x".repeat(100)), "^99"),
        (format!("snort(\"{}\")", star.join(",")), "+-60"),
        ("snort(complete(100))".to_owned(), "+-99"),
        ("col(cycle(40))".to_owned(), "0"),
    ] {
        assert!(are_equal(&mut solver, &text, expected), "{text}: {}", value(&mut solver, &text));
    }
}

#[test]
fn hopeless_searches_are_refused_at_once() {
    let toads = format!("toads(\"{}{}{}\")", "T".repeat(30), ".".repeat(30), "F".repeat(30));
    for text in ["domineering(2x100)", "clobber(9x9)", "col(grid(11,11))", &toads] {
        let mut solver = Solver::new();
        let position = parse(&mut solver, text);
        for play in BOTH_PLAYS {
            let error = solver.solve(&position, play).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Limit, "{text}");
            assert!(error.message().contains("needs a search of"), "{text}: {error}");
        }
    }
}
