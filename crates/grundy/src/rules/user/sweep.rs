//! Looks at the moves of a rule's last `for` a block at a time.

use smallvec::SmallVec;

use super::Rule;
use super::cells::{Cells, Grid, UNSOLVED};
use super::game::State;
use super::lanes::{Form, Lanes, Values, WIDTH, with_items};
use super::search::{Seen, Visits};
use crate::budget::meter::{Lease, Meter};
use crate::engine::walk::Queue;
use crate::error::Result;
use crate::rules::code::{List, Loop, Number, NumberKind, Term, TermKind};
use crate::rules::machine::Machine;
use crate::ruleset::moves::Visit;
use crate::syntax::tree::{Operator, Relation};

/// A shorter range is quicker one move at a time.
const SHORTEST: i64 = 4;

/// The ends of a range must be within this of 0, so that their difference cannot overflow.
const FARTHEST: i128 = 1 << 61;

/// The values that pass a test which reads nothing but the variable, such as `isprime(k)`. They are
/// the same from every position, so each is tested once.
#[derive(Clone, Default)]
struct Sieve {
    passed: Vec<i64>,
    /// How many values have been tested.
    tested: i64,
}

pub(super) struct Sweeper {
    lanes: Lanes,
    /// For each lane, the nim-sum of the cells read, with [`UNSOLVED`] set if any had it.
    sums: [u32; WIDTH],
    /// The variable's values that are left to the machine.
    left_over: Vec<i64>,
    /// By rule.
    sieves: Vec<Sieve>,
    lease: Lease,
}

impl Visits<'_, '_> {
    /// Looks at the moves of the range at `rule.loops[last]`, as the machine stands.
    pub(super) fn sweep(
        &mut self,
        rule: &Rule,
        last: usize,
        machine: &mut Machine,
        queue: &mut Queue<State>,
    ) -> Visit {
        let Loop::For(slot, List::Range(from, to)) = &rule.loops[last] else { return Ok(()) };
        let (low, high) = (machine.number(from)?, machine.number(to)?);
        let near = |end: i128| (-FARTHEST..FARTHEST).contains(&end);
        if !(near(low) && near(high) && high - low + 1 >= SHORTEST.into()) {
            return self.one_by_one(rule, &rule.loops[last..], machine, queue);
        }
        let (low, high, mut tests) = (low as i64, high as i64, &rule.loops[last + 1..]);
        let mut sifted = None;
        if let (NumberKind::Constant(_), [Loop::If(test), later @ ..]) = (&from.kind, tests)
            && test.reads.at_most(*slot)
        {
            (sifted, tests) = (Some(test), later);
        }
        let mut done = 0;
        loop {
            let sweeper = &mut self.tables.sweeper;
            sweeper.lanes.slot = *slot;
            match sifted {
                Some(test) => sweeper.load_sifted(rule.number, test, low..=high, done, machine)?,
                None if low + done > high => return Ok(()),
                None => {
                    sweeper.lanes.load_range(low + done, high.min(low + done + WIDTH as i64 - 1))
                }
            }
            if sweeper.lanes.len == 0 {
                return Ok(());
            }
            done += sweeper.lanes.len as i64;
            machine.meter.tick(1 + sweeper.lanes.len as u64 / 4)?;
            sweeper.block(
                tests,
                rule.searched_leaves(),
                machine,
                &self.tables.cells,
                &mut self.tables.seen,
            );
            for index in 0..self.tables.sweeper.left_over.len() {
                machine.slots[*slot] = self.tables.sweeper.left_over[index].into();
                self.one_by_one(rule, tests, machine, queue)?;
            }
        }
    }
}

impl Sweeper {
    pub(super) fn new(rules: usize, meter: &Meter) -> Sweeper {
        Sweeper {
            lanes: Lanes::new(),
            sums: [0; WIDTH],
            left_over: Vec::new(),
            sieves: vec![Sieve::default(); rules],
            lease: meter.lease(),
        }
    }

    /// Where the last `for` of `rule` is, if it walks a range.
    #[inline]
    pub(super) fn last_range(rule: &Rule) -> Option<usize> {
        let last = rule.loops.iter().rposition(|clause| !matches!(clause, Loop::If(_)))?;
        matches!(rule.loops[last], Loop::For(_, List::Range(..))).then_some(last)
    }

    /// Loads the values in `range` that pass `test`, after the first `skipped` of them.
    fn load_sifted(
        &mut self,
        rule: usize,
        test: &Number,
        range: std::ops::RangeInclusive<i64>,
        skipped: i64,
        machine: &mut Machine,
    ) -> Result<()> {
        let (sieve, skipped) = (&mut self.sieves[rule], skipped as usize);
        while sieve.passed.len() < skipped + WIDTH
            && range.contains(&(range.start() + sieve.tested))
        {
            let value = range.start() + sieve.tested;
            machine.meter.tick(1)?;
            machine.slots[self.lanes.slot] = value.into();
            if machine.number(test)? != 0 {
                self.lease.push(&mut sieve.passed, value)?;
            }
            sieve.tested += 1;
        }
        let block = &sieve.passed[skipped..sieve.passed.len().min(skipped + WIDTH)];
        let count = match block.last() {
            Some(last) if last <= range.end() => block.len(),
            _ => block.partition_point(|value| value <= range.end()),
        };
        self.lanes.columns[0][..count].copy_from_slice(&block[..count]);
        self.lanes.load_column(count);
        Ok(())
    }

