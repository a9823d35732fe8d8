//! Places the vertices of a small digraph in layers, after Sugiyama, with most arcs pointing down.
//!
//! Vertices take the even layers. An arc has a waypoint in each layer that it crosses, so it keeps
//! clear of vertices, and two arcs between the same pair keep clear of each other.

use crate::query::diagram::Diagram;

const SWEEPS: usize = 12;
const VERTEX_GAP: f64 = 22.0;
const WAYPOINT_GAP: f64 = 10.0;

/// A vertex, or a waypoint of an arc.
struct Node {
    layer: usize,
    width: f64,
    /// The centre.
    x: f64,
    above: Vec<usize>,
    below: Vec<usize>,
}

pub(super) struct Layout {
    /// The vertices in order, then the waypoints.
    nodes: Vec<Node>,
    layers: Vec<Vec<usize>>,
    /// The nodes of each arc from top to bottom; none for a loop.
    pub(super) routes: Vec<Vec<usize>>,
}

impl Layout {
    /// Lays out vertices of the given widths. The left edge of the drawing is at 0.
    pub(super) fn new(diagram: &Diagram, widths: &[f64]) -> Layout {
        let node = |layer, width| Node { layer, width, x: 0.0, above: vec![], below: vec![] };
        let ranks = ranks(diagram);
        let mut nodes: Vec<_> = ranks.iter().zip(widths).map(|(&r, &w)| node(2 * r, w)).collect();
        let mut routes = Vec::new();
        for arc in &diagram.arcs {
            let down = ranks[arc.from] < ranks[arc.to];
            let (top, bottom) = if down { (arc.from, arc.to) } else { (arc.to, arc.from) };
            let mut route = Vec::new();
            if top != bottom {
                route.push(top);
                for layer in nodes[top].layer + 1..nodes[bottom].layer {
                    route.push(nodes.len());
                    nodes.push(node(layer, 0.0));
                }
                route.push(bottom);
            }
            for pair in route.windows(2) {
                nodes[pair[0]].below.push(pair[1]);
                nodes[pair[1]].above.push(pair[0]);
            }
            routes.push(route);
        }
        let mut layers =
            vec![Vec::new(); nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0)];
        nodes.iter().enumerate().for_each(|(index, node)| layers[node.layer].push(index));

