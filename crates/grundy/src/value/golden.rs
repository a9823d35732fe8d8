//! Multiples of the golden ratio φ, rounded down in exact integer arithmetic.

/// ⌊k/φ⌋: the largest `m` with `m (m + k) <= k²`, since 1/φ solves `x (x + 1) = 1`.
fn over_phi(k: u64) -> u128 {
    let k = u128::from(k);
    if k < 1 << 62 {
        return ((5 * k * k).isqrt() - k) / 2;
    }
    let fits = |m: u128| m.checked_mul(m + k).is_some_and(|product| product <= k * k);
    let bits = (0..u128::BITS - k.leading_zeros()).rev().map(|bit| 1 << bit);
    bits.fold(0, |m, bit| if fits(m | bit) { m | bit } else { m })
}

/// ⌊kφ⌋, the smaller coordinate of the P-position whose coordinates differ by `k`.
pub(crate) fn lower(k: u64) -> u128 {
    u128::from(k) + over_phi(k)
}

/// ⌊nφ⌋ for either sign, if the size of `n` fits in 64 bits.
pub(crate) fn times(n: i128) -> Option<i128> {
    let size = lower(n.unsigned_abs().try_into().ok()?) as i128;
    Some(if n < 0 { -size - 1 } else { size })
}

/// The other coordinate of the one P-position that has `n` as a coordinate.
pub(crate) fn partner(n: u64) -> u128 {
    // If n is ⌊kφ⌋ then k is just above n/φ. Otherwise n is ⌊kφ⌋ + k, and ⌊kφ⌋ is just below n/φ.
    let above = over_phi(n) + u128::from(n > 0);
    if lower(above as u64) == n.into() { u128::from(n) + above } else { above - 1 }
}
