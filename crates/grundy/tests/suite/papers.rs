//! Games from the literature, written as rules. Figures with no source come from a separate brute force.

use grundy::{Claim, Outcome, Play, Solver};

use crate::rules::{nimber, solve, with_rules};
use crate::tables::table;

pub const NOGO: &str = r#"
breathes(b, s) = all(any(b[n] == "." for c in g for n in neighbours(b, c)) for g in groups(b, s))
go(board b) -> go(d) for c in cells(b) if b[c] == "." for s in "xo" where d = put(b, c, s)
    if breathes(d, "x") and breathes(d, "o")"#;

fn nimbers(solver: &mut Solver, family: &str) -> Vec<u64> {
    table(solver, family, Play::Normal).0.iter().map(|row| row.nimber.unwrap()).collect()
}

fn outcomes(solver: &mut Solver, family: &str) -> String {
    table(solver, family, Play::Normal).0.iter().map(|row| row.outcome.to_string()).collect()
}

/// arXiv:1711.01411.
#[test]
fn ryuo_nim_has_its_formula() {
    let solver = &mut with_rules(
        "r(x, y, p) -> r(x - k, y, p) for k in 1..x; r(x, y, p) -> r(x, y - k, p) for k in 1..y
        r(x, y, p) -> r(x - s, y - t, p) for s in 1..p for t in 1..p if s + t < p",
    );
    let formula = (3..=6u64).flat_map(|p| {
        (0..=30).flat_map(move |x| (0..=30).map(move |y| (x + y) % p + p * ((x / p) ^ (y / p))))
    });
    assert_eq!(
        nimbers(solver, "r(x, y, p) for p in 3..6 for x in 0..30 for y in 0..30"),
        formula.collect::<Vec<_>>()
    );
}

/// arXiv:1207.0765.
#[test]
fn maharaja_nim_has_its_first_losing_pairs() {
    let solver = &mut with_rules(
        "m(a, b) -> m(a - k, b) for k in 1..a; m(a, b) -> m(a, b - k) for k in 1..b
        m(a, b) -> m(a - k, b - k) for k in 1..min(a, b); m(a, b) -> m(a - k, b - 3 + k) for k in 1..2",
    );
    let rows = table(solver, "m(x, y) for x in 0..15 for y in x..40", Play::Normal).0;
    let losing = rows
        .iter()
        .filter(|row| row.outcome == Outcome::P)
        .map(|row| [0, 1].map(|i| row.at.values()[i]));
    let known = [
        [0, 0],
        [1, 3],
        [2, 6],
        [4, 5],
        [7, 10],
        [8, 13],
        [9, 16],
        [11, 19],
        [12, 18],
        [14, 23],
        [15, 26],
    ];
    assert_eq!(losing.collect::<Vec<_>>(), known);
    assert_eq!(solve(solver, "m(999,1617)", Play::Normal).outcome, Outcome::P);
}

/// arXiv:2605.14321.
#[test]
fn subtraction_has_its_reverse_mex_and_its_pass() {
    let solver = &mut with_rules(
        "s(x, n, pass) -> s(x - k, n, pass) for k in [2, 4 * n, 4 * n + 2]
        s(x, n, 1) -> s(x, n, 0) if x >= 2",
    );
    let family = solver.family("s(x, n, 0) for n in 3..6 for x in 0..150").unwrap();
    let claim = Claim::Nimber("mex(nimber(s(x + k, n, 0)) for k in [2, 4 * n, 4 * n + 2])");
    assert!(solver.check(&family, claim, Play::Normal).unwrap().counterexample.is_none());
    let halves = [
        0, 2, 1, 0, 1, 0, 1, 4, 0, 2, 3, 2, 3, 0, 1, 3, 1, 0, 1, 2, 3, 0, 4, 2, 3, 0, 1, 2, 1, 0,
        1, 2, 3, 0, 3, 2,
    ];
    let known: Vec<u64> = halves.iter().flat_map(|&nimber| [nimber; 2]).collect();
    assert_eq!(nimbers(solver, "s(x, 3, 1) for x in 0..71"), known);
}

/// The game is that of Huggan and Stevens, INTEGERS 16, A86.
#[test]
fn arc_kayles_on_a_star_of_three_paths() {
    let family = "arckayles(graph([(0, 1), (0, 2), (2, 3)] + [(0 if i == 4 else i - 1, i) for i in 4..n + 3])) for n in 0..15";
    assert_eq!(
        nimbers(&mut Solver::new(), family),
        [2, 2, 3, 3, 1, 2, 4, 3, 5, 2, 4, 4, 0, 5, 2, 4]
    );
}

