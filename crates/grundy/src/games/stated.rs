//! Built-in games on whole numbers, stated as rules so that the prover can read them.

use crate::error::Result;

pub(crate) trait Stated {
    /// Rules for the positions with so many arguments, in which the game is called `game`. If not all
    /// numbers are a position, a game called `legal` has a move at just those that are.
    fn rules(&self, arguments: usize) -> Result<String>;
}

/// A rule on the numbers `x1`, `x2`, and so on. `after` gives what each becomes, from its place and name.
pub(super) fn rule(count: usize, after: impl Fn(usize, &str) -> String, clauses: &str) -> String {
    let names: Vec<String> = (1..=count).map(|place| format!("x{place}")).collect();
    let after: Vec<String> = (1..).zip(&names).map(|(place, name)| after(place, name)).collect();
    format!("game({}) -> game({}) {clauses}\n", names.join(", "), after.join(", "))
}
