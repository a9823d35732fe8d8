//! Reads expressions as forms.
//!
//! Both sides of `and`, `or` and `if ... else` are computed, which is harmless since nothing fails.

use super::form::Form;
use super::lower::Branch;
use super::operation::Operation;
use crate::rules::arithmetic::{Fold, Function};
use crate::rules::code::{Item, List, Loop, Number, NumberKind, Test};
use crate::syntax::tree::{Operator, Relation};

impl Branch<'_> {
    /// Goes on only where `test` is true.
    pub(super) fn require_true(&mut self, test: &Number) -> Option<()> {
        match &test.kind {
            _ if self.path.is_dead => Some(()),
            NumberKind::And(all) => all.iter().try_for_each(|test| self.require_true(test)),
            NumberKind::Comparison(first, tests) => {
                let mut left = self.number(first)?;
                tests.iter().try_for_each(|test| self.require_passed(&mut left, test))
            }
            _ => self.number(test).and_then(|value| self.path.require_not_zero(value)),
        }
    }

    fn require_passed(&mut self, left: &mut Form, test: &Test) -> Option<()> {
        match test {
            _ if self.path.is_dead => Some(()),
            Test::Against(relation, right) => {
                let right = self.number(right)?;
                let left = std::mem::replace(left, right.clone());
                match relation {
                    Relation::Less => self.path.require(right.minus(&left)?.shifted(-1)?),
                    Relation::AtMost => self.path.require(right.minus(&left)?),
                    Relation::Greater => self.path.require(left.minus(&right)?.shifted(-1)?),
                    Relation::AtLeast => self.path.require(left.minus(&right)?),
                    Relation::Equal | Relation::In => self.require_equal(&left, &right),
                    _ => self.path.require_not_zero(left.minus(&right)?),
                }
            }
            _ => self.passed(left, test).and_then(|passed| self.path.require_not_zero(passed)),
        }
    }

    pub(super) fn number(&mut self, code: &Number) -> Option<Form> {
        let form = match &code.kind {
            NumberKind::Constant(value) => i64::try_from(*value).ok()?.into(),
            NumberKind::Variable(slot) => self.value(*slot)?.first()?.clone(),
            NumberKind::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.number(first)?, |a, (operator, b)| {
                    self.number(b).and_then(|b| self.arithmetic(*operator, a, b))
                })?
            }
            NumberKind::Comparison(first, tests) => {
                let mut left = self.number(first)?;
                tests.iter().try_fold(1.into(), |all, test| {
                    let passed = self.passed(&mut left, test)?;
                    self.path.operate(Operation::Multiply, all, passed)
                })?
            }
            NumberKind::Not(operand) => self.number(operand).and_then(|it| self.not(it))?,
            NumberKind::And(all) => self.joined(all, |it, a, b| it.choice(a, b, 0.into()))?,
            NumberKind::Or(all) => self.joined(all, |it, a, b| {
                let otherwise = it.not(a.clone())?;
                a.plus(1, &it.path.operate(Operation::Multiply, otherwise, b)?)
            })?,
            NumberKind::Choice(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| self.number(part));
                self.choice(test?, then?, otherwise?)?
            }
            NumberKind::Function(function, operand) => {
                self.number(operand).and_then(|operand| self.function(*function, operand))?
            }
            NumberKind::Fold(fold, list) => self.fold(*fold, list)?,
            NumberKind::Length(list) => (self.items(list)?.len() as i64).into(),
            NumberKind::Item(list, index) => {
                let (index, items) = (self.number(index)?.as_constant()?, self.items(list)?);
                let place = if index < 0 { index + items.len() as i64 } else { index };
                items.get(usize::try_from(place).ok()?)?.clone()
            }
            _ => return None,
        };
        self.path.bound(&form).map(|_| form)
    }

    /// The items of a list whose length is the same at every position.
    pub(super) fn items(&mut self, list: &List) -> Option<Vec<Form>> {
        let mut forms = Vec::new();
        match list {
            List::Run(slot) => forms.extend_from_slice(self.value(*slot)?),
            List::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                for by in 0..=high.minus(&low)?.as_constant()? {
                    forms.push(self.spend().and(low.shifted(by))?);
                }
            }
            List::Items(items) => {
                for item in items {
                    match item {
                        Item::One(number) => forms.push(self.number(number)?),
                        Item::Spread(list) => forms.extend(self.items(list)?),
                    }
                }
            }
            List::Comprehension(item, loops) => {
                let [Loop::For(slot, list)] = &loops[..] else { return None };
                for value in self.items(list)? {
                    self.spend()?;
                    self.bind(*slot, vec![value]);
                    forms.push(self.number(item)?);
                }
            }
            _ => return None,
        }
        Some(forms)
    }

    fn arithmetic(&mut self, operator: Operator, a: Form, b: Form) -> Option<Form> {
        let (operation, least) = match operator {
            Operator::Add => return a.plus(1, &b),
            Operator::Subtract => return a.minus(&b),
            Operator::ShiftLeft | Operator::ShiftRight => {
                let scale = self.arithmetic(Operator::Power, 2.into(), b)?;
                let is_left = matches!(operator, Operator::ShiftLeft);
                let operation = if is_left { Operation::Multiply } else { Operation::Divide };
                return self.path.operate(operation, a, scale);
            }
            Operator::Multiply => (Operation::Multiply, None),
            Operator::Divide => (Operation::Divide, Some(1)),
            Operator::Remainder => (Operation::Remainder, Some(1)),
            Operator::Power => (Operation::Power, Some(0)),
            Operator::And => (Operation::And, None),
            Operator::Or => (Operation::Or, None),
            Operator::Xor => (Operation::Xor, None),
        };
        if let Some(least) = least {
            self.path.assume(b.shifted(-least)?)?;
        }
        self.path.operate(operation, a, b)
    }

    fn function(&mut self, function: Function, operand: Form) -> Option<Form> {
        let (operation, other) = match function {
            Function::Abs => (Operation::Max, operand.times(-1)?),
            Function::Isqrt => {
                (Operation::Isqrt, self.path.assume(operand.clone()).map(|()| 0.into())?)
            }
            Function::IsPrime => (Operation::IsPrime, 0.into()),
            Function::Popcount => (Operation::Popcount, 0.into()),
            Function::Ctz | Function::Phi => return None,
        };
        self.path.operate(operation, operand, other)
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Option<Form> {
        let mut items = self.items(list)?.into_iter();
        let first = fold.of_nothing().map(|it| Form::from(it as i64)).or_else(|| items.next())?;
        items.try_fold(first, |so_far, item| match fold {
            Fold::Min => self.path.operate(Operation::Min, so_far, item),
            Fold::Max => self.path.operate(Operation::Max, so_far, item),
            Fold::Gcd => self.path.operate(Operation::Gcd, so_far, item),
            Fold::Sum => so_far.plus(1, &item),
            Fold::Any => {
                self.truth(item).and_then(|it| self.path.operate(Operation::Or, so_far, it))
            }
            Fold::All => self.choice(item, so_far, 0.into()),
        })
    }

    /// 1 if `left` passes the test and otherwise 0. It becomes the left side of the next test.
    fn passed(&mut self, left: &mut Form, test: &Test) -> Option<Form> {
        let (holds, wanted) = match test {
            Test::Against(relation, right) => {
                let b = self.number(right)?;
                let a = std::mem::replace(left, b.clone());
                let (operation, a, b, wanted) = match relation {
                    Relation::Less => (Operation::Less, a, b, true),
                    Relation::AtLeast => (Operation::Less, a, b, false),
                    Relation::Greater => (Operation::Less, b, a, true),
                    Relation::AtMost => (Operation::Less, b, a, false),
                    Relation::Equal | Relation::In => (Operation::Equal, a, b, true),
                    _ => (Operation::Equal, a, b, false),
                };
                (self.path.operate(operation, a, b)?, wanted)
            }
            Test::Among(wanted, List::Range(low, high)) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                let below = self.path.operate(Operation::Less, left.clone(), low)?;
                let above = self.path.operate(Operation::Less, high, left.clone())?;
                (self.path.operate(Operation::Or, below, above)?, !wanted)
            }
            Test::Among(wanted, list) => {
                let among = self.items(list)?.into_iter().try_fold(0.into(), |any, item| {
                    let equal = self.path.operate(Operation::Equal, left.clone(), item)?;
                    self.path.operate(Operation::Or, any, equal)
                });
                (among?, *wanted)
            }
            _ => return None,
        };
        if wanted { Some(holds) } else { Form::from(1).minus(&holds) }
    }

    fn joined(
        &mut self,
        operands: &[Number],
        join: impl Fn(&mut Self, Form, Form) -> Option<Form>,
    ) -> Option<Form> {
        let (first, rest) = operands.split_first()?;
        rest.iter()
            .try_fold(self.number(first)?, |a, b| self.number(b).and_then(|b| join(self, a, b)))
    }

    fn not(&mut self, value: Form) -> Option<Form> {
        match self.path.bound(&value)? {
            bounds if bounds.low >= 0 && bounds.high <= 1 => Form::from(1).minus(&value),
            _ => self.path.operate(Operation::Equal, value, 0.into()),
        }
    }

    fn truth(&mut self, value: Form) -> Option<Form> {
        Form::from(1).minus(&self.not(value)?)
    }

    fn choice(&mut self, test: Form, then: Form, otherwise: Form) -> Option<Form> {
        let test = self.truth(test)?;
        otherwise.plus(1, &self.path.operate(Operation::Multiply, test, then.minus(&otherwise)?)?)
    }
}
