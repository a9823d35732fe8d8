//! Games in which a move leaves at most two heaps. This file chooses the kernel for each stretch.

mod bitmaps;
mod checker;
mod guess;
mod space;
mod sparse;
mod verify;
mod witness;

use self::checker::Checker;
use self::guess::Guesser;
pub(crate) use self::space::Space;
use self::witness::Search;
use super::dense::DenseKernel;
use super::rules::Takes;
use super::simd::BLOCK;
use super::tally::Tally;
use super::tuning::Tuning;
use super::values::{Kernel, Stop};
use crate::budget::meter::Meter;
use crate::engine::cell::Cell;
use crate::error::{Error, Result};

/// Guessing pays for each take, and the dense kernel does not, so it wins with more than this many.
const MOST_TAKES: usize = 96;

/// Guessing serves values up to here.
const LARGEST_VALUE: usize = (1 << 14) - 1;

/// What stays fixed while a kernel runs.
struct Context {
    takes: Takes,
    tuning: Tuning,
    /// In a windowed run, the last heap of the prefix that is kept.
    horizon: Option<usize>,
}

impl Context {
    fn horizon(&self) -> usize {
        self.horizon.unwrap_or(usize::MAX)
    }

    /// Fails unless finding no split worth `value` shows that there is none.
    fn trust_refutation(&self, value: usize) -> Result<()> {
        self.horizon.map_or(Ok(()), |horizon| {
            Err(Error::limit(format!(
                "the game needs heaps that were not kept: the next has no option worth {value} with a part up to {horizon}"
            ))
            .with_hint("start again with a larger window, or with none"))
        })
    }
}

/// The checker of each thread.
#[derive(Default)]
struct Crew {
    members: Vec<Checker>,
    /// The guessing thread's, made only once it has had time to spare.
    spare: Option<Checker>,
    /// No value so far, right or wrong, is larger.
    top: usize,
    /// The largest verified value.
    sure_top: usize,
}

impl Crew {
    fn note<C: Cell>(&mut self, values: &[C]) {
        self.top = self.top.max(values.iter().copied().max().map_or(0, C::index));
    }

    /// Makes sure of `size` members that are fit for the heaps after `search.values`.
    fn muster<C: Cell>(
        &mut self,
        size: usize,
        search: Search<'_, C>,
        space: Space,
        tuning: Tuning,
    ) -> Result<()> {
        self.members.retain(|member| member.serves(self.top));
        self.spare.take_if(|spare| !spare.serves(self.top));
        while self.members.len() < size {
            self.members.push(Checker::new(search, space, self.top, tuning)?);
        }
        Ok(())
    }

    fn dismiss(&mut self) {
        (self.members, self.spare) = (Vec::new(), None);
    }

    fn roll_back(&mut self, heap: usize) {
        self.members.iter_mut().chain(&mut self.spare).for_each(|member| member.roll_back(heap));
    }
}

pub(super) struct SplitKernel {
    context: Context,
    dense: Option<DenseKernel>,
    crew: Crew,
    /// Present while values are guessed and verified.
    guesser: Option<Guesser>,
    tally: Tally,
    /// When the choice of kernel is next reviewed: at a number of values, or of rare heaps if guessing.
    review_at: usize,
}

impl SplitKernel {
    pub(super) fn new(takes: Takes, tuning: Tuning, meter: &Meter) -> SplitKernel {
        let review_at = match takes.leaving_two.len() {
            ..=MOST_TAKES => BLOCK + 2 * takes.most(),
            _ => usize::MAX,
        };
        SplitKernel {
            context: Context { takes, tuning, horizon: None },
            dense: None,
            crew: Crew::default(),
            guesser: None,
            tally: Tally::new(meter),
            review_at,
        }
    }

    fn extend_a_little<C: Cell>(
        &mut self,
        values: &mut Vec<C>,
        len: usize,
        meter: &Meter,
    ) -> Result<Stop> {
        let context = &self.context;
        let len = match &mut self.guesser {
            Some(guesser)
                if guesser.rare_count() < self.review_at && self.crew.top <= LARGEST_VALUE =>
            {
                let team = (guesser, &mut self.crew);
                return sparse::extend(values, len, self.review_at - 1, team, context, meter);
            }
            None if values.len() < self.review_at => len.min(self.review_at),
            _ if context.horizon.is_some() => {
                return Err(Error::limit("the values have grown too large for a windowed run"));
            }
            _ => return self.review(values, meter).map(|()| Stop::Reached),
        };
        let start = || DenseKernel::new(context.takes.clone(), values.len(), context.tuning, meter);
        self.dense.get_or_insert_with(start).extend(values, len, meter)
    }

