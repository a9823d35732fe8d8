//! The misère quotient of a heap game: its sums, up to what no other sum of its heaps can tell apart.

mod level;
mod monoid;
mod periodicity;
#[cfg(test)]
mod tests;
mod tower;

pub(crate) use monoid::{Element, IDENTITY, Monoid, Presentation};
use serde::Serialize;
use tower::{Heap, Options, Tower};

use crate::budget::meter::{Lease, Meter};
use crate::engine::heap::{MoveBounds, Period};
use crate::engine::heaps::{HeapFilter, HeapTheory};
use crate::engine::options::moves_where;
use crate::error::{Error, Result};
use crate::position::{Component, MoveSink};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Visit, finished};

/// The order at which a growing quotient is given up, unless the caller sets another. Many are
/// infinite, and the time to reach an order rises with its square or faster.
pub(crate) const USUAL_MAX_ORDER: usize = 4096;

/// The size of `heap`, if it is one heap of the game of `like`.
pub(super) fn size_of_heap(heap: &Component, like: &Component) -> Option<u64> {
    heap.heap(0)?;
    let size = heap.arguments().to_string().parse().ok()?;
    (like.heap(size)? == *heap).then_some(size)
}

/// Visits the moves of one heap that pass `filter`. Fails if a move leaves anything but smaller
/// heaps of its own game.
pub(super) fn moves_passing(
    heap: &Component,
    size: u64,
    filter: &mut HeapFilter,
    cx: &mut Context,
    sink: &mut MoveSink,
) -> Visit {
    if let Some(theory) = heap.offered::<dyn HeapTheory>()
        && theory.moves_passing(filter, cx, sink)?
    {
        return Ok(());
    }
    let smaller = |part: &Component| match size_of_heap(part, heap) {
        Some(left) if left < size => Ok(left),
        _ if !part.has_moves()? => Ok(0),
        _ => Err(Error::unsupported(format!(
            "a quotient needs moves that leave smaller heaps of the same game, and {} can leave {}",
            heap.brief(),
            part.brief()
        ))),
    };
    let passes = |parts: &[Component], cx: &mut Context| {
        cx.tick(16)?;
        (filter.passes)(&parts.iter().map(smaller).collect::<Result<Vec<u64>>>()?)
    };
    moves_where(heap, cx, passes, sink)
}

/// A heap at which the quotient grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct QuotientStage {
    /// The heap.
    pub heap: u64,
    /// The order of the quotient of the heaps up to it.
    pub order: usize,
    /// The size of that quotient's P-portion.
    pub p_size: usize,
}

/// The quotient of all the heaps completed so far.
pub(crate) struct Quotient {
    pub(crate) monoid: Monoid,
    /// The pretending function: the element of each heap.
    pub(crate) elements: Vec<Element>,
    /// The elements of the Nim heaps from 0 up that were taken in beside the game's own.
    pub(super) nim_heaps: Vec<Element>,
    /// The period of the pretending function, once proved. The quotient is then the whole game's.
    pub(crate) period: Option<Period>,
    pub(crate) growth: Vec<QuotientStage>,
    lease: Lease,
}

impl Quotient {
    pub(crate) fn last_heap(&self) -> u64 {
        self.elements.len() as u64 - 1
    }

    pub(super) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.last_heap()
    }

    /// Whether a quotient that was built for `heap` alone would have stopped short of it.
    pub(super) fn rests_on_period(&self, heap: u64) -> bool {
        heap > next_look(self.last_heap())
    }

    /// The element of a heap that the quotient [`covers`](Self::covers).
    #[inline]
    pub(crate) fn element(&self, heap: u64) -> Element {
        let heap = match self.period {
            Some(Period { preperiod, period, .. }) if heap > self.last_heap() => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        self.elements[heap as usize]
    }

    /// The element of `start` together with some heaps.
    #[inline]
    pub(crate) fn product(&self, start: Element, heaps: &[u64]) -> Element {
        heaps.iter().fold(start, |product, &heap| self.monoid.times(product, self.element(heap)))
    }

    pub(crate) fn presentation(&self, meter: &Meter) -> Result<Presentation> {
        Presentation::of(&self.monoid, &self.elements, meter)
    }
}

/// The first heap from `heap` on at which a period is looked for. A look takes as long as the
/// sequence, so looks thin out as it grows.
fn next_look(heap: u64) -> u64 {
    (heap..).find(|heap| heap.is_multiple_of(1 << (heap / 128 + 1).ilog2())).unwrap_or(heap)
}

/// A quotient, and what it takes to add the next heap.
pub(crate) struct Builder {
    pub(crate) quotient: Quotient,
    /// Any heap of the game.
    like: Component,
    /// Absent if no theorem could prove a period.
    bounds: Option<MoveBounds>,
    /// Gone after a failure, and once the period is proved.
    tower: Option<Tower>,
    nim_heaps: Vec<Heap>,
    heaps: Vec<Heap>,
}

