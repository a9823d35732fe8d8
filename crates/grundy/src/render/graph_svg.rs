//! A [`Diagram`] as SVG, laid out without Graphviz.

use std::fmt::{self, Write};

use super::diagram::LOSING_FILL;
use super::escape::xml;
use super::graph_layout::Layout;
use super::svg::opening;
use crate::error::{Error, Remedy, Result};
use crate::query::diagram::{Border, Diagram, Vertex};
use crate::text::shorten;
use crate::value::Player;

const MOST_VERTICES: usize = 300;
const MOST_ARCS: usize = 1500;
/// Characters of a label that are drawn. Its tooltip has them all.
const LONGEST_LABEL: usize = 40;

const MARGIN: f64 = 14.0;
const LOOP_WIDTH: f64 = 26.0;
const LEGEND_LINE: f64 = 15.0;

/// The picture, or a refusal if the graph is too big to be legible.
pub(crate) fn svg(diagram: &Diagram) -> Result<String> {
    let (vertices, arcs) = (diagram.vertices.len(), diagram.arcs.len());
    if vertices > MOST_VERTICES || arcs > MOST_ARCS {
        return Err(Error::limit(format!(
            "this graph has {vertices} vertices and {arcs} arcs, and an SVG picture holds at most \
             {MOST_VERTICES} and {MOST_ARCS}"
        ))
        .with_remedy(
            "write it with {}, and draw that with Graphviz",
            [Remedy::Flag("`--format dot`")],
        ));
    }
    let mut out = String::new();
    Picture::new(diagram).write(&mut out).expect("writing to a string cannot fail");
    Ok(out)
}

struct Picture<'a> {
    diagram: &'a Diagram,
    layout: Layout,
    widths: Vec<f64>,
    /// The height of every vertex, and the space between two rows of them.
    height: f64,
    gap: f64,
}

