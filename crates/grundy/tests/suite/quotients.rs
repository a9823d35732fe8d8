//! Misère quotients, as `Solver::quotient` prints them.

use std::collections::{HashMap, HashSet};

use grundy::{
    Budget, ErrorKind, Game, MisereQuotient, Move, Play, QuotientOptions, QuotientStatus, Ruleset,
    Solver, Visit, Visitor,
};

use crate::misere::{CODES, octal_options, rows};
use crate::reference::Reference;

fn quotient(ruleset: &str, options: QuotientOptions) -> MisereQuotient {
    Solver::new().quotient(ruleset, &options).unwrap()
}

/// Multiplies elements using nothing but the printed relations.
struct Printed(Vec<(Powers, Powers)>);

type Powers = [u32; 26];

fn powers(word: &str) -> Powers {
    let mut powers = [0; 26];
    for (at, letter) in word.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_lowercase()) {
        let exponent = word[at + 1..].split(char::is_alphabetic).next().unwrap().strip_prefix('^');
        powers[usize::from(letter - b'a')] = exponent.map_or(1, |digits| digits.parse().unwrap());
    }
    powers
}

impl Printed {
    fn new(quotient: &MisereQuotient) -> Printed {
        let sides = quotient.relations.iter().map(|relation| relation.split_once(" = ").unwrap());
        Printed(sides.map(|(left, right)| (powers(left), powers(right))).collect())
    }

    fn times(&self, a: Powers, b: Powers) -> Powers {
        let mut word: Powers = std::array::from_fn(|i| a[i] + b[i]);
        while let Some((left, right)) =
            self.0.iter().find(|(left, _)| (0..26).all(|i| left[i] <= word[i]))
        {
            word = std::array::from_fn(|i| word[i] - left[i] + right[i]);
        }
        word
    }
}

#[test]
fn published_orders_are_reproduced() {
    let dawsons_kayles = quotient("0.07", QuotientOptions::new().to(33));
    assert_eq!((dawsons_kayles.status, dawsons_kayles.last_heap), (QuotientStatus::Partial, 33));
    for row in rows(include_str!("../data/misere-quotients.tsv")) {
        let (order, p_size) = if row[1] == "all" {
            let whole = quotient(row[0], QuotientOptions::new());
            assert_eq!(whole.status, QuotientStatus::Proved, "{row:?}");
            (whole.order, whole.p_size)
        } else {
            assert_eq!(row[0], "0.07");
            let stage =
                dawsons_kayles.growth.iter().rfind(|stage| stage.heap <= row[1].parse().unwrap());
            stage.map(|stage| (stage.order, stage.p_size)).unwrap()
        };
        assert_eq!(order.to_string(), row[2], "{row:?}");
        assert!(row[3] == "-" || p_size.to_string() == row[3], "{row:?}");
    }
}

#[test]
fn the_printed_presentation_has_the_stated_order_and_predicts_outcomes() {
    let mut rng = fastrand::Rng::with_seed(5);
    for code in CODES {
        let quotient = quotient(code, QuotientOptions::new().to(20).max_order(150));
        let printed = Printed::new(&quotient);
        let (mut elements, mut waiting) = (HashSet::new(), vec![[0; 26]]);
        while let Some(element) = waiting.pop() {
            if elements.insert(element) {
                waiting.extend(
                    quotient.generators.iter().map(|name| printed.times(element, powers(name))),
                );
            }
        }
        assert_eq!(elements.len(), quotient.order, "{code}");

        let lost: HashSet<Powers> = quotient.p_portion.iter().map(|word| powers(word)).collect();
        let mut reference =
            Reference::new(Play::Misere, |heaps: &Vec<u64>| octal_options(code, heaps));
        for _ in 0..100 {
            let (mut heaps, mut room) = (Vec::new(), 20);
            while room > 0 && rng.u8(..8) > 0 {
                heaps.push(rng.u64(1..=quotient.last_heap.min(room)));
                room -= heaps[heaps.len() - 1];
            }
            heaps.sort_unstable();
            let factors = heaps.iter().map(|&heap| powers(&quotient.pretending[heap as usize]));
            let product = factors.fold([0; 26], |product, factor| printed.times(product, factor));
            assert_eq!(
                lost.contains(&product),
                !reference.label(&heaps).mover_wins(),
                "{code} {heaps:?}"
            );
        }
    }
}

#[test]
fn a_growing_quotient_stops_with_the_last_heap_completed() {
    let capped = quotient("0.07", QuotientOptions::new().max_order(200));
    assert_eq!((capped.status, capped.last_heap, capped.order), (QuotientStatus::Partial, 29, 176));
    assert!(capped.stopped.unwrap().message().ends_with("the last heap completed was 29"));

    let mut cramped = Solver::with_budget(Budget::new().memory(300_000));
    let stopped = cramped.quotient("0.07", &QuotientOptions::new()).unwrap();
    assert_eq!(stopped.stopped.as_ref().map(|error| error.kind()), Some(ErrorKind::Limit));
    let asked = quotient("0.07", QuotientOptions::new().to(stopped.last_heap));
    assert_eq!((stopped.presentation, stopped.pretending), (asked.presentation, asked.pretending));
}

/// Kayles, with no hint that it is a code. With `strays`, a heap can also grow.
struct Pins {
    strays: bool,
}

impl Ruleset for Pins {
    type Position = u64;

    fn name(&self) -> &str {
        "pins"
    }

    fn moves(&self, &row: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        if self.strays && row == 3 {
            return visit(Move::to(&4));
        }
        let rests =
            (row.saturating_sub(2)..row).flat_map(|rest| (0..=rest).map(move |a| [a, rest - a]));
        rests.into_iter().try_for_each(|parts| visit(Move::to_sum(&parts)))
    }

    fn heap(&self, _: &u64, size: u64) -> Option<u64> {
        Some(size)
    }
}

#[test]
fn any_game_on_shrinking_heaps_has_partial_quotients() {
    let answers: HashMap<bool, _> = HashMap::from([false, true].map(|strays| {
        let mut solver = Solver::new();
        solver
            .register(&Game::new(Pins { strays }), "pins(3)", |sizes| sizes.first().copied())
            .unwrap();
        (strays, solver.quotient("pins", &QuotientOptions::new().to(30)))
    }));
    let (pins, kayles) =
        (answers[&false].as_ref().unwrap(), quotient("kayles", QuotientOptions::new().to(30)));
    assert_eq!((pins.order, &pins.pretending), (40, &kayles.pretending));
    assert_eq!(answers[&true].as_ref().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_counter_has_the_quotient_of_its_distance_to_the_target() {
    let [reach, subtraction] =
        ["reach[100,4]", "subtraction[1..4]"].map(|game| quotient(game, QuotientOptions::new()));
    assert_eq!(
        (reach.order, reach.period, reach.pretending),
        (10, Some(5), subtraction.pretending)
    );
}
