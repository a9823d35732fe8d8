//! What a move in one component must leave, to win the whole sum.

use super::algebra::{Algebra, LARGE_STAR};
use super::forms::Form;
use super::profile::Nimbers;
use crate::error::Result;
use crate::value::{Dyadic, Player};

/// Left must leave at least `bound + *star`, and Right at most that.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(crate) player: Player,
    bound: Form,
    /// A large star is kept apart, because its sum with a game can be as large as it is.
    star: u64,
}

impl Goal {
    /// The goal of `player` when the other components add up to `rest + *star`.
    pub(super) fn new(
        player: Player,
        rest: Form,
        star: u64,
        algebra: &mut Algebra,
    ) -> Result<Goal> {
        let (small, star) = if star < LARGE_STAR { (star, 0) } else { (0, star) };
        let (small, negative) = (algebra.nimber(small)?, algebra.negate(rest)?);
        Ok(Goal { player, bound: algebra.add(negative, small)?, star })
    }

    /// The same goal, seen from inside a component whose players are exchanged.
    pub(crate) fn mirrored(&self, algebra: &mut Algebra) -> Result<Goal> {
        Ok(Goal { player: self.player.opponent(), bound: algebra.negate(self.bound)?, ..*self })
    }

    /// The goal for one part of a component whose other parts add up to `rest`.
    pub(crate) fn beside(&self, rest: Form, algebra: &mut Algebra) -> Result<Goal> {
        let negative = algebra.negate(rest)?;
        Ok(Goal { bound: algebra.add(self.bound, negative)?, ..*self })
    }

    /// Every number that is better for the player than this meets the goal, and no worse one does.
    pub(crate) fn stop(&self, algebra: &Algebra) -> Dyadic {
        algebra.forms.stop(self.bound, self.player).clone()
    }

    pub(crate) fn is_met_by(&self, value: Form, algebra: &mut Algebra) -> Result<bool> {
        match (self.star, self.player) {
            (0, Player::Left) => algebra.at_most(self.bound, value),
            (0, Player::Right) => algebra.at_most(value, self.bound),
            (star, player) => {
                Ok(algebra.profile(value, self.bound)?.safe_for(player).contains(star))
            }
        }
    }

    /// Each `n` for which `value + *n` meets the goal.
    pub(crate) fn stars_beside(&self, value: Form, algebra: &mut Algebra) -> Result<Nimbers> {
        Ok(algebra.profile(value, self.bound)?.safe_for(self.player).shifted(self.star))
    }
}
