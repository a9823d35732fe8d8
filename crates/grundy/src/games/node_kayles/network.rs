//! The graph that Node Kayles is played on, and the named families.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::engine::search::bits::Bits;
use crate::error::{Error, Result, shorten};
use crate::games::arguments::{Argument, Given};
use crate::games::files::quote;
use crate::suggest::did_you_mean;
use crate::syntax::graph::Graph;

pub(super) const MOST_VERTICES: usize = 128;

const FAMILIES: [&str; 5] = ["path", "cycle", "grid", "complete", "petersen"];

/// A ready-made graph. Its vertices are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Path(usize),
    Cycle(usize),
    /// Rows and columns. The numbers run along the shorter side, or along the rows of a square.
    Grid(usize, usize),
    Complete(usize),
    /// An outer cycle, and then the inner vertices, each joined to the one so many steps on.
    Petersen(usize, usize),
}

/// A simple graph, its vertices sorted by name so that it is the same however it was written.
#[derive(Debug)]
pub(super) struct Network {
    pub(super) names: Vec<String>,
    pub(super) neighbours: Vec<u128>,
    pub(super) family: Option<Family>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.neighbours == other.neighbours && self.names == other.names
    }
}

impl Eq for Network {}

impl Hash for Network {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.neighbours.len(), self.neighbours.first(), self.neighbours.last()).hash(state);
    }
}

fn too_many(count: impl fmt::Display) -> Error {
    Error::input(format!(
        "Node Kayles takes at most {MOST_VERTICES} vertices, and this has {count}"
    ))
}

impl Family {
    pub(super) fn named(name: &str, arguments: &[Argument]) -> Result<Family> {
        let name = name.to_ascii_lowercase();
        let numbers: Vec<u64> = match arguments {
            [size @ Argument { given: Given::Size(rows, columns), .. }] if name == "grid" => {
                vec![size.within_range(*rows, "a side")?, size.within_range(*columns, "a side")?]
            }
            _ => arguments.iter().map(|number| number.natural("a size")).collect::<Result<_>>()?,
        };
        let within = |vertices: u128, family: Family| match vertices <= MOST_VERTICES as u128 {
            true => Ok(family),
            false => Err(too_many(vertices)),
        };
        let usage = |usage: &str| Err(Error::input(format!("`{name}` takes {usage}")));
        match (&name[..], &numbers[..]) {
            ("path", &[n]) => within(n.into(), Family::Path(n as usize)),
            ("complete", &[n]) => within(n.into(), Family::Complete(n as usize)),
            ("path" | "complete", _) => usage("its number of vertices"),
            ("cycle", &[n]) if n >= 3 => within(n.into(), Family::Cycle(n as usize)),
            ("cycle", _) => usage("its number of vertices, which is at least 3"),
            ("grid", &[rows, columns]) if rows.min(columns) == 0 => Ok(Family::Path(0)),
            ("grid", &[rows, columns]) => {
                let vertices = u128::from(rows) * u128::from(columns);
                within(vertices, Family::Grid(rows as usize, columns as usize))
            }
            ("grid", _) => usage("its rows and columns, as in `grid(3,5)`"),
            ("petersen", []) => Ok(Family::Petersen(5, 2)),
            ("petersen", &[n, step]) if n >= 3 && (1..n).contains(&step) => {
                within(2 * u128::from(n), Family::Petersen(n as usize, step as usize))
            }
            ("petersen", _) => usage("n of at least 3 and a step from 1 to n - 1"),
            _ => {
                let listed = || format!("the families are {}", FAMILIES.join(", "));
                Err(Error::input(format!("unknown family of graphs `{}`", shorten(&name, 60)))
                    .with_hint(did_you_mean(&name, FAMILIES).unwrap_or_else(listed)))
            }
        }
    }

    fn order(self) -> usize {
        match self {
            Family::Path(n) | Family::Cycle(n) | Family::Complete(n) => n,
            Family::Grid(rows, columns) => rows * columns,
            Family::Petersen(n, _) => 2 * n,
        }
    }

