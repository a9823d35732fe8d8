//! Tables for reading: a folded sequence for one variable, a grid for two, and otherwise rows.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Heading, Layout, moves_text};
use crate::error::Result;
use crate::query::table::pattern::Pattern;
use crate::query::table::{Row, Show};
use crate::render::{escape, latex};

/// A sequence or a grid needs all its cells first. With more than this, rows are written as they come.
const MOST_CELLS: usize = 1 << 16;

/// So they are after a longer cell than this, to which all the others would be padded.
const LONGEST_HELD: usize = 80;

/// A grid is not used if it would have this many places for each cell.
const SPARSEST_GRID: usize = 8;

/// The periods by which a sequence is folded. Any other gives lines of ten.
const FOLDS: std::ops::RangeInclusive<u64> = 2..=40;

/// With a longer value than this, a partizan table has a line for each position.
const LONGEST_SHAPED: usize = 12;

/// The width of a column whose cells are still to come.
const STREAMED_WIDTH: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markup {
    Text,
    Markdown,
    Latex,
}

pub(super) struct Sheet {
    heading: Heading,
    pen: Pen,
    /// The cells held back, with their variables. `None` once rows are written as they come.
    held: Option<Vec<([i128; 2], String)>>,
}

impl Sheet {
    pub(super) fn new(heading: Heading, markup: Markup) -> Sheet {
        let shaped = matches!(heading.variables.len(), 1 | 2)
            && heading.only.is_none()
            && heading.show != Show::Moves;
        let pen = Pen {
            markup,
            widths: Vec::new(),
            labelled: false,
            prose: heading.show == Show::Moves,
            genus: heading.genus,
            warned: false,
        };
        Sheet { heading, pen, held: shaped.then(Vec::new) }
    }

    /// Starts a list of rows, unless that has been done, with the cells that were held back.
    fn list(&mut self, out: &mut String) {
        if !self.pen.widths.is_empty() {
            return;
        }
        let mut header = self.heading.variables.clone();
        header.push(self.heading.quantity().to_owned());
        header.extend(self.pen.prose.then(|| "winning moves".to_owned()));
        let held = self.held.take().unwrap_or_default();
        let count = self.heading.variables.len();
        let line = |(at, cell): ([i128; 2], String)| {
            at[..count].iter().map(i128::to_string).chain([cell]).collect()
        };
        self.pen.widths = vec![STREAMED_WIDTH; header.len()];
        self.pen.start(
            &self.heading,
            &header,
            &held.into_iter().map(line).collect::<Vec<_>>(),
            out,
        );
    }

    /// Writes the cells that were held back in their shape, if they have one.
    fn shape(&mut self, pattern: Option<&Pattern>, out: &mut String) {
        let cells = self.held.as_deref().unwrap_or_default();
        let long = cells.iter().any(|(_, cell)| cell.len() > LONGEST_SHAPED);
        let shaped = match &self.heading.variables[..] {
            _ if long && self.heading.partizan => None,
            [name] => sequence(name, cells, pattern),
            [down, across] => grid(&format!("{down} \\ {across}"), cells),
            _ => None,
        };
        match shaped.as_deref() {
            Some([header, lines @ ..]) => {
                let widest = |line: &Vec<String>| line[1..].iter().map(|cell| cell.len()).max();
                let width = shaped.iter().flatten().filter_map(widest).max().unwrap_or(0);
                (self.pen.widths, self.pen.labelled) = (vec![width; header.len()], true);
                self.pen.start(&self.heading, header, lines, out);
            }
            _ => self.list(out),
        }
        self.pen.end(pattern, out);
    }
}

type Lines = Vec<Vec<String>>;

/// A header, and then a line for each period, labelled with where it starts.
fn sequence(name: &str, cells: &[([i128; 2], String)], pattern: Option<&Pattern>) -> Option<Lines> {
    let first = cells.first()?.0[0];
    if cells.windows(2).any(|pair| pair[0].0[0].checked_add(1) != Some(pair[1].0[0])) {
        return None;
    }
    let period = pattern.and_then(|pattern| pattern.period).filter(|period| FOLDS.contains(period));
    let width = period.unwrap_or(10) as usize;
    let skipped = first.rem_euclid(width as i128);
    let start = first.checked_sub(skipped)?;
    let mut texts = vec![String::new(); skipped as usize];
    texts.extend(cells.iter().map(|(_, cell)| cell.clone()));
    let offsets = (0..width.min(texts.len())).map(|offset| format!("+{offset}"));
    let header = std::iter::once(name.to_owned()).chain(offsets).collect();
    let lines = texts
        .chunks(width)
        .enumerate()
        .map(|(index, line)| [&[(start + (index * width) as i128).to_string()], line].concat());
    Some(std::iter::once(header).chain(lines).collect())
}

