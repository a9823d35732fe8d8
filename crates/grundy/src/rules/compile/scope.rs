//! Names, and the clauses that give them values.

use super::{Built, Code, Compiler, one};
use crate::error::{Error, Result};
use crate::rules::code::{List, Loop, Number, NumberKind, Reads, Slot};
use crate::rules::kinds::{Kind, Sees};
use crate::syntax::tree::{Clause, Target};
use crate::text::{did_you_mean, shorten};

/// Arithmetic with at most this many operators is written out wherever its name stands, so that
/// what analyses a rule sees through the name.
const MOST_OPERATORS: usize = 8;

pub(in crate::rules) struct Variable {
    pub(in crate::rules) name: String,
    pub(in crate::rules) kind: Kind,
    pub(in crate::rules) binding: Binding,
    /// Whether a `for` gives it its values.
    pub(in crate::rules) is_chosen: bool,
}

pub(in crate::rules) enum Binding {
    Slot(Slot),
    /// What a `...name` matched.
    Run(Slot),
    Written(Number),
}

impl Binding {
    /// A name for `code` that needs no slot, if the code is short.
    pub(super) fn written(code: &Number) -> Option<Binding> {
        code.copy(&mut { MOST_OPERATORS }).map(Binding::Written)
    }
}

impl Variable {
    pub(in crate::rules) fn slot(&self) -> Option<Slot> {
        match self.binding {
            Binding::Slot(slot) | Binding::Run(slot) => Some(slot),
            Binding::Written(_) => None,
        }
    }
}

fn unknown(name: &str) -> String {
    format!("unknown name `{}`", shorten(name, 60))
}

/// Changes the advice for an unknown name, if one of the `later` clauses gives it a value.
fn named_later(error: Error, later: &[Clause]) -> Error {
    let mut names = later.iter().flat_map(|clause| match clause {
        Clause::For(target, _) | Clause::Where(target, _) => target.names(),
        Clause::If(_) => Vec::new(),
    });
    match names.find(|name| error.message() == unknown(&name.text)) {
        Some(name) => error.with_hint(format!(
            "clauses apply from the left, so put the one that names `{}` first",
            shorten(&name.text, 60)
        )),
        None => error,
    }
}

