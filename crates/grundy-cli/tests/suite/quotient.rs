//! `grundy quotient`, and the other commands under misère play.

use serde_json::json;

use crate::grundy;

#[test]
fn a_proved_quotient_is_printed_whole() {
    let answer = grundy(&["quotient", "0.75", "--json"]).json();
    assert_eq!(
        (&answer["status"], &answer["order"], &answer["p_size"]),
        (&json!("proved"), &json!(8), &json!(2))
    );
    let heaps = answer["pretending"].as_array().unwrap().len();
    assert_eq!(answer["last_heap"], heaps - 1);
    assert!(answer.get("error").is_none());

    let text = grundy(&["quotient", "0.33"]).stdout;
    for line in [
        "has order 6 (misère play",
        "Relations:   a^2 = 1, b^3 = b\n",
        "P-portion:   a, b^2\n",
        "0+  1  a  b  1",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_quotient_that_is_asked_for_in_part_is_no_failure() {
    let run = grundy(&["quotient", "0.07", "--to", "24", "--json"]);
    let answer = run.json();
    assert_eq!(
        (run.status, &answer["status"], &answer["order"]),
        (0, &json!("partial"), &json!(24))
    );
}

#[test]
fn a_limit_leaves_the_quotient_of_the_heaps_completed() {
    let run = grundy(&["quotient", "0.07", "--max-order", "100", "--json"]);
    let answer = run.json();
    assert_eq!((run.status, &answer["last_heap"], &answer["order"]), (3, &json!(24), &json!(24)));
    assert_eq!(answer["error"]["kind"], "limit");

    let run = grundy(&["quotient", "officers", "--max-order", "1000000", "--timeout", "0.2"]);
    assert_eq!(run.status, 3);
    assert!(run.stdout.contains("partial") && run.stderr.contains("the last heap completed was"));
}

#[test]
fn only_games_on_heaps_have_quotients() {
    for ruleset in ["chomp", "kayles(3)", "0.7x"] {
        assert_eq!(grundy(&["quotient", ruleset]).status, 2, "{ruleset}");
    }
}

#[test]
fn a_misere_value_is_a_genus_and_never_a_nimber() {
    assert_eq!(
        grundy(&["value", "octal[0.07](10)", "--misere"]).stdout,
        "misère nimber 1, genus 3^1431\n"
    );
    let answer = grundy(&["value", "octal[0.07](10)", "--misere", "--json"]).json();
    assert_eq!((&answer["genus"], &answer["misere_nimber"]), (&json!("3^1431"), &json!(1)));
    assert!(answer["nimber"].is_null() && answer["value"].is_null());
}

#[test]
fn an_explanation_names_the_theory_that_decided() {
    for (position, words) in [
        ("kayles(10**9, 1000, 77, 25, 12)", ["40 classes", "period 12 from heap 71"]),
        ("kayles(4,3) + wythoff(1,2)", ["tame", "departs"]),
        ("kayles(14) + dawson(15) + officers(9)", ["canonical form", "some of the options"]),
    ] {
        let text = grundy(&["solve", position, "--misere", "--explain", "--max-moves", "1"]).stdout;
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.iter().all(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn the_computer_wins_misere_kayles_that_no_search_could() {
    let position = "kayles(10**9, 25, 12)";
    let run = crate::grundy_with_input(&["play", position, "--misere", "--first", "computer"], "");
    let winning = grundy(&["solve", position, "--misere", "--json"]).json();
    let mut moves = winning["winning_moves"].as_array().unwrap().iter();
    assert!(
        moves.any(|listed| run.stdout.contains(listed["move"].as_str().unwrap())),
        "{}",
        run.stdout
    );
}

#[test]
fn a_misere_table_can_show_the_genus() {
    let table = ["table", "dawson(n) for n in 8..12", "--show", "genus"];
    assert_eq!(grundy(&table).status, 2);
    let text = grundy(&[&table[..], &["--misere"]].concat()).stdout;
    assert!(text.contains("3^1431") && text.contains("2^0520"), "{text}");
}
