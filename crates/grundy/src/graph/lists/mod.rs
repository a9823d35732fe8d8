//! Lists with an arc, or the moves of one vertex, on each line: CSV, and what people type.

mod arrows;
mod csv;
mod first_line;
mod header;
mod rows;
mod style;
mod tokens;
mod top;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use first_line::read;
pub(super) use header::Columns;
use style::{Layout, Style};
use tokens::{Lines, Mark, Run, span, text_of, trim, words};
use top::Top;

use super::names::whole_number;
use super::{Builder, Colour, GraphFormat, Source};
use crate::error::{Error, Remedy, Result};
use crate::text::shorten;

const COMMENT: &str = "holds what was taken for a comment; if it is a name, put it in quotes";

/// A name or another field, without its quotes.
struct Cell<'a> {
    text: Cow<'a, str>,
    span: Range<usize>,
}

impl Cell<'_> {
    fn is_bracketed(&self) -> bool {
        matches!(self.text.as_bytes(), [b'[', .., b']'] | [b'{', .., b'}'])
    }
}

/// Whether a line is one name, as `[1, 2]` is and `[1] -> [2]` is not.
pub(super) fn is_one_word(source: Source<'_>, line: Range<usize>) -> Result<bool> {
    Ok(matches!(Lines::new(source, line).next()?, Some([only]) if only.mark == Mark::Word))
}

struct List<'a> {
    source: Source<'a>,
    layout: Layout,
    columns: Option<Columns>,
    builder: Builder<'a>,
    /// With counts, every name is a number up to this one, and edges hold those numbers. The flags
    /// say whether 0 and that number have been named.
    counted: Option<(u32, [bool; 2])>,
    /// How many times a vertex stood without an arc, and the earliest such vertex after line 1.
    lone: usize,
    least_lone: u32,
    /// Whether some line listed the moves of a vertex.
    fanned: bool,
    /// New names that look like several names run together.
    suspects: Vec<Range<usize>>,
}

impl<'a> List<'a> {
    /// A list that is laid out as the lines from `start` on are.
    fn new(source: Source<'a>, top: &Top, start: usize, columns: Option<Columns>) -> Result<Self> {
        let layout = Layout::survey(source, start, top.csv, columns)?;
        let (builder, least_lone) = (Builder::new(source), u32::MAX);
        let (counted, lone, fanned, suspects) = Default::default();
        Ok(List { source, layout, columns, builder, counted, lone, least_lone, fanned, suspects })
    }

    fn rest(mut self, start: usize) -> Result<Self> {
        self.read(start..self.source.text.len()).map(|()| self)
    }

    fn read(&mut self, stretch: Range<usize>) -> Result<()> {
        if let Style::Delimited(delimiter) = self.layout.style {
            let lists =
                self.format_is(GraphFormat::Adjacency) || self.format_is(GraphFormat::Edges);
            let width =
                self.columns.map_or(if lists { usize::MAX } else { 2 }, |known| known.count);
            let width = self.layout.is_csv.then_some(width);
            let mut rows = csv::Rows::new(self.source, stretch, delimiter, width);
            while let Some(cells) = rows.next()? {
                self.delimited_row(cells)?;
            }
            return Ok(());
        }
        let (mut lines, mut cells) = (Lines::new(self.source, stretch), Vec::new());
        let mut lease = self.source.meter.lease();
        while let Some(line) = lines.next()? {
            let has = |mark: &dyn Fn(Mark) -> bool| line.iter().any(|token| mark(token.mark));
            let typed = self.source.inline && self.layout.one_line;
            match self.layout.style {
                Style::Colon if has(&|mark| mark == Mark::Colon) => self.adjacency(line)?,
                Style::Arrows | Style::Dashes if typed || has(&|mark| self.links(mark)) => {
                    self.items(line)?;
                }
                style => {
                    let plain = style == Style::Spaces && line.iter().all(|t| t.mark.is_text());
                    match if plain { None } else { Style::of(line) } {
                        Some(Style::Spaces | Style::Delimited(b'\t')) if style == Style::Spaces => {
                        }
                        Some(_) => return Err(self.odd_line(span(line))),
                        None => {}
                    }
                    cells.clear();
                    for word in words(trim(line, Mark::is_comma)) {
                        lease.push(&mut cells, self.cell(word))?;
                    }
                    // Between spaces, a last dash stands for no move.
                    while cells.pop_if(|cell| self.is_nothing(cell)).is_some() {}
                    self.row(&cells)?;
                }
            }
        }
        Ok(())
    }

