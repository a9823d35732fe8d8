//! The two conditions reject every set but the right one.

use super::{Arena, FIRST_CHOICE, Ground, Move, Place, Start};
use crate::budget::Budget;
use crate::budget::meter::Meter;
use crate::dice::Dice;
use crate::logic::{Bitwise, Decider, Expr, Numeration};

type Steps<'a> = &'a [&'a [i128]];

/// The game in which a move takes any multiple of one of `lines`, or one of `jumps`.
fn game(lines: Steps, jumps: Steps, is_misere: bool, decider: &mut Decider) -> Ground {
    let numbers = Expr::variables(lines.iter().chain(jumps).next().unwrap().len());
    let taking = |steps: &[i128], times: Expr| {
        let arguments: Vec<Expr> = numbers
            .iter()
            .zip(steps)
            .map(|(number, &step)| number.clone() - times.times(step))
            .collect();
        let guard =
            Expr::all(arguments.iter().map(|it| Expr::from(0).at_most(it)).chain([times.truth()]));
        Move { choices: vec![FIRST_CHOICE], guard, to: 0, arguments }
    };
    let moves = lines
        .iter()
        .map(|it| taking(it, Expr::variable(FIRST_CHOICE)))
        .chain(jumps.iter().map(|it| taking(it, 1.into())));
    let place = Place {
        arity: numbers.len(),
        moves: moves.collect(),
        won: false.into(),
        lost: false.into(),
    };
    let start = Start { place: 0, condition: true.into(), arguments: numbers.clone() };
    Ground::new(Arena { places: vec![place], is_misere, heaps: 0 }, &[start], decider).unwrap()
}

#[test]
fn every_mutation_that_changes_a_proved_set_is_rejected_and_found_out() {
    let (meter, dice, [a, b]) =
        (&Meter::new(Budget::new()), &mut Dice::with_seed(5), [0, 1].map(Expr::variable));
    let is = |term: &Expr, value: i128| term.equals(&value.into());
    let wythoff = Expr::extreme(false, vec![a.clone(), b.clone()])
        .equals(&(a.clone() - b.clone()).absolute().phi());
    let misere_nim = is(&a.bitwise(Bitwise::Xor, &b), 0)
        .equals(&Expr::from(1).below(&Expr::extreme(true, vec![a.clone(), b.clone()])));
    let misere_nim = misere_nim.and(&Expr::any([a.equals(&b), is(&(a.clone() + b.clone()), 1)]));
    let sevens = Expr::any([0, 2].map(|rest| is(&a.remainder(7), rest)));
    let cases: [(Numeration, Steps, Steps, bool, Expr); 4] = [
        (Numeration::BINARY, &[], &[&[1], &[3], &[4]], false, sevens.clone()),
        (Numeration::Base(3), &[], &[&[1], &[3], &[4]], false, sevens),
        (Numeration::FIBONACCI, &[&[1, 0], &[0, 1], &[1, 1]], &[], false, wythoff),
        (Numeration::BINARY, &[&[1, 0], &[0, 1]], &[], true, misere_nim),
    ];
    for (numeration, lines, jumps, is_misere, losing) in cases {
        let decider = &mut Decider::new(numeration, meter);
        let ground = game(lines, jumps, is_misere, decider);
        let right = decider.set(&losing, ground.arena.places[0].arity).unwrap();
        assert!(
            ground.test(std::slice::from_ref(&right), decider).unwrap().is_some(),
            "{numeration}"
        );
        let mut changed = 0;
        for guess in
            (0..120).map(|_| [right.mutated(dice, meter)]).filter(|guess| guess[0] != right)
        {
            assert!(ground.test(&guess, decider).unwrap().is_none());
            if let Some(flaw) = meter.attempt(300_000, || ground.flaw(&guess, meter)).unwrap() {
                let numbers = flaw.unwrap().numbers;
                assert_ne!(guess[0].membership()(&numbers), right.membership()(&numbers));
                changed += 1;
            }
        }
        assert!(changed > 40, "{changed}");
    }
}

#[test]
fn a_set_that_meets_the_conditions_is_no_theorem_unless_play_ends() {
    let meter = &Meter::new(Budget::new());
    let decider = &mut Decider::new(Numeration::BINARY, meter);
    let even = [decider.set(&!Expr::variable(0).remainder(2).truth(), 1).unwrap()];
    for (jumps, ends) in [(&[&[1i128][..]][..], true), (&[&[-1]], false), (&[&[1], &[-1]], false)] {
        assert_eq!(game(&[], jumps, false, decider).test(&even, decider).unwrap().is_some(), ends);
    }
}
