//! Compiles and builds values that are typed as positions. Their numbers are exact at any size.

use num_bigint::BigInt;
use num_traits::Zero;

use super::build::Parts;
use super::code::{Number, Term};
use super::compile::Compiler;
use super::machine::Machine;
use crate::budget::table::footprint;
use crate::error::{Error, Result};
use crate::games::deep::Deep;
use crate::games::literal::Literal as Built;
use crate::position::Position;
use crate::ruleset::moves::Halt;
use crate::syntax::MOST_BITS;
use crate::syntax::tree::{Base, Expr, Form, Fraction, Literal, Power, Word};
use crate::text::shorten;
use crate::value::simple::{MOST_UPS, Simple, UpStar};
use crate::value::{Dyadic, Player};

pub(super) type LiteralCode = Literal<Vec<Term>, Number>;

impl Compiler<'_> {
    pub(super) fn literal(&mut self, literal: &Literal<Form>) -> Result<LiteralCode> {
        Ok(match literal {
            Literal::Word(Word { number, ups, star }) => Literal::Word(Word {
                number: number.as_ref().map(|number| self.fraction(number)).transpose()?,
                ups: match ups {
                    Some((favours, count)) => Some((*favours, self.number(count)?)),
                    None => None,
                },
                star: star.as_ref().map(|size| self.number(size)).transpose()?,
            }),
            &Literal::Uptimal { favours, cumulative, ref order } => {
                Literal::Uptimal { favours, cumulative, order: self.number(order)? }
            }
            Literal::Tiny(favours, size) => Literal::Tiny(*favours, self.option(size)?),
            Literal::Braces([left, right]) => {
                Literal::Braces([self.options(left)?, self.options(right)?])
            }
            Literal::Switch(options) => Literal::Switch(self.options(options)?),
            Literal::Deep(outline, leaves) => Literal::Deep(outline.clone(), self.options(leaves)?),
        })
    }

    fn option(&mut self, form: &Form) -> Result<Vec<Term>> {
        let outer = std::mem::replace(&mut self.in_value, true);
        let terms = self.terms(form);
        self.in_value = outer;
        terms
    }

    fn options(&mut self, forms: &[Form]) -> Result<Vec<Vec<Term>>> {
        forms.iter().map(|form| self.option(form)).collect()
    }

    fn fraction(&mut self, fraction: &Fraction<Expr>) -> Result<Fraction<Number>> {
        let mut power = |Power { base, exponent }: &Power<Expr>| -> Result<Power<Number>> {
            let base = match base {
                Base::Digits(digits) => Base::Digits(digits.clone()),
                Base::Computed(expr) => Base::Computed(self.number(expr)?),
            };
            Ok(Power { base, exponent: exponent.as_ref().map(|e| self.number(e)).transpose()? })
        };
        Ok(Fraction {
            negative: fraction.negative,
            numerator: power(&fraction.numerator)?,
            denominator: fraction.denominator.as_ref().map(power).transpose()?,
        })
    }
}

impl Machine<'_> {
    pub(super) fn literal(
        &mut self,
        code: &LiteralCode,
        parts: &mut Parts,
    ) -> Result<Position, Halt> {
        let mut options = |machine: &mut Self, list: &[Vec<Term>]| -> Result<Vec<Position>, Halt> {
            list.iter().map(|terms| machine.inner_position(terms, parts)).collect()
        };
        let built = match code {
            Literal::Word(Word { number, ups, star }) => {
                let mut rest = UpStar::ZERO;
                if let Some((favours, count)) = ups {
                    let count = self.count(count, "a count of ups", 0, MOST_UPS as u64)? as i64;
                    rest.ups = if *favours == Player::Left { count } else { -count };
                }
                if let Some(size) = star {
                    rest.nimber = self.count(size, "a nimber", 0, u64::MAX)?;
                }
                let number = number.as_ref().map_or(Ok(Dyadic::ZERO), |n| self.dyadic(n))?;
                parts.weigh(footprint(&number), self.meter)?;
                Built::Simple(Simple { number, rest })
            }
            &Literal::Uptimal { favours, cumulative, ref order } => {
                let least = u64::from(!cumulative);
                let order = self.count(order, "the order of an uptimal", least, u64::MAX)?;
                Built::Uptimal { favours, cumulative, order }
            }
            Literal::Tiny(favours, size) => {
                Built::Tiny(*favours, self.inner_position(size, parts)?)
            }
            Literal::Braces([left, right]) => {
                Built::Braces([options(self, left)?, options(self, right)?].into())
            }
            Literal::Switch(list) => Built::Switch(options(self, list)?.into()),
            Literal::Deep(outline, leaves) => {
                let leaves = options(self, leaves)?;
                parts.weigh(footprint(outline), self.meter)?;
                Built::Deep(Deep::new(outline.clone(), leaves))
            }
        };
        Ok(built.into_position())
    }

    fn count(&mut self, code: &Number, what: &str, least: u64, most: u64) -> Result<u64> {
        let count = self.number(code)?;
        u64::try_from(count).ok().filter(|count| (least..=most).contains(count)).ok_or_else(|| {
            Error::input(format!("{what} runs from {least} to {most}, and this is {count}"))
                .at(code.span.clone())
        })
    }

    fn dyadic(&mut self, fraction: &Fraction<Number>) -> Result<Dyadic> {
        let [mut over, mut under] = self.power(&fraction.numerator)?;
        if let Some(denominator) = &fraction.denominator {
            let [times, by] = self.power(denominator)?;
            (over, under) = (over * by, under * times);
        }
        if under.is_zero() {
            return Err(Error::input("division by zero"));
        }
        let over = if fraction.negative { -over } else { over };
        Dyadic::quotient(over.clone(), &under).ok_or_else(|| {
            let shown = |part: &BigInt| shorten(&part.to_string(), 30);
            Error::input(format!("{}/{} is not a dyadic fraction", shown(&over), shown(&under)))
                .with_hint("the denominator of a short game is a power of two, as in `3/8`")
        })
    }

    /// A power as its numerator and denominator.
    fn power(&mut self, Power { base, exponent }: &Power<Number>) -> Result<[BigInt; 2]> {
        let base = match base {
            Base::Digits(digits) => digits.clone(),
            Base::Computed(code) => self.number(code)?.into(),
        };
        let exponent = exponent.as_ref().map_or(Ok(1), |code| self.number(code))?;
        let mut times = exponent.unsigned_abs();
        if base.bits() <= 1 && times > 2 {
            times = 2 - times % 2;
        }
        let bits = u128::from(base.bits().saturating_sub(1)).saturating_mul(times);
        if bits > MOST_BITS.into() {
            return Err(Error::input(format!("overflow: a number has at most {MOST_BITS} bits")));
        }
        self.meter.tick(bits as u64)?;
        let power = base.pow(times as u32);
        Ok(if exponent < 0 { [1.into(), power] } else { [power, 1.into()] })
    }
}
