//! One position of one game, with the game's type erased.

use std::any::Any;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use hashbrown::DefaultHashBuilder;

use super::Position;
use crate::budget::meter::Meter;
use crate::budget::table::steps_per_move;
use crate::engine::arena::{Arena, NodeId};
use crate::engine::normal::Task;
use crate::error::Result;
use crate::ruleset::Effort;
use crate::ruleset::context::{Context, Owner};
use crate::ruleset::moves::{Halt, Shortcut, Visit, finished};
use crate::text::abridged;
use crate::value::{Outcome, Play, Player};

/// A ruleset with one of its positions. Cloning it is cheap.
#[derive(Clone)]
pub(crate) struct Component(pub(super) Arc<dyn AnyComponent>);

/// A move whose parts and label are built only on request.
pub(crate) trait ErasedMove {
    fn player(&self) -> Option<Player>;
    fn parts(&self) -> Vec<Component>;
    fn own_label(&self) -> Option<String>;

    /// The ruleset's own text for the move, or else where it leads.
    fn label(&self) -> String {
        let leads_to = || format!("to {}", abridged(&Position::listing(self.parts()), 10_000));
        self.own_label().unwrap_or_else(leads_to)
    }
}

/// A move as made by one player, although the other may have it too.
pub(crate) struct Reassigned<'a>(Player, &'a dyn ErasedMove);

impl<'a> Reassigned<'a> {
    pub(crate) fn to(player: Player, option: &'a dyn ErasedMove) -> Reassigned<'a> {
        Reassigned(player, option)
    }
}

impl ErasedMove for Reassigned<'_> {
    fn player(&self) -> Option<Player> {
        Some(self.0)
    }

    fn parts(&self) -> Vec<Component> {
        self.1.parts()
    }

    fn own_label(&self) -> Option<String> {
        self.1.own_label()
    }
}

pub(crate) type MoveSink<'a> = dyn FnMut(&dyn ErasedMove) -> Visit + 'a;

/// [`Ruleset`](crate::Ruleset)'s methods with the position filled in, and the way into each
/// generic engine, which then runs without dynamic dispatch.
pub(crate) trait AnyComponent: Any + Send + Sync {
    fn ruleset_name(&self) -> &str;
    fn owner(&self) -> Owner;
    fn offer(&self, request: &mut dyn Any);
    fn moves(&self, visit: &mut MoveSink) -> Visit;
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    /// Appends the parts that this falls into.
    fn simplify(&self, parts: &mut Vec<Component>);
    fn effort(&self) -> Option<Effort>;
    fn is_partizan(&self) -> bool;
    fn negative(&self) -> Option<Component>;
    fn normal_nimber(&self, cx: &mut Context) -> Result<Option<u64>>;
    fn normal_moves_to(&self, nimber: u64, cx: &mut Context, visit: &mut MoveSink) -> Shortcut;
    fn outcome_alone(&self, play: Play, cx: &mut Context) -> Result<Option<Outcome>>;
    fn winning_moves_alone(&self, play: Play, cx: &mut Context, visit: &mut MoveSink) -> Shortcut;
    fn heap(&self, size: u64) -> Option<Component>;

    /// The general search of this component under `play`.
    fn search(&self, play: Play, meter: &Meter) -> Box<dyn Task>;
    /// Appends the nodes of the simplified parts.
    fn intern(&self, arena: &mut Arena, meter: &Meter, nodes: &mut Vec<NodeId>) -> Result<()>;
    /// Records this component's moves in the arena.
    fn expand(&self, arena: &mut Arena, meter: &Meter) -> Result<()>;

    fn equals(&self, other: &dyn AnyComponent) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl Component {
    pub(crate) fn has_moves(&self) -> Result<bool> {
        Ok(!finished(self.moves(&mut |_| Err(Halt::ENOUGH)))?)
    }

    pub(crate) fn has_move_for(&self, mover: Player, meter: &Meter) -> Result<bool> {
        let visit: &mut MoveSink =
            &mut |option| if mover.may_make(option.player()) { Err(Halt::ENOUGH) } else { Ok(()) };
        Ok(!finished(self.each_move(meter, visit))?)
    }

    /// Visits the moves, and counts the work of making each.
    pub(crate) fn each_move(&self, meter: &Meter, visit: &mut MoveSink) -> Visit {
        let steps = steps_per_move(self);
        self.moves(&mut |option| {
            meter.tick(steps)?;
            visit(option)
        })
    }

    /// The text between the brackets.
    pub(crate) fn arguments(&self) -> impl fmt::Display {
        struct Arguments<'a>(&'a Component);
        impl fmt::Display for Arguments<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.write(f)
            }
        }
        Arguments(self)
    }

    /// The notation, cut short enough for a message.
    pub(crate) fn brief(&self) -> String {
        abridged(&Position::from(self.clone()), 60)
    }
}

impl Deref for Component {
    type Target = dyn AnyComponent;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Component {
    fn eq(&self, other: &Component) -> bool {
        self.equals(&*other.0)
    }
}

impl Eq for Component {}

impl Hash for Component {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash_into(state);
    }
}

impl fmt::Debug for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.brief())
    }
}

/// Puts components in an order of its own, so that sums of the same ones compare equal.
#[derive(Default)]
pub(crate) struct Sorter(DefaultHashBuilder);

impl Sorter {
    pub(crate) fn sorted(&self, mut parts: Vec<Component>) -> Vec<Component> {
        parts.sort_by_cached_key(|part| self.0.hash_one(part));
        parts
    }
}
