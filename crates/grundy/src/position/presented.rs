//! What a game may offer to people: its spelling, its picture, its words for moves, its argument.

use super::{Component, MoveSink};
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Lesson, Step};
use crate::ruleset::moves::Shortcut;
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::value::Play;

/// What stands around a position's own text when it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling<'a> {
    /// `name(text)`.
    Alone(&'a str),
    /// `name(text)`, and neighbours in a sum may share the brackets: `nim(3,4,5)`.
    Listed(&'a str),
    /// Nothing: the text is the whole notation.
    Bare,
}

/// How one position is shown, played and explained.
#[allow(unused_variables)]
pub(crate) trait Presented {
    /// `None` for the ruleset's name and brackets of its own.
    fn spelling(&self) -> Option<Spelling<'_>> {
        None
    }

    /// What one component is called when a move has to say where it is made: `heap 2: take 3`.
    fn noun(&self) -> &'static str {
        "part"
    }

    /// Whether the game's notation lists the sizes that [`heap`](crate::Ruleset::heap) takes.
    fn is_written_as_size(&self) -> bool {
        false
    }

    /// Whether it is simply a Nim heap, to be explained as one.
    fn is_nim_heap(&self) -> bool {
        false
    }

    /// The picture, or a refusal if it is too large. Without one, the position is drawn as its
    /// notation and a card for each move.
    fn scene(&self) -> Result<Option<Scene>> {
        Ok(None)
    }

    /// Visits the move that a person means by `words`, one for each player if theirs differ, or fails
    /// with the reason that it is illegal. Words that this does not understand are compared with each
    /// move's label.
    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        Ok(false)
    }

    /// The game's own argument for who wins under `play` when it is not part of a sum.
    fn lesson(&self, play: Play, cx: &mut Context) -> Result<Option<Lesson>> {
        Ok(None)
    }

    /// How the nimber under normal play is known, if that is more than the mex of the options.
    fn nimber_reason(&self, cx: &mut Context) -> Result<Option<Step>> {
        Ok(None)
    }
}

impl Presented for () {}

impl Component {
    /// For the methods that take no context. The others need [`consult`](Self::consult).
    pub(crate) fn presented(&self) -> &dyn Presented {
        self.offered::<dyn Presented>().unwrap_or(&())
    }

    pub(crate) fn spelling(&self) -> Spelling<'_> {
        self.presented().spelling().unwrap_or(Spelling::Alone(self.ruleset_name()))
    }

    /// The name of the game, which one ruleset may have several of.
    pub(crate) fn name(&self) -> &str {
        match self.spelling() {
            Spelling::Alone(name) | Spelling::Listed(name) => name,
            Spelling::Bare => self.ruleset_name(),
        }
    }

    pub(crate) fn lesson(&self, play: Play, cx: &mut Context) -> Result<Option<Lesson>> {
        self.consult::<dyn Presented, _>(cx, |it, cx| it.lesson(play, cx)).unwrap_or(Ok(None))
    }

    pub(crate) fn nimber_reason(&self, cx: &mut Context) -> Result<Option<Step>> {
        self.consult::<dyn Presented, _>(cx, |it, cx| it.nimber_reason(cx)).unwrap_or(Ok(None))
    }
}
