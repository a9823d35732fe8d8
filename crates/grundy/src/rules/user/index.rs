//! Finds the rules that can match a position, so that a game may list its positions one by one.
//!
//! The patterns form a trie, which is run over the arguments as an automaton. It ignores repeated
//! names, so it can offer a rule that does not match, and never misses one that does.

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::Rule;
use super::pattern::Step;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::rules::code::{List, Loop, Number, NumberKind, Slot, Test};
use crate::syntax::tree::Relation;

/// With no more rules that hold a constant, trying each is quicker.
const FEW: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Edge {
    Number(u64),
    Any,
    /// Any count of arguments.
    Run,
}

#[derive(Default)]
struct Node {
    /// Whether a [`Edge::Run`] leads here, so that more arguments can pass.
    waits: bool,
    /// The rules whose patterns end here.
    rules: SmallVec<[u32; 4]>,
}

pub(super) struct Index {
    nodes: Vec<Node>,
    edges: HashMap<(u32, Edge), u32>,
}

impl Index {
    /// `None` if the rules are better tried in turn.
    pub(super) fn new(rules: &[Rule], unordered: bool, meter: &Meter) -> Result<Option<Index>> {
        let paths = || rules.iter().map(|rule| path(rule, unordered));
        let has_constant = |path: &Vec<Edge>| path.iter().any(|e| matches!(e, Edge::Number(_)));
        if rules.len() <= FEW || paths().filter(has_constant).nth(FEW).is_none() {
            return Ok(None);
        }
        let (mut nodes, mut edges) = (vec![Node::default()], HashMap::new());
        for (path, rule) in paths().zip(0..) {
            meter.tick(1 + path.len() as u64)?;
            let end = path.into_iter().fold(0, |node, edge| {
                *edges.entry((node, edge)).or_insert_with(|| {
                    nodes.push(Node { waits: edge == Edge::Run, ..Node::default() });
                    nodes.len() as u32 - 1
                })
            });
            nodes[end as usize].rules.push(rule);
        }
        Ok(Some(Index { nodes, edges }))
    }

    /// The places of the rules that may match, ascending.
    pub(super) fn rules_for(&self, arguments: &[u64], meter: &Meter) -> Result<Vec<u32>> {
        let next = |node: u32, edge| self.edges.get(&(node, edge)).copied();
        let with_run = |node: u32| std::iter::once(node).chain(next(node, Edge::Run));
        let (mut reached, mut later): (SmallVec<[u32; 8]>, _) =
            (with_run(0).collect(), smallvec![]);
        for &argument in arguments {
            meter.tick(reached.len() as u64)?;
            std::mem::swap(&mut reached, &mut later);
            for node in later.drain(..) {
                let edges = [Edge::Number(argument), Edge::Any].into_iter();
                reached.extend(edges.filter_map(|edge| next(node, edge)).flat_map(with_run));
                reached.extend(self.nodes[node as usize].waits.then_some(node));
            }
            reached.sort_unstable();
            reached.dedup();
        }
        let ends = reached.iter().flat_map(|&node| &self.nodes[node as usize].rules);
        let mut rules: Vec<_> = ends.copied().collect();
        rules.sort_unstable();
        Ok(rules)
    }
}

/// What a rule asks of the arguments, which come sorted in an unordered game.
fn path(rule: &Rule, unordered: bool) -> Vec<Edge> {
    let mut pinned = Vec::new();
    let _ = rule.loops.iter().try_for_each(|clause| match clause {
        Loop::If(test) => pin(test, &mut pinned),
        Loop::For(..) | Loop::Let(..) => None,
    });
    let edge = |step: &Step| match *step {
        Step::Number(number) => Edge::Number(number),
        Step::Bind(slot) | Step::Same(slot) => {
            pinned.iter().find(|pin| pin.0 == slot).map_or(Edge::Any, |pin| Edge::Number(pin.1))
        }
        Step::BindRun(_) | Step::SameRun(_) => Edge::Run,
    };
    let mut path: Vec<Edge> = rule.pattern.steps.iter().map(edge).collect();
    if unordered {
        path.sort_unstable();
        // The other arguments may lie anywhere between the constants.
        let constants = path.partition_point(|&edge| edge < Edge::Any);
        if constants < path.len() {
            let spaced = path[..constants].iter().flat_map(|&edge| [Edge::Run, edge]);
            path = spaced.chain([Edge::Run]).collect();
        }
    }
    path.dedup_by(|a, b| (*a, *b) == (Edge::Run, Edge::Run));
    path
}

/// Notes each leading `n == 17` or `n in [17]` of a test. It stops at anything else, which could be an error.
fn pin(test: &Number, pinned: &mut Vec<(Slot, u64)>) -> Option<()> {
    use NumberKind::{And, Comparison, Constant, Variable};
    let (first, tests) = match &test.kind {
        And(all) => return all.iter().try_for_each(|test| pin(test, pinned)),
        Comparison(first, tests) => (first, &tests[..]),
        _ => return None,
    };
    let second = match tests {
        [Test::Against(Relation::Equal, second)] => second,
        [Test::Among(true, List::Items(items))] if items.len() == 1 => items[0].one()?,
        _ => return None,
    };
    let ((Variable(slot), Constant(value)) | (Constant(value), Variable(slot))) =
        (&first.kind, &second.kind)
    else {
        return None;
    };
    u64::try_from(*value).ok().map(|value| pinned.push((*slot, value)))
}
