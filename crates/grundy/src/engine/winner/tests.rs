use fastrand::Rng;

use super::question::{LastBoards, Question};
use super::rests::{Rest, Rests};
use super::*;
use crate::engine::partizan::{Algebra, Form, Forms};
use crate::engine::plan;
use crate::value::Dyadic;
use crate::value::Player::{Left, Right};
use crate::{Budget, Position, Solver};

const RULES: &str = r###"
left  dom: ".|." -> "#|#"
right dom: ".." -> "##"
left  clob: "xo" -> ".x" turned
right clob: "ox" -> ".o" turned
left  grow: "." -> "a"
right grow: "a." -> "b#" turned
grow: "ab" -> "#b" turned
left  take(n) -> take(n - k) for k in [1, 3] if k <= n
right take(n) -> take(a) + take(n - 2 - a) for a in 0..n-2
"###;

fn drawing(rng: &mut Rng, most: usize, letters: &str) -> String {
    let height = rng.usize(1..=4);
    let width = (most / height).saturating_sub(rng.usize(..2)).max(1);
    let mut row = || {
        (0..width)
            .map(|_| rng.choice(letters.chars().collect::<Vec<_>>()).unwrap())
            .collect::<String>()
    };
    (0..height).map(|_| row()).collect::<Vec<_>>().join("|")
}

fn hard(rng: &mut Rng, cells: usize) -> String {
    let row = |rng: &mut Rng, letters| drawing(rng, cells, letters).replace('|', "");
    match rng.u8(..9) {
        0 | 1 => format!("domineering({:?})", drawing(rng, cells + 6, ".......#")),
        2 => format!("clobber({:?})", drawing(rng, cells, "xoxoxoxo.")),
        3 => format!("clobber({:?})", row(rng, "xo")),
        4 => format!("toads(\"T{}F\")", row(rng, "TTFF...")),
        5 => format!("dom({:?})", drawing(rng, cells + 4, ".......#")),
        6 => format!("clob({:?})", drawing(rng, cells, "xoxoxoxo.")),
        7 => format!("grow({:?})", drawing(rng, cells / 2 + 2, "....ab#")),
        _ => format!("take({})", rng.usize(..cells + 4)),
    }
}

fn small(rng: &mut Rng) -> &'static str {
    let values = [
        "0",
        "1",
        "-1/2",
        "*",
        "*2",
        "^",
        "v*",
        "^2",
        "+-1",
        "{2|-1/2}",
        "{0|{0|-2}}",
        "{3|{1|-1}}",
        "-3",
        "{0,*|v}",
        "{{2|0}|-1}",
    ];
    values[rng.usize(..values.len())]
}

fn solver(budget: Budget) -> Solver {
    let mut solver = Solver::with_budget(budget);
    solver.add_rules([RULES]).unwrap();
    solver
}

impl Scores {
    pub(crate) fn of_position(text: &str, player: Player, solver: &mut Solver) -> Scores {
        let position = solver.parse(text).unwrap();
        let scores = solver.request(|cx| {
            let value = plan::value(position.components(), cx)?;
            partizan::lend_algebra(cx, |algebra, _| Scores::of(algebra.of_value(&value)?, algebra))
        });
        scores.unwrap()[player as usize]
    }
}

/// By the search alone, with no turn for the canonical forms.
fn searched(
    solver: &mut Solver,
    hard: &Position,
    values: &[Value],
    mover: Player,
    play: Play,
) -> bool {
    let question = Question { values, mover, play, steps: u64::MAX };
    solver.request(|cx| Ok(question.ask(hard.components(), cx)?)).unwrap().unwrap()
}

