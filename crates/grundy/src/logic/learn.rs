//! Guesses an automaton from the tuples of a set that lie in a box.

use hashbrown::HashMap;

use super::automaton::{Arrows, Automaton, State};
use super::{Numeration, Var};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;

const MOST_STATES: usize = 20_000;

/// All the tuples of a set whose numbers are below `side`.
pub(crate) struct Sample {
    pub(crate) side: u64,
    tracks: usize,
    /// End to end. A tuple of no numbers takes one place.
    numbers: Vec<u32>,
    lease: Lease,
}

/// The words of one length that are in a sample, as a tree whose equal branches are one node.
struct Diagram {
    /// For each height, the children of each node. Node 0 has no word, and at height 0 node 1 has the
    /// empty one.
    levels: Vec<Vec<State>>,
    root: State,
}

impl Sample {
    pub(crate) fn new(tracks: usize, side: u64, meter: &Meter) -> Sample {
        Sample { side, tracks, numbers: Vec::new(), lease: meter.lease() }
    }

    pub(crate) fn add(&mut self, tuple: &[u64]) -> Result<()> {
        if tuple.iter().all(|&number| number < self.side) {
            self.lease.reserve(&mut self.numbers, tuple.len() + 1)?;
            self.numbers.extend(tuple.iter().map(|&number| number as u32));
            self.numbers.extend(tuple.is_empty().then_some(0));
        }
        Ok(())
    }

    pub(crate) fn tuples(&self) -> impl Iterator<Item = &[u32]> {
        self.numbers.chunks(self.tracks.max(1)).map(|tuple| &tuple[..self.tracks])
    }

    fn on(&self, numeration: Numeration) -> (Numeration, Vec<Var>) {
        (numeration, (0..self.tracks as Var).collect())
    }

    /// The most digits at which every numeral is in the box, and the word of each such tuple, sorted.
    fn words(
        &self,
        numeration: Numeration,
        letters: usize,
        meter: &Meter,
    ) -> Result<(usize, Vec<u64>)> {
        let (places, radix) = (numeration.places(), numeration.radix() as u64);
        let length = places.partition_point(|&place| place <= self.side.into()).saturating_sub(1);
        let length = length.min(u64::MAX.ilog(letters.max(2) as u64) as usize);
        meter.tick(places[length] as u64 / 4 + 2 * self.numbers.len() as u64)?;
        // Each number's word on track 0: that of what is left without one unit of its highest place, and that unit.
        let mut spread = vec![0];
        for (power, ends) in (0..).zip(places[..=length].windows(2)) {
            let unit = (letters as u64).pow(power);
            (0..(ends[1] - ends[0]) as usize).for_each(|rest| spread.push(spread[rest] + unit));
        }
        let word = |tuple: &[u32]| {
            tuple
                .iter()
                .rev()
                .try_fold(0, |word, &it| Some(word * radix + spread.get(it as usize)?))
        };
        let mut words: Vec<u64> = self.tuples().filter_map(word).collect();
        words.sort_unstable();
        Ok((length, words))
    }

    /// Two prefixes are taken for one state if the same words complete them, as far as the box shows.
    /// `None` unless that gives an automaton with some digits to spare, and it fits the whole sample.
    pub(crate) fn learnt(
        &self,
        numeration: Numeration,
        meter: &Meter,
    ) -> Result<Option<Automaton>> {
        let (on, mut lease) = (self.on(numeration), meter.lease());
        let mut made = Arrows::new(numeration, on.1.clone(), meter)?;
        let letters = made.letters;
        lease.grow(8 * self.side + 24 * self.tuples().count() as u64)?;
        let (length, words) = self.words(numeration, letters, meter)?;
        let diagram = Diagram::new(&words, length, letters, &mut lease, meter)?;
        // What a prefix is known by: for each length, the node of the words that complete it.
        let mut start = vec![diagram.root; length + 1];
        for height in (0..length).rev() {
            start[height] = diagram.levels[height + 1][start[height + 1] as usize * letters];
        }
        let (mut states, mut known) =
            (Vec::<Vec<State>>::new(), HashMap::<Vec<State>, State>::new());
        let mut find = |marks: &[State], states: &mut Vec<_>| {
            known.get(marks).copied().unwrap_or_else(|| {
                let state = states.len() as State;
                (1..=marks.len())
                    .for_each(|end| _ = known.entry(marks[..end].into()).or_insert(state));
                states.push(marks.to_vec());
                state
            })
        };
        find(&start, &mut states);
        while let Some(marks) = states.get(made.states()).cloned() {
            if marks.len() < 3 || states.len() > MOST_STATES {
                return Ok(None);
            }
            made.open_row(marks[0] == 1, 64 * marks.len(), meter)?;
            meter.tick((2 * letters) as u64)?;
            let mut after = Vec::new();
            for letter in 0..letters {
                let child =
                    |(level, &node): (&Vec<State>, &State)| level[node as usize * letters + letter];
                after.clear();
                after.extend(diagram.levels.iter().zip(&marks).skip(1).map(child));
                made.add_arrow(find(&after, &mut states));
            }
        }
        let guess = made.minimal(meter)?.and(&Automaton::constant(on, true, meter)?, meter)?;
        Ok(diagram.agrees_with(&guess, meter)?.then_some(guess))
    }

