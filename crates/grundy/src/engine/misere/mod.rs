//! Misère play beyond plain search: tame games, canonical forms and quotients.
//!
//! None can tell beforehand whether it will be cheap, so they take turns with rising allowances of
//! steps, and the first to finish answers. All are exact, so the choice never changes an answer.

mod catalogue;
mod forms;
mod genus;
mod heaps;
pub(crate) mod quotient;
mod search;
mod simplified;
#[cfg(test)]
mod tests;

use catalogue::Catalogue;
pub(crate) use genus::{Genus, Tame};
pub(crate) use heaps::HeapSum;
use simplified::Simplified;

use super::options::moves_to_nimber;
use super::verdict::{Route, as_nim_heaps, only_one_with_moves};
use super::winning::WinningSink;
use super::{loopy, sums};
use crate::budget::table::Table;
use crate::error::{Error, Remedy, Result};
use crate::position::{Component, ErasedMove, MoveSink};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;

/// The first takes well under a millisecond, and the last a few seconds.
const ALLOWANCES: [u64; 6] = [1 << 12, 1 << 15, 1 << 18, 1 << 21, 1 << 24, 1 << 27];

/// The theory that decided a sum.
pub(crate) enum Theory {
    /// Every component is tame.
    Tame(Vec<Tame>),
    /// The components are heaps of one game, and its quotient covers them.
    Quotient(HeapSum),
    /// The sum was searched on the canonical forms of its components.
    Forms(Simplified),
}

