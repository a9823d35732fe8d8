//! Going through the members of a family, for tables, counts and checks.

use std::borrow::Cow;

use crate::engine::heaps::HeapTheory;
use crate::engine::plan::{self, Answered, Detail, InRuns, Need, Run};
use crate::error::Result;
use crate::position::{Component, Position};
use crate::rules::{Evaluate, Family, Next, Setting, nimber_of};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::{Outcome, Play};

/// How many components are announced to their rulesets at a time, or answered as a run.
const BATCH: usize = 1 << 13;

/// Roughly what a component costs while it waits in a batch.
const BYTES_PER_COMPONENT: u64 = 256;

/// The work between looks at the clock, to see whether progress should be reported.
const STEPS_PER_LOOK: u64 = 1 << 13;

#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Built(&'a Position),
    /// One that was answered with the rest of its run, and is built only on request.
    InRun {
        like: &'a Component,
        run: &'a Run,
        place: u64,
        outcome: Outcome,
        nimber: Option<u64>,
    },
}

impl<'a> Member<'a> {
    pub(super) fn position(self) -> Cow<'a, Position> {
        match self {
            Member::Built(position) => Cow::Borrowed(position),
            Member::InRun { like, run, place, .. } => {
                Cow::Owned(run.member(like, place).map(Position::from).unwrap_or_default())
            }
        }
    }

    #[inline]
    pub(super) fn outcome(self, play: Play, cx: &mut Context) -> Result<Outcome> {
        match self {
            Member::Built(position) => Ok(plan::judge(position, play, cx)?.outcome),
            Member::InRun { outcome, .. } => Ok(outcome),
        }
    }
}

/// What a visit of a family wants of the members. A bare [`Need`] wants all that a row shows.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    detail: Detail,
    only_losing: bool,
    /// The visit ends after this many rows.
    rows: u64,
    /// Whether some members give no row.
    filtered: bool,
}

impl Wanted {
    /// Who wins, and no nimber. If `only` P-positions matter, some N-positions may be passed over.
    pub(super) fn outcomes(play: Play, only: Option<Outcome>) -> Wanted {
        let (detail, only_losing) = (Detail::Outcomes(play), only == Some(Outcome::P));
        Wanted { detail, only_losing, rows: u64::MAX, filtered: false }
    }

    /// Holds back the work on members that may lie beyond the last row.
    pub(super) fn up_to(self, rows: Option<u64>, filtered: bool) -> Wanted {
        Wanted { rows: rows.unwrap_or(u64::MAX), filtered, ..self }
    }

    /// How many members may be worked on together, after `done`. Where rows are rare, one at a time
    /// would be slow, so up to a sixteenth of the members may be answered in vain.
    fn ahead(&self, done: u64) -> u64 {
        self.rows.saturating_sub(done).max(if self.filtered { done / 16 } else { 0 }).max(1)
    }
}

impl From<Need> for Wanted {
    fn from(need: Need) -> Wanted {
        let detail = match need {
            Need::Nimbers => Detail::Nimbers,
            Need::Outcomes(Play::Normal) => Detail::CheapNimbers,
            Need::Outcomes(play) => Detail::Outcomes(play),
        };
        Wanted { detail, only_losing: false, rows: u64::MAX, filtered: false }
    }
}

/// Answers the members of a family a run at a time, for as long as their game can.
struct Runs {
    wanted: Wanted,
    /// A position of the family's game, if that is the same throughout and takes any run.
    like: Option<Component>,
    answered: Answered,
    /// How many members were answered, and how many of those were passed over.
    done: u64,
    passed_over: u64,
}

impl Runs {
    /// Visits the first members of the run that starts at `next`, and says how many.
    fn visit(
        &mut self,
        next: &mut Next,
        ahead: u64,
        cx: &mut Context,
        visit: &mut impl FnMut(&Setting, Member, &mut Context) -> Visit,
    ) -> Result<u64, Halt> {
        let Runs { wanted, like: Some(like), answered, .. } = self else { return Ok(0) };
        let Some(mut run) = next.run().filter(|_| !answered.is_last) else { return Ok(0) };
        run.count = run.count.min(ahead);
        // Short runs come first, so that the first rows of a slow game are not held up.
        let most = self.done.saturating_add(16).min(BATCH as u64);
        answered.ask(like, &run, most, wanted.detail, cx);
        let (at, normal) = (&mut next.at, wanted.detail.play() == Play::Normal);
        let first = at.values().last().copied().unwrap_or(0);
        let mut visit = |place: u64, outcome, nimber| {
            at.set_last(first + i128::from(place));
            visit(at, Member::InRun { like, run: &run, place, outcome, nimber }, cx)
        };
        let zero = normal.then_some(0);
        if !answered.nimbers.is_empty() {
            for (place, &nimber) in (0..).zip(&answered.nimbers) {
                visit(place, Outcome::from_mover_wins(nimber != 0), Some(nimber))?;
            }
        } else if wanted.only_losing {
            answered.losing.iter().try_for_each(|&place| visit(place, Outcome::P, zero))?;
            self.passed_over += answered.count - answered.losing.len() as u64;
        } else {
            let mut losing = answered.losing.iter().peekable();
            (0..answered.count).try_for_each(|place| match losing.next_if_eq(&&place) {
                Some(_) => visit(place, Outcome::P, zero),
                None => visit(place, Outcome::N, None),
            })?;
        }
        self.done += answered.count;
        Ok(answered.count)
    }
}

