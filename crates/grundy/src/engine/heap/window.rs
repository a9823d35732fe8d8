//! Runs in flat memory, which keep a prefix of the values and the most recent ones.
//!
//! Suppose that no heap beyond the prefix is rare, and that every rare value that a heap needs is
//! found with one part in the prefix. Then each value follows from the last `horizon + t` values
//! alone, so if those ever come round again, the sequence repeats for ever. The run compares them
//! with a landmark that it renews whenever its length has doubled, which is Brent's cycle search.

use std::ops::{Range, RangeInclusive};

use super::pace::Pace;
use super::rules::{HeapRules, Takes};
use super::sequence::Sequence;
use super::simd::BLOCK;
use super::split::{Space, SplitKernel};
use super::tally::Tally;
use super::tuning::Tuning;
use super::values::{Values, with_cells};
use crate::budget::meter::{Lease, Meter};
use crate::engine::cell::Cell;
use crate::error::{Error, Result};

/// The most heaps in a slice, unless the horizon is more.
const LONGEST_SLICE: usize = 1 << 21;

/// All that a checkpoint holds of a windowed run, besides the values.
pub(super) struct Trail {
    pub(super) space: Space,
    /// The last heap of the prefix.
    pub(super) horizon: usize,
    /// How many values the run had computed when the window opened.
    pub(super) opening: u64,
    /// How many values are gone from between the prefix and the rest; an even number.
    pub(super) dropped: u64,
    /// The values just before heap `landmark_end`, as many as the next one depends on.
    pub(super) landmark: Vec<u16>,
    pub(super) landmark_end: u64,
    /// Every heap so far that has been compared with the landmark, without a match before the last.
    pub(super) tally: Tally,
    /// Whether the landmark has come round again, ending with the last heap tallied.
    pub(super) closed: bool,
    pub(super) preperiod: Option<u64>,
}

impl Trail {
    pub(super) const HORIZONS: RangeInclusive<usize> = BLOCK..=1 << 28;

    /// Whether a run could go on from this trail and `values`, which came from a file.
    pub(super) fn fits(&self, rules: &HeapRules, values: &Values) -> bool {
        let Ok(takes) = windowed_takes(rules) else { return false };
        let (kept, heaps) = (values.len() as u64, self.tally.heaps());
        let least = (self.horizon + 1 + SplitKernel::window(&takes, self.horizon)) as u64;
        let placed =
            heaps.checked_sub(self.dropped).is_some_and(|place| (least..=kept).contains(&place));
        placed
            && heaps < 1 << 62
            && self.dropped.is_multiple_of(2)
            && self.space.suits(&takes)
            && self.landmark.len() == self.horizon + takes.most()
            && (Window::opening(&takes, self.horizon) as u64..=self.landmark_end)
                .contains(&self.opening)
            && self.landmark_end <= heaps - u64::from(self.closed)
            && heaps < 2 * self.landmark_end + u64::from(self.closed)
    }
}

pub(super) struct Window {
    pub(super) rules: HeapRules,
    pub(super) values: Values,
    pub(super) trail: Trail,
    kernel: SplitKernel,
    /// How many recent values the kernel reads.
    recent: usize,
    /// Where the landmark last differed, which is where it is likeliest to differ again.
    probe: usize,
    _landmark_lease: Lease,
}

/// The takes of a game that a windowed run can serve.
pub(super) fn windowed_takes(rules: &HeapRules) -> Result<Takes> {
    Takes::of_two_heap_game(rules).ok_or_else(|| {
        Error::unsupported(
            "only games that split heaps in two, and never in three, can run in a window",
        )
    })
}

impl Window {
    /// How many values a run computes in full before it starts to drop some.
    pub(super) fn opening(takes: &Takes, horizon: usize) -> usize {
        2 * (horizon + SplitKernel::window(takes, horizon))
    }

    /// Takes over the values of `sequence`, which has the opening or more. On failure it keeps them.
    pub(super) fn open(sequence: &mut Sequence, horizon: usize, meter: &Meter) -> Result<Window> {
        let (rules, values) = (sequence.rules(), sequence.values());
        let mut tally = Tally::new(meter);
        let rarity = with_cells!(&values.cells, cells => {
            tally.add(cells, meter)?;
            tally.rarity(rules, cells)
        });
        let Some(rarity) = rarity.filter(|rarity| rarity.last <= Some(horizon as u64)) else {
            let last = rarity.and_then(|rarity| rarity.last).unwrap_or(0);
            return Err(Error::limit(format!(
                "the game needs heaps that the window would not keep: heap {last} has a rare value, and the prefix ends at {horizon}"
            ))
            .with_hint("try a larger window, or none"));
        };
        let size = horizon + windowed_takes(rules)?.most();
        meter.lease().resize(2 * size as u64)?;
        let landmark =
            with_cells!(&values.cells, cells => narrow(&cells[cells.len() - size..]).collect());
        let (space, opening) = (rarity.space, tally.heaps());
        let trail = Trail {
            space,
            horizon,
            opening,
            dropped: 0,
            landmark,
            landmark_end: opening,
            tally,
            closed: false,
            preperiod: None,
        };
        let mut window = Window::around(rules.clone(), values, trail, meter)?;
        window.values = sequence.take_values(meter);
        Ok(window)
    }

