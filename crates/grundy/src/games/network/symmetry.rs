//! Finds ways in which a graph maps onto itself.

use crate::engine::search::bits::Bits;

/// Every automorphism is applied to every position met, so a larger group costs more than it saves.
const MOST_AUTOMORPHISMS: usize = 256;

/// How many are kept of a larger group.
const SOME_AUTOMORPHISMS: usize = 8;

const MOST_STEPS: u32 = 200_000;

/// The sets of two or more vertices that have the same neighbours, apart from each other.
pub(crate) fn twins(neighbours: &[u128]) -> Vec<u128> {
    let (vertices, mut sets, mut placed) = (0..neighbours.len(), Vec::new(), 0u128);
    for one in vertices.clone() {
        let is_twin =
            |&other: &usize| (neighbours[one] ^ neighbours[other]) & !(1 << one | 1 << other) == 0;
        let set = vertices.clone().filter(is_twin).fold(0u128, |set, twin| set | 1 << twin);
        if set.count() > 1 && set & placed == 0 {
            sets.push(set);
        }
        placed |= set;
    }
    sets
}

/// Some automorphisms other than the identity, as the image of each vertex. Any subset is sound.
pub(crate) fn automorphisms(neighbours: &[u128]) -> Vec<Vec<u32>> {
    // With each vertex next to those before it, a wrong choice soon runs out of images.
    let (mut order, mut placed) = (Vec::new(), 0u128);
    while order.len() < neighbours.len() {
        let free = (0..neighbours.len()).filter(|&vertex| placed >> vertex & 1 == 0);
        let next = free.max_by_key(|&vertex| (neighbours[vertex] & placed).count());
        order.extend(next);
        placed |= next.map_or(0, |vertex| 1 << vertex);
    }
    let image = vec![0; neighbours.len()];
    let mut search = Backtrack { neighbours, order, image, found: Vec::new(), steps: 0 };
    search.extend(0, 0, 0);
    let mut found = search.found;
    if found.len() > MOST_AUTOMORPHISMS {
        found.truncate(SOME_AUTOMORPHISMS);
    }
    found.retain(|image| (0..).zip(image).any(|(vertex, &image)| vertex != image));
    found
}

struct Backtrack<'a> {
    neighbours: &'a [u128],
    order: Vec<usize>,
    image: Vec<u32>,
    found: Vec<Vec<u32>>,
    steps: u32,
}

impl Backtrack<'_> {
    /// Tries each image for the next vertex, with the vertices `mapped` onto those `used`.
    fn extend(&mut self, depth: usize, mapped: u128, used: u128) {
        let Some(&vertex) = self.order.get(depth) else {
            return self.found.push(self.image.clone());
        };
        let (neighbours, own) = (self.neighbours, self.neighbours[vertex]);
        let images = (own & mapped).members().map(|other| self.image[other as usize]);
        let wanted = images.fold(0u128, |set, image| set | 1 << image);
        let all = !u128::MAX.unbounded_shl(neighbours.len() as u32);
        let near = wanted.members().next().map_or(all, |image| neighbours[image as usize]);
        for image in (near & !used).members() {
            self.steps += 1;
            if self.steps > MOST_STEPS || self.found.len() > MOST_AUTOMORPHISMS {
                return;
            }
            let theirs = neighbours[image as usize];
            if theirs & used == wanted && theirs.count() == own.count() {
                self.image[vertex] = image;
                self.extend(depth + 1, mapped | 1 << vertex, used | 1 << image);
            }
        }
    }
}
