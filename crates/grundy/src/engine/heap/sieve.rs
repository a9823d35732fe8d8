//! Crosses the values of one heap's splits off a set of wanted values.
//!
//! Most values are met among the first splits. Vector code then sifts the rest for the few that
//! are still wanted, a batch at a time.

use std::ops::Range;

use super::simd::{SIFT, Simd};
use crate::engine::cell::Cell;

type Cut<'a, C> = (&'a [C], &'a [C]);

#[derive(Clone)]
pub(super) struct Sieve {
    simd: Simd,
    /// For each value, 255 while it is wanted.
    wanted: Vec<u8>,
    /// The same, as bits.
    set: Vec<u64>,
    hits: Vec<u16>,
    /// Whether the last batch found next to nothing.
    scarce: bool,
}

impl Sieve {
    pub(super) fn new(simd: Simd) -> Sieve {
        Sieve { simd, wanted: Vec::new(), set: Vec::new(), hits: Vec::new(), scarce: false }
    }

    /// Starts afresh with the values that `choose` sets to 255. There is room for `words` words of
    /// them: a power of two that holds the nim-sum of any two values.
    pub(super) fn want(&mut self, words: usize, choose: impl FnOnce(&mut [u8])) {
        self.wanted.resize(64 * words, 0);
        self.set.resize(words, 0);
        choose(&mut self.wanted);
        self.simd.pack(&self.wanted, &mut self.set);
        self.scarce = false;
    }

    /// The values still wanted.
    pub(super) fn left(&self) -> &[u64] {
        &self.set
    }

    /// Cuts `parts` into batches, which grow as fewer values are left to find.
    pub(super) fn batches(
        &self,
        parts: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let first = (self.wanted.len() / 4).max(SIFT) + parts.len() % SIFT;
        let (mut start, mut size) = (parts.start, first);
        std::iter::from_fn(move || {
            let batch = start..parts.end.min(start + size);
            size = (2 * (batch.end - parts.start)).min(8192).next_multiple_of(SIFT);
            start = batch.end;
            Some(batch).filter(|batch| !batch.is_empty())
        })
    }

    /// Crosses off `values[a] ^ values[total - a]` for each `a` among `parts`.
    pub(super) fn cross<C: Cell>(&mut self, values: &[C], total: usize, parts: Range<usize>) {
        if parts.is_empty() {
            return;
        }
        let last = self.wanted.len() - 1;
        let (small, large) = self.halves(values, total, parts, last);
        let (wanted, sifted) = (&mut self.wanted[..], small.0.len());
        if sifted > 0 {
            self.hits.resize(self.hits.len().max(sifted), 0);
            let found = self.simd.sift(small.0, large.1, &self.set, self.scarce, &mut self.hits);
            self.hits[..found].iter().for_each(|&hit| wanted[usize::from(hit) & last] = 0);
            self.scarce = found < sifted / 256;
        }
        for (a, b) in small.1.iter().zip(large.0.iter().rev()) {
            wanted[(a.index() ^ b.index()) & last] = 0;
        }
        self.simd.pack(wanted, &mut self.set);
    }

    /// Like [`cross`](Self::cross), for a bit set of the caller's, of which few will be met.
    pub(super) fn cross_few<C: Cell>(
        &mut self,
        values: &[C],
        total: usize,
        parts: Range<usize>,
        set: &mut [u64],
    ) {
        if parts.is_empty() {
            return;
        }
        let (small, large) = self.halves(values, total, parts, 64 * set.len() - 1);
        self.hits.resize(self.hits.len().max(small.0.len()), 0);
        let found = match small.0 {
            [] => 0,
            sifted => self.simd.sift(sifted, large.1, set, true, &mut self.hits),
        };
        let others = small.1.iter().zip(large.0.iter().rev()).map(|(a, b)| a.index() ^ b.index());
        for value in self.hits[..found].iter().map(|&hit| usize::from(hit)).chain(others) {
            set[value / 64] &= !(1 << (value % 64));
        }
    }

    /// The values of the small parts and of the large ones, each cut where sifting ends.
    fn halves<'a, C: Cell>(
        &self,
        values: &'a [C],
        total: usize,
        parts: Range<usize>,
        top: usize,
    ) -> (Cut<'a, C>, Cut<'a, C>) {
        let small = &values[parts.clone()];
        let large = &values[total + 1 - parts.end..=total - parts.start];
        let sifts = size_of::<C>() <= 2 && self.simd.sifts(top);
        let sifted = if sifts { small.len() / SIFT * SIFT } else { 0 };
        (small.split_at(sifted), large.split_at(large.len() - sifted))
    }

    /// Roughly what crossing off a batch of that many splits costs, hits apart.
    pub(super) fn cycles(&self, splits: usize) -> usize {
        self.set.len() + if self.simd.sifts(self.wanted.len() - 1) { splits / 7 } else { splits }
    }

    /// The values that no split of `total` with a part among `parts` is worth.
    pub(super) fn missing<C: Cell>(
        &mut self,
        values: &[C],
        total: usize,
        parts: Range<usize>,
        words: usize,
    ) -> &[u64] {
        self.want(words, |wanted| wanted.fill(u8::MAX));
        if self.simd.sifts(64 * words - 1) {
            self.batches(parts).for_each(|batch| self.cross(values, total, batch));
        } else {
            self.cross(values, total, parts);
        }
        self.left()
    }
}
