//! Who wins and under which convention, in the words that every answer uses.

use super::{Outcome, Play, Player};

/// The convention, in words that need no glossary.
pub(crate) fn convention(play: Play) -> &'static str {
    match play {
        Play::Normal => "normal play: whoever moves last wins",
        Play::Misere => "misère play: whoever moves last loses",
    }
}

/// Who wins, as a sentence without its full stop.
pub(crate) fn winner(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::N => "The player to move wins",
        Outcome::P => "The player to move loses",
        Outcome::L => "Left wins, whoever starts",
        Outcome::R => "Right wins, whoever starts",
        Outcome::D => "The game is a draw",
    }
}

/// The sentence that an answer leads with.
pub(crate) fn headline(outcome: Outcome, play: Play) -> String {
    format!("{} ({}).", winner(outcome), convention(play))
}

/// A move's label, after its player if it has one.
pub(crate) fn owned(player: Option<Player>, label: &str) -> String {
    player.map_or_else(|| label.to_owned(), |player| format!("{player}: {label}"))
}
