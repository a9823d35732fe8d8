//! Node Kayles on sets of vertices, for the pruning search.

use crate::budget::meter::{Lease, Meter};
use crate::engine::search::bits::{Bits, Shuffle};
use crate::engine::search::{Options, Part, Rules};
use crate::error::Result;
use crate::games::network::first_part;
use crate::games::network::symmetry::{automorphisms, least_shift};

/// Smaller graphs are solved sooner than their symmetries are found.
const FEWEST_FOR_SYMMETRY: usize = 12;

/// Moves between looks at whether the others are needed.
const BATCH: usize = 6;

/// The induced subgraphs of one graph.
pub(super) struct Subgraphs<B> {
    /// Each vertex with its neighbours: what a move there removes.
    closed: Vec<B>,
    /// For each lowest vertex of a set, how far the set can be shifted down unchanged.
    slack: [u8; 128],
    symmetries: Vec<Symmetry<B>>,
    _lease: Lease,
}

struct Symmetry<B> {
    images: Shuffle<B>,
    /// The vertices that it does not swap with another that is out of their reach.
    unpaired: B,
}

impl<B: Bits> Subgraphs<B> {
    pub(super) fn new(neighbours: &[u128], meter: &Meter) -> Subgraphs<B> {
        let order = neighbours.len() as u32;
        let closed = (0..).zip(neighbours).map(|(vertex, &set)| B::narrow(set) | B::ONE << vertex);
        let closed: Vec<B> = closed.collect();
        let step = least_shift(neighbours);
        let slack = |lowest| step.map_or(0, |step| lowest as u32 / step * step) as u8;

        let mut found =
            if neighbours.len() < FEWEST_FOR_SYMMETRY { vec![] } else { automorphisms(neighbours) };
        // Symmetries may take a quarter of what memory is left, and the table has the rest.
        let mut lease = meter.lease();
        while lease.resize(4 * found.len() as u64 * Shuffle::<B>::BYTES).is_err() {
            found.truncate(found.len() / 2);
        }
        lease.shrink(3 * found.len() as u64 * Shuffle::<B>::BYTES);
        let symmetry = |image: &Vec<u32>| {
            let unpaired = (0..order).filter(|&vertex| {
                let partner = image[vertex as usize];
                image[partner as usize] != vertex
                    || closed[vertex as usize] & B::ONE << partner != B::NONE
            });
            Symmetry {
                images: Shuffle::new(order, |vertex| Some(image[vertex as usize])),
                unpaired: unpaired.fold(B::NONE, |set, vertex| set | B::ONE << vertex),
            }
        };
        let symmetries = found.iter().map(symmetry).collect();
        Subgraphs { closed, slack: std::array::from_fn(slack), symmetries, _lease: lease }
    }

    /// Passes on the parts of `vertices` that need a search, and returns the nim-sum of the others.
    #[inline(always)]
    pub(super) fn split(&self, mut vertices: B, mut add: impl FnMut(Part<B>)) -> u32 {
        let mut nimber = 0;
        while vertices != B::NONE {
            let part = first_part(&self.closed, vertices);
            vertices = vertices ^ part;
            // In a clique every move takes everything.
            if part.members().all(|vertex| self.closed[vertex as usize] & part == part) {
                nimber ^= 1;
            } else if let Some(key) = self.key(part) {
                add(Part { key, size: 16 * part.count(), most: part.count() });
            }
        }
        nimber
    }

    /// The least of a part's images. `None` if the second player wins it by answering each vertex
    /// with its partner under a symmetry.
    #[inline(always)]
    fn key(&self, part: B) -> Option<B> {
        let lowered = |set: B| set >> u32::from(self.slack[set.first() as usize % 128]);
        let mut key = lowered(part);
        for Symmetry { images, unpaired } in &self.symmetries {
            let image = images.apply(part);
            if image == part && part & *unpaired == B::NONE {
                return None;
            }
            key = key.min(lowered(image));
        }
        Some(key)
    }
}

impl<B: Bits> Rules for Subgraphs<B> {
    type Key = B;

    fn name(&self) -> &str {
        "Node Kayles"
    }

    #[inline(always)]
    fn options(&self, part: B, options: &mut Options<'_, B>) -> Result<bool> {
        for (index, vertex) in part.members().enumerate() {
            let nimber = self.split(
                part & !self.closed[vertex as usize],
                #[inline(always)]
                |part| options.add(part),
            );
            options.end_move(nimber, 0);
            if index % BATCH == BATCH - 1 && options.suffice() {
                break;
            }
        }
        Ok(true)
    }
}
