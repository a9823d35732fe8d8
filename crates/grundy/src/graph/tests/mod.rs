mod formats;

use super::*;
use crate::{Budget, ErrorKind};

fn show(graph: &Graph) -> String {
    let name = |vertex| graph.names.name(vertex);
    let mut items: Vec<String> = (graph.edges.iter().enumerate())
        .map(|(at, &[a, b])| match graph.colours.get(at) {
            Some(colour) => format!("{}>{} {colour:?}", name(a), name(b)),
            None => format!("{}>{}", name(a), name(b)),
        })
        .collect();
    let lone = (0..graph.names.len() as u32).filter(|v| !graph.edges.as_flattened().contains(v));
    items.extend(lone.map(|vertex| name(vertex).to_owned()));
    items.join("|")
}

fn file_with(bytes: &[u8], kind: Kind, flag: &str) -> Result<String> {
    let options = GraphOptions { format: flag.parse().ok(), first_line: flag.parse().ok() };
    let meter = Meter::new(Budget::new().memory(1 << 26));
    Graph::from_file(bytes, "g.txt", kind, &options, &meter).map(|graph| show(&graph))
}

fn file(text: &str) -> Result<String> {
    file_with(text.as_bytes(), Kind::Directed, "")
}

fn inline(text: &str, kind: Kind) -> Result<Graph> {
    Graph::inline(text, kind, &Meter::new(Budget::new()))
}

#[test]
fn every_format_gives_the_same_graph() {
    let texts = [
        "a b\na c\nb c\nd\n",
        "a\tb\na  c\n\tb\t\tc\t\nd",
        "a,b\na, c\nb ,c,\nd,\n,,\n",
        "a;b\na;c\nb;c\nd;\n",
        "a b;\na c;\nb c;\nd;\n",
        "a -> b\na->c\nb --> c;\nd\n",
        "a>b,a>c,b>c,d",
        "a → b, c\nb => c\nd\n",
        "a: b, c\nb: c\nd:\n",
        "a: b c\nb:c\nc: -\nd: []\n",
        "a: [b, c]\nb: {'c'}\nd: ∅\n",
        "a: b, c; b: c; d:",
        "# moves\n\n% more\n  // yet more\na b # first\na c // second\n \nb c\nd\n",
        "source,target\na,b\na,c\nb,c\nd,\n",
        "My game\n\nExported,2024-01-01\n\"From\";\"To\";\"Note\"\n\"a\";\"b\";\"x\ny\"\na;c;1,5\nb;c\nd\n",
        "sep=;\nweight;Target ;Source\n1;b;a\n2;c;a\n3;c;b\n;;d\n",
        "FromNodeId\tToNodeId\na b\na c\nb c\nd\n",
        "a,b # first, or second\na,c\nb,c\nd\n",
        "node,neighbors\na,\"b, c\"\nb,c\nd,\n",
        "source;targets\na;b c\nb;\"['c']\"\nd;[]\n",
        "a b {}\na c {'weight': 3}\nb c {}\nd\n",
        "```text\na b\na c\nb c\nd\n```\n",
        "digraph { a -> {b c}; b -> c; d }",
        "/* x */ STRICT DiGraph \"G\" {\n rankdir=LR node [shape=box, label=<<b>x</b>>]\n\
         a:n -> b, c [color=\"#fff\"]; subgraph s { b -> \"\" + \"c\" } d [label=\"\\\"}\"] }",
        r#"{"a": ["b", "c"], "b": ["c"], "c": null, "d": []}"#,
        "// moves\n{\"a\": {\"b\": {}, \"c\": {}},\n\"b\": {\"c\": 1}, \"d\": {}}",
        r#"{"links": [{"source": "a", "target": "b"}, {"target": "c", "source": "a"},
            {"source": "b", "target": "c"}], "directed": true, "graph": {},
            "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}]}"#,
        r#"{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}],
            "edges": [[0, 1], [0, 2], [1, 2]]}"#,
    ];
    for text in texts {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let saved = [
            text.into(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            let graph = file_with(&bytes, Kind::Directed, "");
            assert_eq!(graph.as_deref(), Ok("a>b|a>c|b>c|d"), "{text}");
        }
    }
}