/// A header of the second variable's values, and then a line for each value of the first.
fn grid(corner: &str, cells: &[([i128; 2], String)]) -> Option<Lines> {
    let columns: Vec<i128> =
        cells.iter().map(|(at, _)| at[1]).collect::<BTreeSet<_>>().into_iter().collect();
    let rows = || cells.chunk_by(|a, b| a.0[0] == b.0[0]);
    let places = rows().count().saturating_mul(columns.len());
    if cells.is_empty() || places > SPARSEST_GRID * cells.len() {
        return None;
    }
    let header = std::iter::once(corner.to_owned()).chain(columns.iter().map(i128::to_string));
    let lines = rows().map(|row| {
        let mut line = vec![String::new(); 1 + columns.len()];
        line[0] = row[0].0[0].to_string();
        for (at, cell) in row {
            line[1 + columns.partition_point(|&column| column < at[1])].clone_from(cell);
        }
        line
    });
    Some(std::iter::once(header.collect()).chain(lines).collect())
}

impl Layout for Sheet {
    fn row(&mut self, row: &Row, out: &mut String) -> Result<()> {
        let (cell, at) = (self.heading.cell(row), row.at.values());
        let has_room = |held: &&mut Vec<_>| held.len() < MOST_CELLS && cell.len() <= LONGEST_HELD;
        if let Some(held) = self.held.as_mut().filter(has_room) {
            held.push(([at[0], at[at.len() - 1]], cell));
            return Ok(());
        }
        self.list(out);
        let moves = self.pen.prose.then(|| moves_text(row));
        let line: Vec<String> = at.iter().map(i128::to_string).chain([cell]).chain(moves).collect();
        self.pen.line(&line, out);
        Ok(())
    }

    fn finish(&mut self, pattern: Option<&Pattern>, out: &mut String) {
        self.shape(pattern, out);
    }

    fn abandon(&mut self, out: &mut String) {
        if !self.pen.widths.is_empty() || self.held.as_ref().is_some_and(|held| !held.is_empty()) {
            self.shape(None, out);
        }
    }
}

/// Writes lines of cells in one markup.
struct Pen {
    markup: Markup,
    /// Empty until the table has been started.
    widths: Vec<usize>,
    /// Whether the first column labels the lines.
    labelled: bool,
    /// Whether the last column is running text.
    prose: bool,
    genus: bool,
    /// Whether a comment has said what LaTeX needs.
    warned: bool,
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

    fn start(
        &mut self,
        heading: &Heading,
        header: &[String],
        lines: &[Vec<String>],
        out: &mut String,
    ) {
        for line in lines.iter().map(Vec::as_slice).chain([header]) {
            let widths = self.widths.iter_mut().zip(line);
            widths.for_each(|(width, cell)| *width = cell.chars().count().max(*width));
        }
        let (title, subtitle) =
            (self.escaped(&heading.title(), latex::notation), heading.subtitle());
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

    fn line(&mut self, cells: &[String], out: &mut String) {
        self.write(cells, if self.genus { latex::prose } else { latex::notation }, out);
    }

    fn write(&mut self, cells: &[String], set: fn(&str) -> String, out: &mut String) {
        let moves = |text: &str| text.split("; ").map(latex::prose).collect::<Vec<_>>().join("; ");
        let cell = |column| {
            let set = if self.is_prose(column) { moves } else { set };
            cells.get(column).map_or(String::new(), |cell: &String| self.escaped(cell, set))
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

    fn end(&self, pattern: Option<&Pattern>, out: &mut String) {
        if self.markup == Markup::Latex {
            out.push_str("\\end{tabular}\n");
        }
        if let Some(pattern) = pattern.filter(|pattern| !pattern.too_few) {
            let lead = if self.markup == Markup::Latex { "% " } else { "\n" };
            out.extend([lead, &self.escaped(&pattern.to_string(), latex::text), "\n"]);
        }
    }
}
