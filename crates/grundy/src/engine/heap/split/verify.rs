//! Shares the check of a run of guesses between threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::checker::{Checker, Refutation};
use super::witness::Search;
use crate::engine::cell::Cell;
use crate::engine::heap::simd::BLOCK;
use crate::error::Result;

/// The check of a run of guesses, which any number of threads can work on.
pub(super) struct Verification<'a, C> {
    search: Search<'a, C>,
    first: usize,
    /// How many heaps a thread takes at a time.
    share: usize,
    /// The start of the next share.
    next: AtomicUsize,
    /// No heap from here on needs checking.
    end: AtomicUsize,
}

impl<'a, C: Cell> Verification<'a, C> {
    /// Checks `search.values` from heap `first` on.
    pub(super) fn new(search: Search<'a, C>, first: usize) -> Self {
        let (next, end) = ((first / BLOCK * BLOCK).into(), search.values.len().into());
        let share = ((search.values.len() - first) / (16 * BLOCK)).clamp(1, 8) * BLOCK;
        Verification { search, first, share, next, end }
    }

    /// How many heaps no thread has taken yet.
    pub(super) fn untaken(&self) -> usize {
        self.end.load(Relaxed).saturating_sub(self.next.load(Relaxed))
    }

    /// Takes shares until none is left or one has a wrong guess. The first wrong guess of all is the
    /// least that any thread returns.
    pub(super) fn work(&self, checker: &mut Checker) -> Result<Option<Refutation>> {
        loop {
            let share = self.next.fetch_add(self.share, Relaxed);
            for block in (share..share + self.share).step_by(BLOCK) {
                let heaps = block.max(self.first)..self.end.load(Relaxed).min(block + BLOCK);
                if heaps.is_empty() {
                    return Ok(None);
                }
                self.search.meter.check()?;
                if let Some(refutation) = checker.check(self.search, heaps)? {
                    self.end.fetch_min(refutation.heap, Relaxed);
                    return Ok(Some(refutation));
                }
            }
        }
    }
}
