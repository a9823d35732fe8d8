//! A hash table that compares whole keys and charges its memory to the budget.

use std::hash::{Hash, Hasher};

use hashbrown::{Equivalent, HashMap};

use super::meter::{Lease, Meter, out_of_memory};
use crate::error::Result;

pub(crate) struct Table<K, V> {
    entries: HashMap<K, V>,
    buckets: Lease,
    keys: Lease,
}

impl<K: Eq + Hash, V> Table<K, V> {
    pub(crate) fn new(meter: &Meter) -> Self {
        Table { entries: HashMap::new(), buckets: meter.lease(), keys: meter.lease() }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn get<Q: Hash + Equivalent<K> + ?Sized>(&self, key: &Q) -> Option<&V> {
        self.entries.get(key)
    }

    #[inline]
    pub(crate) fn get_mut<Q: Hash + Equivalent<K> + ?Sized>(&mut self, key: &Q) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    /// Adds a key that is not there yet.
    pub(crate) fn insert(&mut self, key: K, value: V) -> Result<()> {
        if self.entries.len() == self.entries.capacity() {
            // The table doubles, and the old one lives until the new one is filled.
            self.buckets.resize(3 * self.entries.allocation_size() as u64)?;
            self.entries.try_reserve(1).map_err(|_| out_of_memory())?;
            self.buckets.resize(self.entries.allocation_size() as u64)?;
        }
        if std::mem::needs_drop::<K>() {
            self.keys.grow(footprint(&key))?;
        }
        self.entries.insert(key, value);
        Ok(())
    }

    pub(crate) fn remove(&mut self, key: &K) {
        self.entries.remove(key);
        self.keys.shrink(footprint(key));
    }
}

/// The steps that one move from `position` counts for, since making it may copy the position.
#[inline]
pub(crate) fn steps_per_move<T: Hash>(position: &T) -> u64 {
    const BYTES_PER_STEP: u64 = 1024;
    1 + footprint(position) / BYTES_PER_STEP
}

/// Roughly the heap memory that a value owns.
///
/// A key feeds all of its data to its hasher, so counting those bytes measures any position
/// without asking its ruleset.
pub(crate) fn footprint<T: Hash>(value: &T) -> u64 {
    const ALLOCATOR_OVERHEAD: u64 = 16;
    struct Counter(u64);
    impl Hasher for Counter {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len() as u64;
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut counter = Counter(ALLOCATOR_OVERHEAD);
    value.hash(&mut counter);
    counter.finish()
}
