//! Random choices that are the same for a seed on every platform.

use std::ops::RangeBounds;

use derive_more::{Deref, DerefMut};
use fastrand::Rng;

/// An [`Rng`], but for the methods whose results depend on the width of `usize`.
#[derive(Deref, DerefMut)]
pub(crate) struct Dice(Rng);

impl Dice {
    pub(crate) fn with_seed(seed: u64) -> Dice {
        Dice(Rng::with_seed(seed))
    }

    pub(crate) fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let [start, end] =
            [range.start_bound(), range.end_bound()].map(|end| end.map(|&n| n as u64));
        self.0.u64((start, end)) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.usize(..=last)));
    }
}
