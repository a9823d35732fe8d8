//! Runs compiled code on unknown numbers, which gives its value as a term of the logic.
//!
//! Arithmetic is that of the whole numbers, with no overflow. What automata cannot decide is an error
//! of the kind `Unsupported`, at the piece that is at fault.

mod family;
mod lists;
mod operators;

use std::rc::Rc;

pub(crate) use family::Members;
pub(super) use family::{Callee, Piece, blamed};

use super::code::{self, Number, NumberKind, Test};
use super::kinds::Kind;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::logic::{Expr, Var};
use crate::proof::FIRST_CHOICE;
use crate::syntax::tree::{Relation, Span};

/// How deeply code may nest with its helpers, which bounds the native stack.
const MOST_LEVELS: usize = 150;

#[derive(Clone)]
pub(super) enum Value {
    Number(Expr),
    /// A list of a known length, or a tuple.
    Items(Rc<[Value]>),
}

/// One way through some loops: it is taken for each value of `names` at which `guard` holds.
pub(super) struct Branch<T> {
    pub(super) names: Vec<Var>,
    pub(super) guard: Expr,
    pub(super) value: T,
}

/// For each way in which the interpreter would fail, a statement that can hold if it does.
pub(super) type Faults = Vec<(Expr, Error)>;

pub(super) type Branches<T> = Result<Vec<Branch<T>>>;

pub(super) struct Symbolic<'a> {
    pub(super) slots: Vec<Value>,
    pub(super) faults: Faults,
    /// What holds where the code now stands.
    path: Vec<Expr>,
    next: Var,
    /// The variables of the ranges that it stands in.
    ranging: Vec<Var>,
    levels: usize,
    registry: &'a Registry,
    meter: &'a Meter,
}

pub(super) fn outside(what: &str) -> Error {
    Error::unsupported(what)
}

fn data() -> Error {
    outside("works on more than whole numbers and lists of a known length")
}

pub(super) fn only<T>(value: T) -> Branches<T> {
    Ok(vec![Branch { names: Vec::new(), guard: true.into(), value }])
}

impl<T> Branch<T> {
    pub(super) fn is_taken(&self) -> Expr {
        self.guard.for_some(&self.names)
    }
}

impl Value {
    pub(super) fn number(&self) -> Result<Expr> {
        if let Value::Number(number) = self { Ok(number.clone()) } else { Err(data()) }
    }

    fn items(&self) -> Result<Rc<[Value]>> {
        if let Value::Items(items) = self { Ok(Rc::clone(items)) } else { Err(data()) }
    }

    pub(super) fn equals(&self, other: &Value) -> Result<Expr> {
        let (Value::Items(ours), Value::Items(theirs)) = (self, other) else {
            return Ok(self.number()?.equals(&other.number()?));
        };
        let same = ours.iter().zip(theirs.iter()).map(|(one, other)| one.equals(other));
        Ok(Expr::all(same.collect::<Result<Vec<_>>>()?).and(&(ours.len() == theirs.len()).into()))
    }
}

/// Refuses a term that automata cannot read as it stands.
pub(super) fn decidable(term: Expr) -> Result<Expr> {
    match term.needs {
        needs if needs.too_much => Err(outside("is too large")),
        needs if needs.whole_tally => Err(outside("computes with a count of binary digits")),
        needs if needs.binary && needs.fibonacci => Err(outside("mixes binary digits with `phi`")),
        _ => Ok(term),
    }
}

