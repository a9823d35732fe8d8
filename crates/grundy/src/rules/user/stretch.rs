//! Solves positions that differ only in their last argument together, if no rule has a loop.
//!
//! Such a game has few moves, so most of a position's cost would be that of starting on it. Here the
//! cells of the options are found in lanes, and only reading them goes one position at a time.

use super::cells::UNSOLVED;
use super::compiled::{RULED_OUT, Runner, WIDTH};
use super::sweep::Program;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::value::Play;

/// The nimbers of a position's options are the bits of one word.
const MOST_MOVES: usize = 32;

/// Fewer positions are quicker one at a time.
const SHORTEST: usize = 12;

/// How many positions go one at a time after a stretch that met an unsolved option too soon.
const PAUSE: u32 = 128;

pub(super) struct Stretcher {
    /// By position, the cell that each plan leads to.
    options: Vec<[i32; WIDTH]>,
    pause: u32,
}

impl Stretcher {
    pub(super) fn new() -> Stretcher {
        Stretcher { options: Vec::new(), pause: 0 }
    }

    /// Whether each rule leaves one position in the game's own array, by a plan without loops.
    pub(super) fn suits(program: &Program, game: usize, axes: usize) -> bool {
        program.left_out.is_empty()
            && program.plans.len() <= MOST_MOVES
            && program.plans.iter().all(|plan| plan.is_one_move_within(game, axes))
    }

    /// Finds the options of `count` positions from `first` on. False if they are to go one at a time.
    #[inline]
    pub(super) fn prepare(
        &mut self,
        program: &Program,
        (first, count): (&[u64], usize),
        runner: &mut Runner,
        meter: &Meter,
    ) -> Result<bool> {
        if count < SHORTEST || self.pause > 0 {
            self.pause = self.pause.saturating_sub(1);
            return Ok(false);
        }
        meter.tick((count * (1 + program.plans.len() / 2)) as u64)?;
        self.options.resize(program.plans.len(), [0; _]);
        let mut plans = program.plans.iter().zip(&mut self.options);
        let is_sure =
            plans.all(|(plan, to)| runner.along_last(plan, first, &mut to[..count], meter));
        self.pause = if is_sure { 0 } else { PAUSE };
        Ok(is_sure)
    }

    /// Fills the `count` cells from `start` on, as far as their options are solved. Says how far that
    /// is, and how many of those cells were empty.
    pub(super) fn solve(
        &mut self,
        cells: &mut [u32],
        (start, count): (usize, usize),
        play: Play,
    ) -> (usize, u64) {
        let mut filled = 0;
        for place in 0..count.min(WIDTH) {
            let known = cells[start + place];
            if known & UNSOLVED == 0 {
                continue;
            }
            let Some(seen) = self.seen(cells, place).filter(|_| known == UNSOLVED) else {
                self.pause = if place < SHORTEST { PAUSE } else { 0 };
                return (place, filled);
            };
            let has_won = play == Play::Misere && seen == 0;
            (cells[start + place], filled) =
                (seen.trailing_ones() + u32::from(has_won), filled + 1);
        }
        (count, filled)
    }

    /// A bit for the nimber of each option, if all are solved.
    #[inline(always)]
    fn seen(&self, cells: &[u32], place: usize) -> Option<u64> {
        let (mut seen, mut all) = (0, 0);
        for index in self.options.iter().map(|plan| plan[place]).filter(|&it| it != RULED_OUT) {
            let cell = *cells.get(index as usize)?;
            (seen, all) = (seen | 1 << cell.min(63), all | cell);
        }
        (all & UNSOLVED == 0).then_some(seen)
    }
}
