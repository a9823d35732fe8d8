//! A drawing as SVG.

use super::layout::{Drawing, Point, Primitive};
use crate::render::escape::xml;

/// Pixels in a cell.
const CELL: f64 = 32.0;

pub(super) fn svg(drawing: &Drawing, title: &str) -> String {
    let [width, height] = drawing.size.map(|side| (side * CELL).ceil());
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" stroke-width="1.3">"#
        ),
        format!("<title>{}</title>", xml(title)),
        r##"<rect width="100%" height="100%" fill="#FFFFFF"/>"##.to_owned(),
    ];
    lines.extend(drawing.primitives.iter().map(element));
    lines.push("</svg>\n".into());
    lines.join("\n")
}

fn pixels(cells: f64) -> f64 {
    (cells * CELL * 10.0).round() / 10.0
}

fn element(primitive: &Primitive) -> String {
    let point = |point: &Point| point.map(pixels);
    let pair = |[x, y]: &Point| format!("{},{}", pixels(*x), pixels(*y));
    match primitive {
        Primitive::Circle { centre, radius, fill, stroke } => {
            let ([x, y], r) = (point(centre), pixels(*radius));
            format!(r##"<circle cx="{x}" cy="{y}" r="{r}" fill="#{fill}" stroke="#{stroke}"/>"##)
        }
        Primitive::Rectangle { centre, size, fill, stroke, dashed } => {
            let ([x, y], [w, h]) =
                (point(&[centre[0] - size[0] / 2.0, centre[1] - size[1] / 2.0]), point(size));
            let fill = fill.map_or("none".to_owned(), |fill| format!("#{fill}"));
            let dashes = if *dashed { r#" stroke-dasharray="4 3""# } else { "" };
            format!(
                r##"<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{fill}" stroke="#{stroke}"{dashes}/>"##
            )
        }
        Primitive::Line { from, to, stroke } => {
            let ([x1, y1], [x2, y2]) = (point(from), point(to));
            format!(r##"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="#{stroke}"/>"##)
        }
        Primitive::Curve { points, width, stroke, dashed } => {
            let ([start, first, second, end], width) =
                (points.each_ref().map(pair), pixels(*width));
            let dashes = if *dashed { r#" stroke-dasharray="6 3""# } else { "" };
            format!(
                r##"<path d="M{start} C{first} {second} {end}" fill="none" stroke="#{stroke}" stroke-width="{width}"{dashes}/>"##
            )
        }
        Primitive::Polygon { corners, fill, stroke } => {
            let points = corners.iter().map(pair).collect::<Vec<_>>().join(" ");
            let stroke = stroke.map_or(String::new(), |stroke| format!(r##" stroke="#{stroke}""##));
            format!(r##"<polygon points="{points}" fill="#{fill}"{stroke}/>"##)
        }
        Primitive::Text { at, text, size, fill, centred } => {
            // The baseline is placed by hand, as not every viewer can centre text vertically.
            let ([x, y], font) = (point(&[at[0], at[1] + size * 0.17]), pixels(size * 0.47));
            let anchor = if *centred { "middle" } else { "start" };
            format!(
                r##"<text x="{x}" y="{y}" font-size="{font}" text-anchor="{anchor}" fill="#{fill}">{}</text>"##,
                xml(text)
            )
        }
    }
}
