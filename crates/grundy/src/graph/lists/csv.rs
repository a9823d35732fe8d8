//! The rows of a table with commas, semicolons or tabs, as the `csv` crate cuts them.

use std::borrow::Cow;
use std::io::{Read, Take};
use std::ops::Range;

use csv::{ByteRecord, Reader, ReaderBuilder};

use super::{COMMENT, Cell};
use crate::budget::meter::Lease;
use crate::error::{Error, Result};
use crate::graph::Source;

/// A row of commas takes about this much memory for each of its bytes.
const BYTES_PER_BYTE: u64 = 64;

/// A row up to this long is read without asking how much memory there is.
const SHORT_ROW: u64 = 1 << 16;

pub(super) struct Rows<'a> {
    source: Source<'a>,
    stretch: Range<usize>,
    delimiter: u8,
    /// The number of columns, if an extension or a header has said that this is CSV. Otherwise it
    /// is a list, with comments and with brackets that hold names together.
    width: Option<usize>,
    reader: Reader<Take<&'a [u8]>>,
    longest: u64,
    record: ByteRecord,
    cells: Vec<Cell<'a>>,
    lease: Lease,
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        source: Source<'a>,
        stretch: Range<usize>,
        delimiter: u8,
        width: Option<usize>,
    ) -> Rows<'a> {
        // The crate skips a byte-order mark, which would shift every place.
        let text = source.text[stretch.clone()].trim_start_matches('\u{feff}');
        let mut builder = ReaderBuilder::new();
        let builder = builder.has_headers(false).flexible(true).delimiter(delimiter);
        let (reader, stretch) = (builder.from_reader(text.as_bytes().take(0)), source.span(text));
        let spare = (text.len() as u64 >= SHORT_ROW).then(|| source.meter.memory_left());
        let longest = (spare.unwrap_or(0) / BYTES_PER_BYTE).max(SHORT_ROW);
        let (record, cells, lease) = (ByteRecord::new(), Vec::new(), source.meter.lease());
        Rows { source, stretch, delimiter, width, reader, longest, record, cells, lease }
    }

    /// Where the next row starts.
    pub(super) fn offset(&self) -> usize {
        self.stretch.start + self.reader.position().byte() as usize
    }

    /// The next row that is neither blank nor a comment, without the empty cells at its end.
    pub(super) fn next(&mut self) -> Result<Option<&[Cell<'a>]>> {
        loop {
            let rest = &self.source.text[self.offset()..self.stretch.end];
            self.reader.get_mut().set_limit(self.longest);
            if !self.reader.read_byte_record(&mut self.record).expect("a slice is always readable")
            {
                return Ok(None);
            } else if self.reader.get_ref().limit() == 0 {
                return Err(Error::limit("a row of the table is too long for the memory limit"));
            }
            self.source.meter.tick(self.record.len() as u64)?;
            let start = self.stretch.end - rest.trim_start_matches(['\r', '\n']).len();
            if !self.is_comment(start) {
                self.cut(start)?;
                if !self.cells.is_empty() {
                    return Ok(Some(&self.cells));
                }
            }
        }
    }

    /// In CSV, `#..,...` is two boards, and only what reads as a remark is a comment.
    fn is_comment(&self, start: usize) -> bool {
        let line = self.source.text[start..self.offset()].trim_start_matches(' ');
        if !line.starts_with(['#', '%']) && !line.starts_with("//") {
            return false;
        }
        let words = line.trim_start_matches(['#', '%', '/']);
        let remark = words.starts_with(' ') && words[1..].starts_with(char::is_alphanumeric);
        let filled = self.record.iter().filter(|field| !field.is_empty()).count();
        let is_comment = remark || self.record.len() == 1 || self.width.is_none();
        if is_comment && (filled > 1 || !(remark || words.trim().is_empty())) {
            self.source.assume(start, COMMENT);
        }
        is_comment
    }

    /// Finds each field in the text. The crate gives no places, and passes over a stray quote.
    fn cut(&mut self, mut at: usize) -> Result<()> {
        let (text, row_end) = (self.source.text, self.offset());
        self.cells.clear();
        for field in &self.record {
            let quoted = text[at..].starts_with('"');
            let quotes = if quoted { 2 + field.iter().filter(|&&b| b == b'"').count() } else { 0 };
            let end = at + field.len() + quotes;
            let raw = text.get(at..end).filter(|_| end <= row_end).unwrap_or("\"");
            let name = raw.trim();
            let inner = name.strip_prefix('"').map(|rest| rest.strip_suffix('"'));
            let name_text: Cow<str> = match inner {
                None => name.into(),
                Some(Some(inner)) if !inner.contains(['"', '\r']) => inner.into(),
                Some(Some(inner)) if !inner.replace("\"\"", "").contains('"') => {
                    inner.replace("\"\"", "\"").replace('\r', "").into()
                }
                Some(_) => {
                    return Err(Error::input("this quote is not closed at the end of its cell")
                        .with_hint(
                            "double a quote inside a name, and put no space before the first",
                        )
                        .at(at..at + 1));
                }
            };
            let usual =
                if self.cells.is_empty() { raw } else { raw.strip_prefix(' ').unwrap_or(raw) };
            if inner.is_none() && !name.is_empty() && usual != name && self.width.is_some() {
                self.source.assume(at, "has spaces around a name, which count only inside quotes");
            }
            let remark = name.find(" # ").or(name.find(" // "));
            let remark = remark.filter(|_| inner.is_none() && self.width.is_none());
            let name = remark.map_or(name, |remark| name[..remark].trim_end());
            let text = if remark.is_some() { name.into() } else { name_text };
            self.lease.push(&mut self.cells, Cell { text, span: self.source.span(name) })?;
            if remark.is_some() {
                self.source.assume(at, COMMENT);
                break;
            }
            at = end + 1;
        }
        while self.cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        if self.delimiter != b'\t' && self.width.is_none_or(|width| self.cells.len() > width) {
            self.join_brackets();
        }
        Ok(())
    }

    /// Makes `(1, 2)` one name again, if every bracket of the row is closed.
    fn join_brackets(&mut self) {
        let text = self.source.text;
        let step = |byte| i64::from(b"([{".contains(&byte)) - i64::from(b")]}".contains(&byte));
        let opened = |cell: &Cell| match &text[cell.span.clone()] {
            raw if raw.starts_with('"') => 0,
            raw => raw.bytes().map(step).sum(),
        };
        let depth = |depth: i64, cell| Some(depth + opened(cell)).filter(|&depth| depth >= 0);
        if self.cells.iter().all(|cell| opened(cell) == 0)
            || self.cells.iter().try_fold(0, depth) != Some(0)
        {
            return;
        }
        let mut depth = opened(&self.cells[0]);
        self.cells.dedup_by(|cell, before| {
            let inside = depth > 0;
            depth += opened(cell);
            if inside {
                before.span.end = cell.span.end;
                before.text = text[before.span.clone()].into();
            }
            inside
        });
        if self.width.is_some() || self.cells.len() == 1 {
            let what = "has a separator inside brackets, which was taken for part of a name";
            self.source.assume(self.cells[0].span.start, what);
        }
    }
}
