//! How many games `grundy prove` proves unaided, and how soon.

use std::time::Instant;

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::Value;

use crate::harness::{grundy, print_header, print_row, root, run};

const RULES_PER_COUNT: usize = 100;

/// Runs `known` or `random`, or both.
pub fn suite(words: &[String]) -> Result<()> {
    let is_wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    if is_wanted("known") {
        known()?;
    }
    if is_wanted("random") { random() } else { Ok(()) }
}

/// The answer and its seconds. Anything but a proof has a status other than 0.
fn prove(rules: &str, misere: bool) -> Result<(Value, f64)> {
    let family = &rules[..=rules.find(')').unwrap_or_default()];
    let mut command = grundy(["prove", family, "--rule", rules, "--json", "--threads=1"])?;
    let start = Instant::now();
    let output = command.args(misere.then_some("--misere")).output()?;
    Ok((serde_json::from_slice(&output.stdout)?, start.elapsed().as_secs_f64()))
}

fn known() -> Result<()> {
    print_header(&["P-positions", "numeration", "states", "seconds"]);
    let table = std::fs::read_to_string(root().join("crates/grundy/tests/data/provable.tsv"))?;
    for fields in table.lines().skip(2).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (proof, seconds) = prove(fields[0], fields[1] == "misere")?;
        ensure!(
            proof["automaton"]["states"] == fields[3].parse::<u64>()?,
            "{} gives {proof}",
            fields[0]
        );
        let formula =
            proof["formula"].as_str().map_or("no short formula".into(), |it| format!("`{it}`"));
        print_row(&[formula, fields[2].into(), fields[3].into(), format!("{seconds:.2}")]);
    }
    Ok(())
}

/// A move that lowers the total: a jump, a line of them, a transfer or a division, perhaps with a condition.
fn random_rule(rng: &mut Rng, heaps: &[&str]) -> String {
    let lowered = rng.usize(..heaps.len());
    let (heap, other, kind) = (heaps[lowered], heaps[rng.usize(..heaps.len())], rng.u8(..10));
    let mut after = |(place, name): (usize, &&str)| match (kind, place == lowered, rng.u8(..6)) {
        (0..=4, true, _) => {
            format!("{name} - {}", rng.u8(1..=if heaps.len() == 1 { 12 } else { 4 }))
        }
        (0..=4, false, step @ 1..3) => format!("{name} - {step}"),
        (5..=7, true, 0) => format!("{name} - 2*k"),
        (5..=7, true, _) | (5..=7, false, 0) => format!("{name} - k"),
        (8, true, _) => format!("{name} - {}", heaps.len() + 1),
        (8, false, 0..3) => format!("{name} + 1"),
        (9, true, _) => format!("{name} / {}", rng.u8(2..=3)),
        _ => name.to_string(),
    };
    let after = heaps.iter().enumerate().map(&mut after).collect::<Vec<_>>().join(", ");
    let clauses = match (kind, rng.u8(..4)) {
        (5..=7, 0) => format!(" for k in 1..{}", rng.u8(2..=6)),
        (5..=7, 1) => format!(" for k in 1..{other} / 2"),
        (5..=7, _) => format!(" for k in 1..{heap}"),
        (9, _) => format!(" if {heap} > 0"),
        _ => String::new(),
    };
    let condition = match rng.u8(..10) {
        0 => format!(" if {other} % {} == {}", rng.u8(2..=3), rng.u8(..2)),
        1 => format!(" if {heap} >= {other}"),
        _ => String::new(),
    };
    format!("g({}) -> g({after}){clauses}{condition}", heaps.join(", "))
}

fn random() -> Result<()> {
    print_header(&["heaps", "games", "proved", "with a formula", "median, s", "slowest, s"]);
    let rng = &mut Rng::with_seed(1);
    for (heaps, side) in [(&["n"][..], 5000), (&["a", "b"], 150), (&["a", "b", "c"], 30)] {
        let (mut proved, mut with_formula, mut times) = (0, 0, Vec::new());
        for _ in 0..RULES_PER_COUNT {
            let rules =
                (0..rng.u8(2..=4)).map(|_| random_rule(rng, heaps)).collect::<Vec<_>>().join("; ");
            let misere = rng.u8(..4) == 0;
            let (proof, seconds) = prove(&rules, misere)?;
            times.push(seconds);
            if proof["status"] != "proved" {
                eprintln!(
                    "{} in {seconds:.1} s{}: {rules}",
                    proof["status"],
                    if misere { ", misère" } else { "" }
                );
                continue;
            }
            proved += 1;
            if let Some(formula) = proof["formula"].as_str() {
                let ranges: String =
                    heaps.iter().map(|heap| format!(" for {heap} in 0..{side}")).collect();
                let family = format!("g({}){ranges}", heaps.join(","));
                run(grundy(["check", &family, "--rule", &rules, "--claim", formula])?
                    .args(misere.then_some("--misere")))?;
                with_formula += 1;
            }
        }
        times.sort_by(f64::total_cmp);
        let counts =
            [heaps.len(), RULES_PER_COUNT, proved, with_formula].map(|count| count.to_string());
        let times =
            [times[times.len() / 2], times[times.len() - 1]].map(|seconds| format!("{seconds:.2}"));
        print_row(&[&counts[..], &times].concat());
    }
    Ok(())
}