    /// In binary, the set that goes on repeating along each axis, if the sample ends by repeating along each.
    pub(crate) fn repeating(&self, meter: &Meter) -> Result<Option<Automaton>> {
        let (mut cycles, mut lease) = (Vec::new(), meter.lease());
        lease.grow(16 * self.side)?;
        for axis in 0..self.tracks {
            meter.tick(self.side + self.numbers.len() as u64 / 4)?;
            // A sum of hashes stands for each slice across the axis.
            let mut slices = vec![0u64; self.side as usize];
            for tuple in self.tuples() {
                let others = tuple.iter().enumerate().filter(|(place, _)| *place != axis);
                let hash = others.fold(1u64, |hash, (_, &number)| {
                    let mixed = (hash ^ u64::from(number) << 8).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
                });
                slices[tuple[axis] as usize] = slices[tuple[axis] as usize].wrapping_add(hash);
            }
            let Some(cycle) = cycle(&slices) else { return Ok(None) };
            cycles.push(cycle);
        }
        let is_first =
            |tuple: &&[u32]| tuple.iter().zip(&cycles).all(|(&at, cycle)| at < cycle.end);
        let first: hashbrown::HashSet<&[u32]> = self.tuples().filter(is_first).collect();
        let step = |read: &smallvec::SmallVec<[u32; 4]>, digits: &[u8]| {
            let next = |((&read, &digit), cycle): ((&u32, &u8), &std::ops::Range<u32>)| {
                let number = 2 * read + u32::from(digit);
                number
                    .checked_sub(cycle.start)
                    .map_or(number, |it| cycle.start + it % cycle.len() as u32)
            };
            Some(read.iter().zip(digits).zip(&cycles).map(next).collect())
        };
        let (on, start) = (self.on(Numeration::BINARY), smallvec::smallvec![0; self.tracks]);
        Automaton::explore(on, start, step, |read| first.contains(&read[..]), meter).map(Some)
    }
}

/// The first round of the repetition that covers most of the end of `items`: at least a third of them
/// must repeat what came a period before.
fn cycle(items: &[u64]) -> Option<std::ops::Range<u32>> {
    let backwards = |index: usize| items[items.len() - 1 - index];
    // Knuth, Morris and Pratt's borders give the least period of each ending.
    let (mut borders, mut best) = (vec![0u32; items.len()], None::<(usize, usize)>);
    for end in 1..items.len() {
        let mut border = borders[end - 1] as usize;
        while border > 0 && backwards(border) != backwards(end) {
            border = borders[border - 1] as usize;
        }
        border += usize::from(backwards(border) == backwards(end));
        borders[end] = border as u32;
        if best.is_none_or(|(most, _)| border > most) {
            best = Some((border, end + 1));
        }
    }
    let (repeated, covered) =
        best.filter(|&(repeated, covered)| 2 * repeated >= covered.max(items.len() * 9 / 8))?;
    let start = items.len() - covered;
    Some(start as u32..(start + covered - repeated) as u32)
}

impl Diagram {
    fn new(
        words: &[u64],
        length: usize,
        letters: usize,
        lease: &mut Lease,
        meter: &Meter,
    ) -> Result<Diagram> {
        let mut nodes: Vec<(u64, State)> = words.iter().map(|&word| (word, 1)).collect();
        let (mut levels, mut row, base) = (vec![Vec::new()], vec![0; letters], letters as u64);
        for _ in 0..length {
            let (mut level, mut above) = (vec![0; letters], Vec::new());
            let mut known = HashMap::<Vec<State>, State>::new();
            for siblings in nodes.chunk_by(|one, other| one.0 / base == other.0 / base) {
                meter.tick(2 + letters as u64 / 16)?;
                row.fill(0);
                siblings.iter().for_each(|&(word, node)| row[(word % base) as usize] = node);
                if !known.contains_key(&row) {
                    lease.grow(12 * letters as u64 + 64)?;
                    known.insert(row.clone(), (level.len() / letters) as State);
                    level.extend_from_slice(&row);
                }
                above.push((siblings[0].0 / base, known[&row]));
            }
            levels.push(level);
            nodes = above;
        }
        Ok(Diagram { levels, root: nodes.first().map_or(0, |root| root.1) })
    }

    fn agrees_with(&self, guess: &Automaton, meter: &Meter) -> Result<bool> {
        let mut pairs = vec![(self.root, 0)];
        for level in self.levels[1..].iter().rev() {
            meter.tick((pairs.len() * guess.letters / 2) as u64)?;
            let onward = |&(node, state): &(State, State)| {
                level[node as usize * guess.letters..]
                    .iter()
                    .copied()
                    .zip(guess.row(state).iter().copied())
            };
            pairs = pairs
                .iter()
                .flat_map(onward)
                .collect::<hashbrown::HashSet<_>>()
                .into_iter()
                .collect();
        }
        Ok(pairs.iter().all(|&(node, state)| (node == 1) == guess.accepts[state as usize]))
    }
}
