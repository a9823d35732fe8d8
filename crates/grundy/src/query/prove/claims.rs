//! Proves a claim, or finds where it first fails.

use super::theorems::{Possible, Prover, possible};
use super::{Proof, ProofStatus, STEPS_FOR_PROOF, Task};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::logic::{Automaton, Decider, Expr, Needs, Var};
use crate::proof::{Search, Theorem};
use crate::query::check::{Claim, Counterexample, Test, reason};
use crate::query::members::evaluate;
use crate::rules::STEPS_UNASKED;
use crate::ruleset::context::Context;
use crate::text::abridged;
use crate::value::{Outcome, Play};

/// The work that is spent on having a search explain a counterexample.
const STEPS_FOR_REASON: u64 = 2_000_000;

/// From here on no search is tried for that. Partizan values are out of reach far sooner.
const FAR_VALUE: i128 = 1 << 16;

/// A claim in the family's variables.
pub(super) struct Conjecture {
    /// `None` if it is about the nimber.
    outcome: Option<Outcome>,
    value: Expr,
    /// Holds where it has no value.
    fails: Expr,
    needs: Needs,
}

pub(super) enum Settled {
    Proved(Theorem),
    /// It is wrong at these values of the variables.
    Refuted(Vec<i128>),
    Open,
}

/// The outcome that a claim is about, if it is about one, and its text.
pub(super) fn parts(claim: Claim<'_>) -> (Option<Outcome>, &str) {
    match claim {
        Claim::PPositions(text) => (Some(Outcome::P), text.trim()),
        Claim::Outcome(outcome, text) => (Some(outcome), text.trim()),
        Claim::Nimber(text) | Claim::Value(text) => (None, text.trim()),
    }
}

impl Conjecture {
    pub(super) fn read(
        claim: Claim,
        prover: &Prover,
        meter: &Meter,
    ) -> Result<Possible<Conjecture>> {
        let (outcome, text) = parts(claim);
        possible(STEPS_UNASKED, meter, || {
            let (value, fails) = prover.members.formula(text, outcome.is_some(), meter)?;
            let needs = prover.needs().and(value.needs).and(fails.needs);
            if outcome.is_none() && (prover.model.is_partizan() || prover.model.has_endings()) {
                return Err(Error::unsupported(
                    "nimbers are proved only for impartial games with no endings",
                ));
            } else if !needs.allow(needs.plainest()) {
                return Err(Error::unsupported(
                    "the claim and the rules mix binary digits with `phi`",
                ));
            }
            Ok(Conjecture { outcome, value, fails, needs })
        })
    }
}

