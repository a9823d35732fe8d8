//! Cuts the lines of a list into words and the marks that may separate them.
//!
//! Which marks do separate depends on the file: a colon is part of a name beside an arrow. So a
//! name is a run of tokens, and its text is the stretch of the file that they cover.

use std::borrow::Cow;
use std::ops::Range;

use crate::budget::meter::Lease;
use crate::error::{Error, Result};
use crate::graph::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Plain text. Whatever stands in brackets is part of it, so `(2, 3)` is one word.
    Word,
    Quoted,
    Tab,
    Comma,
    Semicolon,
    Colon,
    Dash,
    Arrow,
    BackArrow,
    TwoWayArrow,
}

impl Mark {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Mark::Word | Mark::Quoted)
    }

    pub(super) fn is_arrow(self) -> bool {
        matches!(self, Mark::Arrow | Mark::BackArrow | Mark::TwoWayArrow)
    }

    /// Whether the mark separates the items of a list.
    pub(super) fn is_comma(self) -> bool {
        matches!(self, Mark::Comma | Mark::Semicolon)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) mark: Mark,
    pub(super) start: u32,
    pub(super) end: u32,
}

pub(super) type Run<'t> = &'t [Token];

/// The bytes that some tokens cover.
#[inline]
pub(super) fn span(run: &[Token]) -> Range<usize> {
    run.first().map_or(0, |token| token.start as usize)..run.last().map_or(0, |t| t.end as usize)
}

/// A run without the tokens that `unwanted` picks at either end.
#[inline]
pub(super) fn trim(mut run: &[Token], unwanted: impl Fn(Mark) -> bool) -> &[Token] {
    while let [first, rest @ ..] = run
        && unwanted(first.mark)
    {
        run = rest;
    }
    while let [rest @ .., last] = run
        && unwanted(last.mark)
    {
        run = rest;
    }
    run
}

/// The parts of a run between the marks that `separates` picks, some of them empty.
#[inline]
pub(super) fn split(
    run: &[Token],
    separates: impl Fn(Mark) -> bool + Clone,
) -> impl Iterator<Item = &[Token]> + Clone {
    run.split(move |token| separates(token.mark)).map(|part| trim(part, |mark| mark == Mark::Tab))
}

/// The parts of a run between spaces and tabs.
#[inline]
pub(super) fn words(run: &[Token]) -> impl Iterator<Item = &[Token]> + Clone {
    run.chunk_by(|a, b| a.end == b.start && a.mark != Mark::Tab && b.mark != Mark::Tab)
        .filter(|word| word[0].mark != Mark::Tab)
}

/// The text of a run, without the quotes if it is quoted.
#[inline]
pub(super) fn text_of<'a>(text: &'a str, run: &[Token]) -> Cow<'a, str> {
    let raw = &text[span(run)];
    match run {
        [Token { mark: Mark::Quoted, .. }] => {
            let inner = &raw[1..raw.len() - 1];
            if inner.contains(['"', '\r']) {
                inner.replace("\"\"", "\"").replace('\r', "").into()
            } else {
                inner.into()
            }
        }
        _ => raw.into(),
    }
}

/// Bytes that never end a word.
const PLAIN: [bool; 256] = {
    let mut plain = [true; 256];
    // 0xC2, 0xE2, 0xE3 and 0xEF start the wide spaces, dashes and arrows.
    let special = b" \t\r\n,;:-=<>([{\xC2\xE2\xE3\xEF";
    let mut at = 0;
    while at < special.len() {
        plain[special[at] as usize] = false;
        at += 1;
    }
    plain
};

/// Longer spellings come before their prefixes. `None` is a space.
const SPELLINGS: [(&str, Option<Mark>); 21] = [
    (">", Some(Mark::Arrow)),
    ("->", Some(Mark::Arrow)),
    ("-->", Some(Mark::Arrow)),
    ("--", Some(Mark::Dash)),
    ("-", Some(Mark::Dash)),
    ("=>", Some(Mark::Arrow)),
    ("<->", Some(Mark::TwoWayArrow)),
    ("<-->", Some(Mark::TwoWayArrow)),
    ("<=>", Some(Mark::TwoWayArrow)),
    ("<--", Some(Mark::BackArrow)),
    ("<-", Some(Mark::BackArrow)),
    ("→", Some(Mark::Arrow)),
    ("⇒", Some(Mark::Arrow)),
    ("←", Some(Mark::BackArrow)),
    ("↔", Some(Mark::TwoWayArrow)),
    ("–", Some(Mark::Dash)),
    ("—", Some(Mark::Dash)),
    ("，", Some(Mark::Comma)),
    ("\u{a0}", None),
    ("\u{3000}", None),
    ("\u{feff}", None),
];

