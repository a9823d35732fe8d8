//! Tests a conjecture on every position of a family.

use std::collections::BTreeSet;

use serde::Serialize;

use super::members::{Member, Wanted, each_prepared, evaluate};
use super::table::refuse_partizan_outcome;
use crate::budget::meter::Meter;
use crate::choices::first_winning;
use crate::engine::plan::{self, Need, Verdict, judge};
use crate::error::{Error, Result};
use crate::position::Position;
use crate::rules::{Family, Formula, PositionFormula, Setting};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, finished};
use crate::solver::Solver;
use crate::text::{Commas, abridged, shorten};
use crate::value::wording::winner_by_starter;
use crate::value::{Outcome, Play, Value};

/// The work that is spent on each part of a counterexample's explanation.
const STEPS_FOR_REASON: u64 = 500_000;

/// How many winning moves are searched for one that the claim also calls P.
const MOVES_FOR_REASON: usize = 8;

/// A conjecture, as an expression in a family's variables. It may use `nimber(POSITION)`, which is
/// always the nimber under normal play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// The expression is true at exactly the P-positions.
    PPositions(&'a str),
    /// The expression is the nimber, or under misère play the misère nimber.
    Nimber(&'a str),
    /// The expression is true at exactly the positions with this outcome.
    Outcome(Outcome, &'a str),
    /// The value under normal play is that of this position, such as `{n|-n}`.
    Value(&'a str),
}

/// The answer to [`Solver::check`]. It prints as a few sentences, and serialises as the JSON of
/// `grundy check`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether the claim is right at every position of the family.
    pub holds: bool,
    /// How many positions were looked at, a counterexample included.
    pub checked: u64,
    /// The first position, in loop order, at which the claim is wrong.
    pub counterexample: Option<Counterexample>,
    /// The convention that the answer holds for.
    pub play: Play,
    #[serde(skip)]
    pub(crate) has_endings: bool,
    /// Whether the claim is of a kind that a proof can be about.
    #[serde(skip)]
    pub(crate) is_provable: bool,
}

/// A position at which a claim is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The family's variables.
    pub at: Setting,
    /// Why the claim is wrong there, as a sentence without capital or full stop.
    pub reason: String,
}

impl Solver {
    /// Tests `claim` on each position of `family`, up to the first counterexample.
    ///
    /// ```
    /// use grundy::{Claim, Play, Solver};
    ///
    /// let mut solver = Solver::new();
    /// let family = solver.family("nim(a,b) for a in 0..9 for b in 0..9")?;
    /// assert!(solver.check(&family, Claim::Nimber("a xor b"), Play::Normal)?.holds);
    /// assert!(!solver.check(&family, Claim::PPositions("a == b"), Play::Misere)?.holds);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn check(&mut self, family: &Family, claim: Claim, play: Play) -> Result<Check> {
        let wanted = match (claim, play) {
            (Claim::Value(_), Play::Misere) => {
                let error = Error::unsupported("a value belongs to normal play");
                return Err(error.with_hint("claim the outcome, or the misère nimber"));
            }
            (Claim::Nimber(_) | Claim::Value(_), Play::Normal) => Need::Nimbers.into(),
            _ => Wanted::outcomes(play, None),
        };
        let check = |cx: &mut Context| {
            let test = Test::of(claim, family, cx.meter)?;
            let trial = Trial { family, play };
            let (mut checked, mut counterexample) = (0, None);
            each_prepared(family, wanted, cx, |at, member, cx| {
                let reason = trial.fault(&test, at, member, cx)?;
                checked += 1;
                counterexample = reason.map(|reason| Counterexample { at: at.clone(), reason });
                if counterexample.is_some() { Err(Halt::ENOUGH) } else { Ok(()) }
            })
            .map_err(|error| {
                error.after(format_args!("the claim held at the {checked} positions before"))
            })?;
            Ok(Check {
                holds: counterexample.is_none(),
                checked,
                counterexample,
                play,
                is_provable: !matches!(claim, Claim::Value(_)) && family.is_on_numbers(),
                has_endings: family.may_have_endings(),
            })
        };
        // A reason shows how far optional work got, so it must owe nothing to earlier requests.
        self.request(|cx| cx.apart(check))
    }
}

fn show(position: &Position) -> String {
    abridged(position, 200)
}

