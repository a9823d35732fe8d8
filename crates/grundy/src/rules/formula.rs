//! An expression in the variables of a family.

use super::code::Number;
use super::compile::Compiler;
use super::family::{Family, Setting, failed_at};
use super::kinds::Kind;
use super::machine::{Machine, Oracle};
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::Registry;
use crate::position::Position;
use crate::syntax::{Source, parse_expression};

/// An expression in a family's variables, which are its first slots.
pub(crate) struct Formula<'a> {
    text: String,
    code: Number,
    slots: usize,
    registry: &'a Registry,
}

impl Family {
    /// Compiles an expression in this family's variables. A `test` may be a list, true if not empty.
    pub(crate) fn formula(&self, text: &str, test: bool, meter: &Meter) -> Result<Formula<'_>> {
        let mut compiler = Compiler::new(&self.registry, meter);
        let plain = self.variables().iter().filter(|_| self.named.is_empty());
        let named = self.named.iter().map(|(name, _, kind)| (name, kind.clone()));
        for (name, kind) in plain.map(|name| (name, Kind::Number)).chain(named) {
            compiler.bind(name, kind);
        }
        let code = parse_expression(&Source::new(text, meter))
            .and_then(|expr| if test { compiler.truth(&expr) } else { compiler.number(&expr) })
            .map_err(|error| error.within(text))?;
        Ok(Formula { text: text.to_owned(), code, slots: compiler.slots, registry: &self.registry })
    }
}

impl Formula<'_> {
    pub(crate) fn value(&self, at: &Setting, meter: &Meter, oracle: &mut Oracle) -> Result<i128> {
        let oracle = &mut |position: &Position| oracle(position);
        let mut machine = Machine::new(self.registry, meter, self.slots);
        machine.slots[..at.values().len()].copy_from_slice(at.values());
        for (slot, datum) in at.data.iter().flat_map(|data| data.iter().enumerate()) {
            if let Some(datum) = datum {
                machine.slots[slot] = machine.value_of(datum)?;
            }
        }
        machine.oracle = Some(oracle);
        machine.number(&self.code).map_err(|error| failed_at(error, at).within(&self.text))
    }
}
