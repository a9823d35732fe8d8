//! What is written under, around and in a table is true of it, and LaTeX sets values as mathematics.

use grundy::{Outcome, Play, Show, SolveOptions, Solver, TableFormat, TableOptions};

use crate::rules::with_rules;
use crate::tables::{table, written, written_by};

/// Heaps 2, 5, 8, ... are `inf{0,1}`, and `stuck(1)` is a draw.
const CYCLES: &str = "spin(n) -> spin(n) if n % 3 == 2; spin(n) -> spin(n - k) for k in 1..2
    stuck(1) -> stuck(1); stuck(2) -> stuck(0)";

fn last_line(family: &str, options: impl Into<TableOptions>) -> String {
    let text = written_by(&mut with_rules(CYCLES), family, options, TableFormat::Text);
    text.lines().last().unwrap().to_owned()
}

#[test]
fn a_pattern_describes_what_is_shown() {
    let (normal, misere) = (|| TableOptions::new(Play::Normal), || TableOptions::new(Play::Misere));
    let (octal, spin) = ("octal[0.123](n) for n in 0..60", "spin(n) for n in 0..20");
    let genus = || misere().spell_genus(true);
    for (family, options, start) in [
        (octal, genus(), "The genera have period 5 from n = 5 on"),
        (octal, misere(), "The misère nimbers have period 5 from n = 4 on"),
        (octal, genus().only(Outcome::P), "The outcomes have period 5"),
        (spin, normal(), "The values have period 3 from n = 0 on"),
        (spin, misere(), "The entries have period 3 from n = 2 on"),
        ("{n|-n} for n in 0..20", normal(), "No period shows in the values up to n = 20."),
        ("{n|-n} for n in 0..20", normal().show(Show::Outcome), "The outcomes have period 1"),
        ("^(n % 3 + 2) for n in 0..20", normal(), "The values have period 3 from n = 0 on"),
        (
            "kayles(n) for n in 0..9",
            normal().show(Show::Outcome),
            "The nimbers have period 12 from n = 71 on, so the outcomes repeat: proved",
        ),
    ] {
        let line = last_line(family, options);
        assert!(line.starts_with(start), "{family}: {line}");
    }
    let picture = written("{n|-n} for n in 0..20", Play::Normal, TableFormat::Svg);
    assert!(picture.contains("The outcomes have period 1"), "{picture}");
}

#[test]
fn no_pattern_comes_from_a_few_rows_or_none() {
    let outcomes = || TableOptions::new(Play::Normal).show(Show::Outcome);
    assert_eq!(last_line("chomp(3 x n) for n in 2..4", outcomes()), " 0 |        N  N  N");
    let solver = &mut Solver::new();
    let alike_at_the_end = table(solver, "*([5,0,7,1,1,1][n]) for n in 0..5", Play::Normal).1;
    assert_eq!(alike_at_the_end.unwrap().period, None);
    assert_eq!(table(solver, "kayles(n) for n in 1..99", outcomes().only(Outcome::P)).1, None);
    assert_eq!(solver.period("0.6", &grundy::PeriodOptions::new().to(2)).unwrap().period, None);
}

