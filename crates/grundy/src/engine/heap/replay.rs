//! Finds where a period starts when the values that would show it are gone: two fresh windowed runs,
//! one a period ahead of the other, and the last heap at which they differ.

use std::ops::Range;

use super::pace::Pace;
use super::sequence::Sequence;
use super::values::with_cells;
use super::window::Window;
use crate::budget::meter::Meter;
use crate::engine::cell::Cell;
use crate::error::Result;

/// The most heaps compared at a time.
const STRETCH: u64 = 1 << 21;

/// The least heap from which the values of a closed run repeat with `period`.
pub(super) fn find_preperiod(run: &Window, period: u64, meter: &Meter) -> Result<u64> {
    let end = run.trail.landmark_end - run.trail.landmark.len() as u64;
    let (mut behind, mut ahead) = (restart(run, meter)?, restart(run, meter)?);
    let mut pace = Pace::new(0, Some(end + period), meter);
    let mut quiet = Pace::silent();
    let (mut next, mut preperiod) = (0, 0);
    while next < end {
        let limit = end.min(next + STRETCH);
        let early = fetch(&mut behind, next..limit, &mut quiet, meter)?;
        let late = fetch(&mut ahead, next + period..limit + period, &mut pace, meter)?;
        let count = early.len().min(late.len());
        let differs = with_cells!(&behind.values.cells, a => with_cells!(&ahead.values.cells, b => {
            a[early][..count].iter().zip(&b[late][..count]).rposition(|(a, b)| a.index() != b.index())
        }));
        preperiod = differs.map_or(preperiod, |at| next + at as u64 + 1);
        next += count as u64;
    }
    Ok(preperiod)
}

/// A run with all the values that `run` had before it dropped any.
fn restart(run: &Window, meter: &Meter) -> Result<Window> {
    let mut sequence = Sequence::new(run.rules.clone(), meter);
    let (opening, mut pace) = (run.trail.opening as usize, Pace::silent());
    while sequence.values().len() < opening {
        sequence.advance(opening, &mut pace, meter)?;
    }
    Window::open(&mut sequence, run.trail.horizon, meter)
}

/// Where the values of the first few of `heaps` are. No later call may ask for an earlier heap.
fn fetch(
    run: &mut Window,
    heaps: Range<u64>,
    pace: &mut Pace,
    meter: &Meter,
) -> Result<Range<usize>> {
    while run.len() <= heaps.start {
        run.compute(heaps.end, pace, meter)?;
    }
    Ok(run.places(heaps.start..heaps.end.min(run.len())))
}
