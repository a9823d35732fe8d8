//! The theorems by which a finite stretch of values proves a period for ever.

use super::pattern::{Period, repeat};
use super::rules::{HeapRules, MoveBounds};
use super::saltus;
use crate::budget::meter::Meter;
use crate::engine::cell::Cell;
use crate::error::Result;

/// A period that holds for every heap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof {
    pub(crate) period: Period,
    pub(crate) theorem: Theorem,
    /// The last heap whose value the theorem needed.
    pub(crate) checked_to: u64,
}

/// Why a period goes on for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Theorem {
    /// Taking `a` to `b` gives heap `n` the value `n % (a + b) / a`. No heap is checked.
    SingleRange,
    /// No move splits, and as many values in a row as a move can take have come round again.
    RepeatedWindow,
    /// Guy and Smith's theorem, for moves that leave at most two heaps.
    GuySmith,
    /// The same argument for moves that leave up to three heaps.
    ThreeHeaps,
    /// A period with a saltus that is a power of two has held for long enough.
    Saltus,
    /// In a windowed run, all the values that the next one depends on have come round again.
    SparseWindow,
}

/// The periodicity theorem for one ruleset.
///
/// Let a move take at most `t` and leave at most `h` heaps, and let `G(n + p) = G(n)` from
/// `n = e >= 1` on, as far as heaps are known. Once `n + p >= h(e + p) + t`, every option of
/// `n + p` has a heap of at least `e + p`, which can lose `p`, and every option of `n` has one of
/// at least `e`, which can gain `p`. So the two have the same value, and the period goes on.
/// With `e = 0` the heap that loses `p` could vanish, which the rules may not allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prover(MoveBounds);

/// What a look at the values found.
pub(super) enum Verdict {
    Proved(Proof),
    /// Look again when this many values are known.
    Wait(usize),
}

impl Prover {
    /// `None` for Grundy's game, for which no such theorem is known.
    pub(super) fn new(rules: &HeapRules) -> Option<Prover> {
        rules.move_bounds().map(Prover)
    }

    /// How many values, from heap 0, must follow `period` to prove it.
    fn needed(&self, period: Period) -> u64 {
        let lap = period.preperiod.max(1) + period.period;
        (self.0.most_heaps * lap).saturating_add(self.0.most_taken.max(1))
    }

    fn proof(&self, period: Period, len: usize) -> Option<Proof> {
        let theorem = match self.0.most_heaps {
            1 => Theorem::RepeatedWindow,
            2 => Theorem::GuySmith,
            _ => Theorem::ThreeHeaps,
        };
        let needed = self.needed(period);
        (needed <= len as u64).then_some(Proof { period, theorem, checked_to: needed - 1 })
    }

    /// Finds a proof if `values` hold one.
    pub(super) fn examine<C: Cell>(&self, values: &[C], meter: &Meter) -> Result<Verdict> {
        let len = values.len();
        let later = len.saturating_add(len / 2).max(len + 16);
        let Some(spare) = (len as u64).checked_sub(self.0.most_taken.max(1)) else {
            return Ok(Verdict::Wait(usize::try_from(self.0.most_taken).unwrap_or(usize::MAX)));
        };
        let matched = len - (spare / self.0.most_heaps) as usize;
        // A period that can be proved before the next look already repeats a shorter stretch.
        let hint = if self.0.most_heaps == 1 { matched } else { matched / 2 };
        let Some(likely) = repeat(values, hint, meter)? else {
            let rising = match self.0.most_heaps {
                3 => saltus::prove(values, self.0.most_taken, meter)?,
                _ => None,
            };
            // Heaps cost so much more than a look here that it pays to look often.
            let later = if self.0.most_heaps == 3 { len + len / 8 + 1 } else { later };
            return Ok(rising.map_or(Verdict::Wait(later), Verdict::Proved));
        };
        let mut proof = self.proof(likely, len);
        if proof.is_none() {
            proof = repeat(values, matched, meter)?.and_then(|period| self.proof(period, len));
        }
        let due = usize::try_from(self.needed(likely)).unwrap_or(usize::MAX);
        Ok(proof.map_or(Verdict::Wait(due.clamp(len + len / 16 + 1, later)), Verdict::Proved))
    }
}
