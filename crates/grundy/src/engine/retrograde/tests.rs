use super::*;
use crate::Budget;
use crate::budget::meter::Meter;

fn meter() -> Meter {
    Meter::new(Budget::new())
}

const LABELS: [Label; 5] = [
    Label::Remoteness(Play::Normal),
    Label::Remoteness(Play::Misere),
    Label::Depth,
    Label::Nimber,
    Label::Level,
];

fn labelled(graph: &Digraph) -> Labels {
    let mut labels = Labels::new(&meter());
    LABELS.into_iter().for_each(|label| labels.complete(label, graph, &meter()).unwrap());
    labels
}

/// Mostly downhill arcs, so that finite values above 1 and cycles both occur.
fn random_graph(rng: &mut fastrand::Rng, most: u32) -> Digraph {
    let count = rng.u32(1..=most);
    let uphill = [0.0, 0.1, 0.2, 0.5][rng.usize(..4)];
    let mut names: Vec<u32> = (0..count).collect();
    rng.shuffle(&mut names);
    let arcs = (0..rng.u32(..count * 4)).filter_map(|_| {
        let (a, b) = (rng.usize(..names.len()), rng.usize(..names.len()));
        let (low, high) = (names[a.min(b)], names[a.max(b)]);
        if rng.f64() < uphill { Some([low, high]) } else { (a != b).then_some([high, low]) }
    });
    Digraph::new(count as usize, arcs.collect(), &meter()).unwrap()
}

/// Whether the mover wins and in how many moves, found for one length after another.
fn by_definition(graph: &Digraph, misere: bool) -> Vec<Option<(bool, u32)>> {
    let mut known = vec![None; graph.vertex_count()];
    for length in graph.vertices() {
        let before = known.clone();
        for vertex in graph.vertices().filter(|&vertex| before[vertex as usize].is_none()) {
            let wins = graph.followers(vertex).iter().map(|&next| before[next as usize]);
            let wins: Vec<_> = wins.map(|label| label.map(|(wins, _)| wins)).collect();
            known[vertex as usize] = if wins.is_empty() {
                Some((misere, 0))
            } else if wins.contains(&Some(false)) {
                Some((true, length))
            } else {
                wins.iter().all(|&wins| wins == Some(true)).then_some((false, length))
            };
        }
    }
    known
}

/// The sum of two graphs, with `(a, b)` as vertex `a * right.vertex_count() + b`.
fn product(left: &Digraph, right: &Digraph) -> Digraph {
    let width = right.vertex_count() as u32;
    let mut arcs = Vec::new();
    for (a, b) in left.vertices().flat_map(|a| right.vertices().map(move |b| (a, b))) {
        arcs.extend(left.followers(a).iter().map(|&next| [a * width + b, next * width + b]));
        arcs.extend(right.followers(b).iter().map(|&next| [a * width + b, a * width + next]));
    }
    Digraph::new(left.vertex_count() * right.vertex_count(), arcs, &meter()).unwrap()
}

fn nim_heap(size: u32) -> Digraph {
    let arcs = (0..=size).flat_map(|high| (0..high).map(move |low| [high, low]));
    Digraph::new(size as usize + 1, arcs.collect(), &meter()).unwrap()
}

#[test]
fn remoteness_and_depth_follow_their_definitions() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let graph = random_graph(&mut rng, 14);
        let labels = labelled(&graph);
        for play in [Play::Normal, Play::Misere] {
            let length = |v| labels.get(Label::Remoteness(play), v).map(|length| length as u32);
            let found: Vec<_> = graph
                .vertices()
                .map(|v| length(v).map(|length| (labels.outcome(play, v) == Outcome::N, length)))
                .collect();
            assert_eq!(found, by_definition(&graph, play == Play::Misere));
        }
        for vertex in graph.vertices() {
            let mut frontier = vec![vertex];
            let depth = graph.vertices().find(|_| {
                frontier = frontier.iter().flat_map(|&v| graph.followers(v)).copied().collect();
                frontier.sort_unstable();
                frontier.dedup();
                frontier.is_empty()
            });
            assert_eq!(labels.get(Label::Depth, vertex), depth.map(u64::from));
        }
    }
}

/// A vertex has the value k exactly when it loses beside a Nim heap of k.
#[test]
fn values_predict_every_sum_with_a_nim_heap() {
    let mut rng = fastrand::Rng::with_seed(2);
    let heap = nim_heap(9);
    let (mut finite_on_cycles, mut infinite) = (0, 0);
    for _ in 0..2000 {
        let graph = random_graph(&mut rng, 24);
        let labels = labelled(&graph);
        let sum = labelled(&product(&graph, &heap));
        for vertex in graph.vertices() {
            for size in heap.vertices() {
                let predicted = match labels.value(&graph, vertex) {
                    Value::Infinite(exits) if !exits.contains(&size.into()) => Outcome::D,
                    value => Outcome::from_mover_wins(value != Value::Nimber(size.into())),
                };
                assert_eq!(predicted, sum.outcome(Play::Normal, vertex * 10 + size));
            }
            infinite += usize::from(labels.get(Label::Nimber, vertex).is_none());
            finite_on_cycles += usize::from(
                labels.get(Label::Nimber, vertex) > Some(1)
                    && labels.get(Label::Depth, vertex).is_none(),
            );
        }
    }
    assert!(finite_on_cycles > 100 && infinite > 100, "{finite_on_cycles} {infinite}");
}

