//! What a move may do to a heap.

use std::ops::RangeInclusive;

/// The rules of a game played on single heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HeapRules {
    /// Take a number from the set: sorted, disjoint, non-adjacent ranges of numbers from 1 up.
    /// Never empty.
    Subtraction(Vec<RangeInclusive<u64>>),
    /// `digits[k]` says what taking `k` may leave: bit 1 nothing, 2 one heap, 4 two heaps, 8 three
    /// heaps. `digits[0]` is 0, 4, 8 or 12. There is at least one digit, and no trailing zero.
    Code(Vec<u8>),
    /// Grundy's game: split a heap into two of different sizes.
    UnequalSplit,
}

/// The amounts that a move may take, ascending, by what it leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Takes {
    pub(super) leaving_none: Vec<usize>,
    pub(super) leaving_one: Vec<usize>,
    pub(super) leaving_two: Vec<usize>,
    pub(super) leaving_three: Vec<usize>,
    /// Whether the two heaps left must differ.
    pub(super) unequal: bool,
}

impl Takes {
    pub(super) fn of_code(digits: &[u8]) -> Takes {
        let with = |bit: u8| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect();
        Takes {
            leaving_none: with(1),
            leaving_one: with(2),
            leaving_two: with(4),
            leaving_three: with(8),
            unequal: false,
        }
    }

    pub(super) fn of_unequal_split() -> Takes {
        Takes { leaving_two: vec![0], unequal: true, ..Takes::default() }
    }

    /// The options of `heap` that do not split it, as the heaps that they leave. Heap 0 is nothing.
    pub(super) fn unsplit(&self, heap: usize) -> impl Iterator<Item = usize> {
        let emptied = self.leaving_none.binary_search(&heap).is_ok().then_some(0);
        rests(&self.leaving_one, heap, 1).chain(emptied)
    }

    /// The largest that the smaller part may be when `rest` is split in two.
    pub(super) fn half(&self, rest: usize) -> usize {
        rest.saturating_sub(usize::from(self.unequal)) / 2
    }
}

/// What is left of `heap` after each take that leaves at least `least`.
pub(super) fn rests(takes: &[usize], heap: usize, least: usize) -> impl Iterator<Item = usize> {
    takes.iter().map_while(move |&take| heap.checked_sub(take).filter(|&rest| rest >= least))
}
