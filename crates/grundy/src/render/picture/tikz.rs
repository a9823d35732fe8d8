//! A drawing as TikZ.

use super::layout::{Colour, Drawing, Point, Primitive};
use crate::query::draw::{Panel, Picture};
use crate::render::latex;

/// A cell's side in millimetres, unless the picture would then be wider than a page's text.
const CELL: f64 = 7.0;
const PAGE_WIDTH: f64 = 150.0;

pub(super) fn tikz(drawing: &Drawing, picture: &Picture) -> String {
    let cell = CELL.min(PAGE_WIDTH / drawing.size[0]);
    let mut lines = vec![format!(
        r"\begin{{tikzpicture}}[x={cell:.2}mm, y=-{cell:.2}mm, font=\sffamily, inner sep=0]"
    )];
    let line = |primitive| format!("  {};", command(primitive, cell / CELL, picture));
    lines.extend(drawing.primitives.iter().map(line));
    lines.push("\\end{tikzpicture}\n".into());
    let body = lines.join("\n");
    [latex::needs(&body), &body].concat()
}

/// Only the picture's positions are known to be notation. Any other text may name a vertex.
fn set(text: &str, picture: &Picture) -> String {
    let shows = |panel: &Panel| {
        let unnamed = text.strip_prefix(&panel.name).and_then(|rest| rest.strip_prefix(": "));
        unnamed.unwrap_or(text).starts_with(panel.position.trim_end_matches('.'))
    };
    let is_position = text == picture.title || picture.panels.iter().any(shows);
    if is_position { latex::notation(text) } else { latex::prose(text) }
}

/// Written out in place, so that the picture defines no names in the user's document.
fn colour(hex: Colour) -> String {
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).unwrap_or(0).to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn point([x, y]: &Point) -> String {
    format!("({x:.2},{y:.2})")
}

fn command(primitive: &Primitive, scale: f64, picture: &Picture) -> String {
    match primitive {
        Primitive::Circle { centre, radius, fill, stroke } => {
            let (fill, stroke) = (colour(fill), colour(stroke));
            format!(r"\path[fill={fill}, draw={stroke}] {} circle ({radius})", point(centre))
        }
        Primitive::Rectangle { centre, size, fill, stroke, dashed } => {
            let corner =
                |side: f64| point(&[centre[0] + side * size[0], centre[1] + side * size[1]]);
            let (fill, stroke) = (fill.map_or("none".to_owned(), colour), colour(stroke));
            let (from, to) = (corner(-0.5), corner(0.5));
            let dashes = if *dashed { ", dashed" } else { "" };
            format!(r"\path[fill={fill}, draw={stroke}{dashes}] {from} rectangle {to}")
        }
        Primitive::Line { from, to, stroke } => {
            format!(r"\path[draw={}] {} -- {}", colour(stroke), point(from), point(to))
        }
        Primitive::Curve { points, width, stroke, dashed } => {
            let [start, first, second, end] = points.each_ref().map(point);
            let dashes = if *dashed { ", dash pattern=on 1.3mm off 0.65mm" } else { "" };
            format!(
                r"\path[draw={}, line width={:.2}mm{dashes}] {start} .. controls {first} and {second} .. {end}",
                colour(stroke),
                width * CELL * scale
            )
        }
        Primitive::Polygon { corners, fill, stroke } => {
            let draw = stroke.map_or(String::new(), |stroke| format!(", draw={}", colour(stroke)));
            let path = corners.iter().map(point).collect::<Vec<_>>().join(" -- ");
            format!(r"\path[fill={}{draw}] {path} -- cycle", colour(fill))
        }
        Primitive::Text { at, text, size, fill, centred } => format!(
            r"\node[text={}, scale={:.2}, anchor={}] at {} {{{}}}",
            colour(fill),
            size * scale,
            if *centred { "center" } else { "west" },
            point(at),
            set(text, picture)
        ),
    }
}
