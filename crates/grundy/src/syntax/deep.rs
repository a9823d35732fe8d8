//! Braces and switches that nest too deeply for recursion, as a computed value may.
//!
//! They are read with a stack of their own, into a flat [`Outline`]. Nothing may touch or be added
//! to the braces inside, which is how values print.

use super::cursor::{Cursor, EXPR_BYTES};
use super::tree::{Form, Literal};
use super::value::{Stretch, division, literal};
use crate::error::{ErrorKind, Result};
use crate::value::outline::{Joint, Outline};

/// The longest run of bars, which bounds the recursion over them.
const MOST_BARS: usize = 16;

enum Open {
    /// `+-`, before its one option.
    Switch,
    /// The stretches that are complete, and the options since.
    Braces(Vec<Stretch<usize>>, Vec<usize>),
}

impl Cursor<'_> {
    /// The value that comes next, or `None` if it is not of this plain kind.
    pub(super) fn deep_value(&mut self) -> Result<Option<Form>> {
        let start = self.position();
        let (mut outline, mut leaves, mut open) = (Outline::default(), Vec::new(), Vec::new());
        // An option that has been read, and is not yet in its place.
        let mut done = None;
        loop {
            self.spend(EXPR_BYTES)?;
            match (done.take(), open.last_mut()) {
                (Some(_), None) => break,
                (Some(option), Some(Open::Switch)) => {
                    open.pop();
                    done = Some(outline.add(Joint::Switch(vec![option])));
                }
                (Some(option), Some(Open::Braces(_, options))) => {
                    options.push(option);
                    // A comma needs an option after it, and no option may follow without one.
                    if self.eat(",") == (self.sees("|") || self.sees("}")) {
                        return Ok(None);
                    }
                }
                (None, Some(Open::Braces(stretches, options))) if self.sees("|") => {
                    stretches.push((std::mem::take(options), self.bars()));
                }
                (None, Some(Open::Braces(stretches, options))) if self.sees("}") => {
                    self.advance(1);
                    let (mut stretches, options) =
                        (std::mem::take(stretches), std::mem::take(options));
                    open.pop();
                    if !stretches.is_empty() {
                        stretches.push((options, 0..0));
                        done = side(&mut stretches, &mut outline).and_then(|mut one| one.pop());
                    } else if let Some(Open::Switch) = open.pop() {
                        done = Some(outline.add(Joint::Switch(options)));
                    }
                    if done.is_none() {
                        return Ok(None);
                    }
                }
                _ if self.eat("+-") => open.push(Open::Switch),
                _ if self.eat("{") => open.push(Open::Braces(Vec::new(), Vec::new())),
                (None, around) => {
                    let alone = matches!(around, Some(Open::Switch));
                    match if alone { self.term() } else { self.form() } {
                        Ok(leaf) => leaves.push(leaf),
                        Err(error) if error.kind() == ErrorKind::Input => return Ok(None),
                        Err(error) => return Err(error),
                    }
                    done = Some(outline.add(Joint::Leaf(leaves.len() - 1)));
                }
            }
        }
        Ok(Some(literal(Literal::Deep(outline, leaves), self.since(start))))
    }
}

/// The options that some stretches stand for: those of the only one, or else one game.
fn side(stretches: &mut [Stretch<usize>], outline: &mut Outline) -> Option<Vec<usize>> {
    if let [(only, _)] = stretches {
        return Some(std::mem::take(only));
    }
    let split = division(stretches).ok().filter(|at| stretches[at - 1].1.len() <= MOST_BARS)?;
    let (left, right) = stretches.split_at_mut(split);
    let sides = [side(left, outline)?, side(right, outline)?];
    Some(vec![outline.add(Joint::Braces(sides))])
}
