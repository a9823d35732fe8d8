//! The pruning search: Cram beside igsolve, and the published values of Cram and Node Kayles.
//!
//! `cram` runs the suite, and `cram 4x9...` other boards. `cram database [5x8...]` gives igsolve its
//! endgame database. `cram hard [6x7...]` times larger boards, and `cram graphs` Node Kayles.
//! `cram known [SECONDS]` checks each published value that takes less.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::harness::{grundy, peer, print_header, print_row, run, work_dir};
use crate::published::{against_igsolve, igsolve_nimber, rows, sides};

pub fn suite(words: &[String]) -> Result<()> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [] => compare(&["4x9", "5x7", "3x14", "3x15", "5x8"]),
        ["database"] => with_database(&["5x7", "5x8"]),
        ["database", ref boards @ ..] => with_database(boards),
        ["graphs"] => graphs(&["grid(3,36)", "grid(5,11)", "grid(6,9)", "petersen(27,2)"]),
        ["hard"] => hard(&["3x16", "5x9", "7x7", "6x7"]),
        ["hard", ref boards @ ..] => hard(boards),
        ["known"] => known("60"),
        ["known", seconds] => known(seconds),
        ref boards => compare(boards),
    }
}

fn igsolve(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    command.args(["--tt", "hash-map", "-m", "br-asp-set"]);
    command
}

fn compare(boards: &[&str]) -> Result<()> {
    let binary = peer("igsolve", "0.1.2")?;
    against_igsolve("cram", boards, || igsolve(&binary))
}

/// igsolve builds a database where it finds none, and keeps it in its working directory. So each
/// board is run twice in an empty one, and the difference is the building.
fn with_database(boards: &[&str]) -> Result<()> {
    let (binary, dir) = (peer("igsolve", "0.1.2")?.canonicalize()?, work_dir()?.join("endgames"));
    print_header(&["cram", "nimber", "igsolve builds", "then solves", "one thread", "ratio"]);
    for board in boards {
        if dir.exists() {
            std::fs::remove_dir_all(&dir)?;
        }
        std::fs::create_dir(&dir)?;
        let mut command = igsolve(&binary);
        command.current_dir(&dir).args(["--edb_segments", "1"]);
        let (nimber, with_building) = igsolve_nimber(&mut command, "cram", board)?;
        let solving = run(&mut command)?.seconds;
        let (found, ours) = timed(&format!("cram({board})"), "1")?;
        ensure!(found == nimber.to_string(), "the nimbers of {board} differ");
        let [building, theirs, ours_shown] = [with_building - solving, solving, ours].map(shown);
        let ratio = format!("{:.1}", solving / ours);
        print_row(&[board.to_string(), found, building, theirs, ours_shown, ratio]);
    }
    Ok(())
}

/// The nimber of a position, and the seconds that it took.
fn timed(position: &str, threads: &str) -> Result<(String, f64)> {
    let ours = run(&mut grundy(["value", position, "--threads", threads, "--json"])?)?;
    Ok((ours.json()?["nimber"].to_string(), ours.seconds))
}

fn shown(seconds: f64) -> String {
    format!("{seconds:.2} s")
}

/// Prints the times of one thread and two, and returns the nimber.
fn time_threads(label: &str, position: &str) -> Result<String> {
    let [(nimber, one), (again, two)] = [timed(position, "1")?, timed(position, "2")?];
    ensure!(nimber == again, "{position} is *{nimber} on one thread, and *{again} on two");
    print_row(&[label.to_owned(), nimber.clone(), shown(one), shown(two)]);
    Ok(nimber)
}

fn hard(boards: &[&str]) -> Result<()> {
    print_header(&["cram", "nimber", "one thread", "two threads"]);
    for board in boards {
        let nimber = time_threads(board, &format!("cram({board})"))?;
        let is_this =
            |row: &Vec<String>| format!("{}x{}", row[0], row[1]) == *board && row[2] == "normal";
        let published = rows("cram.tsv")?.into_iter().find(is_this);
        ensure!(published.is_none_or(|row| row[3] == nimber), "{board} is not *{nimber}");
    }
    Ok(())
}

fn graphs(graphs: &[&str]) -> Result<()> {
    print_header(&["nodekayles", "nimber", "one thread", "two threads"]);
    for graph in graphs {
        time_threads(graph, &format!("nodekayles({graph})"))?;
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
