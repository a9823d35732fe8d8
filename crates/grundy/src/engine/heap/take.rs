//! Games in which no move splits a heap: subtraction games, and codes with digits up to 3.

use std::ops::RangeInclusive;

use super::rules::Takes;
use super::values::{Kernel, Stop};
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::Result;

/// Slides one window over the values for each range of takes, and counts the values inside.
pub(super) struct TakeKernel {
    leaving_one: Vec<RangeInclusive<u64>>,
    leaving_none: Vec<RangeInclusive<u64>>,
    /// The options of the last heap computed, without the one that leaves nothing.
    options: Multiset,
    /// The heap after that one.
    next: usize,
    lease: Lease,
}

impl TakeKernel {
    pub(super) fn of_set(set: &[RangeInclusive<u64>], meter: &Meter) -> TakeKernel {
        let (leaving_one, leaving_none) = (set.to_vec(), set.to_vec());
        TakeKernel {
            leaving_one,
            leaving_none,
            options: Multiset::default(),
            next: 0,
            lease: meter.lease(),
        }
    }

    pub(super) fn of_takes(takes: &Takes, meter: &Meter) -> TakeKernel {
        let ranges = |takes: &[usize]| {
            let runs = takes.chunk_by(|a, b| a + 1 == *b);
            runs.map(|run| run[0] as u64..=run[run.len() - 1] as u64).collect()
        };
        TakeKernel {
            leaving_one: ranges(&takes.leaving_one),
            leaving_none: ranges(&takes.leaving_none),
            options: Multiset::default(),
            next: 0,
            lease: meter.lease(),
        }
    }
}

impl Kernel for TakeKernel {
    fn extend<C: Cell>(&mut self, values: &mut Vec<C>, len: usize, meter: &Meter) -> Result<Stop> {
        // Values that came from a checkpoint pass through the windows too.
        while self.next < len {
            let heap = self.next as u64;
            // No value is more than one above all before it, so checking the last is enough.
            let last = values[..self.next].last().map_or(0, |value| value.index());
            if last == C::MAX {
                return Ok(Stop::Overflow);
            }
            self.options.make_room(last + 2, &mut self.lease)?;
            let reached = self.leaving_one.partition_point(|takes| *takes.start() < heap);
            meter.tick(reached as u64 + 1)?;
            for takes in &self.leaving_one[..reached] {
                self.options.insert(values[(heap - takes.start()) as usize].index());
                if *takes.end() < heap - 1 {
                    self.options.remove(values[(heap - 1 - takes.end()) as usize].index());
                }
            }
            self.next += 1;
            if self.next <= values.len() {
                continue;
            }
            let next = self.leaving_none.partition_point(|takes| *takes.end() < heap);
            let empties = self.leaving_none.get(next).is_some_and(|takes| takes.contains(&heap));
            if empties {
                self.options.insert(0);
            }
            values.push(C::new(self.options.mex()));
            if empties {
                self.options.remove(0);
            }
        }
        Ok(Stop::Reached)
    }
}

/// Counts of values, under a 64-way tree that leads to the least absent one.
#[derive(Default)]
struct Multiset {
    counts: Vec<u64>,
    /// Level 0 has a bit for each value present; each level above, for each full word below.
    levels: Vec<Vec<u64>>,
}

impl Multiset {
    /// Allows values below `bound`.
    #[inline]
    fn make_room(&mut self, bound: usize, lease: &mut Lease) -> Result<()> {
        if bound <= self.counts.len() { Ok(()) } else { self.enlarge(bound, lease) }
    }

    #[cold]
    fn enlarge(&mut self, bound: usize, lease: &mut Lease) -> Result<()> {
        let bound = bound.next_power_of_two().max(64);
        let extra = bound - self.counts.len();
        lease.reserve(&mut self.counts, extra)?;
        self.counts.resize(bound, 0);
        let pack = |words: &[u64], set: fn(u64) -> bool| -> Vec<u64> {
            let bits =
                |chunk: &[u64]| chunk.iter().rfold(0, |all, &w| all << 1 | u64::from(set(w)));
            words.chunks(64).map(bits).collect()
        };
        self.levels = vec![pack(&self.counts, |count| count > 0)];
        while let Some(top) = self.levels.last().filter(|top| top.len() > 1) {
            self.levels.push(pack(top, |word| word == u64::MAX));
        }
        Ok(())
    }

    #[inline]
    fn insert(&mut self, value: usize) {
        self.counts[value] += 1;
        let mut at = value;
        for level in &mut self.levels {
            level[at / 64] |= 1 << (at % 64);
            at /= 64;
            if level[at] != u64::MAX {
                break;
            }
        }
    }

    #[inline]
    fn remove(&mut self, value: usize) {
        self.counts[value] -= 1;
        let gone = u64::from(self.counts[value] == 0);
        let mut at = value;
        for level in &mut self.levels {
            level[at / 64] &= !(gone << (at % 64));
            at /= 64;
        }
    }

    #[inline]
    fn mex(&self) -> usize {
        self.levels.iter().rfold(0, |at, level| at * 64 + level[at].trailing_ones() as usize)
    }
}