    pub(super) fn resume(
        rules: HeapRules,
        values: Values,
        trail: Trail,
        meter: &Meter,
    ) -> Result<Window> {
        let window = Window::around(rules, &values, trail, meter)?;
        Ok(Window { values, ..window })
    }

    /// A window that is ready for `values`, but does not hold them yet.
    fn around(rules: HeapRules, values: &Values, trail: Trail, meter: &Meter) -> Result<Window> {
        let takes = windowed_takes(&rules)?;
        let recent = SplitKernel::window(&takes, trail.horizon);
        let mut kernel = SplitKernel::new(takes, Tuning::new(meter), meter);
        with_cells!(&values.cells, cells => kernel.confine(trail.space, trail.horizon, (cells, trail.tally.top()), meter)?);
        let mut lease = meter.lease();
        lease.resize(2 * trail.landmark.len() as u64)?;
        let values = Values::new(meter);
        Ok(Window { rules, values, trail, kernel, recent, probe: 0, _landmark_lease: lease })
    }

    /// How many heaps, from 0, have had their values computed.
    pub(super) fn len(&self) -> u64 {
        self.values.len() as u64 + self.trail.dropped
    }

    /// Where the values of some recent heaps are.
    pub(super) fn places(&self, heaps: Range<u64>) -> Range<usize> {
        (heaps.start - self.trail.dropped) as usize..(heaps.end - self.trail.dropped) as usize
    }

    /// The period, once the landmark has come round again.
    pub(super) fn period(&self) -> Option<u64> {
        self.trail.closed.then(|| self.trail.tally.heaps() - self.trail.landmark_end)
    }

    /// Drops the values that are no longer needed, and computes one slice of the way to `len` heaps.
    pub(super) fn compute(&mut self, len: u64, pace: &mut Pace, meter: &Meter) -> Result<()> {
        let (first, longest) = (self.trail.horizon + 1, LONGEST_SLICE.max(self.trail.horizon));
        let spare = (self.values.len() - first - self.recent) / 2 * 2;
        let size = (len - self.len()).min(pace.slice().min(longest) as u64) as usize;
        if spare + size > longest {
            with_cells!(&mut self.values.cells, cells => drop(cells.drain(first..first + spare)));
            self.trail.dropped += spare as u64;
            self.kernel.forget(spare);
        }
        let outcome = self.values.extend(&mut self.kernel, self.values.len() + size, meter);
        // A value with a new highest bit may have widened the mask.
        self.trail.space = self.kernel.space().unwrap_or(self.trail.space);
        outcome?;
        let findings = || (self.trail.tally.top(), self.kernel.last_rare());
        pace.lap(size, self.len() - 1, &self.rules, findings, meter);
        Ok(())
    }

    /// Goes one slice of the way to `len` heaps, or to where the landmark comes round again.
    pub(super) fn advance(&mut self, len: u64, pace: &mut Pace, meter: &Meter) -> Result<()> {
        let renewal = self.trail.landmark_end.saturating_mul(2);
        let len = len.min(renewal);
        if self.trail.tally.heaps() == self.len() {
            self.compute(len, pace, meter)?;
        }
        let fresh = self.places(self.trail.tally.heaps()..self.len().min(len));
        let Window { values, trail, probe, .. } = self;
        with_cells!(&values.cells, cells => {
            let size = trail.landmark.len();
            let found = find(&cells[fresh.start + 1 - size..fresh.end], &trail.landmark, probe);
            let end = found.map_or(fresh.end, |at| fresh.start + 1 + at);
            trail.tally.add(&cells[fresh.start..end], meter)?;
            trail.closed = found.is_some();
            if !trail.closed && trail.tally.heaps() == renewal {
                trail.landmark.clear();
                trail.landmark.extend(narrow(&cells[end - size..end]));
                trail.landmark_end = renewal;
            }
        });
        Ok(())
    }
}

/// Values in 16 bits, which hold all that a windowed run allows.
fn narrow<C: Cell>(values: &[C]) -> impl Iterator<Item = u16> {
    values.iter().map(|value| value.index() as u16)
}

/// Where `landmark` first occurs in `values`.
fn find<C: Cell>(values: &[C], landmark: &[u16], probe: &mut usize) -> Option<usize> {
    const SAMPLE: usize = 16;
    let starts = values.len() + 1 - landmark.len();
    let mut at = 0;
    while at < starts {
        let sample: [C; SAMPLE] = std::array::from_fn(|i| C::new(landmark[*probe + i].into()));
        let mut others = values[at + *probe..starts + *probe + SAMPLE - 1].windows(SAMPLE);
        at += others.position(|other| other.first_chunk() == Some(&sample))?;
        match narrow(&values[at..]).zip(landmark).position(|(a, &b)| a != b) {
            Some(differs) => {
                *probe = differs.saturating_sub(SAMPLE / 2).min(landmark.len() - SAMPLE)
            }
            None => return Some(at),
        }
        at += 1;
    }
    None
}
