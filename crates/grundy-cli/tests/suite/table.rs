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
        "remoteness": null, "winning_moves": null, "winning_moves_complete": null,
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
