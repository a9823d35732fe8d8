//! Reading tuples out of an automaton: whether one is in it, the least, all in order, how many.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::automaton::{Automaton, State};
use super::numeration::{digits, needed};
use super::relations::equal_to;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};

/// Takes a tuple, and says whether to go on.
pub(crate) type Taker<'a> = dyn FnMut(&[i128]) -> Result<ControlFlow<()>> + 'a;

type States = SmallVec<[State; 4]>;

fn too_far() -> Error {
    Error::limit("a number that this needs does not fit in 128 bits")
}

impl Automaton {
    /// A test of tuples, which has a number for each track.
    pub(crate) fn membership(&self) -> impl Fn(&[i128]) -> bool + use<> {
        let (this, places) = (self.clone(), self.numeration.places());
        move |tuple| {
            let places = needed(tuple.iter().copied().max().unwrap_or(0), &places);
            let mut word = vec![0; places.len()];
            for &number in tuple.iter().rev() {
                for (letter, digit) in word.iter_mut().zip(digits(number, places)) {
                    *letter = *letter * this.numeration.radix() + digit;
                }
            }
            let end = word.iter().fold(0, |state, &letter| this.row(state)[letter]);
            tuple.iter().all(|&number| number >= 0) && this.accepts[end as usize]
        }
    }

