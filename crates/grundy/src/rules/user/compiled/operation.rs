//! The operations that are not linear. None can fail: outside its domain one gives any number.

use super::form::Bounds;
use crate::rules::arithmetic::{Fold, Function};

/// An operation on two numbers. One that takes a single number ignores the second.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Multiply,
    /// By a number above 0, rounding down.
    Divide,
    Remainder,
    /// To an exponent from 0 up.
    Power,
    /// By a constant below 62.
    ShiftRight,
    And,
    Or,
    Xor,
    Min,
    Max,
    Gcd,
    Less,
    Equal,
    /// Of a number from 0 up.
    Isqrt,
    IsPrime,
    Popcount,
}

impl Operation {
    pub(super) fn commutes(self) -> bool {
        use Operation::*;
        matches!(self, Multiply | And | Or | Xor | Min | Max | Gcd | Equal)
    }

    #[inline(always)]
    pub(super) fn of(self, a: i64, b: i64) -> i64 {
        match self {
            Operation::Multiply => a.wrapping_mul(b),
            Operation::Divide => a.div_euclid(b.max(1)),
            Operation::Remainder => a.rem_euclid(b.max(1)),
            Operation::Power => a.wrapping_pow(b as u32),
            Operation::ShiftRight => a >> (b & 63),
            Operation::And => a & b,
            Operation::Or => a | b,
            Operation::Xor => a ^ b,
            Operation::Min => a.min(b),
            Operation::Max => a.max(b),
            Operation::Gcd => Fold::Gcd.step(a.into(), b.into()).unwrap_or(0) as i64,
            Operation::Less => (a < b).into(),
            Operation::Equal => (a == b).into(),
            Operation::Isqrt => a.max(0).isqrt(),
            Operation::IsPrime => Function::IsPrime.of(a.into()).unwrap_or(0) as i64,
            Operation::Popcount => a.unsigned_abs().count_ones().into(),
        }
    }

    /// The bounds of the result, for operands within the domain.
    pub(super) fn bounds(self, a: Bounds, b: Bounds) -> Option<Bounds> {
        let [a0, a1, b0, b1] = [a.low, a.high, b.low, b.high].map(i128::from);
        let corners = |of: &dyn Fn(i128, i128) -> i128| {
            let all = [of(a0, b0), of(a0, b1), of(a1, b0), of(a1, b1)];
            Bounds::new(all.into_iter().min()?, all.into_iter().max()?)
        };
        let largest = a.magnitude().max(b.magnitude());
        let bits = i128::from((largest as u64 + 1).next_power_of_two());
        let truth = |always: bool, never: bool| Bounds::new(always.into(), (!never).into());
        match self {
            Operation::Multiply => corners(&|a, b| a * b),
            Operation::Divide => corners(&|a, b| a.div_euclid(b.max(1))),
            Operation::ShiftRight => corners(&|a, b| a >> (b & 63)),
            Operation::Remainder if a0 >= 0 => Bounds::new(0, a1.min(b1.max(1) - 1)),
            Operation::Remainder => Bounds::new(0, b1.max(1) - 1),
            Operation::Power => {
                let power = |a: i128, b: i128| a.checked_pow(b.max(0).try_into().ok()?);
                let most = power(a.magnitude().into(), b1)?.max(1);
                Bounds::new(if a0 > 0 { power(a0, b0)? } else { -most * i128::from(a0 < 0) }, most)
            }
            Operation::And if a0 >= 0 && b0 >= 0 => Bounds::new(0, a1.min(b1)),
            Operation::And if a0 >= 0 || b0 >= 0 => Bounds::new(0, if a0 >= 0 { a1 } else { b1 }),
            Operation::Or | Operation::Xor if a0 >= 0 && b0 >= 0 => Bounds::new(0, bits - 1),
            Operation::And | Operation::Or | Operation::Xor => Bounds::new(-bits, bits - 1),
            Operation::Min => Bounds::new(a0.min(b0), a1.min(b1)),
            Operation::Max => Bounds::new(a0.max(b0), a1.max(b1)),
            Operation::Gcd => {
                // It divides each operand that is not 0.
                let most = [a, b].into_iter().filter(|it| it.low > 0).map(|it| it.high).min();
                Bounds::new(most.is_some().into(), most.unwrap_or(largest).into())
            }
            Operation::Less => truth(a1 < b0, a0 >= b1),
            Operation::Equal => truth(a0 == a1 && a == b, a1 < b0 || b1 < a0),
            Operation::Isqrt => Bounds::new(a0.max(0).isqrt(), a1.max(0).isqrt()),
            Operation::IsPrime => Bounds::new(0, 1),
            Operation::Popcount => Bounds::new((a0 > 0).into(), 62),
        }
    }
}
