//! Codes in which a move may leave three heaps.
//!
//! The values of all two-heap splits of each size are kept as bit sets. A value is then an option
//! if, for some smallest heap, the other two can make up the difference: one pass, not two nested.

use super::rules::{Takes, rests};
use super::values::{Cell, Stop};
use crate::error::Result;
use crate::ruleset::meter::{Lease, Meter};

pub(super) struct TripleKernel {
    takes: Takes,
    /// Bit `v % 64` of `pairs[v / 64][m]` says whether two heaps that add up to `m` can be worth
    /// `v`. There are a power of two planes, so that they hold the nim-sum of any values so far.
    pairs: Vec<Vec<u64>>,
    /// A byte for each value, clear between uses.
    seen: Vec<u8>,
    lease: Lease,
}

impl TripleKernel {
    pub(super) fn new(takes: Takes, meter: &Meter) -> TripleKernel {
        TripleKernel { takes, pairs: vec![Vec::new()], seen: Vec::new(), lease: meter.lease() }
    }

    /// Extends `values`, which has the room, to `len` values.
    pub(super) fn extend<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &Meter,
    ) -> Result<Stop> {
        while values.len() < len {
            let heap = values.len();
            while self.pairs[0].len() <= heap {
                self.record_pairs(&values[..self.pairs[0].len()], meter)?;
            }
            let value = self.mex(values, meter)?;
            if value > C::MAX {
                return Ok(Stop::Overflow);
            }
            values.push(C::new(value));
        }
        Ok(Stop::Reached)
    }

    /// Records the splits of the heap that follows `values`.
    fn record_pairs<C: Cell>(&mut self, values: &[C], meter: &Meter) -> Result<()> {
        let total = values.len();
        meter.tick(total as u64 / 8 + 1)?;
        let planes = (values.last().map_or(0, |last| last.index()) / 64 + 1).next_power_of_two();
        while self.pairs.len() < planes {
            let mut plane = Vec::new();
            self.lease.reserve(&mut plane, total)?;
            plane.resize(total, 0);
            self.pairs.push(plane);
        }
        for plane in &mut self.pairs {
            self.lease.reserve(plane, 1)?;
        }
        self.seen.resize(self.pairs.len() * 64, 0);
        let smaller = values.iter().skip(1).take(self.takes.half(total));
        for (a, b) in smaller.zip(values.iter().rev()) {
            self.seen[a.index() ^ b.index()] = 1;
        }
        for (plane, seen) in self.pairs.iter_mut().zip(self.seen.chunks_exact(64)) {
            plane.push(seen.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit)));
        }
        self.seen.fill(0);
        Ok(())
    }

    /// The value of the heap that follows `values`.
    fn mex<C: Cell>(&self, values: &[C], meter: &Meter) -> Result<usize> {
        let heap = values.len();
        let mut options = vec![0u64; self.pairs.len()];
        for value in self.takes.unsplit(heap).map(|rest| values[rest].index()) {
            options[value / 64] |= 1 << (value % 64);
        }
        for (high, mut word) in options.into_iter().enumerate() {
            for rest in rests(&self.takes.leaving_two, heap, 2) {
                word |= self.pairs[high][rest];
            }
            meter.tick(self.takes.leaving_two.len() as u64 + 1)?;
            while word != u64::MAX {
                let wanted = high * 64 + word.trailing_ones() as usize;
                match self.find_triple(values, wanted, meter)? {
                    Some(found) => word |= found,
                    None => return Ok(wanted),
                }
            }
        }
        Ok(self.pairs.len() * 64)
    }

    /// If some three-heap option is worth `wanted`, a word of option values that includes it.
    fn find_triple<C: Cell>(
        &self,
        values: &[C],
        wanted: usize,
        meter: &Meter,
    ) -> Result<Option<u64>> {
        for rest in rests(&self.takes.leaving_three, values.len(), 3) {
            let word =
                |least: usize| self.pairs[(wanted ^ values[least].index()) / 64][rest - least];
            let fits = |&least: &usize| word(least) >> ((wanted ^ values[least].index()) % 64) & 1;
            let found = (1..=rest / 3).find(|least| fits(least) == 1);
            meter.tick(found.unwrap_or(rest / 3) as u64 / 4 + 1)?;
            if let Some(least) = found {
                return Ok(Some(nim_add(word(least), values[least].index() % 64)));
            }
        }
        Ok(None)
    }
}

/// The set of `v ^ value` for each `v` in `set`.
fn nim_add(mut set: u64, value: usize) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        let low = u64::MAX / ((1 << shift) + 1);
        if value & shift != 0 {
            set = (set & low) << shift | (set >> shift) & low;
        }
    }
    set
}
