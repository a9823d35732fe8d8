//! Toads and Frogs on bitboards, for the search for a winner.

use std::marker::PhantomData;

use crate::engine::search::bits::Bits;
use crate::engine::winner::{Board, Scores, weighed};
use crate::value::Player;

/// The merit of each of the [features](Squares::features), once the toads have moved. These gave the
/// smallest searches on rows of 14 to 18 squares.
const WEIGHTS: [i32; 5] = [59, 16, 30, 96, -20];

/// A key has the squares that hold a toad or nothing in its low half, and those that hold a frog or
/// nothing in its high half. A square in neither is a wall.
#[derive(Default)]
pub(super) struct Row<K>(PhantomData<K>);

#[derive(Clone, Copy)]
pub(super) struct Squares {
    pub(super) toads: u64,
    pub(super) frogs: u64,
    pub(super) empty: u64,
}

/// Every square up to the last of some.
#[inline(always)]
fn up_to(squares: u64) -> u64 {
    u64::MAX.unbounded_shr(squares.leading_zeros())
}

impl Squares {
    #[inline(always)]
    fn of<K: Bits>(key: K) -> Squares {
        let [low, high] = key.halves();
        Squares { toads: low & !high, frogs: high & !low, empty: low & high }
    }

    #[inline(always)]
    pub(super) fn key<K: Bits>(self) -> K {
        K::of_halves([self.toads | self.empty, self.frogs | self.empty])
    }

    #[inline(always)]
    fn all(self) -> u64 {
        self.toads | self.frogs | self.empty
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Squares {
        Squares { toads: change(self.toads), frogs: change(self.frogs), empty: change(self.empty) }
    }

    /// The row as `player` sees it, who then has the toads. Doing it twice changes nothing.
    #[inline(always)]
    fn seen_by(self, player: Player) -> Squares {
        match player {
            Player::Left => self,
            Player::Right => {
                Squares { toads: self.frogs, frogs: self.toads, ..self }.map(u64::reverse_bits)
            }
        }
    }

    /// The pieces that no frog can get past: from two toads or a wall on, to the end of their run.
    #[inline(always)]
    fn penned(self) -> u64 {
        let (pieces, walls) = (self.toads | self.frogs, !self.all());
        let starts = pieces & (walls << 1 | 1) | self.toads & (self.toads | walls) >> 1;
        starts | pieces & (pieces.wrapping_add(starts) ^ pieces)
    }

    /// Passes on each stretch between walls.
    #[inline(always)]
    fn each_stretch(self, mut each: impl FnMut(Squares)) {
        let mut rest = self.all();
        while rest != 0 {
            let stretch = rest & !rest.wrapping_add(rest.lowest());
            each(self.map(|squares| squares & stretch));
            rest ^= stretch;
        }
    }

    /// How many more moves the toads are sure of than the frogs can have, if no toad jumps.
    ///
    /// No frog passes two toads that stay together. Up to those, each frog has at most a move for
    /// each empty square ahead of it. Toads that face no frog have one for each.
    #[inline(always)]
    pub(super) fn spare_moves(self) -> i32 {
        let Squares { toads, frogs, empty } = self;
        let (mut rest, mut spare) = (self.all(), 0);
        while rest != 0 {
            let stretch = rest & !up_to(up_to(rest) & !rest);
            let contested = stretch & up_to(frogs & stretch);
            let guard = up_to(toads & toads >> 1 & contested);
            for toad in (toads & stretch & !contested).members() {
                spare += ((empty & stretch) >> toad).count() as i32;
            }
            for frog in (frogs & contested & !guard).members() {
                spare -= ((empty & contested & !guard) << (63 - frog)).count() as i32;
            }
            rest = rest & !stretch | stretch & guard >> 1;
        }
        spare
    }

    /// The toads that can jump, those a square from a frog, and the empty squares before the first
    /// frog. Then the frogs beyond the last toad, and those a square from another frog.
    #[inline(always)]
    fn features(self) -> [u64; 5] {
        let Squares { toads, frogs, empty } = self;
        [
            toads & frogs >> 1 & empty >> 2,
            toads & empty >> 1 & frogs >> 2,
            empty & frogs.wrapping_sub(1),
            frogs & !up_to(toads),
            frogs & empty >> 1 & frogs >> 2,
        ]
    }
}

impl<K: Bits> Board for Row<K> {
    type Key = K;
    const SMALL: u32 = 8;
    const LOOKS_AHEAD: bool = true;
    const HAS_BOUNDS: bool = true;

    fn name(&self) -> &str {
        "Toads and Frogs"
    }

    #[inline(always)]
    fn moves(&self, key: K, mover: Player, mut add: impl FnMut(K, i32)) {
        let row = Squares::of(key).seen_by(mover);
        let before = weighed(row.features(), WEIGHTS);
        for from in (row.toads & (row.empty >> 1 | row.frogs >> 1 & row.empty >> 2)).members() {
            let hop = if row.empty >> from & 2 == 0 { 0b101 } else { 0b11 } << from;
            let after = Squares { toads: row.toads ^ hop, empty: row.empty ^ hop, ..row };
            add(after.seen_by(mover).key(), weighed(after.features(), WEIGHTS) - before);
        }
    }

    #[inline(always)]
    fn split(&self, key: K, most: u32, mut small: impl FnMut(K)) -> K {
        let row = Squares::of(key);
        let jammed = row.penned() & row.seen_by(Player::Right).penned().reverse_bits();
        let mut large = K::NONE;
        row.map(|squares| squares & !jammed).each_stretch(
            #[inline(always)]
            |stretch| match stretch.all() {
                all if stretch.empty == all || stretch.empty == 0 => {}
                all if all.count() <= most => small(stretch.map(|it| it >> all.first()).key()),
                _ => large = large | stretch.key(),
            },
        );
        large
    }

    #[inline(always)]
    fn least(&self, key: K) -> K {
        let row = Squares::of(key);
        row.map(|squares| squares >> (row.all().first() % 64)).key()
    }

    #[inline(always)]
    fn surely_wins(
        &self,
        key: K,
        player: Player,
        (beside, starts): (Scores, bool),
        _: impl FnMut(K) -> Scores,
    ) -> bool {
        let spare = Squares::of(key).seen_by(player).spare_moves();
        beside.plus(Scores::moves(spare)).margin(starts) >= 0
    }
}
