//! Text to be parsed, and what its syntax tree costs.

use std::cell::RefCell;

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// Text that is read under a budget. Keep it for as long as its tree, whose memory it holds.
pub(crate) struct Source<'a> {
    pub(super) text: &'a str,
    meter: &'a Meter,
    lease: RefCell<Lease>,
    /// The games that were named inside `nimber(...)`.
    pub(crate) asked: RefCell<Vec<String>>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(text: &'a str, meter: &'a Meter) -> Source<'a> {
        Source { text, meter, lease: meter.lease().into(), asked: RefCell::default() }
    }

    /// Charges `bytes` in all, for a tree that has been read up to `at`.
    #[cold]
    pub(super) fn charge(&self, bytes: u64, at: usize) -> Result<()> {
        let charged = self.meter.check().and_then(|()| self.lease.borrow_mut().resize(bytes));
        charged.map_err(|error| {
            error.after(format_args!("{at} of the text's {} bytes were read", self.text.len()))
        })
    }
}
