//! Tells from its lines how a list separates names, and from its header what its columns are.

use super::tokens::{Lines, Mark, Token, span, split, text_of, trim, words};
use super::{Colour, GraphFormat, Kind, Source};
use crate::error::{Error, Remedy, Result};

/// How many lines decide the style.
const SAMPLE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `a b`
    Spaces,
    /// `a,b`, with a comma, a semicolon or a tab.
    Delimited(Mark),
    /// `a -> b, b -> c`
    Arrows,
    /// `0-1, 1-2 blue`
    Dashes,
    /// `a: b, c`
    Colon,
}

impl Style {
    /// The style of one line taken alone, or `None` for a lone word. It is never `Dashes`.
    pub(super) fn of(line: &[Token]) -> Option<Style> {
        let line = trim(line, |mark| mark.is_comma() || mark == Mark::Tab);
        let has = |mark| line.iter().any(|token| token.mark == mark);
        let between_text = |run: &[Token]| {
            let [before, tab, after] = run else { return false };
            tab.mark == Mark::Tab && !before.mark.is_comma() && !after.mark.is_comma()
        };
        if line.iter().any(|token| token.mark.is_arrow()) {
            Some(Style::Arrows)
        } else if has_heading_colon(line) {
            Some(Style::Colon)
        } else if line.windows(3).any(between_text) {
            Some(Style::Delimited(Mark::Tab))
        } else if let Some(mark) = [Mark::Semicolon, Mark::Comma].into_iter().find(|&m| has(m)) {
            Some(Style::Delimited(mark))
        } else {
            words(line).nth(1).map(|_| Style::Spaces)
        }
    }

    /// Calls `visit` on each column of a line.
    #[inline]
    pub(super) fn each_field<'t>(self, line: &'t [Token], visit: impl FnMut(&'t [Token])) {
        match self {
            Style::Spaces => words(trim(line, Mark::is_comma)).for_each(visit),
            Style::Delimited(delimiter) => split(line, |mark| mark == delimiter).for_each(visit),
            Style::Arrows | Style::Dashes => split(line, Mark::is_arrow).for_each(visit),
            Style::Colon => split(line, |mark| mark == Mark::Colon).for_each(visit),
        }
    }

    fn fields(self, line: &[Token]) -> Vec<&[Token]> {
        let mut fields = Vec::new();
        self.each_field(line, |field| fields.push(field));
        fields
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Style::Spaces => "spaces",
            Style::Delimited(Mark::Tab) => "tabs",
            Style::Delimited(Mark::Semicolon) => "semicolons",
            Style::Delimited(_) => "commas",
            Style::Arrows => "arrows",
            Style::Dashes => "dashes",
            Style::Colon => "colons",
        }
    }
}

/// Whether a colon follows the first name, as in `a: b c` and `a:b,c` but not `9:00 9:30`.
fn has_heading_colon(line: &[Token]) -> bool {
    let mut colons = line.iter().enumerate().filter(|(_, token)| token.mark == Mark::Colon);
    let Some((at, colon)) = colons.next() else { return false };
    let spaced = line.get(at + 1).is_none_or(|next| next.start > colon.end || !next.mark.is_text());
    let alone = colons.next().is_none() && words(&line[..at]).count() == 1;
    let in_groups = split(line, |mark| mark == Mark::Semicolon)
        .map(|group| group.iter().filter(|token| token.mark == Mark::Colon).count())
        .try_fold(0, |groups, colons| (colons == 1).then_some(groups + 1));
    !line[..at].iter().any(|token| token.mark.is_comma())
        && (spaced || alone || in_groups.is_some_and(|groups| groups > 2))
}

/// Whether a run has a dash that joins two names, as in `0-1` and `a -- b` but not `1 -2`.
fn is_dashed(run: &[Token]) -> bool {
    run.windows(3).any(|three| {
        let [a, dash, b] = three else { return false };
        dash.mark == Mark::Dash
            && a.mark.is_text()
            && b.mark.is_text()
            && (a.end == dash.start) == (dash.end == b.start)
    })
}

/// How the lines after any header are to be read.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) style: Style,
    pub(super) columns: Option<Columns>,
    pub(super) one_line: bool,
    /// Whether some name has a space in it, so that spaces do not separate those of a list.
    pub(super) spaced_names: bool,
    /// Whether a line starts with a bracket, so that `[1, 2]` is a name and not a list.
    pub(super) bracketed_names: bool,
}

