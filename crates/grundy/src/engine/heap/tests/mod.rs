//! The engine against the definition, and against published tables.

mod checkpoints;
mod kernels;
mod periods;
mod saltus;
mod values;

use super::{HeapRules, Sequence};
use crate::Budget;
use crate::budget::meter::Meter;

fn meter() -> Meter {
    Meter::new(Budget::new().threads(1))
}

fn code(text: &str) -> HeapRules {
    let digits = text.chars().filter_map(|digit| digit.to_digit(16));
    HeapRules::Code(digits.map(|digit| digit as u8).collect())
}

/// A code of up to `most` places with digits below `base`.
fn random_code(rng: &mut fastrand::Rng, most: usize, base: u8) -> HeapRules {
    let mut digits: Vec<u8> = (0..rng.usize(1..=most)).map(|_| rng.u8(..base)).collect();
    digits[0] &= if rng.u8(..4) == 0 { 12 } else { 0 };
    digits.push(rng.u8(1..base));
    HeapRules::Code(digits)
}

fn random_set(rng: &mut fastrand::Rng) -> HeapRules {
    let mut end = 0;
    let ranges = (0..rng.usize(1..5)).map(|_| {
        let start = end + rng.u64(1..9);
        end = start + if rng.bool() { 1 } else { rng.u64(1..12) };
        start..=end - 1
    });
    HeapRules::Subtraction(ranges.collect())
}

/// The first `len` values, straight from the definition.
fn brute_force(rules: &HeapRules, len: usize) -> Vec<u64> {
    let mut g: Vec<usize> = Vec::new();
    let mut bound = 2;
    for n in 0..len {
        let mut seen = vec![false; bound];
        match rules {
            HeapRules::Subtraction(set) => {
                for take in (1..=n).filter(|&k| set.iter().any(|r| r.contains(&(k as u64)))) {
                    seen[g[n - take]] = true;
                }
            }
            HeapRules::UnequalSplit => {
                (1..n.div_ceil(2)).for_each(|a| seen[g[a] ^ g[n - a]] = true)
            }
            HeapRules::Code(digits) => {
                for (take, digit) in digits.iter().enumerate().take(n + 1) {
                    let rest = n - take;
                    seen[0] |= digit & 1 != 0 && rest == 0;
                    if digit & 2 != 0 && rest > 0 {
                        seen[g[rest]] = true;
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).for_each(|a| seen[g[a] ^ g[rest - a]] = true);
                    }
                    for a in (1..=rest / 3).take_while(|_| digit & 8 != 0) {
                        (a..=(rest - a) / 2)
                            .for_each(|b| seen[g[a] ^ g[b] ^ g[rest - a - b]] = true);
                    }
                }
            }
        }
        g.push(seen.iter().position(|seen| !seen).unwrap());
        bound = bound.max(2 * (g[n] + 1).next_power_of_two());
    }
    g.into_iter().map(|value| value as u64).collect()
}

/// The first `len` values, from the engine.
fn computed(rules: &HeapRules, len: usize, meter: &Meter) -> Vec<u64> {
    let mut sequence = Sequence::new(rules.clone(), meter);
    sequence.reach(len as u64 - 1, meter).unwrap();
    (0..len as u64).map(|heap| sequence.get(heap).unwrap()).collect()
}

/// The cells of each row of a table, without its comments and heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|row| row.split('\t').collect())
}
