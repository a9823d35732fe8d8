//! Going through the members of a family, for tables, counts and checks.

use crate::engine::plan::{self, Need};
use crate::error::{Error, Result};
use crate::position::Position;
use crate::rules::{Family, Formula, Setting};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::text::abridged;

/// How many components are announced to their rulesets at a time.
const BATCH: usize = 1 << 13;

/// Roughly what a component costs while it waits in a batch.
const BYTES_PER_COMPONENT: u64 = 256;

/// Visits the members of a family, after announcing each batch of them to its rulesets.
pub(super) fn each_prepared(
    family: &Family,
    need: Need,
    cx: &mut Context,
    mut each: impl FnMut(&Setting, &Position, &mut Context) -> Visit,
) -> Result<()> {
    let meter = cx.meter;
    let (mut batch, mut components, mut lease) = (Vec::new(), 0, meter.lease());
    let (mut done, mut reported) = (0u64, meter.elapsed());
    let mut answer = |batch: &mut Vec<(Setting, Position)>| -> Visit {
        if batch.len() > 1 {
            plan::prepare(batch.iter().flat_map(|(_, member)| member.components()), need, cx)?;
        }
        for (at, position) in batch.drain(..) {
            let going = cx.tick(8).and_then(|()| finished(each(&at, &position, cx)));
            if !going.map_err(|error| error.after(format_args!("the family stopped at {at}")))? {
                return Err(Halt::ENOUGH);
            }
            done += 1;
            if done.is_multiple_of(1 << 10) && meter.report_is_due(&mut reported) {
                meter.report("positions of the family", done, None, &at.to_string());
            }
        }
        Ok(())
    };
    let listed = family.each_member(meter, |at, position| {
        let announced = !batch.is_empty() || plan::is_announced(position.components());
        components += position.components().len().max(1);
        batch.push((at, position));
        // A small memory budget is better spent on tables than on long batches.
        let bytes = components as u64 * BYTES_PER_COMPONENT;
        let roomy =
            components < 64 || bytes <= meter.memory_limit() / 16 && lease.resize(bytes).is_ok();
        if announced && components < BATCH && roomy {
            return Ok(());
        }
        components = 0;
        answer(&mut batch)
    });
    // Members that came before a faulty one are still answered.
    if finished(answer(&mut batch))? { listed.map(drop) } else { Ok(()) }
}

/// The value of `formula` at one member.
pub(super) fn evaluate(formula: &Formula, at: &Setting, cx: &mut Context) -> Result<i128> {
    formula.value(at, cx.meter, &mut |position| {
        let found = plan::value(position.components(), cx)?;
        let none = || {
            Error::input(format!(
                "{} has no nimber: its value is {}",
                abridged(position, 200),
                abridged(&found, 200)
            ))
        };
        found.nimber().ok_or_else(none)
    })
}
