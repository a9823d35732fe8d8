//! Bounds that hold wherever play can go from the positions that are asked about.
//!
//! A game may have a simple rule, or end at all, only within them: on two rows, say, or with a
//! memory that takes three values.

use std::ops::RangeInclusive;

use super::arena::{Arena, Start};
use crate::error::Result;
use crate::logic::{Decider, Expr, Greatest};

/// A table shows nothing of a larger bound.
const LARGEST: i128 = 4096;

/// A bound that keeps growing is doubled up to here, and then given up.
const LARGEST_GROWN: i128 = 64;

/// `plus - minus <= most`, where each is a number of the position, or 0.
#[derive(Clone, Copy)]
struct Bound {
    plus: Option<usize>,
    minus: Option<usize>,
    most: i128,
    has_grown: bool,
}

#[derive(Clone)]
pub(crate) struct Zone(Vec<Bound>);

impl Bound {
    fn difference(&self, numbers: &[Expr]) -> Expr {
        let side = |place: Option<usize>, sign| place.map(|place| (sign, numbers[place].clone()));
        Expr::sum(side(self.plus, 1).into_iter().chain(side(self.minus, -1)))
    }

    /// The bound that allows `greatest` too, if one is worth keeping.
    fn widened(self, greatest: Greatest) -> Option<Bound> {
        let most = match greatest {
            Greatest::Unbounded => return None,
            Greatest::Is(most) if most > self.most => most,
            _ => return Some(self),
        };
        let is_new = self.most == i128::MIN;
        let most = match (self.plus, self.minus) {
            (None, _) if most >= 0 => return None,
            (None, _) if self.has_grown || most < -LARGEST => -1,
            _ if most.abs() > LARGEST => return None,
            (Some(_), Some(_)) if most > 0 && !is_new => return None,
            (Some(_), None) if self.has_grown && most > LARGEST_GROWN => return None,
            (Some(_), None) if self.has_grown && most > 4 => {
                (most as u64).next_power_of_two().into()
            }
            _ => most,
        };
        Some(Bound { most, has_grown: !is_new, ..self })
    }
}

impl Zone {
    /// The zone of each place; `None` for one that is never reached.
    pub(super) fn of_all(
        arena: &Arena,
        starts: &[Start],
        decider: &mut Decider,
    ) -> Result<Vec<Option<Zone>>> {
        let (mut zones, mut changed) = (vec![None; arena.places.len()], Vec::new());
        let mut admit =
            |place: usize, given: &Expr, numbers: &[Expr], zones: &mut [Option<Zone>]| {
                Zone::admit(&mut zones[place], given, numbers, decider)
            };
        for Start { place, condition, arguments } in starts {
            changed.extend(admit(*place, condition, arguments, &mut zones)?.then_some(*place));
        }
        while let Some(from) = changed.pop() {
            let place = &arena.places[from];
            let inside = zones[from]
                .as_ref()
                .map_or(false.into(), |it| it.holds(&Expr::variables(place.arity)));
            for next in &place.moves {
                let grew = admit(next.to, &inside.and(&next.guard), &next.arguments, &mut zones)?;
                changed.extend(Some(next.to).filter(|to| grew && !changed.contains(to)));
            }
        }
        Ok(zones)
    }

    /// Widens a zone to hold `numbers` wherever `given` does, and says whether it had to.
    fn admit(
        zone: &mut Option<Zone>,
        given: &Expr,
        numbers: &[Expr],
        decider: &mut Decider,
    ) -> Result<bool> {
        let inside = zone.as_ref().map_or(false.into(), |zone| zone.holds(numbers));
        if !decider.is_possible(&given.and(&!inside))? {
            return Ok(false);
        }
        let sides = || (0..numbers.len()).map(Some).chain([None]);
        let pairs = sides().flat_map(|plus| sides().map(move |minus| (plus, minus)));
        let none_yet = |(plus, minus)| Bound { plus, minus, most: i128::MIN, has_grown: false };
        let known = zone
            .take()
            .map_or_else(|| pairs.filter(|it| it.0 != it.1).map(none_yet).collect(), |it| it.0);
        let mut kept = Vec::new();
        for bound in known {
            kept.extend(bound.widened(decider.greatest(&bound.difference(numbers), given)?));
        }
        *zone = Some(Zone(kept));
        Ok(true)
    }

    pub(crate) fn holds(&self, numbers: &[Expr]) -> Expr {
        Expr::all(self.0.iter().map(|bound| bound.difference(numbers).at_most(&bound.most.into())))
    }

    /// Its bounds as statements about `names`, without those that the others imply.
    pub(crate) fn texts(&self, names: &[String]) -> Vec<String> {
        let most = |plus, minus| {
            let own = self.0.iter().find(|it| (it.plus, it.minus) == (plus, minus));
            own.map(|it| it.most).or(plus.is_none().then_some(0))
        };
        let text = |bound: &Bound| match (bound.plus, bound.minus, bound.most) {
            (Some(plus), None, most) => Some(format!("{} <= {most}", names[plus])),
            (None, Some(minus), most) => Some(format!("{} >= {}", names[minus], -most)),
            (plus, minus, own)
                if most(plus, None).zip(most(None, minus)).is_some_and(|it| it.0 + it.1 <= own) =>
            {
                None
            }
            (plus, minus, 0) => Some(format!("{} <= {}", names[plus?], names[minus?])),
            (plus, minus, most) => Some(format!("{} - {} <= {most}", names[plus?], names[minus?])),
        };
        self.0.iter().filter_map(text).collect()
    }

    /// The values below `side` that the next number can have after those in `before`.
    pub(crate) fn next_values(&self, before: &[u64], side: u64) -> RangeInclusive<u64> {
        let (mut low, mut high, own) = (0, i128::from(side) - 1, Some(before.len()));
        let known = |place: Option<usize>| {
            place.map_or(Some(0), |it| before.get(it).map(|&it| i128::from(it)))
        };
        for bound in &self.0 {
            match (known(bound.plus), known(bound.minus)) {
                (None, Some(minus)) if bound.plus == own => high = high.min(minus + bound.most),
                (Some(plus), None) if bound.minus == own => low = low.max(plus - bound.most),
                _ => {}
            }
        }
        if high < low { RangeInclusive::new(1, 0) } else { low as u64..=high as u64 }
    }

    /// At most how many positions of `arity` numbers below `side` it holds.
    pub(super) fn size(&self, arity: usize, side: u64) -> f64 {
        let along = |axis| {
            let own = self.0.iter().find(|it| it.plus == Some(axis) && it.minus.is_none());
            own.map_or(side as f64, |bound| (bound.most as f64 + 1.0).min(side as f64))
        };
        (0..arity).map(along).product()
    }
}
