//! Finds where the end of a sequence repeats, in linear time and constant memory.

use crate::budget::meter::Meter;
use crate::error::Result;

/// `G(n + period) = G(n) + saltus` for every `n >= preperiod`, with both as small as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    pub(crate) saltus: u64,
}

/// A few values that happen to be alike are no pattern.
pub(crate) const FEWEST_OBSERVED: usize = 6;

/// The pattern that at least three repeats show over at least the last half of `values`.
pub(crate) fn observe<T: Copy + Into<u64>>(values: &[T], meter: &Meter) -> Result<Option<Period>> {
    let len = values.len();
    if len < FEWEST_OBSERVED {
        return Ok(None);
    }
    // Any such pattern repeats the last third, and by Fine and Wilf's theorem so does its least
    // period, which is therefore the only one to try.
    let found = repeat_with_saltus(values, len / 3 - 1, meter)?;
    Ok(found.filter(|found| {
        let covered = len as u64 - found.preperiod;
        covered >= (3 * found.period).max(FEWEST_OBSERVED as u64) && 2 * covered >= len as u64
    }))
}

/// The least period with no saltus that holds for the last `matched` values.
pub(super) fn repeat<T: Copy + Into<u64>>(
    values: &[T],
    matched: usize,
    meter: &Meter,
) -> Result<Option<Period>> {
    let found = least_shift(values.len(), matched, |at| values[at].into(), meter)?;
    Ok(found.map(|(period, preperiod)| Period {
        preperiod: preperiod as u64,
        period: period as u64,
        saltus: 0,
    }))
}

/// The least period that holds for the last `matched` differences, unless it leads downhill.
pub(super) fn repeat_with_saltus<T: Copy + Into<u64>>(
    values: &[T],
    matched: usize,
    meter: &Meter,
) -> Result<Option<Period>> {
    let step = |at: usize| values[at + 1].into().wrapping_sub(values[at].into());
    let found = least_shift(values.len().saturating_sub(1), matched, step, meter)?;
    Ok(found.and_then(|(period, start)| {
        let saltus = values[start + period].into().checked_sub(values[start].into())?;
        Some(Period { preperiod: start as u64, period: period as u64, saltus })
    }))
}

/// How many terms are read between ticks, and how many of them count as a step.
const STRIDE: usize = 1 << 14;
const TERMS_PER_STEP: usize = 8;

const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The least shift that maps the last `matched` of `len` terms onto equal ones, and the first term
/// from which that shift holds. A rolling hash proposes shifts and the terms confirm them.
fn least_shift(
    len: usize,
    matched: usize,
    term: impl Fn(usize) -> u64,
    meter: &Meter,
) -> Result<Option<(usize, usize)>> {
    if matched >= len || !may_repeat(len, matched, &term, meter)? {
        return Ok(None);
    }
    let tick = |terms: usize| meter.tick((terms / TERMS_PER_STEP) as u64);
    let (mut wanted, mut weight) = (0u64, 1u64);
    for at in (len - matched..len).rev() {
        wanted = wanted.wrapping_mul(BASE).wrapping_add(term(at));
        weight = weight.wrapping_mul(BASE);
        if at % STRIDE == 0 {
            tick(STRIDE)?;
        }
    }
    let mut hash = wanted;
    for first in (0..len - matched).rev() {
        let change = term(first).wrapping_sub(weight.wrapping_mul(term(first + matched)));
        hash = hash.wrapping_mul(BASE).wrapping_add(change);
        if first % STRIDE == 0 {
            tick(STRIDE.min(len))?;
        }
        if hash != wanted {
            continue;
        }
        let shift = len - matched - first;
        let mut start = len - shift;
        while start > 0 && term(start - 1) == term(start - 1 + shift) {
            start -= 1;
            if start.is_multiple_of(STRIDE) {
                tick(STRIDE.min(len))?;
            }
        }
        if start <= first {
            return Ok(Some((shift, start)));
        }
    }
    Ok(None)
}

/// False only if the last `matched` terms occur nowhere earlier. It reads a fraction of the terms: a
/// shift would carry one of `spacing` consecutive samples onto a multiple of `spacing`.
fn may_repeat(
    len: usize,
    matched: usize,
    term: impl Fn(usize) -> u64,
    meter: &Meter,
) -> Result<bool> {
    let spacing = (matched / 32).min(1 << 15);
    let (size, start) = (spacing / 8, len - matched);
    if size < 16 {
        return Ok(true);
    }
    let hash_at = |at: usize| {
        (at..at + size).fold(0u64, |hash, at| hash.wrapping_mul(BASE).wrapping_add(term(at)))
    };
    let weight = BASE.wrapping_pow(size as u32);
    let mut samples = hashbrown::HashMap::with_capacity(spacing);
    let mut hash = hash_at(start);
    for at in start..start + spacing {
        samples.insert(hash, at);
        hash = hash
            .wrapping_mul(BASE)
            .wrapping_add(term(at + size))
            .wrapping_sub(weight.wrapping_mul(term(at)));
    }
    for at in (0..start + spacing).step_by(spacing) {
        meter.tick((size / TERMS_PER_STEP) as u64)?;
        if samples.get(&hash_at(at)).is_some_and(|&sample| sample > at) {
            return Ok(true);
        }
    }
    Ok(false)
}