        let mut layout = Layout { nodes, layers, routes };
        layout.untangle();
        layout.straighten();
        layout
    }

    pub(super) fn x(&self, node: usize) -> f64 {
        self.nodes[node].x
    }

    pub(super) fn layer(&self, node: usize) -> usize {
        self.nodes[node].layer
    }

    pub(super) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn width(&self) -> f64 {
        self.nodes.iter().map(|node| node.x + node.width / 2.0).fold(0.0, f64::max)
    }

    /// The mean place of some neighbours of a node, or its own if there are none.
    fn pull<'a>(&self, node: usize, neighbours: impl Iterator<Item = &'a usize>) -> f64 {
        let (sum, count) =
            neighbours.fold((0.0, 0.0), |(sum, count), &n| (sum + self.x(n), count + 1.0));
        if count > 0.0 { sum / count } else { self.x(node) }
    }

    /// Sorts each layer by where its neighbours are, and keeps the order with the fewest crossings.
    fn untangle(&mut self) {
        (0..self.layers.len()).for_each(|layer| self.number(layer));
        let mut best = (self.crossings(), self.layers.clone());
        for sweep in 0..SWEEPS {
            let down = sweep % 2 == 0;
            for step in 0..self.layers.len() {
                let layer = if down { step } else { self.layers.len() - 1 - step };
                let mut order = std::mem::take(&mut self.layers[layer]);
                for &index in &order {
                    let node = &self.nodes[index];
                    let side = if down { &node.above } else { &node.below };
                    self.nodes[index].x = self.pull(index, side.iter());
                }
                order.sort_by(|&a, &b| self.x(a).total_cmp(&self.x(b)));
                self.layers[layer] = order;
                self.number(layer);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.layers.clone());
            }
        }
        self.layers = best.1;
    }

    /// Spreads a layer evenly between 0 and 1.
    fn number(&mut self, layer: usize) {
        for (place, &index) in self.layers[layer].iter().enumerate() {
            self.nodes[index].x = (place as f64 + 0.5) / self.layers[layer].len() as f64;
        }
    }

    fn crossings(&self) -> usize {
        let between = |layer: &Vec<usize>| {
            // The lower ends of the segments so far, in order.
            let mut ends: Vec<f64> = Vec::new();
            let mut crossings = 0;
            for &index in layer {
                let lower = || self.nodes[index].below.iter().map(|&below| self.x(below));
                crossings +=
                    lower().map(|x| ends.len() - ends.partition_point(|&e| e <= x)).sum::<usize>();
                lower().for_each(|x| ends.insert(ends.partition_point(|&end| end <= x), x));
            }
            crossings
        };
        self.layers.iter().map(between).sum()
    }

    /// Draws each node toward its neighbours, keeping every layer's order.
    fn straighten(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.x = 0.0);
        for sweep in 0..4 * SWEEPS {
            for step in 0..self.layers.len() {
                self.settle(if sweep % 2 == 0 { step } else { self.layers.len() - 1 - step });
            }
        }
        let left = self.nodes.iter().map(|node| node.x - node.width / 2.0).fold(f64::MAX, f64::min);
        self.nodes.iter_mut().for_each(|node| node.x -= left);
    }

    /// The least-squares places that leave the gaps open, by pooling adjacent violators.
    fn settle(&mut self, layer: usize) {
        let mut offsets = Vec::new();
        // Runs of nodes that touch: the sum of their wishes for where the layer starts, and their count.
        let mut runs: Vec<(f64, usize)> = Vec::new();
        let mut edge = 0.0;
        for &index in &self.layers[layer] {
            let node = &self.nodes[index];
            let room = node.width + if node.width > 0.0 { VERTEX_GAP } else { WAYPOINT_GAP };
            offsets.push(edge + room / 2.0);
            let mut run =
                (self.pull(index, node.above.iter().chain(&node.below)) - edge - room / 2.0, 1);
            edge += room;
            while let Some((sum, count)) =
                runs.pop_if(|last| last.0 / last.1 as f64 > run.0 / run.1 as f64)
            {
                run = (run.0 + sum, run.1 + count);
            }
            runs.push(run);
        }
        let starts = runs.into_iter().flat_map(|(sum, n)| std::iter::repeat_n(sum / n as f64, n));
        for ((&index, offset), start) in self.layers[layer].iter().zip(offsets).zip(starts) {
            self.nodes[index].x = start + offset;
        }
    }
}

/// The row of each vertex. Its followers are lower, except along the arcs that close cycles.
fn ranks(diagram: &Diagram) -> Vec<usize> {
    let count = diagram.vertices.len();
    let mut followers = vec![Vec::new(); count];
    let mut neighbours = vec![Vec::new(); count];
    for arc in &diagram.arcs {
        followers[arc.from].push(arc.to);
        neighbours[arc.from].push(arc.to);
        neighbours[arc.to].push(arc.from);
    }
    let (mut seen, mut postorder) = (vec![false; count], Vec::new());
    for root in 0..count {
        let mut path = Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some(root));
        while let Some(&vertex) = path.last() {
            match followers[vertex].iter().find(|&&next| !seen[next]) {
                Some(&next) => {
                    seen[next] = true;
                    path.push(next);
                }
                None => postorder.extend(path.pop()),
            }
        }
    }
    // In reverse postorder, a vertex goes below every neighbour that has been placed.
    let mut ranks = vec![None; count];
    for &vertex in postorder.iter().rev() {
        let below =
            neighbours[vertex].iter().filter_map(|&other| ranks[other]).map(|r: usize| r + 1);
        ranks[vertex] = Some(below.max().unwrap_or(0));
    }
    let mut ranks: Vec<usize> = ranks.into_iter().flatten().collect();
    // A vertex with nothing above it sinks to just over its neighbours, which shortens its arcs.
    for vertex in 0..count {
        let others = neighbours[vertex].iter().filter(|&&other| other != vertex);
        if let (0, Some(nearest)) = (ranks[vertex], others.map(|&other| ranks[other]).min()) {
            ranks[vertex] = nearest - 1;
        }
    }
    ranks
}
