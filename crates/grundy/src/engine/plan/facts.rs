//! What the planner knows of a position. Each fact is worked out when an engine first needs it.

use crate::engine::loopy::OnGraph;
use crate::engine::stop::{Stop, exhaustive, unless_failed};
use crate::engine::{normal, proof};
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::value::{Play, Player};

#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Under(Play),
    /// Some component has endings.
    Endings,
    /// Some component is too far out for a search, and its game might have a proof.
    Far,
    Impartial,
    Partizan,
    /// Just one component has moves.
    Alone,
    /// That component is a token on a graph.
    OneToken,
    /// Under misère play, every component with a move acts as a Nim heap.
    LikeNimHeaps,
    /// No engine has met a cycle so far. This is for those that would notice one.
    NoCycleMet,
    /// No component leads to a cycle, as far as the budget can tell. This is for engines that stop
    /// at their first win, and so might never notice one.
    Ends,
    Cycles,
}

/// The position that a question is about.
pub(crate) struct Subject<'a> {
    pub(crate) components: &'a [Component],
    pub(crate) play: Play,
    pub(crate) partizan: bool,
    pub(crate) starter: Option<Player>,
    pub(crate) explained: bool,
    /// The index of the component, once [`Fact::Alone`] is found to hold.
    pub(crate) alone: usize,
    is_alone: Option<bool>,
    pub(super) cycle: Option<Error>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(components: &'a [Component], play: Play) -> Subject<'a> {
        let partizan = components.iter().any(|component| component.is_partizan());
        let (starter, is_alone, cycle) = (None, None, None);
        Subject { components, play, partizan, starter, explained: false, alone: 0, is_alone, cycle }
    }

    pub(super) fn for_explaining(self) -> Subject<'a> {
        Subject { explained: true, ..self }
    }

    pub(super) fn started_by(self, starter: Option<Player>) -> Subject<'a> {
        Subject { starter, ..self }
    }

    #[inline]
    pub(super) fn has_all(&mut self, facts: &[Fact], cx: &mut Context) -> Result<bool> {
        facts.iter().try_fold(true, |all, &fact| Ok(all && self.has(fact, cx)?))
    }

    #[inline]
    fn has(&mut self, fact: Fact, cx: &mut Context) -> Result<bool> {
        let is_token = |component: &Component| component.offered::<dyn OnGraph>().is_some();
        Ok(match fact {
            Fact::Under(play) => play == self.play,
            Fact::Endings => self.components.iter().any(Component::has_endings),
            Fact::Far => self.components.iter().any(|it| proof::far(it).is_some()),
            Fact::Impartial => !self.partizan,
            Fact::Partizan => self.partizan,
            Fact::Alone => self.is_alone()?,
            Fact::OneToken => match self.components {
                [only] => is_token(only),
                all => all.iter().any(is_token) && self.is_alone()? && is_token(&all[self.alone]),
            },
            Fact::LikeNimHeaps => self.components.iter().try_fold(true, |all, component| {
                Ok::<_, Error>(all && (component.acts_as_nim_heap() || !component.has_moves()?))
            })?,
            Fact::NoCycleMet => self.cycle.is_none(),
            Fact::Ends => self.cycle.is_none() && self.ends(cx)?,
            Fact::Cycles => self.cycle.is_some(),
        })
    }

    fn is_alone(&mut self) -> Result<bool> {
        if self.is_alone.is_none() {
            let found = only_one_with_moves(self.components)?;
            (self.is_alone, self.alone) = (Some(found.is_some()), found.unwrap_or(0));
        }
        Ok(self.is_alone == Some(true))
    }

    /// Whatever has a nimber ends, and nothing is quicker to find.
    fn ends(&mut self, cx: &mut Context) -> Result<bool> {
        for component in self.components.iter().filter(|component| component.heap_rules().is_none())
        {
            if let Err(Stop::Cycles(cycle)) =
                unless_failed(exhaustive(normal::nimber(component, cx)))?
            {
                self.cycle = Some(cycle);
                return Ok(false);
            }
        }
        Ok(true)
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
