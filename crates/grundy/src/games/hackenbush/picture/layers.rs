//! Places each vertex as high as its distance from the ground, and near its neighbours.

use super::Point;
use crate::games::hackenbush::walk::Edge;
use crate::layered::Layered;

/// The least distance between the vertices of a row.
const GAP: f64 = 1.0;
const SORTING_ROUNDS: usize = 8;
const SPACING_ROUNDS: usize = 60;

/// A graph's vertices, numbered from the ground outward. A loop on the ground has a vertex of its
/// own, to keep its room.
pub(super) struct Layers {
    /// Each vertex's number in the drawing.
    pub(super) vertices: Vec<u32>,
    /// The ends of each edge, the lower first.
    pub(super) ends: Vec<[usize; 2]>,
    /// The edge by which each vertex was first reached.
    pub(super) stems: Vec<usize>,
    /// A row for each height. Nothing is drawn toward the ground, which is everywhere.
    pub(super) places: Layered,
}

impl Layers {
    /// The rows in the order of a breadth-first search, in which a tree has no crossing.
    pub(super) fn unplaced(edges: &[Edge]) -> Layers {
        let (mut vertices, mut heights, mut stems) = (vec![0], vec![0], vec![0]);
        let mut ends: Vec<Option<[usize; 2]>> = vec![None; edges.len()];
        let mut at = 0;
        while let Some(&vertex) = vertices.get(at) {
            for (index, &Edge { ends: [a, b], .. }) in edges.iter().enumerate() {
                if ends[index].is_some() || (a != vertex && b != vertex) {
                    continue;
                }
                let other = a ^ b ^ vertex;
                let known = vertices.iter().position(|&known| known == other && other != 0);
                ends[index] = Some([at, known.unwrap_or(vertices.len())]);
                if known.is_none() {
                    vertices.push(other);
                    heights.push(heights[at] + 1);
                    stems.push(index);
                }
            }
            at += 1;
        }
        let ends: Vec<[usize; 2]> = ends.into_iter().flatten().collect();
        let aloft = ends.iter().copied().filter(|&[a, b]| a != 0 && a != b);
        Layers { places: Layered::new(heights, aloft), vertices, ends, stems }
    }

    pub(super) fn new(edges: &[Edge]) -> Layers {
        let mut layers = Layers::unplaced(edges);
        let places = &mut layers.places;
        let (heights, room) = (1..places.rows.len(), |_| [0.0, GAP]);
        // The first sweep is an odd one, from the top down.
        places.untangle(1..1 + SORTING_ROUNDS, |index, _| index);
        for _ in 0..SPACING_ROUNDS {
            heights.clone().for_each(|height| places.settle(height, &|_| true, &room));
        }
        // Last, each vertex goes under the middle of what it holds up.
        heights.rev().for_each(|height| places.settle(height, &|other| other > height, &room));
        let left = places.across[1..].iter().copied().fold(f64::INFINITY, f64::min);
        places.across[1..].iter_mut().for_each(|x| *x -= left);
        layers
    }

    pub(super) fn point(&self, vertex: usize) -> Point {
        [self.places.across[vertex], self.places.levels[vertex] as f64]
    }

    /// The vertex with this number in the drawing.
    pub(super) fn vertex_numbered(&self, number: u32) -> usize {
        self.vertices.iter().position(|&known| known == number).unwrap_or(0)
    }
}
