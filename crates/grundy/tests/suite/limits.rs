//! Input that is too deep or too large for anything but flat and metered code.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use grundy::{Budget, ErrorKind, Match, Play, Relation, Solver};

use crate::BOTH_PLAYS;

#[test]
fn a_value_of_any_depth_reads_back() {
    let mut solver = Solver::new();
    solver.add_rules(["left d(n) -> d(n-1); right d(n) -> -n if n > 0"]).unwrap();
    let position = solver.parse("d(250)").unwrap();
    let value = solver.value(&position, Play::Normal).unwrap().value.unwrap();
    let text = value.to_string();
    assert!(text.matches('|').count() > 250, "{text}");
    let typed = solver.parse(&text).unwrap();
    assert_eq!(solver.value(&typed, Play::Normal).unwrap().value, Some(value));
    assert_eq!(solver.parse(&typed.to_string()).unwrap().to_string(), typed.to_string());
    let negative = solver.parse(&(-typed).to_string()).unwrap();
    assert_eq!(solver.compare(&negative, &-position).unwrap().relation, Relation::Equal);

    let deepest = format!("{}*{}", "{".repeat(50_000), "|0}".repeat(50_000));
    assert_eq!(solver.parse(&deepest).unwrap().to_string(), deepest);
}

fn random_value(rng: &mut Rng, depth: u32) -> String {
    let words = ["0", "*", "-1", "1/2^*", "Tiny(1)", "nim(2) + 1", "+-1", "v[2]"];
    let shape = rng.u8(..if depth == 0 { 1 } else { 6 });
    let word = words[rng.usize(..words.len())];
    let mut side = |least| {
        let options = (0..rng.usize(least..3)).map(|_| random_value(rng, depth - 1));
        options.collect::<Vec<_>>().join(",")
    };
    match shape {
        0 => word.into(),
        1 => format!("+-{{{}}}", side(1)),
        2 => format!("+-{{{}|{}}}", side(0), side(0)),
        3 => format!("{{{}||{}|{}}}", side(0), side(0), side(0)),
        _ => format!("{{{}|{}}}", side(0), side(0)),
    }
}

/// Both readers get the same random value, the flat one because a deep option stands beside it.
#[test]
fn braces_mean_the_same_at_any_depth() {
    let (mut rng, mut solver) = (Rng::with_seed(12), Solver::new());
    let deep = format!("{}0{}", "{".repeat(120), "|}".repeat(120));
    for _ in 0..60 {
        let (inner, sign) = (random_value(&mut rng, 3), if rng.bool() { "-" } else { "" });
        let flat = solver.parse(&format!("{sign}{{{inner}|{deep}}}")).unwrap();
        let plain = solver.parse(&format!("{sign}{{{inner}|120}}")).unwrap();
        let again = solver.parse(&flat.to_string()).unwrap();
        for play in BOTH_PLAYS {
            let [flat, plain, again] = [&flat, &plain, &again].map(|position| {
                let answer = solver.solve(position, play).unwrap();
                (answer.outcome, answer.value)
            });
            assert_eq!([&flat, &again], [&plain, &plain], "{inner}");
        }
    }
    for wrong in ["0,|0", "0 0|0", "0|1|2", "0", "0|0}+{0|0", "0|+-"] {
        let text = format!("{}{{{wrong}}}{}", "{".repeat(120), "|}".repeat(120));
        assert!(solver.parse(&text).is_err(), "{wrong}");
    }
}

#[test]
fn reading_and_writing_stay_within_the_memory_limit() {
    let mut solver = Solver::with_budget(Budget::new().memory(1 << 20));
    let texts = [
        "1 ".repeat(20_000),
        format!("({}1)", "1,".repeat(20_000)),
        format!("nim(0{})", "+1".repeat(20_000)),
        "*".repeat(20_000),
        format!("{{{}0|}}", "0,".repeat(20_000)),
        "sum(2**100000 for i in 1..200)".into(),
        format!("sum(turtles(\"{}\") for i in 1..200)", "H".repeat(10_000)),
    ];
    for text in texts {
        let error = solver.parse(&text).unwrap_err();
        assert!(error.message().contains("memory limit"), "{text:.40}: {error}");
    }
    let rules = "g(n) -> g(n - 1)\n".repeat(5000);
    assert_eq!(solver.add_rules([&*rules]).unwrap_err().kind(), ErrorKind::Limit);

    let long = Solver::new().parse("nim(...[10**18 for i in 1..60000])").unwrap();
    let error = solver.solve(&long, Play::Normal).map(drop).unwrap_err();
    assert!(error.to_string().contains("being written down"), "{error}");
}

