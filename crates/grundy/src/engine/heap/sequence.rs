//! A nim-sequence that grows on demand, until its period is proved.

use super::dense::DenseKernel;
use super::pace::Pace;
use super::pattern::Period;
use super::proof::{Proof, Prover, Theorem, Verdict};
use super::rules::{HeapRules, Takes, range_nimber};
use super::split::SplitKernel;
use super::take::TakeKernel;
use super::tuning::Tuning;
use super::values::{Values, with_cells};
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::{Error, Result};

/// Where further values come from.
enum Source {
    /// Taking `least` to `most` has a formula.
    Range {
        least: u64,
        most: u64,
    },
    Take(TakeKernel),
    Split(Box<SplitKernel>),
    Dense(Box<DenseKernel>),
    /// The values are the prefix that a windowed run kept, and the user asked for those.
    Prefix,
}

/// The normal-play values of one ruleset's heaps.
pub(crate) struct Sequence {
    rules: HeapRules,
    source: Source,
    values: Values,
    proof: Option<Proof>,
    /// How many values there will be at the next look for a proof.
    next_look: usize,
    /// How many values there were at the last look.
    last_look: usize,
    /// The largest of the first so many values, for progress reports.
    top: (usize, usize),
    /// What long rules and their kernel take, which is charged once the kernel is run.
    upkeep: (u64, Lease),
}

impl Sequence {
    pub(crate) fn new(rules: HeapRules, meter: &Meter) -> Sequence {
        Sequence::resume(rules, Values::new(meter), Tuning::new(meter), meter)
    }

    /// A sequence that starts with `values`.
    pub(super) fn resume(
        rules: HeapRules,
        values: Values,
        tuning: Tuning,
        meter: &Meter,
    ) -> Sequence {
        let mut proof = None;
        let source = match (&rules, Takes::of(&rules).unwrap_or_default()) {
            (HeapRules::Subtraction(set), _) if set.len() == 1 => {
                let (least, most) = set[0].clone().into_inner();
                proof = least.checked_add(most).map(|period| Proof {
                    period: Period { preperiod: 0, period, saltus: 0 },
                    theorem: Theorem::SingleRange,
                    checked_to: period - 1,
                });
                Source::Range { least, most }
            }
            (HeapRules::Subtraction(set), _) => Source::Take(TakeKernel::of_set(set, meter)),
            (_, takes) if !takes.leaving_three.is_empty() => {
                Source::Dense(Box::new(DenseKernel::new(takes, 0, tuning, meter)))
            }
            (_, takes) if takes.leaving_two.is_empty() => {
                Source::Take(TakeKernel::of_takes(&takes, meter))
            }
            (_, takes) => Source::Split(Box::new(SplitKernel::new(takes, tuning, meter))),
        };
        let upkeep = (rules.bytes(), meter.lease());
        Sequence { rules, source, values, proof, next_look: 32, last_look: 0, top: (0, 0), upkeep }
    }

    /// A sequence that has `values` and refuses to go further.
    pub(super) fn of_prefix(rules: HeapRules, values: Values, meter: &Meter) -> Sequence {
        let (source, next_look, upkeep) = (Source::Prefix, usize::MAX, (0, meter.lease()));
        Sequence {
            rules,
            source,
            values,
            proof: None,
            next_look,
            last_look: 0,
            top: (0, 0),
            upkeep,
        }
    }

    pub(crate) fn rules(&self) -> &HeapRules {
        &self.rules
    }

    pub(super) fn values(&self) -> &Values {
        &self.values
    }

    /// Takes the values away, leaving none.
    pub(super) fn take_values(&mut self, meter: &Meter) -> Values {
        std::mem::replace(self, Sequence::new(self.rules.clone(), meter)).values
    }

    /// Computes until `heap` is known: reached, or covered by a proved period. After an error the
    /// sequence is still sound, and can go on.
    #[inline]
    pub(crate) fn reach(&mut self, heap: u64, meter: &Meter) -> Result<()> {
        if self.get(heap).is_some() { Ok(()) } else { self.reach_further(heap, meter) }
    }

