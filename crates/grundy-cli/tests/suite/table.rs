//! Rules, `table` and `check`.

use serde_json::json;

use crate::grundy;

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games");

#[test]
fn rules_come_from_flags_and_files_together() {
    let file = format!("{GAMES}/square.game");
    let rules = ["--rule", "a(n) -> b(n)", "--rules", &file, "--rule", "b(n) -> square(n)"];
    assert_eq!(grundy(&[&["value", "a(2) + square(29)"], &rules[..]].concat()).stdout, "*5\n");
    let period =
        grundy(&["period", "s", "--json", "--rule", "s(n) -> s(n-2); s(n) -> s(n-5)"]).json();
    assert_eq!((&period["status"], &period["period"]), (&json!("proved"), &json!(7)));

    let run = grundy(&["solve", "a(1)", "--json", "--rule", "a(n) -> 0", "--rule", "a(n) -> a(m)"]);
    let error = &run.json()["error"];
    assert_eq!((run.status, &error["file"], &error["column"]), (2, &json!("--rule 2"), &json!(11)));
    assert!(grundy(&["solve", "a(1)", "--rules", "a(n) -> 0"]).stderr.contains("`--rule`"));
    assert_eq!(grundy(&["solve", "a(1)", "--rule", "a(n) -> a(n+1)", "--memory", "1M"]).status, 3);
}

#[test]
fn json_has_the_fixed_fields() {
    let table =
        grundy(&["table", "kayles(n)", "for n in 3..4", "--show", "outcome", "--json"]).json();
    let row = json!({
        "at": {"n": 3}, "outcome": "N", "value": "*3", "nimber": 3, "genus": null, "misere_nimber": null,
        "remoteness": null, "temperature": null, "winning_moves": null, "winning_moves_complete": null,
    });
    assert_eq!((&table["rows"][0], &table["pattern"]["preperiod"]), (&row, &json!(71)));
    assert_eq!(grundy(&["table", "nim(n) for n in 1..0", "--json"]).json()["rows"], json!([]));

    let pairs = "nim(a,b) for a in 0..3 for b in 0..3";
    assert_eq!(
        grundy(&["table", pairs, "--count", "--json"]).json()["counts"],
        json!({"N": 12, "P": 4})
    );
    assert_eq!(grundy(&["table", pairs, "--only", "p", "--sum", "-a", "--json"]).json()["sum"], -6);
    assert_eq!(grundy(&["table", pairs, "--only", "P", "--count"]).stdout, "4\n");
}

#[test]
fn a_table_that_fails_keeps_its_rows() {
    let family = "nim(1 - n) for n in 0..5";
    let run = grundy(&["table", family, "--json"]);
    assert_eq!((run.status, run.json()["rows"].as_array().unwrap().len()), (2, 2));
    assert_eq!(run.json()["error"]["kind"], "input");
    let run = grundy(&["table", family]);
    assert!(
        run.stdout.contains("0 |  1  0") && run.stderr.contains("when n = 2"),
        "{}",
        run.stdout
    );
}

#[test]
fn only_l_hints_at_p() {
    let run = grundy(&["table", "nim(n) for n in 0..5", "--only", "L"]);
    assert!(
        run.status == 2 && run.stdout.is_empty() && run.stderr.contains("`P`"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_refuted_claim_has_status_one() {
    let family = "nim(a,b) for a in 0..3 for b in 0..3";
    let run = grundy(&["check", family, "--claim", "a == b", "--json"]);
    assert_eq!(
        (run.status, &run.json()["checked"], &run.json()["holds"]),
        (0, &json!(16), &json!(true))
    );
    let run = grundy(&["check", family, "--nimber", "a | b", "--json"]);
    assert_eq!((run.status, &run.json()["counterexample"]["at"]), (1, &json!({"a": 1, "b": 1})));
    assert_eq!(grundy(&["check", family]).status, 2);
}

#[test]
fn counts_by_an_expression_and_limits() {
    let pairs = "nim(a,b) for a in 0..1 for b in 0..2";
    let by = |more: &[&str]| grundy(&[&["table", pairs, "--count", "--by", "-a"], more].concat());
    let counts = json!({"N": 2, "P": 1});
    let groups = json!([{"key": -1, "counts": counts}, {"key": 0, "counts": counts}]);
    let whole = json!({
        "rows": null, "pattern": null, "counts": {"N": 4, "P": 2}, "groups": groups, "sum": null,
        "method": null,
    });
    assert_eq!(by(&["--json"]).json(), whole);
    assert_eq!(by(&["--format", "csv"]).stdout, "'-a,N,P\n-1,2,1\n0,2,1\n");
    for misuse in [&["--by", "a"][..], &["--count", "--format", "csv"], &["--limit", "-1"]] {
        assert_eq!(grundy(&[&["table", pairs], misuse].concat()).status, 2, "{misuse:?}");
    }

    let endless = "wythoff(a,b) for b in 0..10**18 for a in 0..b";
    let run = grundy(&["table", endless, "--only", "P", "--limit", "3", "--format", "csv"]);
    assert_eq!(run.stdout, "b,a,outcome\n0,0,P\n2,1,P\n5,3,P\n");
    let shown =
        |what| grundy(&["table", "nim(2,n) for n in 2..2", "--show", what, "--json"]).json();
    assert_eq!(shown("remoteness")["rows"][0]["remoteness"], 4);
    assert_eq!(shown("temperature")["rows"][0]["temperature"], "-1");
}

#[test]
fn a_claim_may_be_about_any_outcome_or_the_value() {
    let status =
        |more: &[&str]| grundy(&[&["check", "{n|n-2} for n in 0..5"], more].concat()).status;
    assert_eq!(status(&["--claim", "n > 2", "--outcome", "L"]), 0);
    assert_eq!(status(&["--claim", "n > 1", "--outcome", "L"]), 1);
    assert_eq!(status(&["--value", "-1 + n + +-1"]), 0);
    assert_eq!(status(&["--value", "{n|-n}"]), 1);
    assert_eq!(status(&["--value", "n", "--outcome", "L"]), 2);
}
