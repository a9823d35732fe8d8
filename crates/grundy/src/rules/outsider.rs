//! Calls of other games that a rule makes with numbers alone, such as `octal[0.07](a)`.
//!
//! The search of the rules treats each as one more game of their own, whose nimbers it keeps in arrays.

use crate::budget::meter::Meter;
use crate::error::Result;
use crate::games::Registry;
use crate::games::arguments::{Argument, Arguments, Given};
use crate::position::{Component, Position};
use crate::syntax::tree::{Name, Span};

pub(super) enum Outsider {
    /// Each argument is a heap like this one.
    Heaps(Component),
    /// The name and the parameters, and arguments that say where each number stands.
    Call(Name, Box<[Arguments; 2]>, Span),
}

impl Outsider {
    pub(super) fn at(
        &self,
        numbers: &[u64],
        registry: &Registry,
        meter: &Meter,
    ) -> Result<Position> {
        match self {
            Outsider::Heaps(like) => {
                Ok(numbers.iter().filter_map(|&n| like.heap(n)).map(Position::from).sum())
            }
            Outsider::Call(name, lists, span) => {
                let [parameters, mut arguments] = (**lists).clone();
                for (Argument { given, .. }, &number) in arguments.items.iter_mut().zip(numbers) {
                    *given = Given::Number(number.into());
                }
                registry.build(name, parameters, arguments, meter).map_err(|e| e.at(span.clone()))
            }
        }
    }
}

/// The first component of `position`, if others of its game can be made from their sizes.
pub(super) fn as_heaps(position: &Position) -> Option<Component> {
    position.components().first().filter(|first| first.presented().is_written_as_size()).cloned()
}
