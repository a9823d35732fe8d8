//! What programmers type out of habit, and what it is here.

use super::cursor::{Cursor, KEYWORDS};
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

/// What may follow a whole expression. Some could be names, so these only advise on an error.
const WORDS: [(&str, &str); 6] = [
    ("mod", "the remainder is written `a % b`"),
    ("rem", "the remainder is written `a % b`"),
    ("div", "`a / b` rounds down"),
    ("is", "compare with `==`, as in `n % 2 == 1`"),
    ("unless", "write `if not`"),
    (".", "there are no methods: write `w[:1] == \"a\"`, `count(w, \"a\")` or `join(l)`"),
];

/// Changes the advice for an error that lies in what another language would take for a comment.
pub(super) fn in_foreign_comment(error: Error, text: &str) -> Error {
    let Some((before, after)) = error.span().and_then(|at| text.split_at_checked(at.start)) else {
        return error;
    };
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let line = &text[start..before.len() + after.find(['\n', '\r']).unwrap_or(after.len())];
    let is_comment = |(at, _): (usize, &str)| {
        // A divisor is not followed by another word, but for those of the language.
        let mut words = line[at + 2..].split_whitespace();
        let is_word = |word: &str| word.chars().all(char::is_alphanumeric);
        let goes_on = |word: &str| KEYWORDS.contains(&word) || ["where", "as"].contains(&word);
        let is_prose =
            words.next().is_some_and(|it| is_word(it) && it.starts_with(char::is_alphabetic))
                && words.next().is_some_and(|it| is_word(it) && !goes_on(it));
        start + at <= before.len() && (is_prose || line[..at].trim().is_empty())
    };
    match ["//", "/*", "--"]
        .iter()
        .any(|mark| line.match_indices(mark).next().is_some_and(is_comment))
    {
        true => error.with_hint("a comment starts with `#`"),
        false => error,
    }
}

impl Cursor<'_> {
    /// The advice for what comes next, if another language would go on with it.
    pub(super) fn foreign_word(&self) -> Option<&'static str> {
        self.slip(&WORDS)
            .map(|(_, hint)| hint)
            .filter(|_| !self.sees(".") || self.rest()[1..].starts_with(char::is_alphabetic))
    }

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