impl Compiler<'_> {
    pub(in crate::rules) fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    pub(in crate::rules) fn name(&mut self, name: &str, kind: Kind, binding: Binding) {
        self.scope.push(Variable { name: name.to_owned(), kind, binding, is_chosen: false });
    }

    pub(in crate::rules) fn bind(&mut self, name: &str, kind: Kind) -> Slot {
        let slot = self.new_slot();
        self.name(name, kind, Binding::Slot(slot));
        slot
    }

    pub(in crate::rules) fn find(&self, name: &str) -> Option<&Variable> {
        self.scope.iter().rev().find(|variable| variable.name == name)
    }

    pub(super) fn variable(&mut self, name: &str) -> Result<Built> {
        let Some(Variable { kind, binding, .. }) = self.find(name) else {
            return self.helper(name, None).unwrap_or_else(|| Err(self.unknown_name(name)));
        };
        let (built, reads) = match binding {
            Binding::Slot(slot) => {
                (one(NumberKind::Variable(*slot), kind.clone()), Reads::slot(*slot))
            }
            Binding::Run(slot) => {
                (Ok((Code::Many(List::Run(*slot)), kind.clone())), Reads::slot(*slot))
            }
            Binding::Written(code) => {
                let copy = code.copy(&mut { MOST_OPERATORS }).expect("it was copied to get here");
                (one(copy.kind, kind.clone()), copy.reads)
            }
        };
        self.reads = self.reads.and(reads);
        built
    }

    fn unknown_name(&self, name: &str) -> Error {
        let names = || self.scope.iter().map(|variable| variable.name.as_str());
        let constants = self.registry.helpers.iter().filter(|(_, it)| it.text.parameters.is_none());
        let known = names().chain(constants.map(|(name, _)| name.as_str()));
        let hint = match (did_you_mean(name, known), self.scope.is_empty()) {
            _ if ["true", "false"].contains(&&*name.to_lowercase()) => {
                "true is 1, and false 0".into()
            }
            (Some(hint), _) if name.chars().count() > 1 => hint,
            _ if super::is_function(name) => format!("`{name}` is a function: write `{name}(...)`"),
            (_, true) => "only a `for` clause gives a name a value".to_owned(),
            (_, false) => format!(
                "the names here are {}; `for {} in 1..3` would add this one",
                shorten(&names().collect::<Vec<_>>().join(", "), 60),
                shorten(name, 20)
            ),
        };
        Error::input(unknown(name)).with_hint(hint)
    }

    /// Compiles `clauses`, and then `body` with their variables in scope.
    pub(in crate::rules) fn within<T>(
        &mut self,
        clauses: &[Clause],
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Loop>)> {
        let (outer, level, mut loops) = (self.scope.len(), self.level, Vec::new());
        for (place, clause) in clauses.iter().enumerate() {
            let too_soon = |error| named_later(error, &clauses[place + 1..]);
            match clause {
                Clause::If(test) => loops.push(Loop::If(self.truth(test).map_err(too_soon)?)),
                Clause::For(target, list) => {
                    let ((list, item), first) =
                        (self.list(list).map_err(too_soon)?, self.scope.len());
                    let slot = self.new_slot();
                    loops.push(Loop::For(slot, list));
                    self.unpack(target, slot, item, &mut loops)?;
                    self.scope[first..].iter_mut().for_each(|variable| variable.is_chosen = true);
                    // What follows runs inside the loop.
                    self.level += 1;
                }
                Clause::Where(target, value) => {
                    let value = self.expression(value).map_err(too_soon)?;
                    let (kind, value) = (value.kind.clone(), value.value());
                    if let (Target::Name(name), Some(binding), Some(_)) =
                        (target, Binding::written(&value), self.rule)
                    {
                        self.name(&name.text, kind, binding);
                        continue;
                    }
                    let slot = self.new_slot();
                    loops.push(Loop::Let(slot, value));
                    self.unpack(target, slot, kind, &mut loops)?;
                }
            }
        }
        let body = body(self)?;
        self.scope.truncate(outer);
        self.level = level;
        Ok((body, loops))
    }

    /// Gives the names of `target` to the value in `slot`, or to its parts.
    fn unpack(
        &mut self,
        target: &Target,
        slot: Slot,
        kind: Kind,
        loops: &mut Vec<Loop>,
    ) -> Result<()> {
        let (targets, span) = match target {
            Target::Name(name) => {
                self.name(&name.text, kind, Binding::Slot(slot));
                return Ok(());
            }
            Target::Tuple(targets, span) => (targets, span),
        };
        let count = targets.len();
        let kinds = match &kind {
            Kind::Tuple(fields) if fields.len() == count => fields.clone(),
            Kind::Cell if count == 2 => {
                self.sees(Sees::Places);
                vec![Kind::Number; 2]
            }
            Kind::List(item) => vec![Kind::clone(item); count],
            Kind::Unknown => vec![Kind::Unknown; count],
            _ => {
                let message = format!("expected a tuple of {count} for these names, found {kind}");
                return Err(Error::input(message).at(span.clone()));
            }
        };
        let node = |kind| Number { kind, reads: Reads::slot(slot), span: span.clone() };
        if matches!(kind, Kind::List(_)) {
            self.sees(Sees::Order);
            let fields = NumberKind::Unpacked(node(NumberKind::Variable(slot)).into(), count);
            loops.push(Loop::Let(slot, node(fields)));
        }
        for (index, (target, kind)) in targets.iter().zip(kinds).enumerate() {
            let (own, tuple) = (self.new_slot(), node(NumberKind::Variable(slot)));
            loops.push(Loop::Let(own, node(NumberKind::Field(tuple.into(), index))));
            self.unpack(target, own, kind, loops)?;
        }
        Ok(())
    }
}
