//! Finds two letters that compiled rules treat alike, as an impartial game does its two colours.
//!
//! The rules are written out with the letters exchanged and without, in a form that ignores the names
//! of variables and any order that cannot matter. Nothing in them can fail, so equal texts play alike.

use crate::rules::arithmetic::Fold;
use crate::rules::code::{Callee, List, Loop, Number, NumberKind, Operation, Slot, TermKind, Test};
use crate::rules::memory::letter;
use crate::rules::user::Rule;

/// For rules that have been compiled, and that all leave their own game.
pub(super) fn alike(rules: &[Rule], alphabet: &[u8]) -> Option<[u8; 2]> {
    let text = |pair| {
        let rule = |rule: &Rule| {
            let TermKind::Holding(_, arguments) = &rule.leaves[0].kind else { return None };
            let mut writer = Writer { pair, names: vec![(0, "b".into())] };
            let moves = writer.loops(&rule.loops, arguments[0].1.one()?, false)?;
            Some(format!("{:?} {moves}", rule.owner))
        };
        in_any_order(rules.iter().map(rule))
    };
    let plain = text([0; 2])?;
    let mut pairs =
        alphabet.iter().flat_map(|&one| alphabet.iter().map(move |&other| [one, other]));
    // `splits` gives the wall a meaning that no rule shows.
    pairs.find(|&pair| {
        pair[0] < pair[1] && !pair.contains(&b'#') && text(pair).as_ref() == Some(&plain)
    })
}

pub(in crate::rules::user) fn exchanged(letter: u8, [one, other]: [u8; 2]) -> u8 {
    if letter == one || letter == other { letter ^ one ^ other } else { letter }
}

fn in_any_order(texts: impl Iterator<Item = Option<String>>) -> Option<String> {
    let mut texts = texts.collect::<Option<Vec<_>>>()?;
    texts.sort_unstable();
    Some(texts.join(","))
}

struct Writer {
    pair: [u8; 2],
    /// What each variable is written as.
    names: Vec<(Slot, String)>,
}

impl Writer {
    /// If only its truth is used, the operands of `and` and `or` may come in any order.
    fn number(&mut self, code: &Number, is_truth: bool) -> Option<String> {
        Some(match &code.kind {
            &NumberKind::Constant(value) if value == letter(value as u8) => {
                self.letters(&[value as u8])
            }
            NumberKind::Constant(value) => value.to_string(),
            NumberKind::Text(word) => self.letters(word),
            NumberKind::Variable(slot) => {
                self.names.iter().rfind(|name| name.0 == *slot)?.1.clone()
            }
            NumberKind::Arithmetic(first, rest) => {
                let first = self.number(first, false)?;
                rest.iter().try_fold(first, |left, (sign, it)| {
                    Some(format!("{}({left},{})", *sign as u8, self.number(it, false)?))
                })?
            }
            NumberKind::Comparison(first, tests) => {
                let test = match &tests[..] {
                    [Test::Against(relation, it) | Test::Ordered(relation, it, _)] => {
                        format!("{relation:?} {}", self.number(it, false)?)
                    }
                    [Test::Among(wanted, list) | Test::Listed(wanted, list, _)] => {
                        format!("{wanted} among {}", self.list(list, false)?)
                    }
                    [Test::Inside(wanted, it, _)] => {
                        format!("{wanted} inside {}", self.number(it, false)?)
                    }
                    _ => return None,
                };
                format!("({} {test})", self.number(first, false)?)
            }
            NumberKind::Not(operand) => format!("not({})", self.number(operand, true)?),
            NumberKind::And(all) | NumberKind::Or(all) => {
                let operands = if is_truth {
                    in_any_order(all.iter().map(|it| self.number(it, true)))
                } else {
                    self.each(all)
                };
                format!(
                    "{}({})",
                    if matches!(code.kind, NumberKind::Or(_)) { "or" } else { "and" },
                    operands?
                )
            }
            NumberKind::Choice(parts) => format!("if({})", self.each(&parts[..])?),
            NumberKind::Fold(fold, list) => {
                format!(
                    "fold{}({})",
                    *fold as u8,
                    self.list(list, matches!(fold, Fold::Any | Fold::All))?
                )
            }
            NumberKind::Length(list) => format!("len({})", self.list(list, false)?),
            NumberKind::Stored(list, _) => self.list(list, false)?,
            NumberKind::Field(cell, axis) => format!("field{axis}({})", self.number(cell, false)?),
            NumberKind::Apply(Operation::Board(operation), given) => {
                format!("board{}({})", *operation as u8, self.each(given)?)
            }
            NumberKind::Call(Callee::Whole(routine), given, _) => {
                let mut inner = Writer {
                    pair: self.pair,
                    names: (0..given.len()).map(|it| (it, format!("p{it}"))).collect(),
                };
                format!(
                    "call({};{})",
                    inner.number(&routine.get()?.body, is_truth)?,
                    self.each(given)?
                )
            }
            _ => return None,
        })
    }

    fn each(&mut self, all: &[Number]) -> Option<String> {
        Some(all.iter().map(|it| self.number(it, false)).collect::<Option<Vec<_>>>()?.join(","))
    }

    /// Compiled code only goes through a word, or asks whether a letter is in it.
    fn letters(&self, word: &[u8]) -> String {
        let mut letters: Vec<u8> = word.iter().map(|&it| exchanged(it, self.pair)).collect();
        letters.sort_unstable();
        format!("word{letters:?}")
    }

    fn list(&mut self, list: &List, is_truth: bool) -> Option<String> {
        Some(match list {
            List::Comprehension(item, loops) => self.loops(loops, item, is_truth)?,
            List::Items(_) => {
                format!("[{}]", in_any_order(list.numbers()?.map(|it| self.number(it, is_truth)))?)
            }
            List::Stored(code) | List::Letters(code) => self.number(code, false)?,
            List::Stream(stream, given, _) => {
                format!("stream{}({})", *stream as u8, self.each(given)?)
            }
            _ => return None,
        })
    }

    fn loops(&mut self, loops: &[Loop], item: &Number, is_truth: bool) -> Option<String> {
        let (outer, mut clauses, mut tests) = (self.names.len(), String::new(), Vec::new());
        for clause in loops {
            let (slot, source) = match clause {
                Loop::If(test) => {
                    tests.push(self.number(test, true));
                    continue;
                }
                Loop::Let(slot, value) => (slot, format!("let {};", self.number(value, false)?)),
                Loop::For(slot, list) => (slot, format!("for {};", self.list(list, false)?)),
            };
            clauses += &format!("v{} {source}", self.names.len());
            self.names.push((*slot, format!("v{}", self.names.len())));
        }
        let item = self.number(item, is_truth)?;
        self.names.truncate(outer);
        Some(format!("{{{clauses}if {};{item}}}", in_any_order(tests.into_iter())?))
    }
}
