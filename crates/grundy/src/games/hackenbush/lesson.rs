//! Why a position has its value under normal play: fusion, the colon principle and the number rules.

use super::standing::Survey;
use super::walk::Walk;
use super::worth::Worth;
use super::{green, numbers, search};
use crate::engine::partizan::Algebra;
use crate::error::Result;
use crate::ruleset::context::Context;
use crate::ruleset::lesson::{Cell, Grid, Step, cell, marked};
use crate::text::{abridged, elided};
use crate::value::{Dyadic, Player, Value};

const MOST_ROWS: usize = 12;
const MOST_LISTED: u128 = 8;
const LONGEST_VALUE: usize = 40;

pub(super) const GREEN_RULES: &str = "A cycle may be fused into one vertex, with its edges as \
    loops worth * each. Branches that meet at a vertex add as Nim heaps do, and an edge that holds \
    up *n is worth *(n + 1).";

fn listed<T: ToString>(items: &[T]) -> String {
    elided(items.len() as u128, MOST_LISTED, |index| items[index as usize].to_string())
}

fn place(survey: &Survey, node: usize) -> String {
    if node == 0 { "ground".into() } else { survey.drawing.short_name(survey.vertex(node)) }
}

/// The nodes for which `shown` holds that are nearest the ground, the highest first, and a remark
/// if some are left out.
fn rows(walk: &Walk, shown: impl Fn(usize) -> bool) -> (Vec<usize>, String) {
    let mut heights = vec![0; walk.nodes.len()];
    (1..heights.len()).for_each(|node| heights[node] = heights[walk.nodes[node].parent] + 1);
    let mut nodes: Vec<usize> = (0..heights.len()).filter(|&node| shown(node)).collect();
    nodes.sort_by_key(|&node| std::cmp::Reverse(heights[node]));
    let hidden = nodes.len().saturating_sub(MOST_ROWS);
    let remark = match hidden {
        0 => String::new(),
        _ => format!(" The last {MOST_ROWS} of {} steps are shown.", nodes.len()),
    };
    (nodes.split_off(hidden), remark)
}

pub(super) fn green(survey: &Survey) -> Vec<Step> {
    let (walk, sums) = (&survey.walk, green::sums(&survey.walk));
    let nimber = Value::Nimber(sums[0]);
    if walk.is_stalk() {
        let text = format!(
            "A green stalk is a Nim heap: a cut can leave any smaller number of edges. This one has \
             {}, so its value is {nimber}.",
            sums[0]
        );
        return vec![Step::new("colon", text)];
    }
    // The first node of each fused vertex has its members, its loops and the branches on it.
    let count = walk.nodes.len();
    let (mut first, mut loops) = (vec![0; count], vec![0; count]);
    let (mut members, mut branches) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for node in 0..count {
        let below = first[walk.nodes[node].parent];
        first[node] = if walk.hangs(node) { node } else { below };
        branches[below].extend(walk.hangs(node).then(|| sums[node] + 1));
        loops[first[node]] += walk.closing(node).len() + usize::from(first[node] != node);
        members[first[node]].push(node);
    }
    let names = |node: usize| {
        let members = &members[node];
        elided(members.len() as u128, MOST_LISTED, |index| place(survey, members[index as usize]))
    };
    let (nodes, remark) = rows(walk, |node| loops[node] > 0 || !branches[node].is_empty());
    let row = |node: usize| {
        let loops = (!walk.is_tree()).then(|| cell(loops[node]));
        let sum = [cell(listed(&branches[node])), marked(sums[node], node == 0)];
        [cell(names(node))].into_iter().chain(loops).chain(sum).collect()
    };
    let header: &[&str] = match walk.is_tree() {
        true => &["vertex", "stalks on it", "nim-sum"],
        false => &["vertices", "loops", "stalks on them", "nim-sum"],
    };
    const FUSION: &str = "By the fusion principle, the vertices of a green cycle can be merged into \
        one without changing the value. The cycle's edges become loops, and a loop counts as a stalk \
        of one edge, so loops cancel in pairs. Merging every cycle leaves a tree.";
    let colon = format!(
        "A green stalk of n edges is a Nim heap of n. By the colon principle, the stalks that meet \
         at a vertex can be replaced by one whose length is their nim-sum; with the edge below, that \
         makes a stalk one longer. Work down from the top.{remark}"
    );
    let table = Grid::new(header, nodes.into_iter().map(row).collect());
    let steps = [
        Step::new("colon", colon).with_table(table),
        Step::new("value", format!("The nim-sum at the ground gives the value, {nimber}.")),
    ];
    (!walk.is_tree()).then(|| Step::new("fusion", FUSION)).into_iter().chain(steps).collect()
}

