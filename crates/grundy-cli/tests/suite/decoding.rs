//! Every reader takes the same encodings, and none lets undecodable bytes merge two names.

use std::io::{BufRead, BufReader, Write};

use crate::{command, grundy, grundy_with_input};

/// UTF-8, and UTF-16 in both orders.
fn encoded(text: &str) -> [Vec<u8>; 3] {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}

#[test]
fn a_batch_answers_each_line_at_once_in_any_encoding() {
    for encoding in 0..3 {
        let mut child = command(&["value", "-"]).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (line, answer) in [("\u{feff}*\n", "*"), ("*2\r\n", "*2"), ("*3\r", "*3"), ("1\n", "1")]
        {
            child.stdin.as_mut().unwrap().write_all(&encoded(line)[encoding]).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_batch_refuses_only_the_line_whose_names_are_undecodable() {
    let lines = b"*2 # caf\xe9\ntoken[\"M\xfcller>M\xf6ller\"](\"M\xfcller\")\n*3";
    let run = grundy_with_input(&["value", "-"], lines);
    assert_eq!((run.status, run.stdout.as_str()), (2, "*2\n*3\n"));
    assert!(run.stderr.contains("line 2: this is not UTF-8"), "{}", run.stderr);
}

#[test]
fn a_rule_file_opens_unless_its_rules_are_undecodable() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my.game").display().to_string();
    let value = |bytes: &[u8]| {
        std::fs::write(&file, bytes).unwrap();
        grundy(&["value", "s(3)", "--rules", &file, "--json"]).json()
    };
    for bytes in encoded("\u{feff}s(n) -> ü(n); ü(n) -> ü(n - 1) if n > 1") {
        assert_eq!(value(&bytes)["nimber"], 1);
    }
    assert_eq!(value(b"# M\xfcller\ns(n) -> s(n - 1)")["nimber"], 1);
    let error = &value(b"# M\xfcller\ns(n) -> token[\"\xfc>\xf6\"](\"\xfc\")")["error"];
    assert_eq!((error["file"].as_str(), error["line"].as_u64()), (Some(&*file), Some(2)));
    assert_eq!(error["message"], "this is not UTF-8 text");
}

#[test]
fn moves_and_saved_games_may_be_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved.json").display().to_string();
    let play = ["play", "nim(5,7,9)", "--seed", "1"];
    let script = format!("\u{feff}#1\r\nsave {file}\r\n");
    let runs = encoded(&script).map(|bytes| grundy_with_input(&play, bytes).stdout);
    assert!(runs.iter().all(|run| *run == runs[0] && !run.contains("Not ")), "{runs:?}");

    let resume = || grundy(&["play", "--resume", &file]);
    let (saved, resumed) = (std::fs::read_to_string(&file).unwrap(), resume().stdout);
    for bytes in encoded(&format!("\u{feff}{saved}")) {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!((resume().status, &resume().stdout), (0, &resumed));
    }
    std::fs::write(&file, b"{\n\"\xfc").unwrap();
    assert!(resume().stderr.contains("line 2, column 2: this is not UTF-8"));

    let run = grundy_with_input(&play, b"t\xe4ke 1\nhelp\n").stdout;
    assert!(run.contains("Not read: this is not UTF-8") && run.contains("> help"), "{run}");
}

#[cfg(unix)]
#[test]
fn arcs_in_an_argument_are_bytes_too() {
    use std::os::unix::ffi::OsStrExt;
    let arcs = std::ffi::OsStr::from_bytes(b"M\xfcller>M\xf6ller");
    let output = command(&["graph"]).arg(arcs).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("not UTF-8"));
}
