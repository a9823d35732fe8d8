//! What programmers type out of habit, and what it is here.

use super::cursor::Cursor;
use crate::error::{Error, Result};

const OPERATORS: [(&str, &str); 6] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("=>", "write `>=` to compare, or `->` for a move"),
    ("=<", "write `<=`"),
    ("=", "compare with `==`"),
    ("?", "write `A if C else B`"),
];

const OPERANDS: [(&str, &str); 5] = [
    ("!", "write `not`"),
    ("{", "a list is written `[1, 3, 4]`"),
    ("~", "write `not` for truth, or `-n - 1` for the other bits"),
    ("=", "compare with `==` or `!=`"),
    (">", "write `!=`"),
];

impl Cursor<'_> {
    fn slip(&self, slips: &[(&str, &'static str)]) -> Option<(usize, &'static str)> {
        slips.iter().find(|slip| self.sees(slip.0)).map(|&(symbol, hint)| (symbol.len(), hint))
    }

    /// Fails if another language's operator follows an operand.
    pub(super) fn refuse_foreign_operator(&self) -> Result<()> {
        let Some((length, hint)) = self.slip(&OPERATORS) else { return Ok(()) };
        let error =
            Error::input(format!("expected an operator, found `{}`", &self.rest()[..length]));
        Err(error.at(self.position()..self.position() + length).with_hint(hint))
    }

    /// The error for a place where an operand should be.
    pub(super) fn no_operand(&self) -> Error {
        let (error, follows_less) = (self.expected("a number"), self.touches("<"));
        match self.slip(&OPERANDS).filter(|_| follows_less || !self.sees(">")) {
            Some((_, hint)) => error.with_hint(hint),
            None => error,
        }
    }
}
