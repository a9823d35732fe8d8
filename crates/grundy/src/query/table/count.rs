//! Counts and sums over a family.

use std::collections::BTreeMap;

use serde::Serialize;

use super::TableOptions;
use super::frequencies::count_by_frequencies;
use crate::error::{Error, Result};
use crate::query::members::{Wanted, each_prepared, evaluate};
use crate::query::prove::{is_vast, proved_counts};
use crate::rules::{Family, Setting};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Halt;
use crate::solver::Solver;
use crate::value::{Method, Outcome, Play};

/// The answer to [`Solver::count`]. It prints as a line for each outcome, or as one number if only
/// one outcome was asked for, and serialises as the `counts` of `grundy table`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Counts(pub(crate) BTreeMap<Outcome, u128>);

impl Counts {
    /// How many positions with this outcome were counted.
    pub fn of(&self, outcome: Outcome) -> u128 {
        self.0.get(&outcome).copied().unwrap_or(0)
    }

    /// The counts of a tally: of `only` that outcome, or else of N, P and those that are in `seen`.
    pub(super) fn new(tally: &Tally, seen: &Tally, only: Option<Outcome>) -> Counts {
        use Outcome::{D, L, N, P, R};
        let is_shown = |&outcome: &Outcome| match only {
            Some(only) => outcome == only,
            None => matches!(outcome, N | P) || seen[outcome as usize] > 0,
        };
        let shown = [N, P, L, R, D].into_iter().filter(is_shown);
        Counts(shown.map(|outcome| (outcome, tally[outcome as usize])).collect())
    }
}

/// What counting by nimbers may take before a proof is tried instead.
const STEPS_FOR_FREQUENCIES: u64 = 2_000_000;

/// How many positions have each outcome.
pub(super) type Tally = [u128; 5];

/// Visits members with their outcomes, up to the last row of the table that `options` ask for. Gives
/// the number of N-positions that `wanted` let it pass over.
pub(super) fn each_judged(
    family: &Family,
    options: &TableOptions,
    wanted: Wanted,
    cx: &mut Context,
    mut each: impl FnMut(&Setting, Outcome, &mut Context) -> Result<()>,
) -> Result<u64> {
    let mut left = options.limit.unwrap_or(u64::MAX);
    if left == 0 {
        return Ok(0);
    }
    let wanted = wanted.up_to(options.limit, options.only.is_some());
    each_prepared(family, wanted, cx, |at, member, cx| {
        let outcome = member.outcome(options.play, cx)?;
        each(at, outcome, cx)?;
        left -= u64::from(options.only.is_none_or(|only| only == outcome));
        if left == 0 { Err(Halt::ENOUGH) } else { Ok(()) }
    })
}

/// The counts, if they can be had without going through the members.
fn at_once(family: &Family, play: Play, cx: &mut Context) -> Result<Option<Tally>> {
    let by_frequencies = |cx: &mut Context| {
        let has_nimbers = play == Play::Normal && !family.may_be_partizan();
        let found = if has_nimbers { count_by_frequencies(family, cx)? } else { None };
        Ok(found.map(|(losing, all)| {
            let mut tally = Tally::default();
            (tally[Outcome::N as usize], tally[Outcome::P as usize]) = (all - losing, losing);
            tally
        }))
    };
    if is_vast(family, cx.meter)? {
        if let Some(tally) =
            cx.apart(|cx| cx.attempt(STEPS_FOR_FREQUENCIES, by_frequencies))?.flatten()
        {
            return Ok(Some(tally));
        } else if let Some(tally) = proved_counts(family, play, cx.meter)? {
            cx.rely_on(Method::Proof);
            return Ok(Some(tally));
        }
    }
    by_frequencies(cx)
}

impl Solver {
    /// Counts the positions of `family` by outcome.
    ///
    /// Under normal play, a sum whose parts each depend on one variable is counted from how often
    /// each nimber occurs, if the variables are independent or form a chain such as `a <= b <= c`.
    /// A vast family is counted from a [proof](Self::prove), if one is soon found.
    pub fn count(&mut self, family: &Family, options: impl Into<TableOptions>) -> Result<Counts> {
        let options = options.into();
        options.admit(family)?;
        let tally = self.request(|cx| {
            let (mut tally, is_whole) = (Tally::default(), options.limit.is_none());
            if is_whole && let Some(tally) = at_once(family, options.play, cx)? {
                return Ok(tally);
            }
            let seen = if is_whole { Some(Outcome::P) } else { options.only };
            let wanted = Wanted::outcomes(options.play, seen);
            let winning = each_judged(family, &options, wanted, cx, |_, outcome, _| {
                tally[outcome as usize] += 1;
                Ok(())
            })?;
            tally[Outcome::N as usize] += u128::from(winning);
            Ok(tally)
        })?;
        Ok(Counts::new(&tally, &tally, options.only))
    }

    /// Adds up `expression` over the positions of `family` that `options` keep.
    pub fn sum(
        &mut self,
        family: &Family,
        expression: &str,
        options: impl Into<TableOptions>,
    ) -> Result<i128> {
        let options @ TableOptions { play, only, limit, .. } = options.into();
        options.admit(family)?;
        self.request(|cx| {
            let (formula, mut sum) = (family.formula(expression, false, cx.meter)?, 0i128);
            let mut left = limit.unwrap_or(u64::MAX);
            if left == 0 {
                return Ok(0);
            }
            let wanted = Wanted::outcomes(play, only).up_to(limit, only.is_some());
            each_prepared(family, wanted, cx, |at, member, cx| {
                if only.is_none() || only == Some(member.outcome(play, cx)?) {
                    let overflow = || {
                        Error::input(format!(
                            "overflow: the sum passes 128 bits when {}",
                            at.brief()
                        ))
                    };
                    sum = sum.checked_add(evaluate(&formula, at, cx)?).ok_or_else(overflow)?;
                    left -= 1;
                }
                if left == 0 { Err(Halt::ENOUGH) } else { Ok(()) }
            })?;
            Ok(sum)
        })
    }
}
