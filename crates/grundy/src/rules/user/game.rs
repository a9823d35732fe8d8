//! All of a solver's rules as one ruleset, so that games which lead to each other share one search.

use std::fmt;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use super::handover::{Handover, recognise};
use super::index::Index;
use super::{Rule, Signatures, search, sieve};
use crate::budget::meter::Meter;
use crate::engine::heap::HeapRules;
use crate::engine::heaps::HeapTheory;
use crate::engine::normal::OwnSearch;
use crate::engine::plan::InRuns;
use crate::engine::stop::{Stop, Tried};
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::position::{At, MoveSink, Position, Presented, Spelling, offers};
use crate::rules::build::Parts;
use crate::rules::code::{Term, TermKind};
use crate::rules::machine::Machine;
use crate::rules::outsider::Outsider;
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Halt, Move, Shortcut, Visit, Visitor, finished};
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::text::{Commas, abridged};
use crate::value::{Outcome, Play};

/// With more moves than this, the heap engine finds the winning ones instead of a walk through all.
const MOVES_WORTH_WALKING: f64 = 10_000.0;

/// A position of one of the games. The arguments of an unordered game are sorted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) game: usize,
    pub(super) arguments: SmallVec<[u64; 3]>,
}

pub(super) struct Book {
    pub(super) signatures: Signatures,
    /// The rules of each game.
    pub(super) rules: Vec<Vec<Rule>>,
    /// The calls of other games, which a search numbers after the rules' own.
    pub(super) outsiders: Vec<Outsider>,
    /// For each game that lists many positions, its rules by their constants.
    indexes: Vec<Option<Box<Index>>>,
    /// For each game, the heap game that it provably is.
    handovers: Vec<Option<Handover>>,
    /// The most slots that a rule needs.
    slots: usize,
    /// The other games, which a move may leave.
    registry: Registry,
    /// [`Ruleset::moves`] is given no budget, and a rule can work for long between two moves.
    meter: Meter,
}

impl Book {
    pub(super) fn new(
        mut signatures: Signatures,
        rules: Vec<Vec<Rule>>,
        outsiders: Vec<Outsider>,
        slots: usize,
        registry: Registry,
        meter: &Meter,
    ) -> Result<Book> {
        for (game, rules) in signatures.games.iter_mut().zip(&rules) {
            let is_one = |rule: &Rule| {
                matches!(rule.leaves[..], [] | [Term { kind: TermKind::Own(..), .. }])
            };
            game.splits = !rules.iter().all(is_one);
        }
        let handovers = rules.iter().enumerate().map(|(game, rules)| {
            let machine = Machine::new(&registry, meter, slots);
            if signatures[game].is_heap() && !signatures[game].partizan {
                recognise(game, rules, machine)
            } else {
                Ok(None)
            }
        });
        let handovers = handovers.collect::<Result<_>>()?;
        let indexes = rules.iter().zip(&signatures.games).map(|(rules, signature)| {
            Ok(Index::new(rules, signature.unordered, meter)?.map(Box::new))
        });
        let indexes = indexes.collect::<Result<_>>()?;
        Ok(Book {
            signatures,
            rules,
            outsiders,
            indexes,
            handovers,
            slots,
            registry,
            meter: meter.twin(),
        })
    }

    pub(super) fn machine<'a>(&'a self, meter: &'a Meter) -> Machine<'a> {
        Machine::new(&self.registry, meter, self.slots)
    }

    pub(super) fn state(&self, game: usize, arguments: &[u64]) -> State {
        let mut arguments = SmallVec::from_slice(arguments);
        if self.signatures[game].unordered {
            arguments.sort_unstable();
        }
        State { game, arguments }
    }

    /// A position's notation, cut short enough for a message.
    pub(super) fn brief(&self, game: usize, arguments: &[u64]) -> String {
        abridged(&format_args!("{}({})", self.signatures[game].name, Commas(arguments)), 60)
    }

