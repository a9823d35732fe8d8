//! `splits` on games whose parts are independent, where it must change no answer.

use fastrand::Rng;
use grundy::{Budget, Play, Solver};

use crate::BOTH_PLAYS;
use crate::derived::{assert_same_answers, random_board, with_and_without};
use crate::rules::{nimber, with_rules};

const EMPTY: &str = r#"for c in cells(b) if b[c] == ".""#;

#[test]
fn a_region_keeps_its_walls_and_its_place() {
    let marks = |test| format!(r#"g(board b) -> g(put(b, c, "x")) {EMPTY} and {test}"#);
    for (rules, text) in [
        (marks(r##"any(b[n] == "#" for n in neighbours(b, c))"##), r#"g(".#")"#),
        (marks("(row(c) + column(c)) % 2 == 1"), r##"g("#.")"##),
        (r#"g: ".?" -> "x?""#.into(), r#"g(".#")"#),
    ] {
        assert_eq!(nimber(&mut with_rules(&format!("splits g; {rules}")), text), 1, "{rules}");
    }
}

#[test]
fn what_has_no_part_keeps_its_moves() {
    let board = r#"splits g; g(board b) -> 0 if "." not in b"#;
    let graph = "splits g; g(graph h) -> 0 if len(h) == 0; g(graph h) -> g(h - vertices(h)) if h";
    assert_eq!(nimber(&mut with_rules(board), r###"g("##")"###), 1);
    assert_eq!(nimber(&mut with_rules(graph), "g(path(3))"), 0);
}

#[test]
fn independent_regions_give_the_answers_of_the_whole_board() {
    const TESTS: [&str; 16] = [
        "1",
        r##"any(b[n] == "#" for n in neighbours(b, c))"##,
        r#"any(b[n] == "." for n in neighbours(b, c))"#,
        r#"any(b[n] != "." for n in neighbours(b, c))"#,
        r##"any(b[n] not in "#." for n in neighbours(b, c))"##,
        r#"all(b[n] in ".x" for n in neighbours(b, c))"#,
        r##"sum(b[n] in "x#" for n in neighbours(b, c)) == 1"##,
        r#"sum(1 for n in neighbours(b, c) if b[n] == ".") % 2"#,
        "len(neighbours(b, c)) == 3",
        "(row(c) + column(c)) % 2",
        "width(b) == 3",
        "len(ray(b, c, 0, 1)) % 2",
        r#"len(ray(b, c, 1, 0, ".")) % 2"#,
        r#"beside(b, c, ".")"#,
        r##"beside(b, c, "#")"##,
        "len(cells(b)) % 4 == 0",
    ];
    const PICTURES: [&str; 4] =
        [r#"".?" -> "x?""#, r#""?|." -> "?|x""#, r#"".#" -> "x#""#, r#"".." -> "x#" turned"#];
    // A sum is too long to be written out, so `beside` is called.
    let helper =
        format!("beside(b, c, s) = any(b[n] == s for n in neighbours(b, c)){}", " + 0".repeat(80));
    let mut rng = Rng::with_seed(31);
    for round in 0..200 {
        let owners = if round % 3 == 0 { ["left ", "right "] } else { [""; 2] };
        let (test, letter) = (TESTS[round % TESTS.len()], rng.choice(["x", "#"]).unwrap());
        let first = format!(r#"g(board b) -> g(put(b, c, "{letter}")) {EMPTY} if {test}"#);
        let second = match round % 4 {
            0 => format!("g: {}", rng.choice(PICTURES).unwrap()),
            1 => format!("g(board b) -> h(b) if 0; h(board b) -> h(put(b, c, \"x\")) {EMPTY}"),
            _ => format!(
                r#"g(board b) -> g(put(b, c, "x")) {EMPTY} if {}"#,
                rng.choice(TESTS).unwrap()
            ),
        };
        let rules = format!("{helper}\n{}{first}\n{}{second}", owners[0], owners[1]);
        let solvers = &mut with_and_without(&rules, "splits g");
        for size in [[1, 7], [2, 4], [3, 3]] {
            assert_same_answers(solvers, &rules, &random_board("..#", size, &mut rng), &BOTH_PLAYS);
        }
    }
}

/// Uncropped, each of the regions would be searched on its own, on a board of the full size.
#[test]
fn regions_are_cropped_where_no_rule_can_tell() {
    let mut solver = Solver::with_budget(Budget::new().memory(4 << 20));
    let position = solver.parse(r##"amazons("x..o.#" * 400)"##).unwrap();
    assert!(solver.value(&position, Play::Normal).is_ok());
}
