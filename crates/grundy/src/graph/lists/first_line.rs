//! Decides whether a list starts with a header, with counts or with an arc, and reads it.

use super::header::Columns;
use super::style::Style;
use super::top::{Line, Top};
use super::{Builder, List};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::graph::names::numeral;
use crate::graph::{FirstLine, Source};

pub(in crate::graph) fn read(source: Source<'_>) -> Result<Builder<'_>> {
    let top = Top::of(source)?;
    let whole = |start, columns| List::new(source, &top, start, columns)?.rest(start);
    let Some(first) = top.lines.first() else { return whole(0, None)?.finish(0..0) };
    let typed = source.inline && top.lines.len() == 1;
    let list = match (source.options.first_line, top.header()) {
        (Some(FirstLine::Counts), _) => {
            let line = top.lines.iter().find(|line| line.names.iter().all(|name| is_number(name)));
            return read_counted(source, &top, line.unwrap_or(first));
        }
        (Some(FirstLine::Header), None) => whole(first.next, Columns::named(&first.names))?,
        (Some(FirstLine::Arc), _) => whole(first.span.start, None)?,
        (None, header) if typed || (source.extension == "adjlist" && header.is_none()) => {
            whole(first.span.start, None)?
        }
        (stated, Some((at, columns))) => {
            let list = whole(top.lines[at].next, Some(columns))?;
            if stated.is_none() {
                check_header(&list, &top.lines[..=at], columns)?;
            }
            list
        }
        (None, None) => return read_unannounced(source, &top),
    };
    list.finish(first.span.clone())
}

/// The refusal of a line that can be read in each of these ways.
fn either(message: &str, line: &Line, ways: &[&'static str]) -> Error {
    let wording = format!("{{}} {}", vec!["{}"; ways.len()].join(" or "));
    let ways = [Remedy::Pass].into_iter().chain(ways.iter().copied().map(Remedy::FirstLine));
    Error::input(message).with_remedy(&wording, ways).at(line.span.clone())
}

/// Fails if what looks like a header, or like a title above it, could be arcs of the graph.
fn check_header(list: &List<'_>, top: &[Line], columns: Columns) -> Result<()> {
    let [above @ .., header] = top else { return Ok(()) };
    let is_vertex = |name: &String| list.builder.names.find(name).is_some();
    let joins = |line: &Line| {
        line.names.len() == columns.count
            && line.names.iter().any(|name| is_vertex(name) || header.names.contains(name))
    };
    if columns.ends.iter().any(|&at| is_vertex(&header.names[at])) || above.iter().any(joins) {
        return Err(either("this line could be a header or an arc", header, &["header", "arc"]));
    }
    let target = header.names[columns.ends[1]].to_lowercase();
    if columns.count > 2 && ["move", "option"].contains(&&*target) {
        list.source
            .assume(header.span.start, "names a column that was taken for where a move leads");
    }
    if !above.is_empty() {
        list.source
            .assume(header.span.start, "was taken for the header, and all above for a title");
    }
    Ok(())
}

/// Reads a list whose first line is not plainly a header.
fn read_unannounced<'a>(source: Source<'a>, top: &Top) -> Result<Builder<'a>> {
    let first = &top.lines[0];
    let counts = counts_in(first);
    // As an arc, such a line would lead to a vertex that no other line names, past a gap.
    if counts.is_some_and(|(n, m)| m.is_some_and(|m| m > n + 1)) {
        match read_counted(source, top, first) {
            Err(error) if error.kind() == ErrorKind::Input => {}
            result => {
                source.assume(first.span.start, "was taken for the counts of vertices and arcs");
                return result;
            }
        }
    }

    let second_style = top.lines.get(1).and_then(|line| line.style);
    if let (Some((_, None)), Some(Style::Colon)) = (counts, second_style) {
        let message = "the first line could be the count of vertices or a vertex";
        return Err(either(message, first, &["counts", "arc"]));
    }

    let mut list = List::new(source, top, first.span.start, None)?;
    let opening = list.read(first.span.start..first.next);
    let (own_vertices, own_edges) = (list.builder.names.len() as u32, list.builder.edges.len());
    (list.lone, list.least_lone) = (0, u32::MAX);
    let list = list.rest(first.next).map_err(|error| opening.clone().err().unwrap_or(error))?;
    match opening {
        Err(error) if error.kind() != ErrorKind::Input || top.lines.len() == 1 => {
            return Err(error);
        }
        Err(error) => {
            let (what, way) =
                counts.map_or(("a title or a header", "header"), |_| ("counts", "counts"));
            let pieces = [&[Remedy::Pass, Remedy::FirstLine(way)], error.remedy()].concat();
            let otherwise = error.hint().map_or("", |_| "; otherwise ");
            let rest = "{}".repeat(error.remedy().len());
            return Err(error
                .with_remedy(&format!("if this is {what}, {{}} {{}}{otherwise}{rest}"), pieces));
        }
        Ok(()) => {}
    }

    let (names, later) = (&list.builder.names, &list.builder.edges[own_edges..]);
    let recurs = list.least_lone < own_vertices
        || later.iter().flatten().any(|&vertex| vertex < own_vertices);
    let rest_numbered =
        !later.is_empty() && names.iter().skip(own_vertices as usize).all(is_number);
    if let Some((n, m)) = counts.filter(|&counts| rest_numbered && fit(&list, later, counts)) {
        let counted = match m {
            Some(m) => format!("counts ({n} vertices, {m} arcs) or an arc"),
            None => "the count of vertices or a vertex".to_owned(),
        };
        return Err(either(
            &format!("the first line could be {counted}"),
            first,
            &["counts", "arc"],
        ));
    }
    if recurs || later.is_empty() || first.names.iter().any(|name| is_number(name)) {
        return list.finish(first.span.clone());
    }
    let columns = Columns::named(&first.names);
    if rest_numbered && columns.is_some() {
        drop(list);
        source.assume(first.span.start, "was taken for a header");
        let list = List::new(source, top, first.next, columns)?.rest(first.next)?;
        return list.finish(first.span.clone());
    }
    let wordy = |name: &str| {
        name.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
            && !name.contains(char::is_numeric)
    };
    let set_apart = source.text[first.next..].lines().next().is_some_and(|l| l.trim().is_empty());
    let like_words = names.iter().take(own_vertices as usize).all(wordy);
    // `v1,v2` is no header above `v3,v4`, and nobody writes a header of their own with an arrow.
    let like_the_rest = names.iter().all(|name| name.contains(char::is_numeric));
    let like_header =
        (columns.is_some() && !like_the_rest) || (like_words && (own_edges > 0 || set_apart));
    if rest_numbered || (like_header && first.style != Some(Style::Arrows)) {
        let ways = 2 + usize::from(top.lines.get(1).and_then(counts_in).is_some());
        let message = "the first line could be a header, or part of the graph";
        return Err(either(message, first, &["header", "arc", "counts"][..ways]));
    }
    list.finish(first.span.clone())
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// The `n m`, or `n` alone, that a line would be as counts.
fn counts_in(line: &Line) -> Option<(u32, Option<u32>)> {
    match (line.style, &line.names[..]) {
        (Some(Style::Arrows | Style::Colon), _) => None,
        (_, [n]) => Some((numeral(n)?, None)),
        (_, [n, m]) => Some((numeral(n)?, Some(numeral(m)?))),
        _ => None,
    }
}

/// Whether the `later` arcs, between numbers, fit the first line as counts, or nearly do.
fn fit(list: &List<'_>, later: &[[u32; 2]], (n, m): (u32, Option<u32>)) -> bool {
    let mut used = vec![false; list.builder.names.len()];
    later.iter().flatten().for_each(|&vertex| used[vertex as usize] = true);
    let numbers = || {
        let names = list.builder.names.iter().zip(&used).filter(|&(_, &used)| used);
        names.map(|(name, _)| name.parse().unwrap_or(u32::MAX))
    };
    let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let in_range = most < n + u32::from(least > 0);
    let Some(m) = m else { return in_range && list.lone == 0 };
    let (stray, all_there) = (m > most.max(n).saturating_add(1), later.len() == m as usize);
    (in_range && all_there) || (stray && (in_range || all_there))
}

/// Reads the contest form. Vertices run from 0 if an arc names 0, and otherwise from 1.
fn read_counted<'a>(source: Source<'a>, top: &Top, line: &Line) -> Result<Builder<'a>> {
    let wrong = |message: String| Error::input(message).at(line.span.clone());
    let (order, size) = counts_in(line)
        .ok_or_else(|| wrong("expected the counts `n m`, each below a billion".into()))?;
    let mut list = List::new(source, top, line.next, None)?;
    list.counted = Some((order, [false; 2]));
    let List { mut builder, counted, .. } = list.rest(line.next)?;
    if let Some(size) = size.filter(|&size| size as usize != builder.edges.len()) {
        let found = builder.edges.len();
        return Err(wrong(format!("the counts promise {size} arcs, and {found} follow")));
    }
    let base = u32::from(counted.is_some_and(|(_, [names_zero, _])| !names_zero));
    builder.edges.as_flattened_mut().iter_mut().for_each(|number| *number -= base);
    builder.names = Builder::numbered(source, base..base + order)?.names;
    Ok(builder)
}
