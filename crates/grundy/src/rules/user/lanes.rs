//! Runs compiled code for many values of one variable at once, in 64-bit lanes.
//!
//! Every result carries bounds. They prove that no lane overflows, so the loops need no checks, and
//! they often settle a comparison for all lanes. Whatever could fail gives `None`, and the caller
//! then leaves those values to the [`Machine`], which alone reports errors.

use crate::rules::arithmetic::{Fold, apply, holds};
use crate::rules::code::{List, Number, NumberKind, Reads, Test};
use crate::rules::machine::Machine;
use crate::syntax::tree::{Operator, Relation};

pub(super) const WIDTH: usize = 256;

/// An expression that needs more columns than this is left to the machine.
const MOST_COLUMNS: usize = 64;

/// A number for each lane, all from `low` to `high`.
#[derive(Clone, Copy)]
pub(super) struct Values {
    pub(super) form: Form,
    pub(super) low: i64,
    pub(super) high: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// The first value and the step to each next one. Nothing is stored, so sums of these are free.
    Line(i64, i64),
    Column(usize),
}

impl Values {
    pub(super) fn constant(value: i64) -> Values {
        Values { form: Form::Line(value, 0), low: value, high: value }
    }

    fn is_false(self) -> bool {
        self.low == 0 && self.high == 0
    }

    fn is_true(self) -> bool {
        self.low > 0 || self.high < 0
    }
}

/// Binds `$items` to an iterator over the lanes of `$values`, with a loop of its own for each form.
macro_rules! with_items {
    ($columns:expr, $values:expr, $len:expr, |$items:ident| $body:expr) => {
        match $values.form {
            Form::Line(first, step) => {
                let $items =
                    (0..$len).map(move |i| first.wrapping_add(step.wrapping_mul(i as i64)));
                $body
            }
            Form::Column(column) => {
                let $items = $columns[column][..$len].iter().copied();
                $body
            }
        }
    };
}
pub(super) use with_items;

pub(super) struct Lanes {
    /// Column 0 is kept for the variable.
    pub(super) columns: Vec<[i64; WIDTH]>,
    used: usize,
    pub(super) len: usize,
    /// The variable's values, ascending.
    pub(super) variable: Values,
    pub(super) slot: usize,
}

impl Lanes {
    pub(super) fn new() -> Lanes {
        Lanes { columns: vec![[0; WIDTH]], used: 1, len: 0, variable: Values::constant(0), slot: 0 }
    }

    /// Gives the variable the values from `low` to `high`.
    pub(super) fn load_range(&mut self, low: i64, high: i64) {
        self.variable = Values { form: Form::Line(low, 1), low, high };
        (self.len, self.used) = ((high - low) as usize + 1, 1);
    }

    /// Gives the variable the first `len` values in column 0.
    pub(super) fn load_column(&mut self, len: usize) {
        let (low, high) = (self.columns[0][0], self.columns[0][len.saturating_sub(1)]);
        let consecutive = high - low + 1 == len as i64;
        let form = if consecutive { Form::Line(low, 1) } else { Form::Column(0) };
        (self.variable, self.len, self.used) = (Values { form, low, high }, len, 1);
    }

    /// Drops the lanes in which `test` is 0. Values computed before are void afterwards.
    pub(super) fn keep(&mut self, test: Values) {
        self.used = 1;
        if test.is_false() {
            self.len = 0;
        } else if !test.is_true() {
            let (mut kept, mut count) = ([0; WIDTH], 0);
            with_items!(self.columns, test, self.len, |tests| {
                with_items!(self.columns, self.variable, self.len, |values| {
                    for (test, value) in tests.zip(values) {
                        kept[count % WIDTH] = value;
                        count += usize::from(test != 0);
                    }
                })
            });
            self.columns[0][..count].copy_from_slice(&kept[..count]);
            self.load_column(count);
        }
    }

    /// A new column, whose values the caller knows to be from `low` to `high`.
    #[inline]
    fn zip(
        &mut self,
        [a, b]: [Values; 2],
        (low, high): (i64, i64),
        mut lane: impl FnMut(i64, i64) -> i64,
    ) -> Option<Values> {
        if self.used == self.columns.len() {
            (self.used < MOST_COLUMNS).then(|| self.columns.push([0; WIDTH]))?;
        }
        let (known, free) = self.columns.split_at_mut(self.used);
        let out = &mut free[0][..self.len];
        with_items!(known, a, out.len(), |a| with_items!(known, b, out.len(), |b| {
            out.iter_mut().zip(a.zip(b)).for_each(|(out, (a, b))| *out = lane(a, b));
        }));
        self.used += 1;
        Some(Values { form: Form::Column(self.used - 1), low, high })
    }

