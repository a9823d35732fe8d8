//! Rules that are sound, and probably not what was meant.

use super::Rule;
use super::game::Book;
use super::state::State;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::rules::build::Parts;
use crate::ruleset::moves::Halt;
use crate::text::shorten;

/// How many rules are looked at, and the work that each position of one gets.
const MOST_RULES: usize = 64;
const STEPS: u64 = 500;

impl Book {
    /// Warns of a rule such as `g(n) -> g(n / 2)`, which stands still at its smallest positions only.
    /// One that stands still everywhere is a pass.
    pub(super) fn warn_of_slips(&self, meter: &Meter) -> Result<()> {
        let games = self.rules.iter().enumerate().filter(|&(game, _)| {
            self.signatures[game].sorts.is_empty() && self.signatures[game].negative >= game
        });
        for (game, rule) in
            games.flat_map(|(game, all)| all.iter().map(move |it| (game, it))).take(MOST_RULES)
        {
            let all = |number| State::new(game, &vec![number; rule.pattern.steps.len()]);
            let larger = (0..rule.pattern.steps.len() as u64).map(|place| 5 + 2 * place);
            let larger = State::new(game, &larger.collect::<Vec<_>>());
            let small =
                [all(0), all(1)].into_iter().rfind(|state| self.stands_still(rule, state, meter));
            if let Some(small) = small.filter(|_| !self.stands_still(rule, &larger, meter)) {
                let (text, position) = (shorten(&rule.text(), 100), self.brief(&small));
                self.registry.graphs.warn(&format!(
                    "the rule `{text}` moves {position} to itself, so play may never end; an `if` can rule that out"
                ));
            }
        }
        meter.check()
    }

    fn stands_still(&self, rule: &Rule, state: &State, meter: &Meter) -> bool {
        let (machine, mut parts, mut found) = (&mut self.machine(meter), Parts::default(), false);
        // A rule that fails here says so when it is played.
        let _ = meter.attempt(STEPS, || {
            if self.ending(state, meter)?.is_none() {
                let _ = rule.pattern.each_match(&state.arguments, machine, &mut |machine| {
                    machine.loops(&rule.loops, &mut |machine| {
                        let is_move = self.leave(rule, &rule.leaves, machine, &mut parts)?;
                        found = is_move
                            && parts
                                .own()
                                .any(|it| it.0 == state.game && *it.1 == state.arguments[..]);
                        if found { Err(Halt::ENOUGH) } else { Ok(()) }
                    })
                });
            }
            Ok(())
        });
        found
    }
}
