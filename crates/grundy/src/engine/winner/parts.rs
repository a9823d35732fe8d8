//! The search on any game at all: its positions are numbered as they are met.
//!
//! A part that keeps coming up in sums is surveyed, within an allowance that grows with how often
//! it has. That gives its exact value, or if that is too large, an estimate to order moves by.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use smallvec::SmallVec;

use super::field::{Desk, Field, State};
use super::rests::Rest;
use super::scores::Scores;
use super::shelf::Shelf;
use super::survey::{Options, Survey};
use super::terms::MERIT;
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::{Table, footprint};
use crate::engine::endings;
use crate::engine::stop::Tried;
use crate::error::{Error, Result};
use crate::position::{Component, ErasedMove, Position};
use crate::ruleset::moves::{Halt, finished};
use crate::value::{Play, Player, Prospect};

/// The memory of a component beyond the data that it hashes.
const COMPONENT_BYTES: u64 = 80;

/// Moves past this many are not counted towards a merit, nor given one.
const MOST_COUNTED: usize = 256;

/// A survey recurses once for each move.
const DEEPEST_SURVEY: u32 = 128;

/// The moves that one survey may look at, for each time that its part has been met.
const ALLOWED_PER_MEETING: u64 = 1024;

/// The moves that all surveys may look at: at first, and for each that the search makes.
const FIRST_CREDIT: u64 = 1 << 17;
const CREDIT_PER_MOVE: u64 = 2;

/// Set in the last number of a key that stands for a list of the parts that did not fit.
const LONG: u32 = 1 << 31;

/// The numbers of some parts, from 1 up.
type Ids = SmallVec<[u32; 8]>;

struct Part {
    component: Component,
    /// How often it has been met beside another game.
    met: AtomicU32,
    surveyed: OnceLock<Box<Survey>>,
    negative: OnceLock<Option<u32>>,
    merits: [OnceLock<Box<[i32]>>; 2],
    leaves: [OnceLock<Box<[Leaves]>>; 2],
}

/// The key of what a move leaves, once it has been made.
type Leaves = OnceLock<[u32; 4]>;

/// How many moves a thread's surveys have looked at, and how many its search has made.
#[derive(Default)]
pub(super) struct Spent {
    surveyed: u64,
    searched: u64,
}

/// How play ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ends {
    pub(super) play: Play,
    /// If games may have endings, the player for whom a draw counts as a win.
    pub(super) draws: Option<Player>,
}

