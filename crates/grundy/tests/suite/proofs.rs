//! `prove`, against published theorems and against the search.

use std::time::Duration;

use fastrand::Rng;
use grundy::ProofStatus::{Observed, Proved, Refuted, Unknown};
use grundy::{Budget, Claim, ErrorKind, Outcome, Play, Proof, ProveOptions, Solver};

use crate::BOTH_PLAYS;
use crate::rules::with_rules;

pub const BOXES: &str = include_str!("../../../../games/boxes.game");

fn find(rules: &str, family: &str, play: Play) -> Proof {
    with_rules(rules).prove(family, play).unwrap_or_else(|error| panic!("{rules}: {error}"))
}

fn settle(rules: &str, family: &str, claim: Claim) -> Proof {
    with_rules(rules).prove(family, ProveOptions::new(Play::Normal).claim(claim)).unwrap()
}

/// Checks each formula of a proof by search, on a family with ranges.
fn assert_borne_out(rules: &str, boxed: &str, proof: &Proof) {
    let solver = &mut with_rules(rules);
    let family = solver.family(boxed).unwrap();
    let claims = proof.formula.iter().map(|it| Claim::PPositions(it));
    let claims = claims.chain(proof.nimber_formula.iter().map(|it| Claim::Nimber(it)));
    for claim in claims
        .chain(proof.outcome_formulas.iter().map(|(outcome, it)| Claim::Outcome(*outcome, it)))
    {
        let check = solver.check(&family, claim, proof.play).unwrap();
        assert!(check.holds && check.checked > 0, "{rules}: {claim:?}: {check}");
    }
}

fn boxed(position: &str, side: u64) -> String {
    let names = position[position.find('(').unwrap() + 1..position.len() - 1].split(',');
    names.fold(position.into(), |family, name| format!("{family} for {name} in 0..{side}"))
}

#[test]
fn known_theorems_are_found_unaided_with_their_least_automata() {
    for line in include_str!("../data/provable.tsv").lines().skip(2) {
        let [rules, play, numeration, states] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let position = &rules[..=rules.find(')').unwrap()];
        let proof = find(rules, position, play.parse().unwrap());
        let automaton = proof.automaton.as_ref().unwrap_or_else(|| panic!("{rules}: {proof}"));
        assert_eq!(
            (proof.status, &*automaton.numeration, automaton.states),
            (Proved, numeration, states.parse().unwrap()),
            "{rules}"
        );
        assert!(proof.formula.is_some() || proof.drawing.is_some(), "{rules}");
        assert_borne_out(
            rules,
            &boxed(position, [2000, 70, 18][position.matches(',').count()]),
            &proof,
        );
    }
}

#[test]
fn classroom_games_get_their_classroom_rules() {
    let proof = find(BOXES, "boxes(a,b) if a > 0 and b > 0", Play::Normal);
    assert_eq!(
        proof.summary,
        "The player to move loses exactly when a and b are both odd. Proved for all sizes."
    );
    assert_eq!(
        proof.strategy.iter().map(|it| &*it.to).collect::<Vec<_>>(),
        ["boxes(1, a - 1)", "boxes(1, b - 1)"]
    );
    for (family, formula) in [
        ("nim(a,b,c)", "a xor b xor c == 0"),
        ("wythoff(a,b)", "min(a, b) == phi(abs(a - b))"),
        ("reach[100,10](n)", "n % 11 == 1"),
        ("chomp(a,b)", "a == b + 1"),
        ("staircase(a,b,c)", "a == c"),
        ("subtraction[1,3,4](n)", "n % 7 in [0, 2]"),
        ("nim(n, 3, 5)", "n == 6"),
    ] {
        assert_eq!(find("", family, Play::Normal).formula.as_deref(), Some(formula), "{family}");
    }
    assert!(
        find("", "fibonacci(n)", Play::Normal).summary.contains("n is 0 or a Fibonacci number")
    );
    let rules =
        "g(a,b) -> g(a-k,b) for k in 1..a; g(a,b) -> g(a,b-k) for k in 1..b; g(a,b) -> g(a-1,b-1)";
    assert_eq!(
        find(rules, "g(a,b)", Play::Normal).nimber_formula.as_deref(),
        Some("(a + b) % 3 + 3*((a / 3) xor (b / 3))")
    );
}

