//! Expressions, with Python's precedence. Loosest first:
//!
//! ```text
//! argument   = "..." expression | expression [("x" | "×" | "by") expression]
//! expression = or ["if" or "else" expression]
//! or         = and {"or" and}
//! and        = not {"and" not}
//! not        = "not" not | range {relation range}
//! range      = arithmetic [".." arithmetic]
//! arithmetic = unary {operator unary}           | then xor, &, << >>, + -, * / %
//! unary      = ("-" | "+") unary | atom {"[" index "]"} ["**" unary]
//! index      = expression {"," expression} | [expression] ":" [expression] [":" [expression]]
//! atom       = numeral | text | name | name "(" items ")" | "[" items "]" | "(" items ")"
//! items      = [argument {"," argument} [","]] | expression clauses
//! ```

use super::cursor::{Cursor, EXPR_BYTES};
use super::tree::{Expr, ExprKind, Operator, Relation};
use crate::error::{Error, Result};

/// Each with its precedence; a symbol comes before any that it starts with.
const OPERATORS: [(&str, Operator, u8); 12] = [
    ("|", Operator::Or, 0),
    ("xor", Operator::Xor, 1),
    ("⊕", Operator::Xor, 1),
    ("&", Operator::And, 2),
    ("<<", Operator::ShiftLeft, 3),
    (">>", Operator::ShiftRight, 3),
    ("+", Operator::Add, 4),
    ("-", Operator::Subtract, 4),
    ("*", Operator::Multiply, 5),
    ("//", Operator::Divide, 5),
    ("/", Operator::Divide, 5),
    ("%", Operator::Remainder, 5),
];

const RELATIONS: [(&str, Relation); 7] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("in", Relation::In),
];

