use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{command, grundy, grundy_with_input};

#[test]
fn text_leads_with_who_wins_and_under_which_convention() {
    let normal = grundy(&["solve", "subtraction[1,2,3](24)"]).stdout;
    assert!(normal.starts_with("The player to move loses (normal play"), "{normal}");
    let misere = grundy(&["solve", "subtraction[1,2,3](24)", "--misere"]).stdout;
    assert!(misere.starts_with("The player to move wins (misère play"), "{misere}");
    assert!(misere.contains("take 3") && !misere.contains("nimber"), "{misere}");
}

#[test]
fn json_has_the_documented_fields_on_one_line() {
    let run = grundy(&["solve", "nim", "4", "10", "12", "--json"]);
    assert_eq!((run.status, run.stdout.lines().count()), (0, 1));
    let expected = json!({
        "position": "nim(4,10,12)", "play": "normal", "outcome": "N", "value": "*2", "nimber": 2,
        "remoteness": null, "method": "theorem", "winning_moves_complete": true,
        "winning_moves": [{"move": "heap 2: take 2", "to": "nim(4,8,12)", "player": null}],
    });
    let answer = run.json();
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(field), Some(value), "{field}");
    }
}

#[test]
fn value_is_alone_on_its_line_and_a_leading_minus_is_no_flag() {
    for (position, value) in [("nim(7,4,5)", "*6\n"), ("-*", "*\n"), ("-nim(2) + *2", "0\n")] {
        assert_eq!(grundy(&["value", position]).stdout, value);
    }
}

#[test]
fn max_moves_cuts_the_list_and_says_so() {
    let answer = |most| grundy(&["solve", "nim(7,4,5)", "--json", "--max-moves", most]).json();
    assert_eq!(answer("2")["winning_moves"].as_array().unwrap().len(), 2);
    assert_eq!(answer("2")["winning_moves_complete"], false);
    assert_eq!(
        grundy(&["solve", "chomp(50x70)", "--json", "--max-moves", "0"]).json()["outcome"],
        "N"
    );
    assert_eq!(answer("3")["winning_moves_complete"], true);
}

#[test]
fn bad_input_is_underlined_with_a_hint() {
    let run = grundy(&["solve", "kayles(3) + nmi(3)"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("kayles(3) + nmi(3)\n  |             ^^^\n"), "{}", run.stderr);
    assert!(run.stderr.contains("did you mean `nim`?"));
}

#[test]
fn errors_are_json_when_json_is_asked_for() {
    for args in [&["solve", "nim(-1)", "--json"][..], &["solve", "--json", "--memory", "lots", "*"]]
    {
        let run = grundy(args);
        assert_eq!((run.status, &run.json()["error"]["kind"]), (2, &json!("input")));
    }
}

#[test]
fn limits_exit_3_and_say_how_far_the_work_got() {
    let run = grundy(&["solve", "grundy(10**12)", "--timeout", "0.1", "--json"]);
    assert_eq!((run.status, &run.json()["error"]["kind"]), (3, &json!("limit")));
    assert!(run.stderr.contains("time limit") && run.stderr.contains("heap"), "{}", run.stderr);
    let run = grundy(&["value", "moore[2](30,31,32,33)", "--memory", "2M"]);
    assert_eq!(run.status, 3);
    assert!(
        run.stderr.contains("memory limit") && run.stderr.contains("positions"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_batch_numbers_its_bad_lines_and_answers_the_rest() {
    let input = b"\xef\xbb\xbf1 2 3\r\n\r\n# a comment\r\nnim(3\r\n\xff\r\nkayles 5";
    let run = grundy_with_input(&["value", "-"], input);
    assert_eq!((run.status, run.stdout.as_str()), (2, "0\n*4\n"));
    assert!(run.stderr.contains("line 4") && run.stderr.contains("line 5"), "{}", run.stderr);
    let run = grundy_with_input(&["solve", "-", "--json"], input);
    let lines: Vec<serde_json::Value> = run.stdout.lines().map(|l| l.parse().unwrap()).collect();
    assert_eq!(
        (lines.len(), &lines[1]["error"]["line"], &lines[3]["nimber"]),
        (4, &json!(4), &json!(4))
    );
    assert_eq!(grundy_with_input(&["solve", "-"], "7 4 5\n1 1\n").stdout.lines().count(), 2);
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let mut child = command(&["value", "-"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("nim(5)", "*5"), ("1 1", "0")] {
        writeln!(child.stdin.as_mut().unwrap(), "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = command(&["solve", "kayles(10**18)", "--max-moves", "100000"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130() {
    let mut child = command(&["value", "-"]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    // The first answer shows that the handler is in place.
    writeln!(stdin, "*").unwrap();
    answers.next().unwrap().unwrap();
    writeln!(stdin, "grundy(10**15)").unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn games_lists_an_example_of_each_that_solves() {
    let text = grundy(&["games"]).stdout;
    for game in grundy(&["games", "--json"]).json()["games"].as_array().unwrap() {
        let example = game["example"].as_str().unwrap();
        assert!(text.contains(example));
        assert_eq!(grundy(&["solve", example]).status, 0, "{example}");
    }
}
