//! Ways to write whole numbers with digits, in which an automaton can add.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    Base(u8),
    /// Each place is worth so many times the one before, plus the one before that. The greatest
    /// digit is always followed by 0.
    Metallic(u8),
}

impl Numeration {
    pub(crate) const BINARY: Numeration = Numeration::Base(2);
    pub(crate) const FIBONACCI: Numeration = Numeration::Metallic(1);
    pub(crate) const PELL: Numeration = Numeration::Metallic(2);

    /// How many digits there are.
    pub(crate) fn radix(self) -> usize {
        match self {
            Numeration::Base(base) => base.into(),
            Numeration::Metallic(times) => usize::from(times) + 1,
        }
    }

    /// What the two places before a place are multiplied by to give it.
    pub(super) fn recurrence(self) -> [i64; 2] {
        match self {
            Numeration::Base(base) => [base.into(), 0],
            Numeration::Metallic(times) => [times.into(), 1],
        }
    }

    /// What the recurrence takes to come before the place of the ones.
    pub(super) fn before_ones(self) -> i64 {
        (self == Numeration::FIBONACCI).into()
    }

    /// The digit that 0 must follow.
    pub(super) fn full_digit(self) -> Option<u8> {
        if let Numeration::Metallic(times) = self { Some(times) } else { None }
    }

    /// Whether a numeral may end with that digit.
    pub(super) fn may_end_full(self) -> bool {
        self == Numeration::FIBONACCI
    }

    /// What each place is worth, from the ones up, as far as 128 signed bits go.
    pub(crate) fn places(self) -> Vec<i128> {
        let [last, earlier] = self.recurrence().map(i128::from);
        let next = |&(now, before): &(i128, i128)| {
            Some((now.checked_mul(last)?.checked_add(earlier * before)?, now))
        };
        std::iter::successors(Some((1, self.before_ones().into())), next).map(|it| it.0).collect()
    }
}

/// The digits of a whole number, the highest first, one for each of `places`.
pub(super) fn digits(mut number: i128, places: &[i128]) -> impl Iterator<Item = usize> {
    places.iter().rev().map(move |&place| {
        let digit = if number < place { 0 } else { number / place };
        number -= digit * place;
        digit as usize
    })
}

/// As many of `places` as it takes to write `number`.
pub(super) fn needed(number: i128, places: &[i128]) -> &[i128] {
    &places[..places.partition_point(|&place| place <= number)]
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Numeration::BINARY => f.write_str("binary"),
            Numeration::Base(base) => write!(f, "base {base}"),
            Numeration::FIBONACCI => f.write_str("Fibonacci"),
            Numeration::PELL => f.write_str("Pell"),
            Numeration::Metallic(times) => write!(f, "Ostrowski {times}"),
        }
    }
}
