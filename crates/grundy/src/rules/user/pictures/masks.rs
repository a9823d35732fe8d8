//! The moves and the regions of a position, found with a frame's masks.

use std::array::from_fn;

use super::Tiling;
use super::frame::{Frame, MOST_PLANES, Region};
use super::tiling::Frames;
use crate::engine::search::bits::Bits;
use crate::rules::datum::Encoded;
use crate::rules::user::state::{MoveSink, State};
use crate::ruleset::moves::Visit;

/// 1 in each byte.
const ONES: u64 = u64::MAX / 255;

/// The cells that hold `letter`, which is ASCII like all of them, eight at a time.
#[inline(always)]
pub(in crate::rules::user) fn plane<B: Bits>(words: &[u64], letter: u8) -> B {
    words.iter().rev().fold(B::NONE, |plane, word| {
        let same = !((word ^ (ONES * u64::from(letter))) + 0x7f * ONES) >> 7 & ONES;
        plane << 8 | B::narrow((same.wrapping_mul(0x0102_0408_1020_4080) >> 56).into())
    })
}

/// A byte for each of eight bits, which is 1 if that is.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

/// Calls a method with the narrowest frame and the fewest planes that hold a board, if any do.
macro_rules! framed {
    ($tiling:ident, $board:ident, $method:ident($($argument:expr),*)) => {{
        let [height, width] = $board.size();
        match (height * width, $tiling.letters.len()) {
            (..=64, 1) => $tiling.frame(&$tiling.narrow, width).map(|it| $tiling.$method::<_, 1>(it, $($argument),*)),
            (..=128, 1) => $tiling.frame(&$tiling.wide, width).map(|it| $tiling.$method::<_, 1>(it, $($argument),*)),
            (..=64, 2) => $tiling.frame(&$tiling.narrow, width).map(|it| $tiling.$method::<_, 2>(it, $($argument),*)),
            (..=64, 3..=MOST_PLANES) => {
                $tiling.frame(&$tiling.narrow, width).map(|it| $tiling.$method::<_, MOST_PLANES>(it, $($argument),*))
            }
            _ => None,
        }
    }};
}

impl Tiling {
    /// Visits the moves in the interpreter's order, unless no frame holds the board.
    pub(in crate::rules::user) fn each_move(
        &self,
        from: &State,
        visit: &mut MoveSink,
    ) -> Option<Visit> {
        let board = from.board();
        framed!(self, board, moves_in(from, visit))
    }

    /// Passes on the least image of each region, unless no frame holds the board.
    pub(in crate::rules::user) fn split(
        &self,
        state: &State,
        part: &mut dyn FnMut(&State),
    ) -> Option<()> {
        let board = state.board();
        let [height, width] = board.size();
        (height <= width || !self.turns.transpose()).then_some(())?;
        framed!(self, board, split_in(state, part))
    }

    #[inline]
    fn frame<'a, B: Bits>(&self, frames: &'a Frames<B>, width: usize) -> Option<&'a Frame<B>> {
        frames[width].get_or_init(|| Frame::new(self, width as u32).map(Box::new)).as_deref()
    }

    #[inline(always)]
    pub(super) fn planes<B: Bits, const K: usize>(&self, board: Encoded) -> [B; K] {
        from_fn(|index| {
            self.letters.get(index).map_or(B::NONE, |&letter| plane(board.words, letter))
        })
    }

    fn moves_in<B: Bits, const K: usize>(
        &self,
        frame: &Frame<B>,
        from: &State,
        visit: &mut MoveSink,
    ) -> Visit {
        let (planes, mut to) = (self.planes::<B, K>(from.board()), from.clone());
        for stamp in &frame.stamps {
            for corner in stamp.places(&planes).members() {
                to.arguments.copy_from_slice(&from.arguments);
                stamp.writes.iter().for_each(|&(offset, letter)| to.put(corner + offset, letter));
                visit(stamp.owner, &to)?;
            }
        }
        Ok(())
    }

    fn split_in<B: Bits, const K: usize>(
        &self,
        frame: &Frame<B>,
        state: &State,
        part: &mut dyn FnMut(&State),
    ) {
        let planes = self.planes::<B, K>(state.board());
        let (joins, mut made) =
            (frame.joins(&planes.map(|plane| [plane])), State::new(state.game, &[]));
        frame.each_region(joins.live[0], (&joins, 0), |cells| {
            self.draw(frame, frame.least(planes, cells), &mut made);
            part(&made);
        });
    }

    #[inline(always)]
    fn draw<B: Bits, const K: usize>(
        &self,
        frame: &Frame<B>,
        region: Region<B, K>,
        state: &mut State,
    ) {
        let Region { mut planes, size: [height, width], .. } = region;
        if width < frame.stride {
            let row = |plane: B, row: u32| {
                (plane >> (row * frame.stride) & !(!B::NONE << width)) << (row * width)
            };
            planes =
                planes.map(|plane| (0..height).fold(B::NONE, |all, index| all | row(plane, index)));
        }
        let (cells, words) = (height * width, &mut state.arguments);
        words.clear();
        words.push(Encoded::header(height | width << 16, cells.div_ceil(8) as usize));
        for first in (0..cells).step_by(8) {
            let letters = planes.iter().zip(&self.letters);
            let word = letters.fold(ONES * u64::from(self.wall), |word, (&plane, letter)| {
                word ^ (spread((plane >> first).wide() as u8) * u64::from(letter ^ self.wall))
            });
            words.push(word & u64::MAX >> (8 * (first + 8).saturating_sub(cells)));
        }
    }
}
