//! Which moves of a whole position look best, with no search.

use std::cmp::Reverse;

use super::parts::mobility;
use super::question::{key_on_board, merits_on_board};
use crate::budget::meter::Meter;
use crate::engine::plan::Turn;
use crate::error::Result;
use crate::position::Component;

/// Sorts moves into the order in which the search tries them. `made` gives the index of the
/// component that a move is made in, and what it leaves of that.
pub(crate) fn best_first<M>(
    moves: Vec<M>,
    made: impl Fn(&M) -> (usize, &[Component]),
    Turn { components, mover }: Turn,
    meter: &Meter,
) -> Result<Vec<M>> {
    let (mut ranked, mut last) = (Vec::new(), None::<(usize, Vec<_>, i32)>);
    for (number, option) in moves.into_iter().enumerate() {
        let (index, parts) = made(&option);
        let whole = &components[index..=index];
        let (_, merits, before) = match last.take().filter(|&(known, ..)| known == index) {
            Some(known) => last.insert(known),
            None => last.insert((
                index,
                merits_on_board(&whole[0], mover),
                mobility(whole, mover, meter)?,
            )),
        };
        let key = parts.first().filter(|_| !merits.is_empty()).and_then(key_on_board);
        // Of equal moves, the search takes the last.
        let rank = match merits.iter().position(|&(own, _)| Some(own) == key) {
            Some(place) => (merits[place].1, place),
            None => (mobility(parts, mover, meter)? - *before, number),
        };
        ranked.push((Reverse(rank), option));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, option)| option).collect())
}
