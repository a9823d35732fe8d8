//! The pruning search: Cram, Node Kayles, and a ruleset from outside the library.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use grundy::{Budget, ErrorKind, Game, Move, Outcome, Packed, Play, Position, Ruleset, Solver};
use grundy::{Visit, Visitor};

use crate::conformance::check;
use crate::reference::Reference;
use crate::{destinations, solve};

/// One thread, several, and each with a table so small that it must replace entries.
fn solvers() -> [Solver; 4] {
    let budget = |threads| Budget::new().threads(threads);
    [budget(1), budget(3), budget(1).memory(6_000).vectors(false), budget(3).memory(6_000)]
        .map(Solver::with_budget)
}

fn nimber(solver: &mut Solver, text: &str) -> u64 {
    let position = solver.parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    solver.value(&position, Play::Normal).unwrap().nimber.unwrap()
}

/// Checks a game whose positions are sets, given the set that each move needs and the set it takes.
fn check_against_sets(text: &str, start: u128, moves: &[(u128, u128)]) {
    let mut reference = Reference::new(Play::Normal, |&set: &u128| {
        let legal = moves.iter().filter(|(needed, _)| set & needed == *needed);
        legal.map(|(_, taken)| set & !taken).collect()
    });
    let mut winning = reference.winning_options(&start);
    winning.sort_unstable();
    winning.dedup();
    let mut reader = Solver::new();
    let position = reader.parse(text).unwrap();
    assert_eq!(reader.parse(&position.to_string()).unwrap(), position, "{text} reads back");
    for mut solver in solvers() {
        let value = solver.value(&position, Play::Normal).unwrap();
        assert_eq!(value.nimber, Some(reference.label(&start).mex), "{text}");
    }
    for threads in [1, 3] {
        let mut solver = Solver::with_budget(Budget::new().threads(threads));
        let solution = solver.solve(&position, Play::Normal).unwrap();
        assert_eq!(solution.winning_moves.len(), winning.len(), "{text}");
        for after in destinations(&solution).iter().take(2) {
            assert_eq!(nimber(&mut Solver::new(), after), 0, "{text} to {after}");
        }
    }
}

#[test]
fn random_boards_agree_with_the_reference() {
    let mut rng = Rng::with_seed(5);
    let shapes =
        [(4, 5, 90), (5, 5, 78), (7, 3, 92), (1, 22, 95), (2, 11, 90), (11, 11, 27), (3, 42, 27)];
    for (round, (height, width, percent)) in shapes.repeat(5).into_iter().enumerate() {
        let mut cells: Vec<bool> = (0..height * width).map(|_| rng.u32(..100) < percent).collect();
        if round % 3 == 0 {
            // A board that a half turn keeps, with or without its centre.
            (0..cells.len() / 2).for_each(|cell| cells[cell] = cells[height * width - 1 - cell]);
        }
        let row = |row: &[bool]| row.iter().map(|&free| if free { '.' } else { '#' }).collect();
        let text = cells.chunks(width).map(row).collect::<Vec<String>>().join("|");
        let across = (0..cells.len()).filter(|cell| (cell + 1) % width != 0).map(|cell| 3 << cell);
        let down = (width..cells.len()).map(|cell| 1 << cell | 1 << (cell - width));
        let dominoes: Vec<_> = across.chain(down).map(|domino| (domino, domino)).collect();
        let free = cells.iter().rev().fold(0, |set, &free| set << 1 | u128::from(free));
        check_against_sets(&format!("cram(\"{text}\")"), free, &dominoes);
    }
}

fn graph_text(order: usize, edges: &[(usize, usize)]) -> String {
    let edges = edges.iter().map(|(one, other)| format!("{one}-{other}"));
    let items: Vec<String> = edges.chain((0..order).map(|vertex| vertex.to_string())).collect();
    format!("nodekayles(\"{}\")", items.join(","))
}

#[test]
fn random_graphs_agree_with_the_reference() {
    let mut rng = Rng::with_seed(6);
    let shapes = [(9, 25), (16, 15), (20, 20), (24, 25), (66, 72), (128, 88)];
    for (round, (order, percent)) in shapes.repeat(6).into_iter().enumerate() {
        // By turns a graph with no pattern, one kept by a reflection, by rotations, and by shifts.
        let seed = rng.u64(..);
        let class = |low: usize, high: usize| match round / shapes.len() % 4 {
            0 => (low, high),
            1 => (low, high).min((order - 1 - high, order - 1 - low)),
            2 => (0, (high - low).min(order + low - high)),
            _ => (low % 2, high - low),
        };
        let joined = |&(low, high): &(usize, usize)| {
            let (one, other) = class(low, high);
            Rng::with_seed(seed ^ (one * order + other) as u64).u32(..100) < percent
        };
        let pairs = (0..order).flat_map(|high| (0..high).map(move |low| (low, high)));
        let edges: Vec<_> = pairs.filter(joined).collect();
        let mut moves: Vec<(u128, u128)> = (0..order).map(|v| (1 << v, 1 << v)).collect();
        for &(low, high) in &edges {
            moves[low].1 |= 1 << high;
            moves[high].1 |= 1 << low;
        }
        check_against_sets(&graph_text(order, &edges), u128::MAX >> (128 - order), &moves);
    }
}

