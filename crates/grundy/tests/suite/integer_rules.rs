//! The compiled rules, the runs of a table and the sieve, against the moves that the interpreter lists.

use std::time::Duration;

use fastrand::Rng;
use grundy::{Budget, Claim, ErrorKind, Outcome, Play, Row, Show, Solver, TableOptions};

use crate::rules::{random_expression, with_rules};
use crate::tables::table;
use crate::{BOTH_PLAYS, destinations, reference};

const MAHARAJA: &str = "g(a,b) -> g(a-k,b) for k in 1..a; g(a,b) -> g(a,b-k) for k in 1..b
    g(a,b) -> g(a-k,b-k) for k in 1..min(a,b); g(a,b) -> g(a-1,b-2); g(a,b) -> g(a-2,b-1)";

fn rows(solver: &mut Solver, family: &str, options: impl Into<TableOptions>) -> Vec<Row> {
    table(solver, family, options).0
}

fn losing(solver: &mut Solver, family: &str, play: Play) -> Vec<Vec<i128>> {
    let options = TableOptions::new(play).show(Show::Outcome).only(Outcome::P);
    rows(solver, family, options).iter().map(|row| row.at.values().to_vec()).collect()
}

/// Checks the nimbers, the P-positions and their count in a family whose variables are `g`'s arguments.
fn assert_agrees(rules: &str, family: &str) {
    let solver = &mut with_rules(rules);
    let nimbers = rows(solver, family, Play::Normal);
    let position = |row: &Row| solver.parse(&format!("g({:?})", row.at.values())).unwrap();
    let positions: Vec<_> = nimbers.iter().map(position).collect();
    for play in BOTH_PLAYS {
        let (mut reference, mut expected) = (reference::over_positions(play), Vec::new());
        for (row, position) in nimbers.iter().zip(&positions) {
            let mex = reference.label(position).mex;
            assert!(play == Play::Misere || row.nimber == Some(mex), "{position} in {rules}");
            expected.extend((mex == 0).then(|| row.at.values().to_vec()));
        }
        assert_eq!(losing(solver, family, play), expected, "{play:?} {family} in {rules}");
        let counts = solver.family(family).and_then(|it| solver.count(&it, play)).unwrap();
        let (lost, all) = (expected.len() as u128, nimbers.len() as u128);
        assert_eq!([counts.of(Outcome::P), counts.of(Outcome::N)], [lost, all - lost], "{rules}");
    }
}

/// A line of moves as people write it, or something that only looks like one.
fn random_line(rng: &mut Rng, heaps: &[&str]) -> String {
    let mut steps: Vec<u8> =
        heaps.iter().map(|_| rng.choice([0, 0, 1, 1, 2, 3]).unwrap()).collect();
    let lowered = rng.usize(..heaps.len());
    steps[lowered] = steps[lowered].max(1);
    let (heap, other) = (heaps[lowered], rng.choice(heaps).unwrap());
    let left = heaps.iter().zip(&steps).map(|(heap, step)| {
        format!("{heap} - {step}*k - {}", rng.choice([0, 0, 0, 0, 1, 2]).unwrap())
    });
    let left = left.collect::<Vec<_>>().join(", ");
    let clauses = rng.choice([
        "for k in 1..H",
        "for k in 1..H",
        "for k in 2..H + O",
        "for k in 1..max(H, O)",
        "for k in 1..100",
        "for j in 0..H - 1 where k = H - j",
        "for k in 0..H if k > 0",
        "for k in [1, 3, 4]",
        "for k in [1]",
        "for k in 1..min(H, O)",
        "for k in 1..H - 1",
        "for k in 1..H / 2",
        "for k in 1..11",
        "for k in 1..H if k != 9",
        "for k in 1..H if k % 3 != 2",
        "for k in 1..H if O > 2",
        "for k in 1..H if O < 12",
        "for k in 1..H if isprime(k)",
        "for k in 1 + O % 2..H",
        "for k in 1..H if H % k == 0",
        "for j in 1..H where k = j * j",
    ]);
    let clauses = clauses.unwrap().replace('H', heap).replace('O', other);
    format!("g({}) -> g({left}) {clauses}", heaps.join(", "))
}

