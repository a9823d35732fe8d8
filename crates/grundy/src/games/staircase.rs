//! Staircase Nim: move coins one stair down; from stair 1 they leave the game.
//!
//! Coins on even stairs can always be answered, so the nimber is the nim-sum of the odd stairs.

use super::stated::{Stated, rule};
use std::fmt;

use super::random_numbers;
use super::registry::{Entry, Slot};
use super::tokens::lines_scene;
use crate::error::{Error, Result};
use crate::explain::columns::Columns;
use crate::position::{At, MoveSink, Presented, offers};
use crate::ruleset::context::Context;
use crate::ruleset::lesson::Lesson;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::scene::Scene;
use crate::ruleset::words::MoveWords;
use crate::ruleset::{Effort, Ruleset};
use crate::text::Commas;
use crate::value::Play;

pub(super) const STAIRCASE: Entry = Entry {
    name: "staircase",
    title: "Staircase Nim",
    takes: &[(&[], &[Slot::Numbers("COINS")])],
    rules: "Move any number of coins from one stair to the stair below. Stair 1 comes first, and \
            coins moved from it leave the game.",
    example: "staircase(0,2,1)",
    partizan: false,
    sample: |rng| format!("staircase({})", random_numbers(rng, 4, 3)),
    build: |call| {
        call.no_parameters()?;
        let stairs = call.numbers("a number of coins")?;
        Ok(call.game(Staircase).at(stairs))
    },
};

struct Staircase;

fn nimber(stairs: &[u64]) -> u64 {
    stairs.iter().step_by(2).fold(0, |sum, coins| sum ^ coins)
}

fn label(index: usize, coins: u64) -> String {
    format!("move {coins} from stair {}", index + 1)
}

/// Visits the move of `coins` from the stair at `index`, and leaves `stairs` as it was.
fn lower(
    stairs: &mut Vec<u64>,
    index: usize,
    coins: u64,
    visit: &mut impl Visitor<Vec<u64>>,
) -> Visit {
    if let Some(below) = stairs[..index].last_mut() {
        let overflow = || {
            Error::input(format!("overflow: stair {index} would hold more than 2**64 - 1 coins"))
        };
        *below = below.checked_add(coins).ok_or_else(overflow)?;
    }
    stairs[index] -= coins;
    visit(Move::to(stairs).label(&|| label(index, coins)))?;
    stairs[index] += coins;
    if let Some(below) = stairs[..index].last_mut() {
        *below -= coins;
    }
    Ok(())
}

impl Ruleset for Staircase {
    type Position = Vec<u64>;

    fn name(&self) -> &str {
        "staircase"
    }

    fn moves(&self, stairs: &Vec<u64>, visit: &mut impl Visitor<Vec<u64>>) -> Visit {
        let mut after = stairs.clone();
        stairs.iter().enumerate().try_for_each(|(index, &coins)| {
            (1..=coins).try_for_each(|coins| lower(&mut after, index, coins, visit))
        })
    }

    fn write(&self, stairs: &Vec<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Commas(stairs))
    }

    fn effort(&self, stairs: &Vec<u64>) -> Option<Effort> {
        // A position is the falling sequence of how many coins are on or above each stair.
        let (mut above, mut positions) = (0.0, 1.0);
        for (index, &coins) in stairs.iter().enumerate().rev() {
            above += coins as f64;
            positions *= 1.0 + above / (index + 1) as f64;
        }
        Some(Effort::new(positions, stairs.iter().map(|&coins| coins as f64 / 2.0).sum()))
    }

    fn normal_nimber(&self, stairs: &Vec<u64>, _: &mut Context) -> Result<Option<u64>> {
        Ok(Some(nimber(stairs)))
    }

    fn normal_moves_to(
        &self,
        stairs: &Vec<u64>,
        target: u64,
        _: &mut Context,
        visit: &mut impl Visitor<Vec<u64>>,
    ) -> Shortcut {
        let (change, mut after) = (nimber(stairs) ^ target, stairs.clone());
        for odd in (0..stairs.len()).step_by(2) {
            let (now, wanted) = (stairs[odd], stairs[odd] ^ change);
            if wanted < now {
                lower(&mut after, odd, now - wanted, visit)?;
            } else if wanted > now
                && stairs.get(odd + 1).is_some_and(|&above| above >= wanted - now)
            {
                lower(&mut after, odd + 1, wanted - now, visit)?;
            }
        }
        Ok(true)
    }

    offers!(Presented, Stated);
}

impl Presented for At<Staircase> {
    fn scene(&self) -> Result<Option<Scene>> {
        lines_scene(&self.position, false, label).map(Some)
    }

    fn read_move(&self, words: &MoveWords, sink: &mut MoveSink) -> Shortcut {
        let stairs = &self.position;
        let mut words = words.clone();
        let stair = words.take_after(&["stair", "step", "from"]);
        let below = words.take_after(&["stair", "step", "to"]);
        if below.is_some_and(|below| stair != below.checked_add(1)) {
            return Err(Error::input("coins move down exactly one stair").into());
        }
        let (Some(stair), &[coins], true) =
            (stair, &words.numbers()[..], words.only(&["move", "take", "down", "to"]))
        else {
            return Ok(false);
        };
        let index = usize::try_from(stair).unwrap_or(usize::MAX).wrapping_sub(1);
        let reason = match stairs.get(index) {
            None => format!("there is no stair {stair}"),
            Some(_) if coins == 0 => "a move takes at least one coin".into(),
            Some(&held) if coins > held => format!("stair {stair} has only {held}"),
            Some(_) => {
                return lower(&mut stairs.clone(), index, coins, &mut self.game.erasing(sink))
                    .map(|()| true);
            }
        };
        Err(Error::input(reason).into())
    }

    fn lesson(&self, play: Play, _: &mut Context) -> Result<Option<Lesson>> {
        let stairs = &self.position;
        let odd: Vec<u64> = stairs.iter().copied().step_by(2).collect();
        let columns = Columns { numbers: &odd, modulus: 2, headings: ["", "coins", "nim-sum"] };
        let rule = "Coins moved down from an even stair can always be moved on again at once, so only the odd stairs count. They play as Nim heaps:";
        let verdict = match nimber(stairs) {
            0 => "Their nim-sum is 0, and every move changes exactly one odd stair, so this is a P-position.".to_owned(),
            sum => format!("Their nim-sum is {sum}, so this is an N-position. A winning move changes one odd stair to its coins xor {sum}, by moving coins off it or onto it."),
        };
        let name = |row| format!("stair {}", 2 * row + 1);
        Ok((play == Play::Normal).then(|| columns.lesson(rule, name, verdict)))
    }
}

impl Stated for At<Staircase> {
    fn rules(&self, count: usize) -> Result<String> {
        let from = |stair: usize| {
            let after = |place: usize, coins: &str| match stair.checked_sub(place) {
                Some(0) => format!("{coins} - k"),
                Some(1) => format!("{coins} + k"),
                _ => coins.into(),
            };
            rule(count, after, &format!("for k in 1..x{stair}"))
        };
        Ok((1..=count).map(from).collect())
    }
}