fn agrees_with_canonical_forms(budget: Budget, seed: u64, count: usize) {
    let (mut rng, mut searcher, mut exact) =
        (Rng::with_seed(seed), solver(budget), solver(Budget::new()));
    for _ in 0..count {
        let text = if rng.u8(..3) == 0 {
            format!("{} - {}", hard(&mut rng, 9), hard(&mut rng, 9))
        } else {
            hard(&mut rng, 12)
        };
        let others: Vec<_> = (0..rng.usize(..4)).map(|_| small(&mut rng)).collect();
        let whole = exact
            .parse(&format!("{text} + {} + 0", others.join(" + ")).replace("+  +", "+"))
            .unwrap();
        let outcome =
            exact.request(|cx| Analysis::new(whole.components(), cx)?.outcome(cx)).unwrap();
        let mut value = |text| {
            let position = exact.parse(text).unwrap();
            exact.value(&position, Play::Normal).unwrap().value.unwrap()
        };
        let values: Vec<Value> = others.iter().map(|text| value(text)).collect();
        let position = searcher.parse(&text).unwrap();
        for mover in [Left, Right] {
            let wins = searched(&mut searcher, &position, &values, mover, Play::Normal);
            assert_eq!(wins, outcome.winner(mover) == Some(mover), "{mover} on {whole}");
        }
    }
}

#[test]
fn random_sums_agree_with_canonical_forms() {
    agrees_with_canonical_forms(Budget::new().threads(1), 1, 400);
    agrees_with_canonical_forms(Budget::new().threads(3).vectors(false), 2, 200);
}

#[test]
fn misere_sums_agree_with_the_length_of_play() {
    let (mut rng, mut solver) = (Rng::with_seed(3), solver(Budget::new().threads(2)));
    for _ in 0..150 {
        let text = if rng.bool() {
            format!("{} + {}", hard(&mut rng, 6), small(&mut rng))
        } else {
            hard(&mut rng, 9)
        };
        let position = solver.parse(&text).unwrap();
        for mover in [Left, Right] {
            let length = solver.request(|cx| {
                plan::remoteness(position.components(), Some(mover), Play::Misere, cx)
            });
            let wins = searched(&mut solver, &position, &[], mover, Play::Misere);
            assert_eq!(wins, length.unwrap().unwrap() % 2 == 0, "{mover} on {text}");
        }
    }
}

/// Whether Left wins by starting, the nodes that it took, and whether the table had to evict.
fn on_board(text: &str, budget: Budget) -> (bool, u64, bool) {
    let mut solver = Solver::with_budget(budget);
    let position = solver.parse(text).unwrap();
    let wins = searched(&mut solver, &position, &[], Left, Play::Normal);
    let pool = |LastBoards([kept, _]): &mut LastBoards<u64>, _: &mut Context| {
        let pool = &kept.as_ref().unwrap().1.pool;
        Ok((wins, pool.nodes, pool.evicts()))
    };
    let owner = position.components()[0].owner();
    solver
        .request(|cx| {
            cx.for_owner(owner.clone(), |cx| cx.table(|_| LastBoards([None, None]), pool))
        })
        .unwrap()
}

/// A change that alters these has changed the search, which the benchmark should then judge.
#[test]
fn one_thread_searches_a_fixed_number_of_nodes() {
    let boards = ["domineering(7x7)", "clobber(3x6)", "toads(\"TTTT.....FFFF\")"];
    let nodes = boards.map(|text| on_board(text, Budget::new().threads(1)).1);
    assert_eq!(nodes, [349, 4427, 5072]);
}

#[test]
fn threads_and_a_table_that_must_evict_change_no_answer() {
    for (text, wins) in [
        ("clobber(2x12)", false),
        ("toads(\"TTTTT......FFFFF\")", false),
        ("toads(\"TTTTTT.....FFFFFF\")", true),
    ] {
        for threads in [1, 3] {
            let (found, _, evicts) = on_board(text, Budget::new().threads(threads).memory(1 << 20));
            assert_eq!((found, evicts), (wins, true), "{text} on {threads}");
        }
    }
}