/// A claim, compiled.
pub(super) enum Test<'a> {
    Outcome(Outcome, Formula<'a>),
    Nimber(Formula<'a>),
    Value(PositionFormula<'a>),
}

impl<'a> Test<'a> {
    pub(super) fn of(claim: Claim, family: &'a Family, meter: &Meter) -> Result<Test<'a>> {
        Ok(match claim {
            Claim::PPositions(text) => {
                Test::Outcome(Outcome::P, family.formula(text, true, meter)?)
            }
            Claim::Outcome(outcome, text) => {
                refuse_partizan_outcome(outcome, family)?;
                Test::Outcome(outcome, family.formula(text, true, meter)?)
            }
            Claim::Nimber(text) => Test::Nimber(family.formula(text, false, meter)?),
            Claim::Value(text) => Test::Value(family.position_formula(text, meter)?),
        })
    }
}

/// Why a claim is wrong at one member of a family, if it is.
pub(super) fn reason(
    test: &Test,
    (family, play): (&Family, Play),
    at: &Setting,
    position: &Position,
    cx: &mut Context,
) -> Result<Option<String>> {
    Trial { family, play }.fault(test, at, Member::Built(position), cx)
}

struct Trial<'a> {
    family: &'a Family,
    play: Play,
}

impl Trial<'_> {
    /// Why the claim is wrong at one member, if it is.
    #[inline]
    fn fault(
        &self,
        test: &Test,
        at: &Setting,
        member: Member,
        cx: &mut Context,
    ) -> Result<Option<String>> {
        let (known, nimber) = match member {
            Member::InRun { outcome, nimber, .. } => (Some(outcome), nimber),
            Member::Built(_) => (None, None),
        };
        match test {
            Test::Outcome(about, formula) => {
                let claimed = evaluate(formula, at, cx)? != 0;
                if known.is_some_and(|outcome| (outcome == *about) == claimed) {
                    return Ok(None);
                }
                self.outcome_fault(&member.position(), (*about, formula), claimed, cx)
            }
            Test::Nimber(formula) => {
                let claimed = evaluate(formula, at, cx)?;
                if self.play == Play::Normal && nimber.map(i128::from) == Some(claimed) {
                    return Ok(None);
                }
                self.nimber_fault(&member.position(), claimed, cx)
            }
            Test::Value(formula) => {
                let claimed = plan::value(evaluate(formula, at, cx)?.components(), cx)?;
                let found = match nimber {
                    Some(nimber) => Value::Nimber(nimber),
                    None => self.value(&member.position(), cx)?,
                };
                Ok((found != claimed).then(|| {
                    let [claimed, found] = [&claimed, &found].map(|value| abridged(value, 200));
                    let name = show(&member.position());
                    format!("your formula gives {claimed} for {name}, but its value is {found}")
                }))
            }
        }
    }

    fn outcome_fault(
        &self,
        position: &Position,
        (about, formula): (Outcome, &Formula),
        claimed: bool,
        cx: &mut Context,
    ) -> Result<Option<String>> {
        let verdict = judge(position, self.play, cx)?;
        if claimed == (verdict.outcome == about) {
            return Ok(None);
        }
        let (name, meter) = (show(position), cx.meter);
        let mut components = position.components().iter();
        let ended =
            !components.try_fold(false, |any, next| Ok::<_, Error>(any || next.has_moves()?))?;
        let by_ending = verdict.has_endings() && position.components()[0].ending()?.is_some();
        let why = match verdict.outcome {
            Outcome::P if by_ending => "play has ended, and the player to move has lost".to_owned(),
            Outcome::N if by_ending => "play has ended, and the player to move has won".to_owned(),
            Outcome::D if by_ending => "play has ended in a draw".to_owned(),
            Outcome::D if verdict.starts()[0] != verdict.starts()[1] => {
                winner_by_starter(verdict.starts()).to_owned()
            }
            Outcome::P if ended => "it has no move, so the player to move loses".to_owned(),
            Outcome::L => "Left wins it, whoever starts".to_owned(),
            Outcome::R => "Right wins it, whoever starts".to_owned(),
            Outcome::P if position.is_partizan() => {
                "whoever starts loses it, so it is P".to_owned()
            }
            Outcome::N if position.is_partizan() => "whoever starts wins it".to_owned(),
            Outcome::P => "every move from it leads to an N-position, so it is P".to_owned(),
            Outcome::N if ended => "it has no move, and in misère play that wins".to_owned(),
            Outcome::N => {
                let wins = meter.attempt(STEPS_FOR_REASON, || wins(position, &verdict, cx))?;
                let wins = wins.unwrap_or_default();
                if about == Outcome::P
                    && let Some(to) = self.claimed_among(&wins, formula, cx)?.map(show)
                {
                    return Ok(Some(format!(
                        "your claim calls both {name} and {to} P, but {name} moves to {to}, and no \
                         move joins two P-positions"
                    )));
                }
                match wins.first() {
                    Some(to) => format!("it moves to {}, which is P, so it is N", show(to)),
                    None => "the player to move wins it".to_owned(),
                }
            }
            Outcome::D => "it is a draw: neither player can force a win".to_owned(),
        };
        let claimed = match about {
            _ if claimed => about.to_string(),
            Outcome::P if !position.is_partizan() => "N".to_owned(),
            _ => format!("not {about}"),
        };
        Ok(Some(format!("your claim calls {name} {claimed}, but {why}")))
    }

    /// One of `positions` that is in the family and is claimed to be P, if one is soon found.
    fn claimed_among<'p>(
        &self,
        positions: &'p [Position],
        formula: &Formula,
        cx: &mut Context,
    ) -> Result<Option<&'p Position>> {
        let (meter, mut found) = (cx.meter, None);
        let search = meter.attempt(STEPS_FOR_REASON, || {
            self.family.each_member(meter, |at, member| {
                if positions.is_empty() {
                    return Err(Halt::ENOUGH);
                }
                if positions.contains(&member) && evaluate(formula, &at, cx)? != 0 {
                    found = positions.iter().find(|position| **position == member);
                    return Err(Halt::ENOUGH);
                }
                Ok(())
            })
        });
        // A fault further on in the family takes nothing from the counterexample.
        search.map(drop).or_else(|_| meter.check())?;
        Ok(found)
    }

    fn value(&self, position: &Position, cx: &mut Context) -> Result<Value> {
        match self.play {
            Play::Normal => plan::value(position.components(), cx),
            Play::Misere => {
                Ok(Value::Nimber(plan::genus(position.components(), cx)?.misere_nimber()))
            }
        }
    }

    fn nimber_fault(
        &self,
        position: &Position,
        claimed: i128,
        cx: &mut Context,
    ) -> Result<Option<String>> {
        let found = self.value(position, cx)?;
        if found.nimber().map(i128::from) == Some(claimed) {
            return Ok(None);
        }
        let start = format!("your formula gives {claimed} for {}, but", show(position));
        if position.is_partizan() {
            return Ok(Some(format!("{start} its value is {}", abridged(&found, 200))));
        }
        let Some(nimber) = found.nimber() else {
            return Ok(Some(format!("{start} play can cycle, and its value is {found}")));
        };
        let meter = cx.meter;
        let options = meter.attempt(STEPS_FOR_REASON, || self.option_nimbers(position, cx))?;
        let why = match options.flatten() {
            Some(options) if options.is_empty() => ", because it has no move".to_owned(),
            Some(options) => format!(
                ": its moves lead to the nimbers {{{}}}, and {nimber} is the least that is missing",
                shorten(&Commas(&options).to_string(), 100)
            ),
            None => String::new(),
        };
        let kind = if self.play == Play::Misere { "misère nimber" } else { "nimber" };
        Ok(Some(format!("{start} its {kind} is {nimber}{why}")))
    }

    /// `None` if an option has no nimber.
    fn option_nimbers(
        &self,
        position: &Position,
        cx: &mut Context,
    ) -> Result<Option<BTreeSet<u64>>> {
        let mut nimbers = BTreeSet::new();
        let mut components = position.components().iter().enumerate();
        let all = finished(components.try_for_each(|(index, component)| {
            component.moves(&mut |option| {
                cx.tick(8 * position.components().len() as u64)?;
                let after = self.value(&position.replacing(index, &option.parts()), cx)?;
                nimbers.insert(after.nimber().ok_or(Halt::ENOUGH)?);
                Ok(())
            })
        }))?;
        Ok(all.then_some(nimbers))
    }
}

/// Where the first few winning moves lead.
fn wins(position: &Position, verdict: &Verdict, cx: &mut Context) -> Result<Vec<Position>> {
    let (choices, _) = first_winning(position, verdict, MOVES_FOR_REASON, cx)?;
    Ok(choices.iter().map(|choice| position.replacing(choice.index, &choice.parts)).collect())
}
