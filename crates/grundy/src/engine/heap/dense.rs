//! The kernel that looks at every split. It serves any code, and games with no sparse space need it.
//!
//! The values of all two-heap splits of a size are found once, as a bit set, for all takes to use.

use super::crew::share_out;
use super::rules::{Takes, rests};
use super::sieve::Sieve;
use super::simd::Simd;
use super::triple::Triples;
use super::tuning::{CYCLES_PER_STEP, Tuning};
use super::values::{Kernel, Stop};
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::Result;

/// The most heaps whose far splits are shared between threads at a time.
const BATCH: usize = 2048;

pub(super) struct DenseKernel {
    takes: Takes,
    tuning: Tuning,
    /// Bit `v % 64` of `pairs[v / 64][m - first]` says whether two heaps that add up to `m` can be
    /// worth `v`. There are a power of two planes, which hold the nim-sum of any values so far.
    pairs: Vec<Vec<u64>>,
    first: usize,
    /// No value of a heap before `noted` is above `top`.
    top: usize,
    noted: usize,
    sieve: Sieve,
    /// Room for the options that do not split.
    options: Vec<u64>,
    triples: Triples,
    lease: Lease,
}

impl DenseKernel {
    /// A kernel for the heaps from `heap` on. Three-heap splits need it to start at 0.
    pub(super) fn new(takes: Takes, heap: usize, tuning: Tuning, meter: &Meter) -> DenseKernel {
        let first = heap.saturating_sub(takes.most());
        let (pairs, sieve, lease) = (vec![Vec::new()], Sieve::new(tuning.simd), meter.lease());
        DenseKernel {
            takes,
            tuning,
            pairs,
            first,
            top: 0,
            noted: 0,
            sieve,
            options: Vec::new(),
            triples: Triples::new(meter),
            lease,
        }
    }

    fn cost(&self, heap: usize) -> usize {
        DenseKernel::cycles(heap, self.top, self.tuning.simd)
    }

    /// Roughly what `heap` costs, with values up to `top`.
    pub(super) fn cycles(heap: usize, top: usize, simd: Simd) -> usize {
        let sifted = if simd.sifts(top) { heap / 16 + 8 * top } else { heap };
        sifted.min(heap / 2) + 64
    }

    /// Makes the planes fit `values` and the splits of the next heap, and drops what no take needs.
    fn make_room<C: Cell>(&mut self, values: &[C]) -> Result<()> {
        self.top = values[self.noted..].iter().fold(self.top, |top, value| top.max(value.index()));
        self.noted = values.len();
        if !self.takes.leaving_three.is_empty() {
            self.triples.note(values)?;
        }
        let spent =
            values.len().saturating_sub(self.takes.most() + self.first).min(self.pairs[0].len());
        if self.takes.leaving_three.is_empty() && spent > self.takes.most() + 64 {
            self.pairs.iter_mut().for_each(|plane| drop(plane.drain(..spent)));
            self.first += spent;
        }
        let recorded = self.pairs[0].len();
        while 64 * self.pairs.len() <= self.top || !self.pairs.len().is_power_of_two() {
            let mut plane = Vec::new();
            self.lease.reserve(&mut plane, recorded)?;
            plane.resize(recorded, 0);
            self.pairs.push(plane);
        }
        let missing = (values.len() + 1).saturating_sub(self.first + recorded);
        self.pairs.iter_mut().try_for_each(|plane| self.lease.reserve(plane, missing))
    }

    /// For each of the next `batch` heaps, the values that no split into heaps known now is worth.
    fn far_splits<C: Cell>(
        &self,
        values: &[C],
        batch: usize,
        threads: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<u64>>> {
        let (takes, words, simd) = (&self.takes, self.pairs.len(), self.tuning.simd);
        let mut sets = vec![Vec::new(); batch];
        let mut sieves = vec![Sieve::new(simd); threads];
        let size = batch.div_ceil(32 * threads);
        share_out(&mut sieves, sets.chunks_mut(size).enumerate(), |sieve, (share, sets)| {
            sets.iter_mut().zip(share * size..).for_each(|(set, ahead)| {
                let total = values.len() + ahead;
                *set =
                    sieve.missing(values, total, ahead + 1..takes.half(total) + 1, words).to_vec();
            });
            meter.check()
        })?;
        Ok(sets)
    }

    /// The value of the heap that follows `values`.
    fn mex<C: Cell>(&mut self, values: &[C], meter: &Meter) -> Result<usize> {
        let (heap, takes) = (values.len(), &self.takes);
        let options = &mut self.options;
        options.clear();
        options.resize(self.pairs.len(), 0);
        for value in takes.unsplit(heap).map(|rest| values[rest].index()) {
            options[value / 64] |= 1 << (value % 64);
        }
        meter
            .tick((takes.leaving_one.len() + takes.leaving_two.len() * options.len()) as u64 / 8)?;
        for (high, plane) in self.pairs.iter().enumerate() {
            let splits = rests(&takes.leaving_two, heap, 2).map(|rest| plane[rest - self.first]);
            let mut word = splits.fold(options[high], |word, more| word | more);
            if word != u64::MAX && !takes.leaving_three.is_empty() {
                word = self.triples.fill(
                    values,
                    &self.pairs,
                    &takes.leaving_three,
                    (high, word),
                    meter,
                )?;
            }
            if word != u64::MAX {
                return Ok(64 * high + word.trailing_ones() as usize);
            }
        }
        Ok(self.pairs.len() * 64)
    }
}

impl Kernel for DenseKernel {
    fn extend<C: Cell>(&mut self, values: &mut Vec<C>, len: usize, meter: &Meter) -> Result<Stop> {
        while values.len() < len {
            self.make_room(values)?;
            let known = values.len();
            let cost = self.cost(known);
            let batch = (len - known).min(BATCH).min(known / 16).min((1 << 28) / cost).max(1);
            let threads = self.tuning.threads_for(batch * cost, meter);
            let mut far = if threads > 1 {
                self.far_splits(values, batch, threads, meter)?
            } else {
                Vec::new()
            };
            for ahead in 0..batch {
                self.make_room(values)?;
                let heap = values.len();
                for total in self.first + self.pairs[0].len()..=heap {
                    meter.tick((cost / CYCLES_PER_STEP) as u64)?;
                    let (half, words) = (self.takes.half(total), self.pairs.len());
                    let missing = match far.get_mut(ahead).filter(|_| total == heap) {
                        Some(missing) => {
                            missing.resize(words, u64::MAX);
                            self.sieve.cross_few(values, total, 1..half.min(ahead) + 1, missing);
                            &missing[..]
                        }
                        None => self.sieve.missing(values, total, 1..half + 1, words),
                    };
                    self.pairs.iter_mut().zip(missing).for_each(|(plane, word)| plane.push(!word));
                }
                let value = self.mex(values, meter)?;
                if value > C::MAX {
                    return Ok(Stop::Overflow);
                }
                values.push(C::new(value));
            }
        }
        Ok(Stop::Reached)
    }
}
