//! Finds the rule behind a game, or takes a user's claim, and proves it for all sizes.

mod claims;
mod observed;
mod periods;
mod theorems;

use std::collections::BTreeMap;

use serde::Serialize;

use super::check::{Claim, Counterexample};
use crate::budget::meter::show_bytes;
use crate::error::{Error, ErrorKind, Result};
use crate::explain::Explanation;
use crate::rules::Family;
pub(crate) use crate::rules::WinningReply;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Step;
use crate::solver::Solver;
use crate::value::{Outcome, Play};
pub(super) use periods::{is_vast, proved_counts, proved_period};
use theorems::Prover;

/// The allowance of a proof that is asked for: some seconds.
const STEPS_FOR_PROOF: u64 = 1_000_000_000;

/// What to prove. A bare [`Play`] converts into this.
#[derive(Clone, Debug)]
pub struct ProveOptions<'a> {
    play: Play,
    claim: Option<Claim<'a>>,
    explain: bool,
    smtlib: bool,
}

impl<'a> ProveOptions<'a> {
    /// Finds the P-positions, and proves what it finds.
    pub fn new(play: Play) -> ProveOptions<'a> {
        ProveOptions { play, claim: None, explain: false, smtlib: false }
    }

    /// Proves or refutes this instead. It may be about an outcome or the nimber.
    #[must_use]
    pub fn claim(self, claim: Claim<'a>) -> ProveOptions<'a> {
        ProveOptions { claim: Some(claim), ..self }
    }

    /// Whether to write out the proof.
    #[must_use]
    pub fn explain(self, explain: bool) -> ProveOptions<'a> {
        ProveOptions { explain, ..self }
    }

    /// Whether to write the conditions of the proof for an SMT solver.
    #[must_use]
    pub fn smtlib(self, smtlib: bool) -> ProveOptions<'a> {
        ProveOptions { smtlib, ..self }
    }
}

impl From<Play> for ProveOptions<'_> {
    fn from(play: Play) -> Self {
        ProveOptions::new(play)
    }
}

/// How well a statement is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ProofStatus {
    /// It holds at all sizes.
    Proved,
    /// It has a counterexample.
    Refuted,
    /// It fits a table, and has no proof.
    Observed,
    /// Nothing was found, or a limit was reached.
    Unknown,
}

/// The least automaton that reads the family's variables from the highest digit, and accepts just the
/// positions that a [`Proof`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DigitAutomaton {
    /// `binary`, `base 3` or another base, `Fibonacci`, `Pell`, or `Ostrowski 3`, `4` or `5`.
    pub numeration: String,
    /// How many states it has, a dead one included.
    pub states: usize,
    /// For each state but the dead one, whether it accepts, and its arrows with their digits.
    #[serde(skip)]
    pub(crate) arrows: Vec<(bool, Vec<(String, usize)>)>,
}

/// The answer to [`Solver::prove`]. It prints as a few sentences, and serialises as the JSON of
/// `grundy prove`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The family, as it was typed.
    pub family: String,
    /// The convention that the answer holds for.
    pub play: Play,
    /// How well the formulas, or the claim, are known.
    pub status: ProofStatus,
    /// The answer, in a sentence or two.
    pub summary: String,
    /// An expression that is true exactly at the family's P-positions, if there is a short one.
    pub formula: Option<String>,
    /// An expression for the nimber, or under misère play the misère nimber.
    pub nimber_formula: Option<String>,
    /// Such expressions for other outcomes: those of a partizan game, or the one that was claimed.
    pub outcome_formulas: BTreeMap<Outcome, String>,
    /// The automaton of the P-positions, or of the outcome that was claimed.
    pub automaton: Option<DigitAutomaton>,
    /// That automaton as a table, where it stands in for a formula and is small.
    pub drawing: Option<Step>,
    /// The winning move as a formula: the first of these that applies. Empty if none was found.
    pub strategy: Vec<WinningReply>,
    /// Why play ends.
    pub ends_because: Option<String>,
    /// The least position at which the claim is wrong.
    pub counterexample: Option<Counterexample>,
    /// The values at which an observed formula was tried, as clauses: `n in 0..999`.
    pub range: Option<String>,
    /// What stopped the proof, as a sentence without capital or full stop.
    pub obstacle: Option<String>,
    /// The proof, if that was asked.
    pub explanation: Option<Explanation>,
    /// A script to which an SMT solver answers `unsat`, if that was asked and all is linear.
    pub smtlib: Option<String>,
    #[serde(skip)]
    pub(crate) has_endings: bool,
}

