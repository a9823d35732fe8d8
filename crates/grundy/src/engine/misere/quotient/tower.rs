//! The exact set of all misère P-positions, built up one heap at a time.
//!
//! Fix how many copies there are of every heap above some level. Moves in those heaps then only
//! offer *exits*: sets of the remaining positions that are won by such a move. Given the exits, the
//! P-positions with `k` copies of the level's own heap follow from those with `k - 1` by the same
//! question one level down. When that step meets a state that it has met before, the sequence has
//! been proved periodic for every `k`. Nothing is guessed, and the work ends exactly when the
//! quotient is finite. The empty position is won, which is the one exit at the top.
//!
//! Two sums are indistinguishable when the same positions complete them to P-positions, so the
//! elements of the quotient are the sets that adding heaps makes of the set of P-positions.

use smallvec::SmallVec;

use super::level::{Cell, ENDED, Level, NOTHING, Set, lcm};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

/// A heap that has moves, as the level that it was given. Level 0 stands for any heap with none.
pub(super) type Heap = u32;

/// The heaps that one move leaves, each followed by the next, with a 0 after the last.
pub(super) type Options = Vec<Heap>;

struct Storey {
    sets: Level,
    options: Options,
    /// How many of the sets have their entries in the columns.
    closed: usize,
    /// For each generator founded at this level or below, and for each set, the positions that one
    /// more of the generator's heaps takes into the set.
    columns: Vec<Vec<Set>>,
    /// The generator that acts as this level's heap does. The newest level has none yet.
    generator: Option<usize>,
}

pub(super) struct Tower {
    storeys: Vec<Storey>,
    /// The level of each generator's first heap. Heaps share one for as long as they act alike.
    founders: Vec<usize>,
    /// The P-positions, at the top level.
    lost: Set,
    max_order: usize,
    lease: Lease,
}

/// The question at one level, part answered.
struct Frame {
    exits: Vec<Set>,
    /// What is left of each exit after the terms so far.
    tails: Vec<Set>,
    /// The terms of the exits that have been passed, all the exits' first terms first.
    heads: Vec<Set>,
    /// From this many copies on, the exits repeat with this period.
    lead: usize,
    period: usize,
    /// The solution for each number of copies so far.
    terms: Vec<Set>,
    /// The exits that moves in this level's heap offer to the next term.
    own_exits: Vec<Set>,
    /// The other exits that the terms relied on, with the number of copies.
    needs: Vec<(usize, Set)>,
    lease: Lease,
}

impl Tower {
    pub(super) fn new(max_order: usize, meter: &Meter) -> Tower {
        let storeys = vec![Storey::new(Level::ground(meter), Vec::new())];
        Tower { storeys, founders: Vec::new(), lost: NOTHING, max_order, lease: meter.lease() }
    }

    /// Adds a heap whose moves leave heaps that are there already. A failure ruins the tower.
    pub(super) fn add(&mut self, options: Options, meter: &Meter) -> Result<Heap> {
        let top = self.storeys.len();
        let sets = Level::above(&self.storeys[top - 1].sets, meter)?;
        self.lease.grow(size_of_val(&options[..]) as u64)?;
        self.lease.push(&mut self.storeys, Storey::new(sets, options))?;
        self.lost = self.solve(meter)?;
        let Storey { sets, columns, generator, .. } = &mut self.storeys[top];
        let tails = || sets.cells.iter().map(|cell| &cell.tail);
        *generator = columns.iter().position(|column| column.iter().eq(tails()));
        if generator.is_none() {
            self.found(top)?;
        }
        Ok(top as Heap)
    }

    /// The set of all P-positions.
    pub(super) fn lost(&self) -> Set {
        self.lost
    }

    /// How many elements the quotient has: one for each set of the top level but its first two.
    pub(super) fn order(&self) -> usize {
        (self.holds_empty().len() - 2).max(1)
    }

    /// What adding a heap of each generator does to the sets of the top level.
    pub(super) fn columns(&self) -> &[Vec<Set>] {
        &self.storeys[self.storeys.len() - 1].columns
    }

