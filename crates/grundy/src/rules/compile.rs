//! Compiles expressions. Unknown names and misused functions are found here, before anything runs.

use super::arithmetic::{FUNCTIONS, Fold, Function, apply};
use super::code::{Item, List, Loop, Number, NumberKind, Reads, Slot, Test};
use super::outsider::Outsider;
use super::user::Signatures;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::games::arguments::size_for_number;
use crate::syntax::tree::{Clause, Expr, ExprKind, Name, Operator, Relation, Span};
use crate::text::{did_you_mean, shorten};

pub(super) struct Variable {
    pub(super) name: String,
    pub(super) slot: Slot,
    pub(super) is_list: bool,
}

pub(super) struct Compiler<'a> {
    pub(super) registry: &'a Registry,
    pub(super) meter: &'a Meter,
    /// In a rule: the games that the rules define, and the name of this rule's own.
    pub(super) rule: Option<(&'a Signatures, &'a str)>,
    /// Whether the rule is one player's, and so may leave a bare number.
    pub(super) marked: bool,
    /// Whether this is an option inside a value, such as the `G` of `{G|0}`.
    pub(super) in_value: bool,
    /// Whether `nimber(POSITION)` may be used.
    pub(super) nimbers: bool,
    /// The variables in scope, innermost last.
    pub(super) scope: Vec<Variable>,
    /// How many slots have been given out.
    pub(super) slots: usize,
    /// While this is set, calls of other games become games of the rules, numbered after theirs.
    pub(super) outsiders: Option<Vec<Outsider>>,
    /// What the code compiled since [`tracking`](Self::tracking) began reads.
    reads: Reads,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(registry: &'a Registry, meter: &'a Meter) -> Compiler<'a> {
        let (scope, reads) = (Vec::new(), Reads::default());
        Compiler {
            registry,
            meter,
            rule: None,
            marked: false,
            in_value: false,
            nimbers: false,
            scope,
            slots: 0,
            outsiders: None,
            reads,
        }
    }

    pub(super) fn bind(&mut self, name: &str, is_list: bool) -> Slot {
        self.scope.push(Variable { name: name.to_owned(), slot: self.slots, is_list });
        self.slots += 1;
        self.slots - 1
    }

    pub(super) fn find(&self, name: &str) -> Option<&Variable> {
        self.scope.iter().rev().find(|variable| variable.name == name)
    }

    /// Compiles something, and says what it reads.
    pub(super) fn tracking<T>(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Reads)> {
        let outer = std::mem::take(&mut self.reads);
        let (code, reads) = (compile(self)?, self.reads);
        self.reads = outer.and(reads);
        Ok((code, reads))
    }

    /// Compiles `clauses`, and then `body` with their variables in scope.
    pub(super) fn within<T>(
        &mut self,
        clauses: &[Clause],
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Loop>)> {
        let outer = self.scope.len();
        let loops = clauses.iter().map(|clause| match clause {
            Clause::If(test) => self.truth(test).map(Loop::If),
            Clause::For(name, list) => {
                self.list(list).map(|list| Loop::For(self.bind(&name.text, false), list))
            }
        });
        let loops = loops.collect::<Result<_>>()?;
        let body = body(self)?;
        self.scope.truncate(outer);
        Ok((body, loops))
    }

    fn node(
        &mut self,
        span: &Span,
        compile: impl FnOnce(&mut Self) -> Result<NumberKind>,
    ) -> Result<Number> {
        self.meter.tick(1)?;
        let (kind, reads) = self.tracking(compile).map_err(|error| error.at(span.clone()))?;
        Ok(Number { kind, reads, span: span.clone() })
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Result<Number> {
        self.node(&expr.span, |compiler| compiler.number_kind(expr))
    }

    /// A number that is 0 exactly when `expr` is false. An empty list is false.
    pub(super) fn truth(&mut self, expr: &Expr) -> Result<Number> {
        self.node(&expr.span, |compiler| match &expr.kind {
            ExprKind::And(all) => compiler.each(all, Self::truth).map(NumberKind::And),
            ExprKind::Or(all) => compiler.each(all, Self::truth).map(NumberKind::Or),
            _ if compiler.is_list(expr) => Ok(NumberKind::Length(compiler.list(expr)?.into())),
            _ => compiler.number_kind(expr),
        })
    }

    pub(super) fn each<T>(
        &mut self,
        exprs: &[Expr],
        compile: impl Fn(&mut Self, &Expr) -> Result<T>,
    ) -> Result<Vec<T>> {
        exprs.iter().map(|expr| compile(self, expr)).collect()
    }

    fn number_kind(&mut self, expr: &Expr) -> Result<NumberKind> {
        Ok(match &expr.kind {
            ExprKind::Number(number) => NumberKind::Constant(*number),
            ExprKind::Variable(name) if !self.is_list(expr) => {
                NumberKind::Variable(self.read(name)?)
            }
            ExprKind::Negative(operand) => {
                let zero = Number::constant(0, expr.span.clone());
                arithmetic(zero, vec![(Operator::Subtract, self.number(operand)?)])
            }
            ExprKind::Arithmetic(first, rest) => {
                let first = self.number(first)?;
                let rest = rest.iter().map(|(operator, next)| Ok((*operator, self.number(next)?)));
                arithmetic(first, rest.collect::<Result<_>>()?)
            }
            ExprKind::Comparison(first, rest) => self.comparison(first, rest)?,
            ExprKind::Not(operand) => NumberKind::Not(self.truth(operand)?.into()),
            ExprKind::And(all) => {
                // Only a false operand or the last can be the result.
                let (tests, last) = all.split_at(all.len() - 1);
                let mut operands = self.each(tests, Self::truth)?;
                operands.push(self.number(&last[0])?);
                NumberKind::And(operands)
            }
            ExprKind::Or(all) => NumberKind::Or(self.each(all, Self::number)?),
            ExprKind::Choice(parts) => {
                let [test, then, otherwise] = &**parts;
                let parts = [self.truth(test)?, self.number(then)?, self.number(otherwise)?];
                NumberKind::Choice(parts.into())
            }
            ExprKind::Index(parts) => {
                NumberKind::Item(self.list(&parts[0])?.into(), self.number(&parts[1])?.into())
            }
            ExprKind::Call(name, arguments) => self.call(name, arguments)?,
            ExprKind::Nimber(form) if self.nimbers => NumberKind::Nimber(self.terms(form)?),
            ExprKind::Nimber(_) => {
                return Err(Error::input(
                    "`nimber` can stand only in a claim or a sum over a table",
                ));
            }
            ExprKind::Text(_) | ExprKind::Code(_) => {
                return Err(Error::input("expected a number, found text"));
            }
            ExprKind::By(_) => return Err(size_for_number()),
            ExprKind::Spread(_) => return Err(Error::input("`...` can stand only in a list")),
            ExprKind::Variable(_)
            | ExprKind::Range(_)
            | ExprKind::List(_)
            | ExprKind::Comprehension(..) => {
                let hint = "`...l` spreads a list among arguments, and `l[0]` is its first item";
                return Err(Error::input("expected a number, found a list").with_hint(hint));
            }
        })
    }

    fn read(&mut self, name: &str) -> Result<Slot> {
        let Some(&Variable { slot, .. }) = self.find(name) else {
            let names = || self.scope.iter().map(|variable| variable.name.as_str());
            let hint = match (did_you_mean(name, names()), self.scope.is_empty()) {
                (Some(hint), _) if name.chars().count() > 1 => hint,
                (_, true) => "only a `for` clause gives a name a value".to_owned(),
                (_, false) => format!(
                    "the names here are {}; `for {} in 1..3` would add this one",
                    shorten(&names().collect::<Vec<_>>().join(", "), 60),
                    shorten(name, 20)
                ),
            };
            let message = format!("unknown name `{}`", shorten(name, 60));
            return Err(Error::input(message).with_hint(hint));
        };
        self.reads = self.reads.and(Reads::slot(slot));
        Ok(slot)
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<NumberKind> {
        if let [(relation @ (Relation::Equal | Relation::Unequal), second)] = rest
            && self.is_list(first)
        {
            let span = first.span.start..second.span.end;
            let same = self.node(&span, |compiler| {
                Ok(NumberKind::SameItems([compiler.list(first)?, compiler.list(second)?].into()))
            })?;
            return Ok(match relation {
                Relation::Equal => same.kind,
                _ => NumberKind::Not(same.into()),
            });
        }
        let first = self.number(first)?;
        let tests = rest.iter().map(|(relation, operand)| match relation {
            Relation::In | Relation::NotIn => {
                Ok(Test::Among(*relation == Relation::In, self.list(operand)?))
            }
            _ => Ok(Test::Against(*relation, self.number(operand)?)),
        });
        Ok(NumberKind::Comparison(first.into(), tests.collect::<Result<_>>()?))
    }

    fn call(&mut self, name: &Name, arguments: &[Expr]) -> Result<NumberKind> {
        let text = name.text.as_str();
        let misuse = |wanted: &str, example: &str| {
            Error::input(format!("`{text}` takes {wanted}"))
                .with_hint(format!("for example, `{text}({example})`"))
        };
        let spread = |expr: &Expr| matches!(expr.kind, ExprKind::Spread(_));
        match (Function::named(text), Fold::named(text), arguments) {
            (Some(function), _, [only]) if !spread(only) => {
                Ok(NumberKind::Function(function, self.number(only)?.into()))
            }
            (Some(_), ..) => Err(misuse("one argument", "n")),
            (_, Some(fold), [only]) if !spread(only) => match self.is_list(only) {
                true => Ok(NumberKind::Fold(fold, self.list(only)?.into())),
                false => self.number(only).and(Err(misuse("several numbers, or a list", "a, b"))),
            },
            (_, Some(_), []) => Err(misuse("several numbers, or a list", "a, b")),
            (_, Some(fold), _) => {
                Ok(NumberKind::Fold(fold, List::Items(self.each(arguments, Self::item)?).into()))
            }
            (.., [only]) if text == "len" => Ok(NumberKind::Length(self.list(only)?.into())),
            _ if text == "len" => Err(misuse("one argument", "[a, b]")),
            _ => Err(self.unknown_function(name)),
        }
    }

    pub(super) fn unknown_function(&self, name: &Name) -> Error {
        let hint = match did_you_mean(&name.text, FUNCTIONS) {
            _ if self.nimbers && self.registry.require(name).is_ok() => {
                format!("for the nimber of a position, write `nimber({}(...))`", name.text)
            }
            Some(hint) => hint,
            None => format!("the functions are {}", FUNCTIONS.join(", ")),
        };
        let message = format!("unknown function `{}`", shorten(&name.text, 60));
        Error::input(message).at(name.span.clone()).with_hint(hint)
    }

    pub(super) fn is_list(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Range(_) | ExprKind::List(_) | ExprKind::Comprehension(..) => true,
            ExprKind::Variable(name) => self.find(name).is_some_and(|variable| variable.is_list),
            ExprKind::Choice(parts) => self.is_list(&parts[1]),
            ExprKind::Or(all) => self.is_list(&all[0]),
            _ => false,
        }
    }

    pub(super) fn list(&mut self, expr: &Expr) -> Result<List> {
        Ok(match &expr.kind {
            ExprKind::Range(ends) => {
                self.reads = self.reads.and(Reads::LOOP);
                List::Range(self.number(&ends[0])?, self.number(&ends[1])?)
            }
            ExprKind::List(items) => List::Items(self.each(items, Self::item)?),
            ExprKind::Comprehension(item, clauses) => {
                let (item, loops) = self.within(clauses, |compiler| compiler.number(item))?;
                List::Comprehension(item, loops)
            }
            ExprKind::Variable(name) if self.is_list(expr) => List::Run(self.read(name)?),
            ExprKind::Choice(parts) => {
                let lists = [self.list(&parts[1])?, self.list(&parts[2])?];
                List::Choice(self.truth(&parts[0])?, lists.into())
            }
            ExprKind::Or(all) => List::Or(self.each(all, Self::list)?),
            _ => {
                let hint = "a range is written `1..10`, and a list `[1, 3, 4]`";
                if !matches!(&expr.kind, ExprKind::Call(name, _) if name.text == "range") {
                    self.number(expr)?;
                }
                let error = Error::input("expected a list or a range, found a number");
                return Err(error.at(expr.span.clone()).with_hint(hint));
            }
        })
    }

    pub(super) fn item(&mut self, expr: &Expr) -> Result<Item> {
        match &expr.kind {
            ExprKind::Spread(list) => self.list(list).map(Item::Spread),
            _ => self.number(expr).map(Item::One),
        }
    }
}

/// Works out arithmetic on constants now, unless it fails: it may never be reached.
fn arithmetic(first: Number, rest: Vec<(Operator, Number)>) -> NumberKind {
    let constant = |number: &Number| match number.kind {
        NumberKind::Constant(value) => Some(value),
        _ => None,
    };
    let value = constant(&first).and_then(|first| {
        rest.iter().try_fold(first, |a, (operator, b)| apply(*operator, a, constant(b)?).ok())
    });
    value.map_or_else(|| NumberKind::Arithmetic(first.into(), rest), NumberKind::Constant)
}
