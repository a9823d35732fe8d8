//! A position in characters: a tree that grows up from a line of `=`.
//!
//! An edge that closes a cycle leads up to a second copy of its other end, in brackets.

use super::layers::Layers;
use crate::games::hackenbush::drawing::colour;
use crate::games::hackenbush::standing::Standing;
use crate::games::hackenbush::walk::Edge;

const WIDEST: usize = 76;

pub(super) fn text(standing: &Standing) -> String {
    let edges: Vec<Edge> = standing.edges().collect();
    let layers = Layers::unplaced(&edges);
    let name = |vertex: usize| standing.drawing.short_name(layers.vertices[vertex]);
    let is_stem = |edge: usize| {
        let top = layers.ends[edge][1];
        layers.stems[top] == edge && layers.vertices[top] != 0
    };
    let rising = |vertex: usize| {
        let ends = &layers.ends;
        (0..ends.len()).filter(move |&edge| ends[edge][0] == vertex)
    };
    let top_of = |edge: usize| match name(layers.ends[edge][1]) {
        name if is_stem(edge) => name,
        name => format!("({name})"),
    };
    // How many columns each vertex needs for what it holds up.
    let mut widths = vec![1; layers.vertices.len()];
    let width_of =
        |widths: &[usize], edge| if is_stem(edge) { widths[layers.ends[edge][1]] } else { 1 };
    for vertex in (0..widths.len()).rev() {
        widths[vertex] = rising(vertex).map(|edge| width_of(&widths, edge)).sum::<usize>().max(1);
    }
    let longest = (0..edges.len()).map(|edge| top_of(edge).chars().count()).max().unwrap_or(0);
    let in_full = widths[0] * (longest + 1).max(9) <= WIDEST;
    let column = (longest + 1).max(if in_full { 9 } else { 4 });
    let ground = if standing.drawing.is_stalk() { String::new() } else { format!(" {}", name(0)) };
    if widths[0] * column > WIDEST {
        return listed(standing, &layers, &ground);
    }

    let mut canvas = vec![vec![' '; widths[0] * column]; 2 * layers.places.rows.len() + 1];
    let mut put = |row: usize, x: usize, text: &str| {
        canvas[row][x..].iter_mut().zip(text.chars()).for_each(|(cell, letter)| *cell = letter);
    };
    let mut lefts = vec![0; widths.len()];
    for vertex in 0..widths.len() {
        let (row, mut x) = (2 * layers.places.levels[vertex], lefts[vertex]);
        let mut bar = lefts[vertex] + name(vertex).chars().count();
        for edge in rising(vertex) {
            if x >= bar {
                put(row, bar, &format!("{:->1$}", "+", x + 1 - bar));
                bar = x + 1;
            }
            let word = colour(edges[edge].owner);
            put(row + 1, x, &if in_full { format!("| {word}") } else { format!("|{word:.1}") });
            put(row + 2, x, &top_of(edge));
            if is_stem(edge) {
                lefts[layers.ends[edge][1]] = x;
            }
            x += width_of(&widths, edge) * column;
        }
    }
    let rows = canvas[1..].iter().rev().map(|row| String::from_iter(row).trim_end().to_owned());
    let mut lines: Vec<String> = rows.skip_while(String::is_empty).collect();
    lines.push("=".repeat(widths[0] * column - 1) + &ground);
    if !(0..edges.len()).all(is_stem) {
        lines.push("A name in brackets is that same vertex again.".into());
    }
    lines.join("\n")
}

/// For a graph that is too wide: the edges that rise from each height, the highest first.
fn listed(standing: &Standing, layers: &Layers, ground: &str) -> String {
    let mut rows = vec![Vec::new(); layers.places.rows.len()];
    for (edge, &[low, _]) in standing.edges().zip(&layers.ends) {
        let [a, b] = edge.ends.map(|end| standing.drawing.short_name(end));
        rows[layers.places.levels[low]].push(format!("{a}-{b} {}", colour(edge.owner)));
    }
    let wrapping = textwrap::Options::new(WIDEST).subsequent_indent("  ");
    let rows = rows.iter().rev().filter(|row| !row.is_empty());
    let lines = rows.map(|row| textwrap::fill(&row.join(", "), &wrapping));
    lines.chain(["=".repeat(WIDEST / 2) + ground]).collect::<Vec<_>>().join("\n")
}
