//! Moves in words.

use serde::Serialize;

use super::solver::Solver;
use crate::engine::options::{Movers, moves_of};
use crate::engine::verdict::{Route, Verdict, judge, winning_moves};
use crate::error::Result;
use crate::position::{Component, ErasedMove, Position};
use crate::ruleset::context::Context;
use crate::ruleset::meter::{Lease, Meter};
use crate::ruleset::moves::{Halt, Player, Visit, finished};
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

    pub(crate) fn list(&self, choice: &Choice) -> ListedMove {
        let to = self.position.text_replacing(choice.index, &choice.parts, LONGEST_TO);
        ListedMove { label: self.label(choice), to, player: choice.player }
    }
}

/// Up to `most` moves of either player, component by component.
pub(crate) fn first_moves(
    position: &Position,
    most: usize,
    cx: &mut Context,
) -> Result<Vec<Choice>> {
    first_moves_by(position, None, most, cx)
}

/// Up to `most` moves of `mover`, or of either player.
pub(crate) fn first_moves_by(
    position: &Position,
    mover: Option<Player>,
    most: usize,
    cx: &mut Context,
) -> Result<Vec<Choice>> {
    let mut list = ChoiceList::new(most, cx.meter);
    let (movers, named) =
        (mover.map_or(Movers::Either, Movers::One), mover.filter(|_| position.is_partizan()));
    let mut components = position.components().iter().enumerate();
    finished(components.try_for_each(|(index, component)| {
        moves_of(component, movers, cx, |_, _| Ok(true), &mut |option| list.add(index, option))
    }))?;
    list.choices.iter_mut().for_each(|choice| choice.player = named.or(choice.player));
    Ok(list.choices)
}

/// Up to `most` winning moves, and whether they are all. Left's and Right's share the room evenly.
pub(crate) fn first_winning(
    position: &Position,
    verdict: &Verdict,
    most: usize,
    cx: &mut Context,
) -> Result<(Vec<Choice>, bool)> {
    let (mut choices, all) = first_winning_by(position, verdict, Player::Left, most, cx)?;
    if !matches!(verdict.route, Route::Partizan(_)) {
        return Ok((choices, all));
    }
    let room = most - choices.len().min(most.div_ceil(2));
    let (rights, all_rights) = first_winning_by(position, verdict, Player::Right, room, cx)?;
    let fits = choices.len() <= most - rights.len();
    choices.truncate(most - rights.len());
    choices.extend(rights);
    Ok((choices, all && all_rights && fits))
}

/// Up to `most` of the moves with which `mover` wins, and whether they are all.
pub(crate) fn first_winning_by(
    position: &Position,
    verdict: &Verdict,
    mover: Player,
    most: usize,
    cx: &mut Context,
) -> Result<(Vec<Choice>, bool)> {
    // Under normal play a win has a winning move, so there is no need to look for one.
    if most == 0 && verdict.play == Play::Normal {
        return Ok((Vec::new(), verdict.outcome.winner(mover) != Some(mover)));
    }
    let mut list = ChoiceList::new(most, cx.meter);
    let all =
        winning_moves(position, verdict, mover, cx, &mut |index, option| list.add(index, option))?;
    Ok((list.choices, all))
}

/// Moves being collected, within a count and the budget.
struct ChoiceList<'a> {
    choices: Vec<Choice>,
    most: usize,
    meter: &'a Meter,
    lease: Lease,
}

impl<'a> ChoiceList<'a> {
    fn new(most: usize, meter: &'a Meter) -> ChoiceList<'a> {
        ChoiceList { choices: Vec::new(), most, meter, lease: meter.lease() }
    }

    fn add(&mut self, index: usize, option: &dyn ErasedMove) -> Visit {
        if self.choices.len() == self.most {
            return Err(Halt::ENOUGH);
        }
        let choice = Choice::new(index, option);
        let bytes = footprint(&choice.parts) + choice.label.len() as u64;
        self.meter.tick(bytes / 64)?;
        self.lease.grow(bytes)?;
        Ok(self.lease.push(&mut self.choices, choice)?)
    }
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
