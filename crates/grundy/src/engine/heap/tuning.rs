//! What steers the kernels. None of it changes a value.

use super::simd::Simd;
use crate::budget::meter::Meter;

/// Costs are rough counts of processor cycles, and this many make one of the meter's steps.
pub(super) const CYCLES_PER_STEP: usize = 16;

/// Thresholds that tests lower, so that short runs take every path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) simd: Simd,
    /// Whether to guess in a sparse space, if not by what it would cost.
    pub(super) guess: Option<bool>,
    /// Whether to verify guesses with witnesses or by sifting, if not by what it costs.
    pub(super) witnesses: Option<bool>,
    /// The least work that is worth starting a thread for.
    pub(super) cycles_per_thread: usize,
}

impl Tuning {
    pub(super) fn new(meter: &Meter) -> Tuning {
        Tuning {
            simd: Simd::best(meter.vectors()),
            guess: None,
            witnesses: None,
            cycles_per_thread: 1 << 21,
        }
    }

    /// How many threads, the calling one included, should share that much work.
    pub(super) fn threads_for(&self, cycles: usize, meter: &Meter) -> usize {
        match cycles / self.cycles_per_thread {
            0 | 1 => 1,
            // Threads start one after another, so more than this would be slower.
            worth => worth.min((32 * worth).isqrt()).min(meter.threads()),
        }
    }
}
