//! Runs compiled expressions, exactly and without allocating.

use smallvec::{SmallVec, smallvec};

use super::arithmetic::{Fold, apply, holds};
use super::code::{Item, List, Loop, Number, NumberKind, Slot, Test};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::position::Position;
use crate::ruleset::moves::{Halt, Visit, finished};
use crate::syntax::tree::Operator;

/// Gives the nimber of a position, for `nimber(...)`.
pub(crate) type Oracle<'a> = dyn FnMut(&Position) -> Result<u64> + 'a;

pub(super) struct Machine<'a> {
    pub(super) slots: SmallVec<[i128; 8]>,
    /// The arguments that a pattern is matching. The slot of a run says which of them it holds.
    pub(super) matched: SmallVec<[u64; 8]>,
    pub(super) meter: &'a Meter,
    pub(super) registry: &'a Registry,
    pub(super) oracle: Option<&'a mut Oracle<'a>>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(registry: &'a Registry, meter: &'a Meter, slots: usize) -> Machine<'a> {
        let (slots, matched) = (smallvec![0; slots], SmallVec::new());
        Machine { slots, matched, meter, registry, oracle: None }
    }

    pub(super) fn set_run(&mut self, slot: Slot, run: std::ops::Range<usize>) {
        self.slots[slot] = (run.start as i128) << 64 | run.end as i128;
    }

    pub(super) fn run_bounds(&self, slot: Slot) -> std::ops::Range<usize> {
        (self.slots[slot] >> 64) as usize..self.slots[slot] as u64 as usize
    }

    #[inline(always)]
    pub(super) fn number(&mut self, code: &Number) -> Result<i128> {
        match code.kind {
            NumberKind::Constant(value) => Ok(value),
            NumberKind::Variable(slot) => Ok(self.slots[slot]),
            NumberKind::Arithmetic(..) | NumberKind::Comparison(..) => self.operators(code),
            _ => self.compound(code).map_err(|error| error.at(code.span.clone())),
        }
    }

    /// The commonest nodes, apart from the rest so that their call costs little.
    fn operators(&mut self, code: &Number) -> Result<i128> {
        match &code.kind {
            NumberKind::Arithmetic(first, rest) => {
                let mut value = self.number(first)?;
                for (operator, operand) in rest {
                    let result = apply(*operator, value, self.number(operand)?);
                    value = result.map_err(|error| error.at(code.span.clone()))?;
                }
                Ok(value)
            }
            NumberKind::Comparison(first, tests) => {
                let mut left = self.number(first)?;
                for test in tests {
                    let passed = match test {
                        Test::Against(relation, operand) => {
                            let right = self.number(operand)?;
                            holds(*relation, std::mem::replace(&mut left, right), right)
                        }
                        Test::Among(wanted, list) => self.contains(list, left)? == *wanted,
                    };
                    if !passed {
                        return Ok(0);
                    }
                }
                Ok(1)
            }
            _ => self.compound(code),
        }
    }

    #[inline(never)]
    fn compound(&mut self, code: &Number) -> Result<i128> {
        Ok(match &code.kind {
            NumberKind::Not(operand) => (self.number(operand)? == 0).into(),
            NumberKind::And(operands) => self.first_with_truth(operands, false)?,
            NumberKind::Or(operands) => self.first_with_truth(operands, true)?,
            NumberKind::Choice(parts) => {
                let chosen = if self.number(&parts[0])? != 0 { 1 } else { 2 };
                self.number(&parts[chosen])?
            }
            NumberKind::Function(function, operand) => function.of(self.number(operand)?)?,
            NumberKind::Fold(fold, list) => self.fold(*fold, list)?,
            NumberKind::Length(list) => self.length(list)?,
            NumberKind::Item(list, index) => self.number(index).and_then(|i| self.item(list, i))?,
            NumberKind::SameItems(lists) => self.same_items(&lists[0], &lists[1])?.into(),
            NumberKind::Nimber(terms) => {
                let position = self.position(terms)?;
                let oracle = self.oracle.as_mut().expect("`nimber` compiles only with an oracle");
                oracle(&position)?.into()
            }
            _ => self.number(code)?,
        })
    }

    fn first_with_truth(&mut self, operands: &[Number], wanted: bool) -> Result<i128> {
        let mut value = 0;
        for operand in operands {
            value = self.number(operand)?;
            if (value != 0) == wanted {
                break;
            }
        }
        Ok(value)
    }

    fn fold(&mut self, fold: Fold, list: &List) -> Result<i128> {
        let mut result = fold.of_nothing();
        finished(self.each(list, &mut |_: &mut Self, item| {
            let next = fold.step(result.unwrap_or(item), item)?;
            result = Some(next);
            if fold.is_decided(next) { Err(Halt::ENOUGH) } else { Ok(()) }
        }))?;
        result.ok_or_else(|| Error::input("an empty list has no least or greatest item"))
    }

    fn length(&mut self, list: &List) -> Result<i128> {
        match list {
            List::Run(slot) => Ok(self.run_bounds(*slot).len() as i128),
            List::Range(low, high) => match (self.number(low)?, self.number(high)?) {
                (low, high) if high < low => Ok(0),
                (low, high) => apply(Operator::Add, apply(Operator::Subtract, high, low)?, 1),
            },
            _ => {
                let mut count = 0;
                let counting = self.each(list, &mut |_: &mut Self, _| {
                    count += 1;
                    Ok(())
                });
                finished(counting).map(|_| count)
            }
        }
    }

    #[inline(never)]
    fn contains(&mut self, list: &List, wanted: i128) -> Result<bool> {
        match list {
            List::Range(low, high) => {
                Ok((self.number(low)?..=self.number(high)?).contains(&wanted))
            }
            _ => Ok(self.find(list, |item| item == wanted)?.is_some()),
        }
    }

    fn find(&mut self, list: &List, mut test: impl FnMut(i128) -> bool) -> Result<Option<i128>> {
        let mut found = None;
        finished(self.each(list, &mut |_: &mut Self, item| {
            found = test(item).then_some(item);
            if found.is_some() { Err(Halt::ENOUGH) } else { Ok(()) }
        }))?;
        Ok(found)
    }

    /// A negative index counts from the end.
    fn item(&mut self, list: &List, index: i128) -> Result<i128> {
        let length = self.length(list)?;
        let mut offset = if index < 0 { index + length } else { index };
        let item = match list {
            _ if !(0..length).contains(&offset) => None,
            List::Range(low, _) => Some(self.number(low)? + offset),
            List::Run(slot) => Some(self.matched[self.run_bounds(*slot)][offset as usize].into()),
            _ => self.find(list, |_| {
                offset -= 1;
                offset < 0
            })?,
        };
        item.ok_or_else(|| {
            Error::input(format!("index {index} is outside a list of {length} items"))
        })
    }

    fn same_items(&mut self, first: &List, second: &List) -> Result<bool> {
        let mut index = 0;
        Ok(self.length(first)? == self.length(second)?
            && finished(self.each(first, &mut |machine: &mut Self, item| {
                index += 1;
                if machine.item(second, index - 1)? == item { Ok(()) } else { Err(Halt::ENOUGH) }
            }))?)
    }

    /// Passes each item of `list` to `take`.
    pub(super) fn each<F>(&mut self, list: &List, take: &mut F) -> Visit
    where
        F: FnMut(&mut Self, i128) -> Visit + ?Sized,
    {
        match list {
            List::Range(low, high) => {
                for item in self.number(low)?..=self.number(high)? {
                    self.meter.tick(1)?;
                    take(self, item)?;
                }
                Ok(())
            }
            List::Items(items) => self.each_of(items, take),
            List::Run(slot) => {
                let mut run = self.run_bounds(*slot);
                self.meter.tick(run.len() as u64)?;
                run.try_for_each(|index| take(self, self.matched[index].into()))
            }
            _ => self.each_composed(list, &mut |machine, item| take(machine, item)),
        }
    }

    #[inline]
    pub(super) fn each_of<F>(&mut self, items: &[Item], take: &mut F) -> Visit
    where
        F: FnMut(&mut Self, i128) -> Visit + ?Sized,
    {
        for item in items {
            match item {
                Item::One(number) => {
                    let number = self.number(number)?;
                    take(self, number)?;
                }
                Item::Spread(list) => self.each(list, take)?,
            }
        }
        Ok(())
    }

    fn each_composed(
        &mut self,
        list: &List,
        take: &mut dyn FnMut(&mut Self, i128) -> Visit,
    ) -> Visit {
        match list {
            List::Comprehension(item, loops) => self.loops(loops, &mut |machine: &mut Self| {
                let item = machine.number(item)?;
                take(machine, item)
            }),
            List::Choice(test, lists) => {
                let chosen = usize::from(self.number(test)? == 0);
                self.each(&lists[chosen], take)
            }
            List::Or(lists) => {
                for list in lists {
                    if self.length(list)? > 0 {
                        return self.each(list, take);
                    }
                }
                Ok(())
            }
            _ => self.each(list, take),
        }
    }

    /// Runs `body` for each binding of the loops' variables, the first `for` outermost.
    #[inline]
    pub(super) fn loops<F>(&mut self, mut loops: &[Loop], body: &mut F) -> Visit
    where
        F: FnMut(&mut Self) -> Visit,
    {
        while let Some((first, rest)) = loops.split_first() {
            match first {
                Loop::If(test) if self.number(test)? == 0 => return Ok(()),
                Loop::If(_) => loops = rest,
                Loop::For(slot, list) => return self.repeat(*slot, list, rest, body),
            }
        }
        body(self)
    }

    fn repeat<F>(&mut self, slot: Slot, list: &List, inner: &[Loop], body: &mut F) -> Visit
    where
        F: FnMut(&mut Self) -> Visit,
    {
        if let List::Items(items) = list {
            self.meter.tick(items.len() as u64)?;
        }
        // Going through `dyn` ends the chain of closure types that nested loops would make.
        let take: &mut dyn FnMut(&mut Self, i128) -> Visit = &mut |machine, value| {
            machine.slots[slot] = value;
            machine.loops(inner, body)
        };
        self.each(list, take)
    }
}
