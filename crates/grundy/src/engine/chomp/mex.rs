//! Tables in which each staircase gets the least number that none of its options has.
//!
//! That gives nimbers. It also gives the outcomes of shapes with few long rows: given the rows
//! below it, at most one length of the first row makes a P-position, and that is the least length
//! that is not already such for an option of those rows.
//!
//! The walk is that of [`sieve`](super::sieve), with a set of numbers in place of each bit.

use super::blocks::{Blocks, Job, MOST_LEVELS, charge, zeros};
use super::ranks::Ranks;
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::Result;

/// What the numbers mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbers {
    /// One more than the nimber, since eating the poison counts as a move to 0.
    Nimbers,
    /// The losing length of a row put on top, or 0 if there is none below the bound. Positions of
    /// at most `over` cells have no part in the game.
    FirstRows { over: usize },
}

/// A number for each staircase, in as few bytes as its bound allows.
pub(super) enum Table {
    Bytes(Blocks<u8>),
    Pairs(Blocks<u16>),
    Quads(Blocks<u32>),
}

/// What to compute.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) numbers: Numbers,
    /// The greatest number that matters.
    pub(super) most: u64,
    /// The rows above the base.
    pub(super) level: usize,
}

/// The rows above the base that measured fastest.
pub(super) fn best_level(ranks: &Ranks) -> usize {
    let (rows, size) = (ranks.levels(), (ranks.count() >> 5).clamp(1 << 12, 1 << 22));
    let most = rows.min(MOST_LEVELS);
    let level = (1..=most).rfind(|&level| ranks.size(level, 0) <= size).unwrap_or(1);
    // Each bite into the base is a pass over the block, so a base of long rows does not pay.
    let base_cells: usize = (level + 1..=rows).map(|row| ranks.width(row)).sum();
    let mean_bites = base_cells as f64 * (rows - level) as f64 / (2 * rows) as f64;
    if mean_bites <= 5.0 * rows as f64 { level } else { most }
}

impl Table {
    pub(super) fn solve(
        rows: &[u64],
        ranks: Ranks,
        request: Request,
        meter: &Meter,
        lease: &mut Lease,
    ) -> Result<Table> {
        Ok(match request.most {
            0..0x100 => Table::Bytes(solve(rows, ranks, request, meter, lease)?),
            0x100..0x1_0000 => Table::Pairs(solve(rows, ranks, request, meter, lease)?),
            _ => Table::Quads(solve(rows, ranks, request, meter, lease)?),
        })
    }

    pub(super) fn get(&self, rows: &[u64]) -> u64 {
        fn get<N: Cell>(blocks: &Blocks<N>, rows: &[u64]) -> u64 {
            let (block, rank) = blocks.locate(rows);
            block[rank as usize].index() as u64
        }
        match self {
            Table::Bytes(blocks) => get(blocks, rows),
            Table::Pairs(blocks) => get(blocks, rows),
            Table::Quads(blocks) => get(blocks, rows),
        }
    }
}

fn solve<N: Cell>(
    rows: &[u64],
    ranks: Ranks,
    request: Request,
    meter: &Meter,
    lease: &mut Lease,
) -> Result<Blocks<N>> {
    let mut blocks = Blocks::new(rows, ranks, request.level);
    let (count, planes) = (blocks.ranks.count(), request.most / 64 + 1);
    let top = request.level.min(rows.len() - 1);
    let sets = (0..=top).fold(0, |sum: u64, level| sum.saturating_add(blocks.ranks.size(level, 0)));
    let working = sets.saturating_mul(8 * (planes + 1) * blocks.threads(meter) as u64);
    let kept = count.saturating_mul(size_of::<N>() as u64).saturating_add(blocks.overhead());
    let mut passing = meter.lease();
    passing.resize(kept.saturating_add(working))?;
    passing.resize(working)?;
    lease.grow(kept)?;
    charge(meter, count.saturating_mul(1 + rows.len() as u64 / 8 + planes / 16))?;

    let start = |ranks: &Ranks| Walk::new(ranks, request, top);
    blocks.solve(meter, start, |walk, job| walk.solve(job))?;
    Ok(blocks)
}