fn data_rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

#[test]
fn cram_boards_have_their_published_values() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    for row in data_rows(include_str!("../data/cram.tsv")) {
        let [rows, columns, value] = [0, 1, 3].map(|field| row[field].parse::<u64>().unwrap());
        let (text, cells) = (format!("cram({rows}x{columns})"), rows * columns);
        if row[2] == "misere" {
            let position = solver.parse(&text).unwrap();
            assert_eq!(solver.value(&position, Play::Misere).unwrap().misere_nimber, Some(value));
        } else if row[2] == "normal" && (cells <= 33 || (rows | columns) % 2 == 0) {
            assert_eq!(nimber(&mut solver, &text), value, "{text}");
        } else {
            continue;
        }
        checked += 1;
    }
    assert!(checked > 65, "{checked}");
}

#[test]
fn threads_and_small_tables_agree_on_long_searches() {
    let mut rng = Rng::with_seed(7);
    let mut row = || (0..6).map(|_| if rng.u32(..7) == 0 { '#' } else { '.' }).collect::<String>();
    for _ in 0..4 {
        let text = format!("cram(\"{}\")", [(); 5].map(|()| row()).join("|"));
        let budgets = [(1, 1 << 30), (4, 1 << 30), (3, 100_000)];
        let nimbers = budgets.map(|(threads, bytes)| {
            nimber(&mut Solver::with_budget(Budget::new().threads(threads).memory(bytes)), &text)
        });
        assert_eq!(nimbers, [nimbers[0]; 3], "{text}");
    }
    for budget in [Budget::new().threads(4), Budget::new().threads(3).memory(150_000)] {
        assert_eq!(nimber(&mut Solver::with_budget(budget), "cram(5x6)"), 2);
    }
}

#[test]
fn graphs_have_their_published_nimbers() {
    let mut solver = Solver::new();
    for row in data_rows(include_str!("../data/node-kayles.tsv")) {
        let (quick, text): (usize, &dyn Fn(usize) -> String) =
            match row[0].split(' ').next().unwrap() {
                rows @ ("2" | "3" | "4") => (12, &move |n| format!("nodekayles(grid({rows},{n}))")),
                "generalized" => (18, &|n| format!("nodekayles(petersen({n},2))")),
                "vertices" => (70, &|n| {
                    let edges =
                        (0..n).flat_map(|v| [(v, v + 1), (v, v + 3)]).filter(|edge| edge.1 < n);
                    graph_text(n, &edges.collect::<Vec<_>>())
                }),
                _ => (24, &|n| {
                    let diamond =
                        |v| [(v, v + 3), (v, v + 1), (v, v + 2), (v + 1, v + 3), (v + 2, v + 3)];
                    graph_text(0, &(0..n).flat_map(|link| diamond(3 * link)).collect::<Vec<_>>())
                }),
            };
        for (n, term) in (row[1].parse().unwrap()..=quick).zip(row[2].split(',')) {
            assert_eq!(nimber(&mut solver, &text(n)).to_string(), term, "{}: {n}", row[0]);
        }
    }
}

#[test]
fn families_are_the_graphs_that_they_name() {
    let mut solver = Solver::new();
    for n in [0, 1, 2, 3, 13, 34, 64, 65, 128] {
        let dawson = nimber(&mut solver, &format!("dawson({n})"));
        assert_eq!(nimber(&mut solver, &format!("nodekayles(path({n}))")), dawson);
        assert_eq!(nimber(&mut solver, &format!("nodekayles(complete({n}))")), n.min(1));
        if n >= 3 {
            let wins = nimber(&mut solver, &format!("dawson({n} - 3)")) == 0;
            assert_eq!(nimber(&mut solver, &format!("nodekayles(cycle({n}))")), u64::from(wins));
            assert_eq!(
                nimber(&mut solver, &format!("cram({n}x1)")),
                nimber(&mut solver, &format!("dawson({n} - 1)"))
            );
        }
    }
    for graph in [
        "grid(3,2)",
        "grid(2x4)",
        "petersen(4,2)",
        "complete(3)",
        "path(1)",
        "\"x-y,Bw\"",
        "\"x-y,digraph,graph-strict\"",
        r#""\"a b\"-\"c-d\",\"c-d\"-\"x,y\",\"f.g\",é""#,
        "\"\"",
        "\"Bw\"",
        "\"a-b,b-b,c\"",
        "\"Bw-x,x-y,y-A_\"",
    ] {
        check(&mut solver, &format!("nodekayles({graph})"));
    }
}