#[test]
fn other_numerations_are_tried() {
    let thirds = "g(n) -> g(n - 1); g(n) -> g(n / 3) if n > 0";
    let pell = "g(a,b) -> g(a-k,b) for k in 1..a; g(a,b) -> g(a,b-k) for k in 1..b
        g(a,b) -> g(a-k,b-l) for k in 1..a for l in max(1,k-1)..k+1";
    for (rules, family, numeration) in [(thirds, "g(n)", "base 3"), (pell, "g(a,b)", "Pell")] {
        assert_eq!(find(rules, family, Play::Normal).automaton.unwrap().numeration, numeration);
    }
}

/// The rules that state a built-in game have its nimbers and misère nimbers, sum by sum.
#[test]
fn built_in_games_are_stated_rightly() {
    for (position, clauses) in [
        ("nim(a,b)", ""),
        ("*(a) + rook(b,3)", ""),
        ("wythoff(a,b)", ""),
        ("fibonacci(a,b)", ""),
        ("fibonacci(a) + nim(b)", ""),
        ("moore[2](a,b,3)", ""),
        ("staircase(2,a,b)", ""),
        ("chomp(a,b,2) + nim(1)", " if a >= b >= 2"),
        ("chomp(4,4,a) + nim(b)", " if a <= 4"),
        ("reach[9,4](a) + nim(b)", ""),
        ("subtraction[2,5..6](a) + nim(b)", ""),
        ("octal[0.2103](a) + nim(b)", ""),
    ] {
        for play in BOTH_PLAYS {
            let (solver, family) =
                (&mut Solver::new(), format!("{position} for a in 0..9 for b in 0..9{clauses}"));
            let rows = crate::tables::table(solver, &family, play).0;
            let lost: Vec<_> = rows
                .iter()
                .filter(|row| row.outcome == Outcome::P)
                .map(|row| format!("({}, {})", row.at.values()[0], row.at.values()[1]))
                .collect();
            let claim = format!("(a, b) in [{}]", lost.join(", "));
            let proof = solver
                .prove(&family, ProveOptions::new(play).claim(Claim::PPositions(&claim)))
                .unwrap();
            assert_eq!(proof.status, Proved, "{family} {play:?}: {proof}");
        }
    }
}

#[test]
fn every_kind_of_rule_on_numbers_is_read() {
    for (rules, position, side) in [
        (
            "g(n) -> h(n - 1, 1); h(n, m) -> g(n - k) for k in 1..m + 1; h(n, 1) -> nim(n - 5) if n % 2",
            "g(n)",
            200,
        ),
        ("g(n, p) -> g(n - k, p) for k in [1, 3, 4]; g(n, 1) -> g(n, 0) if n > 0", "g(n,p)", 40),
        (
            "unordered g; g(a, ...r) -> g(a - k, ...r) for k in 1..2 if a >= r[0]; g(a, a, b) -> g(a - 1, a - 1, b)",
            "g(a,b,c)",
            14,
        ),
        ("g(a, ...r) -> g(k, ...r) for k in 1..a - 1; g(a, ...r) -> g(...r)", "g(a,b,c)", 12),
        (
            "half(n) = n / 2; STEPS = [2, 3]; g(n) -> g(m) for k in STEPS where m = n - k if half(m) % 3 != 1",
            "g(n)",
            300,
        ),
        ("g(a, b) -> g(a + x, b + y) for (x, y) in [(-2, 1), (1, -2), (-1, -1)]", "g(a,b)", 40),
        (
            "g(n) -> g(n - k*k) for k in 1..3 if gcd(n, 6) > 1 or k == 2; g(n) -> 0 if n in 5..7",
            "g(n)",
            300,
        ),
        (
            "g(n) -> g(n - k) for k in -3..3 if k > 0 and not any(n == 10*j + k for j in 1..n)",
            "g(n)",
            200,
        ),
        ("g(n) -> g(n - [1, 2, 5][n % 3]); g(n) -> g(n - 1 - popcount(n) % 2)", "g(n)", 300),
        ("g(n) -> g(n + k) for k in 1..6; g(n) is lost if n > 31", "g(n)", 60),
        ("g(n, t) -> g(n + k, t) for k in 1..3; g(n, t) is won if n >= t", "g(n,t)", 30),
        (
            "left g(n) -> g(n - k) for k in [1, 4]; right g(n) -> g(n - k) for k in [2, 3]",
            "g(n)",
            40,
        ),
        (
            "left g(a, b) -> g(a - 1, b); right g(a, b) -> g(a, b - 2); g(a, b) -> -g(b - 1, a) if a == b",
            "g(a,b)",
            9,
        ),
    ] {
        for play in BOTH_PLAYS {
            let proof = find(rules, position, play);
            assert_eq!(proof.status, Proved, "{rules} {play:?}: {proof}");
            assert_borne_out(rules, &boxed(position, side), &proof);
        }
    }
}

