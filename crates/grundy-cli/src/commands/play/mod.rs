mod dialogue;
mod saving;

use std::path::PathBuf;
use std::time::SystemTime;

use clap::{Args, ValueEnum};
use grundy::{Match, Player, Side};

use crate::failure::Result;
use crate::options::Convention;
use crate::session::Session;

/// Play a position against the computer, or against another person
///
/// Type a move, or one of: moves, hint, why, undo, save FILE, help, quit.
#[derive(Args)]
pub struct Play {
    /// The position to start from, such as "nim(3,4,5)"
    #[arg(value_name = "POSITION", required_unless_present = "resume")]
    words: Vec<String>,
    #[command(flatten)]
    convention: Convention,
    /// Who makes the first move [default: you]
    #[arg(long, value_name = "WHO", conflicts_with = "two_players")]
    first: Option<Starter>,
    /// Your role in a partizan game, or that of the first of two people [default: left]
    #[arg(long = "as", value_name = "PLAYER", ignore_case = true)]
    role: Option<Role>,
    /// Two people play each other
    #[arg(long)]
    two_players: bool,
    /// How well the computer plays [default: perfect]
    #[arg(long)]
    level: Option<Level>,
    /// The same seed and the same moves give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with a game that `save` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "misere", "first", "role"])]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Starter {
    #[value(aliases = ["me", "human"])]
    You,
    Computer,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Role {
    #[value(alias = "blue")]
    Left,
    #[value(alias = "red")]
    Right,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// Every move at random
    Random,
    /// The best move 3 times in 10
    Easy,
    /// The best move 6 times in 10
    Medium,
    /// The best move 9 times in 10
    Hard,
    /// Never lets a win go
    Perfect,
}

impl Play {
    pub fn run(&self, session: &mut Session) -> Result {
        let mut game = match &self.resume {
            Some(file) => saving::load(session, file)?,
            None => {
                let start = session.solver.parse(&self.words.join(" "))?;
                let computer =
                    if self.first == Some(Starter::Computer) { Side::First } else { Side::Second };
                let you = if self.role == Some(Role::Right) { Player::Right } else { Player::Left };
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
                Match::new(start, self.convention.play())
                    .with_first(if computer == Side::First { you.opponent() } else { you })
                    .with_computer(Some(computer))
                    .with_seed(now.subsec_nanos().into())
            }
        };
        if self.two_players {
            game = game.with_computer(None);
        }
        if let Some(seed) = self.seed {
            game = game.with_seed(seed);
        }
        if let Some(level) = self.level {
            game = game.with_level(match level {
                Level::Random => grundy::Level::Random,
                Level::Easy => grundy::Level::Easy,
                Level::Medium => grundy::Level::Medium,
                Level::Hard => grundy::Level::Hard,
                Level::Perfect => grundy::Level::Perfect,
            });
        }
        dialogue::run(session, game)
    }
}
