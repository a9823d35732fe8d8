//! Going through the members of a family, for tables, counts and checks.

use std::borrow::Cow;

use crate::engine::heaps::HeapTheory;
use crate::engine::plan::{self, Need};
use crate::error::Result;
use crate::position::{Component, Position};
use crate::rules::{Family, Formula, Setting, nimber_of};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::value::{Outcome, Play};

/// How many components are announced to their rulesets at a time, or read from a nim-sequence.
const BATCH: usize = 1 << 13;

/// Roughly what a component costs while it waits in a batch.
const BYTES_PER_COMPONENT: u64 = 256;

#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Built(&'a Position),
    /// A heap that counts as the Nim heap of its nimber, and is built only on request.
    Heap {
        like: &'a Component,
        size: u64,
        nimber: u64,
    },
}

impl<'a> Member<'a> {
    pub(super) fn position(self) -> Cow<'a, Position> {
        match self {
            Member::Built(position) => Cow::Borrowed(position),
            Member::Heap { like, size, .. } => {
                Cow::Owned(like.heap(size).map(Position::from).unwrap_or_default())
            }
        }
    }

    #[inline]
    pub(super) fn outcome(self, play: Play, cx: &mut Context) -> Result<Outcome> {
        match self {
            Member::Built(position) => Ok(plan::judge(position, play, cx)?.outcome),
            Member::Heap { nimber, .. } => {
                Ok(Outcome::from_mover_wins(nimber != u64::from(play == Play::Misere)))
            }
        }
    }
}

/// Visits the members of a family, after announcing each batch of them to its rulesets.
pub(super) fn each_prepared(
    family: &Family,
    need: Need,
    cx: &mut Context,
    mut each: impl FnMut(&Setting, Member, &mut Context) -> Visit,
) -> Result<()> {
    let meter = cx.meter;
    let (mut batch, mut components, mut lease) = (Vec::new(), 0, meter.lease());
    let (mut done, mut reported) = (0u64, meter.elapsed());
    let mut visit = |at: &Setting, member: Member, cx: &mut Context| -> Visit {
        let going = cx.tick(8).and_then(|()| finished(each(at, member, cx)));
        if !going.map_err(|error| error.after(format_args!("the family stopped at {at}")))? {
            return Err(Halt::ENOUGH);
        }
        done += 1;
        if done.is_multiple_of(1 << 10) && meter.report_is_due(&mut reported) {
            meter.report("positions of the family", done, None, &at.to_string());
        }
        Ok(())
    };
    let mut in_sequence = true;
    let listed = family.each_run(meter, |mut at, position, further| {
        if let ([like], Some(size), 1..) = (position.components(), at.last_size(), further)
            && in_sequence
            && batch.is_empty()
            && like.offered::<dyn HeapTheory>().is_some()
        {
            visit(&at, Member::Built(&position), cx)?;
            // Short runs come first, so that the first rows of a slow game are not held up.
            let sizes = size + 1..=size + further.min(size.saturating_add(16)).min(BATCH as u64);
            let nimbers = plan::heap_nimbers(like, sizes.clone(), need, cx);
            in_sequence = !nimbers.is_empty();
            for (size, &nimber) in sizes.zip(&nimbers) {
                at.set_last_size(size);
                visit(&at, Member::Heap { like, size, nimber }, cx)?;
            }
            return Ok(nimbers.len() as u64);
        }
        if batch.is_empty() && !plan::is_announced(position.components()) {
            return visit(&at, Member::Built(&position), cx).map(|()| 0);
        }
        components += position.components().len().max(1);
        batch.push((at, position));
        // A small memory budget is better spent on tables than on long batches.
        let bytes = components as u64 * BYTES_PER_COMPONENT;
        let roomy =
            components < 64 || bytes <= meter.memory_limit() / 16 && lease.resize(bytes).is_ok();
        if components >= BATCH || !roomy {
            components = 0;
            answer(&mut batch, need, cx, &mut visit)?;
        }
        Ok(0)
    });
    // Members that came before a faulty one are still answered.
    if finished(answer(&mut batch, need, cx, &mut visit))? { listed.map(drop) } else { Ok(()) }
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
pub(super) fn evaluate(formula: &Formula, at: &Setting, cx: &mut Context) -> Result<i128> {
    formula.value(at, cx.meter, &mut |position| nimber_of(position, cx))
}
