//! Fractions whose denominator is a power of two, exact at any size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};

/// A number that a short game can equal: an integer over a power of two. It prints as `-3/4`.
#[derive(Clone, derive_more::Debug, PartialEq, Eq, Hash)]
#[debug("{self}")]
pub struct Dyadic {
    /// Odd, unless `exponent` is 0.
    numerator: Numerator,
    exponent: u64,
}

/// `Big` only if `Small` cannot hold it, so that equal numbers are equal data.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Numerator {
    Small(i64),
    Big(Arc<BigInt>),
}

/// One end of an interval.
#[derive(Clone)]
pub(crate) struct End {
    pub(crate) at: Dyadic,
    pub(crate) included: bool,
}

impl Dyadic {
    pub(crate) const ZERO: Dyadic = Dyadic { numerator: Numerator::Small(0), exponent: 0 };

    /// `numerator / 2^exponent`.
    pub(crate) fn from_big(numerator: BigInt, exponent: u64) -> Dyadic {
        let Some(zeros) = numerator.trailing_zeros() else { return Dyadic::ZERO };
        let shift = zeros.min(exponent);
        let numerator = numerator >> shift;
        let numerator =
            numerator.to_i64().map_or_else(|| Numerator::Big(numerator.into()), Numerator::Small);
        Dyadic { numerator, exponent: exponent - shift }
    }

    fn from_wide(numerator: i128, exponent: u64) -> Dyadic {
        let shift = u64::from(numerator.trailing_zeros()).min(exponent);
        match (numerator != 0).then(|| i64::try_from(numerator >> shift)) {
            Some(Ok(small)) => {
                Dyadic { numerator: Numerator::Small(small), exponent: exponent - shift }
            }
            _ => Dyadic::from_big(numerator.into(), exponent),
        }
    }

    /// `numerator / denominator`, if that is dyadic.
    pub(crate) fn quotient(numerator: BigInt, denominator: &BigInt) -> Option<Dyadic> {
        let exponent = denominator.trailing_zeros()?;
        let odd = denominator >> exponent;
        (&numerator % &odd).is_zero().then(|| Dyadic::from_big(numerator / odd, exponent))
    }

    pub(crate) fn numerator(&self) -> BigInt {
        match &self.numerator {
            Numerator::Small(small) => (*small).into(),
            Numerator::Big(big) => BigInt::clone(big),
        }
    }

    /// The power of two in the denominator.
    pub(crate) fn exponent(&self) -> u64 {
        self.exponent
    }

    /// About how many machine words the number takes.
    pub(crate) fn words(&self) -> u64 {
        match &self.numerator {
            Numerator::Small(_) => 1 + self.exponent / 64,
            Numerator::Big(big) => 1 + big.bits().max(self.exponent) / 64,
        }
    }

    pub(crate) fn is_zero(&self) -> bool {
        *self == Dyadic::ZERO
    }

    /// Both numerators over the larger denominator, if they surely fit.
    #[inline]
    fn aligned(&self, other: &Dyadic) -> Option<(i128, i128, u64)> {
        let (Numerator::Small(a), Numerator::Small(b)) = (&self.numerator, &other.numerator) else {
            return None;
        };
        let exponent = self.exponent.max(other.exponent);
        let scaled = |n: i64, own: u64| i128::from(n) << (exponent - own);
        (self.exponent.abs_diff(other.exponent) < 63)
            .then(|| (scaled(*a, self.exponent), scaled(*b, other.exponent), exponent))
    }

