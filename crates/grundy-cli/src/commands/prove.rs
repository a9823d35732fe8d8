use clap::{ArgGroup, Args, ValueEnum};
use grundy::{Claim, Error, Outcome, ProofStatus, ProveOptions};

use crate::failure::Result;
use crate::options::{Convention, joined};
use crate::session::Session;

/// Find who wins a game, and prove it for all sizes
///
/// With no claim, it finds the P-positions itself. The exit status is 0 for a proof, 1 for a
/// counterexample, and 3 for a formula that is only observed, or for nothing.
#[derive(Args)]
#[command(group(ArgGroup::new("conjecture")))]
pub struct Prove {
    /// A position and any clauses, such as "nim(a,b,c)"; a name with no `for` takes all whole numbers
    #[arg(required = true, value_name = "FAMILY")]
    words: Vec<String>,
    #[command(flatten)]
    convention: Convention,
    /// An expression that should be true at exactly the P-positions, such as "n % 3 == 0"
    #[arg(long, value_name = "EXPR", group = "conjecture")]
    claim: Option<String>,
    /// An expression that should be the nimber, such as "a xor b"
    #[arg(long, value_name = "EXPR", group = "conjecture")]
    nimber: Option<String>,
    /// The outcome that --claim is about: P, N, L or R [default: P]
    #[arg(long, value_name = "OUTCOME", requires = "claim", value_parser = |text: &str| text.trim().parse::<Outcome>())]
    outcome: Option<Outcome>,
    /// Write out the proof
    #[arg(long)]
    explain: bool,
    /// How to write the answer: smtlib is the proof's conditions for an SMT solver, and dot its automaton
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    Smtlib,
    Dot,
}

impl Prove {
    pub fn run(&self, session: &mut Session) -> Result {
        let options = ProveOptions::new(self.convention.play())
            .explain(self.explain)
            .smtlib(self.format == Format::Smtlib);
        let about = self.outcome.unwrap_or(Outcome::P);
        let claim = self
            .claim
            .as_deref()
            .map(|text| Claim::Outcome(about, text))
            .or(self.nimber.as_deref().map(Claim::Nimber));
        let proof = session
            .solver
            .prove(&joined(&self.words), claim.into_iter().fold(options, ProveOptions::claim))?;
        match proof.status {
            ProofStatus::Proved => {}
            ProofStatus::Refuted => session.refute(),
            _ => session.leave_open(),
        }
        let is_proved = proof.status == ProofStatus::Proved;
        match (self.format, &proof.smtlib, &proof.automaton) {
            (Format::Markdown, ..) => session.answer(&proof, proof.to_markdown()),
            (Format::Latex, ..) => session.answer(&proof, proof.to_latex()),
            (Format::Smtlib, Some(script), _) => session.answer(&proof, script),
            (Format::Smtlib, None, _) if is_proved => {
                let error = Error::unsupported(
                    "this is proved, but SMT-LIB needs linear rules and a short linear formula",
                );
                Err(error.with_hint("`--explain` writes any proof").into())
            }
            (Format::Dot, _, Some(automaton)) => session.answer(&proof, automaton.to_dot()),
            _ => session.answer(&proof, &proof),
        }
    }
}