/// Reads the lines that hold more than comments and separators.
pub(super) struct Lines<'a> {
    source: Source<'a>,
    /// The text up to the end of the stretch being read.
    bytes: &'a [u8],
    at: usize,
    /// No bracket opened before this byte is ever closed, so none is searched for twice.
    unclosed_until: usize,
    tokens: Vec<Token>,
    lease: Lease,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: Source<'a>, stretch: Range<usize>) -> Lines<'a> {
        Lines {
            source,
            bytes: &source.text.as_bytes()[..stretch.end],
            at: stretch.start,
            unclosed_until: 0,
            tokens: Vec::new(),
            lease: source.meter.lease(),
        }
    }

    /// Where the next line starts.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    pub(super) fn next(&mut self) -> Result<Option<&[Token]>> {
        while self.at < self.bytes.len() {
            self.read_line()?;
            if self.tokens.iter().any(|token| !token.mark.is_comma() && token.mark != Mark::Tab) {
                return Ok(Some(&self.tokens));
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> Result<()> {
        self.tokens.clear();
        while let Some(&byte) = self.bytes.get(self.at) {
            self.source.meter.tick(1)?;
            let start = self.at;
            let (mark, end) = match byte {
                b'\n' => {
                    self.at += 1;
                    break;
                }
                b'#' | b'/' | b'%' if self.starts_comment() => (None, self.comment_end()),
                b'"' | b'\'' => match self.quote_end()? {
                    Some(end) => (Some(Mark::Quoted), end),
                    None => (Some(Mark::Word), self.word_end()),
                },
                _ => match self.mark_at(start) {
                    Some((mark, length)) => (mark, start + length),
                    None => (Some(Mark::Word), self.word_end()),
                },
            };
            self.at = end;
            if let Some(mark) = mark {
                let token = Token { mark, start: start as u32, end: end as u32 };
                self.lease.push(&mut self.tokens, token)?;
            }
        }
        Ok(())
    }

    /// The mark or space at a byte, and its length.
    #[inline]
    fn mark_at(&self, at: usize) -> Option<(Option<Mark>, usize)> {
        match self.bytes[at] {
            byte if PLAIN[usize::from(byte)] => None,
            b' ' | b'\r' | b'\n' => Some((None, 1)),
            b'\t' => Some((Some(Mark::Tab), 1)),
            b',' => Some((Some(Mark::Comma), 1)),
            b';' => Some((Some(Mark::Semicolon), 1)),
            b':' => Some((Some(Mark::Colon), 1)),
            _ => SPELLINGS
                .iter()
                .find(|(spelling, _)| self.bytes[at..].starts_with(spelling.as_bytes()))
                .map(|&(spelling, mark)| (mark, spelling.len())),
        }
    }

    fn line_end(&self, from: usize) -> usize {
        from + self.bytes[from..].iter().take_while(|&&byte| byte != b'\n').count()
    }

    /// `#`, `//` and `%` start a comment line. The first two also end a line, but not in `Room #1`.
    fn starts_comment(&self) -> bool {
        let first = self.tokens.iter().rev().all(|token| token.mark == Mark::Tab);
        let spaced = first || self.bytes[self.at - 1].is_ascii_whitespace();
        match self.bytes[self.at..] {
            [b'%', ..] | [b'#', b'0'..=b'9', ..] => first,
            [b'#', ..] | [b'/', b'/', ..] => spaced,
            _ => false,
        }
    }

    /// Notes a comment that could be data, such as the boards `#.. ...`.
    fn comment_end(&self) -> usize {
        let end = self.line_end(self.at);
        let comment = self.source.text[self.at..end].trim_start_matches(['#', '%', '/']);
        let names = comment.split([' ', '\t', ',', ';', '>']).filter(|name| name.trim() != "-");
        let could_be_arc = names.filter(|name| !name.trim().is_empty()).count() == 2;
        let tight = comment.starts_with(|c: char| !c.is_whitespace());
        if tight && (could_be_arc || !self.tokens.is_empty()) {
            self.source.assume(self.at, super::COMMENT);
        }
        end
    }

    /// The end of the quoted name that starts here, or `None` if this is an apostrophe or inch mark.
    fn quote_end(&self) -> Result<Option<usize>> {
        let quote = self.bytes[self.at];
        let mut at = self.at + 1;
        while let Some(&byte) = self.bytes.get(at) {
            at += 1;
            if byte == b'"' && quote == b'"' && self.bytes.get(at) == Some(&b'"') {
                at += 1;
            } else if byte == quote && (at == self.bytes.len() || self.mark_at(at).is_some()) {
                return Ok(Some(at));
            } else if byte == quote || (byte == b'\n' && quote == b'\'') {
                break;
            }
        }
        let inside_a_name = self.tokens.last().is_some_and(|token| token.mark == Mark::Word);
        if quote == b'\'' || (inside_a_name && self.bytes[at - 1] == quote) {
            return Ok(None);
        }
        Err(Error::input("this quote is not closed at the end of its name")
            .at(self.at..self.at + 1))
    }

    #[inline]
    fn word_end(&mut self) -> usize {
        let mut at = self.at;
        loop {
            at += self.bytes[at..].iter().take_while(|&&byte| PLAIN[usize::from(byte)]).count();
            match self.bytes.get(at) {
                Some(b'(' | b'[' | b'{') => at = self.bracket_end(at).unwrap_or(at + 1),
                Some(_) if self.mark_at(at).is_none() => at += 1,
                _ => return at,
            }
        }
    }

    fn bracket_end(&mut self, open: usize) -> Option<usize> {
        if open < self.unclosed_until {
            return None;
        }
        let (mut depth, mut quoted) = (0usize, false);
        for (at, &byte) in self.bytes.iter().enumerate().skip(open) {
            match byte {
                b'\n' => break,
                b'"' => quoted = !quoted,
                b'(' | b'[' | b'{' if !quoted => depth += 1,
                b')' | b']' | b'}' if !quoted && depth == 1 => return Some(at + 1),
                b')' | b']' | b'}' if !quoted => depth -= 1,
                _ => {}
            }
        }
        self.unclosed_until = self.line_end(open);
        None
    }
}