    fn odd_line(&self, line: Range<usize>) -> Error {
        let usual = self.layout.style.describe();
        Error::input(format!("the other lines separate names with {usual}, and this one does not"))
            .with_hint("write it like the others, or put it in quotes if it is one name")
            .at(line)
    }

    /// The graph, unless nothing shows that the text was meant as one.
    fn finish(mut self, first_line: Range<usize>) -> Result<Builder<'a>> {
        self.check_suspects()?;
        let (names, source) = (&self.builder.names, self.source);
        let listed =
            source.text[first_line.clone()].contains(':') || source.options.format.is_some();
        let plain =
            || names.iter().all(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
        let deliberate = || listed || ((source.inline || names.len() == 1) && plain());
        if self.builder.edges.is_empty() && names.len() > 0 && !deliberate() {
            let error = self.no_link(first_line);
            let hint = "no line joins two vertices; if that is meant, {} {}";
            let pieces = [Remedy::Pass, Remedy::GraphFormat("edges")];
            return Err(if plain() { error.with_remedy(hint, pieces) } else { error });
        } else if names.find("-").is_some() && !source.inline {
            let note = match self.layout.style {
                Style::Delimited(_) => {
                    "\"-\" was read as the name of a vertex, not as an empty cell"
                }
                _ => "\"-\" is a vertex, but as a move it was taken for none unless in quotes",
            };
            source.notes.add("dash", || note.into());
        }
        if self.fanned {
            self.builder.merge_mirrors()?;
        }
        Ok(self.builder)
    }

    fn links(&self, mark: Mark) -> bool {
        mark.is_arrow() || (mark == Mark::Dash && self.layout.style == Style::Dashes)
    }

    /// NetworkX's extensions say what further columns are, as an option does.
    fn format_is(&self, format: GraphFormat) -> bool {
        self.source.options.format.map_or_else(
            || match self.source.extension {
                "adjlist" => format == GraphFormat::Adjacency,
                "edgelist" | "ncol" => format == GraphFormat::Edges,
                _ => false,
            },
            |stated| stated == format,
        )
    }

    #[inline]
    fn cell(&self, run: Run<'_>) -> Cell<'a> {
        Cell { text: text_of(self.source.text, run), span: span(run) }
    }

    fn is_quoted(&self, cell: &Cell<'_>) -> bool {
        cell.text.len() < cell.span.len()
    }

    /// Whether a cell of a typed list is a sign for no vertex.
    fn is_nothing(&self, cell: &Cell<'_>) -> bool {
        let signs = ["-", "–", "—", "∅", "(none)"];
        cell.text.is_empty() || (!self.is_quoted(cell) && signs.contains(&&*cell.text))
    }

    #[inline]
    fn vertex(&mut self, cell: &Cell<'_>) -> Result<u32> {
        let delimited = matches!(self.layout.style, Style::Delimited(_));
        let number = if delimited { whole_number(&cell.text) } else { None };
        let name = number.as_deref().unwrap_or(&cell.text);
        let wrong = |message: String| Error::input(message).at(cell.span.clone());
        if let Some((most, named)) = &mut self.counted {
            let number = name.parse().ok().filter(|&number| number <= *most).ok_or_else(|| {
                wrong(format!(
                    "`{}` is not the number of one of {most} vertices",
                    shorten(name, 40)
                ))
            })?;
            *named = [named[0] || number == 0, named[1] || number == *most];
            return match named {
                [true, true] => {
                    Err(wrong(format!("{most} vertices cannot include both 0 and {most}")))
                }
                _ => Ok(number),
            };
        } else if name.starts_with('#') && !self.layout.is_csv && !self.is_quoted(cell) {
            let error = wrong("a line that started with this name would be a comment".into());
            return Err(error.with_hint("put the name in quotes"));
        }
        self.builder.vertex(name, cell.span.start)
    }

    fn note_lone(&mut self, vertex: u32) {
        self.lone += 1;
        self.least_lone = self.least_lone.min(vertex);
    }

    fn colour(&self, cell: &Cell<'_>) -> Result<Colour> {
        // NetworkX writes an edge's data as `{'color': 'blue'}`.
        let word = if cell.is_bracketed() {
            let words = cell.text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
            words.skip_while(|word| !["color", "colour"].contains(word)).nth(1).unwrap_or_default()
        } else {
            cell.text.trim()
        };
        self.builder.colour(word, cell.span.clone())
    }
}
