//! Sets of tuples of whole numbers, as minimal automata that read all the numbers at once, from the
//! highest digit. Leading zeros never matter, and a word that is no numeral is never accepted.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use hashbrown::{HashMap, HashTable};

use super::{Numeration, Var};
use crate::budget::meter::{Lease, Meter};
use crate::error::{Error, Result};

const MOST_LETTERS: usize = 1 << 16;

/// How many arrows are made or read in the time of one step of a search.
pub(super) const ARROWS_PER_STEP: usize = 4;

const CACHED_ARROWS: usize = 1 << 18;

pub(super) type State = u32;

/// State 0 is the start. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Automaton(Arc<Arrows>);

pub(crate) struct Arrows {
    pub(crate) numeration: Numeration,
    /// Ascending. A letter is a digit for each, and the first is its lowest.
    pub(crate) tracks: Vec<Var>,
    pub(crate) letters: usize,
    next: Vec<State>,
    pub(crate) accepts: Vec<bool>,
    lease: Lease,
}

impl Deref for Automaton {
    type Target = Arrows;

    fn deref(&self) -> &Arrows {
        &self.0
    }
}

/// Whether they are the same set, if neither has been renamed.
impl PartialEq for Automaton {
    fn eq(&self, other: &Automaton) -> bool {
        (self.numeration, &self.tracks, &self.accepts, &self.next)
            == (other.numeration, &other.tracks, &other.accepts, &other.next)
    }
}

impl Arrows {
    /// One with no state yet. Its rows are to be added in order.
    pub(super) fn new(numeration: Numeration, tracks: Vec<Var>, meter: &Meter) -> Result<Arrows> {
        let letters = numeration.radix().checked_pow(tracks.len() as u32);
        let letters = letters.filter(|&letters| letters <= MOST_LETTERS).ok_or_else(|| {
            Error::limit(format!("an automaton cannot read {} numbers at once", tracks.len()))
        })?;
        let (next, accepts, lease) = (Vec::new(), Vec::new(), meter.lease());
        Ok(Arrows { numeration, tracks, letters, next, accepts, lease })
    }

    pub(crate) fn states(&self) -> usize {
        self.accepts.len()
    }

    /// Where each letter leads.
    #[inline]
    pub(crate) fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    /// The digit of each track in a letter.
    pub(crate) fn digits(&self, letter: usize) -> impl Iterator<Item = u8> + use<> {
        let (radix, mut rest) = (self.numeration.radix(), letter);
        (0..self.tracks.len()).map(move |_| {
            let digit = rest % radix;
            rest /= radix;
            digit as u8
        })
    }

    /// Counts work on the states, which is several times slower once they outgrow the caches.
    fn tick(&self, steps: usize, meter: &Meter) -> Result<()> {
        meter.tick(steps as u64 * if self.next.len() > CACHED_ARROWS { 6 } else { 1 })
    }

    /// Adds a state, whose row is to follow, and pays for `extra` bytes beside it.
    pub(super) fn open_row(&mut self, accepts: bool, extra: usize, meter: &Meter) -> Result<()> {
        self.tick(4 + self.letters / ARROWS_PER_STEP, meter)?;
        if self.states().is_multiple_of(64) {
            // Minimising takes as much again.
            self.lease.grow(64 * (4 * self.letters + 32 + extra) as u64)?;
        }
        self.lease.reserve(&mut self.next, self.letters)?;
        self.accepts.push(accepts);
        Ok(())
    }

    #[inline]
    pub(super) fn add_arrow(&mut self, to: State) {
        self.next.push(to);
    }

    /// The state that no letter leaves, and that accepts or does not.
    pub(crate) fn sink(&self, accepts: bool) -> Option<State> {
        (0..self.states() as State).find(|&state| {
            self.accepts[state as usize] == accepts && self.row(state).iter().all(|&to| to == state)
        })
    }

    /// A class for each verdict and distance to the other verdict. That parts the long chains of large
    /// constants at once, where refining would take a round for each digit.
    fn by_distance(&self, meter: &Meter) -> Result<Vec<State>> {
        let (mut distances, mut is_settled) = (vec![State::MAX / 4; self.states()], false);
        while !std::mem::replace(&mut is_settled, true) {
            meter.tick((self.states() * (1 + self.letters / (2 * ARROWS_PER_STEP))) as u64)?;
            for state in (0..self.states()).rev() {
                let through = |&to: &State| {
                    if self.accepts[to as usize] == self.accepts[state] {
                        distances[to as usize] + 1
                    } else {
                        0
                    }
                };
                let nearest =
                    self.row(state as State).iter().map(through).fold(distances[state], State::min);
                is_settled &= std::mem::replace(&mut distances[state], nearest) == nearest;
            }
        }
        Ok(distances
            .iter()
            .zip(&self.accepts)
            .map(|(distance, &accepts)| 2 * distance + State::from(accepts))
            .collect())
    }

