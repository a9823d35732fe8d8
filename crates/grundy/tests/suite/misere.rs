//! Misère sums and genus.

use std::collections::BTreeSet;

use grundy::{Budget, ErrorKind, Method, Outcome, Play, Solver};

use crate::reference::Reference;
use crate::{destinations, solve};

/// Tame games and wild ones, with finite and infinite quotients.
pub const CODES: [&str; 36] = [
    "0.77",
    "0.07",
    "0.137",
    "0.123",
    "0.75",
    "0.33",
    "0.3333",
    "0.15",
    "0.115",
    "0.114",
    "0.152",
    "0.26",
    "0.312",
    "0.3102",
    "0.34",
    "0.351",
    "0.357",
    "0.4",
    "0.44",
    "0.512",
    "0.52",
    "0.53",
    "0.54",
    "0.56",
    "0.57",
    "0.6",
    "0.644",
    "0.71",
    "0.72",
    "4.7",
    "4.07",
    "4.3",
    "0.3f",
    "0.8",
    "0.1b",
    "0.0330003",
];

/// The fields of a data file's rows.
pub fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

/// The options of some sorted heaps, straight from the digits of a code.
pub fn octal_options(code: &str, heaps: &[u64]) -> Vec<Vec<u64>> {
    let mut options = BTreeSet::new();
    for (index, &heap) in heaps.iter().enumerate() {
        for (digit, rest) in
            code.chars().filter_map(|digit| digit.to_digit(16)).zip((0..=heap).rev())
        {
            for (a, b) in (0..=rest / 3).flat_map(|a| (a..=(rest - a) / 2).map(move |b| (a, b))) {
                let parts: Vec<u64> =
                    [a, b, rest - a - b].into_iter().filter(|&part| part > 0).collect();
                if digit >> parts.len() & 1 == 1 {
                    let mut option = [&heaps[..index], &parts, &heaps[index + 1..]].concat();
                    option.sort_unstable();
                    options.insert(option);
                }
            }
        }
    }
    options.into_iter().collect()
}

/// The sorted heaps in the text of a position of one game.
fn heaps_of(position: &str) -> Vec<u64> {
    let sizes = position.rsplit('(').next().unwrap().trim_end_matches(')').split(',');
    let mut heaps: Vec<u64> =
        sizes.map(|size| size.parse().unwrap()).filter(|&size| size > 0).collect();
    heaps.sort_unstable();
    heaps
}

fn genus(text: &str) -> String {
    let mut solver = Solver::new();
    let position = solver.parse(text).unwrap();
    solver.value(&position, Play::Misere).unwrap().genus.unwrap()
}

/// The first exponents of a genus, with the abbreviations for Nim heaps and tame games written out.
fn exponents(genus: &str) -> Vec<u8> {
    let mut digits: Vec<u8> = match genus {
        "0" => b"120".to_vec(),
        "1" => b"031".to_vec(),
        _ => genus.rsplit('^').next().unwrap().into(),
    };
    while digits.len() < 8 {
        digits.push(digits[digits.len() - 1] ^ 2);
    }
    digits
}

#[test]
fn published_genera_are_reproduced() {
    let mut solver = Solver::new();
    for row in rows(include_str!("../data/misere-genus.tsv")) {
        let game = if row[0] == "grundy" { row[0].into() } else { format!("octal[{}]", row[0]) };
        let position = solver.parse(&format!("{game}({})", row[1])).unwrap();
        let value = solver.value(&position, Play::Misere).unwrap();
        let genus = value.genus.unwrap();
        assert_eq!((value.nimber, value.value), (None, None));
        assert_eq!(value.misere_nimber, row[3].parse().ok(), "{row:?}");
        assert_eq!(genus.split('^').next(), Some(row[2]), "{row:?}");
        assert_eq!(exponents(&genus), exponents(row[4]), "{row:?}");
    }
}

#[test]
fn sums_of_heaps_agree_with_the_reference_solver() {
    let mut rng = fastrand::Rng::with_seed(9);
    for code in CODES {
        let mut solver = Solver::new();
        let mut reference =
            Reference::new(Play::Misere, |heaps: &Vec<u64>| octal_options(code, heaps));
        let small =
            (0..7).flat_map(|a| (a..7).flat_map(move |b| (b..7).map(move |c| vec![a, b, c])));
        let random: Vec<_> =
            (0..12).map(|_| vec![rng.u64(..16), rng.u64(..7), rng.u64(..4)]).collect();
        for sizes in random.into_iter().chain(small) {
            let text = format!("octal[{code}]({},{},{})", sizes[0], sizes[1], sizes[2]);
            let (position, heaps) = (solver.parse(&text).unwrap(), heaps_of(&text));
            let solution = solver.solve(&position, Play::Misere).unwrap();
            let label = reference.label(&heaps);
            assert_eq!(solution.outcome, Outcome::from_mover_wins(label.mover_wins()), "{text}");
            let found: BTreeSet<_> =
                destinations(&solution).iter().map(|to| heaps_of(to)).collect();
            assert_eq!(found, reference.winning_options(&heaps).into_iter().collect(), "{text}");
            assert!(solution.winning_moves_complete && solution.nimber.is_none(), "{text}");
            assert_eq!(
                solver.value(&position, Play::Misere).unwrap().misere_nimber,
                Some(label.mex),
                "{text}"
            );
        }
    }
}

