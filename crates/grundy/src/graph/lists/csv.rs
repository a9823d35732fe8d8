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
    joins: bool,
    /// Whether some bare name has followed its separator directly, and some after a space.
    spacings: [bool; 2],
    reader: Reader<Take<&'a [u8]>>,
    longest: u64,
    record: ByteRecord,
    cells: Vec<Cell<'a>>,
    lease: Lease,
}

fn reader(text: &str, delimiter: u8) -> Reader<Take<&[u8]>> {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes().take(0))
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        source: Source<'a>,
        stretch: Range<usize>,
        delimiter: u8,
        width: Option<usize>,
    ) -> Rows<'a> {
        // The crate skips a byte-order mark, which would shift every place.
        let text = source.text[stretch].trim_start_matches('\u{feff}');
        let (reader, stretch) = (reader(text, delimiter), source.span(text));
        let spare = (text.len() as u64 >= SHORT_ROW).then(|| source.meter.memory_left());
        let longest = (spare.unwrap_or(0) / BYTES_PER_BYTE).max(SHORT_ROW);
        let (record, cells, lease) = (ByteRecord::new(), Vec::new(), source.meter.lease());
        Rows {
            source,
            stretch,
            delimiter,
            width,
            joins: false,
            spacings: [false; 2],
            reader,
            longest,
            record,
            cells,
            lease,
        }
    }

    /// Where the next row starts.
    pub(super) fn offset(&self) -> usize {
        self.stretch.start + self.reader.position().byte() as usize
    }

    /// The next row that is neither blank nor a comment, without the empty cells at its end.
    pub(super) fn next(&mut self) -> Result<Option<&[Cell<'a>]>> {
        loop {
            let rest =
                self.source.text[self.offset()..self.stretch.end].trim_start_matches(['\r', '\n']);
            let start = self.stretch.end - rest.len();
            let is_comment = self.is_comment(rest, start);
            if is_comment && rest.lines().next().is_some_and(|line| line.contains('"')) {
                self.resume_after(start)?;
                continue;
            }
            self.reader.get_mut().set_limit(self.longest);
            if !self.reader.read_byte_record(&mut self.record).expect("a slice is always readable")
            {
                return Ok(None);
            } else if self.reader.get_ref().limit() == 0 {
                return Err(Error::limit("a row of the table is too long for the memory limit"));
            }
            self.source.meter.tick(self.record.len() as u64)?;
            if !is_comment {
                self.cut(start)?;
                if !self.cells.is_empty() {
                    return Ok(Some(&self.cells));
                }
            }
        }
    }

    /// Goes on from the end of the line that holds `comment`, in which a quote opens nothing.
    fn resume_after(&mut self, comment: usize) -> Result<()> {
        let rest = &self.source.text[comment..self.stretch.end];
        let rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        (self.reader, self.stretch) = (reader(rest, self.delimiter), self.source.span(rest));
        self.source.meter.tick(256)
    }

    /// In CSV, `#..,...` is two boards, and only what reads as a remark is a comment.
    fn is_comment(&self, rest: &str, start: usize) -> bool {
        let rest = rest.trim_start_matches(' ');
        if !rest.starts_with(['#', '%']) && !rest.starts_with("//") {
            return false;
        }
        let line = rest.lines().next().unwrap_or_default();
        let words = line.trim_start_matches(['#', '%', '/']);
        let is_wordy = words.trim_start_matches(' ').starts_with(char::is_alphanumeric);
        let remark = is_wordy && words.starts_with(' ');
        let cells = || line.split(char::from(self.delimiter));
        let is_comment = remark || cells().count() == 1 || self.width.is_none();
        let filled = cells().filter(|cell| !cell.is_empty()).count();
        if is_comment && (filled > 1 || !(remark || words.trim().is_empty())) {
            self.source.assume(start, COMMENT);
        } else if is_wordy && !is_comment {
            self.source.assume(start, "starts like a comment, and was read as a row");
        }
        is_comment
    }

    /// Finds each field in the text. The crate gives no places, and passes over a stray quote.
    fn cut(&mut self, mut start: usize) -> Result<()> {
        let (text, row_end, mut at) = (self.source.text, self.offset(), start);
        let mut comment = None;
        self.cells.clear();
        for (field, after) in self.record.iter().zip((0..self.record.len()).rev()) {
            let quoted = text.as_bytes().get(at) == Some(&b'"');
            let quotes = if quoted { 2 + field.iter().filter(|&&b| b == b'"').count() } else { 0 };
            let end = at + field.len() + quotes;
            let raw = text.get(start..end).filter(|_| end <= row_end).unwrap_or("\"");
            let name = raw.trim();
            at = end + 1;
            // To the crate, a quote after a space is text, so it has cut `, "a, b"` in two.
            if !quoted && after > 0 && name.starts_with('"') && !name[1..].ends_with('"') {
                continue;
            }
            let unclosed = || {
                Error::input("this quote is not closed at the end of its cell")
                    .with_hint("inside a name, write a quote twice")
                    .at(start..start + 1)
            };
            let is_bare = !name.starts_with('"');
            let remark = (is_bare && name.contains(['#', '/']))
                .then(|| name.find(" # ").or(name.find(" // ")));
            let (name, ends_row) = match (remark.flatten(), self.width) {
                (Some(remark), None) => (name[..remark].trim_end(), true),
                (Some(_), Some(_)) => {
                    self.source.assume(start, "has what may be a comment, read as part of a name");
                    (name, false)
                }
                (None, _) => (name, false),
            };
            let text = if is_bare { name.into() } else { unquoted(name).ok_or_else(unclosed)? };
            // One space after every comma is a habit of typing. After only some, it may be data.
            let follows = is_bare && !self.cells.is_empty() && self.delimiter != b'\t';
            let spaced = follows && raw.starts_with(' ');
            self.spacings[usize::from(spaced)] |= follows && !name.is_empty();
            let spaces = raw.len() - name.len() - usize::from(spaced);
            if is_bare && self.width.is_some() && (spaces > 0 || self.spacings == [true; 2]) {
                self.source
                    .assume(start, "has spaces around a name, which count only inside quotes");
            }
            self.lease.push(&mut self.cells, Cell { text, span: self.source.span(name) })?;
            if ends_row {
                self.source.assume(start, COMMENT);
                comment = Some(start);
                break;
            }
            start = at;
        }
        if let Some(comment) = comment.filter(|&at| text[at..row_end].contains('"')) {
            self.resume_after(comment)?;
        }
        while self.cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
        if self.delimiter != b'\t' {
            self.join_brackets();
        }
        Ok(())
    }

    /// Makes `(1, 2)` one name again, if every bracket of the row is closed. In CSV that is done only
    /// from the first row on that has too many cells.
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
        let start = self.cells[0].span.start;
        self.joins |= self.width.is_none_or(|width| self.cells.len() > width);
        if !self.joins {
            if self.cells.len() > 2 {
                self.source.assume(start, "has a separator inside brackets, which parts two cells");
            }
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
            self.source.assume(start, what);
        }
    }
}

/// The text between a pair of quotes, if every quote in it is doubled.
fn unquoted(cell: &str) -> Option<Cow<'_, str>> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains(['"', '\r']) {
        return Some(inner.into());
    }
    let paired = !inner.split("\"\"").any(|part| part.contains('"'));
    paired.then(|| inner.replace("\"\"", "\"").replace('\r', "").into())
}
