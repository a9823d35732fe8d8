//! A thread's own cache, in front of tables that need a lock.

use crate::budget::meter::{Lease, Meter};
use crate::engine::search::bits::Bits;
use crate::engine::search::table::hash;

/// Some recent results. It grows while it is often wrong and memory is plentiful.
pub(super) struct Recent<K, V> {
    slots: Vec<Option<(K, V)>>,
    misses: usize,
    lease: Option<Lease>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent { slots: Vec::new(), misses: 0, lease: None }
    }
}

impl<K: Bits, V: Copy> Recent<K, V> {
    const MOST_SLOTS: usize = 1 << 20;

    #[inline(always)]
    fn slot(&self, key: K) -> usize {
        (hash(key) >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<V> {
        let (held, value) = (*self.slots.get(self.slot(key))?)?;
        (held == key).then_some(value)
    }

    pub(super) fn put(&mut self, key: K, value: V, meter: &Meter) {
        self.misses += 1;
        if 2 * self.misses > self.slots.len() && self.slots.len() < Self::MOST_SLOTS {
            let length = (4 * self.slots.len()).max(64);
            let bytes = (length * size_of::<Option<(K, V)>>()) as u64;
            let lease = self.lease.get_or_insert_with(|| meter.lease());
            if meter.can_spare(32 * bytes) && lease.resize(bytes).is_ok() {
                let old = std::mem::replace(&mut self.slots, vec![None; length]);
                old.into_iter().flatten().for_each(|(key, value)| self.set(key, value));
            }
            self.misses = 0;
        }
        self.set(key, value);
    }

    fn set(&mut self, key: K, value: V) {
        let slot = self.slot(key);
        self.slots.get_mut(slot).map(|slot| slot.replace((key, value)));
    }
}
