//! The kernel for stretches with few rare heaps. It works in rounds: one thread guesses the next
//! run of values while the others verify the last, and a wrong guess rolls both back.

use super::checker::{Checker, Refutation};
use super::guess::Guesser;
use super::verify::Verification;
use super::witness::Search;
use super::{Context, Crew};
use crate::budget::meter::Meter;
use crate::engine::cell::Cell;
use crate::engine::heap::crew::alongside;
use crate::engine::heap::simd::BLOCK;
use crate::engine::heap::tuning::CYCLES_PER_STEP;
use crate::engine::heap::values::Stop;
use crate::error::{Error, Result};

/// The usual work in a round, and the most, since a guess cannot be interrupted.
const ROUND_CYCLES: usize = 1 << 24;
const LONGEST_ROUND_CYCLES: usize = 1 << 29;

/// Guessing is one thread's work, and a few more keep up with it.
const MOST_THREADS: usize = 4;

/// The most heaps in a round.
const LONGEST_ROUND: usize = 1 << 18;

/// Extends `values` towards `len` values. It stops early once there are more than `most_rare` rare
/// heaps. Whatever happens, it leaves only verified values.
pub(super) fn extend<C: Cell>(
    values: &mut Vec<C>,
    len: usize,
    most_rare: usize,
    (guesser, crew): (&mut Guesser, &mut Crew),
    context: &Context,
    meter: &Meter,
) -> Result<Stop> {
    let mut rounds = Rounds { verified: values.len(), values, guesser, crew, context, meter };
    let stop = rounds.run(len, most_rare);
    rounds.roll_back(rounds.verified);
    stop
}

struct Rounds<'a, C> {
    /// Verified values, and then guesses.
    values: &'a mut Vec<C>,
    verified: usize,
    guesser: &'a mut Guesser,
    crew: &'a mut Crew,
    context: &'a Context,
    meter: &'a Meter,
}

impl<C: Cell> Rounds<'_, C> {
    fn run(&mut self, len: usize, most_rare: usize) -> Result<Stop> {
        let mut guesses = Vec::new();
        let mut lease = self.meter.lease();
        while self.verified < len
            && self.guesser.rare_count() <= most_rare
            && self.crew.top <= super::LARGEST_VALUE
        {
            let cost = super::sparse_cost(self.guesser.rare_count(), self.crew.top);
            // Rare heaps come in clusters, and what is guessed beyond one is wasted.
            let calm = (self.values.len() - self.guesser.last_rare()) / 4;
            let count =
                calm.min((ROUND_CYCLES / cost).max(8 * BLOCK)).clamp(BLOCK / 2, LONGEST_ROUND);
            let count = count.min(LONGEST_ROUND_CYCLES / cost + 1).min(len - self.values.len());
            self.meter.tick((count * cost / CYCLES_PER_STEP) as u64)?;
            guesses.clear();
            lease.reserve(&mut guesses, count)?;

            let refutation = self.round(count, cost, &mut guesses)?;
            if let Some(Refutation { heap, value }) = refutation {
                self.roll_back(heap);
                self.accept();
                self.correct(heap, value)?;
                continue;
            }
            self.accept();
            if guesses.is_empty() && count > 0 {
                return Ok(Stop::Overflow);
            }
            self.crew.note(&guesses);
            self.values.extend_from_slice(&guesses);
        }
        Ok(Stop::Reached)
    }

    /// Verifies the last guesses, and makes `count` more unless one was wrong.
    fn round(
        &mut self,
        count: usize,
        cost: usize,
        guesses: &mut Vec<C>,
    ) -> Result<Option<Refutation>> {
        let (values, context) = (&self.values[..], self.context);
        let pending = values.len() - self.verified;
        let helpers = context.tuning.threads_for(pending * cost, self.meter).min(MOST_THREADS) - 1;
        let search =
            Search { values, takes: &context.takes, horizon: context.horizon(), meter: self.meter };
        let settled = Search { values: &values[..self.verified], ..search };
        let space = self.guesser.space();
        self.crew.muster(helpers.max(1), settled, space, context.tuning)?;
        let Crew { members, spare, top, .. } = &mut *self.crew;
        let verification = Verification::new(search, self.verified);
        if helpers == 0 {
            let refutation = verification.work(&mut members[0])?;
            if refutation.is_none() {
                self.guesser.guess(values, count, guesses)?;
            }
            return Ok(refutation);
        }
        let guess_then_help = || {
            self.guesser.guess(values, count, guesses)?;
            // Joining in means catching up on the bitmaps, which a last few shares do not repay.
            if verification.untaken() <= pending / 6 {
                return Ok(None);
            }
            let checker = spare
                .take()
                .map_or_else(|| Checker::new(settled, space, *top, context.tuning), Ok)?;
            verification.work(spare.insert(checker))
        };
        let (mine, theirs) = alongside(
            &mut members[..helpers],
            |checker| verification.work(checker),
            guess_then_help,
        );
        // This finds nothing left to do, unless no thread could start.
        let rest = verification.work(&mut members[0]);
        let refutations =
            theirs.into_iter().chain([mine, rest]).collect::<Result<Vec<_>, Error>>()?;
        Ok(refutations.into_iter().flatten().min())
    }

    /// Counts all values as verified.
    fn accept(&mut self) {
        let top = self.values[self.verified..].iter().copied().max().map_or(0, C::index);
        (self.crew.sure_top, self.verified) = (self.crew.sure_top.max(top), self.values.len());
    }

    /// Gives the next heap the rare value that refuted its guess.
    fn correct(&mut self, heap: usize, value: usize) -> Result<()> {
        if value.is_power_of_two() && value > self.crew.sure_top.max(self.guesser.space().mask) {
            // No earlier value has this bit. So no split at all is worth it, and the mask can take
            // the bit, which makes the value common and changes nothing before.
            self.guesser.widen_mask(value);
            self.crew.dismiss();
        } else {
            self.context.trust_refutation(value)?;
            self.guesser.add_rare(heap, value)?;
        }
        self.values.push(C::new(value));
        self.accept();
        Ok(())
    }

    fn roll_back(&mut self, heap: usize) {
        self.values.truncate(heap);
        self.guesser.roll_back(heap);
        self.crew.roll_back(heap);
    }
}
