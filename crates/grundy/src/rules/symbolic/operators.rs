//! Operators and functions on unknown numbers. Most of them need one operand to be known, or to have
//! so few values that each can be taken in turn.

use super::{Symbolic, outside};
use crate::error::Result;
use crate::logic::{Bitwise, Expr, Tally};
use crate::rules::arithmetic::{Fold, Function, apply};
use crate::syntax::tree::{Operator, Span};

impl Symbolic<'_> {
    /// What the interpreter has made of known numbers.
    fn computed(&mut self, result: Result<i128>, span: &Span) -> Expr {
        self.fault(result.is_err().into(), "can fail", span);
        result.unwrap_or(0).into()
    }

    /// What `case` gives for the value of `term`, which is refused as `what` unless it has few.
    fn by_cases(
        &mut self,
        term: &Expr,
        what: &str,
        mut case: impl FnMut(&mut Self, i128) -> Result<Expr>,
    ) -> Result<Expr> {
        let (values, mut cases) = (term.few_values().ok_or_else(|| outside(what))?, Vec::new());
        for value in values.clone() {
            let found = self.assuming(&term.equals(&value.into()), |this| case(this, value))?;
            cases.push(found.unwrap_or(0.into()));
        }
        Ok(term.select(*values.start(), &cases))
    }

    pub(super) fn operate(
        &mut self,
        operator: Operator,
        [left, right]: [&Expr; 2],
        span: &Span,
    ) -> Result<Expr> {
        use Operator::*;
        let mut by_right = |what| {
            self.by_cases(right, what, |it, right| {
                it.operate(operator, [left, &right.into()], span)
            })
        };
        Ok(match (operator, left.constant(), right.constant()) {
            (_, Some(left), Some(right)) => self.computed(apply(operator, left, right), span),
            (Add, ..) => left.clone() + right.clone(),
            (Subtract, ..) => left.clone() - right.clone(),
            (And, ..) => left.bitwise(Bitwise::And, right),
            (Or, ..) => left.bitwise(Bitwise::Or, right),
            (Xor, ..) => left.bitwise(Bitwise::Xor, right),
            (Multiply, _, Some(factor)) => left.times(factor),
            (Multiply, Some(factor), _) => right.times(factor),
            (Multiply, ..) if right.few_values().is_none() && left.few_values().is_some() => {
                self.operate(operator, [right, left], span)?
            }
            (Multiply, ..) => by_right("multiplies two unknown numbers")?,
            (Divide, _, Some(by @ 1..)) => left.quotient(by),
            (Remainder, _, Some(by @ 1..)) => left.remainder(by),
            (Divide, _, Some(by @ ..0)) => left.times(-1).quotient(-by),
            (Remainder, _, Some(by @ ..0)) => left.times(-1).remainder(-by).times(-1),
            (Divide | Remainder, _, Some(0)) | (Power | ShiftLeft | ShiftRight, _, Some(..0)) => {
                self.computed(apply(operator, 1, right.constant().unwrap_or(0)), span)
            }
            (Divide | Remainder, ..) => by_right("divides by an unknown number")?,
            (ShiftLeft, _, Some(places @ ..127)) => left.times(1 << places),
            (ShiftRight, _, Some(places @ ..127)) => left.quotient(1 << places),
            (Power, _, Some(0)) => 1.into(),
            (Power, _, Some(1)) => left.clone(),
            (ShiftLeft | ShiftRight, _, Some(_)) => return Err(outside("shifts too far")),
            (Power, _, Some(_)) => {
                let case =
                    |it: &mut Self, left: i128| it.operate(operator, [&left.into(), right], span);
                self.by_cases(left, "multiplies two unknown numbers", case)?
            }
            (_, base, None) => match (operator, base, right.power_of_two()) {
                (Power, Some(2), Some(power)) => power,
                (ShiftLeft, Some(factor), Some(power)) => power.times(factor),
                _ => by_right("has an unknown exponent")?,
            },
        })
    }

    pub(super) fn function(&mut self, function: Function, of: &Expr, span: &Span) -> Result<Expr> {
        let case = |it: &mut Self, value| Ok(it.computed(function.of(value), span));
        Ok(match (function, of.constant()) {
            (_, Some(value)) => case(self, value)?,
            (Function::Abs, _) => of.absolute(),
            (Function::Phi, _) => of.phi(),
            (Function::Isqrt, _) => self.by_cases(of, "takes a square root", case)?,
            (Function::IsPrime, _) => self.by_cases(of, "is about primes", case)?,
            (Function::Popcount, _) => of.tally(Tally::Ones),
            (Function::Ctz, _) => {
                self.fault(of.equals(&0.into()), "can be asked of 0", span);
                of.tally(Tally::TrailingZeros)
            }
        })
    }

    pub(super) fn gcd(&mut self, one: &Expr, other: &Expr, span: &Span) -> Result<Expr> {
        const WHAT: &str = "takes the greatest common divisor of unknown numbers";
        let (many, few) = if other.few_values().is_some() { (one, other) } else { (other, one) };
        self.by_cases(few, WHAT, |this, known| match known.abs() {
            0 => Ok(many.absolute()),
            known => this.by_cases(&many.remainder(known), WHAT, |it, rest| {
                Ok(it.computed(Fold::Gcd.step(known, rest), span))
            }),
        })
    }
}
