//! Rules on boards and graphs, beside the built-in games and beside Python.

use std::process::Command;

use anyhow::{Result, ensure};

use super::best;
use crate::harness::{Run, grundy, print_header, print_row, root, run};

const RULES: &str = r###"
cr: ".." -> "##" turned
left  dom: ".|." -> "#|#"
right dom: ".."  -> "##"
left  cl: "xo" -> ".x" turned
right cl: "ox" -> ".o" turned
splits nk
nk(graph g) -> nk(g - v - neighbours(g, v)) for v in vertices(g)

breathes(b, s) = all(any(b[n] == "." for c in g for n in neighbours(b, c)) for g in groups(b, s))
go(board b) -> go(d) for c in cells(b) if b[c] == "." for s in "xo" where d = put(b, c, s)
    if breathes(d, "x") and breathes(d, "o")
"###;

const POSITIONS: [(&str, &str, &[&str]); 4] = [
    ("cr", "cram", &["5x6", "4x9", "3x13", "5x7"]),
    ("dom", "domineering", &["5x5", "3x9", "2x17"]),
    (
        "cl",
        "clobber",
        &[r#""xoxo|oxox|xoxo""#, r#""xoxoxox|oxoxoxo""#, r#""xoxoxoxoxoxoxoxoxoxoxoxo""#],
    ),
    ("nk", "nodekayles", &["grid(3,18)", "grid(7,7)", "petersen(22,2)", "queens(9)"]),
];

/// The nimbers of the strips of 1 to 24 cells, from the results that come with MCGS.
const PUBLISHED: [u64; 24] =
    [0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 1, 0, 3, 1, 0, 2, 2, 3, 1, 3, 3, 1, 0];

fn value(position: &str) -> Result<Run> {
    run(&mut grundy(["value", position, "--rule", RULES, "--threads=1"])?)
}

pub fn beside_built_in() -> Result<()> {
    print_header(&["position", "as rules, s", "built in, s", "rules / built in"]);
    for (ours, built_in, arguments) in POSITIONS {
        for argument in arguments {
            let position = |name| format!("{name}({argument})");
            let (rules, own) =
                (best(|| value(&position(ours)))?, best(|| value(&position(built_in)))?);
            ensure!(rules.stdout == own.stdout, "the values of {} differ", position(built_in));
            print_row(&[
                format!("`{}`", position(built_in).replace('|', "\\|")),
                format!("{:.3}", rules.seconds),
                format!("{:.3}", own.seconds),
                format!("{:.1}", rules.seconds / own.seconds),
            ]);
        }
    }
    Ok(())
}

pub fn nogo() -> Result<()> {
    let script = root().join("crates/grundy-bench/peers/nogo.py");
    print_header(&["impartial NoGo", "nimber", "grundy, s", "Python, s", "Python / grundy"]);
    for (size, with_python) in [([1, 16], true), ([1, 17], true), ([2, 7], true), ([1, 24], false)]
    {
        let [height, width] = size.map(|side: usize| side.to_string());
        let ours = value(&format!("go({height}x{width})"))?;
        let nimber = match ours.stdout.trim() {
            "*" => 1,
            text => text.trim_start_matches('*').parse()?,
        };
        ensure!(size[0] > 1 || nimber == PUBLISHED[size[1] - 1], "1x{width} is not as published");
        let mut row =
            vec![format!("{height}x{width}"), nimber.to_string(), format!("{:.2}", ours.seconds)];
        if with_python {
            let python = run(Command::new("python3").arg(&script).args([height, width]))?;
            ensure!(python.stdout.trim() == nimber.to_string(), "Python differs on {}", row[0]);
            row.extend([
                format!("{:.1}", python.seconds),
                format!("{:.0}", python.seconds / ours.seconds),
            ]);
        }
        row.resize(5, String::new());
        print_row(&row);
    }
    Ok(())
}
