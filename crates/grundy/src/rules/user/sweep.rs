//! Finds the nimbers of a position's options by its compiled rules.

use std::array::from_fn;

use smallvec::SmallVec;

use super::cells::{Cells, UNSOLVED};
use super::compiled::{Bounds, Leaf, Options, Plan, Registers, Runner, WIDTH, lower};
use super::game::{Book, State};
use super::search::Tables;
use super::seen::Seen;
use super::stretch::Stretcher;
use super::survey::Sides;
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::Play;

/// A game with more rules lists its positions, and finds them by its index.
pub(super) const MOST_RULES: usize = 64;

/// The steps of the machine that cost about as much as compiling one rule.
const STEPS_TO_COMPILE: u64 = 128;

pub(super) type RuleNumbers = SmallVec<[usize; 2]>;

/// A game's rules, compiled for the positions in one array.
pub(super) struct Program {
    pub(super) plans: Vec<Plan>,
    /// The rules that could not be compiled.
    pub(super) left_out: RuleNumbers,
    /// Whether a [`Stretcher`] can run it.
    stretches: bool,
    /// The game, the count of arguments and the length of each other array that the plans index.
    arrays: Vec<(usize, usize, usize)>,
}

impl Program {
    /// An array only ever grows, and its own array drops the program when it does.
    #[inline]
    fn is_current(&self, cells: &[Cells]) -> bool {
        self.arrays.iter().all(|&(game, axes, length)| cells[game].array(axes).len() == length)
    }
}

/// Moves whose nimbers were not in the arrays.
#[derive(Default)]
pub(super) struct Missing {
    parts: Vec<State>,
    /// Where the parts of each move end.
    ends: Vec<usize>,
}

impl Missing {
    pub(super) fn moves(&self) -> impl Iterator<Item = &[State]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.parts[std::mem::replace(&mut start, end)..end])
    }
}

pub(super) struct Sweeper {
    runner: Box<Runner>,
    stretcher: Stretcher,
    pub(super) missing: Missing,
    lease: Lease,
}

impl Sweeper {
    pub(super) fn new(meter: &Meter) -> Sweeper {
        let runner = Box::new(Runner::new());
        Sweeper {
            runner,
            stretcher: Stretcher::new(),
            missing: Missing::default(),
            lease: meter.lease(),
        }
    }
}

/// How far the compiled rules got.
pub(super) struct Swept {
    /// Whether more moves were missing than there was room for.
    pub(super) is_cut_short: bool,
    pub(super) left_out: RuleNumbers,
}

impl Swept {
    pub(super) fn is_all(&self) -> bool {
        !self.is_cut_short && self.left_out.is_empty()
    }
}

impl Tables {
    /// Adds the options' nimbers to those seen, and lists up to `room` moves as missing. `None` if
    /// the position is the machine's.
    #[inline]
    pub(super) fn sweep(
        &mut self,
        game: usize,
        arguments: &[u64],
        room: usize,
        meter: &Meter,
    ) -> Result<Option<Swept>> {
        let Tables { cells, seen, sweeper: Sweeper { runner, missing, lease, .. }, .. } = self;
        let grid = cells[game].grid(arguments.len()).filter(|it| it.index(arguments).is_some());
        let program = grid.and_then(|grid| grid.program.as_deref());
        let Some(program) = program.filter(|it| it.is_current(cells)) else {
            return Ok(None);
        };
        missing.parts.clear();
        missing.ends.clear();
        let mut marker = Marker { cells, seen, missing, lease, room, is_doubted: false };
        let is_cut_short = !finished(runner.run(&program.plans, arguments, &mut marker, meter))?;
        let left_out =
            if program.left_out.is_empty() { SmallVec::new() } else { program.left_out.clone() };
        Ok((!marker.is_doubted).then_some(Swept { is_cut_short, left_out }))
    }

    /// The nimbers of up to `most` positions from `first` on, along the last argument. There are
    /// none unless they can be found together.
    #[inline]
    pub(super) fn stretch(
        &mut self,
        game: usize,
        (first, most): (&[u64], u64),
        play: Play,
        meter: &Meter,
    ) -> Result<&[u32]> {
        let Tables { cells, sweeper: Sweeper { runner, stretcher, .. }, .. } = self;
        let Some(grid) = cells[game].grid_mut(first.len()) else { return Ok(&[]) };
        let program = grid.program.as_deref().filter(|it| it.stretches);
        let Some((program, start)) = program.and_then(|it| Some((it, grid.index(first)?))) else {
            return Ok(&[]);
        };
        let last = first.len() - 1;
        let count = most.min(grid.sides[last] - first[last]).min(WIDTH as u64) as usize;
        if !stretcher.prepare(program, (first, count), runner, meter)? {
            return Ok(&[]);
        }
        let (solved, filled) = stretcher.solve(&mut grid.cells, (start, count), play);
        grid.entries += filled;
        Ok(&grid.cells[start..start + solved])
    }