#[test]
fn names_keep_their_text() {
    let cases = [
        (
            "New York,Boston\nBoston,\"Washington, D.C.\"\n",
            "New York>Boston|Boston>Washington, D.C.",
        ),
        ("\"a \"\"b\"\"\" c\nc it's\n", "a \"b\">c|c>it's"),
        ("(1, 2) (0, 2)\n(0, 2) (0, 0)\n", "(1, 2)>(0, 2)|(0, 2)>(0, 0)"),
        ("[1,2] -> [1]\n[1] -> []\n", "[1,2]>[1]|[1]>[]"),
        ("new-york -> old town\nold town -> -1\n", "new-york>old town|old town>-1"),
        ("old town: new town\nnew town: x, y\n", "old town>new town|new town>x|new town>y"),
        ("9:00 9:30\n9:30 10:00\n", "9:00>9:30|9:30>10:00"),
        ("Room #1,Room #2\nRoom #2,x\n", "Room #1>Room #2|Room #2>x"),
        ("cafe\u{301} 東京\n東京 caf\u{e9}\n", "café>東京|東京>café"),
        ("digraph { été -> 東京 -> -1.5 -> 007 }", "été>東京|東京>-1.5|-1.5>007"),
        ("1 01\n01 1\n", "1>01|01>1"),
        ("start end\nend start\n", "start>end|end>start"),
        ("a <-> b\nc <- b\n", "a>b|b>a|b>c"),
        (r#"{"nodes": ["edges"], "edges": ["nodes"]}"#, "nodes>edges|edges>nodes"),
        ("[[1, 2], [2], []]", "0>1|0>2|1>2"),
        (r#"[["a", "b"], ["b", "\u00e9"]]"#, "a>b|b>é"),
        ("from,to\n1,2.0\n2,1.0E+01\n10,1.5\n3,\n", "1>2|2>10|10>1.5|3"),
        ("v1 v2\nv3 v4\n", "v1>v2|v3>v4"),
        ("u,v\n1,2\n", "1>2"),
        ("3 5\n1 2\n2 3\n1 3\n3 1\n2 1\n", "1>2|2>3|1>3|3>1|2>1"),
        ("3 5\n0 1\n0 1\n1 0\n0 0\n1 1\n", "0>1|0>1|1>0|0>0|1>1|2"),
        ("0 1\n1 2\n", "0>1|1>2"),
        ("5 4\n5 3\n4 3\n", "5>4|5>3|4>3"),
    ];
    for (text, graph) in cases {
        assert_eq!(file(text).as_deref(), Ok(graph), "{text}");
    }
}

#[test]
fn an_ambiguous_file_names_the_flags_that_settle_it() {
    let cases: [(&str, &[(&str, &str)]); 12] = [
        ("3 2\n1 2\n2 3\n", &[("counts", "1>2|2>3"), ("arc", "3>2|1>2|2>3")]),
        ("3 2\n2 1\n1 0\n", &[("counts", "2>1|1>0"), ("arc", "3>2|2>1|1>0")]),
        ("4\n1 2\n", &[("counts", "1>2|3|4"), ("arc", "1>2|4")]),
        ("3 9\n1 2\n", &[("arc", "3>9|1>2")]),
        ("Sample\n3 1\n1 2\n", &[("counts", "1>2|3"), ("header", "3>1|1>2")]),
        ("Von,Nach\na,b\n", &[("header", "a>b"), ("arc", "Von>Nach|a>b")]),
        ("end,start\na,b\n", &[("header", "b>a"), ("arc", "end>start|a>b")]),
        ("source target\nsource a\n", &[("header", "source>a"), ("arc", "source>target|source>a")]),
        ("My little game\na b\n", &[("header", "a>b")]),
        ("a b 1\nb c 2\n", &[("edges", "a>b|b>c"), ("adjacency", "a>b|a>1|b>c|b>2")]),
        ("a -> b, c", &[("arrows", "a>b|c"), ("adjacency", "a>b|a>c")]),
        ("[[0, 1], [1, 1]]", &[("edges", "0>1|1>1"), ("adjacency", "0>0|0>1|1>1|1>1")]),
    ];
    for (text, readings) in cases {
        let error = file(text).expect_err(text);
        for (flag, graph) in readings {
            assert!(
                error.hint().is_some_and(|hint| hint.contains(&format!(" {flag}`"))),
                "{error}"
            );
            assert_eq!(file_with(text.as_bytes(), Kind::Directed, flag).as_deref(), Ok(*graph));
        }
    }
}

#[test]
fn a_malformed_line_is_reported_with_its_number() {
    let cases = [
        ("a b\n\nb c d\nc e\n", "", 3, "3 columns"),
        ("a -> b\nb ->\n", "", 2, "missing"),
        ("a -> b\nb -> c\nc d\n", "", 3, "arrows"),
        ("a -> b c\nb -> c\n", "", 1, "one name or several"),
        ("a -> {b, c}\nb -> c\n", "", 1, "one name or several"),
        ("a>b b>c", "", 1, "one name"),
        ("a,b\n,c\n", "", 2, "missing"),
        ("a,b\nb,\"c\nc,d\n", "", 2, "quote"),
        ("a;b,c\n", "", 1, "either the comma"),
        ("a,#2\n#2,a\n", "", 1, "comment"),
        ("source,target\na,b,c\n", "", 2, "only 2 columns"),
        ("a -- b\n", "", 1, "undirected"),
        ("a-b\nb-c\n", "", 1, "expected an arc"),
        ("(0, 1)\n(1, 2)\n", "", 1, "expected an arc"),
        ("3 2\n1 2\n2 4\n", "counts", 3, "one of 3 vertices"),
        ("3 2\n0 1\n2 3\n", "counts", 3, "both 0 and 3"),
        ("3 1\n1 2\n2 3\n", "counts", 1, "2 follow"),
        ("a;b\nb;c\nc,d\n", "", 3, "semicolons"),
        ("3 3\n1 2\n2 3\n", "counts", 1, "2 follow"),
        ("digraph {\na -> b\nb -> ;\n}", "", 3, "expected a name"),
        ("digraph {\na -- b\n}", "", 2, "expected `->`"),
        ("digraph {\na-1 -> b\n}", "", 2, "expected `->`"),
        ("\ngraph { a -- b }", "", 2, "undirected"),
        ("{\"a\": [\"b\"],\n\"b\": [\"c\",]}", "", 2, "not valid JSON"),
        ("{\"a\": [],\n\"b\": \"a\"}", "", 2, "expected a list"),
        ("{\"nodes\": [\"ab\"],\n\"links\": [[\"ab\", \"ba\"]]}", "", 2, "no vertex `ba`"),
    ];
    for (text, flag, line, cause) in cases {
        let error = file_with(text.as_bytes(), Kind::Directed, flag).expect_err(text);
        let place = error.place().expect(text);
        assert_eq!((place.file.as_deref(), place.line), (Some("g.txt"), line), "{error}");
        assert!(error.message().contains(cause), "{text}: {error}");
    }
    let latin1 = file_with(b"a b\nb caf\xe9\n", Kind::Directed, "").unwrap_err();
    assert_eq!(latin1.place().map(|place| place.line), Some(2));
    assert!(file("# nothing\n").unwrap_err().message().contains("no vertices"));
}

#[test]
fn undirected_graphs_keep_colours_loops_and_repeats() {
    let plain = [
        ("0-1,1-2", "0>1|1>2"),
        ("0-1, 2", "0>1|2"),
        ("0-1-2; 2 -- 0", "0>1|1>2|2>0"),
        ("a,b", "a|b"),
        ("", ""),
        ("graph { 0 -- 1 -- 1 }", "0>1|1>1"),
        ("DQc", "0>2|1>3|0>4|3>4"),
    ];
    for (text, graph) in plain {
        assert_eq!(show(&inline(text, Kind::Undirected).unwrap()), graph);
    }
    let coloured = [
        "0-1,1-2 blue,1-2 RED,2-2",
        "0-1\n1-2 blue\n1 - 2 red\n2-2\n",
        "0 1\n1 2 blue\n1 2 r\n2 2 green\n",
        "colour,source,target\n,0,1\nblue,1,2\nred,1,2\n,2,2\n",
        "0 1 {}\n1 2 {'color': 'blue'}\n1 2 {'color': 'red'}\n2 2 {}\n",
        "graph { 0 -- 1; { edge [color=blue] 1 -- 2; 1 -- 2 [color=red] } 2 -- 2 }",
        r#"{"edges": [[0, 1], [1, 2, "blue"], {"from": 1, "to": 2, "color": "red"}, [2, 2]]}"#,
    ];
    for text in coloured {
        let graph = file_with(text.as_bytes(), Kind::Coloured, "");
        assert_eq!(graph.as_deref(), Ok("0>1 Green|1>2 Blue|1>2 Red|2>2 Green"), "{text}");
    }
    let hyphens = file_with(b"new-york boston\nboston albany\n", Kind::Undirected, "");
    assert_eq!(hyphens.as_deref(), Ok("new-york>boston|boston>albany"));
    let doubtful = file_with(b"a-1,b-1\nb-1,c-1\n", Kind::Undirected, "").unwrap_err();
    assert!(doubtful.to_string().contains("--graph-format"));

    let graph = inline("0-1,2-1 blue,1-2", Kind::Coloured).unwrap();
    assert_eq!(graph.at_edge(1, Error::input("x")).place().map(|place| place.column), Some(5));
    let error = inline("0-1,1-2 purple", Kind::Coloured).err().unwrap();
    assert_eq!((error.message(), error.place().unwrap().column), ("unknown colour `purple`", 9));
    assert!(inline("0-1,1-2 blue", Kind::Undirected).is_err());
    assert!(inline("0 1,1 2", Kind::Undirected).is_err());
    assert!(inline("a-b,b-c", Kind::Directed).is_err());
}

#[test]
fn what_is_a_file_depends_on_its_name_alone() {
    for name in ["game.dot", "mine.g6", "dir/game", "dir\\game", "a>b.c"] {
        assert!(is_file(name), "{name}");
    }
    for text in ["a>b", "0-1", "1.5>2.5", "a.b>c", "game", "a>b."] {
        assert!(!is_file(text), "{text}");
    }
}

#[test]
fn near_names_are_pointed_out() {
    let meter = Meter::new(Budget::new());
    let names = inline("start>middle,middle>end,End.>end", Kind::Directed).unwrap().names;
    assert_eq!(names.vertex("Strat").unwrap_err().hint(), Some("did you mean `start`?"));
    assert_eq!(names.lookalikes(&meter), Ok(vec![["End.", "end"]]));
    let names = inline("Start>Goal,START>Goal.", Kind::Directed).unwrap().names;
    assert_eq!(names.lookalikes(&meter), Ok(vec![["Start", "START"], ["Goal", "Goal."]]));
    assert_eq!(inline("a>A,A>Bob", Kind::Directed).unwrap().names.lookalikes(&meter), Ok(vec![]));
}

#[test]
fn many_names_of_every_length_stay_apart() {
    let name = |number: u32| format!("{}{number}", ["", "v", "state_", "é"][number as usize % 4]);
    let text: String = (0..50_000).map(|n| format!("{} {}\n", name(n / 2), name(n + 1))).collect();
    let graph = inline(&text, Kind::Directed).unwrap();
    assert!(graph.names.iter().eq((0..=50_000).map(name)));
    assert!(graph.edges.into_iter().eq((0..50_000).map(|n| [n / 2, n + 1])));
}

#[test]
fn huge_counts_and_deep_nesting_are_refused() {
    let huge = file_with(b"999999999 0\n", Kind::Directed, "counts").unwrap_err();
    assert_eq!(huge.kind(), ErrorKind::Limit);
    let braces = file(&format!("digraph {}", "{".repeat(100_000))).unwrap_err();
    assert!(braces.message().contains("nested"));
    assert!(file(&format!("{}{}", "[".repeat(100_000), "]".repeat(100_000))).is_err());
}

#[test]
fn no_text_causes_a_panic() {
    let pieces = [
        "a", "b", "0", "1", "3", "é", " ", " ", "\n", "\n", "\t", ",", ";", ":", "-", "->", "<-",
        ">", "\"", "'", "(", ")", "[", "]", "{", "}", "#", "//", "→", "source", "target", "blue",
        "=", "\\", "\r", "~", "<", "\u{a0}", "\u{feff}", " # ", "\"",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let starts = [
            "",
            "",
            "",
            "node,moves\n",
            "digraph{",
            "graph{",
            "source,target\n",
            "sep=;",
            "graph[",
            "<graphml>",
            "p edge 3 1\ne ",
            ":",
            "&",
        ];
        let mut text = starts[rng.usize(..starts.len())].to_owned();
        text.extend((0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]));
        let kind = [Kind::Directed, Kind::Undirected, Kind::Coloured][rng.usize(..3)];
        let flags = [
            "",
            "",
            "counts",
            "header",
            "arc",
            "edges",
            "arrows",
            "adjacency",
            "json",
            "graph6",
            "csv",
        ];
        accepted +=
            usize::from(file_with(text.as_bytes(), kind, flags[rng.usize(..flags.len())]).is_ok());
        accepted += usize::from(inline(&text, kind).is_ok());
    }
    assert!(accepted > 1000);
}
