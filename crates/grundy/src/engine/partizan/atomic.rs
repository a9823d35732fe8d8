//! Atomic weights, as in *Winning Ways*, chapter 8.

use super::algebra::{Algebra, Job, Try};
use super::forms::Form;
use super::simplify::Sides;
use crate::value::Dyadic;
use crate::value::Player::{self, Left, Right};

impl Algebra<'_> {
    pub(super) fn try_atomic_weight(&mut self, form: Form) -> Try<Option<Form>> {
        if let Some(simple) = self.spelt_out(form) {
            let ups = simple.number.is_zero().then(|| Dyadic::from(simple.rest.ups));
            return Ok(ups.map(|ups| self.number(ups)).transpose()?);
        }
        if let Some(&known) = self.forms.atomic_weights.get(&form) {
            return Ok(known);
        }
        let weight = self.descend(Job::AtomicWeight(form), |it| it.new_atomic_weight(form))?;
        self.forms.atomic_weights.insert(form, weight)?;
        Ok(weight)
    }

    /// The game whose options are some weights, each less two ups for its mover. `Err` has those
    /// options instead, if the game is an integer.
    fn of_weights(&mut self, mut sides: Sides) -> Try<Result<Form, Sides>> {
        for (side, cost) in sides.iter_mut().zip([-2, 2]) {
            let cost = self.number(Dyadic::from(cost))?;
            for option in side {
                *option = self.try_add(*option, cost)?;
            }
        }
        let weight = self.try_of_options(sides.clone())?;
        let is_integer = self.as_number(weight).is_some_and(|number| number.exponent() == 0);
        Ok(if is_integer { Err(sides) } else { Ok(weight) })
    }

    /// The weight that `player` can count on, given as much of each option. No side is empty.
    pub(super) fn try_least_weight(&mut self, player: Player, sides: Sides) -> Try<Form> {
        self.of_weights(sides)?
            .or_else(|sides| self.last_integer(player.opponent(), &sides[player as usize]))
    }

    fn new_atomic_weight(&mut self, form: Form) -> Try<Option<Form>> {
        let mut sides = Sides::default();
        for player in [Left, Right] {
            for place in self.forms.side(form, player)? {
                let option = self.try_atomic_weight(self.forms.option(place))?;
                let Some(option) = option else { return Ok(None) };
                sides[player as usize].push(option);
            }
        }
        let sides = match self.of_weights(sides)? {
            Ok(weight) => return Ok(Some(weight)),
            Err(sides) => sides,
        };
        // Of the integers that fit, whoever wins beside a remote star gets the best.
        let profile = self.try_profile(form, Form::ZERO)?;
        match [Left, Right].into_iter().find(|&player| profile.safe_for(player).has_remote()) {
            Some(winner) => self.last_integer(winner, &sides[winner.opponent() as usize]).map(Some),
            None => Ok(Some(Form::ZERO)),
        }
    }

    /// The best integer for `player` that none of the opponent's options is as bad as.
    fn last_integer(&mut self, player: Player, options: &[Form]) -> Try<Form> {
        let stop = self.forms.best_stop(options, player.opponent());
        let stop = self.forms.number(stop.expect("a form that is not simple has both sides"));
        let (mut integer, step) = match player {
            Left => (stop.floor(), Dyadic::from(-1)),
            Right => (-&(-stop).floor(), Dyadic::from(1)),
        };
        let at_stop = self.number(integer.clone())?;
        for &option in options {
            if self.no_worse(player, at_stop, option)? {
                integer = &integer + &step;
                break;
            }
        }
        Ok(self.number(integer)?)
    }
}
