//! Numbers that are worked out where a position stands, as in `left g(n) -> n * n`.
//!
//! In a value `*` is a star, so `2*3` is a sum. It multiplies only where a name is one of its sides.

use super::cursor::Cursor;
use super::tree::{Expr, Form, Fraction, Literal, Word};
use super::value::{literal, tiny_at};
use crate::error::{Error, ErrorKind, Result};

/// The precedence of `*`, `/` and `%`.
const PRODUCT: u8 = 5;

impl Cursor<'_> {
    /// A product or a remainder, if one comes next.
    pub(super) fn product(&mut self) -> Result<Option<Form>> {
        let mut ahead = self.clone();
        let named = !ahead.sees_arrow() && ahead.name().is_some();
        if ahead.sees("(") || named && ahead.sees("[") {
            // Elsewhere `nim(3) * 2` is a slip, which has a hint of its own.
            if (self.leaving.is_none() && !self.in_value) || !ahead.skip_brackets() {
                return Ok(None);
            }
        } else if !named && ahead.digits().is_err() {
            return Ok(None);
        }
        let numeral = self.sees_digit();
        let multiplies = ahead.sees("%")
            || ahead.sees("//")
            || !ahead.sees("**") && ahead.eat("*") && ahead.sees_factor(numeral);
        multiplies.then(|| self.arithmetic(PRODUCT).and_then(|it| self.number(it))).transpose()
    }

    /// Whether what follows a `*` is neither the rest of a value nor the next clause or rule.
    fn sees_factor(&self, after_numeral: bool) -> bool {
        let mut ahead = self.clone();
        let is_name =
            !self.sees_arrow() && tiny_at(self.rest()).is_none() && ahead.name().is_some();
        let is_call = ahead.sees("(") && self.leaving.is_none();
        let is_clause = self.sees("as") || self.sees("where") || self.on_new_line();
        is_name && !is_call && !is_clause
            || !after_numeral && (self.sees_digit() || self.sees("(") || self.sees("-"))
    }

    /// Moves past the brackets that come next, unless they are long: nesting must not multiply the work.
    pub(super) fn skip_brackets(&mut self) -> bool {
        const REACH: usize = 200;
        let mut open = 0;
        let closes = |byte: u8| {
            open += i32::from(matches!(byte, b'(' | b'[')) - i32::from(matches!(byte, b')' | b']'));
            open == 0
        };
        let close = self.rest().bytes().take(REACH).position(closes);
        close.map(|close| self.advance(close + 1)).is_some()
    }

    /// Reads the brackets at `open` as a number, since they hold no position. If they hold no number
    /// either, the first error stands.
    pub(super) fn bracketed_number(&mut self, open: usize, error: Error) -> Result<Form> {
        let mut again = self.rewound(open);
        if error.kind() != ErrorKind::Input || self.overflowed || !again.clone().skip_brackets() {
            return Err(error);
        }
        again.advance(1);
        let Ok(expr) = again.expression().and_then(|it| again.close(")", open).map(|()| it)) else {
            return Err(error);
        };
        *self = again;
        self.number(expr)
    }

    fn number(&self, expr: Expr) -> Result<Form> {
        let span = expr.span.clone();
        let number = Fraction { negative: false, numerator: self.exact(expr)?, denominator: None };
        Ok(literal(Literal::Word(Word { number: Some(number), ups: None, star: None }), span))
    }
}