impl Layout {
    /// The layout of most of the lines from `start` on.
    pub(super) fn survey(
        source: Source<'_>,
        start: usize,
        header: Option<Columns>,
    ) -> Result<Layout> {
        let mut votes = Votes::default();
        let mut lines = Lines::from(source, start);
        while votes.lines < SAMPLE
            && let Some(line) = lines.next()?
        {
            votes.count(source, line, header);
        }
        let style = votes.winner(source, header)?;
        Ok(Layout {
            style,
            columns: header.filter(|_| matches!(style, Style::Spaces | Style::Delimited(_))),
            one_line: votes.lines == 1,
            spaced_names: votes.spaced_names,
            bracketed_names: votes.bracketed_names,
        })
    }
}

#[derive(Default)]
struct Votes {
    lines: usize,
    styles: Vec<(Style, usize)>,
    /// A line such as `a-1,b-1`, which is two edges or one, with the style that would make it one.
    doubtful: Option<(Style, std::ops::Range<usize>)>,
    /// A line such as `a;b,c`, which either mark could split in two.
    two_delimiters: Option<std::ops::Range<usize>>,
    fits_header: bool,
    spaced_names: bool,
    bracketed_names: bool,
}

impl Votes {
    fn count(&mut self, source: Source<'_>, line: &[Token], header: Option<Columns>) {
        self.lines += 1;
        self.bracketed_names |= source.text[span(line)].starts_with(['[', '{']);
        let mut style = Style::of(line);
        if let Some(columns @ Columns { style: Style::Delimited(delimiter), .. }) = header {
            let first =
                columns.style.fields(line).get(columns.ends[0]).copied().unwrap_or_default();
            self.spaced_names |= text_of(source.text, first).contains(' ');
            self.fits_header |= line.iter().any(|token| token.mark == delimiter);
        }
        let is_spaced = |name: &[Token]| words(name).nth(1).is_some();
        self.spaced_names |= match style {
            Some(Style::Colon) => {
                let mut parts = split(line, |mark| mark == Mark::Colon || mark.is_comma());
                let listed = line.iter().any(|token| token.mark == Mark::Comma);
                parts.next().is_some_and(is_spaced) || (listed && parts.any(is_spaced))
            }
            Some(tabs @ Style::Delimited(Mark::Tab)) => {
                tabs.fields(line).into_iter().any(is_spaced)
            }
            _ => false,
        };
        let may_be_dashes = source.kind != Kind::Directed
            && header.is_none()
            && matches!(source.options.format, None | Some(GraphFormat::Arrows))
            && !matches!(style, Some(Style::Colon | Style::Arrows));
        if may_be_dashes && is_dashed(line) {
            let is_colour = |field| Colour::named(&text_of(source.text, field)).is_some();
            match (style, &style.map_or(Vec::new(), |style| style.fields(line))[..]) {
                (Some(table), &[a, b] | &[a, b, _]) if is_dashed(a) && is_dashed(b) => {
                    let third = table.fields(line).get(2).copied();
                    if third.is_none_or(is_colour) {
                        self.doubtful.get_or_insert((table, span(line)));
                        return;
                    }
                    style = Some(Style::Dashes);
                }
                (_, &[a, b]) if is_dashed(a) && (source.kind == Kind::Coloured || is_colour(b)) => {
                    style = Some(Style::Dashes);
                }
                (_, [_, _]) => {}
                (_, &[a, b, _])
                    if is_dashed(a) != is_dashed(b) && source.kind == Kind::Coloured => {}
                _ => style = Some(Style::Dashes),
            }
        }
        let once = |mark| line.iter().filter(|token| token.mark == mark).count() == 1;
        if style == Some(Style::Delimited(Mark::Semicolon))
            && once(Mark::Semicolon)
            && once(Mark::Comma)
        {
            self.two_delimiters.get_or_insert(span(line));
        } else if let Some(style) = style {
            match self.styles.iter_mut().find(|(other, _)| *other == style) {
                Some((_, count)) => *count += 1,
                None => self.styles.push((style, 1)),
            }
        }
    }

