//! Follows vertices through the arguments of games, to wherever a rule computes with one.
//!
//! A pattern does not say which of its numbers are vertices. So a rule is compiled once more for each,
//! as if it were one, and the compiler says whether it is computed with and where it is passed on.

use std::ops::Range;
use std::sync::Arc;

use super::Signatures;
use super::define::Written;
use super::pattern::Pattern;
use crate::budget::meter::Meter;
use crate::error::{ErrorKind, Result};
use crate::games::Registry;
use crate::rules::compile::{Compiler, Passage};
use crate::rules::kinds::{Kind, Sees};
use crate::syntax::tree::{Binder, Name, Sort};

/// What one rule does with one name of its pattern.
struct Use {
    game: usize,
    /// The arguments that the name can stand for.
    places: Range<usize>,
    computes: bool,
    passed: Vec<Passage>,
}

impl Signatures {
    /// Whether a rule may compute with a vertex that is passed on like this.
    pub(super) fn computes_with(&self, (game, places): &Passage) -> bool {
        let meets = |it: &Range<usize>| it.start < places.end && places.start < it.end;
        self[self[*game].negative.min(*game)].computed.iter().any(meets)
    }

    /// Finds the arguments that are computed with, and the games that pass a vertex to one. `passed`
    /// has each game with a passage of its own.
    pub(super) fn follow_vertices(
        &mut self,
        rules: &[Written],
        passed: &[(usize, Passage)],
        others: &Registry,
        meter: &Meter,
    ) -> Result<()> {
        let on_graphs = self.games.iter().filter(|game| game.sorts.contains(&Sort::Graph));
        let given = passed.iter().map(|(_, (game, _))| &self[self[*game].negative.min(*game)]);
        let first: Vec<String> = on_graphs.chain(given).map(|game| game.name.clone()).collect();
        if first.is_empty() {
            return Ok(());
        }
        let (reached, mut uses) = (self.reached_from(&first), Vec::new());
        for &rule @ (written, _) in rules {
            let Some(game) = self.find(&written.game.text).filter(|&it| reached[it]) else {
                continue;
            };
            let mut open = (self[game].unordered || self[game].is_heap()).then_some(0);
            for (place, binder) in written.pattern.iter().enumerate() {
                open = open.or(matches!(binder, Binder::Run(_)).then_some(place));
                if let Binder::One(name) | Binder::Run(name) = binder {
                    let places = open.map_or(place..place + 1, |first| first..usize::MAX);
                    let (computes, passed) = self.as_vertex(name, rule, others, meter)?;
                    uses.push(Use { game, places, computes, passed });
                }
            }
        }
        loop {
            meter.tick(uses.len() as u64)?;
            let is_computed =
                |it: &mut Use| it.computes || it.passed.iter().any(|to| self.computes_with(to));
            let found: Vec<Use> = uses.extract_if(.., is_computed).collect();
            if found.is_empty() {
                break;
            }
            for Use { game, places, .. } in found {
                let known = &mut self.games[game].computed;
                known.extend(Some(places).filter(|places| !known.contains(places)));
            }
        }
        for (game, passage) in passed {
            if self.computes_with(passage) {
                self.games[*game].sees = Sees::Numerals;
            }
        }
        Ok(())
    }

    /// Whether a rule would compute with a vertex that `name` stood for, and where it would pass it.
    fn as_vertex(
        &self,
        name: &Name,
        (written, source): Written,
        others: &Registry,
        meter: &Meter,
    ) -> Result<(bool, Vec<Passage>)> {
        let mut compiler = Compiler::new(others, meter);
        compiler.rule = Some((self, &written.game.text));
        compiler.routines.text = Some(Arc::clone(&source.text));
        compiler.marked = written.owner.is_some();
        Pattern::compile(&written.pattern, false, &mut compiler)?;
        for variable in compiler.scope.iter_mut().filter(|it| it.name == name.text) {
            let (is_one, kind) = (variable.kind.is_number(), Kind::NumberOrVertex);
            variable.kind = if is_one { kind } else { kind.list() };
        }
        let leaves = |it: &mut Compiler| written.leaves().map(|form| it.terms(form)).transpose();
        match compiler.within(&written.clauses, leaves) {
            Ok(_) => Ok((compiler.facts.sees == Sees::Numerals, compiler.facts.passed)),
            Err(error) if error.kind() == ErrorKind::Input => Ok((true, Vec::new())),
            Err(error) => Err(error),
        }
    }
}