pub(super) struct Parts {
    pub(super) ends: Ends,
    parts: Shelf<Part>,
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

fn joined(words: [u32; 4]) -> u128 {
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

    /// A sum of components beside a rest.
    pub(super) fn state(
        &self,
        sum: &[Component],
        rest: Rest,
        desk: &mut Desk<Spent>,
    ) -> Result<State<u128>> {
        self.settled(self.number(sum)?, rest, desk)
    }

    /// The numbers of the parts that some components fall into.
    fn number(&self, sum: &[Component]) -> Result<Ids> {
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

    fn packed(&self, mut ids: Ids) -> Result<[u32; 4]> {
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

    fn unpacked(&self, key: u128) -> Ids {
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
        self.index().lease.grow(16 + size_of_val(&items[..]) as u64)?;
        Ok(kept[mover as usize].get_or_init(|| items.into()))
    }

    fn merits(&self, id: u32, mover: Player, meter: &Meter) -> Result<&[i32]> {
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

    fn all_leaves(&self, id: u32, mover: Player, meter: &Meter) -> Result<&[Leaves]> {
        let Part { component, leaves, .. } = &self.parts[id];
        self.for_each_move((component, mover), leaves, meter, |_, _| Ok(Leaves::new()))
    }

    /// The parts that one move leaves. Most positions need one move or all, so the second move that
    /// is asked for makes them all.
    fn leaves(&self, id: u32, mover: Player, wanted: usize, meter: &Meter) -> Result<Ids> {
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

    /// Moves the parts whose values are known to the rest, and drops those that cancel.
    fn settled(&self, mut ids: Ids, mut rest: Rest, desk: &mut Desk<Spent>) -> Result<State<u128>> {
        let is_sum = ids.len() > 1 || rest != Rest::ZERO;
        let mut at =
            if self.ends == (Ends { play: Play::Normal, draws: None }) { 0 } else { ids.len() };
        while let Some(&id) = ids.get(at) {
            let Part { met, surveyed, .. } = &self.parts[id];
            if is_sum && surveyed.get().is_none() {
                let met = met.fetch_add(1, Relaxed).wrapping_add(1);
                if met.is_power_of_two() {
                    let Spent { surveyed, searched } = desk.own.notes;
                    let credit =
                        (FIRST_CREDIT + CREDIT_PER_MOVE * searched).saturating_sub(surveyed);
                    let allowed = credit.min(ALLOWED_PER_MEETING * u64::from(met));
                    self.survey(id, (surveyed + allowed, DEEPEST_SURVEY), desk)?;
                }
            }
            if let Some(value) = surveyed.get().and_then(|it| it.value) {
                rest = desk.add(rest, value)?;
                ids.swap_remove(at);
            } else if let Some(other) = self.opposite(id, &ids[..at])? {
                ids.swap_remove(at);
                ids.remove(other);
                at -= 1;
            } else {
                at += 1;
            }
        }
        let key = joined(self.packed(ids)?);
        Ok(State { key, filed: key, rest })
    }

    /// Where the negative of a part is. Only a game that ends cancels its negative.
    fn opposite(&self, id: u32, others: &[u32]) -> Result<Option<usize>> {
        let Part { component, surveyed, negative, .. } = &self.parts[id];
        if others.is_empty()
            || surveyed.get().is_none() && !super::question::is_on_a_board(component)
        {
            return Ok(None);
        }
        if negative.get().is_none() {
            let ids = self.number(&[component.negated()])?;
            negative.get_or_init(|| (ids.len() == 1).then(|| ids[0]));
        }
        Ok(others.iter().position(|&other| negative.get() == Some(&Some(other))))
    }

    /// `None` if the count of moves surveyed reaches `until` first, or play lasts too long.
    fn survey(
        &self,
        id: u32,
        (until, depth): (u64, u32),
        desk: &mut Desk<Spent>,
    ) -> Result<Option<&Survey>> {
        if let Some(known) = self.parts[id].surveyed.get() {
            return Ok(Some(known));
        }
        let mut sides = Options::default();
        for mover in [Player::Left, Player::Right] {
            if desk.own.notes.surveyed >= until || depth == 0 {
                return Ok(None);
            }
            let count = self.all_leaves(id, mover, desk.meter)?.len();
            desk.own.notes.surveyed += 1 + count as u64;
            for index in 0..count {
                let parts = self.leaves(id, mover, index, desk.meter)?;
                let surveys = parts.iter().map(|&part| self.survey(part, (until, depth - 1), desk));
                let Some(surveys) = surveys.collect::<Result<_>>()? else { return Ok(None) };
                sides[mover as usize].push(surveys);
            }
        }
        let survey = desk.rests.write(desk.meter, |writer| Survey::of(&sides, writer))?;
        self.index().lease.grow(size_of::<Survey>() as u64)?;
        Ok(Some(self.parts[id].surveyed.get_or_init(|| survey.into())))
    }
}

impl Field for Parts {
    type Key = u128;
    type Notes = Spent;
    const MAY_CYCLE: bool = true;

    fn name(&self) -> &str {
        "the sum"
    }

    fn moves(
        &self,
        key: u128,
        mover: Player,
        desk: &mut Desk<Spent>,
        moves: &mut Vec<(u128, i32)>,
    ) -> Tried<()> {
        let mut ids = self.unpacked(key);
        ids.dedup();
        for id in ids {
            let code = |index: usize| joined([id, mover as u32, index as u32, 0]);
            let Some(whole) = self.parts[id].surveyed.get() else {
                let merits = self.merits(id, mover, desk.meter)?.iter().enumerate();
                moves.extend(merits.map(|(index, &merit)| (code(index), merit)));
                continue;
            };
            // The search adds the worth of the parts that have values.
            let worth = |&part: &u32| {
                self.parts[part]
                    .surveyed
                    .get()
                    .filter(|it| it.value.is_none())
                    .map_or(0, |it| it.worth)
            };
            for index in 0..self.all_leaves(id, mover, desk.meter)?.len() {
                let parts = self.leaves(id, mover, index, desk.meter)?;
                let gain = parts
                    .iter()
                    .map(worth)
                    .fold(-whole.worth, i32::saturating_add)
                    .clamp(-1 << 24, 1 << 24);
                moves.push((code(index), if mover == Player::Left { gain } else { -gain }));
            }
        }
        Ok(())
    }

    fn after(&self, from: State<u128>, code: u128, desk: &mut Desk<Spent>) -> Tried<State<u128>> {
        let [id, mover, index] = [0, 32, 64].map(|shift| (code >> shift) as u32);
        let mover = if mover == Player::Left as u32 { Player::Left } else { Player::Right };
        let mut ids = self.unpacked(from.key);
        desk.own.notes.searched += 1;
        ids.swap_remove(ids.partition_point(|&other| other < id));
        ids.extend(self.leaves(id, mover, index as usize, desk.meter)?);
        Ok(self.settled(ids, from.rest, desk)?)
    }

    fn ending(&self, key: u128, mover: Player) -> Result<Option<bool>> {
        let (Some(holder), ids) = (self.ends.draws, self.unpacked(key)) else { return Ok(None) };
        let sum: SmallVec<[_; 1]> =
            ids.iter().map(|&id| self.parts[id].component.clone()).collect();
        endings::require_alone(&sum)?;
        let ending = sum.first().map(Component::ending).transpose()?.flatten();
        Ok(ending.map(|ending| match ending.for_mover(self.ends.play) {
            Prospect::Draw => mover == holder,
            prospect => prospect == Prospect::Win,
        }))
    }

    /// Any edge in atomic weight wins for the starter, and two ahead wins whoever starts.
    fn surely_wins(
        &self,
        state: State<u128>,
        player: Player,
        starts: bool,
        desk: &mut Desk<Spent>,
    ) -> Result<bool> {
        let mut sum = Scores::moves(if starts { 0 } else { -2 });
        for id in self.unpacked(state.key) {
            let weights = self.parts[id].surveyed.get().and_then(|it| it.weights.as_ref());
            let Some(weights) = weights else { return Ok(false) };
            sum = sum.plus(weights[player as usize].1).in_range();
        }
        if desk.rests[state.rest].outweighs_all_small(player, starts) {
            return Ok(true);
        }
        let rest = desk.rests.scores_of_weight(state.rest, desk.meter)?;
        Ok(sum.plus(rest[player as usize]).margin(starts) >= 0)
    }

    fn looks_ahead(&self, key: u128) -> bool {
        self.ends.draws.is_some()
            || self.unpacked(key).iter().all(|&id| self.parts[id].surveyed.get().is_some())
    }

    fn show(&self, key: u128) -> String {
        let parts =
            self.unpacked(key).into_iter().take(8).map(|id| self.parts[id].component.clone());
        Position::listing(parts.collect()).brief(60)
    }
}
