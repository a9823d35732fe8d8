//! What the suites of board games share: published figures, and races with igsolve.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::harness::{geometric_mean, grundy, print_header, print_row, root, run};

/// The fields of each row of one of the tests' data files.
pub fn rows(file: &str) -> Result<Vec<Vec<String>>> {
    let text = std::fs::read_to_string(root().join("crates/grundy/tests/data").join(file))?;
    let lines = text.lines().filter(|line| !line.starts_with('#')).skip(1);
    Ok(lines.map(|line| line.split('\t').map(str::to_owned).collect()).collect())
}

/// The rows and columns of `5x7`.
pub fn sides(size: &str) -> Result<(usize, usize)> {
    let (rows, columns) = size.split_once('x').context("expected a size such as 5x7")?;
    Ok((rows.parse()?, columns.parse()?))
}

/// Adds a board to igsolve's arguments and runs it. Returns the nimber, and the seconds taken.
pub fn igsolve_nimber(igsolve: &mut Command, game: &str, size: &str) -> Result<(u64, f64)> {
    let (rows, columns) = sides(size)?;
    let theirs = run(igsolve.args([game, "-r", &rows.to_string(), "-c", &columns.to_string()]))?;
    let field = |line: &str| line.strip_prefix("Nimber of initial position: ")?.parse().ok();
    let nimber = theirs.stdout.lines().find_map(field).context("igsolve gave no nimber")?;
    Ok((nimber, theirs.seconds))
}

/// Times the nimbers of boards of a game. `igsolve` gives that program with its method chosen.
pub fn against_igsolve(game: &str, sizes: &[&str], igsolve: impl Fn() -> Command) -> Result<()> {
    print_header(&[game, "nimber", "igsolve", "one thread", "ratio", "two threads", "ratio"]);
    let mut ratios = [Vec::new(), Vec::new()];
    for size in sizes {
        let (nimber, theirs) = igsolve_nimber(&mut igsolve(), game, size)?;
        let mut row = vec![size.to_string(), nimber.to_string(), format!("{theirs:.2} s")];
        for (threads, ratios) in ["1", "2"].into_iter().zip(&mut ratios) {
            let position = format!("{game}({size})");
            let ours = run(&mut grundy(["value", &position, "--threads", threads, "--json"])?)?;
            ensure!(ours.json()?["nimber"] == nimber, "the nimbers of {position} differ");
            let ratio = theirs / ours.seconds;
            ratios.push(ratio);
            row.extend([format!("{:.3} s", ours.seconds), format!("{ratio:.1}")]);
        }
        print_row(&row);
    }
    let [one, two] = ratios.map(|ratios| format!("{:.1}", geometric_mean(&ratios)));
    print_row(&["geometric mean", "", "", "", &one, "", &two].map(str::to_owned));
    Ok(())
}
