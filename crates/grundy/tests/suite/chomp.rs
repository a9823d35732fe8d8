//! Chomp through the notation: published moves, theorems at any size, and refusals.

use grundy::{Budget, ErrorKind, Outcome, Play, Solver};

use crate::conformance::check;
use crate::solve;

fn labels(text: &str) -> Vec<String> {
    let solution = solve(text, Play::Normal);
    assert!(solution.winning_moves_complete, "{text}");
    solution.winning_moves.into_iter().map(|listed| listed.label).collect()
}

#[test]
fn bars_have_their_published_winning_moves() {
    let mut checked = 0;
    for line in
        include_str!("../data/chomp.tsv").lines().filter(|line| line.starts_with(char::is_numeric))
    {
        let fields: Vec<&str> = line.split('\t').collect();
        let (rows, columns): (u32, u32) = (fields[0].parse().unwrap(), fields[1].parse().unwrap());
        let positions: f64 = (1..=rows).map(|i| f64::from(columns + i) / f64::from(i)).product();
        if positions < 6e6 || rows == columns {
            let bites = || fields[2].split(';').map(|bite| bite.split_once(',').unwrap());
            let label = |(row, column)| format!("row {row}, column {column}");
            let turned: Vec<_> = bites().rev().map(|(row, column)| label((column, row))).collect();
            assert_eq!(
                labels(&format!("chomp({rows}x{columns})")),
                bites().map(label).collect::<Vec<_>>()
            );
            assert_eq!(labels(&format!("chomp({columns}x{rows})")), turned);
            checked += 1;
        }
    }
    assert!(checked > 100);
}

#[test]
fn tall_and_wide_staircases_agree_with_the_reference() {
    let (mut solver, mut rng) = (Solver::new(), fastrand::Rng::with_seed(8));
    for (height, width) in [(2, 14), (12, 2), (7, 4), (4, 7), (5, 5)].repeat(6) {
        let mut rows: Vec<u32> = (0..height).map(|_| rng.u32(1..=width)).collect();
        rows.sort_unstable_by(|a, b| b.cmp(a));
        let rows: Vec<String> = rows.iter().map(u32::to_string).collect();
        check(&mut solver, &format!("chomp({}) + nim({})", rows.join(","), rng.u32(0..3)));
    }
}

#[test]
fn theorems_answer_at_any_size() {
    let huge = 10u64.pow(18);
    assert_eq!(labels("chomp(1 x 10**18)"), ["row 1, column 2"]);
    assert_eq!(labels("chomp(2 x 10**18)"), [format!("row 2, column {huge}")]);
    assert_eq!(labels("chomp(10**18 x 2)"), [format!("row {huge}, column 2")]);
    assert_eq!(labels("chomp(10**18 x 10**18)"), ["row 2, column 2"]);
    assert_eq!(labels("chomp(10**18, 5, 3)"), labels("chomp(30, 5, 3)"));
    assert_eq!(solve("chomp(10**18, 10**18 - 1) + nim(1)", Play::Normal).nimber, Some(1));
    assert_eq!(solve("chomp(99x99) + nim(2,2)", Play::Normal).outcome, Outcome::N);
}

#[test]
fn a_bar_that_cannot_fit_is_refused_with_the_figure() {
    let mut solver = Solver::with_budget(Budget::new().memory(1 << 30));
    for text in ["chomp(24x25)", "chomp(3 x 10**9)", "chomp(10**9 x 3)", "chomp(10**12 x 10**13)"] {
        let position = solver.parse(text).unwrap();
        let errors = [
            solver.solve(&position, Play::Normal).unwrap_err(),
            solver.value(&position, Play::Normal).unwrap_err(),
        ];
        for error in errors {
            assert_eq!(error.kind(), ErrorKind::Limit);
            assert!(
                error.message().contains("iB of memory, and the memory limit is 1.0 GiB"),
                "{error}"
            );
        }
    }
}