#[test]
fn lines_and_their_near_misses_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(18);
    for round in 0..90 {
        let (heaps, family) = match round % 9 {
            0 => (&["a"][..], "g(x) for x in 0..140"),
            1 => (&["a", "b", "c"][..], "g(x,y,z) for x in 0..3 for y in 0..4 for z in 0..13"),
            2 => (&["a", "b", "c"][..], "g(x,y,z) for x in 0..12 for y in 0..11 for z in 0..1"),
            3 => (&["a", "b"][..], "g(x,y) for x in 0..2 for y in 0..70"),
            4 => (&["a", "b"][..], "g(x,y) for x in 0..19 for y in 0..x"),
            5 => (&["a", "b"][..], "g(x,y) for x in 0..19 for y in 0..19 if 3 < x + 2*y <= 40"),
            _ => (&["a", "b"][..], "g(x,y) for x in 0..15 for y in 0..15"),
        };
        let mut rules: Vec<_> = (0..rng.u8(1..5)).map(|_| random_line(&mut rng, heaps)).collect();
        rules.extend((round % 4 == 0).then(|| "unordered g".to_owned()));
        assert_agrees(&rules.join("; "), family);
    }
}

#[test]
fn long_rows_without_loops_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(7);
    for round in 0..40 {
        let mut rule = || {
            let left = rng.choice([
                "a - 1, b",
                "a, b - 2",
                "a / 2, b - 1",
                "a - 1, b / 3",
                "a - 1, b + 2",
                "a, b - 1 - a % 3",
            ]);
            let test = rng.choice([
                "1",
                "(a + b) % 3",
                "a < b",
                "gcd(a, b) == 1",
                "b % (a + 1) < 2",
                "b > 0 and 99 / b % 2",
                "a * b % 7 > 2",
            ]);
            format!("g(a, b) -> g({}) if {}\n", left.unwrap(), test.unwrap())
        };
        let rules: String = (0..1 + round % 4).map(|_| rule()).collect();
        let first = if round % 5 == 0 { 20 } else { 0 };
        assert_agrees(&rules, &format!("g(x,y) for x in 0..12 for y in {first}..90"));
    }
    // One position is found by filling the box below it.
    let rules = "g(a, b) -> g(a - k, b) for k in [1, 3, 4]; g(a, b) -> g(a, b - k) for k in [1, 2]";
    let solver = &mut with_rules(rules);
    let position = solver.parse("g(305, 601)").unwrap();
    assert_eq!(solver.value(&position, Play::Normal).unwrap().nimber, Some(2 ^ 1));
}

#[test]
fn common_divisors_in_lanes_agree_with_the_interpreter() {
    for divisor in [
        "gcd(n, k)",
        "gcd(k - 40, 45 * n)",
        "gcd(n - k, 3 * k)",
        "gcd(k - n / 2, 60 - k)",
        "gcd(n - 90, k)",
        "gcd(k * 9973, n * 99730)",
    ] {
        let rules = format!("g(n) -> g(n - k) for k in 1..n if {divisor} % 7 in [1, 3, 4]");
        assert_agrees(&rules, "g(x) for x in 0..190");
    }
}

#[test]
fn compiled_expressions_agree_with_the_interpreter() {
    let mut rng = Rng::with_seed(260);
    for round in 0..120 {
        let [test, amount, other] = [(); 3].map(|()| random_expression(&mut rng, 2));
        let leaves = match round % 4 {
            0 => format!("g(a - 1 - abs({amount}), b)"),
            1 => format!("g(a - k, ({other}) % 3)"),
            2 => format!("g(min(a - 1, {amount}), b)"),
            _ => format!("g(a - k, min(b, {other}))"),
        };
        let clauses = rng.choice([
            "for k in 1..a+2",
            "for k in 1..a+2",
            "for k in [1, b + 1, 4]",
            "for k in 1..a for j in 0..k if j % 11 == 10 or j == 0",
        ]);
        let rules = format!("g(a, b) -> {leaves} {} if {test}", clauses.unwrap());
        assert_agrees(&rules, "g(x,y) for x in 0..40 for y in 0..2");
    }
}

