//! Places the vertices of a small digraph in layers, with most arcs pointing down.
//!
//! Vertices take the even layers. An arc has a waypoint in each layer that it crosses, so it keeps
//! clear of vertices, and two arcs between the same pair keep clear of each other.

use crate::layered::Layered;
use crate::query::diagram::Diagram;

const SWEEPS: usize = 12;
const VERTEX_GAP: f64 = 22.0;
const WAYPOINT_GAP: f64 = 10.0;

pub(super) struct Layout {
    /// The vertices in order, then the waypoints.
    pub(super) nodes: Layered,
    /// The nodes of each arc from top to bottom; none for a loop.
    pub(super) routes: Vec<Vec<usize>>,
    pub(super) width: f64,
}

impl Layout {
    /// Lays out vertices of the given widths. The left edge of the drawing is at 0.
    pub(super) fn new(diagram: &Diagram, widths: &[f64]) -> Layout {
        let mut layers: Vec<usize> = ranks(diagram).iter().map(|rank| 2 * rank).collect();
        let (mut routes, mut links) = (Vec::new(), Vec::new());
        for arc in &diagram.arcs {
            let down = layers[arc.from] < layers[arc.to];
            let (top, bottom) = if down { (arc.from, arc.to) } else { (arc.to, arc.from) };
            let mut route = Vec::new();
            if top != bottom {
                let first = layers.len();
                layers.extend(layers[top] + 1..layers[bottom]);
                route.extend([top].into_iter().chain(first..layers.len()).chain([bottom]));
            }
            links.extend(route.windows(2).map(|pair| [pair[0], pair[1]]));
            routes.push(route);
        }
        links.sort_by_key(|&[upper, _]| layers[upper]);
        let mut nodes = Layered::new(layers, links);
        nodes.untangle(0..SWEEPS, |index, length| (index + 0.5) / length);

        let room = |node: usize| {
            let room = widths.get(node).map_or(WAYPOINT_GAP, |width| width + VERTEX_GAP);
            [room / 2.0, room]
        };
        nodes.across.fill(0.0);
        for sweep in 0..4 * SWEEPS {
            nodes.sweep(sweep).for_each(|layer| nodes.settle(layer, &|_| true, &room));
        }
        let halves = || widths.iter().map(|width| width / 2.0).chain(std::iter::repeat(0.0));
        let left = nodes.across.iter().zip(halves()).fold(f64::MAX, |min, (x, h)| min.min(x - h));
        nodes.across.iter_mut().for_each(|x| *x -= left);
        let width = nodes.across.iter().zip(halves()).map(|(x, h)| x + h).fold(0.0, f64::max);
        Layout { nodes, routes, width }
    }

    /// The centre.
    pub(super) fn x(&self, node: usize) -> f64 {
        self.nodes.across[node]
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
