//! Sums under normal play, by Sprague and Grundy's theorem.

use super::alone::Alone;
use super::options::moves_to_nimber;
use super::plan::{Decision, Engine, Fact, Strategy, Subject, Turn, WinningSink};
use super::stop::{Tried, unless_failed};
use super::{normal, refusal};
use crate::budget::meter::within_reach;
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;
use crate::value::{Outcome, Play, Value, nim_sum};

pub(super) const SPRAGUE_GRUNDY: Engine = Engine {
    outcome: Some(judge),
    value: Some(value),
    ..Engine::needing(&[Fact::Under(Play::Normal), Fact::Impartial, Fact::NoCycleMet])
};

pub(crate) struct Nimbers {
    /// For each component; 0 for an outsized one.
    pub(crate) nimbers: Vec<u64>,
    /// The components that are too large for nimbers, with who wins each alone, which is enough.
    pub(crate) outsized: Vec<(usize, Outcome)>,
}

fn judge(subject: &Subject, cx: &mut Context) -> Tried<Decision> {
    let mut nimbers = Vec::with_capacity(subject.components.len());
    let (mut outsized, mut refused) = (Vec::new(), None);
    for (index, component) in subject.components.iter().enumerate() {
        cx.tick(1)?;
        let known = normal::without_search(component, cx).and_then(|known| match known {
            None => Ok(refusal::unless_searchable(component, cx.meter).map(|()| None)?),
            known => Ok(known),
        });
        nimbers.push(match within_reach(unless_failed(known))? {
            Ok(known) => known?.map_or_else(|| normal::nimber(component, cx), Ok)?,
            Err(too_large) => {
                let outcome = component.outcome_alone(Play::Normal, cx)?;
                outsized.push((index, outcome.ok_or_else(|| too_large.clone())?));
                refused = Some(too_large);
                0
            }
        });
    }
    // An outsized P-position counts 0. An outsized N-position has some other nimber, which
    // decides nothing unless the rest of the sum is 0.
    let unknown = outsized.iter().filter(|(_, outcome)| *outcome != Outcome::P).count();
    let nonzero = unknown + usize::from(nim_sum(&nimbers) != 0);
    match refused {
        Some(too_large) if nonzero > 1 => Err(too_large.into()),
        _ => Ok((Outcome::from_mover_wins(nonzero > 0), Box::new(Nimbers { nimbers, outsized }))),
    }
}

fn value(subject: &Subject, cx: &mut Context) -> Tried<Value> {
    /// Enough for a theorem, and too little for a search.
    const STEPS_FOR_THEOREM: u64 = 1000;
    let mut sum = 0;
    for component in subject.components {
        cx.tick(1)?;
        // A P-position has nimber 0, however large it is.
        let alone =
            cx.attempt(STEPS_FOR_THEOREM, |cx| component.outcome_alone(Play::Normal, cx))?;
        if alone.flatten() != Some(Outcome::P) {
            sum ^= normal::nimber(component, cx)?;
        }
    }
    Ok(Value::Nimber(sum))
}

impl Strategy for Nimbers {
    fn winning_moves(&self, turn: Turn, cx: &mut Context, sink: &mut WinningSink) -> Visit {
        let (sum, all_known) = (nim_sum(&self.nimbers), self.outsized.is_empty());
        if !all_known {
            cx.miss_moves();
        }
        if let Some(&(index, _)) = self.outsized.iter().find(|(_, outcome)| *outcome != Outcome::P)
        {
            return Alone { index, play: Play::Normal }.winning_moves(turn, cx, sink);
        }
        let mut nimbers = self.nimbers.iter().enumerate().filter(|(_, n)| all_known || **n != 0);
        nimbers.try_for_each(|(index, nimber)| {
            moves_to_nimber(&turn.components[index], nimber ^ sum, cx, &mut |option| {
                sink(index, option)
            })
        })
    }

    fn nimber(&self) -> Option<u64> {
        self.outsized.is_empty().then(|| nim_sum(&self.nimbers))
    }
}
