//! Sums of one game's heaps, solved in its quotient.

use hashbrown::HashMap;

use super::genus::{Exponents, Genus, trim};
use super::quotient::{
    Builder, Element, IDENTITY, Quotient, USUAL_MAX_ORDER, moves_passing, size_of_heap,
};
use crate::engine::heaps::HeapFilter;
use crate::engine::normal;
use crate::engine::plan::{Strategy, Turn, WinningSink};
use crate::error::{Error, Result};
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;
use crate::value::Method;

/// How far the quotient of one game has come.
#[derive(Default)]
struct Progress {
    builder: Option<Builder>,
    /// The most steps that have turned out too few.
    too_few: u64,
    /// Why more steps would not help.
    obstacle: Option<Error>,
}

/// By the game's empty heap, and the largest Nim heap that is taken in beside its own.
type Quotients = HashMap<(Component, u64), Progress>;

#[derive(Clone)]
pub(crate) struct HeapSum {
    empty: Component,
    /// The size of each component. One with no move counts as a heap of 0, whatever its game.
    pub(crate) sizes: Vec<u64>,
    pub(super) largest: u64,
    /// The quotient also takes in the Nim heaps up to this size.
    nim_heaps: u64,
}

impl HeapSum {
    /// `None` unless all the components with moves are heaps of one game.
    pub(super) fn of(components: &[Component]) -> Result<Option<HeapSum>> {
        let (mut empty, mut sizes) = (None, Vec::with_capacity(components.len()));
        for component in components {
            if !component.has_moves()? {
                sizes.push(0);
                continue;
            }
            empty = empty.or_else(|| component.heap(0));
            match empty.as_ref().and_then(|empty| size_of_heap(component, empty)) {
                Some(size) => sizes.push(size),
                None => return Ok(None),
            }
        }
        let largest = sizes.iter().copied().max().unwrap_or(0);
        Ok(empty.map(|empty| HeapSum { empty, sizes, largest, nim_heaps: 0 }))
    }

    /// The size of `heap`, if it is a heap of the sum's game.
    pub(crate) fn size_of(&self, heap: &Component) -> Option<u64> {
        size_of_heap(heap, &self.empty)
    }

    fn progress<T>(
        &self,
        cx: &mut Context,
        work: impl FnOnce(&mut Progress, &mut Context) -> T,
    ) -> T {
        let key = (self.empty.clone(), self.nim_heaps);
        cx.shared_table(|_| Quotients::new(), |all, cx| work(all.entry(key).or_default(), cx))
    }

    /// Whether the quotient covers the sum, after about `steps` more steps of work at most.
    pub(super) fn cover(&self, steps: u64, cx: &mut Context) -> Result<bool> {
        self.progress(cx, |Progress { builder, too_few, obstacle }, cx| {
            if builder.as_ref().is_some_and(|builder| builder.quotient.covers(self.largest)) {
                return Ok(true);
            }
            // Stopping loses the work so far, so a builder that has done much is given as much again.
            let mut live = builder.take_if(|builder| builder.can_grow());
            let steps = if live.is_some() { steps.max(too_few.saturating_mul(8)) } else { steps };
            if obstacle.is_some() || steps <= *too_few || cx.meter.afford(steps as f64).is_err() {
                *builder = live.or(builder.take());
                return Ok(false);
            }
            let meter = cx.meter;
            let reached = meter.attempt(steps, || {
                let mut reach = || match &mut live {
                    Some(live) => live.reach(self.largest, cx),
                    None => live
                        .insert(Builder::new(&self.empty, self.nim_heaps, USUAL_MAX_ORDER, meter)?)
                        .reach(self.largest, cx),
                };
                Ok(reach().map_err(|error| meter.afford(1.0).is_ok().then_some(error)))
            })?;
            *builder = live.or(builder.take());
            match reached {
                Some(Ok(())) => return Ok(true),
                Some(Err(Some(error))) => *obstacle = meter.check().map(|()| Some(error))?,
                _ => *too_few = steps,
            }
            Ok(false)
        })
    }

    /// Whether more steps could make the quotient cover the sum.
    pub(super) fn has_hope(&self, cx: &mut Context) -> bool {
        self.progress(cx, |progress, _| progress.obstacle.is_none())
    }

