//! Families of positions.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::code::{Input, List, Loop, NumberKind, Slot, Term, TermKind};
use super::compile::Compiler;
use super::machine::Machine;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::position::Position;
use crate::syntax::tree::Clause;
use crate::syntax::{Source, parse_family};

/// A position for each setting of some variables, such as `kayles(n) for n in 0..100`. It prints
/// as it was typed. [`Solver::family`](crate::Solver::family) reads one.
pub struct Family {
    pub(super) text: String,
    names: Arc<[String]>,
    /// The slot of each variable.
    pub(super) variables: Vec<Slot>,
    pub(super) terms: Vec<Term>,
    pub(super) loops: Vec<Loop>,
    slots: usize,
    pub(super) registry: Registry,
    /// The members, if they were given one by one and not by terms and loops.
    pub(super) listed: Option<Vec<(Setting, Position)>>,
    /// Whether the variables are one game's arguments, at all their values and not only these.
    bare: bool,
}

/// The value of each of a family's variables. It prints as `a = 1, b = 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    names: Arc<[String]>,
    values: SmallVec<[i128; 2]>,
}

impl Setting {
    /// The values, in the order of the family's `for` clauses.
    pub fn values(&self) -> &[i128] {
        &self.values
    }

    #[inline]
    pub(crate) fn set_last(&mut self, value: i128) {
        self.values.last_mut().into_iter().for_each(|last| *last = value);
    }

    /// Takes the values of another setting of the same family.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Setting) {
        self.values.iter_mut().zip(&other.values).for_each(|(to, &from)| *to = from);
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.names.iter().zip(&self.values).enumerate().try_for_each(|(index, (name, value))| {
            write!(f, "{}{name} = {value}", if index > 0 { ", " } else { "" })
        })
    }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(&self.values))
    }
}

impl Family {
    pub(crate) fn compile(text: &str, registry: &Registry, meter: &Meter) -> Result<Family> {
        let source = Source::new(text, meter);
        let (form, clauses) = parse_family(&source)?;
        let mut names: Vec<String> = Vec::new();
        for clause in &clauses {
            let Clause::For(name, _) = clause else { continue };
            if names.contains(&name.text) {
                let error = Error::input(format!("`{}` has two `for` clauses", name.text));
                return Err(error.at(name.span.clone()).with_hint("give each its own name"));
            }
            names.push(name.text.clone());
        }
        let mut compiler = Compiler::new(registry, meter);
        let (terms, loops) = compiler.within(&clauses, |compiler| compiler.terms(&form))?;
        let variables = loops.iter().filter_map(|clause| match clause {
            Loop::For(slot, _) => Some(*slot),
            Loop::If(_) => None,
        });
        Ok(Family {
            text: text.to_owned(),
            names: names.into(),
            variables: variables.collect(),
            bare: is_bare(&terms),
            terms,
            loops,
            slots: compiler.slots,
            registry: registry.clone(),
            listed: None,
        })
    }

    /// A family of the given positions, each with a value for every variable. It prints as `title`.
    pub fn of_positions(
        title: &str,
        variables: &[String],
        members: impl IntoIterator<Item = (Vec<i128>, Position)>,
    ) -> Result<Family> {
        let names: Arc<[String]> = variables.into();
        let member = |(values, position): (Vec<i128>, Position)| {
            if values.len() != names.len() {
                return Err(Error::input("each position needs one value for each variable"));
            }
            Ok((Setting { names: Arc::clone(&names), values: values.into() }, position))
        };
        Ok(Family {
            text: title.to_owned(),
            listed: Some(members.into_iter().map(member).collect::<Result<_>>()?),
            names,
            variables: Vec::new(),
            terms: Vec::new(),
            loops: Vec::new(),
            slots: 0,
            registry: Registry::default(),
            bare: false,
        })
    }

    /// Vouches that the listed members come from giving the variables to one game, so that its
    /// theorems hold beyond the list.
    #[doc(hidden)]
    #[must_use]
    pub fn of_one_game(self) -> Family {
        Family { bare: true, ..self }
    }

    /// Whether this is `game(n)`. Of `game(min(n, 90))` no theorem speaks, however its rows look.
    pub(crate) fn is_bare(&self) -> bool {
        self.bare
    }

    /// Whether the clauses are one `for` over a range, and no `if`.
    pub(crate) fn is_one_range(&self) -> bool {
        matches!(self.loops[..], [Loop::For(_, List::Range(..))])
    }

    /// The names of the variables, in the order of the `for` clauses.
    pub fn variables(&self) -> &[String] {
        &self.names
    }

    /// Whether a member may give the players different moves.
    pub(crate) fn may_be_partizan(&self) -> bool {
        fn any(terms: &[Term], registry: &Registry) -> bool {
            terms.iter().any(|term| match &term.kind {
                TermKind::Call(name, ..) => registry.is_partizan(name),
                TermKind::SumFor(terms, _) => any(terms, registry),
                kind => matches!(kind, TermKind::Literal(_)),
            })
        }
        any(&self.terms, &self.registry)
            || self.listed.iter().flatten().any(|(_, position)| position.is_partizan())
    }

    pub(super) fn machine<'a>(&'a self, meter: &'a Meter) -> Machine<'a> {
        Machine::new(&self.registry, meter, self.slots)
    }

    /// The variables as the machine has them.
    pub(super) fn setting(&self, machine: &Machine) -> Setting {
        let values = self.variables.iter().map(|&slot| machine.slots[slot]).collect();
        Setting { names: Arc::clone(&self.names), values }
    }
}

fn is_bare(terms: &[Term]) -> bool {
    let is_variable = |input: &Input| {
        input.number().is_some_and(|number| matches!(number.kind, NumberKind::Variable(_)))
    };
    match terms {
        [Term { kind: TermKind::Star(size), .. }] => is_variable(size),
        [Term { kind: TermKind::Call(_, lists, _), .. }] => {
            lists[0].reads.is_nothing() && lists[1].inputs.iter().all(is_variable)
        }
        _ => false,
    }
}

pub(super) fn failed_at(error: Error, at: &Setting) -> Error {
    if at.values.is_empty() { error } else { error.arising(format_args!("when {at}")) }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