#[test]
fn random_rules_that_are_proved_agree_with_the_search() {
    let (rng, mut with_formula) = (&mut Rng::with_seed(19), 0);
    for _ in 0..24 {
        let mut rule = || {
            let after = rng
                .choice([
                    "a - k, b",
                    "a, b - k",
                    "a - k, b - k",
                    "a - 2*k, b + k",
                    "b - k, a",
                    "a - k, b % 2",
                ])
                .unwrap();
            let range = rng.choice(["[1]", "[2]", "[1, 3]", "1..2", "1..a"]).unwrap();
            let condition =
                rng.choice(["", "", " if a >= b", " if (a - b) % 2", " if k != b"]).unwrap();
            format!("g(a, b) -> g({after}) for k in {range}{condition}")
        };
        let (rules, play) = ([rule(), rule()].join("; "), BOTH_PLAYS[rng.usize(..2)]);
        // Little memory cuts the search short where there is no theorem.
        let solver = &mut Solver::with_budget(Budget::new().memory(1 << 21));
        solver.add_rules([&*rules]).unwrap();
        let proof = solver.prove("g(a,b) if b <= 4", play).unwrap();
        assert_borne_out(&rules, "g(a,b) for a in 0..150 for b in 0..4", &proof);
        with_formula += usize::from(proof.status == Proved && proof.formula.is_some());
    }
    assert!(with_formula >= 16, "{with_formula}");
}

#[test]
fn a_false_claim_gets_its_least_counterexample_however_far_out() {
    let at =
        |proof: Proof| (proof.status, proof.counterexample.map(|found| found.at.values().to_vec()));
    let (far, powers) = (10i128.pow(12), include_str!("../../../../games/powers.game"));
    let exception = "g(n) -> g(n - 1); g(n) -> g(n - 2) if n == 10**12";
    for (rules, family, claim, expected) in [
        (exception, "g(n)", Claim::PPositions("n % 2 == 0"), vec![far]),
        (exception, "g(n) if n > 5", Claim::Outcome(Outcome::N, "n % 2 or n < 5"), vec![far]),
        (exception, "g(2*m)", Claim::Nimber("0"), vec![far / 2]),
        (powers, "powers(n)", Claim::Nimber("n % 3 + (n > 10**15)"), vec![far * 1000 + 1]),
        (powers, "powers(n)", Claim::Nimber("n % 3 - 1"), vec![0]),
        (
            "",
            "nim(a,b)",
            Claim::PPositions("a == b or (a, b) in [(9, 2), (7, 10**12)]"),
            vec![7, far],
        ),
        ("", "wythoff(a,b)", Claim::PPositions("a xor b == 0"), vec![1, 1]),
        (
            "g(n) -> g(n - 1); g(n) -> g(n - 2) if n == 2**100",
            "g(n)",
            Claim::PPositions("n % 2 == 0"),
            vec![1 << 100],
        ),
        (
            "left g(n) -> g(n - k) for k in 1..n if k < 2; right g(n) -> g(n - 1)",
            "g(n)",
            Claim::PPositions("n % 2 == 0 and n != 10**12"),
            vec![far],
        ),
        ("", "kayles(n)", Claim::Nimber("n % 4"), vec![4]),
    ] {
        assert_eq!(
            at(settle(rules, family, claim)),
            (Refuted, Some(expected)),
            "{family} {claim:?}"
        );
    }
    assert_eq!(settle(powers, "powers(n)", Claim::Nimber("n % 3")).status, Proved);
    assert_eq!(
        settle(exception, "g(n) for n in 0..999", Claim::PPositions("n % 2 == 0")).status,
        Proved
    );
    let past = "n % 2 == (n >= 10**12) and n != 10**12 - 1";
    assert_eq!(settle(exception, "g(n)", Claim::PPositions(past)).status, Proved);
}

