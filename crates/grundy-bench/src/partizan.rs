//! Canonical forms: Domineering beside the `cgt` crate, and the published values of partizan games.
//!
//! `partizan` runs the suite, and `partizan 4x5...` other boards. `partizan hard [5x6...]` times
//! boards that `cgt` does not finish. `partizan known [SECONDS]` checks each published value that
//! takes less.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::harness::{Run, grundy, print_header, print_row, run, work_dir};
use crate::published::{rows, sides};

const DRIVER: &str = include_str!("../peers/cgt_driver.rs");

const DRIVER_MANIFEST: &str = r#"[package]
name = "cgt-driver"
version = "0.0.0"
edition = "2021"

[dependencies]
cgt = "=0.11.0"

[profile.release]
lto = true
codegen-units = 1

[workspace]
"#;

pub fn suite(words: &[String]) -> Result<()> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words.split_first() {
        None => beside_cgt(&["4x5", "5x5", "2x16"]),
        Some((&"hard", [])) => alone(&["5x6", "2x20"]),
        Some((&"hard", boards)) => alone(boards),
        Some((&"known", seconds)) => known(seconds.first().unwrap_or(&"60")),
        Some(_) => beside_cgt(&words),
    }
}

/// The program that asks `cgt`, built for this processor on first use.
fn cgt() -> Result<PathBuf> {
    let dir = work_dir()?.join("cgt-driver");
    let binary = dir.join(format!("target/release/cgt-driver{}", std::env::consts::EXE_SUFFIX));
    if !binary.exists() {
        std::fs::create_dir_all(dir.join("src"))?;
        std::fs::write(dir.join("Cargo.toml"), DRIVER_MANIFEST)?;
        std::fs::write(dir.join("src/main.rs"), DRIVER)?;
        let mut build = Command::new("cargo");
        build.args(["build", "--release", "--target-dir", "target"]).current_dir(&dir);
        run(build.env("RUSTFLAGS", "-C target-cpu=native"))?;
    }
    Ok(binary)
}

/// One run of `value` on an empty board.
fn value(board: &str) -> Result<Run> {
    run(&mut grundy(["value", &format!("domineering({board})"), "--threads", "1", "--json"])?)
}

/// Whether a position has a value, or `None` if that was not found in time.
fn has_value(position: &str, value: &str, seconds: &str) -> Result<Option<bool>> {
    let mut command = grundy(["compare", position, value, "--timeout", seconds, "--json"])?;
    let output = command.stderr(Stdio::null()).output()?;
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    if answer["error"]["kind"] == "limit" {
        return Ok(None);
    }
    ensure!(answer["error"].is_null(), "{position}: {answer}");
    Ok(Some(answer["relation"] == "equal"))
}

fn beside_cgt(boards: &[&str]) -> Result<()> {
    let cgt = cgt()?;
    print_header(&["board", "cgt", "grundy", "ratio"]);
    for board in boards {
        let (height, width) = sides(board)?;
        let theirs = run(Command::new(&cgt).arg(vec![".".repeat(width); height].join("|")))?;
        let ours = value(board)?;
        let agreed = has_value(&format!("domineering({board})"), theirs.stdout.trim(), "600")?;
        ensure!(agreed == Some(true), "the values of {board} differ");
        print_row(&[
            board.to_string(),
            format!("{:.2} s", theirs.seconds),
            format!("{:.3} s", ours.seconds),
            format!("{:.0}", theirs.seconds / ours.seconds),
        ]);
    }
    Ok(())
}

fn alone(boards: &[&str]) -> Result<()> {
    print_header(&["board", "mean", "temperature", "grundy"]);
    for board in boards {
        let ours = value(board)?;
        let answer = ours.json()?;
        let [mean, temperature] =
            ["mean", "temperature"].map(|field| answer[field].as_str().unwrap_or("").to_owned());
        print_row(&[board.to_string(), mean, temperature, format!("{:.2} s", ours.seconds)]);
    }
    Ok(())
}

/// The tests check the other games' rows, which are all quick.
fn known(seconds: &str) -> Result<()> {
    let (mut checked, mut skipped) = (0, Vec::new());
    for row in rows("partizan.tsv")?.iter().filter(|row| row[0] == "toads-and-frogs") {
        match has_value(&format!("toads(\"{}\")", row[1]), &row[2], seconds)? {
            Some(true) => checked += 1,
            Some(false) => anyhow::bail!("{} is not {}", row[1], row[2]),
            None => skipped.push(row[1].clone()),
        }
    }
    println!("{checked} rows of Toads and Frogs have their published values");
    println!("{} skipped: {}", skipped.len(), skipped.join(" "));
    Ok(())
}
