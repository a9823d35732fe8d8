//! For each value, a bitmap of the recent heaps that have it.

use std::ops::Range;

use crate::budget::meter::Lease;
use crate::engine::cell::Cell;
use crate::engine::heap::simd::{BLOCK, Lanes};
use crate::error::Result;

pub(super) struct Bitmaps {
    /// How far back from a block the bitmaps reach: a whole number of blocks.
    depth: usize,
    /// A row of `stride` words for each value, with a bit for each heap in `recorded` but heap 0.
    words: Vec<u64>,
    stride: usize,
    recorded: Range<usize>,
    /// The first heap of the block being served.
    block: usize,
}

impl Bitmaps {
    pub(super) fn new(rows: usize, depth: usize, lease: &mut Lease) -> Result<Bitmaps> {
        // An odd number of cache lines keeps the rows out of each other's way.
        let stride = (((2 * depth + 8 * BLOCK) / 512) | 1) * 8;
        let mut words = Vec::new();
        lease.reserve(&mut words, rows * stride)?;
        words.resize(rows * stride, 0);
        Ok(Bitmaps { depth, words, stride, recorded: 0..0, block: depth })
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Moves on to the block that starts at `block`, recording as much of it as `values` has.
    pub(super) fn advance<C: Cell>(&mut self, values: &[C], block: usize) {
        let start = block - self.depth;
        if !self.recorded.contains(&start) {
            self.roll_back(0);
            self.recorded = start..start;
        } else if block + 2 * BLOCK > self.recorded.start + 64 * self.stride {
            let gone = (start - self.recorded.start) / 64;
            for row in self.words.chunks_exact_mut(self.stride) {
                row.copy_within(gone.., 0);
                row[self.stride - gone..].fill(0);
            }
            self.recorded.start = start;
        }
        let end = values.len().min(block + BLOCK);
        let (words, stride) = (&mut self.words[..], self.stride);
        let first = self.recorded.end.clamp(1, end);
        for (bit, value) in (first - self.recorded.start..).zip(&values[first..end]) {
            words[value.index() * stride + bit / 64] |= 1 << (bit % 64);
        }
        self.recorded.end = self.recorded.end.max(end);
        self.block = block;
    }

    /// Forgets the values from `heap` on.
    pub(super) fn roll_back(&mut self, heap: usize) {
        let kept = heap.saturating_sub(self.recorded.start);
        if kept < self.recorded.len() {
            let used = self.recorded.len().div_ceil(64);
            for row in self.words.chunks_exact_mut(self.stride) {
                row[kept / 64] &= (1 << (kept % 64)) - 1;
                row[kept / 64 + 1..used].fill(0);
            }
            self.recorded.end = self.recorded.start + kept;
        }
    }

    /// The heaps of the block that have this value.
    pub(super) fn holders(&self, value: usize) -> &[u64] {
        &self.words[value * self.stride + (self.block - self.recorded.start) / 64..][..BLOCK / 64]
    }

    /// The bitmaps as seen from the block.
    pub(super) fn view(&self) -> &[u64] {
        &self.words[(self.block - self.depth - self.recorded.start) / 64..]
    }

    /// The bit of any [`view`](Self::view) that says whether the heap `distance` before the block's
    /// first has `value`. The distance is at most the depth.
    pub(super) fn offset(&self, value: usize, distance: usize) -> u32 {
        (value * self.stride * 64 + self.depth - distance) as u32
    }
}

/// The lanes of the block at `block` that stand for `heaps`.
pub(super) fn lanes_of(heaps: Range<usize>, block: usize) -> Lanes {
    let below = |heap: usize, word: usize| match heap.saturating_sub(block + 64 * word) {
        64.. => u64::MAX,
        bits => (1 << bits) - 1,
    };
    std::array::from_fn(|word| below(heaps.end, word) & !below(heaps.start, word))
}