    /// Finds the best sparse space, and decides whether guessing in it pays.
    fn review<C: Cell>(&mut self, values: &[C], meter: &Meter) -> Result<()> {
        let Context { takes, tuning, .. } = &self.context;
        let len = values.len();
        self.tally.add(&values[self.tally.heaps() as usize..], meter)?;
        self.crew.top = self.crew.top.max(self.tally.top());
        self.crew.sure_top = self.tally.top();
        let (space, rare) = Space::best(self.tally.counts(), takes);
        let (rare, top) = (rare as usize, self.crew.top);
        let recent = (len / 8).min(1 << 20);
        let recent_rare = space.rare_heaps(values, len - recent).count();
        // Each rare heap wastes a short round, besides what it costs in any case.
        let guessing =
            sparse_cost(rare, top) as u64 * (recent + 400 * recent_rare) as u64 / recent as u64;
        let searching = DenseKernel::cycles(len, top, tuning.simd) as u64;
        if top > LARGEST_VALUE || !tuning.guess.unwrap_or(guessing < searching) {
            self.crew.dismiss();
            (self.guesser, self.review_at) = (None, len + recent);
            return Ok(());
        }
        if self.guesser.as_ref().is_none_or(|guesser| guesser.space() != space) {
            self.start_guessing(space, space.rare_heaps(values, 1).take(rare), values, meter)?;
        }
        self.review_at = rare + rare / 16 + 8;
        Ok(())
    }

    fn start_guessing<C: Cell>(
        &mut self,
        space: Space,
        rare: impl Iterator<Item = usize>,
        values: &[C],
        meter: &Meter,
    ) -> Result<()> {
        let mut guesser = Guesser::new(space, &self.context.takes, self.context.tuning.simd, meter);
        for heap in rare {
            guesser.add_rare(heap, values[heap].index())?;
        }
        (self.guesser, self.dense) = (Some(guesser), None);
        self.crew.dismiss();
        Ok(())
    }

    /// The sparse space, while values are being guessed.
    pub(super) fn space(&self) -> Option<Space> {
        self.guesser.as_ref().map(Guesser::space)
    }

    /// The last rare heap, while values are being guessed.
    pub(super) fn last_rare(&self) -> Option<usize> {
        self.guesser.as_ref().map(Guesser::last_rare)
    }

    /// Goes on from `values` in a windowed run, where no heap after `horizon` is rare in `space`. From
    /// now on only the heaps up to the horizon and the last [`window`](Self::window) are read.
    pub(super) fn confine<C: Cell>(
        &mut self,
        space: Space,
        horizon: usize,
        (values, dropped_top): (&[C], usize),
        meter: &Meter,
    ) -> Result<()> {
        self.crew.note(values);
        self.crew.sure_top = dropped_top.max(values.iter().copied().max().map_or(0, C::index));
        self.start_guessing(space, space.rare_heaps(&values[..=horizon], 1), values, meter)?;
        (self.context.horizon, self.review_at) = (Some(horizon), usize::MAX);
        Ok(())
    }

    /// How many recent values a run with this horizon reads. The horizon is at least a block.
    pub(super) fn window(takes: &Takes, horizon: usize) -> usize {
        horizon + takes.most() + 2 * BLOCK
    }

    /// Allows for `count` values, an even number, having been taken from between prefix and window.
    pub(super) fn forget(&mut self, count: usize) {
        self.crew.roll_back(0);
        self.guesser.iter_mut().for_each(|guesser| guesser.forget(count));
    }
}

impl Kernel for SplitKernel {
    fn extend<C: Cell>(&mut self, values: &mut Vec<C>, len: usize, meter: &Meter) -> Result<Stop> {
        while values.len() < len {
            if self.extend_a_little(values, len, meter)? == Stop::Overflow {
                return Ok(Stop::Overflow);
            }
        }
        Ok(Stop::Reached)
    }
}

/// What guessing and verifying one heap costs, with `rare` rare heaps and values up to `top`.
fn sparse_cost(rare: usize, top: usize) -> usize {
    rare.saturating_mul(top / 64 + 1) / 20 + (top * top / 128).min(4 * top) + 32
}
