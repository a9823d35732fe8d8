//! The examples of a first course.

use grundy::Outcome::{N, P};
use grundy::Play::{Misere, Normal};

use crate::{destinations, solve};

fn labels(text: &str, play: grundy::Play) -> Vec<String> {
    solve(text, play).winning_moves.into_iter().map(|listed| listed.label).collect()
}

#[test]
fn reach_100() {
    assert_eq!(destinations(&solve("reach[100,10]", Normal)), ["reach[100,10](1)"]);
    for counter in 0..=100u64 {
        let solution = solve(&format!("reach[100,10]({counter})"), Normal);
        let next = (1..=100).step_by(11).find(|&next| next >= counter).unwrap();
        let expected = Vec::from_iter((next != counter).then(|| format!("reach[100,10]({next})")));
        assert_eq!((solution.outcome == P, destinations(&solution)), (next == counter, expected));
    }
}

#[test]
fn take_up_to_three() {
    assert_eq!(solve("subtraction[1,2,3](24)", Normal).outcome, P);
    assert_eq!(labels("subtraction[1,2,3](24)", Misere), ["take 3"]);
}

#[test]
fn two_heaps_give_the_nim_addition_table() {
    let mut table = [[0; 16]; 16];
    for a in 0..16 {
        for b in 0..16 {
            let solution = solve(&format!("nim({a},{b})"), Normal);
            table[a][b] = solution.nimber.unwrap() as usize;
            let earlier =
                |n: &usize| table[a][..b].contains(n) || (0..a).any(|up| table[up][b] == *n);
            assert_eq!((table[a][b], (0..).find(|n| !earlier(n))), (a ^ b, Some(a ^ b)));
            let level = Vec::from_iter((a != b).then(|| format!("nim({0},{0})", a.min(b))));
            assert_eq!(destinations(&solution), level);
        }
    }
}

#[test]
fn heaps_of_one_and_two() {
    for (ones, twos) in (0..6).flat_map(|ones| (0..6).map(move |twos| (ones, twos))) {
        let text = format!("nim(...[1 for i in 1..{ones}], ...[2 for i in 1..{twos}])");
        assert_eq!(solve(&text, Normal).outcome == P, ones % 2 == 0 && twos % 2 == 0, "{text}");
    }
}

#[test]
fn nim_positions() {
    let rows: [(&str, u64, &[&str]); 15] = [
        ("1,2,3", 0, &[]),
        ("1,4,5", 0, &[]),
        ("4,8,12", 0, &[]),
        ("4,7,3", 0, &[]),
        ("6,7,8,9", 0, &[]),
        ("4,10,12", 2, &["4,8,12"]),
        ("4,7,12", 15, &["4,7,3"]),
        ("1,2,4", 7, &["1,2,3"]),
        ("3,3,5", 5, &["3,3,0"]),
        ("4,5,6,13", 10, &["4,5,6,7"]),
        ("7,4,5", 6, &["1,4,5", "7,2,5", "7,4,3"]),
        ("3,4,5,5", 7, &["3,3,5,5", "3,4,2,5", "3,4,5,2"]),
        ("1,1,2", 2, &["1,1,0"]),
        ("2,1,1", 2, &["0,1,1"]),
        ("1,2", 3, &["1,1"]),
    ];
    for (heaps, nimber, moves) in rows {
        let solution = solve(&format!("nim({heaps})"), Normal);
        assert_eq!((solution.nimber, solution.outcome == P), (Some(nimber), nimber == 0));
        let expected: Vec<_> = moves.iter().map(|to| format!("nim({to})")).collect();
        assert_eq!(destinations(&solution), expected);
    }
}

#[test]
fn the_rook_loses_on_the_diagonal() {
    assert_eq!(destinations(&solve("rook(2,3)", Normal)), ["rook(2,2)"]);
    for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
        assert_eq!(solve(&format!("rook({x},{y})"), Normal).outcome == P, x == y);
    }
}

#[test]
fn chomp_bars() {
    for n in 2..=7 {
        assert_eq!(labels(&format!("chomp({n} x {n})"), Normal), ["row 2, column 2"]);
        let two_rows = solve(&format!("chomp(2 x {n})"), Normal);
        assert_eq!(destinations(&two_rows), [format!("chomp({n},{})", n - 1)]);
    }
    assert_eq!(labels("chomp(3x4)", Normal), ["row 2, column 3"]);
    assert_eq!(labels("chomp(4x7)", Normal), ["row 3, column 4"]);
    for (rows, columns) in (1..=5).flat_map(|rows| (1..=6).map(move |columns| (rows, columns))) {
        let outcome = solve(&format!("chomp({rows}x{columns})"), Normal).outcome;
        assert_eq!(outcome, if rows * columns == 1 { P } else { N });
    }
}

#[test]
fn a_sum_has_the_xor_of_its_nimbers() {
    let terms = ["nim(7,4,5)", "kayles(1000000)", "chomp(3x4)"];
    let xor = terms.iter().fold(0, |sum, term| sum ^ solve(term, Normal).nimber.unwrap());
    let solution = solve(&terms.join(" + "), Normal);
    assert_eq!(solution.nimber, Some(xor));
    for to in destinations(&solution).iter().take(20) {
        assert_eq!(solve(to, Normal).outcome, P, "{to}");
    }
}