    /// Counts the steps that the machine spent on a position, and compiles once they would have paid.
    pub(super) fn compile_when_due(
        &mut self,
        book: &Book,
        state: &State,
        steps: u64,
        meter: &Meter,
    ) -> Result<()> {
        let (game, axes, rules) = (state.game, state.arguments.len(), &book.rules[state.game]);
        let grid =
            self.cells[game].grid_mut(axes).filter(|it| it.index(&state.arguments).is_some());
        let Some(grid) = grid.filter(|_| rules.len() <= MOST_RULES && book.is_plain(game)) else {
            return Ok(());
        };
        grid.slow_steps += steps + rules.len() as u64;
        if grid.slow_steps < STEPS_TO_COMPILE * rules.len() as u64 {
            return Ok(());
        }
        grid.slow_steps = 0;
        let bounds: Vec<Bounds> = grid.sides.iter().map(|&side| Bounds::below(side)).collect();
        let old = grid.program.take();
        let program = match old.filter(|it| it.is_current(&self.cells)) {
            // It only met a position at which a rule might fail.
            Some(program) => program,
            None => Box::new(self.compile(book, game, &bounds, meter)?),
        };
        if let Some(grid) = self.cells[game].grid_mut(axes) {
            grid.program = Some(program);
        }
        Ok(())
    }

    fn compile(
        &self,
        book: &Book,
        game: usize,
        bounds: &[Bounds],
        meter: &Meter,
    ) -> Result<Program> {
        let mut program = Program {
            plans: Vec::new(),
            left_out: SmallVec::new(),
            stretches: false,
            arrays: Vec::new(),
        };
        let sides =
            |leaf: &Leaf| Some(&self.cells[leaf.game].grid(leaf.arguments.len())?.sides[..]);
        for rule in &book.rules[game] {
            meter.tick(STEPS_TO_COMPILE)?;
            let Some(paths) = lower(book, (game, rule), bounds, None) else {
                program.left_out.push(rule.number);
                continue;
            };
            for leaf in paths.iter().flat_map(|path| &path.leaves) {
                let axes = leaf.arguments.len();
                let array = (leaf.game, axes, self.cells[leaf.game].array(axes).len());
                if (leaf.game, axes) != (game, bounds.len()) && !program.arrays.contains(&array) {
                    program.arrays.push(array);
                }
            }
            let plans = paths.into_iter().map(|path| Plan::new(path, sides, meter));
            match plans.collect::<Result<Option<Vec<Plan>>>>()? {
                Some(plans) => program.plans.extend(plans),
                None => program.left_out.push(rule.number),
            }
        }
        let is_ordered = !self.cells[game].unordered && !bounds.is_empty();
        program.stretches = is_ordered && Stretcher::suits(&program, game, bounds.len());
        Ok(program)
    }
}

struct Marker<'a> {
    cells: &'a [Cells],
    seen: &'a mut Seen,
    missing: &'a mut Missing,
    lease: &'a mut Lease,
    room: usize,
    is_doubted: bool,
}

impl Options for Marker<'_> {
    const FIRST_BLOCK: usize = usize::MAX;

    #[inline(always)]
    fn skim<const N: usize>(
        &mut self,
        leaves: &[Leaf],
        mut moves: impl Iterator<Item = [u64; N]>,
    ) -> Option<usize> {
        let arrays: [&[u32]; N] =
            from_fn(|leaf| self.cells[leaves[leaf].game].array(leaves[leaf].arguments.len()));
        let mut add = self.seen.adder();
        moves.position(|indexes| {
            let mut sum = 0;
            for (array, index) in arrays.iter().zip(indexes) {
                let cell = usize::try_from(index).ok().and_then(|index| array.get(index));
                let Some(&cell) = cell else { return true };
                sum = sum ^ cell | sum & UNSOLVED;
            }
            !add(sum)
        })
    }

    fn look_at(&mut self, leaves: &[Leaf], registers: &Registers) -> Visit {
        if self.missing.ends.len() >= self.room {
            return Err(Halt::ENOUGH);
        }
        for Leaf { game, arguments } in leaves {
            let mut arguments: Sides =
                arguments.iter().map(|it| it.value(registers) as u64).collect();
            if self.cells[*game].unordered {
                arguments.sort_unstable();
            }
            self.lease.push(&mut self.missing.parts, State::new(*game, &arguments))?;
        }
        Ok(self.lease.push(&mut self.missing.ends, self.missing.parts.len())?)
    }

    fn doubt(&mut self) {
        self.is_doubted = true;
    }
}
