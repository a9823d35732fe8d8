use clap::Args;

use crate::batch;
use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

const LONE_NUMBER_HELP: &str = "note: {} is an integer; for a Nim heap, write nim({})";

/// Print the value of a position, alone on a line
///
/// With `-` as the position, reads one position a line from standard input.
#[derive(Args)]
pub struct Value {
    #[command(flatten)]
    position: PositionWords,
    #[command(flatten)]
    convention: Convention,
    /// Also print the stops, mean and temperature
    #[arg(long, conflicts_with = "misere")]
    temperature: bool,
}

impl Value {
    pub fn run(&self, session: &mut Session) -> Result {
        let answer = |session: &mut Session, text: &str| {
            let position = session.solver.parse(text)?;
            if self.temperature && !session.json {
                let thermograph = session.solver.thermograph(&position)?;
                return session.print(thermograph);
            }
            let value = session.solver.value(&position, self.convention.play())?;
            session.answer(&value, &value)
        };
        match self.position.text().as_str() {
            "-" => batch::each_line(session, answer),
            text => {
                // Standard output holds the value alone.
                if let Ok(heap @ 1..) = text.trim_matches(['(', ')']).parse::<u64>() {
                    anstream::eprintln!("{}", LONE_NUMBER_HELP.replace("{}", &heap.to_string()));
                }
                answer(session, text)
            }
        }
    }
}
