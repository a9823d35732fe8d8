//! Games that end by rules of their own, and so are played alone.

use crate::error::Result;
use crate::value::Ending;

/// A position of a game that may have endings.
pub(crate) trait Endings {
    /// Whether this position, or any that can follow it, may end by an ending.
    fn has_endings(&self) -> bool;

    /// The ending that applies here. If one does, the position has no moves.
    fn ending(&self) -> Result<Option<Ending>>;
}
