//! The value of a branch. Numbers and nimbers stay outside the store of forms, where the partial
//! values of a tall tree would take quadratic memory.

use super::numbers;
use crate::engine::partizan::{Algebra, Form};
use crate::error::Result;
use crate::value::simple::{Simple, UpStar};
use crate::value::{Dyadic, Player};

#[derive(Clone)]
pub(super) enum Worth {
    Simple(Simple),
    Other(Form),
}

impl Worth {
    pub(super) const ZERO: Worth =
        Worth::Simple(Simple { number: Dyadic::ZERO, rest: UpStar::ZERO });

    pub(super) fn of(form: Form, algebra: &Algebra) -> Worth {
        algebra.spelt_out(form).map_or(Worth::Other(form), Worth::Simple)
    }

    pub(super) fn form(&self, algebra: &mut Algebra) -> Result<Form> {
        match self {
            Worth::Simple(simple) => algebra.simple(simple.clone()),
            Worth::Other(form) => Ok(*form),
        }
    }

    /// About how many machine words it takes, which is also the work of adding it.
    pub(super) fn words(&self) -> u64 {
        if let Worth::Simple(simple) = self { simple.number.words() } else { 1 }
    }

    pub(super) fn plus(&self, other: &Worth, algebra: &mut Algebra) -> Result<Worth> {
        if let (Worth::Simple(a), Worth::Simple(b)) = (self, other) {
            let number = if a.number.is_zero() { b.number.clone() } else { &a.number + &b.number };
            return Ok(Worth::Simple(Simple { number, rest: a.rest.minus(b.rest.negated()) }));
        }
        let (a, b) = (self.form(algebra)?, other.form(algebra)?);
        Ok(Worth::of(algebra.add(a, b)?, algebra))
    }

    pub(super) fn minus(&self, other: &Worth, algebra: &mut Algebra) -> Result<Worth> {
        let negative = match other {
            Worth::Simple(simple) => Worth::Simple(simple.negated()),
            Worth::Other(form) => Worth::Other(algebra.negate(*form)?),
        };
        self.plus(&negative, algebra)
    }

    /// The value of an edge that carries this.
    pub(super) fn on_edge(&self, owner: Option<Player>, algebra: &mut Algebra) -> Result<Worth> {
        let (number, rest) = match (self, owner) {
            (Worth::Simple(above), Some(owner)) => {
                (numbers::on_edge(owner, &above.number), above.rest)
            }
            (Worth::Simple(Simple { number, rest }), None) if number.is_zero() && rest.ups == 0 => {
                (Dyadic::ZERO, UpStar::star(rest.nimber + 1))
            }
            _ => {
                let above = self.form(algebra)?;
                return Ok(Worth::of(algebra.on_edge(owner, above)?, algebra));
            }
        };
        Ok(Worth::Simple(Simple { number, rest }))
    }
}
