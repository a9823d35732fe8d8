//! The whole of a proof as one question for an SMT solver.

use std::fmt::Write;

use super::arena::Move;
use super::conditions::Ground;
use crate::logic::{Expr, Var};

const HEADING: &str = "\
; The conditions under which a formula gives the losing positions of a game, at all sizes.
; The assertion at the end says that one of them fails, so the answer `unsat` confirms the proof.
; At each place the numbers of a position are x0, x1, and so on.
; The option has Z3 decide the quantifiers, rather than guess instances. Other solvers may pass it over.
(set-option :tactic.default_tactic |(then simplify qsat)|)
(set-logic ALL)";

fn applied(function: &str, arguments: &[Expr]) -> Option<String> {
    let arguments = arguments.iter().map(Expr::to_smt_number).collect::<Option<Vec<_>>>()?;
    Some(if arguments.is_empty() {
        function.into()
    } else {
        format!("({function} {})", arguments.join(" "))
    })
}

/// The script for `losing`, a statement for each place, whose titles are `names`. `None` unless
/// everything is linear.
pub(crate) fn obligations(ground: &Ground, losing: &[Expr], names: &[String]) -> Option<String> {
    let mut script = format!("{HEADING}\n{}\n", Expr::SMT_PRELUDE);
    let places = || ground.arena.places.iter().enumerate();
    for name in 0..places().map(|it| it.1.arity).max()? {
        writeln!(script, "(declare-const x{name} Int)").ok()?;
    }
    for (index, place) in places() {
        let sorts: Vec<String> = (0..place.arity).map(|it| format!("(x{it} Int)")).collect();
        let naturals: String = (0..place.arity as Var).map(|it| format!(" (<= 0 x{it})")).collect();
        let (sorts, inside) = (sorts.join(" "), ground.inside(index).to_smt_statement()?);
        writeln!(script, "\n; Place {index}: {}", names[index].replace(char::is_control, " "))
            .ok()?;
        writeln!(
            script,
            "(define-fun position{index} ({sorts}) Bool (and true {inside}{naturals}))"
        )
        .ok()?;
        writeln!(
            script,
            "(define-fun losing{index} ({sorts}) Bool {})",
            losing[index].to_smt_statement()?
        )
        .ok()?;
    }
    let mut failures = String::new();
    for (index, place) in places() {
        let numbers = Expr::variables(place.arity);
        let some_move = |that: &dyn Fn(&Move) -> Option<String>| {
            let each = place.moves.iter().map(|next| {
                let body = format!("(and {} {})", next.guard.to_smt_statement()?, that(next)?);
                Some(format!("\n    {}", Expr::smt_exists(&next.choices, &body)))
            });
            Some(format!("(or false false{})", each.collect::<Option<String>>()?))
        };
        let descends = |next: &Move| {
            let stages = ground.descent.as_ref()?.iter().rev();
            let own = |numbers: &[Expr]| numbers.len() - ground.arena.heaps;
            let ((numbers, heaps), (arguments, left)) =
                (numbers.split_at(own(&numbers)), next.arguments.split_at(own(&next.arguments)));
            let takes = Expr::any(left.iter().zip(heaps).map(|(left, heap)| left.below(heap)));
            Some(stages.fold(takes, |later, stage| {
                let (before, after) = (stage.at(index, numbers), stage.at(next.to, arguments));
                let falls = after.below(&before).and(&Expr::from(stage.floor()).at_most(&before));
                Expr::any([falls, after.equals(&before).and(&later)])
            }))
        };
        let is = |function: &str, next: &Move| {
            applied(&format!("{function}{}", next.to), &next.arguments)
        };
        let (is_losing, wins) =
            (applied(&format!("losing{index}"), &numbers)?, some_move(&|next| is("losing", next))?);
        let ended = match ground.arena.is_misere {
            true => !Expr::any([place.lost.clone(), place.has_move()]),
            false => place.won.clone(),
        };
        let ended = ended.to_smt_statement()?;
        let conditions = [
            (
                "escapes",
                "A move leaves the positions that the proof is about.",
                some_move(&|next| Some(format!("(not {})", is("position", next)?)))?,
            ),
            (
                "lingers",
                "A move does not lower the measure, so play might not end.",
                some_move(&|next| (!descends(next)?).to_smt_statement())?,
            ),
            (
                "keeps",
                "A position that is said to lose is won already, or has a move to another.",
                format!("(and {is_losing} (or {ended} {wins}))"),
            ),
            (
                "lacks",
                "Any other position has no such move.",
                format!("(not (or {is_losing} {ended} {wins}))"),
            ),
        ];
        let mut any = String::new();
        for (name, meaning, statement) in conditions {
            writeln!(script, "\n; {meaning}\n(define-fun {name}{index} () Bool {statement})")
                .ok()?;
            write!(any, " {name}{index}").ok()?;
        }
        write!(failures, "\n  (and {} (or{any}))", applied(&format!("position{index}"), &numbers)?)
            .ok()?;
    }
    Some(format!("{script}\n(assert (or false{failures}))\n(check-sat)"))
}
