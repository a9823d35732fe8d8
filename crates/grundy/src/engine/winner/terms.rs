//! Canonical forms as the terms of a sum: what each is worth, and which are better added up.

use super::scores::Scores;
use crate::budget::meter::Meter;
use crate::budget::table::Table;
use crate::engine::partizan::{Algebra, Form};
use crate::error::Result;
use crate::value::Dyadic;
use crate::value::Player::{self, Left, Right};

/// The greatest product of two terms' sizes at which their sum is worked out, and the size up to
/// which it replaces them even if they were smaller.
const MOST_TO_ADD: u64 = 32;
const SURELY_SIMPLE: u64 = 12;

/// The moves in a larger term than this are not compared with those in others.
const MOST_FOR_INCENTIVES: u32 = 12;

/// One move, in the units of a [`Lead`]. A unit is less than any number that a lead can hold.
pub(super) const MOVE: i64 = 1 << 40;

/// Far enough below every lead that is known, and far enough above an overflow.
const UNKNOWN: i64 = -(1 << 60);

/// One move, or one up among infinitesimals, in the units of merits.
pub(super) const MERIT: i32 = 256;

/// Numbers that one player can count on, with that player's sign.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    /// Less this, the player still wins by starting.
    pub(super) first: i64,
    /// Less this, the player still wins when the opponent starts.
    pub(super) second: i64,
}

impl Lead {
    pub(super) const ZERO: Lead = Lead { first: -1, second: 0 };

    /// The lead in a sum, where the player answers each move in the part that it was made in.
    #[inline(always)]
    pub(super) fn plus(self, other: Lead) -> Lead {
        let first = (self.first + other.second).max(self.second + other.first);
        let within = |lead: i64| if lead < UNKNOWN / 4 { UNKNOWN } else { lead.min(-UNKNOWN / 4) };
        Lead { first: within(first), second: within(self.second + other.second) }
    }
}

/// What the search knows of a number, or of a form whose right stop is 0.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) leads: [Lead; 2],
    pub(super) atomic_weight: Option<Form>,
    /// Roughly what it is worth to Left, as a merit.
    pub(super) worth: i32,
    /// The distance between its stops. A number counts as the hottest, to stand first in a sum.
    pub(super) heat: i32,
}

pub(super) struct Terms {
    known: Table<Form, Term>,
    merged: Table<(Form, Form), Option<Form>>,
    scores: Table<Form, [Scores; 2]>,
}

/// A form as a number and a term.
pub(super) fn split(form: Form, algebra: &mut Algebra) -> Result<[Form; 2]> {
    let number = algebra.number(algebra.stop(form, Right).clone())?;
    let less = algebra.negate(number)?;
    Ok([number, algebra.add(form, less)?])
}

/// Whether `player` likes `a` at least as much as `b`.
pub(super) fn no_worse(player: Player, a: Form, b: Form, algebra: &mut Algebra) -> Result<bool> {
    if player == Left { algebra.at_most(b, a) } else { algebra.at_most(a, b) }
}

/// What a move gains, unless that is too costly to work out.
pub(super) fn incentive(term: Form, option: Form, algebra: &mut Algebra) -> Result<Option<Form>> {
    if algebra.size(term) > MOST_FOR_INCENTIVES {
        return Ok(None);
    }
    let less = algebra.negate(term)?;
    algebra.add(option, less).map(Some)
}

impl Terms {
    pub(super) fn new(meter: &Meter) -> Terms {
        Terms { known: Table::new(meter), merged: Table::new(meter), scores: Table::new(meter) }
    }

    pub(super) fn scores(&mut self, form: Form, algebra: &mut Algebra) -> Result<[Scores; 2]> {
        if let Some(&known) = self.scores.get(&form) {
            return Ok(known);
        }
        let scores = Scores::of(form, algebra)?;
        self.scores.insert(form, scores).map(|()| scores)
    }

    pub(super) fn get(&mut self, form: Form, algebra: &mut Algebra) -> Result<Term> {
        if let Some(&known) = self.known.get(&form) {
            return Ok(known);
        }
        let stops = |form, algebra: &Algebra| {
            [Left, Right].map(|player| algebra.stop(form, player).to_f64() * f64::from(MERIT))
        };
        let (atomic_weight, [left, right]) = (algebra.atomic_weight(form)?, stops(form, algebra));
        let [most, least] = atomic_weight.map_or([left, right], |weight| stops(weight, algebra));
        let term = Term {
            leads: [lead(form, Left, algebra)?, lead(form, Right, algebra)?],
            atomic_weight,
            worth: ((most + least) / 2.0) as i32,
            heat: if algebra.as_number(form).is_some() {
                i32::MAX
            } else {
                (left - right).min(1e9) as i32
            },
        };
        self.known.insert(form, term).map(|()| term)
    }

    /// The sum of two terms, if it is simpler than they are.
    pub(super) fn merge(
        &mut self,
        a: Form,
        b: Form,
        algebra: &mut Algebra,
    ) -> Result<Option<Form>> {
        let pair = (a.min(b), a.max(b));
        if let Some(&known) = self.merged.get(&pair) {
            return Ok(known);
        }
        let [one, other] = [a, b].map(|form| u64::from(algebra.size(form)));
        let sum = if algebra.is_simple(a) && algebra.is_simple(b) {
            Some(algebra.add(a, b)?)
        } else if one * other <= MOST_TO_ADD {
            let sum = algebra.add(a, b)?;
            Some(sum)
                .filter(|&sum| u64::from(algebra.size(sum)) <= (one + other).max(SURELY_SIMPLE))
        } else if one == other {
            let [number, opposite] = split(algebra.negate(a)?, algebra)?;
            (opposite == b).then(|| algebra.negate(number)).transpose()?
        } else {
            None
        };
        self.merged.insert(pair, sum).map(|()| sum)
    }
}

pub(super) fn lead(form: Form, player: Player, algebra: &mut Algebra) -> Result<Lead> {
    let [first, second] = [player, player.opponent()].map(|it| algebra.stop(form, it).clone());
    let [at_first, at_second] = [&first, &second].map(|stop| algebra.number(stop.clone()));
    let wins_first = !no_worse(player, at_first?, form, algebra)?;
    let wins_second = no_worse(player, form, at_second?, algebra)?;
    let units = |stop: Dyadic, is_reached: bool| match if player == Left { stop } else { -&stop }
        .coarse()
    {
        i32::MIN => UNKNOWN,
        coarse => i64::from(coarse) * (MOVE >> 16) - i64::from(!is_reached),
    };
    Ok(Lead { first: units(first, wins_first), second: units(second, wins_second) })
}
