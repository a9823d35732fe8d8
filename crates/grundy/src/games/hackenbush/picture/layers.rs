//! Places each vertex as high as its distance from the ground, and near its neighbours.

use super::Point;
use crate::games::hackenbush::walk::Edge;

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
    pub(super) heights: Vec<usize>,
    /// The edge by which each vertex was first reached.
    pub(super) stems: Vec<usize>,
    /// The vertices at each height, from left to right.
    pub(super) rows: Vec<Vec<usize>>,
    pub(super) across: Vec<f64>,
    /// Without the ground, which is everywhere, and without repeats.
    neighbours: Vec<Vec<usize>>,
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
        let mut rows = vec![Vec::new(); heights[at - 1] + 1];
        heights.iter().enumerate().for_each(|(vertex, &height)| rows[height].push(vertex));
        let mut neighbours = vec![Vec::new(); at];
        for &[a, b] in ends.iter().filter(|&&[a, b]| a != 0 && a != b) {
            if !neighbours[a].contains(&b) {
                neighbours[a].push(b);
                neighbours[b].push(a);
            }
        }
        Layers { vertices, ends, heights, stems, rows, across: vec![0.0; at], neighbours }
    }

    pub(super) fn new(edges: &[Edge]) -> Layers {
        let mut layers = Layers::unplaced(edges);
        layers.untangle();
        for _ in 0..SPACING_ROUNDS {
            (1..layers.rows.len()).for_each(|height| layers.space(height, |_| true));
        }
        // Last, each vertex goes under the middle of what it holds up.
        for height in (1..layers.rows.len()).rev() {
            layers.space(height, |other| other > height);
        }
        let left = layers.across[1..].iter().copied().fold(f64::INFINITY, f64::min);
        layers.across[1..].iter_mut().for_each(|x| *x -= left);
        layers
    }

    pub(super) fn point(&self, vertex: usize) -> Point {
        [self.across[vertex], self.heights[vertex] as f64]
    }

    /// The vertex with this number in the drawing.
    pub(super) fn vertex_numbered(&self, number: u32) -> usize {
        self.vertices.iter().position(|&known| known == number).unwrap_or(0)
    }

    /// The mean place of a vertex's neighbours at the chosen heights, or its own if it has none.
    fn pull(&self, vertex: usize, chosen: impl Fn(usize) -> bool) -> f64 {
        let near = self.neighbours[vertex].iter().filter(|&&other| chosen(self.heights[other]));
        match near.clone().count() {
            0 => self.across[vertex],
            count => near.map(|&other| self.across[other]).sum::<f64>() / count as f64,
        }
    }

    fn number_row(&mut self, height: usize) {
        for (place, &vertex) in self.rows[height].iter().enumerate() {
            self.across[vertex] = place as f64;
        }
    }

    /// Reorders the rows, up and down in turn, and keeps the order with the fewest crossings.
    fn untangle(&mut self) {
        let top = self.rows.len();
        (0..top).for_each(|height| self.number_row(height));
        let mut best = (self.crossings(), self.rows.clone());
        for round in 0..SORTING_ROUNDS {
            for step in 1..top {
                let height = if round % 2 == 0 { top - step } else { step };
                let towards = |other| if round % 2 == 0 { other >= height } else { other < height };
                let mut row = std::mem::take(&mut self.rows[height]);
                row.sort_by(|&a, &b| self.pull(a, towards).total_cmp(&self.pull(b, towards)));
                self.rows[height] = row;
                self.number_row(height);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.rows.clone());
            }
        }
        self.rows = best.1;
        (0..top).for_each(|height| self.number_row(height));
    }

    /// The edges that cross between two rows, and the vertices that level edges have to jump.
    fn crossings(&self) -> usize {
        let aloft = || self.ends.iter().filter(|ends| ends[0] != 0);
        let is_level = |&&[a, b]: &&[usize; 2]| self.heights[a] == self.heights[b];
        let jumped = |&[a, b]: &[usize; 2]| (self.across[a] - self.across[b]).abs() as usize;
        let rising = aloft().filter(|ends| !is_level(ends));
        let crossed = |&[a, b]: &[usize; 2]| {
            let crosses = |&&[c, d]: &&[usize; 2]| {
                self.heights[a] == self.heights[c]
                    && self.across[a] < self.across[c]
                    && self.across[b] > self.across[d]
            };
            rising.clone().filter(crosses).count()
        };
        aloft().filter(is_level).map(jumped).chain(rising.clone().map(crossed)).sum()
    }

    /// Moves a row as near to its neighbours as its order and the gaps allow, by least squares.
    fn space(&mut self, height: usize, chosen: impl Fn(usize) -> bool) {
        // Runs of vertices that press on each other: the sum of where each wants the row to start.
        let mut runs: Vec<(f64, usize)> = Vec::new();
        let mean = |(sum, count): (f64, usize)| sum / count as f64;
        for (place, &vertex) in self.rows[height].iter().enumerate() {
            let mut run = (self.pull(vertex, &chosen) - place as f64 * GAP, 1);
            while let Some(last) = runs.pop_if(|last| mean(*last) > mean(run)) {
                run = (run.0 + last.0, run.1 + last.1);
            }
            runs.push(run);
        }
        let starts = runs.into_iter().flat_map(|run| std::iter::repeat_n(mean(run), run.1));
        for (place, (&vertex, start)) in self.rows[height].iter().zip(starts).enumerate() {
            self.across[vertex] = start + place as f64 * GAP;
        }
    }
}
