//! The questions that most users ask: a small one, one very wide one, and very many.

use std::fmt::Write;
use std::fs::File;

use anyhow::{Result, ensure};

use crate::harness::{grundy, print_header, print_row, run, work_dir};

const CLASSROOM: [&[&str]; 5] = [
    &["nim(7,4,5)"],
    &["reach[100,10](23)", "--explain"],
    &["chomp(4x7)"],
    &["subtraction[1,2,3](24)", "--misere"],
    &["nim(7,4,5) + kayles(1000000) + chomp(3x4)"],
];

pub fn suite(_: &[String]) -> Result<()> {
    print_header(&["`grundy solve`", "median ms"]);
    for question in CLASSROOM {
        let seconds = median(21, || Ok(run(grundy(["solve"])?.args(question))?.seconds))?;
        print_row(&[format!("`{}`", question.join(" ")), format!("{:.1}", seconds * 1000.0)]);
    }

    // A multiplicative scramble, so that the heaps fill all their bits.
    let heaps: Vec<u64> =
        (1..=1_000_000u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 4).collect();
    for (name, width, count) in
        [("a million Nim heaps", 1_000_000, 1), ("100,000 positions of five heaps", 5, 100_000)]
    {
        let positions: Vec<&[u64]> = heaps.chunks(width).take(count).collect();
        let mut input = String::new();
        for position in &positions {
            position.iter().try_for_each(|heap| write!(input, "{heap} "))?;
            input.push('\n');
        }
        let path = work_dir()?.join("positions.txt");
        std::fs::write(&path, input)?;
        let seconds = median(3, || {
            let answers = run(grundy(["solve", "-", "--json"])?.stdin(File::open(&path)?))?;
            ensure!(answers.stdout.lines().count() == count, "{name}: some answer is missing");
            for (line, position) in answers.stdout.lines().zip(&positions) {
                let nim_sum = position.iter().fold(0, |sum, heap| sum ^ heap);
                ensure!(
                    line.parse::<serde_json::Value>()?["nimber"] == nim_sum,
                    "{name}: a wrong nimber"
                );
            }
            Ok(answers.seconds)
        })?;
        print_row(&[format!("`- --json`, {name}"), format!("{:.0}", seconds * 1000.0)]);
    }
    Ok(())
}

fn median(runs: usize, time: impl Fn() -> Result<f64>) -> Result<f64> {
    let mut times: Vec<f64> = (0..runs).map(|_| time()).collect::<Result<_>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}
