//! Chomp, beside the plain sieve and igsolve.
//!
//! `chomp` runs the suite. `chomp moves 15x18...`, `chomp long 3x20000...` and `chomp nimbers 13x13...`
//! run one part on other bars. `chomp known [POSITIONS]` checks the published winning moves of the
//! bars that have at most so many positions.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use crate::chomp_baseline;
use crate::harness::{grundy, peer, print_header, print_row, run};
use crate::published::{against_igsolve, rows, sides};

pub fn suite(words: &[String]) -> Result<()> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [] => {
            beside_the_baseline(&["14x16", "15x17", "15x18", "10x42"])?;
            long(&["3x20000", "4x1000"])?;
            nimbers(&["12x12", "13x13"])
        }
        ["moves", ref bars @ ..] => beside_the_baseline(bars),
        ["long", ref bars @ ..] => long(bars),
        ["nimbers", ref bars @ ..] => nimbers(bars),
        ["known"] => known(4e10),
        ["known", most] => known(most.parse()?),
        _ => bail!("expected `moves`, `long` or `nimbers` and some bars, or `known`"),
    }
}

/// The winning moves as `row,column;row,column`, and the time that they took.
fn solve(bar: &str, threads: &str) -> Result<(String, f64)> {
    let position = format!("chomp({bar})");
    let ours = run(&mut grundy(["solve", &position, "--threads", threads, "--json"])?)?;
    let answer = ours.json()?;
    let moves = answer["winning_moves"].as_array().context("no winning moves")?;
    let labels: Vec<&str> = moves.iter().filter_map(|listed| listed["move"].as_str()).collect();
    Ok((labels.join(";").replace("row ", "").replace(" column ", ""), ours.seconds))
}

fn beside_the_baseline(bars: &[&str]) -> Result<()> {
    print_header(&["bar", "moves", "plain sieve", "one thread", "ratio", "two threads", "ratio"]);
    for bar in bars {
        let ((height, width), start) = (sides(bar)?, Instant::now());
        let expected = chomp_baseline::winning_moves(height, width);
        let theirs = start.elapsed().as_secs_f64();
        let expected: Vec<_> =
            expected.iter().map(|(row, column)| format!("{row},{column}")).collect();
        let mut row = vec![bar.to_string(), expected.join("; "), format!("{theirs:.2} s")];
        for threads in ["1", "2"] {
            let (moves, ours) = solve(bar, threads)?;
            ensure!(moves == expected.join(";"), "the moves of {bar} differ: {moves}");
            row.extend([format!("{ours:.2} s"), format!("{:.1}", theirs / ours)]);
        }
        print_row(&row);
    }
    Ok(())
}

fn long(bars: &[&str]) -> Result<()> {
    print_header(&["bar", "moves", "time"]);
    for bar in bars {
        let (moves, seconds) = solve(bar, "2")?;
        print_row(&[bar.to_string(), moves, format!("{seconds:.2} s")]);
    }
    Ok(())
}

fn nimbers(bars: &[&str]) -> Result<()> {
    let igsolve = peer("igsolve", "0.1.2")?;
    against_igsolve("chomp", bars, || {
        let mut command = Command::new(&igsolve);
        command.args(["-m", "def"]);
        command
    })
}

fn known(most_positions: f64) -> Result<()> {
    let (mut checked, mut skipped) = (0, Vec::new());
    for row in rows("chomp.tsv")? {
        let bar = format!("{}x{}", row[0], row[1]);
        let (height, width) = sides(&bar)?;
        let positions: f64 = (1..=height).map(|i| (width + i) as f64 / i as f64).product();
        if positions > most_positions && height != width {
            skipped.push(bar);
            continue;
        }
        let (moves, _) = solve(&bar, "2")?;
        ensure!(moves == row[2], "{bar} is won by {}, not {moves}", row[2]);
        checked += 1;
    }
    println!("{checked} bars have their published moves; skipped: {}", skipped.join(" "));
    Ok(())
}