    /// Whether two vertices are joined, the lower first.
    fn joins(self, low: usize, high: usize) -> bool {
        let apart = high - low;
        match self {
            Family::Path(_) => apart == 1,
            Family::Cycle(n) => apart == 1 || apart == n - 1,
            Family::Complete(_) => true,
            Family::Grid(rows, columns) => {
                apart == rows.min(columns)
                    || (apart == 1 && !high.is_multiple_of(rows.min(columns)))
            }
            Family::Petersen(n, _) if high < n => Family::Cycle(n).joins(low, high),
            Family::Petersen(n, _) if low < n => apart == n,
            Family::Petersen(n, step) => apart == step || apart == n - step,
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Family::Path(n) => write!(f, "path({n})"),
            Family::Cycle(n) => write!(f, "cycle({n})"),
            Family::Grid(rows, columns) => write!(f, "grid({rows},{columns})"),
            Family::Complete(n) => write!(f, "complete({n})"),
            Family::Petersen(n, step) => write!(f, "petersen({n},{step})"),
        }
    }
}

/// Whether a name needs no quotes. Some words would make the text read as DOT.
fn is_plain(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !["graph", "digraph", "strict"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

impl Network {
    pub(super) fn of_family(family: Family) -> Network {
        let vertices = 0..family.order();
        let neighbours = |one: usize| {
            let joined =
                |&other: &usize| one != other && family.joins(one.min(other), one.max(other));
            vertices.clone().filter(joined).fold(0, |set, other| set | 1 << other)
        };
        Network {
            names: vertices.clone().map(|vertex| vertex.to_string()).collect(),
            neighbours: vertices.clone().map(neighbours).collect(),
            family: Some(family),
        }
    }

    /// Loops and repeated edges change nothing in this game, and are dropped.
    pub(super) fn of_graph(graph: &Graph) -> Result<Network> {
        if graph.names.len() > MOST_VERTICES {
            return Err(too_many(graph.names.len()));
        }
        let mut names: Vec<String> = graph.names.iter().map(str::to_owned).collect();
        // Shorter names first puts numbers in order, and neighbours with them in most graphs.
        names.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let index = |name| names.iter().position(|sorted| sorted == name).unwrap_or(0);
        let sorted: Vec<usize> = graph.names.iter().map(index).collect();
        let mut neighbours = vec![0; names.len()];
        for [one, other] in graph.edges.iter().map(|edge| edge.map(|end| sorted[end as usize])) {
            if one != other {
                neighbours[one] |= 1 << other;
                neighbours[other] |= 1 << one;
            }
        }
        Ok(Network { names, neighbours, family: None })
    }

    pub(super) fn vertices(&self) -> u128 {
        !u128::MAX.unbounded_shl(self.names.len() as u32)
    }

    /// The edges among some vertices, the lower end first.
    pub(super) fn edges(&self, among: u128) -> impl Iterator<Item = (usize, usize)> {
        among.members().flat_map(move |low| {
            let higher = self.neighbours[low as usize] & among & u128::MAX << low;
            higher.members().map(move |high| (low as usize, high as usize))
        })
    }

    /// Writes the graph on some of the vertices, in notation that reads back.
    pub(super) fn write(&self, among: u128, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(family) = self.family.filter(|_| among == self.vertices()) {
            return write!(f, "{family}");
        }
        // A slash would make the text a file's name. With such a name, numbers stand for them all.
        let unwritable = |c: char| c.is_control() || matches!(c, '/' | '\\' | '"');
        let numbered = self.names.iter().any(|name| name.is_empty() || name.contains(unwritable));
        let name = |vertex: usize| match &self.names[vertex] {
            _ if numbered => vertex.to_string(),
            plain if is_plain(plain) => plain.clone(),
            odd => format!("\"{odd}\""),
        };
        let edges = self.edges(among).map(|(low, high)| format!("{}-{}", name(low), name(high)));
        let lone = among.members().filter(|&vertex| self.neighbours[vertex as usize] & among == 0);
        let mut items: Vec<String> =
            edges.chain(lone.map(|vertex| name(vertex as usize))).collect();
        // With no edge, one word may read as graph6 and quoted names as CSV. A loop prevents both.
        let word = matches!(&items[..], [only] if only.len() > 1 && only.parse::<u64>().is_err());
        if self.edges(among).next().is_none() && (word || items.iter().any(|item| !is_plain(item)))
        {
            items[0] = format!("{0}-{0}", items[0]);
        }
        f.write_str(&quote(&items.join(",")))
    }
}
