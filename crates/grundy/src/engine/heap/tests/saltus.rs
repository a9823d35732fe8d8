//! Arithmetic periodicity, and the finite check that its theorem rests on.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::*;
use crate::engine::heap::dense::DenseKernel;
use crate::engine::heap::rules::Takes;
use crate::engine::heap::saltus::HEIGHT;
use crate::engine::heap::tuning::Tuning;
use crate::engine::heap::values::Values;
use crate::engine::heap::{Period, Plan, Theorem, survey};

#[test]
fn published_hexadecimal_games_are_proved_and_the_trap_is_not() {
    for row in rows(include_str!("../../../../tests/data/hexadecimal.tsv")) {
        let to =
            |to| survey(&code(row[0]), Plan { to: Some(to), ..Plan::default() }, &meter()).unwrap();
        let [preperiod, period, saltus] = [1, 2, 3].map(|cell| row[cell].parse().unwrap_or(0));
        let pattern = Some(Period { preperiod, period, saltus });
        let found = to(1900);
        let theorem = (row[4] == "proved").then_some(Theorem::Saltus);
        assert_eq!((found.period, found.theorem), (pattern, theorem), "{row:?}");
    }
    assert_eq!(computed(&code("0.f6"), 1930, &meter())[1929], 326);
}

#[test]
fn proved_saltus_goes_on() {
    let meter = meter();
    let mut proved = 0;
    for digits in (0..256u32).map(|n| vec![0, n as u8 / 16, n as u8 % 16]).filter(|d| d[2] > 0) {
        let rules = HeapRules::Code(digits);
        let mut sequence = Sequence::new(rules.clone(), &meter);
        sequence.reach(200, &meter).unwrap();
        if sequence.proof().is_some_and(|proof| proof.theorem == Theorem::Saltus) {
            let mut kernel =
                DenseKernel::new(Takes::of(&rules).unwrap(), 0, Tuning::new(&meter), &meter);
            let mut values = Values::new(&meter);
            values.extend(&mut kernel, 600, &meter).unwrap();
            assert!((0..600).all(|heap| values.get(heap) == sequence.get(heap)), "{rules:?}");
            proved += 1;
        }
    }
    assert!(proved > 10, "{proved}");
}

/// For each question, the ways in which the bits read so far can be explained: bit `8c + z` stands
/// for a carry of `c - 3` with the parts in the set `z` still required to be positive.
type Ways = Vec<u128>;

/// Each question's number of parts, how many must be positive, and the constant `d`.
fn questions() -> impl Iterator<Item = (u32, u32, i32)> {
    (0..=3).flat_map(|parts| {
        (0..=parts).flat_map(move |positive| (-5..=3).map(move |d| (parts, positive, d)))
    })
}

fn read(ways: &Ways, x: u32, t: i32) -> Ways {
    let step = |(&ways, (parts, _, _)): (&u128, (u32, u32, i32))| {
        let mut next = 0;
        for way in (0..72).filter(|way| ways >> way & 1 == 1) {
            for bits in (0..1i32 << parts).filter(|bits| bits.count_ones() % 2 == x) {
                let sum = way / 8 - 3 + bits.count_ones() as i32 - t;
                if sum % 2 == 0 {
                    next |= 1 << (8 * (sum / 2 + 3) + ((way % 8) & !bits));
                }
            }
        }
        next
    };
    ways.iter().zip(questions()).map(step).collect()
}

/// The answers, if all further bits of `X` and `T` are 0.
fn answers(ways: &Ways) -> u128 {
    let padded = (0..3).fold(ways.clone(), |ways, _| read(&ways, 0, 0));
    padded.iter().fold(0, |answers, ways| answers << 1 | ways >> 24 & 1)
}

#[test]
fn small_heights_show_every_set_of_answers() {
    let start: Ways =
        questions().map(|(_, positive, d)| 1 << (8 * (3 - d) + (1 << positive) - 1)).collect();
    let mut small: HashMap<bool, BTreeSet<u128>> = HashMap::new();
    for (t, x) in (1..=HEIGHT as i32).flat_map(|t| (0..=t).map(move |x| (t, x))) {
        let ways = (0..4)
            .fold(start.clone(), |ways, bit| read(&ways, (x >> bit & 1) as u32, t >> bit & 1));
        let by_definition = questions().fold(0, |all, (parts, positive, d)| {
            let range = |part| i32::from(part < positive)..=if part < parts { t + d } else { 0 };
            let mut pairs = range(0).flat_map(|a| range(1).map(move |b| (a, b)));
            let yes =
                pairs.any(|(a, b)| range(2).contains(&(a ^ b ^ x)) && a + b + (a ^ b ^ x) == t + d);
            all << 1 | u128::from(yes)
        });
        assert_eq!(answers(&ways), by_definition);
        small.entry(x == t).or_default().insert(by_definition);
    }

    // Every state that any X and T lead to, with how they compare and whether T is positive.
    let first = (start, std::cmp::Ordering::Equal, false);
    let (mut seen, mut open) = (HashSet::from([first.clone()]), vec![first]);
    while let Some((ways, order, positive)) = open.pop() {
        let found = answers(&ways);
        if positive && order.is_le() {
            let small = &small[&order.is_eq()];
            assert!(small.iter().any(|small| small & !found == 0));
            assert!(order.is_lt() || small.iter().any(|small| found & !small == 0));
        }
        for (x, t) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let next = (read(&ways, x as u32, t), x.cmp(&t).then(order), positive || t == 1);
            if seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
}
