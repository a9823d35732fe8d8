//! Draws what stands on the ground, with each edge where it was before any cut.

mod curves;
mod layers;
mod text;

use super::standing::{Standing, Survey};
use super::walk::Edge;
use crate::error::Result;
use crate::layered::rounded;
use crate::ruleset::scene::{Figure, Scene, shows_at_most};
use layers::Layers;

type Point = [f64; 2];

const MOST_EDGES: usize = 300;

/// The length of an upright edge in cells, unless the picture would then be too large.
const UNIT: f64 = 1.5;
const LONGEST_SIDE: f64 = 96.0;

pub(super) fn scene(standing: &Standing) -> Result<Scene> {
    shows_at_most(MOST_EDGES as u64, "edges", standing.len() as u64)?;
    let (survey, drawing) = (standing.survey(), &standing.drawing);
    let laid_out: Vec<u32> = match drawing.edges.len() {
        all if all <= MOST_EDGES => (0..all as u32).collect(),
        _ => survey.indexes.clone(),
    };
    let edges: Vec<Edge> = laid_out.iter().map(|&edge| drawing.edges[edge as usize]).collect();
    let layers = Layers::new(&edges);
    let curves = curves::curves(&layers);

    let all = || curves.iter().flat_map(curves::outline).chain([[0.0, 0.0]]);
    let least = |axis: usize| all().fold(0.0, |least, point| point[axis].min(least));
    let most = |axis: usize| all().fold(0.0, |most, point| point[axis].max(most));
    let (left, top) = (least(0), most(1));
    let spans = [most(0) - left, top];
    let scale = spans.map(|span| UNIT.min(LONGEST_SIDE / span.max(1.0)));
    let placed = |[x, y]: Point| [1.0 + (x - left) * scale[0], (top - y) * scale[1]].map(rounded);
    let [right, level] = placed([left + spans[0], 0.0]);
    let mut scene = Scene::new(right.ceil() as u64 + 2, (level + 0.3).ceil() as u64 + 1)?;
    scene.add(Figure::Ground([right + 1.0, level]), [0.0, level], "");
    if !drawing.is_stalk() {
        scene.add(Figure::Label, [0.2, level + 0.5], drawing.short_name(0));
    }
    let first_edge = scene.shapes.len();
    for (index, &owner) in survey.indexes.iter().zip(&survey.walk.owners) {
        let [start, rest @ ..] = curves[laid_out.partition_point(|edge| edge < index)].map(placed);
        let shape = scene.add(Figure::Edge(rest), start, "");
        scene.give(shape, owner);
    }
    let first_joint = scene.shapes.len();
    for vertex in (1..survey.walk.nodes.len()).map(|node| survey.vertex(node)) {
        let (inner, name) = (layers.vertex_numbered(vertex), drawing.short_name(vertex));
        let at @ [x, y] = placed(layers.point(inner));
        let [right, up] = curves::clear_side(&layers, inner, &curves);
        let half_width = (0.12 * name.chars().count() as f64).min(0.45);
        scene.add(Figure::Joint, at, "");
        scene.add(
            Figure::Label,
            [x + right * (0.2 + half_width), y - up * 0.34].map(rounded),
            name,
        );
    }
    place_moves(&mut scene, &survey, first_edge, first_joint);
    scene.words = Some(text::text(standing));
    Ok(scene)
}

/// Each node but the ground has two shapes, its joint and its name.
fn place_moves(scene: &mut Scene, survey: &Survey, first_edge: usize, first_joint: usize) {
    let walk = &survey.walk;
    for (edge, place) in walk.places().into_iter().enumerate() {
        let edges = walk.order[walk.falling(place)].iter().map(|fallen| first_edge + fallen);
        let top = walk.ends[edge][1];
        let is_bridge = walk.hangs(top) && walk.nodes[top].stem == edge;
        let joint = |node: usize| first_joint + 2 * (node - 1);
        let removes =
            edges.chain(if is_bridge { joint(top)..joint(walk.nodes[top].end) } else { 0..0 });
        let label = survey.drawing.label(survey.indexes[edge]);
        scene.place_by(walk.owners[edge], label, first_edge + edge, removes);
    }
}
