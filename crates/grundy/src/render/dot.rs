//! A [`Diagram`] in Graphviz's DOT language.

use std::fmt::{self, Write};

use hashbrown::HashSet;

use super::diagram::{LOSING_FILL, PLAIN_INK};
use crate::query::diagram::{Border, Diagram};
use crate::value::Player;

/// DOT whose vertices are named by their labels, so that it reads back as the same graph.
pub(crate) fn dot(diagram: &Diagram) -> String {
    let mut out = String::new();
    write_dot(&mut out, diagram).expect("writing to a string cannot fail");
    out
}

fn write_dot(out: &mut String, diagram: &Diagram) -> fmt::Result {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    writeln!(out, "digraph \"{}\" {{", quote(&diagram.title))?;
    writeln!(
        out,
        "  graph [fontname=Helvetica, fontsize=10, label=\"{}\"];",
        diagram.legend().join("\\n")
    )?;
    writeln!(out, "  node [fontname=Helvetica, shape=box, style=rounded];")?;
    writeln!(out, "  edge [color=\"{PLAIN_INK}\"];")?;
    for (index, vertex) in diagram.vertices.iter().enumerate() {
        let mut name = quote(&vertex.label);
        while !taken.insert(name.clone()) {
            write!(name, " #{index}")?;
        }
        let lines = [&vertex.label, &vertex.sublabel];
        let lines: Vec<_> =
            lines.iter().filter(|line| !line.is_empty()).map(|l| label(l)).collect();
        write!(out, "  \"{name}\" [label=\"{}\"", lines.join("\\n"))?;
        match vertex.border {
            Border::Plain => {}
            Border::Losing => {
                write!(
                    out,
                    ", peripheries=2, style=\"rounded,filled\", fillcolor=\"{LOSING_FILL}\""
                )?;
            }
            Border::Drawn => write!(out, ", style=\"rounded,dashed\"")?,
        }
        writeln!(out, "];")?;
        names.push(name);
    }
    for arc in &diagram.arcs {
        write!(out, "  \"{}\" -> \"{}\"", names[arc.from], names[arc.to])?;
        let width = if arc.winning { 2.5 } else { 1.0 };
        match (arc.player, arc.ink()) {
            (None, _) if !arc.winning => {}
            (Some(Player::Right), ink) => {
                write!(out, " [penwidth={width}, color=\"{ink}\", style=dashed]")?
            }
            (_, ink) => write!(out, " [penwidth={width}, color=\"{ink}\"]")?,
        }
        writeln!(out, ";")?;
    }
    writeln!(out, "}}")
}

/// The inside of a quoted string. Control characters would pass into what Graphviz writes.
fn quote(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

/// In a label, Graphviz also expands entities such as `&lt;`.
fn label(text: &str) -> String {
    quote(text).replace('&', "&amp;").replace('\n', "\\n")
}
