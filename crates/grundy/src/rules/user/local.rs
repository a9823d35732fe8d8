//! Recognises rules on graphs that just take a vertex or an edge's ends, and perhaps their neighbours.
//!
//! Such a game splits wherever its graph does, and has all of that graph's symmetries.

use super::Rule;
use crate::games::network::takes::Take;
use crate::rules::code::{Item, List, Loop, Number, NumberKind, Slot, Stream, Term, TermKind};

/// The slot of the only argument.
const GRAPH: Slot = 0;

/// What a variable or an expression is, in terms of the one or two vertices that a move is made on.
#[derive(Clone, Copy)]
enum Meaning {
    Edge,
    End(usize),
    /// Some vertices, and the graph without some. Bit `i` is an end, and bit `2 + i` its neighbours.
    Set(u8),
    Less(u8),
}

type Names = Vec<(Slot, Meaning)>;

/// The kinds of move of `game`, if all its rules are such.
pub(super) fn takes(game: usize, rules: &[Rule]) -> Option<Vec<Take>> {
    let mut kinds = Vec::new();
    for rule in rules {
        let kind = take(game, rule)?;
        kinds.extend(Some(kind).filter(|kind| !kinds.contains(kind)));
    }
    Some(kinds)
}

fn take(game: usize, rule: &Rule) -> Option<Take> {
    let [Term { kind: TermKind::Holding(to, arguments), negated: false, .. }] = &rule.leaves[..]
    else {
        return None;
    };
    let [(_, Item::One(left))] = &arguments[..] else { return None };
    (*to == game && rule.owner.is_none() && rule.pattern.shapes.is_empty()).then_some(())?;
    let (mut names, mut ends, mut is_one_way) = (vec![(GRAPH, Meaning::Less(0))], 0, false);
    for clause in &rule.loops {
        let named = match clause {
            Loop::Let(slot, value) => (*slot, meaning(value, &names)?),
            Loop::For(slot, list @ List::Stream(stream, given, _)) => {
                matches!(meaning(&given[0], &names)?, Meaning::Less(0)).then_some(())?;
                let (now, chosen) = match (stream, ends) {
                    (Stream::Vertices, 0) => (1, Meaning::End(0)),
                    (Stream::Edges, 0) => (2, Meaning::Edge),
                    (Stream::Neighbours, 1) if set(list, &names)? == 0b100 => (2, Meaning::End(1)),
                    _ => return None,
                };
                (ends, is_one_way) = (now, *stream == Stream::Edges);
                (*slot, chosen)
            }
            _ => return None,
        };
        names.push(named);
    }
    let Meaning::Less(taken) = meaning(left, &names)? else { return None };
    let (on_edge, spreads) = (ends == 2, (taken >> 2).count_ones() as u8);
    // Each end of an edge is a neighbour of the other.
    let implied = if on_edge { taken >> 3 & 1 | taken >> 1 & 2 } else { 0 };
    let takes_ends = ends > 0 && (taken | implied) & 3 == (1 << ends) - 1;
    // `edges` gives the lower end first, so treating the ends differently depends on their names.
    (takes_ends && !(is_one_way && spreads == 1)).then_some(Take { on_edge, spreads })
}

fn meaning(code: &Number, names: &Names) -> Option<Meaning> {
    Some(match &code.kind {
        NumberKind::Variable(slot) => names.iter().find(|name| name.0 == *slot)?.1,
        NumberKind::Field(edge, end) => match meaning(edge, names)? {
            Meaning::Edge => Meaning::End(*end),
            _ => return None,
        },
        NumberKind::Stored(list, _) => Meaning::Set(set(list, names)?),
        NumberKind::Without(graph, taken) => match meaning(graph, names)? {
            Meaning::Less(before) => Meaning::Less(before | union(taken, names)?),
            _ => return None,
        },
        _ => return None,
    })
}

fn set(list: &List, names: &Names) -> Option<u8> {
    match list {
        List::Items(items) => union(items, names),
        List::Stored(code) => match meaning(code, names)? {
            Meaning::Set(set) => Some(set),
            _ => None,
        },
        List::Stream(Stream::Neighbours, given, _) => {
            match (meaning(&given[0], names)?, meaning(&given[1], names)?) {
                (Meaning::Less(0), Meaning::End(end)) => Some(4 << end),
                _ => None,
            }
        }
        _ => None,
    }
}

fn union(items: &[Item], names: &Names) -> Option<u8> {
    items.iter().try_fold(0, |all, item| match item {
        Item::Spread(list) => Some(all | set(list, names)?),
        Item::One(code) => match meaning(code, names)? {
            Meaning::End(end) => Some(all | 1 << end),
            _ => None,
        },
    })
}
