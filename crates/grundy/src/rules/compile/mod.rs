//! Compiles expressions. Unknown names and kinds that clash are found here, before anything runs.

mod functions;
mod helpers;
mod operators;
mod scope;

pub(super) use functions::is_function;
pub(super) use helpers::Routines;
pub(super) use scope::{Binding, Variable};

use super::code::{Item, List, Number, NumberKind, OnBoard, OnGraph, Operation, Reads};
use super::kinds::{Kind, Sees};
use super::memory::{admit, letter};
use super::operations::{letters_of, read_drawing};
use super::outsider::Outsider;
use super::user::Signatures;
use crate::budget::meter::Meter;
use crate::error::{Error, Result};
use crate::games::Registry;
use crate::games::arguments::size_for_number;
use crate::games::network::{Subgraph, vertex_number};
use crate::graph::unescaped;
use crate::syntax::tree::{Expr, ExprKind, Span};
use crate::text::shorten;

/// How deeply expressions may nest with the helpers that they call, which bounds the native stack.
const MOST_LEVELS: usize = 300;

/// The most parts of one kind. Helpers could otherwise double it with each call.
const LARGEST_KIND: usize = 100;

pub(super) struct Compiler<'a> {
    pub(super) registry: &'a Registry,
    pub(super) meter: &'a Meter,
    /// In a rule: the games that the rules define, and the name of this rule's own.
    pub(super) rule: Option<(&'a Signatures, &'a str)>,
    /// Whether the rule is one player's, and so may leave a bare number.
    pub(super) marked: bool,
    /// Whether this is an option inside a value, such as the `G` of `{G|0}`.
    pub(super) in_value: bool,
    /// The variables in scope, innermost last.
    pub(super) scope: Vec<Variable>,
    /// How many slots have been given out.
    pub(super) slots: usize,
    /// While this is set, calls of other games become games of the rules, numbered after theirs.
    pub(super) outsiders: Option<Vec<Outsider>>,
    pub(super) facts: Facts,
    pub(super) routines: Routines,
    /// What the code compiled since [`tracking`](Self::tracking) began reads.
    reads: Reads,
    level: usize,
}

/// What has been seen in all the code so far.
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub(super) sees: Sees,
    /// A bit for each letter in quotes.
    pub(super) letters: u128,
    /// Each game of the rules, with an argument that a vertex is passed to.
    pub(super) vertices: Vec<(usize, usize)>,
    /// Wherever something that may be a vertex is passed.
    pub(super) passed: Vec<Passage>,
    /// A vertex in quotes, or of a graph in quotes, whose name is no numeral.
    pub(super) named: Option<String>,
}

/// A game of the rules, and the places among its arguments that a value may come to.
pub(super) type Passage = (usize, std::ops::Range<usize>);

/// The refusal of a vertex with this `name`, by code that `who` stands for.
pub(super) fn named_vertex(who: &str, name: &str) -> Error {
    let message = format!("{who} computes with vertices, and `{}` is no number", shorten(name, 60));
    Error::input(message).with_hint("number the vertices")
}

/// An expression, compiled.
pub(super) struct Typed {
    code: Code,
    pub(super) kind: Kind,
    reads: Reads,
    span: Span,
}

enum Code {
    One(NumberKind),
    Many(List),
}

type Built = (Code, Kind);

fn one(code: NumberKind, kind: Kind) -> Result<Built> {
    Ok((Code::One(code), kind))
}

fn many(list: List, item: Kind) -> Result<Built> {
    Ok((Code::Many(list), item.list()))
}

impl Typed {
    /// The code as one value, so that a list is kept.
    pub(super) fn value(self) -> Number {
        let (kind, reads) = match (self.code, self.kind) {
            (Code::One(code), _) => (code, self.reads),
            (Code::Many(list), kind) => {
                let of_handles = !matches!(kind, Kind::List(item) if item.is_number());
                (NumberKind::Stored(list.into(), of_handles), self.reads.and(Reads::LOOP))
            }
        };
        Number { kind, reads, span: self.span }
    }

