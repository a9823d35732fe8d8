use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::{command, grundy, grundy_with_input};

/// A path with no file yet, for one test alone.
fn scratch(name: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("period-{name}.run"));
    let _ = std::fs::remove_file(&path);
    path.to_str().unwrap().to_owned()
}

fn period(args: &[&str]) -> Value {
    grundy(&[&["period", "--json"], args].concat()).json()
}

fn pattern(answer: &Value) -> Value {
    json!([answer["status"], answer["period"], answer["preperiod"], answer["saltus"]])
}

#[test]
fn every_kind_of_ruleset_gets_its_pattern() {
    for (args, expected) in [
        (&["kayles"][..], json!(["proved", 12, 71, 0])),
        (&[".137"], json!(["proved", 34, 52, 0])),
        (&["octal[0.28]"], json!(["proved", 53, 1, 16])),
        (&["0.0"], json!(["proved", 1, 0, 0])),
        (&["subtraction[2,", "5,", "7]"], json!(["proved", 22, 0, 0])),
        (&["subtraction[1..10**18]"], json!(["proved", 1_000_000_000_000_000_001_u64, 0, 0])),
        (&["reach[100,10]"], json!(["proved", 11, 0, 0])),
        (&["kayles", "--to", "160"], json!(["observed", 12, 71, 0])),
        (&["0.f6", "--to", "1900"], json!(["observed", 43, 604, 32])),
        (&["nim"], json!(["proved", 1, 0, 1])),
        (&["grundy", "--to", "2**10"], json!(["none", null, null, null])),
    ] {
        assert_eq!(pattern(&period(args)), expected, "{args:?}");
    }
}

#[test]
fn the_summary_covers_exactly_the_heaps_asked_for() {
    // The values are 0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3.
    let answer = period(&["officers", "--to", "10", "--frequencies"]);
    let fields = ["last_heap", "max_value", "max_heap", "value_sum", "p_positions", "frequencies"];
    assert_eq!(json!(fields.map(|field| &answer[field])), json!([10, 3, 7, 15, 3, [3, 3, 3, 2]]));

    let text = grundy(&["period", "kayles"]).stdout;
    assert!(text.starts_with("kayles has period 12 from heap 71 (normal play"), "{text}");
}

#[test]
fn bad_input_and_limits_have_their_statuses() {
    for (args, status) in [
        (&["chomp"][..], 2),
        (&["kayles(3)"], 2),
        (&["0.7g"], 2),
        (&["kayles", "--to", "-1"], 2),
        (&["kayles", "--to", "2**64"], 2),
        (&["0.28", "--window", "5000"], 2),
        (&["nim", "--window", "5000"], 2),
        (&["kayles", "dawson", "--save", &scratch("two")], 2),
        (&["0.6", "--timeout", "0.05"], 3),
        (&["0.106", "--memory", "500K"], 3),
    ] {
        let run = grundy(&[&["period", "--json"], args].concat());
        assert_eq!(run.status, status, "{args:?}: {}", run.stderr);
        assert!(run.json()["error"]["message"].is_string());
    }
}

#[test]
fn many_rulesets_are_answered_in_order_past_a_failure() {
    for threads in ["1", "3"] {
        let args = ["period", "-", "--json", "--to", "20000", "--threads", threads];
        let run = grundy_with_input(&args, "0.007\n\nkayels\nkayles\nsubtraction[1,4]\n");
        let lines: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
        let periods: Vec<&Value> = lines.iter().map(|line| &line["period"]).collect();
        assert_eq!((run.status, json!(periods)), (2, json!([null, null, 12, 5])));
        assert_eq!(
            (&lines[0]["last_heap"], &lines[1]["error"]["line"]),
            (&json!(20000), &json!(3))
        );
    }
    let run = grundy(&["period", "0.007", "nim", "dawson", "--timeout", "0.3"]);
    assert_eq!((run.status, run.stdout.lines().count()), (3, 2));
    assert!(run.stderr.contains("0.007: the time limit"), "{}", run.stderr);
}

#[test]
fn a_run_killed_at_random_moments_finds_the_same() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, args) in [
        ("killed", &["0.161", "--to", "1500000"][..]),
        ("killed-windowed", &["0.106", "--to", "12000000", "--window", "50000"]),
    ] {
        let file = scratch(name);
        let saving = [args, &["--save", &file]].concat();
        for _ in 0..4 {
            let mut child = command(&[&["period"], &saving[..]].concat()).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(rng.u64(..300)));
            child.kill().unwrap();
            child.wait().unwrap();
        }
        let resumed = period(&saving);
        assert_eq!(resumed["last_heap"].to_string(), args[2]);
        assert_eq!(resumed, period(args));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_is_saved_and_held_its_file_until_then() {
    let file = scratch("interrupted");
    let child = command(&["period", "0.6", "--save", &file, "--timeout", "60"]).spawn().unwrap();
    while std::fs::metadata(&file).map_or(0, |found| found.len()) < 1000 {
        std::thread::sleep(Duration::from_millis(10));
    }
    let rival = grundy(&["period", "0.6", "--to", "9", "--save", &file]);
    let id = child.id().to_string();
    assert!(std::process::Command::new("kill").args(["-INT", &id]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert!(rival.status == 2 && rival.stderr.contains("in use"), "{}", rival.stderr);
    assert_eq!(output.status.code(), Some(130));

    let message = String::from_utf8(output.stderr).unwrap();
    let heap = message.split("up to heap ").nth(1).unwrap().split(',').next().unwrap();
    let size = std::fs::metadata(&file).unwrap().len();
    assert!(size > heap.parse().unwrap(), "{size} bytes after {message}");
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// These files must open in every release. Never write them again.
#[test]
fn version_1_files_still_open() {
    for (name, args) in [
        ("whole-v1.run", &["0.6", "--to", "6000"][..]),
        ("windowed-v1.run", &["0.356", "--window", "1024"]),
    ] {
        let file = scratch(name);
        std::fs::copy(fixture(name), &file).unwrap();
        let resumed = period(&[args, &["--save", &file]].concat());
        assert!(resumed["value_sum"].is_u64(), "{resumed}");
        assert_eq!(resumed, period(args));
    }
}

#[test]
fn solve_reads_a_checkpoint() {
    let file = scratch("read");
    period(&["0.106", "--to", "3000000", "--window", "50000", "--save", &file]);
    let solve = |position, more: &[&str]| grundy(&[&["solve", position, "--json"], more].concat());
    assert_eq!(
        solve("octal[0.106](50000)", &["--load", &file]).stdout,
        solve("octal[0.106](50000)", &[]).stdout
    );
    let beyond = solve("octal[0.106](50001)", &["--load", &file]);
    assert!(beyond.status == 3 && beyond.stderr.contains("did not keep"), "{}", beyond.stderr);
    assert_eq!(solve("nim(1)", &["--load", &scratch("missing")]).status, 2);
}
