//! A game in progress: its history, its opponent, and its saved form. Nothing here knows of terminals.

mod opponent;
mod reading;
mod review;
mod saved;

use std::sync::Arc;

pub use opponent::Level;
pub use review::TurningPoint;
use serde::{Deserialize, Serialize};

use crate::budget::meter::Lease;
use crate::choices::{Choice, ListedMove, MoveNamer, first_moves_by};
use crate::dice::Dice;
use crate::engine::endings;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::solver::Solver;
use crate::value::{Play, Player, Prospect};

/// One of the two players, by the order in which they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The player who makes the first move.
    First,
    /// The other player.
    Second,
}

impl Side {
    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Side {
        if self == Side::First { Side::Second } else { Side::First }
    }

    /// Who wins, if this side has that prospect.
    fn winner_given(self, prospect: Prospect) -> Option<Side> {
        match prospect {
            Prospect::Win => Some(self),
            Prospect::Loss => Some(self.opponent()),
            Prospect::Draw => None,
        }
    }

    fn after(moves: usize) -> Side {
        if moves.is_multiple_of(2) { Side::First } else { Side::Second }
    }
}

/// A move that was made.
#[derive(Clone, derive_more::Debug, derive_more::PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Who made it.
    pub side: Side,
    /// Whether that side is Left or Right; `None` in an impartial game.
    pub player: Option<Player>,
    /// The move, in the game's own words.
    pub label: String,
    /// The position that it left.
    pub position: Position,
    /// What the turn costs the budget of the solver that made it.
    #[allow(dead_code, reason = "held until it is dropped")]
    #[debug("..")]
    #[partial_eq(skip)]
    memory: Arc<Lease>,
}

/// A game in progress.
///
/// Pass the same [`Solver`] to every call, and its tables serve the whole game.
///
/// ```
/// use grundy::{Match, Play, Solver};
///
/// let mut solver = Solver::new();
/// let mut game = Match::new(solver.parse("nim(3,4,5)")?, Play::Normal);
/// game.play(&mut solver, "take 2 from heap 3")?;
/// let reply = game.play_computer(&mut solver)?;
/// assert_eq!(reply.position.to_string(), "nim(3,0,3)");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    start: Position,
    play: Play,
    first: Player,
    computer: Option<Side>,
    level: Level,
    seed: u64,
    turns: Vec<Turn>,
}

impl Match {
    /// A game against a perfect computer that moves second. In a partizan game, Left starts.
    pub fn new(start: Position, play: Play) -> Match {
        Match {
            start,
            play,
            first: Player::Left,
            computer: Some(Side::Second),
            level: Level::Perfect,
            seed: 0,
            turns: Vec::new(),
        }
    }

    /// Which side the computer takes, or `None` for a game between two people.
    #[must_use]
    pub fn with_computer(self, computer: Option<Side>) -> Match {
        Match { computer, ..self }
    }

    /// Whether Left or Right makes the first move, in a partizan game.
    #[must_use]
    pub fn with_first(self, first: Player) -> Match {
        Match { first, ..self }
    }

    /// How well the computer plays.
    #[must_use]
    pub fn with_level(self, level: Level) -> Match {
        Match { level, ..self }
    }

