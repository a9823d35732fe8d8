//! A game in progress. Python keeps the engine that it was started on, and passes it to each call.

use grundy::{Result, Side, Solver};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::answer::json;
use crate::engine::{Engine, Subject, convention};
use crate::errors::variant;
use crate::functions::player_name;
use crate::position::Position;

#[pyclass(module = "grundy._native")]
pub struct Match {
    game: grundy::Match,
    calls_python: bool,
}

/// How a game is played, as the keywords of `grundy.play` say it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Terms {
    misere: bool,
    first: String,
    computer: Option<String>,
    level: String,
    seed: u64,
}

/// The index of a move, who could force a win before it and after it, and a better move.
type TurningPoint = (usize, Option<&'static str>, Option<&'static str>, String);

fn name(side: Side) -> &'static str {
    if side == Side::First { "first" } else { "second" }
}

impl Match {
    fn run<T: Send>(
        &mut self,
        py: Python<'_>,
        engine: &mut Engine,
        work: impl FnOnce(&mut grundy::Match, &mut Solver) -> Result<T> + Send,
    ) -> PyResult<T> {
        // An exception from Python may come after the move, which must then not count.
        let moves = self.game.turns().len();
        let result = engine.run(py, self.calls_python, |solver| work(&mut self.game, solver));
        result.inspect_err(|_| self.game.rewind(moves))
    }
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        py: Python<'_>,
        engine: &mut Engine,
        start: Bound<'_, Position>,
        terms: Terms,
    ) -> PyResult<Match> {
        let Terms { misere, first, computer, level, seed } = terms;
        let calls_python = start.get().calls_python();
        engine.ask(py, &Subject::Position(start), |_, start| {
            let game = grundy::Match::new(start, convention(misere))
                .with_first(variant("first", &first)?)
                .with_computer(computer.map(|side| variant("computer", &side)).transpose()?)
                .with_level(variant("level", &level)?)
                .with_seed(seed);
            Ok(Match { game, calls_python })
        })
    }

    #[staticmethod]
    fn check_saved(py: Python<'_>, engine: &mut Engine, text: &str) -> PyResult<()> {
        engine.run(py, false, |solver| grundy::Match::load(solver, text).map(drop))
    }

    fn save(&mut self, py: Python<'_>, engine: &mut Engine) -> PyResult<String> {
        self.run(py, engine, |game, solver| game.save(solver))
    }

    /// Whether the side to move is Left or Right, after so many moves.
    fn player(&self, moves: usize) -> Option<&'static str> {
        let side = if moves.is_multiple_of(2) { Side::First } else { Side::Second };
        self.game.player(side).map(player_name)
    }

    /// The moves of the side to move, as JSON.
    fn moves(&mut self, py: Python<'_>, engine: &mut Engine, most: usize) -> PyResult<String> {
        self.run(py, engine, |game, solver| json(&game.moves(solver, most)?))
    }

    fn length(&self) -> usize {
        self.game.turns().len()
    }

    /// Who made a move, its label, and the position that it left.
    fn turn(
        &self,
        py: Python<'_>,
        engine: &mut Engine,
        index: usize,
    ) -> PyResult<(&'static str, String, Position)> {
        let turn = self.game.turns().get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok((name(turn.side), turn.label.clone(), engine.export(py, &turn.position)?))
    }

    fn has_endings(&self) -> bool {
        self.game.position().has_endings()
    }

    fn is_over(&mut self, py: Python<'_>, engine: &mut Engine) -> PyResult<bool> {
        self.run(py, engine, |game, solver| game.is_over(solver))
    }

    fn winner(&mut self, py: Python<'_>, engine: &mut Engine) -> PyResult<Option<&'static str>> {
        self.run(py, engine, |game, solver| Ok(game.winner(solver)?.map(name)))
    }

    fn play(&mut self, py: Python<'_>, engine: &mut Engine, text: &str) -> PyResult<()> {
        self.run(py, engine, |game, solver| game.play(solver, text).map(drop))
    }

    fn play_computer(&mut self, py: Python<'_>, engine: &mut Engine) -> PyResult<()> {
        self.run(py, engine, |game, solver| game.play_computer(solver).map(drop))
    }

    fn hint(&mut self, py: Python<'_>, engine: &mut Engine) -> PyResult<String> {
        self.run(py, engine, |game, solver| game.hint(solver))
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    fn turning_points(
        &mut self,
        py: Python<'_>,
        engine: &mut Engine,
    ) -> PyResult<Vec<TurningPoint>> {
        let points = self.run(py, engine, |game, solver| game.turning_points(solver))?;
        let plain = |point: grundy::TurningPoint| {
            (point.turn, point.winner_before.map(name), point.winner_after.map(name), point.better)
        };
        Ok(points.into_iter().map(plain).collect())
    }
}
