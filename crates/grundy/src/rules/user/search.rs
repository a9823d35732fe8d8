//! The nimbers of users' games, on dense tables.
//!
//! It meets only the positions that the one asked about can reach, unless those are known to be most
//! of a box in which no rule can fail.
//! Under misère play a position with no move counts 1, which decides a game that stays in one piece.

use super::cells::{CYCLES, Cells, OPEN, UNSOLVED};
use super::game::{Book, State};
use super::seen::Seen;
use super::survey::{Surveys, cells_up_to};
use super::sweep::{RuleNumbers, Sweeper};
use crate::budget::meter::{Meter, POSITIONS_PER_REPORT};
use crate::engine::normal;
use crate::engine::stop::{Stop, Tried, unless_failed};
use crate::engine::walk::{Fold, Mark, Marks, Queue, Walk, next_batch};
use crate::error::{ErrorKind, Result};
use crate::position::Position;
use crate::rules::build::Parts;
use crate::rules::machine::Machine;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::{Method, Play};

/// Nimbers from other engines are copied into the cells if they are below this.
const WORTH_A_CELL: u64 = 1 << 20;

/// Fewer positions are walked sooner than their rules are surveyed.
const WORTH_FILLING: u64 = 1 << 11;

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
pub(super) struct Search {
    play: Play,
    tables: Tables,
    walk: Walk<State, u32>,
}

impl Search {
    /// Lends the search that the solver keeps for these rules.
    pub(super) fn with<T>(
        book: &Book,
        play: Play,
        cx: &mut Context,
        work: impl FnOnce(&mut Search, &mut Context) -> T,
    ) -> T {
        cx.rely_on(Method::Search);
        cx.table(
            |_| [None, None],
            |searches: &mut [Option<Search>; 2], cx| {
                let new = || Search::new(book, play, cx.meter);
                work(searches[play as usize].get_or_insert_with(new), cx)
            },
        )
    }

    fn new(book: &Book, play: Play, meter: &Meter) -> Search {
        let own = book.signatures.games.iter().map(|game| game.unordered);
        let unordered = own.chain(book.outsiders.iter().map(|_| false));
        let tables = Tables {
            cells: unordered.map(|unordered| Cells::new(unordered, meter)).collect(),
            seen: Seen::new(meter),
            sweeper: Sweeper::new(meter),
            parts: Parts::default(),
        };
        Search { play, tables, walk: Walk::new(meter) }
    }

    /// The arguments of an unordered game must be sorted.
    #[inline]
    pub(super) fn nimber(
        &mut self,
        book: &Book,
        game: usize,
        arguments: &[u64],
        cx: &mut Context,
    ) -> Tried<u32> {
        let (tables, meter) = (&mut self.tables, cx.meter);
        match tables.cells[game].get(arguments) {
            // A table asks for each position after its options, and then nothing need be walked.
            UNSOLVED => {
                tables.seen.clear();
                if tables.sweep(game, arguments, 0, meter)?.is_some_and(|it| it.is_all()) {
                    let nimber = tables.seen.label(self.play)?;
                    tables.cells[game].insert(arguments, nimber, meter)?;
                    return Ok(nimber);
                }
            }
            OPEN | CYCLES => {}
            nimber => return Ok(nimber),
        }
        self.walk_from(book, State::new(game, arguments), cx)
    }

    /// The nimbers of the first few of `most` positions along the last argument, or of none.
    #[inline]
    pub(super) fn stretch(
        &mut self,
        game: usize,
        first: &[u64],
        most: u64,
        meter: &Meter,
    ) -> Result<&[u32]> {
        self.tables.stretch(game, (first, most), self.play, meter)
    }

    #[inline(never)]
    fn walk_from(&mut self, book: &Book, state: State, cx: &mut Context) -> Tried<u32> {
        let (Search { play, tables, walk }, meter) = (self, cx.meter);
        let machine = Some(book.machine(meter));
        let mut visits = Visits { book, play: *play, tables, machine, full_at: 0, stop: None, cx };
        walk.label(&mut visits, state, meter)
    }

    /// Whether fewer than half of the positions up to `state` have been met.
    fn is_far(&self, State { game, arguments, .. }: &State) -> bool {
        let met = self.tables.cells[*game].grid(arguments.len()).map_or(0, |grid| grid.entries);
        cells_up_to(arguments) > (2 * met).max(WORTH_FILLING) as f64
    }

    /// Solves every position up to `state` in order, which is quicker than walking down to them.
    fn fill(
        &mut self,
        book: &Book,
        State { game, arguments: last, .. }: &State,
        cx: &mut Context,
    ) -> Tried<()> {
        let signature = &book.signatures[*game];
        let (mut arguments, mut done) = (vec![0; last.len()], 0u64);
        loop {
            let ahead = last.last().zip(arguments.last()).map_or(0, |(last, at)| last - at + 1);
            let solved = self.stretch(*game, &arguments, ahead, cx.meter)?.len() as u64;
            match arguments.last_mut() {
                Some(at) if solved > 0 => *at += solved - 1,
                _ => _ = self.nimber(book, *game, &arguments, cx)?,
            }
            let count = solved.max(1);
            cx.tick(count)?;
            done += count;
            if done % (POSITIONS_PER_REPORT as u64) < count {
                cx.meter.report(&format!("positions of {}", signature.name), done, None, "");
            }
            let Some(axis) = arguments.iter().zip(last).rposition(|(at, last)| at < last) else {
                return Ok(());
            };
            arguments[axis] += 1;
            let least = if signature.unordered { arguments[axis] } else { 0 };
            arguments[axis + 1..].fill(least);
        }
    }
}

