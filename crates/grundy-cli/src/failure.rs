//! Why a command stopped, its exit status, and how that is shown.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use grundy::{Error, ErrorKind};
use serde_json::json;

pub enum Failure {
    Refused(Error),
    /// Standard output could not be written.
    Output(io::Error),
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Refused(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// The error, with the name of what it is about in front.
pub fn about(name: impl Display, error: &Error) -> Error {
    let named = Error::new(error.kind(), format!("{name}: {}", error.message()));
    error.hint().into_iter().fold(named, Error::with_hint)
}

pub fn exit_status(error: &Error) -> u8 {
    match error.kind() {
        ErrorKind::Limit => 3,
        ErrorKind::Interrupted => 130,
        _ => 2,
    }
}

/// The message, with its line number if it is one of many and has no place to show that.
fn headline(error: &Error, line: Option<usize>) -> String {
    match line {
        Some(line) => format!("line {line}: {}", error.message()),
        None => error.message().to_owned(),
    }
}

/// Prints the error to standard error, with its place underlined.
pub fn print_text(error: &Error, line: Option<usize>) {
    let mut group = Group::with_title(Level::ERROR.primary_title(headline(error, line)));
    if let Some(place) = error.place() {
        let source =
            Snippet::source(&place.excerpt).line_start(place.line).path(place.file.as_deref());
        group =
            group.element(source.annotation(AnnotationKind::Primary.span(place.underline.clone())));
    }
    if let Some(hint) = error.hint() {
        group = group.element(Level::HELP.with_name("hint").message(hint));
    }
    let text = Renderer::styled().render(&[group]);
    // With no excerpt, the margin under the message would be a lone bar.
    let is_margin = |line: &&str| anstream::adapter::strip_str(line).to_string().trim() == "|";
    let lines = text.lines().filter(|line| error.place().is_some() || !is_margin(line));
    let text = lines.collect::<Vec<_>>().join("\n");
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn as_json(error: &Error, line: Option<usize>) -> serde_json::Value {
    let place = error.place();
    json!({"error": {
        "kind": error.kind(),
        "message": headline(error, line),
        "hint": error.hint(),
        "file": place.and_then(|place| place.file.as_ref()),
        "line": place.map(|place| place.line).or(line),
        "column": place.map(|place| place.column),
    }})
}

/// Gives a script that asked for JSON a JSON error even when its flags are wrong.
pub fn print_usage_json(error: &clap::Error) {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let _ = writeln!(io::stdout(), "{}", as_json(&Error::input(cause.replace("\n ", "")), None));
}
