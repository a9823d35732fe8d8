//! The positions of any game, numbered as they are met, with their moves. Threads share them.

use std::sync::atomic::AtomicU32;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use smallvec::SmallVec;

use super::shelf::Shelf;
use super::survey::Survey;
use super::terms::MERIT;
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::{Table, footprint};
use crate::engine::endings;
use crate::error::{Error, Result};
use crate::position::{Component, ErasedMove};
use crate::ruleset::moves::{Halt, finished};
use crate::value::{Play, Player};

/// The memory of a component beyond the data that it hashes.
const COMPONENT_BYTES: u64 = 80;

/// Moves past this many are not counted towards a merit, nor given one.
const MOST_COUNTED: usize = 256;

/// Set in the last number of a key that stands for a list of the parts that did not fit.
const LONG: u32 = 1 << 31;

/// The numbers of some parts, from 1 up.
pub(super) type Ids = SmallVec<[u32; 8]>;

pub(super) struct Part {
    pub(super) component: Component,
    /// How often it has been met beside another game.
    pub(super) met: AtomicU32,
    pub(super) surveyed: OnceLock<Box<Survey>>,
    pub(super) negative: OnceLock<Option<u32>>,
    merits: [OnceLock<Box<[i32]>>; 2],
    leaves: [OnceLock<Box<[Leaves]>>; 2],
}

/// The key of what a move leaves, once it has been made.
pub(super) type Leaves = OnceLock<[u32; 4]>;

/// How play ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ends {
    pub(super) play: Play,
    /// If games may have endings, the player for whom a draw counts as a win.
    pub(super) draws: Option<Player>,
}

pub(super) struct Parts {
    pub(super) ends: Ends,
    pub(super) parts: Shelf<Part>,
    lists: Shelf<Box<[u32]>>,
    index: Mutex<Index>,
}

struct Index {
    parts: Table<Component, u32>,
    lists: Table<Box<[u32]>, u32>,
    lease: Lease,
}

/// How many more moves `mover` has than the opponent, as a merit.
pub(super) fn mobility(parts: &[Component], mover: Player, meter: &Meter) -> Result<i32> {
    let (mut lead, mut counted) = (0, 0);
    for part in parts {
        finished(part.each_move(meter, &mut |option| {
            lead += option.player().map_or(0, |owner| if owner == mover { 1 } else { -1 });
            counted += 1;
            if counted < MOST_COUNTED { Ok(()) } else { Err(Halt::ENOUGH) }
        }))?;
    }
    Ok(lead * MERIT / 4)
}

fn next_id(count: usize) -> Result<u32> {
    let id = u32::try_from(count + 1).ok().filter(|&id| id < LONG);
    id.ok_or_else(|| Error::limit("a search can hold at most 2^31 components"))
}

pub(super) fn joined(words: [u32; 4]) -> u128 {
    words.iter().rev().fold(0, |key, &word| key << 32 | u128::from(word))
}

