//! A graph file, read in every format and as every kind of graph.
#![no_main]

use std::io::{self, Read};
use std::time::SystemTime;

use grundy::GraphFormat::{Adjacency, Arrows, Csv, Dimacs, Dot, Edges, Gml, Graph6, GraphMl, Json};
use grundy::{Files, FirstLine, GraphOptions, LabelledGraph, Play};
use grundy_fuzz::{answer, solver};

struct OneFile(Vec<u8>);

impl Files for OneFile {
    fn open(&self, _: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self.0[..]))
    }

    fn modified(&self, _: &str) -> Option<SystemTime> {
        None
    }
}

fn sizes(graph: &LabelledGraph) -> [usize; 2] {
    [graph.vertices().len(), graph.arcs().count()]
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut solver = solver();
    solver.set_files(OneFile(bytes.to_vec()));
    let first_lines =
        [None, Some(FirstLine::Counts), Some(FirstLine::Header), Some(FirstLine::Arc)];
    let formats =
        [Edges, Arrows, Adjacency, Csv, Dot, Json, Gml, GraphMl, Dimacs, Graph6].map(Some);
    for format in [None, formats[bytes.len() % 10]] {
        let mut options = GraphOptions::default();
        (options.format, options.first_line) = (format, first_lines[bytes.len() / 10 % 4]);
        solver.set_graph_options(options);
        answer(solver.parse("nodekayles(\"graph.txt\")"));
        answer(solver.parse("hackenbush(\"graph.txt\")"));
        let Some(graph) = answer(solver.label_graph(bytes, "graph.txt", Play::Normal)) else {
            continue;
        };
        assert!(!format!("{graph}{}{:?}", graph.to_csv(), graph.warning()).is_empty());
        if sizes(&graph).iter().all(|&size| size < 50) {
            answer(graph.to_svg());
            let dot = graph.to_dot().unwrap();
            solver.set_graph_options(GraphOptions::default());
            let again = answer(solver.label_graph(dot.as_bytes(), "graph.dot", Play::Normal));
            assert_eq!(again.as_ref().map(sizes), Some(sizes(&graph)), "{dot}");
        }
    }
});
