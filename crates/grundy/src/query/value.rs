//! The value alone.

use serde::Serialize;

use crate::engine::verdict::judge;
use crate::engine::{loopy, misere, normal, partizan};
use crate::error::Result;
use crate::position::Position;
use crate::ruleset::context::Context;
use crate::solver::Solver;
use crate::value::thermal::Walls;
use crate::value::{Dyadic, Play, Value};

/// The answer to [`Solver::value`]. It prints as the value, and serialises as the JSON of
/// `grundy value`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Valuation {
    /// The position, in notation that reads back.
    pub position: String,
    /// The convention that the answer holds for.
    pub play: Play,
    /// The value, under normal play.
    pub value: Option<Value>,
    /// The value as a number, if it is a nimber.
    pub nimber: Option<u64>,
    /// How much a move is worth, under normal play. An integer has temperature -1.
    pub temperature: Option<Dyadic>,
    /// The worth of one copy among many, under normal play.
    pub mean: Option<Dyadic>,
    /// The number at which play stops when Left starts, under normal play.
    pub left_stop: Option<Dyadic>,
    /// The number at which play stops when Right starts.
    pub right_stop: Option<Dyadic>,
    /// Conway's genus, under misère play: the nimber, then the misère nimbers of the position
    /// alone and with one, two, ... Nim heaps of 2, until the last two alternate: `3^1431`.
    pub genus: Option<String>,
    /// Under misère play, the mex value when a position with no move counts 1.
    pub misere_nimber: Option<u64>,
}

impl Solver {
    /// Computes the value of `position`, however much that costs within the budget.
    pub fn value(&mut self, position: &Position, play: Play) -> Result<Valuation> {
        let (value, walls, genus) = self.request(|cx| match play {
            Play::Normal => {
                let value = value(position, cx)?;
                let walls = Walls::of(&value, |steps| cx.tick(steps))?;
                Ok((Some(value), walls, None))
            }
            Play::Misere => Ok((None, None, Some(misere::genus(position.components(), cx)?))),
        })?;
        let [left_stop, right_stop] =
            [0, 1].map(|side| Some(walls.as_ref()?.stops()[side].clone()));
        let (temperature, mean) = walls.map(|walls| (walls.temperature, walls.mean)).unzip();
        Ok(Valuation {
            position: position.full_text(&self.meter)?,
            play,
            nimber: value.as_ref().and_then(Value::nimber),
            value,
            temperature,
            mean,
            left_stop,
            right_stop,
            genus: genus.as_ref().map(ToString::to_string),
            misere_nimber: genus.map(|genus| genus.misere_nimber()),
        })
    }
}

/// The value under normal play, which may be infinite if play can cycle.
pub(super) fn value(position: &Position, cx: &mut Context) -> Result<Value> {
    if position.is_partizan() {
        return partizan::value(position.components(), cx);
    }
    match nimber(position, cx) {
        Err(error) if error.is_cycle() => loopy::value(position.components(), cx),
        result => result.map(Value::Nimber),
    }
}

/// The nimber under normal play.
fn nimber(position: &Position, cx: &mut Context) -> Result<u64> {
    /// Enough for a theorem, and too little for a search.
    const STEPS_FOR_THEOREM: u64 = 1000;
    position.components().iter().try_fold(0, |sum, component| {
        cx.tick(1)?;
        // A graph has no theorem, and each attempt would start to label all of it.
        if component.spot().is_some() {
            return Ok(sum ^ normal::nimber(component, cx)?);
        }
        let alone = Position::from(component.clone());
        // A P-position has nimber 0, however large it is.
        let verdict = cx.meter.attempt(STEPS_FOR_THEOREM, || judge(&alone, Play::Normal, cx))?;
        let known = verdict.and_then(|verdict| verdict.nimber());
        Ok(sum ^ known.map_or_else(|| normal::nimber(component, cx), Ok)?)
    })
}

pub(super) fn misere_nimber(position: &Position, cx: &mut Context) -> Result<u64> {
    Ok(misere::genus(position.components(), cx)?.misere_nimber())
}
