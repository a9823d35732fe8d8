//! Brendan McKay's graph6: the vertex count, then the upper triangle, six bits a character.

use super::{Builder, Colour, Kind, Source, not_directed};
use crate::error::{Error, Result};

const MAGIC: &str = ">>graph6<<";

/// Whether the text announces graph6, or is one word of just the right length.
pub(super) fn fits(source: Source<'_>) -> bool {
    let code = source.text.trim();
    code.starts_with(MAGIC)
        || (source.kind != Kind::Directed
            && split(code.as_bytes()).is_some_and(|(order, _)| order > 1))
}

pub(super) fn read(source: Source<'_>) -> Result<Builder<'_>> {
    if source.kind == Kind::Directed {
        return Err(not_directed());
    }
    let rest = source.text.trim_start().trim_start_matches(MAGIC).trim_start();
    let start = source.text.len() - rest.len();
    let code = rest.lines().next().unwrap_or_default().trim_end();
    let span = start..start + code.len();
    let more = rest[code.len()..].trim_start();
    if !more.is_empty() {
        return Err(Error::input("the file holds more than one graph")
            .with_hint("give each graph a file of its own")
            .at(source.text.len() - more.len()..source.text.len()));
    }
    let Some((order, triangle)) = split(code.as_bytes()) else {
        let message = "this is not graph6: a character or the length is wrong";
        return Err(Error::input(message).at(span));
    };
    let mut builder = Builder::numbered(source, 0..order)?;
    let mut bits =
        triangle.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - 63) >> at & 1));
    for high in 1..order {
        source.meter.tick(high.into())?;
        for low in (0..high).filter(|_| bits.next() == Some(1)) {
            builder.edge([low, high], Colour::Green, span.clone())?;
        }
    }
    Ok(builder)
}

/// The vertex count and the triangle of a sound code.
fn split(code: &[u8]) -> Option<(u32, &[u8])> {
    if !code.iter().all(|byte| (63..=126).contains(byte)) {
        return None;
    }
    // The still longer form of the count is for graphs whose code would pass 4 GiB.
    let (count, triangle) = match code.split_first()? {
        (126, rest) => rest.split_at_checked(3)?,
        _ => code.split_at(1),
    };
    let order = count.iter().fold(0, |order, byte| order << 6 | u32::from(byte - 63));
    let pairs = u64::from(order) * u64::from(order.saturating_sub(1)) / 2;
    (triangle.len() as u64 == pairs.div_ceil(6)).then_some((order, triangle))
}
