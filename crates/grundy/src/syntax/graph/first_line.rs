//! Decides whether a list starts with a header, with counts or with an arc, and reads it.

use std::ops::Range;

use super::layout::{Columns, Layout, Style};
use super::lists::List;
use super::names::numeral;
use super::tokens::{Lines, Mark, Token, span, split, text_of};
use super::{Builder, FirstLine, Source};
use crate::error::{Error, ErrorKind, Remedy, Result};

/// How many lines from the top a header is looked for.
const TOP: usize = 20;

/// One of the first lines.
struct Line {
    tokens: Vec<Token>,
    /// Where the next line starts.
    next: usize,
    /// The stretches of text between its marks.
    names: Vec<String>,
}

impl Line {
    fn span(&self) -> Range<usize> {
        span(&self.tokens)
    }

    fn start(&self) -> usize {
        self.span().start
    }
}

pub(super) fn read(source: Source<'_>) -> Result<Builder<'_>> {
    let top = top_lines(source)?;
    let Some(first) = top.first() else { return Ok(Builder::new(source)) };
    let named = |line: &Line| Columns::named_by(source.text, &line.tokens);
    let header = top.iter().enumerate().find_map(|(at, line)| {
        named(line).filter(|columns| columns.certain).map(|columns| (at, columns))
    });
    let list = match (source.options.first_line, header) {
        (Some(FirstLine::Counts), _) => {
            let line = top.iter().find(|line| line.names.iter().all(|name| is_number(name)));
            return read_counted(source, line.unwrap_or(first));
        }
        (Some(FirstLine::Header), Some((at, columns))) => {
            body(source, top[at].next, Some(columns))?
        }
        (Some(FirstLine::Header), None) => body(source, first.next, named(first))?,
        (Some(FirstLine::Arc), _) => body(source, first.start(), None)?,
        (None, _) if source.inline && top.len() == 1 => body(source, first.start(), None)?,
        (None, Some((at, columns))) => {
            let list = body(source, top[at].next, Some(columns))?;
            check_header(&list, &top[..=at], columns)?;
            list
        }
        (None, None) => return read_unannounced(source, &top),
    };
    finish(source, list, first)
}

fn top_lines(source: Source<'_>) -> Result<Vec<Line>> {
    let mut lines = Lines::from(source, 0);
    let mut top = Vec::new();
    while top.len() < TOP
        && let Some(line) = lines.next()?
    {
        // Excel's note of the separator, which the lines themselves show.
        if top.is_empty() && &source.text[span(&line[..1])] == "sep=" {
            continue;
        }
        let tokens = line[..line.len().min(1000)].to_vec();
        let mut names = Vec::new();
        Style::of(&tokens).unwrap_or(Style::Spaces).each_field(&tokens, |field| {
            let parts = split(field, |mark| mark == Mark::Tab).filter(|part| !part.is_empty());
            names.extend(parts.map(|part| text_of(source.text, part).into_owned()));
        });
        top.push(Line { tokens, next: lines.offset(), names });
    }
    Ok(top)
}

/// Reads every line from `start` on as part of the graph.
fn body(source: Source<'_>, start: usize, header: Option<Columns>) -> Result<List<'_>> {
    let mut list = List::new(source, Layout::survey(source, start, header)?);
    let mut lines = Lines::from(source, start);
    while let Some(line) = lines.next()? {
        list.line(line)?;
    }
    Ok(list)
}

fn finish<'a>(source: Source<'a>, list: List<'a>, first: &Line) -> Result<Builder<'a>> {
    list.check_suspects()?;
    let names = &list.builder.names;
    let listed = source.text[first.span()].contains(':') || source.options.format.is_some();
    let plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let deliberate = listed || ((source.inline || names.len() == 1) && names.iter().all(plain));
    if list.builder.edges.is_empty() && names.len() > 0 && !deliberate {
        let error = list.no_link(&first.tokens);
        let hint = "no line joins two vertices; if that is meant, {} {}";
        let pieces = [Remedy::Pass, Remedy::GraphFormat("edges")];
        return Err(if source.inline { error } else { error.with_remedy(hint, pieces) });
    }
    Ok(list.builder)
}

/// Fails if what looks like a header, or like a title above it, could be arcs of the graph.
fn check_header(list: &List<'_>, top: &[Line], columns: Columns) -> Result<()> {
    let [above @ .., header] = top else { return Ok(()) };
    let is_vertex = |name: &String| list.builder.names.find(name).is_some();
    let joins = |line: &Line| {
        line.names.len() == columns.count
            && line.names.iter().any(|name| is_vertex(name) || header.names.contains(name))
    };
    let ends_recur = columns.ends.iter().filter_map(|&at| header.names.get(at)).any(is_vertex);
    if ends_recur || above.iter().any(joins) {
        return Err(Error::input("this line could be a header or an arc")
            .with_remedy(
                "{} {}, or {} if there is no header",
                [Remedy::Pass, Remedy::FirstLine("header"), Remedy::FirstLine("arc")],
            )
            .at(header.span()));
    }
    Ok(())
}

/// Reads a list whose first line is not plainly a header.
fn read_unannounced<'a>(source: Source<'a>, top: &[Line]) -> Result<Builder<'a>> {
    let first = &top[0];
    let counts = counts_in(first);
    // As an arc, such a line would lead to a vertex that no other line names, past a gap.
    if counts.is_some_and(|(n, m)| m.is_some_and(|m| m > u64::from(n) + 1)) {
        match read_counted(source, first) {
            Err(error) if error.kind() == ErrorKind::Input => {}
            result => return result,
        }
    }

    let mut list = List::new(source, Layout::survey(source, first.start(), None)?);
    let mut lines = Lines::from(source, first.start());
    let opening = list.line(lines.next()?.unwrap_or_default());
    let (own_vertices, own_edges) = (list.builder.names.len() as u32, list.builder.edges.len());
    (list.lone, list.least_lone) = (0, u32::MAX);
    while let Some(line) = lines.next()? {
        if let Err(error) = list.line(line) {
            return Err(opening.err().unwrap_or(error));
        }
    }
    let columns = Columns::named_by(source.text, &first.tokens);
    if let Err(error) = opening {
        let pieces = [&[Remedy::Pass, Remedy::FirstLine("header")], error.remedy()].concat();
        let otherwise = error.hint().map_or("", |_| "; otherwise ");
        let rest = "{}".repeat(error.remedy().len());
        let hint = ["if this is a title or a header, {} {}", otherwise, &rest].concat();
        return Err(if top.len() > 1 { error.with_remedy(&hint, pieces) } else { error });
    }

    let (names, later) = (&list.builder.names, &list.builder.edges[own_edges..]);
    let recurs = list.least_lone < own_vertices
        || later.iter().flatten().any(|&vertex| vertex < own_vertices);
    let rest_numbered =
        !later.is_empty() && names.iter().skip(own_vertices as usize).all(is_number);
    if let Some((n, m)) =
        counts.filter(|_| rest_numbered && may_be_counts(&list, own_edges, counts))
    {
        let counted = match m {
            Some(m) => format!("counts ({n} vertices, {m} arcs) or an arc"),
            None => "the count of vertices or a vertex".to_owned(),
        };
        return Err(Error::input(format!("the first line could be {counted}"))
            .with_remedy(
                "{} {} or {}",
                [Remedy::Pass, Remedy::FirstLine("counts"), Remedy::FirstLine("arc")],
            )
            .at(first.span()));
    }
    if recurs || later.is_empty() || first.names.iter().any(|name| is_number(name)) {
        return finish(source, list, first);
    }
    if rest_numbered && columns.is_some() {
        return finish(source, body(source, first.next, columns)?, first);
    }
    let wordy = |name: &str| name.chars().nth(1).is_some() && !name.contains(char::is_numeric);
    let set_apart = source.text[first.next..].lines().next().is_some_and(|l| l.trim().is_empty());
    let like_words = names.iter().take(own_vertices as usize).all(wordy);
    // `v1,v2` is no header above `v3,v4`, and nobody writes a header of their own with an arrow.
    let like_the_rest = names.iter().all(|name| name.contains(char::is_numeric));
    let like_header =
        (columns.is_some() && !like_the_rest) || (like_words && (own_edges > 0 || set_apart));
    if rest_numbered || (like_header && Style::of(&first.tokens) != Some(Style::Arrows)) {
        let counts_next = top.get(1).and_then(counts_in).is_some();
        let hint =
            if counts_next { "{} {} or {}, or {} if counts follow it" } else { "{} {} or {}" };
        let choices = ["header", "arc", "counts"].map(Remedy::FirstLine);
        let choices = choices.into_iter().take(2 + usize::from(counts_next));
        return Err(Error::input("the first line could be a header, or part of the graph")
            .with_remedy(hint, [Remedy::Pass].into_iter().chain(choices))
            .at(first.span()));
    }
    finish(source, list, first)
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// The `n m`, or `n` alone, that a line would be as counts.
fn counts_in(line: &Line) -> Option<(u32, Option<u64>)> {
    if matches!(Style::of(&line.tokens), Some(Style::Arrows | Style::Colon)) {
        return None;
    }
    match &line.names[..] {
        [n] => Some((numeral(n)?, None)),
        [n, m] => Some((numeral(n)?, Some(numeral(m)?.into()))),
        _ => None,
    }
}

/// Whether a list of numbers that was read as arcs fits its first line as counts, or nearly does.
fn may_be_counts(list: &List<'_>, own_edges: usize, counts: Option<(u32, Option<u64>)>) -> bool {
    let Some((n, m)) = counts else { return false };
    let (names, later) = (&list.builder.names, &list.builder.edges[own_edges..]);
    let mut used = vec![false; names.len()];
    later.iter().flatten().for_each(|&vertex| used[vertex as usize] = true);
    let numbers = || {
        let names = names.iter().zip(&used).filter(|&(_, &used)| used);
        names.map(|(name, _)| name.parse().unwrap_or(u64::MAX))
    };
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let in_range = most < u64::from(n) + u64::from(least > 0);
    match m {
        None => in_range && list.lone == 0,
        Some(m) => {
            let stray = m > most.max(n.into()).saturating_add(1);
            let all_there = later.len() as u64 == m;
            (in_range && all_there) || (stray && (in_range || all_there))
        }
    }
}

/// Reads the contest form. Vertices run from 0 if an arc names 0, and otherwise from 1.
fn read_counted<'a>(source: Source<'a>, counts: &Line) -> Result<Builder<'a>> {
    let Some((n, m)) = counts_in(counts) else {
        let message = "expected the counts `n m`, each below a billion";
        return Err(Error::input(message).at(counts.span()));
    };
    let mut list = List::new(source, Layout::survey(source, counts.next, None)?);
    list.most = Some(n);
    let mut lines = Lines::from(source, counts.next);
    let (mut names_zero, mut names_n) = (false, false);
    while let Some(line) = lines.next()? {
        let before = list.builder.edges.len();
        list.line(line)?;
        for &number in list.builder.edges[before..].as_flattened() {
            names_zero |= number == 0;
            names_n |= number == n;
        }
        let fault = if names_zero && names_n {
            format!("{n} vertices cannot include both 0 and {n}")
        } else if let Some(m) = m.filter(|&m| list.builder.edges.len() as u64 > m) {
            format!("the counts promise {m} arcs, and this is one more")
        } else if list.lone > 0 && Style::of(line).is_none() {
            "expected the two ends of an arc".to_owned()
        } else {
            continue;
        };
        return Err(Error::input(fault).at(span(line)));
    }
    let mut builder = list.builder;
    if let Some(m) = m.filter(|&m| m != builder.edges.len() as u64) {
        let message = format!("the counts promise {m} arcs, and {} follow", builder.edges.len());
        return Err(Error::input(message).at(counts.span()));
    }
    let base = u32::from(!names_zero);
    builder.edges.as_flattened_mut().iter_mut().for_each(|number| *number -= base);
    builder.names = Builder::numbered(source, base..base + n)?.names;
    Ok(builder)
}
