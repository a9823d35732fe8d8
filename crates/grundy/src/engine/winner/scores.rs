//! Bounds on a sum from the thermographs of its parts.
//!
//! Cooling is additive, and moves no stop by more than its tax. So the parts' scores at any one tax
//! bound the stops of the whole, and lose that tax once rather than once for each part.

use std::array::from_fn;

use super::terms::{MOVE, lead};
use crate::engine::partizan::{Algebra, Form};
use crate::error::Result;
use crate::value::thermal::Walls;
use crate::value::{Dyadic, Player};

/// The taxes are this many quarters of a move, from none up.
const TAXES: usize = 8;

/// One move.
const UNIT: i16 = 128;

/// No score is above this, so two of them cannot make up for one that is not known.
const MOST: i16 = 64 * UNIT - 1;

/// What one player scores at least, at each tax: by starting, and when the opponent starts.
#[derive(Clone, Copy)]
pub(crate) struct Scores {
    first: [i16; TAXES],
    second: [i16; TAXES],
}

impl Scores {
    pub(crate) const UNKNOWN: Scores =
        Scores { first: [i16::MIN; TAXES], second: [i16::MIN; TAXES] };

    /// A lower [margin](Self::margin) says only that some part's scores are not known.
    pub(crate) const LEAST_KNOWN: i32 = -(MOST as i32);

    /// Those of so many spare moves.
    #[inline(always)]
    pub(crate) fn moves(count: i32) -> Scores {
        let score = count.saturating_mul(UNIT.into()).clamp(i16::MIN.into(), MOST.into()) as i16;
        Scores { first: [score.saturating_sub(1); TAXES], second: [score; TAXES] }
    }

    /// Those of a game that the player wins after giving away so many moves: by starting, and not.
    #[inline(always)]
    pub(crate) fn spare([first, second]: [i32; 2]) -> Scores {
        let mut scores = Scores::moves(second);
        scores.first[0] = scores.first[0].max(Scores::moves(first).second[0]);
        scores
    }

    pub(super) fn of(form: Form, algebra: &mut Algebra) -> Result<[Scores; 2]> {
        let walls = Walls::of(&algebra.value(form)?, |steps| algebra.tick(steps))?;
        let Some(walls) = walls else { return Ok([Scores::UNKNOWN; 2]) };
        let cooled: [_; TAXES] = from_fn(|tax| walls.scores(&Dyadic::from(tax as i64).halved(2)));
        let mut for_player = |player: Player| -> Result<Scores> {
            let narrow = |units: i64| units.clamp(i16::MIN.into(), MOST.into()) as i16;
            let wall = |starter: Player, untaxed: i64| {
                from_fn(|tax| {
                    let score = &cooled[tax][starter as usize];
                    let coarse =
                        if player == Player::Left { score.coarse() } else { (-score).coarse() };
                    narrow(if tax == 0 {
                        untaxed.div_euclid(MOVE / i64::from(UNIT))
                    } else {
                        i64::from(coarse).div_euclid((1 << 16) / i64::from(UNIT))
                    })
                })
            };
            let lead = lead(form, player, algebra)?;
            Ok(Scores {
                first: wall(player, lead.first),
                second: wall(player.opponent(), lead.second),
            })
        };
        Ok([for_player(Player::Left)?, for_player(Player::Right)?])
    }

    /// Those of a sum.
    #[inline(always)]
    pub(crate) fn plus(self, other: Scores) -> Scores {
        let add = |a: [i16; TAXES], b: [i16; TAXES]| -> [i16; TAXES] {
            from_fn(|tax| a[tax].saturating_add(b[tax]))
        };
        let (own, theirs) = (add(self.first, other.second), add(self.second, other.first));
        Scores {
            first: from_fn(|tax| own[tax].max(theirs[tax])),
            second: add(self.second, other.second),
        }
    }

    /// The better of two bounds on one game.
    #[inline(always)]
    pub(crate) fn or(self, other: Scores) -> Scores {
        Scores {
            first: from_fn(|tax| self.first[tax].max(other.first[tax])),
            second: from_fn(|tax| self.second[tax].max(other.second[tax])),
        }
    }

    /// By how many 128ths of a move the player surely wins. If it is negative, nothing is sure.
    #[inline(always)]
    pub(crate) fn margin(self, starts: bool) -> i32 {
        let cost = |tax: usize| i16::from(tax > 0) + if starts { 0 } else { tax as i16 * UNIT / 4 };
        let scores = if starts { self.first } else { self.second };
        (0..TAXES).map(|tax| scores[tax].saturating_sub(cost(tax))).fold(i16::MIN, i16::max).into()
    }

    /// Scores that may be added to a board's. What is not known stays so.
    pub(super) fn in_range(self) -> Scores {
        let within = |scores: [i16; TAXES]| {
            scores.map(|score| if score < -2 * MOST { i16::MIN } else { score.min(MOST) })
        };
        Scores { first: within(self.first), second: within(self.second) }
    }
}
