//! Who wins, the value, and every winning move.

use serde::Serialize;

use crate::choices::{ListedMove, listed_winning};
use crate::engine::plan::{self, STEPS_FOR_VALUE};
use crate::error::{Error, ErrorKind, Result};
use crate::explain::{self, Explanation};
use crate::position::Position;
use crate::ruleset::context::Context;
use crate::solver::Solver;
use crate::value::{Method, Outcome, Play, Player, Prospect, Value};

/// What to ask of a position. A bare [`Play`] converts into this.
#[derive(Clone, Debug)]
pub struct SolveOptions {
    play: Play,
    max_moves: usize,
    remoteness: bool,
    explain: bool,
}

impl SolveOptions {
    /// The outcome and up to 1000 winning moves.
    pub fn new(play: Play) -> SolveOptions {
        SolveOptions { play, max_moves: 1000, remoteness: false, explain: false }
    }

    /// The most winning moves to list.
    #[must_use]
    pub fn max_moves(self, max_moves: usize) -> SolveOptions {
        SolveOptions { max_moves, ..self }
    }

    /// Whether to compute the remoteness even if that takes a search of the whole sum.
    #[must_use]
    pub fn remoteness(self, remoteness: bool) -> SolveOptions {
        SolveOptions { remoteness, ..self }
    }

    /// Whether to say why.
    #[must_use]
    pub fn explain(self, explain: bool) -> SolveOptions {
        SolveOptions { explain, ..self }
    }
}

impl From<Play> for SolveOptions {
    fn from(play: Play) -> SolveOptions {
        SolveOptions::new(play)
    }
}

/// The answer to [`Solver::solve`]. It prints as a few sentences, and serialises as the JSON of
/// `grundy solve`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The position, in notation that reads back.
    pub position: String,
    /// The convention that the answer holds for.
    pub play: Play,
    /// Who wins.
    pub outcome: Outcome,
    /// What Left gets by starting. In a game with endings, one starter may win although the outcome
    /// is a draw.
    pub left_first: Option<Prospect>,
    /// What Right gets by starting.
    pub right_first: Option<Prospect>,
    /// The value, under normal play and where it costs little.
    pub value: Option<Value>,
    /// The value as a number, if it is a nimber.
    pub nimber: Option<u64>,
    /// The length of the game when the winner hurries and the loser delays, if it was computed.
    pub remoteness: Option<u64>,
    /// How the outcome and the moves are known.
    pub method: Method,
    /// Moves that win, component by component. In a partizan game, Left's come before Right's.
    pub winning_moves: Vec<ListedMove>,
    /// False if there may be winning moves that are not listed.
    pub winning_moves_complete: bool,
    /// Why, if that was asked.
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    pub(crate) has_endings: bool,
}

impl Solver {
    /// Says who wins `position`, and with which moves.
    pub fn solve(
        &mut self,
        position: &Position,
        options: impl Into<SolveOptions>,
    ) -> Result<Solution> {
        let options = options.into();
        // An explanation shows how far optional work got, so it must owe nothing to earlier requests.
        self.request(|cx| match options.explain {
            true => cx.apart(|cx| solve(position, &options, cx)),
            false => solve(position, &options, cx),
        })
    }
}

fn solve(position: &Position, options: &SolveOptions, cx: &mut Context) -> Result<Solution> {
    let play = options.play;
    if options.remoteness {
        refuse_partizan_remoteness(position)?;
    }
    let judge = if options.explain { plan::judge_to_explain } else { plan::judge };
    let (verdict, mut explanation) = (judge(position, play, cx)?, None);
    let listed = cx.based(|cx| listed_winning(position, &verdict, options.max_moves, cx));
    let ((winning_moves, winning_moves_complete), method) = match listed {
        Ok((listed, basis)) => (listed, verdict.method.max(basis.method)),
        Err(error) => {
            // An argument may prove the win without naming a move.
            if options.explain && error.kind() == ErrorKind::Limit {
                explanation = explain::without_moves(position, &verdict, error.message(), cx)?;
            }
            if explanation.is_none() {
                let winner = match verdict.outcome {
                    Outcome::L => "Left",
                    Outcome::R => "Right",
                    Outcome::D if verdict.prospect(Player::Left) == Prospect::Win => {
                        "Left, starting,"
                    }
                    Outcome::D => "Right, starting,",
                    _ => "the player to move",
                };
                return Err(error.after(format_args!(
                    "{winner} wins, but the winning moves were not all found"
                )));
            }
            ((Vec::new(), false), verdict.method)
        }
    };
    // An argument can be given after the time is up, and a value cannot.
    let value = match explanation {
        Some(_) => None,
        None => plan::cheap_value(position.components(), &verdict, STEPS_FOR_VALUE, cx)?,
    };
    let remoteness = match options.remoteness {
        true => remoteness(position, &verdict, cx)?,
        false => verdict.strategy.remoteness(),
    };
    let nimber = value.as_ref().and_then(Value::nimber);
    if options.explain && explanation.is_none() {
        explanation = Some(explain::explain(position, &verdict, nimber, cx)?);
    }
    Ok(Solution {
        position: position.full_text(cx.meter)?,
        play,
        outcome: verdict.outcome,
        left_first: Some(verdict.prospect(Player::Left)),
        right_first: Some(verdict.prospect(Player::Right)),
        nimber,
        value,
        remoteness,
        method,
        winning_moves,
        winning_moves_complete,
        explanation,
        has_endings: verdict.has_endings(),
    })
}

pub(super) fn refuse_partizan_remoteness(position: &Position) -> Result<()> {
    match position.is_partizan() && !position.has_endings() {
        true => Err(no_one_remoteness()),
        false => Ok(()),
    }
}

/// `None` in a draw.
pub(super) fn remoteness(
    position: &Position,
    verdict: &plan::Verdict,
    cx: &mut Context,
) -> Result<Option<u64>> {
    match verdict.strategy.remoteness() {
        None if verdict.partizan => shared_remoteness(position, verdict.play, cx),
        None if verdict.outcome != Outcome::D => {
            plan::remoteness(position.components(), None, verdict.play, cx)
        }
        known => Ok(known),
    }
}

/// The remoteness of a partizan game, if it is the same whoever starts.
fn shared_remoteness(position: &Position, play: Play, cx: &mut Context) -> Result<Option<u64>> {
    let mut length = |starter| plan::remoteness(position.components(), Some(starter), play, cx);
    let (left, right) = (length(Player::Left)?, length(Player::Right)?);
    if left == right {
        return Ok(left);
    }
    let [left, right] =
        [left, right].map(|length| length.map_or("a draw".into(), |moves| moves.to_string()));
    Err(no_one_remoteness()
        .with_hint(format!("it is {left} if Left starts, and {right} if Right does")))
}

fn no_one_remoteness() -> Error {
    Error::unsupported("a partizan position has no one remoteness")
        .with_hint("the length of the game depends on who starts")
}
