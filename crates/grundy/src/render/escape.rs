//! Keeps users' text as text in each markup language.

use std::borrow::Cow;

/// For the content or a quoted attribute of an XML element.
pub(crate) fn xml(text: &str) -> String {
    escape(text, "", |character| match character {
        '&' => Some("&amp;"),
        '<' => Some("&lt;"),
        '>' => Some("&gt;"),
        '"' => Some("&quot;"),
        '\'' => Some("&apos;"),
        '\u{fffe}' | '\u{ffff}' => Some("\u{fffd}"),
        _ => None,
    })
}

/// For running text or a table cell in GitHub's Markdown.
pub(crate) fn markdown(text: &str) -> String {
    escape(text, r"\`*_[]<>|#&~$", |_| None)
}

/// A CSV field that a spreadsheet shows as text: an apostrophe goes before what it would run.
pub(crate) fn csv_text(text: &str) -> Cow<'_, str> {
    let is_number = || text.strip_prefix('-').is_some_and(|rest| rest.parse::<u64>().is_ok());
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    match runs && !is_number() {
        true => csv(&format!("'{text}")).into_owned().into(),
        false => csv(text),
    }
}

/// A CSV field that reads back as it is.
pub(crate) fn csv(text: &str) -> Cow<'_, str> {
    match text.contains([',', ';', '"', '\n', '\r', '\t']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")).into(),
        false => text.into(),
    }
}

/// Control characters become spaces, since no format shows them and some forbid them.
pub(super) fn escape(
    text: &str,
    backslashed: &str,
    replacement: impl Fn(char) -> Option<&'static str>,
) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match replacement(character) {
            Some(replacement) => escaped.push_str(replacement),
            None if backslashed.contains(character) => escaped.extend(['\\', character]),
            None => escaped.push(if character.is_control() { ' ' } else { character }),
        }
    }
    escaped
}
