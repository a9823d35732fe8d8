//! The value of any graph under normal play, with a search of the blocks that no rule decides.
//!
//! A move cuts an edge of a block, which may break it into smaller ones, or replaces the load of a
//! vertex by one of its canonical options.

use super::colon::{self, Block, Valuer};
use super::numbers;
use super::walk::{Walk, charge};
use super::worth::Worth;
use crate::budget::meter::{Lease, Meter};
use crate::budget::table::Table;
use crate::engine::partizan::{Algebra, Form};
use crate::engine::stop::Tried;
use crate::engine::walk::{self, Fold, Mark, Marks, Queue};
use crate::error::{Error, Result};
use crate::ruleset::context::Context;
use crate::value::simple::{Simple, UpStar};
use crate::value::{Dyadic, Method, Player};

const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

/// The blocks that have been searched, whichever graph they came from.
struct Memo(Table<Block, Mark<Form>>);

/// The value of a graph.
pub(super) fn value(walk: &Walk, algebra: &mut Algebra, cx: &mut Context) -> Result<Worth> {
    if walk.is_stalk() && walk.is_blue_red() {
        return Ok(Worth::Simple(Simple::number(numbers::stalk(&numbers::stalk_owners(walk)))));
    }
    value_of_branches(walk, algebra, cx, |_, _| Ok(()))
}

/// The value of a graph. `hear` gets that of each branch, as in [`colon::value`].
pub(super) fn value_of_branches(
    walk: &Walk,
    algebra: &mut Algebra,
    cx: &mut Context,
    hear: impl FnMut(usize, &Worth) -> Result<()>,
) -> Result<Worth> {
    let (loads, meter) = (vec![Worth::ZERO; walk.nodes.len()], cx.meter);
    let valuer = |block, algebra: &mut Algebra| searched(block, algebra, cx).map(Some);
    Ok(colon::value(walk, loads, valuer, hear, algebra, meter)?.unwrap_or(Worth::ZERO))
}

/// The value of a block, by a search unless a rule gives it.
fn searched(block: Block, algebra: &mut Algebra, cx: &mut Context) -> Result<Form> {
    if let Some(form) = by_rule(&block, algebra)? {
        return Ok(form);
    }
    cx.rely_on(Method::Search);
    let make = |meter: &Meter| Memo(Table::new(meter));
    cx.shared_table(make, |memo, cx| {
        let edges = block.edges.len();
        let (meter, _lease) = (cx.meter, charge(edges, cx.meter)?);
        walk::label(&mut Search { memo, algebra, meter }, block, meter).map_err(|stop| {
            let solved = memo.0.len();
            Error::from(stop).after(format_args!(
                "the search had solved {solved} positions, in a block of {edges} edges on cycles"
            ))
        })
    })
}

/// The value of a block of one colour that carries only more of that colour, or its equal.
fn by_rule(block: &Block, algebra: &mut Algebra) -> Result<Option<Form>> {
    let (owner, count) = (block.edges[0].owner, block.edges.len());
    if block.edges.iter().any(|edge| edge.owner != owner) {
        return Ok(None);
    }
    // Green edges fuse into loops. A player's own can be cut one by one, with nothing falling.
    let sign = owner.map_or(0, |owner| if owner == Player::Left { 1 } else { -1 });
    let mut number = Dyadic::from(sign * count as i64);
    let mut nimber = if owner.is_none() { count as u64 & 1 } else { 0 };
    for &load in &block.loads {
        let Some(load) = algebra.spelt_out(load) else { return Ok(None) };
        let alike = match owner {
            None => load.number.is_zero() && load.rest.ups == 0,
            Some(_) => {
                let opposed = load.number.cmp(&Dyadic::ZERO) == 0.cmp(&sign);
                load.rest == UpStar::ZERO && load.number.exponent() == 0 && !opposed
            }
        };
        if !alike {
            return Ok(None);
        }
        (number, nimber) = (&number + &load.number, nimber ^ load.rest.nimber);
    }
    algebra.simple(Simple { number, rest: UpStar::star(nimber) }).map(Some)
}

