//! Labels that add: a position's follows from its options', and a sum's from its parts'.

use super::arena::{Arena, Cursor, NodeId};
use super::stop::Tried;
use super::walk::{self, Dense, Fold, Mark, Marks, Queue};
use crate::budget::meter::{Lease, Meter};
use crate::error::Result;
use crate::position::Component;
use crate::ruleset::context::Context;
use crate::ruleset::moves::require_impartial;
use crate::value::Player;

pub(super) trait Additive {
    type Label: Copy;
    /// The label of a position with no move.
    const ENDED: Self::Label;
    /// What reports of progress count.
    const TASK: &str;
    /// If not, a move for one player alone is refused, and Left's options stand for both.
    const PARTIZAN: bool = false;

    /// The label, if it can be had without a search.
    fn known(&mut self, component: &Component, cx: &mut Context) -> Tried<Option<Self::Label>>;

    fn add(&mut self, a: Self::Label, b: Self::Label, meter: &Meter) -> Result<Self::Label>;

    /// The label of the position that has these options for Left and for Right.
    fn of_options(
        &mut self,
        sides: &mut [Vec<Self::Label>; 2],
        meter: &Meter,
    ) -> Result<Self::Label>;

    /// Whether every position that can lead to one with this label has it too.
    fn spreads(_: Self::Label) -> bool {
        false
    }
}

/// The labels of an arena's nodes.
pub(super) struct Labels<L> {
    marks: Dense<L>,
    sides: [Vec<L>; 2],
    lease: Lease,
}

impl<L: Copy> Labels<L> {
    pub(super) fn new(meter: &Meter) -> Self {
        Labels { marks: Dense::new(meter), sides: Default::default(), lease: meter.lease() }
    }

    pub(super) fn is_unseen(&mut self, node: NodeId) -> bool {
        matches!(self.marks.get(&node), Mark::Unseen)
    }

    pub(super) fn of(
        &mut self,
        node: NodeId,
        arena: &mut Arena,
        algebra: &mut impl Additive<Label = L>,
        cx: &mut Context,
    ) -> Tried<L> {
        let meter = cx.meter;
        walk::label(&mut Labelling { labels: self, arena, algebra, cx }, node, meter)
    }
}

struct Labelling<'a, 'b, A: Additive> {
    labels: &'a mut Labels<A::Label>,
    arena: &'a mut Arena,
    algebra: &'a mut A,
    cx: &'a mut Context<'b>,
}

impl<A: Additive> Fold for Labelling<'_, '_, A> {
    type Node = NodeId;
    type Label = A::Label;
    /// The moves that may still leave an unlabelled part.
    type Progress = Option<Cursor>;

    fn marks(&mut self) -> &mut impl Marks<NodeId, A::Label> {
        &mut self.labels.marks
    }

    fn advance(
        &mut self,
        &node: &NodeId,
        unchecked: &mut Option<Cursor>,
        queue: &mut Queue<NodeId>,
    ) -> Tried<Option<A::Label>> {
        let (Labels { marks, sides, lease }, meter) = (&mut *self.labels, self.cx.meter);
        if unchecked.is_none()
            && let known @ Some(_) = self.algebra.known(self.arena.component(node), self.cx)?
        {
            return Ok(known);
        }
        let mut moves = self.arena.moves(node, meter)?;
        let unchecked = unchecked.get_or_insert_with(|| moves.clone());
        let mut later = unchecked.clone();
        while let Some((_, parts)) = self.arena.next_move(&mut later) {
            for part in parts {
                match marks.get(part).label() {
                    Some(label) if A::spreads(label) => return Ok(Some(label)),
                    Some(_) => {}
                    None => return Ok(queue.push(*part).map(|()| None)?),
                }
            }
            unchecked.clone_from(&later);
        }
        sides.iter_mut().for_each(Vec::clear);
        while let Some((owner, parts)) = self.arena.next_move(&mut moves) {
            let mut labels = parts.iter().filter_map(|part| marks.get(part).label());
            let mut option = labels.next().unwrap_or(A::ENDED);
            for label in labels {
                option = self.algebra.add(option, label, meter)?;
            }
            if !A::PARTIZAN {
                meter.tick(1).and(require_impartial(owner))?;
                lease.push(&mut sides[0], option)?;
                continue;
            }
            for (side, player) in sides.iter_mut().zip([Player::Left, Player::Right]) {
                if player.may_make(owner) {
                    lease.push(side, option)?;
                }
            }
        }
        let label = self.algebra.of_options(sides, meter)?;
        // The misère labels share an arena, so there the moves are read again.
        if A::PARTIZAN {
            self.arena.forget_moves(node);
        }
        Ok(Some(label))
    }

    fn task(&self, _: &NodeId) -> String {
        A::TASK.into()
    }

    fn show(&self, &node: &NodeId) -> Option<String> {
        Some(self.arena.component(node).brief())
    }
}
