//! Signed 128-bit arithmetic with Python's rounding, in which overflow is an error.

use num_integer::{div_floor, mod_floor};

use crate::error::{Error, Result};
use crate::syntax::tree::{Operator, Relation};
use crate::value::golden;

/// A function of one number.
#[derive(Clone, Copy)]
pub(super) enum Function {
    Abs,
    Isqrt,
    IsPrime,
    Popcount,
    /// How often 2 divides it.
    Ctz,
    /// Times the golden ratio, rounded down.
    Phi,
}

impl Function {
    #[inline]
    pub(super) fn of(self, n: i128) -> Result<i128> {
        match self {
            Function::Abs => n.checked_abs().ok_or_else(overflow),
            Function::Isqrt => {
                n.checked_isqrt().ok_or_else(|| Error::input("`isqrt` of a negative number"))
            }
            Function::IsPrime => is_prime(n).map(i128::from),
            Function::Popcount => Ok(n.unsigned_abs().count_ones().into()),
            Function::Ctz if n == 0 => Err(Error::input("`ctz` of 0, which 2 divides for ever")),
            Function::Ctz => Ok(n.trailing_zeros().into()),
            Function::Phi => {
                golden::times(n).ok_or_else(|| Error::input("`phi` takes numbers below 2**64"))
            }
        }
    }
}

/// A function of several numbers, or of one list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    Min,
    Max,
    Gcd,
    Sum,
    Any,
    All,
}

impl Fold {
    pub(super) fn of_nothing(self) -> Option<i128> {
        match self {
            Fold::Min | Fold::Max => None,
            _ => Some((self == Fold::All).into()),
        }
    }

    #[inline]
    pub(super) fn step(self, so_far: i128, item: i128) -> Result<i128> {
        Ok(match self {
            Fold::Min => so_far.min(item),
            Fold::Max => so_far.max(item),
            Fold::Gcd => gcd(so_far, item)?,
            Fold::Sum => apply(Operator::Add, so_far, item)?,
            Fold::Any => (so_far != 0 || item != 0).into(),
            Fold::All => (so_far != 0 && item != 0).into(),
        })
    }

    /// Whether later items are not even looked at.
    pub(super) fn is_decided(self, so_far: i128) -> bool {
        matches!((self, so_far), (Fold::Any, 1) | (Fold::All, 0))
    }
}

/// Whether two numbers are in a relation. Membership is the caller's business.
#[inline(always)]
pub(super) fn holds<T: Ord>(relation: Relation, a: T, b: T) -> bool {
    match relation {
        Relation::Equal | Relation::In => a == b,
        Relation::Unequal | Relation::NotIn => a != b,
        Relation::Less => a < b,
        Relation::AtMost => a <= b,
        Relation::Greater => a > b,
        Relation::AtLeast => a >= b,
    }
}

fn overflow() -> Error {
    Error::input("overflow: the result does not fit in 128 bits")
}

/// Operands that fit in 64 bits, as nearly all do, need no check and no wide division.
#[inline(always)]
pub(super) fn apply(operator: Operator, a: i128, b: i128) -> Result<i128> {
    let (Ok(x), Ok(y)) = (i64::try_from(a), i64::try_from(b)) else { return wide(operator, a, b) };
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => i128::from(x) * i128::from(y),
        Operator::Divide if y > 0 => x.div_euclid(y).into(),
        Operator::Remainder if y > 0 => x.rem_euclid(y).into(),
        _ => return wide(operator, a, b),
    })
}

fn wide(operator: Operator, a: i128, b: i128) -> Result<i128> {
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
        Divide => a.checked_div(b).map(|_| div_floor(a, b)),
        // The least number over -1 overflows, although its remainder does not.
        Remainder => Some(if b == -1 { 0 } else { mod_floor(a, b) }),
        // Only 0, 1 and -1 survive a huge exponent, and then only its parity matters.
        Power => a.checked_pow(if b > 128 { 128 + (b % 2) as u32 } else { small }),
    };
    result.ok_or_else(overflow)
}

fn gcd(a: i128, b: i128) -> Result<i128> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        if let (Ok(a @ 1..), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
            return Ok(binary_gcd(a, b).into());
        }
        (a, b) = (b, a % b);
    }
    i128::try_from(a).map_err(|_| overflow())
}

/// Stein's method, for numbers that are not 0. Without branches it is up to twice as fast as
/// `num_integer::gcd`.
fn binary_gcd(a: u64, b: u64) -> u64 {
    let twos = (a | b).trailing_zeros();
    let (mut a, mut b) = (a >> a.trailing_zeros(), b >> b.trailing_zeros());
    while a != b {
        (a, b) = (a.min(b), a.abs_diff(b) >> a.wrapping_sub(b).trailing_zeros());
    }
    a << twos
}

/// Exact for every 64-bit number. Most numbers in rules are small or have a small factor, and
/// dividing settles those ten times sooner than Miller and Rabin's test.
fn is_prime(n: i128) -> Result<bool> {
    const SMALL: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u128::try_from(n) else { return Ok(false) };
    if let Some(&divisor) = SMALL.iter().find(|&&prime| n % prime == 0) {
        return Ok(n == divisor);
    }
    let n = u64::try_from(n).map_err(|_| Error::input("`isprime` takes numbers below 2**64"))?;
    Ok(n < 41 * 41 || primal_check::miller_rabin(n))
}
