//! Formulas for where to move, of which one wins at each winning position.

use super::terms::{Term, distinct};
use super::{Bits, Points, bits, both, shared, without};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::logic::members;

const MOST_REPLIES: usize = 6;
const BEAM: usize = 12;

/// A few tuples of expressions. Each of `from` is a winning position, once for each of its winning
/// moves, and `to` has where those lead; every such position gets one of them from some tuple.
pub(crate) fn replies(
    from: &Points,
    to: &[Vec<i64>],
    meter: &Meter,
) -> Result<Option<Vec<Vec<String>>>> {
    let (variables, mut terms) = (from.variables(), from.numbers(12));
    terms.retain(|term| term.cost <= 8);
    // For each number of the position, what it might become, and at which moves it does.
    let mut options: Vec<Vec<(Term, Bits)>> = Vec::new();
    for (axis, own) in variables.iter().enumerate() {
        meter.tick((terms.len() * to.len()) as u64)?;
        let mut candidates = Vec::new();
        for term in terms.iter().cloned().chain(terms.iter().map(|term| own.minus(term))) {
            // Only a constant that suits many moves is worth adding.
            let mut counts = [0; 65];
            for (to, value) in to.iter().zip(&term.values) {
                counts
                    .get_mut(to[axis].wrapping_sub(*value).wrapping_add(32) as usize)
                    .into_iter()
                    .for_each(|it| *it += 1);
            }
            let is_constant = term.values.iter().all(|it| *it == term.values[0]);
            let reach = if is_constant {
                0
            } else if term.text == own.text {
                32
            } else {
                2
            };
            let shifts =
                (-reach..=reach).filter(|shift| counts[(shift + 32) as usize] > to.len() / 64);
            candidates.extend(shifts.map(|shift| term.shifted(shift)));
        }
        let with_moves = |term: Term| (bits(to.len(), |at| term.values[at] == to[at][axis]), term);
        options.push(
            distinct(candidates)
                .into_iter()
                .map(with_moves)
                .map(|(moves, term)| (term, moves))
                .collect(),
        );
    }
    let (mut left, mut found) = (bits(to.len(), |_| true), Vec::new());
    while left.iter().any(|&word| word != 0) {
        let mut beam = vec![(Vec::<&Term>::new(), left.clone(), 0)];
        for options in &options {
            meter.tick((beam.len() * options.len() * (4 + left.len()) / 4) as u64)?;
            let mut longer = Vec::new();
            for partial @ (_, moves, cost) in &beam {
                let worth = |(term, own): &(Term, Bits)| {
                    f64::from(shared(moves, own)).powi(2) / f64::from(cost + term.cost + 4)
                };
                longer.extend(
                    options
                        .iter()
                        .map(|option| (worth(option), partial, option))
                        .filter(|it| it.0 > 0.0),
                );
            }
            longer.sort_by(|one, other| other.0.total_cmp(&one.0));
            let mut next: Vec<(Vec<&Term>, Bits, u32)> = Vec::new();
            for (_, (terms, moves, cost), (term, own)) in longer.into_iter().take(8 * BEAM) {
                let moves = both(moves, own);
                if next.len() < BEAM && next.iter().all(|known| known.1 != moves) {
                    next.push(([&terms[..], &[term]].concat(), moves, cost + term.cost));
                }
            }
            beam = next;
        }
        let Some((terms, moves, _)) = beam.first().filter(|_| found.len() < MOST_REPLIES) else {
            return Ok(None);
        };
        let answered: hashbrown::HashSet<&Vec<i64>> =
            members(moves).map(|at| &from.points[at]).collect();
        left = without(&left, &bits(to.len(), |at| answered.contains(&from.points[at])));
        found.push(terms.iter().map(|term| term.text.clone()).collect());
    }
    Ok(Some(found))
}
