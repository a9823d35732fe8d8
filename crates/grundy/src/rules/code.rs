//! Compiled expressions and positions: names are slots, and numbers are told from lists.

use std::sync::Mutex;

use super::arithmetic::{Fold, Function};
use super::values::LiteralCode;
use crate::position::Component;
use crate::syntax::tree::{Name, Operator, Relation, Span};

/// Where a variable's value is kept. No two variables of one rule share a slot.
pub(super) type Slot = usize;

/// The slots that some code reads. The late ones share a bit, so it may hold too many.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reads(u64);

impl Reads {
    /// Not a slot: set for code that holds a range, and so may take any time to run.
    pub(super) const LOOP: Reads = Reads(1 << 63);

    const SHARED: Slot = 62;

    pub(super) fn slot(slot: Slot) -> Reads {
        Reads(1 << slot.min(Reads::SHARED))
    }

    pub(super) fn and(self, other: Reads) -> Reads {
        Reads(self.0 | other.0)
    }

    pub(super) fn meets(self, other: Reads) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn is_nothing(self) -> bool {
        self.0 & !Reads::LOOP.0 == 0
    }

    /// Whether it is certain that no slot but `slot` is read.
    pub(super) fn at_most(self, slot: Slot) -> bool {
        slot < Reads::SHARED && Reads(self.0 & !(1 << slot)).is_nothing()
    }
}

/// Code that gives a number.
pub(super) struct Number {
    pub(super) kind: NumberKind,
    pub(super) reads: Reads,
    pub(super) span: Span,
}

pub(super) enum NumberKind {
    Constant(i128),
    Variable(Slot),
    /// Operators applied from the left.
    Arithmetic(Box<Number>, Vec<(Operator, Number)>),
    /// `a < b <= c`.
    Comparison(Box<Number>, Vec<Test>),
    Not(Box<Number>),
    And(Vec<Number>),
    Or(Vec<Number>),
    /// The condition, the value if it holds, and the value if not.
    Choice(Box<[Number; 3]>),
    Function(Function, Box<Number>),
    Fold(Fold, Box<List>),
    Length(Box<List>),
    Item(Box<List>, Box<Number>),
    SameItems(Box<[List; 2]>),
    Nimber(Vec<Term>),
}

pub(super) enum Test {
    Against(Relation, Number),
    /// `in` if the flag is set, and otherwise `not in`.
    Among(bool, List),
}

/// Code that gives numbers one at a time. No list is ever built.
pub(super) enum List {
    Range(Number, Number),
    Items(Vec<Item>),
    /// What a `...name` in a pattern matched.
    Run(Slot),
    Comprehension(Number, Vec<Loop>),
    Choice(Number, Box<[List; 2]>),
    /// The first that has an item.
    Or(Vec<List>),
}

pub(super) enum Item {
    One(Number),
    Spread(List),
}

pub(super) enum Loop {
    For(Slot, List),
    If(Number),
}

/// One summand of a position.
pub(super) struct Term {
    pub(super) kind: TermKind,
    /// Whether the players are exchanged in what it builds.
    pub(super) negated: bool,
    pub(super) span: Span,
}

pub(super) enum TermKind {
    /// In a rule, one position of a game that the rules define.
    Own(usize, Vec<Item>),
    /// In a rule, a heap of such a game for each item of the list.
    OwnHeaps(usize, List),
    /// A game that the registry builds: its name, parameters and arguments.
    Call(Name, Box<[Brackets; 2]>, Box<LastBuilt>),
    Star(Box<Input>),
    Literal(Box<LiteralCode>),
    /// `sum(POSITION for ...)`.
    SumFor(Vec<Term>, Vec<Loop>),
}

/// The heap game that a call last built, which serves until its parameters change.
pub(super) struct LastBuilt {
    /// The variables that the parameters read; `None` if one is a list.
    pub(super) variables: Option<Vec<Slot>>,
    /// Their values at the time, and a heap of the game.
    pub(super) heap: Mutex<Option<(Vec<i128>, Component)>>,
}

/// Code for the parameters or the arguments of a game in the registry.
pub(super) struct Brackets {
    pub(super) inputs: Vec<Input>,
    pub(super) reads: Reads,
    pub(super) span: Span,
    /// False if the list was left out, brackets and all.
    pub(super) typed: bool,
}

pub(super) struct Input {
    pub(super) kind: InputKind,
    pub(super) span: Span,
}

pub(super) enum InputKind {
    Number(Number),
    Range(Box<[Number; 2]>),
    Size(Box<[Number; 2]>),
    Text(String),
    Code(String),
    Named(String, Vec<Input>),
    Spread(Box<List>),
}

impl Number {
    pub(super) fn constant(value: i128, span: Span) -> Number {
        Number { kind: NumberKind::Constant(value), reads: Reads::default(), span }
    }
}

impl List {
    /// The items, if each is a single number.
    pub(super) fn numbers(&self) -> Option<impl Iterator<Item = &Number>> {
        let List::Items(items) = self else { return None };
        items.iter().all(|item| item.one().is_some()).then(|| items.iter().filter_map(Item::one))
    }
}

impl Input {
    pub(super) fn number(&self) -> Option<&Number> {
        match &self.kind {
            InputKind::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl Item {
    pub(super) fn one(&self) -> Option<&Number> {
        match self {
            Item::One(number) => Some(number),
            Item::Spread(_) => None,
        }
    }
}
