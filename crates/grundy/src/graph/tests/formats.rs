//! Each format by its own grammar, and files that other programs wrote.

use std::collections::BTreeSet;

use super::*;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/graphs/");

fn data(name: &str) -> String {
    std::fs::read_to_string(format!("{DATA}{name}")).unwrap()
}

fn named(name: &str, text: &str, kind: Kind) -> Result<Graph> {
    let meter = Meter::new(Budget::new().memory(1 << 26));
    Graph::from_file(text.as_bytes(), name, kind, &GraphOptions::default(), &meter)
}

fn shown(name: &str, text: &str, kind: Kind) -> String {
    named(name, text, kind).map_or_else(|error| error.to_string(), |graph| show(&graph))
}

#[test]
fn codes_have_the_edges_that_nauty_lists() {
    for line in data("codes.tsv").lines().skip(1) {
        let [code, order, edges] = line.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        assert!(!is_file(code), "{code}");
        let kind = if code.starts_with('&') { Kind::Directed } else { Kind::Undirected };
        let graph = inline(code, kind).unwrap();
        let found: BTreeSet<_> = graph.edges.iter().map(|[a, b]| format!("{a}>{b}")).collect();
        assert_eq!(graph.names.len().to_string(), order, "{code}");
        assert_eq!(found, edges.split_whitespace().map(String::from).collect(), "{code}");
    }
}

#[test]
fn the_petersen_graph_is_the_same_in_every_format() {
    let edges = |name: &str, text: &str| {
        let graph = named(name, text, Kind::Undirected).unwrap();
        let base = u32::from(graph.names.find("0").is_none());
        let number = |vertex| graph.names.name(vertex).parse::<u32>().unwrap() - base;
        let ends = graph.edges.iter().map(|edge| BTreeSet::from(edge.map(number)));
        ends.collect::<BTreeSet<_>>()
    };
    let expected = edges("g.adjlist", &data("petersen.adjlist"));
    assert_eq!(expected.len(), 15);
    for format in ["g6", "s6", "gml", "graphml", "dimacs"] {
        let name = format!("petersen.{format}");
        assert_eq!(edges(&name, &data(&name)), expected, "{name}");
        assert_eq!(edges("g.txt", &data(&name).replace('\n', "\r\n")), expected, "{name}");
    }
}

#[test]
fn names_colours_and_directions_come_through_gml_and_graphml() {
    for format in ["gml", "graphml"] {
        let [directed, coloured] = ["directed", "coloured"].map(|n| data(&format!("{n}.{format}")));
        assert_eq!(file(&directed).unwrap(), "a>Müller & co|a>c|Müller & co>c|d");
        assert_eq!(
            shown("g.txt", &coloured, Kind::Coloured),
            "0>1 Green|1>2 Blue|1>2 Red|2>2 Green"
        );
        assert!(file(&coloured).unwrap_err().message().contains("undirected"));
        // No part of a file passes for the whole.
        let cuts = (0..directed.trim_end().len()).filter_map(|end| directed.get(..end));
        for cut in cuts.skip(20) {
            assert!(named(&format!("g.{format}"), cut, Kind::Directed).is_err(), "{cut}");
        }
    }
    let graphml = "<graphml><key id='k' for='edge' attr.name='colour'><default>red</default></key>\
        <key id='n' for='node' attr.name='color'><default>pink</default></key><graph>\
        <edge source='a' target='b'/><node id='a'><data key='k'>blue</data></node>\
        <node id='b'><data key='y'><graph/></data></node></graph></graphml>";
    assert_eq!(shown("g.xml", graphml, Kind::Coloured), "a>b Red");
    let gml = "Creator \"x\" graph [ edge [ source 7 target 8 ] directed 1 # ]\n\
        node [ id 7 label \"]\" graphics [ id 1 ] ] node [ id 8 label \"]\" ] ]";
    assert_eq!(file(gml).unwrap(), "7>8");
}

