//! Reads the lines of an edge list or an adjacency list, once its layout is known.

mod arrows;

use std::ops::Range;

use smallvec::SmallVec;

use super::layout::{Layout, Style};
use super::names::whole_number;
use super::tokens::{Lines, Mark, Token, span, split, text_of, trim, words};
use super::{Builder, Colour, GraphFormat, Kind, Source};
use crate::error::{Error, Remedy, Result};
use crate::text::shorten;

type Run<'t> = &'t [Token];

pub(super) struct List<'a> {
    source: Source<'a>,
    layout: Layout,
    pub(super) builder: Builder<'a>,
    /// With counts, every name is a number up to this one, and edges hold those numbers.
    pub(super) most: Option<u32>,
    /// How many times a vertex stood without an arc, and the earliest such vertex after line 1.
    pub(super) lone: usize,
    pub(super) least_lone: u32,
    /// New names that look like several names run together.
    suspects: Vec<Range<usize>>,
}

impl<'a> List<'a> {
    pub(super) fn new(source: Source<'a>, layout: Layout) -> List<'a> {
        let builder = Builder::new(source);
        List {
            source,
            layout,
            builder,
            most: None,
            lone: 0,
            least_lone: u32::MAX,
            suspects: vec![],
        }
    }

    #[inline]
    pub(super) fn line(&mut self, line: Run<'_>) -> Result<()> {
        let style = self.layout.style;
        let separated = match style {
            Style::Spaces => {
                line.iter().all(|token| token.mark.is_text()) || {
                    matches!(
                        Style::of(line),
                        None | Some(Style::Spaces | Style::Delimited(Mark::Tab))
                    )
                }
            }
            Style::Delimited(mark) => line.iter().any(|token| token.mark == mark),
            Style::Arrows | Style::Dashes => line.iter().any(|token| self.links(token.mark)),
            Style::Colon => line.iter().any(|token| token.mark == Mark::Colon),
        };
        let style = if separated { style } else { self.odd_style(line)? };
        match style {
            Style::Spaces | Style::Delimited(_) => self.row(line, style),
            Style::Arrows | Style::Dashes => self.items(line),
            Style::Colon => self.adjacency(line),
        }
    }

    /// The style of a line that lacks the separator of the others.
    fn odd_style(&self, line: Run<'_>) -> Result<Style> {
        let usual = self.layout.style;
        let Some(style) = Style::of(line) else { return Ok(Style::Spaces) };
        let mut names = split(line, |mark| !mark.is_text() && mark != Mark::Dash);
        let unspaced = names.all(|name| words(name).nth(1).is_none());
        if self.source.inline && self.layout.one_line {
            return Ok(usual);
        } else if unspaced && self.layout.columns.is_none() {
            return Ok(style);
        }
        let message = format!("the other lines separate names with {}", usual.describe());
        Err(Error::input(format!("{message}, and this one does not"))
            .with_hint("write it like the others, or put it in quotes if it is one name")
            .at(span(line)))
    }

    fn links(&self, mark: Mark) -> bool {
        mark.is_arrow() || (mark == Mark::Dash && self.layout.style == Style::Dashes)
    }

    fn format_is(&self, format: GraphFormat) -> bool {
        self.source.options.format == Some(format)
    }

    #[inline]
    fn vertex(&mut self, run: Run<'_>) -> Result<u32> {
        let mut name = text_of(self.source.text, run);
        if matches!(self.layout.style, Style::Delimited(_))
            && let Some(number) = whole_number(&name)
        {
            name = number.into();
        }
        if let Some(most) = self.most {
            return name.parse().ok().filter(|&number| number <= most).ok_or_else(|| {
                let name = shorten(&name, 40);
                Error::input(format!("`{name}` is not the number of one of {most} vertices"))
                    .at(span(run))
            });
        }
        if run[0].mark == Mark::Word && name.starts_with('#') {
            return Err(Error::input("a line that started with this name would be a comment")
                .with_hint("put the name in quotes")
                .at(span(run)));
        }
        self.builder.vertex(&name, span(run).start)
    }

    fn is_bracketed(&self, run: Run<'_>) -> bool {
        let text = self.source.text[span(run)].as_bytes();
        run.len() == 1 && matches!(text, [b'[', .., b']'] | [b'{', .., b'}'])
    }

    /// Whether a run is empty, or is a dash that stands for nothing.
    fn is_blank(&self, run: Run<'_>) -> bool {
        match run {
            [] | [Token { mark: Mark::Dash, .. }] => true,
            [Token { mark: Mark::Quoted, .. }] => text_of(self.source.text, run).is_empty(),
            _ => false,
        }
    }

    fn note_lone(&mut self, vertex: u32) {
        self.lone += 1;
        self.least_lone = self.least_lone.min(vertex);
    }

    fn colour(&self, run: Run<'_>) -> Result<Colour> {
        let text = text_of(self.source.text, run);
        // NetworkX writes an edge's data as `{'color': 'blue'}`.
        let word = if self.is_bracketed(run) {
            let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.skip_while(|word| !["color", "colour"].contains(word)).nth(1).unwrap_or_default()
        } else {
            &text
        };
        self.builder.colour(word, span(run))
    }

    /// A line of a table.
    #[inline]
    fn row(&mut self, line: Run<'_>, style: Style) -> Result<()> {
        let mut fields = SmallVec::<[Run<'_>; 4]>::new();
        let aligned = self.layout.columns.is_none() && style == Style::Delimited(Mark::Tab);
        style.each_field(line, |field| {
            if !(aligned && field.is_empty()) {
                fields.push(field);
            }
        });
        while fields.last().is_some_and(|field| self.is_blank(field)) {
            fields.pop();
        }
        let (ends, colour) = match (self.layout.columns, &fields[..]) {
            (_, []) => return Ok(()),
            (_, [source, targets @ ..]) if self.format_is(GraphFormat::Adjacency) => {
                let cells = targets.iter().copied();
                return self.fan(source, cells, line);
            }
            (Some(columns), _) => {
                if let Some(extra) = fields.get(columns.count) {
                    let message = format!("the header has only {} columns", columns.count);
                    let at = if extra.is_empty() { line } else { extra };
                    return Err(Error::input(message).at(span(at)));
                }
                (columns.ends, columns.colour)
            }
            (None, [_] | [_, _]) => ([0, 1], None),
            (None, [_, _, third])
                if self.source.kind == Kind::Coloured
                    || (self.is_bracketed(third) && !self.layout.bracketed_names) =>
            {
                ([0, 1], Some(2))
            }
            (None, _) if self.format_is(GraphFormat::Edges) => ([0, 1], Some(2)),
            (None, _) => return Err(too_many_columns(line, &fields)),
        };
        let field = |at: usize| fields.get(at).copied().filter(|field| !self.is_blank(field));
        let colour = match colour.and_then(field) {
            Some(run) => self.colour(run)?,
            None => Colour::Green,
        };
        match ends.map(field) {
            [Some(source), Some(cell)]
                if self.layout.columns.is_some_and(|columns| columns.lists) =>
            {
                self.fan_wrapped(
                    source,
                    cell,
                    matches!(cell, [Token { mark: Mark::Quoted, .. }]),
                    line,
                )
            }
            [Some(source), Some(target)] => {
                let ends = [self.vertex(source)?, self.vertex(target)?];
                self.builder.edge(ends, colour, span(line))
            }
            [Some(vertex), None] => self.fan(vertex, std::iter::empty(), line),
            [None, Some(vertex)] if fields.len() == 1 && vertex.len() == line.len() => {
                self.fan(vertex, std::iter::empty(), line)
            }
            [None, _] => Err(no_source(line)),
        }
    }

    /// Arcs from one vertex to each of `targets` that is not blank.
    fn fan<'t>(
        &mut self,
        source: Run<'_>,
        targets: impl Iterator<Item = Run<'t>>,
        line: Run<'_>,
    ) -> Result<()> {
        if self.is_blank(source) {
            return Err(no_source(line));
        }
        let (source, before) = (self.vertex(source)?, self.builder.edges.len());
        for target in targets {
            if !self.is_blank(target) {
                let ends = [source, self.vertex(target)?];
                self.builder.edge(ends, Colour::Green, span(target))?;
            }
        }
        if self.builder.edges.len() == before {
            self.note_lone(source);
        }
        Ok(())
    }

    /// `a: b, c`, or several of those between semicolons.
    fn adjacency(&mut self, line: Run<'_>) -> Result<()> {
        let has_colon = |run: Run<'_>| run.iter().any(|token| token.mark == Mark::Colon);
        let groups = split(line, |mark| mark == Mark::Semicolon).filter(|group| !group.is_empty());
        if groups.clone().all(has_colon) {
            groups.into_iter().try_for_each(|group| self.adjacency_group(group))
        } else {
            self.adjacency_group(line)
        }
    }

    fn adjacency_group(&mut self, group: Run<'_>) -> Result<()> {
        let mut sides = split(group, |mark| mark == Mark::Colon);
        let (source, list) = (sides.next().unwrap_or_default(), sides.next().unwrap_or_default());
        if sides.next().is_some() || source.iter().any(|token| token.mark.is_comma()) {
            return Err(Error::input(
                "expected one vertex, a colon and the vertices that it moves to",
            )
            .with_hint("put quotes around a name that holds a colon or a comma")
            .at(span(group)));
        }
        self.fan_wrapped(source, trim(list, Mark::is_comma), false, group)
    }

    /// Arcs to a list that may stand in brackets, and, if it is a `quoted` cell, in quotes.
    fn fan_wrapped(
        &mut self,
        source: Run<'_>,
        list: Run<'_>,
        quoted: bool,
        line: Run<'_>,
    ) -> Result<()> {
        let stretch = span(list);
        if quoted || (self.is_bracketed(list) && !self.layout.bracketed_names) {
            if self.source.text[stretch.clone()].contains('\n') {
                return Err(Error::input("a list of moves has to stay on one line").at(stretch));
            }
            let mut inside = Lines::new(self.source, stretch.start + 1..stretch.end - 1);
            let list = inside.next()?.unwrap_or_default();
            return match quoted {
                true => self.fan_wrapped(source, list, false, line),
                false => self.fan_list(source, list, line),
            };
        }
        let nothing = ["∅", "(none)"].contains(&&self.source.text[stretch]);
        self.fan_list(source, if nothing { &[] } else { list }, line)
    }

    fn fan_list(&mut self, source: Run<'_>, list: Run<'_>, line: Run<'_>) -> Result<()> {
        let quoted = list.iter().any(|token| token.mark == Mark::Quoted);
        if list.iter().any(|token| token.mark.is_comma()) || (self.layout.spaced_names && !quoted) {
            self.fan(source, split(list, Mark::is_comma), line)
        } else {
            self.fan(source, words(list), line)
        }
    }
}

fn no_source(line: Run<'_>) -> Error {
    Error::input("the vertex that this arc starts from is missing").at(span(line))
}

fn too_many_columns(line: Run<'_>, fields: &[Run<'_>]) -> Error {
    if let [_, [Token { mark: Mark::Dash, .. }], _] = fields {
        return super::not_directed().at(span(line));
    }
    Error::input(format!("this line has {} columns, and an arc has two", fields.len()))
        .with_remedy(
            "{} {} if a line lists all the moves from its first vertex, \
             or {} to ignore the other columns",
            [Remedy::Pass, Remedy::GraphFormat("adjacency"), Remedy::GraphFormat("edges")],
        )
        .at(span(line))
}