    /// Fills `parts` with what `rule` leaves as the machine stands. False if that is no move.
    #[inline]
    pub(super) fn leave(
        &self,
        rule: &Rule,
        leaves: &[Term],
        machine: &mut Machine,
        parts: &mut Parts,
    ) -> Result<bool> {
        if !machine.leave(leaves, parts)? {
            return Ok(false);
        }
        for (game, arguments) in parts.own() {
            let Some(signature) = self.signatures.games.get(game) else { continue };
            signature.admit(arguments.len()).map_err(|error| error.at(rule.span.clone()))?;
            if signature.unordered {
                arguments.sort_unstable();
            }
        }
        Ok(true)
    }

    /// Runs `body` for each way in which each rule matches a position.
    #[inline]
    pub(super) fn each_match<'a>(
        &self,
        game: usize,
        arguments: &[u64],
        machine: &mut Machine<'a>,
        mut body: impl FnMut(&Rule, &mut Machine<'a>) -> Visit,
    ) -> Visit {
        let (rules, mut chosen) = (&self.rules[game], None);
        if let Some(index) = &self.indexes[game] {
            chosen = Some(index.rules_for(arguments, machine.meter)?);
        }
        for place in 0..chosen.as_ref().map_or(rules.len(), Vec::len) {
            let rule = &rules[chosen.as_ref().map_or(place, |chosen| chosen[place] as usize)];
            let visit = rule.pattern.each_match(arguments, machine, &mut |m| body(rule, m));
            let blame = |error: Error| rule.blame(error, &self.brief(game, arguments));
            if !finished(visit).map_err(blame)? {
                return Err(Halt::ENOUGH);
            }
        }
        Ok(())
    }

    /// The position that these arguments stand for, if `game` is an outsider.
    #[inline]
    pub(super) fn outsider(
        &self,
        game: usize,
        arguments: &[u64],
        meter: &Meter,
    ) -> Option<Result<Position>> {
        let outsider = &self.outsiders[game.checked_sub(self.rules.len())?];
        Some(outsider.at(arguments, &self.registry, meter))
    }

    /// Whether the engines for whole numbers may take `game`: they know no other rule of play.
    pub(super) fn is_plain(&self, game: usize) -> bool {
        !self.signatures[game].partizan
    }

    /// The heap game that gives the nimbers of `game`, if any does.
    #[inline]
    pub(super) fn handover(&self, game: usize) -> Option<&Handover> {
        self.handovers[game].as_ref()
    }

    /// The heap game that finds and reads the moves of a position with too many to walk through.
    fn handover_of_moves(&self, from: &State) -> Option<&Handover> {
        let many = self.effort(from).is_some_and(|e| e.moves > e.positions * MOVES_WORTH_WALKING);
        self.handover(from.game).filter(|_| many)
    }

    /// Passes on that heap game's moves as this game's.
    fn adopting(&self, from: &State, visit: &mut impl Visitor<State>) -> impl Visitor<u64> {
        move |option: Move<'_, u64>| {
            let parts = option.parts.iter().map(|&heap| self.state(from.game, &[heap]));
            offer(from, true, &parts.collect::<SmallVec<[_; 3]>>(), &Position::default(), visit)
        }
    }
}

/// Visits a move, which is called `take 3` if all that it does is to lower a heap.
fn offer(
    from: &State,
    is_heap: bool,
    parts: &[State],
    others: &Position,
    visit: &mut impl Visitor<State>,
) -> Visit {
    if !others.components().is_empty() {
        return visit(Move::to_sum(parts).and(others));
    }
    match parts {
        [to] if is_heap && to.game == from.game && to.arguments < from.arguments => {
            visit(Move::to(to).label(&|| format!("take {}", from.arguments[0] - to.arguments[0])))
        }
        _ => visit(Move::to_sum(parts)),
    }
}

impl Ruleset for Book {
    type Position = State;

    fn name(&self) -> &str {
        "your rules"
    }

