//! The period of a table with one variable.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::Serialize;

use super::{Row, Show, TableOptions};
use crate::budget::meter::{Lease, Meter};
use crate::engine::heap::{FEWEST_OBSERVED, Period, Sequence, Way, observe};
use crate::error::Result;
use crate::position::Component;
use crate::query::members::Member;
use crate::query::period::PeriodStatus;
use crate::query::prove::proved_period;
use crate::rules::{Family, STEPS_UNASKED};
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
    /// What repeats, or does not: `nimbers`, `misere_nimbers`, `genera`, `values` (some of which
    /// are no nimbers), `outcomes`, `remotenesses`, `temperatures`, or `entries` (what is shown, and
    /// outcomes where play can cycle).
    pub of: &'static str,
    /// Whether the table shows only outcomes, of which the nimbers tell more.
    #[serde(skip)]
    pub(crate) behind_outcomes: bool,
    /// Whether the rows are too few to show anything.
    #[serde(skip)]
    pub(crate) too_few: bool,
    /// For a picture of partizan values, which shows their outcomes.
    #[serde(skip)]
    pub(crate) pictured: Option<Box<Pattern>>,
}

/// Keeps what a pattern needs of the rows.
pub(super) struct Tracker {
    /// `None` once the rows are known to be no sequence.
    variable: Option<String>,
    first: i128,
    outcomes: Vec<u8>,
    /// For each row its nimber, or a hash of what is shown instead, as far as every row has had one.
    entries: Vec<u64>,
    /// What the entries are, as [`Pattern::of`] says it.
    of: &'static str,
    /// Whether the table shows more than the outcome for every position.
    valued: bool,
    genera: bool,
    show: Show,
    /// The empty heap of a game in the heap engine, while each row is the heap of its variable.
    empty_heap: Option<Component>,
    /// Whether the family goes on as its rows begin, and a proved period would be that of the table.
    bare: bool,
    partizan: bool,
    lease: Lease,
}

impl Tracker {
    pub(super) fn new(family: &Family, options: &TableOptions, meter: &Meter) -> Tracker {
        let (partizan, normal) = (family.may_be_partizan(), options.play == Play::Normal);
        let valued = options.show == Show::Value
            && options.only.is_none()
            && (normal || !partizan)
            && !family.may_have_endings();
        let measured =
            matches!(options.show, Show::Remoteness | Show::Temperature) && options.only.is_none();
        Tracker {
            variable: family.variables().first().filter(|_| family.variables().len() == 1).cloned(),
            first: 0,
            outcomes: Vec::new(),
            entries: Vec::new(),
            of: match (normal, partizan) {
                _ if measured && options.show == Show::Remoteness => "remotenesses",
                _ if measured => "temperatures",
                (true, false) => "nimbers",
                (true, true) => "values",
                (false, _) if valued && options.spell_genus => "genera",
                (false, _) => "misere_nimbers",
            },
            valued: valued || measured,
            show: options.show,
            genera: valued && options.spell_genus,
            empty_heap: None,
            bare: family.is_bare() && !measured,
            partizan,
            lease: meter.lease(),
        }
    }

    pub(super) fn note(&mut self, row: &Row, member: Member) -> Result<()> {
        if self.variable.is_none() {
            return Ok(());
        }
        let Some(&[at]) = row.at.numbers() else {
            self.variable = None;
            return Ok(());
        };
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
        if self.entries.len() == count
            && let Some(entry) = self.entry(row)
        {
            self.lease.push(&mut self.entries, entry)?;
        }
        self.lease.push(&mut self.outcomes, row.outcome as u8)
    }

    /// A hash stands for a value, since a long table cannot keep the values that it has written.
    fn entry(&mut self, row: &Row) -> Option<u64> {
        let hash = BuildHasherDefault::<DefaultHasher>::new();
        if self.valued && self.show != Show::Value {
            if row.remoteness.is_none() && row.temperature.is_none() {
                self.of = "entries";
            }
            let outcome = row.temperature.is_none().then_some(row.outcome);
            return row.remoteness.or_else(|| Some(hash.hash_one((outcome, &row.temperature))));
        }
        match row.number() {
            Some(nimber) if !self.partizan && !self.genera => return Some(nimber),
            _ if !self.valued => return None,
            None if row.value.is_some() => self.of = "values",
            None => self.of = "entries",
            Some(_) => {}
        }
        Some(hash.hash_one((row.outcome, &row.value, &row.genus)))
    }

    pub(super) fn pattern(
        self,
        family: &Family,
        options: &TableOptions,
        cx: &Context,
    ) -> Result<Option<Pattern>> {
        let kept = |&outcome: &u8| options.only.is_none_or(|only| only as u8 == outcome);
        let (Some(variable), true) = (&self.variable, self.outcomes.iter().any(kept)) else {
            return Ok(None);
        };
        let count = self.outcomes.len();
        let last = self.first + (count as i128 - 1);
        let pattern = |of, found: Option<Period>, proved| {
            let origin = if proved { 0 } else { self.first };
            Pattern {
                status: match found {
                    Some(_) if proved => PeriodStatus::Proved,
                    Some(_) => PeriodStatus::Observed,
                    None => PeriodStatus::None,
                },
                period: found.map(|found| found.period),
                preperiod: found.map(|found| origin + i128::from(found.preperiod)),
                saltus: found.map(|found| found.saltus),
                variable: variable.clone(),
                last,
                outcomes_only: of == "outcomes" && (found.is_some() || self.partizan),
                of,
                behind_outcomes: of != "outcomes" && options.show != Show::Value && !self.valued,
                too_few: count <= 3 || (!proved && count < FEWEST_OBSERVED),
                pictured: None,
            }
        };
        // A pattern that shows is worth a try at a proof.
        let at_best = |of: &'static str, seen: Option<Period>| -> Result<Pattern> {
            let is_provable = seen.is_some() && (of == "outcomes" || of.ends_with("nimbers"));
            let unending = if is_provable { family.unending(cx.meter)? } else { None };
            let prove = |family| {
                proved_period(
                    &family,
                    (options.play, of != "outcomes"),
                    2 * STEPS_UNASKED,
                    cx.meter,
                )
            };
            let proved = unending.map(prove).transpose()?.flatten().filter(|_| self.first >= 0);
            Ok(pattern(of, proved.or(seen), proved.is_some()))
        };
        let of_outcomes = || {
            at_best(
                "outcomes",
                observe(&self.outcomes, cx.meter)?.filter(|found| found.saltus == 0),
            )
        };
        let whole = self.entries.len() == count;
        let seen = if whole { observe(&self.entries, cx.meter)? } else { None };
        let are_numbers = self.of.ends_with("nimbers") || self.of == "remotenesses";
        let seen = seen.filter(|found| found.saltus == 0 || are_numbers);
        if options.play == Play::Normal
            && let proved @ Some(_) = self.proof(last, seen.is_some(), cx.meter)?
        {
            return Ok(Some(pattern("nimbers", proved, true)));
        }
        // Of a table that keeps some genera, the misère nimbers say nothing.
        if !self.valued && (seen.is_none() || options.spell_genus) {
            return of_outcomes().map(Some);
        }
        let pictured = self.partizan.then(of_outcomes).transpose()?.map(Box::new);
        Ok(Some(Pattern { pictured, ..at_best(self.of, seen)? }))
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
