//! Sets of positions made of the first few heaps, each stored once.
//!
//! A set at one level is an eventually periodic sequence of sets of the level below: term `k` holds
//! what may stand beside `k` copies of this level's heap. It is stored as its first term and the
//! set that its other terms make. Level 0 has only the empty position.

use smallvec::SmallVec;

use crate::budget::meter::{Lease, Meter};
use crate::budget::table::Table;
use crate::error::Result;

/// The number of a set within its level. Equal sets have equal numbers.
pub(super) type Set = u32;

/// At every level, the set of no positions.
pub(super) const NOTHING: Set = 0;

/// At every level, the set that holds the empty position alone.
pub(super) const ENDED: Set = 1;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// The first term, a set of the level below.
    pub(super) head: Set,
    /// The positions that one more copy of this level's heap takes into the set. It has a lower
    /// number than the set, unless `lead` is 0.
    pub(super) tail: Set,
    /// How many terms come before the repeating ones.
    pub(super) lead: u32,
    pub(super) period: u32,
}

pub(super) fn lcm(a: usize, b: usize) -> usize {
    (a / num_integer::gcd(a, b)).saturating_mul(b)
}

pub(super) struct Level {
    pub(super) cells: Vec<Cell>,
    by_head_and_tail: Table<[Set; 2], Set>,
    /// The sets with no lead, by the terms of one period.
    by_period: Table<SmallVec<[Set; 2]>, Set>,
    /// Whether each set holds the empty position.
    pub(super) holds_empty: Vec<bool>,
    /// For each set, a bit for each set that shares no position with it.
    apart: Vec<Vec<u64>>,
    /// For each set that has been a solution, lists of exits that suffice for it, each after its length.
    reasons: Vec<Vec<Set>>,
    /// A bit for each set with a reason.
    solved: Vec<u64>,
    pub(super) lease: Lease,
}

fn has(bits: &[u64], set: Set) -> bool {
    bits[set as usize / 64] >> (set % 64) & 1 == 1
}

fn include(bits: &mut [u64], set: Set) {
    bits[set as usize / 64] |= 1 << (set % 64);
}

impl Level {
    /// Level 0, where the empty position is lost for its mover unless it has an exit.
    pub(super) fn ground(meter: &Meter) -> Level {
        Level {
            holds_empty: vec![false, true],
            apart: vec![vec![0b11], vec![0b01]],
            reasons: vec![vec![1, ENDED], vec![0]],
            solved: vec![0b11],
            ..Level::empty(meter)
        }
    }

    /// The level above `below`, with its first two sets.
    pub(super) fn above(below: &Level, meter: &Meter) -> Result<Level> {
        let mut level = Level::empty(meter);
        level.repeating(&[NOTHING], below, meter)?;
        level.prefixed(ENDED, NOTHING, below, meter)?;
        Ok(level)
    }

