//! Lines of cells in text, Markdown or LaTeX.

use std::fmt::Write;

use crate::query::table::pattern::Pattern;
use crate::render::{escape, latex};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Markup {
    #[default]
    Text,
    Markdown,
    Latex,
}

/// Writes lines of cells in one markup.
#[derive(Default)]
pub(super) struct Pen {
    pub(super) markup: Markup,
    /// Empty until the table has been started.
    pub(super) widths: Vec<usize>,
    /// Whether the first column labels the lines.
    pub(super) labelled: bool,
    /// How many columns hold variables, which are never to be set as values.
    pub(super) variables: usize,
    /// Whether the last column is running text.
    pub(super) prose: bool,
    pub(super) genus: bool,
    /// Whether a comment has said what LaTeX needs.
    pub(super) warned: bool,
}

impl Pen {
    /// `set` is how LaTeX takes this text.
    fn escaped(&self, text: &str, set: fn(&str) -> String) -> String {
        match self.markup {
            Markup::Text => text.replace(char::is_control, "\u{fffd}"),
            Markup::Markdown => escape::markdown(text),
            Markup::Latex => set(text),
        }
    }

    fn is_prose(&self, column: usize) -> bool {
        self.prose && column + 1 == self.widths.len()
    }

    pub(super) fn start(
        &mut self,
        [title, subtitle]: [String; 2],
        header: &[String],
        lines: &[Vec<String>],
        out: &mut String,
    ) {
        for line in lines.iter().map(Vec::as_slice).chain([header]) {
            let widths = self.widths.iter_mut().zip(line);
            widths.for_each(|(width, cell)| *width = cell.chars().count().max(*width));
        }
        let title = self.escaped(&title, latex::notation);
        let prose = self.prose.then(|| header.len() - 1);
        let columns = |left: &str, right: &str| -> Vec<String> {
            (0..header.len())
                .map(|column| if prose == Some(column) { left } else { right }.to_owned())
                .collect()
        };
        let _ = match self.markup {
            Markup::Text | Markup::Markdown => writeln!(out, "{title}\n{subtitle}\n"),
            Markup::Latex => {
                let kinds = columns("l", "r");
                let (bar, rest) = (if self.labelled { "|" } else { "" }, kinds[1..].concat());
                writeln!(
                    out,
                    "% {title}\n% {subtitle}\n\\begin{{tabular}}{{{}{bar}{rest}}}",
                    kinds[0]
                )
            }
        };
        self.write(header, latex::text, out);
        let _ = match self.markup {
            Markup::Text if self.labelled => {
                let rest: usize = self.widths[1..].iter().map(|width| width + 1).sum();
                writeln!(out, "{}+{}", "-".repeat(self.widths[0] + 1), "-".repeat(rest))
            }
            Markup::Text => Ok(()),
            Markup::Markdown => writeln!(out, "| {} |", columns("---", "---:").join(" | ")),
            Markup::Latex => writeln!(out, "\\hline"),
        };
        lines.iter().for_each(|line| self.line(line, out));
    }

    pub(super) fn line(&mut self, cells: &[String], out: &mut String) {
        self.write(cells, if self.genus { latex::prose } else { latex::notation }, out);
    }

    fn write(&mut self, cells: &[String], set: fn(&str) -> String, out: &mut String) {
        let moves = |text: &str| text.split("; ").map(latex::prose).collect::<Vec<_>>().join("; ");
        let cell = |column| {
            let Some(cell): Option<&String> = cells.get(column) else { return String::new() };
            let set = match column {
                _ if self.is_prose(column) => moves,
                _ if column < self.variables && cell.parse::<i128>().is_err() => latex::text,
                _ => set,
            };
            self.escaped(cell, set)
        };
        let cells = (0..self.widths.len()).map(cell);
        let _ = match self.markup {
            Markup::Markdown => writeln!(out, "| {} |", cells.collect::<Vec<_>>().join(" | ")),
            Markup::Latex => {
                let line = cells.collect::<Vec<_>>().join(" & ");
                let needs = if self.warned { "" } else { latex::needs(&line) };
                self.warned |= !needs.is_empty();
                writeln!(out, "{needs}{line} \\\\")
            }
            Markup::Text => {
                for (column, cell) in cells.enumerate() {
                    let width = if self.is_prose(column) { 0 } else { self.widths[column] };
                    let gap = match (column, self.labelled) {
                        (0, _) => "",
                        (1, true) => " | ",
                        (_, true) => " ",
                        (_, false) => "  ",
                    };
                    out.push_str(gap);
                    out.extend(std::iter::repeat_n(
                        ' ',
                        width.saturating_sub(cell.chars().count()),
                    ));
                    out.push_str(&cell);
                }
                out.truncate(out.trim_end_matches(' ').len());
                writeln!(out)
            }
        };
    }

    pub(super) fn end(&self, pattern: Option<&Pattern>, out: &mut String) {
        if self.markup == Markup::Latex {
            out.push_str("\\end{tabular}\n");
        }
        if let Some(pattern) = pattern.filter(|pattern| !pattern.too_few) {
            let lead = if self.markup == Markup::Latex { "% " } else { "\n" };
            out.extend([lead, &self.escaped(&pattern.to_string(), latex::text), "\n"]);
        }
    }
}
