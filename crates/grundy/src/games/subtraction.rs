//! Subtraction games: take from one heap a number of tokens that is in a fixed set.

use std::ops::RangeInclusive;

use super::arguments::{Argument, Given};
use super::heap_game::HeapGame;
use super::random_numbers;
use super::registry::{Call, Entry, Slot};
use crate::engine::heap::HeapRules;
use crate::error::Result;
use crate::position::Position;
use crate::text::Commas;

pub(super) const SUBTRACTION: Entry = Entry {
    name: "subtraction",
    title: "Subtraction games",
    takes: &[(&[Slot::Numbers("AMOUNT")], &[Slot::Numbers("HEAP")])],
    rules: "Take from one heap a number of tokens that is in the set. The set may hold ranges: `[1..10]`.",
    example: "subtraction[1,3,4](24)",
    partizan: false,
    sample: |rng| {
        let set: Vec<u64> = (0..rng.usize(1..=4)).map(|_| rng.u64(1..=7)).collect();
        format!("subtraction[{}]({})", Commas(set), random_numbers(rng, 2, 20))
    },
    build,
};

fn build(call: &mut Call) -> Result<Position> {
    let mut ranges: Vec<_> = call.parameters.items.iter().map(amounts).collect::<Result<_>>()?;
    ranges.retain(|range| !range.is_empty());
    if ranges.is_empty() {
        return Err(call.misuse(&call.parameters, "at least one amount, in square brackets"));
    }
    let ranges = HeapRules::merged(ranges);
    let spelt = ranges.iter().map(|range| match range.end() - range.start() {
        0..=2 => Commas(range.clone()).to_string(),
        _ => format!("{}..{}", range.start(), range.end()),
    });
    let name = format!("subtraction[{}]", Commas(spelt));
    call.heaps(HeapGame { name, rules: HeapRules::Subtraction(ranges) })
}

fn amounts(item: &Argument) -> Result<RangeInclusive<u64>> {
    const WHAT: &str = "an amount to take";
    let range = match item.given {
        Given::Range(low, high) => item.within_range(low, WHAT)?..=item.within_range(high, WHAT)?,
        _ => item.natural(WHAT).map(|amount| amount..=amount)?,
    };
    if range.contains(&0) {
        let error = item.refuse("a subtraction of 0 would let the game go on for ever");
        return Err(error.with_hint("every amount must be at least 1"));
    }
    Ok(range)
}
