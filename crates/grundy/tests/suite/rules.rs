//! Games written as rules.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use fastrand::Rng;
use grundy::{
    Budget, Error, ErrorKind, Outcome, PeriodOptions, PeriodStatus, Play, RuleText, Solution,
    Solver,
};

use crate::{BOTH_PLAYS, destinations, reference};

/// The text of each rule file in the folder.
fn game_files() -> Vec<String> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../games");
    let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let paths = paths.filter(|path| path.extension() == Some("game".as_ref()));
    paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

pub fn with_rules(rules: &str) -> Solver {
    let mut solver = Solver::new();
    solver.add_rules([rules]).unwrap_or_else(|error| panic!("{rules}: {error}"));
    solver
}

/// A solver that knows every game in the folder.
pub fn with_folder() -> Solver {
    let mut solver = Solver::new();
    solver.add_rules(game_files().iter().map(String::as_str)).unwrap();
    solver
}

pub fn solve(solver: &mut Solver, text: &str, play: Play) -> Solution {
    let solution = solver.parse(text).and_then(|position| solver.solve(&position, play));
    solution.unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn nimber(solver: &mut Solver, text: &str) -> u64 {
    solve(solver, text, Play::Normal).nimber.unwrap()
}

pub fn options(rules: &str, text: &str) -> Vec<String> {
    let mut solver = with_rules(rules);
    let position = solver.parse(text).unwrap();
    let moves = solver.moves(&position, usize::MAX).unwrap();
    let all: BTreeSet<_> = moves.into_iter().map(|(_, after)| after.to_string()).collect();
    all.into_iter().collect()
}

pub fn failure(budget: Budget, rules: &str, text: &str) -> Error {
    let mut solver = Solver::with_budget(budget);
    let position = solver.add_rules([rules]).and_then(|()| solver.parse(text));
    position.and_then(|position| solver.solve(&position, Play::Normal)).expect_err(rules)
}

fn assert_agrees_with_reference(solver: &mut Solver, text: &str) {
    let position = solver.parse(text).unwrap();
    for play in BOTH_PLAYS {
        let (mut reference, solution) =
            (reference::over_positions(play), solve(solver, text, play));
        let label = reference.label(&position);
        assert_eq!(solution.outcome == Outcome::N, label.mover_wins(), "{text} {play:?}");
        let value = solver.value(&position, play).unwrap();
        assert_eq!(value.nimber.or(value.misere_nimber), Some(label.mex), "{text} {play:?}");
        let mut wins: Vec<_> =
            reference.winning_options(&position).iter().map(ToString::to_string).collect();
        wins.sort();
        assert_eq!(destinations(&solution), wins, "{text} {play:?}");
        for to in wins {
            assert_eq!(solver.parse(&to).unwrap().to_string(), to);
        }
    }
}

/// Checks a nimber against those of the options, which are listed without any shortcut.
fn assert_is_mex(solver: &mut Solver, rules: &str, text: &str) {
    let position = solver.parse(text).unwrap();
    let found =
        solver.value(&position, Play::Normal).unwrap_or_else(|error| panic!("{rules}: {error}"));
    let options = solver.moves(&position, usize::MAX).unwrap().into_iter();
    let seen: BTreeSet<_> =
        options.map(|(_, to)| solver.value(&to, Play::Normal).unwrap().nimber).collect();
    assert_eq!(found.nimber, (0..).find(|&n| !seen.contains(&Some(n))), "{text} in {rules}");
}

#[test]
fn every_file_in_the_folder_agrees_with_the_reference() {
    let mut count = 0;
    for text in game_files() {
        let example = text.lines().find_map(|line| line.strip_prefix("# Try: ")).unwrap();
        let mut solver = with_rules(&text);
        // This reference knows neither players nor endings.
        let ends = ["is won", "is lost", "is drawn"].iter().any(|ending| text.contains(ending));
        if !solver.parse(example).unwrap().is_partizan() && !ends {
            assert_agrees_with_reference(&mut solver, example);
            count += 1;
        }
    }
    assert!(count >= 20);
}

#[test]
fn textbook_positions_have_their_known_moves() {
    let solver = &mut with_folder();
    let mut wins = |text| destinations(&solve(solver, text, Play::Normal));
    assert_eq!(wins("fib(43)"), ["fib(34,18)", "fib(42,2)"]);
    assert_eq!(wins("multiply(1)"), ["multiply(4)", "multiply(5)", "multiply(6)"]);
    assert_eq!(wins("even(18) + atleasthalf(17) + nim(7)"), ["even(6) + atleasthalf(17) + nim(7)"]);
    assert_eq!(
        ["even(18)", "atleasthalf(17)", "nim(7)"].map(|text| nimber(solver, text)),
        [8, 5, 7]
    );
}

/// The options of End-Nim and of merging piles, written without the rule language.
#[test]
fn list_games_agree_with_plain_rust() {
    fn ends(row: &[u64]) -> Vec<Vec<u64>> {
        let places = row.first().map(|_| [0, row.len() - 1]).into_iter().flatten();
        let lowered = places.flat_map(|at| {
            (0..row[at]).map(move |to| [&row[..at], &[to], &row[at + 1..]].concat())
        });
        lowered.map(|row| row.into_iter().filter(|&heap| heap > 0).collect()).collect()
    }
    fn merges(piles: &[u64]) -> Vec<Vec<u64>> {
        let mut all = Vec::new();
        for (a, b) in (0..piles.len()).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let mut next = piles.to_vec();
            next[b] = if a == b { next[b] - 1 } else { next[b] + std::mem::take(&mut next[a]) };
            next.retain(|&pile| pile > 0);
            next.sort();
            all.push(next);
        }
        all
    }
    let (solver, mut rng) = (&mut with_folder(), Rng::with_seed(4));
    for (name, options) in [("row", ends as fn(&[u64]) -> _), ("piles", merges)] {
        for play in BOTH_PLAYS {
            let mut reference = reference::Reference::new(play, |heaps: &Vec<u64>| options(heaps));
            for _ in 0..40 {
                let heaps: Vec<u64> = (0..rng.usize(..=7)).map(|_| rng.u64(1..=3)).collect();
                let position = solver.parse(&format!("{name}({heaps:?})")).unwrap();
                let value = solver.value(&position, play).unwrap();
                assert_eq!(
                    value.nimber.or(value.misere_nimber),
                    Some(reference.label(&heaps).mex),
                    "{position}"
                );
            }
        }
    }
}