#[test]
fn patterns_and_moves_that_leave_the_box_agree_with_the_interpreter() {
    for rules in [
        "g(a,a) -> g(k,a) for k in 0..a-1; g(a,3) -> g(a,0); g(a,b) -> g(a-2,b-1)",
        "g(a,b) -> g(a-k,2*k) for k in 1..min(a,b)",
        "g(a,b) -> g(a-k,b+1) for k in 1..a; g(a,b) -> g(a,b-3)",
        "g(a,b) -> g(b,a-k*b) for k in 1..a/max(b,1) if b > 0",
        "g(a,b) -> g(a % b, b) if a > 0 and b != 0 and a >= b; g(a,b) -> g(a,b-1); g(1,b) -> 0",
        "g(...l,a,...r) -> g(...l,a-k,...r) for k in 1..a if k != 2",
        "unordered g; g(a,...r) -> g(...r,a-k) for k in 1..a; g(a,b) -> g(b-k,a-2*k) for k in 1..b",
        "unordered g; g(...r) -> g(r[0]-1, r[1]); g(a,b) -> g(a-1,b-2)",
        "g(a,b) -> h(a+b-k) for k in 1..b; g(a,b) -> g(a-1,b); h(n) -> h(n-k*k) for k in 1..n",
    ] {
        assert_agrees(rules, "g(x,y) for x in 0..17 for y in 0..17");
    }
}

#[test]
fn runs_in_any_direction_give_the_rows_of_single_positions() {
    let solver = &mut with_rules(MAHARAJA);
    for (arguments, clauses) in [
        ("y,x", "for x in 0..30 for y in 2..40"),
        ("x+y,2*y+1", "for x in 0..5 for y in 0..40"),
        ("40-y,y*y/9", "for x in 0..1 for y in 0..40"),
        ("x,y+3", "for x in 0..9 for y in -3..40 if y != x and (x < 3 or y < 20)"),
        ("x,y", "for x in [30, 2] for y in 0..60 if x < y if 3 * y <= 100 + x"),
    ] {
        // No run is made of a sum.
        let [run, single] = ["", "+ nim(0)"].map(|more| format!("g({arguments}) {more} {clauses}"));
        assert_eq!(rows(solver, &run, Play::Normal), rows(solver, &single, Play::Normal), "{run}");
        for play in BOTH_PLAYS {
            assert_eq!(losing(solver, &run, play), losing(solver, &single, play), "{run}");
        }
    }
}

#[test]
fn faults_and_cycles_are_not_compiled_away() {
    let family = "g(x,y) for x in 0..60 for y in 0..60";
    let count = |rule: &str| {
        let solver = &mut with_rules(&format!("{MAHARAJA}; {rule}"));
        solver.family(family).and_then(|family| solver.count(&family, Play::Normal))
    };
    for faulty in [
        "g(a,b) -> g(a-k,b) for k in 1..a+9 if 5 / (k + b - 125) < 0",
        "g(a,b) -> g(a-1,b) if isqrt(110 - a - b) > 99",
        "g(a,b) -> g(a-k,b) for k in 1..a if 2**(50 - k) < 0",
    ] {
        assert_eq!(count(faulty).unwrap_err().kind(), ErrorKind::Input, "{faulty}");
    }
    assert!(count("g(a,b) -> g(a-k,b) for k in 0..a if b > 50").unwrap().of(Outcome::D) > 0);
}

/// The P-positions come from a brute force that does not use grundy, for the game of arXiv:1207.0765.
#[test]
fn maharaja_nim_has_its_known_p_positions() {
    let solver = &mut with_rules(MAHARAJA);
    let found = losing(solver, "g(x,y) for x in 0..10000 for y in x..10000", Play::Normal);
    let first = [0, 1, 2, 4, 7, 8, 9, 11, 12, 14, 15, 17, 20, 21, 22].into_iter();
    let first = first.zip([0, 3, 6, 5, 10, 13, 16, 19, 18, 23, 26, 29, 30, 34, 37]);
    assert_eq!(found[..15], first.map(|(x, y)| vec![x, y]).collect::<Vec<_>>());
    assert!(found.contains(&vec![999, 1617]) && found.contains(&vec![1000, 1620]));
}

