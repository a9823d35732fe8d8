//! Puts a path in the order in which it is quickest to run.
//!
//! Each step goes in the outermost loop that has its operands, and a condition that is linear in a
//! loop's variable becomes an end of its range. Nothing is moved ahead of a step that may fail.

use super::form::{Bounds, Form, Register, Registers};
use super::operation::Operation;
use super::path::{Clause, Leaf, Path};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

/// A longer range is not sifted beforehand.
const MOST_SIFTED: u64 = 1 << 24;

const BYTES_PER_STEP: u64 = 128;

pub(super) enum Step {
    Compute(Register, Operation, [Form; 2]),
    NotNegative(Form),
    NotZero(Form),
    Assume(Form),
}

pub(super) struct Level {
    pub(super) variable: Register,
    pub(super) bounds: Bounds,
    /// The variable times each factor, plus the form, is at least 0.
    pub(super) limits: Vec<(i64, Form)>,
    /// The values that pass the tests which read nothing else, such as `isprime(k)`, if it has any.
    pub(super) sifted: Option<Vec<i64>>,
    pub(super) steps: Vec<Step>,
}

pub(in crate::rules::user) struct Plan {
    /// The steps outside all loops.
    pub(super) steps: Vec<Step>,
    pub(super) levels: Vec<Level>,
    pub(super) leaves: Vec<Leaf>,
    /// For each leaf, the index of its cell. It is negative or past the end if there is none.
    pub(super) cells: Vec<Form>,
    /// Whether every number fits in 32 bits.
    pub(super) is_narrow: bool,
    pub(super) registers: usize,
    _lease: Lease,
}

impl Plan {
    /// `sides` gives those of the array that holds a leaf, the last argument varying fastest.
    pub(in crate::rules::user) fn new<'s>(
        mut path: Path,
        sides: impl Fn(&Leaf) -> Option<&'s [u64]>,
        meter: &Meter,
    ) -> Result<Option<Plan>> {
        let leaves = std::mem::take(&mut path.leaves);
        let cell = |leaf| sides(leaf).map_or(Some((-1).into()), |it| index(&mut path, leaf, it));
        let Some(cells) = leaves.iter().map(cell).collect::<Option<Vec<Form>>>() else {
            return Ok(None);
        };
        meter.tick(16 + 4 * path.clauses.len() as u64)?;
        let mut order = Order {
            path: &path,
            depths: vec![0; path.sources.len()],
            is_computed: vec![false; path.sources.len()],
            steps: Vec::new(),
            levels: Vec::new(),
            earliest: 0,
            lease: meter.lease(),
        };
        path.clauses.iter().try_for_each(|clause| order.add(clause, meter))?;
        let arguments = leaves.iter().flat_map(|leaf| &leaf.arguments);
        arguments.chain(&cells).for_each(|form| order.compute(form));
        let Order { steps, levels, mut lease, .. } = order;
        lease.grow(BYTES_PER_STEP * (4 + path.sources.len() + path.clauses.len()) as u64)?;
        let (is_narrow, registers) = (path.magnitude < 1 << 30, path.sources.len());
        Ok(Some(Plan { steps, levels, leaves, cells, is_narrow, registers, _lease: lease }))
    }

    /// Whether it has no loop, works in 32 bits, and leaves one position with so many arguments of `game`.
    pub(in crate::rules::user) fn is_one_move_within(&self, game: usize, axes: usize) -> bool {
        self.levels.is_empty()
            && self.is_narrow
            && matches!(&self.leaves[..], [only] if (only.game, only.arguments.len()) == (game, axes))
    }
}

fn index(path: &mut Path, leaf: &Leaf, sides: &[u64]) -> Option<Form> {
    let (mut index, mut outside) = (Form::default(), Form::default());
    for (axis, (argument, &side)) in leaf.arguments.iter().zip(sides).enumerate() {
        index = argument.plus(side as i64, &index)?;
        let room = Form::from(side as i64 - 1).minus(argument)?;
        if axis > 0 && !path.proves(&room) {
            outside = path.operate(Operation::Min, outside, room)?;
        }
    }
    if outside != Form::default() {
        index = path.operate(Operation::Or, index, outside)?;
    }
    path.bound(&index).map(|_| index)
}

