//! Staircase Nim: move coins one stair down; from stair 1 they leave the game.
//!
//! Coins on even stairs can always be answered, so the nimber is the nim-sum of the odd stairs.

use std::fmt;

use super::registry::Entry;
use super::{Commas, random_numbers};
use crate::error::{Error, Result};
use crate::ruleset::context::Context;
use crate::ruleset::moves::{Move, Shortcut, Visit, Visitor};
use crate::ruleset::{Effort, Ruleset};

pub(super) const STAIRCASE: Entry = Entry {
    name: "staircase",
    title: "Staircase Nim",
    usage: "staircase(COINS,...)",
    rules: "Move any number of coins from one stair to the stair below. Stair 1 comes first, and \
            coins moved from it leave the game.",
    example: "staircase(0,2,1)",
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
    visit(Move::to(stairs).label(&|| format!("move {coins} from stair {}", index + 1)))?;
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
        let positions: f64 = stairs.iter().map(|&coins| coins as f64 + 1.0).product();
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
}
