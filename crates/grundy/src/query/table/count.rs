//! Counts and sums over a family.

use std::collections::BTreeMap;

use serde::Serialize;

use super::TableOptions;
use super::frequencies::count_by_frequencies;
use crate::error::{Error, Result};
use crate::query::members::{Wanted, each_prepared, evaluate};
use crate::rules::Family;
use crate::solver::Solver;
use crate::value::{Outcome, Play};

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
}

impl Solver {
    /// Counts the positions of `family` by outcome.
    ///
    /// Under normal play, a sum whose parts each depend on one variable is counted from how often
    /// each nimber occurs, if the variables are independent or form a chain such as `a <= b <= c`.
    pub fn count(&mut self, family: &Family, options: impl Into<TableOptions>) -> Result<Counts> {
        let options = options.into();
        options.refuse_partizan_outcome(family)?;
        let mut counts = self.request(|cx| {
            if options.play == Play::Normal
                && !family.may_be_partizan()
                && let Some((losing, all)) = count_by_frequencies(family, cx)?
            {
                return Ok(BTreeMap::from([(Outcome::N, all - losing), (Outcome::P, losing)]));
            }
            let mut counts = BTreeMap::from([(Outcome::N, 0), (Outcome::P, 0)]);
            let losing = Wanted::outcomes(options.play, Some(Outcome::P));
            let winning = each_prepared(family, losing, cx, |_, member, cx| {
                *counts.entry(member.outcome(options.play, cx)?).or_default() += 1;
                Ok(())
            })?;
            *counts.entry(Outcome::N).or_default() += u128::from(winning);
            Ok(counts)
        })?;
        if let Some(only) = options.only {
            counts = BTreeMap::from([(only, counts.get(&only).copied().unwrap_or(0))]);
        }
        Ok(Counts(counts))
    }

    /// Adds up `expression` over the positions of `family` that `options` keep.
    pub fn sum(
        &mut self,
        family: &Family,
        expression: &str,
        options: impl Into<TableOptions>,
    ) -> Result<i128> {
        let options @ TableOptions { play, only, .. } = options.into();
        options.refuse_partizan_outcome(family)?;
        self.request(|cx| {
            let (formula, mut sum) = (family.formula(expression, false, cx.meter)?, 0i128);
            each_prepared(family, Wanted::outcomes(play, only), cx, |at, member, cx| {
                if only.is_none() || only == Some(member.outcome(play, cx)?) {
                    let overflow =
                        || Error::input(format!("overflow: the sum passes 128 bits when {at}"));
                    sum = sum.checked_add(evaluate(&formula, at, cx)?).ok_or_else(overflow)?;
                }
                Ok(())
            })?;
            Ok(sum)
        })
    }
}