/// The sum up to 100 is the example that Project Euler gives with its problem 260.
#[test]
fn three_heaps_have_their_known_sum() {
    let solver = &mut with_rules(
        "unordered g; g(a,...r) -> g(a-k,...r) for k in 1..a; g(a,b,c) -> g(a-k,b-k,c) for k in 1..a
         g(a,b,c) -> g(a-k,b-k,c-k) for k in 1..min(a,b,c)",
    );
    let family = "g(x,y,z) for x in 0..100 for y in 0..100 for z in 0..100 if x <= y <= z";
    let (family, options) = (solver.family(family).unwrap(), TableOptions::new(Play::Normal));
    assert_eq!(solver.sum(&family, "x+y+z", options.only(Outcome::P)).unwrap(), 173_895);
}

/// Theorem 1 of arXiv:1711.01411 gives the nimbers of Ryuo Nim.
#[test]
fn ryuo_nim_has_its_published_nimbers() {
    for p in [3, 4, 12] {
        let solver = &mut with_rules(&format!(
            "unordered g; g(x,y) -> g(k,y) for k in 0..x-1
             g(x,y) -> g(x-s,y-t) for s in 1..x for t in 1..y if s + t < {p}"
        ));
        let family = solver.family("g(x,y) for x in 0..70 for y in 0..70").unwrap();
        let formula = format!("(x+y) % {p} + {p} * ((x/{p}) xor (y/{p}))");
        assert!(solver.check(&family, Claim::Nimber(&formula), Play::Normal).unwrap().holds);
        for (claim, holds) in [(format!("{formula} == 0"), true), ("x == y".into(), false)] {
            let check = solver.check(&family, Claim::PPositions(&claim), Play::Normal).unwrap();
            assert_eq!(check.holds, holds);
        }
    }
}

#[test]
fn a_large_position_is_won_without_its_nimber() {
    let solver =
        &mut with_rules(&MAHARAJA.replace("g(a,b) -> g(a-1,b-2); g(a,b) -> g(a-2,b-1)", ""));
    for (play, arguments) in
        BOTH_PLAYS.into_iter().flat_map(|it| [(it, "3000,4000"), (it, "1000,1618")])
    {
        let [ours, theirs] = ["g", "wythoff"].map(|game| {
            let position = solver.parse(&format!("{game}({arguments})")).unwrap();
            solver.solve(&position, play).unwrap()
        });
        let wins: Vec<_> =
            destinations(&theirs).iter().map(|to| to.replace("wythoff", "g")).collect();
        assert_eq!((ours.outcome, destinations(&ours)), (theirs.outcome, wins));
        assert_eq!(ours.nimber, (ours.outcome == Outcome::P && play == Play::Normal).then_some(0));
    }
    // A kept sieve takes no nimber from a position that is small, or that reaches little.
    let outcomes = TableOptions::new(Play::Normal).show(Show::Outcome);
    assert!(
        rows(solver, "g(x,y) for x in 0..40 for y in 0..40", outcomes)
            .iter()
            .all(|row| row.nimber.is_some())
    );
    let solver = &mut with_rules("g(n) -> g(n - 1) if n % 4 != 0; g(n) -> g(n / 2) if n > 0");
    let position = solver.parse("g(10**9 + 3)").unwrap();
    assert!(solver.solve(&position, Play::Normal).unwrap().nimber.is_some());
}

#[test]
fn the_sieve_stops_at_the_budget() {
    let budgets =
        [Budget::default().memory(1 << 20), Budget::default().timeout(Duration::from_millis(50))];
    for budget in budgets {
        let mut solver = Solver::with_budget(budget);
        solver.add_rules([MAHARAJA]).unwrap();
        let position = solver.parse("g(10**7,10**7)").unwrap();
        assert_eq!(solver.solve(&position, Play::Normal).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(
            losing(&mut solver, "g(x,y) for x in 1..1 for y in 0..9", Play::Normal),
            [[1, 3]]
        );
    }
}
