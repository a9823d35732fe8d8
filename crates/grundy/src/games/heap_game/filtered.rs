//! The moves of a heap of any size that pass a periodic filter.

use std::ops::RangeInclusive;

use super::options::{Found, Leaves, kinds};
use crate::budget::meter::Meter;
use crate::engine::heap::{HeapRules, Period};
use crate::engine::heaps::HeapFilter;
use crate::ruleset::moves::{Halt, Visit};

pub(super) fn passing(
    rules: &HeapRules,
    heap: u64,
    filter: &mut HeapFilter,
    meter: &Meter,
    found: &mut impl Found,
) -> Visit {
    let period = filter.period;
    let mut offer = |left: &[u64]| {
        meter.tick(1)?;
        if (filter.passes)(left)? { found(left).map(|()| true) } else { Ok(false) }
    };
    kinds(rules, heap, |leaves| {
        match leaves {
            Leaves::One(rest) => offer(&[rest]),
            Leaves::Two(rest, most) => scan(1..=most, period, |a| offer(&[a, rest - a])),
            Leaves::Three(rest) => scan(1..=rest / 3, period, |a| {
                scan(a..=(rest - a) / 2, period, |b| offer(&[a, b, rest - a - b]))
            }),
        }
        .map(drop)
    })
}

/// Tries each size of a part that is not the largest, and says whether any passed.
///
/// Moving a period from that part to the largest changes nothing, so after a whole period of
/// failures past the preperiod there is no success to come.
fn scan(
    sizes: RangeInclusive<u64>,
    period: Option<Period>,
    mut passes: impl FnMut(u64) -> Result<bool, Halt>,
) -> Result<bool, Halt> {
    let (mut any, mut failures) = (false, 0);
    for size in sizes {
        if passes(size)? {
            (any, failures) = (true, 0);
        } else if let Some(period) = period.filter(|period| size >= period.preperiod.max(1)) {
            failures += 1;
            if failures == period.period {
                break;
            }
        }
    }
    Ok(any)
}
