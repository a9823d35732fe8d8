use super::*;
use crate::budget::meter::Meter;
use crate::{Budget, Outcome, Value};

fn meter() -> Meter {
    Meter::new(Budget::new())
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
        for misere in [false, true] {
            let found = Remoteness::new(&graph, misere, &meter()).unwrap();
            let found: Vec<_> = graph
                .vertices()
                .map(|v| found.of(v).map(|length| (found.outcome(v) == Outcome::N, length)))
                .collect();
            assert_eq!(found, by_definition(&graph, misere));
        }
        let depths = Depths::new(&graph, &meter()).unwrap();
        for vertex in graph.vertices() {
            let mut frontier = vec![vertex];
            let depth = graph.vertices().find(|_| {
                frontier = frontier.iter().flat_map(|&v| graph.followers(v)).copied().collect();
                frontier.sort_unstable();
                frontier.dedup();
                frontier.is_empty()
            });
            assert_eq!(depths.of(vertex), depth);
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
        let values = Values::new(&graph, &meter()).unwrap();
        let depths = Depths::new(&graph, &meter()).unwrap();
        let sum = Remoteness::new(&product(&graph, &heap), false, &meter()).unwrap();
        for vertex in graph.vertices() {
            for size in heap.vertices() {
                let predicted = match values.value(&graph, vertex) {
                    Value::Infinite(exits) if !exits.contains(&size.into()) => Outcome::D,
                    value => Outcome::from_mover_wins(value != Value::Nimber(size.into())),
                };
                assert_eq!(predicted, sum.outcome(vertex * 10 + size));
            }
            infinite += usize::from(values.nimber(vertex).is_none());
            finite_on_cycles +=
                usize::from(values.nimber(vertex) > Some(1) && depths.of(vertex).is_none());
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
        let values = Values::new(&graph, &meter()).unwrap();
        let levels = Levels::new(&graph, &values, &meter()).unwrap();
        for vertex in graph.vertices() {
            let Some(value) = values.nimber(vertex) else { continue };
            let answer = |&raised: &u32| {
                let back =
                    graph.followers(raised).iter().filter(|&&v| values.nimber(v) == Some(value));
                back.map(|&v| levels.of(v) + 1).min().unwrap()
            };
            let followers = graph.followers(vertex).iter();
            let raises = followers.filter(|&&next| values.nimber(next).is_none_or(|n| n > value));
            assert_eq!(levels.of(vertex), raises.map(answer).max().unwrap_or(0));
            highest = highest.max(levels.of(vertex));
        }
    }
    assert!(highest > 2);
}

#[test]
fn a_path_a_million_moves_deep_is_labelled() {
    let length = 1_000_000;
    let graph =
        Digraph::new(length as usize + 1, (0..length).map(|v| [v, v + 1]).collect(), &meter());
    let graph = graph.unwrap();
    assert_eq!(Depths::new(&graph, &meter()).unwrap().of(0), Some(length));
    assert_eq!(Remoteness::new(&graph, false, &meter()).unwrap().of(1), Some(length - 1));
    assert_eq!(Values::new(&graph, &meter()).unwrap().nimber(1), Some(1));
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
    let values = meter.attempt(8 * graph.arc_count() as u64, || Values::new(&graph, &meter));
    let values = values.unwrap().expect("the steps suffice");
    assert_eq!(Depths::new(&graph, &meter).unwrap().of(vertex(1, 200)), None);
    assert!((0..size).all(|heap| values.nimber(vertex(1, heap)) == Some(heap)));
}
