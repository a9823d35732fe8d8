//! Operators, whose meaning depends on the kinds of their sides.

use super::{Built, Code, Compiler, Typed, many, one};
use crate::error::{Error, Result};
use crate::rules::arithmetic::apply;
use crate::rules::code::{
    Item, List, Number, NumberKind, OMITTED, OnBoard, OnGraph, Operation, Test,
};
use crate::rules::kinds::{Kind, Sees};
use crate::syntax::tree::{Expr, ExprKind, Operator, Relation, Span};

fn is_sequence(kind: &Kind) -> bool {
    matches!(kind, Kind::Word | Kind::List(_))
}

impl Compiler<'_> {
    pub(super) fn operation(&mut self, expr: &Expr) -> Result<Built> {
        match &expr.kind {
            ExprKind::Negative(operand) => {
                let zero = Number::constant(0, expr.span.clone());
                one(
                    arithmetic(zero, vec![(Operator::Subtract, self.number(operand)?)]),
                    Kind::Number,
                )
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest, &expr.span),
            ExprKind::Comparison(first, rest) => self.comparison(first, rest),
            ExprKind::Not(operand) => {
                one(NumberKind::Not(self.truth(operand)?.into()), Kind::Number)
            }
            ExprKind::And(all) => self.both(all),
            ExprKind::Or(all) => self.either(all),
            ExprKind::Choice(parts) => self.choice(parts),
            ExprKind::Index(parts) => self.index(&parts[0], &parts[1]),
            ExprKind::Slice(sequence, bounds) => {
                let sequence = self.expression(sequence)?;
                let bound = |bound: &Option<Expr>| match bound {
                    Some(bound) => self.number(bound),
                    None => Ok(Number::constant(OMITTED, expr.span.clone())),
                };
                let bounds = bounds.iter().map(bound).collect::<Result<_>>()?;
                self.on_sequence(Operation::Slice, sequence, bounds)
            }
            _ => self.build(expr),
        }
    }

    /// An operation that gives a word for a word, and a list for a list.
    pub(super) fn on_sequence(
        &mut self,
        operation: fn(bool) -> Operation,
        sequence: Typed,
        mut others: Vec<Number>,
    ) -> Result<Built> {
        let kind = sequence.kind.clone();
        match kind {
            Kind::List(_) => self.sees(Sees::Order),
            Kind::Word | Kind::Unknown => {}
            _ => return Err(sequence.clash("a word or a list")),
        }
        others.insert(0, sequence.value());
        self.apply(operation(kind == Kind::Word), others, kind)
    }

    fn arithmetic(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        span: &Span,
    ) -> Result<Built> {
        let first = self.expression(first)?;
        if first.kind == Kind::Graph {
            return self.without(first, rest);
        }
        let mut sides = vec![first];
        for (_, next) in rest {
            sides.push(self.expression(next)?);
        }
        let all_are = |wanted| rest.iter().all(|(operator, _)| *operator == wanted);
        let sequence = sides.iter().position(|side| is_sequence(&side.kind));
        match sequence {
            Some(_)
                if all_are(Operator::Add)
                    && !(sides[0].kind == Kind::Number || sides[0].kind.may_be_vertex())
                    && !(sides[0].kind == Kind::Number.list() && sides[1].kind == Kind::Number) =>
            {
                self.end_to_end(sides, span)
            }
            Some(at)
                if rest[at.saturating_sub(1)..]
                    .iter()
                    .all(|(sign, _)| *sign == Operator::Multiply) =>
            {
                // In `n / 2 * "ab"`, what comes before the word is worked out first.
                let sequence = sides.remove(at);
                let signs =
                    rest.iter().enumerate().filter(|(index, _)| *index != at.saturating_sub(1));
                let times = self.on_numbers(sides, signs.map(|(_, (sign, _))| *sign))?;
                self.on_sequence(Operation::Repeat, sequence, vec![self.node(times, span)])
            }
            _ => {
                let is_known = sides.iter().all(|side| side.kind != Kind::Unknown);
                let code = self.on_numbers(sides, rest.iter().map(|(operator, _)| *operator))?;
                one(code, if is_known { Kind::Number } else { Kind::Unknown })
            }
        }
    }

    fn on_numbers(
        &mut self,
        sides: Vec<Typed>,
        signs: impl Iterator<Item = Operator>,
    ) -> Result<NumberKind> {
        let sides = sides.into_iter().map(|side| self.as_number(side));
        let mut sides = sides.collect::<Result<Vec<_>>>()?;
        let first = sides.remove(0);
        Ok(if sides.is_empty() {
            first.kind
        } else {
            arithmetic(first, signs.zip(sides).collect())
        })
    }

    fn end_to_end(&mut self, sides: Vec<Typed>, span: &Span) -> Result<Built> {
        let join = |kind, side: &Typed| self.joined(&kind, &side.kind, &side.span);
        let kind = sides.iter().try_fold(Kind::Unknown, join)?;
        if kind == Kind::Word {
            let words =
                List::Items(sides.into_iter().map(|side| Item::One(side.value())).collect());
            let words = self.node(NumberKind::Stored(words.into(), true), span);
            return self.apply(Operation::Join, vec![words], kind);
        }
        let spread = |side| self.as_list(side).map(|(list, _)| Item::Spread(list));
        Ok((Code::Many(List::Items(sides.into_iter().map(spread).collect::<Result<_>>()?)), kind))
    }

    fn without(&mut self, graph: Typed, rest: &[(Operator, Expr)]) -> Result<Built> {
        let taken = rest.iter().map(|(operator, expr)| {
            if *operator != Operator::Subtract {
                let hint = "`g - v` is a graph without a vertex, and `len(g)` counts the vertices";
                return Err(graph.clash("a number").with_hint(hint));
            }
            let taken = self.spelt_as(expr, &Kind::Vertex)?;
            match &taken.kind {
                Kind::List(_) => {
                    self.joined(&Kind::Vertex.list(), &taken.kind, &taken.span)?;
                    self.as_list(taken).map(|(list, _)| Item::Spread(list))
                }
                Kind::Tuple(_) => Err(taken
                    .clash("a vertex or a list of vertices")
                    .with_hint("`cut(g, u, v)` removes an edge, and `g - u - v` both its ends")),
                _ => self.fit(taken, &Kind::Vertex).map(Item::One),
            }
        });
        let taken = taken.collect::<Result<_>>()?;
        self.looping();
        one(NumberKind::Without(graph.value().into(), taken), Kind::Graph)
    }

    /// Notes what comparing values of `kind` shows.
    pub(super) fn compares(&mut self, kind: &Kind, is_order: bool) {
        let has_places =
            |kind: &Kind| matches!(kind, Kind::Vertex | Kind::Cell | Kind::Board | Kind::Graph);
        if kind.holds(&|kind| matches!(kind, Kind::List(_)) || is_order && has_places(kind)) {
            self.sees(Sees::Order);
        }
        if is_order && kind.holds(&|kind| *kind == Kind::NumberOrVertex) {
            self.sees(Sees::Numerals);
        }
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<Built> {
        let first = self.expression(first)?;
        let (mut left, mut tests) = (first.kind.clone(), Vec::new());
        for (relation, right) in rest {
            tests.push(match relation {
                Relation::In | Relation::NotIn => {
                    self.membership(&mut left, *relation == Relation::In, right)?
                }
                _ => self.relation(&mut left, *relation, right)?,
            });
        }
        one(NumberKind::Comparison(first.value().into(), tests), Kind::Number)
    }

    fn relation(&mut self, left: &mut Kind, relation: Relation, right: &Expr) -> Result<Test> {
        let is_order = !matches!(relation, Relation::Equal | Relation::Unequal);
        // An argument of a game on a graph may be a vertex, which may have a name.
        let on_graph = *left == Kind::Number && self.scope.iter().any(|it| it.kind == Kind::Graph);
        let right = self.spelt_as(right, if on_graph { &Kind::Vertex } else { left })?;
        let kind = self
            .joined(left, &right.kind, &right.span)
            .map_err(|_| incomparable(left, &right.kind))?;
        self.compares(&kind, is_order);
        *left = right.kind.clone();
        let right = right.value();
        // A word of at most one letter has one handle, and it is a constant.
        let is_plain =
            kind.is_number() || !is_order && matches!(right.kind, NumberKind::Constant(_));
        Ok(if is_plain {
            Test::Against(relation, right)
        } else {
            Test::Ordered(relation, right, kind.into())
        })
    }

    fn membership(&mut self, left: &mut Kind, wanted: bool, right: &Expr) -> Result<Test> {
        let right = self.expression(right)?;
        let clash = Error::input(format!("{left} cannot be in {}", right.kind));
        let (item, operation) = match (&*left, &right.kind) {
            (_, Kind::Word) => (Kind::Word, Operation::IsStretch),
            (Kind::Word, Kind::Board) => (Kind::Word, Operation::Board(OnBoard::HasLetter)),
            (_, Kind::Board) => (Kind::Cell, Operation::Board(OnBoard::HasCell)),
            (Kind::Tuple(_), Kind::Graph) => {
                (Kind::Vertex.pair(), Operation::Graph(OnGraph::HasEdge))
            }
            (_, Kind::Graph) => (Kind::Vertex, Operation::Graph(OnGraph::HasVertex)),
            _ => {
                let (list, item) = self.as_list(right)?;
                let kind = left.joined(&item, &mut self.facts.sees).ok_or(clash)?;
                self.compares(&kind, false);
                return Ok(match kind.is_number() {
                    true => Test::Among(wanted, list),
                    false => Test::Listed(wanted, list, kind.into()),
                });
            }
        };
        left.joined(&item, &mut self.facts.sees).ok_or(clash)?;
        *left = right.kind.clone();
        self.looping();
        Ok(Test::Inside(wanted, right.value(), operation))
    }

    /// The first operand that is false, or else the last. Before a number, whatever is false counts as 0.
    fn both(&mut self, all: &[Expr]) -> Result<Built> {
        let (tests, last) = all.split_at(all.len() - 1);
        let last = self.expression(&last[0])?;
        if last.kind.is_number() {
            let kind = if last.kind == Kind::Unknown { Kind::Unknown } else { Kind::Number };
            let mut operands = self.each(tests, Self::truth)?;
            operands.push(self.as_number(last)?);
            return one(NumberKind::And(operands), kind);
        }
        let mut all = self.each(tests, Self::expression)?;
        all.push(last);
        let join = |kind: Kind, next: &Typed| kind.joined(&next.kind, &mut self.facts.sees);
        match all.iter().try_fold(Kind::Unknown, join).filter(is_sequence) {
            // Only what is empty has the handle 0.
            Some(kind) => one(NumberKind::And(all.into_iter().map(Typed::value).collect()), kind),
            None => Err(only_a_condition("and", &all)),
        }
    }

    /// The first operand that is true, or else the last.
    fn either(&mut self, all: &[Expr]) -> Result<Built> {
        let all = self.each(all, Self::expression)?;
        let join = |kind: Kind, next: &Typed| kind.joined(&next.kind, &mut self.facts.sees);
        match all.iter().try_fold(Kind::Unknown, join) {
            Some(Kind::Word) => {
                one(NumberKind::Or(all.into_iter().map(Typed::value).collect()), Kind::Word)
            }
            Some(Kind::List(item)) => {
                let lists = all.into_iter().map(|list| self.as_list(list).map(|(list, _)| list));
                many(List::Or(lists.collect::<Result<_>>()?), *item)
            }
            Some(kind) if kind.is_number() => {
                let numbers = all.into_iter().map(|operand| self.as_number(operand));
                one(NumberKind::Or(numbers.collect::<Result<_>>()?), Kind::Number)
            }
            _ => Err(only_a_condition("or", &all)),
        }
    }

    fn choice(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Result<Built> {
        let (test, then) = (self.truth(test)?, self.expression(then)?);
        let otherwise = self.spelt_as(otherwise, &then.kind)?;
        let kind = self.joined(&then.kind, &otherwise.kind, &otherwise.span);
        match kind.map_err(|error| error.with_hint("both sides of `else` must be of one kind"))? {
            Kind::List(item) => {
                let lists = [self.as_list(then)?.0, self.as_list(otherwise)?.0];
                many(List::Choice(test, lists.into()), *item)
            }
            kind => one(NumberKind::Choice([test, then.value(), otherwise.value()].into()), kind),
        }
    }

    fn index(&mut self, whole: &Expr, index: &Expr) -> Result<Built> {
        let whole = self.expression(whole)?;
        if is_sequence(&whole.kind) && matches!(index.kind, ExprKind::Range(_)) {
            let error = Error::input("expected a number, found a range").at(index.span.clone());
            return Err(error.with_hint("a slice is written `w[1:3]`, and leaves out its end"));
        }
        let (operation, by, kind) = match whole.kind.clone() {
            Kind::Word => (Operation::Letter, Kind::Number, Kind::Word),
            Kind::Board => (Operation::Board(OnBoard::Letter), Kind::Cell, Kind::Word),
            Kind::Graph => (Operation::Graph(OnGraph::Number), Kind::Vertex, Kind::Number),
            Kind::Unknown => {
                return self.expression(index).and(one(whole.value().kind, Kind::Unknown));
            }
            Kind::Tuple(fields) => return self.field(whole, &fields, index),
            Kind::Cell => {
                self.sees(Sees::Places);
                return self.field(whole, &[Kind::Number, Kind::Number], index);
            }
            _ => {
                self.sees(Sees::Order);
                let (list, item) = self.as_list(whole)?;
                return one(NumberKind::Item(list.into(), self.number(index)?.into()), item);
            }
        };
        let index = if by == Kind::Number { self.number(index) } else { self.expect(index, &by) }?;
        self.apply(operation, vec![whole.value(), index], kind)
    }

    fn field(&mut self, tuple: Typed, fields: &[Kind], index: &Expr) -> Result<Built> {
        let (index, count) = (self.number(index)?, fields.len() as i128);
        match index.kind {
            NumberKind::Constant(place) if (-count..count).contains(&place) => {
                let place = place.rem_euclid(count) as usize;
                one(NumberKind::Field(tuple.value().into(), place), fields[place].clone())
            }
            _ => {
                let (list, item) =
                    self.as_list(Typed { kind: Kind::Tuple(fields.into()), ..tuple })?;
                one(NumberKind::Item(list.into(), index.into()), item)
            }
        }
    }
}

fn incomparable(left: &Kind, right: &Kind) -> Error {
    let error = Error::input(format!("{left} cannot be compared with {right}"));
    match (left, right) {
        (Kind::Cell, Kind::Word) | (Kind::Word, Kind::Cell) => {
            error.with_hint("`b[c]` is the letter in a cell")
        }
        (Kind::Cell, _) | (_, Kind::Cell) => {
            error.with_hint("`row(c)` and `column(c)` are numbers")
        }
        (Kind::Word | Kind::List(_), Kind::Number) | (Kind::Number, Kind::Word | Kind::List(_)) => {
            error.with_hint("a letter stands in quotes, and `len(...)` is a number")
        }
        _ => error,
    }
}

/// The refusal of `and` or `or` as a value, where it would give values of several kinds.
fn only_a_condition(word: &str, operands: &[Typed]) -> Error {
    let first = &operands[0].kind;
    let other = operands.iter().map(|it| &it.kind).find(|kind| *kind != first).unwrap_or(first);
    Error::input(format!("`{word}` between {first} and {other} can only be a condition"))
        .with_hint("as a value it gives one of its sides; `len(l) > 0` is 1 unless `l` is empty")
}

/// Works out arithmetic on constants now, unless it fails: it may never be reached.
fn arithmetic(first: Number, rest: Vec<(Operator, Number)>) -> NumberKind {
    let constant = |number: &Number| match number.kind {
        NumberKind::Constant(value) => Some(value),
        _ => None,
    };
    let value = constant(&first).and_then(|first| {
        rest.iter().try_fold(first, |a, (operator, b)| apply(*operator, a, constant(b)?).ok())
    });
    value.map_or_else(|| NumberKind::Arithmetic(first.into(), rest), NumberKind::Constant)
}
