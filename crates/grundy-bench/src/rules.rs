//! Games written as rules, beside a memoised Python script and a loop written for each in Rust.
//!
//! All three write the same table of nimbers. The heap engine can take over none of the games.

use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::harness::{grundy, print_header, print_row, root, run};

struct Case {
    name: &'static str,
    kind: &'static str,
    rules: &'static str,
    heaps: usize,
    size: usize,
    by_hand: fn(usize) -> Vec<u32>,
}

const CASES: [Case; 4] = [
    Case {
        name: "square",
        kind: "one heap",
        rules: "square(n) -> square(n - k*k) for k in 1..isqrt(n)",
        heaps: 1,
        size: 200_000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| (1..=n.isqrt()).for_each(|k| seen.add(g[n - k * k])))
        },
    },
    Case {
        name: "split",
        kind: "splitting",
        rules: "split(n) -> split(a) + split(n - a) for a in 1..n/2 if (n - 2*a) % 3 != 0",
        heaps: 1,
        size: 12_000,
        by_hand: |size| {
            fill(size + 1, |n, g, seen| {
                let parts = (1..n / 2 + 1).filter(|a| (n - 2 * a) % 3 != 0);
                parts.for_each(|a| seen.add(g[a] ^ g[n - a]));
            })
        },
    },
    Case {
        name: "pair",
        kind: "two heaps",
        rules: "pair(a, b) -> pair(a - k, b) for k in 1..a; pair(a, b) -> pair(a, b - k) for k in 1..b; \
                pair(a, b) -> pair(a - k, b - 2*k) for k in 1..min(a, b/2)",
        heaps: 2,
        size: 320,
        by_hand: |size| {
            let side = size + 1;
            fill(side * side, |at, g, seen| {
                let (a, b) = (at / side, at % side);
                for (most, step) in [(a, side), (b, 1), (a.min(b / 2), side + 2)] {
                    (1..most + 1).for_each(|k| seen.add(g[at - k * step]));
                }
            })
        },
    },
    Case {
        name: "knight",
        kind: "two heaps, two moves",
        rules: "knight(a, b) -> knight(a - 2, b - 1); knight(a, b) -> knight(a - 1, b - 2)",
        heaps: 2,
        size: 700,
        by_hand: |size| {
            let side = size + 1;
            fill(side * side, |at, g, seen| {
                let legal = |&(x, y): &(usize, usize)| x <= at / side && y <= at % side;
                let jumps = [(2, 1), (1, 2)].into_iter().filter(legal);
                jumps.for_each(|(x, y)| seen.add(g[at - x * side - y]));
            })
        },
    },
];

/// For each nimber, the last position that had it among its options.
struct Seen {
    stamps: Vec<u32>,
    stamp: u32,
}

impl Seen {
    fn add(&mut self, nimber: u32) {
        self.stamps[nimber as usize] = self.stamp;
    }
}

/// The nimbers of positions whose options all come before them.
fn fill(count: usize, options: impl Fn(usize, &[u32], &mut Seen)) -> Vec<u32> {
    let (mut nimbers, mut seen) = (Vec::new(), Seen { stamps: vec![0; 1 << 16], stamp: 0 });
    for position in 0..count {
        seen.stamp += 1;
        options(position, &nimbers, &mut seen);
        nimbers.push(seen.stamps.iter().take_while(|&&stamp| stamp == seen.stamp).count() as u32);
    }
    nimbers
}

pub fn suite(words: &[String]) -> Result<()> {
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
    for case in
        CASES.iter().filter(|case| words.is_empty() || words.iter().any(|word| word == case.name))
    {
        let Case { name, kind, rules, heaps, size, by_hand } = case;
        let family = match heaps {
            1 => format!("{name}(n) for n in 0..{size}"),
            _ => format!("{name}(a,b) for a in 0..{size} for b in 0..{size}"),
        };
        let ours = run(&mut grundy([
            "table",
            &family,
            "--rule",
            rules,
            "--format=bfile",
            "--threads=1",
        ])?)?;
        let python = run(Command::new("python3").arg(&script).args([name, &*size.to_string()]))?;

        let (start, mut table) = (Instant::now(), String::new());
        for (index, nimber) in by_hand(*size).iter().enumerate() {
            writeln!(table, "{index} {nimber}")?;
        }
        let rust = start.elapsed().as_secs_f64();
        ensure!(
            ours.stdout == python.stdout && ours.stdout == table,
            "the tables of {name} differ"
        );
        print_row(&[
            format!("`{name}`: {kind}"),
            size.to_string(),
            format!("{:.3}", ours.seconds),
            format!("{:.2}", python.seconds),
            format!("{rust:.3}"),
            format!("{:.1}", python.seconds / ours.seconds),
            format!("{:.1}", ours.seconds / rust),
        ]);
    }
    Ok(())
}
