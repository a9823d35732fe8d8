//! Who wins a component that is played alone, by its own game's means. This needs no value.

use super::normal::OwnSearch;
use super::options::moves_where;
use super::plan::{self, Decision, Engine, Fact, Strategy, Subject, Turn, WinningSink};
use super::stop::{Stop, Tried, exhaustive};
use crate::position::{Component, ErasedMove, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;
use crate::value::{Outcome, Play};

pub(super) const OWN_THEOREM: Engine =
    Engine { outcome: Some(by_theorem), ..Engine::needing(&[Fact::Impartial, Fact::Alone]) };

pub(super) const OWN_SEARCH: Engine = Engine {
    outcome: Some(by_search),
    ..Engine::needing(&[Fact::Under(Play::Misere), Fact::Impartial, Fact::NoCycleMet, Fact::Alone])
};

/// Only the component at `index` matters.
pub(crate) struct Alone {
    pub(crate) index: usize,
    pub(super) play: Play,
}

fn by_theorem(subject: &Subject, cx: &mut Context) -> Tried<Decision> {
    let (index, play) = (subject.alone, subject.play);
    let outcome = subject.components[index].outcome_alone(play, cx)?.ok_or(Stop::Unsuited)?;
    Ok((outcome, Box::new(Alone { index, play })))
}

fn by_search(subject: &Subject, cx: &mut Context) -> Tried<Decision> {
    let (index, play) = (subject.alone, subject.play);
    let component = &subject.components[index];
    // A quotient may prove a period, which covers any heap.
    if component.heap_rules().is_some() {
        return Err(Stop::Unsuited);
    }
    let found = component.consult::<dyn OwnSearch, _>(cx, |it, cx| it.nimber(play, cx));
    let nimber = exhaustive(found.ok_or(Stop::Unsuited)?)?;
    Ok((Outcome::from_mover_wins(nimber != 0), Box::new(Alone { index, play })))
}

impl Strategy for Alone {
    fn winning_moves(&self, turn: Turn, cx: &mut Context, sink: &mut WinningSink) -> Visit {
        let component = &turn.components[self.index];
        let sink = &mut |option: &dyn ErasedMove| sink(self.index, option);
        if component.winning_moves_alone(self.play, cx, sink)? {
            return Ok(());
        }
        let wins = |parts: &[Component], cx: &mut Context| {
            Ok(plan::judge(&Position::listing(parts.to_vec()), self.play, cx)?.outcome
                == Outcome::P)
        };
        moves_where(component, cx, wins, sink)
    }
}