    /// The same seed and the same moves get the same replies.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Match {
        Match { seed, ..self }
    }

    /// The convention.
    pub fn convention(&self) -> Play {
        self.play
    }

    /// The side that the computer takes.
    pub fn computer(&self) -> Option<Side> {
        self.computer
    }

    /// The moves so far.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        self.position_after(self.turns.len())
    }

    fn position_after(&self, moves: usize) -> &Position {
        self.turns[..moves].last().map_or(&self.start, |turn| &turn.position)
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Side {
        Side::after(self.turns.len())
    }

    /// Whether `side` is Left or Right; `None` in an impartial game.
    pub fn player(&self, side: Side) -> Option<Player> {
        self.start.is_partizan().then(|| self.role(side))
    }

    fn role(&self, side: Side) -> Player {
        if side == Side::First { self.first } else { self.first.opponent() }
    }

    fn mover(&self) -> Player {
        self.role(self.to_move())
    }

    /// Up to `most` of the moves of the side to move.
    pub fn moves(&self, solver: &mut Solver, most: usize) -> Result<Vec<ListedMove>> {
        let choices =
            solver.request(|cx| first_moves_by(self.position(), Some(self.mover()), most, cx))?;
        let namer = MoveNamer::new(self.position());
        Ok(choices.iter().map(|choice| namer.list(choice)).collect())
    }

    /// Whether the side to move has no move, or one of the game's endings applies.
    pub fn is_over(&self, solver: &mut Solver) -> Result<bool> {
        let components = self.position().components();
        endings::require_alone(components)?;
        solver.request(|cx| {
            components.iter().try_fold(true, |over, component| {
                cx.tick(1)?;
                Ok(over && !component.has_move_for(self.mover(), cx.meter)?)
            })
        })
    }

    /// The winner, once the game [is over](Self::is_over). One that an ending has drawn has none.
    pub fn winner(&self, solver: &mut Solver) -> Result<Option<Side>> {
        if !self.is_over(solver)? {
            return Ok(None);
        }
        let result = endings::without_a_move(self.position().components(), self.play)?;
        Ok(self.to_move().winner_given(result))
    }

    /// Makes a move for the side to move, typed as [`ListedMove`](crate::ListedMove) spells it, in
    /// looser words, or as the position that it leaves. An illegal move changes nothing.
    pub fn play(&mut self, solver: &mut Solver, text: &str) -> Result<&Turn> {
        self.unless_over(solver)?;
        let choice = reading::read_move(solver, self.position(), self.mover(), text)?;
        self.make(solver, &choice)
    }

    /// Lets the computer make the move of the side to move.
    pub fn play_computer(&mut self, solver: &mut Solver) -> Result<&Turn> {
        let choice = self.choose(solver, self.level)?;
        self.make(solver, &choice)
    }

    /// The move that a perfect player would make now.
    pub fn hint(&self, solver: &mut Solver) -> Result<String> {
        let choice = self.choose(solver, Level::Perfect)?;
        Ok(MoveNamer::new(self.position()).label(&choice))
    }

    /// Takes back a person's last move, with the computer's reply. False if there is none.
    pub fn undo(&mut self) -> bool {
        let last = self.turns.iter().rposition(|turn| Some(turn.side) != self.computer);
        last.map(|last| self.turns.truncate(last)).is_some()
    }

    /// Takes back every move but the first `moves`, whoever made them.
    #[doc(hidden)]
    pub fn rewind(&mut self, moves: usize) {
        self.turns.truncate(moves);
    }

    fn unless_over(&self, solver: &mut Solver) -> Result<()> {
        if self.is_over(solver)? { Err(Error::input("the game is over")) } else { Ok(()) }
    }

    fn choose(&self, solver: &mut Solver, level: Level) -> Result<Choice> {
        self.unless_over(solver)?;
        // Seeded afresh for each turn, so that undoing or resuming does not change the replies.
        let seed = Dice::with_seed(self.seed).u64(..) ^ self.turns.len() as u64;
        let (position, rng) = (self.position(), &mut Dice::with_seed(seed));
        solver.request(|cx| opponent::choose(position, self.mover(), self.play, level, rng, cx))
    }

    fn make(&mut self, solver: &mut Solver, choice: &Choice) -> Result<&Turn> {
        // Each turn keeps its position, which shares all but the moved part with the one before.
        let own = 2 * size_of::<Turn>() + size_of_val(self.position().components());
        let kept = solver.request(|cx| {
            let mut lease = cx.meter.lease();
            lease.grow(own as u64)?;
            choice.charge(cx.meter, &mut lease).map(|()| Arc::new(lease))
        });
        let memory = kept
            .map_err(|error| error.after(format_args!("{} moves were made", self.turns.len())))?;
        let label = MoveNamer::new(self.position()).label(choice);
        let position = self.position().replacing(choice.index, &choice.parts);
        let side = self.to_move();
        self.turns.push(Turn { side, player: self.player(side), label, position, memory });
        Ok(&self.turns[self.turns.len() - 1])
    }
}