#[derive(Clone, Copy)]
enum Change {
    Cut(usize),
    Load { vertex: usize, to: Form },
}

/// How far the search of a block has come.
struct Frame {
    /// The moves that are still to be valued, and whose they are.
    moves: Vec<(Option<Player>, Change)>,
    options: [Vec<Form>; 2],
    _lease: Lease,
}

impl Frame {
    fn new(block: &Block, algebra: &mut Algebra, meter: &Meter) -> Result<Frame> {
        let (mut moves, mut lease) = (Vec::new(), meter.lease());
        for (index, edge) in block.edges.iter().enumerate() {
            if block.edges.get(index + 1) != Some(edge) {
                lease.push(&mut moves, (edge.owner, Change::Cut(index)))?;
            }
        }
        for (vertex, &load) in block.loads.iter().enumerate() {
            for player in PLAYERS {
                for to in algebra.options(load, player)? {
                    lease.push(&mut moves, (Some(player), Change::Load { vertex, to }))?;
                }
            }
        }
        lease.grow(4 * (moves.len() * size_of::<Form>()) as u64)?;
        Ok(Frame { moves, options: Default::default(), _lease: lease })
    }
}

struct Search<'a, 'b> {
    memo: &'a mut Memo,
    algebra: &'a mut Algebra<'b>,
    meter: &'a Meter,
}

impl Fold for Search<'_, '_> {
    type Node = Block;
    type Label = Form;
    type Progress = Option<Frame>;

    fn marks(&mut self) -> &mut impl Marks<Block, Form> {
        &mut self.memo.0
    }

    fn advance(
        &mut self,
        block: &Block,
        frame: &mut Option<Frame>,
        queue: &mut Queue<Block>,
    ) -> Tried<Option<Form>> {
        let Search { memo, algebra, meter } = self;
        let frame = match frame {
            Some(frame) => frame,
            None => frame.insert(Frame::new(block, algebra, meter)?),
        };
        while let Some(&(owner, change)) = frame.moves.last() {
            meter.tick(block.edges.len() as u64)?;
            // The first block that needs a search of its own is searched before this one goes on.
            let mut missing = None;
            let recall = |block: Block, algebra: &mut Algebra| {
                let known = by_rule(&block, algebra)?.or_else(|| memo.0.get(&block)?.label());
                missing = known.is_none().then_some(block);
                Ok(known)
            };
            let Some(option) = option(block, change, recall, algebra, meter)? else {
                missing.into_iter().try_for_each(|next| queue.push(next))?;
                return Ok(None);
            };
            for player in PLAYERS.into_iter().filter(|player| player.may_make(owner)) {
                frame.options[player as usize].push(option);
            }
            frame.moves.pop();
        }
        Ok(Some(algebra.of_options(&frame.options[0], &frame.options[1])?))
    }

    fn task(&self, _: &Block) -> String {
        "positions of hackenbush".into()
    }
}

/// The value of `block` after `change`, if the blocks that it leaves are known.
fn option(
    block: &Block,
    change: Change,
    mut recall: impl Valuer,
    algebra: &mut Algebra,
    meter: &Meter,
) -> Result<Option<Form>> {
    match change {
        Change::Load { vertex, to } => {
            let mut changed = block.clone();
            changed.loads[vertex] = to;
            recall(changed, algebra)
        }
        Change::Cut(edge) => {
            let walk = Walk::new(&[&block.edges[..edge], &block.edges[edge + 1..]].concat());
            let loads = walk.nodes.iter().map(|node| block.loads[node.vertex as usize]);
            let loads = loads.map(|load| Worth::of(load, algebra)).collect();
            let value = colon::value(&walk, loads, recall, |_, _| Ok(()), algebra, meter)?;
            value.map(|value| value.form(algebra)).transpose()
        }
    }
}
