//! Bytes to text whose lines end in `\n`.

use crate::budget::meter::Lease;
use crate::error::{Error, Result};

/// Decodes UTF-8, or UTF-16 that has a byte-order mark. `lease` has paid for `bytes`.
pub(super) fn decode(mut bytes: Vec<u8>, lease: &mut Lease) -> Result<String> {
    match bytes[..] {
        [0xEF, 0xBB, 0xBF, ..] => drop(bytes.drain(..3)),
        [0xFF, 0xFE, ..] => bytes = from_utf16(&bytes[2..], u16::from_le_bytes, lease)?,
        [0xFE, 0xFF, ..] => bytes = from_utf16(&bytes[2..], u16::from_be_bytes, lease)?,
        _ => {}
    }
    if u32::try_from(bytes.len() + 1).is_err() {
        return Err(Error::limit("a graph file may be at most 4 GiB"));
    }
    if bytes.contains(&b'\r') {
        for at in 0..bytes.len() {
            if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
                bytes[at] = b'\n';
            }
        }
    }
    blank_code_fence(&mut bytes);
    let text = String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        let bytes = error.as_bytes();
        not_text(&String::from_utf8_lossy(&bytes[..bytes.len().min(at + 40)]), at)
    })?;
    match text.find('\0') {
        Some(at) => Err(not_text(&text, at)),
        None => Ok(text),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, lease: &mut Lease) -> Result<Vec<u8>> {
    lease.grow(bytes.len() as u64 / 2 * 3)?;
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|_| odd.is_empty());
    text.map(String::into_bytes).ok_or_else(|| Error::input("the file is damaged UTF-16 text"))
}

fn not_text(text: &str, at: usize) -> Error {
    Error::input("this is not UTF-8 text")
        .with_hint("save the file as UTF-8; a spreadsheet calls that \"CSV UTF-8\"")
        .at(at..at)
        .within(text)
}

/// Blanks the fence around text copied from Markdown, so that every place stays where it was.
fn blank_code_fence(bytes: &mut [u8]) {
    let body = bytes.trim_ascii();
    if body.starts_with(b"```") && body.ends_with(b"\n```") {
        let start = bytes.len() - bytes.trim_ascii_start().len();
        let end = start + body.len();
        bytes[start..].iter_mut().take_while(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        bytes[end - 3..end].fill(b' ');
    }
}