    fn clash(&self, wanted: &str) -> Error {
        Error::input(format!("expected {wanted}, found {}", self.kind)).at(self.span.clone())
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn new(registry: &'a Registry, meter: &'a Meter) -> Compiler<'a> {
        let (scope, facts, routines, reads) = Default::default();
        Compiler {
            registry,
            meter,
            rule: None,
            marked: false,
            in_value: false,
            scope,
            slots: 0,
            outsiders: None,
            facts,
            routines,
            reads,
            level: 0,
        }
    }

    /// Compiles something, and says what it reads.
    pub(super) fn tracking<T>(
        &mut self,
        compile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Reads)> {
        let outer = std::mem::take(&mut self.reads);
        let (code, reads) = (compile(self)?, self.reads);
        self.reads = outer.and(reads);
        Ok((code, reads))
    }

    pub(super) fn each<T>(
        &mut self,
        exprs: &[Expr],
        mut compile: impl FnMut(&mut Self, &Expr) -> Result<T>,
    ) -> Result<Vec<T>> {
        exprs.iter().map(|expr| compile(self, expr)).collect()
    }

    pub(super) fn sees(&mut self, sees: Sees) {
        self.facts.sees = self.facts.sees.max(sees);
    }

    /// Notes that the code may take any time to run.
    fn looping(&mut self) {
        self.reads = self.reads.and(Reads::LOOP);
    }

    fn apply(&mut self, operation: Operation, given: Vec<Number>, kind: Kind) -> Result<Built> {
        self.looping();
        one(NumberKind::Apply(operation, given), kind)
    }

    fn typed(
        &mut self,
        span: &Span,
        build: impl FnOnce(&mut Self) -> Result<Built>,
    ) -> Result<Typed> {
        self.meter.tick(1)?;
        self.level += 1;
        let built = self.routines.count(self.level).and_then(|()| {
            match self.routines.is_open() && self.level > MOST_LEVELS {
                true => Err(Error::input(format!(
                    "with its helpers this is nested more than {MOST_LEVELS} levels deep"
                ))),
                false => self.tracking(build),
            }
        });
        self.level -= 1;
        let ((code, kind), reads) = built.map_err(|error| error.at(span.clone()))?;
        if kind.size() > LARGEST_KIND {
            let message = format!("lists and tuples can hold at most {LARGEST_KIND} kinds in all");
            return Err(Error::input(message).at(span.clone()));
        }
        Ok(Typed { code, kind, reads, span: span.clone() })
    }