#[test]
fn the_history_of_a_game_stays_within_the_memory_limit() {
    let start = Solver::new().parse("nim(...[100 for i in 1..5000])").unwrap();
    let mut solver = Solver::with_budget(Budget::new().memory(1 << 20));
    let mut game = Match::new(start, Play::Normal);
    let error = (0..99).find_map(|_| game.play(&mut solver, "heap 1: take 1").err()).unwrap();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("moves were made"), "{error}");
}

#[test]
fn a_saved_game_that_meets_a_limit_is_not_called_damaged() {
    let mut solver = Solver::new();
    let mut game = Match::new(solver.parse("nim(...[100 for i in 1..500])").unwrap(), Play::Normal);
    (0..99).for_each(|_| _ = game.play(&mut solver, "heap 1: take 1").unwrap());
    let saved = game.save(&solver).unwrap();
    let mut small = Solver::with_budget(Budget::new().memory(500_000));
    let error = Match::load(&mut small, &saved).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("moves"), "{error}");
}

/// The clock counts its readings, of which each attempt at a theorem takes one.
#[test]
fn many_tokens_on_a_large_graph_label_it_once() {
    let readings = AtomicU64::new(0);
    let clock = move || Duration::from_millis(readings.fetch_add(1, Relaxed));
    let budget = Budget::new().timeout(Duration::from_millis(2500)).clock(clock);
    let mut solver = Solver::with_budget(budget);
    let arcs: Vec<String> = (1..3000).map(|end| format!("0>{end}")).collect();
    let text = format!("token[\"{}\"](...[0 for i in 1..2001])", arcs.join(","));
    let position = solver.parse(&text).unwrap();
    assert_eq!(solver.value(&position, Play::Normal).unwrap().nimber, Some(1));
}

#[test]
fn nothing_writes_out_an_exponential_value() {
    let mut solver = Solver::new();
    let position = solver.parse("sum(+-(k) for k in 1..30)").unwrap();
    let answer = solver.value(&position, Play::Normal).unwrap();
    assert_eq!(answer.temperature.as_ref().unwrap().to_string(), "30");
    assert!(format!("{answer} {answer:?}").len() < 2000);
    let value = answer.value.unwrap();
    assert_eq!(value.to_text().unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(solver.thermograph(&value.to_position().unwrap()).unwrap().value, value);
}

#[test]
fn whether_solve_gives_a_value_does_not_depend_on_earlier_questions() {
    for (text, is_given) in [("^(1000) + +-1", true), ("^(400000) + +-1", false)] {
        let mut solver = Solver::new();
        let position = solver.parse(text).unwrap();
        let before = solver.solve(&position, Play::Normal).unwrap().value;
        let value = solver.value(&position, Play::Normal).unwrap().value;
        assert_eq!(before, value.filter(|_| is_given));
        assert_eq!(solver.solve(&position, Play::Normal).unwrap().value, before);
    }
}

#[test]
fn a_huge_number_prints_the_same_whole_and_cut() {
    let mut solver = Solver::new();
    let mut rng = Rng::with_seed(1);
    let random: String = (0..60_000).map(|_| rng.digit(10)).collect();
    let (zeros, nines) = ("0".repeat(60_000), "9".repeat(60_000));
    for digits in [format!("1{zeros}"), format!("-{nines}"), format!("7{random}")] {
        let position = solver.parse(&digits).unwrap();
        assert_eq!(position.to_string(), digits);
        assert_eq!(format!("{position:.50}"), format!("{digits:.50}..."));
    }
}

#[test]
fn long_codes_stay_within_the_memory_limit() {
    let mut solver = Solver::with_budget(Budget::new().memory(10 << 20));
    let codes: Vec<String> = (0..20).map(|i| format!("0.{}(9)", "7".repeat(20_000 + i))).collect();
    let few = solver.parse(&codes[..3].join(" + ")).unwrap();
    assert_eq!(solver.value(&few, Play::Normal).unwrap().nimber, Some(9));
    let all = solver.parse(&codes.join(" + ")).unwrap();
    assert!(solver.value(&all, Play::Normal).unwrap_err().message().contains("memory limit"));
}

#[test]
fn a_game_pays_for_the_parts_that_its_moves_leave_until_they_are_taken_back() {
    let mut solver = Solver::with_budget(Budget::new().memory(4 << 20));
    solver.add_rules(["burst(n) -> sum(burst(n - 1) for i in 1..2000)"]).unwrap();
    let mut game = Match::new(solver.parse("burst(3)").unwrap(), Play::Normal).with_computer(None);
    let before = solver.memory_used();
    let only = game.moves(&mut solver, 1).unwrap().remove(0);
    game.play(&mut solver, &only.label).unwrap();
    assert!(solver.memory_used() - before > 2000 * 80);
    assert_eq!(game.moves(&mut solver, 30).unwrap_err().kind(), ErrorKind::Limit);
    assert!(game.undo() && solver.memory_used() == before);
}