    /// Moore's method. States are numbered in the order that a breadth-first walk meets them.
    pub(super) fn minimal(self, meter: &Meter) -> Result<Automaton> {
        let states = self.states();
        let mut class = self.by_distance(meter)?;
        let (mut count, mut refined) = (0, vec![0; states]);
        let mut known = HashTable::<(u64, State)>::new();
        loop {
            self.tick(states * (2 + self.letters / (2 * ARROWS_PER_STEP)), meter)?;
            known.clear();
            for state in 0..states as State {
                let (own, row) = (class[state as usize], self.row(state));
                let mix = |hash: u64, &to: &State| {
                    (hash.rotate_left(23) ^ u64::from(class[to as usize]))
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                };
                let hash = row.iter().fold(mix(1, &state), mix);
                let hash = hash ^ hash >> 32;
                let is_alike = |&(other_hash, other): &(u64, State)| {
                    let same = |(&a, &b): (&State, &State)| class[a as usize] == class[b as usize];
                    other_hash == hash
                        && class[other as usize] == own
                        && self.row(other).iter().zip(row).all(same)
                };
                let first = known.entry(hash, is_alike, |it| it.0).or_insert((hash, state));
                refined[state as usize] = first.get().1;
            }
            std::mem::swap(&mut class, &mut refined);
            if std::mem::replace(&mut count, known.len()) == count || count == states {
                break;
            }
        }
        let (mut order, mut number) = (vec![0], vec![State::MAX; states]);
        number[0] = 0;
        let (mut next, mut accepts) = (Vec::with_capacity(count * self.letters), Vec::new());
        while let Some(&state) = order.get(accepts.len()) {
            accepts.push(self.accepts[state as usize]);
            for &to in self.row(state) {
                let to = class[to as usize];
                if number[to as usize] == State::MAX {
                    number[to as usize] = order.len() as State;
                    order.push(to);
                }
                next.push(number[to as usize]);
            }
        }
        let mut least = Arrows { next, accepts, ..self };
        least.lease.resize((4 * least.next.len() + least.states()) as u64)?;
        Ok(Automaton(Arc::new(least)))
    }

    /// For each letter on `tracks`, the letter that this automaton reads in it. A track that is not
    /// among them reads 0.
    pub(super) fn reading(&self, tracks: &[Var]) -> Vec<usize> {
        let radix = self.numeration.radix();
        tracks.iter().fold(vec![0], |letters, track| {
            let own = self.tracks.iter().position(|own| own == track);
            let worth = own.map_or(0, |place| radix.pow(place as u32));
            (0..radix).flat_map(|digit| letters.iter().map(move |it| it + digit * worth)).collect()
        })
    }
}

