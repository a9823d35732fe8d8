//! Domineering on bitboards, for the search for a winner.

use super::bounds::{packed, spare_moves};
use crate::engine::search::bits::Bits;
use crate::engine::winner::{Board, Scores, weighed};
use crate::games::grid::frame::Frame;
use crate::value::Player;

/// The merit of each of the [`features`], for the player who has moved and against the other. These
/// and the weights of places gave the smallest searches on boards of 48 to 64 cells.
const OWN: [i32; 6] = [176, 208, 20, -40, -64, -48];
const THEIRS: [i32; 6] = [224, 128, 136, 8, 16, 0];

/// Strips of three lines with more free cells than this cost more to value than they save.
const MOST_IN_THREE_LINES: u32 = 15;

/// Where the strips fall short by more than this many 128ths of a move, counting seldom does better.
const NEAR_MISS: i32 = 128;

pub(super) struct Dominoes<B> {
    /// The board as each player sees it, who then lays dominoes down it.
    views: [Frame<B>; 2],
}

impl<B: Bits> Dominoes<B> {
    pub(super) fn new(height: u32, width: u32) -> Self {
        Dominoes { views: [Frame::new(height, width), Frame::new(width, height)] }
    }

    #[inline(always)]
    pub(super) fn seen_by(&self, player: Player, free: B) -> (&Frame<B>, B) {
        let seen = if player == Player::Left { free } else { self.views[0].transposed(free) };
        (&self.views[player as usize], seen)
    }

    /// A player who never lays a domino across some lines is no better off, and the board then falls
    /// into strips whose values are cheap. This gives the best of all such ways to cut it.
    #[inline(always)]
    pub(super) fn by_strips(
        &self,
        free: B,
        player: Player,
        beside: Scores,
        mut exact: impl FnMut(B) -> Scores,
    ) -> Scores {
        let frame = &self.views[0];
        let (one, step, lines) = match player {
            Player::Left => (frame.first_row, frame.width, frame.height),
            Player::Right => (frame.first_column, 1, frame.width),
        };
        let two = one | one << 1 << (step - 1);
        let three = one | two << 1 << (step - 1);
        // The best for the lines so far, for one fewer, and for two fewer.
        let mut best = [beside; 3];
        for line in 0..lines {
            let mut next = best[0].plus(exact(free >> (line * step) & one));
            if line >= 1 {
                next = next.or(best[1].plus(exact(free >> ((line - 1) * step) & two)));
            }
            if line >= 2
                && let strip = free >> ((line - 2) * step) & three
                && strip.count() <= MOST_IN_THREE_LINES
            {
                next = next.or(best[2].plus(exact(strip)));
            }
            best = [next, best[0], best[1]];
        }
        best[0]
    }
}

/// Of the player who lays dominoes across: real moves, safe moves, all moves, half-safe moves, moves
/// that make another safe, and even runs.
#[inline(always)]
fn features<B: Bits>(view: &Frame<B>, free: B) -> [B; 6] {
    let across = |cells: B| cells & view.left_of(cells);
    let (fits, above, below) = (across(free), view.above(free), view.below(free));
    let (real, sheltered) = (packed(fits), free & !above & !below);
    [
        real,
        packed(across(sheltered)),
        fits,
        packed(fits & (sheltered | view.left_of(sheltered))),
        packed(across(free & (above ^ below))),
        real << 1 & !fits,
    ]
}

impl<B: Bits> Board for Dominoes<B> {
    type Key = B;
    const SMALL: u32 = 8;
    const HAS_BOUNDS: bool = true;

    fn name(&self) -> &str {
        "Domineering"
    }

    #[inline(always)]
    fn moves(&self, free: B, mover: Player, mut add: impl FnMut(B, i32)) {
        let ((view, own), (other, theirs)) =
            (self.seen_by(mover, free), self.seen_by(mover.opponent(), free));
        let before = weighed(features(other, theirs), OWN) - weighed(features(view, own), THEIRS);
        for cell in (own & view.above(own)).members() {
            let (row, column) = view.place(cell);
            let domino = B::ONE << cell | view.below(B::ONE << cell);
            let (own, theirs) =
                (own ^ domino, theirs ^ B::narrow(3) << (column * view.height + row));
            let after =
                weighed(features(other, theirs), OWN) - weighed(features(view, own), THEIRS);
            // Working inward from the edges leaves the fewest different positions.
            let (end, side) =
                (row.min(view.height - 2 - row) as i32, column.min(view.width - 1 - column) as i32);
            let place = 30 * (side & 1) - 40 * (end & 1) - 54 * end - 60 * side;
            add(if mover == Player::Left { own } else { theirs }, after - before + place);
        }
    }

    #[inline(always)]
    fn split(&self, free: B, most: u32, mut small: impl FnMut(B)) -> B {
        let frame = &self.views[0];
        let mut large = free & frame.around(free);
        frame.each_region(
            large,
            #[inline(always)]
            |region| {
                if region.count() <= most {
                    large = large ^ region;
                    small(region >> frame.top(region));
                }
            },
        );
        large
    }

    #[inline(always)]
    fn least(&self, part: B) -> B {
        self.views[0].least([part])[0]
    }

    #[inline(always)]
    fn surely_wins(
        &self,
        free: B,
        player: Player,
        (beside, starts): (Scores, bool),
        exact: impl FnMut(B) -> Scores,
    ) -> bool {
        let margin = self.by_strips(free, player, beside, exact).margin(starts);
        if margin >= 0 || (Scores::LEAST_KNOWN..-NEAR_MISS).contains(&margin) {
            return margin >= 0;
        }
        let (view, seen) = self.seen_by(player, free);
        beside.plus(Scores::spare(spare_moves(view, seen))).margin(starts) >= 0
    }
}
