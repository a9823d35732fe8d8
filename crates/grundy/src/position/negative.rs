//! The negative of a position: the same game with the players exchanged.

use std::fmt;
use std::ops::{Neg, Sub};
use std::sync::LazyLock;

use super::{At, Component, ErasedMove, Game, MoveSink, Position, Presented, Spelling, offers};
use crate::error::Result;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::Player;

/// Exchanges the players of a game that cannot do so itself.
struct Negative;

/// It has no state, and being one game makes equal negatives equal positions.
static NEGATIVE: LazyLock<Game<Negative>> = LazyLock::new(|| Game::new(Negative));

impl Component {
    pub(crate) fn negated(&self) -> Component {
        if !self.is_partizan() {
            return self.clone();
        }
        let known = self.negative_of().cloned().or_else(|| self.negative());
        known.unwrap_or_else(|| NEGATIVE.component(self.clone()))
    }

    /// The component whose players this one exchanges, if that is all that it does.
    pub(crate) fn negative_of(&self) -> Option<&Component> {
        NEGATIVE.position_of(&**self)
    }
}

impl Neg for Position {
    type Output = Position;

    fn neg(mut self) -> Position {
        self.components.iter_mut().for_each(|component| *component = component.negated());
        self
    }
}

impl Sub for Position {
    type Output = Position;

    fn sub(self, other: Position) -> Position {
        self + -other
    }
}

/// A move as it is made in the negative of its position.
pub(crate) struct Exchanged<'a>(pub(crate) &'a dyn ErasedMove);

impl ErasedMove for Exchanged<'_> {
    fn player(&self) -> Option<Player> {
        self.0.player().map(Player::opponent)
    }

    fn parts(&self) -> Vec<Component> {
        self.0.parts().iter().map(Component::negated).collect()
    }

    fn own_label(&self) -> Option<String> {
        self.0.own_label()
    }
}

impl Ruleset for Negative {
    type Position = Component;

    fn name(&self) -> &str {
        "a negative"
    }

    fn moves(&self, inner: &Component, visit: &mut impl Visitor<Component>) -> Visit {
        inner.moves(&mut |option| {
            let option = Exchanged(option);
            let (left, label) = (Position::listing(option.parts()), || option.label());
            visit(Move { player: option.player(), ..Move::to_sum(&[]).and(&left).label(&label) })
        })
    }

    fn write(&self, inner: &Component, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if inner.spelling() == Spelling::Bare { ("(", ")") } else { ("", "") };
        write!(f, "-{open}{}{close}", Position::from(inner.clone()))
    }

    fn effort(&self, inner: &Component) -> Option<Effort> {
        inner.effort()
    }

    fn is_partizan(&self, _: &Component) -> bool {
        true
    }

    offers!(Presented);
}

impl Presented for At<Negative> {
    fn spelling(&self) -> Option<Spelling<'_>> {
        Some(Spelling::Bare)
    }

    fn scene(&self) -> Result<Option<Scene>> {
        let mut scene = self.position.presented().scene()?;
        if let Some(Scene { shapes, moves, words, .. }) = &mut scene {
            let owners = shapes.iter_mut().map(|shape| &mut shape.owner);
            owners
                .chain(moves.iter_mut().map(|placed| &mut placed.player))
                .for_each(|owner| *owner = owner.map(Player::opponent));
            if let Some(words) = words.as_mut().filter(|words| !words.is_empty()) {
                words.push_str("\n(with Left and Right exchanged)");
            }
        }
        Ok(scene)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        self.position.presented().read_move(words, &mut |option| sink(&Exchanged(option)))
    }
}