impl Automaton {
    /// The automaton whose states are what `step` makes of `start` with a digit for each track.
    /// `None` rejects whatever follows.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        (numeration, tracks): (Numeration, Vec<Var>),
        start: S,
        step: impl Fn(&S, &[u8]) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        meter: &Meter,
    ) -> Result<Automaton> {
        let mut made = Arrows::new(numeration, tracks, meter)?;
        let tracks_with = |digits: &[u8], test: &dyn Fn(u8) -> bool| {
            digits.iter().fold(0u32, |set, &digit| set << 1 | u32::from(test(digit)))
        };
        let letter = |letter| {
            let digits: Vec<u8> = made.digits(letter).collect();
            let full = tracks_with(&digits, &|digit| Some(digit) == numeration.full_digit());
            (tracks_with(&digits, &|digit| digit > 0), full, digits)
        };
        let letters: Vec<_> = (0..made.letters).map(letter).collect();
        // With each state go the tracks on which 0 must come next.
        let mut states = vec![Some((start, 0))];
        let mut numbers = HashMap::<_, State>::from_iter([(states[0].clone(), 0)]);
        while let Some(state) = states.get(made.states()).cloned() {
            let is_whole = |(state, full): &(S, u32)| {
                (*full == 0 || numeration.may_end_full()) && accepts(state)
            };
            made.open_row(state.as_ref().is_some_and(is_whole), 3 * size_of::<S>(), meter)?;
            meter.tick(letters.len() as u64)?;
            for (nonzero, full, digits) in &letters {
                let valid = state.as_ref().filter(|(_, before)| before & nonzero == 0);
                let to = valid.and_then(|(state, _)| Some((step(state, digits)?, *full)));
                made.add_arrow(*numbers.entry(to).or_insert_with_key(|to| {
                    states.push(to.clone());
                    states.len() as State - 1
                }));
            }
        }
        made.minimal(meter)
    }

    /// Every tuple, or none.
    pub(crate) fn constant(
        on: (Numeration, Vec<Var>),
        all: bool,
        meter: &Meter,
    ) -> Result<Automaton> {
        Automaton::explore(on, (), |_, _| Some(()), |_| all, meter)
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    /// The tuples whose membership of the two passes `keep`.
    pub(crate) fn combined(
        &self,
        other: &Automaton,
        keep: fn(bool, bool) -> bool,
        meter: &Meter,
    ) -> Result<Automaton> {
        let mut tracks = [&self.tracks[..], &other.tracks].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let mut made = Arrows::new(self.numeration, tracks, meter)?;
        let readings = [self, other].map(|side| side.reading(&made.tracks));
        // Once a side that must accept cannot, the other's state does not matter.
        let lost_one = self.sink(false).filter(|_| !keep(false, true) && !keep(false, false));
        let lost_other = other.sink(false).filter(|_| !keep(true, false) && !keep(false, false));
        let (mut pairs, mut lost) = (vec![(0, 0)], None);
        let mut numbers = HashMap::<(State, State), State>::from_iter([((0, 0), 0)]);
        while let Some(&(one, two)) = pairs.get(made.states()) {
            made.open_row(
                keep(self.accepts[one as usize], other.accepts[two as usize]),
                32,
                meter,
            )?;
            let rows = (self.row(one), other.row(two));
            for (&first, &second) in readings[0].iter().zip(&readings[1]) {
                let to = (rows.0[first], rows.1[second]);
                let add = || {
                    pairs.push(to);
                    pairs.len() as State - 1
                };
                made.add_arrow(match Some(to.0) == lost_one || Some(to.1) == lost_other {
                    true => *lost.get_or_insert_with(add),
                    false => *numbers.entry(to).or_insert_with(add),
                });
            }
        }
        // A track is sure to be a numeral only if a side that reads it accepts.
        let reads_all = |side: &Automaton| side.tracks.len() == made.tracks.len();
        let may_be_no_numeral = self.numeration.full_digit().is_some()
            && (keep(false, false)
                || keep(true, false) && !reads_all(self)
                || keep(false, true) && !reads_all(other));
        let made = made.minimal(meter)?;
        if may_be_no_numeral { made.and(&made.everything(meter)?, meter) } else { Ok(made) }
    }

    fn everything(&self, meter: &Meter) -> Result<Automaton> {
        Automaton::constant((self.numeration, self.tracks.clone()), true, meter)
    }

    pub(crate) fn and(&self, other: &Automaton, meter: &Meter) -> Result<Automaton> {
        self.combined(other, |one, other| one && other, meter)
    }

    pub(crate) fn or(&self, other: &Automaton, meter: &Meter) -> Result<Automaton> {
        self.combined(other, |one, other| one || other, meter)
    }

    pub(crate) fn without(&self, other: &Automaton, meter: &Meter) -> Result<Automaton> {
        self.combined(other, |one, other| one && !other, meter)
    }

    /// The tuples that are in just one of the two.
    pub(crate) fn differing(&self, other: &Automaton, meter: &Meter) -> Result<Automaton> {
        self.combined(other, |one, other| one != other, meter)
    }

    pub(crate) fn complement(&self, meter: &Meter) -> Result<Automaton> {
        self.everything(meter)?.without(self, meter)
    }

    /// The same set with each track called by the name at its place. No two names may be equal.
    pub(crate) fn renamed(&self, names: &[Var], meter: &Meter) -> Result<Automaton> {
        if self.tracks == names {
            return Ok(self.clone());
        }
        let mut tracks = names.to_vec();
        tracks.sort_unstable();
        let old = |name| self.tracks[names.iter().position(|it| it == name).unwrap_or_default()];
        let reading = self.reading(&tracks.iter().map(old).collect::<Vec<_>>());
        let mut made = Arrows::new(self.numeration, tracks, meter)?;
        for (state, &accepts) in (0..).zip(&self.accepts) {
            made.open_row(accepts, 0, meter)?;
            reading.iter().for_each(|&letter| made.add_arrow(self.row(state)[letter]));
        }
        made.lease.resize((4 * made.next.len()) as u64)?;
        Ok(Automaton(Arc::new(made)))
    }
}
