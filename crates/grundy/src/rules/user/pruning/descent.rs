//! Checks, move by move, that play cannot come round again.
//!
//! Rules do not say why their play ends. So several measures of a position are tried at once, and each
//! is dropped at the first move that does not lower it. The search goes on while one is left.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::engine::search::bits::Bits;
use crate::games::network::MOST_VERTICES;
use crate::rules::user::game::Book;
use crate::rules::user::state::{Held, State};
use crate::syntax::tree::Sort;

/// How many letters are counted on their own.
const KINDS: usize = 7;

/// What a vertex counts: more than all the edges at it that can have been cut.
const VERTEX: u64 = 2 * MOST_VERTICES as u64;

/// What there is in a position.
#[derive(Default)]
pub(super) struct Tally {
    /// Of letters and vertices, less the edges that were cut.
    things: u64,
    /// Of each letter. For a graph, the vertices whose number is 0, and the total of the numbers.
    kinds: [u64; KINDS],
    /// The total of the arguments that are numbers, with one more for each.
    numbers: u64,
    /// What one vertex counts, if there is a graph.
    unit: u64,
}

impl Tally {
    /// Only the `kinds` of letter that some measure still needs are counted.
    fn of(book: &Book, state: &State, alphabet: &[u8], kinds: u64) -> Tally {
        let mut tally = Tally::default();
        for held in book.held(state.game, &state.arguments) {
            match held {
                Held::Number(number) => {
                    tally.numbers = tally.numbers.saturating_add(number).saturating_add(1)
                }
                Held::Data(Sort::Graph, encoded) => {
                    let graph = state.graph(encoded);
                    let numbers =
                        graph.numbers.iter().map(|&number| (number as i64).unsigned_abs());
                    let (order, numbered) =
                        (graph.order() as u64, numbers.clone().filter(|&it| it > 0).count() as u64);
                    let cuts: u32 = graph.cuts.iter().map(|word| word.count_ones()).sum();
                    tally.things += order * VERTEX - u64::from(cuts);
                    tally.kinds[0] += (order - numbered) * VERTEX;
                    tally.kinds[1] = numbers.fold(tally.kinds[1], |all, it| {
                        all.saturating_add(it.saturating_mul(VERTEX))
                    });
                    tally.unit = VERTEX;
                }
                Held::Data(sort, encoded) => {
                    tally.things += encoded.count(sort) as u64;
                    for kind in kinds.members().map(|kind| kind as usize) {
                        tally.kinds[kind] +=
                            alphabet.get(kind).map_or(0, |&it| encoded.occurrences(it).into());
                    }
                }
            }
        }
        tally
    }

    /// Fewer things, or fewer of one kind, or fewer of all others; with the numbers or without.
    fn measure(&self, index: u32) -> u128 {
        let [things, numbers] = [self.things, self.numbers].map(u128::from);
        let of_things = match (index as usize).checked_sub(2) {
            None => things,
            Some(index) if index & 2 == 0 => things + u128::from(self.kinds[index / 4]),
            Some(index) => (2 * things).saturating_sub(self.kinds[index / 4].into()),
        };
        of_things + u128::from(index % 2) * numbers
    }
}

/// A bit for each measure that every move so far has lowered.
pub(super) struct Descent(AtomicU32);

impl Descent {
    pub(super) fn new() -> Descent {
        Descent(((1 << (2 + 4 * KINDS)) - 1).into())
    }

    /// Measures are only ever dropped, so a tally serves for all later moves.
    pub(super) fn tally(&self, book: &Book, state: &State, alphabet: &[u8]) -> Tally {
        let left = self.0.load(Relaxed) >> 2;
        let kinds =
            (0..KINDS).fold(0, |all, kind| all | u64::from(left >> (4 * kind) & 15 != 0) << kind);
        Tally::of(book, state, alphabet, kinds)
    }

    /// How large a position is, by a measure that is left.
    pub(super) fn size(&self, tally: &Tally) -> u32 {
        let first = u64::from(self.0.load(Relaxed)).members().next().unwrap_or(0);
        (tally.measure(first) >> tally.unit.max(1).ilog2()).min(1 << 20) as u32
    }

    /// Notes a move, and says whether any measure is left.
    pub(super) fn allows(&self, from: &Tally, to: &Tally) -> bool {
        let left = self.0.load(Relaxed);
        let fallen =
            u64::from(left).members().filter(|&index| to.measure(index) < from.measure(index));
        let fallen = fallen.fold(0, |all, index| all | 1 << index);
        fallen == left && left != 0 || self.0.fetch_and(fallen, Relaxed) & fallen != 0
    }
}
