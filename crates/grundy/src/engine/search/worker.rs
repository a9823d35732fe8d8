//! One thread's search.

use std::sync::atomic::Ordering::Relaxed;

use super::facts::Facts;
use super::options::Choice;
use super::pool::{Round, Seat};
use super::recent::Recent;
use super::table::hash;
use super::{Options, Part, Rules, cpu, odds};
use crate::engine::stop::{self, Tried};
use crate::error::Error;

/// A value that no nimber has, so that only the nimber itself settles whether it is that.
pub(super) const ANY: u32 = u32::MAX;

/// The longest line of play that is followed. The search recurses once for each move.
const DEEPEST: usize = 256;

/// Nodes between looks at the meter and at the other threads.
const NODES_PER_CHECK: u64 = 128;

/// Deeper nodes are too quickly solved to be worth keeping threads apart.
const DEEPEST_SHARED: usize = 7;

/// A shorter search does not repay the making of a [`Recent`].
const NODES_BEFORE_RECENT: u64 = 1 << 13;

/// Once the table holds [`LARGE_TABLE`] entries, so many parts that took a single node count as one
/// towards its growth. Most are such, and finding a few again costs less than fresh memory does.
const LEAVES_PER_ENTRY: u64 = 4;
const LARGE_TABLE: u64 = 1 << 19;

/// Why a search unwinds.
enum Stop {
    Failed(Error),
    /// The game is too long or its nimbers too large for this engine.
    Unsuited,
    /// The table is to grow, or more threads are to start, or another thread has stopped.
    Pause,
    /// Another thread has answered the question at this depth.
    Answered(usize, Facts),
}

pub(super) struct Worker<'a, 'r, R: Rules> {
    rules: &'a R,
    round: &'r Round<'r, R::Key, Facts>,
    seat: &'a mut Seat<'r, R::Key, Facts>,
    /// The options of every node on the line, and their order of search, as stacks.
    options: Options<'r, R::Key>,
    order: Vec<u64>,
    line: Vec<(R::Key, u32)>,
    nodes: u64,
}

impl<'a, 'r, R: Rules> Worker<'a, 'r, R> {
    pub(super) fn new(rules: &'a R, seat: &'a mut Seat<'r, R::Key, Facts>) -> Self {
        let (round, order, line) = (seat.round, Vec::new(), Vec::new());
        Worker { rules, round, seat, options: Options::new(round.table), order, line, nodes: 0 }
    }

    /// Searches until it is known whether the nimber of `part` is `value`, or the round ends.
    pub(super) fn run(mut self, part: Part<R::Key>, value: u32) -> Tried<Option<Facts>> {
        match self.settle(part, value) {
            Ok(facts) => Ok(Some(facts)),
            Err(Stop::Failed(error)) => Err(error.into()),
            Err(Stop::Unsuited) => Err(stop::Stop::Unsuited),
            Err(Stop::Pause | Stop::Answered(..)) => Ok(None),
        }
    }

    fn settle(&mut self, part: Part<R::Key>, value: u32) -> Result<Facts, Stop> {
        let mut facts = self.round.table.get(part.key);
        if facts.settle(value) || (value != ANY && value > part.most) {
            return Ok(facts);
        }
        let depth = self.line.len();
        if depth == DEEPEST {
            return Err(Stop::Unsuited);
        }
        self.line.push((part.key, value));
        let (parts, choices, order) =
            (self.options.parts.len(), self.options.choices.len(), self.order.len());
        let nodes = self.nodes;
        let result = self.search(part, value, &mut facts);
        self.line.pop();
        self.options.parts.truncate(parts);
        self.options.choices.truncate(choices);
        self.order.truncate(order);
        if facts != Facts::default() {
            let new = self.round.table.put(part.key, facts, self.nodes - nodes);
            let is_spare = self.nodes - nodes == 1 && self.round.last_entry >= LARGE_TABLE;
            let counts = !is_spare || nodes.is_multiple_of(LEAVES_PER_ENTRY);
            self.seat.unshared.entries += u64::from(new && counts);
        }
        if let (Some(recent), Some(nimber)) = (&mut self.options.recent, facts.nimber()) {
            recent.put(part.key, nimber);
        }
        match result {
            Err(Stop::Answered(at, answer)) if at == depth => Ok(answer),
            other => other.map(|()| facts),
        }
    }

