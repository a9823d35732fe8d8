//! The tables that the prover guesses from. They come from the engines, which never see its logic.

use super::model::{Model, Node};
use crate::budget::meter::Meter;
use crate::engine::plan::{self, Answered, Detail, Run};
use crate::error::{Error, Result};
use crate::logic::{Needs, Sample};
use crate::position::{Component, Position};
use crate::proof::{Search, Zone};
use crate::ruleset::context::{Context, Store};
use crate::value::{Outcome, Play, Player, Prospect};

/// The work of building and judging a position on its own.
const STEPS_PER_PART: u64 = 32;

impl Model {
    /// Looks for the losing positions, or for `nimbers` those of the sum with a Nim heap, in a
    /// numeration that `needs` allow. How far it gets owes nothing to earlier work.
    pub(crate) fn search(
        &self,
        nimbers: bool,
        needs: Needs,
        steps: u64,
        meter: &Meter,
    ) -> Result<Search> {
        let ground = if nimbers { &self.ground.beside_nim() } else { &self.ground };
        let tables = &mut Store::default();
        let cx = &mut Context::new(meter, tables);
        let tabulate = &mut |place: usize, zone: &Zone, side| {
            let arity = self.ground.arena.places[place].arity;
            let sample = Sample::new(arity + usize::from(nimbers), side, meter);
            let mut table = Table {
                model: self,
                node: &self.nodes[place],
                nimbers,
                sample,
                answered: Answered::default(),
            };
            table.fill(&mut Vec::new(), (zone, arity), cx).map(|()| table.sample)
        };
        Search::run(ground, needs, tabulate, steps, meter)
    }
}

impl Node {
    fn at(&self, numbers: &[u64]) -> Vec<Component> {
        let free = &mut numbers.iter().copied();
        self.parts.iter().map(|part| part.at(&part.arguments(free, |fixed| fixed))).collect()
    }
}

struct Table<'a> {
    model: &'a Model,
    node: &'a Node,
    nimbers: bool,
    sample: Sample,
    answered: Answered,
}

impl Table<'_> {
    /// Adds the positions whose first numbers are `numbers`.
    fn fill(
        &mut self,
        numbers: &mut Vec<u64>,
        (zone, arity): (&Zone, usize),
        cx: &mut Context,
    ) -> Result<()> {
        if numbers.len() == arity {
            let label = self.label(self.node.at(numbers), cx)?;
            return self.add(numbers, label);
        }
        let (mut next, last) = zone.next_values(numbers, self.sample.side).into_inner();
        let mut in_runs = numbers.len() + 1 == arity;
        while next <= last {
            numbers.push(next);
            let count = if in_runs { self.fill_run(numbers, last - next + 1, cx)? } else { 0 };
            in_runs &= count > 0;
            if count == 0 {
                self.fill(numbers, (zone, arity), cx)?;
            }
            next += count.max(1);
            numbers.pop();
        }
        cx.tick(1)
    }

    /// Adds some positions from `numbers` on along the last axis, if their game answers runs.
    fn fill_run(&mut self, numbers: &mut Vec<u64>, count: u64, cx: &mut Context) -> Result<u64> {
        let ([part], None, play) = (&self.node.parts[..], self.node.mover, self.model.play) else {
            return Ok(0);
        };
        if self.nimbers && play == Play::Misere {
            return Ok(0);
        }
        let first = part.arguments(&mut numbers.iter().copied(), |fixed| fixed);
        let steps = part
            .arguments(&mut (1..=numbers.len()).map(|axis| (axis == numbers.len()).into()), |_| 0);
        let (like, detail) =
            (part.at(&first), if self.nimbers { Detail::Nimbers } else { Detail::Outcomes(play) });
        let mut answered = std::mem::take(&mut self.answered);
        answered.ask(
            &like,
            &Run { first: first.into(), steps: steps.into(), count },
            count,
            detail,
            cx,
        );
        cx.tick(STEPS_PER_PART + answered.count)?;
        let axis = numbers.len() - 1;
        let (start, zeros) = (numbers[axis], answered.losing.iter().map(|&place| (place, 0)));
        for (place, label) in (0..).zip(answered.nimbers.iter().copied()).chain(zeros) {
            numbers[axis] = start + place;
            self.add(numbers, label)?;
        }
        self.answered = answered;
        Ok(self.answered.count)
    }

    fn add(&mut self, numbers: &mut Vec<u64>, label: u64) -> Result<()> {
        if !self.nimbers {
            return if label == 0 { self.sample.add(numbers) } else { Ok(()) };
        }
        numbers.push(label);
        self.sample.add(numbers).map(|()| _ = numbers.pop())
    }

    /// The nimber, or else a number that is 0 exactly if the player to move loses.
    fn label(&self, parts: Vec<Component>, cx: &mut Context) -> Result<u64> {
        cx.tick(STEPS_PER_PART * parts.len() as u64)?;
        let play = self.model.play;
        let wins = match self.node.mover {
            _ if self.nimbers && play == Play::Misere => {
                return Ok(plan::genus(&parts, cx)?.misere_nimber());
            }
            _ if self.nimbers => {
                return plan::value(&parts, cx)?
                    .nimber()
                    .ok_or_else(|| Error::limit("play can cycle"));
            }
            mover if self.model.has_endings() => {
                let verdict = plan::judge(&Position::listing(parts), play, cx)?;
                verdict.prospect(mover.unwrap_or(Player::Left)) == Prospect::Win
            }
            Some(mover) => {
                plan::judge_start(&parts, mover, play, cx)?.prospect(mover)
                    == crate::value::Prospect::Win
            }
            None => plan::judge(&Position::listing(parts), play, cx)?.outcome != Outcome::P,
        };
        Ok(wins.into())
    }
}