    /// Adds to the failure of a search how far the quotient got.
    pub(super) fn excuse(&self, error: Error, cx: &mut Context) -> Error {
        self.progress(cx, |Progress { builder, obstacle, .. }, _| {
            let Some(last) = builder.as_ref().map(|builder| builder.quotient.last_heap()) else {
                return error;
            };
            let why = obstacle.as_ref().map_or("no period was proved", Error::message);
            let with =
                if self.nim_heaps > 0 { ", with the Nim heaps that a genus needs," } else { "" };
            error.after(format_args!(
                "the misère quotient{with} was completed up to heap {last}, and then {why}"
            ))
        })
    }

    /// Lends the quotient, once it [covers](Self::cover) the sum, with the element of the sum.
    pub(crate) fn quotient<T>(
        &self,
        cx: &mut Context,
        work: impl FnOnce(&Quotient, Element, &mut Context) -> T,
    ) -> Result<T> {
        self.progress(cx, |progress, cx| {
            let quotient = progress.builder.as_ref().map(|builder| &builder.quotient);
            let quotient = quotient.filter(|quotient| quotient.covers(self.largest));
            let quotient = quotient.ok_or_else(|| Error::limit("the quotient was dropped"))?;
            let periodic = quotient.rests_on_period(self.largest);
            cx.rely_on(if periodic { Method::Period } else { Method::Search });
            Ok(work(quotient, quotient.product(IDENTITY, &self.sizes), cx))
        })
    }

    pub(super) fn is_lost(&self, cx: &mut Context) -> Result<bool> {
        self.quotient(cx, |quotient, sum, _| quotient.monoid.is_lost(sum))
    }

    /// The genus, from the quotient of the game's heaps together with enough Nim heaps.
    pub(super) fn genus(
        &mut self,
        components: &[Component],
        steps: u64,
        cx: &mut Context,
    ) -> Result<Option<Genus>> {
        self.nim_heaps = self.nim_heaps.max(3);
        while self.cover(steps, cx)? {
            if let Some(exponents) =
                self.quotient(cx, |quotient, sum, _| exponents(quotient, sum))?
            {
                return Ok(Some(Genus {
                    nimber: normal::nimber_of_sum(components, cx)?,
                    exponents,
                }));
            }
            self.nim_heaps = 2 * self.nim_heaps + 1;
        }
        Ok(None)
    }
}

impl Strategy for HeapSum {
    fn winning_moves(&self, turn: Turn, cx: &mut Context, sink: &mut WinningSink) -> Visit {
        self.quotient(cx, |quotient, _, cx| {
            let mut later = vec![IDENTITY; self.sizes.len() + 1];
            for (index, &size) in self.sizes.iter().enumerate().rev() {
                later[index] = quotient.product(later[index + 1], &[size]);
            }
            let mut earlier = IDENTITY;
            for (index, &size) in self.sizes.iter().enumerate().filter(|(_, size)| **size > 0) {
                let rest = quotient.monoid.times(earlier, later[index + 1]);
                let passes =
                    &mut |left: &[u64]| Ok(quotient.monoid.is_lost(quotient.product(rest, left)));
                let filter = &mut HeapFilter { passes, period: quotient.period };
                moves_passing(&turn.components[index], size, filter, cx, &mut |option| {
                    sink(index, option)
                })?;
                earlier = quotient.product(earlier, &[size]);
            }
            Ok(())
        })?
    }
}

/// `None` if an exponent is larger than the Nim heaps that the quotient has.
fn exponents(
    Quotient { monoid, nim_heaps, .. }: &Quotient,
    mut sum: Element,
) -> Option<Exponents<u64>> {
    let (mut exponents, mut visits) = (Exponents::new(), vec![0; monoid.order()]);
    // Twice round the cycle that adding heaps of 2 runs into, which shows the alternation.
    while visits[sum as usize] < 2 {
        visits[sum as usize] += 1;
        let balances = |&heap: &Element| monoid.is_lost(monoid.times(sum, heap));
        exponents.push(nim_heaps.iter().position(balances)? as u64);
        sum = monoid.times(sum, nim_heaps[2]);
    }
    trim(&mut exponents);
    Some(exponents)
}
