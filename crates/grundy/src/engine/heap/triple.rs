//! Options that leave three heaps.
//!
//! A value is such an option if, for some one heap, the other two can make up the difference. With
//! the values of all two-heap splits at hand, that is one pass instead of two nested.

use super::rules::rests;
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::Result;

/// The heaps so far, grouped by their values divided by 64.
pub(super) struct Triples {
    groups: Vec<Vec<u32>>,
    next: usize,
    lease: Lease,
}

impl Triples {
    pub(super) fn new(meter: &Meter) -> Triples {
        Triples { groups: Vec::new(), next: 1, lease: meter.lease() }
    }

    /// Takes in the heaps that are new in `values`.
    pub(super) fn note<C: Cell>(&mut self, values: &[C]) -> Result<()> {
        while let Some(value) = values.get(self.next) {
            let group = value.index() / 64;
            self.groups.resize(self.groups.len().max(group + 1), Vec::new());
            self.lease.push(&mut self.groups[group], self.next as u32)?;
            self.next += 1;
        }
        Ok(())
    }

    /// Adds the three-heap options of the heap after `values` to `word`, which holds its other
    /// options from `64 * high` up.
    /// Bit `v % 64` of `pairs[v / 64][m]` says whether a split of `m` in two is worth `v`.
    pub(super) fn fill<C: Cell>(
        &self,
        values: &[C],
        pairs: &[Vec<u64>],
        takes: &[usize],
        (high, mut word): (usize, u64),
        meter: &Meter,
    ) -> Result<u64> {
        // Two heaps are most often worth little, so the third is likeliest to be close to the
        // value wanted. Where values grow steadily, a few dozen such heaps fill the word.
        for (plane, sums) in pairs.iter().enumerate() {
            let Some(group) = self.groups.get(high ^ plane) else { continue };
            for &third in group {
                meter.tick(takes.len() as u64)?;
                let third = third as usize;
                let splits = rests(takes, values.len(), third + 2).map(|rest| sums[rest - third]);
                let splits = splits.fold(0, |all, more| all | more);
                if splits != 0 {
                    word |= nim_add(splits, values[third].index() % 64);
                    if word == u64::MAX {
                        return Ok(word);
                    }
                }
            }
        }
        Ok(word)
    }
}

/// The set of `v ^ value` for each `v` in `set`.
fn nim_add(mut set: u64, value: usize) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        let low = u64::MAX / ((1 << shift) + 1);
        let shift = value & shift;
        set = (set & low) << shift | (set & !low) >> shift;
    }
    set
}
