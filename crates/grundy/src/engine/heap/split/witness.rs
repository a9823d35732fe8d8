//! Shows that a value is an option of hundreds of consecutive heaps at once.
//!
//! Fix one part of a split. Then the value is an option of just those heaps whose other part has one
//! particular value, and a bitmap of where that value occurs names them all. A few dozen such
//! witnesses, chosen so that the other value is frequent, leave hardly a heap to search for alone.
//! Where frequency misleads, as it does near a period, costly searches teach better witnesses.

use std::cmp::Reverse;
use std::ops::Range;

use super::bitmaps::Bitmaps;
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::engine::heap::rules::{Takes, rests};
use crate::engine::heap::simd::{BLOCK, Lanes, Simd};
use crate::error::Result;

/// The most bits of bitmap that witnesses may reach back over, all values together.
const MOST_BITS: usize = 1 << 27;

/// A value learns witnesses while its searches cost more than this many cycles a block or so.
const PATIENCE: usize = 1500;
const MOST_LEARNT: usize = 256;

/// The splits of one heap that are searched between looks at the clock.
const SEARCH_STRETCH: usize = 1 << 22;

/// What every search needs to know.
#[derive(Clone, Copy)]
pub(super) struct Search<'a, C> {
    pub(super) values: &'a [C],
    pub(super) takes: &'a Takes,
    /// The largest part that a split may be searched for.
    pub(super) horizon: usize,
    pub(super) meter: &'a Meter,
}

/// The witnesses for one value.
#[derive(Clone, Default)]
struct List {
    /// Where in the bitmaps each one's other part is.
    offsets: Vec<u32>,
    learnt: usize,
    /// The cycles that searches for the value have taken of late.
    effort: usize,
}

pub(super) struct Witnesses {
    simd: Simd,
    pub(super) bitmaps: Bitmaps,
    lists: Vec<List>,
    /// How often each value has occurred of late.
    frequency: Vec<u32>,
    /// Roughly what all strikes and searches have cost.
    pub(super) cycles: u64,
    /// No heap before this one is served.
    born: usize,
    lease: Lease,
}

impl Witnesses {
    /// Starts afresh, for heaps after `search.values` with values below `rows`.
    pub(super) fn new<C: Cell>(
        search: Search<'_, C>,
        rows: usize,
        simd: Simd,
    ) -> Result<Witnesses> {
        let Search { values, horizon, meter, .. } = search;
        let depth = values.len().min(horizon).min(MOST_BITS / rows).min(128 * rows);
        let mut lease = meter.lease();
        let bitmaps = Bitmaps::new(rows, (depth / BLOCK).max(1) * BLOCK, &mut lease)?;
        let mut frequency = vec![0; rows];
        for value in values.iter().rev().take((values.len() / 8).min(1 << 14)) {
            frequency[value.index()] += 1;
        }
        let born = values.len();
        let lists = vec![List::default(); rows];
        let mut witnesses = Witnesses { simd, bitmaps, lists, frequency, cycles: 0, born, lease };
        witnesses.nominate(search)?;
        Ok(witnesses)
    }

    /// Lists the witnesses whose other parts have the most frequent values.
    fn nominate<C: Cell>(&mut self, search: Search<'_, C>) -> Result<()> {
        let Search { values, takes, meter, .. } = search;
        let rows = self.lists.len();
        let end = (self.bitmaps.depth() + 1).saturating_sub(takes.most()).min(values.len());
        let mut lease = meter.lease();
        let mut parts = vec![Vec::new(); rows];
        for part in 1..end {
            lease.push(&mut parts[values[part].index()], part as u32)?;
        }
        let mut others: Vec<usize> = (0..rows).filter(|&value| self.frequency[value] > 0).collect();
        others.sort_by_key(|&value| Reverse(self.frequency[value]));
        let sample: u32 = self.frequency.iter().sum();
        let mut above = sample;
        for (value, list) in self.lists.iter_mut().enumerate() {
            meter.check()?;
            above -= self.frequency[value];
            // Each witness leaves a fixed fraction of the heaps, so a logarithm of them leave a few.
            let heaps = BLOCK as f32 * (above + 1) as f32 / sample as f32;
            let mut wanted = ((heaps.ln() - 1.0) * sample as f32) as u32;
            for &other in &others {
                let frequency = self.frequency[other];
                if wanted == 0 || frequency * 1024 < sample {
                    break;
                }
                let Some(parts) = parts.get(value ^ other) else { continue };
                // Several other values are safer than one, in case they keep to certain heaps.
                let most = wanted.min(2 * sample).div_ceil(frequency) as usize;
                // Equal parts have equal values, so only a witness for 0 could make them.
                let differ = |&&part: &&u32| {
                    !takes.unequal || value != 0 || 2 * (part as usize) < values.len()
                };
                let before = list.offsets.len();
                self.lease
                    .reserve(&mut list.offsets, most.min(parts.len() * takes.leaving_two.len()))?;
                let distances = parts.iter().filter(differ).flat_map(|&part| {
                    takes.leaving_two.iter().map(move |take| part as usize + take)
                });
                list.offsets.extend(
                    distances.take(most).map(|distance| self.bitmaps.offset(other, distance)),
                );
                wanted = wanted.saturating_sub((list.offsets.len() - before) as u32 * frequency);
            }
        }
        Ok(())
    }

