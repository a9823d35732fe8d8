use std::path::Path;

use serde_json::json;

use crate::{grundy, grundy_with_input};

const CYCLIC: &str = "source,target\na,b\nb,a\nb,end\nx,x\nx,end\ny,y\n";

#[test]
fn every_vertex_is_labelled_under_both_conventions() {
    let vertex = |name, outcome, value: &str, remoteness: Option<u8>, depth: Option<u8>| {
        let nimber = ["0", "*"].iter().position(|&nimber| nimber == value);
        json!({"name": name, "outcome": outcome, "value": value, "nimber": nimber,
               "remoteness": remoteness, "depth": depth})
    };
    let expected = json!([
        vertex("a", "P", "0", Some(2), None),
        vertex("b", "N", "*", Some(1), None),
        vertex("end", "P", "0", Some(0), Some(0)),
        vertex("x", "N", "inf{0}", Some(1), None),
        vertex("y", "D", "inf{}", None, None),
    ]);
    assert_eq!(grundy_with_input(&["graph", "-", "--json"], CYCLIC).json()["vertices"], expected);

    let misere = grundy(&["graph", "a>b,b>c,a>c,d>d,d>c", "--misere", "--format", "csv"]).stdout;
    let rows = "a,N,,,2,2\nb,P,,,1,1\nc,N,,,0,0\nd,D,,,,\n";
    assert_eq!(misere, format!("name,outcome,value,nimber,remoteness,depth\n{rows}"));

    let text = grundy_with_input(&["graph", "-"], CYCLIC).stdout;
    let row = text.lines().find(|line| line.starts_with('x')).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["x", "N", "inf{0}", "1", "inf"]);
}

#[test]
fn names_stay_text_in_every_format() {
    let input = r#"{"=1+1": ["@sum"], "@sum": ["<b>&", "-2"], "<b>&": ["a,\"b\""]}"#;
    let output = |format| grundy_with_input(&["graph", "-", "--format", format], input).stdout;
    let csv = output("csv");
    let names: Vec<_> = csv.lines().skip(1).filter_map(|row| row.rsplitn(6, ',').last()).collect();
    assert_eq!(names, ["'=1+1", "'@sum", "<b>&", "-2", r#""a,""b""""#]);
    assert!(output("svg").contains("&lt;b&gt;&amp;") && !output("svg").contains("<b>"));
    assert_eq!(grundy_with_input(&["graph", "-", "--format", "csv"], output("dot")).stdout, csv);
}

#[test]
fn the_flag_that_settles_a_file_works_in_every_command() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("contest.txt");
    std::fs::write(&path, "3 2\n1 2\n2 3\n").unwrap();
    let path = path.to_str().unwrap();
    let position = format!("token[{path:?}](1)");
    for args in [["graph", path], ["solve", &position], ["value", &position]] {
        let run = grundy(&args);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains("contest.txt:1") && run.stderr.contains("--first-line counts"));
    }
    assert_eq!(grundy(&["value", &position, "--first-line", "counts"]).stdout, "0\n");
    assert_eq!(grundy(&["value", &position, "--first-line", "arc"]).stdout, "inf{}\n");
}

#[test]
fn faults_are_named_and_slips_are_pointed_out() {
    let error = grundy_with_input(&["graph", "-", "--json"], "a -> b\n\nb ->\n").json();
    assert_eq!((&error["error"]["kind"], &error["error"]["line"]), (&json!("input"), &json!(3)));
    assert!(grundy(&["graph", "no-such-file.txt"]).stderr.contains("could not be read"));

    let path: String = (0..100_000).map(|from| format!("{from} {}\n", from + 1)).collect();
    assert_eq!(grundy_with_input(&["graph", "-", "--memory", "1M"], &path).status, 3);
    assert_eq!(grundy_with_input(&["graph", "-", "--format", "svg"], &path).status, 3);

    let slip = grundy(&["graph", "start>end,end>Start"]);
    assert!(slip.status == 0 && slip.stderr.contains("two vertices"));
}

#[test]
fn cycles_are_explained_and_drawn() {
    let position = |tokens: &str| format!("token[\"a>b,b>a,b>end,x>x,x>end\"]{tokens}");
    let cases = [
        (r#"("b")"#, "remoteness 1"),
        (r#"("a")"#, "at most 2 more moves"),
        (r#"("x","b")"#, "not in K"),
        (r#"("x","x")"#, "Two or more are infinite"),
        (r#"("a","b")"#, "the first makes progress"),
    ];
    for (tokens, reason) in cases {
        let run = grundy(&["solve", "--explain", &position(tokens)]);
        assert!(run.stdout.replace('\n', " ").contains(reason), "{}{}", run.stdout, run.stderr);
    }
    let picture = grundy(&["draw", &position(r#"("a")"#), "--format", "svg"]).stdout;
    assert!(picture.contains(">x (loop)<"), "{picture}");
    let graph = grundy(&["draw", &position(r#"("x")"#), "--format", "dot"]).stdout;
    assert!(graph.contains(r#"token[...](\"x\")\ninf{0} (N)"#), "{graph}");
}

fn saved(name: &str, text: &str) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn a_file_of_many_graphs_gets_one_answer_for_each() {
    let five = concat!(env!("CARGO_MANIFEST_DIR"), "/../grundy/tests/data/graphs/five.g6");
    let codes = std::fs::read_to_string(five).unwrap();
    let typed: String = codes.lines().map(|code| format!("nodekayles({code:?}) + *2\n")).collect();
    for command in ["value", "solve"] {
        let run = grundy(&[command, &format!("nodekayles('{five}') + *2")]);
        assert_eq!((run.status, run.stdout.lines().count()), (0, 34), "{}", run.stderr);
        assert_eq!(run.stdout, grundy_with_input(&[command, "-"], &typed).stdout);
    }

    // A star, a mistyped code, a path, and a triangle with a tail, whose code holds a backslash.
    let position = format!("nodekayles({:?})", saved("geng.txt", "CF\nCUU\nCU\nC\\\n"));
    let run = grundy(&["value", &position]);
    assert_eq!((run.status, run.stdout.as_str()), (2, "*\n0\n*2\n"));
    assert!(run.stderr.contains("line 2: this is not graph6"), "{}", run.stderr);
    let refusal = grundy(&["draw", &position]).stderr;
    assert!(refusal.contains("holds 4 graphs") && !refusal.contains("--graph-format"), "{refusal}");

    let labels = grundy_with_input(&["graph", "-", "--json"], "&AO\n&AW\n").stdout;
    let first =
        |line: &str| line.parse::<serde_json::Value>().unwrap()["vertices"][0]["outcome"].take();
    assert_eq!(labels.lines().map(first).collect::<Vec<_>>(), ["N", "D"]);
}

#[test]
fn a_guess_is_stated_once_in_every_command() {
    let path = saved("counted.txt", "3 5\n1 2\n2 3\n1 3\n3 1\n2 1\n");
    let (position, family) =
        (format!("token[{path:?}](1)"), format!("nodekayles({path:?}) + nim(n) for n in 0..3"));
    for args in [["graph", &path], ["solve", &position], ["table", &family]] {
        let run = grundy(&args);
        assert_eq!((run.status, run.stderr.lines().count()), (0, 1), "{}", run.stderr);
        assert!(run.stderr.contains("line 1 was taken for the counts"), "{}", run.stderr);
        assert_eq!(grundy(&[args[0], args[1], "--first-line", "counts"]).stderr, "");
    }
}
