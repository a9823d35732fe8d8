//! Who wins a position, by the cheapest route that is exact, and then which moves win it.

use super::options::{moves_to_nimber, moves_where};
use super::{loopy, misere, normal, partizan, refusal, sums};
use crate::error::{ErrorKind, Result};
use crate::position::{Component, ErasedMove, MoveSink, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Visit, finished};
use crate::value::{Outcome, Play, Player, misere_nim_value, nim_sum};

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

/// Takes each winning move, with the index of the component that it is made in.
pub(crate) type WinningSink<'a> = dyn FnMut(usize, &dyn ErasedMove) -> Visit + 'a;

/// Visits the moves with which `mover` wins, component by component, and says whether those were
/// all of them. In an impartial game it makes no difference who moves.
pub(crate) fn winning_moves(
    position: &Position,
    verdict: &Verdict,
    mover: Player,
    cx: &mut Context,
    sink: &mut WinningSink,
) -> Result<bool> {
    if verdict.outcome.winner(mover) != Some(mover) {
        return Ok(true);
    }
    cx.moves_missed = false;
    let visit = visit_winning_moves(position.components(), verdict, mover, cx, sink);
    Ok(finished(visit)? && !cx.moves_missed)
}

fn visit_winning_moves(
    components: &[Component],
    verdict: &Verdict,
    mover: Player,
    cx: &mut Context,
    sink: &mut WinningSink,
) -> Visit {
    let mut moves_to = |index: usize, nimber: u64, cx: &mut Context| {
        moves_to_nimber(&components[index], nimber, cx, &mut |option| sink(index, option))
    };
    match &verdict.route {
        Route::Alone(index) => {
            winning_alone(&components[*index], verdict.play, cx, &mut |option| sink(*index, option))
        }
        Route::Nimbers(nimbers) => {
            let sum = nim_sum(nimbers);
            (0..nimbers.len()).try_for_each(|index| moves_to(index, nimbers[index] ^ sum, cx))
        }
        Route::Outsized { nimbers, outsized } => {
            cx.moves_missed = true;
            if let Some(&(index, _)) = outsized.iter().find(|(_, outcome)| *outcome != Outcome::P) {
                let sink = &mut |option: &dyn ErasedMove| sink(index, option);
                return winning_alone(&components[index], Play::Normal, cx, sink);
            }
            let sum = nim_sum(nimbers);
            let mut known = (0..nimbers.len()).filter(|&index| nimbers[index] != 0);
            known.try_for_each(|index| moves_to(index, nimbers[index] ^ sum, cx))
        }
        Route::MisereNim(heaps) => {
            let (sum, large) = (nim_sum(heaps), heaps.iter().filter(|&&heap| heap > 1).count());
            heaps.iter().enumerate().try_for_each(|(index, &heap)| {
                // With no other large heap left, leave an odd number of ones instead of an even.
                let last_large = large == usize::from(heap > 1);
                moves_to(index, heap ^ sum ^ u64::from(last_large), cx)
            })
        }
        Route::Loopy(analysis) => {
            loopy::winning_moves(components, verdict.play, analysis, cx, sink)
        }
        Route::Partizan(analysis) => {
            partizan::winning_moves(components, analysis.as_ref(), mover, cx, sink)
        }
        Route::Misere(theory) => misere::winning_moves(components, theory, cx, sink),
        Route::MisereSearch => (0..components.len()).try_for_each(|index| {
            let rest = components[..index].iter().chain(&components[index + 1..]);
            let wins = |parts: &[Component], cx: &mut Context| {
                Ok(!sums::wins_misere(rest.clone().chain(parts), None, cx)?)
            };
            moves_where(&components[index], cx, wins, &mut |option| sink(index, option))
        }),
    }
}

fn winning_alone(
    component: &Component,
    play: Play,
    cx: &mut Context,
    sink: &mut MoveSink,
) -> Visit {
    if component.winning_moves_alone(play, cx, sink)? {
        return Ok(());
    }
    let wins = |parts: &[Component], cx: &mut Context| {
        Ok(judge(&Position::listing(parts.to_vec()), play, cx)?.outcome == Outcome::P)
    };
    moves_where(component, cx, wins, sink)
}
