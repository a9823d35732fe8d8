//! Periods of what the heap engine does not compute: users' games, misère play, partizan outcomes.

use super::{Exception, PeriodOptions, PeriodStatus, Periodicity};
use crate::engine::heap::{Findings, Period, Plan, Summary, observe, survey};
use crate::engine::plan;
use crate::error::{Error, Result};
use crate::position::{Component, Position};
use crate::query::prove::proved_period;
use crate::rules::{Family, STEPS_UNASKED};
use crate::ruleset::context::Context;
use crate::value::{Outcome, Play};

/// Where a run stops unless it is told otherwise.
const USUAL_LAST_HEAP: u64 = 1000;

const STEPS_FOR_PROOF: u64 = 4 * STEPS_UNASKED;

const OUTCOMES: [Outcome; 5] = [Outcome::N, Outcome::P, Outcome::L, Outcome::R, Outcome::D];

/// A position for each size of one heap.
pub(super) struct Heaps {
    pub(super) name: String,
    /// With one variable, which is open.
    pub(super) family: Option<Family>,
    /// The empty heap, if the game is played on heaps alone.
    pub(super) empty: Option<Component>,
}

impl Heaps {
    /// Whether the game has outcomes, and no nimbers.
    fn has_only_outcomes(&self) -> bool {
        self.empty.is_none()
            && self.family.iter().any(|it| it.may_be_partizan() || it.may_have_endings())
    }

    /// The nimber of the convention, or else the index of the outcome.
    fn entry(&self, size: u64, play: Play, cx: &mut Context) -> Result<u64> {
        cx.tick(1)?;
        let position = match (&self.empty, &self.family) {
            (Some(empty), _) => empty.heap(size).map(Position::from),
            (_, family) => {
                family.as_ref().map(|it| it.member_at(&[size.into()], cx.meter)?.1).transpose()?
            }
        };
        let position = position
            .ok_or_else(|| Error::unsupported(format!("`{}` has no heap of {size}", self.name)))?;
        match play {
            _ if self.has_only_outcomes() => {
                let outcome = plan::judge(&position, play, cx)?.outcome;
                Ok(OUTCOMES.iter().position(|&it| it == outcome).unwrap_or_default() as u64)
            }
            Play::Normal => Ok(crate::engine::normal::nimber_of_sum(position.components(), cx)?),
            Play::Misere => Ok(plan::genus(position.components(), cx)?.misere_nimber()),
        }
    }

    fn entries(
        &self,
        last: u64,
        play: Play,
        cx: &mut Context,
    ) -> Result<(Vec<u32>, crate::budget::meter::Lease)> {
        let (mut entries, mut lease, mut reported) =
            (Vec::new(), cx.meter.lease(), cx.meter.elapsed());
        for size in 0..=last {
            let narrow = |entry: u64| {
                u32::try_from(entry)
                    .map_err(|_| Error::limit("the values no longer fit in 32 bits"))
            };
            let done = self
                .entry(size, play, cx)
                .and_then(narrow)
                .and_then(|entry| lease.push(&mut entries, entry));
            done.map_err(|error| error.after(format_args!("the run stopped at heap {size}")))?;
            if size % 16 == 0 && cx.meter.report_is_due(&mut reported) {
                cx.meter.report(&format!("heaps of {}", self.name), size, Some(last), "");
            }
        }
        Ok((entries, lease))
    }

    pub(super) fn tabulate(
        &self,
        options: &PeriodOptions,
        cx: &mut Context,
    ) -> Result<Periodicity> {
        if options.save.is_some() || options.window.is_some() {
            let error = Error::unsupported(format!(
                "a run of `{}` can be neither saved nor windowed",
                self.name
            ));
            return Err(error.with_hint(
                "that is for codes, subtraction games and Grundy's game, under normal play",
            ));
        }
        let (play, nimbers) = (options.play, !self.has_only_outcomes());
        let (entries, _lease) = self.entries(options.to.unwrap_or(USUAL_LAST_HEAP), play, cx)?;
        let mut findings = Findings {
            period: observe(&entries, cx.meter)?.filter(|seen| nimbers || seen.saltus == 0),
            theorem: None,
            summary: Summary::of(&entries, options.frequencies && nimbers, cx.meter)?,
            windowed: false,
        };
        // Misère play only exchanges the nimbers 0 and 1 of a subtraction game (Ferguson).
        if let Some(rules) =
            self.empty.iter().filter(|it| it.acts_as_nim_heap()).find_map(Component::heap_rules)
        {
            let normal = survey(&rules, Plan { frequencies: false, ..options.plan() }, cx.meter)?;
            (findings.period, findings.theorem) = (normal.period, normal.theorem);
        }
        // Values that still rise, and in no pattern, are not about to repeat.
        let is_bounded = findings.summary.max_heap <= findings.summary.last_heap / 2;
        let is_worth_trying = findings.theorem.is_none()
            && (is_bounded || findings.period.is_some() || entries.len() < 64);
        let family = self.family.as_ref().filter(|_| is_worth_trying);
        let proved = family
            .map(|it| proved_period(it, (play, nimbers), STEPS_FOR_PROOF, cx.meter))
            .transpose()?
            .flatten();
        findings.period = proved.or(findings.period);
        let mut answer = Periodicity::new(&self.name, play, findings);
        if proved.is_some() {
            (answer.status, answer.proof) =
                (PeriodStatus::Proved, Some("automata on the digits of the heap"));
        }
        if !nimbers {
            answer.p_positions =
                entries.iter().filter(|&&it| OUTCOMES[it as usize] == Outcome::P).count() as u64;
            (answer.of, answer.max_value, answer.max_heap, answer.value_sum) =
                ("outcomes", 0, 0, 0);
            let round = answer
                .preperiod
                .zip(answer.period)
                .and_then(|(from, period)| entries.get(from as usize..(from + period) as usize));
            answer.outcomes =
                round.map(|round| round.iter().map(|&it| OUTCOMES[it as usize]).collect());
        }
        Ok(answer)
    }

    /// The heaps before the preperiod at which the period, carried backwards, is wrong.
    pub(super) fn exceptions(
        &self,
        Period { preperiod, period, saltus }: Period,
        play: Play,
        cx: &mut Context,
    ) -> Result<Vec<Exception>> {
        let (mut found, mut lease) = (Vec::new(), cx.meter.lease());
        for heap in 0..preperiod {
            let (entry, rounds) =
                (self.entry(heap, play, cx)?, (preperiod - heap).div_ceil(period));
            if entry + rounds * saltus != self.entry(heap + rounds * period, play, cx)? {
                let nimber = (!self.has_only_outcomes()).then_some(entry);
                let outcome = nimber.map_or_else(
                    || OUTCOMES[entry as usize],
                    |it| Outcome::from_mover_wins(it != 0),
                );
                lease.push(&mut found, Exception { heap, nimber, outcome })?;
            }
        }
        Ok(found)
    }
}
