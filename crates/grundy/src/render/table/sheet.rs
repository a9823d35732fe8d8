//! Tables for reading: a folded sequence for one variable, a grid for two, and otherwise rows.

use std::collections::BTreeSet;

use super::pen::{Markup, Pen};
use super::{Heading, Layout, moves_text};
use crate::error::Result;
use crate::query::table::pattern::Pattern;
use crate::query::table::{Row, Show};
use crate::rules::Setting;

/// A sequence or a grid needs all its cells first. With more than this, rows are written as they come.
const MOST_CELLS: usize = 1 << 16;

/// So they are after a longer cell than this, to which all the others would be padded.
const LONGEST_HELD: usize = 80;

/// And after variables that take more bytes than this.
const LARGEST_HELD: u64 = 1 << 10;

/// A grid is not used if it would have this many places for each cell.
const SPARSEST_GRID: usize = 8;

/// The periods by which a sequence is folded. Any other gives lines of ten.
const FOLDS: std::ops::RangeInclusive<u64> = 2..=40;

/// With a longer value than this, a partizan table has a line for each position.
const LONGEST_SHAPED: usize = 12;

/// The width of a column whose cells are still to come.
const STREAMED_WIDTH: usize = 6;

/// The most columns of a grid whose variables are not both numbers.
const MOST_NAMED_COLUMNS: usize = 16;

pub(super) struct Sheet {
    heading: Heading,
    pen: Pen,
    /// The cells held back, with their variables. `None` once rows are written as they come.
    held: Option<Vec<(Setting, String)>>,
}

impl Sheet {
    pub(super) fn new(heading: Heading, markup: Markup) -> Sheet {
        let shaped = matches!(heading.variables.len(), 1 | 2)
            && heading.only.is_none()
            && heading.show != Show::Moves;
        let pen = Pen {
            markup,
            variables: heading.variables.len(),
            prose: heading.show == Show::Moves,
            genus: heading.genus,
            ..Pen::default()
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
        let line = |(at, cell): (Setting, String)| labels(&at).chain([cell]).collect();
        self.pen.widths = vec![STREAMED_WIDTH; header.len()];
        self.pen.start(
            [self.heading.title(), self.heading.subtitle()],
            &header,
            &held.into_iter().map(line).collect::<Vec<_>>(),
            out,
        );
    }

    /// Writes the cells that were held back in their shape, if they have one.
    fn shape(&mut self, pattern: Option<&Pattern>, out: &mut String) {
        let cells = self.held.as_deref().unwrap_or_default();
        let long = cells.iter().any(|(_, cell)| cell.len() > LONGEST_SHAPED);
        let numbered = cells
            .iter()
            .map(|(at, cell)| at.numbers().map(|at| ([at[0], at[at.len() - 1]], cell.as_str())));
        let shaped = match (&self.heading.variables[..], numbered.collect::<Option<Vec<_>>>()) {
            _ if long && self.heading.partizan => None,
            ([name], Some(cells)) => sequence(name, &cells, pattern),
            ([down, across], Some(cells)) => grid(&format!("{down} \\ {across}"), &cells),
            ([down, across], None) => named_grid(&format!("{down} \\ {across}"), cells),
            _ => None,
        };
        match shaped.as_deref() {
            Some([header, lines @ ..]) => {
                let widest = |line: &Vec<String>| line[1..].iter().map(|cell| cell.len()).max();
                let width = shaped.iter().flatten().filter_map(widest).max().unwrap_or(0);
                (self.pen.widths, self.pen.labelled) = (vec![width; header.len()], true);
                self.pen.variables = 1;
                self.pen.start([self.heading.title(), self.heading.subtitle()], header, lines, out);
            }
            _ => self.list(out),
        }
        self.pen.end(pattern, out);
    }
}

type Lines = Vec<Vec<String>>;

/// The variables' values, as they are typed.
fn labels(at: &Setting) -> impl Iterator<Item = String> {
    at.keys().map(|key| key.to_string())
}

/// A header, and then a line for each period, labelled with where it starts.
fn sequence(name: &str, cells: &[([i128; 2], &str)], pattern: Option<&Pattern>) -> Option<Lines> {
    let first = cells.first()?.0[0];
    if cells.windows(2).any(|pair| pair[0].0[0].checked_add(1) != Some(pair[1].0[0])) {
        return None;
    }
    let period = pattern.and_then(|pattern| pattern.period).filter(|period| FOLDS.contains(period));
    let width = period.unwrap_or(10) as usize;
    let skipped = first.rem_euclid(width as i128);
    let start = first.checked_sub(skipped)?;
    let mut texts = vec![String::new(); skipped as usize];
    texts.extend(cells.iter().map(|(_, cell)| (*cell).to_owned()));
    let offsets = (0..width.min(texts.len())).map(|offset| format!("+{offset}"));
    let header = std::iter::once(name.to_owned()).chain(offsets).collect();
    let lines = texts
        .chunks(width)
        .enumerate()
        .map(|(index, line)| [&[(start + (index * width) as i128).to_string()], line].concat());
    Some(std::iter::once(header).chain(lines).collect())
}

/// A header of the second variable's values, and then a line for each value of the first.
fn grid(corner: &str, cells: &[([i128; 2], &str)]) -> Option<Lines> {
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
            line[1 + columns.partition_point(|&column| column < at[1])].push_str(cell);
        }
        line
    });
    Some(std::iter::once(header.collect()).chain(lines).collect())
}

/// The same for words or lists, which come in loop order, if every line has every column.
fn named_grid(corner: &str, cells: &[(Setting, String)]) -> Option<Lines> {
    let cells: Lines =
        cells.iter().map(|(at, cell)| labels(at).chain([cell.clone()]).collect()).collect();
    let rows = || cells.chunk_by(|a, b| a[0] == b[0]);
    let line = |first: &str, row: &[Vec<String>], field: usize| -> Vec<String> {
        std::iter::once(first).chain(row.iter().map(|cell| &*cell[field])).map(Into::into).collect()
    };
    let header = line(corner, rows().next()?, 1);
    let is_full = rows().all(|row| line(corner, row, 1) == header);
    let lines = rows().map(|row| line(&row[0][0], row, 2));
    (is_full && header.len() <= 1 + MOST_NAMED_COLUMNS)
        .then(|| std::iter::once(header).chain(lines).collect())
}

impl Layout for Sheet {
    fn row(&mut self, row: &Row, out: &mut String) -> Result<()> {
        let cell = self.heading.cell(row);
        let has_room = |held: &&mut Vec<_>| {
            held.len() < MOST_CELLS && cell.len() <= LONGEST_HELD && row.at.bytes() <= LARGEST_HELD
        };
        if let Some(held) = self.held.as_mut().filter(has_room) {
            held.push((row.at.clone(), cell));
            return Ok(());
        }
        self.list(out);
        let moves = self.pen.prose.then(|| moves_text(row));
        let line: Vec<String> = match row.at.numbers() {
            Some(at) => at.iter().map(i128::to_string).chain([cell]).chain(moves).collect(),
            None => {
                let line: Vec<_> = labels(&row.at).chain([cell]).chain(moves).collect();
                // Words and lists tend to grow, so their columns widen with them.
                for (width, cell) in self.pen.widths.iter_mut().zip(&line[..self.pen.variables]) {
                    *width = cell.len().min(LONGEST_HELD).max(*width);
                }
                line
            }
        };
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
