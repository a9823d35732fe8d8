//! Counts the P-positions of a family of sums from how often each nimber occurs in each summand.

use crate::budget::meter::{Lease, Meter};
use crate::engine::normal::nimber_of_sum;
use crate::engine::stop::Stop;
use crate::error::{Error, Result};
use crate::rules::{Factors, Family, Link};
use crate::ruleset::context::Context;
use crate::value::walsh_hadamard_step;

/// Counts are kept for every nimber up to the largest, so that has to be modest.
const LARGEST_NIMBER: u64 = 1 << 24;

/// How many choices have each nim-sum. The length is a power of two.
type Tally = Vec<u128>;

/// The number of P-positions and of all positions, if the family can be counted in this way.
pub(super) fn count_by_frequencies(
    family: &Family,
    cx: &mut Context,
) -> Result<Option<(u128, u128)>> {
    let meter = cx.meter;
    let factors = Factors::of(family, meter).filter(|_| family.variables().len() > 1);
    let Some((chains, mut factors)) = factors.and_then(|f| Some((f.chains()?, f))) else {
        return Ok(None);
    };
    let mut lease = meter.lease();
    let mut tallies = vec![vec![0]];
    let mut nimber = |variable: Option<usize>, value: i128| {
        let part = factors.part(variable, value).map_err(|_| Stop::Unsuited)?;
        match part.map(|part| nimber_of_sum(part.components(), cx)).transpose() {
            Ok(nimber @ (None | Some(..LARGEST_NIMBER))) => Ok(nimber.map(|n| n as usize)),
            Err(stop @ Stop::Failed(_)) if meter.check().is_err() => Err(stop),
            _ => Err(Stop::Unsuited),
        }
    };
    let mut tally_all = || {
        if let Some(constant) = nimber(None, 0)? {
            add_shifted(&[1], constant, &mut tallies[0], &mut lease)?;
        }
        for chain in &chains {
            tallies.push(tally_chain(chain, &mut nimber, &mut lease, meter)?);
        }
        Ok(())
    };
    match tally_all() {
        Ok(()) => combine(tallies, &mut lease, meter).map(Some),
        Err(Stop::Failed(error)) => Err(error),
        // A summand has no small nimber, or fails where the family may never have it. Listing the
        // family gives the answer, or the right error.
        Err(_) => meter.check().map(|()| None),
    }
}

/// Sweeps upward, keeping a tally for each start of the chain among the values passed so far.
fn tally_chain(
    chain: &[Link],
    nimber: &mut impl FnMut(Option<usize>, i128) -> Result<Option<usize>, Stop>,
    lease: &mut Lease,
    meter: &Meter,
) -> Result<Tally, Stop> {
    let mut tallies: Vec<Tally> = vec![vec![0]; chain.len() + 1];
    tallies[0][0] = 1;
    // A strict link must read the tally before its own without this value, and any other with it.
    let strict = (0..chain.len()).rev().filter(|&place| chain[place].strict);
    let order: Vec<usize> = strict.chain((0..chain.len()).filter(|&p| !chain[p].strict)).collect();
    let first_from = |least: i128| {
        chain.iter().filter_map(|link| Some(link.low.max(least)).filter(|&n| n <= link.high)).min()
    };
    let mut next = first_from(i128::MIN);
    while let Some(value) = next {
        for &place in order.iter().filter(|&&p| (chain[p].low..=chain[p].high).contains(&value)) {
            let (before, after) = tallies.split_at_mut(place + 1);
            meter.tick(8 + before[place].len() as u64 / 8)?;
            if let Some(nimber) = nimber(Some(chain[place].variable), value)? {
                add_shifted(&before[place], nimber, &mut after[0], lease)?;
            }
        }
        next = value.checked_add(1).and_then(first_from);
    }
    Ok(tallies.swap_remove(chain.len()))
}

fn widen(tally: &mut Tally, length: usize, lease: &mut Lease) -> Result<()> {
    lease.reserve(tally, length.saturating_sub(tally.len()))?;
    tally.resize(length.max(tally.len()), 0);
    Ok(())
}

/// Adds the choices in `from` to `to`, each with one more summand of this nimber.
fn add_shifted(from: &[u128], nimber: usize, to: &mut Tally, lease: &mut Lease) -> Result<()> {
    widen(to, from.len().max((nimber + 1).next_power_of_two()), lease)?;
    for (sum, &count) in from.iter().enumerate() {
        to[sum ^ nimber] = to[sum ^ nimber].checked_add(count).ok_or_else(too_many)?;
    }
    Ok(())
}

/// Independent tallies multiply under the Walsh-Hadamard transform, and the mean of the product is
/// the count of nim-sum 0.
fn combine(tallies: Vec<Tally>, lease: &mut Lease, meter: &Meter) -> Result<(u128, u128)> {
    let length = tallies.iter().map(Vec::len).max().unwrap_or(1);
    let (mut product, mut all) = (Vec::new(), 1u128);
    widen(&mut product, length, lease)?;
    product.fill(1);
    for mut tally in tallies {
        let total = tally.iter().try_fold(0u128, |total, &count| total.checked_add(count));
        all = total.and_then(|total| all.checked_mul(total)).ok_or_else(too_many)?;
        widen(&mut tally, length, lease)?;
        for bit in 0..length.ilog2() {
            meter.tick(length as u64)?;
            walsh_hadamard_step(&mut tally, bit);
        }
        product.iter_mut().zip(tally).for_each(|(p, factor)| *p = p.wrapping_mul(factor));
    }
    // The arithmetic wraps, which is exact as long as the true result fits.
    all.checked_mul(length as u128).ok_or_else(too_many)?;
    Ok((product.into_iter().fold(0, u128::wrapping_add) / length as u128, all))
}

fn too_many() -> Error {
    Error::limit("the family has too many positions to count in 128 bits")
}
