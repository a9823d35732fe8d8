//! The bridge from a typed ruleset to components, which any engine can take.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::Position;
use super::component::{AnyComponent, Component, ErasedMove, MoveSink};
use crate::budget::meter::Meter;
use crate::engine::arena::{Arena, NodeId};
use crate::engine::normal::{Search, Task};
use crate::error::Result;
use crate::ruleset::context::{Context, Owner};
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor, undeclared_partizan};
use crate::ruleset::{Effort, Ruleset};
use crate::value::{Outcome, Play, Player};

/// A ruleset, ready to make positions.
///
/// A solver keeps one set of tables for a `Game` and its clones, so make it once.
pub struct Game<R>(Arc<R>);

impl<R: Ruleset> Game<R> {
    /// Wraps a ruleset.
    pub fn new(ruleset: R) -> Game<R> {
        Game(Arc::new(ruleset))
    }

    /// One position of the game.
    pub fn at(&self, position: R::Position) -> Position {
        self.component(position).into()
    }

    /// What was given to [`at`](Self::at), if `position` is one position of this very game.
    pub fn find<'a>(&self, position: &'a Position) -> Option<&'a R::Position> {
        let [only] = position.components() else { return None };
        self.position_of(&**only)
    }

    pub(crate) fn position_of<'a>(
        &self,
        component: &'a dyn AnyComponent,
    ) -> Option<&'a R::Position> {
        let typed = (component as &dyn Any).downcast_ref::<At<R>>()?;
        (typed.game.id() == self.id()).then_some(&typed.position)
    }

    /// The rules.
    pub fn ruleset(&self) -> &R {
        &self.0
    }

    pub(crate) fn component(&self, position: R::Position) -> Component {
        Component(Arc::new(At { game: self.clone(), position }))
    }

    /// Tells this game from every other that exists.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn owner(&self) -> Owner {
        self.0.clone()
    }

    /// The game that `owner` is, if it is of this type.
    pub(crate) fn of_owner(owner: &Owner) -> Option<Game<R>> {
        Arc::clone(owner).downcast().ok().map(Game)
    }

    /// Runs `work` with this game's tables in reach.
    pub(crate) fn enter<T>(&self, cx: &mut Context, work: impl FnOnce(&R, &mut Context) -> T) -> T {
        cx.for_owner(self.owner(), |cx| work(&self.0, cx))
    }

    /// A typed visitor that passes each move on to `sink`.
    pub(crate) fn erasing(&self, sink: &mut MoveSink) -> impl Visitor<R::Position> {
        move |option: Move<'_, R::Position>| sink(&TypedMove { game: self, option })
    }
}

impl Component {
    /// The game and the position, if the game is of this type.
    pub(crate) fn downcast<R: Ruleset>(&self) -> Option<&At<R>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl<R> Clone for Game<R> {
    fn clone(&self) -> Self {
        Game(Arc::clone(&self.0))
    }
}

struct TypedMove<'a, R: Ruleset> {
    game: &'a Game<R>,
    option: Move<'a, R::Position>,
}

impl<R: Ruleset> ErasedMove for TypedMove<'_, R> {
    fn player(&self) -> Option<Player> {
        self.option.player
    }

    fn parts(&self) -> Vec<Component> {
        let own = self.option.parts.iter().map(|part| self.game.component(part.clone()));
        own.chain(self.option.others.into_iter().flat_map(Position::components).cloned()).collect()
    }

    fn own_label(&self) -> Option<String> {
        self.option.label.map(|label| label())
    }
}

/// A ruleset at one of its positions: what a component is, and what implements the traits that a
/// game [offers](super::offers). It dereferences to the ruleset.
pub(crate) struct At<R: Ruleset> {
    pub(crate) game: Game<R>,
    pub(crate) position: R::Position,
}

impl<R: Ruleset> Deref for At<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.game.0
    }
}

impl<R: Ruleset> AnyComponent for At<R> {
    fn ruleset_name(&self) -> &str {
        self.game.0.name()
    }

    fn owner(&self) -> Owner {
        self.game.owner()
    }

    fn offer(&self, request: &mut dyn Any) {
        R::offer(request);
    }

    fn moves(&self, visit: &mut MoveSink) -> Visit {
        self.game.0.moves(&self.position, &mut self.game.erasing(visit))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.0.write(&self.position, f)
    }

    fn simplify(&self, parts: &mut Vec<Component>) {
        let keep = &mut |part: &R::Position| parts.push(self.game.component(part.clone()));
        self.game.0.simplify(&self.position, keep);
    }

    fn effort(&self) -> Option<Effort> {
        self.game.0.effort(&self.position)
    }

    fn is_partizan(&self) -> bool {
        self.game.0.is_partizan(&self.position)
    }

    fn negative(&self) -> Option<Component> {
        self.game.0.negative(&self.position).map(|negative| self.game.component(negative))
    }

    fn normal_nimber(&self, cx: &mut Context) -> Result<Option<u64>> {
        if self.game.0.is_partizan(&self.position) {
            return Err(undeclared_partizan());
        }
        self.game.enter(cx, |rules, cx| rules.normal_nimber(&self.position, cx))
    }

    fn normal_moves_to(&self, nimber: u64, cx: &mut Context, visit: &mut MoveSink) -> Shortcut {
        let visit = &mut self.game.erasing(visit);
        self.game.enter(cx, |rules, cx| rules.normal_moves_to(&self.position, nimber, cx, visit))
    }

    fn outcome_alone(&self, play: Play, cx: &mut Context) -> Result<Option<Outcome>> {
        self.game.enter(cx, |rules, cx| rules.outcome_alone(&self.position, play, cx))
    }

    fn winning_moves_alone(&self, play: Play, cx: &mut Context, visit: &mut MoveSink) -> Shortcut {
        let visit = &mut self.game.erasing(visit);
        self.game.enter(cx, |rules, cx| rules.winning_moves_alone(&self.position, play, cx, visit))
    }

    fn heap(&self, size: u64) -> Option<Component> {
        self.game.0.heap(&self.position, size).map(|heap| self.game.component(heap))
    }

    fn search(&self, play: Play, meter: &Meter) -> Box<dyn Task> {
        Box::new(Search::new(self.game.clone(), &self.position, play, meter))
    }

    fn intern(&self, arena: &mut Arena, meter: &Meter, nodes: &mut Vec<NodeId>) -> Result<()> {
        arena.intern(&self.game, &self.position, meter, nodes)
    }

    fn expand(&self, arena: &mut Arena, meter: &Meter) -> Result<()> {
        arena.record_moves(&self.game, &self.position, meter)
    }

    fn equals(&self, other: &dyn AnyComponent) -> bool {
        self.game.position_of(other) == Some(&self.position)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        (self.game.id(), &self.position).hash(&mut state);
    }
}
