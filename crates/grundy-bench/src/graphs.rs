//! `grundy graph` beside a NetworkX script, on generated edge lists.
//!
//! Words after the suite's name pick cases by name, such as `acyclic`, and `tenth` keeps only the
//! smaller size. Peak memory is read from `/proc`, so it is shown on Linux only.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::harness::{grundy, print_header, print_row, python_with, root, work_dir};

const NETWORKX: &str = "networkx==3.6.1";

/// Writes the arcs of a graph on about this many vertices.
type Generator = fn(u32, &mut fastrand::Rng, &mut dyn Write) -> std::io::Result<()>;

const CASES: [(&str, Generator); 4] =
    [("acyclic", acyclic), ("cyclic", cyclic), ("named", named), ("path", path)];

/// Ten arcs a vertex between random pairs, each pointing down a hidden order.
fn downhill(
    vertices: u32,
    rng: &mut fastrand::Rng,
    mut write: impl FnMut(u32, u32) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut names: Vec<u32> = (0..vertices).collect();
    rng.shuffle(&mut names);
    (0..10 * vertices).try_for_each(|_| {
        let a = rng.usize(..names.len());
        let b = (a + rng.usize(1..names.len())) % names.len();
        write(names[a.max(b)], names[a.min(b)])
    })
}

fn acyclic(vertices: u32, rng: &mut fastrand::Rng, out: &mut dyn Write) -> std::io::Result<()> {
    downhill(vertices, rng, |from, to| writeln!(out, "{from} {to}"))
}

/// Names too long to be their own hash keys.
fn named(vertices: u32, rng: &mut fastrand::Rng, out: &mut dyn Write) -> std::io::Result<()> {
    downhill(vertices, rng, |from, to| writeln!(out, "state_{from} state_{to}"))
}

/// Random arcs. One vertex in twenty has none, which leaves wins, losses and draws.
fn cyclic(vertices: u32, rng: &mut fastrand::Rng, out: &mut dyn Write) -> std::io::Result<()> {
    (0..10 * vertices).try_for_each(|_| {
        writeln!(out, "{} {}", rng.u32(vertices / 20..vertices), rng.u32(..vertices))
    })
}

fn path(vertices: u32, _: &mut fastrand::Rng, out: &mut dyn Write) -> std::io::Result<()> {
    (0..vertices).try_for_each(|from| writeln!(out, "{from} {}", from + 1))
}

pub fn suite(words: &[String]) -> Result<()> {
    let python = python_with("networkx", NETWORKX)?;
    let picked = |name: &str| words.iter().any(|word| word == name);
    let all = !CASES.iter().any(|(name, _)| picked(name));
    let sizes: &[u32] = if picked("tenth") { &[100_000] } else { &[100_000, 1_000_000] };
    print_header(&["graph", "vertices", "grundy, s", "MB", "NetworkX, s", "MB", "ratio"]);
    for (name, generate) in CASES.into_iter().filter(|(name, _)| all || picked(name)) {
        for &vertices in sizes {
            let input = work_dir()?.join(format!("graph-{name}-{vertices}.txt"));
            let mut out = BufWriter::new(File::create(&input)?);
            generate(vertices, &mut fastrand::Rng::with_seed(1), &mut out)?;
            out.flush()?;

            let ours = measure(grundy(["graph", "--format", "csv"])?.arg(&input))?;
            let script = root().join("crates/grundy-bench/peers/label_graph.py");
            let theirs = measure(Command::new(&python).arg(script).arg(&input))?;
            std::fs::remove_file(&input)?;
            agree(&ours.csv, &theirs.csv).with_context(|| format!("the {name} graph"))?;
            print_row(&[
                name.to_owned(),
                vertices.to_string(),
                format!("{:.2}", ours.seconds),
                ours.megabytes.clone(),
                format!("{:.1}", theirs.seconds),
                theirs.megabytes.clone(),
                format!("{:.0}", theirs.seconds / ours.seconds),
            ]);
        }
    }
    Ok(())
}

struct Measured {
    seconds: f64,
    megabytes: String,
    csv: String,
}

/// Runs a command with its output in a file, watching its high-water mark of memory.
fn measure(command: &mut Command) -> Result<Measured> {
    let output = work_dir()?.join("graph-labels.csv");
    command.stdout(File::create(&output)?);
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("could not start {command:?}"))?;
    let status_file = PathBuf::from(format!("/proc/{}/status", child.id()));
    let mut kibibytes = None;
    let status = loop {
        kibibytes = kibibytes.max(high_water_mark(&status_file));
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status.success(), "{command:?} failed: {status}");
    let megabytes = kibibytes.map_or("-".to_owned(), |size| (size * 1024 / 1_000_000).to_string());
    Ok(Measured { seconds, megabytes, csv: std::fs::read_to_string(output)? })
}

fn high_water_mark(status_file: &Path) -> Option<u64> {
    let status = std::fs::read_to_string(status_file).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// Checks every column of the peer's table against ours. No field here holds a comma but a value.
fn agree(ours: &str, theirs: &str) -> Result<()> {
    let by_nimber = theirs.starts_with("name,nimber");
    let labels = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        let [name, outcome, .., nimber, remoteness, _] = fields[..] else { return None };
        Some((
            name.to_owned(),
            if by_nimber { nimber.into() } else { format!("{outcome},{remoteness}") },
        ))
    };
    let mut ours: HashMap<String, String> = ours.lines().skip(1).filter_map(labels).collect();
    for (name, expected) in theirs.lines().skip(1).filter_map(|line| line.split_once(',')) {
        ensure!(ours.remove(name).is_some_and(|found| found == expected), "vertex {name} differs");
    }
    ensure!(ours.is_empty(), "NetworkX found fewer vertices");
    Ok(())
}
