//! The number that starts a value. Here `/` is exact, inside brackets too.
//!
//! ```text
//! fraction = ["-"] power ["/" power]
//! power    = (numeral | name | "(" expression ")") ["**" ["-"] plain]
//! ```

use super::cursor::Cursor;
use super::tree::{Exact, Expr, ExprKind, Fraction, Operator, Span};
use crate::error::{Error, Result};

impl Cursor<'_> {
    /// Whether a name or round brackets come next, and then `/` or `**`, as in `(n+1)/2`.
    pub(super) fn sees_computed_number(&self) -> bool {
        let mut ahead = self.clone();
        let has_operand = match ahead.sees("(") {
            true => ahead.skip_brackets(),
            false => !self.sees_arrow() && ahead.name().is_some(),
        };
        has_operand && (ahead.sees("/") || ahead.sees("**"))
    }

    pub(super) fn fraction(&mut self, negative: bool) -> Result<Fraction<Expr>> {
        let numerator = self.exact_power()?;
        let denominator = self.eat("/").then(|| self.exact_power()).transpose()?;
        Ok(Fraction { negative, numerator, denominator })
    }

    fn exact_power(&mut self) -> Result<Exact<Expr>> {
        let base = match self.sees_digit() {
            true => Exact::Digits(self.long_numeral()?),
            false => self.atom().and_then(|expr| self.exact(expr))?,
        };
        if !self.eat("**") {
            return Ok(base);
        }
        let (start, negative) = (self.position(), self.eat("-"));
        let size = self.atom_power()?;
        let exponent =
            if negative { self.node(start, ExprKind::Negative(size.into())) } else { size };
        Ok(Exact::Power([base, self.exact(exponent)?].into()))
    }

    /// Takes an expression apart as far as its fractions, which whole numbers would round down.
    pub(super) fn exact(&self, Expr { kind, span }: Expr) -> Result<Exact<Expr>> {
        if self.exact_slash(span.clone()).is_none() {
            return Ok(Exact::Computed(Expr { kind, span }));
        }
        let (mut end, first, rest) = match kind {
            ExprKind::Negative(operand) => {
                (span.start, Exact::Digits(0.into()), vec![(Operator::Subtract, *operand)])
            }
            ExprKind::Arithmetic(first, rest) => (first.span.end, self.exact(*first)?, rest),
            _ => return Err(self.not_whole(span)),
        };
        let mut steps = Vec::new();
        for (operator, next) in rest {
            let symbol = std::mem::replace(&mut end, next.span.end)..next.span.start;
            steps.push(match operator {
                Operator::Power => return Ok(Exact::Power([first, self.exact(next)?].into())),
                Operator::Divide if self.exact_slash(symbol).is_none() => {
                    return Err(self.not_whole(span));
                }
                Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide => {
                    (operator, self.exact(next)?)
                }
                _ => return Err(self.not_whole(span)),
            });
        }
        Ok(Exact::Arithmetic(first.into(), steps))
    }

    /// The first `/` in `span` that is not half of `//`.
    fn exact_slash(&self, span: Span) -> Option<usize> {
        let text = &self.rewound(span.start).rest()[..span.len()];
        let alone = |&at: &usize| !text[..at].ends_with('/') && !text[at + 1..].starts_with('/');
        text.match_indices('/').map(|(at, _)| at).find(alone).map(|at| span.start + at)
    }

    fn not_whole(&self, span: Span) -> Error {
        let place = self.exact_slash(span.clone()).map_or(span, |at| at..at + 1);
        Error::input("in a value `/` is exact, and a whole number is needed here")
            .at(place)
            .with_hint("`//` rounds down")
    }
}
