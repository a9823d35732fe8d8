//! The left side of a rule.
//!
//! ```text
//! pattern = "(" [binder {"," binder}] ")"
//! binder  = numeral | name | "..." name | ("word" | "board" | "graph") name | piece {"+" piece}
//! piece   = name | text                                             at least one is text
//! ```

use super::cursor::{Cursor, EXPR_BYTES};
use super::rule::RULE_HINT;
use super::tree::{Binder, Expr, ExprKind, Piece, Sort};
use crate::error::{Error, Result};

/// Patterns are matched recursively, so this bounds the native stack.
const LONGEST_PATTERN: usize = 100;

const HINT: &str = "a pattern holds names, numbers and `...rest`; test anything else with `if`";

impl Cursor<'_> {
    pub(super) fn pattern(&mut self) -> Result<Vec<Binder>> {
        let (open, mut pattern, mut items) = (self.position(), Vec::new(), 0);
        self.expect("(").map_err(|error| error.with_hint(RULE_HINT))?;
        while !self.sees(")") && !self.at_end() {
            pattern.push(self.binder(&mut items).map_err(|error| error.or_hint(HINT))?);
            if !self.eat(",") {
                break;
            }
        }
        self.close(")", open).map_err(|error| error.or_hint(HINT))?;
        Ok(pattern)
    }

    fn count_item(&mut self, items: &mut usize) -> Result<()> {
        *items += 1;
        if *items > LONGEST_PATTERN {
            let message = format!("a pattern can have at most {LONGEST_PATTERN} items");
            return Err(Error::input(message).at(self.next_span()));
        }
        self.spend(EXPR_BYTES)
    }

    fn binder(&mut self, items: &mut usize) -> Result<Binder> {
        self.count_item(items)?;
        if self.eat("...") {
            return self.name().map(Binder::Run).ok_or_else(|| self.expected("a name after `...`"));
        }
        if self.sees_digit() {
            let Expr { kind, span } = self.numeral()?;
            return match kind {
                ExprKind::Number(number @ ..=0xffff_ffff_ffff_ffff) => {
                    Ok(Binder::Number(number as u64, span))
                }
                _ => Err(Error::input("overflow: an argument is at most 2**64 - 1").at(span)),
            };
        }
        let (start, mut pieces) = (self.position(), Vec::new());
        loop {
            pieces.push(match (self.text()?, pieces.is_empty()) {
                (Some(text), _) => Piece::Text(text),
                (None, first) => Piece::Hole(self.name().ok_or_else(|| {
                    self.expected(if first { "a name or a number" } else { "a name or text" })
                })?),
            });
            if !self.eat("+") {
                break;
            }
            self.count_item(items)?;
        }
        match &pieces[..] {
            [Piece::Hole(first)] => {
                let Some(name) = self.name() else { return Ok(Binder::One(first.clone())) };
                let sorts = [Sort::Word, Sort::Board, Sort::Graph];
                let sort = sorts.into_iter().find(|sort| sort.to_string() == first.text);
                sort.map(|sort| Binder::Whole(sort, name)).ok_or_else(|| {
                    Error::input(format!("expected `,` after `{}`", first.text))
                        .at(first.span.clone())
                        .with_hint("only `word`, `board` or `graph` can stand before a name")
                })
            }
            all if all.iter().any(|piece| matches!(piece, Piece::Text(_))) => {
                Ok(Binder::Word(pieces, self.since(start)))
            }
            _ => Err(Error::input("a pattern cannot add numbers")
                .at(self.since(start))
                .with_hint("to cut a word at any place, write `l + \"\" + r`")),
        }
    }

    /// What follows the colon of a picture rule.
    pub(super) fn pictures(&mut self) -> Result<Binder> {
        let hint = "a picture rule looks like `cram: \"..\" -> \"##\" turned`";
        let picture = |cursor: &mut Self| {
            cursor.text()?.ok_or_else(|| cursor.expected("a picture in quotes").with_hint(hint))
        };
        let before = picture(self)?;
        self.expect("->").map_err(|error| error.with_hint(hint))?;
        let after = picture(self)?;
        let mut ahead = self.clone();
        let turned = ahead.eat("turned") && !["(", ":", "="].iter().any(|next| ahead.sees(next));
        if turned {
            *self = ahead;
        }
        Ok(Binder::Pictures(Box::new([before, after]), turned))
    }
}
