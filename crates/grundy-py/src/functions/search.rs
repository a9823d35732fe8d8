//! Nimbers of a game function under normal play, in an array indexed by position.
//!
//! The library's general solver keeps them in a hash table, whose cache misses cost more than a
//! short function does. It takes over if a move leaves another game, or play can cycle.

use std::sync::Arc;

use grundy::Result;

use super::ruleset::Options;

const UNKNOWN: u64 = u64::MAX;
/// On the current line of play.
const OPEN: u64 = u64::MAX - 1;

#[derive(Default)]
pub struct Search {
    nimbers: Vec<u64>,
    /// Each open position, and how many of its parts are known to be solved.
    line: Vec<(u32, usize)>,
    reached: Vec<bool>,
    given_up: bool,
}

impl Search {
    /// `None` if this is a job for the general solver.
    pub fn nimber(
        &mut self,
        root: u32,
        options_of: impl FnMut(u32) -> Result<Arc<Options>>,
    ) -> Result<Option<u64>> {
        if self.get(root) == UNKNOWN && !self.given_up {
            let solved = self.run(root, options_of);
            for (position, _) in std::mem::take(&mut self.line) {
                self.set(position, UNKNOWN);
            }
            self.given_up = !solved?;
        }
        Ok(Some(self.get(root)).filter(|&nimber| nimber != UNKNOWN))
    }

    fn run(
        &mut self,
        root: u32,
        mut options_of: impl FnMut(u32) -> Result<Arc<Options>>,
    ) -> Result<bool> {
        self.open(root);
        while let Some(&(position, solved)) = self.line.last() {
            let (options, top) = (options_of(position)?, self.line.len() - 1);
            if options.leave_other_games() {
                return Ok(false);
            }
            let rest = options.parts.get(solved..).unwrap_or_default();
            match rest.iter().position(|&part| self.get(part) >= OPEN) {
                Some(offset) if self.get(rest[offset]) == OPEN => return Ok(false),
                Some(offset) => {
                    self.line[top].1 = solved + offset + 1;
                    self.open(rest[offset]);
                }
                None => match self.mex(&options) {
                    Some(nimber) => {
                        self.set(position, nimber);
                        self.line.pop();
                    }
                    // The function was called again, and gave its moves in another order.
                    None => self.line[top].1 = 0,
                },
            }
        }
        Ok(true)
    }

    /// `None` if a part is not solved.
    fn mex(&mut self, options: &Options) -> Option<u64> {
        let Search { nimbers, reached, .. } = self;
        reached.clear();
        reached.resize(options.count() + 1, false);
        let nimber = |&part: &u32| nimbers.get(part as usize).copied().filter(|&n| n < OPEN);
        for parts in options.sums() {
            let sum = parts.iter().try_fold(0, |sum, part| Some(sum ^ nimber(part)?))?;
            if sum < reached.len() as u64 {
                reached[sum as usize] = true;
            }
        }
        reached.iter().position(|&is_reached| !is_reached).map(|mex| mex as u64)
    }

    fn open(&mut self, position: u32) {
        self.set(position, OPEN);
        self.line.push((position, 0));
    }

    fn get(&self, position: u32) -> u64 {
        self.nimbers.get(position as usize).copied().unwrap_or(UNKNOWN)
    }

    fn set(&mut self, position: u32, nimber: u64) {
        if self.nimbers.len() <= position as usize {
            self.nimbers.resize(position as usize + 1, UNKNOWN);
        }
        self.nimbers[position as usize] = nimber;
    }
}
