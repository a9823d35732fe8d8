//! Impartial games in which play can cycle, and so may be drawn.
//!
//! Under normal play each component gets its generalised nimber, and those add. Under misère play
//! the whole sum is one graph. Either way the first winning move listed makes progress: a player
//! who always takes it wins in finitely many moves.

mod board;
mod explore;

pub(crate) use board::{Board, Spot};
use explore::{locate, lone_spot};

use super::normal;
use super::options::{moves_to_nimber, moves_where};
use super::verdict::{Route, Verdict, only_one_with_moves};
use super::winning::WinningSink;
use crate::budget::meter::Lease;
use crate::error::{Error, ErrorKind, Result};
use crate::position::{Component, ErasedMove};
use crate::ruleset::context::Context;
use crate::ruleset::moves::Visit;
use crate::value::{Outcome, Play, Player, Value};

/// What was found on the way to the outcome.
pub(crate) struct Analysis {
    /// The value of the sum, under normal play.
    pub(crate) value: Option<Value>,
    pub(crate) remoteness: Option<u64>,
    /// False for one token that can reach no cycle.
    pub(crate) cycles: bool,
    /// The components of a sum under normal play; empty if the position was solved as one graph.
    pub(crate) terms: Vec<Term>,
}

pub(crate) struct Term {
    pub(crate) value: Value,
    /// Whether play in this component can cycle.
    cycles: bool,
}

/// The refusal of a game that has both cycles and moves for one player only.
pub(crate) fn partizan_cycle() -> Error {
    Error::unsupported("play can cycle, and some moves are one player's alone")
        .with_hint("cycles are solved only when both players have the same moves")
}

/// Whether the position is one token, whose graph gives the quickest win whether it cycles or not.
pub(super) fn is_one_token(components: &[Component]) -> Result<bool> {
    Ok(components.iter().any(|component| component.spot().is_some())
        && lone_spot(components)?.is_some())
}

/// Fails if a component can cycle. A search that stops at its first win might never notice.
pub(super) fn require_no_cycle(components: &[Component], cx: &mut Context) -> Result<()> {
    components.iter().try_for_each(|component| match normal::nimber(component, cx) {
        Err(error) if error.is_cycle() || error.kind() == ErrorKind::Interrupted => Err(error),
        _ => Ok(()),
    })
}

pub(super) fn judge(components: &[Component], play: Play, cx: &mut Context) -> Result<Verdict> {
    let (outcome, analysis) = if play == Play::Misere || only_one_with_moves(components)?.is_some()
    {
        let spot = locate(components, cx)?;
        let (outcome, remoteness) = spot.result(play, cx.meter)?;
        let value = (play == Play::Normal).then(|| spot.value(cx.meter)).transpose()?;
        let cycles = spot.board.depths(cx.meter)?.of(spot.vertex).is_none();
        (outcome, Analysis { value, remoteness, cycles, terms: Vec::new() })
    } else {
        let terms: Vec<Term> = components.iter().map(|c| term(c, cx)).collect::<Result<_>>()?;
        let value = sum(terms.iter().map(|term| &term.value));
        (outcome_of(&value), Analysis { value: Some(value), remoteness: None, cycles: true, terms })
    };
    Ok(Verdict { play, outcome, route: Route::Loopy(analysis) })
}

/// The generalised nimber of a sum.
pub(crate) fn value(components: &[Component], cx: &mut Context) -> Result<Value> {
    let terms: Vec<Term> = components.iter().map(|c| term(c, cx)).collect::<Result<_>>()?;
    Ok(sum(terms.iter().map(|term| &term.value)))
}

/// The remoteness of a whole sum; `None` in a draw.
pub(crate) fn remoteness(
    components: &[Component],
    play: Play,
    cx: &mut Context,
) -> Result<Option<u64>> {
    Ok(locate(components, cx)?.result(play, cx.meter)?.1)
}

fn term(component: &Component, cx: &mut Context) -> Result<Term> {
    match normal::nimber(component, cx) {
        Ok(nimber) => Ok(Term { value: Value::Nimber(nimber), cycles: false }),
        Err(error) if error.is_cycle() => {
            let value = locate(std::slice::from_ref(component), cx)?.value(cx.meter)?;
            Ok(Term { value, cycles: true })
        }
        Err(error) => Err(error),
    }
}

