//! Proves that a rule cannot tell a margin of walls from the edge of the board.
//!
//! If no expression [sees](crate::rules::kinds::Sees) places, a cell can only come from a list of
//! cells. So it is enough that no letter which is looked for is `#`, and that each list which may
//! hold a wall drops it at once. Nothing then reads or writes a cell of the margin.

use super::Rule;
use super::shapes::Shape;
use crate::rules::arithmetic::Fold;
use crate::rules::code::{
    Callee, Input, Item, List, Loop, Number, NumberKind, OnBoard, Operation, Slot, Stream, Term,
    TermKind, Test,
};
use crate::rules::memory::letter;
use crate::syntax::tree::Relation;

/// The letter between the regions of a game that `splits`.
pub(super) const WALL: u8 = b'#';

/// The most nodes that are read for one rule. Helpers could otherwise double them with each call.
const MOST_NODES: usize = 1000;

pub(super) fn is_blind_to_margins(rule: &Rule) -> bool {
    let is_framed = |shape: &Shape| match shape {
        Shape::Pictures(_, pictures, _) => pictures.iter().all(|it| it.is_framed(Some(WALL))),
        _ => true,
    };
    let mut proof = Proof { wall_free: Vec::new(), nodes: 0 };
    rule.pattern.shapes.iter().all(is_framed)
        && proof.loops(&rule.loops, None)
        && proof.terms(&rule.leaves)
}

/// Each method says whether some code does the same with a margin and without.
struct Proof {
    /// The variables that hold words without a wall.
    wall_free: Vec<Slot>,
    nodes: usize,
}

impl Proof {
    fn terms(&mut self, terms: &[Term]) -> bool {
        terms.iter().all(|term| match &term.kind {
            TermKind::Own(_, items) => items.iter().all(|item| self.item(item)),
            TermKind::Holding(_, items) => items.iter().all(|(_, item)| self.item(item)),
            TermKind::OwnHeaps(_, list) => self.list(list),
            TermKind::SumFor(terms, loops) => self.loops(loops, None) && self.terms(terms),
            TermKind::Call(_, lists, _) => {
                lists.iter().flat_map(|list| &list.inputs).all(|input| self.input(input))
            }
            TermKind::Star(size) => self.input(size),
            TermKind::Literal(_) => false,
        })
    }

    fn input(&mut self, input: &Input) -> bool {
        input.number().is_some_and(|number| self.number(number))
    }

    fn item(&mut self, item: &Item) -> bool {
        match item {
            Item::One(number) => self.number(number),
            Item::Spread(list) => self.list(list),
        }
    }

    /// `last` is a test that follows the loops.
    fn loops(&mut self, loops: &[Loop], last: Option<&Number>) -> bool {
        loops.iter().enumerate().all(|(place, clause)| match clause {
            Loop::If(test) => self.number(test),
            Loop::Let(slot, value) => {
                self.wall_free.extend(self.is_wall_free(value).then_some(slot));
                self.number(value)
            }
            Loop::For(slot, list) => {
                let test = match loops.get(place + 1) {
                    Some(Loop::If(test)) => Some(test),
                    Some(_) => None,
                    None => last,
                };
                let is_wall_free = match list {
                    List::Letters(word) => self.is_wall_free(word),
                    _ => list.numbers().is_some_and(|mut all| all.all(|it| self.is_wall_free(it))),
                };
                self.wall_free.extend(is_wall_free.then_some(slot));
                match list {
                    List::Stream(Stream::Cells | Stream::Beside | Stream::Ray, given, _)
                        if test.is_some_and(|test| self.fails_at_wall(test, *slot)) =>
                    {
                        self.numbers(given)
                    }
                    _ => self.list(list),
                }
            }
        })
    }

    fn list(&mut self, list: &List) -> bool {
        match list {
            List::Range(low, high) => self.number(low) && self.number(high),
            List::Items(items) => items.iter().all(|item| self.item(item)),
            List::Run(_) => true,
            List::Comprehension(item, loops) => self.loops(loops, None) && self.number(item),
            List::Choice(test, lists) => self.number(test) && lists.iter().all(|it| self.list(it)),
            List::Or(lists) => lists.iter().all(|list| self.list(list)),
            List::Stored(code) | List::Fields(code, _) | List::Letters(code) => self.number(code),
            List::Stream(stream, given, _) => {
                let skips_walls = match (stream, &given[..]) {
                    (Stream::Groups, [_, letters]) | (Stream::Ray, [_, _, _, _, letters]) => {
                        self.is_wall_free(letters)
                    }
                    (Stream::Divisors | Stream::Partitions | Stream::Words | Stream::Lists, _) => {
                        true
                    }
                    _ => false,
                };
                skips_walls && self.numbers(given)
            }
        }
    }

