//! Tables, counts, sums and checks over families.

use std::ops::ControlFlow::{self, Break, Continue};

use fastrand::Rng;
use grundy::{
    Budget, Check, Claim, ErrorKind, Outcome, Pattern, PeriodStatus, Play, Row, Show, Solver,
    TableFormat, TableOptions, TableWriter,
};

use crate::BOTH_PLAYS;
use crate::rules::{with_folder, with_rules};

pub fn table(
    solver: &mut Solver,
    family: &str,
    options: impl Into<TableOptions>,
) -> (Vec<Row>, Option<Pattern>) {
    let (family, mut rows) = (solver.family(family).unwrap(), Vec::new());
    let end = solver.table(&family, options, |row| -> ControlFlow<()> {
        rows.push(row.clone());
        Continue(())
    });
    (rows, end.unwrap().continue_value().unwrap())
}

fn nimbers(solver: &mut Solver, family: &str) -> Vec<u64> {
    table(solver, family, Play::Normal).0.iter().map(|row| row.nimber.unwrap()).collect()
}

fn only_losing(play: Play) -> TableOptions {
    TableOptions::new(play).show(Show::Outcome).only(Outcome::P)
}

fn losing(solver: &mut Solver, family: &str, play: Play) -> Vec<u64> {
    table(solver, family, only_losing(play)).0.iter().map(|row| row.at.values()[0] as u64).collect()
}

fn check(solver: &mut Solver, family: &str, claim: Claim, play: Play) -> Check {
    let family = solver.family(family).unwrap();
    solver.check(&family, claim, play).unwrap()
}

fn count(solver: &mut Solver, family: &str) -> [u128; 2] {
    let family = solver.family(family).unwrap();
    let counts = solver.count(&family, Play::Normal).unwrap();
    [counts.of(Outcome::P), counts.of(Outcome::N)]
}

pub fn written(family: &str, options: impl Into<TableOptions>, format: TableFormat) -> String {
    written_by(&mut Solver::new(), family, options, format)
}

pub fn written_by(
    solver: &mut Solver,
    family: &str,
    options: impl Into<TableOptions>,
    format: TableFormat,
) -> String {
    let options = options.into();
    let mut writer = TableWriter::new(format, &solver.family(family).unwrap(), &options).unwrap();
    let ((rows, pattern), mut out) = (table(solver, family, options), String::new());
    rows.iter().for_each(|row| writer.row(row, &mut out).unwrap());
    writer.finish(pattern.as_ref(), &mut out);
    out
}

fn oeis(number: &str) -> Vec<u64> {
    let mut lines = include_str!("../data/rule-sequences.tsv").lines();
    let terms = lines.find(|line| line.starts_with(number)).unwrap().rsplit('\t').next().unwrap();
    terms.split(',').map(|term| term.parse().unwrap()).collect()
}

#[test]
fn sequences_match_the_oeis() {
    let solver = &mut with_folder();
    for (number, game) in [("A014586", "square"), ("A014587", "factorial")] {
        let terms = oeis(number);
        assert_eq!(nimbers(solver, &format!("{game}(n) for n in 0..{}", terms.len() - 1)), terms);
    }
    for (number, game) in [("A030193", "square"), ("A025043", "prime")] {
        let terms = oeis(number);
        let family = format!("{game}(n) for n in 0..{}", terms.last().unwrap());
        assert_eq!(losing(solver, &family, Play::Normal), terms);
    }
    let firsts = oeis("A297963");
    let values = nimbers(solver, &format!("square(n) for n in 0..{}", firsts.last().unwrap()));
    let first_with = |nimber| values.iter().position(|&value| value == nimber).unwrap() as u64;
    assert_eq!((0..firsts.len() as u64).map(first_with).collect::<Vec<_>>(), firsts);
}

