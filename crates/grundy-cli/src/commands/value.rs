use clap::Args;

use crate::batch;
use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

/// Print the value of a position, alone on a line
///
/// With `-` as the position, reads one position a line from standard input. A position that names
/// a file of many graphs gets a line for each.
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
            match &value.value {
                // Scripts read this line, so it is the whole value or a refusal.
                Some(value) if !session.json => session.print(value.to_text()?),
                _ => session.answer(&value, &value),
            }
        };
        match self.position.text().as_str() {
            "-" => batch::each_line(session, answer),
            text => {
                self.position.note_lone_number();
                batch::or_each_graph(answer(session, text), session, text, answer)
            }
        }
    }
}