#[test]
fn patterns_match_in_every_way_that_fits() {
    for (rules, position, expected) in [
        ("g(a, a) -> g(a, 0); g(a, 1) -> 0", "g(2,2)", &["g(2,0)"][..]),
        ("g(a, a) -> g(a, 0); g(a, 1) -> 0", "g(2,1)", &["0"]),
        ("g(...l, 1, ...r) -> g(len(l), sum(r), 0)", "g(1,5,1,7)", &["g(0,13,0)", "g(2,7,0)"]),
        ("g(...l, ...l) -> g(...l) if l", "g(1,2,1,2)", &["g(1,2)"]),
        ("g(...l, ...l) -> g(...l) if l", "g(1,2,2,1)", &[]),
        ("g(...l) -> g(l[-1], max(l or [0])) if l != [1]", "g(9,4)", &["g(4,9)"]),
        ("g(...l) -> g(...[x - 1 for x in l if x != 1])", "g(3,1,2)", &["g(2,1)"]),
        ("g(...l) -> sum(nim(x) for x in l)", "g(3,1)", &["nim(3,1)"]),
        ("unordered g; g(a, a, ...r) -> g(...r)", "g(3,1,3,2,1)", &["g(1,1,2)", "g(2,3,3)"]),
        ("unordered g; g(...r, 2, b) -> g(b)", "g(3,2,1)", &["g(1)", "g(3)"]),
        (
            "unordered g; g(...l, ...r) -> g(...l) if l and r",
            "g(2,1,2)",
            &["g(1)", "g(1,2)", "g(2)", "g(2,2)"],
        ),
        ("g(n) -> g(1, n - 3); g(n) -> g(...[0, 1]); g(n) -> *(n - 3)", "g(2)", &["g(0,1)"]),
        ("g(n) -> chomp(n - 3 x 2); g(n) -> G(2**70) + g(-1)", "g(2)", &[]),
        ("g() -> g(1, 2); g(a, b) -> g()", "g()", &["g(1,2)"]),
    ] {
        assert_eq!(options(rules, position), expected, "{rules}");
    }
}