    fn moves(&self, from: &State, visit: &mut impl Visitor<State>) -> Visit {
        let is_heap = self.signatures[from.game].is_heap();
        let (mut parts, mut states) = (Parts::default(), SmallVec::<[State; 2]>::new());
        let machine = &mut self.machine(&self.meter);
        self.each_match(from.game, &from.arguments, machine, |rule, machine| {
            machine.loops(&rule.loops, &mut |machine| {
                if !self.leave(rule, &rule.leaves, machine, &mut parts)? {
                    return Ok(());
                }
                // The states are written over, so that long ones keep their memory.
                let mut count = 0;
                for (game, arguments) in parts.own() {
                    if count == states.len() {
                        states.push(State { game, arguments: SmallVec::new() });
                    }
                    states[count].game = game;
                    states[count].arguments.clear();
                    states[count].arguments.extend_from_slice(arguments);
                    count += 1;
                }
                let visit =
                    &mut |option: Move<'_, State>| visit(Move { player: rule.owner, ..option });
                offer(from, is_heap, &states[..count], &parts.others, visit)
            })
        })
    }

    fn write(&self, state: &State, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Commas(&state.arguments))
    }

    fn effort(&self, state: &State) -> Option<Effort> {
        self.handover(state.game)?.game.ruleset().effort(&state.arguments[0])
    }

    fn is_partizan(&self, state: &State) -> bool {
        self.signatures[state.game].partizan
    }

    fn negative(&self, state: &State) -> Option<State> {
        Some(State { game: self.signatures[state.game].negative, ..state.clone() })
    }

    fn normal_moves_to(
        &self,
        from: &State,
        nimber: u64,
        cx: &mut Context,
        visit: &mut impl Visitor<State>,
    ) -> Shortcut {
        let Some(handover) = self.handover_of_moves(from) else { return Ok(false) };
        handover.game.enter(cx, |heaps, cx| {
            heaps.normal_moves_to(&from.arguments[0], nimber, cx, &mut self.adopting(from, visit))
        })
    }

    fn outcome_alone(&self, at: &State, play: Play, cx: &mut Context) -> Result<Option<Outcome>> {
        sieve::outcome(self, at, play, cx)
    }

    fn winning_moves_alone(
        &self,
        from: &State,
        play: Play,
        cx: &mut Context,
        visit: &mut impl Visitor<State>,
    ) -> Shortcut {
        sieve::winning_moves(self, from, play, cx, visit)
    }

    fn heap(&self, like: &State, size: u64) -> Option<State> {
        self.signatures[like.game].is_heap().then(|| self.state(like.game, &[size]))
    }

    offers!(Presented, HeapTheory, OwnSearch, InRuns);
}

impl OwnSearch for At<Book> {
    fn nimber(&self, play: Play, cx: &mut Context) -> Tried<u64> {
        let state @ State { game, arguments } = &self.position;
        match self.handover(*game) {
            _ if self.signatures[*game].partizan => Err(Stop::Unsuited),
            Some(heaps) if play == Play::Normal => Ok(heaps.nimber(arguments[0], cx)?),
            _ => search::nimber(self, state, play, cx),
        }
    }
}

impl Presented for At<Book> {
    fn spelling(&self) -> Option<Spelling<'_>> {
        let signature = &self.signatures[self.position.game];
        Some(match signature.is_heap() {
            true => Spelling::Listed(&signature.name),
            false => Spelling::Alone(&signature.name),
        })
    }

    fn is_written_as_size(&self) -> bool {
        self.signatures[self.position.game].is_heap()
    }

    fn noun(&self) -> &'static str {
        if self.signatures[self.position.game].is_heap() { "heap" } else { "part" }
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let from = &self.position;
        let Some(handover) = self.handover_of_moves(from) else { return Ok(false) };
        let visit = &mut self.game.erasing(sink);
        handover.game.ruleset().typed_move(
            from.arguments[0],
            words,
            &mut self.adopting(from, visit),
        )
    }
}

impl HeapTheory for At<Book> {
    fn acts_as_nim_heap(&self) -> bool {
        self.handover(self.position.game).is_some_and(|to| to.game.ruleset().is_subtraction())
    }

    fn nimbers(&self, sizes: RangeInclusive<u64>, cx: &mut Context) -> Result<Vec<u64>> {
        let Some(to) = self.handover(self.position.game) else { return Ok(Vec::new()) };
        to.game.enter(cx, |heaps, cx| heaps.run(sizes, cx))
    }

    fn rules(&self) -> Option<HeapRules> {
        self.handover(self.position.game)?.bounded_rules()
    }
}