impl Builder {
    /// Starts with heap 0, and with the Nim heaps up to `largest_nim_heap` beside the game's own.
    pub(crate) fn new(
        like: &Component,
        largest_nim_heap: u64,
        max_order: usize,
        meter: &Meter,
    ) -> Result<Builder> {
        if like.heap(0).map_or(Ok(true), |empty| empty.has_moves())? {
            return Err(Error::unsupported("a quotient needs a heap of 0 with no move"));
        }
        let (mut tower, mut nim_heaps, mut options) =
            (Tower::new(max_order, meter), vec![0], vec![0]);
        for _ in 0..largest_nim_heap {
            let heap = tower.add(options.clone(), meter)?;
            nim_heaps.push(heap);
            options.extend([heap, 0]);
        }
        let monoid = Monoid::of(&tower, meter)?;
        let quotient = Quotient {
            elements: vec![IDENTITY],
            nim_heaps: elements_of(&nim_heaps, &tower, &monoid).collect(),
            period: None,
            growth: Vec::new(),
            lease: meter.lease(),
            monoid,
        };
        let bounds = like.heap_rules().and_then(|rules| rules.move_bounds());
        let (like, tower) = (like.clone(), Some(tower));
        Ok(Builder { quotient, like, bounds, tower, nim_heaps, heaps: vec![0] })
    }

    /// Whether a period could ever be proved.
    pub(crate) fn has_theorem(&self) -> bool {
        self.bounds.is_some()
    }

    /// Whether heaps can still be added.
    pub(super) fn can_grow(&self) -> bool {
        self.tower.is_some()
    }

    /// Adds heaps until the quotient covers `last`. After a failure it holds the heaps completed.
    pub(crate) fn reach(&mut self, last: u64, cx: &mut Context) -> Result<()> {
        let mut reported = cx.meter.elapsed();
        while !self.quotient.covers(last) {
            let Some(mut tower) = self.tower.take() else {
                return Err(Error::limit("the quotient was given up"));
            };
            self.add_heap(&mut tower, cx)?;
            let (heap, quotient) = (self.quotient.last_heap(), &mut self.quotient);
            if let Some(bounds) = self.bounds
                && (heap == last || heap == next_look(heap))
            {
                quotient.period = periodicity::prove(bounds, &quotient.elements, cx.meter)?;
            }
            self.tower = quotient.period.is_none().then_some(tower);
            if cx.meter.report_is_due(&mut reported) {
                let detail = format!("order {}", quotient.monoid.order());
                cx.meter.report("heaps of the misère quotient", heap, None, &detail);
            }
        }
        Ok(())
    }

    fn add_heap(&mut self, tower: &mut Tower, cx: &mut Context) -> Result<()> {
        let size = self.heaps.len() as u64;
        let options = self.options(size, cx)?;
        let heap = if options.is_empty() { 0 } else { tower.add(options, cx.meter)? };
        let Quotient { monoid, elements, nim_heaps, growth, lease, .. } = &mut self.quotient;
        lease.reserve(elements, 1)?;
        lease.push(&mut self.heaps, heap)?;
        if tower.order() == monoid.order() && tower.columns().len() == monoid.generators() {
            elements.push(monoid.element(tower.generator(heap)));
            return Ok(());
        }
        let grown = Monoid::of(tower, cx.meter)?;
        if grown.order() != monoid.order() {
            growth.push(QuotientStage { heap: size, order: grown.order(), p_size: grown.p_size() });
        }
        *monoid = grown;
        *nim_heaps = elements_of(&self.nim_heaps, tower, monoid).collect();
        elements.clear();
        elements.extend(elements_of(&self.heaps, tower, monoid));
        Ok(())
    }

    fn options(&self, size: u64, cx: &mut Context) -> Result<Options> {
        let missing =
            || Error::unsupported(format!("`{}` has no heap of {size}", self.like.name()));
        let heap = self.like.heap(size).ok_or_else(missing)?;
        let (mut options, mut lease) = (Options::new(), cx.meter.lease());
        let passes = &mut |left: &[u64]| {
            lease.reserve(&mut options, left.len() + 1)?;
            let parts = left.iter().map(|&part| self.heaps[part as usize]);
            options.extend(parts.filter(|&part| part != 0).chain([0]));
            Ok(false)
        };
        cx.tick(8)?;
        let record = &mut HeapFilter { passes, period: None };
        finished(moves_passing(&heap, size, record, cx, &mut |_| Ok(())))?;
        options.shrink_to_fit();
        Ok(options)
    }
}

fn elements_of(heaps: &[Heap], tower: &Tower, monoid: &Monoid) -> impl Iterator<Item = Element> {
    heaps.iter().map(|&heap| monoid.element(tower.generator(heap)))
}
