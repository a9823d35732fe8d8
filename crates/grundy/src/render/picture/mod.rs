//! A picture as text, SVG or TikZ.

mod layout;
mod svg;
mod text;
mod tikz;

use super::{dot, graph_svg};
use crate::error::Result;
use crate::query::draw::Picture;
use crate::query::game_graph::GameGraph;

impl Picture {
    /// A standalone SVG image.
    pub fn to_svg(&self) -> String {
        svg::svg(&layout::lay_out(self), &self.title)
    }

    /// A `tikzpicture` environment, which needs only `\usepackage{tikz}`.
    pub fn to_tikz(&self) -> String {
        tikz::tikz(&layout::lay_out(self), self)
    }
}

impl GameGraph {
    /// The graph in Graphviz's language.
    pub fn to_dot(&self) -> String {
        dot::dot(&self.0)
    }

    /// A standalone SVG image, or a refusal if the graph is too large to lay out readably.
    pub fn to_svg(&self) -> Result<String> {
        graph_svg::svg(&self.0)
    }
}