pub(super) fn nimber(book: &Book, state: &State, play: Play, cx: &mut Context) -> Tried<u64> {
    Search::with(book, play, cx, |search, cx| {
        if search.is_far(state)
            && Surveys::with(cx, |it, cx| it.is_worth_filling(book, state, cx.meter))?
        {
            search.fill(book, state, cx)?;
        }
        search.nimber(book, state.game, &state.arguments, cx).map(u64::from)
    })
}

/// Labels a position by running its rules, again and again until all that they leave is known.
struct Visits<'a, 'b> {
    book: &'a Book,
    play: Play,
    tables: &'a mut Tables,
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
        let swept = self.sweep(state, *batch as usize, queue)?;
        if swept.as_ref().is_none_or(|rules| !rules.is_empty()) && self.stop.is_none() {
            self.one_by_one(state, swept.as_deref(), queue)?;
        }
        if let Some(stop) = self.stop.take() {
            return Err(stop);
        } else if queue.len() > queued {
            return Ok(None);
        }
        Ok(Some(self.tables.seen.label(self.play)?))
    }

    fn task(&self, state: &State) -> String {
        format!("positions of {}", self.book.signatures[state.game].name)
    }

    fn show(&self, state: &State) -> Option<String> {
        Some(self.book.brief(state))
    }
}

impl Visits<'_, '_> {
    /// Looks at moves by the compiled rules, and gives the numbers of those that are left to the
    /// machine; `None` if all are.
    fn sweep(
        &mut self,
        state: &State,
        mut room: usize,
        queue: &mut Queue<State>,
    ) -> Result<Option<RuleNumbers>> {
        let (queued, meter) = (queue.len(), self.cx.meter);
        loop {
            let Some(swept) = self.tables.sweep(state.game, &state.arguments, room, meter)? else {
                return Ok(None);
            };
            let missing = std::mem::take(&mut self.tables.sweeper.missing);
            let looked = missing.moves().try_for_each(|parts| {
                let parts = parts.iter().map(|part| (part.game, &part.arguments[..]));
                self.nim_sum(parts, queue).and_then(|nimber| Ok(self.tables.seen.add(nimber)?))
            });
            self.tables.sweeper.missing = missing;
            match finished(looked) {
                // The machine will say in which rule.
                Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
                Ok(true) if queue.len() == queued && swept.is_cut_short => {
                    room = room.saturating_mul(4)
                }
                looked => return looked.map(|_| Some(swept.left_out)),
            }
        }
    }

    /// Looks at the moves of some rules, or of all, as the machine gives them.
    fn one_by_one(
        &mut self,
        state: &State,
        rules: Option<&[usize]>,
        queue: &mut Queue<State>,
    ) -> Tried<()> {
        let (book, meter) = (self.book, self.cx.meter);
        let (mut machine, before) = (self.machine.take().ok_or(Stop::Unsuited)?, meter.steps());
        let mut parts = std::mem::take(&mut self.tables.parts);
        finished(book.each_match(state.game, &state.arguments, &mut machine, |rule, machine| {
            if rules.is_some_and(|rules| !rules.contains(&rule.number)) {
                return Ok(());
            }
            machine.loops(&rule.loops, &mut |machine| match book.leave(
                rule,
                rule.searched_leaves(),
                machine,
                &mut parts,
            )? {
                true => self.look_at_option(&mut parts, queue),
                false => Ok(()),
            })
        }))?;
        (self.machine, self.tables.parts) = (Some(machine), parts);
        if rules.is_none() {
            self.tables.compile_when_due(book, state, meter.steps() - before, meter)?;
        }
        Ok(())
    }

    /// Notes the nimber of the option in `parts`, or queues those of its parts that are unsolved.
    #[inline]
    fn look_at_option(&mut self, parts: &mut Parts, queue: &mut Queue<State>) -> Visit {
        let mut nimber = self.nim_sum(parts.own().map(|(game, it)| (game, &*it)), queue)?;
        if !parts.others.components().is_empty() {
            nimber ^= self.elsewhere(&parts.others)?;
        }
        self.tables.seen.add(nimber)?;
        if queue.len() < self.full_at { Ok(()) } else { Err(Halt::ENOUGH) }
    }

    /// The nimber of a sum of these rules' games. It is wrong if a part had to be queued, which does
    /// no harm: the position is then visited again.
    #[inline]
    fn nim_sum<'p>(
        &mut self,
        parts: impl Iterator<Item = (usize, &'p [u64])>,
        queue: &mut Queue<State>,
    ) -> Result<u64, Halt> {
        let (book, meter, mut parts) = (self.book, self.cx.meter, parts.peekable());
        let mut nimber = u64::from(self.play == Play::Misere && parts.peek().is_none());
        for (game, arguments) in parts {
            let cell = self.tables.cells[game].get(arguments);
            if cell & UNSOLVED == 0 {
                nimber ^= u64::from(cell);
                continue;
            }
            let known = if let Some(outsider) = book.outsider(game, arguments, meter) {
                self.elsewhere(&outsider?)?
            } else if let Some(heaps) = book.handover(game).filter(|_| self.play == Play::Normal) {
                heaps.nimber(arguments[0], self.cx)?
            } else {
                queue.push(State::new(game, arguments))?;
                continue;
            };
            if known < WORTH_A_CELL {
                self.tables.cells[game].insert(arguments, self.tables.seen.admit(known)?, meter)?;
            }
            nimber ^= known;
        }
        Ok(nimber)
    }

    /// No other game leads back to these rules, so this recursion is one level deep.
    fn elsewhere(&mut self, others: &Position) -> Result<u64, Halt> {
        let nimber = unless_failed(normal::nimber_of_sum(others.components(), self.cx))?;
        nimber.map_err(|cause| self.stop = Some(cause)).map_err(|()| Halt::ENOUGH)
    }
}
