//! Refusing searches that cannot finish, and saying where one stopped.

use crate::budget::meter::{Meter, show_bytes};
use crate::error::{Error, Result};
use crate::position::Component;

/// No search keeps a position in fewer bytes.
const BYTES_PER_POSITION: f64 = 16.0;

/// Below this many items there is no need to ask how much memory there is.
const SURELY_FITS: f64 = 1e4;

/// Fails at once if a search of `component` has too many positions for the memory budget, or too
/// many moves for an optional attempt.
pub(crate) fn unless_searchable(component: &Component, meter: &Meter) -> Result<()> {
    component.effort().map_or(Ok(()), |effort| meter.afford(effort.moves))?;
    unless_searchable_at_all(component, meter)
}

/// The same, whatever attempt is under way.
pub(crate) fn unless_searchable_at_all(component: &Component, meter: &Meter) -> Result<()> {
    let Some(effort) = component.effort() else { return Ok(()) };
    unless_fits(component, effort.positions, "positions", BYTES_PER_POSITION, meter)
}

/// The same for a search that keeps every move in an arena.
pub(crate) fn unless_moves_fit(components: &[Component], meter: &Meter) -> Result<()> {
    components.iter().try_for_each(|component| {
        let Some(effort) = component.effort() else { return Ok(()) };
        meter.afford(effort.moves)?;
        unless_fits(component, effort.moves, "moves", 8.0, meter)
    })
}

/// Fails at once if `count` things of `bytes_each` are more than the whole memory budget.
fn unless_fits(
    component: &Component,
    count: f64,
    things: &str,
    bytes_each: f64,
    meter: &Meter,
) -> Result<()> {
    if count <= SURELY_FITS || count * bytes_each <= meter.memory_limit() as f64 {
        return Ok(());
    }
    let count = if count < 1e300 { format!("about {count:.1e}") } else { "over 1e300".into() };
    Err(Error::limit(format!(
        "{} needs a search of {count} {things}, which does not fit the memory limit of {}",
        component.brief(),
        show_bytes(meter.memory_limit())
    )))
}

/// A line of play as `a -> b -> c`, without its middle if it is long. `None` if it has no words.
pub(crate) fn chain(length: usize, show: &dyn Fn(usize) -> Option<String>) -> Option<String> {
    const EACH_END: usize = 4;
    let hidden = length.saturating_sub(2 * EACH_END);
    let mut steps: Vec<String> = (0..length.min(EACH_END)).map(show).collect::<Option<_>>()?;
    if hidden > 0 {
        steps.push(format!("({hidden} more)"));
    }
    steps.extend((EACH_END + hidden..length).filter_map(show));
    (length > 0).then(|| steps.join(" -> "))
}