    /// A new column from the machine's own arithmetic.
    #[inline]
    fn exactly(
        &mut self,
        operands: [Values; 2],
        lane: impl Fn(i128, i128) -> crate::error::Result<i128>,
    ) -> Option<Values> {
        let mut sound = true;
        let values = self.zip(operands, (i64::MIN, i64::MAX), |a, b| {
            let result = sound.then(|| lane(a.into(), b.into()).ok()?.try_into().ok()).flatten();
            sound &= result.is_some();
            result.unwrap_or(0)
        })?;
        sound.then(|| self.tightened(values))
    }

    /// The same values, with the best bounds.
    pub(super) fn tightened(&self, values: Values) -> Values {
        let Form::Column(column) = values.form else { return values };
        let widen = |(low, high): (i64, i64), &n: &i64| (low.min(n), high.max(n));
        let (low, high) = self.columns[column][..self.len].iter().fold((i64::MAX, i64::MIN), widen);
        Values { low, high, ..values }
    }

    fn line(&self, first: i64, step: i64) -> Option<Values> {
        let last = first.checked_add(step.checked_mul(self.len as i64 - 1)?)?;
        Some(Values { form: Form::Line(first, step), low: first.min(last), high: first.max(last) })
    }

    #[inline]
    pub(super) fn operate(&mut self, operator: Operator, a: Values, b: Values) -> Option<Values> {
        use Form::Line;
        match (operator, a.form, b.form) {
            (Operator::Add, Line(x, dx), Line(y, dy)) => {
                self.line(x.checked_add(y)?, dx.checked_add(dy)?)
            }
            (Operator::Subtract, Line(x, dx), Line(y, dy)) => {
                self.line(x.checked_sub(y)?, dx.checked_sub(dy)?)
            }
            (Operator::Multiply, Line(x, dx), Line(by, 0))
            | (Operator::Multiply, Line(by, 0), Line(x, dx)) => {
                self.line(x.checked_mul(by)?, dx.checked_mul(by)?)
            }
            _ => self.operate_on_columns(operator, a, b),
        }
    }

    fn operate_on_columns(&mut self, operator: Operator, a: Values, b: Values) -> Option<Values> {
        let both = [a, b];
        let small = |values: Values| values.low >= 0 && values.high <= u32::MAX.into();
        let bits = (0, a.high.saturating_add(b.high));
        match operator {
            Operator::Add => {
                let bounds = (a.low.checked_add(b.low)?, a.high.checked_add(b.high)?);
                self.zip(both, bounds, i64::wrapping_add)
            }
            Operator::Subtract => {
                let bounds = (a.low.checked_sub(b.high)?, a.high.checked_sub(b.low)?);
                self.zip(both, bounds, i64::wrapping_sub)
            }
            Operator::Multiply if small(a) && small(b) => {
                let bounds = (a.low.checked_mul(b.low)?, a.high.checked_mul(b.high)?);
                self.zip(both, bounds, |a, b| (u64::from(a as u32) * u64::from(b as u32)) as i64)
            }
            Operator::Power if b.low == 2 && b.high == 2 => self.operate(Operator::Multiply, a, a),
            Operator::Divide | Operator::Remainder if small(a) && small(b) && b.low > 0 => {
                self.divide(operator, a, b)
            }
            Operator::And if small(a) && small(b) => self.zip(both, bits, |a, b| a & b),
            Operator::Or if small(a) && small(b) => self.zip(both, bits, |a, b| a | b),
            Operator::Xor if small(a) && small(b) => self.zip(both, bits, |a, b| a ^ b),
            _ => self.exactly(both, |a, b| apply(operator, a, b)),
        }
    }

    /// For operands below 2^32 and a divisor above 0.
    fn divide(&mut self, operator: Operator, a: Values, b: Values) -> Option<Values> {
        // Dividing by one number is multiplying by its reciprocal, exactly at this size.
        let reciprocal = (b.low == b.high && b.low > 1).then(|| u64::MAX / b.low as u64 + 1);
        let quotient = move |a: i64, b: i64| match reciprocal {
            Some(reciprocal) => ((u128::from(reciprocal) * u128::from(a as u64)) >> 64) as i64,
            None => (a as u32 / b as u32).into(),
        };
        match operator {
            Operator::Divide => self.zip([a, b], (a.low / b.high, a.high / b.low), quotient),
            _ => self.zip([a, b], (0, a.high.min(b.high - 1)), |a, b| a - b * quotient(a, b)),
        }
    }

    pub(super) fn compare(&mut self, relation: Relation, a: Values, b: Values) -> Option<Values> {
        let apart = a.high < b.low || b.high < a.low;
        let extremes = (holds(relation, a.low, b.high), holds(relation, a.high, b.low));
        let is_order = !matches!(relation, Relation::Equal | Relation::Unequal);
        if apart || is_order && extremes.0 == extremes.1 {
            return Some(Values::constant(extremes.0.into()));
        }
        match relation {
            Relation::Less => self.zip([a, b], (0, 1), |a, b| (a < b).into()),
            Relation::Greater => self.zip([a, b], (0, 1), |a, b| (a > b).into()),
            Relation::AtMost => self.zip([a, b], (0, 1), |a, b| (a <= b).into()),
            Relation::AtLeast => self.zip([a, b], (0, 1), |a, b| (a >= b).into()),
            Relation::Equal => self.zip([a, b], (0, 1), |a, b| (a == b).into()),
            _ => self.zip([a, b], (0, 1), |a, b| (a != b).into()),
        }
    }