#[test]
fn symmetry_answers_boards_too_large_to_search() {
    for text in ["cram(10x12)", "cram(2x64)", "nodekayles(grid(10,12))"] {
        assert_eq!(solve(text, Play::Normal).nimber, Some(0), "{text}");
    }
    let solution = solve("cram(7x8)", Play::Normal);
    assert_eq!((solution.outcome, solution.nimber), (Outcome::N, None));
    assert_eq!(solution.winning_moves[0].label, "row 4, column 4, across");
    assert!(!solution.winning_moves_complete);
}

#[test]
fn bad_boards_and_graphs_are_refused_at_their_place() {
    for (text, column, message) in [
        (r#"cram("..|.x")"#, 11, "row 2, column 2 of the board holds 'x'"),
        (r#"cram("...|..")"#, 11, "row 2 has length 2, and row 1 has 3"),
        (r#"cram("")"#, 6, "at least one row"),
        ("cram(10x13)", 6, "at most 128 cells"),
        ("cram(2**63 x 2**63)", 6, "at most 128 cells"),
        ("cram(4,5)", 5, "takes a size"),
        ("nodekayles(grid(12,11))", 12, "at most 128 vertices, and this has 132"),
        ("nodekayles(cycle(2))", 12, "at least 3"),
        ("nodekayles(petersen(5,5))", 12, "a step from 1 to n - 1"),
        ("nodekayles(path(-1))", 17, "cannot be negative"),
        ("nodekayles(paht(3))", 12, "unknown family"),
    ] {
        let error = Solver::new().parse(text).unwrap_err();
        assert!(error.message().contains(message), "{text}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{text}: {error}");
    }
}

#[test]
fn a_long_search_reports_progress_and_can_be_cancelled() {
    let stop = Arc::new(AtomicBool::new(false));
    let budget = Budget::new().threads(2).cancel_flag(Arc::clone(&stop));
    let mut solver = Solver::with_budget(budget.progress(move |_| stop.store(true, Relaxed)));
    let position = solver.parse("cram(9x9)").unwrap();
    let error = solver.value(&position, Play::Normal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!(error.message().ends_with("positions had been searched"), "{error}");
}

/// Take from 1 to `most` tokens out of a row, which may split it.
struct Rows {
    most: u32,
    splits: bool,
    /// Longer rows have no key.
    packs: u32,
}

impl Ruleset for Rows {
    type Position = u32;

    fn name(&self) -> &str {
        "rows"
    }

    fn moves(&self, &row: &u32, visit: &mut impl Visitor<u32>) -> Visit {
        (row.saturating_sub(self.most)..row).try_for_each(|rest| {
            let mut lefts = 0..=if self.splits { rest } else { 0 };
            lefts.try_for_each(|left| visit(Move::to_sum(&[left, rest - left])))
        })
    }

    fn pack(&self, &row: &u32) -> Option<Packed> {
        (row < self.packs).then(|| Packed::new(u128::from(row) << 90, row))
    }

    fn unpack(&self, key: u128) -> Option<u32> {
        Some((key >> 90) as u32)
    }
}

#[test]
fn a_users_game_gets_the_same_answers_with_keys_as_without() {
    // Splits, large nimbers, play too long for the search, and keys for some positions only.
    for (most, splits, packs, row) in [
        (2, true, 999, 90),
        (5, true, 999, 41),
        (60, false, 999, 60),
        (3, false, 9999, 2001),
        (2, true, 9, 30),
    ] {
        let answer = |packs| {
            let game = Game::new(Rows { most, splits, packs });
            let sums: [Position; 2] = [game.at(row), game.at(row) + game.at(row / 2)];
            let mut solver = Solver::with_budget(Budget::new().threads(2));
            sums.map(|sum| {
                let moves = solver.solve(&sum, Play::Normal).unwrap().winning_moves;
                (moves, solver.value(&sum, Play::Normal).unwrap().nimber)
            })
        };
        assert_eq!(answer(packs), answer(0), "{most} from {row}");
    }
}
