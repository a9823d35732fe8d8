//! The nimbers of users' games, by depth-first search over dense tables.
//!
//! It meets exactly the positions that the one asked about can reach, as the general solver does.

use smallvec::SmallVec;

use super::Rule;
use super::cells::{Cells, OPEN, UNSOLVED};
use super::game::Book;
use super::sweep::Sweeper;
use crate::budget::meter::{Lease, Meter, POSITIONS_PER_REPORT};
use crate::engine::normal;
use crate::engine::refusal::chain;
use crate::error::{Error, Result};
use crate::rules::build::Parts;
use crate::rules::code::Loop;
use crate::rules::machine::Machine;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::Method;

/// Nimbers from the heap engine are copied into the cells if they are below this.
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

/// A position that waits to be solved.
#[derive(Clone, Copy)]
struct Frame {
    game: u32,
    /// How many options its last visit could queue: 0 before the first.
    batch: u32,
    /// Where its arguments start in [`Stack::arguments`].
    start: usize,
}

struct Stack {
    frames: Vec<Frame>,
    arguments: Vec<u64>,
    lease: Lease,
}

impl Stack {
    fn new(meter: &Meter) -> Stack {
        Stack { frames: Vec::new(), arguments: Vec::new(), lease: meter.lease() }
    }

    #[inline]
    fn push(&mut self, game: usize, arguments: &[u64]) -> Result<()> {
        let frame = Frame { game: game as u32, batch: 0, start: self.arguments.len() };
        self.lease.reserve(&mut self.arguments, arguments.len())?;
        self.lease.push(&mut self.frames, frame)?;
        self.arguments.extend(arguments.iter().copied());
        Ok(())
    }

    fn pop(&mut self) {
        let start = self.frames.pop().map_or(0, |frame| frame.start);
        self.arguments.truncate(start);
    }

    /// The positions that the search is in the middle of, first move first.
    fn line(&self) -> impl Iterator<Item = (usize, &[u64])> + Clone {
        let opened = self.frames.iter().enumerate().filter(|(_, frame)| frame.batch > 0);
        opened.map(|(index, frame)| {
            let end = self.frames.get(index + 1).map_or(self.arguments.len(), |next| next.start);
            (frame.game as usize, &self.arguments[frame.start..end])
        })
    }
}

pub(super) struct Search {
    /// By game.
    pub(super) cells: Vec<Cells>,
    pub(super) seen: Seen,
    pub(super) sweeper: Sweeper,
    stack: Stack,
    /// The height of the stack at which the current visit has queued enough.
    full_at: usize,
    parts: Parts,
    opened: u64,
}

impl Search {
    pub(super) fn new(book: &Book, meter: &Meter) -> Search {
        let cells = |game| Cells::new(book.signatures[game].unordered, meter);
        Search {
            cells: (0..book.rules.len()).map(cells).collect(),
            seen: Seen { marks: vec![0; 64], stamp: 1, larger: Vec::new(), lease: meter.lease() },
            sweeper: Sweeper::new(book.rules.iter().map(Vec::len).sum(), meter),
            stack: Stack::new(meter),
            full_at: 0,
            parts: Parts::default(),
            opened: 0,
        }
    }

    pub(super) fn nimber(
        &mut self,
        book: &Book,
        game: usize,
        arguments: &[u64],
        cx: &mut Context,
    ) -> Result<u64> {
        cx.rely_on(Method::Search);
        if self.cells[game].get(arguments) & UNSOLVED != 0 {
            let solved = self.stack.push(game, arguments).and_then(|()| self.run(book, cx));
            let solved = solved.map_err(|error| self.abandon(book, error));
            if solved.is_err() || self.stack.arguments.capacity() > 1 << 12 {
                self.stack = Stack::new(cx.meter);
            }
            solved?;
        }
        Ok(self.cells[game].get(arguments).into())
    }

