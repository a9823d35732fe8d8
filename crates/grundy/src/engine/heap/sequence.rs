//! A nim-sequence that grows on demand, until its period is proved.

use super::pattern::Period;
use super::proof::{Proof, Prover, Theorem, Verdict};
use super::rules::{HeapRules, Takes};
use super::take::TakeKernel;
use super::triple::TripleKernel;
use super::values::{Stop, Values, with_cells};
use crate::error::Result;
use crate::ruleset::meter::Meter;

enum Kernel {
    /// Taking `least` to `most`, which has a formula.
    Range {
        least: u64,
        most: u64,
    },
    Take(TakeKernel),
    Triple(TripleKernel),
}

/// The normal-play values of one ruleset's heaps.
pub(crate) struct Sequence {
    kernel: Kernel,
    values: Values,
    prover: Option<Prover>,
    proof: Option<Proof>,
    /// How many values there will be at the next look for a proof.
    next_look: usize,
}

impl Sequence {
    pub(crate) fn new(rules: HeapRules, meter: &Meter) -> Sequence {
        let mut proof = None;
        let kernel = match &rules {
            HeapRules::Subtraction(set) if set.len() == 1 => {
                let (least, most) = set[0].clone().into_inner();
                proof = least.checked_add(most).map(|period| Proof {
                    period: Period { preperiod: 0, period, saltus: 0 },
                    theorem: Theorem::SingleRange,
                    checked_to: period - 1,
                });
                Kernel::Range { least, most }
            }
            HeapRules::Subtraction(set) => Kernel::Take(TakeKernel::of_set(set, meter)),
            HeapRules::Code(digits) if digits.iter().all(|&digit| digit < 4) => {
                Kernel::Take(TakeKernel::of_takes(&Takes::of_code(digits), meter))
            }
            HeapRules::Code(digits) => {
                Kernel::Triple(TripleKernel::new(Takes::of_code(digits), meter))
            }
            HeapRules::UnequalSplit => {
                Kernel::Triple(TripleKernel::new(Takes::of_unequal_split(), meter))
            }
        };
        let prover = Prover::new(&rules);
        Sequence { kernel, values: Values::new(meter), prover, proof, next_look: 32 }
    }

    /// Computes until `heap` is known: reached, or covered by a proved period. After an error the
    /// sequence is still sound, and can go on.
    #[inline]
    pub(crate) fn reach(&mut self, heap: u64, meter: &Meter) -> Result<()> {
        if self.get(heap).is_some() { Ok(()) } else { self.reach_further(heap, meter) }
    }

    fn reach_further(&mut self, heap: u64, meter: &Meter) -> Result<()> {
        // Callers that climb one heap at a time get a stretch at once, which kernels need.
        let ahead = self.values.len() + self.values.len() / 16;
        let len = usize::try_from(heap).unwrap_or(usize::MAX).saturating_add(1).max(ahead);
        match self.grow(len, meter) {
            Err(error) if self.get(heap).is_none() => Err(error.after(format_args!(
                "the values are known up to heap {}, with no period proved",
                self.last_heap()
            ))),
            _ => Ok(()),
        }
    }

    /// Computes until there are `len` values or a proof.
    fn grow(&mut self, len: usize, meter: &Meter) -> Result<()> {
        while self.proof.is_none() && self.values.len() < len {
            let known = self.values.len();
            self.extend(len.min(self.next_look).min(known.saturating_mul(2).max(32)), meter)?;
            if self.values.len() >= self.next_look {
                self.look_for_proof(meter)?;
            }
        }
        Ok(())
    }

    fn extend(&mut self, len: usize, meter: &Meter) -> Result<()> {
        loop {
            let stop = with_cells!(&mut self.values.cells, cells => {
                self.values.lease.reserve(cells, len.saturating_sub(cells.len()))?;
                match &mut self.kernel {
                    Kernel::Range { .. } => Stop::Reached,
                    Kernel::Take(kernel) => kernel.extend(cells, len, meter)?,
                    Kernel::Triple(kernel) => kernel.extend(cells, len, meter)?,
                }
            });
            match stop {
                Stop::Reached => return Ok(()),
                Stop::Overflow => self.values.widen(meter)?,
            }
        }
    }

    fn look_for_proof(&mut self, meter: &Meter) -> Result<()> {
        let verdict = match &self.prover {
            Some(prover) => with_cells!(&self.values.cells, cells => prover.examine(cells, meter)?),
            None => Verdict::Wait(usize::MAX),
        };
        match verdict {
            Verdict::Proved(proof) => self.proof = Some(proof),
            Verdict::Wait(len) => self.next_look = len,
        }
        Ok(())
    }

    /// The value of `heap`, if it is computed or the proof covers it.
    #[inline]
    pub(crate) fn get(&self, heap: u64) -> Option<u64> {
        self.values.get(heap).or_else(|| self.deduce(heap))
    }

    fn deduce(&self, heap: u64) -> Option<u64> {
        if let Kernel::Range { least, most } = self.kernel {
            return Some(least.checked_add(most).map_or(heap, |period| heap % period) / least);
        }
        let Period { preperiod, period, saltus } = self.proof?.period;
        let (laps, offset) = ((heap - preperiod) / period, (heap - preperiod) % period);
        // No value exceeds its heap by more than the first laps show, and the saltus is at most
        // the period, so only the very last heaps could overflow.
        self.values.get(preperiod + offset)?.checked_add(laps.checked_mul(saltus)?)
    }

    /// The proved period. A single range of takes has none only if its period passes 2^64 - 1;
    /// [`get`](Self::get) still knows every heap.
    pub(crate) fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// The last heap computed, or 0 if there is none.
    pub(crate) fn last_heap(&self) -> u64 {
        match self.kernel {
            Kernel::Range { least, most } => (least - 1).saturating_add(most),
            _ => self.values.len().saturating_sub(1) as u64,
        }
    }
}