#[test]
fn the_normal_domination_game_on_paths_and_cycles() {
    let solver = &mut with_rules(
        "mark(g, l) = put(mark(g, l[1:]), l[0], 1) if l else g
        d(graph g) -> d(mark(g, near)) for v in vertices(g) where near = [v] + neighbours(g, v)
            if any(g[w] == 0 for w in near)",
    );
    assert_eq!(
        nimbers(solver, "d(path(n)) for n in 1..14"),
        [1, 1, 2, 0, 1, 1, 3, 0, 1, 1, 3, 0, 1, 1]
    );
    assert_eq!(nimbers(solver, "d(cycle(n)) for n in 3..14"), [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
}

/// From the results that come with MCGS.
#[test]
fn impartial_nogo_on_strips_and_two_rows() {
    let solver = &mut with_rules(NOGO);
    assert_eq!(nimbers(solver, "go(1 x n) for n in 1..12"), [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 1]);
    assert_eq!(nimbers(solver, "go(2 x n) for n in 2..5"), [1, 1, 0, 0]);
}

/// The same, with a strip cut wherever two colours meet and each row of stones made one.
#[test]
fn impartial_nogo_on_longer_strips() {
    let solver = &mut with_rules(include_str!("../../../../games/nogostrip.game"));
    let known = [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 1, 0, 3, 1];
    assert_eq!(nimbers(solver, r#"nogostrip("." * n) for n in 1..15"#), known);
}

#[test]
fn a_nogo_strip_may_start_with_stones_that_touch() {
    let strips = &mut with_rules(include_str!("../../../../games/nogostrip.game"));
    let family = |game| format!(r#"{game}(w) for n in 1..6 for w in words(".xo", n)"#);
    let boards = nimbers(&mut with_rules(NOGO), &family("go"));
    assert_eq!(nimbers(strips, &family("nogostrip")), boards);
    assert_eq!(nimbers(strips, r#"nogostrip(w) for w in [".xo."]"#), [0]);
}

/// OEIS A051775.
#[test]
fn turning_corners_multiplies_nimbers() {
    let solver = &mut with_rules(
        "c(x, y) -> c(a, y) + c(x, b) + c(a, b) for a in 0..x - 1 for b in 0..y - 1",
    );
    let known = [
        0, 4, 8, 12, 6, 2, 14, 10, 11, 15, 3, 7, 13, 9, 5, 1, 0, 5, 10, 15, 2, 7, 8, 13, 3, 6, 9,
        12, 1, 4, 11, 14,
    ];
    assert_eq!(nimbers(solver, "c(x, y) for x in 4..5 for y in 0..15"), known);
    assert_eq!(nimbers(solver, "nim(nimmul(x, y)) for x in 4..5 for y in 0..15"), known);
}

/// Winning Ways, chapter 14.
#[test]
fn mock_turtles_has_the_odious_numbers() {
    let family = r#"mockturtles("T" * n + "H") for n in 0..9"#;
    assert_eq!(nimbers(&mut Solver::new(), family), [1, 2, 4, 7, 8, 11, 13, 14, 16, 19]);
}

/// The family is that of arXiv:2101.01595.
#[test]
fn partizan_subtraction_has_its_outcomes() {
    for (left, right, known) in [
        ("[1, 2]", "[1, 3]", "PNLNLLLLLLLLL"),
        ("[2]", "[5]", "PPLLLNNPPLLLNNPPLLLNN"),
        ("[2, 7]", "[3, 8]", "PPLNNPPLNNPPLNNPPLNNPPLNNPPLNNP"),
        ("[1, 4, 9]", "[2, 3, 7]", "PLNRLNRRNNNPLNRLNRRNNNPLNRLNRRN"),
    ] {
        let rules = format!(
            "left s(n) -> s(n - k) for k in {left}; right s(n) -> s(n - k) for k in {right}"
        );
        assert_eq!(
            outcomes(&mut with_rules(&rules), &format!("s(n) for n in 0..{}", known.len() - 1)),
            known
        );
    }
}

/// The game is that of arXiv:0806.3033: a move is made in any paths, one or more.
#[test]
fn selective_node_kayles_on_paths() {
    let solver = &mut with_rules(
        "cuts(n) = [[p for p in [i - 1, n - i - 2] if p > 0] for i in 0..(n - 1) / 2]
        ways(l) = [a + b for a in [[l[0]]] + cuts(l[0]) for b in ways(l[1:])] if l else [[]]
        unordered sel
        sel(...l) -> sel(...w) for w in ways(l) if sum(w) < sum(l)",
    );
    let losing = (1..=20).filter(|n| nimber(solver, &format!("sel({n})")) == 0);
    assert_eq!(losing.collect::<Vec<_>>(), [4, 5, 9, 10, 14, 15, 19, 20]);
}
