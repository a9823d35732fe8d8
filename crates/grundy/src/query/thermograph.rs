//! Stops, mean and temperature, and the thermograph that shows them.

use serde::Serialize;

use crate::engine::plan;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::solver::Solver;
use crate::text::abridged;
use crate::value::thermal::Walls;
use crate::value::{Dyadic, Value};

/// What a position is worth to each player when every move is taxed. It prints as a few lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thermograph {
    /// The position, cut short if it is long.
    pub position: String,
    /// Its value under normal play.
    pub value: Value,
    /// The tax at which neither player wants to move. An integer has temperature -1.
    pub temperature: Dyadic,
    /// The worth of one copy among many.
    pub mean: Dyadic,
    /// The corners of the score when Left starts, as (tax, score). The first is at tax 0 and has
    /// the left stop, and above the last the score is the mean.
    pub left_wall: Vec<(Dyadic, Dyadic)>,
    /// The same when Right starts.
    pub right_wall: Vec<(Dyadic, Dyadic)>,
}

impl Solver {
    /// Computes the thermograph of `position`.
    ///
    /// ```
    /// let mut solver = grundy::Solver::new();
    /// let position = solver.parse("{3||2|1}")?;
    /// assert_eq!(solver.thermograph(&position)?.temperature.to_string(), "3/4");
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn thermograph(&mut self, position: &Position) -> Result<Thermograph> {
        self.request(|cx| {
            let value = plan::value(position.components(), cx)?;
            let Some(walls) = Walls::of(&value, |steps| cx.tick(steps))? else {
                let message = format!(
                    "play can cycle, and the value {} has no thermograph",
                    abridged(&value, 100)
                );
                return Err(Error::unsupported(message));
            };
            let Walls { left: left_wall, right: right_wall, temperature, mean } = walls;
            let position = abridged(position, 100);
            Ok(Thermograph { position, value, temperature, mean, left_wall, right_wall })
        })
    }
}
