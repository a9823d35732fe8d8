use super::dot::dot;
use super::graph_layout::Layout;
use super::graph_svg::svg;
use crate::Budget;
use crate::budget::meter::Meter;
use crate::graph::{Graph, Kind};
use crate::query::diagram::{Arc, Border, Diagram, Vertex};

fn diagram(labels: &[&str], arcs: &[(usize, usize)]) -> Diagram {
    let vertex = |label: &&str| Vertex { label: (*label).to_owned(), ..Vertex::default() };
    Diagram {
        title: "a \"game\" <here>".to_owned(),
        vertices: labels.iter().map(vertex).collect(),
        arcs: arcs
            .iter()
            .map(|&(from, to)| Arc { from, to, player: None, winning: false })
            .collect(),
    }
}

#[test]
fn names_stay_text() {
    let labels = ["a\" -> \"b", "back\\", "\\N &lt;", "<script>", "node", "two\nlines", "東京"];
    let mut diagram = diagram(&labels, &[(0, 1), (1, 2), (2, 0), (3, 3), (4, 5), (5, 6)]);
    diagram.vertices[1].border = Border::Losing;
    diagram.arcs[0].winning = true;

    let meter = Meter::new(Budget::new());
    let read = Graph::inline(&dot(&diagram), Kind::Directed, &meter);
    let read = read.unwrap();
    assert_eq!(read.names.iter().collect::<Vec<_>>(), labels);
    assert_eq!(read.edges, [[0, 1], [1, 2], [2, 0], [3, 3], [4, 5], [5, 6]]);

    let svg = svg(&diagram).unwrap();
    assert!(svg.contains("&lt;script&gt;") && svg.contains("\\N &amp;lt;"));
    assert!(!svg.contains("<script") && !svg.contains("<here"));
}

#[test]
fn no_vertex_overlaps_another_or_an_arc() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let count = rng.usize(1..12);
        let arcs: Vec<_> =
            (0..rng.usize(..25)).map(|_| (rng.usize(..count), rng.usize(..count))).collect();
        let diagram = diagram(&vec!["v"; count], &arcs);
        let layout = Layout::new(&diagram, &vec![40.0; count]);
        let layers = &layout.nodes.levels;
        for vertex in 0..count {
            let others = (0..count).chain(layout.routes.iter().flatten().copied());
            for other in others.filter(|&n| n != vertex && layers[n] == layers[vertex]) {
                let apart = if other < count { 40.0 } else { 20.0 };
                assert!((layout.x(vertex) - layout.x(other)).abs() > apart);
            }
        }
        assert!(!svg(&diagram).unwrap().contains("NaN"));
    }
}
