//! Moves in words.

use serde::Serialize;

use super::solver::Solver;
use crate::engine::verdict::moves_where;
use crate::error::Result;
use crate::position::{ErasedMove, Position};
use crate::ruleset::moves::{Halt, Player, finished};

/// The longest `to` that is spelt out, in characters.
const LONGEST_TO: usize = 10_000;

/// A move, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ListedMove {
    /// What to do, such as `heap 2: take 3`.
    #[serde(rename = "move")]
    pub label: String,
    /// The whole position after the move; `None` beyond 10,000 characters.
    pub to: Option<String>,
    /// Who makes the move; `None` in an impartial game.
    pub player: Option<Player>,
}

/// Puts the moves of one position into words.
pub(super) struct MoveNamer<'a> {
    position: &'a Position,
    /// `None` if there is only one component to move in.
    noun: Option<&'static str>,
}

impl<'a> MoveNamer<'a> {
    pub(super) fn new(position: &'a Position) -> MoveNamer<'a> {
        MoveNamer { position, noun: (position.components().len() > 1).then(|| position.noun()) }
    }

    /// Names a move of the component at `index`.
    pub(super) fn name(&self, index: usize, option: &dyn ErasedMove) -> ListedMove {
        let label = match self.noun {
            Some(noun) => format!("{noun} {}: {}", index + 1, option.label()),
            None => option.label(),
        };
        let to = self.position.text_replacing(index, &option.parts(), LONGEST_TO);
        ListedMove { label, to, player: option.player() }
    }
}

impl Solver {
    /// Up to `most` of the moves from `position`, each with the position that it leaves.
    pub fn moves(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<Vec<(ListedMove, Position)>> {
        let namer = MoveNamer::new(position);
        self.request(|cx| {
            let (mut moves, mut lease, meter) = (Vec::new(), cx.meter.lease(), cx.meter);
            let mut components = position.components().iter().enumerate();
            finished(components.try_for_each(|(index, component)| {
                moves_where(component, cx, |_, _| Ok(true), &mut |option| {
                    if moves.len() == most {
                        return Err(Halt::ENOUGH);
                    }
                    let after = position.replacing(index, &option.parts());
                    meter.tick(after.components().len() as u64)?;
                    lease.grow(size_of_val(after.components()) as u64)?;
                    Ok(lease.push(&mut moves, (namer.name(index, option), after))?)
                })
            }))?;
            Ok(moves)
        })
    }
}
