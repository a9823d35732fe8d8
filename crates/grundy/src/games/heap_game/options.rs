//! The heaps that a move can leave: all of them, or only those with a given nimber.

use std::ops::RangeInclusive;

use super::splits::Splits;
use crate::engine::heap::{HeapRules, Sequence};
use crate::ruleset::Effort;
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;

/// Takes the heaps that one move leaves, smallest first. Taking everything leaves one heap of 0.
pub(super) trait Found: FnMut(&[u64]) -> Visit {}

impl<F: FnMut(&[u64]) -> Visit> Found for F {}

/// One kind of move: it leaves this many tokens in all, in this many heaps.
pub(super) enum Leaves {
    One(u64),
    /// The smaller heap is at most the second number.
    Two(u64, u64),
    Three(u64),
}

pub(super) fn amounts(set: &[RangeInclusive<u64>], heap: u64) -> impl Iterator<Item = u64> {
    let within = set.iter().take_while(move |range| *range.start() <= heap);
    within.flat_map(move |range| *range.start()..=heap.min(*range.end()))
}

pub(super) fn kinds(rules: &HeapRules, heap: u64, mut each: impl FnMut(Leaves) -> Visit) -> Visit {
    match rules {
        HeapRules::Subtraction(set) => {
            amounts(set, heap).try_for_each(|taken| each(Leaves::One(heap - taken)))
        }
        HeapRules::UnequalSplit => each(Leaves::Two(heap, heap.saturating_sub(1) / 2)),
        HeapRules::Code(digits) => {
            digits.iter().zip((0..=heap).rev()).try_for_each(|(digit, rest)| {
                if digit & if rest == 0 { 1 } else { 2 } != 0 {
                    each(Leaves::One(rest))?;
                }
                if digit & 4 != 0 {
                    each(Leaves::Two(rest, rest / 2))?;
                }
                if digit & 8 != 0 {
                    each(Leaves::Three(rest))?;
                }
                Ok(())
            })
        }
    }
}

pub(super) fn all(rules: &HeapRules, heap: u64, found: &mut impl Found) -> Visit {
    kinds(rules, heap, |leaves| match leaves {
        Leaves::One(rest) => found(&[rest]),
        Leaves::Two(rest, most) => (1..=most).try_for_each(|a| found(&[a, rest - a])),
        Leaves::Three(rest) => (1..=rest / 3)
            .try_for_each(|a| (a..=(rest - a) / 2).try_for_each(|b| found(&[a, b, rest - a - b]))),
    })
}

pub(super) fn with_nimber(
    rules: &HeapRules,
    sequence: &Sequence,
    heap: u64,
    nimber: u64,
    cx: &mut Context,
    found: &mut impl Found,
) -> Visit {
    let splits = Splits::new(sequence, cx.meter);
    kinds(rules, heap, |leaves| {
        cx.tick(1)?;
        match leaves {
            Leaves::One(rest) if sequence.get(rest) == Some(nimber) => found(&[rest]),
            Leaves::One(_) => Ok(()),
            Leaves::Two(rest, most) => {
                splits.pairs(rest, 1..=most, nimber, &mut |a| found(&[a, rest - a]))
            }
            Leaves::Three(rest) => {
                let found = &mut |a, b| found(&[a, b, rest - a - b]);
                if !splits.triples(rest, nimber, found)? {
                    cx.miss_moves();
                }
                Ok(())
            }
        }
    })
}

/// The size of the game graph, for games in which nearly every smaller heap can be reached.
pub(super) fn effort(rules: &HeapRules, heap: u64) -> Option<Effort> {
    let size = heap as f64;
    let moves_each = match rules {
        HeapRules::Subtraction(set) => {
            let within = set.iter().filter(|range| *range.start() <= heap);
            let counts = within.map(|range| (heap.min(*range.end()) - range.start()) as f64 + 1.0);
            // A game with only large moves is short, whatever the heap.
            return Some(Effort::new(
                size / *set[0].start() as f64 + 1.0,
                counts.sum::<f64>() / 2.0,
            ));
        }
        HeapRules::UnequalSplit => size / 4.0,
        HeapRules::Code(digits) if digits.iter().all(|digit| digit & 14 == 0) => return None,
        HeapRules::Code(digits) => {
            let with = |bit: u8| digits.iter().filter(|&digit| digit & bit != 0).count() as f64;
            with(2) + with(4) * size / 4.0 + with(8) * size * size / 36.0
        }
    };
    Some(Effort::new(size + 1.0, moves_each))
}

pub(super) fn in_range_with_nimber(
    (least, most): (u64, u64),
    heap: u64,
    nimber: u64,
    found: &mut impl Found,
) -> Visit {
    let (least, most, heap) = (i128::from(least), i128::from(most), i128::from(heap));
    let period = least + most;
    let Some(offset) = least.checked_mul(nimber.into()).filter(|&offset| offset < period) else {
        return Ok(());
    };
    // The options span less than a period, so they meet at most the last two runs of the nimber.
    [0, 1].into_iter().try_for_each(|back| {
        let base = (heap / period - back) * period;
        let first = (base + offset).max(heap - most).max(0);
        let last = (base + (offset + least).min(period) - 1).min(heap - least);
        (first..=last).rev().try_for_each(|left| found(&[left as u64]))
    })
}
