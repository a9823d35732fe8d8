//! Bytes to text, for every reader: UTF-8, or UTF-16 with a byte-order mark. Nothing is guessed.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::cursor::{Cursor, MAX_LENGTH};
use super::source::Source;
use crate::budget::Budget;
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

/// Text to be read through [`text`](Self::text) or [`notation`](Self::notation).
#[doc(hidden)]
#[derive(Default)]
pub struct Decoded {
    /// U+FFFD stands for each undecodable part, which can make two names one.
    pub lossy: String,
    pub damaged: bool,
}

impl Decoded {
    /// Decodes the whole of a file.
    pub fn new(bytes: Vec<u8>) -> Result<Decoded> {
        Decoded::leased(bytes, None)
    }

    /// As `UTF_8.decode`, which would bring every legacy table into the WebAssembly. `lease` pays
    /// for the copy that anything but sound UTF-8 needs.
    pub(super) fn leased(mut bytes: Vec<u8>, lease: Option<&mut Lease>) -> Result<Decoded> {
        let pay = |size: usize| lease.map_or(Ok(()), |lease| lease.grow(size as u64));
        let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        bytes.drain(..mark);
        if encoding == UTF_8 {
            let error = match String::from_utf8(bytes) {
                Ok(lossy) => return Ok(Decoded { lossy, damaged: false }),
                Err(error) => error,
            };
            pay(error.as_bytes().utf8_chunks().map(|part| part.valid().len() + 3).sum())?;
            let lossy = String::from_utf8_lossy(error.as_bytes()).into();
            return Ok(Decoded { lossy, damaged: true });
        }
        pay(bytes.len() / 2 * 3)?;
        let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
        let (pairs, odd) = bytes.as_chunks();
        let read = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
        let mut damaged = false;
        let read = read.chain(odd.iter().map(|_| None)).inspect(|one| damaged |= one.is_none());
        Ok(Decoded { lossy: read.map(|one| one.unwrap_or('\u{fffd}')).collect(), damaged })
    }

    /// Decodes each piece of a stream as it arrives. An empty piece is the end.
    pub fn stream() -> impl FnMut(&[u8]) -> Decoded {
        let mut decoder = UTF_8.new_decoder();
        move |piece| {
            let room = decoder.max_utf8_buffer_length(piece.len()).expect("a piece is short");
            let mut lossy = String::with_capacity(room);
            let (.., damaged) = decoder.decode_to_string(piece, &mut lossy, piece.is_empty());
            Decoded { lossy, damaged }
        }
    }

    /// The text, if all of it was decodable.
    pub fn text(self) -> Result<String> {
        self.check(0..self.lossy.len()).map(|()| self.lossy)
    }

    /// Rules or a position, whose comments may hold anything.
    pub fn notation(self) -> Result<String> {
        if self.lossy.len() > MAX_LENGTH || self.check(0..self.lossy.len()).is_err() {
            let meter = Meter::new(Budget::new());
            let source = Source::new(&self.lossy, &meter);
            let mut cursor = Cursor::new(&source)?;
            while !cursor.at_end() {
                let start = cursor.position();
                if cursor.quoted().map_err(|error| error.within(&self.lossy))?.is_none() {
                    cursor.advance(cursor.next_span().len());
                }
                self.check(cursor.since(start))?;
            }
        }
        Ok(self.lossy)
    }

    /// A zero byte is no text either: it is half of a character of UTF-16 without a mark.
    fn check(&self, span: std::ops::Range<usize>) -> Result<()> {
        let part = &self.lossy[span.clone()];
        let fault = if self.damaged { part.find(['\0', '\u{fffd}']) } else { part.find('\0') };
        let Some(at) = fault.map(|at| span.start + at) else { return Ok(()) };
        let hint = "save the file as UTF-8; a spreadsheet calls that \"CSV UTF-8\"";
        Err(Error::input("this is not UTF-8 text").with_hint(hint).at(at..at).within(&self.lossy))
    }
}
