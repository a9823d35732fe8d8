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
    ("cr", "cram", &["4x9", "3x14", "5x7", "5x8"]),
    ("dom", "domineering", &["5x5", "3x9", "2x17"]),
    (
        "cl",
        "clobber",
        &[r#""xoxo|oxox|xoxo""#, r#""xoxoxox|oxoxoxo""#, r#""xoxoxoxoxoxoxoxoxoxoxoxo""#],
    ),
    ("nk", "nodekayles", &["grid(3,36)", "grid(5,11)", "petersen(23,2)", "queens(10)"]),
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
    for [height, width] in [[1, 12], [1, 13], [1, 14], [2, 6], [3, 4]] {
        let ours = best(|| value(&format!("go({height}x{width})")))?;
        let python = run(Command::new("python3")
            .arg(&script)
            .args([height, width].map(|it| it.to_string())))?;
        let nimber = nimber(&ours)?;
        ensure!(python.stdout.trim() == nimber.to_string(), "Python differs on {height}x{width}");
        ensure!(height > 1 || nimber == PUBLISHED[width - 1], "1x{width} is not as published");
        print_row(&[
            format!("{height}x{width}"),
            nimber.to_string(),
            format!("{:.3}", ours.seconds),
            format!("{:.1}", python.seconds),
            format!("{:.0}", python.seconds / ours.seconds),
        ]);
    }
    println!();
    print_header(&["`nogostrip`", "nimber", "grundy, s"]);
    for width in [17, 20, 24] {
        let mut command =
            grundy(["value", &format!("nogostrip(\".\" * {width})"), "--threads=1", "--rules"])?;
        let ours = run(command.arg(root().join("games/nogostrip.game")))?;
        ensure!(nimber(&ours)? == PUBLISHED[width - 1], "1x{width} is not as published");
        print_row(&[
            format!("1x{width}"),
            nimber(&ours)?.to_string(),
            format!("{:.2}", ours.seconds),
        ]);
    }
    Ok(())
}

fn nimber(run: &Run) -> Result<u64> {
    Ok(match run.stdout.trim() {
        "*" => 1,
        text => text.trim_start_matches('*').parse()?,
    })
}
