//! Misère sums whose components act as positions of Nim.

use super::catalogue::Catalogue;
use super::genus::{Genus, Tame};
use crate::budget::table::Table;
use crate::engine::normal;
use crate::engine::options::{moves_to_nimber, moves_where};
use crate::engine::plan::{Decision, Engine, Fact, Strategy, Subject, Turn, WinningSink};
use crate::engine::stop::{Stop, Tried};
use crate::position::{Component, ErasedMove, MoveSink};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::{Outcome, Play};

/// Bouton's misère rule.
pub(in crate::engine) const NIM_HEAPS: Engine = Engine {
    outcome: Some(|subject, cx| Ok(Tames::of_nim_heaps(subject, cx)?.decision())),
    genus: Some(|subject, cx| Ok(Tames::of_nim_heaps(subject, cx)?.genus())),
    ..Engine::needing(&[Fact::Under(Play::Misere), Fact::Impartial, Fact::LikeNimHeaps])
};

/// A position with no more moves than this has its winning ones listed in the order of its moves,
/// as every other engine lists them.
const MOVES_KEPT_IN_ORDER: usize = 1 << 12;

/// What each component acts as.
pub(crate) struct Tames {
    pub(crate) terms: Vec<Tame>,
    /// Whether their games say that they all act as single heaps.
    pub(crate) single_heaps: bool,
}

impl Tames {
    fn of_nim_heaps(subject: &Subject, cx: &mut Context) -> Tried<Tames> {
        let terms = subject.components.iter().map(|c| normal::nimber(c, cx).map(Tame::nim_heap));
        Ok(Tames { terms: terms.collect::<Tried<_>>()?, single_heaps: true })
    }

    /// A wild component does not suit this.
    pub(super) fn of(components: &[Component], cx: &mut Context) -> Tried<Tames> {
        let terms = components.chunks(1).map(|one| tame(one, cx)?.ok_or(Stop::Unsuited));
        Ok(Tames { terms: terms.collect::<Tried<_>>()?, single_heaps: false })
    }

    pub(super) fn decision(self) -> Decision {
        (Outcome::from_mover_wins(Tame::sum(&self.terms).misere_nimber() != 0), Box::new(self))
    }

    pub(super) fn genus(&self) -> Genus {
        Tame::sum(&self.terms).genus()
    }
}

fn tame(components: &[Component], cx: &mut Context) -> Tried<Option<Tame>> {
    Catalogue::open(cx, |catalogue, cx| catalogue.tame(components, cx))
}

impl Strategy for Tames {
    fn winning_moves(&self, turn: Turn, cx: &mut Context, sink: &mut WinningSink) -> Visit {
        let sum = Tame::sum(&self.terms).nimber;
        let firm = self.terms.iter().filter(|term| term.firm).count();
        for (index, (component, term)) in turn.components.iter().zip(&self.terms).enumerate() {
            let (rest, sink) =
                (sum ^ term.nimber, &mut |option: &dyn ErasedMove| sink(index, option));
            if firm > usize::from(term.firm) {
                moves_to_nimber(component, rest, cx, sink)?;
            } else if self.single_heaps || component.acts_as_nim_heap() {
                moves_to_nimber(component, rest ^ 1, cx, sink)?;
            } else {
                // Beside fickle turn.components, a firm option wins as in normal play, and a fickle one
                // by leaving the other parity.
                let wanted = [Tame { nimber: rest, firm: true }, Tame::nim_heap(rest ^ 1)];
                moves_to_tame(component, wanted, cx, sink)?;
            }
        }
        Ok(())
    }
}

/// Visits the moves that leave one of `wanted`. The ruleset finds those with its nimber, at any size.
fn moves_to_tame(
    component: &Component,
    wanted: [Tame; 2],
    cx: &mut Context,
    sink: &mut MoveSink,
) -> Visit {
    let (mut chosen, mut lease, mut count) = (Table::new(cx.meter), cx.meter.lease(), 0);
    for wanted in wanted {
        let mut options = Vec::new();
        moves_to_nimber(component, wanted.nimber, cx, &mut |option| {
            Ok(lease.push(&mut options, option.parts())?)
        })?;
        for parts in options {
            if tame(&parts, cx)? == Some(wanted) {
                chosen.insert(parts, ())?;
            }
        }
    }
    let sink = &mut |option: &dyn ErasedMove| {
        chosen.get(&option.parts()).map_or(Ok(()), |()| sink(option))
    };
    let few = finished(component.each_move(cx.meter, &mut |_| {
        count += 1;
        if count <= MOVES_KEPT_IN_ORDER { Ok(()) } else { Err(Halt::ENOUGH) }
    }))?;
    if few {
        return moves_where(component, cx, |_, _| Ok(true), sink);
    }
    wanted.iter().try_for_each(|wanted| moves_to_nimber(component, wanted.nimber, cx, sink))
}