/// The first two figures are in the statements of Project Euler's problems 310 and 260.
#[test]
fn contest_counts_and_sums_are_right() {
    let solver = &mut with_folder();
    assert_eq!(
        count(solver, "square(a,b,c) for a in 0..29 for b in a..29 for c in b..29")[0],
        1160
    );
    let family =
        solver.family("three(x,y,z) for x in 0..100 for y in x..100 for z in y..100").unwrap();
    assert_eq!(solver.sum(&family, "x + y + z", only_losing(Play::Normal)).unwrap(), 173895);

    // Far too many to list. Burnside's lemma turns ordered triples into sorted ones.
    let values = nimbers(solver, "square(n) for n in 0..20000");
    let mut often = [0u128; 128];
    values.iter().for_each(|&value| often[value as usize] += 1);
    let ordered: u128 = (0..128 * 128)
        .map(|i| often[i / 128] * often[i % 128] * often[(i / 128) ^ (i % 128)])
        .sum();
    let unordered = (ordered + 3 * often[0] * values.len() as u128 + 2 * often[0]) / 6;
    let all = "square(a,b,c) for a in 0..20000 for b in 0..20000 for c in 0..20000";
    assert_eq!(count(solver, all)[0], ordered);
    assert_eq!(count(solver, &format!("{all} if a <= b <= c"))[0], unordered);
}

