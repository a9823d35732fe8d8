//! The arithmetic of nimbers.

use num_traits::{WrappingAdd, WrappingSub};
use smallvec::{SmallVec, smallvec};

/// The least whole number that is not among `values`.
pub(crate) fn mex<T: Copy + Into<u64>>(values: &[T]) -> u64 {
    // The answer is at most the count, so larger values cannot matter.
    if values.len() < 64 {
        let seen = values.iter().fold(0u64, |seen, &value| seen | 1 << value.into().min(63));
        return seen.trailing_ones().into();
    }
    let mut seen: SmallVec<[u64; 8]> = smallvec![0; values.len() / 64 + 1];
    for value in values.iter().map(|&value| value.into()) {
        if value < values.len() as u64 {
            seen[(value / 64) as usize] |= 1 << (value % 64);
        }
    }
    let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
    full as u64 * 64 + u64::from(seen[full].trailing_ones())
}

pub(crate) fn nim_sum(nimbers: &[u64]) -> u64 {
    nimbers.iter().fold(0, |sum, nimber| sum ^ nimber)
}

/// Conway's nim multiplication.
pub(crate) fn nim_product(a: u64, b: u64) -> u64 {
    if a.min(b) < 2 {
        return a * b;
    }
    // With F = 2^half, a Fermat power: F times anything smaller is plain, and F times F is F + F/2.
    let half = (a.max(b).ilog2() + 1).next_power_of_two() / 2;
    let [[a_high, a_low], [b_high, b_low]] = [a, b].map(|n| [n >> half, n & ((1 << half) - 1)]);
    let (low, high) = (nim_product(a_low, b_low), nim_product(a_high, b_high));
    let all = nim_product(a_high ^ a_low, b_high ^ b_low);
    (all ^ low) << half ^ low ^ nim_product(high, 1 << (half - 1))
}

/// Bouton's misère rule: heaps act as in normal play, unless none is larger than 1.
pub(crate) fn misere_nim_value(heaps: &[u64]) -> u64 {
    nim_sum(heaps) ^ u64::from(heaps.iter().all(|&heap| heap <= 1))
}

/// One step of the Walsh-Hadamard transform, which turns nim-sums of choices into products of counts.
/// After a step for each bit, entry `m` is the sum of all entries `v`, negated where `v & m` has an
/// odd number of ones.
pub(crate) fn walsh_hadamard_step<T: WrappingAdd + WrappingSub>(entries: &mut [T], bit: u32) {
    for run in entries.chunks_exact_mut(2 << bit) {
        let (low, high) = run.split_at_mut(1 << bit);
        for (a, b) in low.iter_mut().zip(high) {
            (*a, *b) = (a.wrapping_add(b), a.wrapping_sub(b));
        }
    }
}

#[test]
fn mex_skips_exactly_the_values_present() {
    assert_eq!(mex::<u64>(&[]), 0);
    assert_eq!(mex(&[1, 0, 0, 3, u64::MAX]), 2);
    for count in [63, 64, 65, 640] {
        assert_eq!(mex(&(0..count).rev().collect::<Vec<u64>>()), count);
    }
}
