//! Nim-sequences of octal games, beside ogsolve.
//!
//! `heaps` runs the suite, `heaps CODE:LAST:METHOD...` other games, and `heaps records` the published
//! periods that take more than a moment.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::harness::{geometric_mean, grundy, peer, print_header, print_row, root, run, work_dir};

/// Each game, its last heap, and ogsolve's best method for it.
const SUITE: [&str; 7] = [
    "0.6:1048575:rcs",
    "0.007:131071:naive",
    "0.014:524287:rc2",
    "0.161:1048575:rcs",
    "0.106:8388607:rc2s",
    "0.376:524287:rcs",
    "0.354:8388607:rc",
];

pub fn suite(words: &[String]) -> Result<()> {
    match words {
        [] => compare(&SUITE),
        [mode] if mode == "records" => records(),
        games => compare(&games.iter().map(String::as_str).collect::<Vec<_>>()),
    }
}

fn compare(games: &[&str]) -> Result<()> {
    let ogsolve = peer("ogsolve", "0.0.7")?;
    print_header(&["code", "last heap", "ogsolve", "one thread", "ratio", "two threads", "ratio"]);
    let mut ratios = [Vec::new(), Vec::new()];
    for game in games {
        let [code, last, method] = game.split(':').collect::<Vec<_>>()[..] else {
            bail!("expected `records`, or games such as {}", SUITE[0]);
        };
        let theirs =
            run(Command::new(&ogsolve).args([code, "-n", last, "-m", method, "-p"]))?.stdout;
        let field =
            |name| theirs.lines().find_map(|line| line.trim().strip_prefix(name)).context(name);
        let values = field("nimbers:")?
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<Vec<u64>, _>>()?;
        // Its own figure leaves out starting and printing; ours is the whole process.
        let their_seconds = seconds(field("calculation time:")?.trim())?;
        ensure!(saved_values(code, last)? == values, "the values of {code} differ");

        let mut row = vec![code.to_owned(), last.to_owned(), format!("{their_seconds:.2} s")];
        for (threads, ratios) in ["1", "2"].into_iter().zip(&mut ratios) {
            let ours =
                run(&mut grundy(["period", code, "--to", last, "--threads", threads, "--json"])?)?;
            ensure!(
                ours.json()?["value_sum"] == values.iter().sum::<u64>(),
                "the sums of {code} differ"
            );
            ratios.push(their_seconds / ours.seconds);
            row.extend([
                format!("{:.3} s", ours.seconds),
                format!("{:.1}", their_seconds / ours.seconds),
            ]);
        }
        print_row(&row);
    }
    let [one, two] = ratios.map(|ratios| format!("**{:.1}**", geometric_mean(&ratios)));
    print_row(&["geometric mean", "", "", "", &one, "", &two].map(str::to_owned));
    Ok(())
}

/// Reads a time such as `5.42s` or `15.47µs`.
fn seconds(text: &str) -> Result<f64> {
    let units = [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)];
    let split = units.into_iter().find_map(|(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (number, size) = split.with_context(|| format!("{text} is not a time"))?;
    Ok(number.parse::<f64>()? * size)
}

/// Every value up to heap `last`, from the last section of a checkpoint.
fn saved_values(code: &str, last: &str) -> Result<Vec<u64>> {
    let file = work_dir()?.join("heaps.run");
    std::fs::write(&file, [])?;
    run(grundy(["period", code, "--to", last, "--save"])?.arg(&file))?;
    let bytes = std::fs::read(&file)?;
    std::fs::remove_file(&file)?;
    let number =
        |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    let (mut rest, mut values) = (&bytes[16..], Vec::new());
    while !rest.is_empty() {
        let (width, count) = (number(&rest[..8]) as usize, number(&rest[8..16]) as usize);
        values = rest[20..][..width * count].chunks(width).map(number).collect();
        rest = &rest[24 + width * count..];
    }
    Ok(values)
}

fn records() -> Result<()> {
    let table = std::fs::read_to_string(root().join("crates/grundy/tests/data/octal-periods.tsv"))?;
    print_header(&["code", "preperiod", "period", "last heap", "two threads"]);
    for row in table.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let (code, preperiod, period) =
            (cells[0], cells[1].parse::<u64>()?, cells[2].parse::<u64>()?);
        if (100_000..500_000_000).contains(&(preperiod + period)) {
            let ours = run(&mut grundy(["period", code, "--threads", "2", "--json"])?)?;
            let found = ours.json()?;
            let agrees = found["status"] == "proved"
                && found["preperiod"] == preperiod
                && found["period"] == period;
            ensure!(agrees, "{code} differs from the published record: {found}");
            let (last, time) = (found["last_heap"].to_string(), format!("{:.2} s", ours.seconds));
            print_row(&[code, cells[1], cells[2], &last, &time].map(str::to_owned));
        }
    }
    Ok(())
}
