//! Canonical forms against the definition of equality.

use super::forms::{Form, Forms, STAR, ZERO};
use super::search::Outcomes;
use crate::budget::Budget;
use crate::budget::meter::Meter;

/// Conway counts 1, 2, 3, 5, 22 and 4171780 games born by days 0 to 5.
#[test]
fn the_forms_born_by_each_day_are_as_many_as_conway_counted() {
    let meter = Meter::new(Budget::new());
    let (mut forms, mut born) = (Forms::new(&meter), vec![ZERO]);
    for count in [2, 3, 5, 22] {
        let subset = |bits: u32| born.iter().zip(0..).filter(move |(_, at)| bits >> at & 1 == 1);
        let mut next: Vec<Form> = (0..1 << born.len())
            .map(|bits| forms.with_options(&mut subset(bits).map(|(&f, _)| f).collect(), &meter))
            .map(Result::unwrap)
            .collect();
        next.sort_unstable();
        next.dedup();
        assert_eq!(next.len(), count);
        born = next;
    }
}

#[test]
fn the_endgame_proviso_keeps_a_lost_game_apart_from_zero() {
    let meter = Meter::new(Budget::new());
    let mut forms = Forms::new(&meter);
    let two = forms.nim_heap(2, &meter).unwrap();
    assert_eq!(forms.with_options(&mut vec![STAR], &meter).unwrap(), ZERO);
    assert_eq!(forms.with_options(&mut vec![STAR, two], &meter).unwrap(), ZERO);
    let to_two = forms.with_options(&mut vec![two], &meter).unwrap();
    assert_eq!(forms.genus(to_two).to_string(), "0^02");
    assert_eq!(forms.add(STAR, two, &meter).unwrap(), forms.nim_heap(3, &meter).unwrap());
    assert_ne!(forms.add(two, two, &meter).unwrap(), ZERO);
}

#[test]
fn sums_of_forms_have_the_outcomes_of_the_unsimplified_games() {
    fn lost(
        games: &[Vec<usize>],
        sum: [usize; 3],
        memo: &mut hashbrown::HashMap<[usize; 3], bool>,
    ) -> bool {
        if let Some(&known) = memo.get(&sum) {
            return known;
        }
        let mut options =
            (0..3).flat_map(|at| games[sum[at]].iter().map(move |&to| (at, to))).peekable();
        let result = options.peek().is_some()
            && options.all(|(at, to)| {
                let mut after = sum;
                after[at] = to;
                !lost(games, after, memo)
            });
        *memo.entry(sum).or_insert(result)
    }
    let (meter, mut rng) = (Meter::new(Budget::new()), fastrand::Rng::with_seed(7));
    let (mut forms, mut outcomes) = (Forms::new(&meter), Outcomes::new(&meter));
    for _ in 0..60 {
        let games: Vec<Vec<usize>> =
            (0..14).map(|game| (0..game).filter(|_| rng.u8(..5) < 2).collect()).collect();
        let (mut simplified, mut memo) = (Vec::new(), hashbrown::HashMap::new());
        for options in &games {
            let mut options = options.iter().map(|&option| simplified[option]).collect();
            simplified.push(forms.with_options(&mut options, &meter).unwrap());
        }
        for _ in 0..30 {
            let sum = [(); 3].map(|()| rng.usize(..games.len()));
            let (terms, expected) =
                (sum.map(|game| simplified[game]), lost(&games, sum, &mut memo));
            assert_eq!(
                outcomes.is_lost(&terms, &forms, &meter).unwrap(),
                expected,
                "{games:?} {sum:?}"
            );
            let total =
                terms.iter().fold(ZERO, |total, &term| forms.add(total, term, &meter).unwrap());
            assert_eq!(forms.misere_nimber(total) == 0, expected, "{games:?} {sum:?}");
        }
    }
}

/// Each theory, made to answer sums that are small enough for plain search.
mod routes {
    use super::super::{HeapSum, Simplified, Tames, simplified};
    use crate::budget::Budget;
    use crate::budget::meter::Meter;
    use crate::engine::options::moves_where;
    use crate::engine::plan::{Strategy, Turn, genus};
    use crate::engine::sums;
    use crate::position::{Component, ErasedMove};
    use crate::ruleset::context::{Context, Store};
    use crate::{Player, Solver};

    fn check(sum: &[Component], theory: &dyn Strategy, lost: bool, text: &str, cx: &mut Context) {
        assert_eq!(lost, !sums::wins_misere(sum, cx).unwrap(), "{text}");
        let (mut found, mut expected) = (Vec::new(), Vec::new());
        theory
            .winning_moves(
                Turn { components: sum, mover: Player::Left },
                cx,
                &mut |index, option| {
                    found.push((index, option.label()));
                    Ok(())
                },
            )
            .unwrap();
        for index in 0..sum.len() {
            let wins = |parts: &[Component], cx: &mut Context| {
                let after = [&sum[..index], parts, &sum[index + 1..]].concat();
                Ok(!sums::wins_misere(&after, cx)?)
            };
            moves_where(&sum[index], cx, wins, &mut |option: &dyn ErasedMove| {
                expected.push((index, option.label()));
                Ok(())
            })
            .unwrap();
        }
        assert_eq!(found, expected, "{text}");
    }

    #[test]
    fn every_theory_agrees_with_plain_search() {
        let (meter, mut store) = (Meter::new(Budget::new()), Store::default());
        let (cx, mut rng) = (&mut Context::new(&meter, &mut store), fastrand::Rng::with_seed(3));
        let (mut solver, mut tame_sums, mut heap_sums) = (Solver::new(), 0, 0);
        let others = [
            "nim(2)",
            "nim(1,19)",
            "rook(2,2)",
            "rook(1,1)",
            "wythoff(2,3)",
            "kayles(5)",
            "subtraction[2,5](23)",
        ];
        for _ in 0..400 {
            let digits: String = (0..rng.usize(1..=3)).map(|_| rng.digit(9)).collect();
            let heaps: Vec<String> =
                (0..rng.usize(1..=3)).map(|_| rng.u8(1..=9).to_string()).collect();
            let mut text =
                format!("octal[{}.{digits}]({})", [0, 0, 0, 4][rng.usize(..4)], heaps.join(","));
            text.extend(
                others.get(rng.usize(..2 * others.len())).map(|other| format!(" + {other}")),
            );
            let position = solver.parse(&text).unwrap();
            let sum = position.components();

            let forms = Simplified::of(sum, cx).unwrap();
            let (lost, by_forms) =
                (forms.is_lost(cx).unwrap(), simplified::genus(sum, cx).unwrap());
            check(sum, &forms, lost, &text, cx);
            assert_eq!(genus(sum, cx).unwrap(), by_forms, "{text}");
            if let Ok(tames) = Tames::of(sum, cx) {
                assert_eq!(tames.genus(), by_forms, "{text}");
                check(sum, &tames, lost, &text, cx);
                tame_sums += 1;
            }
            if let Some(mut heaps) = HeapSum::of(sum).unwrap()
                && heaps.cover(1 << 17, cx).unwrap()
            {
                check(sum, &heaps, heaps.is_lost(cx).unwrap(), &text, cx);
                if let Some(by_quotient) = heaps.genus(sum, 1 << 18, cx).unwrap() {
                    assert_eq!(by_quotient, by_forms, "{text}");
                    heap_sums += 1;
                }
            }
        }
        assert!(tame_sums > 100 && heap_sums > 100, "{tame_sums} {heap_sums}");
    }
}
