//! Proves arithmetic periodicity, for codes that leave three heaps.
//!
//! Let `G(n + P) = G(n) + S` from `n = e >= 1` on, where `S` is a power of two, `P >= e + t` for the
//! largest take `t`, values are below `S` before `e`, and below `2S` before `e + P`. Any pattern whose
//! saltus is a power of two gets there by doubling period and saltus. Call `G(n) / S` a heap's
//! height. Heaps from `e` on fall into `P` classes, each with fixed low bits and one heap of every
//! height from 0 or from 1 up.
//!
//! Fix the class of a heap, a take, and the class or the size below `e` of each part. That fixes the
//! low bits of the option, and leaves one question: can the heights of the parts, up to three of them
//! and some required to be positive, add up to `T + d` and have nim-sum `X`? Here `T` is the height of
//! the heap, `X` that of the option, and `d` is a constant from -5 to 3. Whether a heap's value is the
//! mex of its options depends on `T` and `X` only through the answers to these ninety questions.
//!
//! A finite automaton reading the bits of `T` and `X` gives those answers, so all that can occur can
//! be listed, which the tests do. For every `X < T` there is such a pair with `1 <= T <= 14` that has
//! no more yes answers, and for every `X = T` there is one with no more and one with no fewer. So if
//! the pattern holds up to height 14, every smaller value is always an option and the value itself
//! never is. Austin (1976) first proved a theorem of this kind.

use super::pattern::repeat_with_saltus;
use super::proof::{Proof, Theorem};
use crate::budget::meter::Meter;
use crate::engine::cell::Cell;
use crate::error::Result;

/// The height up to which a pattern must hold.
pub(super) const HEIGHT: usize = 14;

/// Finds a proof of a period with a saltus, if `values` hold one.
pub(super) fn prove<C: Cell>(
    values: &[C],
    most_taken: u64,
    meter: &Meter,
) -> Result<Option<Proof>> {
    let found = repeat_with_saltus(values, values.len() / 2, meter)?;
    let Some(period) = found.filter(|period| period.saltus.is_power_of_two()) else {
        return Ok(None);
    };
    let start = period.preperiod.max(1) as usize;
    let below = |end: usize, bound: u64| values[..end].iter().all(|&value| value.into() < bound);
    let doublings = (0..).map(|times| ((period.period as usize) << times, period.saltus << times));
    let needed = |lap: usize| start + (HEIGHT + 1) * lap;
    let fit = doublings.take_while(|&(lap, _)| needed(lap) <= values.len()).find(|&(lap, rise)| {
        lap >= start + most_taken as usize && below(start, rise) && below(start + lap, 2 * rise)
    });
    Ok(fit.map(|(lap, _)| Proof {
        period,
        theorem: Theorem::Saltus,
        checked_to: needed(lap) as u64 - 1,
    }))
}