#[test]
fn levels_follow_their_definition() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut highest = 0;
    for _ in 0..2000 {
        let graph = random_graph(&mut rng, 24);
        let labels = labelled(&graph);
        for vertex in graph.vertices() {
            let Some(value) = labels.get(Label::Nimber, vertex) else { continue };
            let answer = |&raised: &u32| {
                let back = graph
                    .followers(raised)
                    .iter()
                    .filter(|&&v| labels.get(Label::Nimber, v) == Some(value));
                back.map(|&v| labels.get(Label::Level, v).unwrap() + 1).min().unwrap()
            };
            let followers = graph.followers(vertex).iter();
            let raises = followers
                .filter(|&&next| labels.get(Label::Nimber, next).is_none_or(|n| n > value));
            assert_eq!(
                labels.get(Label::Level, vertex).unwrap(),
                raises.map(answer).max().unwrap_or(0)
            );
            highest = highest.max(labels.get(Label::Level, vertex).unwrap());
        }
    }
    assert!(highest > 2);
}

#[test]
fn a_path_a_million_moves_deep_is_labelled() {
    let length = 1_000_000;
    let graph =
        Digraph::new(length as usize + 1, (0..length).map(|v| [v, v + 1]).collect(), &meter());
    let labels = labelled(&graph.unwrap());
    assert_eq!(labels.get(Label::Depth, 0), Some(length.into()));
    assert_eq!(labels.get(Label::Remoteness(Play::Normal), 1), Some(u64::from(length) - 1));
    assert_eq!(labels.get(Label::Nimber, 1), Some(1));
}

/// Poker Nim in one component: counters taken may be put back, from a store that the loser uses up.
#[test]
fn large_values_on_cycles_take_few_steps_an_arc() {
    let size = 300;
    let vertex = |store: u32, heap: u32| store * size + heap;
    let mut arcs = Vec::new();
    for (high, low) in (0..size).flat_map(|high| (0..high).map(move |low| (high, low))) {
        arcs.extend([[vertex(0, high), vertex(0, low)], [vertex(1, high), vertex(1, low)]]);
        arcs.extend([[vertex(2, high), vertex(0, low)], [vertex(1, low), vertex(2, high)]]);
        arcs.push([vertex(2, high), vertex(1, low)]);
    }
    let meter = meter();
    let graph = Digraph::new(3 * size as usize, arcs, &meter).unwrap();
    let (mut labels, steps) = (Labels::new(&meter), 8 * graph.arc_count() as u64);
    let completed = meter.attempt(steps, || labels.complete(Label::Nimber, &graph, &meter));
    completed.unwrap().expect("the steps suffice");
    assert_eq!(labelled(&graph).get(Label::Depth, vertex(1, 200)), None);
    assert!((0..size).all(|heap| labels.get(Label::Nimber, vertex(1, heap)) == Some(heap.into())));
}

#[test]
fn a_graph_that_grows_gets_the_labels_of_the_whole() {
    let (mut rng, meter) = (fastrand::Rng::with_seed(4), meter());
    let mut highest_level = 0;
    for _ in 0..3000 {
        let (mut grown, mut labels) = (Digraph::empty(&meter), Labels::new(&meter));
        let (mut all, mut first) = (Vec::new(), 0);
        for _ in 0..rng.usize(2..8) {
            let stratum = random_graph(&mut rng, 6);
            let end = first + stratum.vertex_count() as u32;
            let mut arcs = Vec::new();
            for source in stratum.vertices() {
                let own = stratum.followers(source).iter().map(|next| first + next);
                let older: Vec<u32> =
                    (0..rng.u32(..4).min(first)).map(|_| rng.u32(..first)).collect();
                arcs.extend(own.chain(older).map(|target| [first + source, target]));
            }
            all.extend(&arcs);
            grown.grow(end as usize, arcs, &meter).unwrap();
            labels.complete(LABELS[rng.usize(..5)], &grown, &meter).unwrap();
            first = end;
        }
        let whole = labelled(&Digraph::new(first as usize, all, &meter).unwrap());
        LABELS.into_iter().for_each(|label| labels.complete(label, &grown, &meter).unwrap());
        assert_eq!(labels.columns, whole.columns);
        let levels = grown.vertices().filter_map(|vertex| labels.get(Label::Level, vertex));
        highest_level = levels.fold(highest_level, u64::max);
    }
    assert!(highest_level > 2);
}
