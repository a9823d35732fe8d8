//! The clauses that follow a position or an item of a list.
//!
//! ```text
//! clauses = {"for" targets "in" or | "if" or | "where" binding {"," binding}}
//! binding = target "=" expression
//! targets = target {"," target}
//! target  = name | "(" targets ")"
//! ```

use super::cursor::{Cursor, EXPR_BYTES};
use super::tree::{Clause, ExprKind, Target};
use crate::error::Result;

impl Cursor<'_> {
    /// The clauses that come next, if any.
    pub(crate) fn clauses(&mut self) -> Result<Vec<Clause>> {
        self.nested(|cursor| {
            let mut clauses = Vec::new();
            loop {
                if cursor.eat("for") {
                    let target = cursor.targets()?;
                    cursor.expect("in").map_err(|error| match cursor.sees("=") {
                        true => error.with_hint("write `for k in 1..n`"),
                        false => error,
                    })?;
                    clauses.push(Clause::For(target, cursor.or()?));
                } else if cursor.eat("if") {
                    clauses.push(Clause::If(cursor.or()?));
                } else if cursor.sees_binding("where")
                    || matches!(clauses.last(), Some(Clause::Where(..))) && cursor.sees_binding(",")
                {
                    cursor.advance(cursor.next_span().len());
                    cursor.binding(&mut clauses)?;
                } else if cursor.sees("else") {
                    let error = cursor.expected("`for` or `if`");
                    return Err(error.with_hint("in a clause, write `(A if C else B)` in brackets"));
                } else if cursor.sees("where") && !cursor.on_new_line() {
                    let hint = "`where d = n - 1` names a value, and `if` tests a condition";
                    return Err(cursor.expected("`for` or `if`").with_hint(hint));
                } else {
                    return Ok(clauses);
                }
                // Each clause is one more loop or test around the rest.
                cursor.deepen()?;
            }
        })
    }

    /// Whether `word` and `target =` come next. A stored file may have a game called `where`.
    fn sees_binding(&self, word: &str) -> bool {
        let mut ahead = self.clone();
        ahead.eat(word) && ahead.targets().is_ok() && ahead.sees("=") && !ahead.sees("==")
    }

    fn binding(&mut self, clauses: &mut Vec<Clause>) -> Result<()> {
        let target = self.targets()?;
        self.expect("=")?;
        let (start, value) = (self.position(), self.or()?);
        let Some(test) = self.eat("if").then(|| self.or()).transpose()? else {
            clauses.push(Clause::Where(target, value));
            return Ok(());
        };
        if self.eat("else") {
            let choice = ExprKind::Choice(Box::new([test, value, self.or()?]));
            clauses.push(Clause::Where(target, self.node(start, choice)));
        } else {
            clauses.extend([Clause::Where(target, value), Clause::If(test)]);
        }
        self.deepen()
    }

    fn targets(&mut self) -> Result<Target> {
        let (start, mut targets) = (self.position(), Vec::new());
        loop {
            self.spend(EXPR_BYTES)?;
            let open = self.position();
            targets.push(if self.eat("(") {
                let inner = self.nested(Self::targets)?;
                self.close(")", open).map(|()| inner)?
            } else {
                Target::Name(self.name().ok_or_else(|| self.expected("a variable's name"))?)
            });
            if !self.eat(",") {
                break;
            }
        }
        Ok(match targets.len() {
            1 => targets.swap_remove(0),
            _ => Target::Tuple(targets, self.since(start)),
        })
    }
}
