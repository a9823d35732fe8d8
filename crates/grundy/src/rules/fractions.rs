//! Compiles and works out the numbers in values, which are exact at any size.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::build::Parts;
use super::code::Number;
use super::compile::Compiler;
use super::machine::Machine;
use crate::budget::table::footprint;
use crate::error::{Error, Result};
use crate::syntax::MOST_BITS;
use crate::syntax::tree::{Exact, Expr, Fraction, Operator};
use crate::text::shorten;
use crate::value::Dyadic;

/// A numerator, and a denominator that is not 0.
type Ratio = [BigInt; 2];

impl Compiler<'_> {
    pub(super) fn fraction(
        &mut self,
        fraction: &Option<Fraction<Expr>>,
    ) -> Result<Option<Fraction<Number>>> {
        let Some(fraction) = fraction else { return Ok(None) };
        Ok(Some(Fraction {
            negative: fraction.negative,
            numerator: self.exact(&fraction.numerator)?,
            denominator: fraction.denominator.as_ref().map(|by| self.exact(by)).transpose()?,
        }))
    }

    fn exact(&mut self, exact: &Exact<Expr>) -> Result<Exact<Number>> {
        Ok(match exact {
            Exact::Digits(digits) => Exact::Digits(digits.clone()),
            Exact::Computed(expr) => Exact::Computed(self.number(expr)?),
            Exact::Power(parts) => {
                Exact::Power([self.exact(&parts[0])?, self.exact(&parts[1])?].into())
            }
            Exact::Arithmetic(first, rest) => {
                let first = self.exact(first)?;
                let rest = rest.iter().map(|(operator, next)| Ok((*operator, self.exact(next)?)));
                Exact::Arithmetic(first.into(), rest.collect::<Result<_>>()?)
            }
        })
    }
}

impl Machine<'_> {
    /// The number of a value, which counts towards the size of `parts`. It is 0 if left out.
    pub(super) fn dyadic(
        &mut self,
        fraction: &Option<Fraction<Number>>,
        parts: &mut Parts,
    ) -> Result<Dyadic> {
        let Some(fraction) = fraction else { return Ok(Dyadic::ZERO) };
        let mut ratio = self.exact(&fraction.numerator)?;
        if let Some(denominator) = &fraction.denominator {
            ratio = apply(Operator::Divide, ratio, self.exact(denominator)?)?;
        }
        let [over, under] = ratio;
        let over = if fraction.negative { -over } else { over };
        let number = Dyadic::quotient(over.clone(), &under).ok_or_else(|| {
            let shown = |part: &BigInt| shorten(&part.to_string(), 30);
            Error::input(format!("{}/{} is not a dyadic fraction", shown(&over), shown(&under)))
                .with_hint("the denominator of a short game is a power of two, as in `3/8`")
        })?;
        parts.weigh(footprint(&number), self.meter).map(|()| number)
    }

    fn power(&mut self, [base, exponent]: &[Exact<Number>; 2]) -> Result<Ratio> {
        let ([over, under], [times, by]) = (self.exact(base)?, self.exact(exponent)?);
        if !(&times % &by).is_zero() {
            return Err(
                Error::input("an exponent must be a whole number").with_hint("`//` rounds down")
            );
        }
        let exponent = (times / by).to_i128().ok_or_else(too_large)?;
        let raised = |base| self.raised(base, exponent.unsigned_abs());
        let power = [raised(over)?, raised(under)?];
        if exponent < 0 { apply(Operator::Divide, [1.into(), 1.into()], power) } else { Ok(power) }
    }

    fn raised(&self, base: BigInt, mut times: u128) -> Result<BigInt> {
        if base.bits() <= 1 && times > 2 {
            times = 2 - times % 2;
        }
        self.afford(u128::from(base.bits().saturating_sub(1)).saturating_mul(times))?;
        Ok(base.pow(times as u32))
    }

    fn exact(&mut self, exact: &Exact<Number>) -> Result<Ratio> {
        match exact {
            Exact::Digits(digits) => Ok([digits.clone(), 1.into()]),
            Exact::Computed(code) => Ok([self.number(code)?.into(), 1.into()]),
            Exact::Power(power) => self.power(power),
            Exact::Arithmetic(first, rest) => {
                let mut ratio = self.exact(first)?;
                for (operator, next) in rest {
                    ratio = apply(*operator, ratio, self.exact(next)?)?;
                    self.afford(ratio[0].bits().max(ratio[1].bits()).saturating_sub(1).into())?;
                }
                Ok(ratio)
            }
        }
    }

    fn afford(&self, bits: u128) -> Result<()> {
        if bits > MOST_BITS.into() {
            return Err(too_large());
        }
        self.meter.tick(bits as u64)
    }
}

fn too_large() -> Error {
    Error::input(format!("overflow: a number has at most {MOST_BITS} bits"))
}

fn apply(operator: Operator, [a, b]: Ratio, [c, d]: Ratio) -> Result<Ratio> {
    Ok(match operator {
        Operator::Add => [a * &d + c * &b, b * d],
        Operator::Subtract => [a * &d - c * &b, b * d],
        Operator::Divide if c.is_zero() => return Err(Error::input("division by zero")),
        Operator::Divide => [a * d, b * c],
        _ => [a * c, b * d],
    })
}
