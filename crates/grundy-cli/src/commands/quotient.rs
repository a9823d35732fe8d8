use clap::Args;
use grundy::QuotientOptions;

use crate::failure::Result;
use crate::session::Session;

/// Compute the misère quotient of a game on heaps
///
/// It stops once the quotient is proved to hold for all heaps, or at the heap given by --to. If a
/// limit stops it first, it prints the quotient of the heaps that were completed, and exits with 3.
#[derive(Args)]
pub struct Quotient {
    /// A ruleset, such as kayles, 0.123 or "subtraction[2,5,7]"
    #[arg(required = true, value_name = "RULESET")]
    words: Vec<String>,
    /// The last heap to take in
    #[arg(long, value_name = "N")]
    to: Option<String>,
    /// Give up when the quotient has more elements than this [default: 4096]
    #[arg(long, value_name = "N")]
    max_order: Option<usize>,
    /// A quotient is always for misère play
    #[arg(long, hide = true)]
    misere: bool,
}

impl Quotient {
    pub fn run(&self, session: &mut Session) -> Result {
        let mut options =
            self.max_order.into_iter().fold(QuotientOptions::new(), QuotientOptions::max_order);
        if let Some(to) = &self.to {
            options = options.to(session.solver.heap_size(to.trim())?);
        }
        let answer = session.solver.quotient(self.words.join(" ").trim(), &options)?;
        session.answer(&answer, &answer)?;
        let Some(error) = answer.stopped else { return Ok(()) };
        // The answer's JSON holds the error already, and there is only one object.
        session.json = false;
        Err(error.into())
    }
}
