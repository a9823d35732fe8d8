//! Labels every vertex of a game graph, cycles included, by working back from its ends.

mod digraph;
mod progress;
mod remoteness;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use digraph::Digraph;
pub(crate) use progress::Levels;
pub(crate) use remoteness::{Depths, Remoteness};
pub(crate) use values::Values;

use crate::budget::meter::Lease;
use crate::error::Result;

/// No vertex, or no finite number.
const NONE: u32 = u32::MAX;

fn finite(number: u32) -> Option<u32> {
    (number != NONE).then_some(number)
}

/// `length` copies of `item`, charged to `lease`.
fn filled(item: u32, length: usize, lease: &mut Lease) -> Result<Vec<u32>> {
    let mut items = Vec::new();
    lease.reserve(&mut items, length)?;
    items.resize(length, item);
    Ok(items)
}