    fn empty(meter: &Meter) -> Level {
        Level {
            cells: Vec::new(),
            by_head_and_tail: Table::new(meter),
            by_period: Table::new(meter),
            holds_empty: Vec::new(),
            apart: Vec::new(),
            reasons: Vec::new(),
            solved: Vec::new(),
            lease: meter.lease(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.holds_empty.len()
    }

    #[inline]
    pub(super) fn cell(&self, set: Set) -> Cell {
        self.cells[set as usize]
    }

    /// The terms of `set`, without end.
    pub(super) fn terms(&self, set: Set) -> impl Iterator<Item = Set> {
        let cells = std::iter::successors(Some(self.cell(set)), |cell| Some(self.cell(cell.tail)));
        cells.map(|cell| cell.head)
    }

    /// The set whose first term is `head`, and whose other terms are those of `tail`.
    pub(super) fn prefixed(
        &mut self,
        head: Set,
        tail: Set,
        below: &Level,
        meter: &Meter,
    ) -> Result<Set> {
        meter.tick(1)?;
        if let Some(&set) = self.by_head_and_tail.get(&[head, tail]) {
            return Ok(set);
        }
        let Cell { lead, period, .. } = self.cell(tail);
        let set = self.append(Cell { head, tail, lead: lead + 1, period }, below)?;
        meter.tick(4 + u64::from(set) / 8)?;
        (0..=set).for_each(|other| self.compare_by_tails(set, other, below));
        Ok(set)
    }

    /// The set whose terms are `terms`, over and over.
    pub(super) fn repeating(&mut self, terms: &[Set], below: &Level, meter: &Meter) -> Result<Set> {
        meter.tick(1 + terms.len() as u64 / 2)?;
        let repeats = |&by: &usize| {
            terms.len().is_multiple_of(by) && terms[by..] == terms[..terms.len() - by]
        };
        let period = (1..=terms.len() / 2).find(repeats).unwrap_or(terms.len());
        let mut rotation = SmallVec::from_slice(&terms[..period]);
        if let Some(&set) = self.by_period.get(&rotation) {
            return Ok(set);
        }
        let (first, period) = (self.len() as Set, period as u32);
        for turn in 1..=period {
            let cell = Cell { head: rotation[0], tail: first + turn % period, lead: 0, period };
            let set = self.append(cell, below)?;
            self.by_period.insert(rotation.clone(), set)?;
            rotation.rotate_left(1);
        }
        for other in 0..first + period {
            meter.tick(period.into())?;
            for set in first..first + period {
                if self.cell(other).lead > 0 {
                    self.compare_by_tails(set, other, below);
                } else if self.periods_apart(set, other, below) {
                    self.mark_apart(set, other);
                }
            }
        }
        Ok(first)
    }

    fn append(&mut self, cell: Cell, below: &Level) -> Result<Set> {
        let set = self.len() as Set;
        if set.is_multiple_of(64) {
            self.solved.push(0);
            self.apart.iter_mut().try_for_each(|row| self.lease.push(row, 0))?;
        }
        self.lease.grow(size_of_val(&self.solved[..]) as u64)?;
        self.lease.push(&mut self.apart, vec![0; self.solved.len()])?;
        self.lease.push(&mut self.cells, cell)?;
        self.lease.push(&mut self.holds_empty, below.holds_empty[cell.head as usize])?;
        self.lease.push(&mut self.reasons, Vec::new())?;
        self.by_head_and_tail.insert([cell.head, cell.tail], set)?;
        Ok(set)
    }

    /// Finds whether two sets are apart, once that is known of their tails.
    #[inline]
    fn compare_by_tails(&mut self, set: Set, other: Set, below: &Level) {
        let (ours, theirs) = (self.cell(set), self.cell(other));
        if has(&below.apart[ours.head as usize], theirs.head)
            & has(&self.apart[ours.tail as usize], theirs.tail)
        {
            self.mark_apart(set, other);
        }
    }

    /// Whether two sets with no lead are apart.
    fn periods_apart(&self, set: Set, other: Set, below: &Level) -> bool {
        let both = lcm(self.cell(set).period as usize, self.cell(other).period as usize);
        let mut pairs = self.terms(set).zip(self.terms(other)).take(both);
        pairs.all(|(ours, theirs)| has(&below.apart[ours as usize], theirs))
    }

    fn mark_apart(&mut self, set: Set, other: Set) {
        include(&mut self.apart[set as usize], other);
        include(&mut self.apart[other as usize], set);
    }

    /// Records that `solution` is the set of lost positions, given the exits in `reason`.
    pub(super) fn remember(&mut self, solution: Set, reason: &[Set]) -> Result<()> {
        include(&mut self.solved, solution);
        let reasons = &mut self.reasons[solution as usize];
        self.lease.reserve(reasons, 1 + reason.len())?;
        reasons.push(reason.len() as Set);
        reasons.extend_from_slice(reason);
        Ok(())
    }

    /// A known solution for `exits`, with those of them that it needs.
    ///
    /// Further exits leave a solution as it is, provided that none of its own positions gets one.
    pub(super) fn recall(&self, exits: &[Set], meter: &Meter) -> Result<Option<(Set, &[Set])>> {
        let mut candidates = self.solved.clone();
        let mut given = vec![0; candidates.len()];
        for &exit in exits {
            include(&mut given, exit);
            let row = &self.apart[exit as usize];
            candidates.iter_mut().zip(row).for_each(|(word, apart)| *word &= apart);
        }
        meter.tick(4 + (exits.len() * (4 + given.len())) as u64 / 16)?;
        for (first, mut word) in (0..).step_by(64).zip(candidates) {
            while word != 0 {
                let solution: Set = first + word.trailing_zeros();
                word &= word - 1;
                let mut reasons = &self.reasons[solution as usize][..];
                meter.tick(1 + reasons.len() as u64 / 16)?;
                while let Some((&length, rest)) = reasons.split_first() {
                    let (reason, later) = rest.split_at(length as usize);
                    if reason.iter().all(|&exit| has(&given, exit)) {
                        return Ok(Some((solution, reason)));
                    }
                    reasons = later;
                }
            }
        }
        Ok(None)
    }
}