    /// Whether each set of the top level holds the empty position.
    pub(super) fn holds_empty(&self) -> &[bool] {
        &self.storeys[self.storeys.len() - 1].sets.holds_empty
    }

    pub(super) fn generator(&self, heap: Heap) -> Option<usize> {
        self.storeys[heap as usize].generator
    }

    /// The P-positions of the top level.
    fn solve(&mut self, meter: &Meter) -> Result<Set> {
        let top = self.storeys.len() - 1;
        let mut line = vec![Frame::new(vec![ENDED], &self.storeys[top].sets, meter)];
        loop {
            let level = top + 1 - line.len();
            let frame = &mut line[top - level];
            if let Some(lead) = frame.repeats_from() {
                let reason = frame.reason(meter)?;
                let solution = self.intern(level, &frame.terms, lead, meter)?;
                self.storeys[level].sets.remember(solution, &reason)?;
                line.pop();
                let Some(asker) = line.last_mut() else { return Ok(solution) };
                asker.accept(solution, &reason)?;
                continue;
            }
            let exits = self.next_exits(level, frame, meter)?;
            let below = &self.storeys[level - 1].sets;
            match below.recall(&exits, meter)? {
                Some((solution, reason)) => frame.accept(solution, reason)?,
                None => line.push(Frame::new(exits, below, meter)),
            }
        }
    }

    /// The exits for the next term of `frame`, as sets of the level below.
    fn next_exits(&self, level: usize, frame: &mut Frame, meter: &Meter) -> Result<Vec<Set>> {
        let (storey, below) = (&self.storeys[level], &self.storeys[level - 1]);
        meter.tick(8 + (storey.options.len() + frame.exits.len()) as u64 / 4)?;
        let mut seen = vec![false; below.sets.len()];
        seen[NOTHING as usize] = true;
        let mut is_new = |set: Set| !std::mem::replace(&mut seen[set as usize], true);
        frame.own_exits.clear();
        if let Some(&one_fewer) = frame.terms.last() {
            let mut exit = one_fewer;
            for &heap in &storey.options {
                match self.generator(heap) {
                    Some(generator) => exit = below.columns[generator][exit as usize],
                    None => {
                        frame.own_exits.extend(is_new(exit).then_some(exit));
                        exit = one_fewer;
                    }
                }
            }
        }
        let mut exits = frame.own_exits.clone();
        frame.lease.reserve(&mut frame.heads, frame.tails.len())?;
        for rest in &mut frame.tails {
            let Cell { head, tail, .. } = storey.sets.cell(*rest);
            frame.heads.push(head);
            exits.extend(is_new(head).then_some(head));
            *rest = tail;
        }
        Ok(exits)
    }

    /// Stores the set whose terms repeat from `lead` on, and every set that adding heaps makes of it.
    fn intern(&mut self, level: usize, terms: &[Set], lead: usize, meter: &Meter) -> Result<Set> {
        let (lower, upper) = self.storeys.split_at_mut(level);
        let (below, sets) = (&lower[level - 1].sets, &mut upper[0].sets);
        let mut set = sets.repeating(&terms[lead..], below, meter)?;
        for &term in terms[..lead].iter().rev() {
            set = sets.prefixed(term, set, below, meter)?;
        }
        while self.storeys[level].closed < self.storeys[level].sets.len() {
            // Apart from the first two, the sets of any level come from distinct elements.
            if self.storeys[level].sets.len() - 2 > self.max_order {
                let most = self.max_order;
                return Err(Error::limit(format!("the quotient grew past {most} elements")));
            }
            self.extend_columns(level, meter)?;
        }
        Ok(set)
    }