#[test]
fn texts_form_one_set_of_rules_in_any_order() {
    let mut solver = Solver::new();
    solver.add_rules(["odd(n) -> even(n - 1)", "even(n) -> odd(n - 2)"]).unwrap();
    assert_eq!(nimber(&mut solver, "odd(4)"), 1);
    assert!(solver.add_rules(["odd(n) -> nowhere(n)"]).is_err());
    solver.add_rules(["odd(n) -> *"]).unwrap();
    assert_eq!(nimber(&mut solver, "odd(0)"), 0);
    assert!(solver.games().iter().any(|game| game.rules == "odd(n) -> even(n - 1); odd(n) -> *"));
}

#[test]
fn pasted_text_reads_like_clean_text() {
    let clean = "g(n) -> g(n - k) for k in 1..n if k <= 5 and k >= 2 and k xor 1 != 2";
    let pasted = "\u{feff}# note\r\n\tg(n) → g(n − k)\r\n\t\tfor k in 1..n\r\n\t\tif k ≤ 5 and k ≥ 2 and k ⊕ 1 ≠ 2 # ;\r\n";
    assert_eq!(options(clean, "g(9)"), ["g(4)", "g(5)", "g(7)"]);
    assert_eq!(options(pasted, "g(9)"), options(clean, "g(9)"));
}

pub fn random_expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return rng
            .choice(["k", "k", "k", "a", "b", "0", "1", "2", "3", "7", "2**40"])
            .unwrap()
            .to_owned();
    }
    let shapes = [
        "X + Y",
        "X - Y",
        "X * Y",
        "X / (1 + abs(Y))",
        "X % (1 + abs(Y))",
        "X / 3",
        "X % 4",
        "X xor Y",
        "X & Y",
        "X | Y",
        "X >> 1",
        "(X % 99) ** 2",
        "X < Y",
        "X >= Y",
        "X == Y",
        "X != Y",
        "X <= Y < Z",
        "X and Y",
        "X or Y",
        "not X",
        "-X",
        "X if Y else Z",
        "min(X, Y)",
        "max(X, Y, Z)",
        "gcd(X, Y)",
        "any(X, Y)",
        "all(X, Y)",
        "sum(X, Y)",
        "isprime(X % 999)",
        "popcount(X)",
        "isqrt(abs(X))",
        "X in Y..Z",
        "X not in [Y, Z]",
        "Y and X / Y",
        "[X, Y][k % 2]",
    ];
    let shape = format!("({})", rng.choice(shapes).unwrap());
    ["X", "Y", "Z"].iter().fold(shape, |shape, hole| {
        let depth = rng.u32(..depth);
        shape.replace(hole, &random_expression(rng, depth))
    })
}

#[test]
fn blocks_of_moves_give_the_nimbers_of_single_moves() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let [test, amount, other] = [(); 3].map(|()| random_expression(&mut rng, 2));
        let (declaration, leaves) = match round % 4 {
            0 => ("", format!("g(a - 1 - abs({amount}), b)")),
            1 => ("", format!("g(a - k, ({other}) % 3)")),
            2 => ("", format!("g(min(a - 1, {amount}), b) + g(a - k, b)")),
            _ => ("unordered g;", format!("g(a - k, min(b, {other}))")),
        };
        let rules = format!("{declaration} g(a, b) -> {leaves} for k in 1..a+2 if {test}");
        let solver = &mut with_rules(&rules);
        let sizes = [if round % 30 == 0 { 600 } else { 40 }, 39, 25, 9];
        for size in sizes {
            assert_is_mex(solver, &rules, &format!("g({size},{})", rng.u8(..3)));
        }
    }
}

