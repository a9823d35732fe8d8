//! Helpers, which are compiled for the kinds that they are given.
//!
//! A short one is written out in its place. One that calls itself is compiled on a guess at the kind
//! that it gives, until the guess is borne out.

use std::sync::{Arc, OnceLock};

use super::{Binding, Built, Code, Compiler, Typed, one};
use crate::error::{Error, Result};
use crate::games::registry::NamedExpression;
use crate::rules::code::{Callee, List, NumberKind, Routine};
use crate::rules::kinds::Kind;
use crate::rules::user::locate;
use crate::syntax::tree::{Expr, ExprKind};

/// A helper of no more nodes is written out.
const SHORT: usize = 80;

/// The most nodes that one rule's helpers may come to.
const MOST_NODES: usize = 200_000;

const MOST_GUESSES: usize = 4;

#[derive(Default)]
pub(in crate::rules) struct Routines {
    known: Vec<Known>,
    /// How many helpers are being compiled, one inside another.
    open: usize,
    nodes: usize,
    deepest: usize,
    /// The first of `known` whose guess has been relied on.
    guessed: Option<usize>,
    /// The text that the code's spans index. A helper from another is never written out, and its
    /// faults are laid at its call.
    pub(in crate::rules) text: Option<Arc<str>>,
}

struct Known {
    name: String,
    takes: Vec<Kind>,
    gives: Kind,
    code: Arc<OnceLock<Routine>>,
    is_short: bool,
}

impl Routines {
    pub(super) fn is_open(&self) -> bool {
        self.open > 0
    }

    /// Counts a node that is being compiled at `level`.
    pub(super) fn count(&mut self, level: usize) -> Result<()> {
        self.nodes += usize::from(self.open > 0);
        self.deepest = self.deepest.max(level);
        let too_many = || Error::limit(format!("the helpers come to more than {MOST_NODES} parts"));
        (self.nodes <= MOST_NODES).then_some(()).ok_or_else(too_many)
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::List(items) => items.iter().all(is_literal),
        kind => matches!(kind, ExprKind::Number(_)),
    }
}

impl Compiler<'_> {
    /// A use of the helper called `name`, if there is one. A constant has no arguments.
    pub(super) fn helper(
        &mut self,
        name: &str,
        arguments: Option<&[Expr]>,
    ) -> Option<Result<Built>> {
        let helper = self.registry.helpers.get(name)?;
        Some(self.call_helper(helper, arguments))
    }

    fn call_helper(
        &mut self,
        helper: &NamedExpression,
        arguments: Option<&[Expr]>,
    ) -> Result<Built> {
        let (name, parameters) = (&helper.text.name.text, helper.text.parameters.as_deref());
        if parameters.map(<[_]>::len) != arguments.map(<[_]>::len) {
            let names = parameters.unwrap_or_default().iter().map(|parameter| &*parameter.text);
            let names = parameters.map(|_| format!("({})", names.collect::<Vec<_>>().join(", ")));
            let usage = format!("{name}{}", names.unwrap_or_default());
            return Err(Error::input(format!("the helper `{name}` is written `{usage}`")));
        }
        let given = self.each(arguments.unwrap_or_default(), Self::expression)?;
        let takes: Vec<Kind> = given.iter().map(|argument| argument.kind.clone()).collect();
        let is_it = |known: &Known| known.name == *name && known.takes == takes;
        let index = match self.routines.known.iter().position(is_it) {
            Some(index) => index,
            None => self.routine(helper, &takes)?,
        };
        let Known { gives, code, is_short, .. } = &self.routines.known[index];
        let is_near = self.routines.text.as_ref().is_some_and(|it| Arc::ptr_eq(it, &helper.source));
        // A constant that is all literals cannot fail, so it is written out from any text.
        let is_short = *is_short && (is_near || is_literal(&helper.text.body));
        let (gives, code) = (gives.clone(), Arc::clone(code));
        let binding = |argument: Typed| match argument.code {
            Code::Many(List::Run(slot)) => (Some(Binding::Run(slot)), argument.value()),
            _ => {
                let value = argument.value();
                (Binding::written(&value), value)
            }
        };
        let (bindings, given): (Vec<_>, Vec<_>) = given.into_iter().map(binding).unzip();
        if let Some(bindings) =
            bindings.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_short)
        {
            let body = self.body(helper, takes.into_iter().zip(bindings))?;
            return Ok((body.code, body.kind));
        }
        self.looping();
        if code.get().is_some() {
            return one(NumberKind::Call(Callee::Whole(code), given, is_near), gives);
        }
        self.routines.guessed = Some(self.routines.guessed.map_or(index, |first| first.min(index)));
        one(NumberKind::Call(Callee::Enclosing(Arc::downgrade(&code)), given, is_near), gives)
    }

    /// Compiles a helper on its own, and gives its place among the known ones.
    fn routine(&mut self, helper: &NamedExpression, takes: &[Kind]) -> Result<usize> {
        let (index, name) = (self.routines.known.len(), helper.text.name.text.clone());
        let known = Known {
            name,
            takes: takes.into(),
            gives: Kind::Unknown,
            code: Arc::default(),
            is_short: false,
        };
        self.routines.known.push(known);
        let outer = (self.slots, self.reads, self.routines.deepest, self.routines.guessed);
        for _ in 0..MOST_GUESSES {
            (self.slots, self.routines.deepest, self.routines.guessed) = (takes.len(), 0, None);
            let (before, slots) = (self.routines.nodes, (0..).map(Binding::Slot));
            let body = self.body(helper, takes.iter().cloned().zip(slots))?;
            let routines = &mut self.routines;
            let (guessed, known) = (routines.guessed, &mut routines.known[index]);
            let guess = std::mem::replace(&mut known.gives, body.kind.clone());
            if guessed.is_some() && guess != body.kind {
                routines.known.truncate(index + 1);
                continue;
            }
            known.is_short = guessed.is_none() && routines.nodes - before <= SHORT;
            let (levels, gives_handle) =
                (1 + routines.deepest - self.level, !body.kind.is_number());
            let _ = known.code.set(Routine {
                body: body.value(),
                slots: self.slots,
                levels,
                gives_handle,
            });
            let outside = guessed.filter(|&first| first < index).into_iter().chain(outer.3).min();
            (self.slots, self.reads, routines.deepest, routines.guessed) =
                (outer.0, outer.1, outer.2, outside);
            return Ok(index);
        }
        let message = format!(
            "the kind of value that `{}` gives grows with each call",
            helper.text.name.text
        );
        Err(Error::input(message))
    }

    /// Compiles a helper's expression, which sees no names but its parameters.
    fn body(
        &mut self,
        helper: &NamedExpression,
        arguments: impl Iterator<Item = (Kind, Binding)>,
    ) -> Result<Typed> {
        let outer = std::mem::take(&mut self.scope);
        for (name, (kind, binding)) in helper.text.parameters.iter().flatten().zip(arguments) {
            self.name(&name.text, kind, binding);
        }
        let text = self.routines.text.replace(Arc::clone(&helper.source));
        self.routines.open += 1;
        let body = self
            .expression(&helper.text.body)
            .map_err(|error| locate(error, &helper.source, helper.file.as_deref()));
        self.routines.open -= 1;
        (self.scope, self.routines.text) = (outer, text);
        body
    }
}
