//! The cuts that reach a goal, in a position with blue or red edges.

use super::numbers::{self, Threshold};
use super::standing::Survey;
use super::walk::{Walk, charge};
use super::worth::Worth;
use super::{green, search};
use crate::engine::partizan::{Algebra, Form, Goal};
use crate::error::Result;
use crate::ruleset::context::Context;

/// The indexes in the drawing, in rising order, of the edges whose cut meets `goal`.
pub(super) fn good_edges(
    survey: &Survey,
    goal: &Goal,
    algebra: &mut Algebra,
    cx: &mut Context,
) -> Result<Vec<u32>> {
    let mut good = Vec::new();
    let mut add = |part: &Survey, goal: &Goal, algebra: &mut Algebra, cx: &mut Context| {
        let cuts = good_cuts(part, goal, algebra, cx);
        cuts.map(|cuts| good.extend(cuts.into_iter().map(|edge| part.indexes[edge])))
    };
    let walk = &survey.walk;
    if walk.parts().nth(1).is_none() || (walk.is_tree() && walk.is_blue_red()) {
        add(survey, goal, algebra, cx)?;
    } else {
        let whole = search::value(walk, algebra, cx)?;
        for part in survey.parts() {
            let part = part.survey();
            let own = search::value(&part.walk, algebra, cx)?;
            let rest = whole.minus(&own, algebra)?.form(algebra)?;
            add(&part, &goal.beside(rest, algebra)?, algebra, cx)?;
        }
    }
    good.sort_unstable();
    Ok(good)
}

fn good_cuts(
    survey: &Survey,
    goal: &Goal,
    algebra: &mut Algebra,
    cx: &mut Context,
) -> Result<Vec<usize>> {
    let walk = &survey.walk;
    let _lease = charge(walk.ends.len(), cx.meter)?;
    if walk.is_green() {
        let wanted = goal.stars_beside(Form::ZERO, algebra)?;
        let after = green::nimbers_after(walk, cx.meter)?;
        return Ok((0..after.len()).filter(|&edge| wanted.contains(after[edge])).collect());
    }
    if walk.is_tree() && walk.is_blue_red() {
        let limit = goal.stop(algebra);
        let included = goal.is_met_by(algebra.number(limit.clone())?, algebra)?;
        let threshold = Threshold { player: goal.player, limit, included };
        return match walk.is_stalk() {
            true => Ok(numbers::good_cuts_in_stalk(walk, &threshold)),
            false => numbers::good_cuts(walk, &threshold, cx.meter),
        };
    }
    if walk.is_tree() {
        return good_cuts_in_tree(walk, goal, algebra, cx);
    }
    let (places, mut good) = (walk.places(), Vec::new());
    for edge in survey.cuttable().filter(|&edge| goal.player.may_make(walk.owners[edge])) {
        let after = search::value(&survey.without(places[edge]).walk, algebra, cx)?;
        cx.tick(places.len() as u64)?;
        good.extend(goal.is_met_by(after.form(algebra)?, algebra)?.then_some(edge));
    }
    Ok(good)
}

/// A cut changes only the branches on its way down to the ground.
fn good_cuts_in_tree(
    walk: &Walk,
    goal: &Goal,
    algebra: &mut Algebra,
    cx: &mut Context,
) -> Result<Vec<usize>> {
    let (mut branches, mut lease) = (vec![Worth::ZERO; walk.nodes.len()], cx.meter.lease());
    search::value_of_branches(walk, algebra, cx, |node, worth| {
        branches[node] = worth.clone();
        lease.grow(8 * worth.words())
    })?;
    // For each node, the sum of the other branches on its parent.
    let mut beside = vec![Worth::ZERO; branches.len()];
    for parent in 0..branches.len() {
        let children: Vec<usize> = walk.children(parent).collect();
        for pair in children.windows(2) {
            beside[pair[1]] = beside[pair[0]].plus(&branches[pair[0]], algebra)?;
            lease.grow(8 * beside[pair[1]].words())?;
        }
        let mut later = Worth::ZERO;
        for pair in children.windows(2).rev() {
            later = later.plus(&branches[pair[1]], algebra)?;
            beside[pair[0]] = beside[pair[0]].plus(&later, algebra)?;
            lease.grow(8 * later.words())?;
            cx.tick(later.words())?;
        }
    }
    let mut good = Vec::new();
    for cut in (1..branches.len()).filter(|&node| goal.player.may_make(walk.stem_owner(node))) {
        let (mut node, mut left) = (walk.nodes[cut].parent, beside[cut].clone());
        while node > 0 {
            left = beside[node].plus(&left.on_edge(walk.stem_owner(node), algebra)?, algebra)?;
            cx.tick(left.words())?;
            node = walk.nodes[node].parent;
        }
        good.extend(goal.is_met_by(left.form(algebra)?, algebra)?.then_some(walk.nodes[cut].stem));
    }
    Ok(good)
}
