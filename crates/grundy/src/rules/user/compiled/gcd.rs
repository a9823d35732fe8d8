//! Greatest common divisors of 32-bit numbers, in loops that the compiler makes of vector instructions.

use super::lanes::{GROUP, Lane};

#[inline(always)]
fn size<T: Lane>(number: T) -> u32 {
    (number.into() as i32).unsigned_abs()
}

/// How often 2 divides a number that is not 0. Vectors can convert to floating point, but not count bits.
#[inline(always)]
fn twos(number: u32) -> u32 {
    let lowest = (number & number.wrapping_neg()) as i32 as f32;
    (lowest.to_bits() >> 23).wrapping_sub(127) & 31
}

/// Stein's method, for a group of lanes in step.
#[inline(always)]
pub(super) fn of_pairs<T: Lane>(to: &mut [T], a: &[T], b: &[T]) {
    let pairs = a.as_chunks::<GROUP>().0.iter().zip(b.as_chunks::<GROUP>().0);
    for (to, (a, b)) in to.as_chunks_mut::<GROUP>().0.iter_mut().zip(pairs) {
        let (mut odd, mut rest) = ([0; GROUP], [0; GROUP]);
        for lane in 0..GROUP {
            rest[lane] = size(b[lane]);
            let first = if size(a[lane]) == 0 { rest[lane] } else { size(a[lane]) };
            odd[lane] = first >> twos(first);
        }
        let mut any_left = 1;
        while any_left != 0 {
            any_left = 0;
            for (odd, rest) in odd.iter_mut().zip(&mut rest) {
                let other = if *rest == 0 { *odd } else { *rest >> twos(*rest) };
                (*odd, *rest) = (other.min(*odd), other.abs_diff(*odd));
                any_left |= *rest;
            }
        }
        for lane in 0..GROUP {
            to[lane] = T::wrap((odd[lane] << twos(size(a[lane]) | size(b[lane]))).into());
        }
    }
}

/// Whether factorising `fixed` takes no more divisions than there are lanes.
#[inline(always)]
pub(super) fn is_worth_factorising(fixed: i64, lanes: usize) -> bool {
    (1..=4 * (lanes * lanes) as u64).contains(&fixed.unsigned_abs())
}

/// With the same number in every lane, by testing which of its prime powers divide the other.
#[inline(always)]
pub(super) fn with_fixed<T: Lane>(to: &mut [T], fixed: i64, others: &[T]) {
    let fixed = fixed.unsigned_abs() as u32;
    for (to, &other) in to.iter_mut().zip(others) {
        let either = size(other) | fixed;
        *to = T::wrap((either & either.wrapping_neg()).into());
    }
    let (mut rest, mut prime) = (fixed >> fixed.trailing_zeros(), 3);
    while rest > 1 {
        if prime * prime > rest {
            prime = rest;
        }
        let mut power = 1;
        while rest.is_multiple_of(prime) {
            (rest, power) = (rest / prime, power * prime);
            // Multiplying by the inverse maps the multiples of `power` to their quotients.
            let (inverse, most) = (inverse(power), u32::MAX / power);
            for (to, &other) in to.iter_mut().zip(others) {
                let factor = if size(other).wrapping_mul(inverse) <= most { prime } else { 1 };
                *to = T::wrap((*to).into().wrapping_mul(factor.into()));
            }
        }
        prime += 2;
    }
}

/// Of an odd number modulo 2^32. Each step of Newton's method doubles the 3 bits that are right at first.
#[inline(always)]
fn inverse(odd: u32) -> u32 {
    (0..4).fold(odd, |it, _| it.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(it))))
}