    /// A node that stands in no expression of its own, and may read all that has been read so far.
    fn node(&self, kind: NumberKind, span: &Span) -> Number {
        Number { kind, reads: self.reads, span: span.clone() }
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Typed> {
        self.typed(&expr.span, |compiler| compiler.build(expr))
    }

    fn build(&mut self, expr: &Expr) -> Result<Built> {
        match &expr.kind {
            ExprKind::Number(number) => one(NumberKind::Constant(*number), Kind::Number),
            ExprKind::Variable(name) => self.variable(name),
            ExprKind::Text(text) => one(self.word(text)?, Kind::Word),
            ExprKind::List(items) => match &items[..] {
                [Expr { kind: ExprKind::Range(_), .. }] => Err(Error::input(
                    "a range is a list already, and this would hold it as one item",
                )
                .with_hint("leave out the square brackets, as in `for k in 1..3`")),
                _ => self.items(items).and_then(|(list, item)| many(list, item)),
            },
            ExprKind::Tuple(fields) => {
                let fields = self.each(fields, Self::expression)?;
                let kinds = fields.iter().map(|field| field.kind.clone()).collect();
                one(
                    NumberKind::Tuple(fields.into_iter().map(Typed::value).collect()),
                    Kind::Tuple(kinds),
                )
            }
            ExprKind::Comprehension(item, clauses) => {
                let (item, loops) = self.within(clauses, |compiler| compiler.expression(item))?;
                let kind = item.kind.clone();
                many(List::Comprehension(item.value(), loops), kind)
            }
            ExprKind::Range(ends) => {
                self.looping();
                many(List::Range(self.number(&ends[0])?, self.number(&ends[1])?), Kind::Number)
            }
            ExprKind::Call(name, arguments) => self.call(name, arguments),
            ExprKind::Nimber(form) => {
                // Whatever game this names comes from the registry, and is solved on its own.
                let outer = (self.rule.take(), self.outsiders.take());
                let terms = self.terms(form)?;
                (self.rule, self.outsiders) = outer;
                self.looping();
                one(NumberKind::Nimber(terms, Box::default()), Kind::Number)
            }
            ExprKind::Code(_) => Err(Error::input("expected a number, found text")),
            ExprKind::By(_) => Err(size_for_number()),
            ExprKind::Spread(_) => Err(Error::input("`...` can stand only in a list")),
            _ => self.operation(expr),
        }
    }

    fn word(&mut self, text: &str) -> Result<NumberKind> {
        let letters = letters_of(text)?;
        admit(true, letters.len())?;
        self.mention(letters);
        Ok(match letters {
            [] => NumberKind::Constant(0),
            [only] => NumberKind::Constant(letter(*only)),
            _ => NumberKind::Text(letters.into()),
        })
    }

    pub(super) fn mention(&mut self, letters: &[u8]) {
        self.facts.letters =
            letters.iter().fold(self.facts.letters, |set, letter| set | 1 << letter);
    }

    /// The kind that covers `kind` and that of `next`, which is at fault if there is none.
    fn joined(&mut self, kind: &Kind, next: &Kind, span: &Span) -> Result<Kind> {
        let clash = || Error::input(format!("expected {kind}, found {next}")).at(span.clone());
        kind.joined(next, &mut self.facts.sees).ok_or_else(clash)
    }

    /// The items between brackets as one list, and their kind.
    fn items(&mut self, exprs: &[Expr]) -> Result<(List, Kind)> {
        let mut kind = Kind::Unknown;
        let mut items = self.each(exprs, |compiler, expr| {
            let (item, own) = match &expr.kind {
                ExprKind::Spread(list) => {
                    compiler.list(list).map(|(l, own)| (Item::Spread(l), own))?
                }
                _ => compiler
                    .expression(expr)
                    .map(|it| (it.kind.clone(), it))
                    .map(|(own, it)| (Item::One(it.value()), own))?,
            };
            let hint = || match exprs.iter().any(|it| matches!(it.kind, ExprKind::Range(_))) {
                true => "`...` spreads a range among other items, as in `[...1..3, 5]`",
                false => "the items of a list are of one kind; a tuple, `(a, b)`, can mix them",
            };
            kind = compiler.joined(&kind, &own, &expr.span).map_err(|e| e.with_hint(hint()))?;
            Ok(item)
        })?;
        Ok(match items.pop_if(|last| exprs.len() == 1 && matches!(last, Item::Spread(_))) {
            Some(Item::Spread(only)) => (only, kind),
            _ => (List::Items(items), kind),
        })
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Result<Number> {
        self.expression(expr).and_then(|typed| self.as_number(typed))
    }

    pub(super) fn as_number(&mut self, typed: Typed) -> Result<Number> {
        match &typed.kind {
            Kind::Vertex | Kind::NumberOrVertex => self.sees(Sees::Numerals),
            Kind::Number | Kind::Unknown => {}
            Kind::List(_) => {
                let hint = "`...l` spreads a list among arguments, and `l[0]` is its first item";
                return Err(typed.clash("a number").with_hint(hint));
            }
            Kind::Cell => {
                return Err(typed
                    .clash("a number")
                    .with_hint("`row(c)` and `column(c)` are numbers"));
            }
            _ => return Err(typed.clash("a number")),
        }
        Ok(typed.value())
    }

    /// A number that is 0 exactly when `expr` is false. What is empty is false.
    pub(super) fn truth(&mut self, expr: &Expr) -> Result<Number> {
        let (all, join): (_, fn(_) -> _) = match &expr.kind {
            ExprKind::And(all) => (all, NumberKind::And),
            ExprKind::Or(all) => (all, NumberKind::Or),
            _ => return self.expression(expr).and_then(|typed| self.as_truth(typed)),
        };
        let build = |compiler: &mut Self| one(join(compiler.each(all, Self::truth)?), Kind::Number);
        self.typed(&expr.span, build).map(Typed::value)
    }

    fn as_truth(&mut self, typed: Typed) -> Result<Number> {
        let (reads, span) = (typed.reads, typed.span.clone());
        let kind = match typed.kind {
            _ if typed.kind.is_number() => return self.as_number(typed),
            Kind::Word | Kind::List(_) => NumberKind::Length(self.as_list(typed)?.0.into()),
            Kind::Graph => NumberKind::Apply(Operation::Graph(OnGraph::Order), vec![typed.value()]),
            _ => return Err(typed.clash("something that is true or false")),
        };
        Ok(Number { kind, reads, span })
    }

    /// Code for the items of `expr`, and their kind.
    pub(super) fn list(&mut self, expr: &Expr) -> Result<(List, Kind)> {
        self.expression(expr).and_then(|typed| self.as_list(typed))
    }

    pub(super) fn as_list(&mut self, typed: Typed) -> Result<(List, Kind)> {
        let hint = match typed.kind.clone() {
            Kind::List(item) => {
                return Ok(match typed.code {
                    Code::Many(list) => (list, *item),
                    _ => (List::Stored(typed.value()), *item),
                });
            }
            Kind::Unknown => return Ok((List::Stored(typed.value()), Kind::Unknown)),
            Kind::Word => return Ok((List::Letters(typed.value()), Kind::Word)),
            Kind::Tuple(fields) => {
                let joined = |kind, field| self.joined(&kind, field, &typed.span);
                let item = fields.iter().try_fold(Kind::Unknown, joined)?;
                return Ok((List::Fields(typed.value(), fields.len()), item));
            }
            Kind::Board => "`cells(b)` is a list",
            Kind::Graph => "`vertices(g)` and `edges(g)` are lists",
            _ => "a range is written `1..10`, and a list `[1, 3, 4]`",
        };
        Err(typed.clash("a list or a range").with_hint(hint))
    }

    /// `expr` as a value of `kind`, which may be spelt as it is in a typed position.
    pub(super) fn expect(&mut self, expr: &Expr, kind: &Kind) -> Result<Number> {
        let typed = self.spelt_as(expr, kind)?;
        self.fit(typed, kind)
    }

    pub(super) fn fit(&mut self, typed: Typed, kind: &Kind) -> Result<Number> {
        if typed.kind.holds(&Kind::may_be_vertex) && !kind.holds(&Kind::may_be_vertex) {
            self.sees(Sees::Numerals);
        }
        self.joined(kind, &typed.kind, &typed.span).map(|_| typed.value())
    }

    fn quoted_graph(&mut self, text: &str, directed: Option<bool>) -> Result<Built> {
        let graph = Subgraph::read(text, directed, self.registry, self.meter)?;
        self.facts.named = self.facts.named.take().or(graph.network.first_word().map(Into::into));
        one(NumberKind::Graph(graph.into()), Kind::Graph)
    }

    /// Compiles `expr`. Text or a size is taken for a `kind`, if it can spell one.
    pub(super) fn spelt_as(&mut self, expr: &Expr, kind: &Kind) -> Result<Typed> {
        self.typed(&expr.span, |compiler| {
            let built = match (kind, &expr.kind) {
                (Kind::Vertex | Kind::NumberOrVertex, ExprKind::Text(name)) => {
                    one(NumberKind::Constant(vertex_number(&unescaped(name)).into()), Kind::Vertex)
                }
                (Kind::Graph, ExprKind::Text(text)) => compiler.quoted_graph(text, None),
                (Kind::Board, ExprKind::By(sides)) => {
                    compiler.mention(b".");
                    let sides = compiler.each(&sides[..], Self::number)?;
                    compiler.apply(Operation::Board(OnBoard::Blank), sides, Kind::Board)
                }
                _ => match compiler.build(expr)? {
                    (Code::One(word), Kind::Word) if *kind == Kind::Board => {
                        if let ExprKind::Text(text) = &expr.kind {
                            read_drawing(text)?;
                        }
                        let word = compiler.node(word, &expr.span);
                        compiler.apply(Operation::Board(OnBoard::Drawn), vec![word], Kind::Board)
                    }
                    built => return Ok(built),
                },
            };
            compiler.sees(Sees::Places);
            built
        })
    }
}