    fn run(&mut self, book: &Book, cx: &mut Context) -> Result<()> {
        let (meter, mut arguments) = (cx.meter, SmallVec::<[u64; 8]>::new());
        let machine = &mut book.machine(meter);
        while let Some(&Frame { game, batch, start }) = self.stack.frames.last() {
            let (game, depth) = (game as usize, self.stack.frames.len());
            arguments.clear();
            arguments.extend(self.stack.arguments[start..].iter().copied());
            meter.tick(1 + arguments.len() as u64 / 8)?;
            if batch == 0 && !self.open(book, game, &arguments, meter)? {
                self.stack.pop();
                continue;
            }
            let batch = normal::next_batch(batch);
            self.stack.frames[depth - 1].batch = batch;
            self.full_at = depth.saturating_add(batch as usize);
            self.seen.clear();
            let body = |rule: &Rule, machine: &mut Machine| self.follow(book, rule, machine, cx);
            finished(book.each_match(game, &arguments, machine, body))?;
            if self.stack.frames.len() == depth {
                let nimber = self.seen.mex();
                self.cells[game].update(&arguments, self.seen.admit(nimber)?);
                self.stack.pop();
            }
        }
        Ok(())
    }

    /// Puts a position on the line of play, unless it has been solved since it was queued.
    fn open(&mut self, book: &Book, game: usize, arguments: &[u64], meter: &Meter) -> Result<bool> {
        match self.cells[game].get(arguments) {
            UNSOLVED => self.cells[game].insert(arguments, OPEN, meter)?,
            OPEN => {
                let again = (game, arguments);
                let cycle =
                    self.stack.line().skip_while(|&earlier| earlier != again).chain([again]);
                return Err(Error::cycle(&chain(cycle, |(game, at)| book.brief(game, at))));
            }
            _ => return Ok(false),
        }
        self.opened += 1;
        if self.opened.is_multiple_of(POSITIONS_PER_REPORT as u64) {
            let task = format!("positions of {}", book.signatures[game].name);
            meter.report(&task, self.opened, None, "");
        }
        Ok(true)
    }

    /// Looks at every move of a rule whose pattern has just matched.
    #[inline]
    fn follow(
        &mut self,
        book: &Book,
        rule: &Rule,
        machine: &mut Machine,
        cx: &mut Context,
    ) -> Visit {
        match Sweeper::last_range(rule) {
            Some(last) => machine.loops(&rule.loops[..last], &mut |machine| {
                self.sweep(book, rule, last, machine, cx)
            }),
            None => self.one_by_one(book, rule, &rule.loops, machine, cx),
        }
    }

    /// Looks at the moves that `loops`, the last of a rule's clauses, give as the machine stands.
    pub(super) fn one_by_one(
        &mut self,
        book: &Book,
        rule: &Rule,
        loops: &[Loop],
        machine: &mut Machine,
        cx: &mut Context,
    ) -> Visit {
        machine.loops(loops, &mut |machine| match book.leave(rule, machine, &mut self.parts)? {
            true => self.look_at_option(book, cx),
            false => Ok(()),
        })
    }

    /// Notes the nimber of the option in `parts`, or queues those of its parts that are unsolved.
    #[inline]
    fn look_at_option(&mut self, book: &Book, cx: &mut Context) -> Visit {
        let mut nimber = 0;
        for (game, arguments) in self.parts.own() {
            let cell = self.cells[game].get(arguments);
            if cell & UNSOLVED == 0 {
                nimber ^= u64::from(cell);
            } else if let Some(handover) = book.handover(game, arguments) {
                let known = handover.nimber(arguments[0], cx)?;
                if known < WORTH_A_CELL {
                    self.cells[game].insert(arguments, self.seen.admit(known)?, cx.meter)?;
                }
                nimber ^= known;
            } else {
                self.stack.push(game, arguments)?;
            }
        }
        if !self.parts.others.components().is_empty() {
            // No other game leads back to these rules, so this recursion is one level deep.
            nimber ^= normal::nimber_of_sum(self.parts.others.components(), cx)?;
        }
        // A wrong nimber does no harm: a position that queued a part is visited again.
        self.seen.add(nimber)?;
        if self.stack.frames.len() < self.full_at { Ok(()) } else { Err(Halt::ENOUGH) }
    }

    /// Forgets the unsolved positions, and says how far the search got.
    #[cold]
    fn abandon(&mut self, book: &Book, error: Error) -> Error {
        self.stack.line().for_each(|(game, at)| self.cells[game].update(at, UNSOLVED));
        let (seen, line) =
            (self.opened, chain(self.stack.line(), |(game, at)| book.brief(game, at)));
        error.after(format_args!("the search had met {seen} positions, and was at {line}"))
    }
}
