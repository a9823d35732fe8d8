//! Goes through a family, and sees where its members form a [`Run`].

use std::ops::RangeInclusive;

use super::affine::{Condition, Reader};
use super::code::{Input, List, Loop, NumberKind, Reads, Slot, Term, TermKind};
use super::family::{Family, Setting, failed_at};
use super::machine::Machine;
use crate::budget::meter::Meter;
use crate::engine::plan::{Arguments, Run};
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::moves::{Halt, Visit, finished};

/// The next member of a family, which is not built until that is asked for.
pub(crate) struct Next<'a, 'm> {
    pub(crate) at: Setting,
    family: &'a Family,
    machine: &'a mut Machine<'m>,
    listed: Option<&'a Position>,
    /// The last variable, and how many further members differ only in that it counts up.
    further: Option<(Slot, u64)>,
}

impl Next<'_, '_> {
    pub(crate) fn position(&mut self) -> Result<Position> {
        match self.listed {
            Some(position) => Ok(position.clone()),
            None => self
                .machine
                .position(&self.family.terms)
                .map_err(|error| failed_at(error, &self.at)),
        }
    }

    /// Whether every member is one call of a game, with a number for each argument.
    pub(crate) fn is_one_call(&self) -> bool {
        call(&self.family.terms)
            .is_some_and(|(inputs, _)| inputs.iter().all(|it| it.number().is_some()))
    }

    /// Whether this starts a run of heaps that count up by 1.
    pub(crate) fn starts_heaps(&mut self) -> bool {
        self.further.is_some_and(|(_, further)| further > 0)
            && self.run().is_some_and(|run| run.steps[..] == [1])
    }

    /// The longest run that starts here. There is none if an argument is at fault.
    pub(crate) fn run(&mut self) -> Option<Run> {
        let (inputs, parameters) = call(&self.family.terms)?;
        let further = self.further.filter(|(slot, _)| !parameters.meets(Reads::slot(*slot)));
        let (mut first, mut steps) = (Arguments::new(), Arguments::new());
        let mut count = further.map_or(0, |(_, further)| further).saturating_add(1);
        for input in inputs {
            let code = input.number()?;
            let argument = u64::try_from(self.machine.number(code).ok()?).ok()?;
            let step = match (further, &code.kind) {
                (Some((slot, _)), NumberKind::Variable(read)) => Some((slot == *read).into()),
                (Some((slot, 1..)), _) if code.reads.meets(Reads::slot(slot)) => {
                    let mut reader = Reader { machine: self.machine, unknowns: vec![slot] };
                    reader.linear(code).and_then(|form| form.factors[0].try_into().ok())
                }
                _ => Some(0),
            };
            let room = step.map_or(Some(0), |step| (u64::MAX - argument).checked_div(step));
            count = room.map_or(count, |room| count.min(room.saturating_add(1)));
            first.push(argument);
            steps.push(step.unwrap_or(0));
        }
        Some(Run { first, steps, count })
    }
}

/// The arguments of the one game that `terms` call, and what its parameters read.
fn call(terms: &[Term]) -> Option<(&[Input], Reads)> {
    let [Term { kind: TermKind::Call(_, lists, _), negated: false, .. }] = terms else {
        return None;
    };
    Some((&lists[1].inputs, lists[0].reads))
}

impl Family {
    /// Visits the members in loop order, and says whether `each` let it reach the end.
    pub(crate) fn each_member(
        &self,
        meter: &Meter,
        mut each: impl FnMut(Setting, Position) -> Visit,
    ) -> Result<bool> {
        self.each_run(meter, |next| each(next.at.clone(), next.position()?).map(|()| 1))
    }

    /// The same, but `each` may deal with more members of the [run](Next::run), and says how many.
    pub(crate) fn each_run(
        &self,
        meter: &Meter,
        mut each: impl FnMut(&mut Next) -> Result<u64, Halt>,
    ) -> Result<bool> {
        let (family, machine) = (self, &mut self.machine(meter));
        if let Some(members) = &self.listed {
            return finished(members.iter().try_for_each(|(at, position)| {
                meter.tick(1)?;
                let (at, listed) = (at.clone(), Some(position));
                each(&mut Next { at, family, machine, listed, further: None }).map(drop)
            }));
        }
        let mut member = |machine: &mut Machine, further| {
            each(&mut Next { at: self.setting(machine), family, machine, listed: None, further })
        };
        let last = self.loops.iter().rposition(|clause| !matches!(clause, Loop::If(_)));
        let visit = match self.loops.split_at(last.unwrap_or(0)) {
            (outer, [Loop::For(slot, List::Range(low, high)), tests @ ..]) => {
                machine.loops(outer, &mut |machine| {
                    let all = machine.number(low)?..=machine.number(high)?;
                    let Some(mut values) = passing(all.clone(), *slot, tests, machine) else {
                        let one = &mut |machine: &mut Machine| member(machine, None).map(drop);
                        return machine.loops(&self.loops[outer.len()..], one);
                    };
                    while let Some(value) = values.next() {
                        meter.tick(1)?;
                        machine.slots[*slot] = value;
                        let further = (*values.end()).min(u64::MAX.into()).saturating_sub(value);
                        let further = u64::try_from(further).unwrap_or(0);
                        let mark = machine.memory.mark();
                        if let taken @ 2.. = member(machine, Some((*slot, further)))? {
                            values.nth(taken as usize - 2);
                        }
                        machine.memory.release(mark);
                    }
                    Ok(())
                })
            }
            _ => machine.loops(&self.loops, &mut |machine| member(machine, None).map(drop)),
        };
        finished(visit).map_err(|error| error.within(&self.text))
    }
}

/// The values of a variable that pass the tests, if those are linear in it, as `x <= y <= z` is.
fn passing(
    values: RangeInclusive<i128>,
    slot: Slot,
    tests: &[Loop],
    machine: &mut Machine,
) -> Option<RangeInclusive<i128>> {
    if tests.is_empty() {
        return Some(values);
    }
    // A linear form is exact only so far.
    let [mut low, mut high] = [values.start(), values.end()].map(|&end| end);
    i64::try_from(low).and(i64::try_from(high)).ok()?;
    let mut reader = Reader { machine, unknowns: vec![slot] };
    for test in tests {
        let (Loop::If(test), true) = (test, low <= high) else { break };
        let cases = reader.cases(test).filter(|cases| cases.len() <= 1)?;
        high = if cases.is_empty() { low - 1 } else { high };
        for condition in cases.iter().flatten() {
            let Condition::NotNegative(form) = condition else { return None };
            match form.factors[0] {
                0 if form.constant >= 0 => {}
                0 => high = low - 1,
                factor @ 1.. => low = low.max(-form.constant.div_euclid(factor)),
                factor => high = high.min(form.constant.div_euclid(-factor)),
            }
        }
    }
    Some(low..=high)
}
