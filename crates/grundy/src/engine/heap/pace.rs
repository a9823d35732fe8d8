//! Cuts a long run into slices of a fraction of a second, and reports progress between them.

use std::time::Duration;

use super::rules::HeapRules;
use crate::budget::meter::Meter;
use crate::text::shorten;

const SLICE: Duration = Duration::from_millis(100);

pub(super) struct Pace {
    /// The heap that the run is bound for, if it is known to go that far.
    goal: Option<u64>,
    slice: usize,
    slice_began: Duration,
    /// The time and the heap of the last report.
    reported: (Duration, u64),
}

impl Pace {
    pub(super) fn new(heap: u64, goal: Option<u64>, meter: &Meter) -> Pace {
        let now = meter.elapsed();
        Pace { goal, slice: 1 << 12, slice_began: now, reported: (now, heap) }
    }

    /// A pace that never reports.
    pub(super) fn silent() -> Pace {
        Pace {
            goal: None,
            slice: 1 << 12,
            slice_began: Duration::ZERO,
            reported: (Duration::MAX, 0),
        }
    }

    /// The most heaps to compute next.
    pub(super) fn slice(&self) -> usize {
        self.slice
    }

    /// Notes that a slice of `size` heaps has ended at `heap`. `findings` gives the largest value and
    /// the last rare heap.
    pub(super) fn lap(
        &mut self,
        size: usize,
        heap: u64,
        rules: &HeapRules,
        findings: impl FnOnce() -> (usize, Option<usize>),
        meter: &Meter,
    ) {
        let now = meter.elapsed();
        let took = now.saturating_sub(std::mem::replace(&mut self.slice_began, now));
        if took > 2 * SLICE {
            self.slice = (size / 2).max(1);
        } else if took < SLICE {
            self.slice = self.slice.max(2 * size).min(1 << 26);
        }
        let (then, from) = self.reported;
        if now.saturating_sub(then) >= 2 * SLICE {
            let rate = heap.saturating_sub(from) as f64 / (now - then).as_secs_f64();
            let (top, rare) = findings();
            let rare = rare.map_or(String::new(), |heap| format!(", last rare {heap}"));
            let rate = match rate {
                1e6.. => format!("{:.1}M", rate / 1e6),
                1e4.. => format!("{:.0}k", rate / 1e3),
                _ => format!("{rate:.0}"),
            };
            // Terse, to fit beside a bar on a narrow terminal.
            let detail = format!("{rate} heaps/s, max {top}{rare}");
            let task = shorten(&rules.to_string(), 24);
            meter.report(&task, heap, self.goal, &detail);
            self.reported = (now, heap);
        }
    }
}
