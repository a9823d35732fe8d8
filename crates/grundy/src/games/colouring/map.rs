//! The graph that is coloured, with the symmetries that bring parts of it together.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::Sides;
use crate::engine::search::bits::Bits;
use crate::games::network::Network;
use crate::games::network::symmetry::{automorphisms, twins};

#[derive(Debug, derive_more::PartialEq, derive_more::Eq)]
pub(super) struct Map {
    pub(super) network: Network,
    /// Found when a search first needs them.
    #[partial_eq(skip)]
    symmetries: OnceLock<Symmetries>,
}

#[derive(Debug)]
struct Symmetries {
    /// The step by which any set of vertices can be moved down unchanged.
    shift: Option<u32>,
    /// Sets in which any two vertices can change places.
    twins: Vec<u128>,
    /// The image of each vertex. Those that only exchange twins are left out.
    automorphisms: Vec<Vec<u32>>,
}

impl Hash for Map {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.network.hash(state);
    }
}

impl Map {
    pub(super) fn new(network: Network) -> Map {
        Map { network, symmetries: OnceLock::new() }
    }

    /// The neighbours of any of `vertices`.
    #[inline]
    pub(super) fn next_to(&self, vertices: u128) -> u128 {
        vertices.members().fold(0, |set, vertex| set | self.network.neighbours[vertex as usize])
    }

    pub(super) fn twins_of(&self, vertex: u32) -> u128 {
        self.symmetries().twins.iter().copied().find(|set| set >> vertex & 1 == 1).unwrap_or(0)
    }

    fn symmetries(&self) -> &Symmetries {
        self.symmetries.get_or_init(|| {
            let neighbours = &self.network.neighbours;
            let (twins, mut automorphisms) = (twins(neighbours), automorphisms(neighbours));
            automorphisms.retain(|image| {
                let images = |set: &u128| set.members().map(|vertex| image[vertex as usize]);
                twins.iter().all(|set| images(set).is_sorted())
            });
            Symmetries { shift: self.network.shift().map(|step| step as u32), twins, automorphisms }
        })
    }

    /// A part that has the same game tree, and is the same for most parts that look alike.
    #[inline]
    pub(super) fn least_image(&self, sides: Sides) -> Sides {
        let vertices = sides[0] | sides[1];
        if vertices == vertices.lowest() {
            return sides.map(|side| (side != 0).into());
        }
        let Symmetries { shift, twins, automorphisms } = self.symmetries();
        let sides = twins.iter().fold(sides, |sides, &twins| sorted(sides, twins));
        let vertices = sides[0] | sides[1];
        let slack = |vertices: u128| shift.map_or(0, |step| vertices.first() / step * step);
        let mut least = (vertices >> slack(vertices), sides.map(|side| side >> slack(vertices)));
        for image in automorphisms {
            let moved = |set: u128| set.members().fold(0, |set, v| set | 1 << image[v as usize]);
            let vertices: u128 = moved(vertices);
            let slack = slack(vertices);
            if vertices >> slack <= least.0 {
                least = least.min((vertices >> slack, sides.map(|side| moved(side) >> slack)));
            }
        }
        least.1
    }
}

/// Rearranges some twins: the free ones first, then Left's, then Right's.
fn sorted([left, right]: Sides, twins: u128) -> Sides {
    let mut places = twins.members();
    let [both, left_only, right_only] = [left & right, left & !right, right & !left].map(|set| {
        let taken = places.by_ref().take((set & twins).count() as usize);
        taken.fold(0, |set, vertex| set | 1 << vertex)
    });
    [left & !twins | both | left_only, right & !twins | both | right_only]
}