/// Smith's addition: finite values add by xor, which shifts the set of one infinite value. With two
/// infinite values, no single move leaves a finite sum.
fn sum<'a>(values: impl Iterator<Item = &'a Value>) -> Value {
    let (mut finite, mut exits) = (0, None::<&[u64]>);
    for value in values {
        match value {
            Value::Infinite(own) => exits = Some(if exits.is_none() { own } else { &[] }),
            other => finite ^= other.nimber().unwrap_or(0),
        }
    }
    exits.map_or(Value::Nimber(finite), |exits| {
        let mut exits: Vec<u64> = exits.iter().map(|exit| exit ^ finite).collect();
        exits.sort_unstable();
        Value::Infinite(exits)
    })
}

fn outcome_of(value: &Value) -> Outcome {
    match value {
        Value::Infinite(exits) if exits.first() != Some(&0) => Outcome::D,
        _ => Outcome::from_mover_wins(value.nimber() != Some(0)),
    }
}

/// Visits the winning moves of an N-position: the quickest first on one graph, and in a sum first
/// one that makes progress.
pub(super) fn winning_moves(
    components: &[Component],
    play: Play,
    analysis: &Analysis,
    cx: &mut Context,
    sink: &mut WinningSink,
) -> Visit {
    let mut ranked = Ranked { moves: Vec::new(), lease: cx.meter.lease() };
    if analysis.terms.is_empty() {
        for index in 0..components.len() {
            ranked.add(components, index, cx, |parts, cx| {
                let after = [&components[..index], parts, &components[index + 1..]].concat();
                let (outcome, remoteness) = locate(&after, cx)?.result(play, cx.meter)?;
                Ok(remoteness.filter(|_| outcome == Outcome::P).map(|length| [length as i64, 0]))
            })?;
        }
        return ranked.visit(sink);
    }
    let finite = analysis.terms.iter().filter_map(|term| term.value.nimber());
    let finite_sum = finite.fold(0, |sum, nimber| sum ^ nimber);
    let all_finite = analysis.terms.iter().all(|term| term.value.nimber().is_some());
    for (index, term) in analysis.terms.iter().enumerate() {
        let own = term.value.nimber();
        let wanted = finite_sum ^ own.unwrap_or(0);
        if own.is_some() && !all_finite {
            // The infinite component has to move, or the sum stays infinite.
        } else if !term.cycles {
            // Any move in a game that always ends is progress, so these go first.
            moves_to_nimber(&components[index], wanted, cx, &mut |option| sink(index, option))?;
        } else {
            let before = counter(&components[index..=index], cx)?.unwrap_or_default();
            ranked.add(components, index, cx, |parts, cx| {
                let after = counter(parts, cx)?.filter(|&[value, _]| value as u64 == wanted);
                Ok(after.map(|after| [after[0] - before[0], after[1] - before[1]]))
            })?;
        }
    }
    ranked.visit(sink)
}

/// The finite value and the level of a position: what the winner has to bring down.
fn counter(components: &[Component], cx: &mut Context) -> Result<Option<[i64; 2]>> {
    let Spot { board, vertex } = locate(components, cx)?;
    let Some(value) = board.values(cx.meter)?.nimber(vertex) else { return Ok(None) };
    Ok(Some([value.into(), board.levels(cx.meter)?.of(vertex).into()]))
}

/// Moves that are held back to be visited in order of rank.
struct Ranked {
    moves: Vec<KeptMove>,
    lease: Lease,
}

struct KeptMove {
    rank: [i64; 2],
    index: usize,
    parts: Vec<Component>,
    label: String,
}

impl Ranked {
    /// Keeps the moves of one component to which `rank` gives a rank.
    fn add(
        &mut self,
        components: &[Component],
        index: usize,
        cx: &mut Context,
        mut rank: impl FnMut(&[Component], &mut Context) -> Result<Option<[i64; 2]>>,
    ) -> Visit {
        let latest = std::cell::Cell::new([0; 2]);
        let test = |parts: &[Component], cx: &mut Context| {
            Ok(rank(parts, cx)?.map(|rank| latest.set(rank)).is_some())
        };
        moves_where(&components[index], cx, test, &mut |option| {
            let (parts, label) = (option.parts(), option.label());
            self.lease.grow((label.len() + 64 * parts.len()) as u64)?;
            Ok(self
                .lease
                .push(&mut self.moves, KeptMove { rank: latest.get(), index, parts, label })?)
        })
    }

    fn visit(mut self, sink: &mut WinningSink) -> Visit {
        self.moves.sort_by_key(|kept| kept.rank);
        self.moves.iter().try_for_each(|kept| sink(kept.index, kept))
    }
}

impl ErasedMove for KeptMove {
    fn player(&self) -> Option<Player> {
        None
    }

    fn parts(&self) -> Vec<Component> {
        self.parts.clone()
    }

    fn label(&self) -> String {
        self.label.clone()
    }

    fn has_own_label(&self) -> bool {
        true
    }
}
