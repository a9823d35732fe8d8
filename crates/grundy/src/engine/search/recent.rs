//! The nimbers that one thread has met lately.
//!
//! Most positions are settled by one option whose nimber is known, and most often it was met
//! lately. Looking here first, in the processor's cache, spares most waits for the large table.

use std::hint::select_unpredictable;

use super::bits::Bits;
use crate::budget::meter::{Lease, Meter};

const SLOTS: usize = 1 << 14;

/// Stands for a nimber that is not known. It is a bit that no nimber has, so that look-ups can be
/// combined without a branch.
pub(super) const UNKNOWN: u32 = 1 << 31;

pub(super) struct Recent<K> {
    slots: Box<[(K, u32); SLOTS]>,
    _lease: Lease,
}

impl<K: Bits> Recent<K> {
    /// `None` if memory is short, since the table makes better use of it.
    pub(super) fn new(meter: &Meter) -> Option<Recent<K>> {
        let (mut lease, bytes) = (meter.lease(), (SLOTS * size_of::<(K, u32)>()) as u64);
        if meter.memory_left() < 8 * bytes {
            return None;
        }
        lease.resize(bytes).ok()?;
        let mut slots = Vec::new();
        slots.try_reserve_exact(SLOTS).ok()?;
        slots.resize(SLOTS, (K::NONE, UNKNOWN));
        Some(Recent { slots: slots.try_into().ok()?, _lease: lease })
    }

    #[inline(always)]
    fn index(key: K) -> usize {
        let folded = key.wide() as u64 ^ ((key.wide() >> 64) as u64).rotate_left(5);
        (folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOTS.ilog2())) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> u32 {
        let (known, nimber) = self.slots[Self::index(key)];
        select_unpredictable(known == key, nimber, UNKNOWN)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: K, nimber: u32) {
        self.slots[Self::index(key)] = (key, nimber);
    }
}
