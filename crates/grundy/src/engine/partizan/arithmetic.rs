//! Sums, negatives, and the ordinal sum that a Hackenbush edge makes with what it carries.

use super::algebra::{Algebra, Job, Try};
use super::forms::Form;
use super::simplify::Sides;
use crate::error::Error;
use crate::value::Player::{self, Left, Right};
use crate::value::simple::{MOST_UPS, Simple, UpStar};

/// A new sum makes entries in several large tables.
const STEPS_PER_SUM: u64 = 32;

impl Algebra<'_> {
    /// Appends to `sides` each option of `form`, as `change` changes it.
    #[inline]
    fn extend(
        &mut self,
        sides: &mut Sides,
        form: Form,
        mut change: impl FnMut(&mut Self, Form) -> Try<Form>,
    ) -> Try<()> {
        for (side, player) in sides.iter_mut().zip([Left, Right]) {
            for place in self.forms.side(form, player)? {
                side.push(change(self, self.forms.option(place))?);
            }
        }
        Ok(())
    }

    pub(crate) fn spelt_out(&self, form: Form) -> Option<Simple> {
        let (number, rest) = self.forms.as_simple(form)?;
        Some(Simple { number: self.forms.number(number).clone(), rest })
    }

    #[inline]
    pub(super) fn try_add(&mut self, a: Form, b: Form) -> Try<Form> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Form::ZERO {
            return Ok(b);
        }
        if let Some(&known) = self.forms.sums.get(&(a, b)) {
            return Ok(known);
        }
        let sum = self.descend(Job::Sum(a, b), |algebra| algebra.new_sum(a, b))?;
        self.forms.sums.insert((a, b), sum)?;
        Ok(sum)
    }

    fn new_sum(&mut self, a: Form, b: Form) -> Try<Form> {
        self.meter.tick(STEPS_PER_SUM)?;
        let (game, other) = if self.forms[a].rest.is_some() { (b, a) } else { (a, b) };
        if let (Some(x), Some(y)) = (self.spelt_out(game), self.spelt_out(other)) {
            let rest = x.rest.minus(y.rest.negated());
            if rest.ups.abs() > MOST_UPS {
                return Err(Error::limit("a value can hold at most 2^61 ups or downs").into());
            }
            return Ok(self.simple(Simple { number: &x.number + &y.number, rest })?);
        }
        if self.forms[game].negative == Some(other) {
            return Ok(Form::ZERO);
        }
        let mut sides = Sides::default();
        self.extend(&mut sides, game, |algebra, option| algebra.try_add(option, other))?;
        if self.as_number(other).is_some() {
            // Adding a number shifts the form and changes nothing else.
            return self.already_canonical(sides);
        }
        if let Some(star) = self.large_star(other) {
            return self.with_large_star(game, other, star, sides);
        }
        self.extend(&mut sides, other, |algebra, option| algebra.try_add(game, option))?;
        self.try_of_options(sides)
    }

    /// The sum of `game` and `starred`, which is a number plus `*star`, given the moves in `game`.
    ///
    /// A move in the star matters only if it is at least as good as the game without it. Such moves
    /// are added one at a time, until there is none.
    fn with_large_star(
        &mut self,
        game: Form,
        starred: Form,
        star: u64,
        mut sides: Sides,
    ) -> Try<Form> {
        let number = self.number_part(starred)?;
        let shifted = self.try_add(game, number)?;
        loop {
            let sum = self.try_of_options(sides.clone())?;
            let profile = self.try_profile(shifted, sum)?;
            let needed = [Left, Right].into_iter().find_map(|player| {
                Some((player, profile.safe_for(player).least().filter(|&least| least < star)?))
            });
            let Some((player, nimber)) = needed else { return Ok(sum) };
            let smaller = self.nimber(nimber)?;
            sides[player as usize].push(self.try_add(shifted, smaller)?);
        }
    }

    pub(super) fn try_negate(&mut self, form: Form) -> Try<Form> {
        if let Some(known) = self.forms[form].negative {
            return Ok(known);
        }
        let negative = self.descend(Job::Negative(form), |algebra| {
            if let Some(simple) = algebra.spelt_out(form) {
                return Ok(algebra.simple(simple.negated())?);
            }
            let mut sides = Sides::default();
            algebra.extend(&mut sides, form, Self::try_negate)?;
            sides.reverse();
            algebra.already_canonical(sides)
        })?;
        self.forms[form].negative = Some(negative);
        self.forms[negative].negative = Some(form);
        Ok(negative)
    }

    pub(super) fn try_on_edge(&mut self, owner: Option<Player>, above: Form) -> Try<Form> {
        if let Some(&known) = self.forms.on_edges.get(&(owner, above)) {
            return Ok(known);
        }
        let job = Job::OnEdge(owner, above);
        let value = self.descend(job, |algebra| algebra.new_on_edge(owner, above))?;
        self.forms.on_edges.insert((owner, above), value)?;
        Ok(value)
    }

    fn new_on_edge(&mut self, owner: Option<Player>, above: Form) -> Try<Form> {
        let mut sides = Sides::default();
        match (owner, self.spelt_out(above)) {
            (Some(owner), Some(Simple { number, rest })) => {
                let number =
                    if owner == Left { number.on_blue_edge() } else { -&(-&number).on_blue_edge() };
                return Ok(self.simple(Simple { number, rest })?);
            }
            (None, Some(Simple { number, rest })) if number.is_zero() && rest.ups == 0 => {
                return Ok(self.nimber(rest.nimber + 1)?);
            }
            (None, Some(Simple { number, rest: UpStar::ZERO })) => {
                for (side, option) in sides.iter_mut().zip(number.options()) {
                    let option = option.map(|option| self.number(option)).transpose()?;
                    side.extend(option.map(|option| self.try_on_edge(owner, option)).transpose()?);
                }
            }
            _ => self.extend(&mut sides, above, |this, option| this.try_on_edge(owner, option))?,
        }
        for (side, player) in sides.iter_mut().zip([Left, Right]) {
            side.extend(player.may_make(owner).then_some(Form::ZERO));
        }
        self.try_of_options(sides)
    }
}
