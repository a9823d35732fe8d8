//! A graph that was pasted in: its labels, and the games that can be played on it.

use serde::Serialize;

use super::fields::Request;
use super::json::{Json, encode};
use crate::error::{Error, ErrorKind, Result};
use crate::games::files::quote;
use crate::query::graph::LabelledVertex;
use crate::solver::Solver;
use crate::syntax::graph::Kind;
use crate::text::shorten;

const MOST_VERTICES: usize = 20_000;

/// Where a game's usage takes a graph, and the vertices to start from.
const GRAPH: &str = "\"GRAPH\"";
const VERTICES: &str = "\"VERTEX\",...";

#[derive(Serialize)]
struct Answer<'a> {
    positions: Vec<Start>,
    vertices: Option<Vec<Vertex<'a>>>,
    svg: Option<String>,
    csv: Option<String>,
    warning: Option<String>,
}

#[derive(Serialize)]
struct Start {
    title: String,
    position: String,
}

#[derive(Serialize)]
struct Vertex<'a> {
    position: Option<String>,
    #[serde(flatten)]
    labels: LabelledVertex<'a>,
}

pub(super) fn graph(solver: &mut Solver, request: &Request) -> Result<Json> {
    let file = request.text("file")?;
    let absent = || Error::input(format!("`files` holds no `{}`", shorten(file, 60)));
    let text = request.file(file).ok_or_else(absent)?;
    let labelled = match solver.label_graph(text.as_bytes(), file, request.play()?) {
        Ok(labelled) => Some(labelled),
        Err(error) if error.kind() != ErrorKind::Input => return Err(error),
        Err(error) => {
            let reads = |kind| solver.registry.graphs.read(file, kind, &solver.meter).is_ok();
            if !reads(Kind::Undirected) && !reads(Kind::Coloured) {
                return Err(error);
            }
            None
        }
    };
    let starting = |usage: &str, vertex: &str| {
        let (before, after) = usage.split_once(VERTICES)?;
        let filled = |part: &str| part.replacen(GRAPH, &quote(file), 1);
        Some(format!("{}{}{}", filled(before), quote(vertex), filled(after)))
    };
    let first = labelled.as_ref().and_then(|graph| graph.vertices().next());
    let (mut positions, mut from_vertex) = (Vec::new(), None);
    for game in solver.games() {
        let Some(usage) = game.usage.split(" or ").find(|usage| usage.contains(GRAPH)) else {
            continue;
        };
        let at_first = first.as_ref().and_then(|vertex| starting(usage, vertex.name));
        from_vertex = from_vertex.or(at_first.as_ref().map(|_| usage.to_owned()));
        let position = at_first.unwrap_or_else(|| usage.replacen(GRAPH, &quote(file), 1));
        if solver.parse(&position).is_ok() {
            positions.push(Start { title: game.title, position });
        }
    }
    let graph = labelled.as_ref();
    let vertices = graph.map(|graph| {
        let vertices = graph.vertices().take(MOST_VERTICES).map(|labels| {
            let position = from_vertex.as_ref().and_then(|usage| starting(usage, labels.name));
            Vertex { position, labels }
        });
        vertices.collect()
    });
    // A game that ran out of time above was not refused for its graph.
    solver.meter.check()?;
    encode(&Answer {
        positions,
        vertices,
        svg: graph.and_then(|graph| graph.to_svg().ok()),
        csv: graph.map(|graph| format!("{}\n", graph.to_csv())),
        warning: graph.and_then(|graph| graph.warning()),
    })
}
