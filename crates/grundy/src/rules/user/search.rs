//! The nimbers of users' games, on dense tables.
//!
//! It meets exactly the positions that the one asked about can reach, as the general solver does.
//! Under misère play a position with no move counts 1, which decides a game that stays in one piece.

use super::Rule;
use super::cells::{CYCLES, Cells, OPEN, UNSOLVED};
use super::game::{Book, State};
use super::sweep::Sweeper;
use crate::budget::meter::{Lease, Meter};
use crate::engine::normal;
use crate::engine::stop::{Stop, Tried, unless_failed};
use crate::engine::walk::{Fold, Mark, Marks, Queue, Walk, next_batch};
use crate::error::{Error, Result};
use crate::position::Position;
use crate::rules::build::Parts;
use crate::rules::code::Loop;
use crate::rules::machine::Machine;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::{Method, Play};

/// Nimbers from other engines are copied into the cells if they are below this.
const WORTH_A_CELL: u64 = 1 << 20;

/// The nimbers of one position's options.
pub(super) struct Seen {
    /// `stamp` at each nimber seen. The length is a power of two above the nimber in any cell.
    marks: Vec<u8>,
    stamp: u8,
    /// Nimbers beyond `marks`, which only other games have.
    larger: Vec<u64>,
    lease: Lease,
}

impl Seen {
    fn clear(&mut self) {
        self.larger.clear();
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.marks.fill(0);
            1
        });
    }

    #[inline]
    fn add(&mut self, nimber: u64) -> Result<()> {
        match usize::try_from(nimber).ok().and_then(|nimber| self.marks.get_mut(nimber)) {
            Some(mark) => *mark = self.stamp,
            None => self.lease.push(&mut self.larger, nimber)?,
        }
        Ok(())
    }

    /// Adds nimbers that are nim-sums of cells.
    #[inline]
    pub(super) fn add_cells(&mut self, nimbers: impl Iterator<Item = u32>) {
        let (stamp, marks) = (self.stamp, &mut self.marks[..]);
        nimbers.for_each(|nimber| marks[nimber as usize] = stamp);
    }

    fn is_empty(&self) -> bool {
        !self.marks.contains(&self.stamp) && self.larger.is_empty()
    }

    fn mex(&mut self) -> u64 {
        let full = [self.stamp; 8];
        let start = 8 * self.marks.chunks_exact(8).take_while(|marks| *marks == full).count();
        let rest = self.marks[start..].iter().take_while(|&&mark| mark == self.stamp).count();
        let mut mex = (start + rest) as u64;
        if start + rest == self.marks.len() {
            self.larger.sort_unstable();
            self.larger.iter().for_each(|&nimber| mex += u64::from(nimber == mex));
        }
        mex
    }

    /// The cell for `nimber`, which can be marked from now on.
    #[inline]
    fn admit(&mut self, nimber: u64) -> Result<u32> {
        if nimber >= UNSOLVED.into() {
            return Err(Error::limit("a game written as rules can have nimbers up to 2^31"));
        }
        while self.marks.len() as u64 <= nimber {
            let length = self.marks.len();
            self.lease.reserve(&mut self.marks, length)?;
            self.marks.resize(2 * length, 0);
            std::mem::take(&mut self.larger).into_iter().try_for_each(|nimber| self.add(nimber))?;
        }
        Ok(nimber as u32)
    }
}

pub(super) struct Tables {
    /// By game, and then by outsider.
    pub(super) cells: Vec<Cells>,
    pub(super) seen: Seen,
    pub(super) sweeper: Sweeper,
    parts: Parts,
}

impl Marks<State, u32> for Tables {
    #[inline]
    fn get(&mut self, state: &State) -> Mark<u32> {
        match self.cells[state.game].get(&state.arguments) {
            UNSOLVED => Mark::Unseen,
            OPEN => Mark::Open,
            CYCLES => Mark::Cycles,
            nimber => Mark::Done(nimber),
        }
    }

    #[inline]
    fn open(&mut self, state: &State, meter: &Meter) -> Result<()> {
        self.cells[state.game].insert(&state.arguments, OPEN, meter)
    }

    #[inline]
    fn update(&mut self, state: &State, mark: Mark<u32>) {
        let cell = match mark {
            Mark::Unseen => UNSOLVED,
            Mark::Open => OPEN,
            Mark::Cycles => CYCLES,
            Mark::Done(nimber) => nimber,
        };
        self.cells[state.game].update(&state.arguments, cell);
    }
}

/// One convention's search. Each position's progress is how many options its last visit could queue.
struct Search(Tables, Walk<State, u32>);

impl Search {
    fn new(book: &Book, meter: &Meter) -> Search {
        let own = book.signatures.games.iter().map(|game| game.unordered);
        let unordered = own.chain(book.outsiders.iter().map(|_| false));
        let tables = Tables {
            cells: unordered.map(|unordered| Cells::new(unordered, meter)).collect(),
            seen: Seen { marks: vec![0; 64], stamp: 1, larger: Vec::new(), lease: meter.lease() },
            sweeper: Sweeper::new(book.rules.iter().map(Vec::len).sum(), meter),
            parts: Parts::default(),
        };
        Search(tables, Walk::new(meter))
    }
}

