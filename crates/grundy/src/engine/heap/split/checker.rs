//! Checks the guesses of one block. A guess is right if every rare value below it is an option.
//!
//! Witnesses serve a whole block at once, but need more of themselves the more values there are.
//! Sifting each heap's splits costs much the same whatever the values. A checker tries both.

use std::ops::Range;

use super::bitmaps::lanes_of;
use super::space::Space;
use super::witness::{Search, Witnesses};
use crate::engine::cell::Cell;
use crate::engine::heap::rules::rests;
use crate::engine::heap::sieve::Sieve;
use crate::engine::heap::simd::{BLOCK, Lanes};
use crate::engine::heap::tuning::Tuning;
use crate::error::Result;

/// Sifting one heap costs at least this many cycles.
const SIFTING_OVERHEAD: u64 = 500;

/// The blocks that witnesses get to learn in, and the same number again to show what they cost.
const TRIAL: usize = 3;

/// A heap with no option worth `value`, which is rare and below its guess. If the heaps before it
/// are right, that is its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Refutation {
    pub(super) heap: usize,
    pub(super) value: usize,
}

/// What a method has cost.
#[derive(Clone, Copy, Default)]
struct Spent {
    cycles: u64,
    heaps: u64,
}

impl Spent {
    fn each(self) -> u64 {
        self.cycles / self.heaps.max(1)
    }
}

pub(super) struct Checker {
    space: Space,
    /// Every value is below this.
    bound: usize,
    /// Absent once sifting has shown itself cheaper.
    witnesses: Option<Witnesses>,
    sieve: Sieve,
    /// For even and for odd heaps, 255 for each rare value.
    rare: [Vec<u8>; 2],
    blocks: usize,
    witnessed: Spent,
    sifted: Spent,
    /// How many more heaps are served before the sequence may have changed its habits.
    life: usize,
}

impl Checker {
    /// A checker for heaps after `search.values`, with values up to `top`.
    pub(super) fn new<C: Cell>(
        search: Search<'_, C>,
        space: Space,
        top: usize,
        tuning: Tuning,
    ) -> Result<Checker> {
        let size = (top + 1).next_power_of_two().max(64);
        let bound = (top + top / 4 + 8).min(size);
        let witnesses = match tuning.witnesses {
            Some(false) => None,
            // Sifting needs no memory to speak of, so it stands in if there is too little.
            _ => Witnesses::new(search, bound, tuning.simd).ok(),
        };
        search.meter.check()?;
        let rare = [0, 1].map(|heap| {
            (0..size).map(|value| u8::MAX * u8::from(space.is_rare(value, heap))).collect()
        });
        // In a windowed run the values kept are far fewer than the heaps behind them.
        let known = search.values.len();
        let life = if search.horizon < known { known.max(1 << 24) } else { known };
        let blocks = if tuning.witnesses.is_some() { 2 * TRIAL + 1 } else { 0 };
        let (sieve, witnessed, sifted) =
            (Sieve::new(tuning.simd), Spent::default(), Spent::default());
        Ok(Checker { space, bound, witnesses, sieve, rare, blocks, witnessed, sifted, life })
    }

    /// Whether this is still fit for values up to `top`.
    pub(super) fn serves(&self, top: usize) -> bool {
        self.life > 0 && top < self.bound
    }

    /// Forgets the values from `heap` on.
    pub(super) fn roll_back(&mut self, heap: usize) {
        self.witnesses.iter_mut().for_each(|witnesses| witnesses.bitmaps.roll_back(heap));
    }

    /// The first wrong guess among `heaps`, which lie in one block.
    pub(super) fn check<C: Cell>(
        &mut self,
        search: Search<'_, C>,
        heaps: Range<usize>,
    ) -> Result<Option<Refutation>> {
        self.life = self.life.saturating_sub(heaps.len());
        self.blocks += 1;
        let sifting_on_trial =
            self.blocks == 2 * TRIAL + 1 && self.witnessed.each() > SIFTING_OVERHEAD;
        let Some(witnesses) = self.witnesses.as_mut().filter(|_| !sifting_on_trial) else {
            let refutation = self.sift(search, heaps)?;
            self.witnesses.take_if(|_| self.sifted.each() < self.witnessed.each());
            return Ok(refutation);
        };
        let (before, count) = (witnesses.cycles, heaps.len() as u64);
        let refutation = witness(witnesses, search, self.space, heaps)?;
        if self.blocks > TRIAL {
            self.witnessed.cycles += witnesses.cycles - before;
            self.witnessed.heaps += count;
        }
        Ok(refutation)
    }

    fn sift<C: Cell>(
        &mut self,
        search: Search<'_, C>,
        heaps: Range<usize>,
    ) -> Result<Option<Refutation>> {
        let Search { values, takes, horizon, meter } = search;
        for heap in heaps {
            let (guess, rare) = (values[heap].index(), &self.rare[heap % 2]);
            self.sieve.want(rare.len() / 64, |wanted| {
                wanted[..guess].copy_from_slice(&rare[..guess]);
                wanted[guess..].fill(0);
                takes.unsplit(heap).for_each(|rest| wanted[values[rest].index()] = 0);
            });
            self.sifted.heaps += 1;
            self.sifted.cycles += SIFTING_OVERHEAD + 3 * guess as u64;
            let mut batches = self.sieve.batches(1..(heap / 2).min(horizon) + 1).zip(1usize..);
            while let Some(word) = self.sieve.left().iter().position(|&word| word != 0) {
                let Some((parts, number)) = batches.next() else {
                    let value = 64 * word + self.sieve.left()[word].trailing_zeros() as usize;
                    return Ok(Some(Refutation { heap, value }));
                };
                for rest in rests(&takes.leaving_two, heap, 2) {
                    self.sieve.cross(
                        values,
                        rest,
                        parts.start..parts.end.min(takes.half(rest) + 1),
                    );
                    self.sifted.cycles += self.sieve.cycles(parts.len()) as u64;
                }
                if number.is_multiple_of(32) {
                    meter.check()?;
                }
            }
        }
        Ok(None)
    }
}

fn witness<C: Cell>(
    witnesses: &mut Witnesses,
    search: Search<'_, C>,
    space: Space,
    heaps: Range<usize>,
) -> Result<Option<Refutation>> {
    const EVEN: u64 = u64::MAX / 3;
    let block = heaps.start / BLOCK * BLOCK;
    witnesses.bitmaps.advance(search.values, block);
    let mut refutation = None;
    // The heaps still in question whose guesses are above `value`.
    let mut above = lanes_of(heaps, block);
    for value in 0.. {
        above.iter_mut().zip(witnesses.bitmaps.holders(value)).for_each(|(a, held)| *a &= !held);
        if above == Lanes::default() {
            break;
        }
        let rare_at = |heap| u64::from(space.is_rare(value, heap)) * (EVEN << heap);
        let rare = rare_at(0) | rare_at(1);
        if rare == 0 {
            continue;
        }
        let mut unseen = above.map(|word| word & rare);
        witnesses.strike(value, &mut unseen);
        while let Some(word) = unseen.iter().position(|&word| word != 0) {
            let heap = block + 64 * word + unseen[word].trailing_zeros() as usize;
            unseen[word] &= unseen[word] - 1;
            if !witnesses.search(search, heap, value, &mut unseen)? {
                refutation = Some(Refutation { heap, value });
                let before = lanes_of(block..heap, block);
                above.iter_mut().zip(before).for_each(|(a, before)| *a &= before);
                break;
            }
        }
    }
    Ok(refutation)
}
