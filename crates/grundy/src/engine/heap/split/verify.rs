//! Checks guessed values. A guess is right if every rare value below it is an option.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bitmaps::lanes_of;
use super::space::Space;
use super::witness::{Search, Witnesses};
use crate::engine::heap::simd::{BLOCK, Lanes};
use crate::engine::heap::values::Cell;
use crate::error::Result;

/// The heaps that a thread takes at a time.
const SHARE: usize = 8 * BLOCK;

/// A heap with no option worth `value`, which is rare and below its guess. If the heaps before it
/// are right, that is its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Refutation {
    pub(super) heap: usize,
    pub(super) value: usize,
}

/// The check of a run of guesses, which any number of threads can work on.
pub(super) struct Verification<'a, C> {
    search: Search<'a, C>,
    space: Space,
    first: usize,
    /// The start of the next share.
    next: AtomicUsize,
    /// No heap from here on needs checking.
    end: AtomicUsize,
}

impl<'a, C: Cell> Verification<'a, C> {
    /// Checks `search.values` from heap `first` on.
    pub(super) fn new(search: Search<'a, C>, space: Space, first: usize) -> Self {
        let (next, end) = ((first / BLOCK * BLOCK).into(), search.values.len().into());
        Verification { search, space, first, next, end }
    }

    /// How many heaps no thread has taken yet.
    pub(super) fn untaken(&self) -> usize {
        self.end.load(Relaxed).saturating_sub(self.next.load(Relaxed))
    }

    /// Takes shares until none is left or one has a wrong guess. The first wrong guess of all is the
    /// least that any thread returns.
    pub(super) fn work(&self, witnesses: &mut Witnesses) -> Result<Option<Refutation>> {
        loop {
            let share = self.next.fetch_add(SHARE, Relaxed);
            self.search.meter.check()?;
            for block in (share..share + SHARE).step_by(BLOCK) {
                let heaps = block.max(self.first)..self.end.load(Relaxed).min(block + BLOCK);
                if heaps.is_empty() {
                    return Ok(None);
                }
                if let Some(refutation) = self.check_block(block, heaps, witnesses)? {
                    self.end.fetch_min(refutation.heap, Relaxed);
                    return Ok(Some(refutation));
                }
            }
        }
    }

    fn check_block(
        &self,
        block: usize,
        heaps: Range<usize>,
        witnesses: &mut Witnesses,
    ) -> Result<Option<Refutation>> {
        const EVEN: u64 = u64::MAX / 3;
        witnesses.advance(self.search.values, block);
        let mut refutation = None;
        // The heaps still in question whose guesses are above `value`.
        let mut above = lanes_of(heaps, block);
        for value in 0.. {
            above
                .iter_mut()
                .zip(witnesses.bitmaps.holders(value))
                .for_each(|(a, held)| *a &= !held);
            if above == Lanes::default() {
                break;
            }
            let rare_at = |heap| u64::from(self.space.is_rare(value, heap)) * (EVEN << heap);
            let rare = rare_at(0) | rare_at(1);
            if rare == 0 {
                continue;
            }
            let mut unseen = above.map(|word| word & rare);
            witnesses.strike(value, &mut unseen);
            while let Some(word) = unseen.iter().position(|&word| word != 0) {
                let heap = block + 64 * word + unseen[word].trailing_zeros() as usize;
                unseen[word] &= unseen[word] - 1;
                if !witnesses.search(self.search, heap, value, &mut unseen)? {
                    refutation = Some(Refutation { heap, value });
                    let before = lanes_of(block..heap, block);
                    above.iter_mut().zip(before).for_each(|(a, before)| *a &= before);
                    break;
                }
            }
        }
        Ok(refutation)
    }
}
