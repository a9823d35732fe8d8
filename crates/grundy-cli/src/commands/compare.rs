use clap::Args;

use crate::failure::Result;
use crate::session::Session;

/// Compare two positions: <, >, =, or || if they are confused
///
/// Under normal play, G > H when Left wins G - H whoever starts.
#[derive(Args)]
pub struct Compare {
    /// The first position, in quotes if it has spaces
    #[arg(value_name = "G")]
    first: String,
    /// The second position
    #[arg(value_name = "H")]
    second: String,
}

impl Compare {
    pub fn run(&self, session: &mut Session) -> Result {
        let first = session.solver.parse(self.first.trim())?;
        let second = session.solver.parse(self.second.trim())?;
        let comparison = session.solver.compare(&first, &second)?;
        session.answer(&comparison, comparison.relation)
    }
}
