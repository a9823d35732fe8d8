//! Reads text a word or a symbol at a time.
//!
//! There is no separate lexer, because what `*`, `x` or `.7` means depends on where it stands.

use super::source::Source;
use super::tree::{Name, Span};
use crate::error::{Error, Result};
use crate::text::shorten;

/// How deeply brackets and operators may nest. Trees are walked recursively, so this bounds the
/// native stack.
pub(super) const MAX_DEPTH: usize = 100;

/// The longest text that is parsed, in bytes.
pub(super) const MAX_LENGTH: usize = 64 << 20;

/// Roughly what a node of an expression costs, as a tree and compiled.
pub(super) const EXPR_BYTES: u64 = 128;

/// The same for a term of a position.
pub(super) const FORM_BYTES: u64 = 768;

/// Names and quoted text are copied into the tree, the code, the arguments and the game.
const COPIES_OF_TEXT: u64 = 4;

/// The budget is charged this much at a time, so a short text leaves it alone.
const BYTES_PER_CHARGE: u64 = 64 << 10;

/// Symbols that word processors put in place of typed ones.
const LOOKALIKES: [(&str, &str); 11] = [
    ("-", "−"),
    ("-", "–"),
    ("*", "∗"),
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("->", "→"),
    ("->", "−>"),
    ("->", "–>"),
    ("...", "…"),
    ("+-", "±"),
];

pub(super) const KEYWORDS: [&str; 8] = ["for", "in", "if", "else", "and", "or", "not", "xor"];

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    pub(super) source: &'a Source<'a>,
    text: &'a str,
    /// The memory of what has been read.
    spent: u64,
    /// Whether this is inside braces or a switch.
    pub(super) in_value: bool,
    /// Whether this is inside `nimber(...)`.
    pub(super) in_nimber: bool,
    /// Whether reading has failed for its depth.
    pub(super) overflowed: bool,
    /// The game whose rule this is in, between the arrow and the clauses.
    pub(super) leaving: Option<&'a str>,
    /// The start of the next token: space and comments are always skipped ahead.
    at: usize,
    /// The end of the last token.
    end: usize,
    depth: usize,
}

