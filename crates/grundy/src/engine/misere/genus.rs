//! Conway's genus, and the arithmetic of tame games.

use std::fmt;

use smallvec::{SmallVec, smallvec};

/// The misère nimbers of `G`, `G + *2`, `G + *2 + *2` and so on. The last two alternate for ever.
pub(super) type Exponents<T> = SmallVec<[T; 4]>;

/// Drops the exponents that only continue the alternation.
pub(super) fn trim<T: PartialEq>(exponents: &mut Exponents<T>) {
    while matches!(&exponents[..], [.., a, _, c] if a == c) {
        exponents.pop();
    }
}

/// It prints as `3^1431`, or as `8^(8,10)` if an exponent has more than one digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Genus {
    pub(super) nimber: u64,
    pub(super) exponents: Exponents<u64>,
}

impl Genus {
    /// The mex value when a position with no move counts 1.
    pub(crate) fn misere_nimber(&self) -> u64 {
        self.exponents[0]
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exponents: Vec<String> = self.exponents.iter().map(u64::to_string).collect();
        match self.exponents.iter().all(|&exponent| exponent < 10) {
            true => write!(f, "{}^{}", self.nimber, exponents.concat()),
            false => write!(f, "{}^({})", self.nimber, exponents.join(",")),
        }
    }
}

/// A position that has, as all its followers do, the genus of some sum of Nim heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tame {
    pub(crate) nimber: u64,
    /// Whether it is like a sum with a heap above 1, and so has the same value in misère play.
    /// Otherwise it is fickle: like a sum of heaps of 1, whose values 0 and 1 are swapped.
    pub(crate) firm: bool,
}

impl Tame {
    pub(super) const ENDED: Tame = Tame { nimber: 0, firm: false };

    pub(super) fn nim_heap(size: u64) -> Tame {
        Tame { nimber: size, firm: size > 1 }
    }

    /// What a position with these two values is, if its options are all tame.
    pub(super) fn from_values(nimber: u64, misere_nimber: u64) -> Option<Tame> {
        let firm = nimber == misere_nimber;
        (firm || nimber + misere_nimber == 1).then_some(Tame { nimber, firm })
    }

    pub(super) fn plus(self, other: Tame) -> Tame {
        Tame { nimber: self.nimber ^ other.nimber, firm: self.firm || other.firm }
    }

    pub(crate) fn sum(terms: &[Tame]) -> Tame {
        terms.iter().copied().fold(Tame::ENDED, Tame::plus)
    }

    pub(crate) fn misere_nimber(self) -> u64 {
        self.nimber ^ u64::from(!self.firm)
    }

    pub(crate) fn genus(self) -> Genus {
        let mut exponents = smallvec![self.misere_nimber(), self.nimber ^ 2, self.nimber];
        trim(&mut exponents);
        Genus { nimber: self.nimber, exponents }
    }
}
