use std::io::IsTerminal;

use clap::{Args, ValueEnum};
use grundy::{Solution, SolveOptions};

use crate::batch;
use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

/// Say who wins a position, its value, and every winning move
///
/// With `-` as the position, reads one position a line from standard input and answers each on
/// one line. A position that names a file of many graphs is answered likewise, for each.
#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    position: PositionWords,
    #[command(flatten)]
    convention: Convention,
    /// Show why
    #[arg(long)]
    explain: bool,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    format: Format,
    /// The most winning moves to list [default: 1000; as text, 20 on a terminal and 5 with --explain]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Also find how long the game lasts when the winner hurries and the loser delays
    #[arg(long)]
    remoteness: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
}

impl Solve {
    pub fn run(&self, session: &mut Session) -> Result {
        let one_of_many = |session: &mut Session, text: &str| {
            let solution = self.solve(session, text)?;
            match self.explain || self.format != Format::Text {
                true => self.show(session, &solution, "\n"),
                false => session.answer(&solution, format_args!("{solution:#}")),
            }
        };
        match self.position.text().as_str() {
            "-" => batch::each_line(session, one_of_many),
            text => {
                if session.json || self.format != Format::Text {
                    self.position.note_lone_number();
                }
                let alone = self.solve(session, text);
                let alone = alone.and_then(|solution| self.show(session, &solution, ""));
                batch::or_each_graph(alone, session, text, one_of_many)
            }
        }
    }

    fn solve(&self, session: &mut Session, text: &str) -> Result<Solution> {
        let mut options = SolveOptions::new(self.convention.play())
            .remoteness(self.remoteness)
            .explain(self.explain);
        // A long list would push the answer, or the explanation, off the screen.
        let for_reading = match (session.json, self.explain) {
            (true, _) => None,
            (false, true) => Some(5),
            (false, false) => std::io::stdout().is_terminal().then_some(20),
        };
        if let Some(most) = self.max_moves.or(for_reading) {
            options = options.max_moves(most);
        }
        let position = session.solver.parse(text)?;
        Ok(session.solver.solve(&position, options)?)
    }

    fn show(&self, session: &mut Session, solution: &Solution, gap: &str) -> Result {
        match self.format {
            Format::Text => session.answer(solution, format_args!("{solution}{gap}")),
            Format::Markdown => session.answer(solution, solution.to_markdown() + gap),
            Format::Latex => session.answer(solution, solution.to_latex() + gap),
        }
    }
}
