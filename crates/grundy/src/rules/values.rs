//! Compiles and builds values that are typed as positions.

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
use crate::syntax::tree::{Form, Literal, Word};
use crate::value::Player;
use crate::value::simple::{MOST_UPS, Simple, UpStar};
use crate::value::uptimal::Uptimal;

pub(super) type LiteralCode = Literal<Vec<Term>, Number>;

impl Compiler<'_> {
    pub(super) fn literal(&mut self, literal: &Literal<Form>) -> Result<LiteralCode> {
        Ok(match literal {
            Literal::Word(Word { number, ups, star }) => Literal::Word(Word {
                number: self.fraction(number)?,
                ups: match ups {
                    Some((favours, count)) => Some((*favours, self.number(count)?)),
                    None => None,
                },
                star: star.as_ref().map(|size| self.number(size)).transpose()?,
            }),
            &Literal::Uptimal { favours, cumulative, ref order, ref number, star } => {
                let (number, order) = (self.fraction(number)?, self.number(order)?);
                Literal::Uptimal { favours, cumulative, order, number, star }
            }
            Literal::Tiny(favours, size, number) => {
                Literal::Tiny(*favours, self.option(size)?, self.fraction(number)?)
            }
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
                let number = self.dyadic(number, parts)?;
                Built::Simple(Simple { number, rest })
            }
            &Literal::Uptimal { favours, cumulative, ref order, ref number, star } => {
                let least = u64::from(!cumulative);
                let order = self.count(order, "the order of an uptimal", least, u64::MAX)?;
                let number = self.dyadic(number, parts)?;
                Built::Uptimal(Uptimal { number, favours, order, cumulative, star })
            }
            Literal::Tiny(favours, size, number) => Built::Tiny(
                *favours,
                self.inner_position(size, parts)?,
                self.dyadic(number, parts)?,
            ),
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
}
