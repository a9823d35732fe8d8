//! The moves from a position, each with the position that it leaves.

use crate::choices::{Choice, ListedMove, MoveNamer, first_moves, first_winning};
use crate::engine::plan::judge;
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::context::Context;
use crate::solver::Solver;
use crate::value::Play;

impl Solver {
    /// Up to `most` of the moves from `position`, each with the position that it leaves.
    pub fn moves(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<Vec<(ListedMove, Position)>> {
        self.request(|cx| with_positions(position, &first_moves(position, most, cx)?, cx))
    }

    /// Like [`moves`](Self::moves), for the moves that win under `play`.
    pub fn winning_moves(
        &mut self,
        position: &Position,
        play: Play,
        most: usize,
    ) -> Result<Vec<(ListedMove, Position)>> {
        self.request(|cx| {
            let (choices, _) = first_winning(position, &judge(position, play, cx)?, most, cx)?;
            with_positions(position, &choices, cx)
        })
    }
}

fn with_positions(
    position: &Position,
    choices: &[Choice],
    cx: &Context,
) -> Result<Vec<(ListedMove, Position)>> {
    let (namer, mut lease) = (MoveNamer::new(position), cx.meter.lease());
    let listed = choices.iter().map(|choice| {
        cx.tick(position.components().len() as u64)?;
        lease.grow(size_of_val(position.components()) as u64)?;
        Ok((namer.list(choice), position.replacing(choice.index, &choice.parts)))
    });
    listed.collect()
}