    /// Adds each heap to the first set of `level` that has not had them added.
    fn extend_columns(&mut self, level: usize, meter: &Meter) -> Result<()> {
        let (lower, upper) = self.storeys.split_at_mut(level);
        let (below, Storey { sets, closed, columns, generator, .. }) =
            (&lower[level - 1], &mut upper[0]);
        let (set, Cell { head, tail, lead, period }) = (*closed, sets.cells[*closed]);
        *closed += 1;
        columns.resize(self.founders.len(), Vec::new());
        for (index, &founder) in self.founders.iter().enumerate().filter(|(_, at)| **at <= level) {
            let image = if founder == level {
                tail
            } else if lead > 0 {
                let (head, tail) =
                    (below.columns[index][head as usize], columns[index][tail as usize]);
                sets.prefixed(head, tail, &below.sets, meter)?
            } else {
                let terms = sets.terms(set as Set).take(period as usize);
                let terms: SmallVec<[Set; 4]> =
                    terms.map(|term| below.columns[index][term as usize]).collect();
                sets.repeating(&terms, &below.sets, meter)?
            };
            sets.lease.push(&mut columns[index], image)?;
        }
        match *generator {
            Some(shared) if columns[shared][set] != tail => self.found(level),
            _ => Ok(()),
        }
    }

    /// Gives the heap of `level` a generator of its own.
    fn found(&mut self, level: usize) -> Result<()> {
        let generator = self.founders.len();
        self.founders.push(level);
        let shared = self.storeys[level].generator.replace(generator);
        for (height, storey) in self.storeys[level..].iter_mut().enumerate() {
            // The sets above are made of those on which the two generators still agreed.
            let column = match shared {
                Some(shared) if height > 0 => storey.columns.get(shared).cloned(),
                _ => {
                    Some(storey.sets.cells[..storey.closed].iter().map(|cell| cell.tail).collect())
                }
            };
            let column = column.unwrap_or_default();
            storey.sets.lease.grow(size_of_val(&column[..]) as u64)?;
            storey.columns.resize(generator, Vec::new());
            storey.columns.push(column);
        }
        Ok(())
    }
}

impl Storey {
    fn new(sets: Level, options: Options) -> Storey {
        Storey { sets, options, closed: 0, columns: Vec::new(), generator: None }
    }
}

impl Frame {
    fn new(exits: Vec<Set>, level: &Level, meter: &Meter) -> Frame {
        let each = exits.iter().map(|&exit| level.cell(exit));
        let (lead, period) = each.fold((1, 1), |(lead, period), exit| {
            (lead.max(exit.lead as usize), lcm(period, exit.period as usize))
        });
        let (tails, (heads, terms, own_exits, needs)) = (exits.clone(), Default::default());
        Frame { exits, tails, heads, lead, period, terms, own_exits, needs, lease: meter.lease() }
    }

    /// An earlier number of copies at which the exits and the term before were as they are now.
    fn repeats_from(&self) -> Option<usize> {
        let copies = self.terms.len();
        let past_lead =
            copies.checked_sub(self.lead).filter(|past| past.is_multiple_of(self.period));
        let laps = past_lead.filter(|&past| past > 0)? / self.period;
        // Most cycles are short, and Brent's last power of two catches the rest.
        let earlier = (laps.saturating_sub(4)..laps).chain([laps.next_power_of_two() / 2]);
        let mut earlier = earlier.map(|lap| self.lead + lap * self.period);
        earlier.find(|&earlier| self.terms[earlier - 1] == self.terms[copies - 1])
    }

    fn accept(&mut self, term: Set, reason: &[Set]) -> Result<()> {
        for &exit in reason.iter().filter(|exit| !self.own_exits.contains(exit)) {
            self.lease.push(&mut self.needs, (self.terms.len(), exit))?;
        }
        self.lease.push(&mut self.terms, term)
    }

    /// A few of the exits that meet all the needs. The fewer, the more questions they will answer.
    fn reason(&self, meter: &Meter) -> Result<Vec<Set>> {
        let (count, mut chosen) = (self.exits.len(), Vec::new());
        for only_forced in [true, false] {
            for &(copies, need) in &self.needs {
                meter.tick(1 + count as u64 / 8)?;
                let heads = &self.heads[copies * count..][..count];
                if !chosen.iter().any(|&exit: &usize| heads[exit] == need) {
                    let mut able = (0..count).filter(|&exit| heads[exit] == need);
                    chosen.extend(able.next().filter(|_| !only_forced || able.next().is_none()));
                }
            }
        }
        Ok(chosen.into_iter().map(|exit| self.exits[exit]).collect())
    }
}
