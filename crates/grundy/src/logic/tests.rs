//! Each operation on automata, and whole statements, against brute force.

use std::ops::ControlFlow::{Break, Continue};

use super::automaton::Arrows;
use super::{Automaton, Bitwise, Decider, Expr, Greatest, Numeration, Sample, Tally, Var};
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::dice::Dice;

const NUMERATIONS: [Numeration; 5] = [
    Numeration::BINARY,
    Numeration::FIBONACCI,
    Numeration::Base(3),
    Numeration::PELL,
    Numeration::Metallic(3),
];

fn meter() -> Meter {
    Meter::new(Budget::new())
}

fn tuples(count: usize, side: i128) -> Vec<Vec<i128>> {
    (0..count).fold(vec![vec![]], |all, _| {
        all.iter()
            .flat_map(|first| (0..side).map(move |next| [first, &[next][..]].concat()))
            .collect()
    })
}

impl Automaton {
    /// The same with one arrow or one verdict changed at random.
    pub(crate) fn mutated(&self, dice: &mut Dice, meter: &Meter) -> Automaton {
        let mut made = Arrows::new(self.numeration, self.tracks.clone(), meter).unwrap();
        let (state, letter) = (dice.usize(..self.states()), dice.usize(..=self.letters));
        for (index, &accepts) in self.accepts.iter().enumerate() {
            made.open_row(accepts != ((index, self.letters) == (state, letter)), 0, meter).unwrap();
            for (place, &to) in self.row(index as u32).iter().enumerate() {
                let is_changed = (index, place) == (state, letter) && (index, place) != (0, 0);
                made.add_arrow(if is_changed { dice.u32(..self.states() as u32) } else { to });
            }
        }
        let numerals =
            Automaton::constant((self.numeration, self.tracks.clone()), true, meter).unwrap();
        made.minimal(meter).unwrap().and(&numerals, meter).unwrap()
    }
}

fn random_set(numeration: Numeration, tracks: &[Var], dice: &mut Dice, meter: &Meter) -> Automaton {
    let (states, seed) = (dice.u64(2..6), dice.u64(..));
    let roll = |state: u64, digits: &[u8]| {
        Dice::with_seed(
            digits.iter().fold(seed ^ state, |all, &it| all.wrapping_mul(31) + u64::from(it) % 7),
        )
        .u64(..)
    };
    let step = |&state: &u64, digits: &[u8]| match state == 0 && digits.iter().all(|&it| it == 0) {
        true => Some(0),
        false => Some(roll(state, digits) % (states + 1)).filter(|&to| to < states),
    };
    Automaton::explore(
        (numeration, tracks.to_vec()),
        0,
        step,
        |&state| roll(state, &[]) % 2 == 0,
        meter,
    )
    .unwrap()
}

#[test]
fn operations_on_sets_are_those_on_their_members() {
    let (meter, dice) = (&meter(), &mut Dice::with_seed(1));
    for numeration in NUMERATIONS.into_iter().cycle().take(60) {
        let [one, other] =
            [[0, 1], [1, 2]].map(|tracks| random_set(numeration, &tracks, dice, meter));
        let (in_one, in_other) = (one.membership(), other.membership());
        let ways: [fn(bool, bool) -> bool; 5] =
            [|a, b| a && b, |a, b| a || b, |a, b| a && !b, |a, b| a != b, |a, b| a == b];
        for keep in ways {
            let made = one.combined(&other, keep, meter).unwrap();
            let holds = made.membership();
            for tuple in tuples(3, 9) {
                assert_eq!(
                    holds(&tuple),
                    keep(in_one(&tuple[..2]), in_other(&tuple[1..])),
                    "{numeration}"
                );
            }
            // It accepts nothing that is no numeral, and so is equal to whatever has its members.
            assert!(
                made.complement(meter).unwrap().complement(meter).unwrap() == made,
                "{numeration}"
            );
        }
        let (turned, rest) = (
            one.renamed(&[7, 3], meter).unwrap().membership(),
            one.complement(meter).unwrap().membership(),
        );
        for tuple in tuples(2, 20) {
            assert_eq!(
                (turned(&[tuple[1], tuple[0]]), !rest(&tuple)),
                (in_one(&tuple), in_one(&tuple))
            );
        }
        let shadow = one.hiding(&[1], meter).unwrap().membership();
        for first in 0..12 {
            // A few states need only a few more digits to find a partner.
            let completion = one.completions(&[first], 1, meter).unwrap().pop();
            assert!(completion.iter().all(|second| in_one(&[first, second[0]])));
            assert_eq!(shadow(&[first]), completion.is_some(), "{numeration}");
            assert!(shadow(&[first]) || (0..2000).all(|second| !in_one(&[first, second])));
        }
    }
}

