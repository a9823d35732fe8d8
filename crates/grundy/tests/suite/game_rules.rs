//! The built-in games against their rules, written again here on plain lists of numbers.

use fastrand::Rng;
use grundy::{Outcome, Play, SolveOptions, Solver};

use crate::reference::Reference;
use crate::{BOTH_PLAYS, destinations, solve};

type Numbers = Vec<u64>;

fn spell(name: &str, numbers: &[u64]) -> String {
    format!("{name}({})", numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
}

fn agree(name: &str, starts: &[Numbers], options: impl Fn(&Numbers) -> Vec<Numbers>) {
    let mut solver = Solver::new();
    for play in BOTH_PLAYS {
        let mut reference = Reference::new(play, &options);
        for start in starts {
            let text = spell(name, start);
            let position = solver.parse(&text).unwrap();
            let solution =
                solver.solve(&position, SolveOptions::new(play).max_moves(usize::MAX)).unwrap();
            let label = reference.label(start);
            assert_eq!(
                solution.outcome,
                Outcome::from_mover_wins(label.mover_wins()),
                "{text} {play:?}"
            );
            let value = solver.value(&position, play).unwrap();
            assert_eq!(value.nimber.or(value.misere_nimber), Some(label.mex), "{text} {play:?}");
            let winning = reference.winning_options(start).into_iter();
            let mut expected: Vec<_> =
                winning.map(|to| solver.parse(&spell(name, &to)).unwrap().to_string()).collect();
            expected.sort();
            assert_eq!(destinations(&solution), expected, "{text} {play:?}");
        }
    }
}

fn random_starts(
    rng: &mut Rng,
    lengths: std::ops::RangeInclusive<usize>,
    most: u64,
) -> Vec<Numbers> {
    (0..25).map(|_| (0..rng.usize(lengths.clone())).map(|_| rng.u64(0..=most)).collect()).collect()
}

/// The options of a sum of heaps, given what one heap may turn into.
fn heap_sum(leaves: impl Fn(u64) -> Vec<Numbers>) -> impl Fn(&Numbers) -> Vec<Numbers> {
    move |heaps| {
        let moved = |i: usize| {
            leaves(heaps[i])
                .into_iter()
                .map(move |left| [&heaps[..i], &left, &heaps[i + 1..]].concat())
        };
        (0..heaps.len()).flat_map(moved).collect()
    }
}

/// Every way to write `total` as `count` positive parts, smallest first, none below `least`.
fn partitions(total: u64, count: u64, least: u64) -> Vec<Numbers> {
    if count == 0 {
        return Vec::from_iter((total == 0).then(Vec::new));
    }
    let with_first = |first| {
        partitions(total - first, count - 1, first)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (least..=total).flat_map(with_first).collect()
}

fn code_moves(digits: &[u64], heap: u64) -> Vec<Numbers> {
    let mut moves = Vec::new();
    for (digit, taken) in digits.iter().zip(0..=heap) {
        for count in (0..4).filter(|count| digit >> count & 1 == 1) {
            moves.extend(
                partitions(heap - taken, count, 1)
                    .into_iter()
                    .map(|left| if left.is_empty() { vec![0] } else { left }),
            );
        }
    }
    moves
}

#[test]
fn take_and_break_games() {
    let mut rng = Rng::with_seed(3);
    for (name, digits) in
        [("kayles", &[0, 7, 7][..]), ("dawson", &[0, 1, 3, 7]), ("officers", &[0, 6])]
    {
        agree(name, &random_starts(&mut rng, 1..=2, 8), heap_sum(|heap| code_moves(digits, heap)));
    }
    for _ in 0..25 {
        let digits =
            [[0, 0, 0, 4, 8, 12][rng.usize(..6)], rng.u64(..16), rng.u64(..16), rng.u64(..8)];
        let name = format!("octal[{:x}.{:x}{:x}{:x}]", digits[0], digits[1], digits[2], digits[3]);
        agree(
            &name,
            &random_starts(&mut rng, 1..=2, 6),
            heap_sum(|heap| code_moves(&digits, heap)),
        );
    }
    let unequal =
        |heap| partitions(heap, 2, 1).into_iter().filter(|parts| parts[0] != parts[1]).collect();
    agree("grundy", &random_starts(&mut rng, 1..=2, 11), heap_sum(unequal));
}

#[test]
fn subtraction_games_and_reach() {
    let mut rng = Rng::with_seed(4);
    for round in 0..40 {
        let (low, high) = (rng.u64(1..=5), rng.u64(5..=9));
        let set: Numbers =
            (low..=high).filter(|&amount| round % 2 == 0 || amount == high || rng.bool()).collect();
        let name = format!("subtraction{set:?}");
        let takes = |heap: u64| {
            set.iter().filter_map(|amount| Some(vec![heap.checked_sub(*amount)?])).collect()
        };
        agree(&name, &random_starts(&mut rng, 1..=2, 30), heap_sum(takes));
        let adds =
            |counter: u64| (counter + 1..=20.min(counter + low)).map(|next| vec![next]).collect();
        agree(&format!("reach[20,{low}]"), &random_starts(&mut rng, 1..=2, 20), heap_sum(adds));
    }
}

#[test]
fn games_on_two_numbers() {
    let squares: Vec<Numbers> = (0..16).flat_map(|x| (0..16).map(move |y| vec![x, y])).collect();
    let lower = heap_sum(|heap| (0..heap).map(|left| vec![left]).collect());
    agree("rook", &squares, &lower);
    agree("wythoff", &squares, |at| {
        lower(at)
            .into_iter()
            .chain((1..=at[0].min(at[1])).map(|step| vec![at[0] - step, at[1] - step]))
            .collect()
    });
    let openings: Vec<Numbers> = (0..60).map(|heap| vec![heap]).collect();
    agree("fibonacci", &[squares, openings].concat(), |at| {
        let most = at.get(1).map_or(at[0].saturating_sub(1), |&most| most.min(at[0]));
        (1..=most).map(|taken| vec![at[0] - taken, 2 * taken]).collect()
    });
}

#[test]
fn moore_staircase_and_chomp() {
    let mut rng = Rng::with_seed(5);
    for most in 1..=4 {
        agree(&format!("moore[{most}]"), &random_starts(&mut rng, 1..=4, 6), |heaps| {
            let extend = |all: Vec<Numbers>, &heap: &u64| {
                all.iter()
                    .flat_map(|start| (0..=heap).map(move |left| [&start[..], &[left]].concat()))
                    .collect()
            };
            let changed = |after: &Numbers| after.iter().zip(heaps).filter(|(a, b)| a != b).count();
            heaps
                .iter()
                .fold(vec![vec![]], extend)
                .into_iter()
                .filter(|after| (1..=most).contains(&changed(after)))
                .collect()
        });
    }
    agree("staircase", &random_starts(&mut rng, 1..=5, 3), |stairs| {
        let moved = |stair: usize, coins: u64| {
            let change = |i: usize| {
                stairs[i] + u64::from(i + 1 == stair) * coins - u64::from(i == stair) * coins
            };
            (0..stairs.len()).map(change).collect()
        };
        (0..stairs.len())
            .flat_map(|stair| (1..=stairs[stair]).map(move |coins| moved(stair, coins)))
            .collect()
    });
    let mut bars = random_starts(&mut rng, 1..=5, 6);
    for rows in &mut bars {
        rows.sort_by(|a, b| b.cmp(a));
        rows[0] += 1;
    }
    agree("chomp", &bars, |rows| {
        let bitten = |row: usize, column: u64| {
            (0..rows.len()).map(|i| if i < row { rows[i] } else { rows[i].min(column) }).collect()
        };
        (0..rows.len())
            .flat_map(|row| (u64::from(row == 0)..rows[row]).map(move |column| bitten(row, column)))
            .collect()
    });
}

/// The terms of a sequence in `data/wythoff.tsv`.
fn oeis(id: &str) -> Numbers {
    let row = include_str!("../data/wythoff.tsv").lines().find(|row| row.starts_with(id)).unwrap();
    row.rsplit('\t').next().unwrap().split(',').map(|term| term.parse().unwrap()).collect()
}

#[test]
fn wythoff_matches_the_oeis() {
    let nimber = |x: u64, y: u64| solve(&format!("wythoff({x},{y})"), Play::Normal).nimber.unwrap();
    let antidiagonals = (0..).flat_map(|sum| (0..=sum).map(move |x| (x, sum - x)));
    oeis("A004481")
        .into_iter()
        .zip(antidiagonals)
        .for_each(|(term, (x, y))| assert_eq!(nimber(x, y), term));
    oeis("A004482").into_iter().zip(0..).for_each(|(term, n)| assert_eq!(nimber(1, n), term));
    oeis("A002251").into_iter().zip(0..).for_each(|(term, n)| assert_eq!(nimber(n, term), 0));
}

#[test]
fn wythoff_nimbers_agree_with_brute_force_past_one_word_of_values() {
    let (mut solver, mut table) = (Solver::new(), vec![vec![0; 150]; 90]);
    for (x, y) in (0..90).flat_map(|x| (0..150).map(move |y| (x, y))) {
        let mut options = table[x][..y].to_vec();
        options
            .extend((0..x).map(|x| table[x][y]).chain((1..=x.min(y)).map(|d| table[x - d][y - d])));
        table[x][y] = (0..).find(|n| !options.contains(n)).unwrap();
        let position = solver.parse(&format!("wythoff({x},{y})")).unwrap();
        assert_eq!(solver.value(&position, Play::Normal).unwrap().nimber, Some(table[x][y]));
    }
}