    fn winner(&self, source: Source<'_>, header: Option<Columns>) -> Result<Style> {
        // A tie goes to the later style, since an odd line out is most often a title.
        let most = self.styles.iter().max_by_key(|(_, count)| count).map(|&(style, _)| style);
        let links = if source.kind == Kind::Directed { Style::Arrows } else { Style::Dashes };
        let dashed = self.lines == 1
            && source.kind != Kind::Directed
            && (self.doubtful.is_some() || source.text.contains('-'));
        Ok(match (header, source.options.format, most, &self.doubtful) {
            (Some(header), ..) if self.fits_header => header.style,
            (_, Some(GraphFormat::Arrows), ..) => links,
            (_, _, Some(Style::Colon), _) => Style::Colon,
            (None, None, ..) if self.lines == 1 && (source.inline || dashed) => links,
            (_, _, Some(Style::Delimited(Mark::Tab)), _) if !self.spaced_names => {
                let mixed = self.styles.iter().any(|&(style, _)| style == Style::Spaces);
                if mixed { Style::Spaces } else { Style::Delimited(Mark::Tab) }
            }
            (_, _, Some(style), _) => style,
            (_, _, None, Some((_, line))) => {
                return Err(Error::input(
                    "this could be two edges, or one between names with dashes",
                )
                .with_remedy(
                    "{} {} for two, {} for one",
                    [Remedy::Pass, Remedy::GraphFormat("arrows"), Remedy::GraphFormat("edges")],
                )
                .at(line.clone()));
            }
            (_, _, None, None) => match &self.two_delimiters {
                None => Style::Spaces,
                Some(line) => {
                    return Err(Error::input(
                        "either the comma or the semicolon could separate these names",
                    )
                    .with_hint("put the names in quotes, or add a header such as `source,target`")
                    .at(line.clone()));
                }
            },
        })
    }
}

/// What a header says.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) style: Style,
    /// The columns of the source and the target.
    pub(super) ends: [usize; 2],
    pub(super) colour: Option<usize>,
    pub(super) count: usize,
    /// Whether the target column has a plural name such as `moves`, so that its cells are lists.
    pub(super) lists: bool,
    /// Whether the names are hardly ever those of vertices: `source,target`, but not `start,end`.
    pub(super) certain: bool,
}

const CERTAIN: [(&[&str], &[&str]); 3] = [
    (&["source", "src", "from", "origin"], &["target", "dst", "dest", "destination", "to", "tgt"]),
    (&["parent"], &["child", "children"]),
    (&["", "name"], &["next", "successor", "follower", "neighbor", "neighbour", "move", "option"]),
];

const POSSIBLE: [(&[&str], &[&str]); 6] = [
    (&["u"], &["v"]),
    (&["start"], &["end"]),
    (&["tail"], &["head"]),
    (&["1"], &["2"]),
    (&["a"], &["b"]),
    (&["v1"], &["v2"]),
];

impl Columns {
    /// The columns that a line names, if it may be a header.
    pub(super) fn named_by(text: &str, line: &[Token]) -> Option<Columns> {
        let style = Style::of(line).filter(|_| line.len() < 1000)?;
        let fields = style.fields(line);
        let names: Vec<_> = fields.iter().map(|field| column_name(&text_of(text, field))).collect();
        let find = |wanted: &[&str]| {
            names.iter().position(|name| name.as_deref().is_some_and(|name| wanted.contains(&name)))
        };
        let ends = |pairs: &[(&[&str], &[&str])]| {
            pairs.iter().find_map(|(sources, targets)| Some([find(sources)?, find(targets)?]))
        };
        let (ends, certain) = match ends(&CERTAIN) {
            Some(ends) => (ends, true),
            None => (ends(&POSSIBLE)?, false),
        };
        let target = text_of(text, fields[ends[1]]).to_lowercase();
        Some(Columns {
            lists: target.ends_with('s') || target == "children",
            style,
            ends,
            colour: find(&["colour", "color"]),
            count: names.len(),
            certain,
        })
    }
}

/// The telling part of a column's name: `from` for `FromNodeId`, and nothing for plain `Node`.
fn column_name(field: &str) -> Option<String> {
    let whole: String = field.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let mut name = whole.as_str();
    for filler in ["id", "node", "vertex", "state", "position"] {
        name = name.strip_suffix(filler).or(name.strip_prefix(filler)).unwrap_or(name);
    }
    // `1`, `a` and `b` name columns only as in `node1` and `node_a`.
    let bare = name == whole && ["", "1", "2", "a", "b"].contains(&name);
    (!bare).then(|| name.strip_suffix('s').unwrap_or(name).to_owned())
}
