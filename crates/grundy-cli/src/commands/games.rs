use clap::Args;
use grundy::GameInfo;
use serde_json::json;
use textwrap::Options;

use crate::failure::Result;
use crate::session::Session;

/// List every game, with its rules and an example
#[derive(Args)]
pub struct Games {}

impl Games {
    pub fn run(&self, session: &mut Session) -> Result {
        let games = session.solver.games();
        let text: Vec<String> = games.iter().map(describe).collect();
        session.answer(&json!({ "games": games }), text.join("\n\n"))
    }
}

fn describe(game: &GameInfo) -> String {
    let rules = textwrap::fill(
        &game.rules,
        Options::new(80).initial_indent("    ").subsequent_indent("    "),
    );
    format!("{}: {}\n{rules}\n    Example: {}", game.title, game.usage, game.example)
}
