//! The sparse space: a division of values into rare and common ones, such that two common heaps
//! always make a rare option.

use crate::engine::cell::Cell;
use crate::engine::heap::rules::Takes;
use crate::value::walsh_hadamard_step;

/// A value is common if it has an odd number of the bits of `mask`. With `parity`, that is reversed
/// at every other heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Space {
    pub(crate) mask: usize,
    /// The heaps at which rare and common change places, as a remainder modulo 2. It is the
    /// opposite of the parity of the takes that split.
    pub(crate) parity: Option<usize>,
}

impl Space {
    /// The space in which the fewest heaps from 1 on are rare, and how many those are.
    /// `counts[v][i]` is how many heaps with remainder `i` modulo 2 have value `v`.
    pub(in crate::engine::heap) fn best(counts: &[[u64; 2]], takes: &Takes) -> (Space, u64) {
        let total: u64 = counts.iter().flatten().sum();
        let mut best = (Space { mask: 1, parity: None }, u64::MAX);
        let suits = |&parity: &Option<usize>| Space { mask: 1, parity }.suits(takes);
        for parity in [None, Some(0), Some(1)].into_iter().filter(suits) {
            let signed =
                |count: &[u64; 2], i| count[i] as i64 * if parity == Some(i) { -1 } else { 1 };
            let mut excess: Vec<i64> = counts.iter().map(|c| signed(c, 0) + signed(c, 1)).collect();
            excess.resize(counts.len().next_power_of_two().max(2), 0);
            (0..excess.len().ilog2()).for_each(|bit| walsh_hadamard_step(&mut excess, bit));
            for (mask, excess) in excess.into_iter().enumerate().skip(1) {
                // Heap 0 is in the counts, and is never a part.
                let empty = u64::from(parity != Some(0));
                let rare = (total.saturating_add_signed(excess) / 2).saturating_sub(empty);
                if rare < best.1 {
                    best = (Space { mask, parity }, rare);
                }
            }
        }
        best
    }

    #[inline]
    pub(in crate::engine::heap) fn is_rare(self, value: usize, heap: usize) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2) != (self.parity == Some(heap % 2))
    }

    /// Whether two common heaps make a rare option in this space, for a game with these takes.
    pub(in crate::engine::heap) fn suits(self, takes: &Takes) -> bool {
        let opposite = |parity: usize| takes.leaving_two.iter().all(|take| 1 - take % 2 == parity);
        self.mask > 0 && self.mask < 1 << 15 && self.parity.is_none_or(opposite)
    }

    /// Whether rare and common change places between heaps `take` apart.
    pub(super) fn flips(self, take: usize) -> bool {
        self.parity.is_some() && take % 2 == 1
    }

    /// The heaps from `first` on, heap 0 apart, whose values are rare.
    pub(in crate::engine::heap) fn rare_heaps<C: Cell>(
        self,
        values: &[C],
        first: usize,
    ) -> impl Iterator<Item = usize> {
        (first.max(1)..values.len()).filter(move |&heap| self.is_rare(values[heap].index(), heap))
    }

    /// The place of `value` among the values of its own kind. The lowest bit of the mask follows
    /// from the bits above it, so leaving it out keeps both order and nim-sums.
    #[inline]
    pub(super) fn rank(self, value: usize) -> usize {
        let below = (1 << self.mask.trailing_zeros()) - 1;
        value & below | value >> 1 & !below
    }

    /// The value of that rank which is common at `heap`.
    pub(super) fn common(self, rank: usize, heap: usize) -> usize {
        let bit = 1 << self.mask.trailing_zeros();
        let value = rank & (bit - 1) | (rank & !(bit - 1)) << 1;
        if self.is_rare(value, heap) { value | bit } else { value }
    }
}