pub(super) fn nimber(book: &Book, state: &State, play: Play, cx: &mut Context) -> Tried<u64> {
    cx.rely_on(Method::Search);
    cx.table(
        |_| [None, None],
        |searches: &mut [Option<Search>; 2], cx| {
            let (search, meter) = (&mut searches[play as usize], cx.meter);
            let Search(tables, walk) = search.get_or_insert_with(|| Search::new(book, meter));
            if let Mark::Done(nimber) = tables.get(state) {
                return Ok(nimber.into());
            }
            let machine = Some(book.machine(meter));
            let mut visits = Visits { book, play, tables, machine, full_at: 0, stop: None, cx };
            walk.label(&mut visits, state.clone(), meter).map(u64::from)
        },
    )
}

/// Labels a position by running its rules, again and again until all that they leave is known.
pub(super) struct Visits<'a, 'b> {
    book: &'a Book,
    play: Play,
    pub(super) tables: &'a mut Tables,
    /// Absent while it is running.
    machine: Option<Machine<'a>>,
    /// The length of the queue at which the current visit has added enough.
    full_at: usize,
    /// What ended the current visit, if another game did.
    stop: Option<Stop>,
    cx: &'a mut Context<'b>,
}

impl Fold for Visits<'_, '_> {
    type Node = State;
    type Label = u32;
    type Progress = u32;

    fn marks(&mut self) -> &mut impl Marks<State, u32> {
        self.tables
    }

    #[inline]
    fn advance(
        &mut self,
        state: &State,
        batch: &mut u32,
        queue: &mut Queue<State>,
    ) -> Tried<Option<u32>> {
        let (book, queued) = (self.book, queue.len());
        if self.play == Play::Misere && book.signatures[state.game].splits {
            return Err(Stop::Unsuited);
        }
        self.cx.tick(state.arguments.len() as u64 / 8)?;
        *batch = next_batch(*batch);
        self.full_at = queued.saturating_add(*batch as usize);
        self.tables.seen.clear();
        let mut machine = self.machine.take().ok_or(Stop::Unsuited)?;
        let body = |rule: &Rule, machine: &mut Machine| self.follow(rule, machine, queue);
        finished(book.each_match(state.game, &state.arguments, &mut machine, body))?;
        self.machine = Some(machine);
        if let Some(stop) = self.stop.take() {
            return Err(stop);
        } else if queue.len() > queued {
            return Ok(None);
        }
        let seen = &mut self.tables.seen;
        let nimber = if self.play == Play::Misere && seen.is_empty() { 1 } else { seen.mex() };
        Ok(Some(seen.admit(nimber)?))
    }

    fn task(&self, state: &State) -> String {
        format!("positions of {}", self.book.signatures[state.game].name)
    }

    fn show(&self, state: &State) -> Option<String> {
        Some(self.book.brief(state))
    }
}

impl Visits<'_, '_> {
    /// Looks at every move of a rule whose pattern has just matched.
    #[inline]
    fn follow(&mut self, rule: &Rule, machine: &mut Machine, queue: &mut Queue<State>) -> Visit {
        match Sweeper::last_range(rule).filter(|_| !rule.leaves.is_empty()) {
            Some(last) => machine
                .loops(&rule.loops[..last], &mut |machine| self.sweep(rule, last, machine, queue)),
            None => self.one_by_one(rule, &rule.loops, machine, queue),
        }
    }

    /// Looks at the moves that `loops`, the last of a rule's clauses, give as the machine stands.
    pub(super) fn one_by_one(
        &mut self,
        rule: &Rule,
        loops: &[Loop],
        machine: &mut Machine,
        queue: &mut Queue<State>,
    ) -> Visit {
        let leaves = rule.searched_leaves();
        machine.loops(loops, &mut |machine| match self.book.leave(
            rule,
            leaves,
            machine,
            &mut self.tables.parts,
        )? {
            true => self.look_at_option(queue),
            false => Ok(()),
        })
    }

    /// Notes the nimber of the option in `parts`, or queues those of its parts that are unsolved.
    #[inline]
    fn look_at_option(&mut self, queue: &mut Queue<State>) -> Visit {
        let Visits { book, play, tables, stop, cx, .. } = self;
        // No other game leads back to these rules, so this recursion is one level deep.
        let mut elsewhere = |others: &Position, cx: &mut Context| {
            let nimber = unless_failed(normal::nimber_of_sum(others.components(), cx))?;
            nimber.map_err(|cause| *stop = Some(cause)).map_err(|()| Halt::ENOUGH)
        };
        let mut nimber = u64::from(*play == Play::Misere && tables.parts.own().next().is_none());
        for (game, arguments) in tables.parts.own() {
            let cell = tables.cells[game].get(arguments);
            if cell & UNSOLVED == 0 {
                nimber ^= u64::from(cell);
                continue;
            }
            let known = if let Some(outsider) = book.outsider(game, arguments, cx.meter) {
                elsewhere(&outsider?, cx)?
            } else if let Some(heaps) = book.handover(game).filter(|_| *play == Play::Normal) {
                heaps.nimber(arguments[0], cx)?
            } else {
                queue.push(State::new(game, arguments))?;
                continue;
            };
            if known < WORTH_A_CELL {
                tables.cells[game].insert(arguments, tables.seen.admit(known)?, cx.meter)?;
            }
            nimber ^= known;
        }
        if !tables.parts.others.components().is_empty() {
            nimber ^= elsewhere(&tables.parts.others, cx)?;
        }
        // A wrong nimber does no harm: a position that queued a part is visited again.
        tables.seen.add(nimber)?;
        if queue.len() < self.full_at { Ok(()) } else { Err(Halt::ENOUGH) }
    }
}