    /// Adds to `facts` until they settle `value`.
    fn search(&mut self, part: Part<R::Key>, value: u32, facts: &mut Facts) -> Result<(), Stop> {
        self.nodes += 1;
        if self.nodes == NODES_BEFORE_RECENT {
            self.options.recent = Recent::new(self.round.meter);
        }
        self.seat.unshared.nodes += 1;
        if self.seat.unshared.nodes >= NODES_PER_CHECK || self.seat.unshared.steps >= 1 << 16 {
            self.check()?;
        }

        // 1. List the options. Each whose nimber is in the table rules that value out for free.
        let first = self.options.choices.len();
        let (rules, options) = (self.rules, &mut self.options);
        options.begin(*facts, value);
        let listed = cpu::widest(
            self.round.meter.vectors(),
            #[inline(always)]
            || {
                let listed = rules.options(part.key, options)?;
                if listed {
                    options.finish(rules);
                }
                Ok(listed)
            },
        );
        if !listed.map_err(Stop::Failed)? {
            return Err(Stop::Unsuited);
        }
        *facts = self.options.facts;
        self.seat.unshared.steps += self.options.listed() as u64;

        // 2. The nimber is the least value that no option has, so try values from the least up.
        while !facts.settle(value) {
            if facts.near_limit() {
                return Err(Stop::Unsuited);
            }
            // 3. One option with the value refutes it. First bet on those that promise to be
            // quicker than showing that the nimber is less.
            let least = facts.least();
            if value != ANY && value != least {
                let own_turn = rules.effort(part).saturating_add(odds::against(least, *facts));
                let last_turn = own_turn.saturating_add(odds::slack(value));
                if self.find_option(first, (value, last_turn), value, facts)? {
                    break;
                } else if facts.least() > least {
                    continue;
                }
            }
            if !self.find_option(first, (least, u32::MAX), value, facts)? {
                *facts = Facts::exactly(least);
            } else if self.line.len() == 1 {
                // Reports of progress read the root's facts from the table.
                let new = self.round.table.put(part.key, *facts, self.nodes);
                self.seat.unshared.entries += u64::from(new);
            }
        }
        Ok(())
    }

    /// Looks for an option with nimber `wanted`, among those whose turn is `last_turn` or sooner.
    /// Says if one was found, or `value` was settled.
    fn find_option(
        &mut self,
        first: usize,
        (wanted, last_turn): (u32, u32),
        value: u32,
        facts: &mut Facts,
    ) -> Result<bool, Stop> {
        // 4. Order the options that may have it, the cheapest to decide first.
        let start = self.order.len();
        for (index, choice) in self.options.choices.iter().enumerate().skip(first) {
            if choice.nimber() == Some(wanted) {
                self.order.truncate(start);
                facts.rule_out(wanted);
                return Ok(true);
            }
            if let Some(turn) = choice.turn(wanted).filter(|&turn| turn <= last_turn) {
                self.order.push(u64::from(turn) << 32 | index as u64);
            }
        }
        self.order[start..].sort_unstable();

        let (fresh, mut next) = (self.order.len(), start);
        let shared = !self.round.busy.is_empty() && self.line.len() <= DEEPEST_SHARED;
        let mut found = false;
        while !found && next < self.order.len() {
            let index = self.order[next] as u32 as usize;
            next += 1;

            // 5. A sum has the wanted nimber if its hardest part has what the others leave over,
            // so only those others need their nimbers (Lemoine and Viennot).
            while let (at, end) = self.options.choices[index].unsolved
                && at < end
            {
                let nimber = self.settle(self.options.parts[at as usize], ANY)?.least();
                let choice = &mut self.options.choices[index];
                (choice.rest, choice.unsolved.0) = (choice.rest ^ nimber, at + 1);
            }
            let Choice { main, rest, facts: known, .. } = self.options.choices[index];

            // 6. Put off an option that another thread is on. Not the first: it often decides.
            if known.nimber().is_none() {
                let question = hash(main.key).wrapping_add((wanted ^ rest).into());
                let busy =
                    shared.then(|| &self.round.busy[question as usize % self.round.busy.len()]);
                if let Some(busy) = busy {
                    if next > start + 1 && next <= fresh && busy.load(Relaxed) == question {
                        self.order.push(index as u64);
                        continue;
                    }
                    busy.store(question, Relaxed);
                }
                let settled = self.settle(main, wanted ^ rest);
                busy.inspect(|busy| busy.store(0, Relaxed));
                self.options.choices[index].facts = settled?;
            }

            // 7. Whatever nimber the option turned out to have is ruled out (Beling and Rogalski).
            if let Some(nimber) = self.options.choices[index].nimber() {
                facts.rule_out(nimber);
                found = nimber == wanted || facts.settle(value);
            }
        }
        self.order.truncate(start);
        Ok(found)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if !self.seat.share().map_err(Stop::Failed)? {
            return Err(Stop::Pause);
        }
        let (round, (root, asked)) = (self.round, self.line[0]);
        self.seat.report(self.rules.name(), || match round.table.get(root).least() {
            least @ 1.. if asked == ANY => format!("the nimber is at least {least}"),
            _ => String::new(),
        });
        if !round.busy.is_empty() {
            for (depth, &(key, value)) in self.line.iter().enumerate() {
                let facts = round.table.get(key);
                if facts.settle(value) {
                    return Err(Stop::Answered(depth, facts));
                }
            }
        }
        Ok(())
    }
}
