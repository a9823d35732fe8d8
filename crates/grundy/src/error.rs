//! The one error type: what went wrong, where, and what to try instead.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::text::shorten;

/// The result of anything that this library does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was not answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or describes no game.
    Input,
    /// The input is sound, but the question has no answer for it here.
    Unsupported,
    /// The work would pass the budget or a stated limit.
    Limit,
    /// The caller cancelled the work.
    Interrupted,
}

/// The stretch of input that an error is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file that the text came from, if any.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    /// That line, cut to the neighbourhood of the fault if it is long.
    pub excerpt: String,
    /// The bytes of `excerpt` to underline.
    pub underline: Range<usize>,
}

/// How many characters of a long line are kept on each side of a fault, and of the fault itself.
const EXCERPT_MARGIN: usize = 60;

impl Place {
    fn new(source: &str, span: Range<usize>) -> Place {
        let boundary =
            |at: usize| (0..=at.min(source.len())).rfind(|&i| source.is_char_boundary(i));
        let start = boundary(span.start).unwrap_or(0);
        let line_start = source[..start].rfind('\n').map_or(0, |i| i + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |i| start + i);
        let end = boundary(span.end).unwrap_or(0).clamp(start, line_end);

        let before = &source[line_start..start];
        let cut = before.char_indices().rev().nth(EXCERPT_MARGIN).map_or(0, |(i, _)| i);
        let mut excerpt = format!("{}{}", if cut > 0 { "..." } else { "" }, &before[cut..]);
        let from = excerpt.len();
        excerpt += &shorten(&source[start..end], EXCERPT_MARGIN);
        let underline = from..excerpt.len();
        excerpt += &shorten(&source[end..line_end], EXCERPT_MARGIN);
        Place {
            file: None,
            line: source[..line_start].matches('\n').count() + 1,
            column: before.chars().count() + 1,
            excerpt,
            underline,
        }
    }
}