#[test]
fn heap_games_are_recognised_from_their_rules() {
    for (rules, game) in [
        ("g(n) -> g(n - k) for k in [2, 5, 7]", "subtraction[2,5,7]"),
        ("g(n) -> g(n - 1); g(n) -> g(n - 4) if n >= 4", "subtraction[1,4]"),
        ("g(n) -> g(n - k) for k in 1..min(n, 10)", "subtraction[1..10]"),
        ("g(n) -> g(m) for m in max(0, n - 9)..n-3", "subtraction[3..9]"),
        ("g(n) -> g(n - 2**k) for k in 0..3 if k != 1", "subtraction[1,4,8]"),
        ("g(n) -> g(a) + g(n - k - a) for k in 1..2 for a in 0..n-k", "kayles"),
        ("g(n) -> g(a, n - 2 - a) for a in 0..(n - 2)/2", "octal[0.07]"),
        ("g(n) -> g(a) + g(n - a - 1) for a in 1..n-2", "octal[0.4]"),
        ("g(1) -> 0; g(n) -> g(n - 2); g(n) -> g(a) + g(n - 3 - a) for a in 0..n", "dawson"),
        ("g(n) -> g(n - 1) if n > 1; g(n) -> 0 if n == 2 or n == 3", "octal[0.211]"),
        (
            "g(n) -> g(n - 1) if n > 1; g(n) -> g(a, b, n - 2 - a - b) for a in 1..n for b in a..n-3-a",
            "octal[0.28]",
        ),
    ] {
        let solver = &mut with_rules(rules);
        let [ours, known] =
            ["g", game].map(|game| solver.period(game, &PeriodOptions::new()).unwrap());
        assert_eq!((ours.status, ours.period), (PeriodStatus::Proved, known.period), "{rules}");
        let [ours, known] =
            ["g", game].map(|game| solve(solver, &format!("{game}(10**18 + 1)"), Play::Normal));
        assert_eq!(
            (ours.nimber, ours.winning_moves.len()),
            (known.nimber, known.winning_moves.len()),
            "{rules}"
        );
        for to in destinations(&ours).iter().take(3).filter(|_| game != "octal[0.28]") {
            assert_eq!(nimber(solver, to), 0, "{rules}");
        }
    }
    let solver = &mut with_rules("g(n) -> g(n - k) for k in 1..n");
    assert_eq!(destinations(&solve(solver, "g(10**18, 5)", Play::Misere)), ["g(5,5)"]);
}