/// For each dot of a scatter plot from left to right, the label that is level with it.
fn plotted(family: &str, options: impl Into<TableOptions>) -> Vec<String> {
    let svg = written_by(&mut with_rules(CYCLES), family, options, TableFormat::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let with =
        |name, value| document.descendants().filter(move |n| n.attribute(name) == Some(value));
    let mut dots: Vec<(u32, f64)> = with("stroke-linecap", "round")
        .flat_map(|path| path.attribute("d").unwrap().split('M').skip(1))
        .map(|dot| dot.trim_end_matches("h0.01").split_once(' ').unwrap())
        .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
        .collect();
    dots.sort_by_key(|dot| dot.0);
    let label = |(_, y): (u32, f64)| {
        let height = |text: &roxmltree::Node| text.attribute("y").unwrap().parse::<f64>().unwrap();
        let level = with("text-anchor", "end").find(|text| (height(text) - 4.0 - y).abs() < 1.0);
        level.unwrap().text().unwrap().to_owned()
    };
    dots.into_iter().map(label).collect()
}

#[test]
fn a_plot_gives_no_nimber_to_a_position_that_has_none() {
    assert_eq!(plotted("spin(n) for n in 0..3", Play::Normal), ["0", "1", "inf", "0"]);
    assert_eq!(plotted("stuck(n) for n in 0..2", Play::Normal), ["0", "inf", "1"]);
    assert_eq!(plotted("stuck(n) for n in 0..2", Play::Misere), ["1", "none", "0"]);
    let outcomes = TableOptions::new(Play::Normal).show(Show::Outcome);
    assert_eq!(plotted("stuck(n) for n in 0..2", outcomes), ["P", "D", "N"]);
    assert_eq!(plotted("n for n in -1..1", Play::Normal), ["R", "P", "L"]);

    let family = "spin(a) + *(b) for a in 0..2 for b in [0, 2**24 + 1]";
    let map = written_by(&mut with_rules(CYCLES), family, Play::Normal, TableFormat::Svg);
    assert!(map.contains("N, with no nimber") && map.contains("up to nimber 16777217"), "{map}");
}

#[test]
fn the_indices_of_a_b_file_are_consecutive() {
    let all = || TableOptions::new(Play::Normal);
    for (family, options, lines) in [
        ("kayles(n) for n in 0..8 if n % 2 == 0", all(), "0 0\n1 2\n2 1\n3 3\n4 1\n"),
        ("nim(n) for n in 2..7 if isprime(n)", all(), "0 2\n1 3\n2 5\n3 7\n"),
        ("nim(n) for n in [3, 2]", all(), "0 3\n1 2\n"),
        ("nim(n % 2) for n in 0..4", all().only(Outcome::N), "0 1\n1 1\n"),
        ("nim(n) for n in 0..8 if n > 6", all(), "7 7\n8 8\n"),
    ] {
        assert_eq!(written(family, options, TableFormat::Bfile), lines, "{family}");
    }
}

fn explained(position: &str, play: Play) -> String {
    let mut solver = Solver::new();
    let position = solver.parse(position).unwrap();
    solver.solve(&position, SolveOptions::new(play).explain(true)).unwrap().to_latex()
}

#[test]
fn latex_sets_values_as_mathematics() {
    for (value, set) in [
        ("^", r"{\uparrow}"),
        ("-1/2vv*3", r"-\frac{1}{2}{\Downarrow}{\ast}3"),
        ("1^3", r"1{\uparrow}3"),
        ("v[2]*", r"{\downarrow}_{[2]}{\ast}"),
        ("^<2>", r"{\uparrow}^{2}"),
        ("+-1", r"{\pm}1"),
        ("{3|1}", r"\{3\mid 1\}"),
        ("1Tiny(2)", r"1\mathrm{Tiny}(2)"),
    ] {
        let table = written(&format!("{value} for n in 0..0"), Play::Normal, TableFormat::Latex);
        assert!(table.contains(&format!("& ${set}$ \\\\")), "{table}");
        let mut solver = Solver::new();
        let position = solver.parse(value).unwrap();
        let picture = solver.picture(&position, None).unwrap().to_tikz();
        let thermograph = solver.thermograph(&position).unwrap().to_tikz();
        for latex in [explained(&format!("{value} + 2 - 2"), Play::Normal), picture, thermograph] {
            assert!(latex.contains(&format!("${set}$")) && !latex.contains("circum"), "{latex}");
        }
    }
    let genus = TableOptions::new(Play::Misere).spell_genus(true);
    assert!(written("nim(n) for n in 0..0", genus, TableFormat::Latex).contains("$0^{120}$"));
    assert!(explained("kayles(4) + nim(2)", Play::Misere).contains("$1^{031}$"));
}

#[test]
fn latex_keeps_names_as_text_and_says_what_they_need() {
    let stalk = explained(r#"hackenbush("0-v1 green,v1-v2 blue")"#, Play::Normal);
    assert!(stalk.contains("  v1 & ") && stalk.contains(r"${\uparrow}{\ast}$"), "{stalk}");
    let beside_a_value = explained(r#"token["v1>v2"]("v1") + 1/2"#, Play::Normal);
    assert!(beside_a_value.contains("part 1: to v2") && !beside_a_value.contains("downarrow"));

    let greek = explained(r#"token["ά>Ω"]("ά")"#, Play::Normal);
    assert!(greek.is_ascii() && greek.contains(r"$\acute{\alpha}$"), "{greek}");
    assert!(greek.contains(r"\item to $\Omega$") && !greek.contains("LuaLaTeX"), "{greek}");
    assert!(
        explained(r#"token["東>b"]("東")"#, Play::Normal).starts_with("% A name here needs Lua")
    );
    let table = written("nim(東) for 東 in 0..1", Play::Normal, TableFormat::Latex);
    assert_eq!(table.matches("LuaLaTeX").count(), 1, "{table}");
}
