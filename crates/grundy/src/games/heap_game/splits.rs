//! The ways to split a heap of any size so that the parts have a given nim-sum.

use std::ops::RangeInclusive;

use crate::budget::meter::Meter;
use crate::engine::heap::{Period, Sequence};
use crate::ruleset::moves::{Halt, Visit};

/// With a saltus, three-way splits never repeat, so only this many smallest parts are tried on a
/// heap too large to try them all.
const SMALLEST_PARTS_TRIED: u64 = 50_000;

pub(super) struct Splits<'a> {
    sequence: &'a Sequence,
    period: Option<Period>,
    meter: &'a Meter,
}

impl<'a> Splits<'a> {
    /// The sequence must be known as far as any heap that is split.
    pub(super) fn new(sequence: &'a Sequence, meter: &'a Meter) -> Splits<'a> {
        Splits { sequence, period: sequence.proof().map(|proof| proof.period), meter }
    }

    fn value(&self, heap: u64) -> u64 {
        self.sequence.get(heap).expect("the sequence is known up to the heap that is split")
    }

    /// Finds each `a` in `smaller` for which `a` and `total - a` have the nim-sum `target`.
    pub(super) fn pairs(
        &self,
        total: u64,
        smaller: RangeInclusive<u64>,
        target: u64,
        found: &mut impl FnMut(u64) -> Visit,
    ) -> Visit {
        let (first, last) = smaller.into_inner();
        let scan = |range: RangeInclusive<u64>, found: &mut dyn FnMut(u64) -> Visit| {
            range.into_iter().try_for_each(|a| {
                self.meter.tick(1)?;
                if self.value(a) ^ self.value(total - a) == target { found(a) } else { Ok(()) }
            })
        };
        let start = self.period.map_or(u64::MAX, |period| period.preperiod.max(first));
        let repeats = |period: &Period| last.saturating_sub(start) / 2 > period.period;
        let Some(Period { period, saltus, .. }) = self.period.filter(repeats) else {
            return scan(first..=last, found);
        };
        scan(first..=start - 1, found)?;
        if saltus > 0 {
            return (start..start + period).try_for_each(|a| {
                let (low, steps) = (self.value(a), (last - a) / period);
                let wanted = Summands::new(low, self.value(total - a), saltus, steps, target);
                self.meter.tick(1)?;
                wanted.map_or(Ok(()), |wanted| {
                    wanted.each(self.meter, &mut |step| found(a + step * period))
                })
            });
        }
        // Both parts are now past the preperiod, so what one period holds, every later one does.
        let (mut hits, mut lease) = (Vec::new(), self.meter.lease());
        scan(start..=start + period - 1, &mut |a| {
            lease.push(&mut hits, a)?;
            found(a)
        })?;
        let laps = if hits.is_empty() { 0 } else { (last - start) / period };
        let later = (1..=laps).flat_map(|lap| hits.iter().map(move |a| a + lap * period));
        later.take_while(|&a| a <= last).try_for_each(found)
    }

    /// Finds the two smaller parts of each three-way split, and says whether it tried them all.
    pub(super) fn triples(
        &self,
        total: u64,
        target: u64,
        found: &mut impl FnMut(u64, u64) -> Visit,
    ) -> Result<bool, Halt> {
        let mut barren = 0;
        for a in 1..=total / 3 {
            barren += 1;
            self.pairs(total - a, a..=(total - a) / 2, target ^ self.value(a), &mut |b| {
                barren = 0;
                found(a, b)
            })?;
            match self.period {
                Some(period) if period.saltus > 0 && a >= SMALLEST_PARTS_TRIED => {
                    return Ok(a == total / 3);
                }
                // Moving a period from the smallest part to the largest keeps the nim-sum, so a
                // later split would have shown among the last `period` smallest parts.
                Some(Period { preperiod, period, saltus: 0 })
                    if barren >= period && a >= preperiod + period =>
                {
                    break;
                }
                _ => {}
            }
        }
        Ok(true)
    }
}

/// The values `x = low + step * saltus` for which `x xor (sum - x)` is a given target.
///
/// Moving a period from one part to the other keeps the sum of their values. Sum and xor fix the
/// bits that the two share, and leave `x` free to take any of the target's bits.
struct Summands {
    shared: u64,
    free: Vec<u64>,
    range: RangeInclusive<u64>,
    saltus: u64,
    /// For each count of low free bits, which remainders by the saltus their subsets can add.
    remainders: Vec<Vec<bool>>,
}

impl Summands {
    fn new(low: u64, other: u64, saltus: u64, steps: u64, target: u64) -> Option<Summands> {
        let twice_shared = (u128::from(low) + u128::from(other)).checked_sub(target.into())?;
        let shared = (twice_shared / 2) as u64;
        if twice_shared % 2 == 1 || shared & target != 0 {
            return None;
        }
        let free: Vec<u64> = (0..64).map(|bit| 1 << bit).filter(|bit| target & bit != 0).collect();
        let mut remainders = vec![(0..saltus).map(|remainder| remainder == 0).collect::<Vec<_>>()];
        for (index, bit) in free.iter().enumerate() {
            let without = |remainder: u64| remainders[index][(remainder % saltus) as usize];
            let next = (0..saltus).map(|r| without(r) || without(r + saltus - bit % saltus));
            remainders.push(next.collect());
        }
        Some(Summands { shared, free, range: low..=low + steps * saltus, saltus, remainders })
    }

    /// Finds each step, in increasing order.
    fn each(&self, meter: &Meter, found: &mut dyn FnMut(u64) -> Visit) -> Visit {
        let (low, saltus) = (*self.range.start(), self.saltus);
        let mut stack = vec![(self.shared, self.free.len())];
        while let Some((x, undecided)) = stack.pop() {
            meter.tick(1)?;
            let most = x + self.free[..undecided].iter().sum::<u64>();
            let missing = (low % saltus + saltus - x % saltus) % saltus;
            if x > *self.range.end() || most < low || !self.remainders[undecided][missing as usize]
            {
                continue;
            }
            match undecided.checked_sub(1) {
                None => found((x - low) / saltus)?,
                Some(rest) => stack.extend([(x + self.free[rest], rest), (x, rest)]),
            }
        }
        Ok(())
    }
}