impl Prover<'_> {
    /// Compares a claim with what is proved. The counterexample is the first in the order of loops.
    fn compare(&self, conjecture: &Conjecture, theorem: Theorem, meter: &Meter) -> Result<Settled> {
        let Conjecture { outcome, value, fails, .. } = conjecture;
        let is_right = match outcome {
            Some(outcome) => self.has(*outcome, &theorem).equals(value),
            None => theorem.losing()[0].holds(
                &[&self.model.starts[0].arguments[..], std::slice::from_ref(value)].concat(),
            ),
        };
        let wrong = self.members_where(
            &Expr::any([!is_right, fails.clone()]),
            theorem.numeration(),
            meter,
        )?;
        Ok(wrong.least(meter)?.map_or(Settled::Proved(theorem), Settled::Refuted))
    }

    /// Tests the claim itself as the set of losing positions, with `guess` for those that the family
    /// leaves out.
    pub(super) fn test(
        &self,
        conjecture: &Conjecture,
        guess: Option<&[Automaton]>,
        meter: &Meter,
    ) -> Result<Settled> {
        let test = || {
            self.test_fully(
                conjecture,
                guess.filter(|it| conjecture.needs.allow(it[0].numeration)),
                meter,
            )
        };
        Ok(meter.attempt(STEPS_FOR_PROOF / 2, test)?.unwrap_or(Settled::Open))
    }

    fn test_fully(
        &self,
        conjecture: &Conjecture,
        guess: Option<&[Automaton]>,
        meter: &Meter,
    ) -> Result<Settled> {
        let (start, count) = (&self.model.starts[0], self.count());
        let numeration = guess.map_or(conjecture.needs.plainest(), |guess| guess[0].numeration);
        let (decider, arity) = (&mut Decider::new(numeration, meter), start.arguments.len());
        // What the claim says of the numbers from `first` on: a position, and perhaps a Nim heap.
        let says = |first: usize| match conjecture.outcome {
            Some(Outcome::P) => Some(conjecture.value.clone()),
            Some(Outcome::N) => Some(!conjecture.value.clone()),
            Some(_) => None,
            None => Some(conjecture.value.equals(&Expr::variable((first + arity) as Var))),
        };
        let (Some(bare), Some(beside), false) = (says(0), says(count), self.model.is_partizan())
        else {
            return Ok(Settled::Open);
        };
        let ground = &if conjecture.outcome.is_none() {
            self.model.ground.beside_nim()
        } else {
            self.model.ground.clone()
        };
        let width = ground.arena.places[0].arity;
        let mut sets = match guess {
            Some(guess) => guess.to_vec(),
            None => {
                let stuck =
                    |place: &crate::proof::Place| decider.set(&!place.has_move(), place.arity);
                ground.arena.places.iter().map(stuck).collect::<Result<_>>()?
            }
        };
        sets[0] = if self.is_bare() {
            let elsewhere =
                if guess.is_some() { sets[0].holds(&Expr::variables(width)) } else { bare.clone() };
            decider.set(
                &Expr::any([start.condition.and(&bare), elsewhere.and(&!start.condition.clone())]),
                width,
            )?
        } else {
            let tracks: Vec<Var> = (count as Var..).take(width).collect();
            let numbers: Vec<Expr> = tracks.iter().copied().map(Expr::variable).collect();
            let is_member = start.condition.and(&Expr::same(&start.arguments, &numbers));
            let mut image =
                |of: &Expr| decider.set_on(of, &tracks)?.renamed(&sets[0].tracks, meter);
            sets[0]
                .without(&image(&is_member)?, meter)?
                .or(&image(&is_member.and(&beside))?, meter)?
        };
        if let Some(theorem) = ground.test(&sets, decider)? {
            return self.compare(conjecture, theorem, meter);
        }
        let Some(flaw) = ground.flaw(&sets, meter)?.filter(|flaw| flaw.place == 0) else {
            return Ok(Settled::Open);
        };
        // The set is wrong there, and so is each member at which the claim agrees with it.
        let constants: Vec<Expr> = flaw.numbers.iter().map(|&it| it.into()).collect();
        let numbers: Vec<Expr> = (count as Var..).take(width).map(Expr::variable).collect();
        let agrees = if sets[0].membership()(&flaw.numbers) { beside } else { !beside };
        let wrong = Expr::all([
            Expr::same(&start.arguments, &constants),
            Expr::same(&numbers, &constants),
            agrees,
        ]);
        Ok(self
            .members_where(&wrong, numeration, meter)?
            .least(meter)?
            .map_or(Settled::Open, Settled::Refuted))
    }

    /// Settles a claim, with a search of at most `steps` for the truth if it is not proved outright.
    pub(super) fn settle(
        &self,
        conjecture: &Conjecture,
        steps: u64,
        meter: &Meter,
    ) -> Result<(Settled, Search)> {
        let direct = self.test(conjecture, None, meter)?;
        if let Settled::Proved(_) = direct {
            return Ok((direct, Search::default()));
        }
        let mut search =
            self.model.search(conjecture.outcome.is_none(), conjecture.needs, steps, meter)?;
        let settled = match (search.theorem.take(), direct, &search.guess) {
            (Some(theorem), ..) => self.compare(conjecture, theorem, meter)?,
            (None, Settled::Open, Some(guess)) => self.test(conjecture, Some(guess), meter)?,
            (None, direct, _) => direct,
        };
        Ok((settled, search))
    }
}