#[test]
fn in_csv_every_character_of_a_cell_is_data() {
    let cases = [
        ("\"X  \",\"XO \"\n\" X \",\"XO \"\n", "X  >XO | X >XO "),
        ("Room #A,Room #B\nRoom #B,Exit\n", "Room #A>Room #B|Room #B>Exit"),
        ("#..,...\n.#.,...\n%,//\n", "#..>...|.#.>...|%>//"),
        ("++,--\n--,-\n", "++>--|-->-"),
        ("((,))\n)),end\n", "((>))|))>end"),
        (">.,.>\n.>,'a'\n", ">.>.>|.>>'a'"),
        ("\"a,\"\"\nb\",c\nc,5\"\n", "a,\"\nb>c|c>5\""),
        ("\"a\" , \"b, c\"\n\"b, c\", d\n", "a>b, c|b, c>d"),
        ("(1, 2),(0, 2)\n# a remark\n(0, 2),x\n", "(1, 2)>(0, 2)|(0, 2)>x"),
    ];
    for (rows, graph) in cases {
        assert_eq!(shown("g.CSV", rows, Kind::Directed), graph);
        assert_eq!(file(&format!("source,target\n{rows}")).unwrap(), graph);
    }
    let gephi = "Source,Target,Type\na,b,Directed\nb,c,Undirected\n";
    assert!(
        file(gephi).unwrap_err().to_string().contains("line 3, column 5: this graph is undirected")
    );
    assert_eq!(shown("g.csv", gephi, Kind::Undirected), "a>b|b>c");
    assert_eq!(shown("g.csv", "a -> b, c\nb -> c\n", Kind::Directed), "a>b|a>c|b>c");
    assert_eq!(shown("g.csv", "(1,2) -> (0,2)\n", Kind::Directed), "(1,2)>(0,2)");
    assert_eq!(file("from\t\tto\nNew York\tb\nb\t\tc\n").unwrap(), "New York>b|b>c");
}