impl Solver {
    /// Finds who wins the positions of a family, and proves it for all sizes. A name that no `for`
    /// gives values ranges over all whole numbers. A limit gives [`ProofStatus::Unknown`].
    ///
    /// ```
    /// use grundy::{Play, ProofStatus, Solver};
    ///
    /// let proof = Solver::new().prove("nim(a,b,c)", Play::Normal)?;
    /// assert_eq!(proof.status, ProofStatus::Proved);
    /// assert_eq!(proof.formula.as_deref(), Some("a xor b xor c == 0"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn prove<'a>(
        &mut self,
        family: &str,
        options: impl Into<ProveOptions<'a>>,
    ) -> Result<Proof> {
        let (options, registry) = (options.into(), self.registry.clone());
        if let Some(Claim::Value(_)) = options.claim {
            let error = Error::unsupported("only outcomes and nimbers can be proved");
            return Err(error.with_hint("a value can be checked on a range"));
        }
        let prove = |cx: &mut Context| {
            let family =
                Family::open(family, &registry, cx.meter).map_err(|error| error.within(family))?;
            if let Some(claim) = options.claim {
                super::check::Test::of(claim, &family, cx.meter)?;
            }
            Task { family: &family, options: &options }.run(cx)
        };
        match self.request(|cx| cx.apart(prove)) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                Ok(Proof::unknown(family, options.play).stopped_by(error.message()))
            }
            proof => proof,
        }
    }
}

struct Task<'a> {
    family: &'a Family,
    options: &'a ProveOptions<'a>,
}

impl Task<'_> {
    fn run(&self, cx: &mut Context) -> Result<Proof> {
        let (meter, refusals) = (cx.meter, cx.meter.refusals());
        let prover = Prover::new(self.family, self.options.play, meter)?;
        // Outside the decidable part, a smaller table is still worth something.
        let is_outside = prover.is_err() && meter.refusals() == refusals;
        let proof = match self.options.claim {
            Some(claim) => self.settle(claim, prover, cx)?,
            None => self.find(prover, cx)?,
        };
        if proof.obstacle.is_some() && !is_outside && meter.refusals() > refusals {
            return Err(Error::limit(format!(
                "the memory limit of {} was reached",
                show_bytes(meter.memory_limit())
            )));
        }
        Ok(proof)
    }

    fn blank(&self) -> Proof {
        Proof {
            has_endings: self.family.may_have_endings(),
            ..Proof::unknown(&self.family.to_string(), self.options.play)
        }
    }
}

impl Proof {
    fn unknown(family: &str, play: Play) -> Proof {
        Proof {
            family: family.to_owned(),
            play,
            status: ProofStatus::Unknown,
            summary: "Nothing was proved.".into(),
            formula: None,
            nimber_formula: None,
            outcome_formulas: BTreeMap::new(),
            automaton: None,
            drawing: None,
            strategy: Vec::new(),
            ends_because: None,
            counterexample: None,
            range: None,
            obstacle: None,
            explanation: None,
            smtlib: None,
            has_endings: false,
        }
    }

    fn stopped_by(self, obstacle: &str) -> Proof {
        Proof { obstacle: Some(obstacle.to_owned()), ..self }
    }

    fn set_formula(&mut self, outcome: Outcome, text: &str) {
        match outcome {
            Outcome::P => self.formula = Some(text.to_owned()),
            _ => _ = self.outcome_formulas.insert(outcome, text.to_owned()),
        }
    }
}

/// That an outcome occurs just where `words` say, as a sentence without its full stop.
fn statement(outcome: Outcome, words: &str) -> String {
    let (who, what) = match outcome {
        Outcome::P => ("The player to move", "loses"),
        Outcome::N => ("The player to move", "wins"),
        Outcome::L => ("Left", "wins whoever starts"),
        Outcome::R => ("Right", "wins whoever starts"),
        Outcome::D => ("The game", "ends in a draw"),
    };
    match words {
        "always" | "never" => format!("{who} {words} {what}"),
        _ => format!("{who} {what} exactly when {words}"),
    }
}

fn nimber_statement(formula: &str, play: Play) -> String {
    format!("The {}nimber is {formula}", if play == Play::Misere { "misère " } else { "" })
}
