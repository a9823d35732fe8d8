//! The published values of partizan games.

use grundy::{Play, Solver};

/// Rows of Toads and Frogs that may have more positions are left to `scripts/bench partizan known`.
const MOST_POSITIONS: f64 = 3e4;

fn ways(count: usize, chosen: usize) -> f64 {
    (1..=chosen).map(|k| (count - chosen + k) as f64 / k as f64).product()
}

/// With one gap the pieces soon jam. Otherwise they can reach a fair share of all arrangements.
fn is_quick(row: &str) -> bool {
    let [toads, frogs, gaps] = ["T", "F", "."].map(|mark| row.matches(mark).count());
    gaps <= 1 || ways(row.len(), gaps) * ways(toads + frogs, toads) <= MOST_POSITIONS
}

/// The notation for a row's position, unless it is slow.
fn notation(game: &str, position: &str) -> Option<String> {
    Some(match (game, position.split_once(' ')) {
        ("expression", _) => position.to_owned(),
        ("toads-and-frogs", _) if !is_quick(position) => return None,
        ("toads-and-frogs", _) => format!("toads(\"{position}\")"),
        (_, Some((family, order))) => format!("{game}({family}({order}))"),
        _ if position.starts_with(|c: char| c.is_ascii_digit()) => format!("{game}({position})"),
        _ => format!("{game}(\"{position}\")"),
    })
}

fn equal(solver: &mut Solver, one: &str, other: &str) -> bool {
    let [one, other] =
        [one, other].map(|text| solver.parse(text).unwrap_or_else(|e| panic!("{text}: {e}")));
    solver.compare(&one, &other).unwrap().relation == grundy::Relation::Equal
}

#[test]
fn published_values_temperatures_and_means() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    let lines = include_str!("../data/partizan.tsv").lines();
    for line in lines.filter(|line| !line.starts_with('#')).skip(1) {
        let [game, position, value, temperature, mean] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line} does not have five fields");
        };
        let Some(text) = notation(game, position) else { continue };
        assert!(value == "-" || equal(&mut solver, &text, value), "{line}");
        let position = solver.parse(&text).unwrap();
        let found = solver.value(&position, Play::Normal).unwrap();
        for (found, published) in [(found.temperature, temperature), (found.mean, mean)] {
            let found = found.map(|number| number.to_string());
            assert!(published == "-" || found.as_deref() == Some(published), "{line}: {found:?}");
        }
        checked += 1;
    }
    assert!(checked >= 110, "only {checked} rows were checked");
}