/// A piece of a hint that names something of the command line, for which the page has other words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub(crate) enum Remedy {
    /// What suits every front end.
    Words(String),
    /// The verb for setting an option.
    Pass,
    FirstLine(&'static str),
    GraphFormat(&'static str),
    /// Any other option.
    Flag(&'static str),
    Command(&'static str),
    /// The commands that take a family.
    Tables(&'static str),
    /// Where the games are listed.
    Games,
}

impl Remedy {
    fn on_command_line(&self) -> String {
        match self {
            Remedy::Words(words) => words.clone(),
            Remedy::Pass => "pass".into(),
            Remedy::FirstLine(name) => format!("`--first-line {name}`"),
            Remedy::GraphFormat(name) => format!("`--graph-format {name}`"),
            Remedy::Flag(text) | Remedy::Command(text) | Remedy::Tables(text) => (*text).into(),
            Remedy::Games => "`grundy games` lists the games".into(),
        }
    }
}

/// A refusal, with its cause and, where there is one, its place and a hint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    /// The hint in pieces.
    remedy: Vec<Remedy>,
    span: Option<Range<usize>>,
    place: Option<Place>,
    /// Whether the limit is that of time, which no other way of working would get round.
    timeout: bool,
    graphs: Option<ManyGraphs>,
}

/// The text that held many graphs where one was wanted. A pipe could not be read again for them.
#[derive(Clone, PartialEq, Eq)]
struct ManyGraphs {
    file: String,
    text: Arc<str>,
}

impl fmt::Debug for ManyGraphs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.fmt(f)
    }
}

impl Error {
    /// An error of the given kind. Messages start in lower case and have no full stop.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Details {
            kind,
            message,
            hint: None,
            remedy: Vec::new(),
            span: None,
            place: None,
            timeout: false,
            graphs: None,
        }))
    }

    /// An [`ErrorKind::Input`] error.
    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    /// An [`ErrorKind::Unsupported`] error.
    pub fn unsupported(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Unsupported, message)
    }

    /// An [`ErrorKind::Limit`] error.
    pub fn limit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Limit, message)
    }

    /// A limit that no other way of working would get round.
    #[doc(hidden)]
    pub fn timeout(message: String) -> Error {
        let mut error = Error::limit(message);
        error.0.timeout = true;
        error
    }

    pub(crate) fn is_timeout(&self) -> bool {
        self.0.timeout
    }

    /// The refusal of `count` graphs, one on each line of `text`, where one was wanted.
    pub(crate) fn many_graphs(count: usize, text: &str) -> Error {
        let commands = Remedy::Command("`grundy solve`, `value` and `graph` answer for each");
        let mut error = Error::input(format!("the file holds {count} graphs, one a line"))
            .with_remedy("ask about one at a time; {}", [commands]);
        error.0.graphs = Some(ManyGraphs { file: String::new(), text: text.into() });
        error
    }

    /// The name and the text of the file, if it held many graphs.
    pub(crate) fn graphs(&self) -> Option<(&str, &str)> {
        self.0.graphs.as_ref().map(|graphs| (&*graphs.file, &*graphs.text))
    }

    /// Adds advice on what to do instead.
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Error {
        self.with_remedy("{}", [Remedy::Words(hint.into())])
    }

    /// Adds advice, in which each `{}` of `wording` stands for one of the `pieces`.
    #[must_use]
    pub(crate) fn with_remedy(
        mut self,
        wording: &str,
        pieces: impl IntoIterator<Item = Remedy>,
    ) -> Error {
        let mut pieces = pieces.into_iter();
        let words = |text: &str| (!text.is_empty()).then(|| Remedy::Words(text.into()));
        let all = wording.split("{}").flat_map(|text| [words(text), pieces.next()]);
        self.0.remedy = all.flatten().collect();
        self.0.hint = Some(self.0.remedy.iter().map(Remedy::on_command_line).collect());
        self
    }

    pub(crate) fn remedy(&self) -> &[Remedy] {
        &self.0.remedy
    }

    /// Adds advice, unless a narrower cause already has.
    #[must_use]
    pub(crate) fn or_hint(self, hint: &str) -> Error {
        if self.0.hint.is_some() { self } else { self.with_hint(hint) }
    }

    /// Says in which case an expression failed, if one did and has not been placed in its text yet.
    #[must_use]
    pub(crate) fn arising(mut self, case: impl fmt::Display) -> Error {
        if self.kind() != ErrorKind::Input || self.0.span.is_none() || self.0.place.is_some() {
            return self;
        }
        self.0.message = format!("{}, {case}", self.0.message);
        self.or_hint("an `if` can rule this case out")
    }

    /// Whether the work passed a limit other than that of time.
    pub(crate) fn is_too_large(&self) -> bool {
        self.kind() == ErrorKind::Limit && !self.is_timeout()
    }

    /// Says how far the work got, if a limit or an interruption stopped it.
    #[must_use]
    pub(crate) fn after(mut self, progress: impl fmt::Display) -> Error {
        if matches!(self.kind(), ErrorKind::Limit | ErrorKind::Interrupted) {
            self.0.message = format!("{}; {progress}", self.0.message);
        }
        self
    }

    /// Records the bytes at fault, unless a narrower cause already has.
    #[must_use]
    pub(crate) fn at(mut self, span: Range<usize>) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    /// Forgets the bytes at fault, which were not those of any text.
    #[must_use]
    pub(crate) fn unplaced(mut self) -> Error {
        self.0.span = None;
        self
    }

    /// The bytes at fault, if they were recorded.
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Turns the recorded bytes into a place in the text that they index.
    #[must_use]
    pub(crate) fn within(mut self, source: &str) -> Error {
        if let (None, Some(span)) = (&self.0.place, &self.0.span) {
            self.0.place = Some(Place::new(source, span.clone()));
        }
        self
    }

    /// Names the file that the place is in, unless it is known to be in another.
    #[must_use]
    pub fn in_file(mut self, file: &str) -> Error {
        if let Some(place) = &mut self.0.place {
            place.file.get_or_insert_with(|| file.to_owned());
        }
        if let Some(graphs) = self.0.graphs.as_mut().filter(|graphs| graphs.file.is_empty()) {
            graphs.file = file.to_owned();
        }
        self
    }

    /// Sets the line of the place, for text that was read one line at a time.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Error {
        if let Some(place) = self.0.place.as_mut().filter(|place| place.file.is_none()) {
            place.line = line;
        }
        self
    }

    /// Why the request was not answered.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without place or hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to try instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The stretch of input at fault.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            if let Some(file) = &place.file {
                write!(f, "{file}, ")?;
            }
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {}