pub(super) fn blue_red_stalk(walk: &Walk) -> Vec<Step> {
    const MOST_TERMS: usize = 12;
    let owners = numbers::stalk_owners(walk);
    let run = owners.iter().take_while(|&&owner| owner == owners[0]).count();
    let mut sum = format!("{}{run}", if owners[0] == Player::Left { "" } else { "-" });
    for (&owner, halvings) in owners[run..].iter().zip(1..).take(MOST_TERMS) {
        let sign = if owner == Player::Left { '+' } else { '-' };
        sum += &format!(" {sign} {}", Dyadic::from(1).halved(halvings));
    }
    if owners.len() > run + MOST_TERMS {
        sum += " ...";
    }
    if owners.len() > run {
        sum += &format!(" = {}", abridged(&numbers::stalk(&owners), LONGEST_VALUE));
    }
    let text = format!(
        "A blue-red stalk is a number. From the ground up, each edge counts 1 until the colour first \
         changes, and from there each counts half as much as the one below. Blue adds and red \
         subtracts: {sum}."
    );
    vec![Step::new("number", text)]
}

/// For any position with a blue or red edge.
pub(super) fn coloured(
    survey: &Survey,
    algebra: &mut Algebra,
    cx: &mut Context,
) -> Result<Vec<Step>> {
    let walk = &survey.walk;
    let is_base = |node: usize| walk.children(node).any(|child| walk.nodes[child].lowest >= node);
    let loops = |node: usize| walk.closing(node).iter().filter(|&&edge| walk.is_loop(edge));
    let (nodes, remark) = rows(walk, |node| is_base(node) || loops(node).next().is_some());
    let mut branches = vec![Vec::new(); nodes.len()];
    search::value_of_branches(walk, algebra, cx, |node, worth| {
        if let Some(row) = nodes.iter().position(|&shown| shown == walk.nodes[node].parent) {
            branches[row].push(worth.clone());
        }
        Ok(())
    })?;
    let mut table: Vec<Vec<Cell>> = Vec::new();
    for (&node, mut branches) in nodes.iter().zip(branches) {
        branches.reverse();
        for &edge in loops(node) {
            branches.push(Worth::ZERO.on_edge(walk.owners[edge], algebra)?);
        }
        let sum = branches.iter().try_fold(Worth::ZERO, |sum, next| sum.plus(next, algebra))?;
        let mut show = |worth: &Worth| {
            let form = worth.form(algebra)?;
            Ok(abridged(&algebra.value(form)?, LONGEST_VALUE))
        };
        let more = (branches.len() > MOST_LISTED as usize).then(|| Ok("...".to_owned()));
        let shown = branches.iter().take(MOST_LISTED as usize).map(&mut show).chain(more);
        let shown = shown.collect::<Result<Vec<String>>>()?.join(", ");
        table.push(vec![cell(place(survey, node)), cell(shown), marked(show(&sum)?, node == 0)]);
    }
    let edge = match walk.is_blue_red() {
        true => {
            "Every blue-red position is a number. A blue edge that holds up x is worth (x + n) / \
             2^(n-1), where n is the least of 1, 2, 3, ... with x + n > 1; a red edge is its mirror \
             image."
        }
        false => {
            "An edge that holds up G has the moves of G, made on top of that edge, and a move to 0 \
             for whoever may cut it."
        }
    };
    let cycles = match walk.is_tree() {
        true => "",
        false => " Edges that share a cycle form one branch, valued by trying each move.",
    };
    let text = format!(
        "By the colon principle, what stands on a vertex matters only by its value, and branches \
         that meet there add. {edge}{cycles} Work down from the top.{remark}"
    );
    let topic = if walk.is_blue_red() { "number" } else { "colon" };
    Ok(vec![
        Step::new(topic, text).with_table(Grid::new(&["vertex", "branches on it", "sum"], table)),
    ])
}