impl<'a> Picture<'a> {
    fn new(diagram: &'a Diagram) -> Picture<'a> {
        let width = |vertex: &Vertex| {
            let label = text_width(&vertex.label, 14.0);
            (label.max(text_width(&vertex.sublabel, 11.0)) + 20.0).max(40.0)
        };
        let widths: Vec<f64> = diagram.vertices.iter().map(width).collect();
        let mut rooms = widths.clone();
        for arc in diagram.arcs.iter().filter(|arc| arc.from == arc.to) {
            rooms[arc.from] = widths[arc.from] + 2.0 * LOOP_WIDTH;
        }
        let layout = Layout::new(diagram, &rooms);
        let two_lines = diagram.vertices.iter().any(|vertex| !vertex.sublabel.is_empty());
        // Arcs that run far sideways need more height to stay apart.
        let gap = (layout.width / 10.0).clamp(48.0, 160.0);
        Picture { diagram, layout, widths, height: if two_lines { 44.0 } else { 30.0 }, gap }
    }

    fn y(&self, node: usize) -> f64 {
        self.height / 2.0 + self.layout.nodes.levels[node] as f64 * (self.height + self.gap) / 2.0
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let legend = self.diagram.legend();
        let rows = self.layout.nodes.rows.len().div_ceil(2) as f64;
        let bottom = (rows * (self.height + self.gap) - self.gap).max(0.0);
        let legend_width = legend.iter().map(|line| text_width(line, 10.0)).fold(0.0, f64::max);
        let inner = self.layout.width.max(legend_width);
        let width = (inner + 2.0 * MARGIN).ceil();
        let height = (bottom + 2.0 * MARGIN + 6.0 + LEGEND_LINE * legend.len() as f64).ceil();
        let style = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;
        out.push_str(&opening([width, height], style, &self.diagram.title));
        let left = (width - self.layout.width) / 2.0;
        writeln!(out, r#"<g transform="translate({left:.1} {MARGIN})">"#)?;
        let ports = self.ports();
        for winning in [false, true] {
            let arcs = self.diagram.arcs.iter().enumerate();
            for (index, _) in arcs.filter(|(_, arc)| arc.winning == winning) {
                self.write_arc(out, index, ports[index])?;
            }
        }
        (0..self.diagram.vertices.len()).try_for_each(|index| self.write_vertex(out, index))?;
        writeln!(out, "</g>")?;
        for (row, line) in legend.iter().enumerate() {
            let (x, y) = (width / 2.0, MARGIN + bottom + 8.0 + LEGEND_LINE * (row + 1) as f64);
            writeln!(
                out,
                r##"<text x="{x}" y="{y:.1}" font-size="11" fill="#444">{line}</text>"##
            )?;
        }
        writeln!(out, "</svg>")
    }

    /// Where each arc meets its upper and its lower vertex, spread along their sides in order.
    fn ports(&self) -> Vec<[f64; 2]> {
        let mut sides = vec![[Vec::new(), Vec::new()]; self.widths.len()];
        for (arc, route) in self.layout.routes.iter().enumerate() {
            if let ([top, next, ..], [.., previous, bottom]) = (&route[..], &route[..]) {
                sides[*top][0].push((self.layout.x(*next), arc));
                sides[*bottom][1].push((self.layout.x(*previous), arc));
            }
        }
        let mut ports = vec![[0.0; 2]; self.layout.routes.len()];
        for (vertex, sides) in sides.iter_mut().enumerate() {
            for (end, side) in sides.iter_mut().enumerate() {
                side.sort_by(|a, b| a.0.total_cmp(&b.0));
                let step = ((self.widths[vertex] - 10.0) / side.len() as f64).min(14.0);
                for (place, &(_, arc)) in side.iter().enumerate() {
                    let from_middle = place as f64 - (side.len() - 1) as f64 / 2.0;
                    ports[arc][end] = self.layout.x(vertex) + from_middle * step;
                }
            }
        }
        ports
    }

    fn write_arc(&self, out: &mut String, index: usize, ports: [f64; 2]) -> fmt::Result {
        let arc = self.diagram.arcs[index];
        let (ink, (stroke, head)) = (arc.ink(), if arc.winning { (2.6, 9.0) } else { (1.1, 7.0) });
        let dashes =
            if arc.player == Some(Player::Right) { r#" stroke-dasharray="6 3""# } else { "" };
        write!(out, r#"<path fill="none" stroke="{ink}" stroke-width="{stroke}"{dashes} d=""#)?;
        // The tip of the arrow, and the direction from there back along it.
        let ((x, y), (dx, dy)) = match &self.layout.routes[index][..] {
            [top, between @ .., bottom] => {
                let half = self.height / 2.0;
                let mut points = vec![(ports[0], self.y(*top) + half)];
                // A route runs straight past each row of vertices and bends between rows.
                for &node in between.iter().skip(1).step_by(2) {
                    points.extend([-half, half].map(|dy| (self.layout.x(node), self.y(node) + dy)));
                }
                points.push((ports[1], self.y(*bottom) - half));
                let back = if *top == arc.from { -1.0 } else { 1.0 };
                if back > 0.0 {
                    points.reverse();
                }
                let last = points.len() - 1;
                let tip = points[last];
                points[last].1 += back * head;
                write!(out, "M{:.1} {:.1}", points[0].0, points[0].1)?;
                for pair in points.windows(2) {
                    let [(x0, y0), (x1, y1)] = [pair[0], pair[1]];
                    let middle = (y0 + y1) / 2.0;
                    write!(out, "C{x0:.1} {middle:.1} {x1:.1} {middle:.1} {x1:.1} {y1:.1}")?;
                }
                (tip, (0.0, back))
            }
            _ => {
                let (x, y) = (self.layout.x(arc.to) + self.widths[arc.to] / 2.0, self.y(arc.to));
                let (far, top, bottom) = (x + LOOP_WIDTH + 6.0, y - 9.0, y + 7.0);
                write!(
                    out,
                    "M{x:.1} {top:.1}C{far:.1} {top:.1} {far:.1} {bottom:.1} {:.1} {bottom:.1}",
                    x + head
                )?;
                ((x, bottom), (1.0, 0.0))
            }
        };
        let corner = |side: f64| {
            format!("{:.1} {:.1}", x + head * (dx + side * dy), y + head * (dy + side * dx))
        };
        writeln!(
            out,
            r#""/><path fill="{ink}" d="M{x:.1} {y:.1}L{}L{}Z"/>"#,
            corner(0.45),
            corner(-0.45)
        )
    }

    fn write_vertex(&self, out: &mut String, index: usize) -> fmt::Result {
        let vertex = &self.diagram.vertices[index];
        let (x, y) = (self.layout.x(index), self.y(index));
        let frame = |out: &mut String, inset: f64, style: &str| {
            let (width, height) = (self.widths[index] - 2.0 * inset, self.height - 2.0 * inset);
            let (left, top, radius) = (x - width / 2.0, y - height / 2.0, 8.0 - inset);
            write!(
                out,
                r##"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" rx="{radius}" stroke="#222" {style}/>"##
            )
        };
        write!(out, "<g><title>{}</title>", xml(&vertex.label))?;
        let dashes = if vertex.border == Border::Drawn { r#" stroke-dasharray="4 3""# } else { "" };
        frame(out, 0.0, &format!(r#"fill="white"{dashes}"#))?;
        if vertex.border == Border::Losing {
            frame(out, 3.0, &format!(r#"fill="{LOSING_FILL}""#))?;
        }
        let label = xml(&shorten(&vertex.label, LONGEST_LABEL));
        let baseline = if vertex.sublabel.is_empty() { y + 5.0 } else { y - 2.0 };
        write!(out, r#"<text x="{x:.1}" y="{baseline:.1}" font-size="14">{label}</text>"#)?;
        if !vertex.sublabel.is_empty() {
            let (text, y) = (xml(&shorten(&vertex.sublabel, LONGEST_LABEL)), y + 13.0);
            write!(
                out,
                r##"<text x="{x:.1}" y="{y:.1}" font-size="11" fill="#444">{text}</text>"##
            )?;
        }
        writeln!(out, "</g>")
    }
}

/// A generous estimate, since the viewer chooses the font.
fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        ' ' | ',' | '.' | ':' | '(' | ')' | '[' | ']' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{2000}'.. => 1.0,
        _ if c.is_uppercase() => 0.75,
        _ => 0.62,
    };
    shorten(text, LONGEST_LABEL).chars().map(ems).sum::<f64>() * size
}