#[test]
fn rules_that_only_resemble_heap_games_keep_their_own_values() {
    let (mut rng, mut proved) = (Rng::with_seed(2), 0);
    for _ in 0..400 {
        let mut rule = || {
            // Early choices are likelier, and make true heap games.
            let mut pick =
                |all: &[&'static str]| all[(0..3).map(|_| rng.usize(..all.len())).min().unwrap()];
            let leaves = pick(&[
                "g(n - T)",
                "g(n - T - a)",
                "g(a) + g(n - T - a)",
                "g(a, n - T - a)",
                "g(a, 1)",
                "g(0)",
            ]);
            let low = pick(&["0", "0", "1", "1", "2", "(n - T)/2", "max(1, n - 4)"]);
            let high = pick(&["n - T", "n - T - 1", "(n - T)/2", "n/2", "n/3", "3", "min(n, 2)"]);
            let test = pick(&[
                "1",
                "1",
                "1",
                "n > T",
                "n > 3",
                "a != 2",
                "2*a != n - T",
                "a < n - T - a",
                "n in 2..3",
                "n != 9",
            ]);
            let guard = if leaves == "g(a, 1)" {
                "if n > 1 + a"
            } else if leaves == "g(0)" {
                "if n"
            } else {
                ""
            };
            format!("g(n) -> {leaves} for a in {low}..{high} if a >= 0 if {test} {guard};")
                .replace('T', pick(&["1", "2", "3"]))
        };
        let rules = rule() + &if rule().len() % 2 == 0 { rule() } else { String::new() };
        let solver = &mut with_rules(&rules);
        (0..16).for_each(|heap| assert_is_mex(solver, &rules, &format!("g({heap})")));
        let status = solver.period("g", &PeriodOptions::new().to(200)).unwrap().status;
        proved += usize::from(status == PeriodStatus::Proved);
    }
    assert!((20..380).contains(&proved), "{proved} went to the heap engine");
}

#[test]
fn only_reachable_positions_are_looked_at() {
    for (rules, position, expected) in [
        ("g(n) -> g(n / 2) if n > 0", "g(10**18)", 0),
        ("g(n) -> g(n - 2 * k + 0 * (1 / (n % 2))) for k in 1..9", "g(1001)", 0),
        ("g(n) -> g(n - 2) if n % 2 == 0; g(n) -> g(n) if n % 2", "g(1002)", 1),
        ("g(n) -> g(n - k) for k in [10**12, 3 * 10**12 + 1]", "g(10**12 + 5)", 1),
        ("g(n) -> s(n); s(n) -> s(n - k) for k in 1..2", "g(3 * 10**17)", 1),
        ("g(n) -> nim(k) for k in 0..n", "g(1000)", 1001),
    ] {
        assert_eq!(nimber(&mut with_rules(rules), position), expected, "{rules}");
    }
}

#[test]
fn a_game_may_be_millions_of_moves_deep() {
    let solver = &mut with_rules("up(n) -> up(n + 1) if n < 2_000_001");
    assert_eq!(nimber(solver, "up(0)"), 1);
}

#[test]
fn faults_in_the_text_have_a_line_a_column_and_a_hint() {
    for (rules, line, column, cause, hint) in [
        ("g(n) -> g(n-1)\ng(n) g(n-2)", 2, 6, "expected `->`", "looks like"),
        ("g(n) -> g(n-1) g(n) -> 0", 1, 16, "the end of the rule", "`;`"),
        ("g(n) -> g(n-1", 1, 10, "never closed", "`)`"),
        ("g(n - 1) -> 0", 1, 5, "expected `)`", "pattern"),
        ("g(heap) -> g(haep - 1)", 1, 14, "unknown name `haep`", "`heap`"),
        ("g(n) -> g(n - k)", 1, 15, "unknown name `k`", "for k in"),
        ("g(n) -> g(n - sqrt(n)) if 0", 1, 15, "unknown function", "`isqrt`"),
        ("g(n) -> g(isqrt(n, 2))", 1, 11, "one argument", "isqrt(n)"),
        ("game(n) -> gaem(n - 1)", 1, 12, "unknown game", "`game`"),
        ("# c\r\n\tg(a, b) -> g(a - 1)", 2, 14, "takes 2 arguments", "g(3,3)"),
        ("g(n) -> rook(n) if 0", 1, 13, "`rook` takes", "rook("),
        ("g(n) -> n - 1", 1, 9, "this is a number", "g(n - 1)"),
        ("g(n) -> 0\nleft h(n) -> 0 + ?", 2, 18, "expected a position", "h(n - 1)"),
        ("g(n) -> 0 if nimber(?)", 1, 21, "expected a position", "grundy games"),
        ("g(n) -> 3", 1, 9, "this is a number", "g(n - 1)"),
        ("g(n) -> g(n^2)", 1, 12, "`^`", "`**`"),
        ("g(...l) -> g(l + 1)", 1, 14, "found a list", "`...l`"),
        ("g(n) -> 0 for k in range(n)", 1, 20, "unknown function", "1..10"),
        ("g(n) -> 0 if n > 1 && n < 5", 1, 20, "`&&`", "`and`"),
        ("g(n) -> 0 if n > 1 || n < 5", 1, 20, "`||`", "`or`"),
        ("g(n) -> 0 if !isprime(n)", 1, 14, "`!`", "`not`"),
        ("g(n) -> g(n - k) for k in {1,3,4}", 1, 27, "`{`", "`[1, 3, 4]`"),
        ("g(n) -> g(mix(n))", 1, 11, "unknown function", "`mix(n) = ...`"),
        ("g(board b) -> 0 for c in cells(b) if c > 1", 1, 38, "a cell", "row(c)"),
        ("g(word w) -> 0\ng(board b) -> 0", 2, 9, "a word in another rule, and a board", "word w"),
        ("g: \"..\" -> \"#\"", 1, 12, "is 1x1, and the one before is 1x2", "`?`"),
        ("g(board b) -> put(b, c, \"x\") for c in cells(b)", 1, 15, "this is a board", "g(...)"),
        ("left g(l + \"a\" + r) -> l + r", 1, 24, "this is a word", "g(...)"),
        ("g(graph h) -> h - v for v in vertices(h)", 1, 15, "this is a graph", "g(...)"),
        ("g(n) -> g(n-1) if n%2 else g(n-2)", 1, 23, "`else`", "two rules"),
        ("g(n) -> (g(n-1) if n%2 else g(n-2))", 1, 9, "`else`", "two rules"),
        ("g(n) -> 0 for k in [1] if n else [2]", 1, 29, "`else`", "in brackets"),
        ("g(board b) -> 0 for c in cells(b) if col(c)", 1, 38, "unknown function", "`column`"),
        ("g(board b) -> 0 if cols(b)", 1, 20, "unknown function", "`width(b)`"),
        ("g(n) -> g(n - k) for k in [1..3]", 1, 27, "a range is a list", "square brackets"),
        ("g(n) -> g(n - k) for k in 1..=3", 1, 30, "`=`", "both ends"),
        ("g(n) -> g(d) if d > 0 where d = n - 1", 1, 17, "unknown name", "from the left"),
        ("g(n) -> 0 if n mod 2", 1, 16, "`mod`", "`a % b`"),
        ("g(n) -> g(n mod 2)", 1, 13, "`mod`", "`a % b`"),
        ("g(word w) -> 0 if w.startswith(\"a\")", 1, 20, "`.`", "no methods"),
        ("g(n) -> g(n - 1) // take one", 1, 26, "`one`", "`#`"),
        ("// Nim\ng(n) -> 0", 1, 1, "`/`", "`#`"),
        ("g: \"..\" -> \"##\" rotated", 1, 17, "`rotated`", "`turned` adds"),
        ("g(w) -> g(w[1:])", 1, 11, "found a number", "`word w`"),
        ("g(b) -> 0 for c in cells(b)", 1, 26, "found a number", "`board b`"),
        ("g(h) -> 0 for v in vertices(h)", 1, 29, "found a number", "`graph h`"),
        ("g(n) = g(n - 1) if n", 1, 21, "`else`", "`->`"),
        ("Nim(n) -> 0", 1, 1, "built in", "call yours"),
        ("unordered pile; piles(a, b) -> 0", 1, 11, "no rule defines", "`piles`"),
    ] {
        let error =
            Solver::new().add_rules([RuleText::from_file("my.game", rules)]).expect_err(rules);
        let place = error.place().unwrap();
        assert_eq!(
            (place.file.as_deref(), place.line, place.column),
            (Some("my.game"), line, column),
            "{error}"
        );
        assert!(error.message().contains(cause) && error.hint().unwrap().contains(hint), "{error}");
    }
    let error = failure(Budget::new(), "g(a, b) -> 0", "g(1,2,3)");
    assert_eq!((error.kind(), error.place().unwrap().column), (ErrorKind::Input, 2));
}

#[test]
fn faults_in_a_position_point_at_the_position() {
    for (rules, text, hint) in [
        ("g(n) = g(n - 1)", "g(5)", Some("`->`")),
        ("g(word w) -> 0", "g(ab)", Some(r#"`"ab"`"#)),
        ("", r#"geography("a-b", a)"#, Some(r#"`"a"`"#)),
        ("", "nim(n)", Some("`for`")),
        ("", "geography(path(3), 7)", None),
    ] {
        let error = failure(Budget::new(), rules, text);
        assert_eq!(error.hint().is_some(), hint.is_some(), "{error}");
        assert!(hint.is_none_or(|it| error.hint().unwrap().contains(it)), "{error}");
    }
}

#[test]
fn faults_in_play_name_the_rule_and_the_position() {
    for (rule, start, cause, at) in [
        ("g(n) -> g(n - 1) if 9 / (n - 2)", "g(9)", "division by zero", "g(2)"),
        (
            "g(n) -> g(n - k) for k in 1..n if 5 % (n + k - 70)",
            "g(35)",
            "division by zero",
            "g(35)",
        ),
        ("g(n) -> g(n * n)", "g(2)", "overflow", "g(4294967296)"),
        ("g(n) -> g(n - 1) if n**n", "g(99)", "overflow", "g(99)"),
    ] {
        let error = failure(Budget::new(), &format!("g(0) -> 0\n{rule}"), start);
        assert_eq!((error.kind(), error.place().unwrap().line), (ErrorKind::Input, 2));
        assert!([cause, at, rule].iter().all(|part| error.message().contains(part)), "{error}");
    }
}

#[test]
fn endless_rules_stop_at_the_budget() {
    let small = || Budget::new().memory(1 << 20);
    for (rules, start, chain) in [
        ("g(n) -> g(n + 1)", "g(0)", "g(0) -> g(1) -> g(2)"),
        ("g(...l) -> g(1, ...l)", "g()", "g() -> g(1) -> g(1,1)"),
    ] {
        let error = failure(small(), rules, start);
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(chain), "{error}");
    }
    assert_eq!(failure(small(), "g(n) -> g(...0..10**12)", "g(1)").kind(), ErrorKind::Limit);
    for rules in ["g(n) -> 0 for k in 1..10**30 if k < n", "g(n) -> 0 if sum(1..10**18)"] {
        let error = failure(Budget::new().timeout(Duration::from_millis(100)), rules, "g(0)");
        assert!(error.message().contains("time limit"), "{error}");
    }
}

#[test]
fn rules_that_cycle_give_draws() {
    let solver = &mut with_rules("g(n) -> g((n + 1) % 3); h(n) -> h(n) ; h(n) -> 0");
    assert_eq!(solve(solver, "g(0)", Play::Normal).outcome, Outcome::D);
    assert_eq!(destinations(&solve(solver, "h(0)", Play::Normal)), ["0"]);
    let position = solver.parse("g(0) + g(1)").unwrap();
    let error = solver.value(&position, Play::Misere).unwrap_err();
    assert!(error.message().contains("can cycle: g("), "{error}");
}

#[test]
fn mangled_rules_never_panic() {
    let sound = "unordered p; p(a, 1, ...r) -> p(a - k, ...r) + nim(len(r)) for k in 1..a if k in [1, 2]\nq(n) -> q(n/2, 0) if n";
    let pieces: Vec<char> = sound.chars().chain("→é\"#*0".chars()).collect();
    let (mut rng, mut answered) = (Rng::with_seed(3), 0);
    for _ in 0..3000 {
        let mut text: Vec<char> = sound.chars().collect();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..text.len());
            text.splice(
                at..at + rng.usize(..2),
                rng.choice(&pieces).copied().filter(|_| rng.bool()),
            );
        }
        let mut solver =
            Solver::with_budget(Budget::new().memory(1 << 16).timeout(Duration::from_millis(50)));
        let position = solver
            .add_rules([&*String::from_iter(text)])
            .and_then(|()| solver.parse("p(3,1,2) + q(5)"));
        answered += usize::from(
            position.and_then(|position| solver.solve(&position, Play::Normal)).is_ok(),
        );
    }
    assert!((100..2900).contains(&answered), "{answered}");
}
