//! From a game's options to its canonical form.

use smallvec::SmallVec;

use super::algebra::{Algebra, Try};
use super::forms::Form;
use crate::value::Dyadic;
use crate::value::Player::{self, Left, Right};
use crate::value::dyadic::End;
use crate::value::simple::UpStar;

pub(super) type Side = SmallVec<[Form; 16]>;

/// Left's options and Right's.
pub(super) type Sides = [Side; 2];

fn key_of([left, right]: &Sides) -> SmallVec<[Form; 32]> {
    let mut key = SmallVec::from_slice(left);
    key.push(Form::BAR);
    key.extend_from_slice(right);
    key
}

impl Algebra<'_> {
    pub(super) fn try_of_options(&mut self, mut sides: Sides) -> Try<Form> {
        // 1. Drop each option that another one is at least as good as.
        self.drop_dominated(&mut sides)?;
        let key = key_of(&sides);
        let known = self.forms.find(&key);
        if let Some(canonical) = known.and_then(|known| self.forms[known].canonical) {
            return Ok(canonical);
        }
        // 2. If any number fits between the sides, the game is the simplest that does.
        let (low, high) = (self.end(&sides[0], Left)?, self.end(&sides[1], Right)?);
        if let Some(number) = Dyadic::simplest(low.as_ref(), high.as_ref()) {
            return Ok(self.number(number)?);
        }
        // 3. Bypass each option that the opponent can answer at no loss, until none is left.
        let game = self.forms.listed(&key, sides[0].len())?;
        while self.bypass(&mut sides[0], Left, game)? | self.bypass(&mut sides[1], Right, game)? {
            self.drop_dominated(&mut sides)?;
        }
        let canonical = self.already_canonical(sides)?;
        self.forms[game].canonical = Some(canonical);
        Ok(canonical)
    }

    /// Interns a form that is no number, and has no dominated or reversible option.
    pub(super) fn already_canonical(&mut self, mut sides: Sides) -> Try<Form> {
        let number = self.forms[sides[0][0]].stops[0];
        let rests = |side: &Side| -> Option<SmallVec<[UpStar; 4]>> {
            let near = |&option| self.forms.as_simple(option).filter(|&(own, _)| own == number);
            side.iter().map(|option| Some(near(option)?.1)).collect()
        };
        let simple = rests(&sides[0]).and_then(|l| UpStar::with_options(&l, &rests(&sides[1])?));
        if let Some(rest) = simple {
            return Ok(self.forms.simple(number, rest)?);
        }
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let form = self.forms.listed(&key_of(&sides), sides[0].len())?;
        self.forms[form].canonical = Some(form);
        Ok(form)
    }

    /// Leaves each side ascending.
    fn drop_dominated(&mut self, sides: &mut Sides) -> Try<()> {
        for (side, player) in sides.iter_mut().zip([Left, Right]) {
            side.sort_unstable();
            side.dedup();
            let mut kept = 0;
            'options: for next in 0..side.len() {
                self.meter.tick(1 + kept as u64 / 4)?;
                let option = side[next];
                for &other in &side[..kept] {
                    if self.no_worse(player, other, option)? {
                        continue 'options;
                    }
                }
                for earlier in 0..std::mem::take(&mut kept) {
                    side[kept] = side[earlier];
                    kept += usize::from(!self.no_worse(player, option, side[earlier])?);
                }
                side[kept] = option;
                kept += 1;
            }
            side.truncate(kept);
        }
        Ok(())
    }

    /// Where the numbers begin that are better for `player` than, or confused with, every option.
    fn end(&mut self, side: &[Form], player: Player) -> Try<Option<End>> {
        let Some(stop) = self.forms.best_stop(side, player) else { return Ok(None) };
        let (number, mut included) = (self.forms.simple(stop, UpStar::ZERO)?, true);
        for &option in side {
            included = included && !self.no_worse(player, option, number)?;
        }
        Ok(Some(End { at: self.forms.number(stop).clone(), included }))
    }

    /// Replaces each reversible option of `game`, and says whether there was one.
    fn bypass(&mut self, side: &mut Side, player: Player, game: Form) -> Try<bool> {
        let mut reversed = false;
        for option in std::mem::take(side) {
            let Some(mut answer) = self.reversing(option, player, game)? else {
                side.push(option);
                continue;
            };
            // A large star's later options would all reverse in turn, through one of its first.
            if self.large_star(answer).is_some()
                && let Some(last_kept) = self.reversing(answer, player, game)?
            {
                side.push(last_kept);
                answer = last_kept;
            }
            side.extend(self.forms.side(answer, player)?.map(|place| self.forms.option(place)));
            reversed = true;
        }
        Ok(reversed)
    }

    /// The opponent's answer to `option` that leaves `player` no better off than in `game`.
    fn reversing(&mut self, option: Form, player: Player, game: Form) -> Try<Option<Form>> {
        if let Some(star) = self.large_star(option) {
            let number = self.number_part(option)?;
            let least = self.try_profile(game, number)?.safe_for(player).least();
            let answer = least.filter(|&least| least < star).map(UpStar::star);
            let number = self.forms[number].stops[0];
            return Ok(answer.map(|answer| self.forms.simple(number, answer)).transpose()?);
        }
        for place in self.forms.side(option, player.opponent())? {
            let answer = self.forms.option(place);
            if self.no_worse(player, game, answer)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}