impl Cursor<'_> {
    pub(super) fn node(&self, start: usize, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// What stands between brackets: arguments, or one comprehension.
    pub(super) fn items(&mut self, bracket: &str, open: usize) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.sees(bracket) && !self.at_end() {
            let mut item = self.argument()?;
            if items.is_empty() && self.sees("for") {
                let (start, clauses) = (item.span.start, self.clauses()?);
                item = self.node(start, ExprKind::Comprehension(Box::new(item), clauses));
                items.push(self.node(start, ExprKind::Spread(Box::new(item))));
                break;
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
        }
        self.close(bracket, open)?;
        Ok(items)
    }

    fn argument(&mut self) -> Result<Expr> {
        let start = self.position();
        if self.eat("...") {
            let list = Box::new(self.expression()?);
            return Ok(self.node(start, ExprKind::Spread(list)));
        }
        let first = self.expression()?;
        self.perhaps_by(first, Self::expression)
    }

    /// Joins `rows` to the columns after it, if the word for "by" comes next.
    pub(super) fn perhaps_by(
        &mut self,
        rows: Expr,
        columns: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let rest = self.rest();
        let by = ["×", "x", "X", "by"].into_iter().find(|by| rest.starts_with(by));
        let Some(by) = by.filter(|_| !self.sees("xor")) else { return Ok(rows) };
        self.advance(by.len());
        let (start, columns) = (rows.span.start, columns(self)?);
        Ok(self.node(start, ExprKind::By(Box::new([rows, columns]))))
    }

    pub(crate) fn expression(&mut self) -> Result<Expr> {
        self.nested(|cursor| {
            let (start, value) = (cursor.position(), cursor.or()?);
            if !cursor.eat("if") {
                return Ok(value);
            }
            let condition = cursor.or()?;
            cursor.expect("else")?;
            let otherwise = cursor.expression()?;
            Ok(cursor.node(start, ExprKind::Choice(Box::new([condition, value, otherwise]))))
        })
    }

    pub(super) fn or(&mut self) -> Result<Expr> {
        self.joined("or", ExprKind::Or, |cursor| cursor.joined("and", ExprKind::And, Self::not))
    }

    fn joined(
        &mut self,
        word: &str,
        kind: fn(Vec<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (start, first) = (self.position(), operand(self)?);
        if !self.sees(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.node(start, kind(operands)))
    }

    fn not(&mut self) -> Result<Expr> {
        let start = self.position();
        if self.eat("not") {
            let operand = Box::new(self.nested(Self::not)?);
            return Ok(self.node(start, ExprKind::Not(operand)));
        }
        let first = self.range()?;
        let mut rest = Vec::new();
        while let Some(relation) = self.relation()? {
            rest.push((relation, self.range()?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(start, ExprKind::Comparison(first.into(), rest))
        })
    }

    fn relation(&mut self) -> Result<Option<Relation>> {
        if self.eat("not") {
            return self.expect("in").map(|()| Some(Relation::NotIn));
        }
        let relation = RELATIONS.iter().find(|(symbol, _)| self.eat(symbol));
        if relation.is_none() {
            self.refuse_foreign_operator()?;
        }
        Ok(relation.map(|&(_, relation)| relation))
    }

    fn range(&mut self) -> Result<Expr> {
        let (start, low) = (self.position(), self.arithmetic(0)?);
        if self.sees("...") {
            return Err(self.expected("`..`").with_hint("a range is written `1..10`"));
        }
        if !self.eat("..") {
            return Ok(low);
        }
        if self.touching() && (self.sees("=") || self.sees("<")) {
            return Err(self
                .expected("a number")
                .with_hint("a range is written `1..10`, with both ends"));
        }
        let high = self.arithmetic(0)?;
        Ok(self.node(start, ExprKind::Range(Box::new([low, high]))))
    }

    fn operator(&self) -> Option<&'static (&'static str, Operator, u8)> {
        let is_other = self.sees("->") || self.sees("&&") || self.sees("||");
        OPERATORS.iter().find(|(symbol, ..)| !is_other && self.sees(symbol))
    }

    /// Operands joined by operators that bind at least as tightly as `loosest`.
    pub(super) fn arithmetic(&mut self, loosest: u8) -> Result<Expr> {
        let (start, mut left) = (self.position(), self.unary()?);
        while let Some(&(_, _, level)) = self.operator().filter(|found| found.2 >= loosest) {
            let mut rest = Vec::new();
            while let Some(&(symbol, operator, _)) =
                self.operator().filter(|found| found.2 == level)
            {
                self.eat(symbol);
                rest.push((operator, self.nested(|cursor| cursor.arithmetic(level + 1))?));
            }
            left = self.node(start, ExprKind::Arithmetic(Box::new(left), rest));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.position();
        if self.eat("-") {
            let operand = Box::new(self.nested(Self::unary)?);
            return Ok(self.node(start, ExprKind::Negative(operand)));
        }
        if self.eat("+") {
            return self.nested(Self::unary);
        }
        let mut base = self.atom()?;
        if self.sees("[") {
            base = self.nested(|cursor| cursor.indexed(base))?;
        }
        self.perhaps_power(base, Self::unary)
    }

    fn indexed(&mut self, mut list: Expr) -> Result<Expr> {
        while self.sees("[") {
            let (start, open) = (list.span.start, self.position());
            self.advance(1);
            let kind = self.index_of(list)?;
            self.close("]", open)?;
            list = self.node(start, kind);
            self.deepen()?;
        }
        Ok(list)
    }

    fn index_of(&mut self, list: Expr) -> Result<ExprKind> {
        let start = self.position();
        let from = (!self.sees(":")).then(|| self.expression()).transpose()?;
        if let (Some(_), false) = (&from, self.sees(":")) {
            let mut items = Vec::from_iter(from);
            while self.eat(",") {
                items.push(self.expression()?);
            }
            let index = match items.len() {
                1 => items.swap_remove(0),
                _ => self.node(start, ExprKind::Tuple(items)),
            };
            return Ok(ExprKind::Index(Box::new([list, index])));
        }
        let mut bound = || {
            let given = self.eat(":") && !self.sees(":") && !self.sees("]");
            given.then(|| self.expression()).transpose()
        };
        Ok(ExprKind::Slice(Box::new(list), Box::new([from, bound()?, bound()?])))
    }

    /// What stands in round brackets: an expression, a comprehension, or a tuple.
    fn bracketed_expression(&mut self, open: usize) -> Result<ExprKind> {
        let first = self.expression()?;
        let kind = if self.sees("for") {
            ExprKind::Comprehension(Box::new(first), self.clauses()?)
        } else if self.eat(",") {
            let mut items = vec![first];
            items.extend(self.items(")", open)?);
            return Ok(ExprKind::Tuple(items));
        } else {
            first.kind
        };
        self.close(")", open).map(|()| kind)
    }

    /// Raises `base` to the exponent after it, if `**` comes next.
    pub(super) fn perhaps_power(
        &mut self,
        base: Expr,
        exponent: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        if self.sees("^") {
            let error = Error::input("`^` could mean a power or xor").at(self.next_span());
            return Err(error.with_hint("write `**` for a power, or `xor`"));
        }
        if !self.eat("**") {
            return Ok(base);
        }
        let (start, exponent) = (base.span.start, self.nested(exponent)?);
        Ok(self
            .node(start, ExprKind::Arithmetic(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    pub(super) fn atom(&mut self) -> Result<Expr> {
        let start = self.position();
        if self.sees_digit() {
            return self.numeral();
        }
        self.spend(EXPR_BYTES)?;
        if self.eat("(") {
            let kind = self.bracketed_expression(start)?;
            return Ok(self.node(start, kind));
        }
        if self.eat("[") {
            let items = self.items("]", start)?;
            return Ok(self.node(start, ExprKind::List(items)));
        }
        if let Some(text) = self.quoted()? {
            return Ok(text);
        }
        let name = self.name().ok_or_else(|| self.no_operand())?;
        let open = self.position();
        let kind = if !self.eat("(") {
            ExprKind::Variable(name.text)
        } else if name.text == "nimber" {
            let outer = std::mem::replace(&mut self.in_nimber, true);
            let position = self.form()?;
            self.in_nimber = outer;
            self.close(")", open)?;
            ExprKind::Nimber(Box::new(position))
        } else {
            ExprKind::Call(Box::new(name), self.items(")", open)?)
        };
        Ok(self.node(start, kind))
    }
}
