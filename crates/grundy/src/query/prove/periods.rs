//! Periods and counts that follow from a theorem, for questions that did not ask for one.

use super::theorems::{Prover, possible};
use crate::budget::meter::Meter;
use crate::engine::heap::{Period, observe};
use crate::error::{ErrorKind, Result};
use crate::logic::{Automaton, Decider, Expr};
use crate::proof::Theorem;
use crate::rules::{Family, Question, STEPS_UNASKED};
use crate::value::{Outcome, Play};

/// A family with fewer members is counted one by one.
const MANY: u128 = 1 << 27;

const OUTCOMES: [Outcome; 4] = [Outcome::N, Outcome::P, Outcome::L, Outcome::R];

/// Runs `work` on a family's theorem, if both are within the allowance. A fault of the rules is left
/// for a search to report.
fn with_theorem<T>(
    family: &Family,
    (play, nimbers): (Play, bool),
    steps: u64,
    meter: &Meter,
    work: impl FnOnce(&Prover, &Theorem, u64) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let prove = || {
        let Ok(prover) = Prover::new(family, play, meter)? else { return Ok(None) };
        let has_nimbers = !prover.model.is_partizan() && !prover.model.has_endings();
        let search = (has_nimbers || !nimbers)
            .then(|| prover.search(nimbers, steps, meter))
            .transpose()?
            .unwrap_or_default();
        search.theorem.map_or(Ok(None), |theorem| work(&prover, &theorem, search.side))
    };
    match meter.attempt(2 * steps, prove) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(None),
        found => found.map(Option::flatten),
    }
}

/// The period, at all sizes, of the nimbers or else the outcomes of a family with one open variable.
pub(in crate::query) fn proved_period(
    family: &Family,
    (play, nimbers): (Play, bool),
    steps: u64,
    meter: &Meter,
) -> Result<Option<Period>> {
    with_theorem(family, (play, nimbers), steps, meter, |prover, theorem, side| {
        let (decider, start) =
            (&mut Decider::new(theorem.numeration(), meter), &prover.model.starts[0]);
        let [n, entry] = [0, 1].map(Expr::variable);
        let is_entry = match nimbers {
            true => theorem.losing()[0]
                .holds(&[&start.arguments[..], std::slice::from_ref(&entry)].concat()),
            false => Expr::any(
                OUTCOMES.map(|it| prover.has(it, theorem).and(&entry.equals(&(it as i128).into()))),
            ),
        };
        let graph = decider.set(&start.condition.and(&is_entry), 2)?;
        let Some(first) = graph.least(meter)?.and_then(|it| u64::try_from(it[0]).ok()) else {
            return Ok(None);
        };
        let mut entries = Vec::new();
        for length in
            (3..=10).map(|power| 1 << (2 * power)).take_while(|&length| length <= 16 * side)
        {
            for at in (first..).take(length as usize).skip(entries.len()) {
                let found = graph
                    .completions(&[at.into()], 1, meter)?
                    .pop()
                    .and_then(|it| u64::try_from(it[0]).ok());
                let Some(found) = found else { return Ok(None) };
                entries.push(found);
            }
            // What holds for ever is seen in these entries too, so a period that is least here is least.
            let Some(seen) = observe(&entries, meter)?.filter(|seen| nimbers || seen.saltus == 0)
            else {
                continue;
            };
            let seen = Period { preperiod: first + seen.preperiod, ..seen };
            let later = graph.holds(&[
                n.clone() + i128::from(seen.period),
                entry.clone() + i128::from(seen.saltus),
            ]);
            let breaks = [
                Expr::from(i128::from(seen.preperiod)).at_most(&n),
                graph.holds(&[n.clone(), entry.clone()]),
                !later,
            ];
            if !decider.is_possible(&Expr::all(breaks))? {
                return Ok(Some(seen));
            }
        }
        Ok(None)
    })
}

/// Whether a family has too many members to go through, and automata can tell which they are.
pub(in crate::query) fn is_vast(family: &Family, meter: &Meter) -> Result<bool> {
    let count = || {
        let members = Question::read(family, meter)?.members;
        let decider = &mut Decider::new(
            members.condition.needs.and(members.positions.needs).plainest(),
            meter,
        );
        // A member that is no position is an error, which going through them reports.
        let is_faulty = decider.is_possible(&members.condition.and(&!members.positions.clone()))?;
        Ok(decider
            .set(&members.condition, family.variables().len())?
            .count(meter)?
            .filter(|_| !is_faulty))
    };
    if !family.has_only_ranges() {
        return Ok(false);
    }
    match possible(STEPS_UNASKED / 8, meter, count) {
        Err(error) if error.kind() == ErrorKind::Input => Ok(false),
        count => Ok(count?.is_ok_and(|count| count.is_some_and(|count| count >= MANY))),
    }
}

/// How many members of a [vast](is_vast) family have each outcome, by its index.
pub(in crate::query) fn proved_counts(
    family: &Family,
    play: Play,
    meter: &Meter,
) -> Result<Option<[u128; 5]>> {
    with_theorem(family, (play, false), STEPS_UNASKED, meter, |prover, theorem, _| {
        let mut counts = [0; 5];
        for outcome in OUTCOMES {
            let members: Automaton =
                prover.members_where(&prover.has(outcome, theorem), theorem.numeration(), meter)?;
            let Some(count) = members.count(meter)? else { return Ok(None) };
            counts[outcome as usize] = count;
        }
        Ok(Some(counts))
    })
}