    fn reach_further(&mut self, heap: u64, meter: &Meter) -> Result<()> {
        // Callers that climb one heap at a time get a stretch at once, which kernels need.
        let ahead = self.values.len() + (self.values.len() / 16).min(1 << 22);
        let len = usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1).max(ahead);
        let mut pace =
            Pace::new(self.last_heap(), Some(heap).filter(|&heap| heap < 1 << 40), meter);
        let mut outcome = Ok(());
        while outcome.is_ok() && self.proof.is_none() && self.values.len() < len {
            outcome = self.advance(len, &mut pace, meter);
        }
        match outcome {
            _ if self.get(heap).is_some() => Ok(()),
            Ok(()) => {
                Err(Error::limit(format!("the value of heap {heap} does not fit in 64 bits")))
            }
            Err(error) => Err(error.after(self.how_far())),
        }
    }

    pub(super) fn how_far(&self) -> String {
        format!("the values are known up to heap {}, with no period proved", self.last_heap())
    }

    /// Computes one slice of the way to `len` values, and looks for a proof if one is due.
    pub(super) fn advance(&mut self, len: usize, pace: &mut Pace, meter: &Meter) -> Result<()> {
        self.upkeep.1.resize(self.upkeep.0)?;
        let known = self.values.len();
        let len = len.min(self.next_look).min(known + pace.slice());
        match &mut self.source {
            Source::Range { .. } => {}
            Source::Take(kernel) => self.values.extend(kernel, len, meter)?,
            Source::Split(kernel) => self.values.extend(&mut **kernel, len, meter)?,
            Source::Dense(kernel) => self.values.extend(&mut **kernel, len, meter)?,
            Source::Prefix => {
                return Err(Error::limit("this needs heaps that the windowed run did not keep")
                    .with_hint("leave out the checkpoint, and they will be computed afresh"));
            }
        }
        if self.values.len() >= self.next_look {
            self.look_for_proof(meter)?;
        }
        let heap = self.last_heap();
        let findings = || {
            let (top, noted) = &mut self.top;
            let fresh = with_cells!(&self.values.cells, cells => cells[*noted..].iter().max().map(|top| top.index()));
            (*top, *noted) = (fresh.unwrap_or(0).max(*top), self.values.len());
            (*top, if let Source::Split(kernel) = &self.source { kernel.last_rare() } else { None })
        };
        pace.lap(len.saturating_sub(known), heap, &self.rules, findings, meter);
        Ok(())
    }

    /// Finds a proof if the values so far hold one.
    pub(super) fn look_for_proof(&mut self, meter: &Meter) -> Result<()> {
        if self.proof.is_some() || self.last_look == self.values.len() {
            return Ok(());
        }
        let verdict = match Prover::new(&self.rules) {
            Some(prover) => with_cells!(&self.values.cells, cells => prover.examine(cells, meter)?),
            None => Verdict::Wait(usize::MAX),
        };
        self.last_look = self.values.len();
        match verdict {
            Verdict::Proved(proof) => (self.proof, self.next_look) = (Some(proof), usize::MAX),
            Verdict::Wait(len) => self.next_look = len.max(self.last_look + 1),
        }
        Ok(())
    }

    /// The value of `heap`, if it is computed or the proof covers it.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Option<u64> {
        self.values.get(heap).or_else(|| self.deduce(heap))
    }

    fn deduce(&self, heap: u64) -> Option<u64> {
        if let Source::Range { least, most } = self.source {
            return Some(range_nimber((least, most), heap));
        }
        let Period { preperiod, period, saltus } = self.proof?.period;
        let (laps, offset) = ((heap - preperiod) / period, (heap - preperiod) % period);
        self.values.get(preperiod + offset)?.checked_add(laps.checked_mul(saltus)?)
    }

    /// The proved period. A single range of takes has none only if its period passes 2^64 - 1;
    /// [`get`](Self::get) still knows every heap.
    pub(crate) fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// Whether a sequence that was computed for `heap` alone would have given it by its period.
    pub(crate) fn rests_on_period(&self, heap: u64) -> bool {
        let proved_in_time = heap.saturating_add(1) >= self.values.len() as u64;
        self.proof.is_some_and(|proof| proved_in_time && heap > proof.checked_to)
    }

    /// Whether a formula or a proof gives every value.
    pub(super) fn is_settled(&self) -> bool {
        self.proof.is_some() || matches!(self.source, Source::Range { .. })
    }

    /// The last heap computed, or 0 if there is none.
    pub(crate) fn last_heap(&self) -> u64 {
        match self.source {
            Source::Range { least, most } => (least - 1).saturating_add(most),
            _ => self.values.len().saturating_sub(1) as u64,
        }
    }
}