#[test]
fn no_comment_label_or_weight_changes_the_graph() {
    let cases = [
        ("g.txt", "a,b\n# was: a,\"x\nb,c\n"),
        ("g.csv", "source,target\n# sizes 3,\"4\na,b\n#  two, spaces\nb,c\n"),
        ("g.tsv", "a\tb\n# note\t\"quoted\nb\tc\n"),
        ("g.txt", "a,b # or,\"d\nb,c\n"),
        ("g.adjlist", "source,target\na,b\nb,c\n"),
        ("g.csv", "state,move,next_state\na,left,b\nb,left,c\n"),
        ("g.csv", "a: b,\nb: c\nc:\n"),
    ];
    for (name, text) in cases {
        assert_eq!(shown(name, text, Kind::Directed), "a>b|b>c", "{text}");
    }
    let weighted = "0>1|1>0|1>2";
    let rows = "source,target,weight\n0,1,5\n1,0,2\n1,2,0\n";
    assert_eq!(shown("g.csv", rows, Kind::Directed), weighted);
    assert_eq!(shown("g.edgelist", "0 1 1\n1 0 1\n1 2 0\n", Kind::Directed), weighted);
    assert_eq!(shown("g.csv", "a:b,c\nb:c,d\n", Kind::Directed), "a>b|a>c|b>c|b>d");
    assert_eq!(shown("g.csv", "a:1,b:2\n", Kind::Directed), "a:1>b:2");
    assert_eq!(file(r#"{"5\"": ["x"]}"#).unwrap(), "5\">x");
    let dimacs = "p edge 3 2\ne 1 2 blue\ne 2 3 7 red\n";
    assert_eq!(shown("g.col", dimacs, Kind::Coloured), "1>2 Blue|2>3 Red");
    let listing = "3\n  0 : ;\n  1 : 2;\n  2 : 1;\n";
    assert!(file(listing).unwrap_err().message().contains("count of vertices"));
    assert_eq!(file_with(listing.as_bytes(), Kind::Directed, "counts").unwrap(), "1>2|2>1|0");
    let notes = named("g.json", "404: Not Found", Kind::Directed).unwrap().notes;
    assert!(notes[0].contains("not of the format"));
    let notes = named("g.csv", "a,b\tc\n", Kind::Directed).unwrap().notes;
    assert!(notes[0].contains("both commas and tabs"));
}

#[test]
fn an_edge_counts_as_often_as_its_format_says() {
    let cases = [
        ("strict graph { 0 -- 1; 1 -- 0 [color=blue] }", "0>1 Blue"),
        ("strict graph { 0 -- 1; edge [color=blue]; 0 -- 1 }", "0>1 Green"),
        ("strict digraph { edge [color=blue]; 0 -> 1; 1 -> 0; 0 -> 1 }", "0>1 Blue|1>0 Blue"),
        (
            "graph { subgraph s { edge [color=blue] } 0 -- 1; subgraph s { 1 -- 2 } }",
            "0>1 Green|1>2 Blue",
        ),
        (r#"{"0": {"1": {"color": "blue"}}, "1": {"0": {"color": "blue"}}}"#, "0>1 Blue"),
        ("0: 1, 1\n1: 0, 0, 1\n", "0>1 Green|0>1 Green|1>1 Green"),
        ("[[1], [0, 2], [1]]", "0>1 Green|1>2 Green"),
        ("p edge 2 1\ne 1 2\ne 2 1\n", "1>2 Green"),
        ("0-1,1-0", "0>1 Green|1>0 Green"),
    ];
    for (text, graph) in cases {
        assert_eq!(shown("g.txt", text, Kind::Coloured), graph, "{text}");
    }
    assert!(shown("g.txt", "0: 1, 2\n1: 0\n", Kind::Coloured).contains("may be one or two"));
}

#[test]
fn other_formats_are_refused_by_name_and_with_no_flag() {
    let cases = [
        ("g.tgf", "a\nb\n#\na b\n", "Trivial Graph Format"),
        ("g.txt", "1 a\n2 b\n#\n1 2\n", "Trivial Graph Format"),
        ("g.adjlist", "0 2\n1 {}\n2 {}\n1 0\n2 0\n", "multiline adjacency"),
        ("g.txt", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n", "Pajek"),
        ("g.txt", "%%MatrixMarket matrix\n2 2 1\n1 2\n", "Matrix Market"),
        ("g.txt", "<?xml version='1.0'?>\n<gexf/>", "GEXF"),
        ("g.txt", "p cnf 2 1\n1 -2 0\n", "DIMACS formula"),
        ("g.xlsx", "PK\x03\x04\0\0", "workbook"),
        ("g.txt", "0 1 0\n0 0 1\n0 0 0\n", "adjacency matrix"),
        ("g.txt", "3\n0 2.5 0\n0 0 1\n0 0 0\n", "adjacency matrix"),
        ("g.csv", ",a,b\na,0,1\nb,0,0\n", "adjacency matrix"),
        ("g.txt", ",0,1,2\n0,0,1,0\n1,0,0,1\n2,0,0,0\n", "adjacency matrix"),
        ("g.csv", "a,b,c\n0,1,0\n0,0,1\n0,0,0\n", "adjacency matrix"),
        ("g.json", "[[0,1,0],[0,0,1],[0,0,0]]", "adjacency matrix"),
        ("g.json", r#"{"a":{"a":0,"b":1},"b":{"a":0,"b":0}}"#, "adjacency matrix"),
        ("g.json", r#"{"source":{"0":"a","1":"b"},"target":{"0":"b","1":"c"}}"#, "pandas"),
        ("g.json", r#"{"from":["a","b"],"to":["b","c"]}"#, "pandas"),
        ("g.txt", "0 a\n1 b\n#\n0 1\n", "Trivial Graph Format"),
        ("g.graph", "4 3\n2\n1 3\n2 4\n3\n", "METIS"),
        ("g.txt", "5 5\n0 1  0 4  1 2  2 3  3 4\n", "nauty's listing"),
        ("g.csv", "graph6,n\nDhc,5\n", "nauty's codes"),
        ("g.txt", "3\n010\n001\n000\n", "adjacency matrix"),
        ("g.json", r#"{"a":[0,1,0],"b":[0,0,1],"c":[0,0,0]}"#, "adjacency matrix"),
        ("g.json", r#"{"0":{"source":1,"target":2}}"#, "pandas"),
        ("g.json", r#"{"u":["a","b"],"v":["b","c"]}"#, "pandas"),
        ("g.json", r#"{"graph":{"directed":true,"nodes":{"a":{}}}}"#, "JSON Graph Format"),
        ("g.json", r#"{"directed":true,"nodes":[{"id":0}],"adjacency":[[]]}"#, "adjacency data"),
    ];
    for (name, text, format) in cases {
        for kind in [Kind::Directed, Kind::Undirected, Kind::Coloured] {
            let refusal = shown(name, text, kind);
            assert!(refusal.contains(format) && !refusal.contains("--"), "{text}: {refusal}");
        }
    }
    assert_eq!(file(r#"{"u":["data"],"v":["x"],"data":["u"]}"#).unwrap(), "u>data|v>x|data>u");
    let multigraph = r#"{"0":{"1":{"0":{"color":"blue"}}}}"#;
    assert!(shown("g.json", multigraph, Kind::Coloured).contains("multigraph"));
    assert_eq!(file(r#"{"source":["target"],"target":["a"]}"#).unwrap(), "source>target|target>a");
    assert_eq!(
        file(r#"{"edges":[{"source":[1, "L"],"target":[0,"R"]}]}"#).unwrap(),
        r#"[1,"L"]>[0,"R"]"#
    );
}

#[test]
fn a_damaged_file_is_refused_at_its_line() {
    let cases = [
        ("Dhcc", 1, "5 vertices take 3 characters, not 4"),
        ("Dh", 1, "not 2"),
        ("Dh0", 1, "no code holds `0`"),
        ("Dhd", 1, "ends in this character"),
        (":Da~~~~", 1, "past its last vertex"),
        ("&DI?AO", 1, "not digraph6"),
        ("CF\nCU\nC~\n", 2, "holds 3 graphs"),
        ("c x\np edge 3 2\ne 1 2\n", 2, "promise 2 edges, and 1 follow"),
        ("p edge 3 1\ne 1 4\n", 2, "from 1 to 3"),
        ("graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", 3, "two nodes"),
        ("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]", 3, "no vertex `2`"),
        ("graph [ node [ id 1 ] ]\ngraph [ ]", 2, "second graph"),
        ("<graphml><graph>\n<node/></graph></graphml>", 2, "no `id`"),
        ("<graphml><graph>\n</graphml>", 2, "not valid XML"),
        ("<graphml><graph/>\n<graph/></graphml>", 2, "several graphs"),
        ("source,target\na,\"b\"c\n", 2, "quote"),
        ("node,moves\na,b # c\n", 2, "would be a comment"),
    ];
    for (text, line, cause) in cases {
        let error = named("g.txt", text, Kind::Undirected).err().expect(text);
        assert_eq!(error.place().map(|place| place.line), Some(line), "{error}");
        assert!(error.message().contains(cause), "{text}: {error}");
    }
    assert_eq!(file("p sp 3 2\na 1 2 9\na 3 2 9\n").unwrap(), "1>2|3>2");
    assert!(file("Dhc\n").unwrap_err().message().contains("undirected"));
}

#[test]
fn every_guess_is_stated() {
    let cases = [
        ("3 5\n1 2\n2 3\n1 3\n3 1\n2 1\n", "line 1 was taken for the counts"),
        ("u,v\n1,2\n", "line 1 was taken for a header"),
        ("My game\nsource,target\na,b\n", "line 2 was taken for the header"),
        ("..#,...\n#..,...\n", "line 2 holds what was taken for a comment"),
        ("..# ...\n#.. ...\n", "line 2 holds what was taken for a comment"),
        ("a -> b\nb -> Room #A\n", "line 2 holds what was taken for a comment"),
        ("source,target\nX  ,XO\n", "line 2 has spaces around a name"),
        ("source,target\n(1,2),a\n", "line 2 has a separator inside brackets"),
        ("from,to,weight\n[1,2],a\n", "line 2 has a separator inside brackets, which parts"),
        ("source,target\na,b # c\n", "line 2 has what may be a comment"),
        ("source,target\na,-\n", "\"-\" was read as the name"),
        ("source,target\na,b\n#b,c\n", "line 3 starts like a comment"),
        ("source,target\nXO, X\nX,O\n", "line 3 has spaces around a name"),
        ("state,move,cost\na,b,1\n", "line 1 names a column that was taken"),
        ("a,b\nb,NA\n", "\"NA\" was read as the name"),
    ];
    for (text, note) in cases {
        let notes = named("g.txt", text, Kind::Directed).unwrap().notes;
        assert!(matches!(&notes[..], [only] if only.starts_with(note)), "{text}: {notes:?}");
    }
    for text in ["# my game\na b # first\n", "# two, or more\nsource,target\na, b\n", "(1,2),(0,2)"]
    {
        assert_eq!(named("g.txt", text, Kind::Directed).unwrap().notes, [""; 0], "{text}");
    }
}

#[test]
fn huge_counts_deep_nesting_and_long_rows_stay_within_the_budget() {
    let commas = format!("source,target\n{}", ",".repeat(2 << 20));
    for text in ["p edge 999999999 0", ":~~?~~~~~", &commas] {
        assert_eq!(named("g.txt", text, Kind::Undirected).err().unwrap().kind(), ErrorKind::Limit);
    }
    for text in ["graph [ a [", "<graphml><a>"].map(|start| start.repeat(100_000)) {
        assert_eq!(named("g.txt", &text, Kind::Undirected).err().unwrap().kind(), ErrorKind::Input);
    }
}
