//! A game as JSON: how it started, and its moves.

use serde::{Deserialize, Serialize};

use super::{Level, Match, Side};
use crate::error::{Error, ErrorKind, Result};
use crate::solver::Solver;
use crate::text::abridged;
use crate::value::{Play, Player};

const FORMAT: &str = "grundy-game";
const VERSION: u64 = 1;

/// How much of the position after each move is kept to check the replay against.
const LONGEST_CHECK: usize = 200;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(flatten)]
    header: Header,
    position: String,
    play: Play,
    #[serde(default)]
    rules: Vec<String>,
    /// Who started, in a partizan game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first: Option<Player>,
    computer: Option<Side>,
    level: Level,
    /// As text, because JavaScript would round a large number.
    seed: String,
    moves: Vec<SavedMove>,
}

#[derive(Serialize, Deserialize)]
struct SavedMove {
    #[serde(rename = "move")]
    label: String,
    to: String,
}

impl Match {
    /// The game as text that [`load`](Self::load) reads, in this release and every later one.
    /// It includes the rules that `solver` has been taught.
    pub fn save(&self, solver: &Solver) -> Result<String> {
        let moves = self.turns.iter().map(|turn| SavedMove {
            label: turn.label.clone(),
            to: abridged(&turn.position, LONGEST_CHECK),
        });
        let saved = Saved {
            header: Header { format: FORMAT.into(), version: VERSION },
            // Saving is a request of its own, however long ago the last one began.
            position: self.start.full_text(&solver.meter.fork(1, None))?,
            play: self.play,
            rules: solver.rules.iter().map(|rules| rules.text.to_string()).collect(),
            first: self.player(Side::First),
            computer: self.computer,
            level: self.level,
            seed: self.seed.to_string(),
            moves: moves.collect(),
        };
        serde_json::to_string_pretty(&saved).map(|text| text + "\n").map_err(damaged)
    }

    /// Whether `text` is a saved game, of any version.
    pub fn is_saved_game(text: &str) -> bool {
        header(text).is_some()
    }

    /// Replays a saved game, checking every move. `solver` is taught the rules that it holds.
    pub fn load(solver: &mut Solver, text: &str) -> Result<Match> {
        let text = text.trim_start_matches('\u{feff}');
        let header = header(text)
            .ok_or_else(|| Error::input("this is not a saved game, or it is cut short"))?;
        if header.version != VERSION {
            let message = format!(
                "this game was saved in format {}, and this release reads format {VERSION}",
                header.version
            );
            return Err(
                Error::unsupported(message).with_hint("a newer release of grundy may open it")
            );
        }
        let saved: Saved = serde_json::from_str(text).map_err(damaged)?;
        restore_rules(solver, &saved.rules)?;
        let mut game = Match::new(solver.parse(&saved.position)?, saved.play)
            .with_first(saved.first.unwrap_or(Player::Left))
            .with_computer(saved.computer)
            .with_level(saved.level)
            .with_seed(saved.seed.parse().map_err(damaged)?);
        for (SavedMove { label, to }, number) in saved.moves.iter().zip(1..) {
            let failed =
                |cause: &str| damaged(format!("move {number}, `{}`: {cause}", abridged(label, 60)));
            let turn = game.play(solver, label).map_err(|error| match error.kind() {
                ErrorKind::Limit | ErrorKind::Interrupted => error,
                _ => failed(error.message()),
            })?;
            if abridged(&turn.position, LONGEST_CHECK) != *to {
                return Err(failed("it does not lead to the position that was saved"));
            }
        }
        Ok(game)
    }
}

/// Other rules of the same name would add moves to the saved game, so two sets are never mixed.
fn restore_rules(solver: &mut Solver, saved: &[String]) -> Result<()> {
    let same = solver.rules.iter().map(|rules| &*rules.text).eq(saved.iter().map(String::as_str));
    if same || saved.is_empty() {
        return Ok(());
    }
    if !solver.rules.is_empty() {
        let error = Error::input("the game was saved with other rules than those that are loaded");
        return Err(error.with_hint("a saved game holds its own rules, so load none"));
    }
    solver.add_rules(saved.iter().map(String::as_str))
}

fn header(text: &str) -> Option<Header> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .ok()
        .filter(|header: &Header| header.format == FORMAT)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the saved game is damaged: {cause}"))
}
