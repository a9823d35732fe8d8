//! What a move may do to a heap.

use std::fmt;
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

/// The most that one move does, which is all that the periodicity theorems need to know of a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveBounds {
    pub(crate) most_taken: u64,
    pub(crate) most_heaps: u64,
}

/// Taking from `least` to `most` gives runs of `least` equal values, which restart every
/// `least + most` heaps.
pub(crate) fn range_nimber((least, most): (u64, u64), heap: u64) -> u64 {
    least.checked_add(most).map_or(heap, |period| heap % period) / least
}

impl HeapRules {
    /// `None` for Grundy's game, which no such theorem covers: moving tokens from one part to the
    /// other may make them equal.
    pub(crate) fn move_bounds(&self) -> Option<MoveBounds> {
        let (most_taken, most_heaps) = match self {
            HeapRules::Subtraction(set) => (*set.last()?.end(), 1),
            HeapRules::Code(digits) => {
                let all = digits.iter().fold(2, |all, digit| all | digit);
                (digits.len() as u64 - 1, all.ilog2().into())
            }
            HeapRules::UnequalSplit => return None,
        };
        Some(MoveBounds { most_taken, most_heaps })
    }

    /// About what the rules take, with their name and the lists of takes that kernels make of them.
    pub(super) fn bytes(&self) -> u64 {
        match self {
            HeapRules::Subtraction(set) => 64 * set.len() as u64,
            HeapRules::Code(digits) => {
                digits.iter().map(|digit| u64::from(4 + 16 * digit.count_ones())).sum()
            }
            HeapRules::UnequalSplit => 0,
        }
    }

    /// Ranges of amounts from 1 up, none empty, in the form that a subtraction set has.
    pub(crate) fn merged(mut ranges: Vec<RangeInclusive<u64>>) -> Vec<RangeInclusive<u64>> {
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() - 1 <= *kept.end();
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        ranges
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            HeapRules::Subtraction(set) => {
                let show = |takes: &RangeInclusive<u64>| match (takes.start(), takes.end()) {
                    (least, most) if least == most => least.to_string(),
                    (least, most) => format!("{least}..{most}"),
                };
                write!(f, "subtraction[{}]", set.iter().map(show).collect::<Vec<_>>().join(","))
            }
            HeapRules::Code(digits) => {
                let places: String = digits[1..].iter().map(|digit| format!("{digit:x}")).collect();
                write!(f, "octal[{:x}.{places:0<1}]", digits[0])
            }
            HeapRules::UnequalSplit => f.write_str("grundy"),
        }
    }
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
    /// `None` for a subtraction set, whose takes may be too many to list.
    pub(super) fn of(rules: &HeapRules) -> Option<Takes> {
        match rules {
            HeapRules::Subtraction(_) => None,
            HeapRules::Code(digits) => {
                let with = |bit| (0..digits.len()).filter(|&k| digits[k] & bit != 0).collect();
                Some(Takes {
                    leaving_none: with(1),
                    leaving_one: with(2),
                    leaving_two: with(4),
                    leaving_three: with(8),
                    unequal: false,
                })
            }
            HeapRules::UnequalSplit => {
                Some(Takes { leaving_two: vec![0], unequal: true, ..Takes::default() })
            }
        }
    }

    /// The takes of a game that can have a sparse space: it splits heaps in two, and never in three.
    pub(super) fn of_two_heap_game(rules: &HeapRules) -> Option<Takes> {
        Takes::of(rules)
            .filter(|takes| !takes.leaving_two.is_empty() && takes.leaving_three.is_empty())
    }

    /// The most that a move takes.
    pub(super) fn most(&self) -> usize {
        let all = [&self.leaving_none, &self.leaving_one, &self.leaving_two, &self.leaving_three];
        all.into_iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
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
