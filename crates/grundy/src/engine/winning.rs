//! The moves that win a position, by the route that decided it.

use super::options::{moves_to_nimber, moves_where};
use super::verdict::{Route, Verdict, judge};
use super::{loopy, misere, partizan, sums};
use crate::error::Result;
use crate::position::{Component, ErasedMove, MoveSink, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Visit, finished};
use crate::value::{Outcome, Play, Player, nim_sum};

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
