//! The values that are held without a tree: a number, plus ups, plus a nimber.

use std::fmt;

use super::{Dyadic, Player};

/// The most ups or downs. It keeps the difference of two counts within range.
pub(crate) const MOST_UPS: i64 = 1 << 61;

/// `ups` times up, plus `*nimber`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct UpStar {
    pub(crate) ups: i64,
    pub(crate) nimber: u64,
}

impl UpStar {
    pub(crate) const ZERO: UpStar = UpStar::star(0);

    pub(crate) const fn star(nimber: u64) -> UpStar {
        UpStar { ups: 0, nimber }
    }

    pub(crate) fn negated(self) -> UpStar {
        UpStar { ups: -self.ups, ..self }
    }

    pub(crate) fn minus(self, other: UpStar) -> UpStar {
        UpStar { ups: self.ups - other.ups, nimber: self.nimber ^ other.nimber }
    }

    /// Up-star is the one multiple of up that is confused with 0.
    pub(crate) fn is_at_least_zero(self) -> bool {
        self.ups > 1 || self.ups == 1 && self.nimber != 1 || self == UpStar::ZERO
    }

    /// One player's options in the canonical form.
    pub(crate) fn options(self, player: Player) -> impl Iterator<Item = UpStar> {
        let favoured = (self.ups > 0) == (player == Player::Left);
        let nearer = UpStar { ups: self.ups - self.ups.signum(), nimber: self.nimber ^ 1 };
        let (nimbers, other) = match (self.ups.abs(), self.nimber) {
            (0, nimber) => (nimber, None),
            (1, 1) if favoured => (2, None),
            _ if favoured => (1, None),
            _ => (0, Some(nearer)),
        };
        (0..nimbers).map(UpStar::star).chain(other)
    }

    /// The value whose canonical form has exactly these options, if it is of this kind.
    /// Neither list holds a value twice.
    pub(crate) fn with_options(left: &[UpStar], right: &[UpStar]) -> Option<UpStar> {
        let first_nimbers = |options: &[UpStar]| {
            options.iter().all(|option| option.ups == 0 && option.nimber < options.len() as u64)
        };
        if left.len() == right.len() && first_nimbers(left) && first_nimbers(right) {
            return Some(UpStar::star(left.len() as u64));
        }
        let upward = |left: &[UpStar], right: UpStar| {
            let fits = if right == UpStar::ZERO { left.len() == 2 } else { left.len() == 1 };
            (fits && first_nimbers(left) && (0..MOST_UPS).contains(&right.ups))
                .then(|| UpStar { ups: right.ups + 1, nimber: right.nimber ^ 1 })
        };
        let up = if let [right] = right { upward(left, *right) } else { None };
        up.or_else(|| match left {
            [left] => upward(right, left.negated()).map(UpStar::negated),
            _ => None,
        })
    }
}

/// A number, plus ups, plus a nimber. It prints as `1/2^^*3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Simple {
    pub(crate) number: Dyadic,
    pub(crate) rest: UpStar,
}

impl Simple {
    pub(crate) fn number(number: Dyadic) -> Simple {
        Simple { number, rest: UpStar::ZERO }
    }

    pub(crate) fn negated(&self) -> Simple {
        Simple { number: -&self.number, rest: self.rest.negated() }
    }

    /// One player's options in the canonical form.
    pub(crate) fn options(&self, player: Player) -> impl Iterator<Item = Simple> {
        let [left, right] =
            if self.rest == UpStar::ZERO { self.number.options() } else { [None, None] };
        let number = if player == Player::Left { left } else { right };
        let near = self.rest.options(player);
        number
            .map(Simple::number)
            .into_iter()
            .chain(near.map(|rest| Simple { number: self.number.clone(), rest }))
    }
}

impl fmt::Display for Simple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let UpStar { ups, nimber } = self.rest;
        if !self.number.is_zero() || self.rest == UpStar::ZERO {
            write!(f, "{}", self.number)?;
        }
        let arrow = if ups > 0 { "^" } else { "v" };
        match ups.unsigned_abs() {
            few @ ..=2 => f.write_str(&arrow.repeat(few as usize))?,
            many => write!(f, "{arrow}{many}")?,
        }
        match nimber {
            0 => Ok(()),
            1 => f.write_str("*"),
            _ => write!(f, "*{nimber}"),
        }
    }
}
