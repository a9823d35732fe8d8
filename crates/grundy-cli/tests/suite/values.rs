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
