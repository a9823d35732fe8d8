//! How unlikely a part is to have some nimber, judged by the values that it is known not to have.
//!
//! The weights are in the units of [`Part::size`](super::Part::size). They were fitted to logs of
//! Cram, and then moved to where graphs and games with cruder sizes gain too.

use super::facts::Facts;

/// Greater nimbers are rare, and each is rarer than the last.
const LAST_COMMON_NIMBER: u32 = 3;
const RARE: u32 = 90;
const RARER: u32 = 26;

/// A part that has been searched is a little less likely than a new one, and each common nimber that
/// it may still have is a rival. The strongest is the wanted one with its last bit changed.
const SEARCHED: u32 = 10;
const PARTNER_OPEN: u32 = 110;
const COMMON_NIMBER_OPEN: u32 = 15;

/// For a move that leaves other parts to solve first, so that the nimber needed is not yet known.
pub(super) const OF_SUM: u32 = 250;

/// How much later than that of a part's own least value an option's turn may come, and still be
/// worth a bet on this nimber. It allows for the delays of moves, and for sizes that are poor guesses.
pub(super) fn slack(nimber: u32) -> u32 {
    if nimber <= LAST_COMMON_NIMBER { 120 } else { 20 }
}

/// What is added to the effort of asking whether a part has this nimber, to give its turn.
#[inline(always)]
pub(super) fn against(nimber: u32, facts: Facts) -> u32 {
    let open = facts.open();
    let rarity = nimber.saturating_sub(LAST_COMMON_NIMBER);
    SEARCHED * u32::from(facts != Facts::default())
        + PARTNER_OPEN * (open >> (nimber ^ 1).min(31) & 1)
        + COMMON_NIMBER_OPEN * (open % (2 << LAST_COMMON_NIMBER)).count_ones()
        + RARE * rarity.min(1)
        + RARER * rarity
}
