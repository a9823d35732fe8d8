//! The text of a graph, with every line ending in `\n`.

use std::borrow::Cow;

use super::recognise::refuse_binary;
use crate::budget::meter::Lease;
use crate::error::{Error, Result};
use crate::syntax::Decoded;

/// `lease` pays for the text, if it is not just the bytes.
pub(crate) fn decode_graph<'a>(bytes: &'a [u8], lease: &mut Lease) -> Result<Cow<'a, str>> {
    refuse_binary(bytes)?;
    let mut decoded = Decoded::new(bytes);
    let text = &mut decoded.lossy;
    if u32::try_from(text.len() + 1).is_err() {
        return Err(Error::limit("a graph file may be at most 4 GiB"));
    }
    let mut from = 0;
    while let Some(at) = text[from..].find('\r') {
        from += at + 1;
        if !text[from..].starts_with('\n') {
            text.to_mut().replace_range(from - 1..from, "\n");
        }
    }
    blank_code_fence(text);
    if let Cow::Owned(copy) = text {
        lease.grow(copy.len() as u64)?;
    }
    decoded.text()
}

/// Blanks the fence around text copied from Markdown, so that every place stays where it was.
fn blank_code_fence(text: &mut Cow<'_, str>) {
    let body = text.trim_ascii();
    if body.starts_with("```") && body.ends_with("\n```") {
        let start = text.len() - text.trim_ascii_start().len();
        let (opening, end) = (body.find('\n').unwrap_or(0), start + body.len());
        text.to_mut().replace_range(start..start + opening, &" ".repeat(opening));
        text.to_mut().replace_range(end - 3..end, "   ");
    }
}
