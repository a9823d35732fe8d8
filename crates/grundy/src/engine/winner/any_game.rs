//! The search on any game at all, whose hard parts it holds by their numbers.
//!
//! A part that keeps coming up in sums is surveyed, within an allowance that grows with how often
//! it has. That gives its exact value, or if that is too large, an estimate to order moves by.

use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::field::{Desk, Field, State};
use super::parts::{Ends, Ids, Part, Parts, joined};
use super::question::is_on_a_board;
use super::rests::Rest;
use super::scores::Scores;
use super::survey::{Options, Survey};
use crate::engine::endings;
use crate::engine::stop::Tried;
use crate::error::Result;
use crate::position::{Component, Position};
use crate::value::{Play, Player, Prospect};

/// A survey recurses once for each move.
const DEEPEST_SURVEY: u32 = 128;

/// The moves that one survey may look at, for each time that its part has been met.
const ALLOWED_PER_MEETING: u64 = 1024;

/// The moves that all surveys may look at: at first, and for each that the search makes.
const FIRST_CREDIT: u64 = 1 << 17;
const CREDIT_PER_MOVE: u64 = 2;

/// How many moves a thread's surveys have looked at, and how many its search has made.
#[derive(Default)]
pub(super) struct Spent {
    surveyed: u64,
    searched: u64,
}

impl Parts {
    /// A sum of components beside a rest.
    pub(super) fn state(
        &self,
        sum: &[Component],
        rest: Rest,
        desk: &mut Desk<Spent>,
    ) -> Result<State<u128>> {
        self.settled(self.number(sum)?, rest, desk)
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
        if others.is_empty() || surveyed.get().is_none() && !is_on_a_board(component) {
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
        self.charge(size_of::<Survey>())?;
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