impl<'a> Symbolic<'a> {
    pub(super) fn new(slots: usize, registry: &'a Registry, meter: &'a Meter) -> Symbolic<'a> {
        let (slots, faults, path) = (vec![Value::Number(0.into()); slots], Vec::new(), Vec::new());
        Symbolic {
            slots,
            faults,
            path,
            next: FIRST_CHOICE,
            ranging: Vec::new(),
            levels: 0,
            registry,
            meter,
        }
    }

    /// Notes that the interpreter fails here if `condition` holds.
    pub(super) fn fault(&mut self, condition: Expr, what: &str, span: &Span) {
        if condition.constant() != Some(0) {
            let when = Expr::all(self.path.iter().cloned().chain([condition]));
            self.faults.push((when, outside(what).at(span.clone())));
        }
    }

    /// Runs code that is reached only if `condition` holds. `None` if it never does.
    fn assuming<T>(
        &mut self,
        condition: &Expr,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if condition.constant() == Some(0) {
            return Ok(None);
        }
        self.meter.tick(16)?;
        if self.path.len() + self.levels > MOST_LEVELS {
            return Err(outside("is nested too deeply, or calls itself"));
        }
        self.path.push(condition.clone());
        let result = run(self);
        self.path.pop();
        result.map(Some)
    }

    /// The branches of `run` that also meet `condition`.
    pub(super) fn given<T>(
        &mut self,
        condition: &Expr,
        run: impl FnOnce(&mut Self) -> Branches<T>,
    ) -> Branches<T> {
        let mut branches = self.assuming(condition, run)?.unwrap_or_default();
        self.meter.tick(16 * branches.len() as u64)?;
        branches.iter_mut().for_each(|branch| branch.guard = condition.and(&branch.guard));
        Ok(branches)
    }

    pub(super) fn number(&mut self, code: &Number) -> Result<Expr> {
        self.value(code)?.number().map_err(|error| error.at(code.span.clone()))
    }

    /// A number that stands on its own, as a bound or an argument.
    pub(super) fn whole(&mut self, code: &Number) -> Result<Expr> {
        decidable(self.number(code)?).map_err(|error| error.at(code.span.clone()))
    }

    pub(super) fn truth(&mut self, code: &Number) -> Result<Expr> {
        let truth = match &code.kind {
            NumberKind::And(all) => Expr::all(self.in_turn(all, true, Self::truth)?),
            NumberKind::Or(some) => Expr::any(self.in_turn(some, false, Self::truth)?),
            _ => self.number(code)?.truth(),
        };
        decidable(truth).map_err(|error| error.at(code.span.clone()))
    }

    /// The operands of `and` or `or`. Each is reached only if those before it have the truth `going`.
    fn in_turn(
        &mut self,
        operands: &[Number],
        going: bool,
        run: fn(&mut Self, &Number) -> Result<Expr>,
    ) -> Result<Vec<Expr>> {
        let (mut values, mut reached) = (Vec::new(), Expr::from(true));
        for operand in operands {
            let Some(value) = self.assuming(&reached, |it| run(it, operand))? else { break };
            self.meter.tick(values.len() as u64)?;
            reached = reached.and(&if going { value.truth() } else { !value.truth() });
            values.push(value);
        }
        Ok(values)
    }

    pub(super) fn value(&mut self, code: &Number) -> Result<Value> {
        self.levels += 1;
        let value = self.node(code);
        self.levels -= 1;
        value.map_err(|error| error.at(code.span.clone()))
    }

    fn node(&mut self, code: &Number) -> Result<Value> {
        self.meter.tick(16)?;
        if self.levels > MOST_LEVELS {
            return Err(outside("is nested too deeply, or calls itself"));
        }
        let span = &code.span;
        Ok(Value::Number(match &code.kind {
            NumberKind::Constant(value) => (*value).into(),
            NumberKind::Variable(slot) => return Ok(self.slots[*slot].clone()),
            NumberKind::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.number(first)?, |left, (operator, right)| {
                    let right = self.number(right)?;
                    self.operate(*operator, [&left, &right], span)
                })?
            }
            NumberKind::Comparison(first, tests) => decidable(self.comparison(first, tests)?)?,
            NumberKind::Not(operand) => !self.truth(operand)?,
            NumberKind::And(operands) | NumberKind::Or(operands) => {
                let is_and = matches!(code.kind, NumberKind::And(_));
                let values = self.in_turn(operands, is_and, Self::number)?;
                let last = |later: Expr, value: Expr| match (
                    is_and,
                    value.is_statement() && later.is_statement(),
                ) {
                    (true, true) => value.and(&later),
                    (false, true) => Expr::any([value, later]),
                    (true, false) => value.truth().choose(later, value),
                    (false, false) => value.truth().choose(value, later),
                };
                values.into_iter().rev().reduce(last).unwrap_or(is_and.into())
            }
            NumberKind::Choice(parts) => {
                let test = self.truth(&parts[0])?;
                let then = self.assuming(&test, |it| it.value(&parts[1]))?;
                match (then, self.assuming(&!test.clone(), |it| it.value(&parts[2]))?) {
                    (Some(then), Some(otherwise)) => {
                        test.choose(then.number()?, otherwise.number()?)
                    }
                    (then, otherwise) => return then.or(otherwise).ok_or_else(data),
                }
            }
            NumberKind::Function(function, operand) => {
                self.number(operand).and_then(|operand| self.function(*function, &operand, span))?
            }
            NumberKind::Fold(fold, list) => self.fold(*fold, list, span)?,
            NumberKind::Length(list) => self.length(list)?,
            NumberKind::Item(list, index) => return self.item(list, index, span),
            NumberKind::Stored(list, _) => return Ok(Value::Items(self.items(list)?.into())),
            NumberKind::Tuple(fields) => {
                return fields
                    .iter()
                    .map(|it| self.value(it))
                    .collect::<Result<_>>()
                    .map(Value::Items);
            }
            NumberKind::Field(tuple, index) => {
                return self.value(tuple)?.items()?.get(*index).cloned().ok_or_else(data);
            }
            NumberKind::Unpacked(list, count) => {
                return Some(self.value(list)?.items()?)
                    .filter(|it| it.len() == *count)
                    .map(Value::Items)
                    .ok_or_else(data);
            }
            NumberKind::Call(callee, given, is_near) => return self.call(callee, given, *is_near),
            NumberKind::Nimber(..) => return Err(outside("asks for a nimber")),
            _ => return Err(data()),
        }))
    }

    fn call(&mut self, callee: &code::Callee, given: &[Number], is_near: bool) -> Result<Value> {
        let routine = match callee {
            code::Callee::Whole(routine) => Some(routine.clone()),
            code::Callee::Enclosing(routine) => routine.upgrade(),
        };
        let routine = routine.as_ref().and_then(|routine| routine.get()).ok_or_else(data)?;
        let mut slots = given.iter().map(|it| self.value(it)).collect::<Result<Vec<_>>>()?;
        slots.resize(routine.slots, Value::Number(0.into()));
        let (outer, known) = (std::mem::replace(&mut self.slots, slots), self.faults.len());
        let result = self.value(&routine.body);
        self.slots = outer;
        if is_near {
            return result;
        }
        self.faults[known..].iter_mut().for_each(|fault| fault.1 = fault.1.clone().unplaced());
        result.map_err(Error::unplaced)
    }

    fn comparison(&mut self, first: &Number, tests: &[Test]) -> Result<Expr> {
        let (mut left, mut so_far) = (self.value(first)?, Expr::from(true));
        for test in tests {
            let passes = self.assuming(&so_far, |this| match test {
                Test::Against(relation, operand) => {
                    let right = this.number(operand)?;
                    let left =
                        std::mem::replace(&mut left, Value::Number(right.clone())).number()?;
                    Ok(match relation {
                        Relation::Equal | Relation::In => left.equals(&right),
                        Relation::Unequal | Relation::NotIn => !left.equals(&right),
                        Relation::Less => left.below(&right),
                        Relation::AtMost => left.at_most(&right),
                        Relation::Greater => right.below(&left),
                        Relation::AtLeast => right.at_most(&left),
                    })
                }
                Test::Ordered(relation @ (Relation::Equal | Relation::Unequal), operand, kind)
                    if is_numbers(kind) =>
                {
                    let right = this.value(operand)?;
                    let same = std::mem::replace(&mut left, right.clone()).equals(&right)?;
                    Ok(if *relation == Relation::Equal { same } else { !same })
                }
                Test::Listed(_, _, kind) if !is_numbers(kind) => Err(data()),
                Test::Among(wanted, list) | Test::Listed(wanted, list, _) => {
                    this.contains(list, &left).map(|is_in| if *wanted { is_in } else { !is_in })
                }
                _ => Err(data()),
            })?;
            so_far = so_far.and(&passes.unwrap_or(false.into()));
        }
        Ok(so_far)
    }
}

/// Whether values of this kind are made of numbers alone. A word of one letter looks like a number.
fn is_numbers(kind: &Kind) -> bool {
    match kind {
        Kind::List(item) => is_numbers(item),
        Kind::Tuple(fields) => fields.iter().all(is_numbers),
        kind => matches!(kind, Kind::Number | Kind::NumberOrVertex | Kind::Cell | Kind::Unknown),
    }
}
