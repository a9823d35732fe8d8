//! Rules of one's own, families of positions, and formulas.
//!
//! ```text
//! rules     = {statement (";" | new line)}
//! statement = "unordered" name {"," name}
//!           | ["left" | "right"] name "(" [binder {"," binder}] ")" "->" form clauses
//! binder    = numeral | name | "..." name
//! family    = whole clauses
//! ```
//!
//! A rule goes on over a line break for as long as the next line can continue it.

use super::cursor::{Cursor, EXPR_BYTES};
use super::source::Source;
use super::tree::{Binder, Clause, Expr, ExprKind, Form, Name, Rule, Statement};
use crate::error::{Error, Result};
use crate::value::Player;

/// Patterns are matched recursively, so this bounds the native stack.
const LONGEST_PATTERN: usize = 100;

const RULE_HINT: &str = "a rule looks like `take(n) -> take(n - k) for k in 1..3`";

/// Parses the whole of `text` as rules.
pub(crate) fn parse_rules(text: &Source) -> Result<Vec<Statement>> {
    let (mut cursor, mut statements) = (Cursor::new(text)?, Vec::new());
    while !cursor.at_end() {
        if !cursor.eat(";") {
            let statement = cursor.statement()?;
            if !(cursor.at_end() || cursor.sees(";") || cursor.on_new_line() && cursor.sees_name())
            {
                return Err(cursor.after_statement(&statement));
            }
            statements.push(statement);
        }
    }
    Ok(statements)
}

/// Parses the whole of `text` as a position followed by clauses.
pub(crate) fn parse_family(text: &Source) -> Result<(Form, Vec<Clause>)> {
    let mut cursor = Cursor::new(text)?;
    let family = (cursor.whole_position()?, cursor.clauses()?);
    if cursor.at_end() {
        return Ok(family);
    }
    let hint = "a family looks like `wythoff(a,b) for a in 0..9 for b in 0..9 if a <= b`";
    Err(cursor.expected("`for`, `if` or the end of the family").with_hint(hint))
}

/// Parses the whole of `text` as one expression.
pub(crate) fn parse_expression(text: &Source) -> Result<Expr> {
    let mut cursor = Cursor::new(text)?;
    let expression = cursor.expression()?;
    if cursor.at_end() { Ok(expression) } else { Err(cursor.expected("an operator or the end")) }
}

/// The advice for a rule of `game` whose right side is a number.
pub(crate) fn position_hint(game: &str) -> String {
    format!("a move leaves a position, such as `{game}(n - 1)`, or `0` for nothing")
}

impl Cursor<'_> {
    fn sees_name(&self) -> bool {
        self.clone().name().is_some()
    }

    fn game_name(&mut self) -> Result<Name> {
        self.spend(EXPR_BYTES)?;
        self.name().ok_or_else(|| self.expected("the name of a game").with_hint(RULE_HINT))
    }

    fn statement(&mut self) -> Result<Statement> {
        let (start, mut game) = (self.position(), self.game_name()?);
        let mut owner = None;
        if game.text == "unordered" && !self.sees("(") {
            let mut games = vec![self.game_name()?];
            while self.eat(",") {
                games.push(self.game_name()?);
            }
            return Ok(Statement::Unordered(games));
        }
        if matches!(game.text.to_lowercase().as_str(), "left" | "right") && self.sees_name() {
            owner = Some(if game.text.eq_ignore_ascii_case("left") {
                Player::Left
            } else {
                Player::Right
            });
            game = self.game_name()?;
        }
        let pattern = self.pattern()?;
        self.expect("->").map_err(|error| match self.sees("if") {
            true => error.with_hint("put the `if` after the position that the move leaves"),
            false => error.with_hint(RULE_HINT),
        })?;
        self.leaving = Some(self.rewound(game.span.start).word());
        let leaves = self.form()?;
        self.leaving = None;
        let (clauses, span) = (self.clauses()?, self.since(start));
        Ok(Statement::Rule(Box::new(Rule { owner, game, pattern, leaves, clauses, span })))
    }

    fn pattern(&mut self) -> Result<Vec<Binder>> {
        let hint = "a pattern holds names, numbers and `...rest`; test anything else with `if`";
        let (open, mut pattern) = (self.position(), Vec::new());
        self.expect("(").map_err(|error| error.with_hint(RULE_HINT))?;
        while !self.sees(")") && !self.at_end() {
            if pattern.len() == LONGEST_PATTERN {
                let message = format!("a pattern can have at most {LONGEST_PATTERN} items");
                return Err(Error::input(message).at(self.next_span()));
            }
            pattern.push(self.binder().map_err(|error| error.or_hint(hint))?);
            if !self.eat(",") {
                break;
            }
        }
        self.close(")", open).map_err(|error| error.or_hint(hint))?;
        Ok(pattern)
    }

    fn binder(&mut self) -> Result<Binder> {
        self.spend(EXPR_BYTES)?;
        if self.eat("...") {
            return self.name().map(Binder::Run).ok_or_else(|| self.expected("a name after `...`"));
        }
        if let Some(name) = self.name() {
            return Ok(Binder::One(name));
        }
        if !self.sees_digit() {
            return Err(self.expected("a name or a number"));
        }
        let Expr { kind, span } = self.numeral()?;
        match kind {
            ExprKind::Number(number @ ..=0xffff_ffff_ffff_ffff) => {
                Ok(Binder::Number(number as u64))
            }
            _ => Err(Error::input("overflow: an argument is at most 2**64 - 1").at(span)),
        }
    }

    /// The error for text that neither continues `statement` nor starts another.
    fn after_statement(&self, statement: &Statement) -> Error {
        let Statement::Rule(rule) = statement else {
            let hint = "write `unordered piles` on a line of its own";
            return self.expected("the end of the line").with_hint(hint);
        };
        let error = self.expected("`for`, `if` or the end of the rule");
        if self.sees("->") {
            error.with_hint("the rule before this arrow is unfinished")
        } else if self.sees(",") || self.sees("or") || self.sees("|") {
            error.with_hint("give each kind of move its own rule, and each variable its own `for`")
        } else if rule.clauses.is_empty() && ["*", "/", "%"].iter().any(|sign| self.sees(sign)) {
            error.with_hint(position_hint(&rule.game.text))
        } else {
            error.with_hint("separate two rules with `;` or a new line")
        }
    }
}
