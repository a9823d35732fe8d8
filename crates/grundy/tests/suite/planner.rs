//! An answer depends on its question alone, and costs what that question needs.

use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use grundy::{
    Budget, Outcome, Play, Row, Show, Solution, SolveOptions, Solver, TableOptions, Value,
};

use crate::reference::over_positions;
use crate::{BOTH_PLAYS, destinations};

/// A solver whose requests stop after about `steps` steps, on any machine.
fn within_steps(steps: u64, rules: &str) -> Solver {
    const STEPS_PER_READING: u64 = 256;
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_micros(readings.fetch_add(1, Relaxed));
    let timeout = Duration::from_micros(steps / STEPS_PER_READING);
    let mut solver = Solver::with_budget(Budget::new().clock(clock).timeout(timeout));
    solver.add_rules([rules]).unwrap();
    solver
}

fn ask(solver: &mut Solver, text: &str, options: impl Into<SolveOptions>) -> Solution {
    let position = solver.parse(text).unwrap();
    solver.solve(&position, options).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn rows(solver: &mut Solver, family: &str, options: impl Into<TableOptions>) -> Vec<Row> {
    let (family, mut rows) = (solver.family(family).unwrap(), Vec::new());
    let end = solver.table(&family, options, |row| -> ControlFlow<()> {
        rows.push(row.clone());
        Continue(())
    });
    assert!(end.unwrap().is_continue());
    rows
}

#[test]
fn neither_threads_nor_earlier_questions_change_an_answer() {
    let normal = ["cram(5x7)", "cram(4x5)", "chomp(11x11)", "wythoff(500,600)", "wythoff(90,99)"];
    let either = [
        "fibonacci(1100)",
        "kayles(169)",
        "kayles(200) + kayles(7)",
        "octal[0.123](14,13)",
        "octal[0.123](6,5)",
        "subtraction[2,5,7](40)",
        "wythoff(5,8) + rook(1,1)",
    ];
    let solver = |threads| Solver::with_budget(Budget::new().threads(threads));
    let mut used = solver(8);
    for (play, text) in (normal.iter().map(|text| (Play::Normal, text)))
        .chain(BOTH_PLAYS.into_iter().flat_map(|play| either.iter().map(move |text| (play, text))))
    {
        let moves = if *text == "cram(5x7)" { 0 } else { 1000 };
        let options = SolveOptions::new(play).max_moves(moves).explain(moves > 0);
        for options in [options.clone().explain(false), options] {
            let fresh = ask(&mut solver(1), text, options.clone());
            assert_eq!(ask(&mut used, text, options.clone()), fresh, "{text}");
            let position = used.parse(text).unwrap();
            used.value(&position, Play::Normal).unwrap();
            ask(&mut used, "kayles(10**9)", play);
            assert_eq!(ask(&mut used, text, options), fresh, "{text}, after its value");
        }
    }
}

#[test]
fn the_tables_of_earlier_questions_do_not_crowd_out_a_value() {
    let solver = || Solver::with_budget(Budget::new().memory(1 << 20).threads(1));
    let fresh = ask(&mut solver(), "wythoff(300,350)", Play::Normal);
    assert!(fresh.value.is_some());
    for heap in (1..=40).map(|step| 25_000 * step) {
        let mut used = solver();
        let filler = used.parse(&format!("subtraction[1,4,9,300000]({heap})")).unwrap();
        let _ = used.value(&filler, Play::Normal);
        assert_eq!(ask(&mut used, "wythoff(300,350)", Play::Normal), fresh, "after {heap}");
    }
}

#[test]
fn a_run_of_heaps_gives_the_rows_that_each_heap_gives_alone() {
    let rules = "t(n) -> t(n-k) for k in [2,3,7]; u(n) -> u(n-1); u(n) -> u(n/2) if n > 0";
    let games = ["subtraction[k,k+3]", "subtraction[2..k+2]", "kayles", "t", "u", "nim"];
    for (game, play) in games.iter().flat_map(|game| BOTH_PLAYS.map(|play| (game, play))) {
        for show in [Show::Value, Show::Outcome, Show::Moves] {
            let all = TableOptions::new(play).show(show);
            for options in [all.clone().cheap_values(true), all.clone().only(Outcome::P), all] {
                let last = if play == Play::Misere && *game == "kayles" { 12 } else { 70 };
                let [in_runs, alone] = ["n", "n + 0"].map(|heap| {
                    let family = format!("{game}({heap}) for k in 1..2 for n in k..{last}");
                    let mut solver = within_steps(1 << 30, rules);
                    let parsed = solver.family(&family).unwrap();
                    let counts = solver.count(&parsed, options.clone()).unwrap();
                    (rows(&mut solver, &family, options.clone()), counts)
                });
                assert_eq!(in_runs, alone, "{game} {options:?}");
            }
        }
    }
    let top = rows(&mut Solver::new(), "kayles(n) for n in 2**64-5..2**64-1", Play::Normal);
    assert_eq!(top.iter().filter_map(|row| row.nimber).collect::<Vec<_>>(), [7, 4, 1, 2, 8]);
}

#[test]
fn a_table_goes_on_giving_values_that_each_cost_little() {
    let options = TableOptions::new(Play::Normal).show(Show::Outcome).cheap_values(true);
    let rows = rows(&mut Solver::new(), "fibonacci(n) for n in 0..1600", options);
    assert!(rows.iter().all(|row| row.nimber.is_some()));
}

#[test]
fn a_table_of_a_cyclic_game_takes_steps_in_proportion() {
    for rules in [
        "c(n) -> c(n-1); c(0) -> c(0)",
        "c(n) -> c(n-1); c(n) -> c(n-3); c(n) -> c(n+1) if n % 5 == 2",
    ] {
        for (play, show) in
            BOTH_PLAYS.into_iter().flat_map(|p| [(p, Show::Value), (p, Show::Moves)])
        {
            let options = TableOptions::new(play).show(show);
            let table = rows(&mut within_steps(5_000_000, rules), "c(n) for n in 0..5000", options);
            for n in [0, 7, 12, 4998, 5000] {
                let alone = ask(&mut within_steps(1 << 30, rules), &format!("c({n})"), play);
                assert_eq!(table[n].outcome, alone.outcome, "{rules} at {n}");
                assert!(show == Show::Moves || table[n].value == alone.value, "{rules} at {n}");
            }
        }
    }
}

#[test]
fn a_move_into_another_game_is_read_as_one_of_the_rules_own() {
    let pins = "d(n) -> d(a) + d(n-2-a) for a in 0..n-2";
    let boxes = "w(a,b) -> w(k,b) for k in 0..a-1; w(a,b) -> w(a,k) for k in 0..b-1";
    for (other, own) in [
        ("octal[0.07](a)", "d(a)"),
        ("g(a) + octal[0.07](n-1-a, a/2)", "g(a) + d(n-1-a, a/2)"),
        ("rook(a % 7, n % 5) + *(a % 3)", "w(a % 7, n % 5) + w(a % 3, 0)"),
    ] {
        let [other, own] = [other, own].map(|leaves| {
            let rules = format!("g(n) -> {leaves} for a in 0..n-1; {pins}; {boxes}");
            // Move by move, there would be more than two million steps.
            rows(&mut within_steps(2_000_000, &rules), "g(n) for n in 0..2000", Play::Normal)
        });
        assert_eq!(other, own);
    }
}

#[test]
fn a_family_builds_a_heap_game_again_when_its_parameters_change() {
    let family = "subtraction[k,...[k+j for j in 2..3]](n) for k in 1..4 for n in 0..30";
    for row in rows(&mut Solver::new(), family, Play::Normal) {
        let &[k, n] = row.at.values() else { panic!() };
        let text = format!("subtraction[{k},{},{}]({n})", k + 2, k + 3);
        assert_eq!(row.nimber, crate::solve(&text, Play::Normal).nimber, "{text}");
    }
}

#[test]
fn a_subtraction_game_with_large_amounts_meets_only_the_heaps_that_it_can_reach() {
    let mut rng = Rng::with_seed(16);
    let mut texts = vec!["subtraction[10**12,3*10**12](10**13)".to_owned()];
    texts.extend((0..40).map(|_| {
        let (unit, spread) = (10u64.pow(rng.u32(8..13)), [1, 1, 5][rng.usize(..3)]);
        let amounts: Vec<String> = (0..rng.usize(2..5))
            .map(|_| (rng.u64(1..9) * unit + rng.u64(..spread)).to_string())
            .collect();
        format!("subtraction[{}]({})", amounts.join(","), rng.u64(..20 * unit))
    }));
    for (text, play) in texts.iter().flat_map(|text| BOTH_PLAYS.map(|play| (text, play))) {
        let mut solver = within_steps(3_000_000, "");
        let (position, mut reference) = (solver.parse(text).unwrap(), over_positions(play));
        let answer = ask(&mut solver, text, SolveOptions::new(play).explain(true));
        let label = reference.label(&position);
        assert_eq!(answer.outcome, Outcome::from_mover_wins(label.mover_wins()), "{text}");
        assert_eq!(answer.nimber, (play == Play::Normal).then_some(label.mex), "{text}");
        let mut wins: Vec<String> =
            reference.winning_options(&position).iter().map(ToString::to_string).collect();
        wins.sort();
        assert_eq!(destinations(&answer), wins, "{text}");
    }
    let mut solver = within_steps(100_000, "");
    let scaled = ask(&mut solver, "subtraction[2*10**9,5*10**9,7*10**9](10**18)", Play::Normal);
    assert_eq!(scaled.nimber, ask(&mut solver, "subtraction[2,5,7](10**9)", Play::Normal).nimber);
    let unreached = ask(&mut solver, "subtraction[1,4,10**12](10**11)", Play::Normal);
    assert_eq!(unreached.value, Some(Value::Nimber(0)));
}

#[test]
fn a_lone_misere_outcome_needs_no_canonical_form() {
    let rules = "q(a,b) -> q(k,b) for k in 0..a-1; q(a,b) -> q(a,k) for k in 0..b-1
        q(a,b) -> q(a-k,b-k) for k in 1..min(a,b)
        f(n,m) -> f(n-k,min(2*k,n-k)) for k in 1..min(m,n)";
    let mut solver = within_steps(20_000_000, rules);
    for (game, own, bound) in [("wythoff", "q", 120), ("fibonacci", "f", 60)] {
        let [by_theorem, by_search] = [game, own].map(|name| {
            let family = format!("{name}(a,b) for a in 0..{bound} for b in 0..{bound}");
            let options = TableOptions::new(Play::Misere).show(Show::Outcome);
            rows(&mut within_steps(1 << 30, rules), &family, options)
        });
        assert_eq!(by_theorem, by_search, "{game}");
    }
    let by_search = ask(&mut solver, "q(200,300)", Play::Misere);
    let by_theorem = ask(&mut solver, "wythoff(200,300)", Play::Misere);
    let moves = |answer: &Solution| destinations(answer).join(" ").replace("wythoff", "q");
    assert_eq!(moves(&by_search), moves(&by_theorem));
    for (text, outcome) in [
        ("-1823437481924", Outcome::L),
        ("1823437481924 + nim(3)", Outcome::R),
        ("wythoff(10**18,10**17)", Outcome::N),
        ("fibonacci(2585)", Outcome::N),
        ("fibonacci(2585,2583)", Outcome::P),
    ] {
        assert_eq!(ask(&mut solver, text, Play::Misere).outcome, outcome, "{text}");
    }
}

#[test]
fn a_long_match_is_reviewed_with_a_winning_move_at_every_turning_point() {
    let mut solver = Solver::new();
    let mut game = grundy::Match::new(solver.parse("nim(300,1)").unwrap(), Play::Normal);
    (0..250).for_each(|_| _ = game.play(&mut solver, "heap 1: take 1").unwrap());
    let points = game.turning_points(&mut solver).unwrap();
    let better: Vec<String> = points.into_iter().map(|point| point.better).collect();
    assert_eq!(better, Vec::from_iter((50..300).rev().map(|take| format!("heap 1: take {take}"))));
}

#[test]
fn many_heaps_of_a_game_with_large_amounts_share_one_sequence() {
    let (first, amounts) = (17_000_000, [1_000_000, 3_000_001]);
    let nimber = |heap: u64| {
        let mut known = std::collections::BTreeMap::new();
        let reachable = (0..18).flat_map(|a| (0..6).map(move |b| a * amounts[0] + b * amounts[1]));
        let mut heaps: Vec<u64> = reachable.filter_map(|taken| heap.checked_sub(taken)).collect();
        heaps.sort_unstable();
        for heap in heaps {
            let options = amounts.map(|taken| heap.checked_sub(taken).map(|left| known[&left]));
            known.insert(heap, (0u64..).find(|&n| !options.contains(&Some(n))).unwrap());
        }
        known[&heap]
    };
    for game in ["subtraction[10**6,3*10**6+1]", "s"] {
        let mut solver = Solver::with_budget(Budget::new().memory(40 << 20));
        solver.add_rules(["s(n) -> s(n-k) for k in [10**6,3*10**6+1]"]).unwrap();
        let family = format!("{game}(n) for n in {first}..{first}+100000");
        let table = rows(&mut solver, &family, Play::Normal);
        for n in (0..9).chain(99_990..100_000) {
            assert_eq!(table[n as usize].nimber, Some(nimber(first + n)), "{game} at {n}");
        }
    }
    let mut solver = within_steps(100_000, "s(n) -> s(n-k) for k in [10**10,3*10**10]");
    assert_eq!(ask(&mut solver, "s(10**19+10**10)", Play::Normal).nimber, Some(1));
}

#[test]
fn a_lone_misere_game_may_end_at_once_or_pass_into_another() {
    let rules = "a(n) -> a(n-k*k) for k in 1..isqrt(n); a(n) -> 0 for k in 1..n/7 if n % 7 == 0
        b(x,y) -> wythoff(x,y); b(x,y) -> b(x-1,y) if x < 9; b(x,y) -> fibonacci(x,y) if x < 5";
    let mut solver = within_steps(10_000_000, rules);
    let mut reference = over_positions(Play::Misere);
    let small = (0..70).flat_map(|n| [format!("a({n})"), format!("b({},{})", n % 10, n / 10)]);
    for text in small {
        let (position, answer) =
            (solver.parse(&text).unwrap(), ask(&mut solver, &text, Play::Misere));
        let wins = reference.winning_options(&position).len();
        let outcome = Outcome::from_mover_wins(reference.label(&position).mover_wins());
        assert_eq!((answer.outcome, answer.winning_moves.len()), (outcome, wins), "{text}");
    }
    assert_eq!(ask(&mut solver, "b(700,900)", Play::Misere).outcome, Outcome::P);
    let mut solver = within_steps(2_000_000, "a(n) -> a(n-k*k) for k in 1..isqrt(n); a(1) -> 0");
    let same = crate::solve("subtraction[...[k*k for k in 1..150]](20000)", Play::Misere);
    assert_eq!(ask(&mut solver, "a(20000)", Play::Misere).outcome, same.outcome);
}
