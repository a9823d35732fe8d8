//! Plambeck and Siegel's periodicity theorem, for moves that leave any bounded number of heaps.
//!
//! Let a move take at most `k` tokens and leave at most `s` heaps. In the quotient of the heaps up
//! to `M`, let heaps `n` and `n + p` have the same element for all `n` from `v >= 1` to `M - p`,
//! where `M + 1 >= s(v + p) + k`. Every option of heap `M + 1` then has a part of at least `v + p`,
//! and every option of heap `M + 1 - p` one of at least `v`, so moving `p` tokens pairs their
//! options off. Heaps whose options have the same elements are indistinguishable, so heap `M + 1`
//! leaves the quotient as it is and continues the period, and so on for ever.

use super::monoid::Element;
use crate::budget::meter::Meter;
use crate::engine::heap::{MoveBounds, Period};
use crate::error::Result;

/// The least period that the elements of the heaps from 0 on prove.
pub(super) fn prove(
    bounds: MoveBounds,
    elements: &[Element],
    meter: &Meter,
) -> Result<Option<Period>> {
    let count = elements.len();
    let Some(room) = (count as u64).checked_sub(bounds.most_taken) else { return Ok(None) };
    let mut lease = meter.lease();
    lease.grow(8 * count as u64)?;
    meter.tick(count as u64 / 4)?;
    let back = |steps: usize| elements[count - 1 - steps];
    // The Z-algorithm, read from the end: for how many of the last heaps each period holds.
    let (mut matched, mut furthest) = (vec![0; count], 0..0);
    for period in 1..count {
        let known = if furthest.contains(&period) { matched[period - furthest.start] } else { 0 };
        let mut length = known.min(furthest.end.saturating_sub(period));
        while period + length < count && back(length) == back(period + length) {
            length += 1;
        }
        matched[period] = length;
        if period + length > furthest.end {
            furthest = period..period + length;
        }
        let (preperiod, period) = ((count - period - length) as u64, period as u64);
        if bounds.most_heaps * (preperiod.max(1) + period) <= room {
            return Ok(Some(Period { preperiod, period, saltus: 0 }));
        }
    }
    Ok(None)
}