    /// Notes the nimbers that the loaded values lead to, and leaves over those that need more.
    fn block(
        &mut self,
        tests: &[Loop],
        leaves: &[Term],
        machine: &mut Machine,
        cells: &[Cells],
        seen: &mut Seen,
    ) {
        self.left_over.clear();
        let read = self.filter(tests, machine).and_then(|()| self.read(leaves, machine, cells));
        let Lanes { columns, variable, len, .. } = &self.lanes;
        let sums = &self.sums[..*len];
        if read.is_some() && sums.iter().fold(0, |all, sum| all | sum) & UNSOLVED == 0 {
            return seen.add_cells(sums.iter().copied());
        }
        let solved = |sum: &u32| read.is_some() && sum & UNSOLVED == 0;
        seen.add_cells(sums.iter().copied().filter(solved));
        with_items!(columns, variable, *len, |values| {
            let unsolved = values.zip(sums).filter(|(_, sum)| !solved(sum));
            self.left_over.extend(unsolved.map(|(value, _)| value));
        });
    }

    fn filter(&mut self, tests: &[Loop], machine: &mut Machine) -> Option<()> {
        for test in tests {
            if let (Loop::If(test), 1..) = (test, self.lanes.len) {
                self.keep_where(test, machine)?;
            }
        }
        Some(())
    }

    /// Each side of an `and` sees only the lanes that passed the one before, as in the machine.
    fn keep_where(&mut self, test: &Number, machine: &mut Machine) -> Option<()> {
        match &test.kind {
            _ if self.lanes.len == 0 => Some(()),
            NumberKind::And(all) => all.iter().try_for_each(|test| self.keep_where(test, machine)),
            _ => self.lanes.run(test, machine).map(|passed| self.lanes.keep(passed)),
        }
    }

    /// Fills `sums`, after dropping the lanes that would leave a negative number.
    fn read(&mut self, leaves: &[Term], machine: &mut Machine, cells: &[Cells]) -> Option<()> {
        let mut places = SmallVec::<[(&Grid, Values); 4]>::new();
        'lanes: while self.lanes.len > 0 {
            places.clear();
            for term in leaves {
                let TermKind::Own(game, items) = &term.kind else { return None };
                let grid = cells[*game].grid(items.len())?;
                let mut index = None;
                for (item, &side) in items.iter().zip(&grid.sides) {
                    let mut argument = self.lanes.run(item.one()?, machine)?;
                    if argument.low < 0 || argument.high as u64 >= side {
                        argument = self.lanes.tightened(argument);
                    }
                    if argument.low < 0 {
                        let legal =
                            self.lanes.compare(Relation::AtLeast, argument, Values::constant(0))?;
                        self.lanes.keep(legal);
                        continue 'lanes;
                    }
                    if argument.high as u64 >= side {
                        return None;
                    }
                    if let Some(outer) = index {
                        let side = Values::constant(side as i64);
                        let row = self.lanes.operate(Operator::Multiply, outer, side)?;
                        argument = self.lanes.operate(Operator::Add, row, argument)?;
                    }
                    index = Some(argument);
                }
                places.push((grid, index.unwrap_or(Values::constant(0))));
            }
            let (sums, columns) = (&mut self.sums[..self.lanes.len], &self.lanes.columns);
            let Some(((grid, index), later)) = places.split_first() else {
                sums.fill(0);
                break;
            };
            gather(sums, &grid.cells, *index, columns, |_, cell| cell);
            for (grid, index) in later {
                gather(sums, &grid.cells, *index, columns, |sum, cell| sum ^ cell | sum & UNSOLVED);
            }
            break;
        }
        Some(())
    }
}

/// Joins the cell at each lane's index into that lane's sum.
#[inline]
fn gather(
    sums: &mut [u32],
    cells: &[u32],
    index: Values,
    columns: &[[i64; WIDTH]],
    join: impl Fn(u32, u32) -> u32,
) {
    let len = sums.len();
    let update = |(sum, cell): (&mut u32, &u32)| *sum = join(*sum, *cell);
    let stretch = || &cells[index.low as usize..][..len];
    match index.form {
        Form::Line(_, 1) => sums.iter_mut().zip(stretch()).for_each(update),
        Form::Line(_, -1) => sums.iter_mut().zip(stretch().iter().rev()).for_each(update),
        _ => with_items!(columns, index, len, |indexes| {
            sums.iter_mut().zip(indexes.map(|index| &cells[index as usize])).for_each(update);
        }),
    }
}