    /// Clears the lanes of the heaps that the witnesses show to have an option worth `value`.
    pub(super) fn strike(&mut self, value: usize, lanes: &mut Lanes) {
        let list = &mut self.lists[value];
        list.effort /= 2;
        // The bitmaps of many values do not fit the caches.
        self.cycles += (list.offsets.len() * (6 + self.frequency.len() / 128)) as u64;
        self.simd.strike(self.bitmaps.view(), &list.offsets, lanes);
    }

    /// Whether `heap` has an option worth `value`. If that teaches a witness, its other heaps in
    /// the same block are cleared from `lanes`.
    pub(super) fn search<C: Cell>(
        &mut self,
        search: Search<'_, C>,
        heap: usize,
        value: usize,
        lanes: &mut Lanes,
    ) -> Result<bool> {
        let Search { values, takes, horizon, meter } = search;
        if let Some(rest) = takes.unsplit(heap).find(|&rest| values[rest].index() == value) {
            if self.should_learn(value, 0) {
                self.learn(value, heap - rest, value, lanes)?;
            }
            return Ok(true);
        }
        // Small parts are the likeliest, so all takes go a short way before any goes far.
        let mut parts = 1..2048;
        while parts.start <= (heap / 2).min(horizon) {
            for rest in rests(&takes.leaving_two, heap, 2) {
                let end = parts.end.min(takes.half(rest).min(horizon) + 1);
                let Some(part) = self.simd.find_split(values, rest, parts.start..end, value) else {
                    continue;
                };
                if self.should_learn(value, part) {
                    let last = takes.half(rest).min(self.bitmaps.depth()).min(2 * part + 4096);
                    let other = self.best_other(values, rest, part..last, value);
                    // Later heaps must not find the parts equal, and may start below this one.
                    if !takes.unequal || 2 * (heap - other) < self.born {
                        self.learn(value, heap - other, values[other].index(), lanes)?;
                    }
                }
                return Ok(true);
            }
            if parts.len() == SEARCH_STRETCH {
                meter.check()?;
            }
            parts = parts.end..parts.end + (8 * parts.end).min(SEARCH_STRETCH);
        }
        Ok(false)
    }

    /// Counts a search that ended at `part`, and says whether such searches are costing too much.
    fn should_learn(&mut self, value: usize, part: usize) -> bool {
        let (list, cycles) = (&mut self.lists[value], 100 + part / 12);
        self.cycles += cycles as u64;
        list.effort += cycles;
        list.effort > PATIENCE && list.learnt < MOST_LEARNT
    }

    /// The other part of the split that should serve the most heaps, among the first few in `parts`.
    fn best_other<C: Cell>(
        &self,
        values: &[C],
        rest: usize,
        parts: Range<usize>,
        value: usize,
    ) -> usize {
        let next = |&part: &usize| self.simd.find_split(values, rest, part + 1..parts.end, value);
        let others = std::iter::successors(Some(parts.start), next).take(4).map(|part| rest - part);
        let merit = |&other: &usize| Reverse(self.frequency[values[other].index()]);
        others.min_by_key(merit).unwrap_or(rest - parts.start)
    }

    /// Remembers that a heap has an option worth `value` if the heap `distance` back is worth `held`.
    fn learn(
        &mut self,
        value: usize,
        distance: usize,
        held: usize,
        lanes: &mut Lanes,
    ) -> Result<()> {
        if distance <= self.bitmaps.depth() {
            let (list, offset) = (&mut self.lists[value], self.bitmaps.offset(held, distance));
            self.lease.push(&mut list.offsets, offset)?;
            // The newest goes first, where it may spare the whole list.
            let last = list.offsets.len() - 1;
            list.offsets.swap(list.learnt, last);
            list.learnt += 1;
            self.simd.strike(self.bitmaps.view(), &[offset], lanes);
        }
        Ok(())
    }
}
