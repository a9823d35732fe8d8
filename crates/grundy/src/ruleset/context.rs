//! What an engine has at hand during one request: the meter, and the solver's tables.

use std::any::{Any, TypeId};
use std::sync::Arc;

use hashbrown::HashMap;

use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::value::Method;

/// A ruleset behind a pointer, whose address tells it from every other.
pub(crate) type Owner = Arc<dyn Any + Send + Sync>;

type Kept = Box<dyn Any + Send + Sync>;

/// Every table that a solver keeps between requests, by owner and type.
#[derive(Default)]
pub(crate) struct Store {
    slots: HashMap<(usize, TypeId), Slot>,
}

struct Slot {
    table: Option<Kept>,
    /// Held so that no other ruleset can take the address while the table exists.
    _owner: Option<Owner>,
    /// Pays for the slot and its ruleset, of which a family may make millions.
    _lease: Lease,
}

impl Store {
    fn key(owner: Option<&Owner>, kind: TypeId) -> (usize, TypeId) {
        (owner.map_or(0, |owner| Arc::as_ptr(owner).addr()), kind)
    }

    fn take(&mut self, owner: Option<&Owner>, kind: TypeId) -> Option<Kept> {
        self.slots.get_mut(&Store::key(owner, kind))?.table.take()
    }

    fn put(&mut self, owner: Option<Owner>, kind: TypeId, table: Kept, meter: &Meter) {
        const SLOT_BYTES: usize = 512;
        let slot = self.slots.entry(Store::key(owner.as_ref(), kind)).or_insert_with(|| {
            let mut lease = meter.lease();
            // With no room for this, the next table that grows reports the limit.
            let _ = lease.grow((SLOT_BYTES + size_of_val(&*table)) as u64);
            Slot { table: None, _owner: owner, _lease: lease }
        });
        slot.table = Some(table);
    }
}

/// The request that a ruleset's optional methods work for.
pub struct Context<'a> {
    pub(crate) meter: &'a Meter,
    store: &'a mut Store,
    owner: Option<Owner>,
    /// How everything found so far is known.
    pub(crate) method: Method,
    /// Set by a shortcut that stopped looking for moves before it had found them all.
    pub(crate) moves_missed: bool,
}

impl<'a> Context<'a> {
    pub(crate) fn new(meter: &'a Meter, store: &'a mut Store) -> Context<'a> {
        Context { meter, store, owner: None, method: Method::Theorem, moves_missed: false }
    }

    /// Counts `steps` of work, and fails if the request is out of time or cancelled.
    pub fn tick(&self, steps: u64) -> Result<()> {
        self.meter.tick(steps)
    }

    /// Records that the answer rests on more than a theorem.
    pub fn rely_on(&mut self, method: Method) {
        self.method = self.method.max(method);
    }

    /// Runs `work` with `owner` as the ruleset whose tables [`table`](Self::table) finds.
    pub(crate) fn for_owner<T>(&mut self, owner: Owner, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.owner.replace(owner);
        let result = work(self);
        self.owner = outer;
        result
    }

    /// Lends the current ruleset's table of type `T` to `work`, making it on first use.
    pub(crate) fn table<T: Any + Send + Sync, U>(
        &mut self,
        make: impl FnOnce(&Meter) -> T,
        work: impl FnOnce(&mut T, &mut Self) -> U,
    ) -> U {
        self.lend(self.owner.clone(), make, work)
    }

    /// Like [`table`](Self::table), for a table that all rulesets share.
    pub(crate) fn shared_table<T: Any + Send + Sync, U>(
        &mut self,
        make: impl FnOnce(&Meter) -> T,
        work: impl FnOnce(&mut T, &mut Self) -> U,
    ) -> U {
        self.lend(None, make, work)
    }

    /// The table leaves the store while it is lent, so a nested call for it gets an empty one.
    fn lend<T: Any + Send + Sync, U>(
        &mut self,
        owner: Option<Owner>,
        make: impl FnOnce(&Meter) -> T,
        work: impl FnOnce(&mut T, &mut Self) -> U,
    ) -> U {
        let kept = self.store.take(owner.as_ref(), TypeId::of::<T>());
        let kept = kept.and_then(|table| table.downcast::<T>().ok());
        let mut table = kept.unwrap_or_else(|| Box::new(make(self.meter)));
        let result = work(&mut table, self);
        self.store.put(owner, TypeId::of::<T>(), table, self.meter);
        result
    }
}