struct Order<'a> {
    path: &'a Path,
    /// For each loop's variable, how many loops it is in.
    depths: Vec<usize>,
    is_computed: Vec<bool>,
    steps: Vec<Step>,
    levels: Vec<Level>,
    /// The depth of the latest step that may fail.
    earliest: usize,
    lease: Lease,
}

impl Order<'_> {
    fn depth(&self, form: &Form) -> usize {
        self.path.needs(form).into_iter().map(|it| self.depths[usize::from(it)]).max().unwrap_or(0)
    }

    fn at(&mut self, depth: usize) -> &mut Vec<Step> {
        if depth == 0 { &mut self.steps } else { &mut self.levels[depth - 1].steps }
    }

    /// Adds the steps that compute the registers of `form`.
    fn compute(&mut self, form: &Form) {
        for register in self.path.needs(form) {
            if !std::mem::replace(&mut self.is_computed[usize::from(register)], true)
                && let Some(step) = computing(self.path, register)
            {
                let depth = self.depth(&Form::of(register));
                self.at(depth).push(step);
            }
        }
    }

    fn add(&mut self, clause: &Clause, meter: &Meter) -> Result<()> {
        let (form, step) = match clause {
            &Clause::For(variable, bounds) => {
                let (limits, sifted, steps) = Default::default();
                self.levels.push(Level { variable, bounds, limits, sifted, steps });
                self.depths[usize::from(variable)] = self.levels.len();
                return Ok(());
            }
            Clause::Assume(form) => {
                self.earliest = self.levels.len();
                (form, Step::Assume(form.clone()))
            }
            Clause::NotNegative(form) => (form, Step::NotNegative(form.clone())),
            Clause::NotZero(form) => (form, Step::NotZero(form.clone())),
        };
        let depth = self.depth(form).max(self.earliest);
        if depth > self.earliest {
            let variable = self.levels[depth - 1].variable;
            let rest = form.without(variable);
            if matches!(step, Step::NotNegative(_)) && self.depth(&rest) < depth {
                self.compute(&rest);
                self.levels[depth - 1].limits.push((form.factor(variable), rest));
                return Ok(());
            }
            let level = &mut self.levels[depth - 1];
            if level.bounds.count() <= MOST_SIFTED && self.path.sifts(form, variable) {
                let needs = self.path.needs(form).into_iter();
                let steps = needs.filter_map(|it| computing(self.path, it)).chain([step]);
                return sift(level, &steps.collect::<Vec<_>>(), &mut self.lease, meter);
            }
        }
        self.compute(form);
        self.at(depth).push(step);
        Ok(())
    }
}

/// The step for a register, unless it is an argument or a loop's variable.
fn computing(path: &Path, register: Register) -> Option<Step> {
    let (operation, [a, b]) = path.sources[usize::from(register)].clone()?;
    let (operation, b) = match (operation, b.as_constant().filter(|by| by.count_ones() == 1)) {
        (Operation::Divide, Some(by)) => (Operation::ShiftRight, i64::from(by.ilog2()).into()),
        (Operation::Remainder, Some(by)) => (Operation::And, (by - 1).into()),
        _ => (operation, b),
    };
    Some(Step::Compute(register, operation, [a, b]))
}

fn sift(level: &mut Level, steps: &[Step], lease: &mut Lease, meter: &Meter) -> Result<()> {
    let (mut registers, mut passed) = ([0; _], Vec::new());
    let test = |value: i64| {
        registers[usize::from(level.variable)] = value;
        if take_steps(steps, &mut registers) == Some(true) {
            lease.push(&mut passed, value)?;
        }
        meter.tick(1)
    };
    match level.sifted.take() {
        Some(values) => values.into_iter().try_for_each(test)?,
        None => (level.bounds.low..=level.bounds.high).try_for_each(test)?,
    }
    level.sifted = Some(passed);
    Ok(())
}

/// Whether the conditions hold; `None` if the rule may fail.
#[inline(always)]
pub(super) fn take_steps(steps: &[Step], registers: &mut Registers) -> Option<bool> {
    for step in steps {
        match step {
            Step::Compute(register, operation, [a, b]) => {
                let result = operation.of(a.value(registers), b.value(registers));
                registers[usize::from(*register)] = result;
            }
            Step::NotNegative(form) if form.value(registers) < 0 => return Some(false),
            Step::NotZero(form) if form.value(registers) == 0 => return Some(false),
            Step::Assume(form) if form.value(registers) < 0 => return None,
            _ => {}
        }
    }
    Some(true)
}