#[test]
fn members_are_counted_and_listed_in_order() {
    let (meter, dice) = (&meter(), &mut Dice::with_seed(2));
    for numeration in NUMERATIONS.into_iter().cycle().take(40) {
        let (set, side) = (random_set(numeration, &[0, 1], dice, meter), dice.i128(1..30));
        let inside = Expr::all(Expr::variables(2).iter().map(|it| it.below(&side.into())));
        let decider = &mut Decider::new(numeration, meter);
        let boxed = set.and(&decider.set(&inside, 2).unwrap(), meter).unwrap();
        let expected: Vec<_> =
            tuples(2, side).into_iter().filter(|it| set.membership()(it)).collect();
        let keep = |all: &mut Vec<Vec<i128>>, tuple: &[i128]| {
            all.push(tuple.to_vec());
            Ok(Continue(()))
        };
        let (mut in_order, mut by_length) = (Vec::new(), Vec::new());
        assert!(
            boxed.each_in_order(&mut |it| keep(&mut in_order, it), meter).unwrap().is_continue()
        );
        assert!(
            boxed.each_by_length(&mut |it| keep(&mut by_length, it), meter).unwrap().is_continue()
        );
        by_length.sort();
        assert_eq!((&in_order, &by_length), (&expected, &expected));
        assert_eq!(boxed.count(meter).unwrap(), Some(expected.len() as u128));
        assert_eq!(boxed.least(meter).unwrap().as_ref(), expected.first());
        let gap = Expr::variable(0) - Expr::variable(1) - 3;
        let greatest = expected
            .iter()
            .map(|it| it[0] - it[1] - 3)
            .max()
            .map_or(Greatest::Nothing, Greatest::Is);
        assert!(decider.greatest(&gap, &boxed.holds(&Expr::variables(2))).unwrap() == greatest);
        let all = decider.set(&true.into(), 1).unwrap();
        assert_eq!((all.count(meter).unwrap(), all.greatest(meter).unwrap()), (None, None));
        assert!(
            all.each_by_length(
                &mut |it| Ok(if it[0] < 50 { Continue(()) } else { Break(()) }),
                meter
            )
            .unwrap()
            .is_break()
        );
    }
}

type Meaning = std::rc::Rc<dyn Fn(&[i128]) -> i128>;

/// A term, and what it should mean, worked out apart from the constructors' own folding.
fn random_term(numeration: Numeration, depth: u32, dice: &mut Dice) -> (Expr, Meaning) {
    fn meaning(of: impl Fn(&[i128]) -> i128 + 'static) -> Meaning {
        std::rc::Rc::new(of)
    }
    if depth == 0 {
        let (name, constant) =
            (dice.usize(..3), dice.i128(-4..9) * if dice.u8(..8) == 0 { 50 } else { 1 });
        return match name {
            2 => (constant.into(), meaning(move |_| constant)),
            _ => (Expr::variable(name as Var), meaning(move |at| at[name])),
        };
    }
    let ((a, f), (b, g)) = (
        random_term(numeration, depth - 1, dice),
        random_term(numeration, dice.u32(..depth), dice),
    );
    let (k, binary) = (dice.i128(2..5), numeration == Numeration::BINARY);
    match dice.u8(..17) {
        0 => (a + b, meaning(move |at| f(at) + g(at))),
        1 => (a.times(1 - k), meaning(move |at| f(at) * (1 - k))),
        2 => (a.quotient(k), meaning(move |at| f(at).div_euclid(k))),
        3 => (a.remainder(k), meaning(move |at| f(at).rem_euclid(k))),
        4 => (a.absolute(), meaning(move |at| f(at).abs())),
        5 => (
            Expr::extreme(k == 2, vec![a, b]),
            meaning(move |at| if k == 2 { f(at).max(g(at)) } else { f(at).min(g(at)) }),
        ),
        6 => (
            a.below(&b).choose(b, k.into()),
            meaning(move |at| if f(at) < g(at) { g(at) } else { k }),
        ),
        7 => (
            Expr::any([a.truth(), b.equals(&k.into())]),
            meaning(move |at| (f(at) != 0 || g(at) == k).into()),
        ),
        8 => (
            a.at_most(&b).and(&!b.truth()),
            meaning(move |at| (f(at) <= g(at) && g(at) == 0).into()),
        ),
        9 if binary => (a.bitwise(Bitwise::Xor, &b), meaning(move |at| f(at) ^ g(at))),
        10 if binary => (a.bitwise(Bitwise::And, &b), meaning(move |at| f(at) & g(at))),
        11 if binary => (a.bitwise(Bitwise::Or, &b), meaning(move |at| f(at) | g(at))),
        12 if binary => (
            (a.tally(Tally::Ones) + 1).remainder(k),
            meaning(move |at| (i128::from(f(at).abs().count_ones()) + 1) % k),
        ),
        13 if binary => {
            let zeros =
                move |at: &[i128]| if f(at) == 0 { 0 } else { i128::from(f(at).trailing_zeros()) };
            (
                a.tally(Tally::TrailingZeros).below(&k.into()),
                meaning(move |at| (zeros(at) < k).into()),
            )
        }
        14 if binary => (
            a.tally(Tally::TrailingZeros).power_of_two().unwrap(),
            meaning(move |at| f(at) & -f(at)),
        ),
        9..=12 if numeration == Numeration::FIBONACCI => {
            (a.phi(), meaning(move |at| (f(at) as f64 * 1.618_033_988_749_895).floor() as i128))
        }
        _ => (a - b, meaning(move |at| f(at) - g(at))),
    }
}