/// Runs `work` for at most `steps` steps. If that is too few, the answer does not rest on it.
fn try_for<T>(
    steps: u64,
    cx: &mut Context,
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<Option<T>> {
    let (meter, method) = (cx.meter, cx.method);
    let mut stopped = None;
    let result = meter.attempt(steps, || work(cx).inspect_err(|e| stopped = Some(e.clone())))?;
    if result.is_none() {
        cx.method = method;
        // If the clock stopped the work, its own error says how far it got.
        meter.check().map_err(|late| {
            stopped.filter(|error| error.message().starts_with(late.message())).unwrap_or(late)
        })?;
    }
    Ok(result)
}

/// What is known of whether the components are all tame.
#[derive(Default)]
struct Taming {
    terms: Vec<Tame>,
    wild: bool,
}

impl Taming {
    /// Whether all the components have been found tame, after at most `steps` more steps.
    fn advance(&mut self, components: &[Component], steps: u64, cx: &mut Context) -> Result<bool> {
        let method = cx.method;
        try_for(steps, cx, |cx| {
            while !self.wild && self.terms.len() < components.len() {
                let term = tame(&components[self.terms.len()..][..1], cx)?;
                self.wild = term.is_none();
                self.terms.extend(term);
            }
            Ok(())
        })?;
        if self.wild {
            cx.method = method;
        }
        Ok(self.terms.len() == components.len())
    }
}

fn tame(components: &[Component], cx: &mut Context) -> Result<Option<Tame>> {
    Catalogue::open(cx, |catalogue, cx| catalogue.tame(components, cx))
}

/// Whether the player to move wins, and by which route that is known. Fails if play can cycle.
pub(super) fn judge(components: &[Component], cx: &mut Context) -> Result<(bool, Route)> {
    for component in components.iter().filter(|component| component.heap_rules().is_none()) {
        loopy::require_no_cycle(std::slice::from_ref(component), cx)?;
    }
    let several = only_one_with_moves(components)?.is_none();
    let (mut taming, mut heaps, mut forms) = (Taming::default(), None, None);
    let search = |forms: &Option<Simplified>, cx: &mut Context| match forms {
        Some(forms) => Ok(!forms.is_lost(cx)?),
        None => sums::wins_misere(components, None, cx),
    };
    let route = |forms: Option<Simplified>| {
        forms.map_or(Route::MisereSearch, |forms| Route::Misere(Theory::Forms(forms)))
    };
    for (round, steps) in ALLOWANCES.into_iter().enumerate() {
        if taming.advance(components, steps, cx)? {
            let wins = Tame::sum(&taming.terms).misere_nimber() != 0;
            return Ok((wins, Route::Misere(Theory::Tame(taming.terms))));
        }
        // What the first round of plain search can answer is best explained by it.
        if round == 1 {
            heaps = HeapSum::of(components)?;
        }
        if let Some(sum) = &heaps
            && sum.cover(steps, cx).map_err(|error| excuse(&heaps, error, cx))?
        {
            return Ok((!sum.is_lost(cx)?, Route::Misere(Theory::Quotient(sum.clone()))));
        }
        if round > 0 && several && forms.is_none() {
            forms = try_for(steps, cx, |cx| Simplified::of(components, cx))?;
        }
        let rivals = round == 0
            || !taming.wild
            || (several && forms.is_none())
            || heaps.as_ref().is_some_and(|sum| sum.has_hope(cx));
        if !rivals {
            break;
        }
        if let Some(wins) = try_for(steps, cx, |cx| search(&forms, cx))? {
            return Ok((wins, route(forms)));
        }
    }
    let wins = search(&forms, cx).map_err(|error| excuse(&heaps, error, cx))?;
    Ok((wins, route(forms)))
}

fn excuse(heaps: &Option<HeapSum>, error: Error, cx: &mut Context) -> Error {
    heaps.iter().fold(error, |error, sum| sum.excuse(error, cx))
}

/// The genus of a sum. Fails if play can cycle.
pub(crate) fn genus(components: &[Component], cx: &mut Context) -> Result<Genus> {
    if components.iter().any(|component| component.is_partizan()) {
        let error = Error::unsupported("a partizan position has no misère value");
        return Err(error
            .with_remedy("{} says who wins it, and how", [Remedy::Command("`solve --misere`")]));
    }
    if let Some(heaps) = as_nim_heaps(components, cx)? {
        return Ok(heaps.into_iter().map(Tame::nim_heap).fold(Tame::ENDED, Tame::plus).genus());
    }
    let (mut taming, mut heaps) = (Taming::default(), None);
    for (round, steps) in ALLOWANCES.into_iter().enumerate() {
        if taming.advance(components, steps, cx)? {
            return Ok(Tame::sum(&taming.terms).genus());
        }
        if round == 1 {
            heaps = HeapSum::of(components)?;
        }
        if let Some(sum) = &mut heaps
            && let Some(genus) = sum.genus(components, steps, cx)?
        {
            return Ok(genus);
        }
        if round > 0 && taming.wild && !heaps.as_ref().is_some_and(|sum| sum.has_hope(cx)) {
            break;
        }
        if let Some(genus) = try_for(steps, cx, |cx| simplified::genus(components, cx))? {
            return Ok(genus);
        }
    }
    simplified::genus(components, cx).map_err(|error| excuse(&heaps, error, cx))
}

pub(super) fn winning_moves(
    components: &[Component],
    theory: &Theory,
    cx: &mut Context,
    sink: &mut WinningSink,
) -> Visit {
    match theory {
        Theory::Tame(terms) => winning_tame_moves(components, terms, cx, sink),
        Theory::Quotient(sum) => sum.winning_moves(components, cx, sink),
        Theory::Forms(forms) => forms.winning_moves(components, cx, sink),
    }
}

fn winning_tame_moves(
    components: &[Component],
    terms: &[Tame],
    cx: &mut Context,
    sink: &mut WinningSink,
) -> Visit {
    let (sum, firm) = (Tame::sum(terms).nimber, terms.iter().filter(|term| term.firm).count());
    for (index, (component, term)) in components.iter().zip(terms).enumerate() {
        let rest = sum ^ term.nimber;
        if firm > usize::from(term.firm) {
            moves_to_nimber(component, rest, cx, &mut |option| sink(index, option))?;
        } else if component.misere_like_nim_heap() {
            moves_to_nimber(component, rest ^ 1, cx, &mut |option| sink(index, option))?;
        } else {
            // Beside fickle components, a firm option wins as in normal play, and a fickle one by
            // leaving the other parity.
            for wanted in [Tame { nimber: rest, firm: true }, Tame::nim_heap(rest ^ 1)] {
                let sink = &mut |option: &dyn ErasedMove| sink(index, option);
                moves_to_tame(component, wanted, cx, sink)?;
            }
        }
    }
    Ok(())
}

/// Visits the moves that leave `wanted`. The ruleset finds those with its nimber, at any size.
fn moves_to_tame(
    component: &Component,
    wanted: Tame,
    cx: &mut Context,
    sink: &mut MoveSink,
) -> Visit {
    let (mut options, mut lease) = (Vec::new(), cx.meter.lease());
    moves_to_nimber(component, wanted.nimber, cx, &mut |option| {
        Ok(lease.push(&mut options, option.parts())?)
    })?;
    let mut kinds = Table::new(cx.meter);
    for parts in options {
        let kind = tame(&parts, cx)?;
        kinds.insert(parts, kind)?;
    }
    moves_to_nimber(component, wanted.nimber, cx, &mut |option| match kinds.get(&option.parts()) {
        Some(&Some(kind)) if kind == wanted => sink(option),
        _ => Ok(()),
    })
}
