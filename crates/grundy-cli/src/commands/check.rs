use clap::{ArgGroup, Args};
use grundy::{Claim, Outcome};

use crate::failure::Result;
use crate::options::{Convention, FamilyWords};
use crate::session::Session;

const USAGE_HELP: &str = "\
grundy check [OPTIONS] <--claim <EXPR>|--nimber <EXPR>> <FAMILY>...
       grundy check [OPTIONS] --value <VALUE> <FAMILY>...";

/// Test a conjecture on a family of positions
///
/// Gives the first counterexample, with exit status 1, or says that the claim holds on the family.
#[derive(Args)]
#[command(group(ArgGroup::new("conjecture").required(true)), override_usage = USAGE_HELP)]
pub struct Check {
    #[command(flatten)]
    family: FamilyWords,
    #[command(flatten)]
    convention: Convention,
    /// An expression that should be true at exactly the P-positions, such as "n % 3 == 0"
    #[arg(long, value_name = "EXPR", group = "conjecture")]
    claim: Option<String>,
    /// An expression that should be the nimber, such as "a xor b"
    #[arg(long, value_name = "EXPR", group = "conjecture")]
    nimber: Option<String>,
    /// A position that should have the same value, such as "{n|-n}"
    #[arg(long, value_name = "VALUE", group = "conjecture")]
    value: Option<String>,
    /// The outcome that --claim is about: P (the player to move loses), N (wins), D (a draw), L (Left wins) or R (Right wins) [default: P]
    #[arg(long, value_name = "OUTCOME", conflicts_with_all = ["nimber", "value"], value_parser = |text: &str| text.trim().parse::<Outcome>())]
    outcome: Option<Outcome>,
}

impl Check {
    pub fn run(&self, session: &mut Session) -> Result {
        let family = session.solver.family(&self.family.text())?;
        let claim = match (&self.claim, &self.value) {
            (Some(text), _) => Claim::Outcome(self.outcome.unwrap_or(Outcome::P), text),
            (_, Some(text)) => Claim::Value(text),
            _ => Claim::Nimber(self.nimber.as_deref().unwrap_or_default()),
        };
        let check = session.solver.check(&family, claim, self.convention.play())?;
        if !check.holds {
            session.refute();
        }
        session.answer(&check, &check)
    }
}