/// Visits the members of a family, after announcing each batch of them to its rulesets. Gives the
/// number of N-positions that were passed over.
pub(super) fn each_prepared(
    family: &Family,
    wanted: impl Into<Wanted>,
    cx: &mut Context,
    mut each: impl FnMut(&Setting, Member, &mut Context) -> Visit,
) -> Result<u64> {
    let (meter, wanted) = (cx.meter, wanted.into());
    let need = wanted.detail.need();
    let (mut batch, mut components, mut lease) = (Vec::new(), 0, meter.lease());
    let mut visit = |at: &Setting, member: Member, cx: &mut Context| -> Visit {
        let going = cx.tick(8).and_then(|()| finished(each(at, member, cx)));
        if going
            .map_err(|error| error.after(format_args!("the family stopped at {}", at.brief())))?
        {
            Ok(())
        } else {
            Err(Halt::ENOUGH)
        }
    };
    let mut runs =
        Runs { wanted, like: None, answered: Answered::default(), done: 0, passed_over: 0 };
    let (mut built, mut looked, mut reported) = (0, meter.steps(), meter.elapsed());
    let listed = family.each_run(meter, |next| {
        if meter.steps() - looked >= STEPS_PER_LOOK {
            looked = meter.steps();
            if meter.report_is_due(&mut reported) {
                meter.report("positions of the family", built + runs.done, None, &next.at.brief());
            }
        }
        let ahead = wanted.ahead(built + runs.done - batch.len() as u64);
        if let taken @ 1.. = runs.visit(next, ahead, cx, &mut visit)? {
            return Ok(taken);
        }
        let position = next.position()?;
        if let ([like], true) = (position.components(), batch.is_empty() && !runs.answered.is_last)
            && runs.like.is_none()
        {
            let takes_any = like.offered::<dyn InRuns>().is_some_and(InRuns::takes_runs);
            // A heap game's parameters may change from one run to the next.
            if takes_any && next.is_one_call()
                || like.offered::<dyn HeapTheory>().is_some() && next.starts_heaps()
            {
                runs.like = Some(like.clone());
                let taken = runs.visit(next, ahead, cx, &mut visit)?;
                runs.like.take_if(|_| !takes_any);
                if taken > 0 {
                    return Ok(taken);
                }
            }
        }
        built += 1;
        let at = &next.at;
        if batch.is_empty() && !plan::is_announced(position.components()) {
            return visit(at, Member::Built(&position), cx).map(|()| 1);
        }
        components += position.components().len().max(1);
        batch.push((at.clone(), position));
        // A small memory budget is better spent on tables than on long batches.
        let bytes = components as u64 * BYTES_PER_COMPONENT;
        let roomy =
            components < 64 || bytes <= meter.memory_limit() / 16 && lease.resize(bytes).is_ok();
        if components >= BATCH || batch.len() as u64 >= ahead || !roomy {
            components = 0;
            answer(&mut batch, need, cx, &mut visit)?;
        }
        Ok(1)
    });
    // Members that came before a faulty one are still answered.
    if finished(answer(&mut batch, need, cx, &mut visit))? {
        listed?;
    }
    Ok(runs.passed_over)
}

fn answer(
    batch: &mut Vec<(Setting, Position)>,
    need: Need,
    cx: &mut Context,
    visit: &mut impl FnMut(&Setting, Member, &mut Context) -> Visit,
) -> Visit {
    if batch.len() > 1 {
        plan::prepare(batch.iter().flat_map(|(_, member)| member.components()), need, cx)?;
    }
    batch.drain(..).try_for_each(|(at, position)| visit(&at, Member::Built(&position), cx))
}

/// The value of `formula` at one member.
pub(super) fn evaluate<F: Evaluate>(
    formula: &F,
    at: &Setting,
    cx: &mut Context,
) -> Result<F::Value> {
    formula.value(at, cx.meter, &mut |position| nimber_of(position, cx))
}
