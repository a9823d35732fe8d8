//! Each limit of docs/limits.md from both sides, and a few of the outsized inputs of fuzz/sweep.py.

use std::io::{BufRead, BufReader, Write};

use crate::{Run, command, grundy, grundy_with_input};

/// Runs `command` on a subject, with a time limit that only a hang would reach.
fn run(command: &str, subject: &str) -> Run {
    let words: Vec<&str> = command.split(' ').chain([subject, "--timeout", "120"]).collect();
    grundy(&words)
}

fn assert_refused(run: &Run, status: i32, message: &str, case: &str) {
    let said = &run.stderr;
    assert!(run.status == status && said.contains(message), "{case:.80}: {said:.400}");
}

/// `command` answers the subject of size `most`, and refuses the next size with `message`.
#[track_caller]
fn holds(command: &str, most: usize, subject: impl Fn(usize) -> String, message: &str) {
    let within = run(command, &subject(most));
    assert_eq!(within.status, 0, "{:.80}: {:.400}", subject(most), within.stderr);
    let past = run(command, &subject(most + 1));
    assert!([2, 3].contains(&past.status), "{:.80}", subject(most + 1));
    assert!(past.stderr.contains(message), "{:.400}", past.stderr);
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn limits_on_notation() {
    holds("value", 100, |n| format!("{}*{}", "(".repeat(n - 1), ")".repeat(n - 1)), "nested");
    holds("value", 0, |n| format!("nim(2**64 - 1 + {n})"), "2**64 - 1");
    holds("value", 0, |n| format!("nim((2**126 - 1 + 2**126 + {n}) % 2)"), "overflow");
    holds("value", 0, |n| format!("nim(isprime(2**64 - 1 + 2*{n}))"), "isprime");
    holds("compare 0", 1 << 20, |n| format!("2**{n} - 2**{n}"), "bits");
    holds("value", 1 << 61, |n| format!("^{n}"), "ups");
    holds("games --rule", 100, |n| format!("g({}) -> 0", list(n, |_| "1".into())), "100");
}

#[test]
fn the_limit_on_a_code_leaves_out_its_trailing_zeros() {
    let code = |digits: usize| format!("0.1{}100", "0".repeat(digits - 2));
    assert_eq!(grundy_with_input(&["value", "-"], code(2_000_000) + "(1)").stdout, "*\n");
    for (name, heap) in [("value", "(1)"), ("period", "")] {
        let run = grundy_with_input(&[name, "-"], code(2_000_001) + heap);
        assert_refused(&run, 3, "at most 2000000 digits", name);
    }
}

#[test]
fn limits_on_boards_and_graphs() {
    let blocked = |game: &'static str, cell: &'static str| {
        move |cells: usize| format!("{game}(\"{}\")", cell.repeat(cells))
    };
    holds("value", 128, blocked("cram", "#"), "128");
    holds("value", 4096, blocked("domineering", "#"), "4096");
    holds("value", 4096, blocked("clobber", "x"), "4096");
    holds("value", 4096, blocked("toads", "T"), "4096");
    holds("value", 100_000, blocked("turtles", "T"), "100000");
    for game in ["nodekayles", "col", "snort"] {
        holds("draw --format text", 128, |n| format!("{game}(path({n}))"), "128");
    }
    let subgraphs = |n| format!("digraph {{ {} a -> b {} }}", "{".repeat(n), "}".repeat(n));
    holds("graph", 64, subgraphs, "nest");
}

#[test]
fn limits_on_pictures() {
    holds("draw", 500, |n| format!("nim({n})"), "500");
    holds("draw", 500, |n| format!("reach[{n},3]"), "500");
    holds("draw", 512, |n| format!("toads(\"{}\")", "T".repeat(n)), "512");
    holds("draw", 200, |n| format!("rook(100 - 2, {n} - 2)"), "20000");
    holds("draw", 50, |n| format!("chomp(50 x {n})"), "2500");
    holds("draw", 300, |n| format!("stalk(\"{}\")", "b".repeat(n)), "300");
    holds("draw", 50, |n| format!("nim(...1..{n})"), "50");
    holds("draw", 512, |n| format!("rook(0, 254) + rook(0, {n} - 258)"), "512");
    holds("draw --format dot", 1000, |n| format!("subtraction[1]({n} - 1)"), "1000");
    holds("draw --format dot", 199, |n| format!("nim({n})"), "20000");
    holds("graph --format svg", 300, |n| list(n - 1, |i| format!("{i}>{}", i + 1)), "300");
    let arcs = |n| list(n, |i| format!("a{}>b{}", i / 40, i % 40));
    holds("graph --format svg", 1500, arcs, "1500");
}

#[test]
fn a_line_without_an_end_is_not_waited_for() {
    let line = "1".repeat(66 << 20);
    let batch = grundy_with_input(&["value", "-"], format!("nim(3)\n{line}"));
    assert_refused(&batch, 3, "line 2 is longer than the limit", "value -");
    assert_eq!(batch.stdout, "*3\n");
    assert_refused(&grundy_with_input(&["play", "nim(3)"], &line[..2 << 20]), 3, "1 MiB", "play");
}

#[test]
fn endless_input_is_answered_as_it_comes() {
    for (name, line, answer) in [("period", "0.3\n", "period 2"), ("value", "nim(3)\n", "*3")] {
        let mut child = command(&[name, "-"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || while stdin.write_all(line.as_bytes()).is_ok() {});
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.contains(answer), "{first}");
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn a_long_value_does_not_widen_the_rows_of_a_table() {
    let table = run("table", "2**(n // 99 * 9999) for n in 0..99");
    assert!(table.status == 0 && table.stdout.len() < 10_000, "{}", table.stderr);
}

/// Each case is a command, its subject, and what the refusal says.
#[test]
fn outsized_input_meets_a_limit() {
    let costly = "sum(+-(2**(10**6 - i)) for i in 1..9)";
    for (command, subject, message) in [
        ("solve", "nim(...[1 for i in 1..10**18])", "memory limit"),
        ("solve", "sum(domineering(64x64) for i in 1..10**6)", "memory limit"),
        ("solve --misere", "{*(10**18)|0}", "memory limit"),
        ("solve --threads 100000 --timeout 0.1", "cram(7x7)", "time limit"),
        ("solve --timeout 0.1", "sum(0 for i in 1..10**18)", "time limit"),
        ("value", "^[10**6]", "memory limit"),
        ("value", costly, "memory limit"),
        ("table --count", "subtraction[1,n](1) for n in 2..10**9", "memory limit"),
        ("draw", "sum(chomp(50x50) for i in 1..50)", "memory limit"),
        ("play --first computer", "chomp(10**6 x 999)", "limit"),
        ("period --timeout 0.1", "0.007", "time limit"),
    ] {
        let words: Vec<_> = command.split(' ').chain([subject, "--memory", "4M"]).collect();
        assert_refused(&grundy(&words), 3, message, subject);
    }
}
