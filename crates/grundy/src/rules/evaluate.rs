//! Evaluates expressions.

use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

use super::arithmetic::{apply, gcd, is_prime, overflow};
use crate::error::{Error, Result};
use crate::ruleset::meter::{Lease, Meter};
use crate::suggest::did_you_mean;
use crate::syntax::tree::{Clause, Expr, ExprKind, Name, Operator, Relation};

pub(super) const FUNCTIONS: [&str; 11] =
    ["min", "max", "abs", "gcd", "isqrt", "isprime", "popcount", "len", "sum", "any", "all"];

#[derive(Clone)]
pub(super) enum Datum {
    Number(i128),
    /// Both ends included.
    Range(i128, i128),
    List(Rc<(Vec<i128>, Lease)>),
}

/// Whether a loop should go on.
pub(super) type Flow = Result<ControlFlow<()>>;

/// Takes the items of a list one at a time.
type Each<'a, 't> = dyn FnMut(&mut Scope<'t>, i128) -> Flow + 'a;

/// The variables that are bound, innermost last.
pub(super) struct Scope<'t> {
    variables: Vec<(&'t str, i128)>,
    pub(super) meter: &'t Meter,
}

impl<'t> Scope<'t> {
    pub(super) fn new(meter: &'t Meter) -> Scope<'t> {
        Scope { variables: Vec::new(), meter }
    }

    pub(super) fn number(&mut self, expr: &'t Expr) -> Result<i128> {
        match self.datum(expr)? {
            Datum::Number(number) => Ok(number),
            _ => Err(Error::input("expected a number, found a list").at(expr.span.clone())),
        }
    }

    pub(super) fn datum(&mut self, expr: &'t Expr) -> Result<Datum> {
        self.meter.tick(1)?;
        self.unplaced(expr).map_err(|error| error.at(expr.span.clone()))
    }

    fn truth(&mut self, expr: &'t Expr) -> Result<bool> {
        Ok(self.datum(expr)?.is_true())
    }

    fn unplaced(&mut self, expr: &'t Expr) -> Result<Datum> {
        Ok(Datum::Number(match &expr.kind {
            ExprKind::Number(number) => *number,
            ExprKind::Variable(name) => self.variable(name)?,
            ExprKind::Negative(operand) => apply(Operator::Subtract, 0, self.number(operand)?)?,
            ExprKind::Not(operand) => (!self.truth(operand)?).into(),
            ExprKind::Arithmetic(first, rest) => {
                let first = self.number(first)?;
                rest.iter()
                    .try_fold(first, |a, (operator, b)| apply(*operator, a, self.number(b)?))?
            }
            ExprKind::Comparison(first, rest) => self.compare(first, rest)?.into(),
            ExprKind::And(operands) => return self.first_with_truth(operands, false),
            ExprKind::Or(operands) => return self.first_with_truth(operands, true),
            ExprKind::Choice(parts) => {
                let holds = self.truth(&parts[0])?;
                return self.datum(&parts[if holds { 1 } else { 2 }]);
            }
            ExprKind::Range(ends) => {
                return Ok(Datum::Range(self.number(&ends[0])?, self.number(&ends[1])?));
            }
            ExprKind::List(_) | ExprKind::Comprehension(..) => {
                let (mut items, mut lease) = (Vec::new(), self.meter.lease());
                let _ =
                    self.each(expr, &mut |_, item| lease.push(&mut items, item).map(Continue))?;
                return Ok(Datum::List(Rc::new((items, lease))));
            }
            ExprKind::Index(parts) => self.datum(&parts[0])?.item(self.number(&parts[1])?)?,
            ExprKind::Call(name, arguments) => self.call(name, arguments)?,
            ExprKind::Text(_) | ExprKind::Code(_) => {
                return Err(Error::input("expected a number, found text"));
            }
            ExprKind::By(_) => return Err(crate::games::arguments::size_for_number()),
            ExprKind::Spread(_) => return Err(Error::input("`...` can stand only in a list")),
            ExprKind::Nimber(_) => return Err(Error::input("`nimber` can stand only in a claim")),
        }))
    }

    fn variable(&self, name: &str) -> Result<i128> {
        let bound = self.variables.iter().rev().find(|(bound, _)| *bound == name);
        bound.map(|&(_, value)| value).ok_or_else(|| {
            let names = self.variables.iter().map(|(bound, _)| *bound);
            let hint = did_you_mean(name, names);
            let hint = hint.unwrap_or_else(|| "only a `for` clause gives a name a value".into());
            Error::input(format!("unknown name `{name}`")).with_hint(hint)
        })
    }

    fn first_with_truth(&mut self, operands: &'t [Expr], wanted: bool) -> Result<Datum> {
        let mut value = Datum::Number(0);
        for operand in operands {
            value = self.datum(operand)?;
            if value.is_true() == wanted {
                break;
            }
        }
        Ok(value)
    }

    fn compare(&mut self, first: &'t Expr, rest: &'t [(Relation, Expr)]) -> Result<bool> {
        let mut left = self.number(first)?;
        for (relation, operand) in rest {
            let holds = if let Relation::In | Relation::NotIn = relation {
                self.datum(operand)?.contains(left)? == (*relation == Relation::In)
            } else {
                let right = self.number(operand)?;
                let order = std::mem::replace(&mut left, right).cmp(&right);
                match relation {
                    Relation::Equal => order.is_eq(),
                    Relation::Less => order.is_lt(),
                    Relation::AtMost => order.is_le(),
                    Relation::Greater => order.is_gt(),
                    Relation::AtLeast => order.is_ge(),
                    _ => order.is_ne(),
                }
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Walks a list without building it.
    pub(super) fn each(&mut self, list: &'t Expr, take: &mut Each<'_, 't>) -> Flow {
        match &list.kind {
            ExprKind::List(items) => self.each_of(items, take),
            ExprKind::Comprehension(item, clauses) => self.loops(clauses, &mut |scope| {
                let item = scope.number(item)?;
                // The consumer must not see the comprehension's own variables.
                let bound =
                    clauses.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
                let hidden = scope.variables.split_off(scope.variables.len() - bound);
                let flow = take(scope, item);
                scope.variables.extend(hidden);
                flow
            }),
            _ => match self.datum(list)? {
                Datum::Range(low, high) => self.feed(low..=high, take),
                Datum::List(items) => self.feed(items.0.iter().copied(), take),
                Datum::Number(_) => Err(not_a_list().at(list.span.clone())),
            },
        }
    }

    fn feed(&mut self, items: impl Iterator<Item = i128>, take: &mut Each<'_, 't>) -> Flow {
        for item in items {
            self.meter.tick(1)?;
            if take(self, item)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn each_of(&mut self, items: &'t [Expr], take: &mut Each<'_, 't>) -> Flow {
        for item in items {
            let flow = match &item.kind {
                ExprKind::Spread(list) => self.each(list, take)?,
                _ => self.number(item).and_then(|item| take(self, item))?,
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    /// Runs `body` for each binding of the clauses' variables, the first `for` outermost.
    pub(super) fn loops(
        &mut self,
        clauses: &'t [Clause],
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        match clauses.split_first() {
            None => body(self),
            Some((Clause::If(test), rest)) => {
                if self.truth(test)? {
                    self.loops(rest, body)
                } else {
                    Ok(Continue(()))
                }
            }
            Some((Clause::For(name, list), rest)) => self.each(list, &mut |scope, value| {
                scope.variables.push((&name.text, value));
                let flow = scope.loops(rest, body);
                scope.variables.pop();
                flow
            }),
        }
    }

    fn call(&mut self, name: &Name, arguments: &'t [Expr]) -> Result<i128> {
        let function = name.text.as_str();
        let mut only = || match arguments {
            [argument] => self.datum(argument),
            _ => Err(Error::input(format!("`{function}` takes one argument"))),
        };
        let mut number = || match only()? {
            Datum::Number(number) => Ok(number),
            _ => Err(Error::input(format!("`{function}` takes a number, not a list"))),
        };
        let negative = || Error::input(format!("`{function}` of a negative number"));
        match function {
            "abs" => number()?.checked_abs().ok_or_else(overflow),
            "isqrt" => number()?.checked_isqrt().ok_or_else(negative),
            "isprime" => is_prime(number()?).map(i128::from),
            "popcount" => Ok(number()?.unsigned_abs().count_ones().into()),
            "len" => only()?.length(),
            _ if FUNCTIONS.contains(&function) => self.fold(function, arguments),
            _ => {
                let error = Error::input(format!("unknown function `{function}`"));
                let listed = || format!("the functions are {}", FUNCTIONS.join(", "));
                let hint = did_you_mean(function, FUNCTIONS).unwrap_or_else(listed);
                Err(error.at(name.span.clone()).with_hint(hint))
            }
        }
    }

    /// A function of several numbers, or of one list.
    fn fold(&mut self, function: &str, arguments: &'t [Expr]) -> Result<i128> {
        let mut result = match function {
            "min" | "max" => None,
            _ => Some(i128::from(function == "all")),
        };
        let take = &mut |_: &mut Self, item: i128| {
            let so_far = result.unwrap_or(item);
            let next = match function {
                "min" => so_far.min(item),
                "max" => so_far.max(item),
                "gcd" => gcd(so_far, item)?,
                "sum" => apply(Operator::Add, so_far, item)?,
                _ => i128::from(item != 0),
            };
            result = Some(next);
            Ok(if matches!((function, next), ("any", 1) | ("all", 0)) {
                Break(())
            } else {
                Continue(())
            })
        };
        let _ = match arguments {
            [list] if !matches!(list.kind, ExprKind::Spread(_)) => self.each(list, take)?,
            _ => self.each_of(arguments, take)?,
        };
        result.ok_or_else(|| Error::input(format!("`{function}` of an empty list")))
    }
}

fn not_a_list() -> Error {
    Error::input("expected a list or a range, found a number")
        .with_hint("a range is written `1..10`")
}

impl Datum {
    fn is_true(&self) -> bool {
        match self {
            Datum::Number(number) => *number != 0,
            Datum::Range(low, high) => low <= high,
            Datum::List(items) => !items.0.is_empty(),
        }
    }

    fn length(&self) -> Result<i128> {
        match *self {
            Datum::Number(_) => Err(not_a_list()),
            Datum::Range(low, high) if high < low => Ok(0),
            Datum::Range(low, high) => {
                apply(Operator::Add, apply(Operator::Subtract, high, low)?, 1)
            }
            Datum::List(ref items) => Ok(items.0.len() as i128),
        }
    }

    fn contains(&self, item: i128) -> Result<bool> {
        match self {
            Datum::Number(_) => Err(not_a_list()),
            Datum::Range(low, high) => Ok((*low..=*high).contains(&item)),
            Datum::List(items) => Ok(items.0.contains(&item)),
        }
    }

    /// A negative index counts from the end.
    fn item(&self, index: i128) -> Result<i128> {
        let length = self.length()?;
        let offset = if index < 0 { index + length } else { index };
        match self {
            Datum::Range(low, _) if (0..length).contains(&offset) => Ok(low + offset),
            Datum::List(items) if (0..length).contains(&offset) => Ok(items.0[offset as usize]),
            _ => Err(Error::input(format!("index {index} is outside a list of {length} items"))),
        }
    }
}
