//! The options of the positions on a line of play, with what the table knows about them.

use super::Part;
use super::bits::Bits;
use super::facts::{Facts, NIMBER_LIMIT};
use super::table::Table;

/// A move, while the position that it is made from is searched.
#[derive(Clone, Copy)]
pub(super) struct Choice<K> {
    /// Its hardest part, and what is known about that.
    pub(super) main: Part<K>,
    pub(super) facts: Facts,
    /// The nim-sum of those other parts that are solved.
    pub(super) rest: u32,
    /// The other parts still unsolved, as a range of `Options::parts`.
    pub(super) unsolved: (u32, u32),
    pub(super) delay: u32,
}

impl<K> Choice<K> {
    pub(super) fn only_main_unsolved(&self) -> bool {
        self.unsolved.0 == self.unsolved.1
    }

    pub(super) fn nimber(&self) -> Option<u32> {
        self.facts.nimber().filter(|_| self.only_main_unsolved()).map(|nimber| nimber ^ self.rest)
    }
}

struct Sum {
    end: usize,
    nimber: u32,
    delay: u32,
}

/// Takes the moves of one position after another, each as a sum of parts.
pub(crate) struct Options<'a, K> {
    table: &'a Table<K>,
    /// Stacks, with the last position's on top.
    pub(super) parts: Vec<Part<K>>,
    pub(super) choices: Vec<Choice<K>>,
    /// Moves not yet looked up, and where their parts start.
    pending: Vec<Sum>,
    first_pending: usize,
    /// What the options so far tell about the position, and the value that is asked about.
    pub(super) facts: Facts,
    value: u32,
}

impl<'a, K: Bits> Options<'a, K> {
    pub(super) fn new(table: &'a Table<K>) -> Self {
        let (parts, choices, pending) = (Vec::new(), Vec::new(), Vec::new());
        let facts = Facts::default();
        Options { table, parts, choices, pending, first_pending: 0, facts, value: 0 }
    }

    /// Starts on the moves of another position.
    pub(super) fn begin(&mut self, facts: Facts, value: u32) {
        self.pending.clear();
        (self.first_pending, self.facts, self.value) = (self.parts.len(), facts, value);
    }

    /// Adds a part to the present move.
    #[inline(always)]
    pub(crate) fn add(&mut self, part: Part<K>) {
        self.table.prefetch(part.key);
        self.parts.push(part);
    }

    /// Ends the present move, with a Nim heap for any parts whose nimbers are known.
    /// `delay` counts like the size of a part in the order of search.
    #[inline(always)]
    pub(crate) fn end_move(&mut self, nimber: u32, delay: u32) {
        debug_assert!(nimber < NIMBER_LIMIT);
        self.pending.push(Sum { end: self.parts.len(), nimber, delay });
    }

    /// Looks up the moves so far, and says whether they make the others needless. Most positions
    /// end that way. Call it every few moves, so that their waits for memory overlap.
    #[inline(always)]
    pub(crate) fn suffice(&mut self) -> bool {
        for &Sum { end, mut nimber, delay } in &self.pending {
            let (mut main, mut facts) = (Part::EMPTY, Facts::exactly(0));
            let (start, mut kept) = (self.first_pending, self.first_pending);
            for index in start..end {
                let mut part = self.parts[index];
                let known = self.table.get(part.key);
                if let Some(known) = known.nimber() {
                    nimber ^= known;
                    continue;
                }
                let has_main = facts.nimber().is_none();
                if !has_main || part.size > main.size {
                    (main, part, facts) = (part, main, known);
                }
                if has_main {
                    self.parts[kept] = part;
                    kept += 1;
                }
            }
            if facts.nimber().is_some() {
                self.facts.rule_out(nimber);
            }
            let unsolved = (start as u32, kept as u32);
            self.choices.push(Choice { main, facts, rest: nimber, unsolved, delay });
            self.first_pending = end;
        }
        self.pending.clear();
        self.facts.settle(self.value)
    }
}
