//! The statistics that published tables give for a nim-sequence.

use super::rules::{HeapRules, Takes};
use super::split::Space;
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::Result;

/// What heaps 0 to `last_heap` hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) last_heap: u64,
    pub(crate) max_value: u64,
    /// The first heap with that value.
    pub(crate) max_heap: u64,
    pub(crate) value_sum: u128,
    /// How many heaps have value 0.
    pub(crate) zeros: u64,
    pub(crate) rarity: Option<Rarity>,
    /// How many heaps have each value, if that was asked.
    pub(crate) frequencies: Option<Vec<u64>>,
}

/// The sparse space with the fewest rare heaps. Heap 0 counts, as in published tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rarity {
    pub(crate) space: Space,
    pub(crate) count: u64,
    pub(crate) last: Option<u64>,
}

impl Rarity {
    /// From the rare heaps other than 0.
    pub(super) fn of(space: Space, rare: impl Iterator<Item = usize>) -> Rarity {
        let rare = space.is_rare(0, 0).then_some(0).into_iter().chain(rare);
        let (count, last) = rare.fold((0, None), |(count, _), heap| (count + 1, Some(heap as u64)));
        Rarity { space, count, last }
    }
}

/// Counts the values of heaps 0, 1, 2 and so on.
pub(super) struct Tally {
    /// For each value up to the largest, how many even and how many odd heaps have it.
    counts: Vec<[u64; 2]>,
    heaps: u64,
    max_heap: u64,
    lease: Lease,
}

impl Tally {
    pub(super) fn new(meter: &Meter) -> Tally {
        Tally { counts: Vec::new(), heaps: 0, max_heap: 0, lease: meter.lease() }
    }

    /// A tally from its [`counts`](Self::counts) and [`max_heap`](Self::max_heap).
    pub(super) fn restore(counts: Vec<[u64; 2]>, max_heap: u64, meter: &Meter) -> Tally {
        let heaps = counts.iter().flatten().fold(0, |sum: u64, &count| sum.saturating_add(count));
        Tally { counts, heaps, max_heap, lease: meter.lease() }
    }

    pub(super) fn counts(&self) -> &[[u64; 2]] {
        &self.counts
    }

    pub(super) fn heaps(&self) -> u64 {
        self.heaps
    }

    pub(super) fn top(&self) -> usize {
        self.counts.len().saturating_sub(1)
    }

    pub(super) fn max_heap(&self) -> u64 {
        self.max_heap
    }

    /// Counts the next heaps. After an error it has counted some of them.
    pub(super) fn add<C: Cell>(&mut self, values: &[C], meter: &Meter) -> Result<()> {
        for some in values.chunks(1 << 20) {
            meter.tick(some.len() as u64 / 8)?;
            let top = some.iter().copied().max().unwrap_or_default();
            if top.index() >= self.counts.len() {
                let extra = top.index() + 1 - self.counts.len();
                self.lease.reserve(&mut self.counts, extra)?;
                self.counts.resize(top.index() + 1, [0; 2]);
                self.max_heap =
                    self.heaps + some.iter().take_while(|&&value| value != top).count() as u64;
            }
            let (counts, parity) = (&mut self.counts[..], (self.heaps % 2) as usize);
            let (pairs, last) = some.as_chunks();
            for [first, second] in pairs {
                counts[first.index()][parity] += 1;
                counts[second.index()][1 - parity] += 1;
            }
            last.iter().for_each(|value| counts[value.index()][parity] += 1);
            self.heaps += some.len() as u64;
        }
        Ok(())
    }

    /// The best sparse space, if the game can have one, with its last rare heap among `values`.
    pub(super) fn rarity<C: Cell>(&self, rules: &HeapRules, values: &[C]) -> Option<Rarity> {
        let (space, count) = Space::best(&self.counts, &Takes::of_two_heap_game(rules)?);
        Some(Rarity::of(space, space.rare_heaps(values, 1).take(count as usize)))
    }

    pub(super) fn summary(&self, rarity: Option<Rarity>, frequencies: bool) -> Summary {
        let counts = || self.counts.iter().map(|[even, odd]| even + odd);
        Summary {
            last_heap: self.heaps.saturating_sub(1),
            max_value: self.top() as u64,
            max_heap: self.max_heap,
            value_sum: counts().zip(0..).map(|(count, value)| u128::from(count) * value).sum(),
            zeros: counts().next().unwrap_or(0),
            rarity,
            frequencies: frequencies.then(|| counts().collect()),
        }
    }
}

impl Summary {
    /// The summary of any one-heap ruleset's values, of which there is at least one.
    pub(crate) fn of(values: &[u32], frequencies: bool, meter: &Meter) -> Result<Summary> {
        let mut tally = Tally::new(meter);
        tally.add(values, meter)?;
        Ok(tally.summary(None, frequencies))
    }

    /// The summary of the values `heap / step`.
    pub(super) fn of_stairs(
        step: u64,
        last_heap: u64,
        frequencies: bool,
        meter: &Meter,
    ) -> Result<Summary> {
        let (top, on_top) = (last_heap / step, last_heap % step + 1);
        let count = |value| if value == top { on_top } else { step };
        if frequencies {
            // They are held twice over while they are printed.
            meter.lease().resize(top.saturating_mul(32))?;
        }
        let below_top = u128::from(top * step) * u128::from(top.saturating_sub(1)) / 2;
        Ok(Summary {
            last_heap,
            max_value: top,
            max_heap: top * step,
            value_sum: below_top + u128::from(top) * u128::from(on_top),
            zeros: count(0),
            rarity: None,
            frequencies: frequencies.then(|| (0..=top).map(count).collect()),
        })
    }
}
