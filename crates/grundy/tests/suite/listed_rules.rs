//! Rule files that list their positions, or their games, one by one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use grundy::{Budget, Outcome, Play, Solver};

use crate::rules::with_rules;

/// A rule that leaves its own number as a star, with the arguments that it named.
fn random_rule(rng: &mut Rng, number: usize) -> String {
    let items = ["0", "1", "2", "3", "0", "1", "2", "3", "a", "b", "...l", "...r"];
    let pattern: Vec<&str> = (0..rng.usize(..5)).map(|_| items[rng.usize(..items.len())]).collect();
    let named: Vec<&str> =
        pattern.iter().copied().filter(|item| item.parse::<u8>().is_err()).collect();
    let tests =
        ["", " if a == 2", " if 1 == a and a < 3", " if a < 3 if a == 0", " if a == 1 or a == 3"];
    let test = if named.contains(&"a") { tests[rng.usize(..tests.len())] } else { "" };
    format!("g({}) -> *{number} + nim({}){test}", pattern.join(","), named.join(","))
}

fn options(solver: &mut Solver, text: &str) -> Vec<String> {
    let position = solver.parse(text).unwrap();
    let moves = solver.moves(&position, usize::MAX).unwrap();
    moves.into_iter().map(|(_, after)| after.to_string()).collect()
}

#[test]
fn many_rules_give_the_moves_of_each_alone_in_order() {
    let mut rng = Rng::with_seed(1);
    for head in ["g(...all) -> 0 if 0", "unordered g; g(...all) -> 0 if 0"] {
        let rules: Vec<String> = (2..200).map(|number| random_rule(&mut rng, number)).collect();
        let mut together = with_rules(&format!("{head}\n{}", rules.join("\n")));
        let mut apart: Vec<Solver> =
            rules.iter().map(|rule| with_rules(&format!("{head}\n{rule}"))).collect();
        for _ in 0..300 {
            let arguments: Vec<String> =
                (0..rng.usize(..6)).map(|_| rng.u8(..5).to_string()).collect();
            let text = format!("g({})", arguments.join(","));
            let each: Vec<String> = apart.iter_mut().flat_map(|one| options(one, &text)).collect();
            assert_eq!(options(&mut together, &text), each, "{head}: {text}");
        }
    }
}

#[test]
fn a_test_that_fails_before_a_constant_is_still_reported() {
    let listed: String = (1..99).map(|n| format!("g({n}) -> g({})\n", n - 1)).collect();
    let mut solver = with_rules(&format!("{listed} g(n) -> 0 if 1 / (n - 5) > 0 and n == 200"));
    let position = solver.parse("g(9)").unwrap();
    let error = solver.solve(&position, Play::Normal).unwrap_err();
    assert!(error.message().contains("division by zero, at g(5)"), "{error}");
}

/// Each game takes 1 or 2 from a heap. The clock counts its readings, which a search takes every
/// few hundred steps, so trying each rule at each position would run out of time.
#[test]
fn listed_positions_cost_a_few_steps_each() {
    const LAST: u64 = 3001;
    type Rule = fn(u64, u64) -> String;
    let forms: [(&str, Rule, &str, Outcome); 5] = [
        ("", |from, to| format!("g(n) -> g({to}) if n == {from}"), "g(3001)", Outcome::N),
        ("", |from, to| format!("g(...l, {from}) -> g(...l, {to})"), "g(7,3000)", Outcome::P),
        ("unordered g", |from, to| format!("g({from}, 0) -> g(0, {to})"), "g(3001,0)", Outcome::N),
        ("unordered g", |from, to| format!("g(a, {from}) -> g({to}, a)"), "g(0,3000)", Outcome::P),
        (
            "g(a, b) -> g(a, b) if b == 0",
            |from, to| format!("g({from}, ...r) -> g({to}, ...r)"),
            "g(3001,0)",
            Outcome::D,
        ),
    ];
    for (head, rule, text, outcome) in forms {
        let moves = (1..=LAST).flat_map(|n| (n.saturating_sub(2)..n).map(move |to| rule(n, to)));
        let rules = moves.collect::<Vec<_>>().join("\n");
        let readings = AtomicU64::new(0);
        let clock = move || Duration::from_millis(readings.fetch_add(1, Relaxed));
        let budget = Budget::new().timeout(Duration::from_secs(5)).clock(clock);
        let mut solver = Solver::with_budget(budget);
        solver.add_rules([head, &rules]).unwrap();
        let position = solver.parse(text).unwrap();
        assert_eq!(solver.solve(&position, Play::Normal).unwrap().outcome, outcome, "{text}");
    }
}

#[test]
fn a_file_may_define_very_many_games() {
    const LAST: usize = 30_000;
    let chain: String = (1..=LAST).map(|n| format!("Game{n}(a) -> GAME{}(a)\n", n - 1)).collect();
    let mut solver = with_rules(&format!("{chain} game0(a) -> 0; left lean(a) -> game1(a)"));
    let all: Vec<String> = (0..=LAST).map(|n| format!("game{n}(0)")).collect();
    let position = solver.parse(&all.join(" + ")).unwrap();
    // The even games have nimber 1, and there is an odd number of them.
    assert_eq!(solver.value(&position, Play::Normal).unwrap().nimber, Some(1));
    assert!(solver.games().last().is_some_and(|game| game.name == "lean" && game.partizan));
    assert!(solver.parse("gamme7(0)").unwrap_err().hint().unwrap().contains("Game7"));
}
