//! An error as a message, with its place as JavaScript counts it.

use std::ops::Range;

use serde_json::{Value, json};

use super::fields::{RULES, Request};
use crate::error::{Error, Place};

pub(super) fn message(error: &Error, request: Option<&Request>) -> String {
    let place = request.and_then(|request| locate(error, request));
    let (kind, message, hint) = (error.kind(), error.message(), error.hint());
    let remedy = error.remedy();
    json!({"error": {"kind": kind, "message": message, "hint": hint, "remedy": remedy, "place": place}})
        .to_string()
}

fn locate(error: &Error, request: &Request) -> Option<Value> {
    let place = error.place()?;
    let field = |name: &'static str| Some((name, request.text(name).ok()?));
    let sources: Vec<(&str, &str)> = match place.file.as_deref() {
        Some(RULES) => vec![field("rules")?],
        Some(file) => vec![("files", request.file(file)?)],
        None => ["position", "other", "family", "by", "claim", "nimber", "value"]
            .into_iter()
            .filter_map(field)
            .collect(),
    };
    let first = |find: &dyn Fn(&str) -> Option<Range<usize>>| {
        sources.iter().find_map(|&(source, text)| Some((source, text, find(text)?)))
    };
    let (source, text, span) = first(&|text| recorded(error, place, text))
        .or_else(|| first(&|text| quoted(place, text)))?;
    let (before, through) = (text.get(..span.start)?, text.get(..span.end)?);
    Some(json!({
        "source": source,
        "file": place.file.as_ref().filter(|_| source == "files"),
        "start": before.encode_utf16().count(),
        "end": through.encode_utf16().count(),
        "line": before.matches('\n').count() + 1,
    }))
}

/// The bytes that the error records, if they are bytes of `text`.
fn recorded(error: &Error, place: &Place, text: &str) -> Option<Range<usize>> {
    // Readers count from after a byte order mark.
    let body = text.trim_start_matches('\u{feff}');
    let span = error.span()?;
    let here = Error::input("").at(span.clone()).within(body);
    let same = here.place().is_some_and(|here| *here == Place { file: None, ..place.clone() });
    let shift = |at: usize| at.min(body.len()) + text.len() - body.len();
    same.then(|| shift(span.start)..shift(span.end.max(span.start)))
}

/// The place of an error in a graph between quotes, which was read as a text of its own.
fn quoted(place: &Place, text: &str) -> Option<Range<usize>> {
    let kept = place.excerpt.strip_prefix("...").unwrap_or(&place.excerpt);
    let cut = place.excerpt.len() - kept.len();
    let start = text.find(kept.strip_suffix("...").unwrap_or(kept))?;
    let shift = |at: usize| (start + at.saturating_sub(cut)).min(text.len());
    Some(shift(place.underline.start)..shift(place.underline.end))
}
