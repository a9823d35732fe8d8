//! Ordinary questions that are easy to make slow, each at one size and at ten times that.
//!
//! The words after the suite's name pick cases. A refusal is a result, and a wrong answer is a failure.

use std::fs::File;
use std::process::Output;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::harness::{grundy, print_header, print_row, work_dir};

const TIMEOUT: &str = "--timeout=60";

/// The words of a command, and a file that is both its standard input and the word `FILE`.
type Question = (Vec<String>, String);

/// Makes the question of a size.
type Ask = fn(u64) -> Question;

struct Case {
    name: &'static str,
    what: &'static str,
    sizes: [u64; 2],
    ask: Ask,
    /// Whether this is the right output at this size.
    is_right: fn(u64, &str) -> bool,
    /// A question that should cost about the same.
    beside: Option<(&'static str, Ask)>,
}

const SQUARES: &str = "subtraction[...[k*k for k in 1..100]]";

const CYCLIC: Case = Case {
    name: "cyclic",
    what: "rows of a game that can cycle",
    sizes: [3000, 30_000],
    ask: |n| {
        let family = format!("c(n) for n in 0..{n}");
        words(&["table", &family, "--format=csv", "--rule", "c(n) -> c(n-1); c(0) -> c(0)"])
    },
    is_right: |n, table| table.lines().filter(|row| row.contains(",D,")).count() as u64 == n + 1,
    beside: None,
};

const CASES: [Case; 15] = [
    CYCLIC,
    Case { sizes: [100_000, 1_000_000], ..CYCLIC },
    Case {
        name: "table",
        what: "heaps of a subtraction game with 100 amounts",
        sizes: [1_000_000, 10_000_000],
        ask: |n| words(&["table", &format!("{SQUARES}(n) for n in 0..{n}"), "--format=bfile"]),
        is_right: |n, table| lists(table, &subtract_squares(n)),
        beside: Some(("`period`", period_of_squares)),
    },
    Case {
        name: "count",
        what: "the same heaps, with `--count`",
        sizes: [1_000_000, 10_000_000],
        ask: |n| words(&["table", &format!("{SQUARES}(n) for n in 0..{n}"), "--count", "--json"]),
        is_right: |n, answer| {
            json(answer)["counts"]["P"] == subtract_squares(n).iter().filter(|&&g| g == 0).count()
        },
        beside: Some(("`period`", period_of_squares)),
    },
    Case {
        name: "leaves",
        what: "heaps of a rule with 1000 moves to `octal[0.07](a)`",
        sizes: [10_000, 100_000],
        ask: |n| leaving("octal[0.07]", n),
        is_right: |n, table| lists(table, &leave_dawson(n as usize)),
        beside: Some(("0.07 as rules", |n| leaving("dominoes", n))),
    },
    Case {
        name: "positions",
        what: "positions listed in a rule file",
        sizes: [100_000, 1_000_000],
        ask: |n| listing(n, |from, to| format!("g({from}) -> g({to})\n"), &format!("g({n})")),
        is_right: is_listed_nimber,
        beside: None,
    },
    Case {
        name: "games",
        what: "games in a rule file",
        sizes: [100_000, 1_000_000],
        ask: |n| {
            let rule = |from, to| format!("g{from}(n) -> g{to}(n)\n");
            let (words, rules) = listing(n, rule, &format!("g{n}(0)"));
            (words, rules + "g0(1) -> 0")
        },
        is_right: is_listed_nimber,
        beside: None,
    },
    Case {
        name: "sparse",
        what: "`subtraction[10**12,3*10**12](n*10**12)`",
        sizes: [10, 100],
        ask: |n| words(&["solve", &format!("subtraction[10**12,3*10**12]({n}*10**12)"), "--json"]),
        is_right: |n, answer| json(answer)["nimber"] == n % 2,
        beside: None,
    },
    Case {
        name: "wythoff",
        what: "misère `wythoff(n,9*n/7)`",
        sizes: [700, 7000],
        ask: |n| misere(&format!("wythoff({n},9*{n}/7)")),
        // Beyond the smallest, the P-positions are those of normal play, near the golden ratio.
        is_right: |_, answer| json(answer)["outcome"] == "N",
        beside: None,
    },
    Case {
        name: "fibonacci",
        what: "misère `fibonacci(n)`",
        sizes: [2500, 25_000],
        ask: |n| misere(&format!("fibonacci({n})")),
        // The first player can leave one token.
        is_right: |_, answer| json(answer)["outcome"] == "N",
        beside: None,
    },
    Case {
        name: "integer",
        what: "misère `-n`",
        sizes: [1_823_437_481_924, 18_234_374_819_240],
        ask: |n| misere(&format!("-{n}")),
        is_right: |_, answer| json(answer)["outcome"] == "L",
        beside: None,
    },
    Case {
        name: "temperature",
        what: "switches in a sum too long to print; the form grows with the cube",
        sizes: [30, 65],
        ask: |n| words(&["value", &format!("sum(+-(k) for k in 1..{n})"), "--json"]),
        is_right: |n, answer| {
            let (answer, left_stop) = (json(answer), n.div_ceil(2));
            answer["temperature"] == *n.to_string() && answer["left_stop"] == *left_stop.to_string()
        },
        beside: None,
    },
    Case {
        name: "screen",
        what: "switches in a sum that `solve` abridges; the text doubles with each",
        sizes: [17, 20],
        ask: |n| words(&["solve", &format!("sum(+-(k) for k in 1..{n})")]),
        is_right: |_, answer| answer.contains("Outcome:    N") && answer.len() < 10_000,
        beside: None,
    },
    Case {
        name: "match",
        what: "moves of `play`",
        sizes: [9000, 90_000],
        ask: |n| {
            let (words, _) = words(&["play", &format!("nim({n})"), "--two-players", "--json"]);
            (words, "take 1\n".repeat(n as usize))
        },
        is_right: |n, events| {
            let winner = if n % 2 == 1 { "first" } else { "second" };
            json(events.lines().last().unwrap_or_default())["winner"] == winner
        },
        beside: None,
    },
    Case {
        name: "code",
        what: "digits of an octal code, which are too many",
        sizes: [20_000_000, 200_000_000],
        ask: |n| {
            let (words, _) = words(&["solve", "-", "--memory=100M"]);
            (words, format!("0.{}(9)\n", "7".repeat(n as usize)))
        },
        is_right: |_, _| false,
        beside: None,
    },
];

pub fn suite(picked: &[String]) -> Result<()> {
    print_header(&["case", "n", "seconds", "beside", "its seconds", "ratio"]);
    let is_picked = |case: &&Case| picked.is_empty() || picked.iter().any(|word| word == case.name);
    for case in CASES.iter().filter(is_picked) {
        for size in case.sizes {
            let (seconds, output) = run((case.ask)(size))?;
            let answered = output.status.success();
            let answer = String::from_utf8_lossy(&output.stdout);
            ensure!(
                !answered || (case.is_right)(size, &answer),
                "{} is wrong at {size}",
                case.name
            );
            let what = format!("{}: {}", case.name, case.what);
            let mut cells = vec![what, size.to_string(), result(seconds, &output)];
            if let Some((name, ask)) = case.beside {
                let (other, output) = run(ask(size))?;
                cells.extend([name.into(), result(other, &output)]);
                let both = answered && output.status.success();
                cells.extend(both.then(|| format!("{:.1}", seconds / other)));
            }
            cells.resize(6, String::new());
            print_row(&cells);
        }
    }
    Ok(())
}

/// The wall time and the output of a question, whether or not it is answered.
fn run((words, input): Question) -> Result<(f64, Output)> {
    let path = work_dir()?.join("costs-input.txt");
    std::fs::write(&path, input)?;
    let words =
        words.iter().map(|word| if word == "FILE" { path.as_os_str() } else { word.as_ref() });
    let mut command = grundy(words)?;
    command.args([TIMEOUT, "--threads=1"]).stdin(File::open(&path)?);
    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();
    std::fs::remove_file(path)?;
    Ok((seconds, output))
}

fn result(seconds: f64, output: &Output) -> String {
    let said = String::from_utf8_lossy(&output.stderr);
    let reason = said.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or_default();
    match output.status.code() {
        Some(0) => format!("{seconds:.3}"),
        Some(3) if reason.contains("time limit") => format!("timed out after {seconds:.0}"),
        Some(2 | 3) => format!("refused after {seconds:.3}: {:.80}", reason.replace('|', "\\|")),
        _ => format!("failed after {seconds:.3}: {}", output.status),
    }
}

fn words(words: &[&str]) -> Question {
    (words.iter().map(|&word| word.into()).collect(), String::new())
}

fn json(answer: &str) -> Value {
    answer.parse().unwrap_or_default()
}

fn misere(position: &str) -> Question {
    words(&["solve", position, "--misere", "--json"])
}

fn period_of_squares(heaps: u64) -> Question {
    words(&["period", SQUARES, "--to", &heaps.to_string()])
}

/// A table of the game that moves to any of the 1000 next smaller heaps of `game`.
fn leaving(game: &str, heaps: u64) -> Question {
    let rules = format!(
        "g(n) -> {game}(a) for a in n-1000..n-1
         dominoes(n) -> dominoes(a) + dominoes(n - 2 - a) for a in 0..n-2"
    );
    words(&["table", &format!("g(n) for n in 0..{heaps}"), "--format=bfile", "--rule", &rules])
}

/// In a listed game every position moves down by 1, and two in three also by 2.
fn listed_options(from: u64) -> std::ops::Range<u64> {
    from.saturating_sub(if from.is_multiple_of(3) { 1 } else { 2 })..from
}

fn listing(last: u64, rule: fn(u64, u64) -> String, position: &str) -> Question {
    let rules = (1..=last).flat_map(|from| listed_options(from).map(move |to| rule(from, to)));
    (words(&["solve", position, "--json", "--rules", "FILE"]).0, rules.collect())
}

fn is_listed_nimber(last: u64, answer: &str) -> bool {
    let all = nimbers(last as usize, |n, g| mex(listed_options(n as u64).map(|to| g[to as usize])));
    json(answer)["nimber"] == all[last as usize]
}

fn subtract_squares(last: u64) -> Vec<u8> {
    nimbers(last as usize, |n, g| mex((1..=n.isqrt().min(100)).map(|k| g[n - k * k])))
}

fn leave_dawson(last: usize) -> Vec<u8> {
    // From heap 53 on, the values of 0.07 have period 34.
    let start = nimbers(100, |n, g| mex((2..=n).map(|a| g[a - 2] ^ g[n - a])));
    let dawson = |heap: usize| start[if heap < 53 { heap } else { 53 + (heap - 53) % 34 }];
    (0..=last).map(|n| mex((n.saturating_sub(1000)..n).map(dawson))).collect()
}

/// The nimbers up to `last`, each from those before it.
fn nimbers(last: usize, next: impl Fn(usize, &[u8]) -> u8) -> Vec<u8> {
    let mut all = Vec::new();
    (0..=last).for_each(|n| all.push(next(n, &all)));
    all
}

fn mex(nimbers: impl Iterator<Item = u8>) -> u8 {
    nimbers.fold(0u128, |seen, nimber| seen | 1 << nimber).trailing_ones() as u8
}

/// Whether a b-file holds exactly these nimbers.
fn lists(table: &str, nimbers: &[u8]) -> bool {
    table.lines().eq(nimbers.iter().enumerate().map(|(heap, nimber)| format!("{heap} {nimber}")))
}
