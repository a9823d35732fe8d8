use crate::grundy;

#[test]
fn the_exit_status_says_how_well_it_is_known() {
    for (words, status, name) in [
        (&["nim(a,b,c)", "--claim", "a xor b xor c == 0"][..], 0, "proved"),
        (&["nim(a,b)", "--nimber", "a + b"], 1, "refuted"),
        (&["euclid(a,b)", "--rules", "../../games/euclid.game"], 3, "observed"),
        (&["square(n)", "--rules", "../../games/square.game"], 3, "unknown"),
        (&["wythoff(a,b)", "--memory", "20K"], 3, "unknown"),
    ] {
        let run = grundy(&[&["prove", "--json"], words].concat());
        assert_eq!((run.status, run.json()["status"].as_str()), (status, Some(name)), "{words:?}");
    }
    let refuted = grundy(&["prove", "nim(a,b)", "--nimber", "a + b", "--json"]).json();
    assert_eq!(refuted["counterexample"]["at"], serde_json::json!({"a": 1, "b": 1}));
}

#[test]
fn a_format_that_cannot_hold_the_proof_says_so() {
    let run = grundy(&["prove", "nim(a,b,c)", "--format", "smtlib"]);
    assert!(run.status == 2 && run.stderr.contains("linear"), "{}", run.stderr);
    assert!(
        grundy(&["prove", "nim(a,b,c)", "--format", "dot"]).stdout.contains("000, 011, 101, 110")
    );
}

#[test]
fn a_family_of_rulesets_gets_a_line_for_each() {
    let run = grundy(&["period", "subtraction[1,k]", "for", "k", "in", "2..4", "--misere"]);
    let periods: Vec<&str> =
        run.stdout.lines().map(|line| line.split(" from").next().unwrap()).collect();
    assert_eq!(
        periods,
        ["subtraction[1,2]: period 3", "subtraction[1,3]: period 2", "subtraction[1,4]: period 5"]
    );
}
