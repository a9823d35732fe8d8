//! Builds and runs the programs under test, and prints their times side by side.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// One finished run of a program.
pub struct Run {
    /// Wall time, process start included.
    pub seconds: f64,
    pub stdout: String,
}

impl Run {
    /// The output of a `grundy ... --json` run.
    pub fn json(&self) -> Result<serde_json::Value> {
        serde_json::from_str(&self.stdout).context("the output is not JSON")
    }
}

/// The root of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Where peers and generated inputs are kept: `GRUNDY_BENCH_DIR`, or `target/bench`.
pub fn work_dir() -> Result<PathBuf> {
    let dir = std::env::var_os("GRUNDY_BENCH_DIR").map_or(root().join("target/bench"), Into::into);
    std::fs::create_dir_all(&dir)?;
    Ok(dir)
}

/// A `grundy` command. `scripts/bench` builds the binary beside this one.
pub fn grundy(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Command> {
    let name = format!("grundy{}", std::env::consts::EXE_SUFFIX);
    let mut command = Command::new(std::env::current_exe()?.with_file_name(name));
    command.args(args);
    Ok(command)
}

/// The binary of a peer from crates.io, built for this processor on first use.
pub fn peer(name: &str, version: &str) -> Result<PathBuf> {
    let dir = work_dir()?;
    let binary = dir.join("bin").join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    if !binary.exists() {
        let status = Command::new("cargo")
            .args(["install", &format!("{name}@{version}"), "--root"])
            .arg(&dir)
            .env("RUSTFLAGS", "-C target-cpu=native")
            .status()?;
        ensure!(status.success(), "could not install {name}");
    }
    Ok(binary)
}

/// The interpreter of the virtual environment called `name`, with `package` installed in it.
pub fn python_with(name: &str, package: impl AsRef<OsStr>) -> Result<PathBuf> {
    let venv = work_dir()?.join(name);
    let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
    }
    run(Command::new(&python).args(["-m", "pip", "install", "-qq"]).arg(package))?;
    Ok(python)
}

/// Runs a command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result<Run> {
    let start = Instant::now();
    let output = command.stderr(Stdio::inherit()).output();
    let seconds = start.elapsed().as_secs_f64();
    let output = output.with_context(|| format!("could not start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", output.status);
    Ok(Run { seconds, stdout: String::from_utf8(output.stdout)? })
}

/// Runs a command on a short input, or stops it at the limit and gives `None`. The caller judges it
/// by its output, whatever its exit status.
pub fn run_within(command: &mut Command, input: &str, limit: Duration) -> Result<Option<Run>> {
    let start = Instant::now();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("could not start {command:?}"))?;
    child.stdin.take().context("no input pipe")?.write_all(input.as_bytes())?;
    let stdout = child.stdout.take().context("no output pipe")?;
    // Waiting for the end of the output, unlike polling, adds nothing to the time of a short run.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(std::io::read_to_string(stdout)));
    let stdout = receiver.recv_timeout(limit).ok();
    if stdout.is_none() {
        child.kill()?;
    }
    child.wait()?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(stdout.transpose()?.map(|stdout| Run { seconds, stdout }))
}

/// The geometric mean of some ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// Starts a Markdown table, ready to paste into the docs.
pub fn print_header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

/// Adds a row to the table.
pub fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}
