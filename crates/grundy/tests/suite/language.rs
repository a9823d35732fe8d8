//! Rules on words, boards and graphs: what the spellings mean, and where they stop.

use std::sync::{Arc, Mutex};

use grundy::{Budget, ErrorKind, Play, Solver};

use crate::rules::{failure, nimber, options, solve, with_rules};

#[test]
fn a_word_pattern_matches_in_every_way() {
    let flip = r#"flip(l + "++" + r) -> flip(l + "--" + r)"#;
    assert_eq!(
        options(flip, r#"flip("+++-++")"#),
        [r#"flip("+++---")"#, r#"flip("+---++")"#, r#"flip("--+-++")"#]
    );
    let trim = "trim(word w) -> trim(w[k:]) for k in 1..len(w) if w[:k] == reverse(w[:k])";
    assert_eq!(options(trim, r#"trim("abac")"#), [r#"trim("bac")"#, r#"trim("c")"#]);
    assert_eq!(options(r#"g(a + a + "" + r) -> g(r) if a"#, r#"g("ababb")"#), [r#"g("b")"#]);
    let solver = &mut with_rules(flip);
    for n in 0..14 {
        assert_eq!(
            nimber(solver, &format!("flip(\"+\" * {n})")),
            nimber(solver, &format!("octal[0.07]({n})"))
        );
    }
}

#[test]
fn a_wildcard_matches_any_cell_and_keeps_it() {
    let ell = r###"ell: "..|.?" -> "##|#?" turned"###;
    assert_eq!(options(ell, r#"ell("..|x.")"#), [r###"ell("##|x#")"###]);
    assert_eq!(options(ell, "ell(2x2)").len(), 4);
    assert_eq!(options(r#"g: "x?" -> ".x""#, r#"g("xo|.x")"#), [r#"g(".x|.x")"#]);
}

#[test]
fn expressions_have_the_values_that_python_gives() {
    let solver =
        &mut with_rules("twice(l) = l + l\nfact(n) = n * fact(n - 1) if n else 1\nLIMIT = 7");
    for (expression, value) in [
        ("len(twice([1, 2, 3])[1:-1])", 4),
        ("[[1, 2], [3, 4, 5]][-1][::-1][0]", 5),
        ("sum(a * b for (a, b) in [(1, 2), (3, 4)])", 14),
        ("sum(d for k in 1..3 where d = k * k if d > 1)", 13),
        ("fact(5) + LIMIT", 127),
        ("len(\"a\" and \"bcd\") + len(\"ab\"[2:] and \"bcd\")", 3),
        ("sum([1] and [2, 3]) + len([1][1:] and [2, 3]) + len([k for k in 1..0] and [1])", 5),
        ("([4] and 7) + ([] and 7) + any(k > 1 and \"ab\" for k in 1..2)", 8),
        ("sorted([3, 1, 2])[1] + 10 * len(divisors(36))", 92),
        ("mex([0, 1, 3]) + nimmul(8, 8) + ctz(48)", 19),
        ("phi(10**18)", 1_618_033_988_749_894_848),
        ("len(partitions(10)) + len(words(\"LR\", 5)) + len(lists(1..3, 3))", 101),
        ("count(\"aaaa\", \"aa\") + (\"ab\" in \"cabd\") + len(\"ab\" * 3)", 9),
        ("len(edges(wheel(5))) + len(vertices(star(4))) + len(edges(linegraph(cycle(6))))", 21),
        ("degree(queens(4), 0) + len(parts(path(5) - 2)) + put(path(3), 1, 6)[1]", 17),
    ] {
        assert_eq!(nimber(solver, &format!("nim({expression})")), value, "{expression}");
    }
}

#[test]
fn and_and_or_give_no_length_for_a_word() {
    for (expression, cause) in [
        (r#"0 + ("a" and "bcd")"#, "found a word"),
        (r#"(1 and "bcd")"#, "only be a condition"),
        ("(0 or [1, 2])", "only be a condition"),
    ] {
        let error = failure(Budget::new(), "", &format!("nim({expression})"));
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!(options(r#"g(n) -> 0 if n and "ab" or [1]"#, "g(1)"), ["0"]);
}

#[test]
fn a_partizan_move_may_leave_a_computed_number() {
    let solver = &mut with_rules("left g(n) -> n * n - 1; right g(n) -> -(n + 1)");
    let position = solver.parse("g(3) - {8|-4}").unwrap();
    assert_eq!(solver.value(&position, Play::Normal).unwrap().to_string().trim(), "0");
}

#[test]
fn a_filter_may_ask_for_a_nimber() {
    let rules =
        "s(n) -> s(n - k) for k in 1..2; g(n) -> g(m) for m in 0..n - 1 if nimber(s(m)) == 0";
    assert_eq!(options(rules, "g(8)"), ["g(0)", "g(3)", "g(6)"]);
}

#[test]
fn moves_carry_the_names_that_rules_give_them() {
    let solution = solve(&mut Solver::new(), r#"arckayles("a-b,b-c,c-d")"#, Play::Normal);
    assert_eq!(
        solution.winning_moves.iter().map(|it| &*it.label).collect::<Vec<_>>(),
        ["take b-c"]
    );
}

#[test]
fn new_words_are_names_wherever_they_were() {
    let rules = "board(word, as) -> board(word - where, as) for where in 1..as if word >= where
        nogo(graph) -> nogo(graph - mex) for mex in [1, 2]; splits(turned) -> splits(turned - 1)";
    let solver = &mut with_rules(rules);
    assert_eq!(["board(7,3)", "nogo(5)", "splits(3)"].map(|text| nimber(solver, text)), [3, 2, 1]);
}

#[test]
fn a_rule_that_moves_only_its_least_position_to_itself_is_pointed_out() {
    for (rules, still) in [
        ("g(n) -> g(n / 2)", Some("g(0)")),
        ("g(n) -> g(n / 2) if n", None),
        ("g(n) -> g(n)", None),
        ("g(word w) -> g(w[1:])", Some(r#"g("")"#)),
        ("g(word w) -> g(w[1:]) if w", None),
        ("g(word w) -> g(w) if w", None),
        ("g(word w, n) -> g(w, n / 2)", Some(r#"g("",0)"#)),
        (r#"g(board b) -> g(put(b, c, "x")) for c in cells(b)"#, Some(r#"g("x")"#)),
        (r#"g(board b) -> g(put(b, c, "x")) for c in cells(b) if b[c] == ".""#, None),
        ("g(graph h) -> g(h - neighbours(h, v)) for v in vertices(h)", Some("g(")),
        ("g(graph h) -> g(h - v) for v in vertices(h)", None),
    ] {
        let (mut solver, heard) = (Solver::new(), Arc::new(Mutex::new(Vec::new())));
        let warnings = Arc::clone(&heard);
        solver.on_warning(move |text| warnings.lock().unwrap().push(text.to_owned()));
        solver.add_rules([rules]).unwrap();
        let heard = heard.lock().unwrap();
        assert_eq!(heard.len(), usize::from(still.is_some()), "{rules}");
        assert!(still.is_none_or(|it| heard[0].contains(&format!("moves {it}"))), "{heard:?}");
    }
}

#[test]
fn a_graph_may_have_a_thousand_vertices() {
    let solver = &mut Solver::new();
    assert_eq!(nimber(solver, "geography(path(1000), 0)"), 1);
    assert_eq!(nimber(solver, "arckayles(path(200))"), nimber(solver, "octal[0.07](200)"));
}

#[test]
fn a_word_may_leave_a_heap_that_only_the_heap_engine_can_solve() {
    let solver = &mut with_rules("s(n) -> s(n - k) for k in 1..3; w(word x) -> s(10**18 + len(x))");
    assert_eq!([r#"w("abcd")"#, r#"w("abc")"#].map(|text| nimber(solver, text)), [1, 0]);
}

#[test]
fn limits_are_named() {
    let rules = "w(word s) -> w(s + s); b: \".\" -> \"x\"; h(graph g) -> 0
        deep(n) = deep(n + 1); d(n) -> 0 if deep(n)";
    // The stack of a thread that asks for no more.
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(move || {
        for (text, limit) in [
            ("w(\"ab\")", "1000000 letters"),
            ("b(64x65)", "4096 cells"),
            ("h(path(4097))", "4096 vertices"),
            ("d(0)", "1000 levels"),
        ] {
            let error = failure(Budget::new(), rules, text);
            assert!(error.message().contains(limit), "{error}");
            assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Limit));
        }
    });
    thread.unwrap().join().unwrap();
}
