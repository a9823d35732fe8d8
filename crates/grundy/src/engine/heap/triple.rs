//! Options that leave three heaps.
//!
//! A value is such an option if, for some smallest heap, the other two can make up the difference.
//! With the values of all two-heap splits at hand, that is one pass instead of two nested.

use super::rules::rests;
use super::values::Cell;
use crate::error::Result;
use crate::ruleset::meter::Meter;

/// If the heap after `values` has a three-heap option worth `wanted`, a word of option values that
/// includes it. Bit `v % 64` of `pairs[v / 64][m]` says whether a split of `m` is worth `v`.
pub(super) fn find_triple<C: Cell>(
    values: &[C],
    pairs: &[Vec<u64>],
    takes: &[usize],
    wanted: usize,
    meter: &Meter,
) -> Result<Option<u64>> {
    for rest in rests(takes, values.len(), 3) {
        let word = |least: usize| pairs[(wanted ^ values[least].index()) / 64][rest - least];
        let fits = |&least: &usize| word(least) >> ((wanted ^ values[least].index()) % 64) & 1 == 1;
        let found = (1..=rest / 3).find(fits);
        meter.tick(found.unwrap_or(rest / 3) as u64 / 4 + 1)?;
        if let Some(least) = found {
            return Ok(Some(nim_add(word(least), values[least].index() % 64)));
        }
    }
    Ok(None)
}

/// The set of `v ^ value` for each `v` in `set`.
fn nim_add(mut set: u64, value: usize) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        let low = u64::MAX / ((1 << shift) + 1);
        if value & shift != 0 {
            set = (set & low) << shift | (set >> shift) & low;
        }
    }
    set
}
