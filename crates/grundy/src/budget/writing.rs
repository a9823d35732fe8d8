//! Notation written out in full, under the budget.

use std::fmt::{self, Write};

use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};
use crate::text::LONGEST_TEXT;

/// The budget is charged this much at a time, so a short text leaves it alone.
const BYTES_PER_CHARGE: usize = 16 << 10;

/// This much is part of the finished answer, which the memory limit leaves out.
const FREE_BYTES: usize = 64 << 10;

struct Page<'a> {
    text: String,
    what: &'a str,
    meter: &'a Meter,
    lease: Lease,
    refusal: Option<Error>,
}

impl Page<'_> {
    #[cold]
    fn charge(&mut self, length: usize) -> Result<()> {
        let what = self.what;
        if length > LONGEST_TEXT {
            return Err(Error::limit(format!("{what} takes more than 64 MiB to write down")));
        }
        let bytes = length.saturating_sub(FREE_BYTES) as u64;
        let charged = self.meter.check().and_then(|()| self.lease.resize(bytes));
        charged.map_err(|error| error.after(format_args!("{what} was being written down")))
    }
}

impl Write for Page<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let length = self.text.len() + piece.len();
        if length > LONGEST_TEXT || length / BYTES_PER_CHARGE > self.text.len() / BYTES_PER_CHARGE {
            self.refusal = self.charge(length).err();
        }
        if self.refusal.is_some() {
            return Err(fmt::Error);
        }
        self.text.push_str(piece);
        Ok(())
    }
}

/// All the text of `value`, which errors call `what`.
pub(crate) fn written(value: &impl fmt::Display, what: &str, meter: &Meter) -> Result<String> {
    let mut page = Page { text: String::new(), what, meter, lease: meter.lease(), refusal: None };
    match (write!(page, "{value}"), page.refusal) {
        (_, Some(refusal)) => Err(refusal),
        (Err(_), None) => Err(Error::unsupported(format!("{what} could not be written down"))),
        (Ok(()), None) => Ok(page.text),
    }
}