    fn not(&mut self, a: Values) -> Option<Values> {
        self.compare(Relation::Equal, a, Values::constant(0))
    }

    fn and(&mut self, a: Values, b: Values) -> Option<Values> {
        match () {
            () if a.is_false() => Some(a),
            () if a.is_true() => Some(b),
            () => {
                self.zip([a, b], (b.low.min(0), b.high.max(0)), |a, b| if a == 0 { 0 } else { b })
            }
        }
    }

    fn or(&mut self, a: Values, b: Values) -> Option<Values> {
        let bounds = (a.low.min(b.low), a.high.max(b.high));
        match () {
            () if a.is_false() => Some(b),
            () if a.is_true() => Some(a),
            () => self.zip([a, b], bounds, |a, b| if a == 0 { b } else { a }),
        }
    }

    #[inline]
    pub(super) fn run(&mut self, code: &Number, machine: &mut Machine) -> Option<Values> {
        match code.kind {
            NumberKind::Variable(slot) if slot == self.slot => Some(self.variable),
            _ if code.reads.meets(Reads::slot(self.slot)) => self.run_varying(code, machine),
            // Loops may be long, and the machine might never have reached this one.
            _ if code.reads.meets(Reads::LOOP) => None,
            _ => machine.number(code).ok()?.try_into().ok().map(Values::constant),
        }
    }

    fn run_varying(&mut self, code: &Number, machine: &mut Machine) -> Option<Values> {
        match &code.kind {
            NumberKind::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.run(first, machine)?, |a, (operator, b)| {
                    let b = self.run(b, machine)?;
                    self.operate(*operator, a, b)
                })
            }
            NumberKind::Comparison(first, tests) => {
                let mut left = self.run(first, machine)?;
                tests.iter().try_fold(Values::constant(1), |all, test| {
                    let passed = match test {
                        Test::Against(relation, right) => {
                            let right = self.run(right, machine)?;
                            self.compare(*relation, std::mem::replace(&mut left, right), right)?
                        }
                        Test::Among(true, list) => self.among(left, list, machine)?,
                        Test::Among(false, list) => {
                            self.among(left, list, machine).and_then(|among| self.not(among))?
                        }
                        _ => return None,
                    };
                    self.and(all, passed)
                })
            }
            NumberKind::Not(operand) => self.run(operand, machine).and_then(|a| self.not(a)),
            NumberKind::And(all) => self.reduce(all.iter(), machine, Self::and),
            NumberKind::Or(all) => self.reduce(all.iter(), machine, Self::or),
            NumberKind::Choice(parts) => {
                let test = self.run(&parts[0], machine)?;
                let (failed, then) = (self.not(test)?, self.run(&parts[1], machine)?);
                let (then, otherwise) = (self.and(test, then)?, self.run(&parts[2], machine)?);
                self.and(failed, otherwise).and_then(|otherwise| self.or(then, otherwise))
            }
            NumberKind::Function(function, operand) => {
                let operand = self.run(operand, machine)?;
                self.exactly([operand, Values::constant(0)], |n, _| function.of(n))
            }
            NumberKind::Fold(fold, list) if list.numbers()?.count() > 1 => {
                self.reduce(list.numbers()?, machine, |lanes, a, b| match fold {
                    Fold::Min => {
                        lanes.zip([a, b], (a.low.min(b.low), a.high.min(b.high)), i64::min)
                    }
                    Fold::Max => {
                        lanes.zip([a, b], (a.low.max(b.low), a.high.max(b.high)), i64::max)
                    }
                    _ => lanes.exactly([a, b], |a, b| fold.step(a, b)),
                })
            }
            _ => None,
        }
    }

    fn reduce<'c>(
        &mut self,
        mut operands: impl Iterator<Item = &'c Number>,
        machine: &mut Machine,
        join: impl Fn(&mut Self, Values, Values) -> Option<Values>,
    ) -> Option<Values> {
        let first = self.run(operands.next()?, machine)?;
        operands.try_fold(first, |a, b| self.run(b, machine).and_then(|b| join(self, a, b)))
    }

    fn among(&mut self, item: Values, list: &List, machine: &mut Machine) -> Option<Values> {
        let mut against = |lanes: &mut Self, relation, code| {
            lanes.run(code, machine).and_then(|other| lanes.compare(relation, item, other))
        };
        if let List::Range(low, high) = list {
            let above = against(self, Relation::AtLeast, low)?;
            return against(self, Relation::AtMost, high).and_then(|below| self.and(above, below));
        }
        list.numbers()?.try_fold(Values::constant(0), |any, code| {
            against(self, Relation::Equal, code).and_then(|equal| self.or(any, equal))
        })
    }
}
