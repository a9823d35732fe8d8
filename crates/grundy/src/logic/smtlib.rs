//! Linear terms and statements in SMT-LIB, so that another prover can confirm them.

use super::expr::{Expr, Kind};
use super::relations::Test;

fn numeral(number: i128) -> String {
    if number < 0 { format!("(- {})", number.unsigned_abs()) } else { number.to_string() }
}

fn call(function: &str, arguments: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    Some(format!("({function} {})", arguments.into_iter().collect::<Option<Vec<_>>>()?.join(" ")))
}

impl Expr {
    /// As a term of sort `Int`, in which variable i is `xi`. `None` if it is not linear.
    pub(crate) fn to_smt_number(&self) -> Option<String> {
        let multiple = |(factor, term): &(i128, Expr)| match factor {
            1 => term.to_smt_number(),
            _ => call("*", [Some(numeral(*factor)), term.to_smt_number()]),
        };
        match &self.kind {
            _ if self.needs.too_much => None,
            Kind::Variable(name) => Some(format!("x{name}")),
            Kind::Sum(constant, terms) => match (constant, &terms[..]) {
                (_, []) => Some(numeral(*constant)),
                (0, [only]) => multiple(only),
                (0, _) => call("+", terms.iter().map(multiple)),
                _ => call("+", terms.iter().map(multiple).chain([Some(numeral(*constant))])),
            },
            Kind::Quotient(whole, by) => call("div", [whole.to_smt_number(), Some(numeral(*by))]),
            Kind::Remainder(whole, by) => call("mod", [whole.to_smt_number(), Some(numeral(*by))]),
            Kind::Extreme(is_greatest, terms) => {
                let function = if *is_greatest { "greater" } else { "lesser" };
                terms
                    .iter()
                    .map(Expr::to_smt_number)
                    .reduce(|one, other| call(function, [one, other]))?
            }
            Kind::If([test, then, otherwise]) => call(
                "ite",
                [test.to_smt_statement(), then.to_smt_number(), otherwise.to_smt_number()],
            ),
            Kind::Bitwise(..) | Kind::Tally(..) | Kind::Phi(_) => None,
            _ => Some(format!("(ite {} 1 0)", self.to_smt_statement()?)),
        }
    }

    /// As a term of sort `Bool`.
    pub(crate) fn to_smt_statement(&self) -> Option<String> {
        match &self.kind {
            Kind::Passes(test, term) => {
                let relation = if *test == Test::Zero { "=" } else { "<=" };
                call(relation, [term.to_smt_number(), Some("0".into())])
            }
            Kind::Joined(is_all, all) => {
                call(if *is_all { "and" } else { "or" }, all.iter().map(Expr::to_smt_statement))
            }
            Kind::Not(inner) => call("not", [inner.to_smt_statement()]),
            Kind::Exists(names, inner) => Some(Expr::smt_exists(names, &inner.to_smt_statement()?)),
            _ => Some((self.constant()? != 0).to_string()),
        }
    }

    /// The statement that `body` holds for some whole numbers.
    pub(crate) fn smt_exists(names: &[super::Var], body: &str) -> String {
        if names.is_empty() {
            return body.into();
        }
        let each = |spell: fn(&super::Var) -> String| {
            names.iter().map(spell).collect::<Vec<_>>().join(" ")
        };
        let (sorts, naturals) =
            (each(|it| format!("(x{it} Int)")), each(|it| format!("(<= 0 x{it})")));
        format!("(exists ({sorts}) (and {naturals} {body}))")
    }

    /// The functions that those terms use, beside the standard's.
    pub(crate) const SMT_PRELUDE: &str = "\
(define-fun greater ((a Int) (b Int)) Int (ite (< a b) b a))
(define-fun lesser ((a Int) (b Int)) Int (ite (< a b) a b))";
}
