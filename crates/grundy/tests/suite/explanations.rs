use fastrand::Rng;
use grundy::{Budget, Cell, Grid, Outcome, Play, Solution, SolveOptions, Solver};

use crate::BOTH_PLAYS;

fn explained(solver: &mut Solver, text: &str, play: Play) -> Solution {
    let position = solver.parse(text).unwrap();
    solver
        .solve(&position, SolveOptions::new(play).explain(true))
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn classroom_examples() {
    let normal = [
        "nim(7,4,5)",
        "nim(4,10,12)",
        "nim(1,2,3)",
        "nim(2,2)",
        "reach[100,10](0)",
        "reach[100,10](23)",
        "subtraction[1,2,3](24)",
        "subtraction[1,3,4](24)",
        "rook(2,3)",
        "chomp(5x5)",
        "chomp(2x6)",
        "chomp(3x4)",
        "kayles(5)",
        "kayles(10**18)",
        "nim(3) + kayles(5) + chomp(2x2)",
        "fibonacci(43)",
        "moore[2](3,4,5)",
        "staircase(0,2,1)",
    ];
    let misere = ["subtraction[1,2,3](24)", "subtraction[1..3](4,6)", "nim(1,1,5)", "nim(7,4,5)"];
    let cases = normal
        .map(|text| (text, Play::Normal))
        .into_iter()
        .chain(misere.map(|text| (text, Play::Misere)));
    let pages = cases.map(|(text, play)| {
        format!(
            "=== {text}, {play:?} play\n\n{}\n",
            explained(&mut Solver::new(), text, play).explanation.unwrap()
        )
    });
    insta::assert_snapshot!(pages.collect::<Vec<_>>().join("\n"));
}

#[test]
fn markdown_and_latex() {
    let solution = explained(&mut Solver::new(), "nim(2) + *1", Play::Normal);
    insta::assert_snapshot!(format!("{}\n\n{}", solution.to_markdown(), solution.to_latex()));
}

fn check_columns(grid: &Grid, solution: &Solution) {
    let number = |cell: &Cell| cell.text.parse::<u64>().unwrap();
    let total = grid.total.as_ref().unwrap();
    for row in grid.rows.iter().chain([total]) {
        let bits =
            row[2..].iter().zip(&grid.header[2..]).map(|(bit, worth)| number(bit) * number(worth));
        assert_eq!(bits.sum::<u64>(), number(&row[1]));
    }
    assert_eq!(grid.rows.iter().fold(0, |sum, row| sum ^ number(&row[1])), number(&total[1]));
    assert_eq!(total.iter().any(|cell| cell.highlight), solution.outcome == Outcome::N);
    assert!(solution.nimber.is_none_or(|nimber| nimber == number(&total[1])));
}

#[test]
fn the_numbers_in_an_explanation_agree_with_the_answer() {
    let (mut solver, mut rng) = (Solver::new(), Rng::with_seed(6));
    let (games, mut checked) = (solver.games(), std::collections::BTreeSet::new());
    let games: Vec<_> = games.into_iter().filter(|game| !game.partizan).collect();
    for round in 0..600 {
        let play = BOTH_PLAYS[round % 2];
        let count = if play == Play::Normal { rng.usize(1..=2) } else { 1 };
        let terms =
            (0..count).map(|_| games[rng.usize(..games.len())].random_position(rng.u64(..)));
        let text = terms.collect::<Vec<_>>().join(" + ");
        let solution = explained(&mut solver, &text, play);
        let winning: Vec<_> =
            solution.winning_moves.iter().map(|listed| listed.label.as_str()).collect();
        for step in &solution.explanation.as_ref().unwrap().steps {
            match (step.topic, &step.table) {
                ("columns", Some(grid)) if !text.starts_with("moore") || count > 1 => {
                    if !grid.total.as_ref().unwrap()[1].text.is_empty() {
                        check_columns(grid, &solution);
                    }
                }
                ("options", Some(grid)) => {
                    for row in grid
                        .rows
                        .iter()
                        .filter(|row| !row[0].text.ends_with("...") && !row[1].text.contains("..."))
                    {
                        let option = explained(&mut solver, &row[1].text, play);
                        let said = [
                            option.outcome.to_string(),
                            option.value.map(|v| v.to_string()).unwrap_or_default(),
                        ];
                        assert!(said.contains(&row[2].text), "{text}: {row:?}");
                        assert_eq!(
                            row[2].highlight,
                            winning.contains(&row[0].text.as_str()),
                            "{text}: {row:?}"
                        );
                    }
                }
                ("strip", Some(grid)) if !text.contains('+') => {
                    let game = text.split('(').next().unwrap();
                    for (heap, outcome) in grid.header.iter().zip(&grid.rows[0]).skip(1) {
                        let alone = explained(&mut solver, &format!("{game}({})", heap.text), play);
                        assert_eq!(
                            alone.outcome.to_string(),
                            outcome.text,
                            "{text} at {}",
                            heap.text
                        );
                    }
                }
                ("mex", _) => {
                    let mex = solution.nimber.unwrap();
                    assert!(
                        [format!("= {mex}."), format!("is {mex}.")]
                            .iter()
                            .any(|end| step.text.contains(end)),
                        "{text}"
                    );
                }
                _ => continue,
            }
            checked.insert(step.topic);
        }
    }
    assert_eq!(Vec::from_iter(checked), ["columns", "mex", "options", "strip"]);
}

#[test]
fn the_strategy_of_a_subtraction_game_wins() {
    let (mut solver, mut rng, mut rules) = (Solver::new(), Rng::with_seed(7), 0);
    let numbers = |text: &str| -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok()).collect()
    };
    for round in 0..60 {
        let (game, play) =
            (format!("subtraction[{},{},9]", rng.u64(1..4), rng.u64(2..8)), BOTH_PLAYS[round % 2]);
        let steps = explained(&mut solver, &format!("{game}(40)"), play).explanation.unwrap().steps;
        let Some(step) = steps.iter().find(|step| step.topic == "strategy") else { continue };
        let stated = numbers(&step.text);
        let (from, period) =
            (if stated.len() == 2 { stated[0] } else { 0 }, stated[stated.len() - 1]);
        for heap in from..from + 50 {
            let applies = |item: &&String| {
                numbers(item.split(':').next().unwrap()).contains(&(heap % period))
            };
            let advice = step.items.iter().find(applies).unwrap().split(':').nth(1).unwrap();
            let left = heap - numbers(advice).first().unwrap_or(&0);
            let position = solver.parse(&format!("{game}({left})")).unwrap();
            assert_eq!(
                solver.solve(&position, play).unwrap().outcome,
                Outcome::P,
                "{game}({heap}) {play:?}"
            );
        }
        rules += 1;
    }
    assert!(rules > 30);
}

