//! The negative of a position: the same game with the players exchanged.

use std::fmt;
use std::ops::{Neg, Sub};
use std::sync::LazyLock;

use super::{Component, ErasedMove, Game, Position};
use crate::engine::partizan::{Algebra, Form, Goal};
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset, Spelling};
use crate::value::Player;

/// Exchanges the players of a game that cannot do so itself.
struct Negative;

/// It has no state, and being one game makes equal negatives equal positions.
static NEGATIVE: LazyLock<Game<Negative>> = LazyLock::new(|| Game::new(Negative));

impl Component {
    fn negated(&self) -> Component {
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

fn exchanged(option: &dyn ErasedMove, visit: &mut impl Visitor<Component>) -> Visit {
    let (left, label) = (-Position::listing(option.parts()), || option.label());
    let mut mirrored = Move::to_sum(&[]).and(&left);
    mirrored.player = option.player().map(Player::opponent);
    visit(if option.has_own_label() { mirrored.label(&label) } else { mirrored })
}

impl Ruleset for Negative {
    type Position = Component;

    fn name(&self) -> &str {
        "a negative"
    }

    fn moves(&self, inner: &Component, visit: &mut impl Visitor<Component>) -> Visit {
        inner.moves(&mut |option| exchanged(option, visit))
    }

    fn write(&self, inner: &Component, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if inner.spelling() == Spelling::Bare { ("(", ")") } else { ("", "") };
        write!(f, "-{open}{}{close}", Position::from(inner.clone()))
    }

    fn spelling(&self, _: &Component) -> Spelling<'_> {
        Spelling::Bare
    }

    fn effort(&self, inner: &Component) -> Option<Effort> {
        inner.effort()
    }

    fn is_partizan(&self, _: &Component) -> bool {
        true
    }

    #[allow(private_interfaces)]
    fn partizan_value(
        &self,
        inner: &Component,
        algebra: &mut Algebra,
        cx: &mut Context,
    ) -> Result<Option<Form>> {
        inner.partizan_value(algebra, cx)?.map(|value| algebra.negate(value)).transpose()
    }

    #[allow(private_interfaces)]
    fn partizan_winning_moves(
        &self,
        inner: &Component,
        goal: &Goal,
        algebra: &mut Algebra,
        cx: &mut Context,
        visit: &mut impl Visitor<Component>,
    ) -> Shortcut {
        let goal = goal.mirrored(algebra)?;
        inner.partizan_winning_moves(&goal, algebra, cx, &mut |option| exchanged(option, visit))
    }

    fn scene(&self, inner: &Component) -> Result<Option<Scene>> {
        let mut scene = inner.scene()?;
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

    fn read_move(
        &self,
        inner: &Component,
        words: &MoveWords,
        visit: &mut impl Visitor<Component>,
    ) -> Shortcut {
        inner.read_move(words, &mut |option| exchanged(option, visit))
    }
}
