//! An independent proof of each quotient, by the verification theorem of Plambeck and Siegel.

use std::collections::{BTreeSet, HashSet};

use super::{Builder, Element, HeapFilter, IDENTITY, Quotient, moves_passing};
use crate::Solver;
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::position::Component;
use crate::ruleset::context::{Context, Store};

/// The element of a position, and the elements of its options.
type Transition = (Element, BTreeSet<Element>);

fn transition(quotient: &Quotient, like: &Component, size: u64, cx: &mut Context) -> Transition {
    let mut options = BTreeSet::new();
    let passes = &mut |left: &[u64]| {
        options.insert(quotient.product(IDENTITY, left));
        Ok(false)
    };
    let (heap, filter) = (like.heap(size).unwrap(), &mut HeapFilter { passes, period: None });
    moves_passing(&heap, size, filter, cx, &mut |_| Ok(())).unwrap();
    (quotient.element(size), options)
}

/// Checks the definition of a P-position at every transition that any sum of the heaps has.
fn verify(quotient: &Quotient, heaps: &BTreeSet<Transition>, code: &str) {
    let monoid = &quotient.monoid;
    let (mut seen, mut waiting) = (HashSet::new(), vec![(IDENTITY, BTreeSet::new())]);
    while let Some((element, options)) = waiting.pop() {
        let lost = !options.is_empty() && !options.iter().any(|&option| monoid.is_lost(option));
        assert_eq!(monoid.is_lost(element), lost, "{code}");
        for (heap, moves) in heaps {
            let elsewhere = options.iter().map(|&option| monoid.times(option, *heap));
            let here = moves.iter().map(|&option| monoid.times(element, option));
            let sum: Transition = (monoid.times(element, *heap), elsewhere.chain(here).collect());
            waiting.extend(seen.insert(sum.clone()).then_some(sum));
        }
    }
    let elements = || 0..monoid.order() as Element;
    let outcomes = |x| elements().map(|y| monoid.is_lost(monoid.times(x, y))).collect::<Vec<_>>();
    assert_eq!(elements().map(outcomes).collect::<HashSet<_>>().len(), monoid.order(), "{code}");
}

#[test]
fn quotients_hold_for_all_sums_and_periods_hold_beyond_their_proofs() {
    let (meter, mut store) = (Meter::new(Budget::new()), Store::default());
    let (cx, mut rng) = (&mut Context::new(&meter, &mut store), fastrand::Rng::with_seed(11));
    let (mut proved, mut stopped) = (0, 0);
    for base in [4, 8, 16].repeat(50) {
        let digits: String = (0..rng.usize(1..=4)).map(|_| rng.digit(base)).collect();
        let code = format!("octal[{}.{digits}](0)", [0, 0, 0, 4][rng.usize(..4)]);
        let like = Solver::new().parse(&code).unwrap().components()[0].clone();
        let mut builder = Builder::new(&like, 0, 22, &meter).unwrap();
        stopped += usize::from(builder.reach(60, cx).is_err());
        let quotient = &builder.quotient;
        proved += usize::from(quotient.period.is_some());
        let last = quotient.last_heap() * if quotient.period.is_some() { 3 } else { 1 };
        let heaps = (0..=last).map(|size| transition(quotient, &like, size, cx)).collect();
        verify(quotient, &heaps, &code);
    }
    assert!(proved > 30 && stopped > 30, "{proved} {stopped}");
}
