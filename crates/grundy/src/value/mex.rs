//! The minimum excluded value.

use smallvec::{SmallVec, smallvec};

/// The least whole number that is not among `values`.
pub(crate) fn mex<T: Copy + Into<u64>>(values: &[T]) -> u64 {
    // The answer is at most the count, so larger values cannot matter.
    let mut seen: SmallVec<[u64; 8]> = smallvec![0; values.len() / 64 + 1];
    for value in values.iter().map(|&value| value.into()) {
        if value < values.len() as u64 {
            seen[(value / 64) as usize] |= 1 << (value % 64);
        }
    }
    let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
    full as u64 * 64 + u64::from(seen[full].trailing_ones())
}

#[test]
fn mex_skips_exactly_the_values_present() {
    assert_eq!(mex::<u64>(&[]), 0);
    assert_eq!(mex(&[1, 0, 0, 3, u64::MAX]), 2);
    for count in [63, 64, 65, 640] {
        assert_eq!(mex(&(0..count).rev().collect::<Vec<u64>>()), count);
    }
}
