//! Runs plans, and hands the cells of their moves to whoever asked.

use std::array::from_fn;

use super::form::{Form, Register, Registers};
use super::lanes::{Lane, Lanes, WIDTH};
use super::path::Leaf;
use super::plan::{Level, Plan, take_steps};
use crate::budget::meter::Meter;
use crate::ruleset::moves::{Halt, Visit};

/// A shorter range is quicker one move at a time than in lanes.
const SHORTEST: usize = 10;

/// How many moves along a line are looked at between ticks.
const STRETCH: usize = 1 << 12;

/// Takes the moves of a position.
pub(in crate::rules::user) trait Options {
    /// How many values the first block of a range has. Few, if one move may settle the position.
    const FIRST_BLOCK: usize;

    /// Takes moves, each as the cells of these leaves, and gives the place of the first that needs
    /// a closer look.
    fn skim<const N: usize>(
        &mut self,
        leaves: &[Leaf],
        moves: impl Iterator<Item = [u64; N]>,
    ) -> Option<usize>;

    /// Takes that move, or any that has no leaf or more than three.
    fn look_at(&mut self, leaves: &[Leaf], registers: &Registers) -> Visit;

    /// Learns that a rule may fail here, so that the moves are not all known. The visit then ends.
    fn doubt(&mut self);
}

pub(in crate::rules::user) struct Runner {
    registers: Registers,
    narrow: Lanes<i32>,
    wide: Lanes<i64>,
}

/// Calls a function that is generic in the count of leaves, for the counts that are skimmed.
macro_rules! by_leaves {
    ($plan:expr, $n:ident => $skimmed:expr, $otherwise:expr) => {
        match $plan.cells.len() {
            1 => {
                const $n: usize = 1;
                $skimmed
            }
            2 => {
                const $n: usize = 2;
                $skimmed
            }
            3 => {
                const $n: usize = 3;
                $skimmed
            }
            _ => $otherwise,
        }
    };
}

impl Runner {
    pub(in crate::rules::user) fn new() -> Runner {
        Runner { registers: [0; _], narrow: Lanes::new(), wide: Lanes::new() }
    }

    /// Visits the moves of a position within the box that the plans were made for.
    #[inline]
    pub(in crate::rules::user) fn run(
        &mut self,
        plans: &[Plan],
        arguments: &[u64],
        options: &mut impl Options,
        meter: &Meter,
    ) -> Visit {
        self.registers.iter_mut().zip(arguments).for_each(|(to, &from)| *to = from as i64);
        for plan in plans {
            match take_steps(&plan.steps, &mut self.registers) {
                Some(true) if plan.levels.is_empty() => self.leave(plan, options)?,
                Some(true) => self.repeat(plan, 0, options, meter)?,
                Some(false) => {}
                None => return Err(doubt(options)),
            }
        }
        Ok(meter.tick(1 + plans.len() as u64 / 2)?)
    }

    /// Finds where a plan [of one move](Plan::is_one_move_within) leads from `first`, and from the
    /// positions that follow it along the last argument. False if the rule may fail at one.
    pub(in crate::rules::user) fn along_last(
        &mut self,
        plan: &Plan,
        first: &[u64],
        cells: &mut [i32],
        meter: &Meter,
    ) -> bool {
        self.registers.iter_mut().zip(first).for_each(|(to, &from)| *to = from as i64);
        let last = first.len() - 1;
        let values = Values::From(self.registers[last], cells.len() as u64);
        let steps = (last as Register, &plan.steps[..]);
        let is_sure = self.narrow.run(plan, steps, values, &self.registers, meter.vectors());
        self.narrow.first_cells(cells);
        is_sure
    }

    /// Takes the one move that the registers stand for.
    #[inline(always)]
    fn leave(&mut self, plan: &Plan, options: &mut impl Options) -> Visit {
        let cell = |leaf: usize| plan.cells[leaf].value(&self.registers) as u64;
        let left = by_leaves!(plan, N => {
            options.skim::<N>(&plan.leaves, std::iter::once(from_fn(cell))).is_some()
        }, true);
        if left { options.look_at(&plan.leaves, &self.registers) } else { Ok(()) }
    }

