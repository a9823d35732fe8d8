//! Who wins a position, by the cheapest route that is exact.

use super::{loopy, misere, normal, partizan, refusal};
use crate::error::{ErrorKind, Result};
use crate::position::{Component, Position};
use crate::ruleset::context::Context;
use crate::value::{Outcome, Play, misere_nim_value, nim_sum};

/// Who wins, and what was found on the way.
pub(crate) struct Verdict {
    pub(crate) play: Play,
    pub(crate) outcome: Outcome,
    pub(crate) route: Route,
}

pub(crate) enum Route {
    /// Only the component at this index has moves, and its ruleset knows who wins it.
    Alone(usize),
    /// Normal play, from each component's nimber.
    Nimbers(Vec<u64>),
    /// Normal play. The components at these indexes are too large for nimbers, but who wins each
    /// alone is known, and is enough. The other components have the given nimbers.
    Outsized { nimbers: Vec<u64>, outsized: Vec<(usize, Outcome)> },
    /// Misère play of components that act as Nim heaps of these sizes.
    MisereNim(Vec<u64>),
    /// Misère play, by search of the whole sum.
    MisereSearch,
    /// Misère play, by tameness, a quotient or canonical forms.
    Misere(misere::Theory),
    /// Play can cycle, or the position is one token on a graph.
    Loopy(loopy::Analysis),
    /// The players have different moves. Normal play has values, and misère play only search.
    Partizan(Option<partizan::Analysis>),
}

impl Verdict {
    /// The nimber under normal play, if it came with the outcome.
    pub(crate) fn nimber(&self) -> Option<u64> {
        match &self.route {
            Route::Nimbers(nimbers) => Some(nim_sum(nimbers)),
            Route::Loopy(analysis) => analysis.value.as_ref()?.nimber(),
            _ => (self.play == Play::Normal && self.outcome == Outcome::P).then_some(0),
        }
    }
}

/// Decides who wins.
pub(crate) fn judge(position: &Position, play: Play, cx: &mut Context) -> Result<Verdict> {
    let components = position.components();
    if position.is_partizan() {
        return partizan::judge(components, play, cx);
    }
    if !loopy::is_one_token(components)? {
        match judge_ending(components, play, cx) {
            Err(error) if error.is_cycle() => {}
            result => return result,
        }
    }
    loopy::judge(components, play, cx)
}

/// Decides who wins a game that always ends, and fails if play can cycle.
fn judge_ending(components: &[Component], play: Play, cx: &mut Context) -> Result<Verdict> {
    let verdict = |wins, route| Verdict { play, outcome: Outcome::from_mover_wins(wins), route };
    if let Some(index) = only_one_with_moves(components)?
        && let Some(outcome) = components[index].outcome_alone(play, cx)?
    {
        return Ok(Verdict { play, outcome, route: Route::Alone(index) });
    }
    match play {
        Play::Normal => judge_normal_sum(components, cx),
        Play::Misere => Ok(match as_nim_heaps(components, cx)? {
            Some(heaps) => verdict(misere_nim_value(&heaps) != 0, Route::MisereNim(heaps)),
            None => {
                let (wins, route) = misere::judge(components, cx)?;
                verdict(wins, route)
            }
        }),
    }
}

pub(crate) fn only_one_with_moves(components: &[Component]) -> Result<Option<usize>> {
    let mut found = None;
    for (index, component) in components.iter().enumerate() {
        if component.has_moves()? && found.replace(index).is_some() {
            return Ok(None);
        }
    }
    Ok(found)
}

/// The Nim heaps that the components act as under misère play, if they all do.
pub(crate) fn as_nim_heaps(components: &[Component], cx: &mut Context) -> Result<Option<Vec<u64>>> {
    for component in components {
        if !component.misere_like_nim_heap() && component.has_moves()? {
            return Ok(None);
        }
    }
    components.iter().map(|component| normal::nimber(component, cx).map(Some)).collect()
}

fn judge_normal_sum(components: &[Component], cx: &mut Context) -> Result<Verdict> {
    let mut nimbers = Vec::with_capacity(components.len());
    let mut outsized = Vec::new();
    let mut refused = None;
    for (index, component) in components.iter().enumerate() {
        cx.tick(1)?;
        let known = component.normal_nimber(cx).and_then(|known| match known {
            None => refusal::unless_searchable(component, cx.meter).map(|()| None),
            known => Ok(known),
        });
        let nimber = match known {
            Ok(Some(nimber)) => nimber,
            Ok(None) => normal::nimber(component, cx)?,
            Err(error) if error.kind() == ErrorKind::Limit && cx.meter.check().is_ok() => {
                let outcome = component.outcome_alone(Play::Normal, cx)?;
                outsized.push((index, outcome.ok_or_else(|| error.clone())?));
                refused = Some(error);
                0
            }
            Err(error) => return Err(error),
        };
        nimbers.push(nimber);
    }
    // An outsized P-position counts 0. An outsized N-position has some other nimber, which
    // decides nothing unless the rest of the sum is 0.
    let unknown = outsized.iter().filter(|(_, outcome)| *outcome != Outcome::P).count();
    let nonzero = unknown + usize::from(nim_sum(&nimbers) != 0);
    let route = match refused {
        None => Route::Nimbers(nimbers),
        Some(_) if nonzero <= 1 => Route::Outsized { nimbers, outsized },
        Some(error) => return Err(error),
    };
    Ok(Verdict { play: Play::Normal, outcome: Outcome::from_mover_wins(nonzero > 0), route })
}
