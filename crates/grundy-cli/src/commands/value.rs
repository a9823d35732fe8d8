use clap::Args;

use crate::batch;
use crate::failure::Result;
use crate::options::{Convention, PositionWords};
use crate::session::Session;

/// Print the value of a position, alone on a line
///
/// With `-` as the position, reads one position a line from standard input.
#[derive(Args)]
pub struct Value {
    #[command(flatten)]
    position: PositionWords,
    #[command(flatten)]
    convention: Convention,
}

impl Value {
    pub fn run(&self, session: &mut Session) -> Result {
        let answer = |session: &mut Session, text: &str| {
            let position = session.solver.parse(text)?;
            let value = session.solver.value(&position, self.convention.play())?;
            session.answer(&value, &value)
        };
        match self.position.text().as_str() {
            "-" => batch::each_line(session, answer),
            text => answer(session, text),
        }
    }
}
