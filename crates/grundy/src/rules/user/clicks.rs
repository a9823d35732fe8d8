//! Which cells, letters or vertices a person points at to make a move.

use super::game::Book;
use super::naming::Described;
use super::state::State;
use crate::syntax::tree::Sort;

/// A move that changes more places is made on the first of them.
const MOST_CLICKS: usize = 5;

pub(super) struct Clicks {
    pub(super) places: Vec<usize>,
    /// Otherwise any order will do.
    pub(super) ordered: bool,
}

impl Clicks {
    fn in_order(places: impl IntoIterator<Item = usize>) -> Clicks {
        Clicks { places: places.into_iter().take(MOST_CLICKS).collect(), ordered: true }
    }

    /// Those that a move chose or changes.
    fn in_any_order(Described { chosen, changed, .. }: &Described) -> Clicks {
        let others = changed.iter().map(|change| change.0).filter(|it| !chosen.contains(it));
        let places: Vec<_> = chosen.iter().copied().chain(others).take(MOST_CLICKS + 1).collect();
        if places.len() > MOST_CLICKS {
            return Clicks::in_order([places[0]]);
        }
        Clicks { places, ordered: false }
    }
}

impl Book {
    pub(super) fn clicks(&self, from: &State, described: &Described) -> Clicks {
        let Described { chosen, changed, .. } = described;
        let Some((sort, subject, _)) = self.subject(from.game, &from.arguments) else {
            return Clicks::in_order([]);
        };
        match (sort, &chosen[..], &changed[..]) {
            (Sort::Board | Sort::Graph, [_, ..], _) => Clicks::in_order(chosen.iter().copied()),
            // A word that gets shorter is clicked where it is cut.
            (Sort::Word, [], [(0, None), .., (last, _)]) => Clicks::in_order([*last]),
            (Sort::Word, [], [(first, None), ..]) => Clicks::in_order([*first]),
            (Sort::Word, [_], [(_, None), ..]) => Clicks::in_order([chosen[0]]),
            (Sort::Board, ..) => match journey(&subject.cells(sort), changed) {
                Some(ends) => Clicks::in_order(ends),
                None => Clicks::in_any_order(described),
            },
            _ => Clicks::in_any_order(described),
        }
    }
}

/// Where a piece starts and where it lands, if just one moves.
fn journey(before: &[u8], changed: &[(usize, Option<u8>)]) -> Option<[usize; 2]> {
    let mut arrivals = changed.iter().filter(|it| !matches!(it.1, Some(b'.' | b'#')));
    let (Some(&(to, piece)), None) = (arrivals.next(), arrivals.next()) else { return None };
    // Of the cells that held such a piece, any nearer one was jumped.
    let held = changed.iter().map(|change| change.0).filter(|&it| Some(before[it]) == piece);
    Some([held.max_by_key(|it| it.abs_diff(to))?, to])
}