#[test]
fn counts_from_frequencies_equal_counts_of_rows() {
    let (solver, mut rng) = (&mut with_folder(), Rng::with_seed(1));
    for _ in 0..300 {
        let mut pick = |choices: &[&'static str]| *rng.choice(choices).unwrap();
        let family = format!(
            "{} for a in {} for b in {} for c in {} if {}",
            pick(&[
                "nim(a,b,c)",
                "square(a,2*b) + kayles(c) + *3",
                "rook(a,2) + *(c) + nim(c,1)",
                "moore[2](a,b,c)",
                "nim(a+b,c)",
                "fib(a,b) + nim(c)"
            ]),
            pick(&["0..6", "2..7", "3..2", "[1,5]"]),
            pick(&["0..6", "a..7", "a+1..6", "0..a", "0..a-1", "a+2..8", "a..a"]),
            pick(&["1..5", "b..9", "b+1..7", "0..b-1", "a..6", "8..9"]),
            pick(&[
                "1",
                "1",
                "1",
                "0",
                "a % 2",
                "a < b",
                "1 <= a <= b < c <= 5",
                "c > b and b != 3",
                "a >= c",
                "a != b"
            ]),
        );
        let (rows, _) = table(solver, &family, Play::Normal);
        let listed = [Outcome::P, Outcome::N]
            .map(|o| rows.iter().filter(|row| row.outcome == o).count() as u128);
        assert_eq!(count(solver, &family), listed, "{family}");
    }
}

#[test]
fn textbook_conjectures_hold() {
    let solver = &mut with_folder();
    for (family, claim) in [
        ("powers(n) for n in 0..500", Claim::PPositions("n % 3 == 0")),
        (
            "boxes(a,b) for a in 1..30 for b in 1..30",
            Claim::PPositions("a % 2 == 1 and b % 2 == 1"),
        ),
        ("fib(n) for n in 0..60", Claim::Nimber("nimber(fibonacci(n))")),
        ("fib(n,c) for n in 0..40 for c in 0..20", Claim::Nimber("nimber(fibonacci(n,c))")),
        ("split(n) + pins(n) for n in 0..99", Claim::Nimber("nimber(grundy(n) + kayles(n))")),
        ("lasker(n) for n in 1..300", Claim::Nimber("n + [-1, 0, 0, 1][n % 4]")),
        ("aliquot(n) for n in 1..600", Claim::Nimber("popcount(n xor n - 1) - 1")),
        ("atleasthalf(n) for n in 0..99", Claim::Nimber("len([k for k in 0..9 if n >> k])")),
        ("turtle(n) for n in 0..40", Claim::Nimber("2*n + 1 - popcount(n) % 2")),
        (
            "coins(a,b,c) for a in 0..9 for b in a+1..9 for c in b+1..9",
            Claim::PPositions("a == c - b - 1"),
        ),
    ] {
        let check = check(solver, family, claim, Play::Normal);
        assert!(check.holds && check.to_string().contains("no proof"), "{family}: {check}");
    }
    assert_eq!(
        losing(solver, "atmosthalf(n) for n in 0..100", Play::Misere),
        [1, 3, 7, 15, 31, 63]
    );
}

#[test]
fn counterexamples_come_first_and_give_their_reason() {
    let solver = &mut with_rules("spin(n) -> spin(n)");
    let pairs = "nim(a,b) for a in 0..4 for b in 0..4";
    for (family, claim, play, at, reason) in [
        (
            pairs,
            Claim::PPositions("(a + b) % 2 == 0"),
            Play::Normal,
            &[0, 2][..],
            "calls both nim(0,2) and nim(0,0) P, but nim(0,2) moves to nim(0,0)",
        ),
        (
            pairs,
            Claim::PPositions("a + b == 0"),
            Play::Normal,
            &[1, 1],
            "calls nim(1,1) N, but every move",
        ),
        (pairs, Claim::PPositions("0"), Play::Normal, &[0, 0], "it has no move"),
        (pairs, Claim::PPositions("a == b"), Play::Misere, &[0, 0], "in misère play that wins"),
        (
            pairs,
            Claim::Nimber("a + b"),
            Play::Normal,
            &[1, 1],
            "gives 2 for nim(1,1), but its nimber is 0: its moves lead to the nimbers {1}",
        ),
        (
            "nim(n) for n in 3..9",
            Claim::PPositions("1"),
            Play::Normal,
            &[3],
            "it moves to nim(0), which is P",
        ),
        ("spin(n) for n in 1..2", Claim::PPositions("1"), Play::Normal, &[1], "draw"),
        (
            "nim(6 / (3 - n)) for n in 0..9",
            Claim::Nimber("2"),
            Play::Normal,
            &[1],
            "its nimber is 3",
        ),
    ] {
        let check = check(solver, family, claim, play);
        let found = check.counterexample.unwrap();
        assert!(
            !check.holds && found.at.values() == at && found.reason.contains(reason),
            "{found:?}"
        );
    }
    assert_eq!(check(solver, pairs, Claim::Nimber("a + b"), Play::Normal).checked, 7);
}

#[test]
fn patterns_are_proved_only_by_a_theorem() {
    use PeriodStatus::{None as Absent, Observed, Proved};
    let solver = &mut with_folder();
    for (family, status, numbers) in [
        ("kayles(n) for n in 0..100", Proved, Some((12, 71, 0))),
        ("subtraction[1,2](min(n,90)) for n in 0..79", Proved, Some((1, 90, 0))),
        ("subtraction[1,2 if n < 90 else 3](n) for n in 0..79", Observed, Some((3, 0, 0))),
        ("subtraction[1,2](n) + sum(* for i in 90..n) for n in 0..79", Observed, Some((3, 0, 0))),
        ("pins(n) for n in 10**18..10**18 + 9", Proved, Some((12, 71, 0))),
        ("kayles(n + 1) for n in 0..300", Observed, Some((12, 70, 0))),
        ("kayles(n) + nim(1) for n in 50..300", Observed, Some((12, 71, 0))),
        ("lasker(n) for n in 0..99", Observed, Some((4, 1, 4))),
        ("powers(n) for n in 0..99", Proved, Some((3, 0, 0))),
        ("octal[0.f6](n) for n in 0..1800", Observed, Some((43, 604, 32))),
        ("octal[0.f6](n) for n in 0..1950", Absent, None),
        ("square(n) for n in 0..999", Absent, None),
    ] {
        let pattern = table(solver, family, Play::Normal).1.unwrap();
        let found = pattern
            .period
            .map(|period| (period, pattern.preperiod.unwrap(), pattern.saltus.unwrap()));
        assert_eq!((pattern.status, found), (status, numbers), "{family}");
    }
    assert_eq!(table(solver, "kayles(n) for n in 0..99 if n != 5", Play::Normal).1, None);
    assert_eq!(
        table(solver, "subtraction[1,2](n) for n in 0..99", Play::Misere).1.unwrap().status,
        Proved
    );
}

#[test]
fn rows_agree_with_single_questions() {
    let solver = &mut with_rules("spin(n) -> spin(n) if n == 2; spin(n) -> spin(n - 1)");
    for game in ["chomp(2 x n)", "wythoff(n,3)", "kayles(n,2)", "fibonacci(n)", "spin(n)"] {
        for (play, show) in
            BOTH_PLAYS.into_iter().flat_map(|play| [(play, Show::Value), (play, Show::Moves)])
        {
            let options = TableOptions::new(play).show(show).cheap_values(true);
            for row in table(solver, &format!("{game} for n in 1..6"), options).0 {
                let text = game
                    .replace("n)", "N)")
                    .replace("(n", "(N")
                    .replace('N', &row.at.values()[0].to_string());
                let position = solver.parse(&text).unwrap();
                let (solution, value) =
                    (solver.solve(&position, play).unwrap(), solver.value(&position, play).ok());
                assert_eq!(row.outcome, solution.outcome, "{text}");
                assert_eq!(
                    row.winning_moves,
                    (show == Show::Moves).then_some(solution.winning_moves)
                );
                assert_eq!(
                    (row.value, row.misere_nimber),
                    value.map_or((None, None), |v| (v.value, v.misere_nimber)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn rows_stream_and_faults_say_where() {
    let solver = &mut Solver::with_budget(Budget::new().memory(1 << 20));
    let endless = solver.family("nim(n) for n in 5..10**30").unwrap();
    assert_eq!(
        solver.table(&endless, Play::Normal, |row| Break(row.nimber)).unwrap(),
        Break(Some(5))
    );

    let (faulty, mut rows) = (solver.family("nim(2 - n) for n in 0..9").unwrap(), 0);
    let end = solver.table(&faulty, Play::Normal, |_| -> ControlFlow<()> {
        rows += 1;
        Continue(())
    });
    let error = end.unwrap_err();
    assert!(
        rows == 3 && error.message().contains("when n = 3") && error.place().unwrap().column == 5,
        "{error}"
    );

    let error = solver.check(&faulty, Claim::Nimber("2 + m"), Play::Normal).unwrap_err();
    assert_eq!((error.message(), error.place().unwrap().column), ("unknown name `m`", 5));
    let error =
        solver.count(&faulty, TableOptions::new(Play::Normal).only(Outcome::L)).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.hint().unwrap().contains("`P`"));
    assert!(solver.family("nim(n) for n in 0..2 for n in 0..2").is_err());
}

#[test]
fn each_format_has_its_layout() {
    let (sequence, grid) =
        ("subtraction[1,2](n) for n in 1..6", "nim(a,b) for a in 0..1 for b in a..2");
    let text = written(sequence, Play::Normal, TableFormat::Text);
    assert!(
        text.contains(" n | +0 +1 +2\n---+---------\n 0 |     1  2\n 3 |  0  1  2\n 6 |  0\n"),
        "{text}"
    );
    assert!(text.ends_with("period 3 from n = 0 on: proved for every n.\n"), "{text}");
    for (format, part) in [
        (TableFormat::Text, "a \\ b | 0 1 2\n------+------\n    0 | 0 1 2\n    1 |   0 3\n"),
        (
            TableFormat::Markdown,
            "| ---: | ---: | ---: | ---: |\n| 0 | 0 | 1 | 2 |\n| 1 |  | 0 | 3 |\n",
        ),
        (TableFormat::Latex, "\\hline\n0 & 0 & 1 & 2 \\\\\n1 &  & 0 & 3 \\\\\n\\end{tabular}\n"),
        (TableFormat::Csv, "a,b,outcome,value,nimber\n0,0,P,0,0\n0,1,N,*,1\n0,2,N,*2,2\n"),
        (TableFormat::Bfile, "0 0\n1 1\n2 2\n3 0\n4 3\n"),
    ] {
        let text = written(grid, Play::Normal, format);
        assert!(text.contains(part), "{text}");
    }
    assert_eq!(written(sequence, only_losing(Play::Normal), TableFormat::Bfile), "1 3\n2 6\n");
    assert_eq!(
        written("nim(n) for n in 0..1", Play::Misere, TableFormat::Csv),
        "n,outcome,misere_nimber,genus\n0,N,1,0^120\n1,P,0,1^031\n"
    );
    let long = written("nim(n) for n in 1..70000", Play::Normal, TableFormat::Text);
    assert_eq!(long.lines().filter(|line| line.starts_with(' ')).count(), 70001);
}

#[test]
fn the_heat_map_marks_exactly_the_p_positions() {
    let svg = written("wythoff(a,b) for a in 0..7 for b in 0..7", Play::Normal, TableFormat::Svg);
    let red = svg.lines().find(|line| line.starts_with("<path fill=\"#d7301f\"")).unwrap();
    let cell = |(a, b): (u8, u8)| format!("M{a} {}h1v1h-1z", 7 - b);
    let cells = [(4, 7), (3, 5), (7, 4), (5, 3), (1, 2), (2, 1), (0, 0)].map(cell).concat();
    assert!(red.ends_with(&format!("d=\"{cells}\"/>")), "{red}");
}

#[test]
fn users_text_stays_text() {
    let family = r#"token["b&_>c"]("c") for n_1 in 1..2"#;
    for (format, escaped) in [
        (TableFormat::Svg, "b&amp;_&gt;c"),
        (TableFormat::Latex, r"n\_1 &"),
        (TableFormat::Markdown, r"b\&\_\>c"),
    ] {
        assert!(written(family, Play::Normal, format).contains(escaped), "{format:?}");
    }
}