struct Walk<N> {
    request: Request,
    /// The last level that has sets: the block's own, unless there is no base to bite into.
    top: usize,
    /// Word `w` of every set lies in plane `w`, so that a run of positions reads a run of words.
    planes: usize,
    plane_size: usize,
    /// For each upper part of each level, the numbers that bites into the next row reach.
    sets: Vec<u64>,
    /// Where each level starts in a plane.
    starts: [usize; MOST_LEVELS + 1],
    /// What to add to a rank in the current block of each level, to find its upper part's set.
    shifts: [usize; MOST_LEVELS + 1],
    /// With two rows no bite into the second is ever taken back, so planes that those bites have
    /// filled stay full. This is the first other plane, for each length of the first row.
    full_planes: Vec<u32>,
    /// With two rows, copies of the set of level 0: as bites that reach the second row left it,
    /// and as it is now.
    inherited: Vec<u64>,
    running: Vec<u64>,
    /// The first plane that `running` does not fill.
    full_running: usize,
    numbers: Vec<N>,
}

impl<N: Cell> Walk<N> {
    fn new(ranks: &Ranks, request: Request, top: usize) -> Result<Walk<N>> {
        let mut starts = [0; MOST_LEVELS + 1];
        for level in 1..=top {
            starts[level] = starts[level - 1] + ranks.size(level - 1, 0) as usize;
        }
        let plane_size = starts[top] as u64 + ranks.size(top, 0);
        let planes = request.most / 64 + 1;
        let hinted = request.level == 2 && top == 1;
        Ok(Walk {
            request,
            top,
            planes: planes as usize,
            plane_size: plane_size as usize,
            sets: zeros(planes.saturating_mul(plane_size))?,
            starts,
            shifts: starts,
            full_planes: zeros(if hinted { ranks.size(1, 0) } else { 0 })?,
            inherited: Vec::new(),
            running: Vec::new(),
            full_running: 0,
            numbers: Vec::new(),
        })
    }

    fn solve(&mut self, job: &mut Job<'_, N>) -> Result<Box<[N]>> {
        let (ranks, floor, level) = (job.ranks(), job.floor(), self.request.level);
        self.numbers = zeros(ranks.size(level, floor))?;
        let mut hopeless = false;
        if self.top == level {
            for plane in self.sets.chunks_mut(self.plane_size) {
                for level in 0..=level {
                    plane[self.starts[level]..][..ranks.size(level, floor) as usize].fill(0);
                }
            }
            job.sources(|block, lowered| match lowered {
                None => self.add(level, block),
                Some(lowered) => {
                    for (level, upper) in runs(ranks, level, lowered) {
                        self.add(level, &block[upper..][..ranks.size(level, floor) as usize]);
                    }
                    hopeless |= self.is_flush(block[block.len() - 1], lowered);
                }
            })?;
        }
        if hopeless {
            job.advance(self.numbers.len() as u64)?;
        } else {
            self.walk(job, level, floor, 0)?;
        }
        Ok(std::mem::take(&mut self.numbers).into())
    }

    /// Whether the losing first row is level with the rows below. Then all positions that agree
    /// with this one below those rows can reach it by a bite into their first row.
    fn is_flush(&self, number: N, length: usize) -> bool {
        self.request.numbers != Numbers::Nimbers && length > 0 && number.index() == length
    }

    /// Puts one number into each of the first sets of a level.
    fn add(&mut self, level: usize, numbers: &[N]) {
        let sets = &mut self.sets[self.starts[level]..];
        for (upper, number) in numbers.iter().enumerate() {
            sets[number.index() / 64 * self.plane_size + upper] |= 1 << (number.index() % 64);
        }
    }

    /// Puts the numbers from rank `start` into the first sets of a level, or takes them back.
    #[inline]
    fn toggle(&mut self, level: usize, start: usize, count: u64) {
        let sets = &mut self.sets[self.starts[level]..];
        for (upper, number) in self.numbers[start..][..count as usize].iter().enumerate() {
            sets[number.index() / 64 * self.plane_size + upper] ^= 1 << (number.index() % 64);
        }
    }

