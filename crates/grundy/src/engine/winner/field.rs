//! What the search for a winner asks of the parts whose values are not known.

use super::rests::{Rest, Rests};
use crate::budget::meter::{Lease, Meter};
use crate::engine::partizan::Form;
use crate::engine::search::bits::Bits;
use crate::engine::search::table::hash;
use crate::engine::stop::Tried;
use crate::error::Result;
use crate::value::{Play, Player};

/// A position in the search: the key of its hard parts, and the value of the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State<K> {
    pub(super) key: K,
    pub(super) rest: Rest,
}

pub(super) trait Field: Sync {
    /// It is [`Bits::NONE`] when there is no hard part.
    type Key: Bits;
    /// What one thread remembers for itself.
    type Notes: Default + Send;

    /// Whether a line of play might come back to a position.
    const MAY_CYCLE: bool;

    /// The name in reports of progress.
    fn name(&self) -> &str;

    /// Passes on each move of `mover`, in a code of the field's own, with its merit.
    fn moves(
        &self,
        key: Self::Key,
        mover: Player,
        desk: &mut Desk<Self::Notes>,
        add: impl FnMut(Self::Key, i32),
    ) -> Tried<()>;

    /// What one of those moves leaves.
    fn after(
        &self,
        from: State<Self::Key>,
        code: Self::Key,
        desk: &mut Desk<Self::Notes>,
    ) -> Tried<State<Self::Key>>;

    /// The key under which the table files a position, which those with its game tree may share.
    fn filed(&self, key: Self::Key) -> Self::Key {
        key
    }

    /// Whether it pays to look up every option before one is searched.
    fn looks_ahead(&self, key: Self::Key) -> bool;

    /// Whether `mover` has won, if the game has ended by a rule of its own.
    fn ending(&self, _key: Self::Key, _mover: Player) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Whether the game's own bounds show that `player` wins under normal play.
    fn surely_wins(
        &self,
        _state: State<Self::Key>,
        _player: Player,
        _starts: bool,
        _: &mut Desk<Self::Notes>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// A position in a message.
    fn show(&self, _key: Self::Key) -> String {
        String::new()
    }
}

/// What one thread works with.
pub(super) struct Desk<'a, N> {
    pub(super) rests: &'a Rests,
    pub(super) meter: &'a Meter,
    pub(super) play: Play,
    pub(super) own: &'a mut Own<N>,
}

/// What a thread keeps from one round to the next, so that it seldom waits for the others.
#[derive(Default)]
pub(super) struct Own<N> {
    sums: Recent<u64, Rest>,
    pub(super) notes: N,
}

impl<N> Desk<'_, N> {
    #[inline(always)]
    pub(super) fn add(&mut self, rest: Rest, form: Form) -> Result<Rest> {
        let key = u64::from(rest.index()) << 32 | u64::from(form.index());
        match self.own.sums.get(key) {
            Some(sum) => Ok(sum),
            None => self.add_anew(key, rest, form),
        }
    }

    #[inline(never)]
    fn add_anew(&mut self, key: u64, rest: Rest, form: Form) -> Result<Rest> {
        let sum = self.rests.write(self.meter, |writer| writer.add(rest, form))?;
        self.own.sums.put(key, sum, self.meter);
        Ok(sum)
    }
}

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
