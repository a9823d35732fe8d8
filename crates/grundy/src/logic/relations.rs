//! The automata that all others are built from. Each reads tracks 0, 1, ... unless it is told which.

use super::automaton::Automaton;
use super::numeration::{digits, needed};
use super::{Numeration, Var};
use crate::budget::meter::Meter;
use crate::error::{Error, Result};

/// What is asked of a sum of multiples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    AtMostZero,
    Zero,
    MultipleOf(i128),
}

impl Test {
    pub(super) fn passes(self, value: i128) -> bool {
        match self {
            Test::AtMostZero => value <= 0,
            Test::Zero => value == 0,
            Test::MultipleOf(modulus) => value % modulus == 0,
        }
    }
}

/// Something that is counted in a number's binary digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tally {
    Ones,
    TrailingZeros,
}

/// How a count is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kept {
    Modulo(i128),
    UpTo(i128),
}

fn on(numeration: Numeration, tracks: usize) -> (Numeration, Vec<Var>) {
    (numeration, (0..tracks as Var).collect())
}

pub(super) fn equal_to(
    numeration: Numeration,
    track: Var,
    number: i128,
    meter: &Meter,
) -> Result<Automaton> {
    let numeral: Vec<usize> = digits(number, needed(number, &numeration.places())).collect();
    let step = |&read: &usize, digit: &[u8]| match usize::from(digit[0]) {
        0 if read == 0 => Some(0),
        digit => (numeral.get(read) == Some(&digit)).then_some(read + 1),
    };
    Automaton::explore((numeration, vec![track]), 0, step, |&read| read == numeral.len(), meter)
}

/// The tuples at which the sum of `constant` and their multiples by `factors` passes the test.
pub(super) fn linear(
    numeration: Numeration,
    (test, factors, constant): (Test, &[i128], i128),
    meter: &Meter,
) -> Result<Automaton> {
    let modulus = if let Test::MultipleOf(modulus) = test { modulus } else { 0 };
    let sizes = factors.iter().chain([&constant, &modulus]).map(|it| it.unsigned_abs());
    if let Some(large @ 0x100_0000..) = sizes.max() {
        let message = format!("an automaton that multiplies or divides by {large} is too large");
        return Err(Error::limit(message));
    }
    let factors: Vec<i64> = factors.iter().map(|&factor| factor as i64).collect();
    let (constant, modulus, [last, earlier]) =
        (constant as i64, modulus as i64, numeration.recurrence());
    // Beyond these, no digits that follow can bring the sum back.
    let pull = |sign: i64| {
        let against: i64 = factors.iter().map(|factor| (-sign * factor).max(0)).sum();
        (against * (numeration.radix() as i64 - 1)).max(1 - sign * constant).max(1)
    };
    let (high, low) = (pull(1), -pull(-1));
    // With j places to come, what has been read is worth `now` of place j and `lag` of place j - 1.
    let step = |&(now, lag): &(i64, i64), digits: &[u8]| {
        let read: i64 = factors.iter().zip(digits).map(|(a, &digit)| a * i64::from(digit)).sum();
        let next = (last * now + lag + read, earlier * now);
        match test {
            Test::MultipleOf(_) => Some((next.0.rem_euclid(modulus), next.1.rem_euclid(modulus))),
            _ if next.0 >= high && next.1 >= earlier * high => None,
            _ if next.0 <= low && next.1 <= earlier * low => {
                (test == Test::AtMostZero).then_some((low, earlier * low))
            }
            _ => Some(next),
        }
    };
    let accepts = |&(now, lag): &(i64, i64)| {
        test.passes((now + lag * numeration.before_ones() + constant).into())
    };
    Automaton::explore(on(numeration, factors.len()), (0, 0), step, accepts, meter)
}

/// In binary: each digit of track 2 is that of `table` at the digits of tracks 0 and 1.
pub(super) fn digitwise(table: [[bool; 2]; 2], meter: &Meter) -> Result<Automaton> {
    let step = |_: &(), digits: &[u8]| {
        (u8::from(table[usize::from(digits[0])][usize::from(digits[1])]) == digits[2]).then_some(())
    };
    Automaton::explore(on(Numeration::BINARY, 3), (), step, |_| true, meter)
}

/// In binary: the count of track 0, as it is kept, is `value`.
pub(super) fn tallied(tally: Tally, kept: Kept, value: i128, meter: &Meter) -> Result<Automaton> {
    let more = |count: i128| match kept {
        Kept::Modulo(modulus) => (count + 1) % modulus,
        Kept::UpTo(most) => (count + 1).min(most),
    };
    let step = |&(count, begun): &(i128, bool), digit: &[u8]| {
        Some(match (tally, digit[0]) {
            (Tally::Ones, 1) => (more(count), true),
            (Tally::TrailingZeros, 1) => (0, true),
            (Tally::TrailingZeros, _) if begun => (more(count), true),
            _ => (count, begun),
        })
    };
    Automaton::explore(on(Numeration::BINARY, 1), (0, false), step, |it| it.0 == value, meter)
}

/// In Fibonacci numeration: track 1 is track 0 with a 0 written after it.
pub(super) fn shifted(meter: &Meter) -> Result<Automaton> {
    let step = |&due: &u8, digits: &[u8]| (digits[0] == due).then_some(digits[1]);
    Automaton::explore(on(Numeration::FIBONACCI, 2), 0, step, |&due| due == 0, meter)
}