    fn aligned_big(&self, other: &Dyadic) -> (BigInt, BigInt, u64) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |number: &Dyadic| number.numerator() << (exponent - number.exponent);
        (scaled(self), scaled(other), exponent)
    }

    /// This number over `2^times`.
    pub(crate) fn halved(&self, times: u64) -> Dyadic {
        match &self.numerator {
            Numerator::Small(small) => Dyadic::from_wide((*small).into(), self.exponent + times),
            Numerator::Big(_) => Dyadic::from_big(self.numerator(), self.exponent + times),
        }
    }

    pub(crate) fn floor(&self) -> Dyadic {
        self.floor_to(0)
    }

    /// Rounds down to a multiple of `2^-places`.
    fn floor_to(&self, places: u64) -> Dyadic {
        match (self.exponent.saturating_sub(places), &self.numerator) {
            (0, _) => self.clone(),
            (cut, Numerator::Small(small)) => {
                Dyadic::from_wide((small >> cut.min(63)).into(), places)
            }
            (cut, Numerator::Big(big)) => Dyadic::from_big(&**big >> cut, places),
        }
    }

    /// A coarse image of the number. A smaller image means a smaller number.
    pub(crate) fn coarse(&self) -> i32 {
        const PLACES: u64 = 16;
        let rounded = self.floor_to(PLACES);
        let wide = match &rounded.numerator {
            Numerator::Small(small) => i128::from(*small) << (PLACES - rounded.exponent),
            Numerator::Big(big) if big.is_negative() => i128::MIN,
            Numerator::Big(_) => i128::MAX,
        };
        wide.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// A nearby floating-point number, or an infinity.
    pub fn to_f64(&self) -> f64 {
        self.ratio(&Dyadic::from(1))
    }

    /// About `self / other`, even if each alone is out of range.
    pub(crate) fn ratio(&self, other: &Dyadic) -> f64 {
        let scientific = |number: &Dyadic| {
            let numerator = number.numerator();
            let cut = numerator.bits().saturating_sub(100);
            ((numerator >> cut).to_f64().unwrap_or(0.0), cut as f64 - number.exponent as f64)
        };
        let ((over, up), (under, down)) = (scientific(self), scientific(other));
        let power = (up - down).clamp(-2000.0, 2000.0) as i32;
        // In two steps, since the power alone may be out of range.
        over / under * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
    }

    /// Left's and Right's option in the canonical form.
    pub(crate) fn options(&self) -> [Option<Dyadic>; 2] {
        let step = Dyadic::from(1).halved(self.exponent);
        let has = |side| self.exponent > 0 || self.cmp(&Dyadic::ZERO) == side;
        [has(Ordering::Greater).then(|| self - &step), has(Ordering::Less).then(|| self + &step)]
    }

    /// The value of a blue Hackenbush edge that carries this number: `(x + n) / 2^(n-1)` for the
    /// least positive `n` with `x + n > 1`. A picture of `e` edges has a value above `-e`.
    pub(crate) fn on_blue_edge(&self) -> Dyadic {
        let halvings = (&Dyadic::from(1) - self).floor().max(Dyadic::ZERO);
        let times = halvings.numerator().to_u64().unwrap_or(u64::MAX - self.exponent);
        (&(self + &halvings) + &Dyadic::from(1)).halved(times)
    }

    /// The simplest number of an interval, unless it is empty. A missing end is infinite.
    pub(crate) fn simplest(low: Option<&End>, high: Option<&End>) -> Option<Dyadic> {
        let above = |x: &Dyadic| low.is_none_or(|end| *x > end.at || end.included && *x == end.at);
        let below = |x: &Dyadic| high.is_none_or(|end| *x < end.at || end.included && *x == end.at);
        let Some(start) = low.filter(|_| !above(&Dyadic::ZERO)) else {
            if below(&Dyadic::ZERO) {
                return Some(Dyadic::ZERO);
            }
            let mirror = |end: &End| End { at: -&end.at, included: end.included };
            return Dyadic::simplest(high.map(mirror).as_ref(), low.map(mirror).as_ref())
                .map(|number| -&number);
        };
        let first_with = |places: u64| match start.included && start.at.exponent <= places {
            true => start.at.clone(),
            false => &start.at.floor_to(places) + &Dyadic::from(1).halved(places),
        };
        let (mut fewest, mut enough) =
            (0, start.at.exponent.max(high.map_or(0, |end| end.at.exponent)) + 1);
        if !below(&first_with(enough)) {
            return None;
        }
        while fewest < enough {
            let places = (fewest + enough) / 2;
            if below(&first_with(places)) { enough = places } else { fewest = places + 1 }
        }
        Some(first_with(enough))
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Dyadic {
        Dyadic { numerator: Numerator::Small(integer), exponent: 0 }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: &Dyadic) -> Dyadic {
        if let Some((a, b, exponent)) = self.aligned(other) {
            return Dyadic::from_wide(a + b, exponent);
        }
        let (a, b, exponent) = self.aligned_big(other);
        Dyadic::from_big(a + b, exponent)
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        match &self.numerator {
            Numerator::Small(small) => Dyadic::from_wide(-i128::from(*small), self.exponent),
            Numerator::Big(_) => Dyadic::from_big(-self.numerator(), self.exponent),
        }
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: &Dyadic) -> Dyadic {
        self + &-other
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if let Some((a, b, _)) = self.aligned(other) {
            return a.cmp(&b);
        }
        let (a, b, _) = self.aligned_big(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.numerator {
            Numerator::Small(small) => write!(f, "{small}")?,
            Numerator::Big(big) => write_big(big, f)?,
        }
        match self.exponent {
            0 => Ok(()),
            small @ ..64 => write!(f, "/{}", 1u64 << small),
            large => f.write_str("/").and_then(|()| write_big(&(BigInt::from(1) << large), f)),
        }
    }
}

/// Writes the first digits before it works out the rest, which takes a tenth of a second for a
/// million bits. Labels and messages want only the start, and stop the writing there.
fn write_big(number: &BigInt, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    const FIRST_DIGITS: u64 = 10_100;
    // There are at least this many digits.
    let digits = number.bits() * 30_102 / 100_000;
    let mut start = String::new();
    if let Ok(later @ 40_000..) = u32::try_from(digits.saturating_sub(FIRST_DIGITS)) {
        let first = (number.abs() >> later) / BigInt::from(5).pow(later);
        start = (first * number.signum()).to_string();
        f.write_str(&start)?;
    }
    f.write_str(&number.to_string()[start.len()..])
}

impl Serialize for Dyadic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
