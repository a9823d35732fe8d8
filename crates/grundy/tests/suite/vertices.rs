//! Vertices as values: what may be done with one that has a name, and with one that has a number.

use grundy::{Budget, Solver};

use crate::rules::{failure, nimber, options, with_rules};

const WALK: &str = "g(graph h, v) -> g(h - v, w) for w in neighbours(h, v)";
const COUNT_DOWN: &str = "k(n) -> k(n - 1)";

#[test]
fn a_named_vertex_is_never_computed_with() {
    let each = |leaves| format!("{COUNT_DOWN}; g(graph h) -> {leaves} for v in vertices(h)");
    let (whole, at_a) = (r#"g("a-b,b-c")"#, r#"g("a-b,b-c", "a")"#);
    for (rules, text) in [
        (each("k(v)"), whole),
        (each("k(v if len(h) else 0)"), whole),
        (each("k(...neighbours(h, v))"), whole),
        (each("nim([v, 0][0] % 5)"), whole),
        (each("nim(max(v, 1) == v)"), whole),
        (each("nim(numbered(h, vertices(h))[v] % 5)"), whole),
        (each("m(1, v)") + "; m(a, b) -> p(b, h) where h = path(2); p(n, graph h) -> k(n)", whole),
        (each("m(1, v)") + "; m(a, ...l) -> 0 if sum(l) % 2", whole),
        (each("m(1, v)") + "; unordered m; m(a, b) -> k(a)", whole),
        (each("-m(v)") + "; left m(n) -> m(n - 1)", whole),
        (each("0") + " if nimber(k(v))", whole),
        (each("0") + " if nimber(m(h, v)); m(graph h, v) -> k(v)", whole),
        (format!("g(graph h, v) -> nim(v); {WALK}"), at_a),
        (format!("g(graph h, v) -> *(v); {WALK}"), at_a),
        (format!("{WALK} if v % 2"), at_a),
        (format!("{WALK} if v > 0"), at_a),
        (format!("{WALK} if odd(v); odd(n) = n & 1"), at_a),
        ("g(graph h, v) -> nim(v)".into(), at_a),
        (format!(r#"g(n) -> k(v) for v in vertices("a-b"); {COUNT_DOWN}"#), "g(1)"),
        (String::new(), r#"nim(sum(vertices("a-b")) % 5)"#),
    ] {
        let error = failure(Budget::new(), &rules, text);
        assert!(error.message().contains("computes with vertices"), "{rules}: {error}");
    }
}

#[test]
fn a_named_vertex_may_be_passed_on_and_told_from_others() {
    for (rules, more) in [
        (WALK, ""),
        ("g(graph h, v) -> geography(h - v, w) for w in neighbours(h, v)", ""),
        ("g(graph h, v) -> g(h - v, w if w != v else 0) for w in neighbours(h, v)", ""),
        ("g(graph h, v, n) -> g(h - v, w, n - 1) for w in neighbours(h, v) as \"{v + 0}\"", ", 9"),
        ("g(graph h, v, ...l) -> g(h, w, v, ...l) for w in neighbours(h, v) if w not in l", ""),
        (
            "g(graph h, v, n, ...l) -> g(h, w, n - 1, v, ...l) for w in neighbours(h, v) if w not in l",
            ", 9",
        ),
    ] {
        let solver = &mut with_rules(rules);
        let at = |start| nimber(solver, &format!(r#"g("a-b,b-c,c-d", "{start}"{more})"#));
        assert_eq!(["a", "b"].map(at), [1, 2], "{rules}");
    }
}

#[test]
fn a_numbered_vertex_keeps_its_number_in_every_part() {
    let rules = "splits g; g(graph h) -> k(v) for v in vertices(h); k(n) -> k(n - 1)";
    assert_eq!(nimber(&mut with_rules(rules), "g(path(4) - [0, 1, 2])"), 0);
    assert_eq!(nimber(&mut with_rules(rules), "g(path(4) - [0, 1, 3])"), 1);
    assert_eq!(nimber(&mut Solver::new(), "nim(max(vertices(path(4))))"), 3);
}

#[test]
fn short_names_are_compared_as_they_are_listed() {
    let rules = "g(graph h) -> g(h - max(vertices(h))) if h";
    assert_eq!(options(rules, r#"g("a-b,b-c")"#), [r#"g("a-b")"#]);
}
