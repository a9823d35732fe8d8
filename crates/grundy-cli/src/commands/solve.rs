use clap::Args;
use grundy::{Solution, SolveOptions};

use crate::batch;
use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

/// Say who wins a position, its value, and every winning move
///
/// With `-` as the position, reads one position a line from standard input and answers each on
/// one line.
#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    position: PositionWords,
    #[command(flatten)]
    convention: Convention,
    /// The most winning moves to list
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_moves: usize,
    /// Also find how long the game lasts when the winner hurries and the loser delays
    #[arg(long)]
    remoteness: bool,
}

impl Solve {
    pub fn run(&self, session: &mut Session) -> Result {
        match self.position.text().as_str() {
            "-" => batch::each_line(session, |session, line| {
                let solution = self.solve(session, line)?;
                session.answer(&solution, format_args!("{solution:#}"))
            }),
            text => {
                let solution = self.solve(session, text)?;
                session.answer(&solution, &solution)
            }
        }
    }

    fn solve(&self, session: &mut Session, text: &str) -> Result<Solution> {
        let options = SolveOptions::new(self.convention.play())
            .max_moves(self.max_moves)
            .remoteness(self.remoteness);
        let position = session.solver.parse(text)?;
        Ok(session.solver.solve(&position, options)?)
    }
}
