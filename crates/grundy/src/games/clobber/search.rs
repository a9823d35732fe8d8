//! Clobber on bitboards, for the search for a winner.

use std::marker::PhantomData;

use crate::engine::search::bits::Bits;
use crate::engine::winner::{Board, weighed};
use crate::games::grid::frame::Frame;
use crate::value::Player;

/// The merit of each of the [features](Stones::features), for the player who has moved and against
/// the other. These gave the smallest searches on boards of 18 to 26 cells.
const OWN: [i32; 6] = [-32, -168, 32, 32, -172, -32];
const THEIRS: [i32; 6] = [64, 32, 0, 96, -96, -32];

/// Two or more rows. A key has all the stones in its low half, and Left's in its high half.
pub(super) struct Stones<K> {
    frame: Frame<u64>,
    key: PhantomData<K>,
}

impl<K: Bits> Stones<K> {
    pub(super) fn new(height: u32, width: u32) -> Self {
        Stones { frame: Frame::new(height, width), key: PhantomData }
    }

    /// The cells that are beside one of some stones, and those beside two.
    #[inline(always)]
    fn beside(&self, stones: u64) -> [u64; 2] {
        let (left, right) = (self.frame.left_of(stones), self.frame.right_of(stones));
        let (above, below) = (self.frame.above(stones), self.frame.below(stones));
        let (across, down) = (left | right, above | below);
        [across | down, across & down | left & right | above & below]
    }

    /// The stones that can take, that can take two ways, that wait behind those, and those that can
    /// take with a friend beside them, with no other neighbour, and with two friends.
    #[inline(always)]
    fn features(&self, own: u64, theirs: u64) -> [u64; 6] {
        let ([foe, foes], [friend, friends]) = (self.beside(theirs), self.beside(own));
        let active = own & foe;
        let waiting = own & !foe & self.frame.around(active);
        [active, own & foes, waiting, active & friend, active & !foes & !friend, active & friends]
    }

    #[inline(always)]
    fn merit(&self, own: u64, theirs: u64) -> i32 {
        weighed(self.features(own, theirs), OWN) - weighed(self.features(theirs, own), THEIRS)
    }
}

impl<K: Bits> Board for Stones<K> {
    type Key = K;
    const SMALL: u32 = 7;
    const IS_ALL_SMALL: bool = true;
    const LOOKS_AHEAD: bool = true;

    fn name(&self) -> &str {
        "Clobber"
    }

    #[inline(always)]
    fn moves(&self, key: K, mover: Player, mut add: impl FnMut(K, i32)) {
        let (frame, [all, lefts]) = (&self.frame, key.halves());
        let own = if mover == Player::Left { lefts } else { all ^ lefts };
        let (theirs, before) = (all ^ own, self.merit(own, all ^ own));
        let ways = [
            (frame.left_of(theirs), 1),
            (frame.right_of(theirs), u64::BITS - 1),
            (frame.above(theirs), frame.width),
            (frame.below(theirs), u64::BITS - frame.width),
        ];
        for (starts, step) in ways {
            for cell in (own & starts).members() {
                let (from, to) = (1 << cell, (1u64 << cell).rotate_left(step));
                let (own, theirs) = (own ^ from ^ to, theirs ^ to);
                let lefts = if mover == Player::Left { own } else { theirs };
                add(K::of_halves([all ^ from, lefts]), self.merit(own, theirs) - before);
            }
        }
    }

    #[inline(always)]
    fn split(&self, key: K, most: u32, mut small: impl FnMut(K)) -> K {
        let (frame, [all, lefts], mut large) = (&self.frame, key.halves(), 0);
        frame.each_region(
            all & frame.around(all),
            #[inline(always)]
            |group| match group & lefts {
                own if own == 0 || own == group => {}
                own if group.count() <= most => {
                    small(K::of_halves([group >> frame.top(group), own >> frame.top(group)]));
                }
                _ => large |= group,
            },
        );
        K::of_halves([large, large & lefts])
    }

    #[inline(always)]
    fn least(&self, part: K) -> K {
        K::of_halves(self.frame.least(part.halves()))
    }
}
