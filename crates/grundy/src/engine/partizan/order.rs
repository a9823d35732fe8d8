//! Comparison: `a <= b` unless Left wins `a - b` by moving first.

use super::algebra::{Algebra, Job, LARGE_STAR, Try};
use super::forms::Form;
use crate::value::Player::{self, Left, Right};
use crate::value::simple::UpStar;

impl Algebra<'_> {
    #[inline]
    pub(super) fn try_at_most(&mut self, a: Form, b: Form) -> Try<bool> {
        // The stops settle most comparisons.
        let (low, high) = (self.forms[a].coarse, self.forms[b].coarse);
        if a == b || low[0] < high[1] {
            return Ok(true);
        }
        if low[0] > high[0] || low[1] > high[1] {
            return Ok(false);
        }
        self.compare_closely(a, b)
    }

    /// Whether `player` likes `a` at least as much as `b`.
    #[inline]
    pub(super) fn no_worse(&mut self, player: Player, a: Form, b: Form) -> Try<bool> {
        if player == Left { self.try_at_most(b, a) } else { self.try_at_most(a, b) }
    }

    fn compare_closely(&mut self, a: Form, b: Form) -> Try<bool> {
        let forms = &self.forms;
        let (low, high) = (&forms[a], &forms[b]);
        match (low.rest, high.rest) {
            (Some(x), Some(y)) if low.stops == high.stops => {
                return Ok(y.minus(x).is_at_least_zero());
            }
            (Some(_), Some(_)) => return Ok(forms.stop(a, Left) < forms.stop(b, Left)),
            (Some(UpStar { ups, .. }), None) if ups.unsigned_abs() >= high.height => {
                let order = forms.stop(a, Left).cmp(forms.stop(b, Right));
                return Ok(order.then(ups.cmp(&0)).is_lt());
            }
            (None, Some(UpStar { ups, .. })) if ups.unsigned_abs() >= low.height => {
                let order = forms.stop(a, Left).cmp(forms.stop(b, Right));
                return Ok(order.then(0.cmp(&ups)).is_lt());
            }
            _ => {}
        }
        if let Some(&known) = forms.order.get(&(a, b)) {
            return Ok(known);
        }
        if self.large_star(a).or(self.large_star(b)).is_some() {
            return Ok(self.try_profile(a, b)?.at_most.contains(0));
        }
        let holds = self.descend(Job::AtMost(a, b), |algebra| {
            for place in algebra.forms.side(a, Left)? {
                if algebra.try_at_most(b, algebra.forms.option(place))? {
                    return Ok(false);
                }
            }
            for place in algebra.forms.side(b, Right)? {
                if algebra.try_at_most(algebra.forms.option(place), a)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.forms.order.insert((a, b), holds)?;
        Ok(holds)
    }

    /// The nimber of a number plus a star with too many options to go through.
    pub(super) fn large_star(&self, form: Form) -> Option<u64> {
        let rest = self.forms[form].rest?;
        (rest.ups == 0 && rest.nimber >= LARGE_STAR).then_some(rest.nimber)
    }

    /// The number that a simple form is close to.
    pub(super) fn number_part(&mut self, form: Form) -> Try<Form> {
        Ok(self.forms.simple(self.forms[form].stops[0], UpStar::ZERO)?)
    }
}