impl Task<'_> {
    pub(super) fn settle(
        &self,
        claim: Claim,
        prover: Possible<Prover>,
        cx: &mut Context,
    ) -> Result<Proof> {
        let meter = cx.meter;
        let read = match &prover {
            Ok(prover) => {
                Conjecture::read(claim, prover, meter)?.map(|conjecture| (prover, conjecture))
            }
            Err(obstacle) => Err(obstacle.clone()),
        };
        let (prover, conjecture) = match read {
            Ok(read) => read,
            Err(obstacle) => return Ok(self.try_on_table(claim, cx)?.unless_refuted(&obstacle)),
        };
        let (mut settled, mut search) = prover.settle(&conjecture, STEPS_UNASKED, meter)?;
        let mut seen = self.blank();
        if let Settled::Open = settled {
            seen = self.try_on_table(claim, cx)?;
            if seen.status != ProofStatus::Refuted {
                (settled, search) = prover.settle(&conjecture, STEPS_FOR_PROOF, meter)?;
            }
        }
        match settled {
            Settled::Proved(theorem) => self.borne_out(claim, prover, &theorem, meter),
            Settled::Refuted(values) => Ok(self.refuted(self.counterexample(claim, &values, cx)?)),
            Settled::Open => Ok(seen.unless_refuted(&search.obstacle())),
        }
    }

    /// Says why a claim is wrong at a member, where it has been proved to be.
    fn counterexample(
        &self,
        claim: Claim,
        values: &[i128],
        cx: &mut Context,
    ) -> Result<Counterexample> {
        let (meter, (outcome, text)) = (cx.meter, parts(claim));
        let (at, position) = self.family.member_at(values, meter)?;
        // This reports a claim that has no value here.
        let claimed = evaluate(&self.family.formula(text, outcome.is_some(), meter)?, &at, cx)?;
        let (test, name) = (
            Test::of(claim, self.family, meter)?,
            position.as_ref().map_or("the position".into(), |it| abridged(it, 200)),
        );
        let is_near = values.iter().all(|&value| {
            value < if self.family.may_be_partizan() { FAR_VALUE >> 8 } else { FAR_VALUE }
        });
        let searched = match &position {
            Ok(position) if is_near => cx.attempt(STEPS_FOR_REASON, |cx| {
                reason(&test, (self.family, self.options.play), &at, position, cx)
            })?,
            _ => None,
        };
        let reason = match (searched, outcome) {
            (Some(reason), _) => reason.ok_or_else(|| {
                Error::limit(format!("the claim could not be settled at {}", at.brief()))
            })?,
            (None, None) => {
                format!("your formula gives {claimed} for {name}, but that is not its nimber")
            }
            (None, Some(outcome @ (Outcome::P | Outcome::N))) if !self.family.may_be_partizan() => {
                let [called, is] =
                    if (claimed != 0) == (outcome == Outcome::P) { ["P", "N"] } else { ["N", "P"] };
                let why = if is == "P" { "no move from it leads" } else { "it has a move" };
                match self.options.play == Play::Normal && !self.family.may_have_endings() {
                    true => format!(
                        "your claim calls {name} {called}, but {why} to a P-position, so it is {is}"
                    ),
                    false => format!("your claim calls {name} {called}, but it is {is}"),
                }
            }
            (None, Some(outcome)) if claimed != 0 => {
                format!("your claim calls {name} {outcome}, but it is not")
            }
            (None, Some(outcome)) => {
                format!("your claim does not call {name} {outcome}, but it is")
            }
        };
        Ok(Counterexample { at, reason })
    }

    pub(super) fn refuted(&self, found: Counterexample) -> Proof {
        let at = Some(found.at.brief())
            .filter(|it| !it.is_empty())
            .map(|it| format!(" at {it}"))
            .unwrap_or_default();
        let summary = format!("The claim fails{at}: {}.", found.reason);
        Proof { status: ProofStatus::Refuted, summary, counterexample: Some(found), ..self.blank() }
    }
}

impl Proof {
    fn unless_refuted(self, obstacle: &str) -> Proof {
        if self.status == ProofStatus::Refuted { self } else { self.stopped_by(obstacle) }
    }
}
