//! Positions that are too far out for a search, by a theorem that is found and proved on the spot.

use super::plan::{Decision, Engine, Fact, Subject, only_one_with_moves};
use super::stop::{Stop, Tried};
use crate::error::Result;
use crate::position::{Component, MoveSink};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Step;
use crate::ruleset::moves::Shortcut;
use crate::value::Play;

pub(super) const PROOF: Engine =
    Engine { outcome: Some(by_proof), ..Engine::needing(&[Fact::Far]) };

/// A position of a game whose moves can be stated in the prover's logic.
pub(crate) trait Provable {
    /// Whether its numbers are so large that a search may well be hopeless.
    fn is_far(&self) -> bool;

    /// Who wins a sum that holds this position, if no short search tells and a proof is found. Each
    /// component comes with its index.
    fn decide(
        &self,
        components: &[(usize, Component)],
        play: Play,
        cx: &mut Context,
    ) -> Result<Option<Decision>>;

    /// Visits, on the same terms, the moves that leave a nimber under normal play.
    fn moves_to(&self, nimber: u64, cx: &mut Context, sink: &mut MoveSink) -> Shortcut;
}

/// A strategy that rests on a theorem.
pub(crate) trait Argued {
    /// The theorem and its proof.
    fn steps(&self, cx: &mut Context) -> Result<Vec<Step>>;
}

pub(crate) fn far(component: &Component) -> Option<&dyn Provable> {
    component.offered::<dyn Provable>().filter(|it| it.is_far())
}

fn by_proof(subject: &Subject, cx: &mut Context) -> Tried<Decision> {
    let mut components: Vec<(usize, Component)> =
        subject.components.iter().cloned().enumerate().collect();
    if components.len() > 1 {
        match only_one_with_moves(subject.components)? {
            Some(alone) => components = vec![components.swap_remove(alone)],
            // Such a sum goes by its parts' nimbers, which may each rest on a proof.
            None if subject.play == Play::Normal && !subject.partizan => {
                return Err(Stop::Unsuited);
            }
            None => {}
        }
    }
    let game = components.iter().find_map(|(_, component)| far(component)).ok_or(Stop::Unsuited)?;
    game.decide(&components, subject.play, cx)?.ok_or(Stop::Unsuited)
}