/// Sibert and Conway's solution: misère Kayles has the outcome of normal Kayles, but for these sums.
fn kayles_is_lost(heaps: &[u64], nimber: u64) -> bool {
    let count = |sizes: &[u64]| heaps.iter().filter(|heap| sizes.contains(heap)).count();
    let made_of = |groups: &[(&[u64], usize)]| {
        groups.iter().map(|(sizes, _)| count(sizes)).sum::<usize>() == heaps.len()
            && groups.iter().all(|(sizes, parity)| count(sizes) % 2 == *parity)
    };
    let exception = made_of(&[(&[5], 0), (&[4, 1], 0)])
        || made_of(&[(&[17, 12, 9], 0), (&[20, 4, 1], 0)])
        || (count(&[25]) == 1 && made_of(&[(&[25], 1), (&[17, 12, 9], 0), (&[20, 4, 1], 1)]))
        || made_of(&[(&[5], 1), (&[4, 1], 1)])
        || made_of(&[(&[5], 0), (&[4, 1], 1)])
        || made_of(&[(&[9], 1), (&[4, 1], 0)])
        || (count(&[12]) == 1 && made_of(&[(&[12], 1), (&[4, 1], 0)]))
        || made_of(&[(&[17, 12, 9], 0), (&[20, 4, 1], 1)])
        || (count(&[25]) == 1 && made_of(&[(&[25], 1), (&[9], 1), (&[4, 1], 1)]));
    (nimber == 0) != exception
}

#[test]
fn kayles_of_any_size_agrees_with_sibert_and_conway() {
    let (mut solver, mut rng) = (Solver::new(), fastrand::Rng::with_seed(2));
    for count in [1, 2, 3, 4, 5, 6].repeat(300) {
        let size = |_| {
            if rng.u8(..8) == 0 {
                rng.u64(1..)
            } else {
                [1, 4, 5, 9, 12, 17, 20, 25][rng.usize(..8)]
            }
        };
        let heaps: Vec<u64> = (0..count).map(size).collect();
        let position = solver.parse(&format!("kayles(...{heaps:?})")).unwrap();
        let nimber = solver.value(&position, Play::Normal).unwrap().nimber.unwrap();
        let outcome = solver
            .solve(&position, grundy::SolveOptions::new(Play::Misere).max_moves(0))
            .unwrap()
            .outcome;
        assert_eq!(outcome == Outcome::P, kayles_is_lost(&heaps, nimber), "{heaps:?}");
    }
}

#[test]
fn winning_moves_of_large_heaps_are_exactly_the_moves_that_leave_lost_sums() {
    let mut solver = Solver::new();
    for text in [
        "kayles(200)",
        "kayles(411,25,12)",
        "octal[0.15](333,5)",
        "octal[0.75](90,2)",
        "octal[4.7](77,5)",
    ] {
        let position = solver.parse(text).unwrap();
        let mut expected = Vec::new();
        for (listed, after) in solver.moves(&position, usize::MAX).unwrap() {
            let options = grundy::SolveOptions::new(Play::Misere).max_moves(0);
            expected.extend(
                listed.to.filter(|_| solver.solve(&after, options).unwrap().outcome == Outcome::P),
            );
        }
        expected.sort();
        assert_eq!(
            destinations(&solver.solve(&position, Play::Misere).unwrap()),
            expected,
            "{text}"
        );
    }
    let huge = solve("kayles(10**9, 1000, 77, 25, 12)", Play::Misere);
    assert_eq!((huge.outcome, huge.method), (Outcome::N, Method::Period));
    for to in destinations(&huge).iter().step_by(50) {
        let after = solver.parse(to).unwrap();
        assert_eq!(solver.solve(&after, Play::Misere).unwrap().outcome, Outcome::P, "{to}");
    }
}

#[test]
fn tame_games_answer_at_any_size() {
    assert_eq!(
        genus("nim(10**18)"),
        "1000000000000000000^(1000000000000000000,1000000000000000002)"
    );
    assert_eq!(genus("nim(1,1,1)"), "1^031");
    assert_eq!(genus("rook(10**18,10**18)"), "0^02");
    assert_eq!(genus("subtraction[1,2,3](10**18)"), "0^120");
    assert_eq!(genus("reach[10**18,10](7)"), "5^57");
    let mixed = solve("rook(10**18,10**18 + 1) + kayles(4)", Play::Misere);
    assert_eq!(mixed.outcome, Outcome::P);
    let last_large = solve("rook(10**18,1) + kayles(4)", Play::Misere);
    assert_eq!(destinations(&last_large), ["rook(1,1) + kayles(4)"]);
}

#[test]
fn a_huge_nim_heap_beside_a_wild_game_moves_to_its_misere_nimber() {
    let solution = solve("nim(10**18) + kayles(25)", Play::Misere);
    assert_eq!(destinations(&solution), ["nim(7) + kayles(25)"]);
}

#[test]
fn one_games_quotient_is_not_used_beside_another_game() {
    let mut solver = Solver::with_budget(Budget::new().memory(50 << 20));
    let kayles = solver.parse("kayles(10**9)").unwrap();
    solver.solve(&kayles, Play::Misere).unwrap();
    let mixed = solver.parse("kayles(10**9) + dawson(9)").unwrap();
    assert_eq!(solver.solve(&mixed, Play::Misere).unwrap_err().kind(), ErrorKind::Limit);
}