#[test]
fn play_that_may_not_end_proves_nothing() {
    for rules in [
        "g(n) -> g(n + 1)",
        "g(n) -> g(n - 1); g(n) -> g(n + 1) if n == 10**12 + 1",
        "g(n) -> g(n - 1); g(5) -> g(6)",
    ] {
        let proof = settle(rules, "g(n)", Claim::PPositions("n % 2 == 0"));
        assert!(
            matches!(proof.status, Observed | Unknown)
                && proof.obstacle.unwrap().contains("never end"),
            "{rules}"
        );
    }
    for (rules, position, measure) in [
        (
            "g(a, b) -> g(a - 1, k) for k in 0..9*b; g(a, b) -> g(a, b - 1)",
            "g(a,b)",
            "lowers a, or else keeps that and lowers a + b",
        ),
        ("g(n) -> g(n + 1) if n < 10**15", "g(n)", "lowers 1000000000000000 - n"),
    ] {
        let claim = if position == "g(n)" {
            "n >= 10**15 or n % 2 == 0"
        } else {
            "a % 2 == 0 and b % 2 == 0"
        };
        let proof = settle(rules, position, Claim::PPositions(claim));
        assert!(proof.ends_because.iter().any(|it| it.contains(measure)), "{proof}");
    }
}

#[test]
fn outside_the_decidable_part_a_formula_is_only_observed() {
    let euclid = include_str!("../../../../games/euclid.game");
    for (rules, position, side, piece) in [
        (euclid, "euclid(a,b)", 60, "`b/a`"),
        ("g(n) -> g(n - d) for d in divisors(n) if d < n", "g(n + 1)", 0, "`divisors`"),
        ("g(n) -> g(a) + g(n - a) for a in 1..n - 1", "g(n)", 99, "leaves a sum"),
        ("g(n) -> g(n - 1) if isprime(n) or n > 0", "g(n)", 99, "`isprime(n)`"),
    ] {
        let proof = find(rules, position, Play::Normal);
        assert_eq!((proof.status, &proof.automaton), (Observed, &None), "{proof}");
        assert!(
            proof.obstacle.as_ref().unwrap().contains(piece) && proof.range.is_some(),
            "{proof}"
        );
        if side > 0 {
            assert_borne_out(rules, &boxed(position, side), &proof);
        }
    }
    let square = find(include_str!("../../../../games/square.game"), "square(n)", Play::Normal);
    assert_eq!((square.status, square.formula), (Unknown, None));
}

#[test]
fn faults_are_errors_and_limits_leave_the_answer_unknown() {
    let claiming = |text| ProveOptions::new(Play::Normal).claim(Claim::PPositions(text));
    for (rules, family, claim, cause) in [
        ("", "nim(n)", "m == 0", "unknown name `m`"),
        ("", "nim(n)", "ctz(n) > 70", "`ctz` of 0"),
        ("", "rook(n)", "1", "two coordinates"),
        ("", "nim(n", "1", "never closed"),
        ("g(n) -> g(n - 1) if ctz(n - 7) < 99", "g(n)", "n % 2 == 0", "`ctz` of 0"),
    ] {
        let error = with_rules(rules).prove(family, claiming(claim)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Input
                && error.message().contains(cause)
                && error.place().is_some(),
            "{error}"
        );
    }
    let far_fault =
        settle("g(n) -> g(n - 1) if ctz(n - 10**12) < 99", "g(n)", Claim::PPositions("n % 2 == 0"));
    assert_eq!(far_fault.status, Observed);
    for budget in [Budget::new().memory(20_000), Budget::new().timeout(Duration::ZERO)] {
        let proof = Solver::with_budget(budget).prove("wythoff(a,b)", Play::Misere).unwrap();
        assert!(
            proof.status == Unknown && proof.obstacle.iter().any(|it| it.contains("limit")),
            "{proof}"
        );
    }
}

#[test]
fn a_proof_is_written_out_with_its_three_parts() {
    let options = ProveOptions::new(Play::Normal).explain(true).smtlib(true);
    let proof = with_rules(BOXES).prove("boxes(a,b) if a > 0 and b > 0", options.clone()).unwrap();
    let steps = &proof.explanation.as_ref().unwrap().steps;
    assert_eq!(
        steps.iter().map(|it| it.topic).collect::<Vec<_>>(),
        ["claim", "descent", "end", "keep", "restore", "induction", "method"]
    );
    let row: Vec<&str> =
        steps[3].table.as_ref().unwrap().rows[0].iter().map(|it| &*it.text).collect();
    assert_eq!(row, ["(1,1)", "(0,1), (1,0)"]);
    assert!(
        proof.to_latex().contains(r"\begin{tabular}") && proof.to_markdown().contains("| (1,1) |")
    );
    assert!(proof.smtlib.unwrap().ends_with("(check-sat)"));
    let golden = Solver::new().prove("wythoff(a,b)", options).unwrap();
    assert_eq!(
        (golden.smtlib, golden.automaton.unwrap().to_dot().matches("circle").count()),
        (None, 7)
    );
}
