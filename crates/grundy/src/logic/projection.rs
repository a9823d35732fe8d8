//! "For some value of this number": the subset construction, on sets of states as bits.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Var;
use super::automaton::{ARROWS_PER_STEP, Arrows, Automaton, State};
use crate::budget::meter::Meter;
use crate::error::Result;

impl Automaton {
    /// The tuples that some values of `hidden` complete to one of this set.
    pub(crate) fn hiding(&self, hidden: &[Var], meter: &Meter) -> Result<Automaton> {
        let (gone, kept): (Vec<Var>, Vec<Var>) =
            self.tracks.iter().partition(|track| hidden.contains(track));
        if gone.is_empty() {
            return Ok(self.clone());
        }
        let (guesses, reading) = (self.reading(&gone), self.reading(&kept));
        let mut made = Arrows::new(self.numeration, kept, meter)?;
        let (dead, sure, words) = (self.sink(false), self.sink(true), self.states().div_ceil(64));
        // For each state, its arrows that can still lead to acceptance, by the letter that is kept.
        let (mut arrows, mut ends, mut lease) = (Vec::new(), vec![0], meter.lease());
        for state in 0..self.states() as State {
            lease.reserve(&mut arrows, self.letters)?;
            for (letter, &read) in reading.iter().enumerate() {
                let targets = guesses.iter().map(|guess| self.row(state)[read + guess]);
                let live = targets.filter(|&to| Some(to) != dead);
                arrows.extend(live.map(|to| ((letter * words) as u32 + to / 64, to % 64)));
            }
            ends.push(arrows.len());
        }
        // A hidden number may be longer than all the others.
        let (mut sets, mut waiting) = (vec![0u64; words], vec![0]);
        while let Some(state) = waiting.pop() {
            if Some(state) != dead && !has(&sets, state) {
                sets[state as usize / 64] |= 1 << (state % 64);
                waiting.extend(guesses.iter().map(|&guess| self.row(state)[guess]));
            }
        }
        let hasher = DefaultHashBuilder::default();
        let mut numbers = HashTable::<(u64, State)>::new();
        let first = hasher.hash_one(&sets[..]);
        numbers.insert_unique(first, (first, 0), |it| it.0);
        lease.grow((8 * made.letters * words) as u64)?;
        let mut targets = vec![0u64; made.letters * words];
        while made.states() < numbers.len() {
            let (mut accepts, mut work) = (false, 3 * targets.len());
            for state in members(&sets[made.states() * words..][..words]) {
                accepts |= self.accepts[state];
                work += ends[state + 1] - ends[state];
                for &(word, bit) in &arrows[ends[state]..ends[state + 1]] {
                    targets[word as usize] |= 1 << bit;
                }
            }
            meter.tick((made.letters + work / (2 * ARROWS_PER_STEP)) as u64)?;
            made.open_row(accepts, 32, meter)?;
            for set in targets.chunks_mut(words) {
                if let Some(sure) = sure.filter(|&sure| has(set, sure)) {
                    set.fill(0);
                    set[sure as usize / 64] = 1 << (sure % 64);
                }
                let (hash, count) = (hasher.hash_one(&*set), numbers.len() as State);
                let is_it = |&(other, number): &(u64, State)| {
                    other == hash && sets[number as usize * words..][..words] == *set
                };
                let number = numbers.entry(hash, is_it, |it| it.0).or_insert((hash, count)).get().1;
                if number == count {
                    lease.reserve(&mut sets, words)?;
                    sets.extend_from_slice(set);
                }
                made.add_arrow(number);
                set.fill(0);
            }
        }
        made.minimal(meter)
    }
}

fn has(set: &[u64], state: State) -> bool {
    set[state as usize / 64] >> (state % 64) & 1 == 1
}

/// The places of the bits that are set.
pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(place, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * place + rest.trailing_zeros() as usize)
    })
}
