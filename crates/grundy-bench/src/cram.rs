//! The pruning search: Cram beside igsolve, and the published values of Cram and Node Kayles.
//!
//! `cram` runs the suite, and `cram 4x9...` other boards. `cram hard [6x7...]` times boards that
//! igsolve does not finish. `cram known [SECONDS]` checks each published value that takes less.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::harness::{grundy, peer, print_header, print_row, run};
use crate::published::{against_igsolve, rows, sides};

pub fn suite(words: &[String]) -> Result<()> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [] => compare(&["4x9", "5x7", "3x14", "3x15", "5x8"]),
        ["hard"] => hard(&["3x16", "6x7"]),
        ["hard", ref boards @ ..] => hard(boards),
        ["known"] => known("60"),
        ["known", seconds] => known(seconds),
        ref boards => compare(boards),
    }
}

fn compare(boards: &[&str]) -> Result<()> {
    let igsolve = peer("igsolve", "0.1.2")?;
    against_igsolve("cram", boards, || {
        let mut command = Command::new(&igsolve);
        command.args(["--tt", "hash-map", "-m", "br-asp-set"]);
        command
    })
}

fn hard(boards: &[&str]) -> Result<()> {
    print_header(&["cram", "nimber", "two threads"]);
    for board in boards {
        let ours =
            run(&mut grundy(["value", &format!("cram({board})"), "--threads", "2", "--json"])?)?;
        let nimber = ours.json()?["nimber"].to_string();
        let is_this =
            |row: &Vec<String>| format!("{}x{}", row[0], row[1]) == *board && row[2] == "normal";
        let published = rows("cram.tsv")?.into_iter().find(is_this);
        ensure!(published.is_none_or(|row| row[3] == nimber), "{board} is not *{nimber}");
        print_row(&[board.to_string(), nimber, format!("{:.1} s", ours.seconds)]);
    }
    Ok(())
}

/// Checks one value, and says whether it was found in time.
fn agrees(position: &str, misere: bool, expected: &str, seconds: &str) -> Result<bool> {
    let mut command = grundy(["value", position, "--timeout", seconds, "--json"])?;
    let output = command.args(misere.then_some("--misere")).stderr(Stdio::null()).output()?;
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    if answer["error"]["kind"] == "limit" {
        return Ok(false);
    }
    let found = &answer[if misere { "misere_nimber" } else { "nimber" }];
    ensure!(found.as_u64() == Some(expected.parse()?), "{position} is {expected}, not {answer}");
    Ok(true)
}

fn known(seconds: &str) -> Result<()> {
    let (mut checked, mut skipped, mut too_large) = (0, Vec::new(), Vec::new());
    for row in rows("cram.tsv")? {
        let board = format!("{}x{}", row[0], row[1]);
        let (height, width) = sides(&board)?;
        // Even sides are answered by symmetry, and so is any board with two rows, or nearly.
        let by_symmetry = height == 2 || (height | width).is_multiple_of(2);
        let hopeless = too_large.iter().any(|&(h, w)| h <= height && w <= width) && !by_symmetry;
        if !hopeless && agrees(&format!("cram({board})"), row[2] == "misere", &row[3], seconds)? {
            checked += 1;
        } else {
            too_large.extend((height > 2).then_some((height, width)));
            skipped.push(board);
        }
    }
    println!("{checked} Cram boards have their published values; skipped: {}", skipped.join(" "));

    for row in rows("node-kayles.tsv")? {
        let (terms, mut checked) = (row[2].split(','), 0);
        for (n, term) in (row[1].parse()?..).zip(terms.clone()) {
            match graph(&row[0], n)? {
                Some(graph) if agrees(&format!("nodekayles({graph})"), false, term, seconds)? => {
                    checked += 1
                }
                _ => break,
            }
        }
        println!("{checked} of {} terms agree: {}", terms.count(), row[0]);
    }
    Ok(())
}

/// The `n`th graph of a published family, unless it has more than 128 vertices.
fn graph(family: &str, n: usize) -> Result<Option<String>> {
    let edges: Vec<(usize, usize)> = match family.split(' ').next().context("no family")? {
        "generalized" => return Ok(Some(format!("petersen({n},2)"))),
        "vertices" => {
            (0..n).flat_map(|v| [(v, v + 1), (v, v + 3)]).filter(|edge| edge.1 < n).collect()
        }
        "path" => {
            let diamond = [(0, 3), (0, 1), (0, 2), (1, 3), (2, 3)];
            (0..n).flat_map(|link| diamond.map(|(a, b)| (3 * link + a, 3 * link + b))).collect()
        }
        height => return Ok(Some(format!("grid({height},{n})"))),
    };
    let listed: Vec<String> = edges.iter().map(|(a, b)| format!("{a}-{b}")).collect();
    Ok(edges.iter().all(|edge| edge.1 < 128).then(|| format!("\"{}\"", listed.join(","))))
}
