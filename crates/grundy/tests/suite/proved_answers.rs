//! Answers that rest on a proof which nobody asked for.

use grundy::{
    Budget, ErrorKind, Match, Method, Outcome, PeriodOptions, PeriodStatus, Play, Prospect,
    Solution, SolveOptions, Solver, TableOptions,
};

use crate::proofs::BOXES;
use crate::rules::with_rules;
use crate::tables::table;
use crate::{BOTH_PLAYS, destinations};

const FAR: u64 = 10u64.pow(18);

const WYTHOFF: &str = "g(a,b) -> g(a-k,b) for k in 1..a; g(a,b) -> g(a,b-k) for k in 1..b
    g(a,b) -> g(a-k,b-k) for k in 1..min(a,b)";

fn solve(solver: &mut Solver, text: &str, options: impl Into<SolveOptions>) -> Solution {
    let position = solver.parse(text).unwrap();
    solver.solve(&position, options).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn far_positions_agree_with_the_built_in_games_theorems() {
    let heap = "g(n) -> g(m) for m in 0..n - 1 if m xor n";
    let fibonacci = "g(n, m) -> g(n - k, 2*k) for k in 1..min(n, m)";
    let lost = format!("{FAR}, 1618033988749894848");
    for (rules, built_in, arguments) in [
        (WYTHOFF, "wythoff", [lost, format!("{FAR}, {}", FAR + 12345), format!("3, {FAR}")]),
        (
            fibonacci,
            "fibonacci",
            [format!("{FAR}, {FAR}"), format!("{FAR}, 3"), "679891637638612258, 99999".into()],
        ),
        (
            heap,
            "nim",
            [FAR.to_string(), format!("{FAR}, {}", FAR + 77), format!("{FAR}, 5, {}", FAR ^ 5)],
        ),
    ] {
        let solver = &mut with_rules(rules);
        for (arguments, play) in arguments.iter().flat_map(|it| BOTH_PLAYS.map(|play| (it, play))) {
            let [ours, theirs] =
                ["g", built_in].map(|name| solve(solver, &format!("{name}({arguments})"), play));
            assert_eq!(
                (ours.outcome, ours.method, ours.winning_moves_complete),
                (theirs.outcome, Method::Proof, true)
            );
            assert_eq!(
                destinations(&ours).join(" "),
                destinations(&theirs).join(" ").replace(built_in, "g"),
                "{arguments} {play:?}"
            );
        }
    }
}

#[test]
fn values_sums_and_explanations_work_at_any_size() {
    let solver =
        &mut with_rules(&format!("{BOXES}\n{}", include_str!("../../../../games/powers.game")));
    let position = solver.parse("powers(10**18 + 1) + nim(5)").unwrap();
    let value = solver.value(&position, Play::Normal).unwrap();
    assert_eq!((value.nimber, value.method), (Some(2 ^ 5), Some(Method::Proof)));
    let sum = solve(solver, "powers(10**18 + 1) + nim(1)", Play::Normal);
    let labels: Vec<&str> = sum.winning_moves.iter().map(|it| &*it.label).collect();
    assert!(labels.len() == 30 && labels[1].ends_with("take 4"), "{labels:?}");
    let boxes = solve(
        solver,
        "boxes(10**18, 7)",
        SolveOptions::new(Play::Normal).max_moves(2).explain(true),
    );
    assert_eq!(
        destinations(&boxes),
        [format!("boxes(1,{})", FAR - 1), format!("boxes(3,{})", FAR - 3)]
    );
    assert!(
        !boxes.winning_moves_complete
            && boxes.explanation.unwrap().steps.iter().any(|it| it.topic == "descent")
    );
}

#[test]
fn partizan_games_endings_and_parameters_are_answered_far_out() {
    for (rules, near, period) in [
        ("left g(n) -> g(n - k) for k in 1..n if k == 2; right g(n) -> g(n - 3)", "g(N)", 5),
        ("g(n) -> g(n - k) for k in 1..3; g(n) is lost if n == 2", "g(N)", 4),
        ("g(n, p) -> g(n - k, p) for k in [1, p, p*p]", "g(N, 2)", 3),
    ] {
        let solver = &mut with_rules(rules);
        for (heap, play) in (20..26).flat_map(|heap| BOTH_PLAYS.map(|play| (heap, play))) {
            let [small, large] = [heap, heap + period * FAR]
                .map(|it| solve(solver, &near.replace('N', &it.to_string()), play));
            let told = |it: &Solution| {
                let mut players: Vec<_> = it.winning_moves.iter().map(|it| it.player).collect();
                players.sort_by_key(|it| format!("{it:?}"));
                (it.outcome, it.left_first == Some(Prospect::Win), players)
            };
            assert_eq!(
                (told(&large), large.method),
                (told(&small), Method::Proof),
                "{rules} {heap} {play:?}"
            );
        }
    }
}

#[test]
fn what_is_not_proved_answers_nothing() {
    let exception = "g(n) -> g(n - 1); g(n) -> g(n - 2) if n == 10**12";
    for rules in [exception, "g(n) -> g(n - 1) if isprime(n) or n > 0"] {
        let solver = &mut Solver::with_budget(Budget::new().memory(1 << 24));
        solver.add_rules([rules]).unwrap();
        let position = solver.parse("g(10**18)").unwrap();
        assert_eq!(solver.solve(&position, Play::Normal).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_eq!(
        solve(&mut with_rules("g(n) -> g(n / 2) if n > 0"), "g(10**18)", Play::Normal).method,
        Method::Search
    );
}

#[test]
fn a_far_game_is_played_by_its_usual_names() {
    for (rules, start, typed, after) in [
        (
            "g(n) -> g(n - k) for k in 1..n / 2",
            "g(10**18)",
            "take 123456789012345678",
            "g(876543210987654322)",
        ),
        (
            "g(n) -> g(n - 2*k) for k in 1..n / 4 as \"{k} pairs\"",
            "g(10**18)",
            "100000000000 pairs",
            "g(999999800000000000)",
        ),
        (
            BOXES,
            "boxes(10**18, 9)",
            "boxes(400000000000, 10**18 - 400000000000)",
            "boxes(400000000000,999999600000000000)",
        ),
    ] {
        let solver = &mut with_rules(rules);
        let mut game = Match::new(solver.parse(start).unwrap(), Play::Normal);
        assert!(game.play(solver, "take 999999999999999999").is_err());
        game.play(solver, typed).unwrap();
        assert_eq!(game.position().to_string(), after);
        game.play_computer(solver).unwrap();
        assert_eq!(solver.solve(game.position(), Play::Normal).unwrap().outcome, Outcome::P);
    }
}

#[test]
fn vast_families_are_counted_on_the_automaton() {
    let count = |rules, family: &str, play| {
        let solver = &mut with_rules(rules);
        let counts = solver.family(family).and_then(|it| solver.count(&it, play)).unwrap();
        (
            [Outcome::P, Outcome::N, Outcome::L].map(|it| counts.of(it)),
            solver.proof_used().is_some(),
        )
    };
    assert_eq!(
        count("", "nim(n,2*n,3*n) for n in 1..2**30", Play::Normal),
        ([2178309, (1 << 30) - 2178309, 0], true)
    );
    assert_eq!(
        count(BOXES, "boxes(a,b) for a in 1..10**18 for b in 1..10**9", Play::Normal).0[0],
        10u128.pow(27) / 4
    );
    let lean = "left g(n) -> g(n - 2); right g(n) -> g(n - 3)";
    assert_eq!(
        count(lean, "g(n) for n in 1..5 * 10**12", Play::Normal).0,
        [2, 2, 1].map(|it| it * 10u128.pow(12))
    );
    let solver = &mut Solver::new();
    let faulty = solver.family("nim(n - 3, 2*n) for n in 1..2**30").unwrap();
    assert_eq!(solver.count(&faulty, Play::Normal).unwrap_err().kind(), ErrorKind::Input);
    let rows = table(
        &mut with_rules("g(n) -> g(n - k) for k in 1..n if k % 2"),
        "g(n) for n in 2**60 - 2..2**60",
        Play::Normal,
    )
    .0;
    assert_eq!(rows.iter().map(|row| row.nimber.unwrap()).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn periods_are_proved_for_one_heap_and_a_bounded_memory() {
    let pass = "g(n, p) -> g(n - k, p) for k in [1, 3, 4]; g(n, 1) -> g(n, 0) if n > 0";
    let memory = "g(n, last) -> g(n - k, k) for k in 1..5 if k != last";
    let late = "g(n) -> g(n - 1); g(n) -> g(n - 2) if n > 3000";
    let partizan = "left g(n) -> g(n - k) for k in [1, 4]; right g(n) -> g(n - k) for k in [2, 3]";
    for (rules, ruleset, position) in [
        (pass, "g(n, 1)", "g(n, 1)"),
        (memory, "g(n, 0)", "g(n, 0)"),
        (late, "g", "g(n)"),
        (partizan, "g", "g(n)"),
        ("", "subtraction[2,5,7]", "subtraction[2,5,7](n)"),
    ] {
        for play in BOTH_PLAYS {
            let solver = &mut with_rules(rules);
            let found =
                solver.period(ruleset, &PeriodOptions::new().play(play).exceptions(true)).unwrap();
            assert_eq!(found.status, PeriodStatus::Proved, "{rules} {play:?}");
            let last = if rules == partizan { 60 } else { 7000 };
            let rows = table(solver, &format!("{position} for n in 0..{last}"), play).0;
            let entries: Vec<_> = rows
                .iter()
                .map(|row| {
                    (row.outcome, row.nimber.or(row.misere_nimber).filter(|_| rules != partizan))
                })
                .collect();
            let (from, period) =
                (found.preperiod.unwrap() as usize, found.period.unwrap() as usize);
            let holds = |from: usize, period: usize| {
                (from..=last - period).all(|at| entries[at] == entries[at + period])
            };
            assert!(
                holds(from, period)
                    && (from == 0 || !holds(from - 1, period))
                    && !(1..period).any(|it| holds(from, it)),
                "{found}"
            );
            let odd =
                (0..from).filter(|&at| entries[at] != entries[at + period * (from / period + 1)]);
            assert!(found.exceptions.unwrap().iter().map(|it| it.heap as usize).eq(odd));
        }
    }
    let kayles = Solver::new()
        .period("kayles", &PeriodOptions::new().exceptions(true))
        .unwrap()
        .exceptions
        .unwrap();
    assert_eq!(
        kayles.iter().map(|it| it.heap).collect::<Vec<_>>(),
        [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]
    );
    let family =
        Solver::new().rulesets("subtraction[1, k, m] for k in 2..3 where m = k + 1").unwrap();
    assert_eq!(family.unwrap(), ["subtraction[1, 2, 3]", "subtraction[1, 3, 4]"]);
}

#[test]
fn a_table_says_that_a_pattern_is_proved_when_it_can_be() {
    let late = "g(n) -> g(n - 1); g(n) -> g(n - 2) if n > 100";
    let never = "g(n) -> g(n - 1); g(n) -> g(n - 2) if n == 10**12";
    for (rules, family, play, expected) in [
        ("", "nim(n) for n in 0..20", Play::Normal, (PeriodStatus::Proved, 1, 0, 1)),
        ("", "subtraction[1,3,4](n) for n in 0..50", Play::Misere, (PeriodStatus::Proved, 7, 0, 0)),
        (late, "g(n) for n in 0..30", Play::Normal, (PeriodStatus::Proved, 3, 99, 0)),
        (never, "g(n) for n in 0..30", Play::Normal, (PeriodStatus::Observed, 2, 0, 0)),
    ] {
        let found = table(&mut with_rules(rules), family, TableOptions::new(play)).1.unwrap();
        assert_eq!(
            (found.status, found.period.unwrap(), found.preperiod.unwrap(), found.saltus.unwrap()),
            expected,
            "{family}"
        );
    }
}

#[test]
fn loops_that_stop_giving_moves_are_not_run_to_their_end() {
    let solver =
        &mut with_rules("g(n) -> g(n - k) for k in 1..n if k < 3 or k == n - 7 as \"less {k}\"");
    let mut game = Match::new(solver.parse("g(10**18)").unwrap(), Play::Normal);
    let labels: Vec<String> =
        game.moves(solver, 99).unwrap().into_iter().map(|it| it.label).collect();
    assert_eq!(labels, ["less 1", "less 2", "less 999999999999999993"]);
    game.play(solver, "less 2").unwrap();
    game.play_computer(solver).unwrap();
    assert_eq!(solver.solve(game.position(), Play::Normal).unwrap().outcome, Outcome::P);
}

#[test]
fn a_far_game_with_endings_has_an_opponent() {
    let solver = &mut with_rules("g(n) -> g(n - k) for k in 1..3; g(n) is lost if n == 2");
    let mut game = Match::new(solver.parse("g(10**18 + 1)").unwrap(), Play::Normal);
    for outcome in [Outcome::P, Outcome::N, Outcome::P] {
        game.play_computer(solver).unwrap();
        assert_eq!(solver.solve(game.position(), Play::Normal).unwrap().outcome, outcome);
    }
}