impl Parts {
    pub(super) fn new(ends: Ends, meter: &Meter) -> Parts {
        let index =
            Index { parts: Table::new(meter), lists: Table::new(meter), lease: meter.lease() };
        Parts { ends, parts: Shelf::default(), lists: Shelf::default(), index: Mutex::new(index) }
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Pays for what a part keeps.
    pub(super) fn charge(&self, bytes: usize) -> Result<()> {
        self.index().lease.grow(16 + bytes as u64)
    }

    /// The numbers of the parts that some components fall into.
    pub(super) fn number(&self, sum: &[Component]) -> Result<Ids> {
        let mut parts = Vec::new();
        sum.iter().for_each(|component| component.simplify(&mut parts));
        let number = |component: Component| {
            let index = &mut *self.index();
            if let Some(&id) = index.parts.get(&component) {
                return Ok(id);
            }
            if self.ends.draws.is_none() {
                endings::require_none(std::slice::from_ref(&component))?;
            }
            let id = next_id(index.parts.len())?;
            index.lease.grow(COMPONENT_BYTES)?;
            self.parts.make_room(id, &mut index.lease)?;
            index.parts.insert(component.clone(), id)?;
            let (met, surveyed, negative, merits, leaves) = Default::default();
            self.parts.put(id, Part { component, met, surveyed, negative, merits, leaves });
            Ok(id)
        };
        parts.into_iter().map(number).collect()
    }

    pub(super) fn packed(&self, mut ids: Ids) -> Result<[u32; 4]> {
        ids.sort_unstable();
        let mut words = std::array::from_fn(|at| ids.get(at).copied().unwrap_or(0));
        if ids.len() > words.len() {
            let (index, others) = (&mut *self.index(), &ids[3..]);
            words[3] = LONG
                | match index.lists.get(others) {
                    Some(&id) => id,
                    None => {
                        let id = next_id(index.lists.len())?;
                        index.lease.grow(footprint(&others.to_vec()))?;
                        self.lists.make_room(id, &mut index.lease)?;
                        index.lists.insert(others.into(), id)?;
                        self.lists.put(id, others.into());
                        id
                    }
                };
        }
        Ok(words)
    }

    pub(super) fn unpacked(&self, key: u128) -> Ids {
        let mut ids = Ids::new();
        for word in [0, 32, 64, 96].map(|shift| (key >> shift) as u32) {
            match word {
                0 => break,
                LONG.. => ids.extend_from_slice(&self.lists[word ^ LONG]),
                id => ids.push(id),
            }
        }
        ids
    }

    /// One item for each move of `mover`, which is made on first use.
    fn for_each_move<'a, T>(
        &self,
        (component, mover): (&Component, Player),
        kept: &'a [OnceLock<Box<[T]>>; 2],
        meter: &Meter,
        mut make: impl FnMut(usize, &dyn ErasedMove) -> Result<T>,
    ) -> Result<&'a [T]> {
        if let Some(known) = kept[mover as usize].get() {
            return Ok(known);
        }
        let (mut items, mut lease) = (Vec::new(), meter.lease());
        finished(component.each_move(meter, &mut |option| {
            if mover.may_make(option.player()) {
                let item = make(items.len(), option)?;
                lease.push(&mut items, item)?;
            }
            Ok(())
        }))?;
        self.charge(size_of_val(&items[..]))?;
        Ok(kept[mover as usize].get_or_init(|| items.into()))
    }

    pub(super) fn merits(&self, id: u32, mover: Player, meter: &Meter) -> Result<&[i32]> {
        let (Part { component, merits, .. }, mut before) = (&self.parts[id], 0);
        self.for_each_move((component, mover), merits, meter, |index, option| {
            if index == 0 {
                before = mobility(std::slice::from_ref(component), mover, meter)?;
            }
            // Where an ending decides, having moves to spare means nothing.
            Ok(if index < MOST_COUNTED && self.ends.draws.is_none() {
                mobility(&option.parts(), mover, meter)? - before
            } else {
                0
            })
        })
    }

    pub(super) fn all_leaves(&self, id: u32, mover: Player, meter: &Meter) -> Result<&[Leaves]> {
        let Part { component, leaves, .. } = &self.parts[id];
        self.for_each_move((component, mover), leaves, meter, |_, _| Ok(Leaves::new()))
    }

    /// The parts that one move leaves. Most positions need one move or all, so the second move that
    /// is asked for makes them all.
    pub(super) fn leaves(
        &self,
        id: u32,
        mover: Player,
        wanted: usize,
        meter: &Meter,
    ) -> Result<Ids> {
        let all = self.all_leaves(id, mover, meter)?;
        if all.get(wanted).is_some_and(|leaves| leaves.get().is_none()) {
            let is_second = all.iter().any(|leaves| leaves.get().is_some());
            let mut own = all.iter().enumerate();
            finished(self.parts[id].component.each_move(meter, &mut |option| {
                if mover.may_make(option.player())
                    && let Some((index, leaves)) = own.next()
                    && (is_second || index == wanted)
                {
                    meter.tick(16)?;
                    let words = self.packed(self.number(&option.parts())?)?;
                    leaves.get_or_init(|| words);
                }
                Ok(())
            }))?;
        }
        let changed = || Error::input("the game gave different moves for the same position");
        Ok(self.unpacked(joined(*all.get(wanted).and_then(Leaves::get).ok_or_else(changed)?)))
    }
}