    fn numbers(&mut self, all: &[Number]) -> bool {
        all.iter().all(|number| self.number(number))
    }

    fn number(&mut self, code: &Number) -> bool {
        use NumberKind::*;
        self.nodes += 1;
        match &code.kind {
            _ if self.nodes > MOST_NODES => false,
            Constant(_) | Variable(_) | Text(_) => true,
            Arithmetic(first, rest) => {
                self.number(first) && rest.iter().all(|it| self.number(&it.1))
            }
            Comparison(first, tests) => {
                let left = |place: usize| (place == 0).then_some(&**first);
                self.number(first) && (0..).zip(tests).all(|(place, it)| self.test(left(place), it))
            }
            Not(only) | Function(_, only) | Field(only, _) | Unpacked(only, _) => self.number(only),
            And(all) | Or(all) | Tuple(all) => self.numbers(all),
            Choice(parts) => self.numbers(&parts[..]),
            Fold(fold, list) => self.fold(*fold, list),
            Length(list) | Stored(list, _) => self.list(list),
            Item(list, index) => self.list(list) && self.number(index),
            Apply(Operation::Board(OnBoard::Count | OnBoard::Line), given) => {
                self.is_wall_free(&given[1]) && self.numbers(given)
            }
            Apply(_, given) => self.numbers(given),
            Call(Callee::Whole(routine), given, _) => {
                let wall_free = (0..given.len()).filter(|&it| self.is_wall_free(&given[it]));
                let mut inner = Proof { wall_free: wall_free.collect(), nodes: self.nodes };
                let is_blind = routine.get().is_some_and(|routine| inner.number(&routine.body));
                self.nodes = inner.nodes;
                is_blind && self.numbers(given)
            }
            Call(Callee::Enclosing(_), ..) | Nimber(..) | Graph(_) | Without(..) => false,
        }
    }

    /// An item that is false adds nothing to `any` or `sum`, so it can drop the walls itself.
    fn fold(&mut self, fold: Fold, list: &List) -> bool {
        match (fold, list) {
            (Fold::Any | Fold::Sum, List::Comprehension(item, loops)) => {
                self.loops(loops, Some(item)) && self.number(item)
            }
            _ => self.list(list),
        }
    }

    fn test(&mut self, left: Option<&Number>, test: &Test) -> bool {
        match test {
            Test::Inside(_, board, Operation::Board(OnBoard::HasLetter)) => {
                left.is_some_and(|it| self.is_wall_free(it)) && self.number(board)
            }
            Test::Against(_, right) | Test::Ordered(_, right, _) | Test::Inside(_, right, _) => {
                self.number(right)
            }
            Test::Among(_, list) | Test::Listed(_, list, _) => self.list(list),
        }
    }

    /// Whether `test` is 0, before it does anything else, if the cell in `slot` is a wall.
    fn fails_at_wall(&self, test: &Number, slot: Slot) -> bool {
        let (read, test) = match &test.kind {
            NumberKind::And(all) => return self.fails_at_wall(&all[0], slot),
            NumberKind::Comparison(read, tests) => (&read.kind, &tests[0]),
            _ => return false,
        };
        let NumberKind::Apply(Operation::Board(OnBoard::Letter), given) = read else {
            return false;
        };
        matches!(given[0].kind, NumberKind::Variable(_))
            && matches!(given[1].kind, NumberKind::Variable(cell) if cell == slot)
            && match test {
                Test::Against(Relation::Equal, word)
                | Test::Ordered(Relation::Equal, word, _)
                | Test::Inside(true, word, Operation::IsStretch) => self.is_wall_free(word),
                Test::Against(Relation::Unequal, word)
                | Test::Inside(false, word, Operation::IsStretch) => has_wall(word) == Some(true),
                _ => false,
            }
    }

    fn is_wall_free(&self, word: &Number) -> bool {
        match &word.kind {
            NumberKind::Variable(slot) => self.wall_free.contains(slot),
            _ => has_wall(word) == Some(false),
        }
    }
}

/// `None` unless the word is a constant.
fn has_wall(word: &Number) -> Option<bool> {
    match &word.kind {
        NumberKind::Constant(handle) => Some(*handle == letter(WALL)),
        NumberKind::Text(letters) => Some(letters.contains(&WALL)),
        _ => None,
    }
}
