//! Games written as rules, beside a memoised Python script and a loop written for each in Rust.
//!
//! All three write the same table of nimbers. The heap engine can take over none of the games.

mod boards;
mod cases;

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::harness::{Run, geometric_mean, grundy, print_header, print_row, root, run};
use cases::{CASES, Case, THREE_HEAPS};

/// The times of grundy and of Rust are short, so each is the best of this many.
const REPEATS: usize = 5;

const MAHARAJA: &str = "m(a, b) -> m(a - k, b) for k in 1..a; m(a, b) -> m(a, b - k) for k in 1..b; \
    m(a, b) -> m(a - k, b - k) for k in 1..min(a, b); m(a, b) -> m(a - k, b - (3 - k)) for k in 1..2";

const UNORDERED: &str = "unordered triple; triple(a, b, c) -> triple(a - k, b, c) for k in 1..a; \
    triple(a, b, c) -> triple(a - k, b - k, c) for k in 1..a; \
    triple(a, b, c) -> triple(a - k, b - k, c - k) for k in 1..a";

type Table = fn() -> Result<()>;

/// Runs the cases named in `words`, or all. `outcomes`, `boards` and `nogo` name tables of their own.
pub fn suite(words: &[String]) -> Result<()> {
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    let cases: Vec<&Case> = CASES.iter().filter(|case| is_wanted(case.name)).collect();
    if !cases.is_empty() {
        nimbers(&cases)?;
    }
    let tables: [(_, Table); 3] =
        [("outcomes", outcomes), ("boards", boards::beside_built_in), ("nogo", boards::nogo)];
    tables.iter().filter(|(name, _)| is_wanted(name)).try_for_each(|(_, table)| table())
}

fn best(mut once: impl FnMut() -> Result<Run>) -> Result<Run> {
    (1..REPEATS).try_fold(once()?, |best, _| {
        once().map(|next| if next.seconds < best.seconds { next } else { best })
    })
}

fn table(family: &str, rules: &str, flags: &[&str]) -> Result<Run> {
    best(|| run(grundy(["table", family, "--rule", rules, "--threads=1"])?.args(flags)))
}

fn nimbers(cases: &[&Case]) -> Result<()> {
    let script = root().join("crates/grundy-bench/peers/memoised.py");
    print_header(&[
        "rule",
        "up to",
        "grundy, s",
        "Python, s",
        "Rust, s",
        "Python / grundy",
        "grundy / Rust",
    ]);
    let mut ratios = Vec::new();
    for Case { name, kind, rules, family, size, by_hand } in cases {
        let family = format!("{name}{}", family.replace('N', &size.to_string()));
        let ours = table(&family, rules, &["--format=bfile"])?;
        let python = run(Command::new("python3").arg(&script).args([name, &*size.to_string()]))?;
        let rust = best(|| {
            let (start, mut stdout) = (Instant::now(), String::new());
            for (index, nimber) in by_hand(*size).iter().enumerate() {
                writeln!(stdout, "{index} {nimber}")?;
            }
            Ok(Run { seconds: start.elapsed().as_secs_f64(), stdout })
        })?;
        ensure!(
            ours.stdout == python.stdout && ours.stdout == rust.stdout,
            "the tables of {name} differ"
        );
        ratios.push(ours.seconds / rust.seconds);
        print_row(&[
            format!("`{name}`: {kind}"),
            size.to_string(),
            format!("{:.3}", ours.seconds),
            format!("{:.2}", python.seconds),
            format!("{:.3}", rust.seconds),
            format!("{:.0}", python.seconds / ours.seconds),
            format!("{:.1}", ours.seconds / rust.seconds),
        ]);
    }
    println!("\nThe geometric mean of grundy / Rust is {:.2}.", geometric_mean(&ratios));
    Ok(())
}

fn outcomes() -> Result<()> {
    print_header(&["P-positions", "up to", "grundy, s"]);
    let report = |work: &str, size: u64, run: &Run| {
        print_row(&[work.into(), size.to_string(), format!("{:.3}", run.seconds)]);
    };
    let chained = "triple(x,y,z) for x in 0..1000 for y in x..1000 for z in y..1000";
    let filtered =
        "triple(x,y,z) for x in 0..1000 for y in 0..1000 for z in 0..1000 if x <= y <= z";
    for (work, family, rules) in [
        ("Project Euler 260, as seven rules", chained, THREE_HEAPS),
        ("The same with `unordered`", chained, UNORDERED),
        ("The same with `if x <= y <= z`", filtered, UNORDERED),
    ] {
        let sum = table(family, rules, &["--only=P", "--sum=x+y+z"])?;
        ensure!(sum.stdout.trim() == "167542057", "{work}: the sum is {}", sum.stdout);
        report(work, 1000, &sum);
    }
    for size in [10_000, 100_000] {
        let family = format!("m(a,b) for a in 0..{size} for b in 0..{size}");
        let listed = table(&family, MAHARAJA, &["--only=P", "--format=csv"])?;
        ensure!(listed.stdout.contains("\n999,1617,P\n1000,1620,P\n"), "Maharaja Nim is wrong");
        report("Maharaja Nim, listed", size, &listed);
    }
    let counted = table("square(n) for n in 0..10**6", CASES[0].rules, &["--only=P", "--count"])?;
    report("`square`, counted", 1_000_000, &counted);
    Ok(())
}
