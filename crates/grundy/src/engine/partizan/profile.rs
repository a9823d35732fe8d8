//! How a game compares with every nimber at once, so that `*1000000` never becomes a tree.

use std::sync::Arc;

use super::algebra::{Algebra, Job, Try};
use super::forms::Form;
use crate::value::Player::{self, Left, Right};
use crate::value::mex;
use crate::value::simple::UpStar;

/// A set of nimbers: those listed, or all but those.
#[derive(Clone, Default)]
pub(crate) struct Nimbers {
    /// Ascending.
    listed: Vec<u64>,
    all_but: bool,
}

impl Nimbers {
    const NONE: Nimbers = Nimbers { listed: Vec::new(), all_but: false };
    const ALL: Nimbers = Nimbers { listed: Vec::new(), all_but: true };

    pub(crate) fn contains(&self, nimber: u64) -> bool {
        self.listed.binary_search(&nimber).is_ok() != self.all_but
    }

    pub(super) fn is_all(&self) -> bool {
        self.all_but && self.listed.is_empty()
    }

    /// Whether it holds every nimber from some point on.
    pub(super) fn has_remote(&self) -> bool {
        self.all_but
    }

    /// The members, if there are only a few.
    pub(super) fn few(&self) -> Option<&[u64]> {
        (!self.all_but).then_some(&self.listed)
    }

    /// The members below `end`, ascending.
    pub(crate) fn below(&self, end: u64) -> impl Iterator<Item = u64> {
        let many = (0..if self.all_but { end } else { 0 }).filter(|&k| self.contains(k));
        self.few().unwrap_or_default().iter().copied().filter(move |&k| k < end).chain(many)
    }

    pub(super) fn least(&self) -> Option<u64> {
        if self.all_but { Some(mex(&self.listed)) } else { self.listed.first().copied() }
    }

    /// Each member xor `nimber`.
    pub(super) fn shifted(&self, nimber: u64) -> Nimbers {
        let mut listed: Vec<u64> = self.listed.iter().map(|member| member ^ nimber).collect();
        listed.sort_unstable();
        Nimbers { listed, all_but: self.all_but }
    }

    fn without(&self, other: &Nimbers) -> Nimbers {
        let all_but = self.all_but && !other.all_but;
        let stands_out = |k: &&u64| (self.contains(**k) && !other.contains(**k)) != all_but;
        let mut listed: Vec<u64> =
            self.listed.iter().chain(&other.listed).filter(stands_out).copied().collect();
        listed.sort_unstable();
        listed.dedup();
        Nimbers { listed, all_but }
    }
}

/// The nimbers that a game is at least, and those that it is at most.
pub(super) struct Profile {
    pub(super) at_least: Nimbers,
    pub(super) at_most: Nimbers,
}

impl Profile {
    /// The stars that can be added to the game so that `player` wins it moving second.
    pub(super) fn safe_for(&self, player: Player) -> &Nimbers {
        if player == Left { &self.at_least } else { &self.at_most }
    }

    fn favouring(left: bool, nimbers: Nimbers) -> Profile {
        match left {
            true => Profile { at_least: nimbers, at_most: Nimbers::NONE },
            false => Profile { at_least: Nimbers::NONE, at_most: nimbers },
        }
    }

    fn of_star(nimber: u64) -> Profile {
        let only = Nimbers { listed: vec![nimber], all_but: false };
        Profile { at_least: only.clone(), at_most: only }
    }
}

impl Algebra<'_> {
    /// The profile of `a - b`.
    pub(super) fn try_profile(&mut self, a: Form, b: Form) -> Try<Arc<Profile>> {
        if let Some(known) = self.forms.profiles.get(&(a, b)) {
            return Ok(known.clone());
        }
        let profile = self.descend(Job::Profile(a, b), |algebra| algebra.new_profile(a, b))?;
        let listed = (profile.at_least.listed.len() + profile.at_most.listed.len()) as u64;
        self.meter.tick(16 + listed)?;
        self.forms.lease.grow(size_of::<Profile>() as u64 + 64 + 8 * listed)?;
        let profile = Arc::new(profile);
        self.forms.profiles.insert((a, b), profile.clone())?;
        Ok(profile)
    }

    fn new_profile(&mut self, a: Form, b: Form) -> Try<Profile> {
        let beyond = |a, b| self.forms.stop(a, Right) > self.forms.stop(b, Left);
        if beyond(a, b) || beyond(b, a) {
            return Ok(Profile::favouring(beyond(a, b), Nimbers::ALL));
        }
        let rests = [a, b].map(|form| self.forms[form].rest);
        if let [Some(x), Some(y)] = rests {
            let gap = x.minus(y);
            let confused = (gap.ups.abs() == 1).then_some(gap.nimber ^ 1);
            let others = Nimbers { listed: confused.into_iter().collect(), all_but: true };
            return Ok(match gap.ups {
                0 => Profile::of_star(gap.nimber),
                ups => Profile::favouring(ups > 0, others),
            });
        }
        let outweighs = |rest: UpStar, other| rest.ups.unsigned_abs() > self.forms[other].height;
        if rests[0].is_some_and(|rest| outweighs(rest, b))
            || rests[1].is_some_and(|rest| outweighs(rest, a))
        {
            // Beside so many ups, every star gives the same result as none.
            let mut all_if = |low, high| -> Try<Nimbers> {
                Ok(if self.try_at_most(low, high)? { Nimbers::ALL } else { Nimbers::NONE })
            };
            return Ok(Profile { at_least: all_if(b, a)?, at_most: all_if(a, b)? });
        }
        let stars = rests.map(|rest| rest.filter(|rest| rest.ups == 0).map_or(0, |r| r.nimber));
        if stars != [0, 0] {
            let (a, b) =
                if stars[0] > 0 { (self.number_part(a)?, b) } else { (a, self.number_part(b)?) };
            let (plain, star) = (self.try_profile(a, b)?, stars[0] ^ stars[1]);
            let (at_least, at_most) = (plain.at_least.shifted(star), plain.at_most.shifted(star));
            return Ok(Profile { at_least, at_most });
        }
        // The stars beside which each player has no winning move in `a - b` itself. The one whose
        // set starts later wins by moving the star to the start of the other's.
        let (left_stuck, right_stuck) = (self.stuck(Left, a, b)?, self.stuck(Right, a, b)?);
        let start = |set: &Nimbers| set.least().map_or(u128::MAX, u128::from);
        Ok(match (start(&left_stuck).cmp(&start(&right_stuck)), left_stuck.least()) {
            (std::cmp::Ordering::Equal, Some(nimber)) => Profile::of_star(nimber),
            (std::cmp::Ordering::Less, _) => Profile::favouring(false, left_stuck),
            _ => Profile::favouring(true, right_stuck),
        })
    }

    fn stuck(&mut self, player: Player, a: Form, b: Form) -> Try<Nimbers> {
        let mut stuck = Nimbers::ALL;
        for place in self.forms.side(a, player)? {
            stuck = stuck.without(self.try_profile(self.forms.option(place), b)?.safe_for(player));
        }
        for place in self.forms.side(b, player.opponent())? {
            stuck = stuck.without(self.try_profile(a, self.forms.option(place))?.safe_for(player));
        }
        Ok(stuck)
    }
}
