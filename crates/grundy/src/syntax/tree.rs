//! Syntax trees, with the bytes that each node came from.

pub(crate) type Span = std::ops::Range<usize>;

/// A position as it was typed.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) kind: FormKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum FormKind {
    /// `name[parameters](arguments)`; either list may be missing.
    Call {
        name: Name,
        parameters: Option<List>,
        arguments: Option<List>,
    },
    /// `*5`.
    Star(Expr),
    /// A number where a game should be.
    Number(Expr),
    Negated(Box<Form>),
    Sum(Vec<Form>),
    /// `sum(POSITION for ...)`.
    SumFor(Box<Form>, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// Expressions between brackets.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) items: Vec<Expr>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Name, Expr),
    If(Expr),
}

/// One line of a rule file.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Unordered(Vec<Name>),
    Rule(Box<Rule>),
}

/// `game(pattern) -> leaves clauses`.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// The word `left` or `right`, if the rule starts with one.
    pub(crate) owner: Option<Name>,
    pub(crate) game: Name,
    pub(crate) pattern: Vec<Binder>,
    pub(crate) leaves: Form,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) span: Span,
}

/// One item of a pattern.
#[derive(Clone, Debug)]
pub(crate) enum Binder {
    Number(u64),
    One(Name),
    /// `...name`.
    Run(Name),
}

/// An argument, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(i128),
    Variable(String),
    /// Text in quotes.
    Text(String),
    /// A take-and-break code such as `0.77`, as typed.
    Code(String),
    List(Vec<Expr>),
    /// `[E for ...]`, or the same without brackets inside a function.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// `...list`, in a list or among arguments.
    Spread(Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. Flat, so that length is not depth.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    /// `a < b <= c`.
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, the value if it holds, and the value if not.
    Choice(Box<[Expr; 3]>),
    /// `a..b`.
    Range(Box<[Expr; 2]>),
    /// `rows x columns`.
    By(Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    Call(Box<Name>, Vec<Expr>),
    /// `nimber(POSITION)`.
    Nimber(Box<Form>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    Xor,
    And,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}
