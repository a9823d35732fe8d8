//! Blue-red trees and stalks, whose values are numbers.
//!
//! A value can have as many bits as there are edges, so only a few are held at a time.

use std::rc::Rc;

use num_bigint::BigInt;

use super::walk::Walk;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::value::{Dyadic, Player};

/// `number` as `player` sees it: the more the better.
fn for_player(player: Player, number: &Dyadic) -> Dyadic {
    if player == Player::Left { number.clone() } else { -number }
}

/// The value of `owner`'s edge when it carries `above`.
pub(super) fn on_edge(owner: Player, above: &Dyadic) -> Dyadic {
    for_player(owner, &for_player(owner, above).on_blue_edge())
}

/// What `owner`'s edge must carry to be worth `value`, which has to favour `owner`.
fn carried(owner: Player, value: &Dyadic) -> Dyadic {
    let (value, one) = (for_player(owner, value), Dyadic::from(1));
    // The fewest doublings that take the value past 1.
    let numerator = value.numerator();
    let doublings = (value.exponent() + 1).saturating_sub((&numerator - 1u8).bits());
    let doubled = Dyadic::from_big(numerator << doublings, value.exponent());
    for_player(owner, &(&(&doubled - &one) - &Dyadic::from(doublings as i64)))
}

/// The owners of a stalk's edges, from the ground up.
pub(super) fn stalk_owners(walk: &Walk) -> Vec<Player> {
    (1..walk.nodes.len()).filter_map(|node| walk.stem_owner(node)).collect()
}

/// Berlekamp's rule: each edge counts 1 until the colour first changes, and from there each counts
/// half as much as the one below.
pub(super) fn stalk(owners: &[Player]) -> Dyadic {
    let Some(&first) = owners.first() else { return Dyadic::ZERO };
    let (run, rest) = owners.split_at(owners.iter().take_while(|&&owner| owner == first).count());
    let halves = |ours: bool| {
        let digits: Vec<u8> =
            rest.iter().map(|&owner| u8::from((owner == first) == ours)).collect();
        BigInt::from_radix_be(num_bigint::Sign::Plus, &digits, 2).unwrap_or_default()
    };
    let numerator = (BigInt::from(run.len()) << rest.len()) + halves(true) - halves(false);
    for_player(first, &Dyadic::from_big(numerator, rest.len() as u64))
}

/// The numbers that are good enough for a player: those beyond `limit`, and perhaps `limit` itself.
pub(super) struct Threshold {
    pub(super) player: Player,
    pub(super) limit: Dyadic,
    pub(super) included: bool,
}

impl Threshold {
    /// Whether `number` would be good enough if the limit were `limit`.
    fn admits(&self, limit: &Dyadic, number: &Dyadic) -> bool {
        if number == limit {
            self.included
        } else {
            (number > limit) == (self.player == Player::Left)
        }
    }
}

/// The edges of a stalk whose cut passes `threshold`. The higher a player cuts, the better.
pub(super) fn good_cuts_in_stalk(walk: &Walk, threshold: &Threshold) -> Vec<usize> {
    let owners = stalk_owners(walk);
    let own: Vec<usize> = (0..owners.len()).filter(|&at| owners[at] == threshold.player).collect();
    let first =
        own.partition_point(|&at| !threshold.admits(&threshold.limit, &stalk(&owners[..at])));
    own[first..].iter().map(|&at| walk.nodes[at + 1].stem).collect()
}

/// The edges of a tree whose cut passes `threshold`.
///
/// An edge's value rises with what it carries, so a threshold for a branch is a threshold for what
/// stands on its lowest edge. That is passed up the tree, largest branch last, so that few wait.
pub(super) fn good_cuts(walk: &Walk, threshold: &Threshold, meter: &Meter) -> Result<Vec<usize>> {
    let size = |node: &usize| walk.nodes[*node].end - node;
    let largest: Vec<Option<usize>> =
        (0..walk.nodes.len()).map(|node| walk.children(node).max_by_key(size)).collect();
    let owner = |node: usize| walk.stem_owner(node).unwrap_or(Player::Left);
    // The value of each branch but the largest at a node, which is found again by subtraction.
    let mut values = vec![Dyadic::ZERO; walk.nodes.len()];
    let mut sums = values.clone();
    for node in (1..values.len()).rev() {
        let value = on_edge(owner(node), &std::mem::replace(&mut sums[node], Dyadic::ZERO));
        let parent = walk.nodes[node].parent;
        sums[parent] = &sums[parent] + &value;
        meter.tick(sums[parent].words())?;
        if largest[parent] != Some(node) {
            values[node] = value;
        }
    }

    // Branches to look at: the node, its value, and how far that may change.
    let mut waiting: Vec<(usize, Dyadic, Rc<Dyadic>)> = Vec::new();
    let queue = |waiting: &mut Vec<_>, node: usize, sum: Dyadic, limit: Dyadic| {
        let Some(last) = largest[node] else { return };
        let change = Rc::new(&limit - &sum);
        let others = walk.children(node).filter(|&child| child != last);
        let rest = others.clone().fold(Dyadic::ZERO, |rest, child| &rest + &values[child]);
        waiting.push((last, &sum - &rest, change.clone()));
        waiting.extend(others.map(|child| (child, values[child].clone(), change.clone())));
    };
    queue(&mut waiting, 0, sums[0].clone(), threshold.limit.clone());
    let (mut good, player) = (Vec::new(), threshold.player);
    while let Some((node, value, change)) = waiting.pop() {
        let limit = &value + &change;
        meter.tick(value.words() + limit.words())?;
        if owner(node) == player && threshold.admits(&limit, &Dyadic::ZERO) {
            good.push(walk.nodes[node].stem);
        }
        // Whatever is cut higher up, the branch favours the owner of its lowest edge.
        if for_player(owner(node), &limit) > Dyadic::ZERO {
            queue(&mut waiting, node, carried(owner(node), &value), carried(owner(node), &limit));
        } else if owner(node) == player {
            let own = (node + 1..walk.nodes[node].end).filter(|&above| owner(above) == player);
            good.extend(own.map(|above| walk.nodes[above].stem));
        }
    }
    Ok(good)
}
