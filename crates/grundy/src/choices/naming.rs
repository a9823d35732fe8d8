//! Moves in words.

use serde::Serialize;

use super::Choice;
use crate::position::Position;
use crate::value::Player;

/// The longest `to` that is spelt out, in characters.
const LONGEST_TO: usize = 10_000;

/// A move, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedMove {
    /// What to do, such as `heap 2: take 3`.
    #[serde(rename = "move")]
    pub label: String,
    /// The whole position after the move; `None` beyond 10,000 characters.
    pub to: Option<String>,
    /// Who makes the move; `None` in an impartial game.
    pub player: Option<Player>,
}

/// Puts the moves of one position into words.
pub(crate) struct MoveNamer<'a> {
    position: &'a Position,
    /// `None` if there is only one component to move in.
    noun: Option<&'static str>,
}

impl<'a> MoveNamer<'a> {
    pub(crate) fn new(position: &'a Position) -> MoveNamer<'a> {
        MoveNamer { position, noun: (position.components().len() > 1).then(|| position.noun()) }
    }

    /// What moves call a component, such as `heap 2`; empty if it is the only one.
    pub(crate) fn component(&self, index: usize) -> String {
        self.noun.map_or(String::new(), |noun| format!("{noun} {}", index + 1))
    }

    pub(crate) fn label(&self, choice: &Choice) -> String {
        match self.noun {
            Some(_) => format!("{}: {}", self.component(choice.index), choice.label),
            None => choice.label.clone(),
        }
    }

    pub(crate) fn list(&self, choice: &Choice) -> ListedMove {
        let to = self.position.text_replacing(choice.index, &choice.parts, LONGEST_TO);
        ListedMove { label: self.label(choice), to, player: choice.player }
    }
}
