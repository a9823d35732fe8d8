//! Who wins and under which convention, in the words that every answer uses.

use super::{Outcome, Play, Player, Prospect};

/// The convention, in words that need no glossary.
pub(crate) fn convention(play: Play) -> &'static str {
    match play {
        Play::Normal => "normal play: whoever moves last wins",
        Play::Misere => "misère play: whoever moves last loses",
    }
}

/// The same for a game that may have endings, in which the last move decides nothing.
pub(crate) fn convention_with(endings: bool, play: Play) -> &'static str {
    match play {
        _ if !endings => convention(play),
        Play::Normal => "normal play, with the game's own endings",
        Play::Misere => "misère play: won and lost are exchanged",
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

/// The same from what Left gets by starting and what Right does, which tells more of a draw.
pub(crate) fn winner_by_starter(starts: [Prospect; 2]) -> &'static str {
    match starts {
        [Prospect::Win, Prospect::Draw] => "Left wins by starting, and Right draws by starting",
        [Prospect::Loss, Prospect::Draw] => "Left loses by starting, and Right draws by starting",
        [Prospect::Draw, Prospect::Win] => "Left draws by starting, and Right wins by starting",
        [Prospect::Draw, Prospect::Loss] => "Left draws by starting, and Right loses by starting",
        _ => winner(Outcome::from_prospects(starts)),
    }
}

/// What one player gets by starting.
pub(crate) fn by_starting(starter: Player, prospect: Prospect) -> String {
    match prospect {
        Prospect::Win => format!("{starter} wins by starting"),
        Prospect::Loss => format!("{starter} loses by starting"),
        Prospect::Draw => format!("{starter} draws by starting"),
    }
}

/// The sentence that an answer leads with.
pub(crate) fn headline(starts: [Prospect; 2], endings: bool, play: Play) -> String {
    format!("{} ({}).", winner_by_starter(starts), convention_with(endings, play))
}

/// A move's label, after its player if it has one.
pub(crate) fn owned(player: Option<Player>, label: &str) -> String {
    player.map_or_else(|| label.to_owned(), |player| format!("{player}: {label}"))
}
