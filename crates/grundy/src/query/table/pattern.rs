//! The period of a table with one variable.

use serde::Serialize;

use super::{Row, Show, TableOptions};
use crate::budget::meter::{Lease, Meter};
use crate::engine::heap::{Period, Sequence, Way, observe};
use crate::error::Result;
use crate::position::Component;
use crate::query::members::Member;
use crate::query::period::PeriodStatus;
use crate::rules::Family;
use crate::ruleset::context::Context;
use crate::value::Play;

/// The work that is spent on a proof that the rows themselves do not suggest.
const STEPS_FOR_PROOF: u64 = 500_000;

/// How far such a proof is looked for, at least.
const HEAPS_FOR_PROOF: u64 = 1000;

/// How a sequence repeats: `G(n + period) = G(n) + saltus` from `n = preperiod` on. It prints as a
/// sentence, and serialises as the `pattern` of `grundy table`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// Whether a theorem proves the period, or the rows merely show it.
    pub status: PeriodStatus,
    /// The least period.
    pub period: Option<u64>,
    /// The least value of the variable from which the period holds. A proved one counts from heap 0.
    pub preperiod: Option<i128>,
    /// What each period adds to the values.
    pub saltus: Option<u64>,
    /// The variable's name.
    pub variable: String,
    /// Its last value, which is as far as an observed period is known to hold.
    pub last: i128,
    /// Whether only the outcomes were seen to repeat.
    pub outcomes_only: bool,
}

/// Keeps what a pattern needs of the rows.
pub(super) struct Tracker {
    /// `None` once the rows are known to be no sequence.
    variable: Option<String>,
    first: i128,
    outcomes: Vec<u8>,
    /// As far as every row has had one.
    nimbers: Vec<u64>,
    /// The empty heap of a game in the heap engine, while each row is the heap of its variable.
    empty_heap: Option<Component>,
    /// Whether the family goes on as its rows begin.
    bare: bool,
    /// Whether the values are no numbers in which a period could show.
    partizan: bool,
    lease: Lease,
}

impl Tracker {
    pub(super) fn new(family: &Family, meter: &Meter) -> Tracker {
        Tracker {
            variable: family.variables().first().filter(|_| family.variables().len() == 1).cloned(),
            first: 0,
            outcomes: Vec::new(),
            nimbers: Vec::new(),
            empty_heap: None,
            bare: family.is_bare(),
            partizan: family.may_be_partizan(),
            lease: meter.lease(),
        }
    }

    pub(super) fn note(&mut self, row: &Row, member: Member) -> Result<()> {
        let (Some(_), &[at]) = (&self.variable, row.at.values()) else { return Ok(()) };
        let count = self.outcomes.len();
        if count == 0 {
            let position = member.position();
            let first = position.components().first().filter(|_| self.bare);
            self.empty_heap = first.and_then(|first| first.heap_rules().and(first.heap(0)));
            self.first = at;
        } else if self.first.checked_add(count as i128) != Some(at) {
            self.variable = None;
            return Ok(());
        }
        self.empty_heap.take_if(|empty| {
            let Member::Built(position) = member else { return false };
            let heap = u64::try_from(at).ok().and_then(|size| empty.heap(size));
            heap.is_none_or(|heap| position.components() != [heap])
        });
        if let Some(nimber) = row.number().filter(|_| !self.partizan && self.nimbers.len() == count)
        {
            self.lease.push(&mut self.nimbers, nimber)?;
        }
        self.lease.push(&mut self.outcomes, row.outcome as u8)
    }

    pub(super) fn pattern(self, options: &TableOptions, cx: &Context) -> Result<Option<Pattern>> {
        let (Some(variable), count @ 1..) = (&self.variable, self.outcomes.len()) else {
            return Ok(None);
        };
        let last = self.first + (count as i128 - 1);
        let pattern = |status, found: Option<Period>, origin: i128, outcomes_only| Pattern {
            status,
            period: found.map(|found| found.period),
            preperiod: found.map(|found| origin + i128::from(found.preperiod)),
            saltus: found.map(|found| found.saltus),
            variable: variable.clone(),
            last,
            outcomes_only,
        };
        let seen =
            if self.nimbers.len() == count { observe(&self.nimbers, cx.meter)? } else { None };
        if options.play == Play::Normal
            && let proved @ Some(_) = self.proof(last, seen.is_some(), cx.meter)?
        {
            return Ok(Some(pattern(PeriodStatus::Proved, proved, 0, false)));
        }
        let of_outcomes = seen.is_none() && (self.partizan || options.show != Show::Value);
        let outcomes = if of_outcomes { observe(&self.outcomes, cx.meter)? } else { None };
        let outcomes = outcomes.filter(|found| found.saltus == 0);
        let found = seen.or(outcomes);
        let status = if found.is_some() { PeriodStatus::Observed } else { PeriodStatus::None };
        Ok(Some(pattern(status, found, self.first, outcomes.is_some() || self.partizan)))
    }

    /// The period that the heap engine proves, from the table's own heaps if they look `periodic`,
    /// and otherwise with little work.
    fn proof(&self, last: i128, periodic: bool, meter: &Meter) -> Result<Option<Period>> {
        let Some(rules) = self.empty_heap.as_ref().and_then(|empty| empty.heap_rules()) else {
            return Ok(None);
        };
        let last = last as u64;
        let at_hand = rules.way(last) == Way::Sequence;
        let mut sequence = Sequence::new(rules, meter);
        if periodic && at_hand {
            sequence.reach(last, meter)?;
        }
        let further = last.saturating_mul(2).max(HEAPS_FOR_PROOF);
        meter.attempt(STEPS_FOR_PROOF, || sequence.reach(further, meter))?;
        Ok(sequence.proof().map(|proof| proof.period))
    }
}
