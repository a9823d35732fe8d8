//! A list that threads read without a lock while another adds to it.

use std::sync::OnceLock;

use crate::budget::meter::Lease;
use crate::error::Result;

/// Each chunk is twice as long as the one before.
const FIRST_CHUNK: u64 = 16;

pub(super) struct Shelf<T>([OnceLock<Box<[OnceLock<T>]>>; 29]);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Shelf(std::array::from_fn(|_| OnceLock::new()))
    }
}

/// The chunk of an index, and the place in it.
#[inline]
fn locate(index: u32) -> (usize, usize) {
    let shifted = u64::from(index) + FIRST_CHUNK;
    ((shifted.ilog2() - FIRST_CHUNK.ilog2()) as usize, (shifted ^ 1 << shifted.ilog2()) as usize)
}

impl<T> Shelf<T> {
    /// Pays for a place. Callers take turns.
    pub(super) fn make_room(&self, index: u32, lease: &mut Lease) -> Result<()> {
        let (chunk, _) = locate(index);
        if self.0[chunk].get().is_none() {
            let length = FIRST_CHUNK << chunk;
            lease.grow(length * size_of::<OnceLock<T>>() as u64)?;
            self.0[chunk].get_or_init(|| (0..length).map(|_| OnceLock::new()).collect());
        }
        Ok(())
    }

    /// Fills an empty place that there is room for.
    pub(super) fn put(&self, index: u32, item: T) {
        let (chunk, place) = locate(index);
        self.0[chunk].get().map(|chunk| chunk[place].get_or_init(|| item));
    }
}

impl<T> std::ops::Index<u32> for Shelf<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        let (chunk, place) = locate(index);
        let item = self.0[chunk].get().and_then(|chunk| chunk[place].get());
        item.expect("an index is given out once its place is filled")
    }
}