/// A form of some depth. If `is_all_small`, neither player has a move unless both have.
fn random_form(rng: &mut Rng, depth: u32, is_all_small: bool, algebra: &mut Algebra) -> Form {
    if depth == 0 || rng.u8(..6) == 0 {
        let quarters = if is_all_small { 0 } else { rng.i64(-12..=12) };
        return algebra.number(Dyadic::from(quarters).halved(2)).unwrap();
    }
    let mut side = || {
        (0..rng.u8(1..=2))
            .map(|_| random_form(rng, depth - 1, is_all_small, algebra))
            .collect::<Vec<_>>()
    };
    let (left, right) = (side(), side());
    algebra.of_options(&left, &right).unwrap()
}

fn starter_wins(form: Form, mover: Player, algebra: &mut Algebra) -> bool {
    !terms::no_worse(mover, Form::ZERO, form, algebra).unwrap()
}

#[test]
fn the_bounds_on_a_sum_of_values_hold() {
    let (meter, mut rng) = (crate::budget::meter::Meter::new(Budget::new()), Rng::with_seed(4));
    let (rests, mut decided) = (Rests::new(&meter).unwrap(), [0; 3]);
    for round in 0..1500 {
        let add = |writer: &mut rests::Writer| {
            let (mut rest, mut sum) = (Rest::ZERO, Form::ZERO);
            for _ in 0..rng.u8(1..=3) {
                let form =
                    random_form(&mut rng, 3 + round % 2, round % 2 == 1, &mut writer.algebra);
                (rest, sum) = (writer.add(rest, form)?, writer.algebra.add(sum, form)?);
            }
            Ok((rest, [Left, Right].map(|mover| starter_wins(sum, mover, &mut writer.algebra))))
        };
        let (rest, wins) = rests.write(&meter, add).unwrap();
        for (own, other) in [(0, 1), (1, 0)] {
            let by_weight = rests.scores_of_weight(rest, &meter).unwrap()[own];
            let by_heat = rests.scores(rest, &meter).unwrap()[own];
            let claims = [
                [rests[rest].wins[own] == Some(true), rests[rest].wins[other] == Some(false)],
                [by_heat.margin(true) >= 0, by_heat.margin(false) >= 0],
                [by_weight.margin(true) >= 0, by_weight.plus(Scores::moves(-2)).margin(false) >= 0],
            ];
            for (kind, [first, second]) in claims.into_iter().enumerate() {
                assert!(
                    (!first || wins[own]) && !(second && wins[other]),
                    "kind {kind} in round {round}"
                );
                decided[kind] += usize::from(first) + usize::from(second);
            }
        }
    }
    assert!(decided.iter().all(|&count| count > 300), "{decided:?}");
}

#[test]
fn atomic_weights_add_and_lie_within_their_bounds() {
    let (meter, mut rng) = (crate::budget::meter::Meter::new(Budget::new()), Rng::with_seed(5));
    let mut forms = Forms::new(&meter);
    let algebra = &mut Algebra::new(&mut forms, &meter).unwrap();
    let weight = |form, algebra: &mut Algebra| algebra.atomic_weight(form).unwrap().unwrap();
    let mut weights = std::collections::BTreeSet::new();
    for _ in 0..1000 {
        let [a, b] = [5, 3].map(|depth| random_form(&mut rng, depth, true, algebra));
        let sum = algebra.add(a, b).unwrap();
        let [own, other, both] = [a, b, sum].map(|form| weight(form, algebra));
        assert_eq!(algebra.add(own, other).unwrap(), both);
        let game = algebra.of_options(&[a], &[sum]).unwrap();
        let [low, high] =
            [Left, Right].map(|it| algebra.least_weight(it, &[own], &[both]).unwrap());
        let exact = weight(game, algebra);
        assert!(algebra.at_most(low, exact).unwrap() && algebra.at_most(exact, high).unwrap());
        weights.insert(exact);
    }
    assert!(weights.len() > 8);
}
