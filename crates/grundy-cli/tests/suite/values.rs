//! Partizan values on the command line.

use crate::grundy;

#[test]
fn a_value_that_starts_with_a_minus_is_no_flag() {
    for (typed, printed) in [("-3/4", "-3/4"), ("-*", "*"), ("-v", "^"), ("-{2|1}", "{-1|-2}")] {
        assert_eq!(grundy(&["value", typed]).stdout.trim(), printed);
    }
    assert_eq!(grundy(&["compare", "-1", "-v"]).stdout, "<\n");
    assert_eq!(grundy(&["compare", "^", "*", "--json"]).json()["relation"], "confused");
}

#[test]
fn a_lone_number_is_an_integer_and_the_answer_mentions_the_heap() {
    let value = grundy(&["value", "(5)"]);
    assert!(value.stdout == "5\n" && value.stderr.contains("nim(5)"));
    assert!(grundy(&["solve", "5"]).stdout.contains("nim(5)"));
    let json = grundy(&["solve", "5", "--json"]);
    assert!(json.json()["outcome"] == "L" && json.stderr.contains("nim(5)"));
}

#[test]
fn long_values_get_a_line_each() {
    let table = grundy(&["table", "domineering(2 x n) for n in 1..8"]).stdout;
    assert!(table.lines().any(|line| line.split_whitespace().eq(["4", "Miny(2)"])), "{table}");
}

#[test]
fn slips_get_their_reason() {
    for (words, reason) in [
        (&["compare", "1", "0", "--misere"][..], "normal play only"),
        (&["value", "+-1", "--misere"], "solve --misere"),
        (&["nim", "3", "4"], "grundy solve"),
        (&["3", "4"], "grundy solve"),
    ] {
        let run = grundy(words);
        assert!(run.status == 2 && run.stderr.contains(reason), "{words:?}: {}", run.stderr);
    }
}

/// Switches are played hottest first, so the left stop is `count - (count - 1) + ...`.
fn switches(count: u32) -> String {
    format!("sum(+-(k) for k in 1..{count})")
}

#[test]
fn a_value_too_long_to_write_has_its_stops_and_temperature() {
    let sum = switches(30);
    let json = grundy(&["value", &sum, "--json"]).json();
    let facts = ["left_stop", "right_stop", "mean", "temperature"].map(|name| &json[name]);
    assert!(json["value"].is_null() && facts == ["15", "-15", "0", "30"], "{json}");
    let text = grundy(&["value", &sum, "--temperature"]).stdout;
    assert!(text.contains("too long to write down") && text.ends_with("Temperature:  30\n"));
    assert!(grundy(&["draw", &sum, "--thermograph"]).stdout.contains("mean 0, temperature 30"));
    let alone = grundy(&["value", &sum]);
    assert!(alone.status == 3 && alone.stdout.is_empty() && alone.stderr.contains("64 MiB"));

    let family = "sum(+-(k) for k in 1..n) for n in [1, 30]";
    let csv = grundy(&["table", family, "--format", "csv"]).stdout;
    assert_eq!(csv, "n,outcome,value,nimber\n1,N,+-1,\n30,N,,\n");
    assert!(grundy(&["table", family]).stdout.contains("too long to write down"));
    assert!(grundy(&["table", family, "--json"]).json()["rows"][1]["value"].is_null());
}

#[test]
fn solve_abridges_a_long_value_for_people_alone() {
    let sum = switches(17);
    let whole = grundy(&["value", &sum]).stdout.trim().to_owned();
    assert!(whole.len() > 180_000);
    assert_eq!(grundy(&["solve", &sum, "--json"]).json()["value"], whole);
    let note = format!("({} characters; ", whole.len());
    let batch = crate::grundy_with_input(&["solve", "-"], format!("{sum}\n{whole}\n"));
    for run in [
        batch,
        grundy(&["solve", &sum]),
        grundy(&["solve", &sum, "--explain"]),
        grundy(&["solve", &sum, "--format", "markdown"]),
    ] {
        let says_how = run.stdout.contains(&note) && run.stdout.contains("grundy value");
        assert!(run.stdout.len() < 8000 && says_how, "{}", run.stdout);
    }
}
