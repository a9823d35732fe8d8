//! Reach the target: add to a counter, never passing the target. It is the subtraction game
//! `[1..step]` on the distance that remains.

use super::stated::Stated;
use std::fmt;

use super::registry::{Call, Entry, Slot};
use super::tokens::MOST_TOKENS;
use crate::engine::heap::{HeapRules, range_nimber};
use crate::engine::heaps::{HeapFilter, HeapTheory};
use crate::error::{Error, Result};
use crate::explain::counting::{Scale, up_to};
use crate::position::{At, MoveSink, Position, Presented, Spelling, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Lesson;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::{Figure, Scene, shows_at_most};
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::value::Play;

pub(super) const REACH: Entry = Entry {
    name: "reach",
    title: "Reach the target",
    takes: &[(&[Slot::Number("TARGET"), Slot::Number("STEP")], &[Slot::Numbers("COUNTER")])],
    rules: "Add from 1 to STEP to the counter, never passing TARGET. With no counter given, it starts at 0.",
    example: "reach[100,10](23)",
    partizan: false,
    sample: |rng| {
        let target = rng.u64(5..=30);
        format!("reach[{target},{}]({})", rng.u64(1..=6), rng.u64(0..=target))
    },
    build,
};

fn build(call: &mut Call) -> Result<Position> {
    let wanted = "a target and a largest step, in square brackets";
    let [target, step] = call.exactly(&call.parameters, wanted, "a target or step")?;
    if step == 0 {
        let error = call.parameters.items[1].refuse("a largest step of 0 allows no move");
        return Err(error.with_hint("the step must be at least 1"));
    }
    let game = call.game(Reach { name: format!("reach[{target},{step}]"), target, step });
    if !call.arguments.typed {
        return Ok(game.at(target));
    }
    let counters = call.arguments.items.iter().map(|item| {
        let counter = item.natural("a counter")?;
        let distance = target.checked_sub(counter).ok_or_else(|| {
            item.refuse(format!("the counter {counter} is past its target, {target}"))
                .with_hint(format!("a counter runs from 0 to {target}"))
        })?;
        Ok(game.component(distance))
    });
    counters.collect::<Result<_>>().map(Position::listing)
}

/// A position is the distance to the target.
struct Reach {
    name: String,
    target: u64,
    step: u64,
}

impl Reach {
    fn nimber(&self, distance: u64) -> u64 {
        range_nimber((1, self.step), distance)
    }
}

fn add(distance: u64, amount: u64, visit: &mut impl Visitor<u64>) -> Visit {
    visit(Move::to(&(distance - amount)).label(&|| format!("add {amount}")))
}

impl Ruleset for Reach {
    type Position = u64;

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(&self, &distance: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        (1..=self.step.min(distance)).try_for_each(|amount| add(distance, amount, visit))
    }

    fn write(&self, &distance: &u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", i128::from(self.target) - i128::from(distance))
    }

    fn effort(&self, &distance: &u64) -> Option<Effort> {
        Some(Effort::new(distance as f64 + 1.0, self.step.min(distance / 2) as f64))
    }

    fn normal_nimber(&self, &distance: &u64, _: &mut Context) -> Result<Option<u64>> {
        Ok(Some(self.nimber(distance)))
    }

    fn normal_moves_to(
        &self,
        &distance: &u64,
        nimber: u64,
        _: &mut Context,
        visit: &mut impl Visitor<u64>,
    ) -> Shortcut {
        let now = self.nimber(distance);
        if nimber <= self.step && nimber != now {
            let amount = if nimber < now { now - nimber } else { self.step - (nimber - now) + 1 };
            if amount <= distance {
                add(distance, amount, visit)?;
            }
        }
        Ok(true)
    }

    fn heap(&self, _: &u64, size: u64) -> Option<u64> {
        Some(size)
    }

    offers!(Presented, HeapTheory, Stated);
}

impl Presented for At<Reach> {
    fn spelling(&self) -> Option<Spelling<'_>> {
        Some(Spelling::Listed(&self.name))
    }

    fn noun(&self) -> &'static str {
        "counter"
    }

    fn scene(&self) -> Result<Option<Scene>> {
        let distance = self.position;
        const ROW: u64 = 10;
        shows_at_most(MOST_TOKENS, "steps to a target", self.target)?;
        let mut scene = Scene::new(ROW.min(self.target + 1), self.target / ROW + 1)?;
        let counter = self.target.saturating_sub(distance);
        for number in 0..=self.target {
            let figure = if number == counter { Figure::Token } else { Figure::Square };
            scene.put(figure, number % ROW, number / ROW, number.to_string());
        }
        for amount in 1..=self.step.min(self.target - counter) {
            scene.place(format!("add {amount}"), (counter + amount) as usize, []);
        }
        Ok(Some(scene))
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let distance = self.position;
        let counter = self.target.saturating_sub(distance);
        let amount = match words.numbers()[..] {
            [amount] if words.only(&["add", "plus"]) => amount,
            [to] if words.only(&["to", "move", "go", "say", "reach"]) && !words.only(&["move"]) => {
                to.saturating_sub(counter)
            }
            _ => return Ok(false),
        };
        let reason = match amount {
            _ if amount == 0 || amount > self.step => {
                format!("a move adds from 1 to {}", self.step)
            }
            _ if amount > distance => format!("the counter may not pass {}", self.target),
            _ => return add(distance, amount, &mut self.game.erasing(sink)).map(|()| true),
        };
        Err(Error::input(reason).into())
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        Ok(Some(Lesson::whole(up_to(Scale::Counter(self.target), self.step, self.position, play))))
    }
}

impl HeapTheory for At<Reach> {
    fn acts_as_nim_heap(&self) -> bool {
        true
    }

    fn moves_passing(
        &self,
        filter: &mut HeapFilter,
        cx: &Context,
        sink: &mut MoveSink,
    ) -> Shortcut {
        let distance = self.position;
        let visit = &mut self.game.erasing(sink);
        for amount in 1..=self.step.min(distance) {
            cx.tick(1)?;
            if (filter.passes)(&[distance - amount])? {
                add(distance, amount, visit)?;
            }
        }
        Ok(true)
    }

    fn rules(&self) -> Option<HeapRules> {
        Some(HeapRules::Subtraction(vec![1..=self.step]))
    }
}

impl Stated for At<Reach> {
    fn rules(&self, _: usize) -> Result<String> {
        let Reach { target, step, .. } = **self;
        Ok(format!(
            "game(n) -> game(n + k) for k in 1..min({step}, {target} - n); legal(n) -> 0 if n <= {target}"
        ))
    }
}
