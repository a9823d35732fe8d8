//! Subtraction games with large amounts, of which a heap reaches few of the smaller heaps.

use super::rules::HeapRules;

/// The values of this many heaps take about a tenth of a second.
const SMALL_HEAP: u64 = 1 << 24;

/// How many heaps of a sequence cost as much as one position of a search.
const HEAPS_PER_POSITION: f64 = 256.0;

/// No memory holds a longer sequence.
const LONGEST_SEQUENCE: f64 = (1u64 << 34) as f64;

/// The cheapest way to the nimber of one heap.
#[derive(PartialEq)]
pub(crate) enum Way {
    /// The values of all smaller heaps, or their period.
    Sequence,
    /// The formula for taking any amount from the first number to the second.
    Range((u64, u64)),
    /// The sequence of a simpler game, at this heap.
    Reduced(HeapRules, u64),
    /// A search of the heaps that can be reached.
    Search,
}

impl HeapRules {
    #[inline]
    pub(crate) fn way(&self, heap: u64) -> Way {
        let HeapRules::Subtraction(set) = self else { return Way::Sequence };
        match &set[..] {
            [only] => Way::Range(only.clone().into_inner()),
            [.., last] if heap < SMALL_HEAP || *last.end() < 1 << 16 => Way::Sequence,
            _ => way_with_large_amounts(set, heap),
        }
    }
}

/// Whether a search of so many positions costs more than the sequence up to `heap`.
pub(crate) fn outweighs_sequence(positions: u64, heap: u64) -> bool {
    (heap as f64) < LONGEST_SEQUENCE.min(positions as f64 * HEAPS_PER_POSITION)
}

fn way_with_large_amounts(all: &[std::ops::RangeInclusive<u64>], heap: u64) -> Way {
    // Amounts above the heap are never taken, and a factor common to the rest only scales the game.
    let set = &all[..all.partition_point(|amounts| *amounts.start() <= heap)];
    let [first, .., last] = set else { return Way::Range(all[0].clone().into_inner()) };
    let unit = set.iter().fold(0, |unit, amounts| match amounts.start() == amounts.end() {
        true if unit != 1 => num_integer::gcd(unit, *amounts.start()),
        _ => 1,
    });
    let (least, most) = (first.start() / unit, heap.min(*last.end()) / unit);

    // A position is a multiset of the amounts, and is also a count of moves with a total excess.
    let moves = (heap / unit / least) as f64;
    let amounts = set.iter().flat_map(Clone::clone).take(64).zip(1..);
    let multisets: f64 = amounts.map(|(_, k)| 1.0 + moves / f64::from(k)).product();
    let positions = multisets.min(moves * (moves * (most - least) as f64 + 1.0));
    let heaps = ((heap / unit) as f64).min(4.0 * most as f64);
    if heaps > LONGEST_SEQUENCE || positions * HEAPS_PER_POSITION <= heaps {
        Way::Search
    } else if unit == 1 && set.len() == all.len() {
        Way::Sequence
    } else {
        let scaled = set.iter().map(|amounts| amounts.start() / unit..=amounts.end() / unit);
        Way::Reduced(HeapRules::Subtraction(HeapRules::merged(scaled.collect())), heap / unit)
    }
}
