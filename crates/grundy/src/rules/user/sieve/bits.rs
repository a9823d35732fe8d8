//! Rows of bits, and the P-positions kept as such.

use crate::budget::meter::Lease;
use crate::error::Result;

/// Sets a bit, if the row is so long.
#[inline]
pub(super) fn set(row: &mut [u64], bit: u64) {
    if let Some(word) = usize::try_from(bit / 64).ok().and_then(|word| row.get_mut(word)) {
        *word |= 1 << (bit % 64);
    }
}

/// Sets every `step`-th bit from `first` on, or that one alone for a step of 0.
pub(super) fn set_every(row: &mut [u64], first: u64, step: u64) {
    let end = 64 * row.len() as u64;
    match step {
        _ if first >= end => {}
        0 => set(row, first),
        1 => {
            row[(first / 64) as usize] |= u64::MAX << (first % 64);
            row[(first / 64) as usize + 1..].fill(u64::MAX);
        }
        _ => (first..end).step_by(step as usize).for_each(|bit| set(row, bit)),
    }
}

/// Sets in `to` the bits of `from`, each `by` places further on.
#[inline]
pub(super) fn add_shifted(to: &mut [u64], from: &[u64], by: u64) {
    let Some([first, rest @ ..]) = to.get_mut((by / 64) as usize..) else { return };
    let (up, down) = (by % 64, 63 - by % 64);
    *first |= from[0] << up;
    for (to, (low, high)) in rest.iter_mut().zip(from.iter().zip(&from[1..])) {
        *to |= high << up | low >> 1 >> down;
    }
}

/// The first bit from `start` on, and before `end`, that is set in `row ^ flip`.
#[inline]
pub(super) fn first_set(row: &[u64], flip: u64, start: u64, end: u64) -> Option<u64> {
    let words = row.get((start / 64) as usize..end.div_ceil(64) as usize)?;
    let mut mask = u64::MAX << (start % 64);
    let found = words.iter().zip(start / 64..).find_map(|(word, place)| {
        let word = (word ^ flip) & std::mem::replace(&mut mask, u64::MAX);
        (word != 0).then(|| 64 * place + u64::from(word.trailing_zeros()))
    });
    found.filter(|&bit| bit < end)
}

/// The P-positions of each row.
pub(super) enum Losing {
    /// All the bits, so many words a row.
    Bits(Vec<u64>, usize),
    /// The column, where a move can lower the last argument by any amount so that a row has no two.
    Single(Vec<Option<u32>>),
}

impl Losing {
    pub(super) fn add_row(&mut self, lease: &mut Lease) -> Result<()> {
        match self {
            Losing::Bits(bits, words) => {
                lease.reserve(bits, *words).map(|()| bits.resize(bits.len() + *words, 0))
            }
            Losing::Single(columns) => lease.push(columns, None),
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, row: usize, column: u64) {
        match self {
            Losing::Bits(bits, words) => set(&mut bits[row * *words..], column),
            Losing::Single(columns) => columns[row] = Some(column as u32),
        }
    }

    /// The first in a row from the column `start` on, and before `end`.
    #[inline]
    pub(super) fn first(&self, row: usize, start: u64, end: u64) -> Option<u64> {
        match self {
            Losing::Bits(bits, words) => first_set(&bits[row * words..][..*words], 0, start, end),
            Losing::Single(columns) => {
                columns[row].map(u64::from).filter(|it| (start..end).contains(it))
            }
        }
    }

    /// Sets in `to` the bits of a row, each `by` places further on.
    #[inline]
    pub(super) fn add_to(&self, to: &mut [u64], row: usize, by: u64) {
        match self {
            Losing::Bits(bits, words) => add_shifted(to, &bits[row * words..][..*words], by),
            Losing::Single(columns) => {
                columns[row].into_iter().for_each(|it| set(to, u64::from(it) + by))
            }
        }
    }
}