    /// Runs the loop at `depth`, and those within it.
    fn repeat(
        &mut self,
        plan: &Plan,
        depth: usize,
        options: &mut impl Options,
        meter: &Meter,
    ) -> Visit {
        let level = &plan.levels[depth];
        let mut ends = level.bounds;
        level
            .limits
            .iter()
            .for_each(|(factor, rest)| ends.narrow(*factor, rest.value(&self.registers)));
        let values = match &level.sifted {
            None => Values::From(ends.low, ends.count()),
            Some(all) => {
                let end = all.partition_point(|&value| value <= ends.high);
                let is_whole = all.first().is_none_or(|&first| first >= ends.low);
                let start =
                    if is_whole { 0 } else { all[..end].partition_point(|&it| it < ends.low) };
                Values::Listed(&all[start..end])
            }
        };
        if depth + 1 == plan.levels.len() {
            by_leaves!(plan, N => match values {
                Values::From(first, count) if level.steps.is_empty() => {
                    return self.along::<N>(plan, level, (first, count), options, meter);
                }
                _ if values.count() < SHORTEST as u64 => {}
                _ if plan.is_narrow => {
                    return self.in_blocks::<N, _, _>(plan, values, |it| (&mut it.narrow, &it.registers), options, meter);
                }
                _ => {
                    return self.in_blocks::<N, _, _>(plan, values, |it| (&mut it.wide, &it.registers), options, meter);
                }
            }, {});
        }
        (0..values.count())
            .try_for_each(|place| self.take(plan, depth, values.at(place), options, meter))
    }

    /// Goes on with one value of the loop at `depth`.
    fn take(
        &mut self,
        plan: &Plan,
        depth: usize,
        value: i64,
        options: &mut impl Options,
        meter: &Meter,
    ) -> Visit {
        let level = &plan.levels[depth];
        meter.tick(1)?;
        self.registers[usize::from(level.variable)] = value;
        match take_steps(&level.steps, &mut self.registers) {
            Some(true) if depth + 1 == plan.levels.len() => self.leave(plan, options),
            Some(true) => self.repeat(plan, depth + 1, options, meter),
            Some(false) => Ok(()),
            None => Err(doubt(options)),
        }
    }

    /// An innermost loop with nothing to compute, whose cells are evenly spaced.
    #[inline]
    fn along<const N: usize>(
        &mut self,
        plan: &Plan,
        level: &Level,
        (mut value, mut count): (i64, u64),
        options: &mut impl Options,
        meter: &Meter,
    ) -> Visit {
        let cells: [&Form; N] = from_fn(|leaf| &plan.cells[leaf]);
        let strides = cells.map(|cell| cell.factor(level.variable) as u64);
        while count > 0 {
            self.registers[usize::from(level.variable)] = value;
            let starts = cells.map(|cell| cell.value(&self.registers) as u64);
            let length = count.min(STRETCH as u64);
            let line = (0..length).map(|step| {
                from_fn::<_, N, _>(|leaf| {
                    starts[leaf].wrapping_add(step.wrapping_mul(strides[leaf]))
                })
            });
            let mut done = length;
            if let Some(place) = options.skim(&plan.leaves, line) {
                self.registers[usize::from(level.variable)] = value + place as i64;
                options.look_at(&plan.leaves, &self.registers)?;
                done = place as u64 + 1;
            }
            meter.tick(1 + done / 4)?;
            (value, count) = (value + done as i64, count - done);
        }
        Ok(())
    }

    /// Any other innermost loop, whose steps are taken for many values at once.
    fn in_blocks<const N: usize, T: Lane, O: Options>(
        &mut self,
        plan: &Plan,
        values: Values,
        lanes: impl Fn(&mut Runner) -> (&mut Lanes<T>, &Registers),
        options: &mut O,
        meter: &Meter,
    ) -> Visit {
        let depth = plan.levels.len() - 1;
        let steps = (plan.levels[depth].variable, &plan.levels[depth].steps[..]);
        let (mut done, mut width) = (0, O::FIRST_BLOCK.min(WIDTH));
        while done < values.count() {
            let block = values.part(done, width);
            meter.tick(1 + block.count() / 4)?;
            let (columns, registers) = lanes(self);
            if !columns.run(plan, steps, block, registers, meter.vectors()) {
                return Err(doubt(options));
            }
            let mut skipped = 0;
            while let Some((place, lane)) = lanes(self).0.skim::<N>(plan, skipped, options) {
                self.take(plan, depth, block.at(lane as u64), options, meter)?;
                skipped = place + 1;
            }
            (done, width) = (done + block.count(), WIDTH.min(2 * width));
        }
        Ok(())
    }
}

fn doubt(options: &mut impl Options) -> Halt {
    options.doubt();
    Halt::ENOUGH
}

/// Values of a loop's variable.
#[derive(Clone, Copy)]
pub(super) enum Values<'a> {
    /// The first, and how many there are.
    From(i64, u64),
    Listed(&'a [i64]),
}

impl Values<'_> {
    #[inline]
    pub(super) fn count(self) -> u64 {
        match self {
            Values::From(_, count) => count,
            Values::Listed(all) => all.len() as u64,
        }
    }

    #[inline]
    fn at(self, place: u64) -> i64 {
        match self {
            Values::From(first, _) => first + place as i64,
            Values::Listed(all) => all[place as usize],
        }
    }

    #[inline]
    fn part(self, skipped: u64, most: usize) -> Self {
        let count = (self.count() - skipped).min(most as u64);
        match self {
            Values::From(first, _) => Values::From(first + skipped as i64, count),
            Values::Listed(all) => Values::Listed(&all[skipped as usize..][..count as usize]),
        }
    }
}
