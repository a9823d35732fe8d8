//! Signed 128-bit arithmetic with Python's rounding, in which overflow is an error.

use crate::error::{Error, Result};
use crate::syntax::tree::Operator;

pub(super) fn overflow() -> Error {
    Error::input("overflow: the result does not fit in 128 bits")
}

pub(super) fn apply(operator: Operator, a: i128, b: i128) -> Result<i128> {
    use Operator::*;
    let small = u32::try_from(b).unwrap_or(u32::MAX);
    let result = match operator {
        Divide | Remainder if b == 0 => return Err(Error::input("division by zero")),
        ShiftLeft | ShiftRight if b < 0 => return Err(Error::input("a shift cannot be negative")),
        Power if b < 0 => return Err(Error::input("an exponent cannot be negative")),
        Or => Some(a | b),
        Xor => Some(a ^ b),
        And => Some(a & b),
        ShiftLeft if a == 0 => Some(0),
        ShiftLeft => a.checked_shl(small).filter(|shifted| shifted >> small == a),
        ShiftRight => Some(a >> small.min(127)),
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Divide => a.checked_div(b).map(|q| q - i128::from(a % b != 0 && (a < 0) != (b < 0))),
        Remainder => {
            let remainder = a.wrapping_rem(b);
            Some(if remainder != 0 && (remainder < 0) != (b < 0) {
                remainder + b
            } else {
                remainder
            })
        }
        // Only 0, 1 and -1 survive a huge exponent, and then only its parity matters.
        Power => a.checked_pow(if b > 128 { 128 + (b % 2) as u32 } else { small }),
    };
    result.ok_or_else(overflow)
}

pub(super) fn gcd(a: i128, b: i128) -> Result<i128> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    i128::try_from(a).map_err(|_| overflow())
}

/// Miller and Rabin's test with the first twelve primes, which is exact for every 64-bit number.
pub(super) fn is_prime(n: i128) -> Result<bool> {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u128::try_from(n) else { return Ok(false) };
    if let Some(&divisor) = BASES.iter().find(|&&prime| n % prime == 0) {
        return Ok(n == divisor);
    }
    if n > u64::MAX.into() {
        return Err(Error::input("`isprime` takes numbers below 2**64"));
    }
    let twos = (n - 1).trailing_zeros();
    let passes = |base: u128| {
        let (mut power, mut square, mut exponent) = (1, base, (n - 1) >> twos);
        while exponent > 0 {
            power = if exponent % 2 == 1 { power * square % n } else { power };
            (square, exponent) = (square * square % n, exponent / 2);
        }
        let mut squares =
            std::iter::successors(Some(power), |x| Some(x * x % n)).take(twos as usize);
        power == 1 || squares.any(|x| x == n - 1)
    };
    Ok(n < 41 * 41 || BASES.into_iter().all(passes))
}
