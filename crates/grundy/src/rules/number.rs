//! A number typed on its own, such as the value of a flag.

use super::evaluate::Scope;
use crate::error::{Error, Result};
use crate::ruleset::meter::Meter;
use crate::syntax::Cursor;

/// The value of a whole-number expression, which must be the size of some heap.
pub(crate) fn heap_size(text: &str, meter: &Meter) -> Result<u64> {
    let mut cursor = Cursor::new(text)?;
    let expr = cursor.expression()?;
    if !cursor.at_end() {
        return Err(cursor
            .expected("the end of the number")
            .with_hint("write it as 1000000 or 10**6"));
    }
    let number = Scope::new(meter).number(&expr)?;
    u64::try_from(number).map_err(|_| {
        Error::input(format!("{number} is not the size of a heap"))
            .at(0..text.len())
            .with_hint("heaps run from 0 to 2**64 - 1")
    })
}
