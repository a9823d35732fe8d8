//! Rules that are sound, and probably not what was meant.

use super::Rule;
use super::game::Book;
use super::state::State;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::network::{Network, Subgraph};
use crate::rules::build::Parts;
use crate::ruleset::moves::Halt;
use crate::syntax::tree::Sort;
use crate::text::shorten;

/// How many rules are looked at, and the work that each position of one gets.
const MOST_RULES: usize = 64;
const STEPS: u64 = 500;

/// How many of the letters that the rules mention fill a word or a board that is tried.
const MOST_LETTERS: usize = 4;

/// Which moves one rule has at a position.
#[derive(Clone, Copy, Default)]
struct Moves {
    any: bool,
    to_itself: bool,
}

impl Book {
    /// Warns of a rule such as `g(n) -> g(n / 2)`, which stands still at some positions only. One
    /// that stands still everywhere is a pass.
    pub(super) fn warn_of_slips(&self, meter: &Meter) -> Result<()> {
        let is_written = |game: usize| !self.is_library && self.signatures[game].negative >= game;
        let games = self.rules.iter().enumerate().filter(|&(game, _)| is_written(game));
        for (game, rule) in
            games.flat_map(|(game, all)| all.iter().map(move |it| (game, it))).take(MOST_RULES)
        {
            let still = match self.signatures[game].sorts[..] {
                [] => self.slip_on_numbers(game, rule, meter),
                _ => self.slip_on_data(game, rule, meter)?,
            };
            if let Some(still) = still {
                let (text, position) = (shorten(&rule.text(), 100), self.brief(&still));
                self.registry.graphs.warn(&format!(
                    "the rule `{text}` moves {position} to itself, so play may never end; an `if` can rule that out"
                ));
            }
        }
        meter.check()
    }

    fn slip_on_numbers(&self, game: usize, rule: &Rule, meter: &Meter) -> Option<State> {
        let stands_still = |state: &State| self.moves_by(rule, state, meter).to_itself;
        let all = |number| State::new(game, &vec![number; rule.pattern.steps.len()]);
        let larger = (0..rule.pattern.steps.len() as u64).map(|place| 5 + 2 * place);
        let larger = State::new(game, &larger.collect::<Vec<_>>());
        [all(0), all(1)].into_iter().rfind(stands_still).filter(|_| !stands_still(&larger))
    }

    /// No one word or board is typical, so several are tried, of one letter and of them all.
    fn slip_on_data(&self, game: usize, rule: &Rule, meter: &Meter) -> Result<Option<State>> {
        let sorts = &self.signatures[game].sorts;
        let mut letters: Vec<u8> = (0..128)
            .filter(|it| self.letters >> it & 1 == 1 && *it != b'|')
            .take(MOST_LETTERS)
            .collect();
        let usual: &[u8] = if sorts.contains(&Sort::Board) { b"." } else { b"ab" };
        if letters.is_empty() || usual == b"." && !letters.contains(&b'.') {
            letters.extend(usual);
        }
        let (mut still, mut goes_on) = (None, false);
        for size in [0, 1, 3] {
            for letters in letters.chunks(1).chain([&letters[..]]) {
                let state = self.sample(game, rule, size, letters, meter)?;
                let moves = self.moves_by(rule, &state, meter);
                goes_on |= moves.any && !moves.to_itself;
                still = still.or(moves.to_itself.then_some(state));
            }
        }
        Ok(still.filter(|_| goes_on))
    }

    /// A position for `rule` that grows with `size`. Its graphs are paths.
    fn sample(
        &self,
        game: usize,
        rule: &Rule,
        size: usize,
        letters: &[u8],
        meter: &Meter,
    ) -> Result<State> {
        let (signature, mut machine) = (&self.signatures[game], self.machine(meter));
        let text = |length| letters.iter().copied().cycle().take(length).collect::<Vec<u8>>();
        let data = signature.sorts.iter().filter(|&&sort| sort != Sort::Number).count();
        let mut words = Vec::new();
        for sort in (0..data + rule.pattern.steps.len()).map(|place| signature.sort(place)) {
            let value = match sort {
                Sort::Number => size as i128 * 2 / 3,
                Sort::Word => machine.memory.add_word(&text(2 * size / 3 + size), meter)?,
                Sort::Board => machine.add_board([size.max(1); 2], &text(size.max(1).pow(2)))?,
                Sort::Graph => {
                    let names = (0..size).map(|vertex| vertex.to_string()).collect();
                    let edges = (1..size).map(|vertex| [vertex - 1, vertex]);
                    let path = Subgraph::whole(Network::new(names, edges, false, meter)?);
                    machine.memory.add_graph(&path.network, &path.record, meter)?
                }
            };
            machine.memory.encode(sort, value, &mut words);
        }
        let mut state = State::new(game, &words);
        self.attach(&mut state, &machine.memory.networks, &State::new(game, &[]));
        Ok(state)
    }

    fn moves_by(&self, rule: &Rule, state: &State, meter: &Meter) -> Moves {
        let (machine, mut parts) = (&mut self.machine(meter), Parts::default());
        let mut moves = Moves::default();
        // A rule that fails here says so when it is played.
        let _ = meter.attempt(STEPS, || {
            if self.ending(state, meter)?.is_none() {
                let numbers = self.load(state, machine)?;
                let _ = rule.pattern.each_match(&numbers, machine, &mut |machine| {
                    machine.loops(&rule.loops, &mut |machine| {
                        if self.leave(rule, &rule.leaves, machine, &mut parts)? {
                            moves.any = true;
                            moves.to_itself |= parts
                                .own()
                                .any(|it| it.0 == state.game && *it.1 == state.arguments[..]);
                        }
                        if moves.to_itself { Err(Halt::ENOUGH) } else { Ok(()) }
                    })
                });
            }
            Ok(())
        });
        moves
    }
}
