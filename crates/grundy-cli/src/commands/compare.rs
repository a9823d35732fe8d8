use clap::Args;
use grundy::Error;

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
    /// Taken only to say why it cannot be.
    #[arg(long, hide = true, alias = "misère")]
    misere: bool,
}

impl Compare {
    pub fn run(&self, session: &mut Session) -> Result {
        if self.misere {
            let error = Error::unsupported("games are compared under normal play only");
            return Err(error.with_hint("under misère play, G - G need not be 0").into());
        }
        let first = session.solver.parse(self.first.trim())?;
        let second = session.solver.parse(self.second.trim())?;
        let comparison = session.solver.compare(&first, &second)?;
        session.answer(&comparison, comparison.relation)
    }
}