    /// Numbers the block at rank `start`, and says whether its least position is flush.
    fn walk(&mut self, job: &mut Job<N>, level: usize, floor: usize, start: usize) -> Result<bool> {
        let ranks = job.ranks();
        self.shifts[level] = self.starts[level].wrapping_sub(start);
        if level == 1 {
            return self.walk_row(job, floor, start);
        }
        let block = |length: usize| start + ranks.term(level - 1, length) as usize;
        let (mut last, mut flush) = (floor, false);
        for length in floor..=ranks.width(level) {
            (last, flush) = (length, self.walk(job, level - 1, length, block(length))?);
            self.toggle(level - 1, block(length), ranks.size(level - 1, length + 1));
            if flush {
                job.advance(ranks.size(level, length + 1))?;
                break;
            }
        }
        // What the first length added lasts until the row below has been through its lengths too.
        if level < self.request.level {
            for length in floor + 1..=last {
                for (level, upper) in runs(ranks, level - 1, length) {
                    self.toggle(level, block(length) + upper, ranks.size(level, length + 1));
                }
            }
        }
        Ok(flush && last == floor)
    }

    /// The innermost loop of [`walk`](Self::walk).
    fn walk_row(&mut self, job: &mut Job<N>, floor: usize, start: usize) -> Result<bool> {
        let width = job.ranks().width(1);
        if !self.full_planes.is_empty() {
            self.inherited.clear();
            self.inherited.extend(self.sets.iter().step_by(self.plane_size));
            self.running.clone_from(&self.inherited);
            self.full_running = 0;
        }
        let (mut last, mut flush) = (floor, false);
        for length in floor..=width {
            let rank = start + width - length;
            let least = match self.request.numbers {
                Numbers::Nimbers => 0,
                Numbers::FirstRows { over } if length == 0 => over + 1,
                Numbers::FirstRows { .. } => length,
            };
            let number = if self.full_planes.is_empty() {
                self.least_missing(rank, least)
            } else {
                self.least_missing_of_two_rows(width - length, least)
            };
            self.numbers[rank] = N::new(number);
            self.sets[number / 64 * self.plane_size] ^= 1 << (number % 64);
            (last, flush) = (length, self.is_flush(N::new(number), length));
            job.advance(1)?;
            if flush {
                job.advance((width - length) as u64)?;
                break;
            }
        }
        for number in &self.numbers[start + width - last..start + width - floor] {
            self.sets[number.index() / 64 * self.plane_size] ^= 1 << (number.index() % 64);
        }
        Ok(flush && last == floor)
    }

    /// [`least_missing`](Self::least_missing) for a table of two rows, whose scans are long.
    #[inline]
    fn least_missing_of_two_rows(&mut self, upper: usize, least: usize) -> usize {
        let (own, stride) = (&self.sets[self.starts[1] + upper..], self.plane_size);
        let below = |plane: usize| if plane == least / 64 { !(!0 << (least % 64)) } else { 0 };
        let mut plane = (least / 64).max(self.full_planes[upper] as usize);
        while plane < self.planes
            && own[plane * stride] | self.inherited[plane] | below(plane) == !0
        {
            plane += 1;
        }
        self.full_planes[upper] = plane as u32;
        let mut full = self.full_running.max(least / 64);
        while full < self.planes && self.running[full] | below(full) == !0 {
            full += 1;
        }
        (self.full_running, plane) = (full, plane.max(full));
        let mut ignored = below(plane);
        for (plane, running) in self.running.iter_mut().enumerate().skip(plane) {
            let seen = own[plane * stride] | *running | std::mem::take(&mut ignored);
            if seen != !0 {
                *running |= 1 << seen.trailing_ones();
                return 64 * plane + seen.trailing_ones() as usize;
            }
        }
        0
    }

    /// The first number from `least` that is in none of a position's sets, or 0.
    #[inline]
    fn least_missing(&self, rank: usize, least: usize) -> usize {
        let mut below = !(!0 << (least % 64));
        for index in least / 64..self.planes {
            let plane = &self.sets[index * self.plane_size..];
            let words = self.shifts[1..=self.top].iter().map(|&s| plane[s.wrapping_add(rank)]);
            let seen = words.fold(below | plane[0], |seen, word| seen | word);
            if seen != !0 {
                return 64 * index + seen.trailing_ones() as usize;
            }
            below = 0;
        }
        0
    }
}

/// Cuts a block by where its run of rows as short as `floor` begins: each level from `level` down
/// to 0, with the rank at which the positions with just that many longer rows start.
fn runs(ranks: &Ranks, level: usize, floor: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..=level).rev().scan(0, move |next, level| {
        let start = *next;
        *next += ranks.size(level, floor + 1) as usize;
        Some((level, start))
    })
}