fn continues_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(source: &'a Source<'a>) -> Result<Cursor<'a>> {
        let text = source.text;
        if text.len() > MAX_LENGTH {
            return Err(Error::limit("the text is longer than the limit of 64 MiB"));
        }
        let mut cursor = Cursor {
            source,
            text,
            spent: 0,
            in_value: false,
            in_nimber: false,
            overflowed: false,
            leaving: None,
            at: 0,
            end: 0,
            depth: 0,
        };
        cursor.spend(COPIES_OF_TEXT * text.len() as u64)?;
        cursor.advance(0);
        Ok(cursor)
    }

    /// Counts the memory of a node that is about to be made. Every loop of a parser calls this.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<()> {
        let charges = self.spent / BYTES_PER_CHARGE;
        if (self.spent + bytes) / BYTES_PER_CHARGE > charges {
            self.source.charge(self.spent + bytes, self.at)?;
        }
        self.spent += bytes;
        Ok(())
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(crate) fn position(&self) -> usize {
        self.at
    }

    /// A cursor at an earlier token.
    pub(crate) fn rewound(&self, at: usize) -> Cursor<'a> {
        Cursor { at, end: at, ..self.clone() }
    }

    /// From `start` to the end of the last token.
    pub(crate) fn since(&self, start: usize) -> Span {
        start..self.end.max(start)
    }

    /// Whether no space lies between the last token and the next.
    pub(crate) fn touching(&self) -> bool {
        self.at == self.end
    }

    /// Whether `symbol` stands right before the next token.
    pub(super) fn touches(&self, symbol: &str) -> bool {
        self.text[..self.at].ends_with(symbol)
    }

    /// Whether a line break lies between the last token and the next.
    pub(crate) fn on_new_line(&self) -> bool {
        self.text[self.end..self.at].contains(['\n', '\r'])
    }

    pub(crate) fn at_end(&self) -> bool {
        self.at == self.text.len()
    }

    /// Takes a token of `length` bytes.
    pub(crate) fn advance(&mut self, length: usize) {
        self.end = self.at + length;
        let mut rest = &self.text[self.end..];
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            if !rest.starts_with('#') {
                break;
            }
            rest = &rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..];
        }
        self.at = self.text.len() - rest.len();
    }

    #[inline]
    fn length_of(&self, symbol: &str) -> Option<usize> {
        // Most tries fail at the first byte.
        let next = self.text.as_bytes().get(self.at)?;
        let may_match = !next.is_ascii() || symbol.as_bytes().first() == Some(next);
        may_match.then(|| self.matched_length(symbol))?
    }

    fn matched_length(&self, symbol: &str) -> Option<usize> {
        let rest = self.rest();
        if let Some(after) = rest.strip_prefix(symbol) {
            let is_word = symbol.starts_with(continues_word);
            return (!is_word || !after.starts_with(continues_word)).then_some(symbol.len());
        }
        let pasted =
            LOOKALIKES.iter().find(|(typed, like)| *typed == symbol && rest.starts_with(like));
        pasted.map(|(_, like)| like.len())
    }

    /// Whether a symbol, or a whole word, comes next.
    pub(crate) fn sees(&self, symbol: &str) -> bool {
        self.length_of(symbol).is_some()
    }

    /// Takes a symbol, or a whole word, if it comes next.
    pub(crate) fn eat(&mut self, symbol: &str) -> bool {
        self.length_of(symbol).map(|length| self.advance(length)).is_some()
    }

    pub(crate) fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// Takes the bracket that closes the one at `open`.
    pub(crate) fn close(&mut self, bracket: &str, open: usize) -> Result<()> {
        if self.eat(bracket) {
            return Ok(());
        }
        if self.at_end() {
            let opening = &self.text[open..=open];
            let error = Error::input(format!("this `{opening}` is never closed"));
            return Err(error.at(open..open + 1).with_hint(format!("add `{bracket}`")));
        }
        let error = self.expected(&format!("`{bracket}`"));
        let hint = self.sees_digit().then_some("put a comma between two numbers");
        Err(hint.or(self.foreign_word()).into_iter().fold(error, Error::with_hint))
    }

    pub(crate) fn sees_digit(&self) -> bool {
        self.rest().starts_with(|c: char| c.is_ascii_digit())
    }

    /// The letters, digits and underscores that come next.
    pub(crate) fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c| !continues_word(c)).unwrap_or(rest.len())]
    }

    /// Takes a name, if one comes next. Keywords are not names.
    pub(crate) fn name(&mut self) -> Option<Name> {
        let (start, word) = (self.at, self.word());
        if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') || KEYWORDS.contains(&word) {
            return None;
        }
        self.advance(word.len());
        Some(Name { text: word.to_owned(), span: self.since(start) })
    }

    /// The next word or character.
    pub(crate) fn next_span(&self) -> Span {
        let character = self.rest().chars().next().map_or(0, char::len_utf8);
        if self.at_end() {
            self.end..self.end
        } else {
            self.at..self.at + self.word().len().max(character)
        }
    }

    /// An error at the next token, which is not `wanted`.
    pub(crate) fn expected(&self, wanted: &str) -> Error {
        let span = self.next_span();
        let found = match &self.text[span.clone()] {
            "" => "the end".to_owned(),
            token => format!("`{}`", shorten(token, 30).replace(char::is_control, "\u{fffd}")),
        };
        Error::input(format!("expected {wanted}, found {found}")).at(span)
    }

    /// Counts one more level of nesting, until the enclosing [`nested`](Self::nested) returns.
    pub(crate) fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.too_deep(self.next_span()));
        }
        self.spend(EXPR_BYTES)
    }

    pub(super) fn too_deep(&mut self, span: Span) -> Error {
        self.overflowed = true;
        Error::input(format!("this is nested more than {MAX_DEPTH} levels deep")).at(span)
    }

    /// Parses something one level deeper.
    pub(crate) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let result = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        result
    }
}
