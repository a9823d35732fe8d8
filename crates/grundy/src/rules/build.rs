//! Turns the notation for a position into the position.

use std::ops::ControlFlow::Continue;

use super::evaluate::{Datum, FUNCTIONS, Scope};
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::games::arguments::{Argument, Arguments, Given};
use crate::position::{Component, Position};
use crate::ruleset::meter::{Lease, Meter};
use crate::syntax::tree::{Expr, ExprKind, Form, FormKind, List};

/// The most components that a position may have, and the most arguments of one game.
const MAX_COMPONENTS: usize = 10_000_000;

/// What one argument costs, with the component that it usually becomes.
const BYTES_PER_COMPONENT: u64 = 128;

pub(crate) fn build_position(
    form: &Form,
    registry: &mut Registry,
    meter: &Meter,
) -> Result<Position> {
    let mut builder = Builder { registry, items: 0, lease: meter.lease() };
    builder.position(form, &mut Scope::new(meter))
}

/// The empty heap of the heap game that `form` names, such as `kayles` or `subtraction[1,3]`.
pub(crate) fn build_ruleset(
    form: &Form,
    registry: &mut Registry,
    meter: &Meter,
) -> Result<Component> {
    let hint = "name a game on one heap, such as `kayles`, `0.354` or `subtraction[2,5,7]`";
    let refuse = |message: &str, span| Error::input(message).at(span).with_hint(hint);
    let FormKind::Call { name, parameters, arguments } = &form.kind else {
        return Err(refuse("expected the name of a game", form.span.clone()));
    };
    if let Some(arguments) = arguments {
        return Err(refuse("a ruleset is named without a position", arguments.span.clone()));
    }
    let mut builder = Builder { registry, items: 0, lease: meter.lease() };
    let parameters = builder.arguments(parameters, form, &mut Scope::new(meter))?;
    let heap = registry.empty_heap(name, parameters, meter)?;
    let message = || format!("`{}` is not played on one heap", name.text);
    heap.ok_or_else(|| Error::unsupported(message()).at(name.span.clone()).with_hint(hint))
}

struct Builder<'a> {
    registry: &'a mut Registry,
    items: usize,
    lease: Lease,
}

impl Builder<'_> {
    fn position<'t>(&mut self, form: &'t Form, scope: &mut Scope<'t>) -> Result<Position> {
        let position = match &form.kind {
            FormKind::Call { name, parameters, arguments } => {
                self.registry.require(name)?;
                let parameters = self.arguments(parameters, form, scope)?;
                let arguments = self.arguments(arguments, form, scope)?;
                self.count_item()?;
                self.registry.build(name, parameters, arguments, scope.meter)
            }
            FormKind::Star(size) => {
                let size = self.argument(size, scope)?;
                self.registry.star(&size)
            }
            FormKind::Number(number) => match scope.number(number)? {
                0 => Ok(Position::default()),
                number => {
                    Err(Error::input(format!("the number {number} is not an impartial game"))
                        .with_hint(format!("for a Nim heap, write `nim({number})`")))
                }
            },
            // An impartial game is its own negative.
            FormKind::Negated(inner) => self.position(inner, scope),
            FormKind::Sum(terms) => terms.iter().map(|term| self.position(term, scope)).sum(),
            FormKind::SumFor(item, clauses) => {
                let mut sum = Position::default();
                let add = &mut |scope: &mut Scope<'t>| {
                    sum += self.position(item, scope)?;
                    Ok(Continue(()))
                };
                scope.loops(clauses, add).map(|_| sum)
            }
        };
        position.map_err(|error| error.at(form.span.clone()))
    }

    fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        if self.items > 2 * MAX_COMPONENTS {
            return Err(Error::limit(format!(
                "a position can have at most {MAX_COMPONENTS} heaps or parts"
            )));
        }
        self.lease.grow(BYTES_PER_COMPONENT)
    }

    fn arguments<'t>(
        &mut self,
        list: &'t Option<List>,
        call: &Form,
        scope: &mut Scope<'t>,
    ) -> Result<Arguments> {
        let Some(list) = list else {
            return Ok(Arguments { items: Vec::new(), span: call.span.clone(), typed: false });
        };
        Ok(Arguments {
            items: self.items(&list.items, scope)?,
            span: list.span.clone(),
            typed: true,
        })
    }

    fn items<'t>(&mut self, exprs: &'t [Expr], scope: &mut Scope<'t>) -> Result<Vec<Argument>> {
        let mut items = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let list = match &expr.kind {
                ExprKind::Spread(list) => list,
                ExprKind::List(_) => expr,
                _ => {
                    items.push(self.argument(expr, scope)?);
                    continue;
                }
            };
            let _ = scope.each(list, &mut |_, number| {
                self.count_item().map_err(|error| error.at(expr.span.clone()))?;
                items.push(Argument { given: Given::Number(number), span: expr.span.clone() });
                Ok(Continue(()))
            })?;
        }
        Ok(items)
    }

    fn argument<'t>(&mut self, expr: &'t Expr, scope: &mut Scope<'t>) -> Result<Argument> {
        self.count_item()?;
        let given = match &expr.kind {
            ExprKind::Text(text) => Given::Text(text.clone()),
            ExprKind::Code(code) => Given::Code(code.clone()),
            ExprKind::By(sides) => Given::Size(scope.number(&sides[0])?, scope.number(&sides[1])?),
            ExprKind::Call(name, inner) if !FUNCTIONS.contains(&name.text.as_str()) => {
                Given::Named(name.text.clone(), self.items(inner, scope)?)
            }
            _ => match scope.datum(expr)? {
                Datum::Range(low, high) => Given::Range(low, high),
                Datum::Number(number) => Given::Number(number),
                Datum::List(_) => Given::Number(scope.number(expr)?),
            },
        };
        Ok(Argument { given, span: expr.span.clone() })
    }
}