#[test]
fn random_statements_hold_where_arithmetic_says() {
    let (meter, dice, mut decided) = (&meter(), &mut Dice::with_seed(3), 0);
    for numeration in [0, 0, 1, 0, 2, 1, 3].map(|it| NUMERATIONS[it]).into_iter().cycle().take(500)
    {
        let ((a, f), (b, g)) = (random_term(numeration, 2, dice), random_term(numeration, 1, dice));
        let is_equation = dice.bool();
        let statement = if is_equation { a.equals(&b) } else { a.at_most(&b) };
        let holds = |at: &[i128]| if is_equation { f(at) == g(at) } else { f(at) <= g(at) };
        let some =
            statement.and(&Expr::variable(1).at_most(&(Expr::variable(0) + 2))).for_some(&[1]);
        let decide = || {
            Ok([
                Decider::new(numeration, meter).set(&statement, 2)?,
                Decider::new(numeration, meter).set(&!some, 1)?,
            ])
        };
        let Some([set, none]) = meter.attempt(1_000_000, decide).unwrap() else { continue };
        let (in_set, in_none) = (set.membership(), none.membership());
        for at in tuples(2, 14)
            .into_iter()
            .chain((0..40).map(|_| vec![dice.i128(0..3000), dice.i128(0..3000)]))
        {
            assert_eq!(
                (in_set(&at), a.value(&|name| at[name as usize])),
                (holds(&at), Some(f(&at))),
                "{numeration} {at:?}"
            );
        }
        assert!((0..40).all(
            |first| in_none(&[first]) != (0..=first + 2).any(|second| holds(&[first, second]))
        ));
        decided += 1;
    }
    assert!(decided > 450, "{decided}");
}

#[test]
fn a_large_constant_costs_only_its_digits() {
    for numeration in NUMERATIONS {
        let (meter, [n, m]) = (&meter(), [0, 1].map(Expr::variable));
        let far =
            (n.times(2) + 5).equals(&(m + 10i128.pow(30))).and(&n.remainder(3).equals(&2.into()));
        let set = Decider::new(numeration, meter).set(&far, 2).unwrap();
        let first = (10i128.pow(30) / 2 - 2..).find(|n| n % 3 == 2).unwrap();
        assert_eq!(set.least(meter).unwrap(), Some(vec![first, 2 * first + 5 - 10i128.pow(30)]));
    }
}

#[test]
fn a_set_is_learnt_from_a_large_enough_sample() {
    let (meter, dice) = (&meter(), &mut Dice::with_seed(4));
    for numeration in [Numeration::BINARY, Numeration::FIBONACCI].into_iter().cycle().take(20) {
        let (set, mut sample) =
            (random_set(numeration, &[0], dice, meter), Sample::new(1, 1 << 14, meter));
        let holds = set.membership();
        (0..1 << 14).filter(|&it| holds(&[it.into()])).for_each(|it| sample.add(&[it]).unwrap());
        assert!(sample.learnt(numeration, meter).unwrap() == Some(set), "{numeration}");
    }
    let (mut sample, holds) =
        (Sample::new(2, 64, meter), |a: i128, b: i128| a < 3 || (a + 2 * b) % 7 == 1);
    tuples(2, 64)
        .iter()
        .filter(|it| holds(it[0], it[1]))
        .for_each(|it| sample.add(&[it[0] as u64, it[1] as u64]).unwrap());
    let repeating = sample.repeating(meter).unwrap().unwrap().membership();
    assert!(tuples(2, 150).iter().all(|it| repeating(it) == holds(it[0], it[1])));
}