    /// Up to `most` ways in which the other tracks complete `first` to a tuple. Only numbers of about
    /// as many digits are tried, unless there are none.
    pub(crate) fn completions(
        &self,
        first: &[i128],
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<i128>>> {
        let (places, radix, dead) =
            (self.numeration.places(), self.numeration.radix(), self.sink(false));
        let shortest = needed(first.iter().copied().max().unwrap_or(0), &places).len();
        let stride = radix.pow(first.len() as u32);
        for length in [shortest + 3, places.len()].map(|length| length.min(places.len() - 1)) {
            let mut numerals: Vec<_> =
                first.iter().map(|&number| digits(number, &places[..length])).collect();
            let mut partial =
                vec![(0, SmallVec::<[i128; 2]>::from_elem(0, self.tracks.len() - first.len()))];
            for place in places[..length].iter().rev() {
                meter.tick((partial.len() * self.letters / stride) as u64)?;
                let known = numerals
                    .iter_mut()
                    .rev()
                    .fold(0, |letter, it| letter * radix + it.next().unwrap_or(0));
                let mut longer = Vec::new();
                for (state, numbers) in &partial {
                    for (rest, &to) in self.row(*state)[known..].iter().step_by(stride).enumerate()
                    {
                        let add = |(number, digit): (&i128, u8)| number + place * i128::from(digit);
                        longer.extend((Some(to) != dead).then(|| {
                            (to, numbers.iter().zip(self.digits(rest)).map(add).collect())
                        }));
                    }
                }
                // What reaches one state is completed alike, so a few will do for each.
                longer.sort_unstable();
                partial = longer
                    .chunk_by(|one, other| one.0 == other.0)
                    .flat_map(|it| it.iter().take(most).cloned())
                    .collect();
            }
            let whole = partial.into_iter().filter(|(state, _)| self.accepts[*state as usize]);
            if let found @ [_, ..] =
                &whole.take(most).map(|it| it.1.to_vec()).collect::<Vec<_>>()[..]
            {
                return Ok(found.to_vec());
            }
        }
        Ok(Vec::new())
    }

    /// Extends `reach`, whose item k says from which states a word of k letters is accepted.
    fn reach_further(&self, reach: &mut Vec<Vec<bool>>, meter: &Meter) -> Result<()> {
        meter.tick((self.states() * self.letters / 8) as u64 + 1)?;
        let next = reach.last().map_or(self.accepts.clone(), |last| {
            let leads = |state| self.row(state).iter().any(|&to| last[to as usize]);
            (0..self.states() as State).map(leads).collect()
        });
        reach.push(next);
        Ok(())
    }

    /// The states that `from` can go to by a letter whose first digits make `shown`, of `kinds` such.
    fn onward(
        &self,
        from: &[State],
        (shown, kinds): (usize, usize),
        keep: impl Fn(State) -> bool,
    ) -> States {
        let next = from.iter().flat_map(|&state| self.row(state)[shown..].iter().step_by(kinds));
        let mut next: States = next.copied().filter(|&to| keep(to)).collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// Visits the ways to fill `places` of the first tracks, in the order of their words.
    fn each_of_length(
        &self,
        (from, places): (&[State], &[i128]),
        (reach, tuple): (&[Vec<bool>], &mut Vec<i128>),
        take: &mut Taker,
        meter: &Meter,
    ) -> Result<ControlFlow<()>> {
        let Some((&place, rest)) = places.split_last() else { return take(tuple) };
        meter.tick(1 + (from.len() * self.letters) as u64 / 4)?;
        let (is_first, kinds) = (
            tuple.iter().all(|&number| number == 0),
            self.numeration.radix().pow(tuple.len() as u32),
        );
        for letter in usize::from(is_first)..kinds {
            let to = self.onward(from, (letter, kinds), |to| reach[rest.len()][to as usize]);
            if !to.is_empty() {
                let add = |tuple: &mut Vec<i128>, place: i128| {
                    let digits = tuple.iter_mut().zip(self.digits(letter));
                    digits.for_each(|(number, digit)| *number += place * i128::from(digit));
                };
                add(tuple, place);
                let flow = self.each_of_length((&to, rest), (reach, tuple), take, meter)?;
                add(tuple, -place);
                if flow.is_break() {
                    return Ok(flow);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits the values that the first `shown` tracks take, the shortest first. For one track that is
    /// their order as numbers.
    fn each_start(&self, shown: usize, take: &mut Taker, meter: &Meter) -> Result<ControlFlow<()>> {
        let (places, kinds, dead) =
            (self.numeration.places(), self.numeration.radix().pow(shown as u32), self.sink(false));
        // The other numbers may be longer, while these read zeros.
        let (mut starts, mut is_start, mut done) = (vec![0], vec![false; self.states()], 0);
        is_start[0] = true;
        while done < starts.len() {
            let next = self.onward(
                &starts[std::mem::replace(&mut done, starts.len())..],
                (0, kinds),
                |to| !is_start[to as usize],
            );
            next.iter().for_each(|&state| is_start[state as usize] = true);
            starts.extend(next);
        }
        let is_live = |state| Some(state) != dead;
        let mut begun: States =
            (1..kinds).flat_map(|letter| self.onward(&starts, (letter, kinds), is_live)).collect();
        let mut reach = Vec::new();
        for length in 0.. {
            // The last place is left out, so that no sum of digits overflows.
            let places = places[..places.len() - 1].get(..length).ok_or_else(too_far)?;
            self.reach_further(&mut reach, meter)?;
            let is_possible = starts.iter().any(|&state| reach[length][state as usize]);
            if is_possible
                && self
                    .each_of_length((&starts, places), (&reach, &mut vec![0; shown]), take, meter)?
                    .is_break()
            {
                return Ok(ControlFlow::Break(()));
            } else if begun.is_empty() {
                break;
            }
            begun = self.onward(&begun, (0, 1), is_live);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits the tuples, the shortest first.
    pub(crate) fn each_by_length(
        &self,
        take: &mut Taker,
        meter: &Meter,
    ) -> Result<ControlFlow<()>> {
        self.each_start(self.tracks.len(), take, meter)
    }

    /// Visits the tuples in the order of nested loops over the tracks.
    pub(crate) fn each_in_order(&self, take: &mut Taker, meter: &Meter) -> Result<ControlFlow<()>> {
        let [first, _, ..] = self.tracks[..] else {
            return self.each_by_length(take, meter);
        };
        let with_first = &mut |value: &[i128]| {
            let fixed = self.and(&equal_to(self.numeration, first, value[0], meter)?, meter)?;
            let take = &mut |rest: &[i128]| take(&[value, rest].concat());
            fixed.hiding(&[first], meter)?.each_in_order(take, meter)
        };
        self.each_start(1, with_first, meter)
    }

    /// The first tuple in that order.
    pub(crate) fn least(&self, meter: &Meter) -> Result<Option<Vec<i128>>> {
        first(|take| self.each_in_order(take, meter))
    }

    /// A tuple with as few digits as any.
    pub(crate) fn shortest(&self, meter: &Meter) -> Result<Option<Vec<i128>>> {
        first(|take| self.each_by_length(take, meter))
    }

    /// The most digits that a number in it has; `None` if there are infinitely many tuples.
    fn longest(&self, meter: &Meter) -> Result<Option<usize>> {
        meter.tick((self.states() * self.letters / 4) as u64)?;
        let dead = self.sink(false);
        // The start's own loop reads the leading zeros.
        let onward = |state: State| {
            let row = &self.row(state)[usize::from(state == 0)..];
            row.iter().filter(move |&&to| Some(to) != dead).map(|&to| to as usize)
        };
        let mut waiting = vec![0u32; self.states()];
        (0..self.states() as State).flat_map(onward).for_each(|to| waiting[to] += 1);
        let mut ready = if waiting[0] == 0 { vec![0] } else { Vec::new() };
        let mut depths = vec![0; self.states()];
        while let Some(state) = ready.pop() {
            for to in onward(state as State) {
                (depths[to], waiting[to]) = (depths[to].max(depths[state] + 1), waiting[to] - 1);
                ready.extend((waiting[to] == 0).then_some(to));
            }
        }
        Ok(depths.into_iter().max().filter(|_| waiting.iter().all(|&count| count == 0)))
    }

    /// How many tuples there are; `None` if that is infinite, or more than 128 bits hold.
    pub(crate) fn count(&self, meter: &Meter) -> Result<Option<u128>> {
        let Some(length) = self.longest(meter)? else { return Ok(None) };
        let mut counts: Vec<u128> = self.accepts.iter().map(|&it| it.into()).collect();
        for _ in 0..length {
            meter.tick((self.states() * self.letters / 4) as u64)?;
            let add = |sum: u128, &to: &State| sum.saturating_add(counts[to as usize]);
            let onward = |state| self.row(state).iter().fold(0, add);
            counts = (0..self.states() as State).map(onward).collect();
        }
        Ok(Some(counts[0]).filter(|&count| count < u128::MAX))
    }

    /// The greatest number of a set on one track that is not empty; `None` if there is no end.
    pub(crate) fn greatest(&self, meter: &Meter) -> Result<Option<i128>> {
        let (places, mut reach) = (self.numeration.places(), Vec::new());
        let Some(length) = self.longest(meter)?.filter(|&it| it < places.len()) else {
            return Ok(None);
        };
        (0..length).try_for_each(|_| self.reach_further(&mut reach, meter))?;
        let (mut state, mut number) = (0, 0);
        for (place, reach) in places.iter().zip(&reach).rev() {
            let digit = self.row(state).iter().rposition(|&to| reach[to as usize]).unwrap_or(0);
            (state, number) = (self.row(state)[digit], number + place * digit as i128);
        }
        Ok(Some(number))
    }
}

fn first(each: impl FnOnce(&mut Taker) -> Result<ControlFlow<()>>) -> Result<Option<Vec<i128>>> {
    let mut found = None;
    let take = &mut |tuple: &[i128]| {
        found = Some(tuple.to_vec());
        Ok(ControlFlow::Break(()))
    };
    each(take).map(|_| found)
}