#[test]
fn explanations_stay_a_screen_long() {
    let huge = [
        "nim(...[2**64 - i for i in 1..5001])",
        "nim(...[i/2 + 10**18 for i in 0..999])",
        "nim(2**63, 2**62+5, 2**63+2**62+5)",
        "reach[10**18,10**9](7)",
        "subtraction[2,5,7](10**18)",
        "subtraction[5..10**6](10**18)",
        "kayles(10**18)",
        "sum(kayles(10**18 + i) + rook(i,9) for i in 1..200)",
        "wythoff(10**18,10**17)",
        "fibonacci(2**64-1)",
        "grundy(5000)",
        "moore[3](...[10**18 + i for i in 1..50])",
        "staircase(...[10**15 + i for i in 1..500])",
        "rook(10**18,10**17)",
        "chomp(10**6 x 10**6)",
        "wythoff(10**18,10**17) + nim(3,3)",
    ];
    for text in huge {
        let explanation =
            explained(&mut Solver::new(), text, Play::Normal).explanation.unwrap().to_string();
        let widest = explanation.lines().map(|line| line.chars().count()).max().unwrap();
        assert!(explanation.lines().count() <= 36 && widest <= 110, "{text}:\n{explanation}");
    }
}

#[test]
fn a_bar_too_large_to_search_still_gets_strategy_stealing() {
    let solution = explained(
        &mut Solver::with_budget(Budget::new().memory(1 << 24)),
        "chomp(50x70)",
        Play::Normal,
    );
    assert_eq!(
        (solution.outcome, solution.winning_moves.len(), solution.winning_moves_complete),
        (Outcome::N, 0, false)
    );
    assert_eq!(solution.explanation.unwrap().steps[0].topic, "stealing");
}
