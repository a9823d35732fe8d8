//! Defines a new game and solves it: `cargo run --example own_game`.

use grundy::{Game, Move, Play, Ruleset, Solver, Visit, Visitor};

/// Take a square number of tokens, or cut an even heap into two halves.
struct SquareOrHalve;

impl Ruleset for SquareOrHalve {
    type Position = u64;

    fn name(&self) -> &str {
        "square_or_halve"
    }

    fn moves(&self, &heap: &u64, visit: &mut impl Visitor<u64>) -> Visit {
        for take in (1..=heap.isqrt()).map(|root| root * root) {
            visit(Move::to(&(heap - take)).label(&|| format!("take {take}")))?;
        }
        if heap > 0 && heap % 2 == 0 {
            visit(Move::to_sum(&[heap / 2; 2]).label(&|| "cut in half".into()))?;
        }
        Ok(())
    }
}

fn main() -> grundy::Result<()> {
    let mut solver = Solver::new();
    let position = Game::new(SquareOrHalve).at(100) + solver.parse("nim(3)")?;
    println!("{}", solver.solve(&position, Play::Normal)?);
    Ok(())
}
