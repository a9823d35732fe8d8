//! The moves of one component that pass a test, each once.

use super::{normal, proof};
use crate::budget::table::Table;
use crate::error::Result;
use crate::position::{Component, MoveSink, Sorter};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Visit, require_impartial};
use crate::value::Player;

/// Whose moves are wanted.
#[derive(Clone, Copy)]
pub(crate) enum Movers {
    /// Every move must be open to both players.
    Both,
    One(Player),
    Either,
}

/// Visits the moves of `component` that leave `nimber` under normal play.
pub(crate) fn moves_to_nimber(
    component: &Component,
    nimber: u64,
    cx: &mut Context,
    sink: &mut MoveSink,
) -> Visit {
    cx.tick(1)?;
    let proved = proof::far(component).map_or(Ok(false), |game| game.moves_to(nimber, cx, sink))?;
    if proved || component.normal_moves_to(nimber, cx, sink)? {
        return Ok(());
    }
    let reaches =
        |parts: &[Component], cx: &mut Context| Ok(normal::nimber_of_sum(parts, cx)? == nimber);
    moves_where(component, cx, reaches, sink)
}

/// [`moves_of`] for an impartial component.
pub(crate) fn moves_where(
    component: &Component,
    cx: &mut Context,
    test: impl FnMut(&[Component], &mut Context) -> Result<bool>,
    sink: &mut MoveSink,
) -> Visit {
    moves_of(component, Movers::Both, cx, test, sink)
}

/// Visits the moves whose parts pass `test`. A player's moves that leave the same parts are one move.
pub(crate) fn moves_of(
    component: &Component,
    movers: Movers,
    cx: &mut Context,
    mut test: impl FnMut(&[Component], &mut Context) -> Result<bool>,
    sink: &mut MoveSink,
) -> Visit {
    let mut seen = Table::new(cx.meter);
    let sorter = Sorter::default();
    component.each_move(cx.meter, &mut |option| -> Result<(), Halt> {
        let owner = match movers {
            Movers::Both => require_impartial(option.player()).map(|()| None)?,
            Movers::One(player) if player.may_make(option.player()) => None,
            Movers::One(_) => return Ok(()),
            Movers::Either => option.player(),
        };
        let parts = option.parts();
        if !test(&parts, cx)? {
            return Ok(());
        }
        let key = (owner, sorter.sorted(parts));
        if seen.get(&key).is_some() {
            return Ok(());
        }
        seen.insert(key, ())?;
        sink(option)
    })
}
