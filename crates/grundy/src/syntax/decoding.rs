//! Bytes to text, for every reader: UTF-8, or UTF-16 with a byte-order mark. Nothing is guessed.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::UTF_8;
use hashbrown::HashMap;

use super::cursor::{Cursor, MAX_LENGTH};
use super::source::Source;
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};

/// Text to be read through [`text`](Self::text) or [`notation`](Self::notation).
#[doc(hidden)]
#[derive(Default)]
pub struct Decoded<'a> {
    /// U+FFFD stands for each undecodable part, which can make two names one.
    pub lossy: Cow<'a, str>,
    pub damaged: bool,
}

impl<'a> Decoded<'a> {
    /// Decodes the whole of a file.
    pub fn new(bytes: &'a [u8]) -> Decoded<'a> {
        let (lossy, _, damaged) = UTF_8.decode(bytes);
        Decoded { lossy, damaged }
    }

    /// Decodes each piece of a stream as it arrives. An empty piece is the end.
    pub fn stream() -> impl FnMut(&[u8]) -> Decoded<'static> {
        let mut decoder = UTF_8.new_decoder();
        move |piece| {
            let room = decoder.max_utf8_buffer_length(piece.len()).expect("a piece is short");
            let mut lossy = String::with_capacity(room);
            let (.., damaged) = decoder.decode_to_string(piece, &mut lossy, piece.is_empty());
            Decoded { lossy: lossy.into(), damaged }
        }
    }

    /// The text, if all of it was decodable.
    pub fn text(self) -> Result<Cow<'a, str>> {
        self.check(0..self.lossy.len()).map(|()| self.lossy)
    }

    /// A position, whose comments may hold anything.
    pub fn notation(self) -> Result<Cow<'a, str>> {
        self.outside_comments(|span| self.check(span)).map(|()| self.lossy)
    }

    /// A rule file. Stored ones keep opening, so quoted names may hold undecodable bytes too,
    /// unless that makes two of them one.
    pub fn rules(bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        fn foreign_words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
            words.filter(|word| !word.is_ascii())
        }
        let (decoded, mut spellings) = (Decoded::new(bytes), HashMap::new());
        let text = decoded.lossy.as_bytes();
        let place = |word: &[u8]| word.as_ptr().addr() - text.as_ptr().addr();
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let mut words = foreign_words(text).zip(foreign_words(unmarked)).peekable();
        decoded.outside_comments(|quoted| {
            while let Some((read, written)) = words.next_if(|(read, _)| place(read) < quoted.end) {
                if place(read) > quoted.start
                    && *spellings.entry(read).or_insert(written) != written
                {
                    decoded.check(quoted.clone())?;
                }
            }
            Ok(())
        })?;
        drop((words, spellings));
        Ok(decoded.lossy)
    }

    /// Checks the notation, but for its comments and what is `quoted`.
    fn outside_comments(&self, mut quoted: impl FnMut(Range<usize>) -> Result<()>) -> Result<()> {
        if self.lossy.len() > MAX_LENGTH || self.check(0..self.lossy.len()).is_err() {
            let meter = Meter::new(Budget::new());
            let source = Source::new(&self.lossy, &meter);
            let mut cursor = Cursor::new(&source)?;
            while !cursor.at_end() {
                let start = cursor.position();
                if cursor.quoted().map_err(|error| error.within(&self.lossy))?.is_some() {
                    quoted(cursor.since(start))?;
                } else {
                    cursor.advance(cursor.next_span().len());
                    self.check(cursor.since(start))?;
                }
            }
        }
        Ok(())
    }

    /// A zero byte is no text either: it is half of a character of UTF-16 without a mark.
    fn check(&self, span: Range<usize>) -> Result<()> {
        let part = &self.lossy[span.clone()];
        let fault = if self.damaged { part.find(['\0', '\u{fffd}']) } else { part.find('\0') };
        let Some(at) = fault.map(|at| span.start + at) else { return Ok(()) };
        let hint = "save the file as UTF-8; a spreadsheet calls that \"CSV UTF-8\"";
        Err(Error::input("this is not UTF-8 text").with_hint(hint).at(at..at).within(&self.lossy))
    }
}
