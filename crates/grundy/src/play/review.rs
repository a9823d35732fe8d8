//! Where a game was won and lost.

use super::opponent::no_move_found;
use super::{Match, Side};
use crate::choices::{MoveNamer, first_winning_by};
use crate::engine::plan::judge_start;
use crate::error::Result;
use crate::solver::Solver;

/// After this many turning points, any winning move is offered instead of the quickest.
const BEST_MOVES_FOUND: usize = 100;

/// A move that gave away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// Its index in [`Match::turns`].
    pub turn: usize,
    /// Who could force a win before it; `None` for a draw.
    pub winner_before: Option<Side>,
    /// Who could force a win after it.
    pub winner_after: Option<Side>,
    /// A move that would have given nothing away.
    pub better: String,
}

impl Match {
    /// Every move at which the win changed hands, in order.
    pub fn turning_points(&self, solver: &mut Solver) -> Result<Vec<TurningPoint>> {
        let mut winners = Vec::new();
        for moves in 0..=self.turns.len() {
            let (components, side) = (self.position_after(moves).components(), Side::after(moves));
            let mover = self.role(side);
            let verdict = solver.request(|cx| judge_start(components, mover, self.play, cx))?;
            winners.push(side.winner_given(verdict.prospect(mover)));
        }
        let changes = winners.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]);
        let point = |(count, (turn, pair)): (usize, (usize, &[Option<Side>]))| {
            let (position, mover) = (self.position_after(turn), self.role(Side::after(turn)));
            let better = if count < BEST_MOVES_FOUND || pair[0].is_none() {
                Match::new(position.clone(), self.play).with_first(mover).hint(solver)?
            } else {
                solver.request(|cx| {
                    let verdict = judge_start(position.components(), mover, self.play, cx)?;
                    let (wins, _) = first_winning_by(position, &verdict, mover, 1, cx)?;
                    Ok(MoveNamer::new(position).label(wins.first().ok_or_else(no_move_found)?))
                })?
            };
            Ok(TurningPoint { turn, winner_before: pair[0], winner_after: pair[1], better })
        };
        changes.enumerate().map(point).collect()
    }
}
