//! Moves in words.

use serde::Serialize;

use super::solver::Solver;
use crate::engine::verdict::{judge, moves_where, winning_moves};
use crate::error::Result;
use crate::position::{Component, ErasedMove, Position};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Player, finished};
use crate::ruleset::table::footprint;
use crate::value::Play;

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

/// A move that outlives the visit which found it.
#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    /// The component that it is made in.
    pub(crate) index: usize,
    /// The ruleset's own words for it.
    pub(crate) label: String,
    pub(crate) parts: Vec<Component>,
    pub(crate) player: Option<Player>,
}

impl Choice {
    pub(crate) fn new(index: usize, option: &dyn ErasedMove) -> Choice {
        Choice { index, label: option.label(), parts: option.parts(), player: option.player() }
    }
}

/// Puts the moves of one position into words.
pub(crate) struct MoveNamer<'a> {
    position: &'a Position,
    /// `None` if there is only one component to move in.
    noun: Option<&'static str>,
}

impl<'a> MoveNamer<'a> {
    pub(crate) fn new(position: &'a Position) -> MoveNamer<'a> {
        MoveNamer { position, noun: (position.components().len() > 1).then(|| position.noun()) }
    }

    pub(crate) fn label(&self, choice: &Choice) -> String {
        match self.noun {
            Some(noun) => format!("{noun} {}: {}", choice.index + 1, choice.label),
            None => choice.label.clone(),
        }
    }

    /// Names a move of the component at `index`.
    pub(super) fn name(&self, index: usize, option: &dyn ErasedMove) -> ListedMove {
        self.list(&Choice::new(index, option))
    }

    pub(super) fn list(&self, choice: &Choice) -> ListedMove {
        let to = self.position.text_replacing(choice.index, &choice.parts, LONGEST_TO);
        ListedMove { label: self.label(choice), to, player: choice.player }
    }
}

/// Up to `most` moves, component by component.
pub(crate) fn first_moves(
    position: &Position,
    most: usize,
    cx: &mut Context,
) -> Result<Vec<Choice>> {
    let (mut choices, mut lease) = (Vec::new(), cx.meter.lease());
    let mut components = position.components().iter().enumerate();
    finished(components.try_for_each(|(index, component)| {
        moves_where(component, cx, |_, _| Ok(true), &mut |option| {
            if choices.len() == most {
                return Err(Halt::ENOUGH);
            }
            let choice = Choice::new(index, option);
            lease.grow(footprint(&(&choice.parts, choice.label.clone())))?;
            Ok(lease.push(&mut choices, choice)?)
        })
    }))?;
    Ok(choices)
}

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
            let (mut choices, mut lease) = (Vec::new(), cx.meter.lease());
            winning_moves(position, &judge(position, play, cx)?, cx, &mut |index, option| {
                if choices.len() == most {
                    return Err(Halt::ENOUGH);
                }
                Ok(lease.push(&mut choices, Choice::new(index, option))?)
            })?;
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
